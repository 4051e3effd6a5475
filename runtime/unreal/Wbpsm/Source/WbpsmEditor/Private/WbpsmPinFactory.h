#pragma once

#include "CoreMinimal.h"
#include "EdGraphUtilities.h"

// Gives the plugin's nodes a list of packs, or of states, beside the field in which a name can be typed.
struct FWbpsmPinFactory : public FGraphPanelPinFactory {
	virtual TSharedPtr<SGraphPin> CreatePin(UEdGraphPin *Pin) const override;
};
