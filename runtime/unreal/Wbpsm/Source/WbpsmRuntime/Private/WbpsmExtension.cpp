#include "WbpsmExtension.h"

#include "Blueprint/UserWidget.h"
#include "EnhancedInputComponent.h"
#include "GameFramework/PlayerController.h"
#include "InputAction.h"
#include "UObject/UnrealType.h"
#include "WbpAnimStateMachine.h"
#include "WbpsmAssets.h"
#include "WbpsmModule.h"
#include "WbpsmText.h"
#include "WbpsmTriggers.h"
#include "WbpsmUmgWidget.h"

namespace {

// A screen can outlast its extension by the length of a call.
class FExtensionHost final : public Wbpsm::Host {
  public:
	explicit FExtensionHost(UWbpsmExtension *InTarget) : Target(InTarget) {}

	virtual void Report(const wbpsm_event &Event) override {
		if (Target.IsValid()) {
			Target->Report(Event);
		}
	}

	virtual bool Allows(const wbpsm_machine &Machine, const char *From, const char *To) override {
		return Target.IsValid() && Target->Allows(Machine, From, To);
	}

	virtual void Warn(const std::string &Message) override { FWbpsmModule::Warn(Message); }

	virtual void Listen(const std::vector<std::string> &Actions, const std::vector<Wbpsm::WidgetRef> &Activatable) override {
		if (Target.IsValid()) {
			Target->Listen(Actions, Activatable);
		}
	}

  private:
	TWeakObjectPtr<UWbpsmExtension> Target;
};

} // namespace

TArray<UWbpsmExtension *> UWbpsmExtension::AllOn(const UUserWidget *OwnerWidget) {
	TArray<UWbpsmExtension *> All;
	if (OwnerWidget) {
		for (UUserWidgetExtension *Each : OwnerWidget->GetExtensions(UWbpsmExtension::StaticClass())) {
			All.Add(CastChecked<UWbpsmExtension>(Each));
		}
	}
	return All;
}

UWbpAnimStateMachine *UWbpsmExtension::CreateMachine(UUserWidget *OwnerWidget, FName Pack, FName GroupTrack) {
	// In UMG's designer the pose would be saved into the blueprint.
	if (OwnerWidget && OwnerWidget->IsDesignTime()) {
		return nullptr;
	}
	if (!OwnerWidget || Pack.IsNone()) {
		FWbpsmModule::Warn("A state machine needs a widget and a pack.");
		return nullptr;
	}
	for (UWbpsmExtension *Each : AllOn(OwnerWidget)) {
		if (Each->TrackInGroup == GroupTrack && (!GroupTrack.IsNone() || Each->PackName == Pack)) {
			return Each->Open(Pack) ? Each->MachineAt({}) : nullptr;
		}
	}
	UWbpsmExtension *Added = CastChecked<UWbpsmExtension>(OwnerWidget->AddExtension(UWbpsmExtension::StaticClass()));
	Added->SetFlags(RF_Transient);
	Added->TrackInGroup = GroupTrack;
	if (!Added->Open(Pack)) {
		OwnerWidget->RemoveExtension(Added);
		return nullptr;
	}
	return Added->MachineAt({});
}

bool UWbpsmExtension::Open(FName Pack) {
	FWbpsmModule &Module = FWbpsmModule::Get();
	if (!Module.GetStage().GetPacks().Load(Wbpsm::ToUtf8(Pack))) {
		return false;
	}
	if (const std::shared_ptr<Wbpsm::Screen> Old = std::move(Running)) {
		Old->Close(true);
	}
	Wbpsm::ScreenOptions Options;
	Options.PackName = Wbpsm::ToUtf8(Pack);
	Options.Owner = Wbpsm::FUmgWidget::Wrap(GetUserWidget());
	Options.Listener = std::make_unique<FExtensionHost>(this);
	Options.GameClock = Module.ClockOf(GetUserWidget()->GetGameInstance());
	Options.bRecords = FWbpsmModule::ShouldRecord();
	PackName = Pack;
	Running = Wbpsm::Screen::Create(Module.GetStage(), std::move(Options));
	UpdateShown();
	return Running != nullptr;
}

UWbpAnimStateMachine *UWbpsmExtension::MachineAt(const Wbpsm::Address &Where) {
	for (UWbpAnimStateMachine *Each : Machines) {
		if (Wbpsm::IsSame(Each->GetAddress(), Where)) {
			return Each;
		}
	}
	UWbpAnimStateMachine *Added = NewObject<UWbpAnimStateMachine>(GetUserWidget(), NAME_None, RF_Transient);
	Added->Extension = this;
	Added->InstanceName = Wbpsm::ToString(Where.Instance);
	Added->TrackName = Wbpsm::ToString(Where.Track);
	for (const std::string &State : Where.Child) {
		Added->ChildStates.Add(Wbpsm::ToString(State));
	}
	Machines.Add(Added);
	return Added;
}

// A delegate can add machines, so these two count rather than iterate.
void UWbpsmExtension::Report(const wbpsm_event &Event) {
	for (int32 Index = 0; Index < Machines.Num(); Index++) {
		if (Wbpsm::Hears(Machines[Index]->GetAddress(), Event)) {
			Machines[Index]->Broadcast(Event);
		}
	}
}

bool UWbpsmExtension::Allows(const wbpsm_machine &Machine, const char *From, const char *To) {
	for (int32 Index = 0; Index < Machines.Num(); Index++) {
		const TFunction<bool(FName, FName)> Check = Machines[Index]->Guard;
		if (Check && Wbpsm::IsAt(Machines[Index]->GetAddress(), Machine, 0) && !Check(Wbpsm::ToName(From), Wbpsm::ToName(To))) {
			return false;
		}
	}
	return true;
}

void UWbpsmExtension::UnbindActions() {
	for (const uint32 Handle : BindingHandles) {
		if (BoundComponent.IsValid()) {
			BoundComponent->RemoveBindingByHandle(Handle);
		}
	}
	BindingHandles.Reset();
	BoundActions.Reset();
}

void UWbpsmExtension::Listen(const std::vector<std::string> &Actions, const std::vector<Wbpsm::WidgetRef> &Activatable) {
	UnbindActions();
	const APlayerController *Controller = Actions.empty() ? nullptr : GetUserWidget()->GetOwningPlayer();
	BoundComponent = Controller ? Cast<UEnhancedInputComponent>(Controller->InputComponent) : nullptr;
	for (const std::string &Name : Actions) {
		UInputAction *Action = Cast<UInputAction>(Wbpsm::LoadAsset(Name, UInputAction::StaticClass()));
		if (!BoundComponent.IsValid()) {
			FWbpsmModule::Warn(Name + " cannot be bound, because the widget has no owning player with Enhanced Input.");
		} else if (Action) {
			BoundActions.Add(Action);
			for (int32 Phase = 0; Phase < WBPSM_NO_TRIGGER_EVENT; Phase++) {
				BindingHandles.Add(BoundComponent
									   ->BindAction(Action, Wbpsm::TriggerEvents[Phase], this, &UWbpsmExtension::OnInputAction,
										   Wbpsm::ToString(Name), Phase)
									   .GetHandle());
			}
		}
	}

	FScriptDelegate Handler;
	Handler.BindUFunction(this, GET_FUNCTION_NAME_CHECKED(UWbpsmExtension, OnActivationChanged));
	for (const Wbpsm::WidgetRef &Each : Activatable) {
		UUserWidget *Source = static_cast<const Wbpsm::FUmgWidget &>(*Each).GetUserWidget();
		for (const TCHAR *Delegate : {TEXT("BP_OnWidgetActivated"), TEXT("BP_OnWidgetDeactivated")}) {
			if (const FMulticastDelegateProperty *Property =
					FindFProperty<FMulticastDelegateProperty>(Source->GetClass(), FName(Delegate))) {
				Property->AddDelegate(Handler, Source); // it is added only once
			}
		}
	}
}

void UWbpsmExtension::OnInputAction(FString Action, int32 Phase) {
	if (Running) {
		Running->InputAction(Wbpsm::ToUtf8(Action), static_cast<wbpsm_trigger_event>(Phase));
	}
}

void UWbpsmExtension::OnActivationChanged() {
	if (Running) {
		Running->CheckActivation();
	}
}

void UWbpsmExtension::UpdateShown() {
	if (Running) {
		Running->SetShown(
			bIsConstructed, bIsConstructed ? FWbpsmModule::Get().ContextsOf(GetUserWidget()->GetOwningLocalPlayer()) : nullptr);
	}
}

void UWbpsmExtension::Construct() {
	bIsConstructed = true;
	UpdateShown();
}

void UWbpsmExtension::Destruct() {
	bIsConstructed = false;
	UpdateShown();
}

// UMG ticks a widget while it plays an animation, after that has been evaluated and before the children are painted.
void UWbpsmExtension::Tick(const FGeometry &MyGeometry, float InDeltaTime) {
	if (Running) {
		Running->Reassert();
	}
}

void UWbpsmExtension::BeginDestroy() {
	if (const std::shared_ptr<Wbpsm::Screen> Old = std::move(Running)) {
		Old->Close(false);
		UnbindActions();
	}
	Super::BeginDestroy();
}
