// One running pack on one user widget. The game's code can run inside any call here, and can call back in, or close the screen.
#pragma once

#include "WbpsmAddress.h"
#include "WbpsmAnimations.h"
#include "WbpsmContexts.h"
#include "WbpsmPose.h"
#include "WbpsmStage.h"
#include "WbpsmViewModels.h"

namespace Wbpsm {

// A handle for the C runtime's functions, which lasts to the end of the statement: wbpsm_send(Screen->Use(Where), "Open").
// The screen has caught up with its clock by then, and afterwards its widgets show the result.
class Access {
  public:
	// A null screen, like a closed one, gives a handle that ignores inputs.
	Access(std::shared_ptr<Screen> InTarget, const Address &Where);
	Access(const Access &) = delete;
	Access &operator=(const Access &) = delete;
	~Access();

	operator wbpsm_machine() const { return Machine; }
	// Null if the screen is closed. Unlike a handle, that cannot be passed to the runtime.
	wbpsm_screen *GetScreen() const { return Machine.screen; }

  private:
	std::shared_ptr<Screen> Target;
	wbpsm_machine Machine{};
};

struct ScreenOptions {
	std::string PackName;
	WidgetRef Owner;
	std::unique_ptr<Host> Listener;
	std::shared_ptr<Clock> GameClock;
	bool bRecords = false;
};

class Screen : public std::enable_shared_from_this<Screen> {
  public:
	// Returns a screen that has not started and is not shown, or null if the pack cannot be loaded.
	static std::shared_ptr<Screen> Create(Stage &InParent, ScreenOptions Given);
	Screen(Stage &InParent, ScreenOptions InOptions, PackRef InPack);
	~Screen();

	Access Use(const Address &Where = {}) { return Access(shared_from_this(), Where); }
	const wbpsm_pack *GetPack() const { return Pack.get(); }

	void Start(const Address &Where = {});
	void Recycle(const Address &Where = {});
	// Ends the screen without leaving its states. It can give the widgets back the values that they had.
	void Close(bool bRestores);
	// While its widget is off the screen, a screen's time stands still, and it has no input and no mapping contexts.
	void SetShown(bool bInIsShown, std::shared_ptr<Contexts> InPlayer = nullptr);
	// Holds a timeline, or any other screen, where it is.
	void SetPaused(bool bInIsPaused);
	void SeekToFrame(double Frame, bool bFiresAll);
	// Writes the pose over what an animation of the widget's own has just written.
	void Reassert();

	std::shared_ptr<const Wait> RequestAndWait(const Address &Where, const Request &Wanted);
	std::vector<std::string> AvailableStates(const Address &Where);

	// Bindings that the game adds to those of the pack.
	void BindAction(const Address &Where, const std::string &Action, wbpsm_trigger_event Phase, const Request &Wanted);
	void BindGameplayEvent(const Address &Where, const std::string &Tag, const Request &Wanted);
	// Replaces what the activation of the outermost widget does or, given no requests, goes back to the pack's own.
	void BindActivation(const Address &Where, const std::optional<std::array<Request, 2>> &OffAndOn);

	void InputAction(const std::string &Action, wbpsm_trigger_event Phase);
	int GameplayEvent(const Address &Where, const std::string &Tag);
	void SetActivated(int Instance, bool bIsActive);
	void CheckActivation();

  private:
	friend class Access;
	friend class Stage;

	struct Binding {
		Address Where;
		std::string Name;
		wbpsm_trigger_event Phase;
		Request Wanted;
	};

	struct Pressing {
		size_t User;
		bool bIsKey;
	};

	// WbpsmScreen.cpp
	void Enter();
	void Leave();
	void CatchUp(bool bAlways);
	void Bind();
	void Show();
	void Unschedule();
	void Schedule();
	void Tick();
	void Watch();
	void Heartbeat();
	void Replace(const PackRef &Old, const PackRef &Replacement);
	void EndWaits(bool bAreStatesGone);
	void Warn(const std::string &Message);
	bool IsRunning() const { return Parent && bIsStarted && bIsShown; }
	Clock &GetClock() const;

	// WbpsmScreenCallbacks.cpp
	wbpsm_callbacks Callbacks();
	void OnEvent(const wbpsm_event &Event);
	bool OnGuard(const wbpsm_machine &Machine, const char *From, const char *To);
	std::optional<bool> CallWidget(int Instance, const char *Function, const std::vector<NamedValue> &Arguments, bool bIsExpected);

	// WbpsmScreenInput.cpp
	static void AddBinding(std::vector<Binding> &List, const Binding &Added);
	void Listen();
	void FollowInput();
	int PartIn(const std::vector<Path> &Paths) const;
	void FollowPointer();
	void FollowFocus();
	void Press(const Path &Pressed, size_t User, bool bIsKey, bool bIsDown);

	Stage *Parent; // null once the screen is closed
	ScreenOptions Options;
	PackRef Pack;
	uint64_t Number;
	std::shared_ptr<Clock> RealTime;
	std::shared_ptr<Owners> ScreenOwners;
	Owners::const_iterator OwnerEntry;
	std::shared_ptr<Recording> Record;
	std::shared_ptr<Contexts> PlayerContexts;
	wbpsm_screen *Runtime = nullptr;

	Tree Widgets;
	Pose Shown;
	Animations Played;
	ViewModels Fields;

	double TickedAt = 0;
	double FrameStep = 0; // the time of the frame that has been ticked but not shown yet
	std::optional<double> Deadline;
	int Depth = 0; // how many Access objects there are
	bool bIsStarted = false, bIsShown = false, bIsPaused = false;
	bool bNeedsBind = false, bNeedsShow = false;

	std::vector<std::shared_ptr<Wait>> Waits;
	std::vector<Binding> ActionBindings, GameplayBindings;
	std::optional<std::array<Request, 2>> ActivationRequests;
	Address ActivationAddress;
	std::set<std::string> ActiveInstances, Warnings;
	int HoveredPart = -1, FocusedPart = -1;
	std::optional<Pressing> CurrentPress;
};

} // namespace Wbpsm
