// Package validate finds the problems in a document, says where each is and why, and offers a fix where there is one.
//
// It is internal to the application, and not part of the public API.
package validate

import (
	"cmp"
	"fmt"
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
)

// Severity says how much a problem matters. A definition with an error does not run.
type Severity uint8

// The severities, the most serious first.
const (
	Error Severity = iota
	Warning
	Info
)

func (s Severity) String() string { return [...]string{"error", "warning", "info"}[s] }

// Diagnostic is one problem that a check has found.
type Diagnostic struct {
	Check    string
	Severity Severity
	File     *model.File
	Path     model.Path
	// State is the state that the problem is about, if any.
	State   model.StateName
	Message string
	// Fix, if not nil, corrects the problem in the root document. Its name is the label of its button.
	Fix *edit.Edit
	// ExternalFix is set instead of Fix if the correction must be made in a file that the root refers to.
	ExternalFix *ExternalEdit
}

// ExternalEdit is an edit to another file, made as part of an undo step of the current document.
type ExternalEdit struct {
	File *model.File
	// Undo reverses Do. It is needed if the file has been edited again since.
	Do, Undo edit.Edit
	// Done and Undone describe their effects, as the start of a sentence: "The clip Glow is made".
	Done, Undone string
}

// FixName returns the label of the button for the problem's fix, or "" if it has none.
func (d Diagnostic) FixName() string {
	switch {
	case d.Fix != nil:
		return d.Fix.Name
	case d.ExternalFix != nil:
		return d.ExternalFix.Do.Name
	}
	return ""
}

// Position returns the problem's line and column in its file, or zeros if the file has no text.
func (d Diagnostic) Position() (line, column int) {
	if d.File.Source == nil {
		return 0, 0
	}
	return d.File.Source.Locate(d.Path)
}

// String returns "file:line:col: severity: message [check]".
func (d Diagnostic) String() string {
	place := cmp.Or(d.File.Path, "definition")
	if line, column := d.Position(); line > 0 {
		place = fmt.Sprintf("%s:%d:%d", place, line, column)
	}
	return fmt.Sprintf("%s: %s: %s [%s]", place, d.Severity, d.Message, d.Check)
}

// Check looks for one kind of problem. It runs on each file, on each machine, or on both.
type Check struct {
	Name     string
	Severity Severity
	Doc      string

	file    func(*pass)
	machine func(*pass)
}

// Bundle runs every check on a document, and returns the problems, the most serious first. For the files that the document
// refers to, it reports only the errors, because those stop the document from running.
func Bundle(bundle *model.Bundle) []Diagnostic { return run(bundle, (*pass).shouldRun) }

// Errors returns only the problems that stop a document from running.
func Errors(bundle *model.Bundle) []Diagnostic {
	return run(bundle, func(_ *pass, check Check) bool { return check.Severity == Error })
}

// Only runs the checks with some names, on the document and on every file that it refers to.
func Only(bundle *model.Bundle, names ...string) []Diagnostic {
	return run(bundle, func(_ *pass, check Check) bool { return slices.Contains(names, check.Name) })
}

// Count returns how many problems have a severity.
func Count(problems []Diagnostic, severity Severity) int {
	return xslices.Count(problems, func(d Diagnostic) bool { return d.Severity == severity })
}

func run(bundle *model.Bundle, applies func(*pass, Check) bool) []Diagnostic {
	found := &results{bundle: bundle, seen: map[problemKey]bool{}, driven: map[*model.File]*family.Machine{}}
	passes := newPasses(found)
	for _, check := range Checks() {
		for _, p := range passes {
			runCheck := check.file
			if p.machine != nil {
				runCheck = check.machine
			}
			if runCheck != nil && applies(p, check) {
				p.check = check
				runCheck(p)
			}
		}
	}
	slices.SortStableFunc(found.list, func(a, b Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return found.list
}

// shouldRun says whether a check applies to the pass's file. Referenced files are checked only for errors, with one exception:
// a child machine or a track that runs on a different widget from its own is checked for clips that this widget lacks.
func (p *pass) shouldRun(check Check) bool {
	if check.Severity == Error || p.file == p.bundle.Root {
		return true
	}
	return check.Name == "missing-clip" && p.widget != nil && p.widget != p.file.PartTree().Widget
}

// newPasses returns a pass for each file, and one for each machine that the root runs.
func newPasses(found *results) []*pass {
	root := found.bundle.Root
	running, files := root, found.bundle.Files
	switch target := root.Driven(); {
	case root.Document.FileKind() == model.TimelineFile && target != nil:
		// A timeline needs its target to run, but not the files that its filters name.
		running, files = target, append([]*model.File{root}, found.bundle.From(target).Files...)
	case root.Document.FileKind() == model.TimelineFile, root.Document.FileKind() == model.SequenceFile:
		// Problems in the tested machine are not problems of the test.
		files = []*model.File{root}
	}
	var passes []*pass
	for _, file := range files {
		if !file.Document.FileKind().IsMedia() {
			passes = append(passes, &pass{results: found, file: file})
		}
	}
	passes = appendMachinePasses(passes, found, running, root.PartTree())
	if running.Document.FileKind() == model.SequenceFile {
		return passes
	}
	for _, instance := range family.NestedMachines(running.PartTree()) {
		passes = appendMachinePasses(passes, found, instance.Definition, instance.Tree)
	}
	return passes
}

// appendMachinePasses appends a pass for each machine that a definition or a group runs on a widget.
func appendMachinePasses(passes []*pass, found *results, running *model.File, tree *model.PartTree) []*pass {
	for _, relatives := range family.Of(running) {
		keys := map[model.KeyName]family.Key{}
		for _, key := range relatives.Keys() {
			keys[model.Fold(key.Name)] = key
		}
		for _, machine := range relatives {
			passes = append(passes, &pass{
				results: found, file: machine.File, machine: machine, family: relatives, keys: keys, tree: tree, widget: tree.Widget,
			})
		}
	}
	return passes
}

// results collects the problems of one run, and holds the caches that its passes share.
type results struct {
	bundle *model.Bundle
	list   []Diagnostic
	seen   map[problemKey]bool
	// comparisons counts the names compared so far in searching for likely typos.
	comparisons int
	// driven and referrers are filled when a check first needs them.
	driven    map[*model.File]*family.Machine
	referrers map[*model.File]referrer
}

// problemKey is the key for removing duplicate problems, which arise when one definition runs on several tracks.
type problemKey struct {
	file    *model.File
	path    model.Path
	message string
}

// pass is a check's view of one file or one machine.
type pass struct {
	*results
	check Check
	file  *model.File
	// The rest is set only for a machine.
	machine *family.Machine
	family  family.Family
	keys    map[model.KeyName]family.Key
	// tree is the part tree that the machine animates. widget is tree.Widget, which is nil if the machine has no widget.
	tree   *model.PartTree
	widget *model.Widget
}

func (p *pass) report(path model.Path, fix *edit.Edit, format string, args ...any) {
	p.add(Diagnostic{Path: path, Message: fmt.Sprintf(format, args...), Fix: fix})
}

// add fills in the rest of a problem that has its path, message and fix, and lists it unless it is a duplicate.
func (p *pass) add(d Diagnostic) {
	id := problemKey{p.file, d.Path, d.Message}
	if p.seen[id] {
		return
	}
	d.Check, d.Severity, d.File, d.State = p.check.Name, p.check.Severity, p.file, stateAt(p.file.Document, d.Path)
	// An Unreal asset cannot be edited, so it is offered no fix.
	editsAsset := model.IsAssetFile(p.file.Path) || d.ExternalFix != nil && model.IsAssetFile(d.ExternalFix.File.Path)
	if p.file != p.bundle.Root || editsAsset {
		d.Fix, d.ExternalFix = nil, nil
	}
	p.seen[id] = true
	p.list = append(p.list, d)
}

// stateAt returns the state that a path leads into or, for a path into a transition, that transition's source state.
func stateAt(doc model.Document, path model.Path) model.StateName {
	def, ok := doc.(*model.Definition)
	steps := path.Steps()
	switch {
	case !ok || len(steps) < 2 || steps[1].Index < 0:
		return ""
	case steps[0].Name == "States":
		return def.States[steps[1].Index].StateName
	case steps[0].Name == "Transitions":
		return def.Transitions[steps[1].Index].FromState
	}
	return ""
}

func statePath(i int) model.Path      { return model.Path("States").Index(i) }
func transitionPath(i int) model.Path { return model.Path("Transitions").Index(i) }

// subject names, for a sentence, the state, transition, track or part that a path leads into.
func (p *pass) subject(path model.Path) string {
	if def, ok := p.file.Document.(*model.Definition); ok && path.Within("Transitions") {
		return def.Transitions[path.Steps()[1].Index].String()
	}
	if track := trackAt(p.file.Document, path); track != "" {
		return "The track " + string(track)
	}
	if part := edit.PartAround(p.file.Document, path); part != nil && !model.IsNone(part.Name) {
		return string(part.Name)
	}
	return cmp.Or(string(stateAt(p.file.Document, path)), string(path.Parent()), "The file")
}
