// Plays a Widget Blueprint's own animation beside the clip that was read from it, if it has tracks that only Unreal can play.
#pragma once

#include "WbpsmTree.h"

namespace Wbpsm {

class Animations {
  public:
	// Step is how much of the screen's time the frame took, or 0 after an input, and Speed how fast that time runs.
	void Follow(const wbpsm_screen *Screen, const Tree &Widgets, double Step, double Speed);
	void StopAll();
	// Reports whether an animation may still write to widgets, so that the pose has to be written again after it.
	bool IsWriting() const { return !Running.empty() || FramesToWatch > 0; }
	void EndFrame() { FramesToWatch -= FramesToWatch > 0 ? 1 : 0; }

  private:
	struct Playback {
		WidgetRef Owner;
		std::string Name;
		wbpsm_playing_clip Clip; // without its texts, which a reload frees
		PlayMode Mode;
		double Speed;
	};

	void Start(const wbpsm_playing_clip &Clip, const WidgetRef &Owner, double Step, double Speed);
	void Release(const Playback &Ended, bool bStops);

	std::vector<wbpsm_playing_clip> Clips;
	std::vector<Playback> Running;
	// The clips that are still their states' own, but have ended.
	std::vector<uint32_t> Finished;
	int FramesToWatch = 0;
};

} // namespace Wbpsm
