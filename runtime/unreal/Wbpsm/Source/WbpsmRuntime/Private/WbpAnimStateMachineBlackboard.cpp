// A machine's blackboard, and saving it.
#include "WbpAnimStateMachine.h"

#include "WbpsmReflection.h"
#include "WbpsmScreen.h"
#include "WbpsmSnapshot.h"
#include "WbpsmText.h"

using Wbpsm::ToName;
using Wbpsm::ToUtf8;

static Wbpsm::Value ValueOf(double Given) { return {WBPSM_FLOAT, Given, ""}; }
static Wbpsm::Value ValueOf(bool bGiven) { return {WBPSM_BOOL, bGiven ? 1.0 : 0.0, ""}; }
static Wbpsm::Value ValueOf(int32 Given) { return {WBPSM_INT, static_cast<double>(Given), ""}; }
static Wbpsm::Value ValueOf(FName Given) { return {WBPSM_NAME, 0, ToUtf8(Given.ToString())}; }
static Wbpsm::Value ValueOf(const FString &Given) { return {WBPSM_STRING, 0, ToUtf8(Given)}; }
static Wbpsm::Value ValueOf(const FSoftObjectPath &Given) { return {WBPSM_OBJECT, 0, ToUtf8(Given.ToString())}; }

static void WriteKey(const wbpsm_machine &Machine, FName Key, const Wbpsm::Value &Given) {
	wbpsm_set(Machine, ToUtf8(Key).c_str(), Given.View());
}
static Wbpsm::Value ReadKey(const wbpsm_machine &Machine, FName Key) { return Wbpsm::Value::From(wbpsm_get(Machine, ToUtf8(Key).c_str())); }
static int32 ToInt(double Number) { return static_cast<int32>(FMath::Clamp<double>(Number, MIN_int32, MAX_int32)); }

void UWbpAnimStateMachine::SetBlackboardFloat(FName Key, double Value) { WriteKey(Use(), Key, ValueOf(Value)); }
void UWbpAnimStateMachine::SetBlackboardBool(FName Key, bool Value) { WriteKey(Use(), Key, ValueOf(Value)); }
void UWbpAnimStateMachine::SetBlackboardName(FName Key, FName Value) { WriteKey(Use(), Key, ValueOf(Value)); }
void UWbpAnimStateMachine::SetBlackboardInt(FName Key, int32 Value) { WriteKey(Use(), Key, ValueOf(Value)); }
void UWbpAnimStateMachine::SetBlackboardString(FName Key, const FString &Value) { WriteKey(Use(), Key, ValueOf(Value)); }
void UWbpAnimStateMachine::SetBlackboardObject(FName Key, UObject *Value) { WriteKey(Use(), Key, ValueOf(FSoftObjectPath(Value))); }

double UWbpAnimStateMachine::GetBlackboardFloat(FName Key) const { return ReadKey(Use(), Key).Number; }
bool UWbpAnimStateMachine::GetBlackboardBool(FName Key) const { return ReadKey(Use(), Key).Number != 0; }
FName UWbpAnimStateMachine::GetBlackboardName(FName Key) const { return ToName(ReadKey(Use(), Key).Text); }
int32 UWbpAnimStateMachine::GetBlackboardInt(FName Key) const { return ToInt(ReadKey(Use(), Key).Number); }
FString UWbpAnimStateMachine::GetBlackboardString(FName Key) const { return Wbpsm::ToString(ReadKey(Use(), Key).Text); }
UObject *UWbpAnimStateMachine::GetBlackboardObject(FName Key) const { return Wbpsm::ObjectAt(ReadKey(Use(), Key).Text); }

void UWbpAnimStateMachine::ClearBlackboard() { wbpsm_clear_blackboard(Use()); }

FName UWbpAnimStateMachine::SaveState() const { return GetCurrentState(); }

bool UWbpAnimStateMachine::RestoreState(FName State) { return wbpsm_restore_state(Use(), ToUtf8(State).c_str()); }

static void Export(const Wbpsm::WidgetSnapshot &From, FWbpAnimWidgetSnapshot &To) {
	To.Instance = Wbpsm::ToString(From.Instance);
	To.CurrentState = ToName(From.State);
	for (const Wbpsm::NamedValue &Each : From.Keys) {
		const FName Key = ToName(Each.Name);
		const Wbpsm::Value &Held = Each.Content;
		switch (Held.Type) {
		case WBPSM_FLOAT: To.Floats.Add(Key, Held.Number); break;
		case WBPSM_BOOL: To.Bools.Add(Key, Held.Number != 0); break;
		case WBPSM_NAME: To.Names.Add(Key, ToName(Held.Text)); break;
		case WBPSM_INT: To.Ints.Add(Key, ToInt(Held.Number)); break;
		case WBPSM_STRING: To.Strings.Add(Key, Wbpsm::ToString(Held.Text)); break;
		case WBPSM_OBJECT: To.Objects.Add(Key, FSoftObjectPath(Wbpsm::ToString(Held.Text))); break;
		case WBPSM_NO_TYPE: break;
		}
	}
}

static Wbpsm::WidgetSnapshot Import(const FWbpAnimWidgetSnapshot &From) {
	Wbpsm::WidgetSnapshot To{ToUtf8(From.Instance), ToUtf8(From.CurrentState), {}};
	const auto AddAll = [&To](const auto &Map) {
		for (const auto &Pair : Map) {
			To.Keys.push_back({ToUtf8(Pair.Key), ValueOf(Pair.Value)});
		}
	};
	AddAll(From.Floats);
	AddAll(From.Bools);
	AddAll(From.Names);
	AddAll(From.Ints);
	AddAll(From.Strings);
	AddAll(From.Objects);
	return To;
}

FWbpAnimStateMachineSnapshot UWbpAnimStateMachine::SaveSnapshot() const {
	const Wbpsm::Snapshot Saved = Wbpsm::SaveSnapshot(Use());
	FWbpAnimStateMachineSnapshot Result;
	for (size_t Index = 0; Index < Saved.size(); Index++) {
		Export(Saved[Index], Index == 0 ? static_cast<FWbpAnimWidgetSnapshot &>(Result) : Result.Nested.AddDefaulted_GetRef());
	}
	return Result;
}

bool UWbpAnimStateMachine::RestoreSnapshot(const FWbpAnimStateMachineSnapshot &Snapshot) {
	Wbpsm::Snapshot Saved{Import(Snapshot)};
	for (const FWbpAnimWidgetSnapshot &Each : Snapshot.Nested) {
		Saved.push_back(Import(Each));
	}
	return Wbpsm::RestoreSnapshot(Use(), Saved);
}
