// A screen's life, its time, and showing its result.
#include "WbpsmScreen.h"

#include <algorithm>

namespace Wbpsm {

Access::Access(std::shared_ptr<Screen> InTarget, const Address &Where) : Target(std::move(InTarget)) {
	if (Target) {
		Target->Enter();
		Machine = Target->Parent ? Resolve(Target->Runtime, Where) : Machine;
	}
}

Access::~Access() {
	if (Target) {
		Target->Leave();
	}
}

Screen::Screen(Stage &InParent, ScreenOptions InOptions, PackRef InPack)
	: Parent(&InParent), Options(std::move(InOptions)), Pack(std::move(InPack)), Number(++InParent.LastNumber), RealTime(InParent.RealTime),
	  ScreenOwners(InParent.ScreenOwners), OwnerEntry(ScreenOwners->insert(Options.Owner->Identity())) {}

std::shared_ptr<Screen> Screen::Create(Stage &InParent, ScreenOptions Given) {
	PackRef Loaded = InParent.GetPacks().Load(Given.PackName);
	if (!Loaded) {
		return nullptr;
	}
	const auto Created = std::make_shared<Screen>(InParent, std::move(Given), std::move(Loaded));
	if (InParent.Recorder && Created->Options.bRecords) {
		Created->Record = InParent.Recorder->Begin(Created->Options.PackName);
	}
	const wbpsm_callbacks Functions = Created->Callbacks();
	Created->Runtime = wbpsm_create(Created->GetPack(), &Functions);
	if (!Created->Runtime) {
		return nullptr;
	}
	InParent.Screens[Created->Number] = Created;
	if (Created->Record) {
		InParent.Recorded.insert(Created->Number);
	}
	Created->Bind();
	return Created;
}

Screen::~Screen() { Close(false); }

void Screen::Close(bool bRestores) {
	if (Parent) {
		Stage &Former = *std::exchange(Parent, nullptr);
		Former.Screens.erase(Number);
		ScreenOwners->erase(OwnerEntry);
		Former.Watching.erase(Number);
		Former.Recorded.erase(Number);
		Unschedule();
		EndWaits(true);
		if (PlayerContexts) {
			std::exchange(PlayerContexts, nullptr)->Set(this, {});
		}
		// This cannot wait for the current call to end, because another screen may take the widgets over before then.
		if (bRestores) {
			Played.StopAll();
			Shown.Restore();
		}
	}
	// The runtime cannot be destroyed from one of its own callbacks.
	if (Depth == 0) {
		wbpsm_destroy(std::exchange(Runtime, nullptr));
		if (Record) {
			std::exchange(Record, nullptr)->bIsClosed = true;
		}
	}
}

Clock &Screen::GetClock() const { return wbpsm_info(GetPack())->follows_game_time && Options.GameClock ? *Options.GameClock : *RealTime; }

void Screen::Warn(const std::string &Message) {
	if (Warnings.insert(Message).second) {
		Options.Listener->Warn(Options.PackName + ": " + Message);
	}
}

void Screen::Enter() {
	bNeedsShow = true;
	if (++Depth == 1 && Parent) {
		CatchUp(false);
		if (Parent) {
			Fields.Pull(Runtime);
		}
	}
}

void Screen::Leave() {
	// Showing can run the game's code, which can give more inputs. The rest of an endless exchange is left for the next frame.
	for (int Round = 0; Depth == 1 && Parent && bNeedsShow && Round < 8; Round++) {
		bNeedsShow = false;
		Show();
	}
	if (--Depth == 0) {
		Parent ? Schedule() : Close(false);
	}
}

void Screen::CatchUp(bool bAlways) {
	const double Elapsed = GetClock().Now - std::exchange(TickedAt, GetClock().Now);
	const double Seconds = IsRunning() && !bIsPaused ? Elapsed : 0;
	if (Seconds > 0 || (bAlways && bIsStarted)) {
		FrameStep = (std::min)(Seconds, GetClock().Step);
		if (!wbpsm_tick(Runtime, Seconds)) {
			Warn("A tick was cut short, because it needed too many changes or too much memory.");
		}
	}
}

void Screen::Bind() {
	bNeedsBind = false;
	Shown.Restore();
	Widgets = Tree(GetPack(), Options.Owner, ScreenOwners);
	Shown = Pose(GetPack(), Widgets, [this](const std::string &Message) { Warn(Message); });
	Fields = ViewModels(Runtime, Widgets);
	Fields.Pull(Runtime);
	Listen();
}

void Screen::Show() {
	if (bNeedsBind) {
		Bind();
		FollowInput();
	}
	if (IsRunning()) {
		Played.Follow(Runtime, Widgets, FrameStep, bIsPaused ? 0 : GetClock().Speed);
	}
	FrameStep = 0;
	if (Played.IsWriting()) {
		Shown.Invalidate();
	}
	if (Parent) {
		Shown.Apply(Runtime);
		Fields.Push(Runtime);
	}
	if (PlayerContexts) {
		PlayerContexts->Set(this, Contexts::WantedBy(Runtime));
	}
	EndWaits(false);
}

void Screen::Unschedule() {
	if (Deadline) {
		GetClock().Deadlines.erase({*Deadline, Number});
		Deadline.reset();
	}
}

void Screen::Schedule() {
	Unschedule();
	const double Until = bNeedsShow || Played.IsWriting() ? 0 : wbpsm_next_tick(Runtime);
	if (IsRunning() && Until != WBPSM_NEVER) {
		Deadline = TickedAt + Until;
		GetClock().Deadlines.insert({*Deadline, Number});
	}
	if (IsRunning() && (!Fields.IsEmpty() || Widgets.HasUsedEntries())) {
		Parent->Watching.insert(Number);
	} else {
		Parent->Watching.erase(Number);
	}
}

void Screen::Tick() {
	if (Parent && Depth == 0) {
		Depth++;
		bNeedsShow = true;
		Played.EndFrame();
		CatchUp(true);
		Leave();
	}
}

// A screen whose widget is off the screen is ticked too, with no time, so that the Debugger still lists it.
void Screen::Heartbeat() {
	if (Record && Record->File && Record->Unwritten.empty()) {
		Tick();
	}
}

void Screen::Watch() {
	if (!Parent || Depth > 0) {
		return;
	}
	bNeedsBind |= Widgets.HaveEntriesChanged();
	if (bNeedsBind || Fields.HaveChanged()) {
		Use();
	}
}

void Screen::Reassert() {
	if (Parent && Played.IsWriting()) {
		Use();
	}
}

void Screen::Replace(const PackRef &Old, const PackRef &Replacement) {
	if (Pack != Old || Depth > 0) {
		return;
	}
	const Access Call = Use();
	if (!Parent) {
		return;
	}
	// The new version may follow the other clock, and number its parts and instances in another way.
	Unschedule();
	Played.StopAll();
	Shown.Restore();
	Shown = Pose();
	Pack = Replacement;
	Widgets = Tree(GetPack(), Options.Owner, ScreenOwners);
	if (!wbpsm_reload(Runtime, GetPack())) {
		Pack = Old;
	}
	TickedAt = GetClock().Now;
	Warnings.clear();
	HoveredPart = FocusedPart = -2;
	bNeedsBind = true;
	// A reload that removes a state reports no exit from it.
	for (const auto &Each : Waits) {
		Each->Recheck(Runtime);
	}
}

void Screen::Start(const Address &Where) {
	const Access Call = Use(Where);
	bIsStarted = true;
	wbpsm_start(Call);
	FollowInput();
}

void Screen::Recycle(const Address &Where) {
	const Access Call = Use(Where);
	bIsStarted = true;
	wbpsm_recycle(Call);
	ActiveInstances.erase(wbpsm_instance_name(Call));
	FollowInput();
}

void Screen::SetShown(bool bInIsShown, std::shared_ptr<Contexts> InPlayer) {
	const Access Call = Use();
	if (!Parent) {
		return;
	}
	if (PlayerContexts) {
		PlayerContexts->Set(this, {});
	}
	PlayerContexts = bInIsShown ? std::move(InPlayer) : nullptr;
	bIsShown = bInIsShown;
	// The game may have changed the tree meanwhile.
	bNeedsBind |= bIsShown;
	if (!bIsShown) {
		Played.StopAll();
		Listen();
		FollowInput();
	}
}

void Screen::SetPaused(bool bInIsPaused) {
	const Access Call = Use();
	bIsPaused = bInIsPaused;
}

void Screen::SeekToFrame(double Frame, bool bFiresAll) {
	const Access Call = Use();
	if (!Call.GetScreen()) {
		return;
	}
	const bool bRewinds = Frame < wbpsm_frame(Runtime);
	if (!(bFiresAll ? wbpsm_play_to_frame(Runtime, Frame) : wbpsm_seek_to_frame(Runtime, Frame))) {
		return Warn("The playhead can be moved only in a timeline, to a frame from 0 on, and not from one of its own callbacks.");
	}
	Played.StopAll();
	if (bRewinds) {
		// The runtime has begun again, and so has forgotten the view models, the pointer and the focus.
		EndWaits(true);
		HoveredPart = FocusedPart = -1;
		bNeedsBind = true;
	}
}

std::shared_ptr<const Wait> Screen::RequestAndWait(const Address &Where, const Request &Wanted) {
	const Access Call = Use(Where);
	const auto Added = std::make_shared<Wait>(Where, Wanted.State);
	Waits.push_back(Added);
	if (Wanted.Submit(Call) != WBPSM_POSTPONED) {
		Added->Conclude(false);
	}
	return Added;
}

void Screen::EndWaits(bool bAreStatesGone) {
	for (const auto &Each : Waits) {
		Each->Conclude(bAreStatesGone);
	}
	Waits.erase(std::remove_if(Waits.begin(), Waits.end(), [](const auto &Each) { return Each->HasEnded(); }), Waits.end());
}

std::vector<std::string> Screen::AvailableStates(const Address &Where) {
	const Access Call = Use(Where);
	std::vector<std::string> Available;
	wbpsm_state_stats Each;
	for (int Index = 0; wbpsm_stats_of_state(Call, Index, &Each); Index++) {
		if (wbpsm_check(Call, Each.state) == WBPSM_TAKEN) {
			Available.emplace_back(Each.state);
		}
	}
	return Available;
}

} // namespace Wbpsm
