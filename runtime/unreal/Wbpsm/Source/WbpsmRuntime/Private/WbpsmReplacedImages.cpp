#include "WbpsmReplacedImages.h"

#include "Blueprint/UserWidget.h"

void UWbpsmReplacedImages::Keep(UWidget *Widget, UObject *Image) {
	UUserWidget *Owner = Widget->GetTypedOuter<UUserWidget>();
	if (!Owner || !Image) {
		return;
	}
	UWbpsmReplacedImages *Kept = Owner->GetExtension<UWbpsmReplacedImages>();
	if (!Kept) {
		Kept = Owner->AddExtension<UWbpsmReplacedImages>();
		Kept->SetFlags(RF_Transient);
	}
	Kept->Images.Add(Widget, Image);
}
