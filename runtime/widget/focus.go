package widget

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/xslices"
)

// Navigate returns the part that has the focus after an arrow key or Tab, as of the last update. If the focus cannot move, it returns the
// part that already has it. If from is empty or no longer visible, it returns the first focusable part.
//
// As in UMG, an arrow key finds the nearest part that the focused part would touch if it slid in that direction. Next and Previous follow
// the order of the tree, and wrap at the ends. The search stays inside the nearest ancestor, or the part itself, whose navigation rule is
// not Escape. That rule decides what happens when the search finds nothing there.
func (l *Layout) Navigate(from model.PartName, direction model.NavigationDirection) model.PartName {
	stops := l.focusStops()
	current, found := l.stopFor(stops, from)
	switch {
	case len(stops) == 0:
		return ""
	case !found:
		return l.Parts[stops[0].part].Part.Name
	}
	return l.Parts[l.nextStop(stops, stops, current, direction).part].Part.Name
}

// nextStop returns where a key takes the focus. It searches only the candidates, unless a rule names one of the other stops.
func (l *Layout) nextStop(stops, candidates []focusStop, current focusStop, direction model.NavigationDirection) focusStop {
	boundary, rule := l.navigationRule(current.control, direction)
	inside := candidates
	if boundary > 0 {
		inside = xslices.Filter(candidates, func(s focusStop) bool { return l.IsInside(s.part, boundary) })
	}
	next, found := l.stopAhead(inside, current, direction, false)
	switch {
	case found:
	case rule.Rule == model.NavigationExplicit:
		next, found = l.stopFor(stops, rule.WidgetName)
	case rule.Rule == model.NavigationWrap, rule.Rule == model.NavigationEscape && direction >= model.NavigateNext:
		next, found = l.stopAhead(inside, current, direction, true)
	}
	if !found {
		return current
	}
	return next
}

// ReachableByArrows returns the indexes of the parts to which the arrow keys can take the focus from one of the [Layout.FocusableParts].
func (l *Layout) ReachableByArrows(from int) []int {
	stops := l.focusStops()
	start := xslices.Filter(stops, func(s focusStop) bool { return s.part == from })
	var inLineWith [model.NavigateNext]func(focusStop) []focusStop
	for direction := range model.NavigateNext {
		inLineWith[direction] = l.indexLines(stops, direction)
	}
	return partsOfStops(xslices.Reachable(start, func(current focusStop) (next []focusStop) {
		for direction := range model.NavigateNext {
			next = append(next, l.nextStop(stops, inLineWith[direction](current), current, direction))
		}
		return next
	}))
}

// indexLines returns a function that finds the stops which may be in the same row or column as a given stop, without testing every stop.
func (l *Layout) indexLines(stops []focusStop, direction model.NavigationDirection) func(focusStop) []focusStop {
	byLow := func(s focusStop, low float64) int { return cmp.Compare(l.extent(s.part, direction).low, low) }
	sorted := slices.SortedStableFunc(slices.Values(stops), func(a, b focusStop) int { return byLow(a, l.extent(b.part, direction).low) })
	widest := 0.0
	for _, s := range stops {
		e := l.extent(s.part, direction)
		widest = max(widest, e.high-e.low)
	}
	return func(from focusStop) []focusStop {
		e := l.extent(from.part, direction)
		first, _ := slices.BinarySearchFunc(sorted, e.low-widest, byLow)
		end, _ := slices.BinarySearchFunc(sorted, e.high, byLow)
		// Of two stops that are equally near, the earlier one in the tree wins.
		found, inTreeOrder := sorted[first:max(first, end)], func(a, b focusStop) int { return a.part - b.part }
		if !slices.IsSortedFunc(found, inTreeOrder) {
			found = slices.SortedFunc(slices.Values(found), inTreeOrder)
		}
		return found
	}
}

// FocusableParts is [Layout.Focusable] with indexes instead of names.
func (l *Layout) FocusableParts() []int { return partsOfStops(l.focusStops()) }

func partsOfStops(stops []focusStop) []int {
	return xslices.Map(stops, func(s focusStop) int { return s.part })
}

// Focusable returns the parts that can take the focus, in the order of Tab.
func (l *Layout) Focusable() (names []model.PartName) {
	for _, stop := range l.focusStops() {
		names = append(names, l.Parts[stop.part].Part.Name)
	}
	return names
}

// FocusAt returns the part that takes the focus when the pointer presses on the parts that [Layout.HitsAt] found, or "".
func (l *Layout) FocusAt(hits []int) model.PartName {
	for _, stop := range slices.Backward(l.focusStops()) {
		if slices.Contains(hits, stop.part) {
			return l.Parts[stop.part].Part.Name
		}
	}
	return ""
}

// PartsAtFocus returns the parts that a key presses while a part has the focus: the focused control and its ancestors. These are the
// parts that [Layout.PartsAt] would find for a click on the control. If the part cannot have the focus, there are none.
func (l *Layout) PartsAtFocus(focused model.PartName) (names []model.PartName) {
	if stop, found := l.stopFor(l.focusStops(), focused); found {
		for at := stop.control; at >= 0; at = l.Parts[at].Parent {
			names = xslices.AppendNew(names, l.Parts[at].Part.Name)
		}
	}
	return names
}

// focusStop is a part that can have the focus. A nested widget with exactly one control counts as a single stop: part is the nested
// widget, whose name and rectangle are used, and control is the control, whose navigation rules take priority. For any other stop, part
// and control are the same.
type focusStop struct{ part, control int }

// focusStops returns the stops in the order of the tree.
func (l *Layout) focusStops() []focusStop {
	if len(l.nodes) == 0 {
		return nil
	}
	return l.appendStops(nil, 0, l.TakesFocus())
}

// TakesFocus reports, for each part, whether it can have the focus itself while it is visible and enabled.
func (l *Layout) TakesFocus() []bool {
	takes := make([]bool, len(l.Parts))
	markFocusableWidgets(l.Tree, func(part int) int { return part }, takes)
	for i := range l.Parts {
		part := l.Parts[i].Part
		takes[i] = takes[i] || part.Class.Info().Control
		if part.Focusable != nil {
			takes[i] = *part.Focusable
		}
	}
	return takes
}

func (l *Layout) appendStops(stops []focusStop, index int, takesFocus []bool) []focusStop {
	p, first := &l.Parts[index], len(stops)
	if !p.Visible || !p.Enabled {
		return stops
	}
	isNested, override, focusable := p.Part.Class == model.ClassUserWidget, p.Part.Focusable, takesFocus[index]
	// The focus is stored as a part's name, so an unnamed part cannot have it.
	hasName := !model.IsNone(p.Part.Name)
	if focusable && hasName && !isNested {
		stops = append(stops, focusStop{index, index})
	}
	for _, child := range l.nodes[index].children {
		stops = l.appendStops(stops, child, takesFocus)
	}
	switch inner := stops[first:]; {
	case !isNested || !hasName:
	case len(inner) == 0 && focusable:
		stops = append(stops, focusStop{index, index})
	case len(inner) == 1 && l.Parts[inner[0].part].Part.Class != model.ClassUserWidget && (override == nil || *override):
		inner[0].part = index
	}
	return stops
}

// markFocusableWidgets marks each part that holds an instance which reacts to the focus, or holds a control that has no name.
func markFocusableWidgets(tree *model.PartTree, outerIndex func(int) int, focusableWidgets []bool) {
	isUnnamedControl := func(p model.TreePart) bool {
		return p.Class.Info().Control && p.Focusable == nil && model.IsNone(p.Name)
	}
	for _, instance := range tree.Instances {
		if reactsToFocus(instance) || slices.ContainsFunc(instance.Tree.Parts, isUnnamedControl) {
			focusableWidgets[outerIndex(instance.Part)] = true
		}
		markFocusableWidgets(instance.Tree, func(part int) int { return outerIndex(instance.Parts[part]) }, focusableWidgets)
	}
}

func reactsToFocus(instance model.Instance) bool {
	isFocus := func(viewModel model.ViewModelName, field model.FieldName) bool {
		return model.Same(viewModel, model.PointerViewModel) && model.Same(field, model.PointerFocused)
	}
	for _, part := range instance.Tree.Parts {
		if slices.ContainsFunc(part.Bindings, func(b model.PropertyBinding) bool { return isFocus(b.ViewModel, b.Field) }) {
			return true
		}
	}
	if instance.Definition == nil {
		return false
	}
	def := instance.Definition.Document.(*model.Definition)
	return def.FocusAware || slices.ContainsFunc(def.ViewModelBindings, func(b model.ViewModelBinding) bool {
		return isFocus(b.WidgetViewModelProperty, b.ViewModelField)
	})
}

// stopFor returns the named part's own stop, or else its first descendant's, or else its nearest ancestor's.
func (l *Layout) stopFor(stops []focusStop, name model.PartName) (focusStop, bool) {
	index := slices.IndexFunc(l.Parts, func(p Placed) bool { return model.Same(p.Part.Name, name) })
	if index < 0 || model.IsNone(name) {
		return focusStop{}, false
	}
	for _, stop := range stops {
		if l.IsInside(stop.part, index) {
			return stop, true
		}
	}
	for _, stop := range slices.Backward(stops) {
		if l.IsInside(index, stop.part) {
			return stop, true
		}
	}
	return focusStop{}, false
}

// navigationRule searches from a part up through its ancestors for a rule in a direction that is not Escape. It returns the part that has
// the rule, and the rule. If there is none, it returns the root and an Escape rule.
func (l *Layout) navigationRule(part int, direction model.NavigationDirection) (boundary int, rule model.Navigation) {
	for ; part >= 0; part = l.Parts[part].Parent {
		for _, rule := range l.Parts[part].Part.Navigation {
			if rule.Direction == direction && rule.Rule != model.NavigationEscape {
				return part, rule
			}
		}
	}
	return 0, model.Navigation{}
}

// stopAhead returns the stop that comes after the current one. With wrap, it searches from the opposite edge instead.
func (l *Layout) stopAhead(stops []focusStop, current focusStop, direction model.NavigationDirection, wrap bool) (focusStop, bool) {
	if direction < model.NavigateNext {
		return l.nearestStop(stops, current, direction, wrap)
	}
	if direction == model.NavigatePrevious {
		stops = slices.Clone(stops)
		slices.Reverse(stops)
	}
	at := slices.Index(stops, current) + 1
	if wrap {
		at = 0
	}
	if at >= len(stops) {
		return focusStop{}, false
	}
	return stops[at], true
}

// nearestStop returns the nearest stop in the direction of an arrow key. It compares the rectangles from before render transforms, so
// that animating a part does not change where the focus goes.
func (l *Layout) nearestStop(stops []focusStop, current focusStop, direction model.NavigationDirection, wrap bool) (focusStop, bool) {
	// Parts that only touch at an edge are neither in line with each other nor overlapping.
	const slack = 0.5
	from := l.extent(current.part, direction)
	var best focusStop
	bestDistance, bestOffset := math.Inf(1), 0.0
	for _, stop := range stops {
		to := l.extent(stop.part, direction)
		isInLine := to.high > from.low+slack && to.low < from.high-slack
		if !isInLine || !wrap && (stop == current || to.back < from.front-slack) {
			continue
		}
		offset := math.Abs(to.low + to.high - from.low - from.high)
		if to.back < bestDistance-slack || to.back <= bestDistance+slack && offset < bestOffset-slack {
			best, bestDistance, bestOffset = stop, to.back, offset
		}
	}
	return best, !math.IsInf(bestDistance, 1)
}

// extent is a box as seen in a direction of travel: back and front are its edges along that direction (back < front),
// and low and high are its edges on the other axis.
type extent struct{ back, front, low, high float64 }

func (l *Layout) extent(part int, direction model.NavigationDirection) extent {
	r := l.Parts[part].LayoutRect
	switch direction {
	case model.NavigateLeft:
		return extent{-r.Max.X, -r.Min.X, r.Min.Y, r.Max.Y}
	case model.NavigateRight:
		return extent{r.Min.X, r.Max.X, r.Min.Y, r.Max.Y}
	case model.NavigateUp:
		return extent{-r.Max.Y, -r.Min.Y, r.Min.X, r.Max.X}
	default:
		return extent{r.Min.Y, r.Max.Y, r.Min.X, r.Max.X}
	}
}
