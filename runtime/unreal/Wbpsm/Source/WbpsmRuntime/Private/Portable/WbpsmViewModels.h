// Keeps the fields that a pack names equal to those of the widgets' view models.
#pragma once

#include "WbpsmTree.h"

namespace Wbpsm {

class ViewModels {
  public:
	ViewModels() = default;
	ViewModels(wbpsm_screen *Screen, const Tree &Widgets);

	bool IsEmpty() const { return Links.empty(); }
	bool HaveChanged() const;
	// Gives the machines what the game has changed.
	void Pull(wbpsm_screen *Screen);
	// Gives the view models what the machines have changed.
	void Push(wbpsm_screen *Screen);

  private:
	struct Link {
		WidgetRef Owner;
		int Instance, Index;
		std::string ViewModel, Field;
		// What each side held when they last agreed. The two can differ, since a field may be of another type than its key.
		std::optional<Value> InGame;
		Value InMachine;
	};

	static std::optional<Value> ReadChange(const Link &Each);
	static Value ReadMachine(wbpsm_screen *Screen, const Link &Each);

	std::vector<Link> Links;
};

} // namespace Wbpsm
