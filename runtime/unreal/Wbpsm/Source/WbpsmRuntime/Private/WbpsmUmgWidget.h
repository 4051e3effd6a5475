#pragma once

#include "CoreMinimal.h"
#include "Misc/Optional.h"
#include "UObject/Object.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "WbpsmHost.h"
#include "WbpsmStyleTint.h"

class UUserWidget;
class UWidget;

namespace Wbpsm {

template <class... ClassTypes> bool IsAnyOf(const UObject *Given) { return Given && (Given->IsA<ClassTypes>() || ...); }

class FUmgWidget final : public Widget {
  public:
	// Returns null for null.
	static WidgetRef Wrap(UWidget *Given);
	explicit FUmgWidget(UWidget *InTarget);

	UWidget *Get() const;
	UUserWidget *GetUserWidget() const;

	virtual const void *Identity() const override;
	virtual const void *ParentIdentity() const override;
	virtual const void *PathIdentity() const override;
	virtual WidgetKind Kind() const override;
	virtual WidgetRef Find(const std::string &Name) const override;
	virtual WidgetRef Entry(int Index) const override;

	// WbpsmUmgAttributes.cpp
	virtual std::optional<Numbers> Read(Attribute Which) const override;
	virtual void Write(Attribute Which, const Numbers &Given) override;
	virtual std::array<bool, 2> SizedByCanvas() const override;
	virtual void ShowText(const std::optional<std::string> &Text, const Widget &Localizer) override;
	virtual void ShowImage(const std::optional<std::string> &Reference) override;

	virtual std::optional<bool> Call(const std::string &Function, const std::vector<NamedValue> &Arguments) override;
	virtual std::optional<Value> ReadField(const std::string &ViewModel, const std::string &Field) const override;
	virtual void WriteField(const std::string &ViewModel, const std::string &Field, const Value &Given) override;
	virtual std::optional<bool> IsActivated() const override;
	virtual void PlayAnimation(const std::string &Name, PlayMode Mode, double Skip, double Speed) override;
	virtual void SetAnimationSpeed(const std::string &Name, double Speed) override;
	virtual void StopAnimation(const std::string &Name) override;

  private:
	// The object in one of the widget's variables, such as a view model or an animation.
	UObject *ObjectIn(const std::string &Variable) const;
	FText Localize(const std::string &Text) const;

	TWeakObjectPtr<UWidget> Target;
	// What the widget showed before the pose replaced it.
	TOptional<FText> OwnText;
	TOptional<TWeakObjectPtr<UObject>> OwnImage;
	FStyleTint Brushes{Attribute::StyleTint}, Letters{Attribute::LetterTint};
};

} // namespace Wbpsm
