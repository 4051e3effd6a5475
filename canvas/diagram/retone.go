package diagram

import (
	"wbpsm/canvas/palette"
	"wbpsm/model/editor"
)

// Retone colours the wires for a view in which colour says something else than it does in the editor. The wire from
// the Entry pill has no item, and a timer's has its state.
func (g *Graph) Retone(toneOf func(editor.Item) (tone palette.Tone, dashed bool)) {
	for i := range g.links {
		g.links[i].tone, g.links[i].dashed = toneOf(g.links[i].item)
	}
}
