// Package details is the Details tab: a document's health, what to do next, its lists as tables, and its other fields.
//
// It is internal to the application, and not part of the public API.
package details

import (
	"fmt"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/validate"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/problems"
	"wbpsm/runtime/session"
)

// Host is what the tab needs from the window.
type Host interface {
	form.Host
	problems.Host
	// ChoosePreset offers the presets that can be applied to the open definition.
	ChoosePreset()
}

// Panel is the Details tab.
type Panel struct {
	View fyne.CanvasObject
	// Form shows the fields that are in no table.
	Form     *form.Form
	Commands Commands

	host     Host
	focus    session.Focus
	summary  *summary
	table    *table
	problems *problems.Panel
	page     *page
	column   *fyne.Container
	tabs     *fyne.Container
	// tabsKey identifies the current page and counts, so that the tabs are rebuilt only when those change.
	tabsKey string
	pages   struct{ states, transitions, bindings, blackboard, settings, problems *page }
}

// page is one of the tabs below the summary. It shows some lists as a table, or another view.
type page struct {
	name  string
	lists []list
	view  fyne.CanvasObject
}

// New returns the tab, with no document yet.
func New(host Host) *Panel {
	p := &Panel{host: host, Form: form.New(host), problems: problems.NewFull(host), tabs: kit.Wrapping(kit.LineWith(2))}
	p.table = newTable(host)
	p.Commands = p.table.commands()
	tablePage := func(name string, lists ...list) *page { return &page{name, lists, p.table.view} }
	pages := &p.pages
	pages.states, pages.transitions = tablePage("States", states()), tablePage("Transitions", transitions())
	pages.bindings, pages.blackboard = tablePage("Bindings", bindings()...), tablePage("Blackboard", blackboard()...)
	pages.settings, pages.problems = &page{name: "Settings", view: p.Form.View}, &page{name: "Problems", view: p.problems.View}
	p.page, p.summary = pages.states, newSummary(p)
	body := kit.Grow(p.table.view, p.Form.View, p.problems.View)
	p.column = kit.Column(0, p.summary.view, kit.Pad(kit.Inset, kit.Gap, p.tabs), kit.Separator(), body)
	p.View = p.column
	return p
}

func (p *Panel) availablePages() []*page {
	pages := p.pages
	if p.focus.Definition() == nil {
		return []*page{pages.settings, pages.problems}
	}
	return []*page{pages.states, pages.transitions, pages.bindings, pages.blackboard, pages.settings, pages.problems}
}

// currentPage returns the page that was last chosen, if the document has it.
func (p *Panel) currentPage() *page {
	if p.page.lists != nil && p.focus.Definition() == nil {
		return p.pages.settings
	}
	return p.page
}

// Update shows what has changed.
func (p *Panel) Update(focus session.Focus, change session.Change) {
	if !change.Has(session.Document | session.Selection | session.Analysis | session.Files) {
		return
	}
	p.focus = focus
	if change == session.Everything {
		p.showSelectionPage()
	}
	p.summary.update(focus)
	shown := p.currentPage()
	for _, view := range []fyne.CanvasObject{p.table.view, p.Form.View, p.problems.View} {
		kit.ShowIf(view, view == shown.view)
	}
	p.buildTabs()
	kit.Relayout(p.column)
	p.table.show(focus, shown.lists)
	switch shown {
	case p.pages.problems:
		p.problems.Update(focus, session.Analysis)
	case p.pages.settings:
		p.Form.Omit = nil
		for _, page := range p.availablePages() {
			for _, l := range page.lists {
				p.Form.Omit = append(p.Form.Omit, l.path)
			}
		}
		p.Form.Show(focus, "")
	}
}

// showSelectionPage switches from one table to the table that holds the graph's selection.
func (p *Panel) showSelectionPage() {
	if selected := p.focus.SelectedItems(); len(selected) == 1 && p.page.lists != nil {
		if page, _ := p.pageOf(selected[0].List); page != nil {
			p.page = page
		}
	}
}

func (p *Panel) pageOf(path model.Path) (*page, model.Path) {
	for _, page := range p.availablePages() {
		for _, l := range page.lists {
			if path.Within(l.path) {
				return page, l.path
			}
		}
	}
	return nil, ""
}

// Leave is called when the tab is hidden.
func (p *Panel) Leave() {
	p.Form.Unfocus()
	p.table.show(session.Focus{}, nil)
}

func (p *Panel) showPage(page *page) {
	kit.Unfocus(p.View)
	p.page = page
	p.Update(p.focus, session.Selection)
}

// Reveal shows a path of the document. It reports whether the path is in a table row, whose fields the inspector shows.
func (p *Panel) Reveal(path model.Path) (inRow bool) {
	page, list := p.pageOf(path)
	if page == nil {
		p.showPage(p.pages.settings)
		p.Form.Reveal(path)
		return false
	}
	p.table.search.SetTextSilently("")
	p.showPage(page)
	steps := path.Steps()
	inRow = len(steps) > 1 && steps[1].Index >= 0 && steps[1].Index < length(p.focus.Document(), list)
	if inRow {
		p.table.selectAndScroll(edit.Items{List: list, Indexes: []int{steps[1].Index}})
	}
	return inRow
}

func (p *Panel) count(page *page) (count int) {
	if page == p.pages.problems {
		return len(p.focus.Problems) - validate.Count(p.focus.Problems, validate.Info)
	}
	for _, l := range page.lists {
		count += length(p.focus.Document(), l.path)
	}
	return count
}

func (p *Panel) buildTabs() {
	state := p.currentPage().name
	for _, page := range p.availablePages() {
		state += fmt.Sprint(" ", p.count(page))
	}
	if state == p.tabsKey {
		return
	}
	p.tabsKey, p.tabs.Objects = state, nil
	for _, page := range p.availablePages() {
		name := kit.MutedLabel(page.name)
		labels := kit.Line(name)
		if page != p.pages.settings {
			// There is always room for two digits, so that a new row or problem moves no tab.
			count := kit.Caption(fmt.Sprint(p.count(page)))
			labels.Add(kit.Sized(max(count.MinSize().Width, 15), 0, count))
		}
		tab := kit.NewArea(kit.Sized(0, kit.Height, kit.Pad(8, 0, labels)), func() { p.showPage(page) })
		if page == p.currentPage() {
			name.Tone, tab.Paint = palette.Accent, kit.Tinted(palette.Accent)
		}
		p.tabs.Add(tab)
	}
	kit.Relayout(p.tabs)
}
