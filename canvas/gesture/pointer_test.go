package gesture_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"wbpsm/canvas/diagram"
	"wbpsm/canvas/gesture"
	"wbpsm/canvas/input"
	"wbpsm/canvas/palette"
	"wbpsm/model/edit"
	"wbpsm/model/geom"
)

func (h *harness) fromPill(zone diagram.Zone) *harness {
	at := h.Diagram().Pill(zone).Center()
	return h.down(at.X, at.Y)
}

func (h *harness) pressAt(p input.Event, x, y float64) *harness {
	p.At = geom.Pt(x, y)
	return h.press(p)
}

// drags lists every gesture: its setup, the input up to the release, the undo step that it makes, and its result.
var drags = map[string]struct {
	selected func(*harness)
	drag     func(*harness)
	step     string
	facts    []string
}{
	"move a node on the grid": {
		nil, func(h *harness) { h.down(350, 430).to(360, 460).to(393, 508) }, "Move", []string{"C at 340,480", "selected [C]"},
	},
	"move a node freely": {
		func(h *harness) { h.Snap = false }, func(h *harness) { h.down(350, 430).to(393, 508) }, "Move", []string{"C at 343,478"},
	},
	"move a node by its comment": {nil, func(h *harness) { h.down(330, 385).to(330, 485) }, "Move", []string{"C at 300,500"}},
	"move a selection": {
		func(h *harness) { h.selectStates("A", "C") }, func(h *harness) { h.down(350, 430).to(350, 530) },
		"Move", []string{"A at 200,200", "B at 500,100", "C at 300,500"},
	},
	"move a group box with its nodes": {
		nil, func(h *harness) { h.down(400, 60).to(420, 90) },
		"Move", []string{"group {200 80 520 150}", "A at 220,130", "B at 520,130", "C at 300,400"},
	},
	"move a note": {nil, func(h *harness) { h.down(750, 420).to(750, 620) }, "Move", []string{"note {700 600 200 80}"}},
	"resize a group box": {
		nil, func(h *harness) { h.down(695, 195).to(745, 255) }, "Resize", []string{"group {180 50 570 210}", "A at 200,100"},
	},
	"shrink a note fully": {nil, func(h *harness) { h.down(895, 475).to(100, 100) }, "Resize", []string{"note {700 400 80 40}"}},
	"resize a comment": {
		nil, func(h *harness) { h.down(465, 376).to(525, 338) }, "Resize comment", []string{"C comment 230x60", "C at 300,400"},
	},
	"connect from the top":    {nil, func(h *harness) { h.down(400, 401).to(560, 130) }, "Add transition", []string{"selected [C → B]"}},
	"connect from the right":  {nil, func(h *harness) { h.down(469, 430).to(560, 130) }, "Add transition", []string{"C → B"}},
	"connect from the bottom": {nil, func(h *harness) { h.down(400, 471).to(560, 130) }, "Add transition", []string{"C → B"}},
	"connect from the left":   {nil, func(h *harness) { h.down(301, 430).to(560, 130) }, "Add transition", []string{"C → B"}},
	"connect a node to itself": {
		nil, func(h *harness) { h.down(469, 430).to(560, 430).to(400, 430) }, "Add transition", []string{"C → C"},
	},
	"connect to empty space": {
		nil, func(h *harness) { h.down(400, 471).to(385, 636) },
		"Add state", []string{"State at 300,600", "C → State", "asked [rename State]"},
	},
	"connect from Entry": {
		nil, func(h *harness) { h.fromPill(diagram.EntryPill).to(350, 430) }, "Set initial state", []string{"initial C"},
	},
	"move a wire's end": {
		func(h *harness) { h.Editor.Select(wire) }, func(h *harness) { h.down(500, 136).to(350, 430) },
		"Reconnect", []string{"A → C blends 0.25"},
	},
	"move a wire's start": {
		func(h *harness) { h.Editor.Select(wire) }, func(h *harness) { h.down(370, 136).to(350, 430) },
		"Reconnect", []string{"C → B blends 0.25"},
	},
	"move the nearer end of a wire that is not selected": {
		nil, func(h *harness) { h.down(470, 136).to(350, 430) }, "Reconnect", []string{"selected [A → C]"},
	},
	"move a wire's start to Any state": {nil, func(h *harness) {
		pill := h.Diagram().Pill(diagram.AnyStatePill).Center()
		h.down(400, 136).to(pill.X, pill.Y)
	}, "Reconnect", []string{"Any state → B blends 0.25"}},
	"drop a wire's end on nothing": {nil, func(h *harness) { h.down(470, 136).to(600, 600) }, "", []string{"A → B"}},
	"slip on a node's border":      {nil, func(h *harness) { h.down(469, 430).to(440, 430) }, "", nil},
	"drag a marquee": {
		func(h *harness) { h.selectStates("A") }, func(h *harness) { h.down(250, 600).to(750, 450) }, "", []string{"selected [C, note]"},
	},
	"drag a marquee that extends the selection": {
		func(h *harness) { h.selectStates("A") }, func(h *harness) { h.pressAt(input.Event{Shift: true}, 250, 600).to(350, 450) },
		"", []string{"selected [A, C]"},
	},
	"pan with the right button": {
		nil, func(h *harness) { h.pressAt(input.Event{Button: input.Secondary}, 350, 430).to(400, 430) },
		"", []string{"camera {450 400}", "asked []"},
	},
	"pan with the middle button": {
		nil, func(h *harness) { h.pressAt(input.Event{Button: input.Middle}, 350, 430).to(350, 400) }, "", []string{"camera {500 430}"},
	},
	"pan with the key": {
		nil, func(h *harness) { h.pressAt(input.Event{PanKey: true}, 350, 430).to(400, 430) },
		"", []string{"camera {450 400}", "C at 300,400"},
	},
	"drag on the minimap": {func(h *harness) { h.Camera.Size = geom.Pt(600, 400) }, func(h *harness) {
		minimap, _ := h.Diagram().Minimap(h.Camera)
		h.Handle(input.Event{Kind: input.Press, At: minimap.Frame.Center()})
		h.Handle(input.Event{Kind: input.Move, At: minimap.Matrix.Apply(geom.Pt(800, 440))})
	}, "", []string{"camera {800 440}"}},
}

func eachDrag(t *testing.T, test func(t *testing.T, h *harness, drag func(), step string, facts []string)) {
	for name, c := range drags {
		t.Run(name, func(t *testing.T) {
			h := open(t, sampleMachine)
			if c.selected != nil {
				c.selected(h)
			}
			test(t, h, func() { c.drag(h) }, c.step, c.facts)
		})
	}
}

func TestEveryGestureIsAtMostOneStep(t *testing.T) {
	eachDrag(t, func(t *testing.T, h *harness, drag func(), step string, facts []string) {
		before := h.Editor.Document()
		drag()
		equal(t, "the document before the release", h.Editor.Document(), before)
		h.release()
		h.expect(facts...)
		equal(t, "the history", h.undoAll(), step)
		equal(t, "the document after undoing", h.Editor.Document(), before)
	})
}

func TestEveryGestureIsPreviewedAndCanBeCancelled(t *testing.T) {
	eachDrag(t, func(t *testing.T, h *harness, drag func(), _ string, _ []string) {
		// Draw once to route the wires, because an unrouted wire may be drawn even when it is out of view.
		h.Diagram().View(h.Camera, palette.Dark, h.Overlay())
		facts, before := h.summary(), h.Diagram().View(h.Camera, palette.Dark, h.Overlay())
		unchanged := func() bool { return reflect.DeepEqual(before, h.Diagram().View(h.Camera, palette.Dark, h.Overlay())) }
		drag()
		equal(t, "whether the scene is the same during the drag", unchanged(), false)
		equal(t, "whether there was something to cancel", h.Cancel(), true)
		equal(t, "whether the scene is the same after cancelling", unchanged(), true)
		h.to(560, 130).release()
		equal(t, "what is left", h.summary(), facts)
		equal(t, "the history", h.undoAll(), "")
		equal(t, "whether there is more to cancel", h.Cancel(), false)
	})
}

func TestAnEditFromElsewhereEndsEveryGesture(t *testing.T) {
	eachDrag(t, func(t *testing.T, h *harness, drag func(), _ string, _ []string) {
		drag()
		equal(t, "the error", h.Editor.Apply(edit.DeleteStates(h.state("C").ID, h.state("B").ID)), nil)
		h.to(250, 130).release()
		equal(t, "the history", h.undoAll(), "Delete state")
	})
}

func TestClicksSelect(t *testing.T) {
	h, extend := open(t, sampleMachine), input.Event{Shift: true}
	h.click(250, 130).expect("selected [A]")
	h.pressAt(extend, 350, 430).release()
	h.pressAt(extend, 430, 136).release()
	h.expect("selected [A, C, A → B]")
	h.pressAt(extend, 250, 130).release()
	h.expect("selected [C, A → B]")
	h.click(350, 430).expect("selected [C]")
	h.click(430, 136).expect("selected [A → B]")
	h.click(400, 60).expect("selected [group]")
	h.click(430, 180).expect("selected []")
	h.down(350, 430).to(351, 431).release()
	equal(t, "the history after clicks, one of them shaky", h.undoAll(), "")
}

func TestARightClickKeepsASelectionThatHoldsItsItem(t *testing.T) {
	h, right := open(t, sampleMachine).selectStates("A", "B"), input.Event{Button: input.Secondary}
	h.pressAt(right, 250, 130).release()
	h.expect("selected [A, B]")
	h.pressAt(right, 750, 420).release()
	h.expect("selected [note]", "asked [menu A menu note]")
}

func TestDoubleClicks(t *testing.T) {
	for want, at := range map[string]geom.Point{
		"rename A": {X: 250, Y: 130}, "open B": {X: 560, Y: 130}, "comment C": {X: 330, Y: 385}, "": {X: 430, Y: 136},
		"rename group": {X: 400, Y: 60}, "rename note": {X: 750, Y: 420}, "rename State": {X: 600, Y: 650},
	} {
		h := open(t, sampleMachine)
		h.Apply(edit.Set("States[1].SubMachineDefinition", "Child.wbpsm.json"))
		h.doubleClick(at.X, at.Y)
		h.expect("asked [" + want + "]")
	}
}

func TestZoomingKeepsWhatIsUnderThePointer(t *testing.T) {
	h, about := open(t, sampleMachine), geom.Pt(300, 1700)
	fixed := h.Camera.ToGraph(about)
	for notches, zoom := range map[float64]float64{-100: diagram.MinZoom, 100: diagram.MaxZoom} {
		h.Handle(input.Event{Kind: input.Scroll, At: about, Notches: notches})
		equal(t, "the zoom", h.Camera.Zoom, zoom)
		equal(t, "whether the point has stayed", h.Camera.ToGraph(about).Sub(fixed).Length() < 1e-6, true)
	}
}

func TestRandomInputUndoesToTheStart(t *testing.T) {
	for seed := range uint64(30) {
		h, random := open(t, sampleMachine), rand.New(rand.NewPCG(seed, 0))
		before := h.Editor.Document()
		somewhere := func() (x, y float64) { return 100 + 800*random.Float64(), 40 + 460*random.Float64() }
		moves := []func(){
			func() { h.down(somewhere()) }, func() { h.down(somewhere()).to(somewhere()).release() }, func() { h.to(somewhere()) },
			func() { h.doubleClick(somewhere()) }, func() { h.Cancel() }, func() { h.Nudge(gesture.Down) },
			func() { h.Apply(h.Editor.Selection().Delete()) }, h.release, h.Editor.Undo, h.Duplicate, h.SelectNextOutgoing,
		}
		for range 120 {
			moves[random.IntN(len(moves))]()
			h.Diagram().View(h.Camera, palette.Dark, h.Overlay())
		}
		h.undoAll()
		equal(t, "the document after undoing everything", h.Editor.Document(), before)
	}
}

func TestThePillsOfTheFirstStateComeIntoView(t *testing.T) {
	h := open(t, `{}`)
	before := h.Camera
	h.doubleClick(500, 400)
	if h.Camera != before {
		t.Errorf("with space for the pills, the camera moved to %v", h.Camera)
	}
	h = open(t, `{}`)
	h.doubleClick(before.Visible().Min.X+110, 400)
	d := h.Diagram()
	margin := d.PillBounds().Min.X - h.Camera.Visible().Min.X
	if margin != 20 || h.Camera.Zoom != before.Zoom || h.Camera.Center.Y != before.Center.Y {
		t.Errorf("the pills are %v from the edge, with the camera at %v", margin, h.Camera)
	}
}

func TestAStateDroppedNearlyInLineWithItsSourceLinesUp(t *testing.T) {
	h := open(t, sampleMachine)
	h.down(385, 472).to(408, 650).release()
	if corner := h.Corners()[h.State().ID]; corner != geom.Pt(300, 610) {
		t.Errorf("the new node is at %v; want it beneath C, at 300, 610", corner)
	}
}

func TestTheAnyStatePillIsOfferedToAWiresStartAndThenConnects(t *testing.T) {
	h := open(t, sampleMachine)
	pill := h.Diagram().Pill(diagram.AnyStatePill).Center()
	h.down(400, 136).to(pill.X, pill.Y)
	if !h.Overlay().OffersAnyState {
		t.Error("the pill is not offered while a wire's start is dragged")
	}
	h.release()
	h.fromPill(diagram.AnyStatePill).to(350, 430).release()
	h.expect("Any state → C")
}
