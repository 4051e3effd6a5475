package generator

import (
	"image"

	"wbpsm/model"
)

// image returns no image, or one that a file links to.
func (g *Generator) image(file *model.File) model.Reference {
	if g.OneIn(4) {
		return ""
	}
	picture := &model.Image{Pixels: image.NewNRGBA(image.Rect(0, 0, 1, 1))}
	return Link(file, &model.File{Path: OneOf(g, "Icon.png", "Badge.png"), Document: picture})
}

// widget returns the widget of a file.
func (g *Generator) widget(file *model.File) *model.Widget {
	view := model.Map[model.FieldName, model.Value]{{Key: "Level", Value: model.Number(0)}, {Key: "Title", Value: g.value()}}
	root := model.NewPart("Root")
	root.Width, root.Height = 300, 200
	for i, name := range []model.PartName{"Left", "Right"} {
		part := g.part(name, OneOf(g, model.ClassButton, model.ClassTextBlock, model.ClassImage, model.ClassProgressBar), float64(i)*100, 0)
		part.Tags, part.Text, part.Image = []model.Tag{"Side." + model.Tag(name)}, OneOf(g, "", "At rest"), g.image(file)
		part.Bindings = UpTo(g, 2, func() model.PropertyBinding { return g.propertyBinding(file) })
		root.Children = append(root.Children, part)
	}
	if g.hasControls {
		pages := g.part("Pages", model.ClassWidgetSwitcher, 0, 100)
		pages.Children = []*model.Part{g.part("", model.ClassPanel, 0, 0), g.part("Régler", model.ClassSlider, 0, 0)}
		root.Children = append(root.Children, pages, g.part("Check", model.ClassCheckBox, 100, 100))
		root.Navigation = UpTo(g, 3, g.navigation)
	}
	return &model.Widget{
		EffectBanks: []model.EffectBank{
			{Rows: []model.EffectRow{
				{EffectTag: "T", Cue: "Broad"}, {EffectTag: "T.Sub", Cue: "Close"}, {EffectTag: "Window", Cue: "Low"},
			}},
			{Priority: g.IntN(3) - 1, Rows: []model.EffectRow{{EffectTag: "Window", Cue: "Layered"}}},
		},
		Root: root, Clips: []model.Clip{g.clip(file, "Short"), g.clip(file, "Long")}, Activatable: !g.OneIn(8),
		ClipLayers: []model.ClipLayer{{Name: "Layer", Clips: []model.Clip{g.clip(file, "Short")}}},
		ViewModels: model.Map[model.ViewModelName, model.Map[model.FieldName, model.Value]]{{Key: "View", Value: view}},
		Functions: UpTo(g, 1, func() model.Function {
			return model.Function{Name: "May", Kind: model.FunctionCondition, Returns: g.OneIn(2)}
		}),
	}
}

func (g *Generator) part(name model.PartName, class model.PartClass, x, y float64) *model.Part {
	part := model.NewPart(name)
	part.Class, part.Box = class, model.Box{X: x, Y: y, Width: 80, Height: 40}
	if g.OneIn(4) {
		target := g.numberTarget()
		part.SetComponent(target, g.IntN(target.Components()), OneOf[float64](g, 0, 0, 1, 2))
		part.Size, part.Offsets, part.Padding = model.Vector{}, model.Margin{}, model.Margin{}
	}
	return part
}

func (g *Generator) navigation() model.Navigation {
	return model.Navigation{Direction: model.NavigationDirection(g.IntN(6)), Rule: model.NavigationRule(g.IntN(4)), WidgetName: "Check"}
}

func (g *Generator) propertyBinding(file *model.File) model.PropertyBinding {
	binding := model.PropertyBinding{Target: OneOf(g, g.target(), g.target(), model.TargetText, model.TargetImage)}
	switch g.IntN(6) {
	case 0:
		binding.ViewModel, binding.Field = "View", OneOf[model.FieldName](g, "Level", "Title")
	case 1:
		binding.ViewModel, binding.Field = model.PointerViewModel, OneOf[model.FieldName](g, "IsHovered", "IsFocused", "FocusedPart")
	default:
		binding.Key = g.key()
	}
	if binding.Target == model.TargetText {
		binding.Format = OneOf(g, "", "It is {0}", "{0} and {0}", "Fixed")
	}
	if g.OneIn(2) {
		binding.Cases = UpTo(g, 4, func() model.BindingCase {
			return model.BindingCase{When: g.value(), PropertyValue: g.propertyValue(file, binding.Target)}
		})
	}
	return binding
}

func (g *Generator) propertyValue(file *model.File, target model.Target) model.PropertyValue {
	look := model.Look{Text: OneOf(g, "", "Chosen")}
	if target == model.TargetImage {
		look.Image = g.image(file)
	}
	for i := range target.Components() {
		look.SetComponent(target, i, g.number())
	}
	return look.Get(target)
}
