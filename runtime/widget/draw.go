package widget

import (
	"slices"
	"time"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

// CommandKind says what a [Command] draws, and so which of its fields are used.
type CommandKind uint8

// The values of [CommandKind].
const (
	// DrawBox fills the rectangle. It uses Radii, OutlineWidth and OutlineColor.
	DrawBox CommandKind = iota
	// DrawImage stretches or tiles an image over the rectangle. It uses Image, ImageSize, Tiling, Mirroring and Radii.
	DrawImage
	// DrawNineSlice keeps an image's margins at their size, and stretches the rest. It uses Image, ImageSize, Margin and Hollow.
	DrawNineSlice
	// DrawMissingImage stands for an image that did not load. It uses Radii.
	DrawMissingImage
	// DrawText draws a shadow, an outline and letters, in that order. It uses Text, ShadowColor and OutlineColor.
	DrawText
	// DrawBlur blurs what has been drawn in the rectangle so far. It uses Blur and Radii.
	DrawBlur
)

// Role says which of a part's layers a [Command] draws. The values are in drawing order.
type Role uint8

// The values of [Role].
const (
	RoleBlur Role = iota
	RoleTrack
	RoleBrush
	// RoleMark is a check mark, a combo box's arrow or a scroll bar.
	RoleMark
	RoleText
	RoleFocusRing
)

// Command is one thing to draw. Two commands that are equal, and are clipped alike, give the same pixels.
type Command struct {
	Kind CommandKind
	Role Role
	// Part is an index of [Layout.Parts].
	Part int
	// Matrix maps Rect, and every other length here, to the view.
	Matrix geom.Matrix
	Rect   geom.Rect
	// Clip is an index of [DrawList.Clips], or -1.
	Clip int
	// Color is the colour of a box or a text, or the tint of an image. It is linear, and may exceed 1.
	Color model.Color

	// Radii holds the radius of each corner, clockwise from the top left. None exceeds half of the shorter side.
	Radii [4]float64
	// The outline lies inside the edge, and takes the place of the fill there.
	OutlineWidth float64
	OutlineColor model.Color

	Image *model.Image
	// ImageSize is the size of one tile, or the size at which a nine-slice image is not stretched.
	ImageSize         geom.Point
	Tiling, Mirroring model.Axes
	// Margin is in fractions of the image. Where two opposite margins do not fit, each takes half of the rectangle.
	Margin model.Margin
	// Hollow leaves out the middle slice, and repeats the sides instead of stretching them.
	Hollow bool

	// Text is immutable, and stays the same pointer while the text and its place in Rect are unchanged.
	Text        *typeset.Block
	ShadowColor model.Color

	// Blur is the standard deviation of a Gaussian blur.
	Blur float64
}

// Clip is a rectangle outside which nothing is drawn.
type Clip struct {
	Matrix geom.Matrix
	Rect   geom.Rect
	// Outer is the index of another clip that applies too, or -1.
	Outer int
}

// Interaction is what the player is doing to a widget. Its slices hold indexes of [Layout.Parts].
type Interaction struct {
	Hovered, Pressed []int
	// Focused holds the parts that get a focus ring, which Unreal shows only after navigation by keyboard or gamepad.
	Focused []int
	// Time moves the throbbers.
	Time time.Duration
}

// DrawList is a laid out widget as commands for a renderer. Its zero value is ready, and reusing one allocates nothing.
type DrawList struct {
	// Commands is in drawing order, from back to front.
	Commands []Command
	Clips    []Clip

	layout      *Layout
	interaction Interaction
	// clipOfPart gives, for each part that clips, its index in Clips.
	clipOfPart []int
	// These describe the part whose commands are being added.
	index  int
	placed *Placed
	clip   int
	role   Role
	// mainImage, if it is set, takes the place of the main brush's image.
	mainImage *model.Image
}

// Build replaces the list's content with the commands that draw a layout as of its last update.
func (d *DrawList) Build(l *Layout, interaction Interaction) {
	d.Commands, d.Clips, d.layout, d.interaction = d.Commands[:0], d.Clips[:0], l, interaction
	d.clipOfPart = slices.Grow(d.clipOfPart[:0], len(l.Parts))[:len(l.Parts)]
	for _, index := range l.Order {
		p := &l.Parts[index]
		if !p.Visible {
			continue
		}
		if p.Clip == index {
			d.clipOfPart[index] = len(d.Clips)
			d.Clips = append(d.Clips, Clip{p.Matrix, p.Box(), d.clipIndex(l.OuterClip(index))})
		}
		d.selectPart(index)
		d.addPart()
	}
	for _, index := range interaction.Focused {
		if index < 0 || index >= len(l.Parts) {
			continue
		}
		if ringed := l.ringedPart(index); l.Parts[ringed].Visible {
			d.selectPart(ringed)
			d.addFocusRing()
		}
	}
}

func (d *DrawList) selectPart(index int) {
	d.index, d.placed = index, &d.layout.Parts[index]
	d.clip = d.clipIndex(d.placed.Clip)
}

func (d *DrawList) clipIndex(part int) int {
	if part < 0 {
		return -1
	}
	return d.clipOfPart[part]
}

// clipTo clips the current part's next commands to a rectangle in the part's space. It returns the previous value of d.clip, which the
// caller restores afterwards.
func (d *DrawList) clipTo(rect geom.Rect) (outer int) {
	outer, d.clip = d.clip, len(d.Clips)
	d.Clips = append(d.Clips, Clip{d.placed.Matrix, rect, outer})
	return outer
}

func (d *DrawList) addText() {
	d.role = RoleText
	if text := d.layout.Text(d.index); text.Block != nil {
		d.add(&Command{
			Kind: DrawText, Rect: d.placed.Box(), Text: text.Block,
			Color: text.Color, OutlineColor: text.OutlineColor, ShadowColor: text.ShadowColor,
		})
	}
}

// add appends a command for the current part, unless it would draw nothing. Text shows even in a part without a size.
func (d *DrawList) add(c *Command) { d.addTransformed(d.placed.Matrix, c) }

func (d *DrawList) addTransformed(matrix geom.Matrix, c *Command) {
	hasArea := c.Kind == DrawText || c.Rect.Width() > 0 && c.Rect.Height() > 0
	hasColor := c.Color[model.ChannelA] > 0 || c.OutlineWidth > 0 && c.OutlineColor[model.ChannelA] > 0
	if hasArea && hasColor {
		c.Part, c.Role, c.Matrix, c.Clip = d.index, d.role, matrix, d.clip
		d.Commands = append(d.Commands, *c)
	}
}
