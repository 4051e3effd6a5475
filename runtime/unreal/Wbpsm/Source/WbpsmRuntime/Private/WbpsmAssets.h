// Finding the assets that a pack names.
#pragma once

#include "CoreMinimal.h"
#include "UObject/SoftObjectPath.h"

#include <string>

namespace Wbpsm {

// A reference that is not an object path is looked up by its name, among the assets of a class. The result is null if there is none.
FSoftObjectPath FindAsset(const std::string &Reference, const UClass *Class);
// Warns if the asset cannot be loaded.
UObject *LoadAsset(const std::string &Reference, const UClass *Class);

} // namespace Wbpsm
