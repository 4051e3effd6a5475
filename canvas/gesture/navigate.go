package gesture

import (
	"math"
	"slices"
	"strings"

	"wbpsm/canvas/diagram"
	"wbpsm/model"
	"wbpsm/model/editor"
	"wbpsm/model/geom"
	"wbpsm/model/words"
)

// FrameAll shows the whole graph.
func (b *Board) FrameAll() { b.Camera = b.Camera.Framing(b.sync().Bounds()) }

// FrameFirst shows the whole graph if its names can be read then, and otherwise the part around the initial state.
func (b *Board) FrameFirst() {
	const closer = 0.45
	d := b.sync()
	initial := d.Definition.State(d.Definition.InitialState)
	if b.FrameAll(); b.Camera.Zoom >= d.ReadableZoom() || initial == nil {
		return
	}
	b.Camera.Zoom = closer
	card, _ := d.BoundsOf(editor.Item{Kind: editor.State, ID: initial.ID})
	// From the middle of the graph, no further than it takes to see that state with some room around it.
	b.Camera = b.Camera.Including(card.Grow(170))
}

// Frame shows some items as large as they fit, up to life size.
func (b *Board) Frame(items ...editor.Item) {
	if bounds, ok := b.sync().BoundsOf(items...); ok {
		b.Camera = b.Camera.Framing(bounds.Grow(30))
	}
}

// Reveal moves the camera as little as it takes to show some items large enough to read.
func (b *Board) Reveal(items ...editor.Item) {
	if bounds, ok := b.sync().BoundsOf(items...); ok {
		b.Camera = b.Camera.Revealing(bounds)
	}
}

func (b *Board) goTo(item editor.Item) {
	b.Editor.Select(item)
	b.Reveal(item)
}

// SelectToward selects the nearest card, note or group box in a direction from the last that was selected or, with none,
// the nearest to the middle of the view.
func (b *Board) SelectToward(way geom.Point) {
	if item, ok := b.toward(way); ok {
		b.goTo(item)
	}
}

// ExtendToward adds to the selection what [Board.SelectToward] would select.
func (b *Board) ExtendToward(way geom.Point) {
	if item, ok := b.toward(way); ok {
		b.Editor.Select(append(slices.DeleteFunc(slices.Clone(b.Editor.Selection()), func(old editor.Item) bool { return old == item }), item)...)
		b.Reveal(item)
	}
}

func (b *Board) toward(way geom.Point) (best editor.Item, found bool) {
	d, selection := b.sync(), b.Editor.Selection()
	// A group box is where its title is, since its middle is among its cards.
	spot := func(item editor.Item) (geom.Point, bool) {
		r, ok := d.BoundsOf(item)
		if item.Kind == editor.GroupBox {
			return r.Min.Add(geom.Pt(diagram.CardSize.X/2, 0)), ok
		}
		return r.Center(), ok
	}
	from, directed := b.Camera.Center, false
	if len(selection) > 0 {
		if at, ok := spot(selection[len(selection)-1]); ok {
			from, directed = at, true
		}
	}
	least := math.Inf(1)
	for _, item := range everything(d.Definition) {
		at, _ := spot(item)
		offset := at.Sub(from)
		distance := offset.Length()
		if directed {
			distance = offset.Dot(way) + 2*math.Abs(offset.Dot(way.Turned()))
		}
		if distance < least && (!directed || offset.Dot(way) > math.Abs(offset.Dot(way.Turned()))/4) {
			best, least, found = item, distance, true
		}
	}
	return best, found
}

// SelectNextWayOut steps from a state through the transitions that leave it, any-state ones too, and back to the state.
func (b *Board) SelectNextWayOut() {
	def := b.Editor.Definition()
	item, _ := b.Editor.Selection().Only()
	if state := b.state(item); state != nil {
		b.origin = state.StateName
	} else if t := b.Transition(); t != nil && !model.IsNone(t.FromState) {
		b.origin = t.FromState
	}
	origin := def.State(b.origin)
	if origin == nil {
		return
	}
	round := editor.Selection{{Kind: editor.State, ID: origin.ID}}
	for _, t := range def.Transitions {
		if model.Same(t.FromState, b.origin) || model.IsNone(t.FromState) {
			round = append(round, editor.Item{Kind: editor.Transition, ID: t.ID})
		}
	}
	b.goTo(round[(slices.Index(round, item)+1)%len(round)])
}

// State returns the state that is selected alone, or nil.
func (b *Board) State() *model.State {
	item, _ := b.Editor.Selection().Only()
	return b.state(item)
}

// Transition returns the transition that is selected alone, or nil.
func (b *Board) Transition() *model.Transition {
	if item, ok := b.Editor.Selection().Only(); ok && item.Kind == editor.Transition {
		return b.Editor.Definition().Transitions[item.Index(b.Editor.Definition())]
	}
	return nil
}

// Search returns the states, transitions, group boxes and notes that hold every word of a query, in the file's order.
func Search(def *model.Definition, query string) editor.Selection {
	sought := words.NewQuery(query)
	var found editor.Selection
	try := func(item editor.Item, texts ...string) {
		if sought.Matches(strings.Join(texts, " ")) {
			found = append(found, item)
		}
	}
	for _, s := range def.States {
		texts := []string{
			string(s.StateName), string(s.AnimationName), string(s.Group), s.DesignerNotes,
			string(s.EntryFunctionName), string(s.ExitFunctionName), string(s.SubMachineDefinition),
		}
		for _, tag := range s.StateTags {
			texts = append(texts, string(tag))
		}
		try(editor.Item{Kind: editor.State, ID: s.ID}, texts...)
	}
	for _, t := range def.Transitions {
		texts := []string{string(t.EventName), string(t.TransitionTag), string(t.ConditionFunctionName), t.DesignerNotes}
		for _, rule := range t.Rules {
			texts = append(texts, string(rule.Key))
		}
		for _, tag := range slices.Concat(t.RequiredTags, t.BlockedTags) {
			texts = append(texts, string(tag))
		}
		try(editor.Item{Kind: editor.Transition, ID: t.ID}, texts...)
	}
	for i, group := range def.Layout.Groups {
		try(editor.Item{Kind: editor.GroupBox, ID: model.ID(i)}, group.Title)
	}
	for i, note := range def.Layout.Notes {
		try(editor.Item{Kind: editor.Note, ID: model.ID(i)}, note.Text)
	}
	return found
}

// SelectNextOf selects the item that follows the selected one in a list, or else the first.
func (b *Board) SelectNextOf(items editor.Selection) {
	if item, _ := b.Editor.Selection().Only(); len(items) > 0 {
		b.goTo(items[(slices.Index(items, item)+1)%len(items)])
	}
}
