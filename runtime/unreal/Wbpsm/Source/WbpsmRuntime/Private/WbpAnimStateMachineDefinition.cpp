#include "WbpAnimStateMachineDefinition.h"

#include "Engine/Texture2D.h"
#include "InputAction.h"
#include "InputMappingContext.h"
#include "Misc/PackageName.h"
#include "WbpsmAssets.h"
#include "WbpsmModule.h"
#include "WbpsmText.h"

static Wbpsm::Packs &PublishedPacks() { return FWbpsmModule::Get().GetStage().GetPacks(); }

static TArray<FString> ToStrings(const std::vector<std::string> &Given) {
	TArray<FString> Strings;
	for (const std::string &Each : Given) {
		Strings.Add(Wbpsm::ToString(Each));
	}
	return Strings;
}

TArray<FString> UWbpAnimStateMachineDefinition::GetPackNames() { return ToStrings(PublishedPacks().Names()); }

TArray<FString> UWbpAnimStateMachineDefinition::GetStateNames(FName PackName) {
	const Wbpsm::PackRef Loaded = PackName.IsNone() ? nullptr : PublishedPacks().Load(Wbpsm::ToUtf8(PackName));
	return Loaded ? ToStrings(Wbpsm::AllListedNames(Loaded.get(), WBPSM_STATES)) : TArray<FString>();
}

TArray<FName> UWbpAnimStateMachineDefinition::GetPackagesOfPacks() {
	std::set<std::string> References;
	for (const std::string &Name : PublishedPacks().Names()) {
		if (const Wbpsm::PackRef Loaded = PublishedPacks().Load(Name)) {
			const std::vector<std::string> Assets = Wbpsm::AssetsOf(Loaded.get());
			References.insert(Assets.begin(), Assets.end());
		}
	}
	TArray<FName> Packages;
	for (const std::string &Reference : References) {
		for (const UClass *Kind : {UInputAction::StaticClass(), UInputMappingContext::StaticClass(), UTexture2D::StaticClass()}) {
			const FString Package = Wbpsm::FindAsset(Reference, Kind).GetLongPackageName();
			if (FPackageName::IsValidLongPackageName(Package) && FPackageName::DoesPackageExist(Package)) {
				Packages.AddUnique(FName(*Package));
			}
		}
	}
	return Packages;
}
