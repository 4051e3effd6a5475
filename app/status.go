package app

import (
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/palette"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/panels/sessionview"
)

type statusBar struct {
	view          fyne.CanvasObject
	line          *fyne.Container
	health        *kit.Icon
	summary, file *kit.Label
	// published shows the result of the last publishing, and opens its report.
	published *kit.Button
}

func newStatusBar() *statusBar {
	s := &statusBar{health: kit.NewIcon(nil, palette.Muted), summary: kit.Caption(""), file: kit.Caption("")}
	s.published = kit.NewLink("", palette.Muted, nil).WithTip("Show what was published")
	s.published.Hide()
	s.line = kit.LineWith(kit.Tight+1, s.health, kit.Grow(s.summary), s.file, s.published)
	s.view = kit.Pad(kit.Inset, 0, kit.Sized(0, 24, s.line))
	return s
}

// showPublished shows the result of publishing or, given no text, hides it.
func (s *statusBar) showPublished(text string, tone palette.Tone, onTap func()) {
	s.published.OnTap = onTap
	s.published.Tint(tone).SetText(text)
	kit.ShowIf(s.published, text != "")
	kit.Relayout(s.line)
}

func (s *statusBar) update(open *workspace.Workspace, doc *workspace.Document, boards sessionview.Boards) {
	if doc == nil {
		s.health.Set(nil, palette.Muted)
		s.summary.SetText("Choose a preset, or drop a file on the window.")
		s.file.SetText("")
		return
	}
	health := sessionview.VerdictChip(doc.Health())
	s.health.Set(kit.Symbol(health.Tone), health.Tone)
	s.summary.SetText(strings.TrimSuffix(health.Text+" · "+sessionview.Counts(doc.Session), " · "))
	details := []string{filepath.Base(doc.Path), "saved"}
	switch {
	case doc.Path == "":
		details = []string{doc.Title, "no file yet"}
	case doc.IsAsset():
		details[1] = "read-only"
	case doc.Unsaved():
		details[1] = "unsaved changes"
	case len(open.EditedFrom(doc)) > 0:
		names := xslices.Map(open.EditedFrom(doc), func(other *workspace.Document) string { return filepath.Base(other.Path) })
		details[1] = "unsaved changes in " + words.List(names)
	}
	if board := boards[doc.Session]; board != nil && board.Camera.Zoom > 0 {
		details = append(details, fmt.Sprintf("%.0f%%", 100*board.Camera.Zoom))
	}
	if text := kit.Small.Fit(strings.Join(details, " · "), 520); text != s.file.Text {
		s.file.SetText(text)
		kit.Relayout(s.line)
	}
}
