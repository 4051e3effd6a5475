package pack

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
	"wbpsm/runtime/internal/program"
)

// This file works out how much room a screen's lists need, so that the runtime can allocate it at once and never in a tick.

const (
	// maxRoom limits each list, since the worst case can be far beyond anything that happens. The runtime grows a list that is full.
	maxRoom = 4096
	// linkedRoom is the room for each state whose class reads keys, and so can use names that the pack does not know.
	linkedRoom = 4
	// changesAtOnce is how many changes each machine is assumed to make before the events that they send are taken.
	changesAtOnce = 8
	// maxDelayedEvents is one more than a widget can hold, since an event is added before another is dropped.
	maxDelayedEvents = 65
)

// actionsOf returns the actions of a definition's states and transitions.
func actionsOf(d *program.Definition) (actions []model.Action) {
	for _, s := range d.Source.Effective {
		actions = append(actions, family.StateActions(s.State)...)
	}
	for _, t := range d.Transitions {
		actions = append(actions, t.Actions...)
	}
	return actions
}

func linkedStates(d *program.Definition) int {
	return xslices.Count(d.Source.Effective, family.State.HasLinkedArgument)
}

func (p *programPacker) tagRoom() (room int) {
	for _, d := range p.definitions.items {
		adds := xslices.Filter(actionsOf(d), func(a model.Action) bool { return a.Do == model.DoAddTag })
		room += len(adds) + linkedRoom*(linkedStates(d)+xslices.Count(adds, func(a model.Action) bool { return a.Value.IsLink() }))
	}
	return min(room, maxRoom)
}

// sumOverChildren adds up a number over a definition and, once for each state that runs it, over each of its children.
func (p *programPacker) sumOverChildren(own func(*program.Definition) int) map[*program.Definition]int {
	sums := map[*program.Definition]int{}
	for _, d := range p.definitions.items {
		sum := own(d)
		for i := range d.States {
			sum += sums[d.States[i].Child]
		}
		sums[d] = min(sum, maxRoom)
	}
	return sums
}

func (p *programPacker) contextRoom() (room int) {
	sums := p.sumOverChildren(func(d *program.Definition) int {
		addsContext := func(s family.State) bool { return s.EntryInputContext != "" }
		return xslices.Count(d.Source.Effective, addsContext) + linkedRoom*linkedStates(d)
	})
	for _, track := range p.compiled.Tracks {
		room += sums[track.Top]
	}
	return min(room, maxRoom)
}

func (p *programPacker) resumeRoom() (room int) {
	sums := p.sumOverChildren(func(d *program.Definition) int {
		return xslices.Count(d.Source.Effective, func(s family.State) bool { return s.ResumeSubMachine }) + linkedStates(d)
	})
	for _, track := range p.compiled.Tracks {
		room = max(room, sums[track.Top])
	}
	return room
}

// eventsPerChange returns the most inputs that one change of each of the program's machines can add to the screen's waiting lists.
func (p *programPacker) eventsPerChange() (total int) {
	recipients := func(actions []model.Action) (sum int) {
		for _, a := range actions {
			switch {
			case a.Do != model.DoSend:
			case a.To == model.ToSelf:
				sum++
			case a.To == model.ToInstances || a.To == model.ToSiblings:
				sum += len(p.placements)
			default:
				sum += len(p.outer.Tracks)
			}
		}
		return sum
	}
	for _, d := range p.definitions.items {
		ofState, ofTransition := 0, 0
		for _, s := range d.Source.Effective {
			ofState = max(ofState, recipients(family.StateActions(s.State))+len(s.Notifies)*len(d.GasEventBindings))
		}
		for _, t := range d.Transitions {
			ofTransition = max(ofTransition, recipients(t.Actions))
		}
		total += ofState + ofTransition
	}
	return total
}

func (p *packer) pendingRoom() (room int) {
	perChange := xslices.Map(p.programs, (*programPacker).eventsPerChange)
	for _, place := range p.placements {
		room += changesAtOnce * perChange[p.programIndex(place.Program)]
	}
	return min(room, maxRoom)
}

func (p *packer) delayedRoom() int {
	if len(p.placements) == 1 {
		return 0
	}
	for _, compiled := range p.programs {
		for _, d := range compiled.definitions.items {
			if linkedStates(d) > 0 || slices.ContainsFunc(actionsOf(d), func(a model.Action) bool { return a.Stagger > 0 }) {
				return maxDelayedEvents
			}
		}
	}
	return 1
}
