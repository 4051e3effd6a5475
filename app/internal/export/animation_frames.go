package export

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/canvas/widgetview"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/words"
	"wbpsm/persist"
	"wbpsm/runtime"
	"wbpsm/runtime/widget"
)

const (
	// defaultAnimationSide limits the longer side of an animation at the default scale, and maxAnimationSide at any scale.
	defaultAnimationSide = 800
	maxAnimationSide     = 2048
	// A tour has a strip beneath the widget that names the state.
	captionHeight, captionWidth = 28, 160
)

// minScreenSize is the size from which a widget counts as a whole screen.
var minScreenSize = geom.Pt(960, 540)

// frameRenderer draws the frames of an animation.
type frameRenderer struct {
	tree *model.PartTree
	// isScreen crops the frames to the widget's own rectangle, as the player's display does.
	isScreen    bool
	transparent bool
	// cursor is nil if none is drawn.
	cursor *cursorPath
	// bounds encloses everything that any frame draws. restBounds encloses the widget at rest on each of the screens.
	bounds, restBounds geom.Rect
	screens            []widget.Screen
	// missingImages has a sentence for each image that a clip or a binding switches to, but that did not load.
	missingImages map[string]bool
	view          geom.Matrix
	captioned     bool
	pose          runtime.Pose
	renderer      widgetview.Renderer
	painter       scene.Painter
	pixels        *image.RGBA
}

func newFrameRenderer(tree *model.PartTree, job Job, asPlayerSees bool) *frameRenderer {
	c := &frameRenderer{tree: tree, transparent: !job.Opaque, missingImages: map[string]bool{}}
	if asPlayerSees {
		// A toast or a bar on an otherwise empty screen has a smaller frame, and so is not shown as a screen.
		frame, root := widgetview.Frame(tree), widgetview.DesignFrame(tree)
		c.isScreen = frame == root && root.Width() >= minScreenSize.X && root.Height() >= minScreenSize.Y
		c.cursor = &cursorPath{}
	}
	return c
}

// measure adds one frame to the bounds and to the missing images. Every frame is measured before the first is rendered.
func (c *frameRenderer) measure(m runtime.Machine, player playerState) {
	if !slices.Contains(c.screens, player.screen) {
		area := widgetview.FrameOn(c.tree, player.screen)
		if len(c.screens) == 0 {
			c.bounds, c.restBounds = area, area
		}
		c.screens, c.bounds, c.restBounds = append(c.screens, player.screen), c.bounds.Union(area), c.restBounds.Union(area)
	}
	drawing := c.draw(m, player, geom.Identity)
	if bounds, shown := drawing.Bounds(); shown {
		c.bounds = c.bounds.Union(bounds)
	}
	if c.cursor != nil {
		c.cursor.follow(drawing.Layout, player)
	}
	for i, part := range c.tree.Parts {
		if shown := c.pose.Looks[i].Image; shown != part.Image {
			if _, err := c.tree.File.Follow(shown, model.ImageFile); err != nil {
				c.missingImages[fmt.Sprintf("%s switches to a crossed box in place of an image: %v", model.Spell(part.Name), err)] = true
			}
		}
	}
}

func (c *frameRenderer) draw(m runtime.Machine, player playerState, view geom.Matrix) *widgetview.Drawing {
	m.Pose(&c.pose)
	c.renderer.Screen, c.renderer.Interaction = player.screen, player.interaction
	c.renderer.Interaction.Time = m.Time()
	return c.renderer.Draw(c.tree, c.pose.Looks, view)
}

// setSize sets the size of the image. Parts that move far from the widget are cropped, or the widget itself would be tiny.
func (c *frameRenderer) setSize(job Job, captioned bool) error {
	const margin = 12
	maxBounds := c.restBounds.Grow(max(c.restBounds.Width(), c.restBounds.Height(), 100) / 2)
	crop := roundOutward(geom.Rect{
		Min: geom.Pt(max(c.bounds.Min.X, maxBounds.Min.X), max(c.bounds.Min.Y, maxBounds.Min.Y)),
		Max: geom.Pt(min(c.bounds.Max.X, maxBounds.Max.X), min(c.bounds.Max.Y, maxBounds.Max.Y)),
	}.Grow(margin))
	if c.isScreen {
		crop = c.restBounds
	}
	scale := cmp.Or(float64(job.Width)/crop.Width(), job.Scale, min(2, defaultAnimationSide/max(crop.Width(), crop.Height())))
	size := crop.Max.Sub(crop.Min).Mul(scale)
	if !(max(size.X, size.Y) < maxAnimationSide+0.5) {
		return fmt.Errorf("at scale %g the picture is %.0f × %.0f, over the %w of %d pixels a side",
			scale, size.X, size.Y, persist.ErrLimit, maxAnimationSide)
	}
	pixelSize := image.Pt(max(1, int(size.X+0.5)), max(1, int(size.Y+0.5)))
	c.view = geom.Translate(crop.Min.Mul(-1)).Then(geom.Scale(scale, scale))
	c.captioned = captioned
	if c.cursor != nil {
		c.cursor.plan(crop)
	}
	if captioned {
		spare := max(0, cmp.Or(job.Width, captionWidth)-pixelSize.X)
		c.view = c.view.Then(geom.Translate(geom.Pt(float64(spare/2), 0)))
		pixelSize = pixelSize.Add(image.Pt(spare, captionHeight))
	}
	c.pixels = image.NewRGBA(image.Rectangle{Max: pixelSize})
	return nil
}

// render draws what a machine shows. The next call overwrites the image.
func (c *frameRenderer) render(m runtime.Machine, player playerState) *image.RGBA {
	drawing := &scene.Scene{Background: palette.Dark.Stage, Transparent: c.transparent, Incremental: true}
	drawing.Add(c.draw(m, player, c.view).Items...)
	if c.cursor != nil {
		drawing.Add(c.cursor.draw(player, c.view)...)
	}
	if c.captioned {
		size, font := c.pixels.Rect.Size(), scene.Font{Size: 13}
		strip := geom.XYWH(0, float64(size.Y-captionHeight), float64(size.X), captionHeight)
		caption := font.Fit(words.Join(activeStates(m.Tracks()), " · "), strip.Width()-16)
		drawing.Add(scene.Box{Rect: strip, Fill: palette.Dark.Pane},
			scene.Text{At: strip.Center(), Align: 0.5, Text: caption, Font: font, Color: palette.Dark.Tone(palette.Text)})
	}
	c.painter.Repaint(c.pixels, drawing, geom.Identity)
	return c.pixels
}

func activeStates(machines []runtime.Machine) (states []model.StateName) {
	for _, m := range machines {
		states = append(states, m.Active()...)
	}
	return states
}
