package runtime_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/presets"
	"wbpsm/runtime"
)

func button() *runtime.Program {
	def, err := presets.Load("Button")
	if err != nil {
		log.Fatal(err)
	}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return program
}

// A definition can be built in Go, as here, or read with persist.Load.
func Example() {
	shown := model.NewState("Shown")
	shown.AutoTransitionDelay, shown.AutoTransitionState = 2, "Hidden"
	def := &model.Definition{
		InitialState: "Hidden",
		States:       []*model.State{model.NewState("Hidden"), shown},
		Transitions: []*model.Transition{{
			FromState: "Hidden", ToState: "Shown",
			Rules: []model.Rule{{Source: model.SourceBlackboardInt, Key: "Unread", Comparison: model.Greater, Value: model.Number(0)}},
		}},
	}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}

	m := runtime.Start(program)
	fmt.Println(m.GoToState("Shown"))
	m.Set("Unread", runtime.Int(3))
	fmt.Println(m.GoToState("Shown"))
	if err := m.Tick(2500 * time.Millisecond); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.State(), "for", m.TimeInState())
	// Output:
	// needs: Unread is greater than 0; it is 0
	// taken
	// Hidden for 500ms
}

func ExampleMachine_Pose() {
	m := runtime.Start(button())
	m.Pointer(model.PointerEnter)
	var pose runtime.Pose
	for m.Animating() {
		if err := m.Tick(time.Second / 60); err != nil {
			log.Fatal(err)
		}
		m.Pose(&pose) // a host would draw pose.Looks here
	}
	fmt.Println(m.State(), "is larger:", pose.Looks[0].RenderScale[0] > 1)
	// Output: Hover is larger: true
}

func ExampleMachine_On() {
	m := runtime.Start(button())
	cancel := m.On(runtime.StateChanged, func(e runtime.Event) { fmt.Println(e.From, "to", e.To) })
	defer cancel()
	m.Pointer(model.PointerEnter)
	m.Pointer(model.PointerDown)
	// Output:
	// Idle to Hover
	// Hover to Pressed
}

func ExampleMachine_GoToStateAndWait() {
	m := runtime.Start(button())
	report := func(ending runtime.Ending, outcome runtime.Outcome) { fmt.Println(outcome.To, ending) }
	m.GoToStateAndWait("Pressed", report)
	m.GoToStateAndWait("Hover", report)
	if err := m.Tick(time.Second); err != nil {
		log.Fatal(err)
	}
	m.GoToStateAndWait("Pressed", report)
	m.Stop()
	// Output:
	// Pressed Refused
	// Hover Finished
	// Pressed Interrupted
}

func ExampleMachine_BindStruct() {
	def := &model.Definition{
		InitialState: "Idle", States: []*model.State{model.NewState("Idle")},
		ViewModelBindings: []model.ViewModelBinding{{WidgetViewModelProperty: "Inbox", ViewModelField: "Unread", BlackboardKey: "Unread"}},
	}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	m, inbox := runtime.New(program), struct{ Unread int }{Unread: 4}
	if err := m.BindStruct("Inbox", &inbox); err != nil {
		log.Fatal(err)
	}
	m.Start()
	fmt.Println(m.Get("Unread"))
	// Output: 4
}

func ExampleMachine_Snapshot() {
	m := runtime.Start(button())
	m.GoToState("Hover")
	saved, err := json.Marshal(m.Snapshot())
	if err != nil {
		log.Fatal(err)
	}

	var snapshot runtime.Snapshot
	if err := json.Unmarshal(saved, &snapshot); err != nil {
		log.Fatal(err)
	}
	other := runtime.Start(button())
	fmt.Println(other.RestoreSnapshot(snapshot), other.State())
	// Output: true Hover
}

// The class file declares the parameters and the context. Go code adds behaviour that a file cannot express.
func ExampleMachine_RegisterClass() {
	bundle, err := persist.Load("../testdata/sailing/ToastQueue.wbpsm.json")
	if err != nil {
		log.Fatal(err)
	}
	program, err := runtime.Compile(bundle, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	m := runtime.Start(program)
	m.RegisterClass("Toast", func(s runtime.Scope) runtime.Behavior {
		var seen time.Duration // each entry has its own
		return runtime.Behavior{
			OnEnter: func() { fmt.Println("toast", s.Get("Shown"), "is", s.Parameter("Card")) },
			OnTick:  func(passed time.Duration) { seen += passed },
			OnExit:  func(cause runtime.Cause, _ model.EventName) { fmt.Println(cause, "after", seen) },
			InternalEvents: model.Map[model.EventName, func(time.Duration)]{
				{Key: "Read", Value: func(time.Duration) { fmt.Println(s.State(), "was read") }},
			},
		}
	})
	m.Send("Crew")
	m.Send("Storm")
	m.Send("Read")
	if err := m.Tick(time.Minute); err != nil {
		log.Fatal(err)
	}
	// Output:
	// toast 1 is CrewCard
	// Crew was read
	// Finish after 1.5s
	// toast 2 is StormCard
	// Finish after 3s
}

func ExampleMachine_SetCondition() {
	buy := func(item model.StateName, cost float64) *model.Transition {
		parameters := model.Map[model.ParameterName, model.Value]{{Key: "Cost", Value: model.Number(cost)}}
		return &model.Transition{ToState: item, ConditionFunctionName: "CanAfford", ConditionParameters: parameters}
	}
	def := &model.Definition{
		InitialState: "Shop", States: []*model.State{model.NewState("Shop"), model.NewState("Rope"), model.NewState("Anchor")},
		Transitions: []*model.Transition{buy("Rope", 2), buy("Anchor", 40)},
	}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	m, purse := runtime.Start(program), 10
	m.SetCondition("CanAfford", func(s runtime.Scope) bool { return purse >= s.Parameter("Cost").Int() })
	fmt.Println(m.GoToState("Anchor"))
	fmt.Println(m.GoToState("Rope"))
	// Output:
	// CanAfford(Cost: 40) returned false
	// taken
}

func ExampleMachine_On_transitionEnd() {
	m := runtime.Start(button())
	m.On(runtime.TransitionEnd, func(e runtime.Event) { fmt.Println("the blend to", e.To, "was cut short:", e.Interrupted) })
	m.Pointer(model.PointerEnter)
	m.Pointer(model.PointerLeave)
	if err := m.Tick(time.Second); err != nil {
		log.Fatal(err)
	}
	// Output:
	// the blend to Hover was cut short: true
	// the blend to Idle was cut short: false
}

// A host need not tick a machine that is at rest: it can sleep until something falls due.
func ExampleMachine_NextDeadline() {
	shown := model.NewState("Shown")
	shown.AutoTransitionDelay, shown.AutoTransitionState = 2, "Hidden"
	def := &model.Definition{InitialState: "Shown", States: []*model.State{shown, model.NewState("Hidden")}}
	program, err := runtime.Compile(model.BundleOf(def), runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	m := runtime.Start(program)
	for sleep, due := m.NextDeadline(); due; sleep, due = m.NextDeadline() {
		if err := m.Tick(sleep); err != nil {
			log.Fatal(err)
		}
		fmt.Println(m.State(), "after", sleep)
	}
	// Output: Hidden after 2s
}

// A clone can be used to try something out, or as a checkpoint to return to.
func ExampleMachine_Clone() {
	m := runtime.Start(button())
	checkpoint := m.Clone()
	m.Pointer(model.PointerEnter)
	fmt.Println(m.State(), checkpoint.State())
	m.Restore(checkpoint)
	fmt.Println(m.State())
	// Output:
	// Hover Idle
	// Idle
}

// A group runs several definitions side by side on one widget.
func ExampleMachine_Tracks() {
	bundle, err := persist.Load("../testdata/sailing/TitleScreen.wbpgroup.json")
	if err != nil {
		log.Fatal(err)
	}
	program, err := runtime.Compile(bundle, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, track := range runtime.Start(program).Tracks() {
		fmt.Println(track.TrackName(), "is in", track.State())
	}
	// Output:
	// Logo is in Shown
	// Menu is in Shown
	// Lamp is in Kindling
}
