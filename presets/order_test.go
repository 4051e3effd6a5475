package presets_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
	"wbpsm/runtime"
)

// facts is what is true of a widget. The test tracks it separately from the machine, in order to check the machine.
type facts struct {
	hovered, pressed, focused, disabled bool
	// on is whichever of switched on, selected, open, showing or loading applies to the widget.
	on   bool
	page int
}

// input is something that a player or the game does. It passes that to the machine, and updates the facts.
type input struct {
	name string
	give func(m runtime.Machine, f *facts)
}

var (
	hover = input{"enter or leave", func(m runtime.Machine, f *facts) {
		f.hovered = !f.hovered
		if f.hovered {
			m.Pointer(model.PointerEnter)
		} else {
			m.Pointer(model.PointerLeave)
		}
	}}
	// A press without a hover is a tap on a touch screen.
	press = input{"down or up", func(m runtime.Machine, f *facts) {
		f.pressed = !f.pressed
		if f.pressed {
			m.Pointer(model.PointerDown)
		} else {
			m.Pointer(model.PointerUp)
		}
	}}
	releaseElsewhere = input{"release elsewhere", func(m runtime.Machine, f *facts) {
		f.pressed = false
		m.SetViewModel(model.PointerViewModel, model.PointerPressed, runtime.Bool(false))
	}}
	focus = input{"gain or lose focus", func(m runtime.Machine, f *facts) {
		f.focused = !f.focused
		m.SetFocus(f.focused)
	}}
)

func click(part model.PartName, effect func(*facts)) input {
	return input{"click " + string(part), func(m runtime.Machine, f *facts) {
		m.Pointer(model.PointerDown, part)
		m.Pointer(model.PointerUp, part)
		effect(f)
	}}
}

func request(state model.StateName, on bool) input {
	return input{"request " + string(state), func(m runtime.Machine, f *facts) {
		m.GoToState(state)
		f.on = on
	}}
}

func flipKey(key model.KeyName) input {
	return input{"flip " + string(key), func(m runtime.Machine, f *facts) {
		f.on = !f.on
		m.Set(key, runtime.Bool(f.on))
	}}
}

func activate(active bool) input {
	return input{fmt.Sprint("activate ", active), func(m runtime.Machine, f *facts) {
		m.Activate(active)
		f.on = active
	}}
}

func turnOn(f *facts)  { f.on = true }
func turnOff(f *facts) { f.on = false }

// widgetSpec says what can happen to a widget, and in which state it must come to rest.
type widgetSpec struct {
	start  facts
	inputs []input
	want   func(facts) model.StateName
	// settle is long enough for the widget to come to rest.
	settle time.Duration
	// passTime, if set, updates the facts that time alone changes.
	passTime func(m runtime.Machine, f *facts)
}

func onOrOff(on, off model.StateName) func(facts) model.StateName {
	return func(f facts) model.StateName {
		if f.on {
			return on
		}
		return off
	}
}

func buttonSpec() widgetSpec {
	enable := input{"disable or enable", func(m runtime.Machine, f *facts) {
		f.disabled = !f.disabled
		m.Set("IsEnabled", runtime.Bool(!f.disabled))
	}}
	want := func(f facts) model.StateName {
		switch {
		case f.disabled:
			return "Disabled"
		case f.pressed:
			return "Pressed"
		case f.hovered:
			return "Hover"
		case f.focused:
			return "Focused"
		}
		return "Idle"
	}
	return widgetSpec{inputs: []input{hover, press, releaseElsewhere, focus, enable}, want: want, settle: time.Second}
}

func tabSpec() widgetSpec {
	want := func(f facts) model.StateName {
		switch {
		case f.on:
			return "Active"
		case f.hovered:
			return "Hover"
		}
		return "Inactive"
	}
	return widgetSpec{inputs: []input{hover, focus, click("Background", turnOn), flipKey("IsSelected")}, want: want, settle: time.Second}
}

func toastSpec() widgetSpec {
	return widgetSpec{
		start:  facts{on: true},
		inputs: []input{hover, click("Root", turnOff), request("Intro", true), request("Outro", false)},
		want: func(f facts) model.StateName {
			if f.on && f.hovered {
				return "Held"
			}
			return "Hidden"
		},
		settle: 5 * time.Second,
		passTime: func(m runtime.Machine, f *facts) {
			timedOut := !f.hovered && (m.State() == "Outro" || m.State() == "Hidden")
			f.on = f.on && !timedOut
		},
	}
}

func loadingSpec() widgetSpec {
	begin := input{"begin a load", func(m runtime.Machine, f *facts) {
		m.Set("Progress", runtime.Float(0))
		m.GoToState("FadeIn")
		f.on = true
	}}
	finish := input{"set Progress to 1", func(m runtime.Machine, f *facts) {
		m.Set("Progress", runtime.Float(1))
		f.on = false
	}}
	inputs := []input{begin, finish, request("Complete", false)}
	return widgetSpec{start: facts{on: true}, inputs: inputs, want: onOrOff("Loading", "Hidden"), settle: 3 * time.Second}
}

func carouselSpec() widgetSpec {
	spec := widgetSpec{
		inputs: []input{hover},
		want:   func(f facts) model.StateName { return model.StateName(fmt.Sprint("Page", f.page+1)) },
		settle: 600 * time.Millisecond,
	}
	for page := range 3 {
		for _, part := range []string{"Card", "Dot"} {
			spec.inputs = append(spec.inputs, click(model.PartName(fmt.Sprint(part, page+1)), func(f *facts) { f.page = page }))
		}
	}
	return spec
}

func TestAPresetRestsInTheExpectedStateAfterAnyOrderOfInputs(t *testing.T) {
	specs := map[string]widgetSpec{
		"Button": buttonSpec(), "Tab": tabSpec(), "Toast": toastSpec(), "LoadingScreen": loadingSpec(), "Carousel": carouselSpec(),
		"ToggleButton": {
			inputs: []input{hover, click("Track", func(f *facts) { f.on = !f.on }), flipKey("IsOn")},
			want:   onOrOff("On", "Off"), settle: time.Second,
		},
		"Panel": {
			start:  facts{on: true},
			inputs: []input{hover, activate(true), activate(false), click("Close", turnOff), request("Intro", true)},
			want:   onOrOff("Visible", "Hidden"), settle: time.Second,
		},
	}
	eachPreset(t, func(t *testing.T, name string, def *model.Definition) {
		checkAnyOrder(t, model.BundleOf(def), specs[name])
	})
}

func TestTheExampleMenuRestsInTheExpectedStateAfterAnyOrderOfInputs(t *testing.T) {
	lock := input{"lock or unlock", func(m runtime.Machine, f *facts) {
		f.disabled = !f.disabled
		if f.disabled {
			m.GameplayEvent("Menu.Lock")
		} else {
			m.Send("Unlock")
		}
	}}
	accept := input{"accept", func(m runtime.Machine, _ *facts) { m.Input("IA_Accept", model.InputTriggered) }}
	back := input{"back", func(m runtime.Machine, f *facts) {
		m.Send("Back")
		f.on = false
	}}
	menuButton := func(f facts) model.StateName {
		switch {
		case f.disabled:
			return "Locked"
		case f.hovered || f.focused:
			return "Focused"
		}
		return "Idle"
	}
	for name, spec := range map[string]widgetSpec{
		"MenuButton": {inputs: []input{hover, press, releaseElsewhere, focus, lock, accept}, want: menuButton, settle: 2 * time.Second},
		"PauseMenu": {
			start:  facts{on: true},
			inputs: []input{activate(true), activate(false), click("Resume", turnOff), back},
			want:   onOrOff("Open", "Closed"), settle: time.Second,
		},
	} {
		t.Run(name, func(t *testing.T) {
			bundle, err := persist.Load("../testdata/sailing/" + name + ".wbpsm.json")
			persisttest.Must(t, err)
			checkAnyOrder(t, bundle, spec)
		})
	}
}

// checkAnyOrder gives a widget random inputs at random times. After each, a copy of it must come to rest as the facts say.
func checkAnyOrder(t *testing.T, bundle *model.Bundle, spec widgetSpec) {
	t.Helper()
	program, err := runtime.Compile(bundle, runtime.Options{})
	persisttest.Must(t, err)
	// These waits add up to less than any timer, so only a spec that follows time gets a long one.
	waits := []time.Duration{0, 0, time.Millisecond, 30 * time.Millisecond, 120 * time.Millisecond, 230 * time.Millisecond}
	if spec.passTime != nil {
		waits = append(waits, 3100*time.Millisecond)
	}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		m, f := runtime.Start(program), spec.start
		var log []string
		for range 10 {
			in, wait := spec.inputs[random.IntN(len(spec.inputs))], waits[random.IntN(len(waits))]
			log = append(log, fmt.Sprintf("%s, wait %v", in.name, wait))
			in.give(m, &f)
			persisttest.Must(t, m.Tick(wait))
			if spec.passTime != nil {
				spec.passTime(m, &f)
			}
			rested := m.Clone()
			got := looksAfter(t, rested, spec.settle)
			if rested.State() != spec.want(f) {
				t.Fatalf("seed %d: it rests in %s, not %s, after: %s", seed, rested.State(), spec.want(f), strings.Join(log, "; "))
			}
			want := lookOfState(t, rested)
			if !slices.EqualFunc(want, got, looksTheSame) {
				t.Fatalf("seed %d: after %s (-want +got):\n%s", seed, strings.Join(log, "; "), cmp.Diff(want, got))
			}
		}
	}
}

// looksTheSame reports whether two looks of a part are equal, or the part is fully transparent in both.
func looksTheSame(a, b model.Look) bool {
	return a.RenderOpacity == 0 && b.RenderOpacity == 0 || isWithin(1e-6, a, b)
}

// lookOfState returns how a machine's state looks at its present age when nothing came before it.
func lookOfState(t *testing.T, m runtime.Machine) []model.Look {
	t.Helper()
	fresh := runtime.Start(m.Program())
	fresh.SetFocus(m.Focused()) // a focus ring may be bound to it
	runtime.Inspector(fresh).Replay(m.State())
	return looksAfter(t, fresh, m.TimeInState())
}

func TestTheGameCanStillDriveTheButtonByRequests(t *testing.T) {
	def, err := presets.Load("Button")
	persisttest.Must(t, err)
	m := startIn(t, def, "Idle")
	for _, state := range []model.StateName{"Hover", "Pressed", "Hover", "Pressed", "Idle", "Focused", "Hover", "Idle"} {
		outcome := m.GoToState(state)
		persisttest.Must(t, m.Tick(time.Second))
		if m.State() != state {
			t.Fatalf("it is in %s after a request for %s: %v", m.State(), state, outcome)
		}
	}
}
