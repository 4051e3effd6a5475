#include "WbpsmSnapshot.h"

namespace Wbpsm {

Snapshot SaveSnapshot(const wbpsm_machine &Machine) {
	Snapshot Saved;
	wbpsm_snapshot *Outer = wbpsm_save_snapshot(Machine);
	for (int Index = -1; Outer && Index < Outer->nested_count; Index++) {
		const wbpsm_snapshot &Each = Index < 0 ? *Outer : Outer->nested[Index];
		Saved.push_back({Each.instance, Each.state, {}});
		for (int Key = 0; Key < Each.key_count; Key++) {
			Saved.back().Keys.push_back({Each.keys[Key].name, Value::From(Each.keys[Key].value)});
		}
	}
	wbpsm_free_snapshot(Outer);
	return Saved;
}

bool RestoreSnapshot(const wbpsm_machine &Machine, const Snapshot &Saved) {
	if (Saved.empty()) {
		return false;
	}
	std::vector<std::vector<wbpsm_entry>> Keys(Saved.size());
	std::vector<wbpsm_snapshot> Views;
	for (const WidgetSnapshot &Each : Saved) {
		std::vector<wbpsm_entry> &Own = Keys[Views.size()];
		for (const NamedValue &Key : Each.Keys) {
			Own.push_back({Key.Name.c_str(), Key.Content.View()});
		}
		Views.push_back({Each.Instance.c_str(), Each.State.c_str(), static_cast<int>(Own.size()), Own.data(), 0, nullptr});
	}
	Views.front().nested = Views.data() + 1;
	Views.front().nested_count = static_cast<int>(Views.size()) - 1;
	return wbpsm_restore_snapshot(Machine, Views.data());
}

} // namespace Wbpsm
