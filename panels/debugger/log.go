package debugger

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/panels/command"
	"wbpsm/panels/kit"
	"wbpsm/runtime/sim"
)

// log lists what the chosen instance has done. Clicking an entry rewinds to it.
type log struct {
	panel      *Panel
	view       *fyne.Container
	header     *fyne.Container
	list       *widget.List
	emptyLabel *kit.Label
	kinds      *kit.Button
	entries    sim.Log
	filter     sim.Filter
	// past counts the entries up to the playhead.
	past    int
	rewound bool
}

var kindChoices = []struct {
	name  string
	kinds sim.Kind
}{
	{"Everything", sim.AnyKind}, {"Changes of state", sim.Changed}, {"Changes and refusals", sim.Changed | sim.Refused},
	{"Refusals and warnings", sim.Refused | sim.Warned}, {"Keys written", sim.Written}, {"Functions, effects and events", sim.Called},
}

func newLog(p *Panel) *log {
	g := &log{panel: p, filter: sim.Filter{Kinds: sim.AnyKind}, emptyLabel: kit.MutedLabel("Nothing in the log passes the filter.")}
	g.list = kit.NewList(g.entries.Len, newLogRow, g.fill)
	search := kit.NewEntry("Filter")
	search.OnTyped = func(text string) {
		g.filter.Text = text
		p.refresh()
	}
	var choices []*cmd
	for _, choice := range kindChoices {
		choices = append(choices, &cmd{Name: choice.name, Checked: func() bool { return g.filter.Kinds == choice.kinds }, Do: func() {
			g.filter.Kinds = choice.kinds
			g.kinds.SetText("Show: " + choice.name)
			kit.Relayout(g.header)
			p.refresh()
		}})
	}
	g.kinds = kit.NewLink("Show: "+kindChoices[0].name, palette.Muted, func() { command.PopUp(choices, g.kinds) })
	g.header = kit.Line(kit.Grow(kit.Heading("Log")), g.kinds.WithTip("Choose which kinds of entry to show."), kit.Sized(170, 0, search))
	entries := kit.Pad(kit.Gap, 0, container.New(playheadInView{g}, g.list))
	g.view = kit.Column(0, kit.Pad(kit.Inset, kit.Tight, g.header), kit.Grow(entries, container.NewCenter(g.emptyLabel)))
	return g
}

func (g *log) update() {
	live := g.panel.live
	g.filter.Within = live.EnteredName()
	changed := g.entries.Update(live, g.filter)
	past := g.entries.Past(live)
	if !changed && past == g.past && live.Rewound() == g.rewound {
		return
	}
	g.past, g.rewound = past, live.Rewound()
	kit.ShowIf(g.emptyLabel, g.entries.Len() == 0)
	g.list.Refresh()
	g.scrollToPlayhead()
}

func (g *log) scrollToPlayhead() { g.list.ScrollTo(max(0, g.past-1)) }

// playheadInView lays out the list, and scrolls to the playhead when its height changes. The list is first filled at zero height.
type playheadInView struct{ log *log }

func (playheadInView) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l playheadInView) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	list := l.log.list
	before := list.Size().Height
	list.Resize(size)
	if size.Height != before {
		list.ScrollToTop()
		l.log.scrollToPlayhead()
	}
}

type logRow struct {
	kit.Composite
	area                *kit.Area
	time, title, detail *kit.Label
	texts               *fyne.Container
}

// titleFirst lays out an entry's title and its detail. The details line up, except that a long title pushes its own along.
type titleFirst struct{}

func (titleFirst) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, objects[0].MinSize().Height)
}

func (titleFirst) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	const usualShare = 0.4
	title, detail := objects[0], objects[1]
	width := min(max(title.MinSize().Width, float32(int(usualShare*size.Width))), size.Width)
	kit.Place(title, 0, 0, width, size.Height)
	kit.Place(detail, width+kit.Inset, 0, max(0, size.Width-width-kit.Inset), size.Height)
}

func newLogRow() *logRow {
	r := &logRow{time: kit.MutedLabel(""), title: kit.NewName("", kit.Plain), detail: kit.MutedLabel("")}
	r.texts = container.New(titleFirst{}, r.title, r.detail)
	line := kit.Line(kit.Sized(58, 20, kit.Grow(r.time)), kit.Grow(r.texts))
	r.area = kit.NewArea(kit.Pad(kit.Gap, 0, line), nil)
	r.Init(r, r.area)
	return r
}

var kindTones = map[sim.Kind]palette.Tone{
	sim.Refused: palette.Red, sim.Warned: palette.Amber, sim.Written: palette.Green, sim.Called: palette.Purple, sim.Applied: palette.Muted,
}

func (g *log) fill(r *logRow, index int) {
	p := g.panel
	if p.live == nil {
		return
	}
	entry := g.entries.At(index)
	tone := kindTones[entry.Kind]
	if index >= g.past {
		tone = palette.Muted
	}
	r.time.SetText(sim.FormatTime(entry.Time + p.live.Selected().Lag))
	r.title.Set(entry.Title, tone)
	r.detail.SetText(entry.Detail)
	kit.Relayout(r.texts)
	r.area.SetPaint(kit.SelectedPaint(g.rewound && index == g.past-1))
	r.area.Tip = ""
	if r.title.MinSize().Width > r.title.Size().Width || r.detail.MinSize().Width > r.detail.Size().Width {
		r.area.Tip = entry.Title + "\n" + entry.Detail
	}
	r.area.OnTap = func() {
		p.Play(func(l *sim.Live) { l.RewindTo(entry) })
		if entry.Nested == p.live.EnteredName() {
			p.Select(entry.Path, entry.Item)
		}
	}
}
