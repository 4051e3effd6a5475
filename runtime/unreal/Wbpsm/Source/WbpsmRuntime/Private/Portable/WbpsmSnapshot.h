// Snapshots that own their texts.
#pragma once

#include "WbpsmHost.h"

namespace Wbpsm {

struct WidgetSnapshot {
	std::string Instance, State;
	std::vector<NamedValue> Keys;
};

// The addressed widget, and then those nested in it. It is empty if there is no such machine.
using Snapshot = std::vector<WidgetSnapshot>;

Snapshot SaveSnapshot(const wbpsm_machine &Machine);
bool RestoreSnapshot(const wbpsm_machine &Machine, const Snapshot &Saved);

} // namespace Wbpsm
