// Package runtime runs state machines.
//
// [Compile] turns a bundle into a [Program], which is immutable and may be shared by any number of goroutines. [New]
// makes a [Machine] of it. A machine reads no clock, file or global: time passes only in [Machine.Tick], and the same
// inputs always give the same trace. A machine belongs to one goroutine at a time.
//
// Callbacks may call back into their machine. A request, event or other input that they make waits until the change
// under way is complete, and what replaces the whole machine waits until the call under way is over.
package runtime
