#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"

#include "WbpAnimStateMachineGroup.generated.h"

class UWbpAnimStateMachine;
class UWbpAnimStateMachineDefinition;

/** Named machines that run side by side on one widget. */
UCLASS(BlueprintType)
class WBPSMRUNTIME_API UWbpAnimStateMachineGroup : public UObject {
	GENERATED_BODY()

  public:
	/** Starts a definition as a track. It replaces one that was added under that name. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Group")
	UWbpAnimStateMachine *AddTrack(FName Track, UWbpAnimStateMachineDefinition *Definition);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Group")
	UWbpAnimStateMachine *GetTrack(FName Track) const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|Group")
	TArray<FName> GetTrackNames() const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Group", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	bool GoToStateOnTrack(FName Track, FName State, bool bForce = false, int32 CallerPriority = 0);

	/** Is never needed, and adds no time: the tracks tick by themselves. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Group")
	void MachineTick(float DeltaTime);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Group")
	void StopAll();

  private:
	friend class UWbpAnimStateMachineBlueprintLibrary;

	// Returns a copy, since a track's events can add tracks.
	TArray<UWbpAnimStateMachine *> GetMachines() const;

	/** The group's own pack, if it has one. */
	UPROPERTY(Transient)
	TObjectPtr<UWbpAnimStateMachine> Published;

	UPROPERTY(Transient)
	TMap<FName, TObjectPtr<UWbpAnimStateMachine>> Added;
};
