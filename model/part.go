package model

import "slices"

// Part is one element of a widget. Make one with [NewPart].
//
// In a canvas, X and Y are measured from the part's anchor, and Width and Height are its size. Any other panel places the part itself.
// There, a Width or Height above zero is the size that the part asks for, instead of the size of its content.
type Part struct {
	// The name that bindings and tracks use.
	Name PartName `is:"declares"`
	// The kind of UMG widget that the part is.
	Class PartClass `is:"always"`
	Box
	// How the parent places the part. Without a slot, a part in a border or a button stays at its X and Y.
	Slot *Slot `since:"2" section:"Slot"`
	Nesting
	// The words that the part shows.
	Text string `is:"multiline" section:"Text"`
	// The height of the letters, for a text without a style. Zero is 16.
	FontSize float64 `section:"Text"`
	// The font and layout of the text. Without a style, the text is a centred label in the editor's own typeface.
	TextStyle *TextStyle `since:"2" section:"Text"`
	// A PNG or JPEG file that the part shows.
	Image Reference `refers:"image" section:"Brush"`
	// The colour of the part's background, or the tint of its image; for text, the colour of the letters.
	Fill Color `section:"Brush"`
	// How round the corners are.
	CornerRadius float64 `section:"Brush"`
	BrushShape
	PanelSettings
	ControlSettings
	// Properties that take their value from a blackboard key or a view model.
	Bindings []PropertyBinding `since:"2" section:"Bindings"`
	// Tags by which one binding can animate several parts.
	Tags []Tag `section:"Part tags"`
	// The parts inside this one, back to front.
	Children []*Part `item:"part"`
	Look

	Extra *Extra
}

// NewPart returns a part with every other field at its default.
func NewPart(name PartName) *Part {
	return &Part{Name: name, PanelSettings: PanelSettings{UserSpecifiedScale: 1}, Look: Look{
		RenderOpacity: 1, RenderScale: Vector{1, 1}, RenderPivot: Vector{0.5, 0.5}, Color: White, Visibility: true,
		BackgroundColor: White, ContentColor: White, Percent: 1, IsEnabled: true,
	}}
}

// RestLook returns the values that the part's animatable properties have while nothing animates them.
func (p *Part) RestLook() Look {
	look, slot := p.Look, p.SlotOrDefault()
	look.Size, look.Offsets = Vector{p.Width, p.Height}, Margin{p.X, p.Y, slot.OffsetRight, slot.OffsetBottom}
	look.Padding, look.Text, look.Image = slot.Padding, p.Text, p.Image
	return look
}

// WithRestLook is the reverse of [Part.RestLook]. It returns a copy of the part.
func (p *Part) WithRestLook(look Look) *Part {
	part, slot := *p, *p.SlotOrDefault()
	part.Box = Box{X: look.Offsets[0], Y: look.Offsets[1], Width: look.Size[0], Height: look.Size[1]}
	part.Text, part.Image = look.Text, look.Image
	slot.OffsetRight, slot.OffsetBottom, slot.Padding = look.Offsets[2], look.Offsets[3], look.Padding
	if slot != *p.SlotOrDefault() {
		part.Slot = &slot
	}
	look.Size, look.Offsets, look.Padding, look.Text, look.Image = Vector{}, Margin{}, Margin{}, "", ""
	part.Look = look
	return &part
}

var defaultSlot = NewSlot()

// SlotOrDefault returns the part's slot, or the default slot if it has none. The result must not be changed.
func (p *Part) SlotOrDefault() *Slot {
	if p.Slot == nil {
		return defaultSlot
	}
	return p.Slot
}

// Brush returns the part's main brush: a background, an image, a button's normal brush, or a progress bar's fill.
func (p *Part) Brush() Brush {
	return Brush{Image: p.Image, Fill: p.Fill, CornerRadius: p.CornerRadius, BrushShape: p.BrushShape}
}

// HasTag reports whether the part has a tag or one of its child tags, such as "UI.Icon" for "UI".
func (p *Part) HasTag(tag Tag) bool {
	return slices.ContainsFunc(p.Tags, func(t Tag) bool { return t.Matches(tag) })
}

func (p *Part) visit(yield func(*Part) bool) bool {
	if !yield(p) {
		return false
	}
	for _, child := range p.Children {
		if !child.visit(yield) {
			return false
		}
	}
	return true
}

// Margin is a distance at each side of a rectangle: left, top, right and bottom.
type Margin [4]float64

// Total returns the sum of the two sides on an axis, which is 0 for X and 1 for Y.
func (m Margin) Total(axis int) float64 { return m[axis] + m[axis+2] }

// Slot says how a panel places one of its children. Each class of panel reads some of the fields. Make one with [NewSlot].
type Slot struct {
	// The top left anchor, as a fraction of the canvas. Where the two anchors differ, the part stretches between them.
	AnchorMin Vector `label:"Anchor minimum" parent:"Panel|CanvasPanel"`
	// The bottom right anchor, as a fraction of the canvas.
	AnchorMax Vector `label:"Anchor maximum" parent:"Panel|CanvasPanel"`
	// The gap between a stretched part and its right anchor.
	OffsetRight float64 `parent:"Panel|CanvasPanel"`
	// The gap between a stretched part and its bottom anchor.
	OffsetBottom float64 `parent:"Panel|CanvasPanel"`
	// The point of the part that lies at X and Y, as a fraction of its size.
	Alignment Vector `parent:"Panel|CanvasPanel"`
	// The part is as large as its content asks, whatever its Width and Height.
	AutoSize bool `file:"bAutoSize" label:"Size to content" parent:"Panel|CanvasPanel"`
	// Parts with a higher number are drawn in front.
	ZOrder int `label:"Z order" parent:"Panel|CanvasPanel|GridPanel"`
	// The gap around the part.
	Padding Margin `parent:"!Panel|CanvasPanel"`
	// The part's horizontal position in its slot.
	HorizontalAlignment HorizontalAlignment `label:"Across" parent:"!Panel|CanvasPanel"`
	// The part's vertical position in its slot.
	VerticalAlignment VerticalAlignment `label:"Down" parent:"!Panel|CanvasPanel"`
	// Whether the part takes the room that it asks for, or shares the room that the other parts leave free.
	SizeRule SizeRule `label:"Size rule" parent:"HorizontalBox|VerticalBox|ScrollBox"`
	// The part's share of the free room, relative to the other parts that fill.
	FillWeight float64 `when:"SizeRule=Fill" parent:"HorizontalBox|VerticalBox|ScrollBox"`
	// The part's column, from 0.
	Column int `parent:"GridPanel|UniformGridPanel"`
	// The part's row, from 0.
	Row int `parent:"GridPanel|UniformGridPanel"`
	// How many columns the part covers.
	ColumnSpan int `parent:"GridPanel"`
	// How many rows the part covers.
	RowSpan int `parent:"GridPanel"`
	// How far the part is moved from its cell.
	Nudge Vector `parent:"GridPanel"`
	// The last part of a line takes the rest of that line.
	FillEmptySpace bool `file:"bFillEmptySpace" parent:"WrapBox"`
	// The part takes a whole line when the box is narrower than this.
	FillSpanWhenLessThan float64 `parent:"WrapBox"`
	// The part starts a new line.
	ForceNewLine bool `file:"bForceNewLine" parent:"WrapBox"`
	// The named slot of the nested widget that the part fills.
	NamedSlot Label `none:"The first" parent:"UserWidget"`

	Extra *Extra
}

// NewSlot returns a slot with every field at its default.
func NewSlot() *Slot { return &Slot{FillWeight: 1, ColumnSpan: 1, RowSpan: 1} }

// PanelSettings holds the fields of a part that decide how it measures and arranges its content.
type PanelSettings struct {
	// The gap between the part's edge and its content.
	ContentPadding Margin `since:"2" section:"Layout" when:"Class=padded"`
	// Whether what reaches beyond the part is cut off.
	Clipping Clipping `since:"2" section:"Appearance"`
	// The box's Width is used even when it is zero.
	OverrideWidth bool `file:"bOverrideWidth" since:"2" section:"Layout" when:"Class=SizeBox"`
	// The box's Height is used even when it is zero.
	OverrideHeight bool `file:"bOverrideHeight" since:"2" section:"Layout" when:"Class=SizeBox"`
	// The smallest width of the content for each unit of its height. Zero is no limit.
	MinAspectRatio float64 `since:"2" section:"Layout" when:"Class=SizeBox"`
	// The greatest width of the content for each unit of its height. Zero is no limit.
	MaxAspectRatio float64 `since:"2" section:"Layout" when:"Class=SizeBox"`
	// How the content is scaled.
	Stretch Stretch `since:"2" section:"Layout" when:"Class=ScaleBox"`
	// Whether the content may shrink, grow, or both.
	StretchDirection StretchDirection `since:"2" section:"Layout" when:"Class=ScaleBox"`
	// The scale of the content when Stretch is User specified.
	UserSpecifiedScale float64 `since:"2" section:"Layout" when:"Class=ScaleBox"`
	// The direction in which the content is lined up.
	Orientation Orientation `since:"2" section:"Layout" when:"Class=ScrollBox|WrapBox|ListView|TileView|Slider"`
	// The gap between the children.
	Spacing Vector `since:"2" section:"Layout" when:"Class=WrapBox|ListView|TileView"`
	// The length at which a line ends. With zero, it ends at the box's own edge.
	WrapSize float64 `since:"2" section:"Layout" when:"Class=WrapBox"`
	// Where each line sits across the box.
	LineJustification Justification `since:"2" section:"Layout" when:"Class=WrapBox|TileView"`
	// The size of a tile, or the smallest size of a cell.
	EntrySize Vector `since:"2" section:"Layout" when:"Class=TileView|UniformGridPanel"`
	// Each column's share of the free room. A column whose share is zero is as wide as its content.
	ColumnFill []float64 `since:"2" section:"Layout" item:"column" when:"Class=GridPanel"`
	// Each row's share of the free room. A row whose share is zero is as high as its content.
	RowFill []float64 `since:"2" section:"Layout" item:"row" when:"Class=GridPanel"`
	// No scroll bar is shown, even if the content does not fit.
	HideScrollBar bool `file:"bHideScrollBar" since:"2" section:"Layout" when:"Class=ScrollBox|ListView|TileView"`
}

// ControlSettings holds the fields of buttons, bars and the other controls, and says how the focus reaches a part.
type ControlSettings struct {
	// The brush while the pointer is over the part. If this is not set, the main brush is used.
	HoveredBrush *Brush `since:"2" section:"Style" when:"Class=Button|CheckBox|ComboBox|EditableTextBox|Slider"`
	// The brush while the part is pressed.
	PressedBrush *Brush `since:"2" section:"Style" when:"Class=Button|CheckBox|ComboBox"`
	// The brush while the part is not enabled. If this is not set, the part is dimmed.
	DisabledBrush *Brush `since:"2" section:"Style" when:"Class=Button|CheckBox|ComboBox|EditableTextBox|Slider"`
	// The brush while the box is checked.
	CheckedBrush *Brush `since:"2" section:"Style" when:"Class=CheckBox"`
	// The brush behind a progress bar's fill or a slider's handle.
	TrackBrush *Brush `since:"2" section:"Style" when:"Class=ProgressBar|Slider"`
	// The direction in which the bar fills.
	BarFillType BarFillType `label:"Direction" since:"2" section:"Style" when:"Class=ProgressBar"`
	// Whether the fill is revealed or stretched.
	BarFillStyle BarFillStyle `label:"Fill style" since:"2" section:"Style" when:"Class=ProgressBar"`
	// What the box shows while its text is empty.
	HintText string `since:"2" section:"Text" when:"Class=EditableTextBox"`
	// How many dots there are. Zero is Unreal's default.
	NumberOfPieces int `since:"2" section:"Style" when:"Class=Throbber|CircularThrobber"`
	// Whether the part can take the focus. By default, controls can, and so can nested widgets that hold a control or react to focus.
	Focusable *bool `file:"bIsFocusable" since:"2" section:"Navigation"`
	// Rules for where the focus goes when it leaves the part. Without a rule, it moves to the nearest part in that direction.
	Navigation []Navigation `since:"2" section:"Navigation" item:"rule"`
}

// Navigation overrides how the focus leaves a part in one direction.
type Navigation struct {
	// The direction of the arrow key; Next and Previous are Tab and Shift+Tab.
	Direction NavigationDirection `is:"always"`
	// Whether the focus moves to the nearest part, goes to a named part, wraps around inside this part, or stays where it is.
	Rule NavigationRule `is:"always"`
	// The part that takes the focus.
	WidgetName PartName `label:"Part" when:"Rule=Explicit"`

	Extra *Extra
}
