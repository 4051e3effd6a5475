#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"

#include "WbpAnimStateMachineDefinition.generated.h"

/** Names a pack that wbpsm has published. The states themselves are edited in wbpsm. */
UCLASS(BlueprintType)
class WBPSMRUNTIME_API UWbpAnimStateMachineDefinition : public UDataAsset {
	GENERATED_BODY()

  public:
	/** The pack's path in Content/Wbpsm, without its extension. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "wbpsm", meta = (GetOptions = "GetPackNames"))
	FName Pack;

	/** Lists the published packs. */
	UFUNCTION(BlueprintCallable, Category = "wbpsm")
	static TArray<FString> GetPackNames();

	/** Lists the states of a pack's machines, the outermost widget's first. */
	static TArray<FString> GetStateNames(FName PackName);

	/** Lists the packages of the input actions, mapping contexts and images that the packs name. */
	static TArray<FName> GetPackagesOfPacks();
};
