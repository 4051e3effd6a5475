package c_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"wbpsm/model"
	"wbpsm/persist/persisttest"
)

// fields is an object of a file.
type fields = map[string]any

// widgetMaker makes a widget with every kind of brush and control, whose clip animates everything but its layout.
type widgetMaker struct {
	*rand.Rand
	nests  bool
	names  []string
	tracks []fields
}

func pngOf(t *testing.T, width, height int) string {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height))))
	return file.String()
}

func randomScreen(t *testing.T, r *rand.Rand) *model.Bundle {
	return persisttest.Files{
		"a.png": pngOf(t, 8, 8), "b.png": pngOf(t, 200, 100),
		"Inner.wbpsm.json": (&widgetMaker{Rand: r}).definition(t, 1+r.IntN(2)),
		"Outer.wbpsm.json": (&widgetMaker{Rand: r, nests: true}).definition(t, 12),
	}.Load(t, "Outer.wbpsm.json")
}

func (m *widgetMaker) oneOf(choices ...any) any { return choices[m.IntN(len(choices))] }

func (m *widgetMaker) numbers(count int, low, high float64) (numbers []float64) {
	for range count {
		numbers = append(numbers, low+(high-low)*m.Float64())
	}
	return numbers
}

// some returns about one in n of the fields.
func (m *widgetMaker) some(n int, from fields) fields {
	chosen := fields{}
	for _, name := range slices.Sorted(maps.Keys(from)) {
		if m.IntN(n) == 0 {
			chosen[name] = from[name]
		}
	}
	return chosen
}

func (m *widgetMaker) definition(t *testing.T, partCount int) string {
	root := fields{"Name": "Root", "Class": "CanvasPanel", "Width": 400, "Height": 400, "Children": m.parts(partCount, 2)}
	text, err := json.Marshal(fields{
		"FormatVersion": 2, "InitialState": "Moving", "Widget": fields{"Root": root},
		"Clips":       []fields{{"Name": "Move", "Length": 2, "Tracks": m.tracks}},
		"States":      []fields{{"StateName": "Moving", "AnimationName": "Move", "PlayMode": "Loop"}, {"StateName": "Held"}},
		"Transitions": []fields{{"FromState": "Moving", "ToState": "Held"}, {"FromState": "Held", "ToState": "Moving"}},
		"PointerBindings": []fields{
			{"Event": "Down", "WidgetName": m.names[0], "TargetState": "Held"}, {"Event": "Up", "TargetState": "Moving"},
		},
	})
	must(t, err)
	return string(text)
}

func (m *widgetMaker) brush() fields {
	return m.some(2, fields{
		"Image": m.oneOf("a.png", "b.png"), "Fill": m.numbers(4, 0.1, 1), "CornerRadius": m.IntN(30), "Margin": m.numbers(4, 0.05, 0.3),
		"DrawAs": m.oneOf("Box", "RoundedBox", "RoundedBox", "NoDrawType"), "OutlineWidth": 2, "OutlineColor": m.numbers(4, 0, 1),
		"Tiling": m.oneOf("Horizontal", "Both"), "Mirroring": m.oneOf("Vertical", "Both"), "RoundingType": "HalfHeightRadius",
	})
}

func (m *widgetMaker) parts(count, depth int) (parts []fields) {
	for range count {
		parts = append(parts, m.part(depth))
	}
	return parts
}

func (m *widgetMaker) part(depth int) fields {
	name, part := fmt.Sprint("Part", len(m.names)), m.brush()
	m.names = append(m.names, name)
	class := m.oneOf("Button", "Button", "Button", "Border", "Image", "TextBlock", "ProgressBar", "CheckBox", "Slider", "EditableTextBox",
		"ComboBox", "Throbber", "BackgroundBlur", "CanvasPanel", "CanvasPanel", "WidgetSwitcher", "ScaleBox", "ScrollBox",
		"UserWidget", "UserWidget")
	if class == "UserWidget" && m.nests {
		part["Definition"] = "Inner.wbpsm.json"
	} else if class == "UserWidget" {
		class = "Button"
	}
	maps.Copy(part, fields{
		"Name": name, "Class": class, "X": 50 * m.IntN(6), "Y": 50 * m.IntN(6), "Width": 50 + 25*m.IntN(4), "Height": 50,
		"Slot": fields{"ZOrder": m.IntN(3)}, "Stretch": "ScaleToFit", "HintText": "Hint", "BlurStrength": 3,
		"ImageSize": []int{20, 12},
	})
	whilePressed := func(target string, value any) []fields {
		return []fields{{"Target": target, "ViewModel": "Pointer", "Field": "IsPressed", "Cases": []fields{{"When": true, target: value}}}}
	}
	maps.Copy(part, m.some(3, fields{
		"HoveredBrush": m.brush(), "PressedBrush": m.brush(), "DisabledBrush": m.brush(), "CheckedBrush": m.brush(),
		"TrackBrush": m.brush(), "Text": "Words", "TextStyle": fields{
			"Size": 12, "Color": m.numbers(4, 0.1, 1), "OutlineSize": 1, "ShadowColor": m.numbers(4, 0, 1),
		},
		"Bindings": m.oneOf(whilePressed("Text", "Down"), whilePressed("Image", "b.png")), "BarFillStyle": "Scale",
		"BarFillType": m.oneOf("RightToLeft", "FillFromCenter", "BottomToTop"), "RenderPivot": m.numbers(2, 0, 1),
		"Navigation": []fields{{
			"Direction": m.oneOf("Left", "Right", "Up", "Down", "Next", "Previous"), "Rule": m.oneOf("Wrap", "Stop", "Explicit"),
			"WidgetName": m.names[m.IntN(len(m.names))],
		}},
	}))
	maps.Copy(part, m.some(8, fields{
		"Clipping": m.oneOf("ClipToBounds", "ClipToBoundsWithoutIntersecting"), "bIsFocusable": m.IntN(2) == 0, "Orientation": "Horizontal",
	}))
	children := map[any]int{"CanvasPanel": 3, "WidgetSwitcher": 3, "ScrollBox": 2, "ScaleBox": 1, "Button": 1}[class]
	if children > 0 && depth > 0 {
		part["Children"] = m.parts(children, depth-1)
	}
	m.animate(name)
	return part
}

func (m *widgetMaker) animate(part string) {
	for _, t := range []struct {
		target    model.Target
		oneIn     int
		low, high float64
	}{
		{model.TargetRenderOpacity, 4, 0.1, 1}, {model.TargetRenderAngle, 6, -90, 90}, {model.TargetRenderTranslation, 4, -30, 30},
		{model.TargetRenderScale, 6, -1, 2}, {model.TargetRenderShear, 8, -40, 40}, {model.TargetColor, 3, 0.1, 1.5},
		{model.TargetBackgroundColor, 4, 0.1, 1}, {model.TargetContentColor, 4, 0.1, 1}, {model.TargetVisibility, 6, 0, 1.5},
		{model.TargetHitTest, 6, 0, 2}, {model.TargetIsEnabled, 6, 0, 1.5}, {model.TargetIsChecked, 1, 0, 1},
		{model.TargetPercent, 1, -0.3, 1.3}, {model.TargetActiveWidgetIndex, 1, -1, 4},
	} {
		var curves []fields
		for range t.target.Components() {
			values := m.numbers(2, t.low, t.high)
			curves = append(curves, fields{"Keys": []fields{{"Time": 0, "Value": values[0]}, {"Time": 2, "Value": values[1]}}})
		}
		if m.IntN(t.oneIn) == 0 {
			m.tracks = append(m.tracks, fields{"WidgetName": part, "Target": t.target.Info().Name, "FloatCurves": curves})
		}
	}
}
