#include "WbpsmModule.h"

#include "Engine/GameInstance.h"
#include "Engine/LocalPlayer.h"
#include "Engine/World.h"
#include "Framework/Application/SlateApplication.h"
#include "GameFramework/WorldSettings.h"
#include "HAL/IConsoleManager.h"
#include "HAL/PlatformProcess.h"
#include "Misc/DateTime.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "ProfilingDebugging/CpuProfilerTrace.h"
#include "WbpsmFolder.h"
#include "WbpsmPlayer.h"
#include "WbpsmReflection.h"
#include "WbpsmSlateInput.h"
#include "WbpsmText.h"

DEFINE_LOG_CATEGORY_STATIC(LogWbpsm, Log, All);
IMPLEMENT_MODULE(FWbpsmModule, WbpsmRuntime)

#if UE_BUILD_SHIPPING || UE_BUILD_TEST
static constexpr bool bIsForDevelopment = false;

bool FWbpsmModule::ShouldRecord() { return false; }
#else
static constexpr bool bIsForDevelopment = true;
static TAutoConsoleVariable<bool> CVarRecord(
	TEXT("wbpsm.Record"), true, TEXT("Record new state machines in Saved/Wbpsm, for the Debugger."));

bool FWbpsmModule::ShouldRecord() { return CVarRecord.GetValueOnGameThread(); }
#endif

FWbpsmModule &FWbpsmModule::Get() { return FModuleManager::LoadModuleChecked<FWbpsmModule>("WbpsmRuntime"); }

void FWbpsmModule::Warn(const std::string &Message) { UE_LOG(LogWbpsm, Warning, TEXT("%s"), *Wbpsm::ToString(Message)); }

void FWbpsmModule::StartupModule() {
	const FString Session = FDateTime::Now().ToString(TEXT("%m%d-%H%M%S-")) + LexToString(FPlatformProcess::GetCurrentProcessId());
	const Wbpsm::WarningSink Sink = &FWbpsmModule::Warn;
	auto Library = std::make_unique<Wbpsm::Packs>(Wbpsm::OpenFolder(FPaths::ProjectContentDir() / TEXT("Wbpsm")), Sink, bIsForDevelopment);
	auto Recorder =
		std::make_unique<Wbpsm::Recordings>(Wbpsm::OpenFolder(FPaths::ProjectSavedDir() / TEXT("Wbpsm")), Wbpsm::ToUtf8(Session), Sink);
	Screens = std::make_unique<Wbpsm::Stage>(std::move(Library), std::move(Recorder));

	// A commandlet or a server has no Slate.
	if (FSlateApplication::IsInitialized()) {
		Input = MakeShared<FWbpsmSlateInput>(*Screens);
		FSlateApplication::Get().RegisterInputPreProcessor(Input, 0);
		// Delegates are called from the newest to the oldest, so this follows UMG's animations, which register later.
		PreTickHandle = FSlateApplication::Get().OnPreTick().AddRaw(this, &FWbpsmModule::OnPreTick);
	}
}

void FWbpsmModule::ShutdownModule() {
	if (Input.IsValid() && FSlateApplication::IsInitialized()) {
		FSlateApplication::Get().OnPreTick().Remove(PreTickHandle);
		FSlateApplication::Get().UnregisterInputPreProcessor(Input);
	}
	Input.Reset();
	Screens.reset();
}

void FWbpsmModule::OnPreTick(float Seconds) {
	if (Wbpsm::CanRunBlueprints()) {
		TRACE_CPUPROFILER_EVENT_SCOPE(Wbpsm_Tick);
		Input->Poll();
		Screens->Tick(Seconds);
	}
}

std::shared_ptr<Wbpsm::Clock> FWbpsmModule::ClockOf(UGameInstance *Game) {
	std::shared_ptr<Wbpsm::Clock> Found = Clocks[FObjectKey(Game)].lock();
	if (Game && !Found) {
		Found = Screens->AddGameClock([Weak = TWeakObjectPtr<UGameInstance>(Game)]() -> double {
			const UWorld *World = Weak.IsValid() ? Weak->GetWorld() : nullptr;
			const AWorldSettings *Settings = World && !World->IsPaused() ? World->GetWorldSettings(false, false) : nullptr;
			return Settings ? Settings->GetEffectiveTimeDilation() : 0.0;
		});
		Clocks[FObjectKey(Game)] = Found;
	}
	return Found;
}

std::shared_ptr<Wbpsm::Contexts> FWbpsmModule::ContextsOf(ULocalPlayer *LocalPlayer) {
	std::shared_ptr<Wbpsm::Contexts> Found = Players[FObjectKey(LocalPlayer)].lock();
	if (LocalPlayer && !Found) {
		Found = std::make_shared<Wbpsm::Contexts>(Wbpsm::WrapPlayer(LocalPlayer));
		Players[FObjectKey(LocalPlayer)] = Found;
	}
	return Found;
}
