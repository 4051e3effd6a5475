package main

import (
	"fmt"
	"log"
	"slices"

	"wbpsm/runtime/widget"
)

func Example() {
	s, err := play()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("finished:", s.player.Finished(), "focused:", s.player.Machine().FocusedPart())
	for _, c := range s.list.Commands {
		if c.Kind == widget.DrawText {
			fmt.Println(s.layout.ShownText(c.Part), "in", c.Text.Face.Family, "takes", len(slices.Collect(c.Glyphs())), "shapes")
		}
	}
	frame := paint(&s.list, s.layout.Parts[0].Size)
	fmt.Println("the sail is", frame.RGBAAt(168, 50), "and the H is", frame.RGBAAt(85, 98))
	// Output:
	// 500ms: the menu is Shown
	// 1s: Play is Lit
	// 1.1s: Play is Pressed
	// 1.2s: Play calls Clicked
	// 1.2s: Play is Lit
	// 1.3s: Play is Idle
	// 1.4s: Quit is Lit
	// 1.5s: Quit is Pressed
	// 1.6s: Quit calls Clicked
	// 1.6s: Quit is Lit
	// finished: true focused: Quit
	// Harbour in Go Smallcaps takes 14 shapes
	// Play in Go Smallcaps takes 4 shapes
	// Quit in Go Smallcaps takes 4 shapes
	// the sail is {240 160 48 255} and the H is {255 255 255 255}
}
