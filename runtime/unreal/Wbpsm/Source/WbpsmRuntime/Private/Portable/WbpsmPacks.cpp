#include "WbpsmPacks.h"

#include "WbpsmNames.h"

#include <algorithm>
#include <set>
#include <utility>

namespace Wbpsm {

static const char *const PackExtension = ".wbpack";

std::vector<std::string> ListedNames(const wbpsm_pack *Pack, int Instance, wbpsm_name_list List) {
	std::vector<std::string> Names;
	for (int Index = 0; wbpsm_listed_name(Pack, Instance, List, Index); Index++) {
		Names.emplace_back(wbpsm_listed_name(Pack, Instance, List, Index));
	}
	return Names;
}

std::vector<std::string> AllListedNames(const wbpsm_pack *Pack, wbpsm_name_list List) {
	std::vector<std::string> Names;
	std::set<std::string> Seen{""};
	for (int Instance = 0; Instance < wbpsm_info(Pack)->instance_count; Instance++) {
		for (const std::string &Name : ListedNames(Pack, Instance, List)) {
			if (Seen.insert(Folded(Name)).second) {
				Names.push_back(Name);
			}
		}
	}
	return Names;
}

std::vector<std::string> AssetsOf(const wbpsm_pack *Pack) {
	std::vector<std::string> Assets = AllListedNames(Pack, WBPSM_INPUT_ACTIONS);
	for (const std::string &Context : AllListedNames(Pack, WBPSM_INPUT_CONTEXTS)) {
		Assets.push_back(Context);
	}
	// An image that a part only shows at rest belongs to the widget, which is cooked with it.
	const wbpsm_pack_info &Info = *wbpsm_info(Pack);
	const auto SwitchesImage = [](const wbpsm_part &Part) { return (Part.animated >> WBPSM_IMAGE & 1u) != 0; };
	if (std::any_of(Info.parts, Info.parts + Info.part_count, SwitchesImage)) {
		for (int Index = 0; wbpsm_image(Pack, Index); Index++) {
			Assets.emplace_back(wbpsm_image(Pack, Index));
		}
	}
	return Assets;
}

Packs::Packs(std::unique_ptr<Folder> InFolder, WarningSink InWarn, bool bInReloads)
	: Files(std::move(InFolder)), Warn(std::move(InWarn)), bReloads(bInReloads) {}

std::vector<std::string> Packs::Names() {
	std::vector<std::string> Found;
	for (const FileInfo &File : Files->List(PackExtension)) {
		Found.push_back(File.Name.substr(0, File.Name.rfind('.')));
	}
	std::sort(Found.begin(), Found.end());
	return Found;
}

PackRef Packs::Load(const std::string &Name) {
	Entry &Known = Entries[Folded(Name)];
	if (!Known.Pack) {
		Known = Entry();
		// Unreal may not keep the case of a name, and some file systems need it.
		Known.File = Name + PackExtension;
		if (!Files->Stat(Known.File)) {
			for (const std::string &Other : Names()) {
				Known.File = SameName(Other, Name) ? Other + PackExtension : Known.File;
			}
		}
	}
	if (!Known.Pack || bReloads) {
		Update(Known);
	}
	return Known.Pack;
}

void Packs::Refresh(const std::function<void(const PackRef &, const PackRef &)> &Replace) {
	for (auto &Pair : Entries) {
		Entry &Known = Pair.second;
		if (bReloads && Known.Pack.use_count() > 1) {
			Update(Known);
		}
		for (const PackRef &Old : std::exchange(Known.Replaced, {})) {
			Replace(Old, PackRef(Known.Pack));
		}
	}
}

void Packs::Fail(Entry &Known, const std::string &Error) {
	if (Error != Known.Error) {
		Known.Error = Error;
		Warn("Content/Wbpsm/" + Known.File + ": " + Error + (Known.Pack ? " Its last good version keeps running." : ""));
	}
}

void Packs::Update(Entry &Known) {
	const std::optional<FileInfo> Stamp = Files->Stat(Known.File);
	if (!Stamp) {
		return Fail(Known, "there is no such pack. Publish it from wbpsm.");
	}
	if (!Known.Pack || Stamp->Size != Known.Stamp.Size || Stamp->Modified != Known.Stamp.Modified) {
		Known.Stamp = *Stamp;
		Known.NoticedAt = Files->Now();
	}
	// A file's time is in whole seconds, so a second save soon after the first may not change it.
	const int64_t UncertainSeconds = 2;
	if (Files->Now() - Known.NoticedAt > UncertainSeconds) {
		return;
	}
	const std::optional<std::string> Bytes = Files->Read(Known.File);
	if (!Bytes) {
		return Fail(Known, "it cannot be read.");
	}
	if (Known.Pack && std::hash<std::string>()(*Bytes) == Known.Hash) {
		return;
	}
	wbpsm_error Error{"", 0};
	wbpsm_pack *Loaded = wbpsm_load(Bytes->data(), Bytes->size(), nullptr, &Error);
	if (!Loaded) {
		return Fail(Known, "at byte " + std::to_string(Error.offset) + ", " + Error.message + ".");
	}
	if (Known.Pack) {
		Known.Replaced.push_back(Known.Pack);
	}
	Known.Pack = PackRef(Loaded, wbpsm_unload);
	Known.Hash = std::hash<std::string>()(*Bytes);
	Known.Error.clear();
}

} // namespace Wbpsm
