#include "WbpsmSlateInput.h"

#include "Framework/Application/SlateApplication.h"
#include "Framework/Application/SlateUser.h"
#include "Input/Events.h"
#include "InputCoreTypes.h"
#include "Layout/WidgetPath.h"
#include "WbpsmReflection.h"
#include "Widgets/SWidget.h"

static void ListWidgets(const FWeakWidgetPath &Given, Wbpsm::Path &Listed) {
	Listed.clear();
	for (const TWeakPtr<SWidget> &Each : Given.Widgets) {
		Listed.push_back(Each.Pin().Get());
	}
}

static bool IsFirstFinger(const FPointerEvent &Event) { return Event.IsTouchEvent() && Event.GetPointerIndex() == 0; }

bool FWbpsmSlateInput::IsNeeded() const { return !Screens.IsEmpty() && Wbpsm::CanRunBlueprints(); }

void FWbpsmSlateInput::Poll() {
	if (!IsNeeded()) {
		return;
	}
	FSlateApplication::Get().ForEachUser([this](FSlateUser &User) {
		const size_t Index = static_cast<size_t>(User.GetUserIndex());
		if (Index >= Hovered.size()) {
			Hovered.resize(Index + 1);
			Focused.resize(Index + 1);
		}
		if (Fingers.count(Index) > 0) {
			Hovered[Index] = Fingers[Index];
		} else {
			ListWidgets(User.GetLastWidgetsUnderCursor(), Hovered[Index]);
		}
		Focused[Index].clear();
		for (TSharedPtr<SWidget> Each = User.GetFocusedWidget(); Each.IsValid(); Each = Each->GetParentWidget()) {
			Focused[Index].push_back(Each.Get());
		}
	});
	Screens.SetHovered(Hovered);
	Screens.SetFocused(Focused);
}

// Slate has not looked under a finger yet when this hears of it.
void FWbpsmSlateInput::MoveFinger(FSlateApplication &SlateApp, const FPointerEvent &Event) {
	const FWidgetPath Under = SlateApp.LocateWindowUnderMouse(
		Event.GetScreenSpacePosition(), SlateApp.GetInteractiveTopLevelWindows(), false, static_cast<int32>(Event.GetUserIndex()));
	ListWidgets(FWeakWidgetPath(Under), Fingers[Event.GetUserIndex()]);
}

bool FWbpsmSlateInput::OnButton(FSlateApplication &SlateApp, const FPointerEvent &Event, bool bIsDown) {
	if (IsNeeded() && (Event.IsTouchEvent() ? IsFirstFinger(Event) : Event.GetEffectingButton() == EKeys::LeftMouseButton)) {
		if (Event.IsTouchEvent()) {
			MoveFinger(SlateApp, Event);
		}
		Poll();
		Screens.PressHovered(Event.GetUserIndex(), bIsDown);
	}
	if (IsFirstFinger(Event) && !bIsDown) {
		Fingers.erase(Event.GetUserIndex());
	}
	return false;
}

bool FWbpsmSlateInput::OnKey(FSlateApplication &SlateApp, const FKeyEvent &Event, bool bIsDown) {
	if (IsNeeded() && !Event.IsRepeat() && SlateApp.GetNavigationActionFromKey(Event) == EUINavigationAction::Accept) {
		Poll();
		Screens.PressFocused(Event.GetUserIndex(), bIsDown);
	}
	return false;
}

bool FWbpsmSlateInput::HandleMouseMoveEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) {
	if (IsFirstFinger(Event) && Fingers.count(Event.GetUserIndex()) > 0) {
		MoveFinger(SlateApp, Event);
	}
	return false;
}

bool FWbpsmSlateInput::HandleMouseButtonDownEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) {
	return OnButton(SlateApp, Event, true);
}

// The second press of a double click arrives here instead.
bool FWbpsmSlateInput::HandleMouseButtonDoubleClickEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) {
	return OnButton(SlateApp, Event, true);
}

bool FWbpsmSlateInput::HandleMouseButtonUpEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) {
	return OnButton(SlateApp, Event, false);
}
