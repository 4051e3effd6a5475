// Package bench compares the engine with the library qmuntal/stateless. It is a separate module, so that wbpsm does not depend on it.
package bench

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/qmuntal/stateless"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/persist"
	"wbpsm/runtime"
)

// lap is the requests that each button receives, again and again. They include transitions with rules, a state with an entry
// action, a looping state, and the conduit Choose, which leads back to Idle.
var lap = [...]model.StateName{"Hover", "Pressed", "Hover", "Idle", "Focused", "Choose"}

const (
	buttonCount = 100
	// pause is the time between requests. Most requests then interrupt a playing curve, and four of the six interrupt a blend.
	pause = 100 * time.Millisecond
)

// button is one implementation of the button. Only request is timed.
type button struct {
	request func(step int)
	tick    func()
	scale   func() float64
}

// loadButton returns a button with the preset's states. It plays curves in place of clips, which keeps the code for stateless short.
func loadButton(tb testing.TB) *model.Definition {
	file, err := persist.Read("../persist/persisttest/CurveButton.wbpsm.json")
	if err != nil {
		tb.Fatal(err)
	}
	return file.Document.(*model.Definition)
}

func engineButtons(tb testing.TB) (buttons []button) {
	program, err := runtime.Compile(model.BundleOf(loadButton(tb)), runtime.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	for range buttonCount {
		m := runtime.Start(program)
		buttons = append(buttons, button{
			request: func(step int) {
				if m.GoToState(lap[step]).Reason != runtime.Taken {
					tb.Fatal("the request was refused")
				}
			},
			tick: func() {
				if err := m.Tick(pause); err != nil {
					tb.Fatal(err)
				}
			},
			scale: func() float64 {
				var pose runtime.Pose
				m.Pose(&pose)
				return pose.Looks[0].RenderScale[0]
			},
		})
	}
	return buttons
}

// properties holds what the Button's states animate. The first is the root's scale.
var properties = [...]struct {
	part   model.PartName
	target model.Target
}{{"", model.TargetRenderScale}, {"Back", model.TargetColor}, {"Ring", model.TargetRenderOpacity}, {"Label", model.TargetRenderOpacity}}

// pose has a value for each of the properties.
type pose [len(properties)]model.Color

// animation is a state's curves. Like the engine, it samples only those that are moving.
type animation struct {
	curves   [len(pose{})]*curve.Color
	moves    [len(pose{})]bool
	final    pose
	length   time.Duration
	pingPong bool
}

func newAnimation(def *model.Definition, s *model.State) *animation {
	a := &animation{length: s.CurveAtlasDuration.Duration(), pingPong: s.PlayMode == model.PlayPingPong}
	parts := slices.Collect(def.Widget.Parts())
	for i, p := range properties {
		for component := range p.target.Components() {
			a.final[i][component] = parts[def.Widget.Select(p.part)[0]].Component(p.target, component)
		}
		for _, binding := range s.CurveAtlasBindings {
			if binding.WidgetName == p.part && binding.Target == p.target {
				a.curves[i] = curve.NewColor(model.FindCurve(def.Curves, binding.Curve), false)
				a.moves[i], a.final[i] = !a.curves[i].IsConstant(), a.curves[i].At(1)
			}
		}
	}
	return a
}

// animator is the code that a user of stateless has to write to get the engine's blends, specialised for this one widget.
type animator struct {
	playing      *animation
	from         pose
	clock, blend time.Duration
}

func (a *animator) shown() pose {
	shown, position := a.playing.final, a.clock
	if a.playing.pingPong {
		position %= 2 * a.playing.length
		position = min(position, 2*a.playing.length-position)
	}
	for i, c := range a.playing.curves {
		if a.playing.moves[i] && position < a.playing.length {
			shown[i] = c.At(float64(position) / float64(a.playing.length))
		}
	}
	if a.clock < a.blend {
		weight := curve.Ease(model.BlendSinusoidal, float64(a.clock)/float64(a.blend))
		for i := range shown {
			for channel, from := range a.from[i] {
				shown[i][channel] = from + (shown[i][channel]-from)*weight
			}
		}
	}
	return shown
}

// statelessButtons builds the preset's transitions, rules, conduit and entry action in stateless.
// With animate, each transition also starts a blend from the pose shown, as the engine does.
func statelessButtons(tb testing.TB, animate bool) (buttons []button) {
	def := loadButton(tb)
	animations := map[model.StateName]*animation{}
	for _, s := range def.States {
		animations[s.StateName] = newAnimation(def, s)
	}
	// The triggers are boxed once, so that stateless does not pay for that at each call.
	var triggers [len(lap)]stateless.Trigger
	for i, name := range lap {
		triggers[i] = name
	}
	for range buttonCount {
		a := &animator{playing: animations[def.InitialState]}
		m := stateless.NewStateMachineWithMode(def.InitialState, stateless.FiringImmediate)
		keys := configure(m)
		if animate {
			startBlends(m, def, a, animations)
		}
		buttons = append(buttons, button{
			request: func(step int) {
				if err := m.Fire(triggers[step]); err != nil || !keys.enabled {
					tb.Fatal("the request was refused, or the button is to be disabled: ", err)
				}
			},
			tick:  func() { a.clock += pause },
			scale: func() float64 { return a.shown()[0][0] },
		})
	}
	return buttons
}

type blackboard struct{ enabled, hovered, pressed, focused, pressedByPointer bool }

// configure adds the preset's Manual transitions. Each trigger is the name of the state that it requests.
func configure(m *stateless.StateMachine) *blackboard {
	const idle, hover, pressed, focused, choose model.StateName = "Idle", "Hover", "Pressed", "Focused", "Choose"
	keys := &blackboard{enabled: true}
	isEnabled := func(context.Context, ...any) bool { return keys.enabled }
	notHovered := func(context.Context, ...any) bool { return !keys.hovered }
	notPressed := func(context.Context, ...any) bool { return !keys.pressed }
	isTapped := func(context.Context, ...any) bool { return keys.enabled && keys.pressed }
	chooseState := func(context.Context, ...any) (stateless.State, error) {
		switch {
		case keys.pressed:
			return pressed, nil
		case keys.hovered:
			return hover, nil
		case keys.focused:
			return focused, nil
		}
		return idle, nil
	}
	m.Configure(idle).Permit(hover, hover).Permit(focused, focused).Permit(pressed, pressed, isTapped)
	m.Configure(hover).Permit(idle, idle, notHovered).Permit(pressed, pressed)
	m.Configure(focused).Permit(idle, idle).Permit(hover, hover).Permit(pressed, pressed, isTapped)
	m.Configure(pressed).Permit(hover, hover, notPressed).Permit(idle, idle, notPressed).OnEntry(func(context.Context, ...any) error {
		keys.pressedByPointer = keys.pressed
		return nil
	})
	for _, state := range []model.StateName{idle, hover, pressed, focused} {
		m.Configure(state).PermitDynamic(choose, chooseState, isEnabled)
	}
	return keys
}

// startBlends gives each state an entry action that starts the blend of the transition taken.
func startBlends(m *stateless.StateMachine, def *model.Definition, a *animator, animations map[model.StateName]*animation) {
	type key struct{ from, trigger model.StateName }
	blends := map[key]time.Duration{}
	for _, s := range def.States {
		for _, t := range def.Transitions {
			k := key{s.StateName, t.ToState}
			if t.Trigger == model.TriggerManual && (t.FromState == s.StateName || model.IsNone(t.FromState) && blends[k] == 0) {
				blends[k] = t.BlendTime.Duration()
			}
		}
	}
	for name, next := range animations {
		m.Configure(name).OnEntry(func(ctx context.Context, _ ...any) error {
			t := stateless.GetTransition(ctx)
			*a = animator{playing: next, from: a.shown(), blend: blends[key{t.Source.(model.StateName), t.Trigger.(model.StateName)}]}
			return nil
		})
	}
}

func TestBothButtonsShowTheSameScale(t *testing.T) {
	ours, theirs := engineButtons(t)[0], statelessButtons(t, true)[0]
	for i := range 3 * len(lap) {
		for _, b := range []button{ours, theirs} {
			b.request(i % len(lap))
			b.tick()
		}
		if math.Abs(ours.scale()-theirs.scale()) > 1e-9 {
			t.Fatalf("after request %d the scales are %v and %v", i, ours.scale(), theirs.scale())
		}
	}
}

// BenchmarkButtonTransition times the implementations in alternating batches, so that a busy computer slows all alike.
// It reports the median batch of each step of the lap, which leaves out the batches that the system interrupted.
func BenchmarkButtonTransition(b *testing.B) {
	implementations := [...][]button{engineButtons(b), statelessButtons(b, true), statelessButtons(b, false)}
	var batches [len(implementations)][len(lap)][]time.Duration
	for b.Loop() {
		for step := range lap {
			for i, buttons := range implementations {
				began := time.Now()
				for _, button := range buttons {
					button.request(step)
				}
				batches[i][step] = append(batches[i][step], time.Since(began))
				for _, button := range buttons {
					button.tick()
				}
			}
		}
	}
	var ns [len(implementations)]float64
	for i := range ns {
		for _, times := range batches[i] {
			slices.Sort(times)
			ns[i] += float64(times[len(times)/2]) / float64(buttonCount*len(lap))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ns[0], "ns/wbpsm")
	b.ReportMetric(ns[1], "ns/stateless")
	b.ReportMetric(ns[2], "ns/stateless-no-blend")
	b.ReportMetric(ns[1]/ns[0], "times-faster")
}
