package c_test

import (
	"encoding/json"
	"strconv"
	"testing"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/timeline"
)

// comparison runs steps on the Go engine, and then checks that the C runtime prints the same events and reports for them.
type comparison struct {
	t       *testing.T
	folder  string
	options runtime.Options
	bundle  *model.Bundle
	session *tester.Session
	// program is the one that is running, which a reload replaces.
	program *runtime.Program
	poses   *tester.PoseReporter

	steps []model.Step
	calls []hostCall
	want  []line
	// hasFailedStep is set if the last step could not run.
	hasFailedStep bool

	eventCount int
	// onEvent, if set, is called after each event from the first step on.
	onEvent func()
}

func newComparison(t *testing.T, bundle *model.Bundle, options runtime.Options) *comparison {
	t.Helper()
	c := &comparison{t: t, folder: t.ArtifactDir(), options: options, bundle: bundle}
	c.compile(bundle)
	session, report := tester.Start(c.program, func(event runtime.Event) {
		c.want = append(c.want, line{fields: tester.EventOf(event)})
		if c.eventCount++; c.onEvent != nil {
			c.onEvent()
		}
	})
	c.session = session
	c.addReport(report)
	return c
}

func (c *comparison) compile(bundle *model.Bundle) {
	program, err := runtime.Compile(bundle, c.options)
	must(c.t, err)
	c.program, c.poses = program, tester.NewPoseReporter(program)
}

func (c *comparison) pose() pose {
	return c.poses.Report(tester.Looks(c.session.Machine()), model.Vector{})
}

func (c *comparison) addReport(report tester.Report) {
	shown := report.Pose
	if c.program.Bundle() != c.bundle {
		shown = c.pose() // a session knows only the properties of its first program
	}
	report.Events, report.Pose = nil, nil
	c.want = append(c.want, line{report, shown})
}

func (c *comparison) step(step model.Step) {
	c.steps = append(c.steps, step)
	report, err := c.session.Step(c.t.Context(), &step)
	if c.hasFailedStep = err != nil; !c.hasFailedStep {
		c.addReport(report)
	}
}

func encodeTest(t testing.TB, test *model.Sequence) []byte {
	t.Helper()
	text, err := persist.Encode(test, persist.LF)
	must(t, err)
	return text
}

// check runs wbpsm-play on the steps. If the path of their test is not given, it writes one.
func (c *comparison) check(testPath string) {
	t := c.t
	t.Helper()
	if testPath == "" {
		testPath = write(t, c.folder, "Steps.wbptest.json", encodeTest(t, &model.Sequence{Steps: c.steps}))
	}
	arguments := []string{write(t, c.folder, "Subject.wbpack", packOf(t, c.bundle, c.options.AsUnreal)), "--steps", testPath, "--trace"}
	if len(c.calls) > 0 {
		text, err := json.Marshal(c.calls)
		must(t, err)
		arguments = append(arguments, "--calls", write(t, c.folder, "Calls.json", text))
	}
	status := 0
	if c.hasFailedStep {
		status = 2
	}
	compareLines(t, run(t, playProgram, arguments...), c.want, status)
}

// move is a move of a timeline's playhead.
type move struct {
	frame float64
	jumps bool
}

// frameReport is what both engines know of a timeline's frame.
type frameReport struct {
	Frame     float64
	State     string
	Tracks    map[model.TrackName]string
	Clips     []frameClip
	Instances map[model.PartName]model.StateName `json:",omitempty"`
}

type frameClip struct {
	AnimationName model.ClipName
	Weight        float64
}

func reportFrame(player *timeline.Player) line {
	m := player.Machine()
	var shown runtime.Pose
	player.Pose(&shown)
	report := frameReport{
		Frame: player.Frame(), State: model.Spell(m.State()), Tracks: map[model.TrackName]string{}, Clips: []frameClip{},
		Instances: tester.InstanceStates(m),
	}
	for _, track := range xslices.Filter(m.Tracks(), func(runtime.Machine) bool { return m.Program().IsGroup() }) {
		report.Tracks[track.TrackName()] = model.Spell(track.State())
	}
	for _, clip := range player.Clips() {
		// The C runtime lists only the clips that exist, under the widget's names for them.
		if played := runtime.Inspector(m).Program().FindClip(clip.AnimationName); played != nil {
			report.Clips = append(report.Clips, frameClip{Weight: clip.Weight})
			if played.Source != nil {
				report.Clips[len(report.Clips)-1].AnimationName = played.Source.Name
			}
		}
	}
	return line{report, tester.NewPoseReporter(m.Program()).Report(shown.Looks, model.Vector{})}
}

// compareTimeline moves the playhead in both engines, for as long as the machine is not too busy.
func compareTimeline(t *testing.T, bundle *model.Bundle, asUnreal bool, moves []move) {
	t.Helper()
	target, err := timeline.Target(bundle)
	must(t, err)
	program, err := runtime.Compile(target, runtime.Options{AsUnreal: asUnreal})
	must(t, err)
	player, eventCount := timeline.New(bundle.Root.Document.(*model.Timeline), program), 0
	player.Machine().Listen(func(runtime.Event) {
		if eventCount++; eventCount > 10*maxEvents {
			player.Machine().Stop()
		}
	})
	arguments := []string{write(t, t.ArtifactDir(), "Timeline.wbpack", packOf(t, bundle, asUnreal)), "--frame", "0"}
	want := []line{reportFrame(player)}
	for _, next := range moves {
		option, moveTo := "--play-to", player.Play
		if next.jumps {
			option, moveTo = "--frame", player.Seek
		}
		if moveTo(next.frame) != nil || eventCount > 10*maxEvents {
			break
		}
		arguments, want = append(arguments, option, strconv.FormatFloat(next.frame, 'g', -1, 64)), append(want, reportFrame(player))
	}
	compareLines(t, run(t, playProgram, arguments...), want, 0)
}
