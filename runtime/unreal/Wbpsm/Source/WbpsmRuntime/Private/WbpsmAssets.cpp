#include "WbpsmAssets.h"

#include "AssetRegistry/AssetData.h"
#include "AssetRegistry/IAssetRegistry.h"
#include "UObject/Class.h"
#include "WbpsmModule.h"
#include "WbpsmNames.h"
#include "WbpsmText.h"

namespace Wbpsm {

FSoftObjectPath FindAsset(const std::string &Reference, const UClass *Class) {
	const AssetReference Parsed = ParseAsset(Reference);
	if (!Parsed.Package.empty()) {
		return FSoftObjectPath(ToString(Parsed.Package + "." + Parsed.Name));
	}
	TArray<FAssetData> Assets;
	IAssetRegistry::GetChecked().GetAssetsByClass(Class->GetClassPathName(), Assets, /*bSearchSubClasses=*/true);
	const FName Wanted = ToName(Parsed.Name);
	const FAssetData *Found = Assets.FindByPredicate([Wanted](const FAssetData &Asset) { return Asset.AssetName == Wanted; });
	return Found ? Found->GetSoftObjectPath() : FSoftObjectPath();
}

UObject *LoadAsset(const std::string &Reference, const UClass *Class) {
	// Searching the registry is slow, and a clip can switch its images in every frame.
	static std::map<std::pair<std::string, const UClass *>, FSoftObjectPath> Known;
	const auto Entry = Known.emplace(std::make_pair(Reference, Class), FSoftObjectPath());
	FSoftObjectPath &Location = Entry.first->second;
	if (Location.IsNull()) {
		Location = FindAsset(Reference, Class);
	}
	UObject *Loaded = Location.ResolveObject();
	Loaded = Loaded ? Loaded : Location.TryLoad();
	if (!Loaded && Entry.second) {
		FWbpsmModule::Warn("A pack names the asset " + Reference + ", which cannot be found.");
	}
	return Loaded;
}

} // namespace Wbpsm
