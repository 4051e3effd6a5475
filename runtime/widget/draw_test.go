package widget_test

import (
	"testing"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget"
)

func drawList(l *widget.Layout, interaction widget.Interaction) *widget.DrawList {
	list := &widget.DrawList{}
	list.Build(l, interaction)
	return list
}

func TestAButtonShowsTheBrushOfItsState(t *testing.T) {
	const (
		normal  = `"Class": "Button", "Width": 40, "Height": 20, "Fill": [1, 1, 1, 1]`
		hovered = `, "HoveredBrush": {"Fill": [1, 0, 0, 1]}`
		all     = hovered + `, "PressedBrush": {"Fill": [0, 1, 0, 1]}, "DisabledBrush": {"Fill": [0, 0, 1, 1]}`
	)
	over, down := widget.Interaction{Hovered: []int{0}}, widget.Interaction{Hovered: []int{0}, Pressed: []int{0}}
	for name, c := range map[string]struct {
		fields      string
		interaction widget.Interaction
		want        model.Color
	}{
		"at rest":                  {all, widget.Interaction{}, model.White},
		"hovered":                  {all, over, model.Color{1, 0, 0, 1}},
		"pressed":                  {all, down, model.Color{0, 1, 0, 1}},
		"disabled":                 {all + `, "IsEnabled": false`, down, model.Color{0, 0, 1, 1}},
		"pressed without a brush":  {hovered, down, model.Color{1, 0, 0, 1}},
		"disabled without a brush": {hovered + `, "IsEnabled": false`, over, model.Color{1, 1, 1, 0.45}},
		"hovered and tinted":       {all + `, "BackgroundColor": [0.5, 1, 1, 1]`, over, model.Color{0.5, 0, 0, 1}},
	} {
		commands := drawList(layOut(t, `{`+normal+c.fields+`}`), c.interaction).Commands
		if len(commands) != 1 || commands[0].Color != c.want {
			t.Errorf("%s: got %+v, want one box of %v", name, commands, c.want)
		}
	}
}

func TestABarFillsInItsDirection(t *testing.T) {
	whole := geom.XYWH(0, 0, 100, 40)
	for direction, want := range map[string]geom.Rect{
		"LeftToRight": geom.XYWH(0, 0, 25, 40), "RightToLeft": geom.XYWH(75, 0, 25, 40),
		"TopToBottom": geom.XYWH(0, 0, 100, 10), "BottomToTop": geom.XYWH(0, 30, 100, 10),
		"FillFromCenter": geom.XYWH(37.5, 15, 25, 10), "FillFromCenterHorizontal": geom.XYWH(37.5, 0, 25, 40),
		"FillFromCenterVertical": geom.XYWH(0, 15, 100, 10),
	} {
		bar := `{"Class": "ProgressBar", "Width": 100, "Height": 40, "Percent": 0.25, "Color": [1, 0, 0, 1],
			"TrackBrush": {"Fill": [1, 1, 1, 1]}, "BarFillType": "` + direction + `", "BarFillStyle": `
		masked := drawList(layOut(t, bar+`"Mask"}`), widget.Interaction{})
		if track := masked.Commands[0]; track.Role != widget.RoleTrack || track.Rect != whole || track.Color != model.White {
			t.Errorf("%s: the track is %+v", direction, track)
		}
		if fill := masked.Commands[1]; fill.Rect != whole || masked.Clips[fill.Clip].Rect != want {
			t.Errorf("%s: the mask is %v, want %v", direction, masked.Clips, want)
		}
		if fill := drawList(layOut(t, bar+`"Scale"}`), widget.Interaction{}).Commands[1]; fill.Rect != want || fill.Clip != -1 {
			t.Errorf("%s: the scaled fill is %v, want %v", direction, fill.Rect, want)
		}
	}
}

func TestHandlesFollowTheirValues(t *testing.T) {
	tall := image("Tall", 10, 400, "")
	for root, want := range map[string]geom.Rect{
		`{"Class": "Slider", "Width": 116, "Height": 20, "Percent": 0.25}`:                            geom.XYWH(25, 2, 16, 16),
		`{"Class": "Slider", "Width": 20, "Height": 116, "Percent": 0.25, "Orientation": "Vertical"}`: geom.XYWH(2, 75, 16, 16),
		panel("ScrollBox", `"Width": 50, "Height": 100, "ScrollOffset": 300`, tall):                   geom.XYWH(40, 78, 7, 19),
	} {
		var handle geom.Rect
		for _, c := range drawList(layOut(t, root), widget.Interaction{}).Commands {
			if c.Part == 0 {
				handle = c.Rect
			}
		}
		if handle != want {
			t.Errorf("the handle of %s is at %v, want %v", root, handle, want)
		}
	}
}

func TestTheFocusRingLiesOverThePartsContent(t *testing.T) {
	l := layOut(t, panel("Button", `"Width": 40, "Height": 20`, image("Art", 40, 20, "")))
	commands := drawList(l, widget.Interaction{Focused: []int{0, 99}}).Commands
	if len(commands) != 4 || commands[2].Role != widget.RoleFocusRing || commands[2].Part != 0 {
		t.Fatalf("the commands are %+v", commands)
	}
	outer, inner := commands[2], commands[3]
	if outer.OutlineColor != model.White || outer.Rect != inner.Rect.Grow(outer.OutlineWidth) {
		t.Errorf("the outer line is %+v", outer)
	}
	if blue, _ := model.ParseHex("#0070E0"); inner.OutlineColor.SRGB() != blue.SRGB() || inner.Rect != geom.XYWH(0, 0, 40, 20) {
		t.Errorf("the inner line is %+v", inner)
	}
}

func TestAFrameOfEveryClassAllocatesNothing(t *testing.T) {
	var parts []string
	for _, class := range model.ClassPanel.Choices().Names {
		parts = append(parts, panel(class, `"Width": 90, "Height": 30, "Text": "Go", "Percent": 0.5, "IsChecked": true,
			"BlurStrength": 4, "Clipping": "ClipToBounds"`))
	}
	l, interaction := layOut(t, panel("VerticalBox", `"Name": "Root"`, parts...)), widget.Interaction{Hovered: []int{3}, Focused: []int{3}}
	list := drawList(l, interaction)
	allocations := testing.AllocsPerRun(5, func() {
		l.Update(nil)
		list.Build(l, interaction)
	})
	if allocations > 0 || len(list.Commands) < len(parts) {
		t.Errorf("%d commands took %v allocations", len(list.Commands), allocations)
	}
}
