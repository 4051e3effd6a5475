#pragma once

#include "WbpsmHost.h"

class ULocalPlayer;

namespace Wbpsm {

std::unique_ptr<Player> WrapPlayer(ULocalPlayer *LocalPlayer);

} // namespace Wbpsm
