#include "WbpsmContexts.h"

#include "WbpsmNames.h"

#include <algorithm>
#include <utility>

namespace Wbpsm {

Contexts::Wanted Contexts::WantedBy(wbpsm_screen *Screen) {
	Wanted Result;
	for (int Instance = 0; Instance < wbpsm_info(wbpsm_pack_of(Screen))->instance_count; Instance++) {
		int Priority = 0;
		for (int Index = 0; const char *Name = wbpsm_input_context(wbpsm_instance_at(Screen, Instance), Index, &Priority); Index++) {
			int &Highest = Result.emplace(Name, Priority).first->second;
			Highest = (std::max)(Highest, Priority);
		}
	}
	return Result;
}

void Contexts::Set(const void *Screen, const Wanted &Given) {
	const auto Known = Screens.find(Screen);
	if (Known == Screens.end() ? Given.empty() : Known->second == Given) {
		return;
	}
	Screens.erase(Screen);
	if (!Given.empty()) {
		Screens[Screen] = Given;
	}
	// Files can spell one asset in several ways.
	std::map<std::string, Context> All;
	for (const auto &Each : Screens) {
		for (const auto &One : Each.second) {
			Context &Merged = All.emplace(Folded(ParseAsset(One.first).Name), Context{One.first, One.second, false}).first->second;
			Merged.Priority = (std::max)(Merged.Priority, One.second);
		}
	}
	for (const auto &Old : Applied) {
		if (Old.second.bIsOurs && All.count(Old.first) == 0) {
			Target->RemoveContext(Old.second.Reference);
		}
	}
	for (auto &Next : All) {
		const auto Old = Applied.find(Next.first);
		Next.second.bIsOurs = Old == Applied.end() ? !Target->HasContext(Next.second.Reference) : Old->second.bIsOurs;
		if (Next.second.bIsOurs && (Old == Applied.end() || Old->second.Priority != Next.second.Priority)) {
			Target->AddContext(Next.second.Reference, Next.second.Priority);
		}
	}
	Applied = std::move(All);
}

} // namespace Wbpsm
