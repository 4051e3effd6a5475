package verify

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
)

// twoPaths plays side by side two inputs that should end alike, but do not.
type twoPaths struct {
	view    *fyne.Container
	program *runtime.Program
	players [2]*StepPlayer
	titles  [2]*kit.Label
}

func newTwoPaths(loop session.Loop) *twoPaths {
	t := &twoPaths{view: container.NewGridWithColumns(2)}
	for i := range t.players {
		t.titles[i] = kit.Heading("")
		picture := newStage()
		t.players[i] = NewStepPlayer(loop, func(count int, elapsed time.Duration, _ bool) {
			tone := palette.Muted
			if count == t.players[i].listed {
				tone = palette.Amber
			}
			picture.show(t.program, t.players[i].steps[:count], elapsed, tone)
		})
		t.players[i].everyFrame = true
		both := container.NewGridWithRows(2, picture.surface, t.players[i].List)
		t.view.Add(kit.Pad(kit.Tight, 0, kit.Column(kit.Tight, t.titles[i], kit.Grow(both))))
	}
	return t
}

// load lists two paths under their titles, and shows where each ends.
func (t *twoPaths) load(program *runtime.Program, paths [2][]model.Step, titles [2]string) {
	t.program = program
	for i, player := range t.players {
		t.titles[i].SetText(strings.ToUpper(titles[i]))
		player.load(paths[i], false)
		player.seek(player.listed)
	}
}

func (t *twoPaths) play() {
	for _, player := range t.players {
		player.play()
	}
}

func (t *twoPaths) stop() {
	for _, player := range t.players {
		player.stop()
	}
}
