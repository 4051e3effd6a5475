#include "WbpAnimCommonActivatableMixin.h"

#include "Blueprint/UserWidget.h"
#include "WbpAnimStateMachine.h"
#include "WbpsmExtension.h"
#include "WbpsmModule.h"
#include "WbpsmText.h"
#include "WbpsmUmgWidget.h"

static void ForEachScreen(const UUserWidget *OwnerWidget, TFunctionRef<void(Wbpsm::Screen &)> Visit) {
	for (const UWbpsmExtension *Each : UWbpsmExtension::AllOn(OwnerWidget)) {
		if (const std::shared_ptr<Wbpsm::Screen> Screen = Each->GetScreen()) {
			Visit(*Screen);
		}
	}
}

bool UWbpAnimCommonActivatableMixin::BindActivationEvents(
	UUserWidget *OwnerWidget, UWbpAnimStateMachine *StateMachine, FName ActivatedStateName, FName DeactivatedStateName, bool bForce) {
	const auto Screen = StateMachine && StateMachine->GetOuter() == OwnerWidget ? StateMachine->GetScreen() : nullptr;
	if (!Screen || !Wbpsm::FUmgWidget(OwnerWidget).IsActivated().has_value()) {
		FWbpsmModule::Warn("Bind Activation Events needs one of CommonUI's activatable widgets, and a machine of that widget.");
		return false;
	}
	const Wbpsm::Request Off{Wbpsm::ToUtf8(DeactivatedStateName), bForce, 0}, On{Wbpsm::ToUtf8(ActivatedStateName), bForce, 0};
	Screen->BindActivation(StateMachine->GetAddress(), std::array<Wbpsm::Request, 2>{Off, On});
	return true;
}

void UWbpAnimCommonActivatableMixin::UnbindActivationEvents(UUserWidget *OwnerWidget) {
	ForEachScreen(OwnerWidget, [](Wbpsm::Screen &Each) { Each.BindActivation({}, std::nullopt); });
}

void UWbpAnimCommonActivatableMixin::NotifyActivated(UUserWidget *OwnerWidget) {
	ForEachScreen(OwnerWidget, [](Wbpsm::Screen &Each) { Each.SetActivated(0, true); });
}

void UWbpAnimCommonActivatableMixin::NotifyDeactivated(UUserWidget *OwnerWidget) {
	ForEachScreen(OwnerWidget, [](Wbpsm::Screen &Each) { Each.SetActivated(0, false); });
}
