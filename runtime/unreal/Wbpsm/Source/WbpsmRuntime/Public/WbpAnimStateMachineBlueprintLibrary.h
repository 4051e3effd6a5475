#pragma once

#include "CoreMinimal.h"
#include "Engine/LatentActionManager.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "WbpAnimStateMachineTypes.h"

#include "WbpAnimStateMachineBlueprintLibrary.generated.h"

class UUserWidget;
class UWbpAnimStateMachine;
class UWbpAnimStateMachineDefinition;
class UWbpAnimStateMachineGroup;

/** The nodes that make or find a machine, and the one that waits. The others belong to the machine. */
UCLASS()
class WBPSMRUNTIME_API UWbpAnimStateMachineBlueprintLibrary : public UBlueprintFunctionLibrary {
	GENERATED_BODY()

  public:
	/** Starts a published pack on a widget. It replaces a machine of the same pack on that widget. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget", Keywords = "create initialize pack"))
	static UWbpAnimStateMachine *StartStateMachine(UUserWidget *OwnerWidget, FName Pack);

	/** The same, with a definition asset. */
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
};
