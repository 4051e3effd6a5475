#include "WbpAnimStateMachineGroup.h"

#include "Blueprint/UserWidget.h"
#include "WbpAnimStateMachine.h"
#include "WbpAnimStateMachineDefinition.h"
#include "WbpsmExtension.h"

UWbpAnimStateMachine *UWbpAnimStateMachineGroup::AddTrack(FName Track, UWbpAnimStateMachineDefinition *Definition) {
	UWbpAnimStateMachine *Machine =
		UWbpsmExtension::CreateMachine(Cast<UUserWidget>(GetOuter()), Definition ? Definition->Pack : FName(), Track);
	if (Machine) {
		Added.Add(Track, Machine);
		Machine->Initialize();
	}
	return Machine;
}

UWbpAnimStateMachine *UWbpAnimStateMachineGroup::GetTrack(FName Track) const {
	if (const TObjectPtr<UWbpAnimStateMachine> *Found = Added.Find(Track)) {
		return Found->Get();
	}
	return Published ? Published->GetTrack(Track) : nullptr;
}

TArray<FName> UWbpAnimStateMachineGroup::GetTrackNames() const {
	TArray<FName> Names = Published ? Published->GetTrackNames() : TArray<FName>();
	for (const auto &Pair : Added) {
		Names.AddUnique(Pair.Key);
	}
	return Names;
}

bool UWbpAnimStateMachineGroup::GoToStateOnTrack(FName Track, FName State, bool bForce, int32 CallerPriority) {
	UWbpAnimStateMachine *Machine = GetTrack(Track);
	return Machine && Machine->GoToState(State, bForce, CallerPriority);
}

TArray<UWbpAnimStateMachine *> UWbpAnimStateMachineGroup::GetMachines() const {
	TArray<UWbpAnimStateMachine *> Machines;
	if (Published) {
		Machines.Add(Published.Get());
	}
	for (const auto &Pair : Added) {
		Machines.Add(Pair.Value.Get());
	}
	return Machines;
}

void UWbpAnimStateMachineGroup::MachineTick(float DeltaTime) {
	for (UWbpAnimStateMachine *Machine : GetMachines()) {
		Machine->MachineTick(DeltaTime);
	}
}

void UWbpAnimStateMachineGroup::StopAll() {
	for (UWbpAnimStateMachine *Machine : GetMachines()) {
		Machine->Stop();
	}
}
