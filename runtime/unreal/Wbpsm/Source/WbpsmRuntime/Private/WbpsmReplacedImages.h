#pragma once

#include "CoreMinimal.h"
#include "Extensions/UserWidgetExtension.h"

#include "WbpsmReplacedImages.generated.h"

class UWidget;

/** Keeps the images that a pose has taken out of brushes, for as long as their user widget. A dynamic material cannot be loaded again. */
UCLASS()
class UWbpsmReplacedImages : public UUserWidgetExtension {
	GENERATED_BODY()

  public:
	static void Keep(UWidget *Widget, UObject *Image);

  private:
	UPROPERTY(Transient)
	TMap<TObjectPtr<UWidget>, TObjectPtr<UObject>> Images;
};
