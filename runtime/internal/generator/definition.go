package generator

import (
	"wbpsm/model"
)

// Request returns a request for a state.
func (g *Generator) Request() model.Request {
	return model.Request{TargetState: inAnyCase(g, States...), Force: g.OneIn(3), CallerPriority: g.IntN(2)}
}

// asset returns one of the ways to write an asset's name.
func (g *Generator) asset(name model.Asset) model.Asset {
	path := "/Game/Input/" + name + "." + name
	return OneOf(g, name, name, path, "Class'"+path+"'")
}

func (g *Generator) definition(childDepth int) *model.File {
	def := &model.Definition{
		InitialState: States[0], Curves: []model.Curve{g.curve("Curve"), g.curve("Other")}, Blackboard: g.blackboard(),
		UnanimatedProperties: model.UnanimatedProperties(g.IntN(2)), FollowsGameTime: g.OneIn(3),
	}
	file := g.File(def)
	g.addBindings(def)
	if g.rarely(3) {
		def.Clips = []model.Clip{g.clip(file, OneOf(g, clips...))}
	}
	var child *model.File
	for _, name := range States {
		s := g.state(name)
		if g.Linked && g.OneIn(2) {
			s = OneOf(g, s, model.NewState(name), model.NewState(name))
			g.giveLinkedClass(file, s)
		} else if g.rarely(6) {
			s.StateClass, s.Parameters = Link(file, g.simpleClass()), g.arguments()
		}
		if childDepth > 0 && g.rarely(4) {
			if child == nil || g.OneIn(2) {
				child = g.definition(childDepth - 1)
			}
			s.SubMachineDefinition, s.SubMachineMode, s.ResumeSubMachine = Link(file, child), model.SubMachineMode(g.IntN(3)), g.OneIn(2)
		}
		def.States = append(def.States, s)
	}
	def.Transitions = UpTo(g, 16, g.Transition)
	return file
}

func (g *Generator) blackboard() []model.BlackboardKey {
	keys := []model.BlackboardKey{{Key: "Level", Type: model.TypeFloat}, {Key: "Flag", Type: model.TypeBool}}
	for _, key := range []model.BlackboardKey{
		{Key: "Count", Type: model.TypeInt, Default: model.Number(2)}, {Key: "Word", Type: model.TypeName, Default: model.Text("Ping")},
		{Key: "Line", Type: model.TypeString}, {Key: "Thing", Type: model.TypeObject},
	} {
		if g.OneIn(2) {
			keys = append(keys, key)
		}
	}
	if g.Linked {
		keys = append(keys, g.linkedKeys()...)
	}
	return keys
}

func (g *Generator) addBindings(def *model.Definition) {
	def.FocusAware, def.FocusGainedState, def.FocusLostState = g.OneIn(2), "B", OneOf[model.StateName](g, "A", "A", "")
	def.Activation = model.Activation{ActivatedState: "C", DeactivatedState: "A", Force: g.OneIn(2)}
	def.InputBindings = UpTo(g, 2, func() model.InputBinding {
		return model.InputBinding{InputAction: g.asset("Accept"), TriggerEvent: g.triggerEvent(), Request: g.Request()}
	})
	def.PointerBindings = UpTo(g, 4, func() model.PointerBinding {
		binding := model.PointerBinding{Event: model.PointerEvent(g.IntN(4)), WidgetName: OneOf(g, "", OneOf(g, parts...))}
		if g.OneIn(3) {
			binding.Key, binding.Value = "Free", g.value()
		}
		if binding.Key == "" || g.OneIn(2) {
			binding.Request = g.Request()
		}
		return binding
	})
	def.GasEventBindings = UpTo(g, 2, func() model.GasEventBinding {
		return model.GasEventBinding{EventTag: OneOf[model.Tag](g, "T", "T.Sub"), Request: g.Request()}
	})
	if g.OneIn(2) {
		def.ViewModelBindings = UpTo(g, 3, g.viewModelBinding)
	}
	if g.rarely(4) {
		def.TagPropertyMap = []model.TagProperty{{Tag: "T", Key: "Flag"}}
	}
}

func (g *Generator) triggerEvent() model.TriggerEvent {
	return OneOf(g, model.InputTriggered, model.InputTriggered, model.InputCompleted)
}

func (g *Generator) viewModelBinding() model.ViewModelBinding {
	direction := model.Direction(g.IntN(3))
	return OneOf(g,
		model.ViewModelBinding{WidgetViewModelProperty: "View", ViewModelField: "Level", BlackboardKey: "Level", Direction: direction},
		model.ViewModelBinding{WidgetViewModelProperty: "View", ViewModelField: "Title", BlackboardKey: "Free", Direction: direction},
		model.ViewModelBinding{
			WidgetViewModelProperty: model.PointerViewModel, BlackboardKey: "Flag",
			ViewModelField: OneOf[model.FieldName](g, "IsHovered", "IsPressed", "IsFocused"),
		},
	)
}

func (g *Generator) state(name model.StateName) *model.State {
	s := model.NewState(name)
	s.PlayMode, s.PlaybackRate, s.RestoreState = OneOf[model.PlayMode](g, 0, 0, 1, 2, 3), g.rate(), g.OneIn(4)
	s.ReEnterPolicy, s.InterruptPriority, s.FinalState = model.ReEnterPolicy(g.IntN(2)), g.IntN(2), g.OneIn(3)
	if name != States[0] && g.OneIn(7) {
		s.Kind = model.KindConduit
	}
	if g.OneIn(3) {
		s.StateTags = g.tags()
	}
	if g.rarely(3) {
		s.AutoTransitionDelay, s.AutoTransitionState = g.seconds(), inAnyCase(g, States...)
	}
	g.addPlayback(s)
	g.addReactions(s)
	return s
}

func (g *Generator) addPlayback(s *model.State) {
	if g.rarely(2) {
		s.AnimationName, s.StartTime, s.ContinuePlayback = inAnyCase(g, clips...), OneOf(g, 0, g.seconds()), g.OneIn(2)
	}
	if g.rarely(2) {
		s.CurveAtlasDuration, s.CurveAtlasBindings = g.seconds(), append(UpTo(g, 2, g.curveBinding), g.curveBinding())
	}
	if g.rarely(3) {
		s.Notifies = UpTo(g, 3, func() model.Notify {
			return model.Notify{Time: g.seconds(), Kind: model.NotifyKind(g.IntN(2)), Tag: g.tags()[0] + "." + model.Tag(s.StateName)}
		})
		s.TagWindows = UpTo(g, 2, func() model.TagWindow {
			return model.TagWindow{
				Start: g.seconds(), End: g.seconds(), Tags: g.tags(), EffectTag: OneOf(g, "", "Window."+model.Tag(s.StateName)),
			}
		})
	}
}

func (g *Generator) addReactions(s *model.State) {
	if g.rarely(2) {
		s.EntryFunctionName, s.ExitFunctionName = "Enter."+model.FunctionName(s.StateName), "Exit."+model.FunctionName(s.StateName)
		s.OnEnter, s.OnExit = UpTo(g, 2, g.action), UpTo(g, 1, g.action)
		s.EntryInputContext, s.ExitInputContext = g.asset(model.Asset(s.StateName)), g.asset(model.Asset(inAnyCase(g, States...)))
		s.EntryInputContextPriority = g.IntN(2)
	}
	if g.OneIn(3) {
		s.DeferredEvents = []model.EventName{inAnyCase(g, events...)}
	}
	if g.OneIn(2) {
		call := model.Action{Do: model.DoCall, Value: model.Text("Handle." + s.StateName)}
		s.InternalEvents = UpTo(g, 2, func() model.InternalEvent {
			return model.InternalEvent{EventName: inAnyCase(g, events...), Actions: append(UpTo(g, 1, g.action), call)}
		})
	}
}

func (g *Generator) action() model.Action {
	if g.Screen && g.OneIn(2) || g.isGroup && g.OneIn(6) {
		return g.send()
	}
	write := OneOf(g, model.DoSet, model.DoAdd)
	return OneOf(g,
		model.Action{Do: write, Key: OneOf[model.KeyName](g, "Level", "Free"), Value: model.Number(g.number())},
		model.Action{Do: write, Key: g.key(), Value: OneOf(g, g.value(), model.FromKey(g.key()))},
		model.Action{Do: model.DoToggle, Key: OneOf(g, "Flag", g.key())},
		model.Action{Do: model.DoSend, Value: OneOf(g, model.Text(events[0]), model.Text(events[1]), model.FromKey("Word"))},
		model.Action{Do: OneOf(g, model.DoAddTag, model.DoRemoveTag), Value: model.Text(g.tags()[0])},
		model.Action{Do: model.DoHold, Value: OneOf(g, model.Number(float64(g.seconds())), model.FromKey(g.key()))},
	)
}

func (g *Generator) rule() model.Rule {
	comparison, number := model.Comparison(g.IntN(8)), model.Number(g.number())
	equality := OneOf(g, model.Equal, model.NotEqual, model.NotEqual, model.IsTrue, model.IsFalse)
	onClock := model.Rule{Source: OneOf(g, model.SourceTimeInState, model.SourceAnimationProgress), Comparison: comparison, Value: number}
	text := model.Text(inAnyCase(g, "", "None", "Ping"))
	return OneOf(g, onClock, onClock,
		model.Rule{Source: model.SourceBlackboardFloat, Key: "Level", Comparison: comparison, Value: number},
		model.Rule{Source: model.SourceBlackboardBool, Key: "Flag", Comparison: OneOf(g, model.IsTrue, model.IsFalse)},
		model.Rule{
			Source: OneOf(g, model.SourcePreviousState, model.SourceCurrentState), Comparison: equality,
			Value: model.Text(inAnyCase(g, States...)),
		},
		OneOf(g,
			model.Rule{Source: model.SourceBlackboardInt, Key: "Count", Comparison: comparison, Value: model.Number(float64(g.IntN(3)))},
			model.Rule{Source: model.SourceBlackboardName, Key: "Word", Comparison: equality, Value: text},
			model.Rule{Source: model.SourceBlackboardString, Key: "Line", Comparison: equality, Value: text}),
	)
}

// Transition returns a transition between two of the [States].
func (g *Generator) Transition() *model.Transition {
	t := &model.Transition{
		FromState: OneOf(g, States...), ToState: OneOf(g, States...), EventName: inAnyCase(g, events...), Delay: g.seconds(),
		Priority: g.IntN(2), BlendTime: g.seconds(), BlendCurve: model.BlendCurve(g.IntN(14)), KeepEasing: g.OneIn(3),
		Rules: UpTo(g, 2, g.rule), RuleMatchMode: model.MatchMode(g.IntN(2)), TransitionTag: OneOf[model.Tag](g, "", "Tagged"),
	}
	if g.OneIn(6) {
		t.FromState = ""
	}
	if g.rarely(1) {
		t.Trigger = model.Trigger(g.IntN(6))
	}
	switch g.IntN(10) {
	case 0:
		t.RequiredTags = g.tags()
	case 1:
		t.BlockedTags = g.tags()
	case 2:
		t.ConditionFunctionName, t.ConditionParameters = "May", g.arguments()
	case 3, 4, 5, 6:
		t.Actions = UpTo(g, 2, g.action)
	}
	return t
}
