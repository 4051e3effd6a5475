package details

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	pt "wbpsm/panels/paneltest"
	"wbpsm/presets"
)

func TestDetailsSumUpAndEditTheDefinition(t *testing.T) {
	b := pt.NewBench(t, pt.Must(presets.Load("Button")))
	asked := false
	p := New(b, func() { asked = true })
	b.Mount(p.View, p.Update)
	b.Expect("5 states · 10 transitions", "Healthy", "Idle → Hover")

	b.Choose("Initial state", "Hover")
	pt.Equal(t, "the initial state", b.Definition().InitialState, "Hover")
	b.Tap("+ Add state")
	b.Expect("6 states")
	b.Choose("Animation", "Anim_Glow")
	b.Expect("1 clip bound")
	b.Tap("1 warning")
	pt.Equal(t, "whether the problems were asked for", asked, true)
}

func TestDetailsEditAWidgetFile(t *testing.T) {
	b := pt.NewBench(t, edit.NewWidget())
	p := New(b, nil)
	b.Mount(p.View, p.Update)
	b.Tap("Root part")
	b.Fill("Fill", "#FF0000")
	pt.Equal(t, "the fill", b.Document().(*model.Widget).Root.Fill, model.Color{1, 0, 0, 1})
}
