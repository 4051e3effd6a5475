#include "WbpsmViewModels.h"

#include "WbpsmNames.h"

#include <algorithm>
#include <cmath>

namespace Wbpsm {

ViewModels::ViewModels(wbpsm_screen *Screen, const Tree &Widgets) {
	for (int Instance = 0; Instance < wbpsm_info(wbpsm_pack_of(Screen))->instance_count; Instance++) {
		const WidgetRef Owner = Widgets.UserWidgetOf(Instance);
		const char *ViewModel = nullptr;
		wbpsm_entry Field;
		for (int Index = 0; Owner && wbpsm_field(wbpsm_instance_at(Screen, Instance), Index, &ViewModel, &Field); Index++) {
			if (!SameName(ViewModel, "Pointer")) {
				Links.push_back({Owner, Instance, Index, ViewModel, Field.name, std::nullopt, Value::From(Field.value)});
			}
		}
	}
}

Value ViewModels::ReadMachine(wbpsm_screen *Screen, const Link &Each) {
	const char *ViewModel = nullptr;
	wbpsm_entry Field;
	return wbpsm_field(wbpsm_instance_at(Screen, Each.Instance), Each.Index, &ViewModel, &Field) ? Value::From(Field.value) : Value();
}

std::optional<Value> ViewModels::ReadChange(const Link &Each) {
	const std::optional<Value> Now = Each.Owner->ReadField(Each.ViewModel, Each.Field);
	return Now && std::isfinite(Now->Number) && !(Each.InGame && Now->Equals(*Each.InGame)) ? Now : std::nullopt;
}

bool ViewModels::HaveChanged() const {
	return std::any_of(Links.begin(), Links.end(), [](const Link &Each) { return ReadChange(Each).has_value(); });
}

void ViewModels::Pull(wbpsm_screen *Screen) {
	for (Link &Each : Links) {
		if (const std::optional<Value> Now = ReadChange(Each)) {
			Each.InGame = Now;
			wbpsm_set_field(wbpsm_instance_at(Screen, Each.Instance), Each.ViewModel.c_str(), Each.Field.c_str(), Now->View());
			Each.InMachine = ReadMachine(Screen, Each);
		}
	}
}

void ViewModels::Push(wbpsm_screen *Screen) {
	for (Link &Each : Links) {
		const Value Now = ReadMachine(Screen, Each);
		if (Each.InGame && Now.Type != WBPSM_NO_TYPE && !Now.Equals(Each.InMachine)) {
			Each.InMachine = Now;
			Each.Owner->WriteField(Each.ViewModel, Each.Field, Now);
			Each.InGame = Each.Owner->ReadField(Each.ViewModel, Each.Field);
		}
	}
}

} // namespace Wbpsm
