#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "WbpAnimCommonActivatableMixin.generated.h"

class UUserWidget;
class UWbpAnimStateMachine;

/** A machine follows CommonUI's activation by itself, with the states in its definition. These nodes choose other states. */
UCLASS()
class WBPSMRUNTIME_API UWbpAnimCommonActivatableMixin : public UBlueprintFunctionLibrary {
	GENERATED_BODY()

  public:
	/** Returns false if the widget is not one of CommonUI's activatable widgets, or the machine is not its own. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|CommonUI", meta = (DefaultToSelf = "OwnerWidget"))
	static bool BindActivationEvents(UUserWidget *OwnerWidget, UWbpAnimStateMachine *StateMachine, FName ActivatedStateName,
		FName DeactivatedStateName, bool bForce = false);

	/** Goes back to the states in the definitions. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|CommonUI", meta = (DefaultToSelf = "OwnerWidget"))
	static void UnbindActivationEvents(UUserWidget *OwnerWidget);

	/** Reports an activation, for a widget that is not CommonUI's. It does nothing if the machines know already. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|CommonUI", meta = (DefaultToSelf = "OwnerWidget"))
	static void NotifyActivated(UUserWidget *OwnerWidget);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|CommonUI", meta = (DefaultToSelf = "OwnerWidget"))
	static void NotifyDeactivated(UUserWidget *OwnerWidget);
};
