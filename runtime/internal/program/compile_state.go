package program

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
)

// placeholderClip is played for any clip name when there is no widget.
var placeholderClip = &Clip{Length: model.UnmockedClipLength.Duration()}

// FindClip returns the widget's clip that a name plays when no layer replaces it, or nil.
func (p *Program) FindClip(name model.ClipName) *Clip {
	if p.Widget == nil {
		return placeholderClip
	}
	return p.Clips[model.Fold(name)]
}

// WithArguments returns a copy of a state that is compiled with the values that its linked parameters have now.
func (p *Program) WithArguments(d *Definition, s *State, read func(model.KeyName) model.Value) *State {
	entered := *s
	compiler{Program: p, readOnly: true}.compileState(d, &entered, family.Inherit(d.Source.File, d.Source.States[s.Index], read))
	return &entered
}

func hasLinkedParameters(s family.State) bool {
	isLink := func(p model.Entry[model.ParameterName, model.Value]) bool { return p.Value.Kind == model.KeyValue }
	return s.Class != nil && slices.ContainsFunc(s.Own.Parameters, isLink)
}

// compileState fills in what a state does. Its transitions must be compiled already.
func (c compiler) compileState(d *Definition, s *State, source family.State) {
	s.State = source.State
	// A value that a class reads from the blackboard has not been validated, so it is clamped here.
	s.Rate = 1
	if source.PlaybackRate > 0 {
		s.Rate = source.PlaybackRate
	}
	s.StartTime = max(source.StartTime.Duration(), 0)
	s.CurveDuration = max(source.CurveAtlasDuration.Duration(), 0)
	s.ClipName, s.Clip = model.Fold(source.AnimationName), nil
	if s.ClipName != "" {
		s.Clip = cmp.Or(d.OwnClips[s.ClipName], c.FindClip(s.ClipName))
	}
	s.Curves = c.compileCurves(d, source)
	s.Timer, s.TimerTarget, s.TimerTransition = 0, nil, nil
	if source.HasTimer() {
		s.Timer, s.TimerTarget = source.AutoTransitionDelay.Duration(), d.FindState(source.AutoTransitionState)
		at := slices.IndexFunc(s.Outgoing, func(t *Transition) bool { return t.To == s.TimerTarget })
		if at >= 0 {
			s.TimerTransition = s.Outgoing[at]
		}
	}
	s.OnEnter, s.OnExit = c.compileActions(source.OnEnter), c.compileActions(source.OnExit)
	s.Handlers, s.Notifies, s.Windows = nil, nil, nil
	for _, h := range source.InternalEvents {
		s.Handlers = append(s.Handlers, Handler{h.EventName, c.compileActions(h.Actions)})
	}
	for i, n := range source.Notifies {
		s.Notifies = append(s.Notifies, Notify{&source.Notifies[i], n.Time.Duration()})
	}
	for i, w := range source.TagWindows {
		s.Windows = append(s.Windows, Window{&source.TagWindows[i], w.Start.Duration(), w.End.Duration()})
	}
	_, child := source.Child()
	s.Child = c.definitions[child]
}

// OperandOf returns an action's value. An amount may be written as a number in quotes.
func OperandOf(a model.Action) model.Value {
	if a.Do == model.DoAdd || a.Do == model.DoHold {
		a.Value, _ = a.Value.As(model.TypeFloat)
	}
	return a.Value
}

func (c compiler) compileActions(actions []model.Action) (compiled []Action) {
	for _, a := range actions {
		next := Action{Verb: a.Do, Constant: OperandOf(a)}
		if a.Do.WritesKey() {
			if model.IsNone(a.Key) {
				continue
			}
			next.Key = c.keyRef(a.Key)
		}
		next.Source = c.linkedKey(a.Value)
		if a.Do == model.DoSend && a.To != model.ToSelf {
			next.Address = &Address{
				To: a.To, Parts: c.Widget.Select(a.WidgetName), Sibling: a.Sibling, Track: a.Track, Stagger: max(0, a.Stagger.Duration()),
			}
		}
		if a.Do == model.DoHold && !c.readOnly {
			c.HasHoldActions = true
		}
		compiled = append(compiled, next)
	}
	return compiled
}

func (c compiler) compileClass(source family.State) *Class {
	if source.Class == nil {
		return nil
	}
	class := &Class{Name: model.Fold(source.ClassName())}
	for _, given := range source.Arguments() {
		constant := given.Value
		if constant.IsLink() {
			constant, _ = given.Default.As(given.Type)
		}
		class.Arguments = append(class.Arguments, Argument{given.Name, given.Type, constant, c.linkedKey(given.Value)})
	}
	return class
}

// linkedKey returns the key that a value is linked to, or nil.
func (c compiler) linkedKey(value model.Value) *KeyRef {
	if value.Kind != model.KeyValue || model.IsNone(value.Text) {
		return nil
	}
	return new(c.keyRef(model.KeyName(value.Text)))
}

func (c compiler) keyRef(name model.KeyName) KeyRef {
	if c.readOnly {
		return KeyRef{c.Keys.Index(name), name}
	}
	return KeyRef{c.Keys.add(name), name}
}
