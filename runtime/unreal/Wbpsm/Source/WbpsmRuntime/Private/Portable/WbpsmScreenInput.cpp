// What the player does to a screen: the pointer, the focus, input actions and activation.
#include "WbpsmScreen.h"

#include "WbpsmNames.h"

#include <algorithm>

namespace Wbpsm {

void Screen::Listen() {
	std::vector<std::string> Actions;
	std::vector<WidgetRef> Activatable;
	std::set<std::string> Seen;
	std::vector<std::string> Named = AllListedNames(GetPack(), WBPSM_INPUT_ACTIONS);
	for (const Binding &Each : ActionBindings) {
		Named.push_back(Each.Name);
	}
	for (const std::string &Action : Named) {
		if (bIsShown && Seen.insert(Folded(ParseAsset(Action).Name)).second) {
			Actions.push_back(Action);
		}
	}
	for (int Instance = 0; Instance < wbpsm_info(GetPack())->instance_count; Instance++) {
		if (Widgets.IsOwnUserWidget(Instance) && Widgets.UserWidgetOf(Instance)->IsActivated().has_value()) {
			Activatable.push_back(Widgets.UserWidgetOf(Instance));
		}
	}
	if (Parent) {
		Options.Listener->Listen(Actions, Activatable);
	}
}

void Screen::FollowInput() {
	CheckActivation();
	FollowPointer();
	FollowFocus();
}

int Screen::PartIn(const std::vector<Path> &Paths) const {
	int Part = -1;
	for (size_t User = 0; IsRunning() && Part < 0 && User < Paths.size(); User++) {
		Part = Widgets.PartIn(Paths[User]);
	}
	return Part;
}

void Screen::FollowPointer() {
	const int Part = Parent ? PartIn(Parent->Hovered) : HoveredPart;
	if (std::exchange(HoveredPart, Part) != Part) {
		const Access Call = Use();
		wbpsm_move_pointer(Runtime, Part);
	}
	if (!bIsShown && CurrentPress) {
		Press({}, CurrentPress->User, CurrentPress->bIsKey, false);
	}
}

void Screen::FollowFocus() {
	const int Part = Parent ? PartIn(Parent->Focused) : FocusedPart;
	if (std::exchange(FocusedPart, Part) == Part) {
		return;
	}
	const Access Call = Use();
	if (Part < 0) {
		return wbpsm_set_focus(Call, false);
	}
	const int Stop = wbpsm_stop_around(Runtime, Part);
	// If the focus is on the user widget itself, the widget has it as a whole.
	wbpsm_focus_part(Call, Stop < 0 && Part == 0 ? "" : wbpsm_info(GetPack())->parts[Stop < 0 ? Part : Stop].name);
}

// CommonUI turns a gamepad's button into a click too, so a screen takes one press at a time, and only that one's release.
void Screen::Press(const Path &Pressed, size_t User, bool bIsKey, bool bIsDown) {
	const bool bIsOurs =
		bIsDown ? !CurrentPress && PartIn({Pressed}) >= 0 : CurrentPress && CurrentPress->User == User && CurrentPress->bIsKey == bIsKey;
	if (!Parent || !bIsOurs) {
		return;
	}
	CurrentPress = bIsDown ? std::optional<Pressing>(Pressing{User, bIsKey}) : std::nullopt;
	const Access Call = Use();
	bIsKey ? wbpsm_press_focused(Runtime, bIsDown) : wbpsm_press_pointer(Runtime, bIsDown);
}

void Screen::BindAction(const Address &Where, const std::string &Action, wbpsm_trigger_event Phase, const Request &Wanted) {
	AddBinding(ActionBindings, {Where, Action, Phase, Wanted});
	Listen();
}

void Screen::BindGameplayEvent(const Address &Where, const std::string &Tag, const Request &Wanted) {
	AddBinding(GameplayBindings, {Where, Tag, WBPSM_NO_TRIGGER_EVENT, Wanted});
}

// A widget that binds in its Construct event does so each time that it is shown.
void Screen::AddBinding(std::vector<Binding> &List, const Binding &Added) {
	const auto IsRepeated = [&](const Binding &Each) {
		return Each.Name == Added.Name && Each.Phase == Added.Phase && Each.Wanted.State == Added.Wanted.State &&
			IsSame(Each.Where, Added.Where);
	};
	List.erase(std::remove_if(List.begin(), List.end(), IsRepeated), List.end());
	List.push_back(Added);
}

void Screen::InputAction(const std::string &Action, wbpsm_trigger_event Phase) {
	const Access Call = Use();
	const std::string Name = ParseAsset(Action).Name;
	const auto IsThisAction = [&](const std::string &Other) { return SameName(ParseAsset(Other).Name, Name); };
	for (int Instance = 0; IsRunning() && Instance < wbpsm_info(GetPack())->instance_count; Instance++) {
		const std::vector<std::string> Actions = ListedNames(GetPack(), Instance, WBPSM_INPUT_ACTIONS);
		if (std::any_of(Actions.begin(), Actions.end(), IsThisAction)) {
			wbpsm_input_action(wbpsm_instance_at(Runtime, Instance), Action.c_str(), Phase);
		}
	}
	for (const Binding &Each : std::vector<Binding>(ActionBindings)) {
		if (IsRunning() && Each.Phase == Phase && IsThisAction(Each.Name)) {
			Each.Wanted.Submit(Use(Each.Where));
		}
	}
}

int Screen::GameplayEvent(const Address &Where, const std::string &Tag) {
	const Access Call = Use(Where);
	int Matched = wbpsm_gameplay_event(Call, Tag.c_str());
	for (const Binding &Each : std::vector<Binding>(GameplayBindings)) {
		const bool bIsAddressed =
			SameName(Each.Where.Instance, Where.Instance) && (Where.Track.empty() || SameName(Each.Where.Track, Where.Track));
		if (bIsStarted && bIsAddressed && TagMatches(Tag, Each.Name)) {
			Matched++;
			Each.Wanted.Submit(Use(Each.Where));
		}
	}
	return Matched;
}

void Screen::BindActivation(const Address &Where, const std::optional<std::array<Request, 2>> &OffAndOn) {
	ActivationAddress = Where;
	ActivationRequests = OffAndOn;
	// CommonUI activates a widget before its Construct event, in which this is usually called.
	if (OffAndOn && ActiveInstances.erase("") > 0) {
		SetActivated(0, true);
	}
}

void Screen::SetActivated(int Instance, bool bIsActive) {
	if (!Parent || !bIsStarted) {
		return;
	}
	const std::string Name = wbpsm_instance_name(wbpsm_instance_at(Runtime, Instance));
	if (bIsActive ? !ActiveInstances.insert(Name).second : ActiveInstances.erase(Name) == 0) {
		return;
	}
	const Access Call = Use();
	if (Instance > 0 || !ActivationRequests) {
		return wbpsm_activate(wbpsm_instance_at(Runtime, Instance), bIsActive);
	}
	const Request Wanted = (*ActivationRequests)[bIsActive ? 1 : 0];
	if (!Wanted.State.empty()) {
		Wanted.Submit(Use(ActivationAddress));
	}
}

void Screen::CheckActivation() {
	const Access Call = Use();
	for (int Instance = 0; Instance < wbpsm_info(GetPack())->instance_count; Instance++) {
		const std::optional<bool> IsActive =
			Widgets.IsOwnUserWidget(Instance) ? Widgets.UserWidgetOf(Instance)->IsActivated() : std::nullopt;
		if (IsActive) {
			SetActivated(Instance, *IsActive);
		}
	}
}

} // namespace Wbpsm
