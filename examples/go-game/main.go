// Go-game shows what a game in Go does with a screen: it embeds the files, plays a timeline, passes on the pointer and the keys,
// and draws each frame. It needs no window, so the player's inputs are scripted and the last frame can be saved.
//
//	go run ./examples/go-game [FRAME.png]
package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"image/png"
	"log"
	"os"
	"time"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/timeline"
	"wbpsm/runtime/widget"
)

//go:embed ui
var files embed.FS

const frameTime = 20 * time.Millisecond

// screen is all that a game keeps for one screen.
type screen struct {
	// Without a timeline, a game would keep a runtime.Machine here, and call the same Tick and Pose.
	player *timeline.Player
	layout *widget.Layout
	input  *widget.Input
	pose   runtime.Pose
	list   widget.DrawList
}

func open(name string) (*screen, error) {
	bundle, err := persist.LoadFS(files, name)
	if err != nil {
		return nil, err
	}
	player, err := timeline.Start(bundle, runtime.Options{})
	if err != nil {
		return nil, err
	}
	layout := widget.NewLayout(player.Machine().Program().PartTree())
	return &screen{player: player, layout: layout, input: widget.NewInput(player.Machine(), layout)}, nil
}

// update is one frame: let time pass, lay out the pose, and list what to draw.
func (s *screen) update() error {
	if err := s.player.Tick(frameTime); err != nil {
		return err
	}
	s.player.Pose(&s.pose)
	s.layout.Update(s.pose.Looks)
	s.list.Build(s.layout, s.input.Interaction())
	return nil
}

func play() (*screen, error) {
	s, err := open("ui/Opening.wbptimeline.json")
	if err != nil {
		return nil, err
	}
	m := s.player.Machine()
	m.On(runtime.StateEntered, func(e runtime.Event) { fmt.Printf("%v: %s is %s\n", e.Time, cmp.Or(e.Instance, "the menu"), e.State) })
	m.On(runtime.FunctionCalled, func(e runtime.Event) { fmt.Printf("%v: %s calls %s\n", e.Time, e.Instance, e.Name) })

	onPlay, outside := geom.Pt(160, 160), geom.Pt(-1, -1)
	inputs := map[int]func(){
		50: func() { s.input.MovePointer(onPlay) },
		55: func() { s.input.Press(onPlay) },
		60: func() { s.input.Release(onPlay) },
		65: func() { s.input.MovePointer(outside) },
		70: func() { s.input.Navigate(model.NavigateDown) },
		75: s.input.PressFocused,
		80: s.input.ReleaseFocused,
	}
	for frame := 0; frame < 100 && err == nil; frame++ {
		if give := inputs[frame]; give != nil {
			give()
		}
		err = s.update()
	}
	return s, err
}

func main() {
	s, err := play()
	if err == nil && len(os.Args) > 1 {
		var file bytes.Buffer
		if err = png.Encode(&file, paint(&s.list, s.layout.Parts[0].Size)); err == nil {
			err = os.WriteFile(os.Args[1], file.Bytes(), 0o666)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}
