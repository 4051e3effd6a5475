#pragma once

#include "CoreMinimal.h"
#include "Styling/SlateColor.h"
#include "WbpsmHost.h"

class UWidget;

namespace Wbpsm {

// Multiplies the colours in one widget's style, for a class such as a check box, which has no colour of its own.
class FStyleTint {
  public:
	// It takes Attribute::StyleTint or Attribute::LetterTint.
	explicit FStyleTint(Attribute InWhich) : Which(InWhich) {}

	// Returns nothing if the class has no such colours.
	std::optional<Numbers> Read(UWidget *Own) const;
	void Write(UWidget *Own, const Numbers &Given);

  private:
	TArray<FSlateColor *> ColorsOf(UWidget *Own) const;

	Attribute Which;
	Numbers Tint{1, 1, 1, 1};
	TArray<FSlateColor> Originals;
};

} // namespace Wbpsm
