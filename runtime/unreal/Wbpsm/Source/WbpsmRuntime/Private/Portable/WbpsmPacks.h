// The published packs, each loaded once and, during development, again whenever it is republished.
#pragma once

#include "WbpsmHost.h"

#include <functional>
#include <map>

namespace Wbpsm {

using PackRef = std::shared_ptr<const wbpsm_pack>;
using WarningSink = std::function<void(const std::string &)>;

std::vector<std::string> ListedNames(const wbpsm_pack *Pack, int Instance, wbpsm_name_list List);
// The names in every instance's list, each once, the outermost widget's first.
std::vector<std::string> AllListedNames(const wbpsm_pack *Pack, wbpsm_name_list List);
// The input actions, mapping contexts and images that a pack can ask for, which a packaged game must therefore have.
std::vector<std::string> AssetsOf(const wbpsm_pack *Pack);

class Packs {
  public:
	Packs(std::unique_ptr<Folder> InFolder, WarningSink InWarn, bool bInReloads);

	// A name is a pack's path in the folder, without its extension: "UI/Shop".
	std::vector<std::string> Names();
	// Returns the newest good version, or warns and returns null if there has never been one.
	PackRef Load(const std::string &Name);
	// Looks at the files of the packs that are in use, and calls a function with each version that has been replaced, and its successor.
	void Refresh(const std::function<void(const PackRef &, const PackRef &)> &Replace);

  private:
	struct Entry {
		std::string File, Error;
		FileInfo Stamp;
		int64_t NoticedAt = 0;
		size_t Hash = 0;
		PackRef Pack;
		std::vector<PackRef> Replaced;
	};

	void Update(Entry &Known);
	void Fail(Entry &Known, const std::string &Error);

	std::unique_ptr<Folder> Files;
	WarningSink Warn;
	bool bReloads;
	std::map<std::string, Entry> Entries;
};

} // namespace Wbpsm
