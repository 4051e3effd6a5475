// Writes a screen's pose to its widgets. A number is left alone until the pose first moves it from its rest value, so that the game can
// still set whatever the machine does not animate.
#pragma once

#include "WbpsmMapping.h"
#include "WbpsmPacks.h"

#include <utility>

namespace Wbpsm {

class Pose {
  public:
	Pose() = default;
	Pose(const wbpsm_pack *Pack, const Tree &Widgets, const WarningSink &Warn);

	// Writes what has changed.
	void Apply(wbpsm_screen *Screen);
	// Makes the next Apply write every number that it has written before, since something else may have too.
	void Invalidate();
	// Gives the widgets the values that they had before.
	void Restore();

  private:
	struct Source {
		int Part;
		wbpsm_property Property;
		Route Through;
		Numbers Rest;
	};

	// One attribute of one widget. It can have several sources, such as the scale of a nested widget and that of its frame.
	struct Channel {
		WidgetRef Target, Owner;
		Attribute To;
		std::vector<Source> Sources;
		Numbers Original{};
		std::array<bool, 4> IsMoved{};
		std::optional<double> LastHitTest{};
		bool bIsStale = false;
		bool bIsRelative = false; // all that is animated multiplies the original value
	};

	void MarkStale(size_t Index);
	static Numbers Combine(const Channel &Each, wbpsm_screen *Screen);
	static std::optional<Numbers> ReadShown(Channel &Each);
	static void WriteNumbers(Channel &Each, wbpsm_screen *Screen);
	static void WriteText(Channel &Each, wbpsm_screen *Screen);
	static void Show(const Channel &Each, const std::optional<std::string> &Text);

	std::vector<Channel> Channels;
	std::multimap<std::pair<int, wbpsm_property>, size_t> ChannelsOfProperty;
	std::vector<size_t> Stale;
};

} // namespace Wbpsm
