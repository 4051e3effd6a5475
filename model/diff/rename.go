package diff

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
)

// renamable holds the namespaces in which documents declare names. States come last, being known by the others too.
var renamable = []field.Namespace{
	field.Parameters, field.Keys, field.Parts, field.Curves, field.Clips, field.Functions, field.Layers, field.Tracks, field.States,
}

// rename is a thing that a side gave another name.
type rename struct {
	change    *Change
	space     field.Namespace
	old, next string
}

func (r rename) oldName() name { return nameOf(r.space, r.old) }
func (r rename) newName() name { return nameOf(r.space, r.next) }

// takeBackRenames records a side's renames, and returns its document under the base's names.
func (p *plan) takeBackRenames(side Side, baseDoc, doc model.Document) model.Document {
	for _, space := range renamable {
		old, next := declarations(baseDoc, space), declarations(doc, space)
		gone, come := only(old, next), only(next, old)
		if len(gone) == 0 || len(come) == 0 {
			continue
		}
		unsure := map[string]bool{}
		for _, thing := range slices.Concat(gone, come) {
			unsure[model.Fold(thing.name)] = true
		}
		gatherSigns(baseDoc, space, gone, unsure)
		gatherSigns(doc, space, come, unsure)
		var found []rename
		for _, m := range matchThings(gone, come) {
			from, to := gone[m.old], come[m.next]
			change := &Change{
				Kind: Renamed, OldPath: from.path, NewPath: to.path, Old: from.name, New: to.name,
				Subject: thingWords(space, to.name), Words: "renamed from " + from.name, side: side,
			}
			found = append(found, rename{change, space, from.name, to.name})
			p.changes[side] = append(p.changes[side], change)
		}
		p.renames[side], doc = append(p.renames[side], found...), swapped(doc, space, found)
	}
	return doc
}

// renamed makes the renames that hold in a document that has the base's names.
func (p *plan) renamed(doc model.Document, c choices) model.Document {
	all := slices.Concat(p.renames[:]...)
	for _, space := range renamable {
		doc = swapped(doc, space, keep(all, func(r rename) bool { return r.space == space && c.holds(r.change) }))
	}
	return doc
}

// swapped exchanges each old name with its new one. Unlike replacing, that can be undone exactly, even where the
// document has both.
func swapped(doc model.Document, space field.Namespace, renames []rename) model.Document {
	if len(renames) == 0 {
		return doc
	}
	swaps := map[string]string{}
	for _, r := range renames {
		if swaps[model.Fold(r.old)] != "" || swaps[model.Fold(r.next)] != "" {
			continue
		}
		swaps[model.Fold(r.old)], swaps[model.Fold(r.next)] = r.next, r.old
		if space == field.Parameters {
			// The fields that are bound to a parameter are beyond the table's reach.
			const aside = "\x00"
			for _, step := range [][2]string{{r.old, aside}, {r.next, r.old}, {aside, r.next}} {
				doc = edit.RenameUses(doc, space, step[0], step[1])
			}
		}
	}
	if space == field.Parameters {
		return doc
	}
	return field.MapNames(doc, space, func(use field.Use) string {
		if other, ok := swaps[model.Fold(use.Name)]; ok && !isForeign(space, use.Owner) {
			return other
		}
		return use.Name
	})
}

// isForeign reports whether an object's name is of something that another file declares.
func isForeign(space field.Namespace, owner reflect.Value) bool {
	if space != field.Curves || !owner.IsValid() {
		return false
	}
	binding, ok := owner.Interface().(model.CurveBinding)
	return ok && !model.IsNone(binding.Atlas)
}

// thing is something that a document declares.
type thing struct {
	name   string
	rank   int
	object reflect.Value
	path   model.Path
	// signs is what could tell it under another name: its fields and position, which are its own, and its uses.
	signs map[string]owned
}

type owned bool

func declarations(doc model.Document, space field.Namespace) map[string]*thing {
	things := map[string]*thing{}
	field.EachDeclared(doc, space, func(use field.Use) {
		if key := model.Fold(use.Name); things[key] == nil && use.Field.Type.Names == space {
			things[key] = &thing{name: use.Name, rank: len(things), object: use.Owner}
		}
	})
	return things
}

// only returns the things of a document that the other lacks, in their order.
func only(things, others map[string]*thing) (alone []*thing) {
	for key, t := range things {
		if others[key] == nil {
			alone = append(alone, t)
		}
	}
	slices.SortFunc(alone, func(a, b *thing) int { return a.rank - b.rank })
	return alone
}

func gatherSigns(doc model.Document, space field.Namespace, things []*thing, unsure map[string]bool) {
	byName := map[string]*thing{}
	for _, t := range things {
		byName[model.Fold(t.name)], t.signs = t, ownSigns(t.object)
	}
	if def, ok := doc.(*model.Definition); ok && space == field.States {
		for _, node := range def.Layout.Nodes {
			if t := byName[model.Fold(string(node.Key))]; t != nil {
				t.signs[fmt.Sprint("at ", node.Value.X, node.Value.Y)] = true
			}
		}
	}
	field.EachName(doc, space, func(use field.Use) {
		switch t := byName[model.Fold(use.Name)]; {
		case t == nil || use.Field.Type.Kind == field.Map || isForeign(space, use.Owner):
		case use.Field.Declares && t.path == "":
			t.path = use.Path()
		default:
			t.signs[useSign(use, unsure)] = false
		}
	})
}

func ownSigns(object reflect.Value) map[string]owned {
	signs := map[string]owned{}
	for _, f := range field.Of(object).Fields {
		switch {
		case f.Declares || !f.IsGiven(object):
		case f.Type.Kind == field.List:
			for _, item := range printItems(f.Type, f.In(object), object) {
				signs[f.Name+item] = true
			}
		default:
			signs[f.Name+printField(f, object)] = true
		}
	}
	return signs
}

// useSign spells a use by its field and by what else its object names, but for the names that are in doubt.
func useSign(use field.Use, unsure map[string]bool) string {
	owner := use.Field.Owner
	sign := []string{"used", owner.Go.Name(), use.Field.Name}
	for _, f := range owner.Fields {
		isName := f.Type.Kind == field.Name && !unsure[model.Fold(f.In(use.Owner).String())]
		isKnownBy := declaring(owner) == f || declaring(owner) == nil && owner != field.For[model.Definition]()
		if isKnownBy && (isName || f.Type.Kind == field.Enum && f.Always) {
			sign = append(sign, printField(f, use.Owner))
		}
	}
	return strings.Join(sign, " ")
}

// matchThings finds which of the things that came is one that went, by the share of their signs that they have in common.
func matchThings(gone, come []*thing) []match {
	const common = 16 // a sign that more things have points to none of them
	bySign, byRank := map[string][]int{}, map[int]int{}
	for j, t := range come {
		byRank[t.rank] = j
		for sign := range t.signs {
			bySign[sign] = append(bySign[sign], j)
		}
	}
	var matches []match
	for i, t := range gone {
		candidates := map[int]bool{}
		if j, ok := byRank[t.rank]; ok {
			candidates[j] = true
		}
		for sign := range t.signs {
			for _, j := range bySign[sign][:min(common, len(bySign[sign]))] {
				candidates[j] = true
			}
		}
		for _, j := range slices.Sorted(maps.Keys(candidates)) {
			if score, enough := t.resemblance(come[j]); enough {
				matches = append(matches, match{i, j, score})
			}
		}
	}
	best := bestMatches(matches)
	slices.SortFunc(best, func(a, b match) int { return a.next - b.next })
	return best
}

// resemblance runs from 0 to 1. Standing at the same place in the file counts as half a sign.
func (t *thing) resemblance(other *thing) (score float64, enough bool) {
	shared, akin := 0.0, !t.hasOwnSigns() || !other.hasOwnSigns()
	for sign, own := range t.signs {
		if _, both := other.signs[sign]; both {
			shared, akin = shared+1, akin || bool(own)
		}
	}
	if t.rank == other.rank {
		shared += 0.5
	} else if shared < 2 {
		return 0, false
	}
	score = shared / (float64(len(t.signs)+len(other.signs))/2 + 0.5)
	// Something quite different that is only wired alike is more likely a replacement.
	return score, score > 0.75 || score > 0.5 && akin
}

func (t *thing) hasOwnSigns() bool {
	return slices.Contains(slices.Collect(maps.Values(t.signs)), true)
}
