// Package runtime runs state machines.
//
// [Compile] turns a bundle into a [Program], which is immutable and may be shared by any number of goroutines. [Start]
// makes a running [Machine] of it. A machine reads no clock, file or global: time passes only in [Machine.Tick], and the
// same inputs always give the same trace. A machine belongs to one goroutine at a time.
//
// # Driving a machine
//
// A host gives inputs as they come, such as [Machine.GoToState], [Machine.Pointer], [Machine.Send] and [Machine.Set]. For
// each frame it calls [Machine.Tick], and draws what [Machine.Pose] gives. While the machine is not [Machine.Animating],
// the host may sleep until [Machine.NextDeadline] or the next input. [Machine.On] tells what the machine does.
//
// # Callbacks
//
// Callbacks may call back into their machine. A request, event or other input that they make waits until the change
// under way is complete, and what replaces the whole machine waits until the call under way is over.
//
// # Compatibility
//
// Later releases may add fields to the structs, and values to [EventKind], [Cause], [Reason] and [Ending]. So name the
// fields in a literal, and let a switch pass over a value that it does not know. The wording of messages may change.
package runtime
