package verify_test

import (
	"slices"
	"strings"
	"testing"

	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/verify"
)

// playCase is a machine, and a part of the message of its one finding of the kinds under test, or "" if it has none.
type playCase struct {
	files persisttest.Files
	want  string
}

func checkPlay(t *testing.T, cases map[string]playCase, kinds ...verify.Check) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			bundle := plantedCase{files: c.files}.load(t)
			report := run(t, bundle, verify.Options{Budget: 100_000})
			found := xslices.Filter(report.Findings, func(f verify.Finding) bool { return slices.Contains(kinds, f.Check) })
			got := xslices.Map(found, describe)
			if !report.Finished() || len(got) != min(len(c.want), 1) || !strings.Contains(strings.Join(got, ""), c.want) {
				t.Fatalf("want %q, got %v\n%s", c.want, report.Gaps, strings.Join(got, "\n"))
			}
			for _, f := range found {
				checkWitness(t, report.Program, f)
				for _, fix := range f.Fixes {
					if stillReports(run(t, edited(t, bundle, fix), verify.Options{}), f) {
						t.Errorf("%q does not fix it", fix.Name)
					}
				}
			}
		})
	}
}

// bound returns the widget, and bindings that are each given as "Input>State". An input is a pointer event or an input action.
func bound(pairs ...string) string {
	var pointer, actions []string
	for _, pair := range pairs {
		input, target, _ := strings.Cut(pair, ">")
		if strings.HasPrefix(input, "IA_") {
			actions = append(actions, `{"InputAction": "`+input+`", "TargetState": "`+target+`"}`)
		} else {
			pointer = append(pointer, `{"Event": "`+input+`", "TargetState": "`+target+`"}`)
		}
	}
	return boxes + `, "FormatVersion": 2, "UnanimatedProperties": "Rest", "PointerBindings": [` + strings.Join(pointer, ",") +
		`], "InputBindings": [` + strings.Join(actions, ",") + `]`
}

// panel returns a panel that opens and closes. intro and visible are more fields of those states.
func panel(top, intro, visible string, more ...string) persisttest.Files {
	shown := plays("Full", "Ghost", "RenderOpacity")
	return topFile(bound("IA_Open>Intro", "IA_Close>Hidden")+top, append([]string{"Hidden", "Intro: " + shown + intro,
		"Visible: " + shown + visible, "Intro>Visible: " + onFinish, "Visible>Hidden"}, more...)...)
}

func TestALostInputSaysSoAndWhatItsFixDoes(t *testing.T) {
	large, small := plays("Up", "Box", "RenderScale"), plays("Down", "Box", "RenderScale")
	files := topFile(bound("IA_Buy>Bought", "IA_Sell>Sold"), "In: "+large, "On: "+large, "Bought: "+small, "Sold",
		"In>On: "+onFinish, "On>Bought", "On>Sold", "Bought>In", "Sold>In")
	report := run(t, plantedCase{files: files}.load(t), verify.Options{})
	f, found := xslices.Find(report.Findings, func(f verify.Finding) bool { return f.Check == verify.LostInput })
	if !found || !strings.Contains(f.Message, "during In, the input is lost: the widget ends in On instead of Bought.") {
		t.Fatalf("the message is %q", f.Message)
	}
	if len(f.Fixes) != 1 || f.Fixes[0].Name != "Add the transitions In → Bought and In → Sold" {
		t.Errorf("the finding is %s", describe(f))
	}
	if got := f.PathTitles(); got != [2]string{"Correct: ends in Bought", "Wrong: ends in On"} {
		t.Errorf("the paths are headed %q", got)
	}
}

func TestTheLookMustMatchTheInput(t *testing.T) {
	large, small := plays("Up", "Box", "RenderScale"), plays("Down", "Box", "RenderScale")
	dim, hover := plays("Down", "Box", "RenderOpacity"), bound("Enter>Hover", "Leave>Idle")
	const focus = `, "bEnableFocusAwareTransitions": true, "FocusGainedState": "Focused", "FocusLostState": "Idle"`
	const onEvent = `"Trigger": "Event", "EventName": "Close"`
	disable, enable := onCondition+rules("BlackboardBool Off IsTrue"), onCondition+rules("BlackboardBool Off IsFalse")
	checkPlay(t, map[string]playCase{
		"close during the intro": {panel("", "", "", "Hidden>Intro"),
			"| Wait 0.1 s | Fire the input IA_Close as Triggered | Wait 0.7 s + Add the transition Intro → Hidden"},
		"a close that is taken": {panel("", "", "", "Hidden>Intro", "Intro>Hidden"), ""},
		"a close that a rule on time refuses": {
			panel("", "", "", "Hidden>Intro", "Intro>Hidden: "+rules("TimeInState - Greater 0.3")),
			"Intro → Hidden is taken only if time in state"},
		"a request by the game": {topFile(bound(), "In: "+large, "On: "+large, "Off", "In>On: "+onFinish, "On>Off", "Off>In"),
			`"Request Off" comes during In`},
		"an event that is ignored": {topFile(bound(), "In: "+large, "On: "+large, "Off", "In>On: "+onFinish, "On>Off: "+onEvent),
			"In does not react to it"},
		"an event that is deferred": {topFile(bound(), `In: "DeferredEvents": ["Close"], `+large, "On: "+large, "Off",
			"In>On: "+onFinish, "On>Off: "+onEvent), ""},
		"a cooldown that ends where it began": {topFile(bound("Down>Fire"), "Ready", "Fire: "+large,
			"Ready>Fire", "Fire>Ready: "+onFinish), ""},
		"a window that closes again": {topFile(bound("IA_Hit>Won"), "Aim: "+large, "Won: "+small, "Aim>Won: "+
			rules("TimeInState - Greater 0.1", "TimeInState - Less 0.3")), ""},
		"a hover that is never undone": {topFile(hover, "Idle", "Hover: "+large, "Gone",
			"Idle>Hover", "Hover>Gone"), "stays in Hover after"},
		"a hover with no leave binding": {topFile(bound("Enter>Hover"), "Idle", "Hover: "+large,
			"Idle>Hover", "Hover>Idle"), "no binding reacts"},
		"focus that a hover wipes out": {topFile(hover+focus, "Idle", "Hover: "+large, "Focused: "+small,
			"Idle>Hover", "Hover>Idle", "Idle>Focused", "Focused>Idle", "Focused>Hover"), "rests in Idle although it has the focus"},
		"a hover that a click wipes out": {topFile(bound("Enter>Hover", "Leave>Idle", "Down>Click"),
			"Idle", "Hover: "+large, "Click: "+small,
			"Idle>Hover", "Hover>Idle", "Hover>Click", "Click>Idle: "+onFinish, "Click>Idle", "Click>Hover"),
			"although the pointer is on it"},
		"disabled while selected": {topFile(bound("Down>Chosen"), "Idle", "Chosen: "+large, "Disabled: "+dim, "Idle>Chosen", "Chosen>Idle",
			"Idle>Disabled: "+disable, "Disabled>Idle: "+enable), "+ Add the transition Chosen → Disabled"},
		"a hover while disabled": {topFile(hover, "Idle", "Hover: "+large, "Disabled: "+dim, "None>Hover", "Hover>Idle",
			"Idle>Disabled: "+disable, "Disabled>Idle: "+enable), "as if it were enabled"},
		"a hover that wins over news": {topFile(hover, "Idle", "Hover: "+large, "News: "+dim, "None>Hover", "Hover>Idle",
			"Idle>News: "+disable, "News>Idle: "+enable), ""},
		"a close while hovered": {topFile(hover, "Idle", "Hover: "+large, "Shut: "+dim, "Idle>Hover", "Hover>Idle", "Idle>Shut: "+onEvent),
			"+ Add the transition Hover → Shut"},
		"a leave that undoes a close": {topFile(bound("Leave>Open", "IA_Close>Outro"), "Open", "Outro: "+dim, "Shut: "+small,
			"Open>Outro", "Outro>Open", "Outro>Shut: "+onFinish), "it then takes Outro → Open"},
		"disabled from any state": {topFile(bound("Down>Chosen"), "Idle", "Chosen: "+large, "Disabled: "+dim, "Idle>Chosen", "Chosen>Idle",
			"None>Disabled: "+disable, "Disabled>Idle: "+enable), ""},
	}, verify.LostInput)
}

func TestTrapsAndDeadEndsAreFound(t *testing.T) {
	do := func(list, action string) string { return `, "` + list + `": [{` + action + `}]` }
	busy, free := do("OnEnter", `"Do": "Set", "Key": "Busy", "Value": true`), do("OnEnter", `"Do": "Set", "Key": "Busy", "Value": false`)
	locked := []string{"Hidden>Intro: " + rules("BlackboardBool Busy IsFalse"), "Intro>Hidden"}
	checkPlay(t, map[string]playCase{
		"a flag that is left set": {panel("", busy, free, locked...), "only the machine writes that key"},
		"a flag that the game writes too": {
			panel(`, "Blackboard": [{"Key": "Busy", "Type": "Bool", "bWrittenByGame": true}]`, busy, free, locked...), ""},
		"a tag that is left on": {panel("", do("OnEnter", `"Do": "AddTag", "Value": "Busy"`),
			do("OnEnter", `"Do": "RemoveTag", "Value": "Busy"`),
			`Hidden>Intro: "BlockedTags": ["Busy"]`, "Intro>Hidden"), "only the machine adds and removes that tag"},
		"a flag that locks out only some states": {panel("", busy, free, append(locked, "Peek", "Hidden>Peek", "Peek>Hidden")...),
			"can never get to Intro or Visible again"},
		"two states that lead only to each other": {topFile(boxes, "A", "B", "X", "Y", "A>B", "B>A", "B>X", "X>Y", "Y>X"),
			"goes round X and Y"},
		"a way out that only the game can force": {topFile(boxes+`, "FormatVersion": 2`, "A", "B", "X", "Y", `Film: "bEnteredByGame": true`,
			"A>B", "B>A", "B>X", "X>Y", "Y>X", "Film>A"), "goes round X and Y"},
		"an event that one path does not send": {topFile(boxes, "Idle", `Load: "OnExit": [{"Do": "Send", "Value": "Done"}]`, "Wait",
			"Idle>Load", "Load>Wait", "Idle>Wait", `Wait>Idle: "Trigger": "Event", "EventName": "Done"`), "waits for the event Done"},
		"an intro that plays once": {topFile(boxes, "Intro", "X", "Y", "Intro>X", "X>Y", "Y>X"), ""},
		"a dead end":               {topFile(boxes, "A", `B: "bFinalState": false`, "A>B"), "[dead-end] | Request B + Mark B as final"},
		"a counter without a limit": {topFile(boxes, "A", `B: "OnEnter": [{"Do": "Add", "Key": "N", "Value": 1}]`, "C",
			"A>B", "B>A", "B>C: "+rules("BlackboardInt N Greater 5"), "C>A"), ""},
	}, verify.Stuck, verify.Trap, verify.DeadEnd, verify.UnreachableState)
}

func TestLeaksAreFound(t *testing.T) {
	const (
		adds, removes = `, "EntryInputContext": "IMC"`, `, "ExitInputContext": "IMC"`
		tags, untags  = `"OnEnter": [{"Do": "AddTag", "Value": "Open"}]`, `"OnExit": [{"Do": "RemoveTag", "Value": "Open"}]`
	)
	checkPlay(t, map[string]playCase{
		"a context, when interrupted": {panel("", adds, removes, "Hidden>Intro", "Intro>Hidden"),
			"Hidden rests with the input context IMC"},
		"a context that is removed":  {panel("", "", adds+removes, "Hidden>Intro", "Intro>Hidden"), ""},
		"a context in a final state": {topFile(boxes, `A: "EntryInputContext": "IMC"`, "B", "A>B"), "IMC is still there"},
		"a tag, when interrupted":    {panel("", ","+tags, ","+untags, "Hidden>Intro", "Intro>Hidden"), "not only in Visible"},
		"a tag that remembers": {topFile(boxes, "Idle", "Equip: "+tags, "Drop: "+untags, `Idle>Equip: "BlockedTags": ["Open"]`,
			`Idle>Drop: "RequiredTags": ["Open"]`, `Equip>Idle: "Trigger": "Auto"`, `Drop>Idle: "Trigger": "Auto"`), ""},
	}, verify.Leak)
}

func TestAPopIsFoundBehindTheMachinesOwnKeys(t *testing.T) {
	const counts = `B: "OnEnter": [{"Do": "Add", "Key": "N", "Value": 1}]`
	faded := "C: " + plays("Full", "Ghost", "RenderOpacity")
	checkPlay(t, map[string]playCase{
		"after the fifth time": {topFile(bound(), "A", counts, faded, "A>B", "B>A", "B>C: "+rules("BlackboardInt N Equal 5")), "B → C"},
		"but not where the game forces a state": {topFile(bound(), "A", faded+`, "bEnteredByGame": true`,
			"C>A: "+blend), ""},
	}, verify.Pop, verify.UnreachableState)
}
