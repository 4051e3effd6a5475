package app

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"wbpsm/app/cli"
	"wbpsm/app/licences"
	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/panels/kit"
)

func (w *Window) showAbout() {
	const iconSide = 72
	icon := canvas.NewImageFromResource(icons.App)
	icon.FillMode = canvas.ImageFillContain
	description := paragraph("An editor for the state machines behind game UI animation.\n" +
		"It comes with a C runtime and an Unreal plugin, which has not been compiled against Unreal.\n" +
		"Made with Go and Fyne. The typeface is Inter.")
	body := kit.LineWith(kit.Inset, kit.Sized(iconSide, iconSide, icon), kit.Grow(description))
	w.dialog("wbpsm "+cli.Version, body, iconSide+kit.Inset+dialogWidth, choice{text: okText},
		choice{"Third-party licences", w.showLicences})
}

// showLicences lists the third-party libraries, beside the licence of the selected one.
func (w *Window) showLicences() {
	const maxWidth, maxHeight, listWidth = 840, 520, 250
	available := w.Canvas().Size()
	width, height := min(maxWidth, available.Width-80), min(maxHeight, available.Height-170)

	terms := kit.NewParagraph("", kit.Small, palette.Text)
	terms.Lines = math.MaxInt
	terms.Resize(fyne.NewSize(width-listWidth-3*kit.Inset, 1))
	page := container.NewVScroll(kit.Pad(kit.Inset, kit.Inset, kit.Column(0, terms)))

	list := kit.Column(0)
	var (
		chosen  *kit.Area
		dismiss func()
	)
	for _, notice := range licences.All() {
		row := kit.NewArea(kit.Sized(1, 24, kit.Pad(kit.Gap, 0, kit.NewName(notice.Name, kit.Small))), nil)
		row.OnTap = func() {
			if chosen != nil {
				chosen.SetPaint(nil)
			}
			chosen = row
			row.SetPaint(kit.Tinted(palette.Accent))
			terms.SetText(notice.Text)
			page.ScrollToTop()
			page.Refresh()
			// A click takes the focus from the dialog's button. The row takes it over, so that Escape still works.
			if dismiss != nil {
				w.Canvas().Focus(row)
			}
		}
		row.OnEscape = func() { dismiss() }
		list.Add(row)
		if chosen == nil {
			row.OnTap()
		}
	}
	body := kit.LineWith(kit.Inset, kit.Sized(listWidth, height, container.NewVScroll(list)),
		kit.Grow(kit.Sized(0, height, kit.On(kit.CanvasPaint, page))))
	dismiss = w.dialog("Third-party licences", body, width)
}
