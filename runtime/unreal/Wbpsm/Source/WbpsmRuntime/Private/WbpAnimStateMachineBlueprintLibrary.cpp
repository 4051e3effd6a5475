#include "WbpAnimStateMachineBlueprintLibrary.h"

#include "Blueprint/UserWidget.h"
#include "Engine/Engine.h"
#include "Engine/World.h"
#include "Framework/Application/SlateApplication.h"
#include "LatentActions.h"
#include "WbpAnimStateMachine.h"
#include "WbpAnimStateMachineDefinition.h"
#include "WbpAnimStateMachineGroup.h"
#include "WbpsmExtension.h"
#include "WbpsmReflection.h"
#include "WbpsmText.h"

namespace {

class FWaitForState final : public FPendingLatentAction {
  public:
	FWaitForState(UWorld *InWorld, const FLatentActionInfo &Info, EWbpAnimWaitResult &InResult)
		: World(InWorld), Function(Info.ExecutionFunction), Link(Info.Linkage), Target(Info.CallbackTarget), Result(InResult) {
		if (FSlateApplication::IsInitialized()) {
			PostTickHandle = FSlateApplication::Get().OnPostTick().AddRaw(this, &FWaitForState::OnPostTick);
		}
	}

	virtual ~FWaitForState() override {
		if (FSlateApplication::IsInitialized()) {
			FSlateApplication::Get().OnPostTick().Remove(PostTickHandle);
		}
	}

	virtual void UpdateOperation(FLatentResponse &Response) override {
		using EPhase = Wbpsm::Wait::Phase;
		const EPhase Phase = Awaited ? Awaited->GetPhase() : EPhase::Refused;
		Result = Phase == EPhase::Finished ? EWbpAnimWaitResult::Finished
			: Phase == EPhase::Refused     ? EWbpAnimWaitResult::Refused
										   : EWbpAnimWaitResult::Interrupted;
		Response.FinishAndTriggerIf(!Awaited || Awaited->HasEnded(), Function, Link, Target);
	}

	std::shared_ptr<const Wbpsm::Wait> Awaited;

  private:
	// While the game is paused, only a widget that is painted runs its latent actions, and a pause menu's outro may end by hiding it.
	void OnPostTick(float) {
		if (Awaited && Awaited->HasEnded() && World.IsValid() && World->IsPaused() && Target.IsValid() && Wbpsm::CanRunBlueprints()) {
			World->GetLatentActionManager().ProcessLatentActions(Target.Get(), 0.0f); // this deletes the action
		}
	}

	TWeakObjectPtr<UWorld> World;
	FDelegateHandle PostTickHandle;
	FName Function;
	int32 Link;
	FWeakObjectPtr Target;
	EWbpAnimWaitResult &Result;
};

} // namespace

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::StartStateMachine(UUserWidget *OwnerWidget, FName Pack) {
	UWbpAnimStateMachine *Machine = UWbpAnimStateMachine::CreateStateMachineFromPack(OwnerWidget, Pack);
	if (Machine) {
		Machine->Initialize();
	}
	return Machine;
}

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::StartListEntryMachine(UUserWidget *OwnerWidget, FName Pack) {
	UWbpAnimStateMachine *Machine = FindMachineByPack(OwnerWidget, Pack);
	if (!Machine) {
		return StartStateMachine(OwnerWidget, Pack);
	}
	Machine->Recycle();
	return Machine;
}

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::CreateAndInitializeStateMachine(
	UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition) {
	return StartStateMachine(OwnerWidget, Definition ? Definition->Pack : FName());
}

UWbpAnimStateMachineGroup *UWbpAnimStateMachineBlueprintLibrary::CreateStateMachineGroup(UUserWidget *OwnerWidget, FName Pack) {
	if (!OwnerWidget) {
		return nullptr;
	}
	UWbpAnimStateMachineGroup *Group = NewObject<UWbpAnimStateMachineGroup>(OwnerWidget, NAME_None, RF_Transient);
	Group->Published = Pack.IsNone() ? nullptr : StartStateMachine(OwnerWidget, Pack);
	return Group;
}

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::FindMachineByPack(UUserWidget *OwnerWidget, FName Pack) {
	for (UWbpsmExtension *Each : UWbpsmExtension::AllOn(OwnerWidget)) {
		if (Each->GetPackName() == Pack) {
			return Each->MachineAt({});
		}
	}
	return nullptr;
}

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::FindMachineByDefinition(
	UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition) {
	return Definition ? FindMachineByPack(OwnerWidget, Definition->Pack) : nullptr;
}

void UWbpAnimStateMachineBlueprintLibrary::GoToStateAndWait(UObject *WorldContextObject, UWbpAnimStateMachine *StateMachine, FName State,
	EWbpAnimWaitResult &Result, FLatentActionInfo LatentInfo, bool bForce, int32 CallerPriority) {
	UWorld *World = GEngine->GetWorldFromContextObject(WorldContextObject, EGetWorldErrorMode::LogAndReturnNull);
	if (!World) {
		return;
	}
	const auto Screen = StateMachine ? StateMachine->GetScreen() : nullptr;
	const auto Awaited =
		Screen ? Screen->RequestAndWait(StateMachine->GetAddress(), {Wbpsm::ToUtf8(State), bForce, CallerPriority}) : nullptr;

	// A node that is run again while it waits goes on once, for its newest request that was taken.
	FLatentActionManager &Actions = World->GetLatentActionManager();
	FWaitForState *Action = Actions.FindExistingAction<FWaitForState>(LatentInfo.CallbackTarget, LatentInfo.UUID);
	if (!Action) {
		Action = new FWaitForState(World, LatentInfo, Result);
		Actions.AddNewAction(LatentInfo.CallbackTarget, LatentInfo.UUID, Action);
	} else if (!Awaited || Awaited->GetPhase() == Wbpsm::Wait::Phase::Refused) {
		return;
	}
	Action->Awaited = Awaited;
}
