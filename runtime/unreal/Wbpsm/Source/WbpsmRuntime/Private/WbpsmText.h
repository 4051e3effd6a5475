// Converting between Unreal's texts and the runtime's UTF-8.
#pragma once

#include "CoreMinimal.h"

#include <string>

namespace Wbpsm {

inline std::string ToUtf8(const FString &Given) { return std::string(TCHAR_TO_UTF8(*Given)); }
inline std::string ToUtf8(FName Given) { return Given.IsNone() ? std::string() : ToUtf8(Given.ToString()); }
inline FString ToString(const std::string &Given) { return FString(UTF8_TO_TCHAR(Given.c_str())); }
// A name that is too long would stop the engine.
inline FName ToName(const std::string &Given) { return FName(*ToString(Given).Left(NAME_SIZE - 1)); }

} // namespace Wbpsm
