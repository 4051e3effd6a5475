package diff

import (
	"cmp"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/field"
)

// mostComparisons bounds the work of any step that compares each item with each.
const mostComparisons = 1 << 20

// pairing says which item of one list is which of another. An item with no partner has -1.
type pairing struct {
	old, next    []*spot
	toNew, toOld []int
}

func newPairing(old, next []*spot) *pairing {
	return &pairing{old, next, slices.Repeat([]int{-1}, len(old)), slices.Repeat([]int{-1}, len(next))}
}

// pairItems finds each old item in a later version of its list, by the surest signs first.
func pairItems(rule listRule, old, next []*spot) *pairing {
	p := newPairing(old, next)
	p.byEnds()
	if rule.script {
		p.byLongestRun()
	} else {
		p.byNeighbours()
	}
	p.byKey((*spot).fingerprint)
	for _, fields := range rule.identity {
		p.byKey(func(s *spot) string { return printFields(s, fields...) })
	}
	switch {
	case len(old) == 0:
	case old[0].isEntry():
		p.byKey(foldedKey)
	case old[0].isObject() && declaring(old[0].typ) == nil:
		p.byPlace()
	}
	return p
}

func foldedKey(entry *spot) string { return model.Fold(entry.key()) }

func (p *pairing) join(i, j int) { p.toNew[i], p.toOld[j] = j, i }

func unpaired(partners []int) (indexes []int) {
	for i, partner := range partners {
		if partner < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// byEnds pairs what is untouched at the start and at the end.
func (p *pairing) byEnds() {
	start := 0
	for ; start < min(len(p.old), len(p.next)) && p.old[start].identicalTo(p.next[start]); start++ {
		p.join(start, start)
	}
	for i, j := len(p.old)-1, len(p.next)-1; min(i, j) >= start && p.old[i].identicalTo(p.next[j]); i, j = i-1, j-1 {
		p.join(i, j)
	}
}

// byNeighbours pairs what is untouched, stepping over small gaps. That spares a long list most of its fingerprints.
func (p *pairing) byNeighbours() {
	const reach = 4
	old, next := unpaired(p.toNew), unpaired(p.toOld)
	for ; len(old) > 0 && len(next) > 0; old, next = old[1:], next[1:] {
		for skip := range reach {
			switch {
			case skip < len(next) && p.old[old[0]].identicalTo(p.next[next[skip]]):
				next = next[skip:]
			case skip > 0 && skip < len(old) && p.old[old[skip]].identicalTo(p.next[next[0]]):
				old = old[skip:]
			default:
				continue
			}
			p.join(old[0], next[0])
			break
		}
	}
}

// byLongestRun pairs the longest subsequence that the lists share.
func (p *pairing) byLongestRun() {
	old, next := unpaired(p.toNew), unpaired(p.toOld)
	if len(old)*len(next) > mostComparisons {
		return
	}
	same := func(i, j int) bool { return p.old[old[i]].fingerprint() == p.next[next[j]].fingerprint() }
	width := len(next) + 1
	longest := make([]int32, (len(old)+1)*width)
	for i := range slices.Backward(old) {
		for j := range slices.Backward(next) {
			if at := i*width + j; same(i, j) {
				longest[at] = longest[at+width+1] + 1
			} else {
				longest[at] = max(longest[at+width], longest[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(old) && j < len(next); {
		switch at := i*width + j; {
		case same(i, j):
			p.join(old[i], next[j])
			i, j = i+1, j+1
		case longest[at] == longest[at+width+1]:
			// Passing both keeps a changed item opposite its old self.
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
}

// byKey pairs the items that share a key.
func (p *pairing) byKey(key func(*spot) string) {
	old, next := unpaired(p.toNew), unpaired(p.toOld)
	if len(old) == 0 || len(next) == 0 {
		return
	}
	olds, news := map[string][]int{}, map[string][]int{}
	for _, i := range old {
		k := key(p.old[i])
		olds[k] = append(olds[k], i)
	}
	for _, j := range next {
		k := key(p.next[j])
		news[k] = append(news[k], j)
	}
	for k, candidates := range olds {
		if len(candidates) == 1 && len(news[k]) == 1 {
			p.join(candidates[0], news[k][0])
		} else {
			p.byLikeness(candidates, news[k], 0, likeness)
		}
	}
}

// byPlace pairs the items that stand between the same neighbours and are much alike.
func (p *pairing) byPlace() {
	gaps := map[int][]int{}
	after := -1
	for j, i := range p.toOld {
		if i >= 0 {
			after = i
		} else {
			gaps[after] = append(gaps[after], j)
		}
	}
	measure := likeness
	if p.old[0].typ == field.For[*model.Transition]() {
		measure = rewired
	}
	for after, next := range gaps {
		var old []int
		for i := after + 1; i < len(p.old) && p.toNew[i] < 0; i++ {
			old = append(old, i)
		}
		p.byLikeness(old, next, 0.5, measure)
	}
}

// byLikeness pairs the most alike first, and of equals the earliest.
func (p *pairing) byLikeness(old, next []int, least float64, measure func(a, b *spot) float64) {
	const most = 1 << 12
	if len(old)*len(next) > most {
		for k := range min(len(old), len(next)) {
			if measure(p.old[old[k]], p.next[next[k]]) >= least {
				p.join(old[k], next[k])
			}
		}
		return
	}
	var matches []match
	for _, i := range old {
		for _, j := range next {
			if score := measure(p.old[i], p.next[j]); score >= least {
				matches = append(matches, match{i, j, score})
			}
		}
	}
	for _, m := range bestMatches(matches) {
		p.join(m.old, m.next)
	}
}

type match struct {
	old, next int
	score     float64
}

// bestMatches keeps the best match of each item, and of equals the first.
func bestMatches(matches []match) (best []match) {
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	oldTaken, newTaken := map[int]bool{}, map[int]bool{}
	for _, m := range matches {
		if !oldTaken[m.old] && !newTaken[m.next] {
			oldTaken[m.old], newTaken[m.next], best = true, true, append(best, m)
		}
	}
	return best
}

// likeness runs from 0 to 1. A field that both give counts half, and whole if they agree on it.
func likeness(a, b *spot) float64 {
	if !a.isObject() {
		return 1
	}
	var shared, all float64
	for _, f := range a.typ.Indirect().Fields {
		inA, inB := f.Always || f.IsGiven(a.object()), f.Always || f.IsGiven(b.object())
		if !inA && !inB {
			continue
		}
		weight := 1.0
		if f.Input {
			// A test's step is above all its input.
			weight = 4
		}
		switch all += weight; {
		case !inA || !inB:
		case printField(f, a.object()) == printField(f, b.object()):
			shared += weight
		default:
			shared += weight * 0.6
		}
	}
	if all == 0 {
		return 1
	}
	return shared / all
}

// rewired is 1 for a transition of which only one end was moved, and otherwise 0.
func rewired(a, b *spot) float64 {
	rest := func(s *spot) []string {
		return slices.DeleteFunc(printMembers(s.typ.Elem, s.object()), func(member string) bool {
			return strings.HasPrefix(member, "FromState=") || strings.HasPrefix(member, "ToState=")
		})
	}
	x, y := a.value.Interface().(*model.Transition), b.value.Interface().(*model.Transition)
	// A new transition goes to the end of the list, so there the place says nothing.
	last := a.index == a.up.value.Len()-1
	if !model.Same(x.FromState, y.FromState) && !model.Same(x.ToState, y.ToState) || !slices.Equal(rest(a), rest(b)) || last && !x.HasGates() {
		return 0
	}
	return 1
}
