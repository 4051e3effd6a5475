#include "WbpsmStage.h"

#include "WbpsmScreen.h"

#include <algorithm>
#include <cmath>

namespace Wbpsm {

Stage::Stage(std::unique_ptr<Packs> InLibrary, std::unique_ptr<Recordings> InRecorder)
	: Library(std::move(InLibrary)), Recorder(std::move(InRecorder)) {}

Stage::~Stage() {
	for (const auto &Each : All()) {
		Each->Close(false);
	}
}

std::shared_ptr<Clock> Stage::AddGameClock(std::function<double()> ReadSpeed) {
	const auto Added = std::make_shared<Clock>();
	Added->ReadSpeed = std::move(ReadSpeed);
	Added->Speed = Added->ReadSpeed();
	GameClocks.push_back(Added);
	return Added;
}

std::vector<std::shared_ptr<Screen>> Stage::Lock(const std::set<uint64_t> &Numbers) const {
	std::vector<std::shared_ptr<Screen>> Locked;
	for (const uint64_t Number : Numbers) {
		Locked.push_back(Screens.at(Number).lock());
	}
	return Locked;
}

std::vector<std::shared_ptr<Screen>> Stage::All() const {
	std::vector<std::shared_ptr<Screen>> Locked;
	for (const auto &Pair : Screens) {
		Locked.push_back(Pair.second.lock());
	}
	return Locked;
}

void Stage::Advance(Clock &Each, double Seconds) {
	const double Speed = Each.ReadSpeed ? Each.ReadSpeed() : 1;
	Each.Speed = std::isfinite(Speed) && Speed > 0 ? Speed : 0;
	Each.Step = Seconds * Each.Speed;
	Each.Now += Each.Step;
	std::set<uint64_t> Due;
	// The runtime counts whole nanoseconds, and a sum of frames can fall just short of a deadline.
	for (auto Next = Each.Deadlines.begin(); Next != Each.Deadlines.end() && Next->first <= Each.Now + 1e-9; ++Next) {
		Due.insert(Next->second);
	}
	for (const auto &Woken : Lock(Due)) {
		Woken->Tick();
	}
}

void Stage::Tick(double Seconds) {
	// A breakpoint in a blueprint draws frames from inside a callback.
	if (bIsTicking || !std::isfinite(Seconds) || Seconds < 0) {
		return;
	}
	bIsTicking = true;
	for (const auto &Each : Lock(Watching)) {
		Each->Watch();
	}
	Advance(*RealTime, Seconds);
	GameClocks.erase(
		std::remove_if(GameClocks.begin(), GameClocks.end(), [](const auto &Weak) { return Weak.expired(); }), GameClocks.end());
	for (size_t Index = 0; Index < GameClocks.size(); Index++) {
		if (const auto Game = GameClocks[Index].lock()) {
			Advance(*Game, Seconds);
		}
	}
	if (RealTime->Now >= NextRefresh) {
		NextRefresh = RealTime->Now + 0.2;
		Library->Refresh([this](const PackRef &Old, const PackRef &Replacement) {
			for (const auto &Each : All()) {
				Each->Replace(Old, Replacement);
			}
		});
	}
	// The Debugger takes a recording that has stopped growing for that of a game that has gone.
	if (RealTime->Now >= NextHeartbeat) {
		NextHeartbeat = RealTime->Now + 1;
		for (const auto &Each : Lock(Recorded)) {
			Each->Heartbeat();
		}
	}
	if (Recorder) {
		Recorder->Flush();
	}
	bIsTicking = false;
}

void Stage::SetHovered(const std::vector<Path> &Paths) {
	if (Paths != Hovered) {
		Hovered = Paths;
		for (const auto &Each : All()) {
			Each->FollowPointer();
		}
	}
}

void Stage::SetFocused(const std::vector<Path> &Paths) {
	if (Paths != Focused) {
		Focused = Paths;
		for (const auto &Each : All()) {
			Each->FollowFocus();
		}
	}
}

void Stage::Press(const std::vector<Path> &Paths, size_t User, bool bIsKey, bool bIsDown) {
	const Path Pressed = User < Paths.size() ? Paths[User] : Path();
	for (const auto &Each : All()) {
		Each->Press(Pressed, User, bIsKey, bIsDown);
	}
}

void Stage::PressHovered(size_t User, bool bIsDown) { Press(Hovered, User, false, bIsDown); }

void Stage::PressFocused(size_t User, bool bIsDown) { Press(Focused, User, true, bIsDown); }

} // namespace Wbpsm
