package unreal

import (
	"cmp"
	"math"
	"strconv"

	"wbpsm/model"
)

// This file gives the brushes, colours and fonts of widgets. It is the reverse of brushes.go and text.go. A brush is written whole,
// because the defaults of a control's brushes differ between versions of the engine.

const robotoPath = "/Script/Engine.Font'/Engine/EngineFonts/Roboto.Roboto'"

func (p *properties) addColor(name string, color model.Color) {
	p.setUnless(name, colorText(color), colorText(model.White))
}

// addBrush adds a brush, unless it is nil.
func (p *properties) addBrush(name string, brush *model.Brush) {
	if brush == nil {
		return
	}
	fields := properties{{"DrawAs", enumText(brush.DrawAs, drawTypes)}}
	if brush.ImageSize != (model.Vector{}) {
		fields.set("ImageSize", vectorText(brush.ImageSize))
	}
	fields.set("TintColor", slateColorText(brush.Fill))
	fields.set("Margin", marginText(brush.Margin))
	fields.setUnless("Tiling", enumText(brush.Tiling, tilings), tilings.Names[0])
	fields.setUnless("Mirroring", enumText(brush.Mirroring, mirrorings), mirrorings.Names[0])
	if brush.DrawAs == model.DrawAsRoundedBox {
		fields.set("OutlineSettings", properties{
			{"CornerRadii", cornersText(brush)}, {"Color", slateColorText(brush.OutlineColor)}, {"Width", numberText(brush.OutlineWidth)},
			{"RoundingType", enumText(brush.RoundingType, roundingTypes)},
			// This makes the outline fade with the brush, but also gives it the brush's alpha.
			{"bUseBrushTransparency", boolText(brush.OutlineColor[model.ChannelA] == brush.Fill[model.ChannelA])},
		}.String())
	}
	// The name is that of an engine's image, which a default brush may have. The asset comes last, in case it cannot be found.
	fields.set("ResourceName", quote(""))
	fields.set("ResourceObject", assetText(brush.Image))
	p.set(name, fields.String())
}

func cornersText(brush *model.Brush) string {
	radius := brush.CornerRadius
	radii := cmp.Or(brush.CornerRadii, model.Margin{radius, radius, radius, radius})
	return numbersText(radii[:], "X", "Y", "Z", "W")
}

func (p *properties) addPaint(part *model.Part) {
	main := new(part.Brush())
	var style properties
	switch part.Class {
	case model.ClassImage:
		p.addBrush("Brush", main)
	case model.ClassBorder:
		p.addBrush("Background", main)
		p.addColor("ContentColorAndOpacity", part.ContentColor)
	case model.ClassButton:
		style = buttonStyleOf(part, part.ContentPadding)
		p.addColor("BackgroundColor", part.BackgroundColor)
	case model.ClassTextBlock:
		p.addTextBlock(part)
	case model.ClassProgressBar:
		style.addBrush("BackgroundImage", part.TrackBrush)
		style.addBrush("FillImage", main)
		p.set("Percent", numberText(part.Percent))
		p.set("BarFillType", enumText(part.BarFillType, barFillTypes))
		p.set("BarFillStyle", enumText(part.BarFillStyle, barFillStyles))
		p.set("BorderPadding", vectorText(model.Vector{part.ContentPadding[0], part.ContentPadding[1]}))
	case model.ClassCheckBox:
		style = checkBoxStyleOf(part)
		if part.IsChecked {
			p.set("CheckedState", "Checked")
		}
	case model.ClassSlider:
		style = sliderStyleOf(part)
		p.set("Value", numberText(part.Percent))
	case model.ClassEditableTextBox:
		style = textBoxStyleOf(part)
		p.set("Text", localText(part.Name, part.Text))
		p.set("HintText", localText(part.Name, part.HintText))
		p.setUnless("MinimumDesiredWidth", numberText(part.MinDesiredSize[0]), "0")
		p.set("Justification", enumText(part.TextStyle.Justification, justifications))
	case model.ClassComboBox:
		style.set("ComboButtonStyle", properties{{"ButtonStyle", buttonStyleOf(part, model.Margin{}).String()}}.String())
		p.addComboBox(part)
	case model.ClassThrobber, model.ClassCircularThrobber:
		p.setUnless("NumberOfPieces", strconv.Itoa(part.NumberOfPieces), "0")
		p.addBrush("Image", main)
	case model.ClassBackgroundBlur:
		p.set("BlurStrength", numberText(part.BlurStrength))
		p.setUnless("CornerRadius", cornersText(main), cornersText(&model.Brush{}))
	default:
	}
	if style != nil {
		p.set("WidgetStyle", style.String())
	}
	switch name := colorProperty(part.Class); part.Class {
	case model.ClassTextBlock:
		p.set(name, slateColorText(part.Color))
	case model.ClassButton:
		p.addColor(name, part.ContentColor)
	case model.ClassProgressBar:
		p.set(name, colorText(part.Color)) // its default is blue
	default:
		if name != "" {
			p.addColor(name, part.Color)
		}
	}
}

func buttonStyleOf(part *model.Part, padding model.Margin) (style properties) {
	main := new(part.Brush())
	style.addBrush("Normal", main)
	style.addBrush("Hovered", cmp.Or(part.HoveredBrush, main))
	style.addBrush("Pressed", cmp.Or(part.PressedBrush, part.HoveredBrush, main))
	// Without a brush of its own, Slate dims the normal one.
	style.addBrush("Disabled", cmp.Or(part.DisabledBrush, &model.Brush{BrushShape: model.BrushShape{DrawAs: model.DrawAsNothing}}))
	style.set("NormalPadding", marginText(padding))
	style.set("PressedPadding", marginText(padding))
	return style
}

func checkBoxStyleOf(part *model.Part) (style properties) {
	main := new(part.Brush())
	style.addBrush("UncheckedImage", main)
	style.addBrush("UncheckedHoveredImage", cmp.Or(part.HoveredBrush, main))
	style.addBrush("UncheckedPressedImage", cmp.Or(part.PressedBrush, part.HoveredBrush, main))
	for _, name := range []string{"CheckedImage", "CheckedHoveredImage", "CheckedPressedImage"} {
		style.addBrush(name, part.CheckedBrush)
	}
	style.set("Padding", marginText(CheckBoxPadding))
	return style
}

// CheckBoxPadding is the gap between a check box and its content, which has no slot of its own to say otherwise.
var CheckBoxPadding = model.Margin{2, 0, 0, 0}

func sliderStyleOf(part *model.Part) (style properties) {
	main := new(part.Brush())
	for _, name := range []string{"NormalBarImage", "HoveredBarImage", "DisabledBarImage"} {
		style.addBrush(name, part.TrackBrush)
	}
	style.addBrush("NormalThumbImage", main)
	style.addBrush("HoveredThumbImage", cmp.Or(part.HoveredBrush, main))
	style.addBrush("DisabledThumbImage", cmp.Or(part.DisabledBrush, main))
	if part.TrackBrush != nil {
		style.set("BarThickness", numberText(part.TrackBrush.ImageSize[1]))
	}
	return style
}

func textBoxStyleOf(part *model.Part) (style properties) {
	main, color := new(part.Brush()), slateColorText(part.TextStyle.Color)
	style.addBrush("BackgroundImageNormal", main)
	style.addBrush("BackgroundImageHovered", cmp.Or(part.HoveredBrush, main))
	style.addBrush("BackgroundImageFocused", cmp.Or(part.HoveredBrush, main))
	style.addBrush("BackgroundImageReadOnly", cmp.Or(part.DisabledBrush, main))
	style.set("Padding", marginText(part.ContentPadding))
	style.set("BackgroundColor", slateColorText(part.BackgroundColor))
	style.set("ForegroundColor", color)
	style.set("FocusedForegroundColor", color)
	style.set("TextStyle", properties{{"Font", fontText(part.TextStyle)}}.String())
	return style
}

func (p *properties) addComboBox(part *model.Part) {
	if part.Text != "" {
		p.set(indexed("DefaultOptions", 0), quote(part.Text))
		p.set("SelectedOption", quote(part.Text))
	}
	p.set("ContentPadding", marginText(part.ContentPadding))
	p.set("Font", fontText(part.TextStyle))
	p.set("ForegroundColor", slateColorText(part.ContentColor))
}

func (p *properties) addTextBlock(part *model.Part) {
	style := part.TextStyle
	p.set("Text", localText(part.Name, part.Text))
	p.set("Font", fontText(style))
	p.set("ShadowOffset", vectorText(style.ShadowOffset))
	p.setUnless("ShadowColorAndOpacity", colorText(style.ShadowColor), colorText(model.Color{}))
	p.setUnless("MinDesiredWidth", numberText(part.MinDesiredSize[0]), "0")
	p.setUnless("TextTransformPolicy", enumText(style.Transform, textTransforms), textTransforms.Names[0])
	p.setUnless("TextOverflowPolicy", enumText(style.Overflow, textOverflows), textOverflows.Names[0])
	p.setUnless("Justification", enumText(style.Justification, justifications), justifications.Names[0])
	p.setUnless("AutoWrapText", boolText(style.AutoWrapText), boolText(false))
	p.setUnless("WrapTextAt", numberText(style.WrapTextAt), "0")
	p.setUnless("Margin", marginText(part.ContentPadding), marginText(model.Margin{}))
	p.setUnless("LineHeightPercentage", numberText(style.LineHeight), "1")
}

// fontText returns an FSlateFontInfo, in which the spacing and the outline are whole numbers.
func fontText(style *model.TextStyle) string {
	typeface := cmp.Or(style.Typeface, model.None) // Unreal then takes the font's first
	if style.Font == "" {
		typeface = cmp.Or(style.Typeface, "Bold")
	}
	font := properties{{"TypefaceFontName", quote(string(typeface))}, {"Size", numberText(style.Size)}}
	font.setUnless("LetterSpacing", numberText(math.Round(style.LetterSpacing)), "0")
	if style.OutlineSize > 0 {
		size := numberText(max(1, math.Round(style.OutlineSize)))
		font.set("OutlineSettings", properties{{"OutlineSize", size}, {"OutlineColor", colorText(style.OutlineColor)}}.String())
	}
	font.set("FontObject", assetText(cmp.Or(style.Font, robotoPath)))
	return font.String()
}
