package preview

import (
	"fyne.io/fyne/v2"

	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

// BackText is the text of a button that stops following a game.
const BackText = "Back to the live preview"

// followingNote says why the preview takes no input while it shows a game, and leads back.
type followingNote struct {
	view *fyne.Container
	text *kit.Label
}

func newFollowingNote(p *Panel) *followingNote {
	n := &followingNote{text: kit.Caption("").WithLines(2)}
	back := kit.NewPrimaryButton(BackText, func() { p.play((*sim.Live).StopFollowing) })
	n.view = kit.Column(kit.Gap, kit.Sized(0, 32, n.text), kit.Line(back))
	return n
}

func (n *followingNote) update(live *sim.Live) {
	if live.GameRunning() {
		n.text.SetText("This shows the running game, and takes no input. Play in the game's own window.")
	} else {
		n.text.SetText("This is a recording of the game, and takes no input. Rewind it in the Debugger tab.")
	}
	if kit.ShowIf(n.view, live.Following()) {
		n.view.Refresh()
	}
}
