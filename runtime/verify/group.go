package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
)

// Members returns the findings that share a cause and are reported as this one, or else just this one.
func (f *Finding) Members() []Finding {
	if f.members == nil {
		return []Finding{*f}
	}
	return f.members
}

// groupByCause merges the findings of one kind and file that have a cause in common, directly or through others.
func groupByCause(findings []Finding, root model.Document) (groups []Finding) {
	type causeID struct {
		check Check
		file  *model.File
		cause string
	}
	sharing := map[causeID][]int{}
	for i, f := range findings {
		for _, cause := range f.causes {
			id := causeID{f.Check, f.File, cause}
			sharing[id] = append(sharing[id], i)
		}
	}
	grouped := map[int]bool{}
	for first := range findings {
		if grouped[first] {
			continue
		}
		indexes := xslices.Reachable([]int{first}, func(i int) (others []int) {
			grouped[i] = true
			for _, cause := range findings[i].causes {
				id := causeID{findings[i].Check, findings[i].File, cause}
				others = append(others, sharing[id]...)
				delete(sharing, id)
			}
			return others
		})
		slices.Sort(indexes)
		groups = append(groups, merge(xslices.Map(indexes, func(i int) Finding { return findings[i] }), root))
	}
	return groups
}

// merge returns the first of some findings, made to stand for them all. It keeps the fixes that all of them have.
func merge(members []Finding, root model.Document) Finding {
	f := members[0]
	if len(members) == 1 {
		return f
	}
	f.members, f.Fixes, f.Marks = members, nil, nil
	for _, mark := range members[0].Marks {
		var marks []edit.Edit
		for _, m := range members {
			marks = append(marks, xslices.Filter(m.Marks, func(other edit.Edit) bool { return other.Name == mark.Name })...)
		}
		f.Marks = append(f.Marks, edit.Batch(mark.Name, marks...))
	}
	for _, fix := range members[0].Fixes {
		isSame := func(other edit.Edit) bool { return other.Name == fix.Name }
		alike := slices.Clone(members)
		for i := range alike {
			alike[i].Fixes = xslices.Filter(alike[i].Fixes, isSame)
		}
		if !slices.ContainsFunc(alike, func(m Finding) bool { return len(m.Fixes) == 0 }) {
			f.Fixes = append(f.Fixes, fixEach(fix.Name, alike, root))
		}
	}
	if fixes := firstFixes(members, root); f.Fixes == nil && len(fixes) > 0 {
		f.Fixes = []edit.Edit{edit.Batch(describeFixes(fixes), fixes...)}
	}
	var places []string
	for _, m := range members[1:] {
		f.Size = max(f.Size, m.Size)
		if m.Place() != f.Place() {
			places = xslices.AppendNew(places, m.Place())
		} else if m.Subject != f.Subject {
			places = xslices.AppendNew(places, m.Subject)
		}
	}
	if len(places) == 0 {
		return f
	}
	symptom, remedy := f.SplitMessage()
	f.Message = symptom + " The same goes for " + words.List(places) + "."
	if remedy != "" {
		f.Message += adviceMark + remedy
	}
	return f
}
