package motion

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/motions"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
)

// library lists the ready-made motions. A click gives one to the selected parts, and a drag drops it on a part.
type library struct {
	stage *stage
	view  fyne.CanvasObject
	start *kit.Label
}

func newLibrary(s *stage) *library {
	l, groups := &library{stage: s, start: kit.Caption("").Aligned(fyne.TextAlignTrailing)}, kit.Column(kit.Tight)
	var chips *fyne.Container
	for i, motion := range motions.All {
		if i == 0 || motion.Group != motions.All[i-1].Group {
			chips = kit.Flow(kit.Tight)
			groups.Objects = append(groups.Objects, kit.Caption(motion.Group), chips)
		}
		item := &libraryItem{library: l, motion: motion}
		item.chip = kit.NewChip(motion.Name, func() { l.apply(motion, l.defaultParts(motion)) })
		item.chip.Tip = fmt.Sprintf("%s, %v s\nClick for the selected parts, or drag it onto a part.", motion.Name, float64(motion.Length))
		item.Init(item, item.chip)
		chips.Add(item)
	}
	heading := kit.Pad(kit.Inset, kit.Gap, kit.Line(kit.Heading("Motions"), kit.Grow(l.start)))
	l.view = kit.Column(0, heading, kit.Grow(kit.NewScroller(kit.Pad(kit.Inset, 0, groups)).Container))
	return l
}

// Library returns the pane of ready-made motions, which the window shows while the tab has a stage.
func (p *Panel) Library() fyne.CanvasObject { return p.stage.library.view }

// defaultParts returns the parts that a click on a motion applies it to. These are the selected parts, if the motion suits any of them.
// Otherwise it is the root if the motion suits the root, or else the only part that the motion suits, if there is exactly one.
func (l *library) defaultParts(motion *motions.Motion) []int {
	selected := l.stage.indexes()
	suits := func(index int) bool { return motion.Suits(l.stage.tree().Parts[index].Part) }
	if !l.stage.isShown() || slices.ContainsFunc(selected, suits) {
		return selected
	}
	suited := xslices.Filter(xslices.Range(len(l.stage.tree().Parts)), suits)
	switch {
	case len(suited) == 1 || len(suited) > 0 && suited[0] == 0:
		return suited[:1]
	case len(suited) == 0:
		return []int{0} // so that the error says what the motion needs
	}
	return selected
}

func (l *library) showStart() {
	if start := l.startTime(); start == l.stage.panel.restingTime() {
		l.start.SetText(fmt.Sprintf("start at the playhead, %.2f s", start))
	} else {
		l.start.SetText(fmt.Sprintf("start at %.2f s", start))
	}
}

// startTime returns the playhead's time. But the playhead is put at the end of a new state, so that a drag makes a motion, and a first
// motion from the library must not wait that long.
func (l *library) startTime() model.Seconds {
	p := l.stage.panel
	if p.restingTime() == p.animation.Length() && len(p.animation.Properties()) == 0 {
		return 0
	}
	return p.restingTime()
}

// picker returns a picker of the motions that suit the selected parts.
func (l *library) picker() *kit.Picker {
	s := l.stage
	return kit.PickerOf("A motion", motions.All, func(motion *motions.Motion) kit.Option {
		indexes := l.defaultParts(motion)
		suits := slices.ContainsFunc(indexes, func(index int) bool { return motion.Suits(s.tree().Parts[index].Part) })
		return kit.Option{
			Text: motion.Name, Detail: strings.ToLower(motion.Group), Unavailable: !suits, Choose: func() { l.apply(motion, indexes) },
		}
	})
}

// apply sets the keys of a motion on the parts at the given indexes, as one undo step, and plays the motion once.
// A motion that starts or ends at the playhead already is only played.
func (l *library) apply(motion *motions.Motion, indexes []int) {
	s, p := l.stage, l.stage.panel
	if !s.isShown() {
		return
	}
	playhead, indexes := l.startTime(), s.existing(indexes)
	p.Seek(float64(playhead))
	plan, start, err := l.place(motion, indexes, playhead)
	if err != nil {
		p.Fail(motion.Name+" cannot be added", err)
		return
	}
	if indexes[0] > 0 {
		s.selectParts(indexes...) // with the root selected, a drag on any part would move the whole widget
	}
	switch {
	case p.animation.HasPlan(*plan):
		s.note = fmt.Sprintf("%s is at %.2f s already. To add another, move the playhead past its end.", motion.Name, start)
	case !p.apply(p.animation.AddPlan(*plan)):
		return
	case start != playhead:
		s.note = fmt.Sprintf("%s starts at %.2f s, after the keys that were in its way.", motion.Name, start)
	}
	p.playOnce(start, plan.End)
}

// place plans a motion at the first time, from the playhead on, at which it replaces no key.
func (l *library) place(motion *motions.Motion, indexes []int, playhead model.Seconds) (*motions.Plan, model.Seconds, error) {
	a, start := l.stage.panel.animation, playhead
	plan, err := l.plan(motion, indexes, start)
	if err != nil {
		return nil, 0, err
	}
	if earlier := model.Seconds(curve.Tidy(float64(2*playhead - plan.End))); earlier >= 0 {
		if ending, err := l.plan(motion, indexes, earlier); err == nil && a.HasPlan(*ending) {
			return ending, earlier, nil
		}
	}
	for err == nil {
		switch last, replaces := a.LastReplaced(*plan); {
		case !replaces:
			return plan, start, nil
		case last > start:
			start = last
		case last > start-curve.MinKeyGap:
			start = model.Seconds(curve.Tidy(float64(start) + 1/l.stage.panel.Keys.options.FrameRate))
		default:
			return nil, 0, errors.New("it would replace keys of a curve that cannot be lengthened from here: delete those keys first")
		}
		plan, err = l.plan(motion, indexes, start)
	}
	return nil, 0, err
}

// plan works out a motion from the pose at its start.
func (l *library) plan(motion *motions.Motion, indexes []int, start model.Seconds) (*motions.Plan, error) {
	s, a := l.stage, l.stage.panel.animation
	layout, looks := s.newLayout(), s.editor.Animation.Looks
	if s.poser != nil {
		looks = s.poser.At(start)[0]
	}
	layout.Update(looks)
	isNested := func(index int) bool { return a.Tree.Parts[index].Source == nil }
	on := motions.Stage{CanAddParts: a.CanEditWidget() && !slices.ContainsFunc(indexes, isNested)}
	for _, part := range layout.Parts {
		on.Parts = append(on.Parts, motions.Part{Part: part.Part, Parent: part.Parent, Box: part.LayoutRect, Shown: part.Look})
	}
	return motion.Plan(on, indexes, start)
}

type libraryItem struct {
	kit.Composite
	library *library
	motion  *motions.Motion
	chip    *kit.Button
	// over holds the parts that the drag of this item would drop its motion on.
	over []int
}

// Dragged implements [fyne.Draggable]. A drop on one of the selected parts applies to all of them.
func (item *libraryItem) Dragged(e *fyne.DragEvent) {
	s, index := item.library.stage, -1
	if !s.isShown() {
		return
	}
	item.chip.MouseOut()
	item.chip.SetState(true, true)
	if at, onStage := kit.Within(s.surface, e.AbsolutePosition); onStage {
		index = s.editor.DropTarget(at, item.motion.Suits)
	} else if row := kit.RowAt(s.parts.list, listRowHeight, e.AbsolutePosition); row >= 0 && int(row) < len(s.parts.items) {
		index = s.parts.items[int(row)].index
	}
	if item.over = s.indexes(); index < 0 {
		item.over = nil
	} else if !slices.Contains(item.over, index) {
		item.over = []int{index}
	}
	s.editor.ShowDropOn(index, item.motion.Name)
	s.surface.Refresh()
}

// DragEnd implements [fyne.Draggable].
func (item *libraryItem) DragEnd() {
	s, over := item.library.stage, item.over
	item.over = nil
	item.chip.SetState(true, false)
	if !s.isShown() {
		return
	}
	s.editor.ShowDropOn(-1, "")
	s.surface.Refresh()
	if over != nil {
		item.library.apply(item.motion, over)
	}
}
