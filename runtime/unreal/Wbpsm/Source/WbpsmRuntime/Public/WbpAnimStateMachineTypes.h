#pragma once

#include "CoreMinimal.h"
#include "UObject/SoftObjectPath.h"

#include "WbpAnimStateMachineTypes.generated.h"

/** How a wait for a state ended. */
UENUM(BlueprintType)
enum class EWbpAnimWaitResult : uint8 {
	/** The state played to its end. */
	Finished,
	/** The state was left first. */
	Interrupted,
	/** The state was never entered. */
	Refused
};

/** One widget's state and blackboard. */
USTRUCT(BlueprintType)
struct WBPSMRUNTIME_API FWbpAnimWidgetSnapshot {
	GENERATED_BODY()

	/** The part that holds a nested widget, such as Card2 or Shelf/1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	FString Instance;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	FName CurrentState;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, double> Floats;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, bool> Bools;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, FName> Names;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, int32> Ints;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, FString> Strings;

	/** Paths, which keep no object alive. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TMap<FName, FSoftObjectPath> Objects;
};

/** A machine's state and blackboard, with those of the widgets nested in it. */
USTRUCT(BlueprintType)
struct WBPSMRUNTIME_API FWbpAnimStateMachineSnapshot : public FWbpAnimWidgetSnapshot {
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, SaveGame, Category = "Snapshot")
	TArray<FWbpAnimWidgetSnapshot> Nested;
};

/** What a machine has done since it started, or was last recycled. Times are in seconds. */
USTRUCT(BlueprintType)
struct WBPSMRUNTIME_API FWbpAnimStateMachineStats {
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Stats")
	int32 TotalTransitions = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Stats")
	int32 BlockedTransitions = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Stats")
	double TotalRuntime = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Stats")
	TMap<FName, double> TimePerState;

	UPROPERTY(BlueprintReadOnly, Category = "Stats")
	TMap<FName, int32> EntriesPerState;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FWbpAnimStateEvent, FName, State);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FWbpAnimStateChangedEvent, FName, FromState, FName, ToState);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FWbpAnimTransitionBeginEvent, FName, FromState, FName, ToState, float, BlendTime);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FWbpAnimTransitionEndEvent, FName, FromState, FName, ToState, bool, bInterrupted);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FWbpAnimTransitionBlockedEvent, FName, FromState, FName, ToState, FName, Reason);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FWbpAnimBlackboardChangedEvent, FName, Key);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FWbpAnimEffectEvent, FName, Cue, FName, EffectTag, FName, Instance);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FWbpAnimNotifyEvent, FName, EventTag, FName, Instance);
