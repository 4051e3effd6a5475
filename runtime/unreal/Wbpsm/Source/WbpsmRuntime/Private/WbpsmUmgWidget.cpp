// Finding widgets, and using a user widget's functions, view models and animations.
#include "WbpsmUmgWidget.h"

#include "Animation/WidgetAnimation.h"
#include "Blueprint/UserWidget.h"
#include "Components/Border.h"
#include "Components/Button.h"
#include "Components/CheckBox.h"
#include "Components/DynamicEntryBoxBase.h"
#include "Components/ListView.h"
#include "Components/PanelWidget.h"
#include "Components/RichTextBlock.h"
#include "Components/ScrollBox.h"
#include "Components/TextBlock.h"
#include "UObject/TextProperty.h"
#include "UObject/UnrealType.h"
#include "WbpsmReflection.h"
#include "WbpsmText.h"

namespace Wbpsm {

WidgetRef FUmgWidget::Wrap(UWidget *Given) { return Given ? std::make_shared<FUmgWidget>(Given) : nullptr; }

FUmgWidget::FUmgWidget(UWidget *InTarget) : Target(InTarget) {}

UWidget *FUmgWidget::Get() const { return Target.Get(); }

UUserWidget *FUmgWidget::GetUserWidget() const { return Cast<UUserWidget>(Get()); }

const void *FUmgWidget::Identity() const { return Get(); }

const void *FUmgWidget::ParentIdentity() const { return Get() ? Get()->GetParent() : nullptr; }

const void *FUmgWidget::PathIdentity() const { return Get() ? Get()->GetCachedWidget().Get() : nullptr; }

WidgetKind FUmgWidget::Kind() const {
	const UWidget *Own = Get();
	if (IsAnyOf<UUserWidget>(Own)) {
		return WidgetKind::UserWidget;
	}
	if (IsAnyOf<UListView, UDynamicEntryBoxBase>(Own)) {
		return WidgetKind::List;
	}
	if (IsAnyOf<UTextBlock, URichTextBlock>(Own)) {
		return WidgetKind::Text;
	}
	if (IsAnyOf<UBorder, UButton>(Own)) {
		return IsAnyOf<UBorder>(Own) ? WidgetKind::Border : WidgetKind::Button;
	}
	return IsAnyOf<UPanelWidget>(Own) && !IsAnyOf<UCheckBox, UScrollBox>(Own) ? WidgetKind::Panel : WidgetKind::Other;
}

WidgetRef FUmgWidget::Find(const std::string &Name) const {
	const UUserWidget *Own = GetUserWidget();
	return Own ? Wrap(Name.empty() ? Own->GetRootWidget() : Own->GetWidgetFromName(ToName(Name))) : nullptr;
}

WidgetRef FUmgWidget::Entry(int Index) const {
	if (const UListView *List = Cast<UListView>(Get())) {
		return Wrap(List->GetEntryWidgetFromItem<UUserWidget>(List->GetItemAt(Index)));
	}
	const UDynamicEntryBoxBase *Box = Cast<UDynamicEntryBoxBase>(Get());
	return Box && Box->GetAllEntries().IsValidIndex(Index) ? Wrap(Box->GetAllEntries()[Index]) : nullptr;
}

std::optional<bool> FUmgWidget::Call(const std::string &Function, const std::vector<NamedValue> &Arguments) {
	std::optional<bool> Answer;
	const auto TakeFirstBool = [&Answer](const FProperty *Result, const void *Parameters) {
		if (const FBoolProperty *Flag = CastField<FBoolProperty>(Result); Flag && !Answer) {
			Answer = Flag->GetPropertyValue_InContainer(Parameters);
		}
	};
	if (!Get() || !CallByName(Get(), ToName(Function), Arguments, TakeFirstBool)) {
		return std::nullopt;
	}
	return Answer.value_or(true);
}

FText FUmgWidget::Localize(const std::string &Text) const {
	FText Shown = FText::FromString(ToString(Text));
	const auto TakeText = [&Shown](const FProperty *Result, const void *Parameters) {
		const FTextProperty *Property = CastField<FTextProperty>(Result);
		if (Property && !Property->GetPropertyValue_InContainer(Parameters).IsEmpty()) {
			Shown = Property->GetPropertyValue_InContainer(Parameters);
		}
	};
	if (Get()) {
		CallByName(Get(), FName(TEXT("LocalizeText")), {NamedValue{"Source", Value{WBPSM_STRING, 0, Text}}}, TakeText);
	}
	return Shown;
}

UObject *FUmgWidget::ObjectIn(const std::string &Variable) const {
	const FObjectPropertyBase *Property = Get() ? FindFProperty<FObjectPropertyBase>(Get()->GetClass(), ToName(Variable)) : nullptr;
	UObject *Found = Property ? Property->GetObjectPropertyValue_InContainer(Get()) : nullptr;
	return IsValid(Found) ? Found : nullptr;
}

std::optional<Value> FUmgWidget::ReadField(const std::string &ViewModel, const std::string &Field) const {
	const UObject *Object = ObjectIn(ViewModel);
	const FProperty *Property = Object ? Object->GetClass()->FindPropertyByName(ToName(Field)) : nullptr;
	return Property ? ReadProperty(Property, Object) : std::nullopt;
}

void FUmgWidget::WriteField(const std::string &ViewModel, const std::string &Field, const Value &Given) {
	if (UObject *Object = ObjectIn(ViewModel)) {
		WriteAndNotify(Object, ToName(Field), Given);
	}
}

// CommonUI is known only by the names of its properties, so that a project need not have it.
std::optional<bool> FUmgWidget::IsActivated() const {
	const bool bIsActivatable = Get() && Get()->GetClass()->FindPropertyByName(FName(TEXT("BP_OnWidgetActivated")));
	const FBoolProperty *Flag = bIsActivatable ? FindFProperty<FBoolProperty>(Get()->GetClass(), FName(TEXT("bIsActive"))) : nullptr;
	return Flag ? std::optional<bool>(Flag->GetPropertyValue_InContainer(Get())) : std::nullopt;
}

// Only the user widget's own functions are used, and not what they return, which 5.6 changed from a player to a handle.
void FUmgWidget::PlayAnimation(const std::string &Name, PlayMode Mode, double Skip, double Speed) {
	UWidgetAnimation *Animation = Cast<UWidgetAnimation>(ObjectIn(Name));
	if (Animation && GetUserWidget()) {
		const int32 Loops = Mode == PlayMode::Loop || Mode == PlayMode::PingPong ? 0 : 1; // 0 is for ever
		const EUMGSequencePlayMode::Type Direction = Mode == PlayMode::Reverse ? EUMGSequencePlayMode::Reverse
			: Mode == PlayMode::PingPong                                       ? EUMGSequencePlayMode::PingPong
																			   : EUMGSequencePlayMode::Forward;
		GetUserWidget()->PlayAnimation(Animation, static_cast<float>(Skip), Loops, Direction, static_cast<float>(Speed), false);
	}
}

void FUmgWidget::SetAnimationSpeed(const std::string &Name, double Speed) {
	const UWidgetAnimation *Animation = Cast<UWidgetAnimation>(ObjectIn(Name));
	if (Animation && GetUserWidget()) {
		GetUserWidget()->SetPlaybackSpeed(Animation, static_cast<float>(Speed));
	}
}

void FUmgWidget::StopAnimation(const std::string &Name) {
	const UWidgetAnimation *Animation = Cast<UWidgetAnimation>(ObjectIn(Name));
	if (Animation && GetUserWidget()) {
		GetUserWidget()->StopAnimation(Animation);
	}
}

} // namespace Wbpsm
