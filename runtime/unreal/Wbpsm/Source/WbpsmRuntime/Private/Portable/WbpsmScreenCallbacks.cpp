// What the runtime asks of a screen: its widgets' functions, and its host's delegates and guard.
#include "WbpsmScreen.h"

namespace Wbpsm {

wbpsm_callbacks Screen::Callbacks() {
	wbpsm_callbacks Functions{};
	Functions.user = this;
	Functions.event = [](void *Self, const wbpsm_event *Event) { static_cast<Screen *>(Self)->OnEvent(*Event); };
	Functions.guard = [](void *Self, wbpsm_machine Machine, const char *From, const char *To) {
		return static_cast<Screen *>(Self)->OnGuard(Machine, From, To);
	};
	Functions.condition = [](void *Self, wbpsm_machine Machine, const char *Name, const wbpsm_entry *Given, int Count, bool bUsual) {
		std::vector<NamedValue> Arguments;
		for (int Index = 0; Index < Count; Index++) {
			Arguments.push_back({Given[Index].name, Value::From(Given[Index].value)});
		}
		return static_cast<Screen *>(Self)->CallWidget(Machine.instance, Name, Arguments, true).value_or(bUsual);
	};
	if (Record) {
		Functions.record = [](void *Self, const char *Bytes, size_t Size) { static_cast<Screen *>(Self)->Record->Add(Bytes, Size); };
	}
	return Functions;
}

std::optional<bool> Screen::CallWidget(int Instance, const char *Function, const std::vector<NamedValue> &Arguments, bool bIsExpected) {
	const WidgetRef Owner = Parent ? Widgets.UserWidgetOf(Instance) : nullptr;
	const std::optional<bool> Answer = Owner ? Owner->Call(Function, Arguments) : std::nullopt;
	if (Owner && bIsExpected && !Answer) {
		Warn("The widget has no function named " + std::string(Function) + ".");
	}
	return Answer;
}

bool Screen::OnGuard(const wbpsm_machine &Machine, const char *From, const char *To) {
	const std::vector<NamedValue> Arguments{{"From", {WBPSM_NAME, 0, From}}, {"To", {WBPSM_NAME, 0, To}}};
	// An instance that was pasted in place shares its owner's functions, but that guard is about other states.
	const bool bWidgetAllows =
		!Widgets.IsOwnUserWidget(Machine.instance) || CallWidget(Machine.instance, "TransitionGuard", Arguments, false).value_or(true);
	return bWidgetAllows && Parent && Options.Listener->Allows(Machine, From, To);
}

void Screen::OnEvent(const wbpsm_event &Event) {
	for (const auto &Each : Waits) {
		Each->Observe(Event);
	}
	if (Event.kind == WBPSM_FUNCTION_CALLED) {
		CallWidget(Event.machine.instance, Event.name, {}, true);
	} else if (Event.kind == WBPSM_WARNING) {
		Warn(Event.name);
	} else if (Event.kind == WBPSM_RUNAWAY) {
		Warn("The transitions from " + std::string(Event.state) + " loop without time passing, and were halted.");
	}
	if (Parent) {
		Options.Listener->Report(Event);
	}
}

} // namespace Wbpsm
