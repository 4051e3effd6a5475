// UMG's getter and setter for each attribute.
#include "WbpsmUmgWidget.h"

#include "Blueprint/UserWidget.h"
#include "Components/BackgroundBlur.h"
#include "Components/Border.h"
#include "Components/Button.h"
#include "Components/CanvasPanelSlot.h"
#include "Components/CheckBox.h"
#include "Components/EditableText.h"
#include "Components/EditableTextBox.h"
#include "Components/Image.h"
#include "Components/ListView.h"
#include "Components/MultiLineEditableText.h"
#include "Components/MultiLineEditableTextBox.h"
#include "Components/PanelSlot.h"
#include "Components/ProgressBar.h"
#include "Components/RichTextBlock.h"
#include "Components/ScrollBox.h"
#include "Components/SizeBox.h"
#include "Components/Slider.h"
#include "Components/Spacer.h"
#include "Components/TextBlock.h"
#include "Components/TileView.h"
#include "Components/WidgetSwitcher.h"
#include "Engine/Texture2D.h"
#include "UObject/UnrealType.h"
#include "WbpsmAssets.h"
#include "WbpsmReplacedImages.h"
#include "WbpsmText.h"

namespace Wbpsm {
namespace {

using FMaybe = std::optional<Numbers>;

FMaybe Pack(double X, double Y = 0) { return Numbers{X, Y, 0, 0}; }
FMaybe Pack(const FVector2D &Given) { return Pack(Given.X, Given.Y); }
FMaybe Pack(const FLinearColor &Given) { return Numbers{Given.R, Given.G, Given.B, Given.A}; }
FMaybe Pack(const FMargin &Given) { return Numbers{Given.Left, Given.Top, Given.Right, Given.Bottom}; }
// A colour that comes from the style has no value of its own.
FMaybe Pack(const FSlateColor &Given) { return Pack(Given.IsColorSpecified() ? Given.GetSpecifiedColor() : FLinearColor::White); }

// The numbers to write, as each of the types that UMG takes.
struct FGiven {
	explicit FGiven(const Numbers &All)
		: X(static_cast<float>(All[0])), Y(static_cast<float>(All[1])), Z(static_cast<float>(All[2])), W(static_cast<float>(All[3])) {}

	FVector2D Vector() const { return FVector2D(X, Y); }
	FLinearColor Color() const { return FLinearColor(X, Y, Z, W); }
	FMargin Margin() const { return FMargin(X, Y, Z, W); }

	float X, Y, Z, W;
};

// Each function below writes an attribute if it is given a value, and returns what the attribute then is.

FMaybe VisibilityOf(UWidget *Own, const FGiven *Set) {
	const ESlateVisibility ByHitTest[] = {
		ESlateVisibility::Visible, ESlateVisibility::HitTestInvisible, ESlateVisibility::SelfHitTestInvisible};
	if (Set) {
		const ESlateVisibility Hidden = Set->Y != 0 ? ESlateVisibility::Collapsed : ESlateVisibility::Hidden;
		Own->SetVisibility(Set->X != 0 ? ByHitTest[FMath::Clamp(static_cast<int32>(Set->Z), 0, 2)] : Hidden);
	}
	const ESlateVisibility Now = Own->GetVisibility();
	for (int32 HitTest = 0; HitTest < 3; HitTest++) {
		if (Now == ByHitTest[HitTest]) {
			return Numbers{1, 0, static_cast<double>(HitTest), 0};
		}
	}
	return Pack(0, Now == ESlateVisibility::Collapsed ? 1 : 0);
}

// Handles an attribute for the widgets of one class, by a statement that writes it and an expression that reads it.
#define WBPSM_ATTRIBUTE(Class, Write, Read)                                                                                                \
	if (Class *It = Cast<Class>(Own)) {                                                                                                    \
		if (Set) {                                                                                                                         \
			Write;                                                                                                                         \
		}                                                                                                                                  \
		return Pack Read;                                                                                                                  \
	}

std::optional<FSlateBrush> BrushOf(UWidget *Own, const FSlateBrush *Set) {
	if (UImage *Image = Cast<UImage>(Own)) {
		if (Set) {
			Image->SetBrush(*Set);
		}
		return Image->GetBrush();
	}
	if (UBorder *Border = Cast<UBorder>(Own)) {
		if (Set) {
			Border->SetBrush(*Set);
		}
		return Border->Background;
	}
	if (UButton *Button = Cast<UButton>(Own)) {
		if (Set) {
			Button->SetStyle(FButtonStyle(Button->GetStyle()).SetNormal(*Set));
		}
		return Button->GetStyle().Normal;
	}
	if (UProgressBar *Bar = Cast<UProgressBar>(Own)) {
		if (Set) {
			Bar->SetWidgetStyle(FProgressBarStyle(Bar->GetWidgetStyle()).SetFillImage(*Set));
		}
		return Bar->GetWidgetStyle().FillImage;
	}
	return std::nullopt;
}

template <class FunctionType> void ChangeBrush(UWidget *Own, FunctionType Change) {
	if (std::optional<FSlateBrush> Brush = BrushOf(Own, nullptr)) {
		Change(*Brush);
		BrushOf(Own, &*Brush);
	}
}

FMaybe BrushTintOf(UWidget *Own, const FGiven *Set) {
	const auto Tint = [Set](FSlateBrush &Brush) { Brush.TintColor = FSlateColor(Set->Color()); };
	WBPSM_ATTRIBUTE(UImage, ChangeBrush(It, Tint), (It->GetBrush().TintColor))
	WBPSM_ATTRIBUTE(UBorder, ChangeBrush(It, Tint), (It->Background.TintColor))
	return std::nullopt;
}

FMaybe ColorOf(UWidget *Own, const FGiven *Set) {
	WBPSM_ATTRIBUTE(UImage, It->SetColorAndOpacity(Set->Color()), (It->GetColorAndOpacity()))
	WBPSM_ATTRIBUTE(UTextBlock, It->SetColorAndOpacity(FSlateColor(Set->Color())), (It->GetColorAndOpacity()))
	WBPSM_ATTRIBUTE(UUserWidget, It->SetColorAndOpacity(Set->Color()), (It->GetColorAndOpacity()))
	WBPSM_ATTRIBUTE(UProgressBar, It->SetFillColorAndOpacity(Set->Color()), (It->GetFillColorAndOpacity()))
	// A rich text has no style until it is on the screen.
	if (Own->GetCachedWidget().IsValid()) {
		WBPSM_ATTRIBUTE(
			URichTextBlock, It->SetDefaultColorAndOpacity(FSlateColor(Set->Color())), (It->GetCurrentDefaultTextStyle().ColorAndOpacity))
	}
	return std::nullopt;
}

// Reads or writes one of a size box's overrides, for which a negative number is off.
#define WBPSM_SET_OVERRIDE(Name, Number) ((Number) < 0 ? It->Clear##Name() : It->Set##Name(Number))
#define WBPSM_GET_OVERRIDE(Name, Test) (It->Test() ? It->Get##Name() : -1.0f)

FMaybe SizeOf(UWidget *Own, const FGiven *Set) {
	const auto Resize = [Set](FSlateBrush &Brush) { Brush.SetImageSize(Set->Vector()); };
	WBPSM_ATTRIBUTE(USizeBox, (WBPSM_SET_OVERRIDE(WidthOverride, Set->X), WBPSM_SET_OVERRIDE(HeightOverride, Set->Y)),
		(WBPSM_GET_OVERRIDE(WidthOverride, IsWidthOverride), WBPSM_GET_OVERRIDE(HeightOverride, IsHeightOverride)))
	WBPSM_ATTRIBUTE(USpacer, It->SetSize(Set->Vector()), (It->GetSize()))
	WBPSM_ATTRIBUTE(UImage, ChangeBrush(It, Resize), (It->GetBrush().ImageSize.X, It->GetBrush().ImageSize.Y))
	return std::nullopt;
}

FMaybe MinSizeOf(UWidget *Own, const FGiven *Set) {
	WBPSM_ATTRIBUTE(USizeBox, (WBPSM_SET_OVERRIDE(MinDesiredWidth, Set->X), WBPSM_SET_OVERRIDE(MinDesiredHeight, Set->Y)),
		(WBPSM_GET_OVERRIDE(MinDesiredWidth, IsMinDesiredWidthOverride), WBPSM_GET_OVERRIDE(MinDesiredHeight, IsMinDesiredHeightOverride)))
	WBPSM_ATTRIBUTE(UTextBlock, It->SetMinDesiredWidth(Set->X), (It->GetMinDesiredWidth()))
	WBPSM_ATTRIBUTE(UEditableTextBox, It->SetMinDesiredWidth(Set->X), (It->GetMinimumDesiredWidth()))
	return std::nullopt;
}

FMaybe MaxSizeOf(UWidget *Own, const FGiven *Set) {
	WBPSM_ATTRIBUTE(USizeBox, (WBPSM_SET_OVERRIDE(MaxDesiredWidth, Set->X), WBPSM_SET_OVERRIDE(MaxDesiredHeight, Set->Y)),
		(WBPSM_GET_OVERRIDE(MaxDesiredWidth, IsMaxDesiredWidthOverride), WBPSM_GET_OVERRIDE(MaxDesiredHeight, IsMaxDesiredHeightOverride)))
	return std::nullopt;
}

// A list counts its offset in entries, and not in pixels. A tile view's also depends on how many fit in a line.
FMaybe ScrollOffsetOf(UWidget *Own, const FGiven *Set) {
	WBPSM_ATTRIBUTE(UScrollBox, It->SetScrollOffset(Set->X), (It->GetScrollOffset()))
	const UListView *List = Cast<UListView>(Own);
	if (!List || List->IsA<UTileView>()) {
		return std::nullopt;
	}
	const FVector2D Size =
		List->GetDisplayedEntryWidgets().IsEmpty() ? FVector2D::ZeroVector : List->GetDisplayedEntryWidgets()[0]->GetDesiredSize();
	const float Length = static_cast<float>(List->GetOrientation() == Orient_Vertical ? Size.Y : Size.X);
	WBPSM_ATTRIBUTE(UListView, It->SetScrollOffset(Length > 0 ? Set->X / Length : 0.0f), (It->GetScrollOffset() * Length))
	return std::nullopt;
}

// The slots have no common class with a padding, but each calls it the same, and the property knows its setter.
FMaybe SlotPaddingOf(UPanelSlot *Slot, const FGiven *Set) {
	const FStructProperty *Property = Slot ? FindFProperty<FStructProperty>(Slot->GetClass(), FName(TEXT("Padding"))) : nullptr;
	if (!Property || Property->Struct != FMargin::StaticStruct()) {
		return std::nullopt;
	}
	FMargin Margin = Set ? Set->Margin() : FMargin();
	UFunction *Setter = Set ? Slot->FindFunction(FName(TEXT("SetPadding"))) : nullptr;
	if (Setter) {
		Slot->ProcessEvent(Setter, &Margin);
	} else if (Set) {
		Property->SetValue_InContainer(Slot, &Margin);
	}
	Property->GetValue_InContainer(Slot, &Margin);
	return Pack(Margin);
}

FMaybe CanvasOffsetsOf(UPanelSlot *Own, const FGiven *Set) {
	WBPSM_ATTRIBUTE(UCanvasPanelSlot, It->SetOffsets(Set->Margin()), (It->GetOffsets()))
	return std::nullopt;
}

template <class ClassType, class... OtherTypes> std::optional<FText> TextAmong(UWidget *Own, const FText *Set) {
	if (ClassType *It = Cast<ClassType>(Own)) {
		if (Set) {
			It->SetText(*Set);
		}
		return It->GetText();
	}
	if constexpr (sizeof...(OtherTypes) > 0) {
		return TextAmong<OtherTypes...>(Own, Set);
	} else {
		return std::nullopt;
	}
}

std::optional<FText> TextOf(UWidget *Own, const FText *Set) {
	return TextAmong<UTextBlock, URichTextBlock, UEditableText, UEditableTextBox, UMultiLineEditableText, UMultiLineEditableTextBox>(
		Own, Set);
}

FMaybe AttributeOf(UWidget *Own, Attribute Which, const FGiven *Set) {
	switch (Which) {
	case Attribute::RenderOpacity: WBPSM_ATTRIBUTE(UWidget, It->SetRenderOpacity(Set->X), (It->GetRenderOpacity())) break;
	case Attribute::RenderAngle: WBPSM_ATTRIBUTE(UWidget, It->SetRenderTransformAngle(Set->X), (It->GetRenderTransform().Angle)) break;
	case Attribute::RenderTranslation:
		WBPSM_ATTRIBUTE(UWidget, It->SetRenderTranslation(Set->Vector()), (It->GetRenderTransform().Translation)) break;
	case Attribute::RenderScale: WBPSM_ATTRIBUTE(UWidget, It->SetRenderScale(Set->Vector()), (It->GetRenderTransform().Scale)) break;
	case Attribute::RenderShear: WBPSM_ATTRIBUTE(UWidget, It->SetRenderShear(Set->Vector()), (It->GetRenderTransform().Shear)) break;
	case Attribute::RenderPivot:
		WBPSM_ATTRIBUTE(UWidget, It->SetRenderTransformPivot(Set->Vector()), (It->GetRenderTransformPivot())) break;
	case Attribute::Visibility: return VisibilityOf(Own, Set);
	case Attribute::IsEnabled: WBPSM_ATTRIBUTE(UWidget, It->SetIsEnabled(Set->X != 0), (It->GetIsEnabled() ? 1 : 0)) break;
	case Attribute::ColorAndOpacity: return ColorOf(Own, Set);
	case Attribute::BrushColor:
		WBPSM_ATTRIBUTE(UBorder, It->SetBrushColor(Set->Color()), (It->GetBrushColor()))
		WBPSM_ATTRIBUTE(UButton, It->SetBackgroundColor(Set->Color()), (It->GetBackgroundColor()))
		break;
	case Attribute::BrushTint: return BrushTintOf(Own, Set);
	case Attribute::ContentColor:
		WBPSM_ATTRIBUTE(UBorder, It->SetContentColorAndOpacity(Set->Color()), (It->GetContentColorAndOpacity()))
		WBPSM_ATTRIBUTE(UButton, It->SetColorAndOpacity(Set->Color()), (It->GetColorAndOpacity()))
		break;
	case Attribute::Percent:
		WBPSM_ATTRIBUTE(UProgressBar, It->SetPercent(Set->X), (It->GetPercent()))
		WBPSM_ATTRIBUTE(USlider, It->SetValue(FMath::Lerp(It->GetMinValue(), It->GetMaxValue(), Set->X)), (It->GetNormalizedValue()))
		break;
	case Attribute::IsChecked: WBPSM_ATTRIBUTE(UCheckBox, It->SetIsChecked(Set->X != 0), (It->IsChecked() ? 1 : 0)) break;
	case Attribute::BlurStrength: WBPSM_ATTRIBUTE(UBackgroundBlur, It->SetBlurStrength(Set->X), (It->GetBlurStrength())) break;
	case Attribute::ActiveWidgetIndex:
		WBPSM_ATTRIBUTE(UWidgetSwitcher, It->SetActiveWidgetIndex(static_cast<int32>(Set->X)), (It->GetActiveWidgetIndex())) break;
	case Attribute::ScrollOffset: return ScrollOffsetOf(Own, Set);
	case Attribute::MinDesiredSize: return MinSizeOf(Own, Set);
	case Attribute::MaxDesiredSize: return MaxSizeOf(Own, Set);
	case Attribute::Size: return SizeOf(Own, Set);
	case Attribute::CanvasOffsets: return CanvasOffsetsOf(Own->Slot, Set);
	case Attribute::SlotPadding: return SlotPaddingOf(Own->Slot, Set);
	case Attribute::Padding: WBPSM_ATTRIBUTE(UUserWidget, It->SetPadding(Set->Margin()), (It->GetPadding())) break;
	case Attribute::StyleTint:
	case Attribute::LetterTint: break; // FUmgWidget keeps these itself
	case Attribute::Text: return TextOf(Own, nullptr) ? Pack(0) : std::nullopt;
	case Attribute::Image: return BrushOf(Own, nullptr) ? Pack(0) : std::nullopt;
	}
	return std::nullopt;
}

#undef WBPSM_ATTRIBUTE
#undef WBPSM_SET_OVERRIDE
#undef WBPSM_GET_OVERRIDE

} // namespace

std::optional<Numbers> FUmgWidget::Read(Attribute Which) const {
	if (Which == Attribute::StyleTint || Which == Attribute::LetterTint) {
		return (Which == Attribute::StyleTint ? Brushes : Letters).Read(Get());
	}
	return Get() ? AttributeOf(Get(), Which, nullptr) : std::nullopt;
}

void FUmgWidget::Write(Attribute Which, const Numbers &Given) {
	const FGiven Converted(Given);
	if (Which == Attribute::StyleTint || Which == Attribute::LetterTint) {
		(Which == Attribute::StyleTint ? Brushes : Letters).Write(Get(), Given);
	} else if (Get()) {
		AttributeOf(Get(), Which, &Converted);
	}
}

std::array<bool, 2> FUmgWidget::SizedByCanvas() const {
	const UCanvasPanelSlot *Slot = Get() ? Cast<UCanvasPanelSlot>(Get()->Slot) : nullptr;
	const bool bIsSized = Slot && !Slot->GetAutoSize();
	return {bIsSized && !Slot->GetAnchors().IsStretchedHorizontal(), bIsSized && !Slot->GetAnchors().IsStretchedVertical()};
}

void FUmgWidget::ShowText(const std::optional<std::string> &Text, const Widget &Localizer) {
	if (const std::optional<FText> Shown = TextOf(Get(), nullptr)) {
		if (!OwnText.IsSet()) {
			OwnText = *Shown;
		}
		const FText Wanted = Text ? static_cast<const FUmgWidget &>(Localizer).Localize(*Text) : OwnText.GetValue();
		TextOf(Get(), &Wanted);
	}
}

void FUmgWidget::ShowImage(const std::optional<std::string> &Reference) {
	ChangeBrush(Get(), [this, &Reference](FSlateBrush &Brush) {
		if (!OwnImage.IsSet()) {
			OwnImage.Emplace(Brush.GetResourceObject());
			UWbpsmReplacedImages::Keep(Get(), Brush.GetResourceObject());
		}
		Brush.SetResourceObject(!Reference ? OwnImage->Get()
				: Reference->empty()       ? nullptr
										   : LoadAsset(*Reference, UTexture2D::StaticClass()));
	});
}

} // namespace Wbpsm
