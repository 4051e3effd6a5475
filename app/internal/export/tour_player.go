package export

import (
	"cmp"
	"context"
	"slices"
	"time"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/widget"
)

// This file is the part of a tour that does what a player would: it watches the intro, and points at and clicks the controls.

const (
	// maxTourClicks keeps a screen with many controls from filling the whole tour.
	maxTourClicks = 5
	// maxTrials bounds the search for controls that react, on a very large screen.
	maxTrials = 200
	// After pointing at a control and after pressing it, the tour waits for the animation, but at most maxReactionWait, since a glow
	// may loop for ever. It then waits for hoverPause or pressPause.
	maxReactionWait = 400 * time.Millisecond
	hoverPause      = 400 * time.Millisecond
	pressPause      = 100 * time.Millisecond
	// maxClickWait is the longest that the tour watches what a click has started.
	maxClickWait = time.Second
	// minUsableOpacity is the opacity below which a player does not notice a control.
	minUsableOpacity = 0.3
)

// control is a part at which a player can point, with the place at which the tour does so.
type control struct {
	part int
	// under holds the parts under the pointer, the frontmost first, and focus is the part that a click there gives the focus.
	under []model.PartName
	focus model.PartName
}

// watchIntro waits until the widget has come to rest. If it has no control yet, but shows one by itself, it also waits for that.
func (t *tourBuilder) watchIntro(ctx context.Context) error {
	if err := t.addWait(ctx); err != nil {
		return err
	}
	const lookAhead = 200 * time.Millisecond
	ahead := t.session.Machine().Clone()
	for waited := time.Duration(0); waited <= maxTourWait.Duration(); waited += lookAhead {
		if _, found := t.nextControl(ctx, ahead); found {
			if waited == 0 {
				return nil
			}
			return cmp.Or(t.addWaitOf(ctx, 0, waited), t.addWait(ctx))
		}
		if err := ahead.Tick(lookAhead); err != nil {
			return err
		}
	}
	return nil
}

// useControls clicks one control after another, and then takes the pointer away.
func (t *tourBuilder) useControls(ctx context.Context) error {
	const clickLength = 2*maxReactionWait + hoverPause + pressPause + maxClickWait + pause
	before := t.clicks
	for t.clicks < maxTourClicks && t.hasTimeFor([]model.Step{{Wait: new(model.Seconds(clickLength.Seconds()))}}) {
		next, found := t.nextControl(ctx, t.session.Machine())
		if !found {
			break
		}
		t.tried[next.part] = true
		t.clicks++
		if err := t.click(ctx, next); err != nil {
			return err
		}
	}
	if t.clicks == before {
		return nil
	}
	return cmp.Or(t.addInputs(ctx, pointerMoves(t.player.pointer.Hovered, nil)), t.addWaitOf(ctx, maxClickWait, pause))
}

func (t *tourBuilder) click(ctx context.Context, c control) error {
	return cmp.Or(
		t.addInputs(ctx, pointerMoves(t.player.pointer.Hovered, c.under)), t.addWaitOf(ctx, maxReactionWait, hoverPause),
		t.addInputs(ctx, c.press()), t.addWaitOf(ctx, maxReactionWait/2, pressPause),
		t.addInputs(ctx, c.release()), t.addWaitOf(ctx, maxClickWait, pause))
}

func (t *tourBuilder) addInputs(ctx context.Context, steps []model.Step) error {
	for _, step := range steps {
		if err := t.addStep(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func pointerMoves(before, after []model.PartName) []model.Step {
	return xslices.Map(runtime.PointerMoves(before, after), func(move runtime.PointerMove) model.Step {
		return tester.PointerStep(move.Event, move.Parts, move.Within)
	})
}

func (c control) press() []model.Step {
	steps := []model.Step{tester.PointerStep(model.PointerDown, c.under, false)}
	if c.focus != "" {
		steps = append(steps, model.Step{Focus: new(true), WidgetName: c.focus})
	}
	return steps
}

func (c control) release() []model.Step {
	return []model.Step{tester.PointerStep(model.PointerUp, c.under, false)}
}

// nextControl returns the first control that the tour has not tried, that a player can see and reach, and that reacts.
func (t *tourBuilder) nextControl(ctx context.Context, m runtime.Machine) (control, bool) {
	tree := t.program.PartTree()
	if len(tree.Parts) == 0 {
		return control{}, false
	}
	var pose runtime.Pose
	m.Pose(&pose)
	layout := widget.Place(tree, pose.Looks, geom.Identity)
	focusable := layout.FocusableParts()
	// A widget that reacts as a whole, such as a toast, has no control of its own.
	candidates := xslices.Distinct(slices.Concat(focusable, pointerTargets(m)))
	if t.clicks == 0 {
		candidates = xslices.AppendNew(candidates, 0)
	}
	trials := 0
	for _, part := range candidates {
		if t.tried[part] || !isNoticeable(layout, part) {
			continue
		}
		point, reachable := pointOn(layout, part, nil)
		if !reachable {
			continue
		}
		c, hits := control{part: part, under: layout.PartsAt(point)}, layout.HitsAt(point)
		// A click on a panel around a control would only repeat the click on that control.
		if !slices.Contains(focusable, part) && slices.ContainsFunc(hits, func(hit int) bool { return t.tried[hit] }) {
			continue
		}
		// As in the preview, a lone button is left unfocused, so that it returns to rest when the pointer leaves it.
		if len(focusable) > 1 {
			c.focus = layout.FocusAt(hits)
		}
		hasBrush := func(hit int) bool { return cmp.Or(tree.Parts[hit].HoveredBrush, tree.Parts[hit].PressedBrush) != nil }
		if slices.ContainsFunc(hits, hasBrush) || reactsTo(ctx, m, c) {
			return c, true
		}
		if trials++; trials == maxTrials {
			break
		}
	}
	return control{}, false
}

// pointerTargets returns the parts that the pointer bindings of a machine's tracks and nested widgets name.
func pointerTargets(m runtime.Machine) (parts []int) {
	outermost := m.Program().PartTree()
	for _, owner := range slices.Concat(m.Tracks(), m.Instances()) {
		definition := owner.Definition()
		if definition == nil {
			continue
		}
		for _, binding := range definition.PointerBindings {
			name := binding.WidgetName
			if model.IsNone(name) {
				name = owner.InstanceName()
			} else if owner.InstanceName() != "" {
				name = owner.InstanceName() + "/" + name
			}
			parts = append(parts, outermost.Widget.Select(name)...)
		}
	}
	return parts
}

// isNoticeable reports whether a part, or one inside it, shows something that has not faded out.
func isNoticeable(layout *widget.Layout, part int) bool {
	for i := part; i < len(layout.Parts) && layout.IsInside(i, part); i++ {
		p := &layout.Parts[i]
		paints := p.HasBackground || p.Part.Class.Info().Painted || p.Look.Text != ""
		if paints && p.Visible && p.Enabled && p.Tint[model.ChannelA] >= minUsableOpacity {
			return true
		}
	}
	return false
}

// reactsTo reports whether hovering over or clicking a control changes the widget's pose or a state, compared with leaving it alone.
func reactsTo(ctx context.Context, m runtime.Machine, c control) bool {
	used, alone := tester.Driver{Machine: m.Clone()}, m.Clone()
	var usedPose, alonePose runtime.Pose
	states := func(m runtime.Machine) []model.StateName {
		return activeStates(slices.Concat(m.Tracks(), m.Instances()))
	}
	for _, steps := range [][]model.Step{pointerMoves(nil, c.under), c.press(), c.release()} {
		for _, step := range steps {
			if _, err := used.Apply(ctx, &step); err != nil {
				return false
			}
		}
		if cmp.Or(used.Machine.Tick(maxReactionWait/2), alone.Tick(maxReactionWait/2)) != nil {
			return false
		}
		used.Machine.Pose(&usedPose)
		alone.Pose(&alonePose)
		if !slices.Equal(usedPose.Looks, alonePose.Looks) || !slices.Equal(states(used.Machine), states(alone)) {
			return true
		}
	}
	return false
}
