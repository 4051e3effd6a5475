// Package replaytest has a machine and recordings of it for tests.
//
// It is internal to the application, and not part of the public API.
package replaytest

import (
	"fmt"
	"strings"
	"time"
)

// Door is the definition in Door.wbpsm.json. The door opens by itself once it is near and unlocked, or on request if MayOpen agrees, and
// it shuts after two seconds.
const Door = `{
	"InitialState": "Shut",
	"Widget": {"Root": {"Name": "Root", "Width": 100, "Height": 40}},
	"Blackboard": [{"Key": "Near", "Type": "Bool"}, {"Key": "Locked", "Type": "Bool"}],
	"States": [{"StateName": "Shut"}, {"StateName": "Open"}, {"StateName": "Jammed"}],
	"Transitions": [
		{"FromState": "Shut", "ToState": "Open", "Trigger": "Condition", "Rules": [
			{"Source": "BlackboardBool", "Key": "Near", "Comparison": "IsTrue"},
			{"Source": "BlackboardBool", "Key": "Locked", "Comparison": "IsFalse"}]},
		{"FromState": "Shut", "ToState": "Open", "ConditionFunctionName": "MayOpen"},
		{"FromState": "Open", "ToState": "Shut", "Trigger": "Timed", "Delay": 2},
		{"FromState": "Open", "ToState": "Jammed"}
	],
	"PointerBindings": [{"Event": "Enter", "TargetState": "Open"}]
}`

// Start returns the lines with which a recording of the door begins.
func Start(pack uint64) string {
	return fmt.Sprintf(`{"Do":"Create","Time":0,"Version":1,"Name":"Door.wbpsm.json","Pack":"%016x"}`+"\n", pack) +
		Call("Start", 0, "") + Entered("Shut") + Tick(0)
}

// Call returns the line of a call at a time in seconds. more is "", or further fields.
func Call(kind string, at float64, more string) string {
	return strings.TrimSuffix(fmt.Sprintf(`{"Do":%q,"Time":%d,%s`, kind, nanoseconds(at), more), ",") + "}\n"
}

// Entered returns the line that says that the top machine entered a state.
func Entered(state string) string { return fmt.Sprintf(`{"Do":"Entered","Name":%q}`+"\n", state) }

// Tick returns the line that ends a tick at a time in seconds.
func Tick(at float64) string { return fmt.Sprintf(`{"Time":%d}`+"\n", nanoseconds(at)) }

// Opens returns the lines in which the game opens the door at a time.
func Opens(at float64) string {
	return Tick(at) + Call("GoTo", at, `"Name":"Open"`) + Entered("Open") + Call("Settle", at, "") + Tick(at)
}

// Shuts returns the lines in which the door's timer shuts it at a time.
func Shuts(at float64) string { return Call("Advance", at, "") + Entered("Shut") + Tick(at) }

// Reload returns the lines in which the game loads a pack.
func Reload(at float64, pack uint64) string {
	return Tick(at) + Call("Reload", at, fmt.Sprintf(`"Pack":"%016x"`, pack)) + Tick(at)
}

func nanoseconds(seconds float64) int64 { return int64(seconds * float64(time.Second)) }
