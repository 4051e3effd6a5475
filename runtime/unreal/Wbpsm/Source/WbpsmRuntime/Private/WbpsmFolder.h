#pragma once

#include "CoreMinimal.h"
#include "WbpsmHost.h"

namespace Wbpsm {

// Goes through Unreal's file system, which also reads a packaged game's archives.
std::unique_ptr<Folder> OpenFolder(const FString &Directory);

} // namespace Wbpsm
