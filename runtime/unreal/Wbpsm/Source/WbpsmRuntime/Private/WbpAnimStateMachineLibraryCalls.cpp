// The library's functions that only call a machine's or a group's.
#include "WbpAnimStateMachineBlueprintLibrary.h"

#include "WbpAnimStateMachine.h"
#include "WbpAnimStateMachineGroup.h"

bool UWbpAnimStateMachineBlueprintLibrary::GoToState(UWbpAnimStateMachine *StateMachine, FName State, bool bForce, int32 CallerPriority) {
	return StateMachine && StateMachine->GoToState(State, bForce, CallerPriority);
}

bool UWbpAnimStateMachineBlueprintLibrary::GoBack(UWbpAnimStateMachine *StateMachine) { return StateMachine && StateMachine->GoBack(); }

bool UWbpAnimStateMachineBlueprintLibrary::CanTransitionTo(UWbpAnimStateMachine *StateMachine, FName State) {
	return StateMachine && StateMachine->CanTransitionTo(State);
}

TArray<FName> UWbpAnimStateMachineBlueprintLibrary::GetAvailableTransitions(UWbpAnimStateMachine *StateMachine) {
	return StateMachine ? StateMachine->GetAvailableTransitions() : TArray<FName>();
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardFloat(UWbpAnimStateMachine *StateMachine, FName Key, double Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardFloat(Key, Value);
	}
}

double UWbpAnimStateMachineBlueprintLibrary::GetBlackboardFloat(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine ? StateMachine->GetBlackboardFloat(Key) : 0.0;
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardBool(UWbpAnimStateMachine *StateMachine, FName Key, bool Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardBool(Key, Value);
	}
}

bool UWbpAnimStateMachineBlueprintLibrary::GetBlackboardBool(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine && StateMachine->GetBlackboardBool(Key);
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardName(UWbpAnimStateMachine *StateMachine, FName Key, FName Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardName(Key, Value);
	}
}

FName UWbpAnimStateMachineBlueprintLibrary::GetBlackboardName(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine ? StateMachine->GetBlackboardName(Key) : FName();
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardInt(UWbpAnimStateMachine *StateMachine, FName Key, int32 Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardInt(Key, Value);
	}
}

int32 UWbpAnimStateMachineBlueprintLibrary::GetBlackboardInt(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine ? StateMachine->GetBlackboardInt(Key) : 0;
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardString(UWbpAnimStateMachine *StateMachine, FName Key, const FString &Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardString(Key, Value);
	}
}

FString UWbpAnimStateMachineBlueprintLibrary::GetBlackboardString(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine ? StateMachine->GetBlackboardString(Key) : FString();
}

void UWbpAnimStateMachineBlueprintLibrary::SetBlackboardObject(UWbpAnimStateMachine *StateMachine, FName Key, UObject *Value) {
	if (StateMachine) {
		StateMachine->SetBlackboardObject(Key, Value);
	}
}

UObject *UWbpAnimStateMachineBlueprintLibrary::GetBlackboardObject(UWbpAnimStateMachine *StateMachine, FName Key) {
	return StateMachine ? StateMachine->GetBlackboardObject(Key) : nullptr;
}

FName UWbpAnimStateMachineBlueprintLibrary::SaveState(UWbpAnimStateMachine *StateMachine) {
	return StateMachine ? StateMachine->SaveState() : FName();
}

bool UWbpAnimStateMachineBlueprintLibrary::RestoreState(UWbpAnimStateMachine *StateMachine, FName State) {
	return StateMachine && StateMachine->RestoreState(State);
}

FWbpAnimStateMachineSnapshot UWbpAnimStateMachineBlueprintLibrary::SaveMachineSnapshot(UWbpAnimStateMachine *StateMachine) {
	return StateMachine ? StateMachine->SaveSnapshot() : FWbpAnimStateMachineSnapshot();
}

bool UWbpAnimStateMachineBlueprintLibrary::RestoreMachineSnapshot(
	UWbpAnimStateMachine *StateMachine, const FWbpAnimStateMachineSnapshot &Snapshot) {
	return StateMachine && StateMachine->RestoreSnapshot(Snapshot);
}

void UWbpAnimStateMachineBlueprintLibrary::AddInputBinding(UWbpAnimStateMachine *StateMachine, UInputAction *InputAction,
	ETriggerEvent TriggerEvent, FName State, bool bForce, int32 CallerPriority) {
	if (StateMachine) {
		StateMachine->AddInputBinding(InputAction, TriggerEvent, State, bForce, CallerPriority);
	}
}

UWbpAnimStateMachine *UWbpAnimStateMachineBlueprintLibrary::AddTrack(
	UWbpAnimStateMachineGroup *Group, FName Track, UWbpAnimStateMachineDefinition *Definition) {
	return Group ? Group->AddTrack(Track, Definition) : nullptr;
}

bool UWbpAnimStateMachineBlueprintLibrary::GoToStateOnTrack(
	UWbpAnimStateMachineGroup *Group, FName Track, FName State, bool bForce, int32 CallerPriority) {
	return Group && Group->GoToStateOnTrack(Track, State, bForce, CallerPriority);
}
