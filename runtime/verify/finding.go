package verify

import (
	"fmt"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/xslices"
)

// Check is a kind of finding.
type Check string

// The kinds of finding.
const (
	Runaway            Check = "runaway"
	Stuck              Check = "stuck"
	Trap               Check = "trap"
	DeadEnd            Check = "dead-end"
	Leak               Check = "leak"
	LostInput          Check = "lost-input"
	MissingAnimation   Check = "missing-animation"
	SkippedIntro       Check = "skipped-intro"
	UnreachableState   Check = "unreachable-state"
	DeadTransition     Check = "dead-transition"
	Pop                Check = "pop"
	PathDependentLook  Check = "path-dependent-look"
	TrackConflict      Check = "track-conflict"
	SlowResponse       Check = "slow-response"
	Requirement        Check = "requirement"
	LoopSeam           Check = "loop-seam"
	Snap               Check = "snap"
	ShortBlend         Check = "short-blend"
	NarrowWindow       Check = "narrow-window"
	Flashing           Check = "flashing"
	CutOff             Check = "cut-off"
	HiddenByChild      Check = "hidden-by-child"
	InvisibleClickable Check = "invisible-clickable"
	HoverFlicker       Check = "hover-flicker"
	HiddenFocus        Check = "hidden-focus"
	GamepadUnreachable Check = "gamepad-unreachable"
)

// Checks lists the kinds of finding, in the order in which they are reported.
func Checks() []Check {
	return []Check{
		Runaway, Requirement, Stuck, Trap, DeadEnd, Leak, LostInput, MissingAnimation, SkippedIntro, UnreachableState, DeadTransition,
		Flashing, Pop, LoopSeam, Snap, ShortBlend, PathDependentLook, TrackConflict, HiddenByChild, CutOff, SlowResponse, NarrowWindow,
		InvisibleClickable, HoverFlicker, HiddenFocus, GamepadUnreachable,
	}
}

// Finding is one thing that the search found wrong.
type Finding struct {
	Check Check
	// File and Path locate the finding, or the best place to fix it.
	File *model.File
	Path model.Path
	// Cause is set if the finding comes from a key or a part, rather than from the graph alone.
	Cause *Cause
	// State, OtherState and Subject distinguish it from others of its kind, as in [model.AcceptedFinding].
	State, OtherState model.StateName
	Subject           string
	Message           string
	// Witness is a test that shows the finding, with its Definition unset. It is nil if the finding is that something never happens.
	Witness *model.Sequence
	// Other is set if the finding is that two paths end differently. The witness ends with one of those paths, and Other holds the other
	// one, from the start.
	Other *model.Sequence
	// Size is how large the finding is, in its kind's own unit, or 0. An accepted finding comes back if this grows much.
	Size float64
	// Shots holds two poses to compare, for a pop or a look that depends on the path.
	Shots []Shot
	// View is the widget in which to picture the shots and the paths.
	View View
	// Fixes are alternative edits of the root document. Each has been tried on the witness, and keeps the pose in which
	// each state normally rests. To fix several findings at once, use [Report.FixAll].
	Fixes []edit.Edit
	// Marks are alternative edits of the root document that say that the finding is meant, such as "This transition is a cut".
	Marks []edit.Edit
	// Note is the reason that was given for accepting the finding.
	Note string

	// Findings of one kind are merged if they have a cause in common. The merged finding lists the original ones in members.
	causes  []string
	members []Finding
	// If the witness's path is known to be the wrong one, these are the states in which it and Other end.
	wrongEnd, rightEnd string
}

// Paths returns the steps of the two paths of a finding that has Other, each from the start. A witness that follows both recycles
// the machine in between.
func (f *Finding) Paths() [2][]model.Step {
	own := f.Witness.Steps
	for at, step := range f.Witness.Steps {
		if step.Recycle && len(step.Machine) > 0 {
			own = f.Witness.Steps[at:] // it also puts a nested widget at its start, apart from the screen
		} else if step.Recycle {
			own = f.Witness.Steps[at+1:]
		}
	}
	return [2][]model.Step{f.Other.Steps, own}
}

// PathTitles returns a heading for each of [Finding.Paths]. If the second is known to be wrong, the headings say so.
func (f *Finding) PathTitles() [2]string {
	if f.wrongEnd == "" {
		return [2]string{"By one path", "By another"}
	}
	return [2]string{"Correct: ends in " + f.rightEnd, "Wrong: ends in " + f.wrongEnd}
}

// HasWrongPath reports whether the second of [Finding.Paths] is known to be the wrong one.
func (f *Finding) HasWrongPath() bool { return f.wrongEnd != "" }

// Shot is the widget's pose at some moment of a witness.
type Shot struct {
	Caption string
	Looks   []model.Look
	// Part is the part that differs most from the other shot.
	Part *model.Part
}

// Title returns the label for a kind of finding.
func (c Check) Title() string {
	return map[Check]string{
		Trap: "No way back", DeadEnd: "Dead end", Leak: "Left behind", LostInput: "Input lost", MissingAnimation: "Missing animation",
		Runaway: "Runaway", Stuck: "Stuck", UnreachableState: "Never reached", DeadTransition: "Never taken", Pop: "Pop",
		PathDependentLook: "Look depends on the path", TrackConflict: "Tracks conflict", SlowResponse: "Slow response",
		Requirement: "Requirement broken", SkippedIntro: "Never plays",
		LoopSeam: "Loop seam", Snap: "Snap", ShortBlend: "Blend too short", NarrowWindow: "Window too short", Flashing: "Flashing",
		CutOff: "Cut off", HiddenByChild: "Hidden by its child", InvisibleClickable: "Invisible but clickable",
		HoverFlicker: "Hover flickers", HiddenFocus: "Focus is hidden", GamepadUnreachable: "Out of a gamepad's reach",
	}[c]
}

// Place names what a finding is about.
func (f *Finding) Place() string {
	switch f.Check {
	case Pop, ShortBlend:
		return fmt.Sprintf("%s → %s", f.OtherState, f.State)
	case DeadTransition, LostInput, SlowResponse, NarrowWindow:
		return (&model.Transition{FromState: f.State, ToState: f.OtherState}).String()
	case TrackConflict, Requirement:
		return f.Subject
	default:
		return string(f.State)
	}
}

const acceptedList model.Path = "AcceptedFindings"

// Accept returns the edit that marks the finding as intended, in the definition or the group that was verified.
func (f *Finding) Accept(note string) edit.Edit {
	return edit.Batch("Accept a finding", xslices.Map(f.Members(), func(member Finding) edit.Edit { return member.acceptAlone(note) })...)
}

func (f *Finding) acceptAlone(note string) edit.Edit {
	accepted := model.AcceptedFinding{
		Check: model.Label(f.Check), State: f.State, OtherState: f.OtherState, Subject: f.Subject,
		Size: math.Ceil(f.Size*100) / 100, Note: note,
	}
	return edit.Edit{Apply: func(doc model.Document) (model.Document, error) {
		// If the finding was accepted before at a smaller size, the new entry replaces the old one.
		if at := slices.IndexFunc(acceptedIn(doc), f.matches); at >= 0 {
			accepted := accepted
			accepted.Size = max(accepted.Size, acceptedIn(doc)[at].Size) // the pops of several transitions can share an entry
			return edit.Set(acceptedList.Index(at), accepted).Apply(doc)
		}
		return edit.Push(acceptedList, accepted).Apply(doc)
	}}
}

// Reopen returns the edit that removes the finding from a document's accepted findings, or false if it is not among them.
func (f *Finding) Reopen(doc model.Document) (edit.Edit, bool) {
	var removals []edit.Edit
	for at, a := range slices.Backward(acceptedIn(doc)) {
		if slices.ContainsFunc(f.Members(), func(member Finding) bool { return member.matches(a) }) {
			removals = append(removals, edit.Remove(acceptedList, at))
		}
	}
	return edit.Batch("Reopen a finding", removals...), len(removals) > 0
}

func (f *Finding) matches(a model.AcceptedFinding) bool {
	return model.Same(Check(a.Check), f.Check) && model.Same(a.State, f.State) &&
		model.Same(a.OtherState, f.OtherState) && model.Same(a.Subject, f.Subject)
}

// maxGrowth is the factor by which an accepted finding may grow before it is reported again.
const maxGrowth = 2

// acceptance returns the note with which a finding was accepted. It looks in the finding's own file as well as the root,
// so that what a child machine accepts holds under every parent. If the finding has outgrown its acceptance, its message says so.
func acceptance(f *Finding, root *model.File) (note string, accepted bool) {
	var largest float64
	for _, a := range xslices.Filter(slices.Concat(acceptedIn(root.Document), acceptedIn(f.File.Document)), f.matches) {
		if a.Size <= 0 || f.Size <= maxGrowth*a.Size {
			return a.Note, true
		}
		largest = max(largest, a.Size)
	}
	if largest > 0 {
		f.Message += fmt.Sprintf(" It was accepted, but is now %s times as large.", model.FormatNumber(math.Round(f.Size/largest*10)/10))
	}
	return "", false
}

func acceptedIn(doc model.Document) []model.AcceptedFinding {
	switch doc := doc.(type) {
	case *model.Definition:
		return doc.AcceptedFindings
	case *model.Group:
		return doc.AcceptedFindings
	}
	return nil
}
