// Reading, writing and calling by name.
#pragma once

#include "CoreMinimal.h"
#include "Templates/Function.h"
#include "WbpsmHost.h"

class FProperty;

namespace Wbpsm {

// Slate also draws frames at a breakpoint, and for a progress dialog while something loads or garbage is collected.
bool CanRunBlueprints();

// These take an object or a function's parameters. An enum is the name of its value, and an object is its path.
std::optional<Value> ReadProperty(const FProperty *Property, const void *Container);
void WriteProperty(const FProperty *Property, void *Container, const Value &Given);

// Writes a field of a view model, and tells the bindings that depend on it.
void WriteAndNotify(UObject *Object, FName Field, const Value &Given);

// Fills the parameters by their names, and offers each result in turn. It returns false if there is no such function.
bool CallByName(
	UObject *Object, FName Name, const std::vector<NamedValue> &Arguments, TFunctionRef<void(const FProperty *, const void *)> OnResult);

// Returns null if the object has gone.
UObject *ObjectAt(const std::string &ObjectPath);

} // namespace Wbpsm
