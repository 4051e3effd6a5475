#include "WbpsmTree.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

namespace Wbpsm {

static bool IsOfKind(const WidgetRef &Candidate, WidgetKind Kind) { return Candidate && Candidate->Kind() == Kind; }

static const void *IdentityOf(const WidgetRef &Candidate) { return Candidate ? Candidate->Identity() : nullptr; }

// A list's entries are named by their numbers from 1, as in "Shelf/3".
static int EntryIndex(const std::string &Name) { return std::atoi(Name.substr(Name.rfind('/') + 1).c_str()) - 1; }

Tree::Tree(const wbpsm_pack *InPack, const WidgetRef &InOutermost, std::shared_ptr<const Owners> InScreenOwners)
	: Pack(InPack), Outermost(InOutermost), ScreenOwners(std::move(InScreenOwners)) {
	const wbpsm_pack_info &Info = *wbpsm_info(Pack);
	std::map<std::string, int> Holders;
	for (int Index = 0; Index < Info.part_count; Index++) {
		const std::string Name = Info.parts[Index].name;
		const size_t Slash = Name.rfind('/');
		const auto Holder = Slash == std::string::npos ? Holders.end() : Holders.find(Name.substr(0, Slash));
		Parts.push_back(Locate(Index, Holder == Holders.end() ? -1 : Holder->second, Name.substr(Slash + 1)));
		FindHelpers(Parts.back(), Info.parts[Index]);
		Holders.emplace(Name, Index);
	}
	NoteUsedEntries();
}

FoundPart Tree::Locate(int Index, int Holder, const std::string &OwnName) const {
	const wbpsm_part *Described = wbpsm_info(Pack)->parts;
	const int Parent = Described[Index].parent;
	const bool bIsInNested = Parent >= 0 && std::string(Described[Parent].class_name) == "UserWidget";
	// A part without a name does not say which widget it belongs to.
	Holder = OwnName.empty() && bIsInNested ? Parent : Holder;

	FoundPart Found;
	Found.bIsRoot = Index == 0 || (bIsInNested && Parent == Holder);
	Found.Owner = Outermost;
	Found.Name = OwnName;
	bool bIsPasted = false;
	if (Holder >= 0) {
		const FoundPart &Around = Part(Holder);
		if (IsOfKind(Around.Target, WidgetKind::List)) {
			Found.Target = Around.Target->Entry(EntryIndex(OwnName));
			Found.bIsEntry = true;
			Found.bHasOwnScreen = HasScreen(Found.Target);
			Found.Owner = nullptr;
			return Found;
		}
		if (Around.bHasOwnScreen) {
			return {};
		}
		// Copy as UMG pastes the parts of a nested widget that has no blueprint in place, and writes each "/" as "__".
		bIsPasted = !IsOfKind(Around.Target, WidgetKind::UserWidget);
		Found.Owner = bIsPasted ? Around.Owner : Around.Target;
		Found.Name = bIsPasted ? Around.Name + "__" + OwnName : OwnName;
	}
	if (!Found.Owner) {
		return Found;
	}
	if (!OwnName.empty()) {
		Found.Target = Found.Owner->Find(Found.Name);
	}
	if (!Found.Target && Found.bIsRoot) {
		// The root may be the frame that stands for the user widget itself, or come from a preset that knows nothing of this widget.
		Found.Target = bIsPasted ? Part(Holder).Target : Found.Owner;
	}
	return Found;
}

void Tree::FindHelpers(FoundPart &Found, const wbpsm_part &Described) const {
	Found.Slotted = Found.Target;
	if (!Found.Target || !Found.Owner || Described.animated == 0) {
		return;
	}
	// A widget that the designer has given such a name is a part of its own.
	const auto FindHelper = [&](const char *Suffix) {
		const bool bIsPart = wbpsm_find_part(Pack, (std::string(Described.name) + Suffix).c_str()) >= 0;
		return bIsPart ? nullptr : Found.Owner->Find(Found.Name + Suffix);
	};
	Found.SizeBox = FindHelper("_Size");
	Found.Background = FindHelper("_Background");
	// These are in the order in which they can lie round a part.
	for (const WidgetRef &Helper : {FindHelper("_Tint"), FindHelper("_Layers"), Found.Background, Found.SizeBox}) {
		if (Helper && Helper->Identity() == Found.Slotted->ParentIdentity()) {
			Found.Slotted = Helper;
		}
	}
}

bool Tree::HasScreen(const WidgetRef &Candidate) const { return Candidate && ScreenOwners->count(Candidate->Identity()) > 0; }

void Tree::NoteUsedEntries() {
	const wbpsm_pack_info &Info = *wbpsm_info(Pack);
	std::vector<bool> IsUsed(Parts.size());
	for (int Instance = 1; Instance < Info.instance_count; Instance++) {
		IsUsed[static_cast<size_t>(wbpsm_instance_part(Pack, Instance))] = true;
	}
	for (int Index = Info.part_count - 1; Index > 0; Index--) {
		const wbpsm_part &Described = Info.parts[Index];
		if (!IsUsed[static_cast<size_t>(Index)] && Described.animated == 0) {
			continue;
		}
		IsUsed[static_cast<size_t>(Described.parent)] = true;
		if (Part(Index).bIsEntry && Part(Described.parent).Target) {
			UsedEntries.push_back(
				{Part(Described.parent).Target, EntryIndex(Described.name), IdentityOf(Part(Index).Target), Part(Index).bHasOwnScreen});
		}
	}
}

bool Tree::HaveEntriesChanged() const {
	return std::any_of(UsedEntries.begin(), UsedEntries.end(), [this](const UsedEntry &Used) {
		const WidgetRef Shown = Used.List->Entry(Used.Index);
		return IdentityOf(Shown) != Used.Identity || HasScreen(Shown) != Used.bHasOwnScreen;
	});
}

bool Tree::IsOwnUserWidget(int Instance) const {
	const int Holder = wbpsm_instance_part(Pack, Instance);
	return Holder < 0 || (IsOfKind(Part(Holder).Target, WidgetKind::UserWidget) && !Part(Holder).bHasOwnScreen);
}

WidgetRef Tree::UserWidgetOf(int Instance) const {
	const int Holder = wbpsm_instance_part(Pack, Instance);
	return Holder < 0 ? Outermost : IsOwnUserWidget(Instance) ? Part(Holder).Target : Part(Holder).Owner;
}

int Tree::PartIn(const Path &Widgets) const {
	const auto IsInPath = [&](const WidgetRef &Candidate) {
		const void *Wanted = Candidate ? Candidate->PathIdentity() : nullptr;
		return Wanted && std::find(Widgets.begin(), Widgets.end(), Wanted) != Widgets.end();
	};
	if (Parts.empty() || !IsInPath(Outermost)) {
		return -1;
	}
	// Each part comes before its children, so the last one in the path is the innermost.
	int Index = static_cast<int>(Parts.size()) - 1;
	while (Index > 0 && (Part(Index).bHasOwnScreen || !IsInPath(Part(Index).Target))) {
		Index--;
	}
	return Index;
}

} // namespace Wbpsm
