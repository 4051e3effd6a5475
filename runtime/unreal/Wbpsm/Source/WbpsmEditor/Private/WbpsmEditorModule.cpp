#include "CoreMinimal.h"
#include "EdGraphUtilities.h"
#include "GameDelegates.h"
#include "Modules/ModuleManager.h"
#include "WbpAnimStateMachineDefinition.h"
#include "WbpsmPinFactory.h"

class ITargetPlatform;

// Adds the dropdowns to Blueprint's pins, and makes the cook include the assets that only packs name.
class FWbpsmEditorModule : public IModuleInterface {
  public:
	virtual void StartupModule() override {
		PinFactory = MakeShared<FWbpsmPinFactory>();
		FEdGraphUtilities::RegisterVisualPinFactory(PinFactory);
		CookHandle = FGameDelegates::Get().GetModifyCookDelegate().AddLambda(
			[](TConstArrayView<const ITargetPlatform *>, TArray<FName> &PackagesToCook, TArray<FName> &) {
				PackagesToCook.Append(UWbpAnimStateMachineDefinition::GetPackagesOfPacks());
			});
	}

	virtual void ShutdownModule() override {
		FGameDelegates::Get().GetModifyCookDelegate().Remove(CookHandle);
		FEdGraphUtilities::UnregisterVisualPinFactory(PinFactory);
	}

  private:
	TSharedPtr<FGraphPanelPinFactory> PinFactory;
	FDelegateHandle CookHandle;
};

IMPLEMENT_MODULE(FWbpsmEditorModule, WbpsmEditor)
