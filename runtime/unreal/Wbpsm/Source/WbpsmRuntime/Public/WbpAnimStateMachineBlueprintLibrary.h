#pragma once

#include "CoreMinimal.h"
#include "Engine/LatentActionManager.h"
#include "InputTriggers.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "WbpAnimStateMachineTypes.h"

#include "WbpAnimStateMachineBlueprintLibrary.generated.h"

class UInputAction;
class UUserWidget;
class UWbpAnimStateMachine;
class UWbpAnimStateMachineDefinition;
class UWbpAnimStateMachineGroup;

/** The nodes that make or find a machine, the one that waits, and a static form of the machine's most used ones. */
UCLASS()
class WBPSMRUNTIME_API UWbpAnimStateMachineBlueprintLibrary : public UBlueprintFunctionLibrary {
	GENERATED_BODY()

  public:
	/** Starts a published pack on a widget. It replaces a machine of the same pack on that widget. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget", Keywords = "create initialize pack"))
	static UWbpAnimStateMachine *StartStateMachine(UUserWidget *OwnerWidget, FName Pack);

	/** For On List Item Object Set: starts a pack on a list's entry or, if the list has used that widget before, recycles its machine. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget", Keywords = "recycle tile item row"))
	static UWbpAnimStateMachine *StartListEntryMachine(UUserWidget *OwnerWidget, FName Pack);

	/** Starts the pack that a definition asset names. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachine *CreateAndInitializeStateMachine(UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition);

	/** Starts the tracks of a published group or, given None, makes a group with no tracks. Keep it in a variable. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Group", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachineGroup *CreateStateMachineGroup(UUserWidget *OwnerWidget, FName Pack = NAME_None);

	UFUNCTION(BlueprintPure, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachine *FindMachineByPack(UUserWidget *OwnerWidget, FName Pack);

	UFUNCTION(BlueprintPure, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachine *FindMachineByDefinition(UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition);

	/** Requests a state, and waits until it has finished or is left. A state that loops, or plays nothing, never finishes. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|State",
		meta = (Latent, LatentInfo = "LatentInfo", WorldContext = "WorldContextObject", ExpandEnumAsExecs = "Result",
			AdvancedDisplay = "bForce,CallerPriority"))
	static void GoToStateAndWait(UObject *WorldContextObject, UWbpAnimStateMachine *StateMachine, FName State, EWbpAnimWaitResult &Result,
		FLatentActionInfo LatentInfo, bool bForce = false, int32 CallerPriority = 0);

	// The rest repeat the functions of a machine or a group, and do nothing if given none.

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	static bool GoToState(UWbpAnimStateMachine *StateMachine, FName State, bool bForce = false, int32 CallerPriority = 0);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static bool GoBack(UWbpAnimStateMachine *StateMachine);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static bool CanTransitionTo(UWbpAnimStateMachine *StateMachine, FName State);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static TArray<FName> GetAvailableTransitions(UWbpAnimStateMachine *StateMachine);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardFloat(UWbpAnimStateMachine *StateMachine, FName Key, double Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static double GetBlackboardFloat(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardBool(UWbpAnimStateMachine *StateMachine, FName Key, bool Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static bool GetBlackboardBool(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardName(UWbpAnimStateMachine *StateMachine, FName Key, FName Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static FName GetBlackboardName(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardInt(UWbpAnimStateMachine *StateMachine, FName Key, int32 Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static int32 GetBlackboardInt(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardString(UWbpAnimStateMachine *StateMachine, FName Key, const FString &Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static FString GetBlackboardString(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static void SetBlackboardObject(UWbpAnimStateMachine *StateMachine, FName Key, UObject *Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Library")
	static UObject *GetBlackboardObject(UWbpAnimStateMachine *StateMachine, FName Key);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static FName SaveState(UWbpAnimStateMachine *StateMachine);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static bool RestoreState(UWbpAnimStateMachine *StateMachine, FName State);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static FWbpAnimStateMachineSnapshot SaveMachineSnapshot(UWbpAnimStateMachine *StateMachine);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static bool RestoreMachineSnapshot(UWbpAnimStateMachine *StateMachine, const FWbpAnimStateMachineSnapshot &Snapshot);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	static void AddInputBinding(UWbpAnimStateMachine *StateMachine, UInputAction *InputAction, ETriggerEvent TriggerEvent, FName State,
		bool bForce = false, int32 CallerPriority = 0);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library")
	static UWbpAnimStateMachine *AddTrack(UWbpAnimStateMachineGroup *Group, FName Track, UWbpAnimStateMachineDefinition *Definition);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Library", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	static bool GoToStateOnTrack(UWbpAnimStateMachineGroup *Group, FName Track, FName State, bool bForce = false, int32 CallerPriority = 0);
};
