#pragma once

#include "CoreMinimal.h"
#include "GameplayTagContainer.h"
#include "InputTriggers.h"
#include "UObject/Object.h"
#include "WbpAnimStateMachineTypes.h"

#include <memory>

#include "WbpAnimStateMachine.generated.h"

class UInputAction;
class UUserWidget;
class UWbpAnimStateMachineDefinition;
class UWbpsmExtension;
struct wbpsm_event;

namespace Wbpsm {
class Access;
class Screen;
struct Address;
} // namespace Wbpsm

/** A running pack, or one of its tracks, nested widgets or child machines. It ticks by itself, and lives as long as its widget. */
UCLASS(BlueprintType)
class WBPSMRUNTIME_API UWbpAnimStateMachine : public UObject {
	GENERATED_BODY()

  public:
	/** Makes a machine that has not started, so that delegates can be bound first. It replaces one of the same pack on that widget. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachine *CreateStateMachine(UUserWidget *OwnerWidget, UWbpAnimStateMachineDefinition *Definition);

	/** The same, with no definition asset. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm", meta = (DefaultToSelf = "OwnerWidget"))
	static UWbpAnimStateMachine *CreateStateMachineFromPack(UUserWidget *OwnerWidget, FName Pack);

	/** Enters the initial state. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm")
	void Initialize();

	/** Leaves the current state, and keeps the pose. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm")
	void Stop();

	/** Empties the blackboard, the history and the pose, and starts again, with another definition if one is given. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm")
	void Recycle(UWbpAnimStateMachineDefinition *NewDefinition = nullptr);

	/** Is never needed. It reads the view models and writes the pose at once, and ignores its time, which the machine keeps itself. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm")
	void MachineTick(float DeltaTime);

	/** Requests a state. A forced request skips the transitions, if its priority reaches the current state's interrupt priority. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|State", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	bool GoToState(FName State, bool bForce = false, int32 CallerPriority = 0);

	/** Returns to the state that was left last. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|State")
	bool GoBack();

	/** Keeps a request until the playback finishes, or completes a cycle. None cancels it. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|State")
	void QueueState(FName State);

	/** Offers an event to the transitions and handlers of the current states. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|State")
	void SendEvent(FName EventName);

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	bool CanTransitionTo(FName State) const;

	/** Lists the states and conduits for which Go To State would succeed now. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	TArray<FName> GetAvailableTransitions() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	FName GetCurrentState() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	FName GetPreviousState() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	bool IsInState(FName State) const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	double GetTimeInState() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	double GetAnimationProgress() const;

	/** Lists the last states that were left, the oldest first. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	TArray<FName> GetHistory() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|State")
	FWbpAnimStateMachineStats GetStats() const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardFloat(FName Key, double Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	double GetBlackboardFloat(FName Key) const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardBool(FName Key, bool Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	bool GetBlackboardBool(FName Key) const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardName(FName Key, FName Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	FName GetBlackboardName(FName Key) const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardInt(FName Key, int32 Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	int32 GetBlackboardInt(FName Key) const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardString(FName Key, const FString &Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	FString GetBlackboardString(FName Key) const;

	/** The blackboard does not keep the object alive. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void SetBlackboardObject(FName Key, UObject *Value);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Blackboard")
	UObject *GetBlackboardObject(FName Key) const;

	/** Gives the declared keys their defaults, and removes the others. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Blackboard")
	void ClearBlackboard();

	/** Returns the current state, for Restore State. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "wbpsm|Saving")
	FName SaveState() const;

	/** Enters a state without any check. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Saving")
	bool RestoreState(FName State);

	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "wbpsm|Saving")
	FWbpAnimStateMachineSnapshot SaveSnapshot() const;

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Saving")
	bool RestoreSnapshot(const FWbpAnimStateMachineSnapshot &Snapshot);

	/** Returns how many bindings matched the tag, or a parent of it. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Input")
	int32 HandleGameplayEvent(FGameplayTag EventTag);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Input", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	void AddGasEventBinding(FGameplayTag EventTag, FName State, bool bForce = false, int32 CallerPriority = 0);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Input", meta = (AdvancedDisplay = "bForce,CallerPriority"))
	void AddInputBinding(UInputAction *InputAction, ETriggerEvent TriggerEvent, FName State, bool bForce = false, int32 CallerPriority = 0);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Tags")
	void AddTag(FGameplayTag Tag);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Tags")
	void RemoveTag(FGameplayTag Tag);

	/** Reports whether a state, a window or Add Tag holds the tag, or a child of it. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|Tags")
	bool HasTag(FGameplayTag Tag) const;

	/** Freezes the pose for 0.3 seconds at most, while the clocks keep running. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Pose")
	void Hold(double Seconds);

	/** Makes a clip layer's clips replace those of the same names, in the states that are entered from now on. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Pose")
	void LinkLayer(FName Layer);

	UFUNCTION(BlueprintCallable, Category = "wbpsm|Pose")
	void UnlinkLayer(FName Layer);

	/** Stops or restarts the time of the whole screen. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Timeline")
	void SetPaused(bool bPaused);

	/** Moves a timeline's playhead. Unless it fires all the sections that it passes, a row that does not sweep fires only the last. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm|Timeline")
	void SeekToFrame(double Frame, bool bFireAllSections = false);

	UFUNCTION(BlueprintPure, Category = "wbpsm|Timeline")
	double GetFrame() const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|Timeline")
	double GetLastFrame() const;

	/** Returns the machine of a nested widget, by the part that holds it: Card2, Shelf/1 or Row/Card2. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|Parts")
	UWbpAnimStateMachine *GetInstance(FName Part) const;

	/** Returns one track of a group. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|Parts")
	UWbpAnimStateMachine *GetTrack(FName Track) const;

	UFUNCTION(BlueprintPure, Category = "wbpsm|Parts")
	TArray<FName> GetTrackNames() const;

	/** Returns the child machine that runs whenever a state is current. */
	UFUNCTION(BlueprintPure, Category = "wbpsm|Parts")
	UWbpAnimStateMachine *GetSubMachine(FName State) const;

	/** Can refuse any change of state but a restore. A blueprint does the same with a function named TransitionGuard. */
	void SetTransitionGuard(TFunction<bool(FName, FName)> InGuard) { Guard = MoveTemp(InGuard); }
	void ClearTransitionGuard() { Guard = nullptr; }

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimStateChangedEvent OnStateChanged;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimStateEvent OnStateEntered;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimStateEvent OnStateExited;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimStateEvent OnStateFinished;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimTransitionBeginEvent OnTransitionBegin;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimTransitionEndEvent OnTransitionEnd;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimTransitionBlockedEvent OnTransitionBlocked;

	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimBlackboardChangedEvent OnBlackboardChanged;

	/** An effect bank has chosen a cue for the game to play, here or in a nested widget. */
	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimEffectEvent OnEffect;

	/** A notify has fired a gameplay event, here or in a nested widget. */
	UPROPERTY(BlueprintAssignable, Category = "wbpsm")
	FWbpAnimNotifyEvent OnNotify;

	// The rest is for the plugin's own classes.

	std::shared_ptr<Wbpsm::Screen> GetScreen() const;
	Wbpsm::Address GetAddress() const;

  private:
	friend class UWbpsmExtension;

	Wbpsm::Access Use() const;
	UWbpAnimStateMachine *MachineAt(const Wbpsm::Address &Where) const;
	void Broadcast(const wbpsm_event &Event);

	UPROPERTY(Transient)
	TObjectPtr<UWbpsmExtension> Extension;

	FString InstanceName;
	FString TrackName;
	TArray<FString> ChildStates;
	TFunction<bool(FName, FName)> Guard;
};
