// A machine's life, its inputs and its queries.
#include "WbpAnimStateMachine.h"

#include "InputAction.h"
#include "WbpAnimStateMachineDefinition.h"
#include "WbpsmExtension.h"
#include "WbpsmText.h"
#include "WbpsmTriggers.h"

using Wbpsm::ToName;
using Wbpsm::ToUtf8;

static TArray<FName> ToNames(const std::vector<std::string> &Given) {
	TArray<FName> Names;
	for (const std::string &Each : Given) {
		if (!Each.empty()) {
			Names.Add(ToName(Each));
		}
	}
	return Names;
}

UWbpAnimStateMachine *UWbpAnimStateMachine::CreateStateMachine(UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition) {
	return CreateStateMachineFromPack(OwnerWidget, Definition ? Definition->Pack : FName());
}

UWbpAnimStateMachine *UWbpAnimStateMachine::CreateStateMachineFromPack(UUserWidget *OwnerWidget, FName Pack) {
	return UWbpsmExtension::CreateMachine(OwnerWidget, Pack, FName());
}

std::shared_ptr<Wbpsm::Screen> UWbpAnimStateMachine::GetScreen() const { return Extension ? Extension->GetScreen() : nullptr; }

Wbpsm::Address UWbpAnimStateMachine::GetAddress() const {
	Wbpsm::Address Where{ToUtf8(InstanceName), ToUtf8(TrackName), {}};
	for (const FString &State : ChildStates) {
		Where.Child.push_back(ToUtf8(State));
	}
	return Where;
}

Wbpsm::Access UWbpAnimStateMachine::Use() const { return Wbpsm::Access(GetScreen(), GetAddress()); }

void UWbpAnimStateMachine::Broadcast(const wbpsm_event &Event) {
	const FName State = ToName(Event.state), From = ToName(Event.from), To = ToName(Event.to);
	switch (Event.kind) {
	case WBPSM_STATE_CHANGED: OnStateChanged.Broadcast(From, To); break;
	case WBPSM_STATE_ENTERED: OnStateEntered.Broadcast(State); break;
	case WBPSM_STATE_EXITED: OnStateExited.Broadcast(State); break;
	case WBPSM_STATE_FINISHED: OnStateFinished.Broadcast(State); break;
	case WBPSM_TRANSITION_BEGIN: OnTransitionBegin.Broadcast(From, To, static_cast<float>(Event.seconds)); break;
	case WBPSM_TRANSITION_END: OnTransitionEnd.Broadcast(From, To, Event.interrupted); break;
	case WBPSM_TRANSITION_BLOCKED: OnTransitionBlocked.Broadcast(From, To, ToName(wbpsm_outcome_name(Event.outcome))); break;
	case WBPSM_BLACKBOARD_CHANGED: OnBlackboardChanged.Broadcast(ToName(Event.name)); break;
	case WBPSM_EFFECT_PLAYED: OnEffect.Broadcast(ToName(Event.name), ToName(Event.tag), ToName(wbpsm_instance_name(Event.machine))); break;
	case WBPSM_NOTIFY_FIRED: OnNotify.Broadcast(ToName(Event.name), ToName(wbpsm_instance_name(Event.machine))); break;
	default: break;
	}
}

void UWbpAnimStateMachine::Initialize() {
	if (const auto Screen = GetScreen()) {
		Screen->Start(GetAddress());
	}
}

void UWbpAnimStateMachine::Stop() { wbpsm_stop(Use()); }

void UWbpAnimStateMachine::Recycle(UWbpAnimStateMachineDefinition *NewDefinition) {
	const auto Screen = GetScreen();
	if (Screen && NewDefinition && NewDefinition->Pack != Extension->GetPackName()) {
		wbpsm_stop(Screen->Use());
		Extension->Open(NewDefinition->Pack);
		Extension->MachineAt({})->Initialize();
	} else if (Screen) {
		Screen->Recycle(GetAddress());
	}
}

void UWbpAnimStateMachine::MachineTick(float DeltaTime) { Use(); }

bool UWbpAnimStateMachine::GoToState(FName State, bool bForce, int32 CallerPriority) {
	return Wbpsm::IsAccepted(Wbpsm::Request{ToUtf8(State), bForce, CallerPriority}.Submit(Use()));
}

bool UWbpAnimStateMachine::GoBack() { return Wbpsm::IsAccepted(wbpsm_go_back(Use())); }

void UWbpAnimStateMachine::QueueState(FName State) { wbpsm_queue(Use(), ToUtf8(State).c_str()); }

void UWbpAnimStateMachine::SendEvent(FName EventName) { wbpsm_send(Use(), ToUtf8(EventName).c_str()); }

bool UWbpAnimStateMachine::CanTransitionTo(FName State) const { return wbpsm_check(Use(), ToUtf8(State).c_str()) == WBPSM_TAKEN; }

TArray<FName> UWbpAnimStateMachine::GetAvailableTransitions() const {
	const auto Screen = GetScreen();
	return Screen ? ToNames(Screen->AvailableStates(GetAddress())) : TArray<FName>();
}

FName UWbpAnimStateMachine::GetCurrentState() const { return ToName(wbpsm_state(Use())); }

FName UWbpAnimStateMachine::GetPreviousState() const { return ToName(wbpsm_previous_state(Use())); }

bool UWbpAnimStateMachine::IsInState(FName State) const { return GetCurrentState() == State; }

double UWbpAnimStateMachine::GetTimeInState() const { return wbpsm_time_in_state(Use()); }

double UWbpAnimStateMachine::GetAnimationProgress() const { return wbpsm_progress(Use()); }

TArray<FName> UWbpAnimStateMachine::GetHistory() const {
	const Wbpsm::Access Machine = Use();
	TArray<FName> History;
	while (const char *State = wbpsm_history(Machine, History.Num())) {
		History.Add(ToName(State));
	}
	return History;
}

FWbpAnimStateMachineStats UWbpAnimStateMachine::GetStats() const {
	const Wbpsm::Access Machine = Use();
	FWbpAnimStateMachineStats Stats;
	Stats.TotalTransitions = wbpsm_transition_count(Machine);
	Stats.BlockedTransitions = wbpsm_blocked_count(Machine);
	wbpsm_state_stats Each;
	for (int Index = 0; wbpsm_stats_of_state(Machine, Index, &Each); Index++) {
		Stats.TotalRuntime += Each.seconds;
		Stats.TimePerState.Add(ToName(Each.state), Each.seconds);
		Stats.EntriesPerState.Add(ToName(Each.state), Each.entries);
	}
	return Stats;
}

int32 UWbpAnimStateMachine::HandleGameplayEvent(FGameplayTag EventTag) {
	const auto Screen = GetScreen();
	return Screen && EventTag.IsValid() ? Screen->GameplayEvent(GetAddress(), ToUtf8(EventTag.GetTagName())) : 0;
}

void UWbpAnimStateMachine::AddGasEventBinding(FGameplayTag EventTag, FName State, bool bForce, int32 CallerPriority) {
	if (const auto Screen = GetScreen()) {
		Screen->BindGameplayEvent(GetAddress(), ToUtf8(EventTag.GetTagName()), {ToUtf8(State), bForce, CallerPriority});
	}
}

void UWbpAnimStateMachine::AddInputBinding(
	UInputAction *InputAction, ETriggerEvent TriggerEvent, FName State, bool bForce, int32 CallerPriority) {
	const auto Screen = GetScreen();
	for (int32 Phase = 0; Screen && InputAction && Phase < WBPSM_NO_TRIGGER_EVENT; Phase++) {
		if (Wbpsm::TriggerEvents[Phase] == TriggerEvent) {
			Screen->BindAction(GetAddress(), ToUtf8(InputAction->GetPathName()), static_cast<wbpsm_trigger_event>(Phase),
				{ToUtf8(State), bForce, CallerPriority});
		}
	}
}

void UWbpAnimStateMachine::AddTag(FGameplayTag Tag) { wbpsm_add_tag(Use(), ToUtf8(Tag.GetTagName()).c_str()); }

void UWbpAnimStateMachine::RemoveTag(FGameplayTag Tag) { wbpsm_remove_tag(Use(), ToUtf8(Tag.GetTagName()).c_str()); }

bool UWbpAnimStateMachine::HasTag(FGameplayTag Tag) const { return wbpsm_has_tag(Use(), ToUtf8(Tag.GetTagName()).c_str()); }

void UWbpAnimStateMachine::Hold(double Seconds) { wbpsm_hold(Use(), Seconds); }

void UWbpAnimStateMachine::LinkLayer(FName Layer) { wbpsm_link_layer(Use(), ToUtf8(Layer).c_str()); }

void UWbpAnimStateMachine::UnlinkLayer(FName Layer) { wbpsm_unlink_layer(Use(), ToUtf8(Layer).c_str()); }

void UWbpAnimStateMachine::SetPaused(bool bPaused) {
	if (const auto Screen = GetScreen()) {
		Screen->SetPaused(bPaused);
	}
}

void UWbpAnimStateMachine::SeekToFrame(double Frame, bool bFireAllSections) {
	if (const auto Screen = GetScreen()) {
		Screen->SeekToFrame(Frame, bFireAllSections);
	}
}

double UWbpAnimStateMachine::GetFrame() const {
	const Wbpsm::Access Machine = Use();
	return Machine.GetScreen() ? wbpsm_frame(Machine.GetScreen()) : 0.0;
}

double UWbpAnimStateMachine::GetLastFrame() const { return GetScreen() ? wbpsm_info(GetScreen()->GetPack())->last_frame : 0.0; }

UWbpAnimStateMachine *UWbpAnimStateMachine::MachineAt(const Wbpsm::Address &Where) const {
	return wbpsm_exists(Wbpsm::Access(GetScreen(), Where)) ? Extension->MachineAt(Where) : nullptr;
}

UWbpAnimStateMachine *UWbpAnimStateMachine::GetInstance(FName Part) const {
	return MachineAt({InstanceName.IsEmpty() ? ToUtf8(Part) : ToUtf8(InstanceName) + "/" + ToUtf8(Part), "", {}});
}

UWbpAnimStateMachine *UWbpAnimStateMachine::GetTrack(FName Track) const { return MachineAt({ToUtf8(InstanceName), ToUtf8(Track), {}}); }

TArray<FName> UWbpAnimStateMachine::GetTrackNames() const {
	const Wbpsm::Access Held = Use();
	const wbpsm_machine Machine = Held;
	return wbpsm_exists(Machine) ? ToNames(Wbpsm::ListedNames(wbpsm_pack_of(Machine.screen), Machine.instance, WBPSM_TRACKS))
								 : TArray<FName>();
}

UWbpAnimStateMachine *UWbpAnimStateMachine::GetSubMachine(FName State) const {
	Wbpsm::Address Where = GetAddress();
	Where.Child.push_back(ToUtf8(State));
	return MachineAt(Where);
}
