#include "WbpsmNames.h"

#include <algorithm>
#include <cctype>

namespace Wbpsm {

std::string Folded(std::string Name) {
	for (char &Letter : Name) {
		Letter = Letter >= 'A' && Letter <= 'Z' ? static_cast<char>(Letter - 'A' + 'a') : Letter;
	}
	return Name;
}

bool SameName(const std::string &A, const std::string &B) { return A.size() == B.size() && Folded(A) == Folded(B); }

bool TagMatches(const std::string &Tag, const std::string &Wanted) {
	return SameName((Tag + ".").substr(0, Wanted.size() + 1), Wanted + ".");
}

AssetReference ParseAsset(std::string Reference) {
	const size_t Quote = Reference.find('\'');
	if (Quote != std::string::npos && Quote + 1 < Reference.size() && Reference.back() == '\'') {
		Reference = Reference.substr(Quote + 1, Reference.size() - Quote - 2);
	}
	const size_t Start = Reference.rfind('/') + 1; // 0 if there is no slash
	const size_t Dot = Reference.rfind('.');
	const std::string Stem = Dot != std::string::npos && Dot >= Start ? Reference.substr(0, Dot) : Reference;
	AssetReference Parsed{Start > 0 && Reference.front() == '/' ? Stem : "", Stem.substr(Start)};
	// Unreal replaces these when it imports a file.
	const auto IsPunctuation = [](unsigned char Byte) { return Byte < 0x80 && !std::isalnum(Byte) && Byte != '+' && Byte != '-'; };
	std::replace_if(Parsed.Name.begin(), Parsed.Name.end(), IsPunctuation, '_');
	return Parsed;
}

} // namespace Wbpsm
