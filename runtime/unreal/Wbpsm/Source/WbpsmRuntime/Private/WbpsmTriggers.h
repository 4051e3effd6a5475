#pragma once

#include "CoreMinimal.h"
#include "InputTriggers.h"

namespace Wbpsm {

// Enhanced Input's name for each wbpsm_trigger_event.
inline constexpr ETriggerEvent TriggerEvents[] = {
	ETriggerEvent::Triggered, ETriggerEvent::Started, ETriggerEvent::Ongoing, ETriggerEvent::Canceled, ETriggerEvent::Completed};

} // namespace Wbpsm
