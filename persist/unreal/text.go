package unreal

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"wbpsm/model"
)

// This file maps texts and their fonts.

var (
	justifications = numberedChoices("", "Left", "Center", "Right", "InvariantLeft", "InvariantRight")
	textOverflows  = numberedChoices("", "Clip", "Ellipsis", "MultilineEllipsis", "MiddleEllipsis")
	textTransforms = numberedChoices("", "None", "ToLower", "ToUpper")
)

const maxFontSize = 1000

var (
	richTextTag     = regexp.MustCompile(`<(?:/|[\w.-]+(?:\s+[\w.-]+="[^"]*")*\s*/?)>`)
	richTextEscapes = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&amp;", "&")
)

func (w *widgetReader) readTextBlock(e *element) {
	part := e.part
	part.Text, part.TextStyle = w.textOf(e.get("Text")), model.NewTextStyle()
	part.MinDesiredSize[0] = w.length(e.get("MinDesiredWidth"))
	if e.get("bAutoCollapseWithEmptyText").boolOr(false) && part.Text == "" {
		part.SetSlateVisibility(model.SlateCollapsed)
	}
	w.readTextLayout(e)
	// look holds the font, the colour and the shadow. If the widget names a CommonUI style, classStyle is used instead.
	look, classStyle := e.properties, w.style(e.get("Style"))
	if strings.HasSuffix(e.baseClass, "RichTextBlock") {
		look, classStyle = cmp.Or(w.richTextStyle(e), look), w.style(e.get("DefaultTextStyleOverrideClass"))
		if richTextTag.MatchString(part.Text) {
			w.recordApproximation(e, "%s: rich text is shown in its default style, without its inline styles and images.")
		}
		part.Text = richTextEscapes.Replace(richTextTag.ReplaceAllString(part.Text, ""))
	}
	if classStyle != nil {
		for _, name := range []string{"Font", "ShadowOffset", "ShadowColorAndOpacity"} {
			e.get(name).markUsed()
		}
		w.applyCommonTextStyle(part, classStyle)
		// Code that sets a colour or a font runs after the style has been applied.
		if color := e.get("ColorAndOpacity"); color != nil && color.isAssigned {
			part.Color = w.color(color)
		}
		if font := e.get("Font"); font != nil && font.isAssigned {
			part.TextStyle.Font, part.TextStyle.Typeface = "", ""
			w.readFont(part.TextStyle, font)
		}
		return
	}
	w.readFont(part.TextStyle, look.get("Font"))
	part.Color = w.color(look.get("ColorAndOpacity"))
	// CommonUI saves the colour of a text that has a style as Slate's magenta for "not set".
	if part.Color == (model.Color{1, 0, 1, 1}) && e.get("Style") != nil {
		part.Color = model.White
	}
	// The offset counts even if the shadow is transparent, since it takes room.
	part.TextStyle.ShadowOffset = w.vector(look.get("ShadowOffset"), model.Vector{1, 1})
	if color := w.colorOr(look.get("ShadowColorAndOpacity"), model.Color{}); color[model.ChannelA] > 0 {
		part.TextStyle.ShadowColor = color
	}
}

func (w *widgetReader) readTextLayout(e *element) {
	style := e.part.TextStyle
	mapEnum(w.reader, e.get("Justification"), justifications, &style.Justification)
	mapEnum(w.reader, cmp.Or(e.get("TextOverflowPolicy"), e.get("OverflowPolicy")), textOverflows, &style.Overflow)
	mapEnum(w.reader, e.get("TextTransformPolicy"), textTransforms, &style.Transform)
	style.AutoWrapText, style.WrapTextAt = e.get("AutoWrapText").boolOr(false), w.length(e.get("WrapTextAt"))
	style.LineHeight = max(0, w.number(e.get("LineHeightPercentage"), 1))
	e.part.ContentPadding = w.margin(e.get("Margin"))
}

// richTextStyle returns the style of the text outside any tag, or nil.
func (w *widgetReader) richTextStyle(e *element) *node {
	override, set := e.get("DefaultTextStyleOverride").markUsed(), e.get("TextStyleSet").markUsed()
	if e.get("bOverrideDefaultStyle").boolOr(false) {
		return override
	}
	for _, table := range w.loadArchive(assetPath(set), "text style set").all("DataTable") {
		return table.entry.get("Rows", "Default", "TextStyle")
	}
	return nil
}

func (w *widgetReader) applyCommonTextStyle(part *model.Part, style *node) {
	w.readFont(part.TextStyle, style.get("Font"))
	part.Color = w.colorOr(style.get("Color"), model.Color{0, 0, 0, 1})
	part.ContentPadding = w.margin(style.get("Margin"))
	part.TextStyle.LineHeight = max(0, w.number(style.get("LineHeightPercentage"), 1))
	if style.get("bUsesDropShadow").boolOr(false) {
		part.TextStyle.ShadowOffset = w.vector(style.get("ShadowOffset"), model.Vector{})
		part.TextStyle.ShadowColor = w.colorOr(style.get("ShadowColor"), model.Color{})
	}
}

// readFont reads an FSlateFontInfo.
func (w *widgetReader) readFont(style *model.TextStyle, font *node) {
	style.Size = max(1, min(w.number(font.get("Size"), style.Size), maxFontSize))
	style.LetterSpacing = w.number(font.get("LetterSpacing"), 0)
	outline := font.get("OutlineSettings")
	style.OutlineSize = w.length(outline.get("OutlineSize"))
	style.OutlineColor = w.colorOr(outline.get("OutlineColor"), style.OutlineColor)

	asset := font.get("FontObject").markUsed()
	switch name := referredName(asset); {
	case name == "" || name == "Roboto":
	case w.project == nil:
		w.note("The font %s is left out: it is not in the file, so the text is in Roboto.", name)
	case w.loadPackage(assetPath(asset), "font") != nil:
		style.Font = model.Reference(packageOf(assetPath(asset)))
	}
	// For a name that a font lacks, Unreal takes its first typeface.
	switch typeface := font.get("TypefaceFontName").scalar(); {
	case style.Font == "" && (model.IsNone(typeface) || typeface == "Default"):
		style.Typeface = "Regular"
	case style.Font == "" && typeface == "Bold", model.IsNone(typeface):
	default:
		style.Typeface = model.Label(typeface)
	}
}

// readKeySelector gives a button the name of its key.
func (w *widgetReader) readKeySelector(e *element) {
	part := e.part
	part.Text, part.TextStyle = w.textOf(e.get("NoKeySpecifiedText")), model.NewTextStyle()
	if key := e.get("SelectedKey").markUsed().get("Key", "KeyName").scalar(); !model.IsNone(key) {
		part.Text = key
	}
	w.readFont(part.TextStyle, e.get("TextStyle", "Font"))
	part.TextStyle.Color, part.TextStyle.Justification = w.color(e.get("TextStyle", "ColorAndOpacity")), model.JustifyCenter
	for side, length := range w.margin(e.get("Margin")) {
		part.ContentPadding[side] += length
	}
}

// readTextField maps a text box or a combo box.
func (w *widgetReader) readTextField(e *element) {
	part, style := e.part, e.get("WidgetStyle")
	part.TextStyle = model.NewTextStyle()
	w.readTextLayout(e)
	part.Text, part.HintText = w.textOf(cmp.Or(e.get("Text"), e.get("SelectedOption"))), w.textOf(e.get("HintText"))
	if e.baseClass == "SpinBox" {
		part.Text = strconv.FormatFloat(w.number(e.get("Value"), 0), 'f', 1, 64)
	}
	part.MinDesiredSize[0] = w.length(cmp.Or(e.get("MinimumDesiredWidth"), e.get("MinDesiredWidth")))

	font := cmp.Or(style.get("TextStyle", "Font"), style.get("Font"), e.get("Font"))
	font.inherit(e.get("Font"))
	w.readFont(part.TextStyle, font)
	padding := cmp.Or(style.get("Padding"), e.get("ContentPadding"), e.get("Padding"))
	padding.inherit(e.get("Padding"))
	part.ContentPadding = w.margin(padding)

	color := cmp.Or(style.get("ForegroundColor"), e.get("ForegroundColor"), style.get("ColorAndOpacity"))
	if part.Class == model.ClassComboBox {
		w.readButtonBrushes(part, style.get("ComboButtonStyle", "ButtonStyle"), engineButtonShades)
		// The content's colour is that of the arrow too.
		part.ContentColor = w.colorOr(color, darkTextColor)
		return
	}
	setBrush(part, w.engineBrush(style.get("BackgroundImageNormal"), 1))
	if hovered := style.get("BackgroundImageHovered"); hovered != nil {
		hovered.inherit(defaultsFrom(fieldBrush))
		part.HoveredBrush = w.engineBrush(hovered, 1)
	}
	part.BackgroundColor, part.TextStyle.Color = w.color(style.get("BackgroundColor")), w.colorOr(color, darkTextColor)
	if part.DrawAs == model.DrawAsNothing {
		part.TextStyle.Color = w.color(color)
	}
}

// darkTextColor is the colour of the text in the engine's boxes, which are light.
var darkTextColor = model.Color{0.02, 0.02, 0.02, 1}
