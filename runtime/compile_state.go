package runtime

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/family"
)

// compileState fills in what a state does. Its edges are already in place.
func (c compiler) compileState(d *definition, s *state, source family.State) {
	s.State = source.State
	// Validation has seen every value but those that a class reads from the blackboard.
	if s.rate = source.PlaybackRate; !(s.rate > 0) {
		s.rate = 1
	}
	s.startTime, s.curveDuration = max(source.StartTime.Duration(), 0), max(source.CurveAtlasDuration.Duration(), 0)
	s.clipName = model.Fold(source.AnimationName)
	if s.clip = c.clips[s.clipName]; c.widget == nil && s.clipName != "" {
		s.clip = unmockedClip
	}
	s.curves = c.compileCurves(d, source)
	s.timer, s.timerTarget, s.timerEdge = 0, nil, nil
	if source.HasTimer() {
		s.timer, s.timerTarget = source.AutoTransitionDelay.Duration(), d.state(source.AutoTransitionState)
		if at := slices.IndexFunc(s.waysOut, func(e *edge) bool { return e.to == s.timerTarget }); at >= 0 {
			s.timerEdge = s.waysOut[at]
		}
	}
	s.onEnter, s.onExit = c.compileActions(source.OnEnter), c.compileActions(source.OnExit)
	s.handlers, s.notifies, s.windows = nil, nil, nil
	for _, h := range source.InternalEvents {
		s.handlers = append(s.handlers, handler{h.EventName, c.compileActions(h.Actions)})
	}
	for i, n := range source.Notifies {
		s.notifies = append(s.notifies, notify{&source.Notifies[i], n.Time.Duration()})
	}
	for i, w := range source.TagWindows {
		s.windows = append(s.windows, window{&source.TagWindows[i], w.Start.Duration(), w.End.Duration()})
	}
	_, child := source.Child()
	s.child = c.machines[child]
	s.bare = s.class == nil && !s.actsOnEntry() && !s.actsOnExit() && !s.actsByItself() && !d.fromAny.fireByThemselves()
}

func (s *state) actsOnEntry() bool {
	return s.EntryFunctionName != "" || len(s.onEnter) > 0 || s.EntryInputContext != "" || s.child != nil
}

func (s *state) actsOnExit() bool {
	return s.ExitFunctionName != "" || len(s.onExit) > 0 || s.ExitInputContext != ""
}

func (s *state) actsByItself() bool {
	return s.clipName != "" || s.PlaysWithoutClip() || s.timerTarget != nil || s.own.fireByThemselves()
}

var unmockedClip = &clip{length: model.UnmockedClipLength.Duration()}

func (c compiler) compileActions(actions []model.Action) []action {
	var compiled []action
	for _, a := range actions {
		if a.Do == model.DoAdd || a.Do == model.DoHold {
			a.Value, _ = a.Value.As(model.TypeFloat) // it may be a number in quotes
		}
		next := action{verb: a.Do, constant: ValueOf(a.Value)}
		if a.Do.WritesKey() {
			if model.IsNone(a.Key) {
				continue
			}
			next.key = c.keyRef(a.Key)
		}
		next.source = c.sourceOf(a.Value)
		if a.Do == model.DoHold && !c.frozen {
			c.holds = true
		}
		compiled = append(compiled, next)
	}
	return compiled
}

// sourceOf returns the key that a value is linked to, or nil.
func (c compiler) sourceOf(value model.Value) *keyRef {
	if value.Kind != model.KeyValue || model.IsNone(value.Text) {
		return nil
	}
	source := c.keyRef(model.KeyName(value.Text))
	return &source
}

func (c compiler) compileClass(source family.State) *stateClass {
	if source.Class == nil {
		return nil
	}
	class := &stateClass{name: model.Fold(source.ClassName())}
	for _, given := range source.Arguments() {
		constant := given.Value
		if constant.IsLink() {
			constant, _ = given.Default.As(given.Type)
		}
		typed, fits := ValueOf(constant).as(given.Type)
		if !fits {
			typed, _ = Value{}.as(given.Type)
		}
		class.arguments = append(class.arguments, argument{given.Name, typed, c.sourceOf(given.Value)})
	}
	return class
}

func (c compiler) keyRef(name model.KeyName) keyRef {
	if c.frozen {
		return keyRef{c.keys.index(name), name}
	}
	return keyRef{c.keys.add(name), name}
}
