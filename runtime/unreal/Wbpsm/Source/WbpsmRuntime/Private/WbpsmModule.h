#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleInterface.h"
#include "UObject/ObjectKey.h"
#include "WbpsmContexts.h"
#include "WbpsmStage.h"

class FWbpsmSlateInput;
class UGameInstance;
class ULocalPlayer;

// Owns what all the screens share, and ticks them before Slate lays out each frame.
class FWbpsmModule : public IModuleInterface {
  public:
	static FWbpsmModule &Get();
	static void Warn(const std::string &Message);
	static bool ShouldRecord();

	virtual void StartupModule() override;
	virtual void ShutdownModule() override;

	Wbpsm::Stage &GetStage() { return *Screens; }
	// These return null for null.
	std::shared_ptr<Wbpsm::Clock> ClockOf(UGameInstance *Game);
	std::shared_ptr<Wbpsm::Contexts> ContextsOf(ULocalPlayer *LocalPlayer);

  private:
	void OnPreTick(float Seconds);

	std::unique_ptr<Wbpsm::Stage> Screens;
	TSharedPtr<FWbpsmSlateInput> Input;
	FDelegateHandle PreTickHandle;
	std::map<FObjectKey, std::weak_ptr<Wbpsm::Clock>> Clocks;
	std::map<FObjectKey, std::weak_ptr<Wbpsm::Contexts>> Players;
};
