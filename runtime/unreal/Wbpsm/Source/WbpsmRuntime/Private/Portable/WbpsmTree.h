// Finds the widget for each part of a pack, by its name.
#pragma once

#include "WbpsmHost.h"

namespace Wbpsm {

struct FoundPart {
	WidgetRef Target;     // null if the part has no widget
	WidgetRef Owner;      // the user widget whose tree the part is in
	WidgetRef SizeBox;    // the box that Copy as UMG puts round a part, or just inside it, to give it a size
	std::string Name;     // the widget's name in Owner
	bool bIsRoot = false; // it is the root of the outermost widget, or of a nested one
	bool bIsEntry = false;
};

class Tree {
  public:
	Tree() = default;
	Tree(const wbpsm_pack *InPack, const WidgetRef &InOutermost);

	const FoundPart &Part(int Index) const { return Parts[static_cast<size_t>(Index)]; }
	// The user widget that has an instance's functions, animations and view models. One that was pasted in place has its owner's.
	WidgetRef UserWidgetOf(int Instance) const;
	bool IsOwnUserWidget(int Instance) const;
	// The innermost part in a path. It is the root if the path only passes through the outermost widget, and otherwise -1.
	int PartIn(const Path &Widgets) const;

	bool HasUsedEntries() const { return !UsedEntries.empty(); }
	// Reports whether a list has given an entry that the pack uses another widget.
	bool HaveEntriesChanged() const;

  private:
	struct UsedEntry {
		WidgetRef List;
		int Index;
		const void *Identity;
	};

	FoundPart Locate(int Index, int Holder, const std::string &OwnName) const;
	void NoteUsedEntries();

	const wbpsm_pack *Pack = nullptr;
	WidgetRef Outermost;
	std::vector<FoundPart> Parts;
	std::vector<UsedEntry> UsedEntries;
};

} // namespace Wbpsm
