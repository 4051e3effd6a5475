// The mapping contexts that states have added to one player. Several screens can want the same one, and so can the game itself.
#pragma once

#include "WbpsmHost.h"

#include <map>

namespace Wbpsm {

class Contexts {
  public:
	// The priority of each context, by its reference.
	using Wanted = std::map<std::string, int>;

	explicit Contexts(std::unique_ptr<Player> InTarget) : Target(std::move(InTarget)) {}

	static Wanted WantedBy(wbpsm_screen *Screen);
	// Replaces what one screen wants. A context that the player already had is never changed or removed.
	void Set(const void *Screen, const Wanted &Given);

  private:
	struct Context {
		std::string Reference;
		int Priority;
		bool bIsOurs;
	};

	std::unique_ptr<Player> Target;
	std::map<const void *, Wanted> Screens;
	std::map<std::string, Context> Applied;
};

} // namespace Wbpsm
