package validate

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
)

func fix(title string, edits ...edit.Edit) *edit.Edit {
	batch := edit.Batch(title, edits...)
	return &batch
}

func removal(title string, item model.Path) *edit.Edit {
	return fix(title, edit.Remove(item.Parent(), item.Last().Index))
}

// mostComparisons keeps a file with thousands of wrong names from costing millions: later findings get no guess.
const mostComparisons = 200_000

// meant returns the candidate that a name is probably a slip for.
func meant[T any, N ~string](p *pass, name N, candidates []T, nameOf func(T) N) (N, bool) {
	if p.comparisons += len(candidates); p.comparisons > mostComparisons {
		return "", false
	}
	return Nearest(name, candidates, nameOf)
}

// Nearest returns the candidate that is fewest edits away from a name, and whether it is near enough to be a slip.
func Nearest[T any, N ~string](name N, candidates []T, nameOf func(T) N) (best N, isSlip bool) {
	const longest = 100
	lower := strings.ToLower(string(name[:min(len(name), longest)]))
	least := -1
	for _, candidate := range candidates {
		other := nameOf(candidate)
		if model.IsNone(other) || len(other) > longest {
			continue
		}
		if distance := levenshtein.ComputeDistance(lower, strings.ToLower(string(other))); least < 0 || distance < least {
			best, least = other, distance
		}
	}
	return best, least >= 0 && least <= min(3, (len([]rune(lower))+1)/3+1) && least < len([]rune(lower))
}

// respell offers the name that was probably meant.
func respell[T any, N ~string](p *pass, path model.Path, name N, candidates []T, nameOf func(T) N) *edit.Edit {
	if near, isSlip := meant(p, name, candidates, nameOf); isSlip {
		return fix("Use "+string(near), edit.Set(path, near))
	}
	return nil
}

// repoint offers the name that was probably meant; failing that, to make the thing, if it can be made here.
func repoint[T any, N ~string](p *pass, path model.Path, space field.Namespace, name N, candidates []T, nameOf func(T) N) *edit.Edit {
	// A name that a class supplies is not in this file to change.
	slot, inFile := field.Get(p.file.Document, path)
	if !inFile || model.IsNone(name) || p.file != p.bundle.Root || slot.Type.Names == field.Files {
		return nil
	}
	if near, isSlip := meant(p, name, candidates, nameOf); isSlip {
		if slot.Type.Kind == field.Value {
			return fix("Use "+string(near), edit.Set(path, model.Text(near)))
		}
		return fix("Use "+string(near), edit.Set(path, near))
	}
	if p.comparisons > mostComparisons {
		return nil
	}
	if widget, file := p.file.Mock(); space == field.States || space == field.Curves || file == p.file && widget.Root != nil {
		return fix("Add "+space.String()+" "+string(name), edit.Declare(path, space, string(name)))
	}
	return nil
}

func (p *pass) repointState(path model.Path, name model.StateName) *edit.Edit {
	return repoint(p, path, field.States, name, p.machine.States, func(s *model.State) model.StateName { return s.StateName })
}

// needState reports a name that is not a state. The sentence begins with who and goes on with the name.
func (p *pass) needState(path model.Path, name model.StateName, who string) {
	if p.machine.Index(name) < 0 {
		p.report(path, p.repointState(path, name), "%s %s, which is not a state.", who, model.Spell(name))
	}
}
