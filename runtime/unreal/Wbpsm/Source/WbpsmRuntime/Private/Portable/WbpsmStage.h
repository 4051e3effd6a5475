// All the screens of a game: when each is ticked, which has the pointer and the focus, and which need a republished pack.
#pragma once

#include "WbpsmRecordings.h"
#include "WbpsmTree.h"

#include <set>
#include <utility>

namespace Wbpsm {

class Screen;

// Real time, or one game's time. It wakes only the screens that are due, so an idle one costs nothing.
struct Clock {
	std::function<double()> ReadSpeed; // unset for real time
	double Now = 0, Speed = 1, Step = 0;
	// The screens that wait, by their deadline and then by their number.
	std::set<std::pair<double, uint64_t>> Deadlines;
};

class Stage {
  public:
	// InRecorder is null in a released game.
	Stage(std::unique_ptr<Packs> InLibrary, std::unique_ptr<Recordings> InRecorder);
	~Stage();

	Packs &GetPacks() { return *Library; }
	// Makes the clock for one game's time. It lasts as long as the screens that are given it.
	std::shared_ptr<Clock> AddGameClock(std::function<double()> ReadSpeed);
	bool IsEmpty() const { return Screens.empty(); }

	// Call this once a frame with real time, after UMG has played its own animations.
	void Tick(double Seconds);
	// These take a path for each user, and cost little unless it has changed.
	void SetHovered(const std::vector<Path> &Paths);
	void SetFocused(const std::vector<Path> &Paths);
	void PressHovered(size_t User, bool bIsDown);
	void PressFocused(size_t User, bool bIsDown);

  private:
	friend class Screen;

	// These copy the list, since the game's code can add and remove screens during any visit.
	std::vector<std::shared_ptr<Screen>> Lock(const std::set<uint64_t> &Numbers) const;
	std::vector<std::shared_ptr<Screen>> All() const;
	void Advance(Clock &Each, double Seconds);
	void Press(const std::vector<Path> &Paths, size_t User, bool bIsKey, bool bIsDown);

	std::unique_ptr<Packs> Library;
	std::unique_ptr<Recordings> Recorder;
	std::shared_ptr<Clock> RealTime = std::make_shared<Clock>();
	std::vector<std::weak_ptr<Clock>> GameClocks;
	std::map<uint64_t, std::weak_ptr<Screen>> Screens;
	std::shared_ptr<Owners> ScreenOwners = std::make_shared<Owners>();
	// The screens that have something to look at in every frame, and those that have a recording.
	std::set<uint64_t> Watching, Recorded;
	std::vector<Path> Hovered, Focused;
	uint64_t LastNumber = 0;
	double NextRefresh = 0, NextHeartbeat = 0;
	bool bIsTicking = false;
};

} // namespace Wbpsm
