#include "WbpsmStyleTint.h"

#include "Components/CheckBox.h"
#include "Components/CircularThrobber.h"
#include "Components/ComboBoxKey.h"
#include "Components/ComboBoxString.h"
#include "Components/EditableText.h"
#include "Components/EditableTextBox.h"
#include "Components/MultiLineEditableText.h"
#include "Components/MultiLineEditableTextBox.h"
#include "Components/Slider.h"
#include "Components/SpinBox.h"
#include "Components/Throbber.h"
#include "Styling/SlateBrush.h"
#include "UObject/UnrealType.h"
#include "WbpsmUmgWidget.h"
#include "Widgets/SWidget.h"

namespace Wbpsm {

// Slate reads these styles through pointers, so they are changed where they are. A check box's setter would rebuild its children.
static const FStructProperty *StyleOf(const UWidget *Own) {
	const FName Name(IsAnyOf<UThrobber, UCircularThrobber>(Own) ? TEXT("Image") : TEXT("WidgetStyle"));
	return FindFProperty<FStructProperty>(Own->GetClass(), Name);
}

static void ListBrushTints(const FStructProperty *Property, void *Container, TArray<FSlateColor *> &Colors) {
	void *Data = Property->ContainerPtrToValuePtr<void>(Container);
	if (Property->Struct != FSlateBrush::StaticStruct()) {
		for (TFieldIterator<FStructProperty> It(Property->Struct); It; ++It) {
			ListBrushTints(*It, Data, Colors);
		}
	} else if (!Property->GetName().EndsWith(TEXT("BarImage"))) { // a part's colour does not tint a slider's track
		Colors.Add(&static_cast<FSlateBrush *>(Data)->TintColor);
	}
}

static void ListLetterColors(const FStructProperty *Style, void *Container, TArray<FSlateColor *> &Colors) {
	for (TFieldIterator<FStructProperty> It(Style->Struct); It; ++It) {
		const FString Name = It->GetName();
		if (It->Struct == FSlateColor::StaticStruct() && (Name.EndsWith(TEXT("ForegroundColor")) || Name == TEXT("ColorAndOpacity"))) {
			Colors.Add(It->ContainerPtrToValuePtr<FSlateColor>(Style->ContainerPtrToValuePtr<void>(Container)));
		}
	}
}

TArray<FSlateColor *> FStyleTint::ColorsOf(UWidget *Own) const {
	const bool bHasColors = IsAnyOf<UEditableTextBox, UMultiLineEditableTextBox>(Own) ||
		(Which == Attribute::LetterTint
				? IsAnyOf<UEditableText, UMultiLineEditableText>(Own)
				: IsAnyOf<UCheckBox, USlider, USpinBox, UComboBoxString, UComboBoxKey, UThrobber, UCircularThrobber>(Own));
	TArray<FSlateColor *> Colors;
	if (const FStructProperty *Style = bHasColors ? StyleOf(Own) : nullptr) {
		Which == Attribute::LetterTint ? ListLetterColors(Style, Own, Colors) : ListBrushTints(Style, Own, Colors);
	}
	return Colors;
}

std::optional<Numbers> FStyleTint::Read(UWidget *Own) const {
	return ColorsOf(Own).IsEmpty() ? std::nullopt : std::optional<Numbers>(Tint);
}

void FStyleTint::Write(UWidget *Own, const Numbers &Given) {
	const TArray<FSlateColor *> Colors = ColorsOf(Own);
	if (Colors.IsEmpty()) {
		return;
	}
	// The game may change the style while it is not tinted.
	if (Tint == Numbers{1, 1, 1, 1}) {
		Originals.Reset();
		for (const FSlateColor *Color : Colors) {
			Originals.Add(*Color);
		}
	}
	Tint = Given;
	const FLinearColor Factor(
		static_cast<float>(Tint[0]), static_cast<float>(Tint[1]), static_cast<float>(Tint[2]), static_cast<float>(Tint[3]));
	for (int32 Index = 0; Index < Colors.Num(); Index++) {
		// A colour that is inherited has no value to multiply.
		if (Originals[Index].IsColorSpecified()) {
			*Colors[Index] = FSlateColor(Originals[Index].GetSpecifiedColor() * Factor);
		}
	}
	// A text without a box copies its style, so it has to be given it again.
	if (UMultiLineEditableText *Lines = Cast<UMultiLineEditableText>(Own)) {
		Lines->SetWidgetStyle(Lines->WidgetStyle);
	} else if (UEditableText *Line = Cast<UEditableText>(Own)) {
		const FEditableTextStyle Style = Line->WidgetStyle;
		StyleOf(Own)->SetValue_InContainer(Own, &Style);
	}
	if (const TSharedPtr<SWidget> Drawn = Own->GetCachedWidget()) {
		Drawn->Invalidate(EInvalidateWidgetReason::Paint);
	}
}

} // namespace Wbpsm
