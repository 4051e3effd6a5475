// Package inspect answers the questions that the debugger and the verifier ask about a running machine: where a value in the pose
// comes from, which machines will behave alike, and when time can next make a difference. It reads the engine through
// [runtime.Inspector].
package inspect

import (
	"math"
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/playback"
	"wbpsm/runtime/internal/program"
	"wbpsm/runtime/internal/status"
)

// Reading is what [runtime.Inspector.Observe] reports.
type Reading = status.Reading

// RuleTest returns a function that reports whether a rule on a key would hold for a value of that key.
func RuleTest(rule *model.Rule) func(model.Value) bool {
	compiled := program.CompileRule(rule)
	return func(value model.Value) bool { return compiled.Holds(value.Number, value.Text) }
}

// UntilRuleChanges returns how long it is until a rule on time or progress can next change its result, and whether it ever can.
func UntilRuleChanges(m runtime.Machine, rule model.Rule) (time.Duration, bool) {
	n := runtime.Inspector(m).Status()
	if n.State == nil || n.Paused {
		return 0, false
	}
	first := playback.Earliest{After: n.Clock, At: playback.Never}
	n.ConsiderRule(new(program.CompileRule(&rule)), &first)
	return first.At - n.Clock, first.At != playback.Never
}

// Played returns the fraction of its playback, or of its first cycle, that the current state has played. It is 1 if nothing plays.
func Played(m runtime.Machine) float64 {
	n := runtime.Inspector(m).Status()
	if n.State == nil || n.Clock >= n.Duration() {
		return 1
	}
	return float64(n.Clock) / float64(n.Duration())
}

// Position returns the place of a machine's playhead in its animation, from 0 to 1. It falls while the animation plays backwards.
func Position(m runtime.Machine) float64 {
	n := runtime.Inspector(m).Status()
	if n.State == nil || !n.Plays() || n.Playhead().Length == 0 {
		return 0
	}
	head := n.Playhead()
	return float64(head.Position(n.Elapsed())) / float64(head.Length)
}

// Writer says where the value of a property comes from.
type Writer struct {
	// Definition and Track identify the machine that wrote the property last. Definition is nil while the property is at rest.
	Definition *model.Definition
	Track      model.TrackName
	// State writes the property now, from Curve or else from Clip. If it is empty, a state that has exited left the value behind.
	State model.StateName
	Curve model.CurveName
	Clip  model.ClipName
	// Restores is set if the state will take back what it writes.
	Restores bool
	// Blending and Held are set if a blend or a hold shows another value than the one written.
	Blending, Held bool
}

// WriterOf returns where the value that a property shows now comes from.
func WriterOf(m runtime.Machine, property runtime.Property) (writer Writer) {
	engine := runtime.Inspector(m)
	p := engine.Program()
	slot, animated := p.FindSlot(program.Property(property))
	if !animated {
		return writer
	}
	var c playback.Canvas
	engine.Paint(&c, true)
	blended := c.Values[slot]
	engine.Paint(&c, false)
	writer.Blending, writer.Held = blended != c.Values[slot], engine.HoldLeft() > 0
	rank := c.Writers[slot]
	for i, track := range p.Tracks {
		for _, n := range engine.AppendTrack(nil, i) {
			if n.Rank == rank {
				writer.Definition, writer.Track = n.Definition.Definition, track.Name
				writer.findSource(&n, slot, &c)
			}
		}
	}
	return writer
}

// findSource fills in the state, and its curve or clip, if the machine's current state writes a slot.
func (w *Writer) findSource(n *status.Machine, slot int, scratch *playback.Canvas) {
	if n.PoseIsHeld || !paintAlone(n, scratch) || scratch.Writers[slot] == 0 {
		return
	}
	w.State, w.Restores = n.State.StateName, n.State.RestoreState
	for _, curve := range slices.Backward(n.State.Curves) {
		if slices.ContainsFunc(curve.Outputs, func(o program.CurveOutput) bool { return o.Slot == slot }) {
			w.Curve = curve.Name
			return
		}
	}
	w.Clip = n.State.AnimationName
}

// paintAlone paints a machine's current state, so that only its slots have a writer. It reports false if the state shows nothing.
func paintAlone(n *status.Machine, c *playback.Canvas) bool {
	if n.State == nil || n.IsRestored() {
		return false
	}
	clear(c.Writers)
	n.Paint(c, n.Rank, false)
	return true
}

// Origin says where the value of a property comes from, ignoring blends and holds.
type Origin struct {
	// Track wrote the property last, over the value from the track Covered. Each is -1 if there is none.
	Track, Covered int
	// Live is set if a current state writes the property.
	Live bool
	// Brief is set if that state soon ends, and takes back what it wrote.
	Brief bool
	// Left is the value without the states that leave nothing behind.
	Left float64
}

// Origins overwrites a list with the origin of each of the program's properties, over all tracks.
func (v *SearchView) Origins(origins []Origin, m runtime.Machine) []Origin {
	engine := runtime.Inspector(m)
	p := engine.Program()
	v.canvas.Reset(p)
	origins = origins[:0]
	for _, rest := range p.RestValues {
		origins = append(origins, Origin{Track: -1, Covered: -1, Left: rest})
	}
	for track := range p.Tracks {
		machines := v.running(m, track)
		for i := range machines {
			n := &machines[i]
			for slot, value := range n.Held {
				if !math.IsNaN(value) {
					origins[slot].write(track, false)
					origins[slot].Left = value
				}
			}
			if !paintAlone(n, &v.canvas) {
				continue
			}
			for slot, writer := range v.canvas.Writers {
				if writer != 0 {
					origins[slot].write(track, true)
					origins[slot].Brief = isBrief(n)
					if !n.State.RestoreState && n.Definition.UnanimatedProperties == model.UnanimatedKeep {
						origins[slot].Left = v.canvas.Values[slot]
					}
				}
			}
		}
	}
	return origins[:p.FirstStepSlot]
}

func (o *Origin) write(track int, live bool) {
	o.Live, o.Brief = live, false
	if o.Track != track {
		o.Track, o.Covered = track, o.Track
	}
}

// Animated returns the properties that the states of a track can write. It reports false if linked parameters can choose others.
func Animated(engine runtime.Inspector, track int) (properties []runtime.Property, known bool) {
	p := engine.Program()
	var slots []int
	for definitions := []*program.Definition{p.Tracks[track].Top}; len(definitions) > 0; definitions = definitions[1:] {
		for i := range definitions[0].States {
			s := &definitions[0].States[i]
			if s.HasLinkedParameters {
				return nil, false
			}
			for _, curve := range s.Curves {
				slots = append(slots, xslices.Map(curve.Outputs, func(o program.CurveOutput) int { return o.Slot })...)
			}
			for j := 0; s.Clip != nil && j < len(s.Clip.Channels); j++ {
				slots = append(slots, s.Clip.Channels[j].Slots...)
			}
			if s.Child != nil {
				definitions = xslices.AppendNew(definitions, s.Child)
			}
		}
	}
	return xslices.Map(xslices.Distinct(slots), func(slot int) runtime.Property { return runtime.Property(p.Slots[slot].Property) }), true
}
