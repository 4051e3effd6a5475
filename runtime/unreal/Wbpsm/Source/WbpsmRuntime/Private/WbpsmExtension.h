#pragma once

#include "CoreMinimal.h"
#include "Extensions/UserWidgetExtension.h"
#include "WbpsmScreen.h"

#include "WbpsmExtension.generated.h"

class UEnhancedInputComponent;
class UInputAction;
class UUserWidget;
class UWbpAnimStateMachine;

/** Ties one screen to its user widget, which keeps it and its machines alive, and tells it when it is shown. */
UCLASS()
class UWbpsmExtension : public UUserWidgetExtension {
	GENERATED_BODY()

  public:
	static TArray<UWbpsmExtension *> AllOn(const UUserWidget *OwnerWidget);
	// Returns a machine that has not started. It takes the place of the one with the same track or, outside a group, the same pack.
	static UWbpAnimStateMachine *CreateMachine(UUserWidget *OwnerWidget, FName Pack, FName GroupTrack);

	// Replaces the screen. It returns false, and changes nothing, if the pack cannot be loaded.
	bool Open(FName Pack);
	FName GetPackName() const { return PackName; }
	const std::shared_ptr<Wbpsm::Screen> &GetScreen() const { return Running; }
	UWbpAnimStateMachine *MachineAt(const Wbpsm::Address &Where);

	void Report(const wbpsm_event &Event);
	bool Allows(const wbpsm_machine &Machine, const char *From, const char *To);
	void Listen(const std::vector<std::string> &Actions, const std::vector<Wbpsm::WidgetRef> &Activatable);

	virtual void Construct() override;
	virtual void Destruct() override;
	virtual void Tick(const FGeometry &MyGeometry, float InDeltaTime) override;
	virtual void BeginDestroy() override;

  private:
	void UnbindActions();
	void UpdateShown();
	void OnInputAction(FString Action, int32 Phase);

	UFUNCTION()
	void OnActivationChanged();

	UPROPERTY(Transient)
	TArray<TObjectPtr<UWbpAnimStateMachine>> Machines;

	/** A binding does not keep its action loaded. */
	UPROPERTY(Transient)
	TArray<TObjectPtr<UInputAction>> BoundActions;

	TWeakObjectPtr<UEnhancedInputComponent> BoundComponent;
	TArray<uint32> BindingHandles;
	std::shared_ptr<Wbpsm::Screen> Running;
	FName PackName;
	FName TrackInGroup;
	bool bIsConstructed = false;
};
