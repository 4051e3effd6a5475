package program

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
)

// Options has the fields of runtime.Options, which documents them.
type Options struct {
	AsUnreal     bool
	InitialState model.StateName
	Structural   bool
}

// compiler fills in a program. A read-only compiler compiles one state for a running machine, and must not change the program.
type compiler struct {
	*Program
	readOnly bool
	// stepTracks collects the tracks of texts and images, whose slots are added last.
	stepTracks *[]stepTrack
}

// Compile compiles a definition, a group or a widget that has no validation errors.
// It reports false if the options name an initial state that the first track cannot start in.
func Compile(bundle *model.Bundle, options Options) (*Program, bool) {
	p := compileOn(bundle, bundle.Root.PartTree(), options)
	p.compileScreen()
	p.finishTree()
	if model.IsNone(options.InitialState) {
		return p, true
	}
	first := &p.Tracks[0]
	first.Initial = first.Top.FindState(options.InitialState)
	return p, first.Initial != nil && !first.Initial.IsConduit
}

// CompileAlone compiles the machines of a bundle's root for any widget, and leaves out that widget's instances.
func CompileAlone(bundle *model.Bundle, tree *model.PartTree, options Options) *Program {
	p := compileOn(bundle, tree, options)
	p.finishTree()
	return p
}

// finishTree gives the part tree what it needs to draw the definitions' own clips.
func (p *Program) finishTree() {
	p.linkDefinitionImages()
	if clips := family.Clips(p.Bundle.Root); len(clips) > 0 {
		p.Tree = new(*p.Tree)
		p.Tree.DefinitionClips = clips // layout finds their texts' translations there
	}
}

// compileOn compiles the machines of a bundle's root for a widget, without that widget's instances.
func compileOn(bundle *model.Bundle, tree *model.PartTree, options Options) *Program {
	p := &Program{Bundle: bundle, Options: options, Tree: tree}
	p.definitions, p.definitionImages = map[*model.File]*Definition{}, map[int]model.LinkResult{}
	c := compiler{Program: p, stepTracks: new([]stepTrack)}
	families := family.Of(bundle.Root)
	if bundle.Root.Document.FileKind() == model.WidgetFile {
		families = []family.Family{{family.Read(&model.File{Document: &model.Definition{}})}}
	}
	c.compileWidget(families)
	c.compileFamilies(families)
	c.compileSteps()
	c.finishSlots()
	c.FocusField = slices.IndexFunc(c.Fields, FieldName{model.PointerViewModel, model.PointerFocused}.Same)
	if c.FocusField >= 0 {
		c.FieldDefaults[c.FocusField] = model.Bool(false)
	}
	c.FocusedPartField = slices.IndexFunc(c.Fields, FieldName{model.PointerViewModel, model.PointerFocusedPart}.Same)
	if c.FocusedPartField >= 0 {
		c.FieldDefaults[c.FocusedPartField] = model.Text(model.None)
	}
	if group, ok := bundle.Root.Document.(*model.Group); ok {
		for i, track := range group.Tracks {
			c.Tracks[i].Name = track.Name
		}
	}
	return p
}

func (c compiler) compileFamilies(families []family.Family) {
	var definitions []*Definition
	for _, machines := range families {
		for _, key := range machines.Keys() {
			c.Keys.add(key.Name)
		}
		for _, machine := range machines {
			if c.definitions[machine.File] == nil {
				d := &Definition{Definition: machine.Definition, Source: machine}
				c.definitions[machine.File] = d
				definitions = append(definitions, d)
			}
		}
	}
	for _, d := range definitions {
		c.compileDefinition(d)
	}
	c.BoundKeys, c.BoundFields = make([]bool, len(c.Keys.List)), make([]bool, len(c.Fields))
	for _, d := range definitions {
		for _, binding := range d.Bindings {
			c.BoundKeys[binding.Key], c.BoundFields[binding.Field] = true, true
		}
	}
	for _, machines := range families {
		top := c.definitions[machines[0].File]
		track := Track{Top: top, Initial: top.Initial, KeyTypes: map[int]model.KeyType{}}
		for _, key := range machines.Keys() {
			track.KeyTypes[c.Keys.Index(key.Name)] = key.Type
		}
		c.Tracks = append(c.Tracks, track)
	}
}

func (c compiler) compileDefinition(d *Definition) {
	d.States = make([]State, len(d.Source.Effective))
	for i, isDeadEnd := range d.Source.DeadEnds() {
		source := d.Source.Effective[i]
		d.stateNames.add(source.StateName)
		d.States[i] = State{
			State: source.State, StateName: source.StateName, Index: i, IsDeadEnd: isDeadEnd,
			IsConduit: source.Kind == model.KindConduit, Restarts: source.ReEnterPolicy == model.ReEnterRestart,
			HasLinkedParameters: hasLinkedParameters(source),
		}
	}
	d.Initial = d.FindState(d.InitialState)
	d.OwnClips = c.compileClips(d.Clips, d.Source.File)
	c.compileTransitions(d)
	for i, source := range d.Source.Effective {
		d.States[i].Class = c.compileClass(source)
		c.compileState(d, &d.States[i], source)
	}
	for _, declared := range d.Blackboard {
		if !model.IsNone(declared.Key) {
			constant, _ := declared.Default.As(declared.Type)
			d.Defaults = append(d.Defaults, KeyDefault{c.Keys.add(declared.Key), constant})
		}
	}
	for _, b := range d.ViewModelBindings {
		field := c.addField(FieldName{b.WidgetViewModelProperty, b.ViewModelField}, model.Value{})
		d.Bindings = append(d.Bindings, FieldBinding{field, c.Keys.add(b.BlackboardKey), b.Direction})
		d.HasTwoWayBindings = d.HasTwoWayBindings || b.Direction == model.TwoWay
	}
	for _, mapping := range d.TagPropertyMap {
		if !model.IsNone(mapping.Key) {
			d.TagKeys = append(d.TagKeys, TagKey{mapping.Tag, c.Keys.add(mapping.Key)})
			c.MapsTags = true
		}
	}
}

func (c compiler) compileTransitions(d *Definition) {
	byPriority := func(a, b *model.Transition) int { return cmp.Compare(a.Priority, b.Priority) }
	// One array holds them all, so that they are close together in memory.
	compiled := make([]Transition, len(d.Transitions))
	for i, source := range slices.SortedStableFunc(slices.Values(d.Transitions), byPriority) {
		compiled[i] = c.compileTransition(d, source)
		t, from := &compiled[i], d.FindState(source.FromState)
		if from != nil {
			from.Outgoing = append(from.Outgoing, t)
		}
		switch {
		case from == nil && t.Trigger == model.TriggerManual:
			t.To.RequestsFromAny = append(t.To.RequestsFromAny, t)
		case from == nil:
			d.FromAny.add(t)
		case from.IsConduit:
			for _, r := range t.Rules {
				if r.FollowsClock() {
					d.ConduitRules = append(d.ConduitRules, r)
				}
			}
		case t.Trigger == model.TriggerManual:
			from.Requests = append(from.Requests, t)
		default:
			from.Own.add(t)
		}
	}
	for i := range d.States {
		slices.SortStableFunc(d.States[i].Requests, func(a, b *Transition) int { return a.To.Index - b.To.Index })
	}
}

func (l *Transitions) add(t *Transition) {
	switch t.Trigger {
	case model.TriggerOnEvent:
		l.Event = append(l.Event, t)
	case model.TriggerOnAnimationFinished:
		l.Finish = append(l.Finish, t)
	case model.TriggerAuto:
		l.Auto = append(l.Auto, t)
	case model.TriggerTimed, model.TriggerCondition:
		l.Watched = append(l.Watched, t)
	case model.TriggerManual:
	}
}

// All returns the transitions of every list.
func (l *Transitions) All() []*Transition { return slices.Concat(l.Event, l.Finish, l.Auto, l.Watched) }

func (c compiler) compileTransition(d *Definition, source *model.Transition) Transition {
	t := Transition{
		Transition: source, To: d.FindState(source.ToState), FromAny: model.IsNone(source.FromState),
		Actions: c.compileActions(source.Actions), MatchAny: source.RuleMatchMode == model.MatchAny,
		HasTagsOrFunction: len(source.RequiredTags)+len(source.BlockedTags) > 0 || !model.IsNone(source.ConditionFunctionName),
	}
	if source.Trigger == model.TriggerTimed {
		t.Delay = source.Delay.Duration()
	}
	if !c.Options.AsUnreal {
		t.Blend = source.BlendTime.Duration()
	}
	for _, parameter := range source.ConditionParameters {
		t.Arguments = append(t.Arguments, Argument{Name: parameter.Key, Constant: parameter.Value, Source: c.linkedKey(parameter.Value)})
	}
	for i := range source.Rules {
		r := CompileRule(&source.Rules[i])
		if r.Source.ReadsKey() {
			r.Key = c.Keys.add(r.Original.Key)
		}
		t.Rules = append(t.Rules, r)
	}
	if c.Options.Structural && !rulesChoose(source, d.FindState(source.FromState)) {
		t.Rules, t.HasTagsOrFunction = nil, false
	}
	return t
}

// rulesChoose reports whether a transition's rules choose when or where the machine goes, rather than whether it may go.
func rulesChoose(t *model.Transition, from *State) bool {
	return t.Trigger == model.TriggerCondition || t.Trigger == model.TriggerAuto || t.Trigger == model.TriggerTimed ||
		from != nil && from.IsConduit
}
