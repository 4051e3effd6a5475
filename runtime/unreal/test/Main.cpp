// Runs every test on the packs in the folder that its argument names.
#include "Fakes.h"

int main(int, char **Arguments) {
	PackFolder = Arguments[1];
	for (const auto Test : Tests) {
		Test();
	}
	std::printf("%zu tests, %d failures\n", Tests.size(), Failures);
	return Failures > 0 || Tests.empty();
}
