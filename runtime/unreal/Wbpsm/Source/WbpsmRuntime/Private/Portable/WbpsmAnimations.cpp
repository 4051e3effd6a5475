#include "WbpsmAnimations.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace Wbpsm {

static bool IsAtEnd(const wbpsm_playing_clip &Clip, double Position, bool bIsBackward) {
	const double Slack = 1e-6;
	return !Clip.loops && (bIsBackward ? Position <= Slack : Position >= Clip.length - Slack);
}

void Animations::Release(const Playback &Ended, bool bStops) {
	// UMG evaluates an animation once more after it stops, and one that runs out is a frame or two behind its clip.
	FramesToWatch = 4;
	if (bStops) {
		Ended.Owner->StopAnimation(Ended.Name);
	}
}

void Animations::StopAll() {
	for (const Playback &Each : std::exchange(Running, {})) {
		Release(Each, true);
	}
}

void Animations::Start(const wbpsm_playing_clip &Clip, const WidgetRef &Owner, double Step, double Speed) {
	const bool bIsBackward = Clip.rate < 0;
	if (Clip.rate == 0 && Clip.length > Step) {
		return; // it is paused, or ended before this frame
	}
	// A clip that began during this frame starts from its beginning, so that a sound on its first key is not missed.
	const double Played = bIsBackward ? Clip.length - Clip.position : Clip.position, Rate = Clip.rate == 0 ? 1 : std::abs(Clip.rate);
	const double Skip = Played <= Rate * Step + 1e-6 ? 0 : Played;
	// UMG's ping-pong always starts forward, so one that is on its way back is played in reverse until it turns.
	const PlayMode Mode = bIsBackward ? PlayMode::Reverse
		: Clip.ping_pongs             ? PlayMode::PingPong
		: Clip.loops                  ? PlayMode::Loop
									  : PlayMode::Forward;
	Running.push_back({Owner, Clip.name, Clip, Mode, Rate * Speed});
	Owner->PlayAnimation(Clip.name, Mode, Skip, Rate * Speed);
}

void Animations::Follow(const wbpsm_screen *Screen, const Tree &Widgets, double Step, double Speed) {
	Clips.resize(static_cast<size_t>(wbpsm_playing_clips(Screen, nullptr, 0)));
	wbpsm_playing_clips(Screen, Clips.data(), static_cast<int>(Clips.size()));
	const auto IsOurs = [](const wbpsm_playing_clip &Clip) { return Clip.is_own || !Clip.has_engine_tracks || *Clip.layer != 0; };
	Clips.erase(std::remove_if(Clips.begin(), Clips.end(), IsOurs), Clips.end());
	const auto ClipOf = [&](uint32_t Number) {
		return std::find_if(Clips.begin(), Clips.end(), [&](const wbpsm_playing_clip &Clip) { return Clip.playback == Number; });
	};
	Finished.erase(
		std::remove_if(Finished.begin(), Finished.end(), [&](uint32_t Number) { return ClipOf(Number) == Clips.end(); }), Finished.end());

	for (Playback &Each : std::exchange(Running, {})) {
		const auto Now = ClipOf(Each.Clip.playback);
		const bool bIsBackward = Each.Mode == PlayMode::Reverse;
		if (Now == Clips.end()) {
			// One that has reached its end runs out, so that its last events fire and its materials keep their last values.
			Release(Each, !IsAtEnd(Each.Clip, Each.Clip.position + Each.Clip.rate * Step, bIsBackward));
		} else if (Now->rate == 0 && IsAtEnd(*Now, Now->position, bIsBackward)) {
			Release(Each, false);
			Finished.push_back(Now->playback);
		} else if (!bIsBackward || Now->rate <= 0) {
			const double Wanted = std::abs(Now->rate) * Speed;
			if (std::exchange(Each.Speed, Wanted) != Wanted) {
				Each.Owner->SetAnimationSpeed(Each.Name, Wanted);
			}
			Each.Clip = *Now;
			Running.push_back(std::move(Each));
		}
	}
	for (const wbpsm_playing_clip &Clip : Clips) {
		const bool bIsKnown = std::find(Finished.begin(), Finished.end(), Clip.playback) != Finished.end() ||
			std::any_of(Running.begin(), Running.end(), [&](const Playback &Each) { return Each.Clip.playback == Clip.playback; });
		if (!bIsKnown && Widgets.IsOwnUserWidget(Clip.instance)) {
			Start(Clip, Widgets.UserWidgetOf(Clip.instance), Step, Speed);
		}
	}
}

} // namespace Wbpsm
