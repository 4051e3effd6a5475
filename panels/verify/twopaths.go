package verify

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/panels/kit"
	"wbpsm/runtime"
	"wbpsm/runtime/session"
	"wbpsm/runtime/verify"
)

// twoPaths plays side by side two inputs that should end alike, but do not.
type twoPaths struct {
	view     *fyne.Container
	program  *runtime.Program
	players  [2]*StepPlayer
	titles   [2]*kit.Label
	pictures [2]*stage
	// tones holds the colour of each path's title, and of its picture once it has ended.
	tones [2]palette.Tone
}

func newTwoPaths(loop session.Loop) *twoPaths {
	t := &twoPaths{view: container.NewGridWithColumns(2)}
	for i := range t.players {
		t.titles[i], t.pictures[i] = kit.NewParagraph("", kit.Strong, palette.Text), newStage()
		t.players[i] = NewStepPlayer(loop, func(count int, elapsed time.Duration, _ bool) {
			tone := palette.Muted
			if count == t.players[i].listed {
				tone = t.tones[i]
			}
			t.pictures[i].show(t.program, t.players[i].steps[:count], elapsed, tone)
		})
		t.players[i].everyFrame = true
		t.view.Add(kit.Column(kit.Tight, t.titles[i], kit.Sized(0, pictureHeight, t.pictures[i].surface), t.players[i].Rows))
	}
	return t
}

// load lists a finding's two paths under their titles, and shows a close-up of where each ends.
func (t *twoPaths) load(program *runtime.Program, finding *verify.Finding) {
	t.program, t.tones = program, [2]palette.Tone{palette.Amber, palette.Amber}
	if finding.HasWrongPath() {
		t.tones = [2]palette.Tone{palette.Green, palette.Red}
	}
	for i, player := range t.players {
		t.titles[i].Set(finding.PathTitles()[i], t.tones[i])
		t.pictures[i].view, t.pictures[i].closeUp = finding.View, findingCloseUp(finding)
		player.load(finding.Paths()[i], false)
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
