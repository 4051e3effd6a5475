#pragma once

#include "CoreMinimal.h"
#include "Framework/Application/IInputProcessor.h"
#include "WbpsmStage.h"

// Tells the screens what each user points at, focuses and presses. It sees the events before any widget does, and consumes none.
class FWbpsmSlateInput final : public IInputProcessor {
  public:
	explicit FWbpsmSlateInput(Wbpsm::Stage &InScreens) : Screens(InScreens) {}

	// Reads what Slate has found under each cursor, and what has each focus.
	void Poll();

	virtual void Tick(const float DeltaTime, FSlateApplication &SlateApp, TSharedRef<ICursor> Cursor) override {}
	virtual bool HandleKeyDownEvent(FSlateApplication &SlateApp, const FKeyEvent &Event) override { return OnKey(SlateApp, Event, true); }
	virtual bool HandleKeyUpEvent(FSlateApplication &SlateApp, const FKeyEvent &Event) override { return OnKey(SlateApp, Event, false); }
	virtual bool HandleMouseMoveEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) override;
	virtual bool HandleMouseButtonDownEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) override;
	virtual bool HandleMouseButtonDoubleClickEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) override;
	virtual bool HandleMouseButtonUpEvent(FSlateApplication &SlateApp, const FPointerEvent &Event) override;

  private:
	bool OnKey(FSlateApplication &SlateApp, const FKeyEvent &Event, bool bIsDown);
	bool OnButton(FSlateApplication &SlateApp, const FPointerEvent &Event, bool bIsDown);
	void MoveFinger(FSlateApplication &SlateApp, const FPointerEvent &Event);
	bool IsNeeded() const;

	Wbpsm::Stage &Screens;
	// What lies under each user's first finger, while that is down.
	std::map<size_t, Wbpsm::Path> Fingers;
	// These are kept between frames for their memory.
	std::vector<Wbpsm::Path> Hovered, Focused;
};
