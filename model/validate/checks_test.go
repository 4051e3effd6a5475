package validate_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"wbpsm/model"
	"wbpsm/model/validate"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
)

// machine returns a definition with the states Idle and Open, with extra fields for Open and for the definition.
func machine(unconditional, top string) string {
	return `{"InitialState": "Idle", "States": [{"StateName": "Idle"}, {"StateName": "Open", ` + unconditional + `}], ` + top + `}`
}

func transitions(list string) string { return machine("", `"Transitions": [`+list+`]`) }

// intro returns a definition that starts in a state with motion, with extra fields for that state, and with some transitions.
func intro(fields, list string) string {
	return `{"InitialState": "Intro", "Blackboard": [{"Key": "On", "Type": "Bool", "Default": true}], "Curves": [{"Name": "Fade"}],
		"States": [{"StateName": "Idle"}, {` + fields + `"StateName": "Intro", "CurveAtlasDuration": 1,
		"CurveAtlasBindings": [{"Curve": "Fade", "Target": "RenderOpacity"}]}], "Transitions": [` + list + `]}`
}

// idleWhen returns an any-state transition to Idle that compares the key On, and that the tag Busy blocks.
func idleWhen(comparison string) string {
	return `{"ToState": "Idle", "Trigger": "Condition", "BlockedTags": ["Busy"],
		"Rules": [{"Source": "BlackboardBool", "Key": "On", "Comparison": "` + comparison + `"}]}`
}

const inlineWidget = `"Widget": {"Root": {"Name": "Frame"}, "Clips": [{"Name": "Slide", "Length": 1}], "Functions": [{"Name": "Chime"}]},`

const coinsBinding = `"Blackboard": [{"Key": "Coins", "Type": "Int"}],
	"ViewModelBindings": [{"WidgetViewModelProperty": "Hud", "ViewModelField": "Gold", "BlackboardKey": "Coins"}],`

// neighbours are the files that a case may refer to.
var neighbours = persisttest.Files{
	"A.wbpatlas.json": `{"Curves": [{"Name": "Swell"}]}`,
	"C.wbpclass.json": `{"Parameters": [{"Name": "Speed", "Type": "Float"}], "Context": [{"Key": "Gold", "Type": "Int"}],
		"State": {"OnEnter": [{"Do": "Call", "Value": "Chime"}], "InternalEvents": [{"Actions": [{"Do": "Call", "Value": "Chime"}]}]}}`,
	"Loop.wbpsm.json": machine(`"SubMachineDefinition": "Loop.wbpsm.json"`, ""),
	"Door.wbpsm.json": machine(`"DeferredEvents": ["Knock"]`, `"Blackboard": [{"Key": "Locked", "Type": "Bool"}],
		"Widget": {"Root": {"Name": "Frame"}, "ViewModels": {"Hud": {"Gold": 0}}}`),
	"Purse.wbpsm.json":  machine("", coinsBinding),
	"Ok.wbpsm.json":     machine("", ""),
	"Lit.wbpsm.json":    machine(`"Kind": "Conduit"`, inlineWidget),
	"Orphan.wbpsm.json": machine(`"SubMachineDefinition": "Gone.json"`, ""),
	"Host.wbpsm.json":   machine(`"SubMachineDefinition": "Orphan.wbpsm.json"`, ""),
	"Card.wbpwidget.json": `{"Root": {"Name": "Frame", "Children": [{"Name": "Title", "Class": "TextBlock"},
		{"Name": "Bar", "Class": "ProgressBar"}, {"Name": "Badge", "Class": "NamedSlot"}]},
		"Exposed": [{"Name": "Title", "WidgetName": "Title", "Target": "Text"}, {"Name": "Fill", "WidgetName": "Bar", "Target": "Percent"},
		{"Name": "Price", "Key": "Price"}]}`,
	"Card.wbpsm.json": machine(`"DeferredEvents": ["Enter"]`, `"OwnerWidgetClass": "Card.wbpwidget.json",
		"Blackboard": [{"Key": "Price", "Type": "Int"}]`),
	"Hud.wbpsm.json": machine("", inlineWidget+`"bFollowsGameTime": true`),
	"Loud.wbpsm.json": machine(`"AnimationName": "Slide", "OnEnter": [{"Do": "Send", "Value": "Hush", "To": "Siblings", "Sibling": "Card9"},
		{"Do": "Send", "Value": "Hush", "To": "Tracks", "Track": "Gone"}]`, inlineWidget),
	"Row.wbpsm.json":       machine("", `"Widget": `+row("", "")),
	"Row.wbpwidget.json":   row("", ""),
	"Bound.wbpwidget.json": bound(`"Target": "Percent", "Key": "Health"`),
	"G.wbpgroup.json": `{"Tracks": [{"Name": "Body", "Definition": "Ok.wbpsm.json"}, {"Name": "Glow",
		"Definition": "Lit.wbpsm.json"}]}`,
}

func section(target, fields string) string {
	return `{"Target": "` + target + `", "StateTracks": [{"Sections": [{` + fields + `}]}]}`
}

func test(steps string) string { return `{"Definition": "Door.wbpsm.json", "Steps": [` + steps + `]}` }

func timelineClip(fields string) string {
	return `{"Target": "G.wbpgroup.json", "ClipTracks": [{"Clips": [{` + fields + `}]}]}`
}

// row returns a widget that nests two cards, with extra fields for the first card and for the widget.
func row(card, top string) string {
	return `{` + top + `"Root": {"Name": "Row", "Children": [{` + card + `"Name": "Card1", "Class": "UserWidget",
		"Definition": "Card.wbpsm.json"},
		{"Name": "Plain", "Class": "UserWidget", "WidgetClass": "Card.wbpwidget.json"}]}}`
}

func rowTest(steps string) string {
	return `{"Definition": "Row.wbpsm.json", "Steps": [` + steps + `]}`
}

func sends(fields string) string {
	return machine(`"OnEnter": [{"Do": "Send", "To": "Instances", `+fields+`}]`, `"Widget": `+row("", ""))
}

// bound returns a widget that is a progress bar with one binding.
func bound(binding string) string {
	return `{"ViewModels": {"Hud": {"Name": "Ada"}}, "Root": {"Name": "Bar", "Class": "ProgressBar", "Bindings": [{` + binding + `}]}}`
}

// Each case has exactly one problem for its check. An empty fix means that none is offered.
var cases = []struct {
	check, text string
	path        model.Path
	message     string
	fix         string
}{
	{"requirement", machine("", `"Requirements": [{"Name": "Calm", "Never": [{"State": "Opne"}]}]`), "Requirements[0].Never[0].State",
		"The requirement “Calm” names the state Opne", "Use Open"},
	{"requirement", machine("", `"Requirements": [{}]`), "Requirements[0]", "Requirement 1 has no conditions", ""},
	{"requirement", machine("", `"Requirements": [{"Then": [{"State": "Open"}]}]`), "Requirements[0]", "not after which input", ""},
	{"requirement", machine("", `"Requirements": [{"After": {"Event": "Go"}, "Then": [{"State": "Open"}]}]`),
		"Requirements[0].After.Event", "the event Go", ""},
	{"requirement", machine("", inlineWidget+`"Requirements": [{"Always": [{"WidgetName": "Frame"}]}]`),
		"Requirements[0].Always[0]", "exactly one of", ""},
	{"requirement", machine("", inlineWidget+`"Requirements": [{"Always": [{"WidgetName": "Fram", "Is": "Visible"}]}]`),
		"Requirements[0].Always[0].WidgetName", "the part Fram", "Use Frame"},
	{"requirement", machine("", coinsBinding+`"Requirements": [{"Always": [{"Key": "Coins", "Value": "many"}]}]`),
		"Requirements[0].Always[0].Value", "not a constant of the type Int", ""},
	{"missing-file", machine(`"StateClass": "Gone.json"`, ""), "States[1].StateClass",
		"Open refers to Gone.json, which does not exist", ""},
	{"missing-file", machine("", `"OwnerWidgetClass": "A.wbpatlas.json"`), "OwnerWidgetClass", "expected a widget file", "Add a widget"},
	{"missing-file", machine("", `"OwnerWidgetClass": "/Game/UI/WBP_Menu.WBP_Menu_C"`), "OwnerWidgetClass", "WBP_Menu", "Add a widget"},
	{"missing-input-asset", machine("", `"InputBindings": [{"InputAction": "/Game/IA_Bak", "TargetState": "Open"},
		{"InputAction": "IA_Back", "TargetState": "Open"}, {"InputAction": "/CommonUI/IA_Next", "TargetState": "Open"}]`),
		"InputBindings[0].InputAction", "no InputAction asset named IA_Bak", "Use IA_Back"},
	{"missing-input-asset", machine(`"EntryInputContext": "/Game/IA_Back", "ExitInputContext": "IMC_Menu"`, ""),
		"States[1].EntryInputContext", "no InputMappingContext asset", ""},
	{"undeclared-tag", machine(`"StateTags": ["Mine.Alone", "Shop"]`,
		`"GasEventBindings": [{"EventTag": "Hero.Died", "TargetState": "Open"}]`),
		"GasEventBindings[0].EventTag", "do not declare the tag Hero.Died", ""},
	{"undeclared-tag", machine(`"StateTags": ["Shop.Opne"]`, ""), "States[1].StateTags[0]", "Shop.Opne", "Use Shop.Open"},
	{"curve-binding", machine(`"CurveAtlasBindings": [{"Atlas": "A.wbpatlas.json"}]`, inlineWidget),
		"States[1].CurveAtlasBindings[0].Curve", "names no curve", "Use Swell"},
	{"curve-binding", machine(`"CurveAtlasBindings": [{"Curve": "/Game/C_Fade.C_Fade"}]`, inlineWidget),
		"States[1].CurveAtlasBindings[0].Curve", "path goes in Atlas", "Use it as the atlas"},
	{"no-states", `{"States": []}`, "States", "empty", "Add a state"},
	{"state-name", `{"States": [{"StateName": "none"}]}`, "States[0].StateName", "State 1 has no name", "Name it"},
	{"duplicate-state", `{"States": [{"StateName": "A"}, {"StateName": "a"}]}`, "States[1].StateName", "states 1 and 2", "Rename it"},
	{"initial-state", `{"States": [{"StateName": "A"}]}`, "InitialState", "No initial state", "Start in A"},
	{"initial-state", `{"InitialState": "Idel", "States": [{"StateName": "Idle"}]}`, "InitialState", "Idel, which is not a state",
		"Use Idle"},
	{"initial-state", `{"InitialState": "A", "States": [{"StateName": "A", "Kind": "Conduit"}, {"StateName": "B"}]}`, "InitialState",
		"conduit", "Start in B"},
	{"auto-transition", machine(`"AutoTransitionState": "Closing"`, ""), "States[1].AutoTransitionState", "Open moves on to Closing",
		"Add state Closing"},
	{"transition-endpoint", transitions(`{"FromState": "Opne", "ToState": "Idle"}`), "Transitions[0].FromState", "leaves Opne", "Use Open"},
	{"transition-endpoint", transitions(`{"FromState": "Open"}`), "Transitions[0].ToState", "enters no state", "Delete it"},
	{"rule-key", transitions(`{"Rules": [{"Source": "TimeInState"}, {}]}`), "Transitions[0].Rules[1].Key", "names no key",
		"Remove the rule"},
	{"rule-comparison", transitions(`{"Rules": [{"Source": "CurrentState", "Comparison": "Less"}]}`),
		"Transitions[0].Rules[0].Comparison", "only numbers", "Use Equal"},
	{"rule-comparison", transitions(`{"Rules": [{"Key": "K", "Value": "many"}]}`), "Transitions[0].Rules[0].Value", `with "many"`,
		"Clear the value"},
	{"key-type", transitions(`{"Rules": [{"Key": "K"}, {"Key": "k", "Source": "BlackboardInt"}]}`), "Transitions[0].Rules[1].Source",
		"as an int, but it is a float", "Read it as a float"},
	{"key-type", machine("", `"Blackboard": [{"Key": "K"}, {"Key": "K", "Type": "Bool"}]`), "Blackboard[1].Type", "one type",
		"Make it a float"},
	{"key-type", machine("", `"Blackboard": [{"Key": "K", "Default": "x"}]`), "Blackboard[0].Default", `default is "x"`,
		"Clear the default"},
	{"input-binding", machine("", `"InputBindings": [{"TargetState": "Open"}]`), "InputBindings[0].InputAction", "no input action",
		"Remove the binding"},
	{"input-binding", machine("", `"PointerBindings": [{}]`), "PointerBindings[0].TargetState", "requests no state", "Remove the binding"},
	{"input-binding", machine("", inlineWidget+`"PointerBindings": [{"TargetState": "Open", "WidgetName": "Handle"}]`),
		"PointerBindings[0].WidgetName", "not a part", "Add part Handle"},
	{"gas-binding", machine("", `"GasEventBindings": [{"TargetState": "Open"}]`), "GasEventBindings[0].EventTag", "no tag",
		"Remove the binding"},
	{"gas-binding", machine("", `"GasEventBindings": [{"EventTag": "A.", "TargetState": "Open"}]`), "GasEventBindings[0].EventTag",
		"not a valid tag", ""},
	{"focus-state", machine("", `"bEnableFocusAwareTransitions": true, "FocusLostState": "Idl"`), "FocusLostState",
		"Losing focus requests Idl", "Use Idle"},
	{"focus-state", machine("", `"Activation": {"ActivatedState": "Shown"}`), "Activation.ActivatedState", "requests Shown",
		"Add state Shown"},
	{"view-model-binding", machine("", `"ViewModelBindings": [{"WidgetViewModelProperty": "V", "ViewModelField": "F"}]`),
		"ViewModelBindings[0].BlackboardKey", "V.F names no", "Use F"},
	{"view-model-binding", machine("", inlineWidget+`"ViewModelBindings": [{"WidgetViewModelProperty": "Pointer",
		"ViewModelField": "IsLost", "BlackboardKey": "K"}]`),
		"ViewModelBindings[0].ViewModelField", "does not have", "Remove the binding"},
	{"view-model-binding", machine("", inlineWidget+`"ViewModelBindings": [{"WidgetViewModelProperty": "Hero", "ViewModelField": "Gold",
		"BlackboardKey": "K"}]`),
		"ViewModelBindings[0].ViewModelField", "does not have", "Add the field"},
	{"playback", machine(`"PlaybackRate": 0`, ""), "States[1].PlaybackRate", "rate 0", "Set the rate to 1"},
	{"playback", transitions(`{"ToState": "Open", "BlendTime": -1}`), "Transitions[0].BlendTime",
		"Any state → Open sets BlendTime to -1 s", "Set it to 0"},
	{"playback", machine(`"OnExit": [{"Do": "Hold", "Value": -1}]`, ""), "States[1].OnExit[0].Value", "holds for -1 s",
		"Remove the action"},
	{"curve-binding", machine(`"CurveAtlasBindings": [{"Curve": "Pop"}]`, ""), "States[1].CurveAtlasBindings[0].Curve",
		"this file does not have", "Add curve Pop"},
	{"curve-binding", machine(`"CurveAtlasBindings": [{"Atlas": "A.wbpatlas.json", "Curve": "Swel"}]`, ""),
		"States[1].CurveAtlasBindings[0].Curve", "A.wbpatlas.json does not have", "Use Swell"},
	{"curve-binding", `{"Root": {"Name": "Frame"}, "Clips": [{"Tracks": [{"WidgetName": "Fram"}]}]}`, "Clips[0].Tracks[0].WidgetName",
		"not a part", "Use Frame"},
	{"recursive-child", machine(`"SubMachineDefinition": "Main.json"`, ""), "States[1].SubMachineDefinition", "Main.json → Main.json",
		"Remove the child"},
	{"recursive-child", machine(`"SubMachineDefinition": "Loop.wbpsm.json"`, ""), "States[1].SubMachineDefinition",
		"Loop.wbpsm.json → Loop.wbpsm.json", ""},
	{"child-depth", machine(`"SubMachineDefinition": "1.json"`, ""), "", "17 deep", ""},
	{"track", `{"Tracks": []}`, "Tracks", "no tracks", "Add a track"},
	{"track", `{"Tracks": [{"Name": "A", "Definition": "Ok.wbpsm.json"}, {"Name": "a"}]}`, "Tracks[1].Name", "Two tracks", ""},
	{"step", `{"Steps": [{"Wait": 0, "Stop": true}]}`, "Steps[0].Stop", "Wait and Stop", ""},
	{"step", `{"Steps": [{"Wait": 1, "Fps": -1}]}`, "Steps[0].Fps", "negative", "Use one tick"},
	{"missing-file", `{"Tracks": [{"Name": "Body", "Definition": "Host.wbpsm.json"}]}`, "States[1].SubMachineDefinition",
		"Open refers to Gone.json, which does not exist. " +
			"Reached through: Main.json (track Body) → Host.wbpsm.json (state Open) → Orphan.wbpsm.json.", ""},
	{"missing-file", `{"Tracks": [{"Name": "Body", "Definition": "Gone.json"}]}`, "Tracks[0].Definition",
		"The track Body refers to Gone.json", ""},
	{"missing-file", `{"Target": "Gone.json"}`, "Target", "does not exist", ""},
	{"missing-file", `{"Target": "Main.json"}`, "Target", "this is a timeline file", ""},
	{"recursive-child", `{"Target": "Loop.wbpsm.json"}`, "States[1].SubMachineDefinition",
		"Reached through: Main.json → Loop.wbpsm.json.", ""},
	{"initial-state", `{"Definition": "G.wbpgroup.json", "InitialState": "Opn", "Steps": []}`, "InitialState",
		"Opn, which is not a state of Ok.wbpsm.json", "Use Open"},
	{"initial-state", `{"Definition": "Lit.wbpsm.json", "InitialState": "Open", "Steps": []}`, "InitialState", "conduit",
		"Use the definition's own"},
	{"unknown-track", `{"Definition": "G.wbpgroup.json", "Steps": [{"Machine": ["Glo"]}]}`, "Steps[0].Machine[0]",
		"Step 1 goes to the track Glo, but Main.json → G.wbpgroup.json has only Body, Glow.", "Use Glow"},
	{"unknown-track", section("G.wbpgroup.json", `"Frame": 4, "TrackName": "Bod"`), "StateTracks[0].Sections[0].TrackName",
		"frame 4 goes to the track Bod", "Use Body"},
	{"unknown-track", section("Ok.wbpsm.json", `"TrackName": "Body"`), "StateTracks[0].Sections[0].TrackName", "only a group has tracks",
		"Clear the track"},
	{"timeline-target", `{"StateTracks": []}`, "Target", "no target", ""},
	{"timeline-frames", `{"StateTracks": [], "FrameRate": 0}`, "FrameRate", "more than 0", "Set it to 30"},
	{"timeline-frames", section("", `"Frame": -1`), "StateTracks[0].Sections[0].Frame", "Frame to -1", "Set it to 0"},
	{"clip-range", timelineClip(`"Id": "A", "DurationFrames": -2`), "ClipTracks[0].Clips[0].DurationFrames",
		"The clip A sets DurationFrames to -2", "Set it to 0"},
	{"clip-rate", timelineClip(`"PlaybackRate": 0`), "ClipTracks[0].Clips[0].PlaybackRate", "rate 0", "Set the rate to 1"},
	{"timeline-section", section("Ok.wbpsm.json", ""), "StateTracks[0].Sections[0].TargetState", "requests no state", "Remove the section"},
	{"timeline-section", section("G.wbpgroup.json", `"TargetState": "Opn", "TrackName": "Body"`),
		"StateTracks[0].Sections[0].TargetState", "not a state of Ok.wbpsm.json", "Use Open"},
	{"timeline-section", section("G.wbpgroup.json", `"TargetState": "Vanish"`), "StateTracks[0].Sections[0].TargetState",
		"not a state of G.wbpgroup.json", ""},

	{"missing-clip", machine(`"AnimationName": "Bounce"`, inlineWidget), "States[1].AnimationName", "Open plays Bounce", "Add clip Bounce"},
	{"shared-clip", `{"States": [{"StateName": "A", "AnimationName": "C"}, {"StateName": "B", "AnimationName": "c"}]}`,
		"States[1].AnimationName", "A and B both", ""},
	{"missing-function", machine("", inlineWidget+`"Transitions": [{"ConditionFunctionName": "MayOpen"}]`),
		"Transitions[0].ConditionFunctionName", "calls MayOpen", "Add function MayOpen"},
	{"missing-function", machine("", inlineWidget+`"Transitions": [{"ConditionFunctionName": "Chime"}]`),
		"Transitions[0].ConditionFunctionName", "returns nothing", ""},
	{"missing-function", machine(`"StateClass": "C.wbpclass.json", "OnEnter": [{"Do": "Call", "Value": "Chim"}, {}]`, inlineWidget),
		"States[1].OnEnter[0].Value", "calls Chim", "Use Chime"},
	{"missing-function", machine(`"StateClass": "C.wbpclass.json", "InternalEvents": [{"Actions": [{"Do": "Call", "Value": "Chim"}]}]`,
		inlineWidget),
		"States[1].InternalEvents[0].Actions[0].Value", "calls Chim", "Use Chime"},
	{"missing-function", machine(`"StateClass": "C.wbpclass.json", "OnEnter": [{}]`, `"Widget": {"Root": {}}`), "States[1].StateClass",
		"calls Chime", ""},
	{"missing-image", `{"Root": {"Image": "Gone.png"}}`, "Root.Image", "does not exist", ""},
	{"curve-range", machine(`"CurveAtlasBindings": [{"Curve": "Slow"}, {"Curve": "Slow", "Target": "Color"}, {"Curve": "Flat"}]`,
		`"Curves": [{"Name": "Slow", "FloatCurves": [{"Keys": [{"Time": 0.5}, {"Time": 4, "Value": 1}]}]},
			{"Name": "Flat", "FloatCurves": [{"Keys": [{"Time": 9, "Value": 1}]}]}]`),
		"States[1].CurveAtlasBindings[0].Curve", "Slow has keys from 0.5 to 4, but Open plays only", "Fit the keys to 0–1"},
	{"easing", `{"Curves": [{"Name": "C", "FloatCurves": [{"Keys": [{"Easing": "Spring(3)"}]}]}]}`,
		"Curves[0].FloatCurves[0].Keys[0].Easing", "from 0 to 0.9", "Remove it"},
	{"part-size", `{"Root": {"Name": "Card", "Height": -5}}`, "Root.Height", "height of Card is negative", "Make it 5"},
	{"duplicate-transition", transitions(`{"ToState": "Open", "RequiredTags": ["A", "B"]}, {"ToState": "Open"},
		{"ToState": "OPEN", "RequiredTags": ["b", "a"], "BlendTime": 1}`),
		"Transitions[2]", "as transition 1", "Delete the copy"},
	{"duplicate-name", `{"Curves": [{"Name": "A"}, {"Name": "a"}]}`, "Curves[1].Name", "Two curves", ""},
	{"unreachable-state", transitions(`{"FromState": "Open", "ToState": "Idle"}`), "States[1]", "Nothing leads to Open", ""},
	{"refused-binding", machine("", `"PointerBindings": [{"Event": "Down", "TargetState": "Open"},
		{"Event": "Up", "TargetState": "Open", "bForce": true}],
		"Transitions": [{"FromState": "Idle", "ToState": "Open", "Trigger": "Timed", "Delay": 2}]`),
		"PointerBindings[0].TargetState", "Pointer Down requests Open, but is always refused", "Add Idle → Open on request"},
	{"refused-binding", machine(`"AutoTransitionDelay": 1, "AutoTransitionState": "Idle"`,
		`"GasEventBindings": [{"EventTag": "UI.Close", "TargetState": "Idle"}], "Transitions": [{"FromState": "Idle", "ToState": "Open"}]`),
		"GasEventBindings[0].TargetState", "UI.Close requests Idle", "Add Open → Idle on request"},
	{"chained-bindings", machine("", `"PointerBindings": [{"Event": "Up", "TargetState": "Open"}, {"Event": "Up", "TargetState": "Idle"}],
		"Transitions": [{"FromState": "Idle", "ToState": "Open"}, {"ToState": "Idle"}]`), "Transitions[1]", "requests Open and then Idle",
		"Not in the same instant"},
	{"chained-bindings", machine("", `"InputBindings": [{"InputAction": "IA_Menu", "TargetState": "Open"},
		{"InputAction": "ia_menu", "TargetState": "Idle"}],
		"Transitions": [{"FromState": "Idle", "ToState": "Open"}, {"FromState": "Open", "ToState": "Idle"}]`),
		"Transitions[1]", "requests Open and then Idle", "Not in the same instant"},
	{"never-finishes", machine(`"AnimationName": "C", "PlayMode": "Loop"`,
		`"Transitions": [{"FromState": "Open", "Trigger": "OnAnimationFinished"}]`),
		"Transitions[0].Trigger", "Loop mode", "Play it once"},
	{"never-finishes", transitions(`{"FromState": "Open", "Trigger": "OnAnimationFinished"}`), "Transitions[0].Trigger",
		"plays nothing", ""},
	{"negative-curve", machine(`"CurveAtlasBindings": [{"Curve": "Slide"}, {"Curve": "Slide", "Target": "RenderAngle", "Channel": "A"},
		{"Curve": "Slide", "Target": "RenderTranslation"}]`,
		`"Curves": [{"Name": "Slide", "FloatCurves": [{"Keys": [{"Time": 0, "Value": -20}, {"Time": 1, "Value": 0}]}]}]`),
		"States[1].CurveAtlasBindings[2].Curve", "another X at 0 s", "Move it to a clip"},
	{"negative-curve", machine(`"CurveAtlasDuration": 0.5,
		"CurveAtlasBindings": [{"Curve": "Tilt", "Target": "RenderAngle", "Channel": "G"}]`,
		inlineWidget+`"Curves": [{"Name": "Tilt", "FloatCurves": [{}, {"Keys": [{"Time": 0, "Value": 0}, {"Time": 1, "Value": -9}]}]}]`),
		"States[1].CurveAtlasBindings[0].Curve", "another value at 0.5 s", "Move it to a clip"},
	{"no-effect", machine(`"AutoTransitionDelay": 2`, ""), "States[1].AutoTransitionDelay", "to no state", "Clear the delay"},
	{"no-effect", transitions(`{"Trigger": "Event"}`), "Transitions[0].EventName", "names none", ""},
	{"no-effect", transitions(`{"Rules": [{"Source": "PreviousState", "Value": "Opn"}]}`), "Transitions[0].Rules[0].Value", "with Opn",
		"Use Open"},
	{"no-effect", transitions(`{"Rules": [{"Key": "K"}], "Actions": [{"Do": "Toggle", "Key": "K"}]}`), "Transitions[0].Actions[0]",
		"does not fit K", ""},
	{"no-effect", transitions(`{"Actions": [{"Do": "Hold", "Value": "0.2s"}]}`), "Transitions[0].Actions[0].Value",
		`needs a number, but has "0.2s"`, ""},
	{"no-effect", transitions(`{"ConditionParameters": {"Cost": 1}}`), "Transitions[0].ConditionParameters", "no condition", "Remove them"},
	{"no-effect", machine("", `"Blackboard": [{"Key": "K", "Default": 2}], "TagPropertyMap": [{"Tag": "T", "Key": "K"}]`),
		"TagPropertyMap[0].Key", "not a bool", "Make K a bool"},
	{"no-effect", machine(`"Kind": "Conduit", "AnimationName": "C"`, ""), "States[1].Kind", "never entered", "Make it a state"},
	{"skipped-intro", intro("", idleWhen("IsFalse")+","+idleWhen("IsTrue")), "Transitions[1]",
		"Intro never plays: the machine starts there, but takes Any state → Idle at once.", "Let it play to the end"},
	{"skipped-intro", intro("", `{"FromState": "Intro", "ToState": "Idle", "Trigger": "Auto"}`), "Transitions[0]", "Intro → Idle",
		"Wait for the end"},
	{"instant-cycle", transitions(`{"FromState": "Idle", "ToState": "Open", "Trigger": "Auto"},
		{"FromState": "Open", "ToState": "Idle", "Trigger": "Timed"}`),
		"Transitions[1].Trigger", "Idle → Open → Idle takes no time, so", "Wait 0.1 s"},
	{"instant-cycle", transitions(`{"ToState": "Open", "Trigger": "Condition",
		"Rules": [{"Key": "K", "Comparison": "Greater", "Value": 3}]},
		{"ToState": "Idle", "Trigger": "Condition", "Rules": [{"Key": "k", "Comparison": "Less", "Value": 5}]}`),
		"Transitions[1].Trigger", "while K is 4,", "Wait 0.1 s"},
	{"instant-cycle", machine(`"ReEnterPolicy": "Restart", "OnEnter": [{"Do": "Send", "Value": "Again"}]`,
		`"Transitions": [{"FromState": "Open", "ToState": "Open", "Trigger": "Event", "EventName": "Again"}]`), "Transitions[0].Trigger",
		"Open → Open takes", ""},
	{"closed-conduit", machine(`"Kind": "Conduit"`, ""), "States[1]", "The conduit Open has no outgoing transition", ""},
	{"class-context", machine(`"StateClass": "C.wbpclass.json"`, ""), "States[1].StateClass", "an int key named Gold", "Declare Gold"},
	{"class-context", machine(`"StateClass": "C.wbpclass.json"`, `"Blackboard": [{"Key": "Glod", "Type": "Int"}]`),
		"States[1].StateClass", "named Gold", "Rename Glod to Gold"},
	{"class-context", machine(`"StateClass": "C.wbpclass.json"`, `"Blackboard": [{"Key": "Gold", "Type": "Name", "Default": "Lots"}]`),
		"States[1].StateClass", "Gold to be an int, but it is a name", "Make Gold an int"},
	{"class-context", machine(`"StateClass": "C.wbpclass.json"`, `"Transitions": [{"Rules": [{"Key": "Gold"}]}]`), "States[1].StateClass",
		"it is a float", "Make Gold an int"},
	{"class-parameter", machine(`"StateClass": "C.wbpclass.json", "Parameters": {"Sped": 2}`, ""), `States[1].Parameters["Sped"]`,
		"not a parameter", "Use Speed"},
	{"class-parameter", machine(`"StateClass": "C.wbpclass.json", "Parameters": {"Speed": "fast"}`, ""), `States[1].Parameters["Speed"]`,
		`a float, to "fast"`, "Use the default"},
	{"class-parameter", machine(`"StateClass": "C.wbpclass.json", "Parameters": {"Speed": {"Key": "K"}}`,
		`"Blackboard": [{"Key": "K", "Type": "Bool"}]`),
		`States[1].Parameters["Speed"]`, "to K, which is a bool", "Use the default"},
	{"class-parameter", `{"Context": [], "State": {"PlaybackRate": {"Parameter": "Speed"}}}`, "State.PlaybackRate", "reads Speed",
		"Add parameter Speed"},
	{"class-parameter", `{"Context": [], "State": {"OnExit": [{"Do": "Hold", "Value": {"Parameter": "Long"}}]}}`, "State.OnExit[0].Value",
		"reads Long", "Add parameter Long"},
	{"out-of-reach", machine(`"AnimationName": "Slide", "Notifies": [{"Time": 1}, {"Time": 1.5}]`, inlineWidget),
		"States[1].Notifies[1].Time", "ends at 1 s", "Move it to the end"},
	{"out-of-reach", machine(`"CurveAtlasDuration": 1, "TagWindows": [{"Start": 0.5, "End": 0.5}]`, ""), "States[1].TagWindows[0]",
		"never opens", "Remove the window"},
	{"clip-id", timelineClip(`"Id": "A"}, {"Id": "A2"}, {"Id": "a"`), "ClipTracks[0].Clips[2].Id", "Two clips have the id a", "Call it a3"},
	{"clip-blend", timelineClip(`"DurationFrames": 10, "BlendInFrames": 9, "BlendOutFrames": 6`), "ClipTracks[0].Clips[0].BlendInFrames",
		"lasts only 10", "Shorten the blends"},
	{"missing-clip", timelineClip(`"AnimationName": "Slid"`), "ClipTracks[0].Clips[0].AnimationName",
		"the widget in Lit.wbpsm.json does not have", "Use Slide"},
	{"timeline-no-effect", timelineClip(`"DurationFrames": 5`), "ClipTracks[0].Clips[0].AnimationName", "plays nothing", ""},
	{"timeline-no-effect", timelineClip(`"AnimationName": "Slide"`), "ClipTracks[0].Clips[0].DurationFrames", "never plays",
		"Remove the clip"},
	{"timeline-no-effect", section("G.wbpgroup.json", `"TrackName": "Body", "DefinitionFilter": "Lit.wbpsm.json"`),
		"StateTracks[0].Sections[0].DefinitionFilter", "only for Lit.wbpsm.json", "Clear the filter"},
	{"step-name", test(`{}, {"TargetState": "Opne"}`), "Steps[1].TargetState",
		"Step 2 names the state Opne, which Door.wbpsm.json does not have. The nearest is Open.", "Use Open"},
	{"step-name", test(`{"Queue": "Sideways"}`), "Steps[0].Queue", "The nearest is Idle.", ""},
	{"step-name", test(`{"TargetState": "Gone", "Expect": {"Blocked": "UnknownState"}}, {"TargetState": "Gone"}`), "Steps[1].TargetState",
		"Gone", ""},
	{"step-name", test(`{"Set": {"Lokced": true}}`), `Steps[0].Set["Lokced"]`, "the key Lokced", "Use Locked"},
	{"step-name", test(`{"Set": {"Own": 1}, "Expect": {"Blackboard": {"Own": 1, "Lost": 1}}}`), `Steps[0].Expect.Blackboard["Lost"]`,
		"the key Lost", ""},
	{"step-name", test(`{"ViewModel": {"Hud": {"Glod": 1}}}`), `Steps[0].ViewModel["Hud"]["Glod"]`, "the field Glod of Hud", "Use Gold"},
	{"step-name", test(`{"ViewModel": {"Hdu": {"Gold": 1}}}`), `Steps[0].ViewModel["Hdu"]`, "the view model Hdu", "Use Hud"},
	{"step-name", test(`{"Expect": {"State": "None", "Entered": ["Idle", "Opn"]}}`), "Steps[0].Expect.Entered[1]", "the state Opn",
		"Use Open"},
	{"step-name", test(`{"Expect": {"Pose": {"Fram": {"RenderAngle": 0}}}}`), `Steps[0].Expect.Pose["Fram"]`, "the part Fram", "Use Frame"},
	{"step-name", test(`{"Expect": {}}`), "Steps[0].Expect", "names nothing", "Remove it"},
	{"step-name", test(`{"Expect": {"Pose": {"Frame": {}}}}`), "Steps[0].Expect", "names nothing", "Remove it"},
	{"step-name", `{"Definition": "G.wbpgroup.json", "Steps": [{"Expect": {"Tracks": {"Bdy": "Idle"}}}]}`,
		`Steps[0].Expect.Tracks["Bdy"]`, "the track Bdy", "Use Body"},
	{"step-slip", test(`{"Event": "Thunder"}, {"Event": "Knokc"}`), "Steps[1].Event", "nothing uses", "Use Knock"},
	{"step-address", `{"Definition": "Host.wbpsm.json", "Steps": [{"Machine": ["Open", "Idle"]}]}`, "Steps[0].Machine[1]",
		"the child of Idle, but Host.wbpsm.json → Orphan.wbpsm.json has no", ""},
	{"value-type", test(`{"Set": {"locked": "true"}}, {"Set": {"Locked": true}}`), `Steps[0].Set["locked"]`,
		`has "true" for Locked, which is a bool`, "Use true"},
	{"value-type", `{"Definition": "Purse.wbpsm.json", "Steps": [{"ViewModel": {"Hud": {"Gold": "lots"}}}]}`,
		`Steps[0].ViewModel["Hud"]["Gold"]`, "for Coins, which is an int", ""},
	{"value-type", machine("", coinsBinding+`"Widget": {"ViewModels": {"Hud": {"Gold": "3"}}}`), "ViewModelBindings[0].ViewModelField",
		`Hud.Gold, which starts as "3"`, ""},
	{"unknown-field", machine(`"PlaybakRate": 2`, ""), "States[1].PlaybakRate", "The nearest is PlaybackRate.", "Remove it"},
	{"unknown-field", machine("", `"Layout": {"Nodes": {"a.b": {"x2": 1}}}`), `Layout.Nodes["a.b"].x2`, "The nearest is X.", "Remove it"},

	{"widget-nesting", `{"Root": {"Children": [{"Name": "Again", "Class": "UserWidget", "WidgetClass": "Main.json"}]}}`,
		"Root.Children[0]", "Again: the widget contains itself", ""},
	{"missing-file", `{"Root": {"Name": "Card", "Class": "UserWidget", "Definition": "Gone.json"}}`, "Root.Definition",
		"Card refers to Gone.json", ""},
	{"missing-widget", `{"Root": {"Class": "UserWidget", "WidgetClass": "/Engine/WBP_Gone"}}`, "Root.WidgetClass", "WBP_Gone", ""},
	{"missing-widget", `{"Root": {"Class": "UserWidget"}}`, "Root.WidgetClass", "shows nothing", ""},
	{"missing-widget", `{"Root": {"Class": "UserWidget", "Definition": "Ok.wbpsm.json"}}`, "Root.WidgetClass", "does not run", ""},
	{"missing-font", `{"Root": {"Name": "Title", "TextStyle": {"Font": "Gone.ttf"}}}`, "Root.TextStyle.Font",
		"Title refers to Gone.ttf", ""},
	{"missing-image", `{"Root": {"Class": "Button", "HoveredBrush": {"Image": "Gone.png"}}}`, "Root.HoveredBrush.Image", "Gone.png", ""},
	{"curve-binding", row("", `"Clips": [{"Tracks": [{"WidgetName": "Card1/Title"}, {"WidgetName": "Card1/Titel"}]}],`),
		"Clips[0].Tracks[1].WidgetName", "Card1/Titel, which is not a part", "Use Card1/Title"},
	{"input-binding", machine("", `"PointerBindings": [{"TargetState": "Open", "WidgetName": "Card1/Something"}], "Widget": `+row("", "")),
		"PointerBindings[0].WidgetName", "not a part", ""},
	{"duplicate-name", `{"Root": {}, "Exposed": [{"Name": "A"}, {"Name": "a"}]}`, "Exposed[1].Name", "Two exposed properties", ""},
	{"part-children", `{"Root": {"Name": "Fit", "Class": "SizeBox", "Children": [{}, {}]}}`, "Root.Children", "a size box holds one", ""},
	{"part-children", `{"Root": {"Class": "Image", "Children": [{}, {"Slot": {}}]}}`, "Root.Children", "an image holds none", ""},
	{"part-children", row(`"Children": [{}, {"Slot": {"NamedSlot": "Bdage"}}],`, ""), "Root.Children[0].Children[1].Slot.NamedSlot",
		"which Card does not have", "Use Badge"},
	{"unused-property", `{"Root": {"Name": "Art", "Class": "Image", "Percent": 0.5}}`, "Root.Percent", "no effect on an image", "Clear it"},
	{"unused-property", row("", `"Clips": [{"Tracks": [{"WidgetName": "Card1/Bar", "Target": "Percent"},
		{"WidgetName": "Card1/Title", "Target": "Percent"}]}],`), "Clips[0].Tracks[1].Target", "Percent of Card1/Title", "Remove it"},
	{"unused-property", bound(`"Target": "BlurStrength", "Key": "K"`), "Root.Bindings[0].Target", "on a progress bar", "Remove it"},
	{"unused-property", machine(`"CurveAtlasBindings": [{"Target": "Text"}]`, ""), "States[1].CurveAtlasBindings[0].Target",
		"only the keys of a clip", ""},
	{"exposed-property", row("", `"Exposed": [{"Name": "First", "WidgetName": "Card1/Titl"}],`), "Exposed[0].WidgetName",
		"First exposes a property of Card1/Titl", "Use Card1/Title"},
	{"exposed-property", row("", `"Exposed": [{}],`), "Exposed[0].Name", "has no name", "Remove it"},
	{"instance-value", row(`"Values": [{"Name": "Titel", "Text": "Sword"}],`, ""), "Root.Children[0].Values[0].Name",
		"Card1 sets Titel, which Card does not expose", "Use Title"},
	{"instance-value", row(`"Values": [{"Name": "Fill", "Value": 0}, {"Name": "Title", "Value": 3}, {"Name": "Fill",
		"Text": "half"}],`, ""),
		"Root.Children[0].Values[2]", "needs a number in Value", ""},
	{"instance-value", row(`"Values": [{"Name": "Price", "Text": "free"}],`, ""), "Root.Children[0].Values[0]", "Price is an int", ""},
	{"instance-value", `{"Root": {"Name": "Shelf", "Class": "ListView", "WidgetClass": "Card.wbpwidget.json",
		"Items": [{}, {"Values": [{"Name": "Discount"}]}]}}`, "Root.Items[1].Values[0].Name", "Shelf/2 sets", "Remove the value"},
	{"property-binding", bound(`"Target": "Percent"`), "Root.Bindings[0]", "to no key", "Remove the binding"},
	{"property-binding", bound(`"Target": "Percent", "ViewModel": "Hud", "Field": "Life"`), "Root.Bindings[0].Field", "Hud.Life",
		"Add the field"},
	{"property-binding", bound(`"Target": "Percent", "ViewModel": "Hud", "Field": "Name"`), "Root.Bindings[0].Field", "a string", ""},
	{"property-binding", bound(`"Target": "Text", "Key": "K", "Format": "gold"`), "Root.Bindings[0].Format", "never shows", "Add {0}"},
	{"property-binding", bound(`"Target": "Color", "Key": "K", "Cases": [{"When": true, "Text": "red"}]`), "Root.Bindings[0].Cases[0]",
		"needs a Color", ""},
	{"property-binding", machine("", `"OwnerWidgetClass": "Bound.wbpwidget.json"`), "OwnerWidgetClass",
		"Percent of Bar follows the key Health", "Add key Health"},
	{"property-binding", machine("", coinsBinding+`"Widget": `+bound(`"Target": "Percent", "Key": "Cions"`)),
		"Widget.Root.Bindings[0].Key", "Cions", "Use Coins"},
	{"property-binding", machine("", coinsBinding+`"Widget": `+bound(`"Target": "Percent", "Key": "Coins", "Cases": [{"When": "many"}]`)),
		"Widget.Root.Bindings[0].Key", "which Coins never is", ""},
	{"navigation", row(`"Navigation": [{"Direction": "Right", "Rule": "Explicit", "WidgetName": "Plane"}],`, ""),
		"Root.Children[0].Navigation[0].WidgetName", "Right from Card1 goes to Plane", "Use Plain"},
	{"navigation", row(`"Navigation": [{"Rule": "Explicit"}],`, ""), "Root.Children[0].Navigation[0].WidgetName", "needs the name",
		"Remove the rule"},
	{"event-recipient", sends(`"Value": "Entr"`), "States[1].OnEnter[0].Value", "no machine there handles", "Use Enter"},
	{"event-recipient", sends(`"Value": "Enter", "WidgetName": "Plain"`), "States[1].OnEnter[0].WidgetName", "has a definition", ""},
	{"event-recipient", sends(`"Value": "Enter", "WidgetName": "Crad1"`), "States[1].OnEnter[0].WidgetName", "not a part", "Use Card1"},
	{"event-recipient", `{"Root": {"Name": "One", "Class": "UserWidget", "Definition": "Loud.wbpsm.json"}}`, "Root",
		"One sends Hush to its sibling Card9", ""},
	{"event-recipient", `{"Tracks": [{"Name": "A", "Definition": "Loud.wbpsm.json"}]}`, "Tracks[0].Definition", "to the track Gone", ""},
	{"repeated-track", `{"Tracks": [{"Name": "A", "Definition": "Loud.wbpsm.json"}, {"Name": "B", "Definition": "Loud.wbpsm.json"},
		{"Name": "C", "Definition": "Loud.wbpsm.json"}, {"Name": "D", "Definition": "Ok.wbpsm.json"},
		{"Name": "E", "Definition": "Ok.wbpsm.json"}]}`, "Tracks[1].Definition", "add a nested widget for each", ""},
	{"step", test(`{"GameSpeed": -1}`), "Steps[0].GameSpeed", "negative game speed", "Pause the game"},
	{"game-time", `{"Tracks": [{"Name": "A", "Definition": "Hud.wbpsm.json"}]}`, "bFollowsGameTime", "is on in Hud.wbpsm.json",
		"Follow game time"},
	{"game-time", `{"Root": {"Name": "One", "Class": "UserWidget", "Definition": "Hud.wbpsm.json"}}`, "Root", "keeps to real time", ""},
	{"step", test(`{"Viewport": [0, 720]}`), "Steps[0].Viewport", "no area", "Use 1920 × 1080"},
	{"step-address", rowTest(`{"Machine": ["Card1"]}, {"Machine": ["Crad1"]}`), "Steps[1].Machine[0]", "no nested widget", "Use Card1"},
	{"step-address", rowTest(`{"Machine": ["Plain"]}`), "Steps[0].Machine[0]", "neither a machine nor bindings", ""},
	{"step-name", rowTest(`{"Expect": {"Instances": {"Card1": "Open", "Plain": "Open"}}}`), `Steps[0].Expect.Instances["Plain"]`,
		"runs no machine", ""},
	{"step-slip", rowTest(`{"Pointer": "Down", "WidgetName": "Title", "Machine": ["Card1"]}, {"Pointer": "Down", "WidgetName": "Title"}`),
		"Steps[1].WidgetName", "under that name", "Use Card1/Title"},
	{"value-type", machine("", coinsBinding+`"PointerBindings": [{"Key": "Coins", "Value": true}]`), "PointerBindings[0].Value",
		"has true for Coins", ""},
	{"value-type", rowTest(`{"Set": {"Price": "3"}, "Machine": ["Card1"]}`), `Steps[0].Set["Price"]`, "an int", "Use 3"},

	{"dead-end", transitions(`{"FromState": "Idle", "ToState": "Open"}`), "States[1]", "Open has no outgoing transition", "Mark it final"},
	{"no-widget", machine("", ""), "", "no widget", "Add a widget"},
	{"unanswered-effect", machine(`"Notifies": [{"Time": 0, "Kind": "Effect", "Tag": "Sound.Pop"}]`, inlineWidget),
		"States[1].Notifies[0]", "the effect Sound.Pop", ""},
	{"extension", machine(`"CurveAtlasBindings": [{"WidgetName": "#Deco"}]`, ""), "States[1].CurveAtlasBindings[0].WidgetName", "#Tag", ""},
	{"extension", machine("", `"ViewModelBindings": [{"WidgetViewModelProperty": "pointer"}]`),
		"ViewModelBindings[0].WidgetViewModelProperty", "Pointer view model", ""},
	{"extension", machine(`"CurveAtlasBindings": [{"Target": "Percent"}]`, ""), "States[1].CurveAtlasBindings[0].Target", "on Percent", ""},
	{"extension", machine(`"CurveAtlasBindings": [{"WidgetName": "Card1/Bar"}]`, `"OwnerWidgetClass": "Row.wbpwidget.json"`),
		"States[1].CurveAtlasBindings[0].WidgetName", "inside a nested widget", ""},
	{"extension", timelineClip(""), "ClipTracks", "ClipTracks is wbpsm's own", ""},
	{"extension", transitions(`{"Priority": 1}, {"Priority": 2}`), "Transitions[0].Priority", "(2 places)", ""},
	{"extension", transitions(`{"Trigger": "Auto", "BlendTime": 1}`), "Transitions[0].Trigger", "Auto trigger", ""},
	{"extension", machine("", `"OwnerWidgetClass": "W.json", "Transitions": [{"BlendTime": 1}]`), "Transitions[0].BlendTime",
		"only signals", ""},
}

func ofCheck(check string, problems []validate.Diagnostic) []validate.Diagnostic {
	return slices.DeleteFunc(problems, func(d validate.Diagnostic) bool { return d.Check != check })
}

func TestEachCheckGivesAPathAMessageAndAWorkingFix(t *testing.T) {
	files := persisttest.Files{"W.json": `{"Root": {}}`}
	maps.Copy(files, neighbours)
	for i := range model.MaxChildDepth + 1 {
		files[fmt.Sprintf("%d.json", i+1)] = machine(fmt.Sprintf(`"SubMachineDefinition": "%d.json"`, i+2), "")
	}
	path := filepath.Join(files.Write(t), "Main.json")
	resolver := persist.Resolver{Project: &model.ProjectNames{
		Folder: filepath.Dir(path), Mounts: []string{"Game"}, Tags: []model.Tag{"Shop", "Shop.Open"},
		Assets: map[string][]model.Asset{model.InputActionClass: {"/Game/Input/IA_Back"}},
	}}
	for _, c := range cases {
		t.Run(c.check, func(t *testing.T) {
			file, err := persist.Parse(path, []byte(c.text))
			persisttest.Must(t, err)
			found := ofCheck(c.check, validate.Bundle(resolver.Bundle(path, file.Document, file)))
			if len(found) != 1 || found[0].Path != c.path || !strings.Contains(found[0].Message, c.message) {
				t.Fatalf("%s gives %#v; want %q at %s", c.text, found, c.message, c.path)
			}
			fix := found[0].Fix
			if fix == nil && c.fix == "" {
				return
			}
			if fix == nil || fix.Name != c.fix {
				t.Fatalf("%s has the fix %v, want %q", found[0], fix, c.fix)
			}
			fixed, err := fix.Apply(file.Document)
			persisttest.Must(t, err)
			for _, left := range ofCheck(c.check, validate.Bundle(resolver.Bundle(path, fixed, nil))) {
				if left.Path == c.path {
					t.Errorf("%s leaves %s", fix.Name, left)
				}
			}
		})
	}
}

func TestEveryCheckHasACase(t *testing.T) {
	tested := map[string]bool{}
	for _, c := range cases {
		tested[c.check] = true
	}
	for _, check := range validate.Checks() {
		if !tested[check.Name] {
			t.Errorf("%s has no test case", check.Name)
		}
	}
}

func TestWhatIsAllowedIsNotReported(t *testing.T) {
	for _, text := range []string{
		machine("", ""),
		machine("", `"FocusGainedState": "Unused"`),
		machine("", `"$schema": "definition.schema.json"`),
		machine("", inlineWidget+`"OwnerWidgetClass": "Overruled.json"`),
		transitions(`{"ToState": "Open"}, {"ToState": "Open", "Trigger": "Timed", "Delay": 1},
			{"ToState": "Open", "Trigger": "Timed", "Delay": 2}`),
		intro("", idleWhen("IsFalse")),
		intro(`"StateTags": ["Busy.Opening"],`, idleWhen("IsTrue")),
		intro(`"OnEnter": [{"Do": "Set", "Key": "On", "Value": false}],`, idleWhen("IsTrue")),
		// These cycles have contradictory rules, take time, count towards an exit, or are left by an earlier transition.
		transitions(`{"ToState": "Open", "Trigger": "Condition", "Rules": [{"Key": "K", "Comparison": "Greater", "Value": 3}]},
			{"ToState": "Idle", "Trigger": "Condition", "Rules": [{"Key": "K", "Comparison": "LessOrEqual", "Value": 3}]}`),
		transitions(`{"ToState": "Open", "Trigger": "Auto"},
			{"ToState": "Idle", "Trigger": "Condition", "Rules": [{"Source": "TimeInState", "Comparison": "Greater"}]}`),
		transitions(`{"ToState": "Open", "Trigger": "Auto", "Actions": [{"Do": "Add", "Key": "K", "Value": 1}]},
			{"ToState": "Idle", "Trigger": "Auto", "Rules": [{"Key": "K", "Comparison": "Less", "Value": 3}]}`),
		`{"InitialState": "A", "States": [{"StateName": "A"}, {"StateName": "B"}, {"StateName": "C"}],
			"Transitions": [{"FromState": "A", "ToState": "B", "Trigger": "Auto"},
			{"FromState": "B", "ToState": "A", "Trigger": "Auto"}, {"FromState": "B", "ToState": "C", "Trigger": "Auto", "Priority": -1}]}`,
		transitions(`{"ToState": "Open", "ConditionFunctionName": "Has", "ConditionParameters": {"Gold": 1}},
			{"ToState": "Open", "ConditionFunctionName": "Has"}`),
		machine("", `"Transitions": [{"ToState": "Idle"}], "PointerBindings": [{"TargetState": "Open", "bForce": true}]`),
	} {
		for _, problem := range validate.Bundle(persisttest.Files{"Main.json": text}.Load(t, "Main.json")) {
			if problem.Severity != validate.Info {
				t.Errorf("%s gives %s", text, problem)
			}
		}
	}
}

func TestStatesMayShareTheClipOfTheirClass(t *testing.T) {
	bundle := persisttest.Files{
		"C.wbpclass.json": `{"State": {"AnimationName": "Show"}}`,
		"Main.json": `{"States": [{"StateName": "A", "StateClass": "C.wbpclass.json"},
			{"StateName": "B", "StateClass": "C.wbpclass.json"}]}`,
	}.Load(t, "Main.json")
	if found := ofCheck("shared-clip", validate.Bundle(bundle)); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestANameInsideAWidgetThatDidNotLoadIsNotReportedToo(t *testing.T) {
	bundle := persisttest.Files{"Main.json": `{"Root": {"Name": "Card", "Class": "UserWidget", "WidgetClass": "/Engine/Gone"},
		"Clips": [{"Tracks": [{"WidgetName": "Card/Title"}]}]}`}.Load(t, "Main.json")
	if found := validate.Bundle(bundle); len(found) != 1 || found[0].Check != "missing-widget" {
		t.Errorf("got %v", found)
	}
}

func TestATestMayExpectAKeyThatAClassChoosesWhileRunning(t *testing.T) {
	for argument, wantErrors := range map[string]int{`{"Key": "Slot"}`: 0, `"Shield"`: 1} {
		bundle := persisttest.Files{
			"Equip.wbpclass.json": `{"Parameters": [{"Name": "Which", "Type": "Name"}],
				"State": {"OnEnter": [{"Do": "Set", "Key": {"Parameter": "Which"}, "Value": 1}]}}`,
			"Bag.wbpsm.json": `{"InitialState": "A", "Blackboard": [{"Key": "Slot", "Type": "Name"}],
				"States": [{"StateName": "A", "StateClass": "Equip.wbpclass.json", "Parameters": {"Which": ` + argument + `}}]}`,
			"T.wbptest.json": `{"Definition": "Bag.wbpsm.json", "Steps": [{"Expect": {"Blackboard": {"Sword": 1}}}]}`,
		}.Load(t, "T.wbptest.json")
		if found := validate.Errors(bundle); len(found) != wantErrors {
			t.Errorf("with the argument %s, got %v", argument, found)
		}
	}
}

func TestAReferencedFileReportsOnlyErrorsAtItsOwnPositions(t *testing.T) {
	bundle := persisttest.Files{
		"Main.json":  machine(`"SubMachineDefinition": "Child.json"`, inlineWidget),
		"Child.json": machine("\n\"PlaybackRate\": -1, \"Later\": 1", ""),
	}.Load(t, "Main.json")
	found := slices.DeleteFunc(validate.Bundle(bundle), func(d validate.Diagnostic) bool { return d.File == bundle.Root })
	if len(found) != 1 || !strings.Contains(found[0].String(), "Child.json:2:1: error: ") || found[0].State != "Open" ||
		found[0].Fix != nil {
		t.Errorf("got %v", found)
	}
}

func TestATimelineIgnoresItsTargetsWarningsAndItsFiltersErrors(t *testing.T) {
	bundle := persisttest.Files{
		"Main.json":   section("Warned.json", `"TargetState": "Open", "DefinitionFilter": "Broken.json"`),
		"Warned.json": machine(`"AnimationName": "Bounce", "Later": 1`, inlineWidget),
		"Broken.json": machine(`"StateClass": "Gone.json"`, ""),
	}.Load(t, "Main.json")
	if found := validate.Bundle(bundle); len(found) != 1 || found[0].Check != "timeline-no-effect" {
		t.Errorf("got %v", found)
	}
}
