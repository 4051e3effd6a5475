// Finds the widget for each part of a pack, by its name.
#pragma once

#include "WbpsmHost.h"

#include <set>

namespace Wbpsm {

// The Identity of each user widget that has a screen.
using Owners = std::multiset<const void *>;

struct FoundPart {
	WidgetRef Target;     // null if the part has no widget
	WidgetRef Owner;      // the user widget whose tree the part is in
	WidgetRef SizeBox;    // the box that Copy as UMG puts round a part, or just inside it, to give it a size
	WidgetRef Background; // the border that it adds to paint a class that cannot
	WidgetRef Slotted;    // the outermost of the widgets that it puts round the part, or else the part's own
	std::string Name;     // the widget's name in Owner
	bool bIsRoot = false; // it is the root of the outermost widget, or of a nested one
	bool bIsEntry = false;
	bool bHasOwnScreen = false; // it is an entry that runs its own pack, which gets its parts and its input
};

class Tree {
  public:
	Tree() = default;
	Tree(const wbpsm_pack *InPack, const WidgetRef &InOutermost, std::shared_ptr<const Owners> InScreenOwners);

	const FoundPart &Part(int Index) const { return Parts[static_cast<size_t>(Index)]; }
	// The user widget that has an instance's functions, animations and view models. One that was pasted in place has its owner's.
	WidgetRef UserWidgetOf(int Instance) const;
	bool IsOwnUserWidget(int Instance) const;
	// The innermost part in a path. It is the root if the path only passes through the outermost widget, and otherwise -1.
	int PartIn(const Path &Widgets) const;

	bool HasUsedEntries() const { return !UsedEntries.empty(); }
	// Reports whether a list has given an entry that the pack uses another widget, or that widget has started or ended a screen.
	bool HaveEntriesChanged() const;

  private:
	struct UsedEntry {
		WidgetRef List;
		int Index;
		const void *Identity;
		bool bHasOwnScreen;
	};

	FoundPart Locate(int Index, int Holder, const std::string &OwnName) const;
	void FindHelpers(FoundPart &Found, const wbpsm_part &Described) const;
	bool HasScreen(const WidgetRef &Candidate) const;
	void NoteUsedEntries();

	const wbpsm_pack *Pack = nullptr;
	WidgetRef Outermost;
	std::shared_ptr<const Owners> ScreenOwners;
	std::vector<FoundPart> Parts;
	std::vector<UsedEntry> UsedEntries;
};

} // namespace Wbpsm
