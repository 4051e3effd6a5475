package tester

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
)

// This file says which machines, values and inputs matter to a requirement, for those who search for a breach.

// Allows reports whether the requirements must still hold after a step. They need not hold after a step that bypasses the machines'
// design: a forced change of state, a write to a key that a machine owns, or an event that a machine normally gets from another machine.
func (set *Requirements) Allows(outermost runtime.Machine, step *model.Step) bool {
	if slices.ContainsFunc(set.All, func(r *Requirement) bool { return r.Input != nil && r.startsWith(step) }) {
		return true
	}
	if step.GoBack || step.Stop || step.Recycle || step.RestoreSnapshot != "" || step.Hold != nil || step.LinkLayer != "" {
		return false
	}
	if !step.Force && len(step.Set) == 0 && model.IsNone(step.Event) {
		return true
	}
	addressed, err := Addressed(outermost, step.Machine)
	if err != nil || addressed.Definition() == nil {
		return false
	}
	if step.Force {
		state := addressed.Definition().State(step.TargetState)
		return state != nil && state.EnteredByGame
	}
	// A step for a whole group is allowed if the tracks that react to it may get it.
	return !slices.ContainsFunc(set.machines, func(m screenMachine) bool {
		isAddressed := m.Instance == addressed.InstanceName() &&
			(len(step.Machine) == 0 || m.Instance != "" || model.Same(m.In(outermost).TrackName(), addressed.TrackName()))
		return isAddressed && (containsName(set.incoming[m.Place], step.Event) ||
			slices.ContainsFunc(step.Set, func(entry model.Entry[model.KeyName, model.Value]) bool {
				return containsName(set.ownedKeys[m.Family[0].Definition], entry.Key)
			}))
	})
}

// findIncoming notes which of the events that each machine handles come from other machines.
func (set *Requirements) findIncoming() {
	var toNested, toParent []model.EventName
	for _, m := range xslices.DistinctBy(set.machines, screenMachine.File) {
		toNested = append(toNested, m.SentEvents(model.ToInstances, model.ToSiblings)...)
		toParent = append(toParent, m.SentEvents(model.ToParent)...)
	}
	for _, m := range set.machines {
		var sent []model.EventName
		if m.tree.HasMachines() {
			sent = toParent
		}
		if m.Instance != "" {
			sent = slices.Concat(sent, toNested)
		}
		for _, other := range set.machines {
			if m.Instance == "" && other.Instance == "" && other.Track != m.Track {
				sent = slices.Concat(sent, other.SentEvents(model.ToTracks))
			}
		}
		set.incoming[m.Place] = xslices.Filter(m.HandledEvents(), func(event model.EventName) bool { return containsName(sent, event) })
	}
}

// screenMachine is a top machine of a program.
type screenMachine struct {
	Place
	family.Family
	address []model.Label
	// tree is the machine's widget, and parts gives the index of each of its parts in the outermost widget.
	tree  *model.PartTree
	parts []int
}

func screenMachines(program *runtime.Program) (all []screenMachine) {
	tree := program.PartTree()
	for i, track := range program.Bundle().Root.Tracks() {
		m := screenMachine{Place: Place{Track: i}, Family: family.All(track.Value), tree: tree, parts: xslices.Range(len(tree.Parts))}
		if program.IsGroup() {
			m.address = []model.Label{model.Label(track.Key)}
		}
		all = append(all, m)
	}
	for _, inner := range family.Instances(tree) {
		if inner.Definition != nil {
			all = append(all, screenMachine{
				Place{Instance: inner.Name}, family.All(inner.Definition), []model.Label{model.Label(inner.Name)}, inner.Tree, inner.Parts,
			})
		}
	}
	return all
}

// dependsOn reports whether a condition's result can depend on a property of a part of the outermost widget.
func (c *condition) dependsOn(tree *model.PartTree, part int, target model.Target) bool {
	if c.Target != nil {
		return *c.Target == target && slices.Contains(c.parts, part)
	}
	onlyMoves := target.Info().Type == model.VectorTarget || target.Info().Type == model.MarginTarget
	return c.needsPose() && !onlyMoves && slices.ContainsFunc(c.parts, func(asked int) bool { return tree.IsInside(asked, part) })
}

// dependsOn reports whether the requirement can depend on a property of the parts that a machine calls by a name.
func (r *Requirement) dependsOn(m *screenMachine, name model.PartName, target model.Target) bool {
	return slices.ContainsFunc(m.tree.Widget.Select(name), func(part int) bool {
		return slices.ContainsFunc(r.conditions(), func(c *condition) bool {
			return c.dependsOn(r.set.program.PartTree(), m.parts[part], target)
		})
	})
}

// isAnimatedBy reports whether a machine's states write a property that the requirement depends on.
func (r *Requirement) isAnimatedBy(m *screenMachine) bool {
	isWritten := func(b model.CurveBinding) bool { return r.dependsOn(m, b.WidgetName, b.Target) }
	isKeyed := func(t model.ClipTrack) bool { return r.dependsOn(m, t.WidgetName, t.Target) }
	for _, machine := range m.Family {
		for _, state := range machine.Effective {
			clip := state.Clip(m.tree.Widget)
			if slices.ContainsFunc(state.CurveAtlasBindings, isWritten) || clip != nil && slices.ContainsFunc(clip.Tracks, isKeyed) {
				return true
			}
		}
	}
	return false
}

// bindings returns the property bindings of a machine's own widget that the requirement depends on.
func (r *Requirement) bindings(m *screenMachine) (bindings []model.PropertyBinding) {
	for _, part := range m.tree.Parts {
		if part.Source != nil {
			bindings = append(bindings, xslices.Filter(part.Bindings, func(b model.PropertyBinding) bool {
				return r.dependsOn(m, part.Name, b.Target)
			})...)
		}
	}
	return bindings
}

// Cases yields the smallest requirements that together mean the same: Never, each of Always, each pair of AtMostOne, and Then.
// Each depends on fewer machines than the whole, and so is far quicker to search.
func (r *Requirement) Cases() iter.Seq[*Requirement] {
	return func(yield func(*Requirement) bool) {
		bare := *r
		bare.never, bare.always, bare.atMostOne, bare.then, bare.Input = nil, nil, nil, nil, nil
		with := func(set func(*Requirement)) bool {
			one := bare
			set(&one)
			return len(one.conditions()) == 0 || yield(&one)
		}
		goesOn := with(func(one *Requirement) { one.never = r.never }) &&
			with(func(one *Requirement) { one.then, one.Input = r.then, r.Input })
		for _, c := range r.always {
			goesOn = goesOn && with(func(one *Requirement) { one.always = []*condition{c} })
		}
		for i, second := range r.atMostOne {
			for _, first := range r.atMostOne[:i] {
				goesOn = goesOn && with(func(one *Requirement) { one.atMostOne = []*condition{first, second} })
			}
		}
	}
}

// Influences is what a search for a breach of one requirement must cover.
type Influences struct {
	// Places holds the machines that the requirement asks about, and those that can affect them.
	Places []Place
	// Inputs holds the steps that only the requirement calls for: its own input, and the writes and the focus that it can notice.
	Inputs []*model.Step

	requirement *Requirement
	keys        []watchedKey
	// readsFields is set if a property that matters is bound to a view model.
	readsFields bool
}

// watchedKey is a key that matters. Numbers that are farther from zero than limit all behave alike.
type watchedKey struct {
	Place
	name  model.KeyName
	limit float64
}

// copies identifies the nested widgets that run one definition, or a single track.
type copies struct {
	file  *model.File
	track int
}

// Influences finds what can affect the requirement.
func (r *Requirement) Influences() *Influences {
	return r.influences(func(from, to *screenMachine) bool { return from.sharesFields(to) || len(from.eventsFor(to)) > 0 })
}

// InfluencesWithoutSenders is like [Requirement.Influences], but leaves out the machines that matter only by the events that they send.
// It returns those events, which a search must try at any time.
func (r *Requirement) InfluencesWithoutSenders() (in *Influences, events []model.EventName) {
	in = r.influences((*screenMachine).sharesFields)
	isIncluded := func(m screenMachine) bool { return slices.Contains(in.Places, m.Place) }
	for _, to := range xslices.Filter(r.set.machines, isIncluded) {
		for _, from := range r.set.machines {
			if !isIncluded(from) {
				events = append(events, from.eventsFor(&to)...)
			}
		}
	}
	return in, xslices.Distinct(events)
}

func (r *Requirement) influences(affects func(from, to *screenMachine) bool) *Influences {
	in, all := &Influences{requirement: r}, r.set.machines
	if r.Input != nil {
		in.Inputs = append(in.Inputs, r.Input)
	}
	named := xslices.IndexesFunc(all, func(m screenMachine) bool {
		return r.asksAbout(&m) || r.isAnimatedBy(&m) || len(r.bindings(&m)) > 0
	})
	included := xslices.Reachable(named, func(to int) []int {
		// Copies of one nested widget send the same events, so one stands for all.
		senders := xslices.IndexesFunc(all, func(from screenMachine) bool { return affects(&from, &all[to]) })
		return xslices.DistinctBy(senders, func(i int) copies { return copies{all[i].File(), all[i].Track} })
	})
	slices.Sort(included)
	for _, i := range xslices.Distinct(included) {
		in.Places = append(in.Places, all[i].Place)
		in.addKeys(&all[i])
	}
	for _, c := range r.conditions() {
		if c.Is != nil && *c.Is == model.PartFocused {
			in.addFocus(c)
		}
	}
	return in
}

// File returns the file of the top machine.
func (m screenMachine) File() *model.File { return m.Family[0].File }

func (r *Requirement) asksAbout(m *screenMachine) bool {
	if r.File.Document.FileKind() == model.DefinitionFile && r.owner.places[0] == m.Place {
		return true
	}
	return slices.ContainsFunc(r.conditions(), func(c *condition) bool { return slices.Contains(c.places, m.Place) })
}

// sharesFields reports whether a machine writes a view model of the widget that it shares with another.
func (m screenMachine) sharesFields(other *screenMachine) bool {
	writesField := func(b model.ViewModelBinding) bool { return b.Direction != model.ViewModelToBlackboard }
	return m.Instance == other.Instance && slices.ContainsFunc(m.Family, func(machine *family.Machine) bool {
		return slices.ContainsFunc(machine.ViewModelBindings, writesField)
	})
}

// eventsFor returns the events that another machine handles, and that this one may send it. An event whose name comes from a key may
// be any of them.
func (m screenMachine) eventsFor(other *screenMachine) []model.EventName {
	var sends []model.Action
	for _, machine := range m.Family {
		sends = append(sends, xslices.Filter(machine.Actions(), func(a model.Action) bool {
			return a.Do == model.DoSend && m.reaches(other, a.To)
		})...)
	}
	return xslices.Filter(other.HandledEvents(), func(event model.EventName) bool {
		return slices.ContainsFunc(sends, func(a model.Action) bool {
			return a.Value.IsLink() || model.Same(event, model.EventName(a.Value.Text))
		})
	})
}

// reaches reports whether another machine may be among a kind of recipients of this one.
func (m screenMachine) reaches(other *screenMachine, to model.Recipient) bool {
	holds := func(outer, inner model.PartName) bool {
		return outer != inner && family.IsAtOrUnder(inner, model.Label(outer))
	}
	switch to {
	case model.ToInstances:
		return holds(m.Instance, other.Instance)
	case model.ToParent:
		return holds(other.Instance, m.Instance)
	case model.ToSiblings:
		return m.Instance != "" && other.Instance != ""
	case model.ToTracks:
		return m.Instance == other.Instance
	default:
		return false
	}
}

func (in *Influences) addFocus(c *condition) {
	tree := in.requirement.set.program.PartTree()
	in.Inputs = append(in.Inputs, &model.Step{Focus: new(true)}, &model.Step{Focus: new(false)})
	for _, part := range c.parts {
		in.Inputs = append(in.Inputs, &model.Step{Focus: new(true), WidgetName: tree.Parts[part].Name})
	}
}

// addKeys watches the keys of one machine that the requirement reads, and adds inputs that write those keys and the fields that it
// reads. For a nested widget's machine, it does the same for the keys that the machine's rules read.
func (in *Influences) addKeys(m *screenMachine) {
	for _, c := range in.requirement.conditions() {
		if !model.IsNone(c.Key) && slices.Contains(c.places, m.Place) {
			in.addKey(m, c.Key, c.Value)
		}
	}
	for _, b := range in.requirement.bindings(m) {
		constants := append(xslices.Map(b.Cases, func(c model.BindingCase) model.Value { return c.When }), model.Value{})
		for _, c := range in.requirement.conditions() {
			if c.Target != nil && *c.Target == b.Target {
				constants = append(constants, c.Value)
			}
		}
		for _, constant := range constants {
			if !model.IsNone(b.Key) {
				in.addKey(m, b.Key, constant)
				continue
			}
			in.readsFields = true
			for _, value := range valuesAround(constant, b.Target.ValueType()) {
				step := SetFieldStep(b.ViewModel, b.Field, value)
				step.Machine = m.address
				in.Inputs = append(in.Inputs, &step)
			}
		}
	}
	for i := 0; i < len(m.Family) && m.Instance != ""; i++ {
		for _, t := range m.Family[i].Transitions {
			for _, rule := range xslices.Filter(t.Rules, func(rule model.Rule) bool { return rule.Source.ReadsKey() }) {
				in.addKey(m, rule.Key, rule.Value)
			}
		}
	}
}

func (in *Influences) addKey(m *screenMachine, name model.KeyName, constant model.Value) {
	t, _ := runtime.ValueOf(constant).Type()
	if key, typed := xslices.Find(m.Keys(), func(key family.Key) bool { return model.Same(key.Name, name) }); typed {
		t = key.Type
	}
	constant, _ = constant.As(t)
	in.keys = append(in.keys, watchedKey{m.Place, name, math.Abs(constant.Number) + 1})
	for _, value := range valuesAround(constant, t) {
		in.Inputs = append(in.Inputs, new(SetKeyStep(m.address, name, value)))
	}
}

// valuesAround returns a value on each side of a comparison with a constant. A constant of another type keeps its own.
func valuesAround(constant model.Value, t model.KeyType) []model.Value {
	if constant.Kind == model.NoValue {
		constant.Kind = t.ValueKind()
	}
	switch constant.Kind {
	case model.BoolValue:
		return []model.Value{model.Bool(true), model.Bool(false)}
	case model.NumberValue:
		return xslices.Map([]float64{constant.Number, math.Floor(constant.Number) + 1, math.Ceil(constant.Number) - 1}, model.Number)
	default:
		return []model.Value{constant, model.Text(constant.Text + "Other")}
	}
}

// AppendKey appends to a search's key what the requirement can tell apart in the outermost machine, besides its control state.
func (in *Influences) AppendKey(key []byte, m runtime.Machine) []byte {
	at := in.requirement.set.at.set(m)
	for _, c := range in.requirement.conditions() {
		// A condition on the pose changes while nothing else does, so only its result at rest tells two paths apart.
		key = append(key, byte(model.Bool((!c.needsPose() || in.requirement.isAtRest(m)) && at.holds(c)).Number))
	}
	for _, watched := range in.keys {
		value := watched.In(m).Get(watched.name).Constant()
		value.Number = math.Round(max(-watched.limit, min(value.Number, watched.limit))*1e6) / 1e6
		key = append(append(key, value.String()...), 0)
	}
	for i := 0; i < len(in.Places) && in.readsFields; i++ {
		key = fmt.Append(key, in.Places[i].In(m).ViewModels())
	}
	return key
}
