package verify

import (
	"errors"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

// Fixable reports whether any finding has a fix.
func (r *Report) Fixable() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return len(f.Fixes) > 0 })
}

// adviceMark begins the last sentence of a message, if that says how to fix the finding.
const adviceMark = " Fix: "

// SplitMessage returns the two halves of the message: what is wrong, and how to fix it by hand, which may be "".
func (f *Finding) SplitMessage() (symptom, advice string) {
	symptom, advice, _ = strings.Cut(f.Message, adviceMark)
	return symptom, advice
}

// adviseUnlessFixable ends the message with what to do by hand, if the finding has no fix of its own.
func (f *Finding) adviseUnlessFixable(remedy string) {
	if len(f.Fixes) == 0 {
		f.Message += adviceMark + remedy + "."
	}
}

// FixAll returns one edit that applies the first fix of each finding, and at most one fix to each transition.
func (r *Report) FixAll() edit.Edit {
	var all []Finding
	for _, f := range r.Findings {
		all = append(all, f.Members()...)
	}
	return fixEach("Fix all findings", all, r.Program.Bundle().Root.Document)
}

func fixEach(name string, findings []Finding, root model.Document) edit.Edit {
	return edit.Batch(name, firstFixes(findings, root)...)
}

// firstFixes returns the first fix of each finding, at most one for each transition, in the order in which they can be applied.
func firstFixes(findings []Finding, root model.Document) []edit.Edit {
	var fixes []edit.Edit
	ofTransition := map[model.Path]edit.Edit{}
	for _, f := range slices.Backward(findings) {
		switch {
		case len(f.Fixes) == 0:
		case f.Path.Within("Transitions"):
			ofTransition[f.Path] = f.Fixes[0]
		default:
			fixes = slices.Insert(fixes, 0, f.Fixes[0])
		}
	}
	// A fix may add or remove a transition, which shifts the later ones, so the last transition is fixed first.
	if def, ok := root.(*model.Definition); ok {
		for i := range slices.Backward(def.Transitions) {
			if fix, has := ofTransition[model.Path("Transitions").Index(i)]; has {
				fixes = append(fixes, fix)
			}
		}
	}
	return fixes
}

// addTransitionPrefix begins the name of a fix that adds a transition.
const addTransitionPrefix = "Add the transition "

// describeFixes names an edit that is made of several fixes by what they do.
func describeFixes(fixes []edit.Edit) string {
	var added, actions []string
	for _, name := range xslices.Distinct(xslices.Map(fixes, func(fix edit.Edit) string { return fix.Name })) {
		if transition, adds := strings.CutPrefix(name, addTransitionPrefix); adds {
			added = append(added, transition)
		}
		if len(actions) > 0 {
			name = strings.ToLower(name[:1]) + name[1:]
		}
		actions = append(actions, name)
	}
	if len(added) > 1 && len(added) == len(actions) {
		return "Add the transitions " + words.List(added)
	}
	return words.List(actions)
}

// editTransition returns an edit of a definition that fails if the transition with an index no longer exists.
func editTransition(name string, index int, apply func(*model.Definition) (model.Document, error)) edit.Edit {
	return edit.Edit{Name: name, Apply: func(doc model.Document) (model.Document, error) {
		def, ok := doc.(*model.Definition)
		if !ok || index >= len(def.Transitions) {
			return nil, errors.New("the transition is no longer there")
		}
		return apply(def)
	}}
}

// removeDead returns an edit that removes a dead transition, unless other fixes have made it the last one out of its state.
func removeDead(index int) edit.Edit {
	return editTransition("Remove the transition", index, func(def *model.Definition) (model.Document, error) {
		if !removable(def, def.Transitions[index]) {
			return def, nil
		}
		return edit.Remove("Transitions", index).Apply(def)
	})
}

// fixCheck reports whether the poses along a witness no longer show its finding.
type fixCheck func(poses [][]model.Look) bool

// offer tries a fix on the steps of a witness, and adds it to the finding if it works. If the fix changes what a state
// writes, pass that state as edited: the fix must then also keep every state's normal look.
func (l *lookChecker) offer(f *Finding, fix edit.Edit, steps []model.Step, isFixed fixCheck, edited model.StateName) {
	fixed := l.compileWith(fix)
	if fixed != nil && isFixed(l.poses(fixed, steps)) && (edited == "" || l.keepsNormalLooks(fixed, edited)) {
		f.Fixes = append(f.Fixes, fix)
	}
}

// compileWith returns the program as it is after an edit of its root document, or nil if the edit fails or makes it invalid.
func (v *verifier) compileWith(fix edit.Edit) *runtime.Program {
	bundle := v.program.Bundle()
	document, err := fix.Apply(bundle.Root.Document)
	if err != nil {
		return nil
	}
	root := bundle.Root.WithDocument(document)
	bundle = &model.Bundle{Root: root, Files: append([]*model.File{root}, bundle.Files[1:]...)}
	if v.region != nil {
		if v.region.instance != "" || v.region.tracks != nil || len(validate.Errors(bundle)) > 0 {
			return nil // only the document that was verified can be fixed
		}
		return v.region.compile(v.screen, bundle)
	}
	fixed, _ := runtime.Compile(bundle, v.program.Options())
	return fixed
}
