// Says which of UMG's properties shows each property of a part. This is the reverse of how the editor reads a Widget Blueprint, and it
// also fits the widgets that Copy as UMG writes.
#pragma once

#include "WbpsmTree.h"

namespace Wbpsm {

// Copies some of a property's numbers into an attribute.
struct Route {
	WidgetRef Target;
	Attribute To = Attribute::RenderOpacity;
	int FirstFrom = 0, FirstTo = 0, Count = 0;
	// The attribute already includes the property's rest value, so only the ratio to that counts.
	bool bIsRelative = false;
};

// Returns no routes if the part's widget cannot show the property.
std::vector<Route> RoutesFor(const wbpsm_pack *Pack, const FoundPart &Found, int Part, wbpsm_property Property);

Numbers NumbersOf(const wbpsm_part_value &Given);

} // namespace Wbpsm
