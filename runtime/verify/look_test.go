package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/verify"
)

// part returns a part. Its box is given as "X Y Width Height".
func part(name, class, box string, more ...string) string {
	b := strings.Fields(box)
	head := fmt.Sprintf(`"Name": %q, "Class": %q, "X": %s, "Y": %s, "Width": %s, "Height": %s`, name, class, b[0], b[1], b[2], b[3])
	return "{" + strings.Join(append([]string{head}, more...), ", ") + "}"
}

func holding(parts ...string) string { return `"Children": [` + strings.Join(parts, ",") + `]` }

// scene builds a machine on a screen of 640 by 360, with a clip for each state that is animated.
type scene struct {
	parts, clips, items, fields []string
}

func on(parts ...string) scene { return scene{parts: parts} }

// state adds a state that plays tracks for 1 s. Each is "Part Property time:value …". A value that ends in ! is held.
func (s scene) state(name, fields string, tracks ...string) scene {
	for i, track := range tracks {
		f := strings.Fields(track)
		for j, key := range f[2:] {
			key, holds := strings.CutSuffix(key, "!")
			at, value, _ := strings.Cut(key, ":")
			mode := map[bool]string{true: "Constant", false: "Linear"}[holds]
			f[2+j] = fmt.Sprintf(`{"Time": %s, "Value": %s, "InterpMode": %q}`, at, value, mode)
		}
		tracks[i] = fmt.Sprintf(`{"WidgetName": %q, "Target": %q, "FloatCurves": [{"Keys": [%s]}]}`, f[0], f[1], strings.Join(f[2:], ","))
	}
	s.clips = append(slices.Clip(s.clips),
		fmt.Sprintf(`{"Name": %q, "Length": 1, "Tracks": [%s]}`, name, strings.Join(tracks, ",")))
	return s.with(name + ": " + words.JoinNonEmpty(", ", fmt.Sprintf(`"AnimationName": %q`, name), fields))
}

func (s scene) with(items ...string) scene {
	s.items = append(slices.Clip(s.items), items...)
	return s
}

func (s scene) and(field string) scene {
	s.fields = append(slices.Clip(s.fields), field)
	return s
}

func (s scene) text() string {
	widget := `"FormatVersion": 2, "Widget": {"Root": ` + part("Root", "Panel", "0 0 640 360", holding(s.parts...)) + `}`
	return machine(strings.Join(append([]string{widget, `"Clips": [` + strings.Join(s.clips, ",") + `]`}, s.fields...), ", "), s.items...)
}

func (s scene) files() persisttest.Files { return persisttest.Files{"Top.wbpsm.json": s.text()} }

func pointerBindings(bindings ...string) string {
	for i, b := range bindings {
		f := strings.Fields(b)
		bindings[i] = fmt.Sprintf(`{"Event": %q, "WidgetName": %q, "TargetState": %q}`, f[0], f[1], f[2])
	}
	return `"PointerBindings": [` + strings.Join(bindings, ",") + `]`
}

// lookCase is some files, and the kind and the place of each finding in them.
type lookCase struct {
	files persisttest.Files
	want  string
}

const (
	loops       = `"PlayMode": "Loop"`
	final       = `"bFinalState": true`
	clipping    = `"Clipping": "ClipToBounds"`
	transparent = `"RenderOpacity": 0`
	toRest      = `"UnanimatedProperties": "Rest"`
)

func motionCases() map[string]lookCase {
	box := part("Box", "Border", "100 100 100 40")
	one := func(fields string, tracks ...string) persisttest.Files {
		return on(box).state("A", fields, tracks...).files()
	}
	shine := on(part("Frame", "Border", "100 100 100 40", clipping, holding(part("Shine", "Border", "0 0 20 40"))))
	curtains := func(gap string) persisttest.Files {
		return on(box, part("Left", "Border", "0 0 150 360"), part("Right", "Border", gap+" 0 400 360")).
			state("A", "", "Box RenderOpacity 0:1! 0.5:0").files()
	}
	red := func(box string) scene { return on(part("Red", "Border", box, `"Fill": [1, 0, 0, 1]`)) }
	flashes := func(s scene, rate, keys string) persisttest.Files {
		return s.state("A", `"PlayMode": "PingPong", "PlaybackRate": `+rate, "Red RenderOpacity "+keys).files()
	}
	const timed, movesOn = `"Trigger": "Timed", "Delay": 0.1`, `"AutoTransitionDelay": 0.1, "AutoTransitionState": "B"`
	twoPlaces := on(box).state("A", "", "Box RenderTranslation 0:0").state("B", "", "Box RenderTranslation 0:50").
		with("B>A: " + blend)
	window := func(state, transition string) persisttest.Files {
		return on(box).state("A", words.JoinNonEmpty(", ", loops, state), "Box RenderOpacity 0:1").
			with("B", "B>A", "A>B: "+transition).files()
	}
	return map[string]lookCase{
		"a loop that ends elsewhere": {one(loops, "Box RenderTranslation 0:0 1:30"), "loop-seam A"},
		"a seam at an odd rate": {
			one(loops+`, "PlaybackRate": 0.7, "StartTime": 0.2`, "Box RenderOpacity 0:1 1:0.5"), "loop-seam A",
		},
		"a spinner that stops short":    {one(loops, "Box RenderAngle 0:0 1:330"), "loop-seam A"},
		"a spinner that wraps":          {one(loops, "Box RenderAngle 0:0 1:360"), ""},
		"a bar that turns half way":     {one(loops, "Box RenderAngle 0:0 1:180"), ""},
		"a caret that blinks":           {one(loops, "Box RenderOpacity 0:1! 0.5:0"), ""},
		"a shine that passes":           {shine.state("A", loops, "Shine RenderTranslation 0:-30 1:110").files(), ""},
		"a shine that is parked":        {shine.state("A", "", "Shine RenderTranslation 0:-30 1:110").files(), ""},
		"a shine that stops half way":   {shine.state("A", "", "Shine RenderTranslation 0:-30 1:90").files(), "cut-off A"},
		"a cloud that leaves the sky":   {one(loops, "Box RenderTranslation 0:-210 1:550"), ""},
		"a held key":                    {one("", "Box RenderTranslation 0:0 0.3:10! 0.6:60 1:70"), "snap A"},
		"keys astride a frame":          {one("", "Box RenderTranslation 0:0 0.497:10 0.503:60 1:70"), "snap A"},
		"a part hidden before its fade": {one("", "Box RenderOpacity 0:1 1:0", "Box Visibility 0:1! 0.5:0"), "snap A"},
		"a part hidden after its fade":  {one("", "Box RenderOpacity 0:1 0.5:0", "Box Visibility 0:1! 0.5:0"), ""},
		"a restore from afar":           {one(`"bRestoreState": true`, "Box RenderTranslation 0:0 1:30"), "snap A"},
		"a snap at 30 frames a second":  {one("", "Box RenderTranslation 0:0 0.5:0 0.53:200"), "snap A"},
		"a stray key":                   {one("", "Box RenderTranslation 0:0 0.485:5 0.5:80 0.515:5 1:10"), "snap A"},
		"a quick move":                  {one("", "Box RenderTranslation 0:0 0.5:0 0.55:200"), ""},
		"a snap behind two curtains":    {curtains("150"), ""},
		"a snap between two curtains":   {curtains("155"), "snap A"},
		"a shake cut off at its peak": {
			on(box).state("A", "", "Box RenderTranslation 0:0").state("B", "", "Box RenderTranslation 0:0 0.05:20 0.1:0").
				with("A>B", "B>A").files(),
			"pop B → A",
		},
		"a fast flash":  {flashes(red("0 0 640 360"), "8", "0:0 1:1"), "flashing A"},
		"a slow flash":  {flashes(red("0 0 640 360"), "6", "0:0 1:1"), ""},
		"a small flash": {flashes(red("0 0 60 60"), "20", "0:0 1:1"), ""},
		"a faint flash": {flashes(red("0 0 640 360"), "20", "0:0 1:0.04"), ""},
		"states that take turns": {
			red("0 0 640 360").state("A", "", "Red RenderOpacity 0:0 0.1:1").
				state("B", "", "Red RenderOpacity 0:1 0.1:0").
				with("A>B: "+timed, "B>A: "+timed).files(),
			"flashing A",
		},
		"a blend within a frame": {twoPlaces.with(`A>B: "BlendTime": 0.02`).files(), "short-blend A → B"},
		"a blend of two frames":  {twoPlaces.with(`A>B: "BlendTime": 0.07`).files(), ""},
		"a short tag window": {
			window(`"TagWindows": [{"Start": 0.1, "End": 0.12, "Tags": ["Hit"]}]`, `"RequiredTags": ["Hit"]`), "narrow-window A → B",
		},
		"a short window, with nothing animated": {
			on(box).with(`A: "CurveAtlasDuration": 1, "TagWindows": [{"Start": 0.1, "End": 0.12, "Tags": ["Hit"]}], `+loops,
				"B", "B>A", "A>B: "+rules("BlackboardBool Open IsTrue")).
				and(`"TagPropertyMap": [{"Tag": "Hit", "Key": "Open"}]`).files(),
			"narrow-window A → B",
		},
		"a long tag window": {window(`"TagWindows": [{"Start": 0.1, "End": 0.14, "Tags": ["Hit"]}]`, `"RequiredTags": ["Hit"]`), ""},
		"a short span of progress": {
			window("", rules("AnimationProgress - Greater 0.5", "AnimationProgress - Less 0.51")), "narrow-window A → B",
		},
		"a window that the state's end closes": {window(movesOn, rules("TimeInState - Greater 0.09")), "narrow-window A → B"},
	}
}

func overrideCases() map[string]lookCase {
	box := on(part("Box", "Border", "100 100 100 40"))
	family := func(parent string, child scene) persisttest.Files {
		top := box.state("A", `"SubMachineDefinition": "Child.wbpsm.json"`, "Box RenderOpacity "+parent)
		return persisttest.Files{"Top.wbpsm.json": top.text(), "Child.wbpsm.json": child.text()}
	}
	shimmer := box.state("X", loops, "Box RenderOpacity 0:0.9 0.5:0.7 1:0.9")
	dip := func(fields string) scene {
		return box.with("X").state("Y", fields, "Box RenderOpacity 0:1 0.5:0.5 1:1").with("X>Y", "Y>X: "+onFinish)
	}
	tracks := func(two scene) persisttest.Files {
		one := box.state("A", "", "Box RenderOpacity 0:1")
		return persisttest.Files{"Top.wbpgroup.json": twoTracks, "One.wbpsm.json": one.text(), "Two.wbpsm.json": two.text()}
	}
	return map[string]lookCase{
		"a fade under a shimmer":       {family("0:1 1:0.3", shimmer), "hidden-by-child A"},
		"a dim look under a shimmer":   {family("0:0.3", shimmer), "hidden-by-child A"},
		"a base for a shimmer":         {family("0:0.9", shimmer), ""},
		"the rest value under a child": {family("0:1", shimmer), ""},
		"an override that is restored": {tracks(dip(`"bRestoreState": true`)), ""},
		"an override that goes back":   {tracks(dip("").and(toRest)), ""},
		"an override that stays":       {tracks(dip("")), "track-conflict Box.RenderOpacity by One and Two"},
	}
}

func layoutCases() map[string]lookCase {
	const move = "Panel RenderTranslation 0:"
	button := func(name, box string, more ...string) string { return part(name, "Button", box, more...) }
	panel := part("Panel", "Border", "0 0 200 300", holding(button("Buy", "10 10 100 40")))
	between := func(s scene, closed, open []string) scene {
		return s.state("Closed", "", closed...).state("Open", "", open...).
			with("Closed>Open: "+blend, "Open>Closed: "+blend).and(toRest)
	}
	drawer := func(closed, open string) persisttest.Files {
		return between(on(panel), []string{move + closed}, []string{move + open}).files()
	}
	fading := func(parts []string, closed ...string) scene {
		return between(on(parts...), append(closed, "Panel RenderOpacity 0:0"), []string{"Panel RenderOpacity 0:1"})
	}
	const hides = "Panel Visibility 0:1! 0.5:0"
	beside, beneath := button("Other", "300 10 100 40"), button("Other", "10 100 100 40")
	hoverOf := func(box, track string, parts ...string) persisttest.Files {
		return on(append([]string{button("Btn", box)}, parts...)...).with("Idle").state("Hover", "", track).
			with("Idle>Hover: "+blend, "Hover>Idle: "+blend).and(toRest).and(pointerBindings("Enter Btn Hover", "Leave Btn Idle")).files()
	}
	hover := func(track string, parts ...string) persisttest.Files {
		return hoverOf("100 100 200 56", track, parts...)
	}
	menu := func(second string, fields ...string) persisttest.Files {
		s := on(button("One", "10 10 100 40"), second).state("A", "", "One RenderOpacity 0:1").with("B", "A>B", "B>A")
		s.fields = append(fields, pointerBindings("Down Two B"))
		return s.files()
	}
	curtained := func(hitTest string) persisttest.Files {
		s := on(panel, part("Curtain", "Border", "0 0 640 360", hitTest))
		return between(s, []string{"Curtain RenderTranslation 0:0"}, []string{"Curtain RenderTranslation 0:640"}).
			and(pointerBindings("Down Buy Open")).files()
	}
	const follows = `"ViewModelBindings": [{"WidgetViewModelProperty": "Pointer",
		"ViewModelField": "FocusedPart", "BlackboardKey": "At"}]`
	return map[string]lookCase{
		"a closed drawer":             {drawer("-200", "0"), ""},
		"a drawer that peeks":         {drawer("-190", "0"), ""},
		"a drawer that opens short":   {drawer("-200", "-60"), "cut-off Open"},
		"a drawer that overshoots":    {drawer("700", "-300"), "cut-off Closed"},
		"a panel pushed off the edge": {drawer("0", "480"), "cut-off Open"},
		"a backdrop that bleeds": {
			on(part("Sky", "Border", "-50 -50 740 460")).state("A", "", "Sky RenderTranslation 0:0 1:20").files(), "",
		},
		"a faded button that buys": {
			fading([]string{panel}).and(pointerBindings("Down Buy Open")).files(), "invisible-clickable Closed",
		},
		"a hidden button that would": {fading([]string{panel}, hides).and(pointerBindings("Down Buy Open")).files(), ""},
		"a hot spot": {
			between(on(button("Spot", "0 0 50 50", transparent), part("Panel", "Border", "0 99 9 9")),
				[]string{move + "0"}, []string{move + "9"}).
				and(pointerBindings("Down Spot Open")).files(), "",
		},
		"a faded panel over a button": {
			fading([]string{beneath, part("Panel", "Border", "0 0 200 300")}).files(), "invisible-clickable Closed",
		},
		"a faded button beside another":  {fading([]string{panel, beside}).files(), "hidden-focus Closed"},
		"a hidden button beside another": {fading([]string{panel, beside}, hides).files(), ""},
		"a page hidden with the focus": {
			on(panel, beside).with("Open").state("Closed", final, "Panel RenderOpacity 0:1 0.5:0", hides).and(follows).
				with("Open>Closed: " + rules(`BlackboardName At Equal "Buy"`)).files(), "hidden-focus Closed",
		},
		"a button scaled away beside another": {
			between(on(panel, beside), []string{"Panel RenderScale 0:0"}, []string{"Panel RenderScale 0:1"}).files(), "hidden-focus Closed",
		},
		"a click through a curtain": {curtained(`"HitTest": "HitTestInvisible"`), "invisible-clickable Closed"},
		"a click on a curtain":      {curtained(`"HitTest": "Visible"`), ""},
		"a border used as a button": {menu(part("Two", "Border", "10 100 100 40")), "gamepad-unreachable B"},
		"a hover that slides away":  {hover("Btn RenderTranslation 0:0 0.2:80"), "hover-flicker Hover"},
		"a hover that shrinks":      {hover("Btn RenderScale 0:1 0.2:0.7"), "hover-flicker Hover"},
		"a tip over its button": {
			hover("Tip RenderTranslation 0:0 0.2:200", part("Tip", "Border", "0 100 90 56")), "hover-flicker Hover",
		},
		"a wide button that slides": {hoverOf("20 100 500 56", "Btn RenderTranslation 0:0 0.2:30"), "hover-flicker Hover"},
		"a wide button that nudges": {hoverOf("20 100 500 56", "Btn RenderTranslation 0:0 0.2:20"), ""},
		"a hover that nudges":       {hover("Btn RenderTranslation 0:0 0.2:6"), ""},
		"a hover that grows":        {hover("Btn RenderScale 0:1 0.2:1.2"), ""},
		"a hover that starts late":  {hover("Btn RenderScale 0.5:1 1:1.2"), "slow-response Idle → Hover"},
		"a diagonal, with nothing animated": {
			on(button("One", "10 10 100 40"), button("Two", "300 200 100 40")).with("A").files(), "gamepad-unreachable A",
		},
		"a button in line":       {menu(button("Two", "10 100 100 40")), ""},
		"a button on a diagonal": {menu(button("Two", "300 200 100 40")), "gamepad-unreachable B"},
		"a button without focus": {menu(button("Two", "10 100 100 40", `"bIsFocusable": false`)), "gamepad-unreachable B"},
		"a button with a shortcut": {
			menu(button("Two", "300 200 100 40"), `"InputBindings": [{"InputAction": "IA_Two", "TargetState": "B"}]`), "",
		},
	}
}

func TestWhatThePlayerSeesIsChecked(t *testing.T) {
	for _, cases := range []map[string]lookCase{motionCases(), overrideCases(), layoutCases(), wholeScreenCases()} {
		for name, c := range cases {
			t.Run(name, func(t *testing.T) {
				bundle := plantedCase{files: c.files}.load(t)
				report := run(t, bundle, verify.Options{})
				var got []string
				for _, f := range report.Findings {
					t.Log(describe(f))
					got = append(got, string(f.Check)+" "+f.Place())
					checkWitness(t, report.Program, f)
					for _, fix := range f.Fixes {
						if stillReports(run(t, edited(t, bundle, fix), verify.Options{}), f) {
							t.Errorf("%q does not fix it", fix.Name)
						}
					}
				}
				if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" || !report.Finished() {
					t.Error(diff, report.Gaps)
				}
			})
		}
	}
}

func TestFindingsThatShareACauseAreFixedAndAcceptedAsOne(t *testing.T) {
	s := on(part("Box", "Border", "100 100 100 40"), part("Dot", "Border", "0 0 10 10"))
	for i, name := range []string{"A", "B", "C"} {
		s = s.state(name, "", fmt.Sprintf("Box RenderTranslation 0:%d", 50*i))
	}
	bundle := s.with("A>B", "B>C", "C>A").files().Load(t, "Top.wbpsm.json")
	found := run(t, bundle, verify.Options{}).Findings
	if len(found) != 1 || len(found[0].Members()) != 3 || found[0].Size != 100 ||
		!strings.HasSuffix(found[0].Message, "The same goes for B → C and C → A.") {
		t.Fatal(found)
	}
	if fixed := run(t, edited(t, bundle, found[0].Fixes[0]), verify.Options{}); !fixed.Passed() {
		t.Error("the fix leaves", fixed.Findings)
	}
	accepted := edited(t, bundle, found[0].Accept(""))
	report := run(t, accepted, verify.Options{})
	if !report.Passed() || len(report.Accepted) != 1 {
		t.Fatal("accepting leaves", report.Findings)
	}
	reopen, _ := report.Accepted[0].Reopen(accepted.Root.Document)
	if report := run(t, edited(t, accepted, reopen), verify.Options{}); len(report.Accepted) > 0 {
		t.Error("reopening leaves", report.Accepted)
	}
}

func TestAFadedPanelIsFoundInTheWayOfAnotherRegionsButtons(t *testing.T) {
	var parts, tracks []string
	files := persisttest.Files{}
	for i := range 5 {
		parts = append(parts, part(fmt.Sprint("B", i), "Button", fmt.Sprintf("10 %d 100 40", 10+50*i)))
	}
	s := on(append(parts, part("Scrim", "Border", "0 0 640 360"))...).and(toRest)
	add := func(name string, s scene) {
		files[name+".wbpsm.json"] = s.text()
		tracks = append(tracks, fmt.Sprintf(`{"Name": %q, "Definition": "%[1]s.wbpsm.json"}`, name))
	}
	for i := range parts {
		add(fmt.Sprint("B", i), s.state("Grows", "", fmt.Sprintf("B%d RenderScale 0:0.5 1:1", i)))
	}
	add("Scrim", s.with("Open").state("Shut", "", "Scrim RenderOpacity 0:0").with("Open>Shut: "+blend, "Shut>Open: "+blend))
	files["Top.wbpgroup.json"] = `{"Tracks": [` + strings.Join(tracks, ",") + `]}`
	report := run(t, files.Load(t, "Top.wbpgroup.json"), verify.Options{})
	if len(report.Findings) != 1 || report.Findings[0].Check != verify.InvisibleClickable || report.Findings[0].State != "Shut" {
		t.Fatal(xslices.Map(report.Findings, describe))
	}
	checkWitness(t, report.Program, report.Findings[0])
}
