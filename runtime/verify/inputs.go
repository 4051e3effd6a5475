package verify

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/inspect"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

// inputs lists what a player and a host can do to a program without forcing it, apart from writing values and waiting.
type inputs struct {
	// bound holds the steps of the pointer, the bindings and the events. addressed caches a copy for each track of a group.
	bound     []*model.Step
	addressed [][]*model.Step
	// release is the step that releases the pointer's button outside the widget, where no pointer binding receives it. It is nil unless
	// a key is bound to whether the button is pressed.
	release *model.Step
	// usesFocus is set if any machine reacts to focus.
	usesFocus bool
	tags      [][]*hostTag
	// contexts holds, for each track, the folded names of the input contexts that its states add.
	contexts [][]model.Asset
	// events holds every event's name, and deferred counts the names that some state defers.
	events   []model.EventName
	deferred int
	// enteredByGame holds the states that the game forces, which it does with topPriority.
	enteredByGame map[*model.Definition][]model.StateName
	topPriority   int
	// targets caches the targets of the manual transitions out of each state.
	targets map[stateKey][]model.StateName
}

// hostTag is a tag that affects a transition or a key, or that an action adds.
type hostTag struct {
	name        model.Tag
	add, remove *model.Step
	// maxCount is one more than the number of actions that remove the tag. Higher counts all behave the same.
	maxCount int
	// owned is set if the machine gives itself the tag. The host then leaves it alone.
	owned bool
	// isRead is set if a transition or a key depends on the tag, and isRemoved if an action removes it.
	isRead, isRemoved bool
}

type stateKey struct {
	def   *model.Definition
	state model.StateName
}

func inputsOf(j *job) *inputs {
	in := &inputs{targets: map[stateKey][]model.StateName{}, addressed: make([][]*model.Step, len(j.tracks))}
	var all []*family.Machine
	for track := range j.tracks {
		all = append(all, j.machinesOn(track)...)
		in.tags = append(in.tags, tagsOf(j.machinesOn(track), j.address(track), len(j.programs) == 1))
		in.contexts = append(in.contexts, contextsOf(j.machinesOn(track)))
	}
	for _, program := range j.programs {
		inputSet := fuzz.ListInputs(program)
		in.addPointer(inputSet.Steps[fuzz.Pointer], all)
		for _, step := range slices.Concat(inputSet.Steps[fuzz.Binding], inputSet.Steps[fuzz.Activation], inputSet.Steps[fuzz.Event]) {
			in.bound = append(in.bound, step)
			in.events = appendName(in.events, step.Event)
		}
	}
	for _, m := range all {
		in.bound = append(in.bound, focusSteps(m)...)
	}
	in.bound = distinct(in.bound)
	var deferred []model.EventName
	in.enteredByGame = map[*model.Definition][]model.StateName{}
	for _, m := range all {
		in.usesFocus = in.usesFocus || m.FollowsFocus()
		if followsPointer(m.Definition, model.PointerPressed) {
			in.release = pointerState{}.release()
		}
		for _, state := range m.Effective {
			deferred = appendName(deferred, state.DeferredEvents...)
			in.topPriority = max(in.topPriority, state.InterruptPriority)
			if state.EnteredByGame {
				in.enteredByGame[m.Definition] = appendName(in.enteredByGame[m.Definition], state.StateName)
			}
		}
	}
	in.deferred = len(deferred)
	return in
}

// addressedTo returns the bound inputs as the game would give them to only one track of a group.
func (j *job) addressedTo(track int) []*model.Step {
	if j.inputs.addressed[track] == nil && len(j.tracks) > 1 {
		for _, step := range j.inputs.bound {
			alone := *step
			alone.Machine = j.address(track)
			j.inputs.addressed[track] = append(j.inputs.addressed[track], &alone)
		}
	}
	return j.inputs.addressed[track]
}

// followsPointer reports whether a definition binds a key to a field of the Pointer view model.
func followsPointer(def *model.Definition, field model.FieldName) bool {
	return slices.ContainsFunc(def.ViewModelBindings, func(b model.ViewModelBinding) bool {
		return model.Same(b.WidgetViewModelProperty, model.PointerViewModel) && model.Same(b.ViewModelField, field)
	})
}

// focusSteps gives the focus to each part that a rule compares with Pointer.FocusedPart, and takes it away.
func focusSteps(m *family.Machine) (steps []*model.Step) {
	for _, b := range m.ViewModelBindings {
		if !model.Same(b.WidgetViewModelProperty, model.PointerViewModel) || !model.Same(b.ViewModelField, model.PointerFocusedPart) {
			continue
		}
		steps = append(steps, &model.Step{Focus: new(false)})
		var parts []model.PartName
		for _, t := range m.Transitions {
			for _, rule := range t.Rules {
				if rule.Source.ReadsKey() && model.Same(rule.Key, b.BlackboardKey) && !rule.Value.IsLink() {
					parts = appendName(parts, model.PartName(rule.Value.Text))
				}
			}
		}
		for _, part := range parts {
			steps = append(steps, &model.Step{Focus: new(true), WidgetName: part})
		}
	}
	return steps
}

// addPointer keeps the pointer steps that some binding reacts to, and adds moves between parts within the widget.
func (in *inputs) addPointer(steps []*model.Step, machines []*family.Machine) {
	readsPointer := func(b model.ViewModelBinding) bool {
		return model.Same(b.WidgetViewModelProperty, model.PointerViewModel)
	}
	for _, step := range steps {
		onWholeWidget := func(b model.PointerBinding) bool { return b.Event == *step.Pointer && model.IsNone(b.WidgetName) }
		anywhere := slices.ContainsFunc(machines, func(m *family.Machine) bool {
			return slices.ContainsFunc(m.PointerBindings, onWholeWidget) || slices.ContainsFunc(m.ViewModelBindings, readsPointer)
		})
		named := !model.IsNone(step.WidgetName)
		if anywhere || named {
			in.bound = append(in.bound, step)
		}
		if anywhere && named && (*step.Pointer == model.PointerEnter || *step.Pointer == model.PointerLeave) {
			within := *step
			within.Within = true
			in.bound = append(in.bound, &within)
		}
	}
}

func contextsOf(machines []*family.Machine) (names []model.Asset) {
	for _, m := range machines {
		for _, state := range m.Effective {
			names = appendName(names, model.Fold(model.Asset(state.EntryInputContext.Name())))
		}
	}
	return names
}

// ownsAny reports whether a track gives itself one of some tags.
func (in *inputs) ownsAny(track int, names []model.Tag) bool {
	return slices.ContainsFunc(in.tags[track], func(tag *hostTag) bool { return tag.owned && slices.ContainsFunc(names, tag.name.Matches) })
}

// tagsOf returns the tags of one track. If mayOwn is set, the tags that the track's machines add themselves are marked as owned.
func tagsOf(machines family.Family, address []model.Label, mayOwn bool) (tags []*hostTag) {
	var wanted []model.Tag
	var actions []model.Action
	for _, m := range machines {
		for _, t := range m.Transitions {
			wanted = appendName(appendName(wanted, t.RequiredTags...), t.BlockedTags...)
		}
		for _, mapping := range m.TagPropertyMap {
			wanted = appendName(wanted, mapping.Tag)
		}
		actions = append(actions, m.Actions()...)
	}
	names, own := slices.Clone(wanted), machines.OwnedTags()
	for _, action := range actions {
		// Set counts too, since another action can add the tag that a key holds.
		tag, adds := model.Tag(action.Value.Text), action.Do == model.DoAddTag || action.Do == model.DoSet
		if adds && !action.Value.IsLink() && slices.ContainsFunc(wanted, tag.Matches) {
			names = appendName(names, tag)
		}
		if mayOwn && action.Do == model.DoAddTag && !action.Value.IsLink() {
			names = appendName(names, tag)
		}
	}
	for _, name := range names {
		tag := &hostTag{
			name: name, add: &model.Step{AddTag: name, Machine: address}, remove: &model.Step{RemoveTag: name, Machine: address},
			maxCount: 1, isRead: slices.ContainsFunc(wanted, name.Matches),
			owned: mayOwn && slices.ContainsFunc(own, func(held model.Tag) bool { return held.Matches(name) }),
		}
		for _, action := range actions {
			if action.Do == model.DoRemoveTag && (action.Value.IsLink() || model.Same(model.Tag(action.Value.Text), name)) {
				tag.maxCount, tag.isRemoved = tag.maxCount+1, true
			}
		}
		tags = append(tags, tag)
	}
	return tags
}

// targetsFrom returns the states that an unforced request might reach. The engine decides whether it does.
func (in *inputs) targetsFrom(def *model.Definition, state model.StateName) []model.StateName {
	if _, indexed := in.targets[stateKey{def: def}]; !indexed {
		in.targets[stateKey{def: def}] = nil
		for _, t := range def.Transitions {
			if from := (stateKey{def, model.Fold(t.FromState)}); t.Trigger == model.TriggerManual {
				in.targets[from] = appendName(in.targets[from], t.ToState)
			}
		}
		for i := 0; len(def.Transitions) == 0 && i < len(def.States); i++ {
			in.targets[stateKey{def: def}] = append(in.targets[stateKey{def: def}], def.States[i].StateName)
		}
	}
	own, fromAny := in.targets[stateKey{def, model.Fold(state)}], in.targets[stateKey{def: def}]
	return appendName(slices.Clip(fromAny), own...)
}

// move is an input to try: a step, applied a number of times.
type move struct {
	step  *model.Step
	times int
	// pointer is where the move leaves a real pointer, if it moves one.
	pointer *pointerState
}

// moves returns the inputs that are worth trying at a node. The player's come first, so that a witness reads like real play.
func (s *search) moves(at *node) (moves []move) {
	offer := func(steps ...*model.Step) {
		for _, step := range steps {
			if step.Pointer == nil || s.pointer == nil {
				moves = append(moves, move{step: step, times: 1})
			}
		}
	}
	if s.pointer != nil {
		moves = s.pointer.moves(at.pointer)
	}
	offer(s.inputs.bound...)
	if s.inputs.release != nil && s.pointer == nil {
		offer(s.inputs.release)
	}
	if s.inputs.usesFocus {
		offer(&model.Step{Focus: new(!at.machines[0].Focused())})
	}
	tracks := at.machines[0].Tracks()
	for _, track := range s.driven {
		if !s.realPlay {
			offer(s.addressedTo(track)...)
		}
		offer(s.requests(at, track)...)
		for _, tag := range s.inputs.tags[track] {
			if tag.owned {
				continue
			}
			count := runtime.Inspector(tracks[track]).TimesAdded(tag.name)
			if count < tag.maxCount {
				offer(tag.add)
			}
			if count > 0 {
				moves = append(moves, move{step: tag.remove, times: max(1, count-tag.maxCount+1)})
			}
		}
	}
	if at.wait > 0 {
		offer(new(tester.WaitStep(at.wait)))
	}
	return moves
}

func (s *search) requests(at *node, track int) (steps []*model.Step) {
	for i, machine := range at.machines {
		address := s.address(track)
		for m := machine.Tracks()[track]; m.Running(); m = m.Child(m.State()) {
			for _, target := range s.inputs.targetsFrom(m.Definition(), m.State()) {
				if s.realPlay && s.isBound(m.Definition(), target) {
					continue
				}
				steps = append(steps, &model.Step{TargetState: target, Machine: address})
				// A queued request looks like a direct one at the end of the animation.
				if !s.realPlay && !s.hasManyControlStates() && s.canQueue(s.runners[i].view, m) {
					steps = append(steps, &model.Step{Queue: target, Machine: address})
				}
			}
			for _, target := range s.inputs.enteredByGame[m.Definition()] {
				steps = append(steps, &model.Step{TargetState: target, Force: true, CallerPriority: s.inputs.topPriority, Machine: address})
			}
			address = append(slices.Clip(address), model.Label(m.State()))
		}
	}
	if len(at.machines) > 1 {
		return distinct(steps)
	}
	return steps
}

// sendsItself reports whether the machines in scope send an event to each other.
func (s *search) sendsItself(name model.EventName) bool {
	if s.ownEvents == nil {
		s.ownEvents = map[model.EventName]bool{}
		// A region may lack some of the tracks that send an event.
		hasSenders := len(s.scope) > 1 && (s.region == nil || s.region.tracks == nil)
		for _, track := range s.scope {
			for _, m := range s.machinesOn(track) {
				for _, a := range m.Actions() {
					if a.Do == model.DoSend && !a.Value.IsLink() && (a.To == model.ToSelf || a.To == model.ToTracks && hasSenders) {
						s.ownEvents[model.Fold(model.EventName(a.Value.Text))] = true
					}
				}
			}
		}
		// A state defers an event because it can come at any time, and so from outside too.
		for _, m := range s.machines {
			for _, state := range m.Effective {
				for _, deferred := range state.DeferredEvents {
					delete(s.ownEvents, model.Fold(deferred))
				}
			}
		}
	}
	return name != "" && s.ownEvents[model.Fold(name)]
}

// isBound reports whether one of a definition's bindings requests a state.
func (j *job) isBound(def *model.Definition, target model.StateName) bool {
	return def.FocusAware && (model.Same(def.FocusGainedState, target) || model.Same(def.FocusLostState, target)) ||
		slices.ContainsFunc(j.machines[def].Requests(), func(r model.Request) bool { return model.Same(r.TargetState, target) })
}

// canQueue reports whether a queued request is worth trying. It differs from a plain one only in going first when
// several changes are due at the same time.
func (s *search) canQueue(view *inspect.SearchView, m runtime.Machine) bool {
	_, playing := m.Progress()
	return playing && view.DependsOnTime(m)
}

// appendName appends the names that are not empty and not already in the list, ignoring case.
func appendName[N ~string](names []N, more ...N) []N {
	for _, name := range more {
		if !model.IsNone(name) && !slices.ContainsFunc(names, func(other N) bool { return model.Same(other, name) }) {
			names = append(names, name)
		}
	}
	return names
}
