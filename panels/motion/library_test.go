package motion

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"wbpsm/model"
	"wbpsm/model/autokey"
	"wbpsm/model/edit"
	"wbpsm/model/motions"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
	"wbpsm/runtime/session"
)

func TestASecondMotionStartsAtThePlayheadOrAfterTheKeysInItsWay(t *testing.T) {
	for _, playhead := range []float64{0, 0.2, 0.4} {
		b, p := mountHover(t)
		b.Tap("Pop in")
		p.Seek(playhead)
		b.oneStep(func() { b.Tap("Pulse") })
		pt.Equal(t, "the keys", fmt.Sprint(p.animation.KeyTimes(autokey.Property{Target: model.TargetRenderScale})), "[0 0.4 0.65 0.9]")
		pt.Equal(t, "whether the note tells of a later start", strings.HasPrefix(p.stage.note, "Pulse starts at 0.40 s"), playhead < 0.4)
	}
}

func TestAMotionKeepsEveryKeyAndIsNotAddedTwice(t *testing.T) {
	b, p := mountHover(t)
	for _, motion := range motions.All {
		if motion.Name == "Count up" {
			continue // the card has no number
		}
		var before []model.ClipTrack
		if clip := p.animation.Clip(); clip != nil {
			before = clip.Tracks
		}
		p.Seek(0)
		p.stage.library.apply(motion, []int{3})
		for i, track := range before {
			for c, channel := range track.FloatCurves {
				now := map[float64]float64{}
				for _, key := range p.animation.Clip().Tracks[i].FloatCurves[c].Keys {
					now[key.Time] = key.Value
				}
				for _, key := range channel.Keys {
					if value, ok := now[key.Time]; !ok || value != key.Value {
						t.Fatalf("%s replaces the key of %s at %v s", motion.Name, track.Target, key.Time)
					}
				}
			}
		}
		once := b.Document()
		b.Loop.Advance(2 * time.Second)
		if p.stage.library.apply(motion, []int{3}); b.Document() != once {
			t.Fatalf("%s is added twice", motion.Name)
		}
	}
}

func TestAKeyOfAPathMovesAloneThoughOnlyOneAxisHasKeys(t *testing.T) {
	b, p := mountHover(t)
	b.Tap("Gem")
	b.Tap("Shake")
	p.Seek(0.15)
	b.oneStep(func() { b.run("Stage › Nudge › Up") })
	for time, want := range map[float64]float64{0: 0, 0.05: 0, 0.1: -0.5, 0.15: -1, 0.25: 0, 0.4: 0} {
		pt.Equal(t, fmt.Sprint("Y at ", time), b.lookAt("Gem", time).RenderTranslation[1], want)
	}
}

func TestADragThatEndsWhereItBeganAddsNoStep(t *testing.T) {
	b, p := mountHover(t)
	p.Seek(0.4)
	b.drag(b.point(50, 70), b.point(90, 70))
	before := b.Document()
	b.Loop.Advance(time.Second)
	b.Drag(p.Surface(), b.point(100, 80), b.point(130, 90), b.point(100, 80))
	pt.Equal(t, "the document", b.Document(), before)
}

func TestThePlayheadAndTheRulerStayWhereTheyWere(t *testing.T) {
	b, p := mountHover(t)
	p.Seek(0.2)
	x := p.Keys.Editor.X(0.2)
	b.drag(b.point(50, 70), b.point(90, 70))
	pt.Equal(t, "the place of the first key on the ruler", p.Keys.Editor.X(0.2), x)
	p.Seek(0.1)
	p.Update(session.Focus{}, session.Everything)
	p.Update(session.Focus{Session: b.Session}, session.Everything)
	pt.Equal(t, "the playhead after a visit to another tab", p.Playhead(), 0.1)
}

func TestAMachineWithoutTransitionsIsNotToldToAddOne(t *testing.T) {
	b, p := mountHover(t)
	persisttest.Must(t, b.Apply(edit.Set("Transitions", []*model.Transition(nil))))
	b.Tap("Pulse")
	pt.Equal(t, "the note", p.note(), "")
}

const menu = `{"InitialState": "Idle", "States": [{"StateName": "Idle"}],
	"Widget": {"Root": {"Name": "Menu", "Class": "VerticalBox", "Width": 200, "Height": 200, "Children": [
		{"Name": "Continue", "Class": "Border", "Children": [{"Name": "Label", "Class": "TextBlock", "Text": "Continue"}]},
		{"Name": "Options", "Class": "Border"}, {"Name": "Exit", "Class": "Border"}]}}}`

func TestARangeBetweenSiblingsHoldsOnlySiblings(t *testing.T) {
	_, p := mount(t, persisttest.Definition(t, menu))
	pt.Equal(t, "the range from Exit to Continue", fmt.Sprint(p.stage.parts.between(4, 1)), "[4 3 1]")
	pt.Equal(t, "the range from Label to Exit", fmt.Sprint(p.stage.parts.between(2, 4)), "[2 3 4]")
}

func TestAMotionSkipsAPartInsideAnotherThatGetsIt(t *testing.T) {
	b, p := mount(t, persisttest.Definition(t, menu))
	p.stage.selectParts(1, 2, 4)
	b.Tap("Pop in")
	animated := map[int]bool{}
	for _, property := range p.animation.Properties() {
		animated[property.Part] = true
	}
	pt.Equal(t, "the animated parts", fmt.Sprint(animated), "map[1:true 4:true]")
}
