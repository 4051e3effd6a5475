package kit

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"wbpsm/canvas/palette"
	"wbpsm/model/words"
)

// Option is one choice of a [Picker].
type Option struct {
	Text, Detail string
	// Also holds more words by which a search finds it, after those that have them in their text.
	Also    string
	Current bool
	// Unavailable lists it only for those who search for it, last, and it cannot be chosen.
	Unavailable bool
	Choose      func()
}

// Picker is a list to choose from, which typing narrows.
type Picker struct {
	Options []Option
	Prompt  string
	// New, if set, offers to make what was typed. Noun is what that would be.
	New  func(name string)
	Noun string
	// NewVerb, if set, stands in the place of "New", for what is typed but not made.
	NewVerb string
	// NewOptions, if set in place of New, returns several ways to make what was typed.
	NewOptions func(name string) []Option
	// Footer, if it has words, is a link beneath the list.
	Footer Option

	popUp  *widget.PopUp
	search *Entry
	rows   *fyne.Container
	shown  []Option
	// first is the index of the top row, and at that of the one that Enter would choose.
	first, at int
}

const pickerRows = 11

// Show opens the picker at a point of a window.
func (p *Picker) Show(on fyne.Canvas, at fyne.Position, width float32) {
	if on == nil {
		return
	}
	p.search, p.rows = NewEntry(p.Prompt), Column(0)
	p.search.OnTyped, p.search.OnKey = p.filter, p.key
	list := &pickerList{picker: p}
	list.ExtendBaseWidget(list)
	column := Column(Gap, p.search, list)
	if p.Footer.Text != "" {
		column.Add(Column(Tight, Rule(), NewLink(p.Footer.Text, palette.Accent, func() { p.choose(p.Footer) })))
	}
	p.popUp = widget.NewPopUp(Card(Pad(Gap, Gap, Sized(width-2*Gap, 0, column))), on)
	p.filter("")
	p.move(max(0, slices.IndexFunc(p.shown, func(o Option) bool { return o.Current })))
	size := p.popUp.MinSize()
	p.popUp.ShowAtPosition(fyne.NewPos(max(0, min(at.X, on.Size().Width-size.Width-Gap)), max(0, min(at.Y, on.Size().Height-size.Height-Gap))))
	on.Focus(p.search)
}

// Drop opens the picker beneath a field.
func (p *Picker) Drop(from fyne.CanvasObject) {
	p.Show(CanvasOf(from), Beneath(from), max(from.Size().Width, 220))
}

func (p *Picker) filter(query string) {
	query, p.shown = strings.TrimSpace(query), nil
	wanted, exact := words.NewQuery(query), false
	var related, unavailable []Option
	for _, option := range p.Options {
		switch {
		case option.Unavailable:
			if query != "" && wanted.Matches(option.Text+" "+option.Also) {
				unavailable = append(unavailable, option)
			}
		case strings.EqualFold(option.Text, query):
			exact, p.shown = true, slices.Insert(p.shown, 0, option)
		case wanted.Matches(option.Text):
			p.shown = append(p.shown, option)
		case option.Also != "" && wanted.Matches(option.Text+" "+option.Also):
			related = append(related, option)
		}
	}
	p.shown = append(p.shown, related...)
	switch {
	case p.New == nil && p.NewOptions == nil || exact || query == "" && p.NewVerb != "":
	case query == "":
		p.shown = append(p.shown, Option{Text: "New…"})
	case p.NewOptions != nil:
		p.shown = append(p.shown, p.NewOptions(query)...)
	default:
		p.shown = append(p.shown, Option{Text: cmp.Or(p.NewVerb, "New") + " " + p.Noun + " “" + query + "”", Choose: func() { p.New(query) }})
	}
	p.shown, p.first = append(p.shown, unavailable...), 0
	p.move(0)
}

func (p *Picker) key(name fyne.KeyName) bool {
	switch name {
	case fyne.KeyDown:
		p.move(p.at + 1)
	case fyne.KeyUp:
		p.move(p.at - 1)
	case fyne.KeyReturn:
		if p.at < len(p.shown) {
			p.choose(p.shown[p.at])
		}
	case fyne.KeyEscape:
		p.popUp.Hide()
	default:
		return false
	}
	return true
}

func (p *Picker) choose(option Option) {
	if option.Unavailable {
		p.popUp.Canvas.Focus(p.search)
		return
	}
	if option.Choose == nil {
		p.search.SetPlaceHolder("Type the new " + p.Noun + "'s name")
		p.popUp.Canvas.Focus(p.search)
		return
	}
	p.popUp.Hide()
	option.Choose()
}

func (p *Picker) move(to int) {
	p.at = max(0, min(to, len(p.shown)-1))
	p.scrollTo(max(p.at-pickerRows+1, min(p.first, p.at)))
}

// scrollTo builds only the rows in view, since a list may hold thousands of states.
func (p *Picker) scrollTo(first int) {
	p.first = max(0, min(first, len(p.shown)-pickerRows))
	p.rows.Objects = nil
	for i := p.first; i < min(p.first+pickerRows, len(p.shown)); i++ {
		option, tone := p.shown[i], palette.Text
		if option.Unavailable {
			tone = palette.Muted
		} else if option.Current || option.Choose == nil {
			tone = palette.Accent
		}
		name := NewName(option.Text, Plain)
		name.Tone = tone
		line := Line(Grow(name), NewLabel(option.Detail, Small, palette.Muted))
		row := NewArea(Sized(0, Height-2, Pad(Gap, 0, line)), func() { p.choose(option) })
		if row.Disabled = option.Unavailable; i == p.at && !option.Unavailable {
			row.Paint = Tinted(palette.Accent)
		}
		p.rows.Objects = append(p.rows.Objects, row)
	}
	if len(p.shown) == 0 {
		p.rows.Add(Pad(Gap, Tight, NewLabel("Nothing matches.", Small, palette.Muted)))
	} else if len(p.shown) > pickerRows {
		p.rows.Add(Pad(Gap, Tight, NewLabel("Scroll or type for more.", Small, palette.Muted)))
	}
	p.popUp.Refresh()
	p.popUp.Resize(p.popUp.MinSize())
}

type pickerList struct {
	widget.BaseWidget
	picker *Picker
}

func (l *pickerList) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(l.picker.rows)
}

func (l *pickerList) Scrolled(e *fyne.ScrollEvent) {
	if e.Scrolled.DY > 0 {
		l.picker.scrollTo(l.picker.first - 2)
	} else if e.Scrolled.DY < 0 {
		l.picker.scrollTo(l.picker.first + 2)
	}
}
