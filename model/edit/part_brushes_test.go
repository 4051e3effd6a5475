package edit_test

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/persist/persisttest"
)

var orange, _ = model.ParseHex("#D0502A")

func rootAfter(t *testing.T, root *model.Part, edits ...edit.Edit) *model.Part {
	t.Helper()
	doc, err := edit.Batch("", edits...).Apply(&model.Widget{Root: root})
	persisttest.Must(t, err)
	return doc.(*model.Widget).Root
}

func TestAButtonsShadesFollowItsMainBrush(t *testing.T) {
	paint := []edit.Edit{edit.Set("Root.Fill", orange), edit.Set("Root.CornerRadius", 30.0), edit.Set("Root.OutlineWidth", 2.0)}
	addAgain := edit.Batch("", edit.Inherit("Root.HoveredBrush"), edit.AddOptional("Root.HoveredBrush"))
	for name, button := range map[string]*model.Part{
		"a new button":         rootAfter(t, edit.NewPart(model.ClassButton), paint...),
		"a brush added again":  rootAfter(t, rootAfter(t, edit.NewPart(model.ClassButton), addAgain), paint...),
		"a border made button": edit.AsClass(rootAfter(t, edit.NewPart(model.ClassBorder), paint...), model.ClassButton),
	} {
		hovered, pressed := button.HoveredBrush, button.PressedBrush
		if hovered.Fill != (model.Color{0.85, 0.1343, 0.0601, 1}) || pressed.Fill != (model.Color{0.3785, 0.0481, 0.0139, 1}) {
			t.Errorf("%s has the colours %v and %v", name, hovered.Fill, pressed.Fill)
		}
		if hovered.CornerRadius != 30 || pressed.CornerRadius != 30 || hovered.BrushShape != button.BrushShape {
			t.Errorf("%s has the shapes %+v and %+v", name, hovered, pressed)
		}
	}
}

func TestABrushThatTheDesignerChangedStaysAsItIs(t *testing.T) {
	own := rootAfter(t, edit.NewPart(model.ClassButton), edit.Set("Root.HoveredBrush.Fill", model.White))
	button := rootAfter(t, own, edit.Set("Root.Fill", orange), edit.Set("Root.CornerRadius", 30.0))
	if *button.HoveredBrush != *own.HoveredBrush || button.PressedBrush.CornerRadius != 30 {
		t.Errorf("the brushes are %+v and %+v", button.HoveredBrush, button.PressedBrush)
	}
}
