// Comparing names, and turning the references in a pack into Unreal's.
#pragma once

#include <string>

namespace Wbpsm {

// As for Unreal's names, only the case of ASCII letters is ignored.
std::string Folded(std::string Name);
bool SameName(const std::string &A, const std::string &B);
// Reports whether a gameplay tag is the wanted one, or a child of it.
bool TagMatches(const std::string &Tag, const std::string &Wanted);

struct AssetReference {
	std::string Package; // such as "/Game/Art/T_Coin", or empty if the asset has to be found by its name
	std::string Name;
};

// Takes an object path, with or without its class, a bare name, or the path of an image file, which is imported under its own name.
AssetReference ParseAsset(std::string Reference);

} // namespace Wbpsm
