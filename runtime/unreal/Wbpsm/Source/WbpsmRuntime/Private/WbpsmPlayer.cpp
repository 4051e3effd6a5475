#include "WbpsmPlayer.h"

#include "Engine/LocalPlayer.h"
#include "EnhancedInputSubsystems.h"
#include "InputMappingContext.h"
#include "WbpsmAssets.h"

#include <map>

namespace Wbpsm {
namespace {

class FEnhancedPlayer final : public Player {
  public:
	explicit FEnhancedPlayer(ULocalPlayer *LocalPlayer) : Subsystem(LocalPlayer->GetSubsystem<UEnhancedInputLocalPlayerSubsystem>()) {}

	virtual bool HasContext(const std::string &Context) override {
		const UInputMappingContext *Loaded = Load(Context);
		return Loaded && Subsystem.IsValid() && Subsystem->HasMappingContext(Loaded);
	}

	virtual void AddContext(const std::string &Context, int Priority) override {
		UInputMappingContext *Loaded = Load(Context);
		if (Loaded && Subsystem.IsValid()) {
			// A context that is there already would keep its old priority, or be counted twice.
			RemoveContext(Context);
			Subsystem->AddMappingContext(Loaded, Priority);
			Added[Context] = Loaded;
		}
	}

	// This loads nothing, because it can be called while garbage is collected.
	virtual void RemoveContext(const std::string &Context) override {
		const UInputMappingContext *Loaded = Added[Context].Get();
		Added.erase(Context);
		if (Loaded && Subsystem.IsValid()) {
			Subsystem->RemoveMappingContext(Loaded);
		}
	}

  private:
	static UInputMappingContext *Load(const std::string &Context) {
		return Cast<UInputMappingContext>(LoadAsset(Context, UInputMappingContext::StaticClass()));
	}

	TWeakObjectPtr<UEnhancedInputLocalPlayerSubsystem> Subsystem;
	std::map<std::string, TWeakObjectPtr<UInputMappingContext>> Added;
};

} // namespace

std::unique_ptr<Player> WrapPlayer(ULocalPlayer *LocalPlayer) { return std::make_unique<FEnhancedPlayer>(LocalPlayer); }

} // namespace Wbpsm
