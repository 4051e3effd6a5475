package app

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/app/internal/install"
	"wbpsm/app/internal/publish"
	"wbpsm/app/internal/workspace"
	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/model/xslices"
	"wbpsm/panels/kit"
	"wbpsm/persist"
	"wbpsm/runtime/session/job"
)

// publishing is the window's side of publishing the open folder's project.
type publishing struct {
	// publisher belongs to the project of folder, which was the open folder when it was last needed.
	publisher *publish.Publisher
	folder    string
	job       job.Runner
	// saved holds the files that were saved since the last run began.
	saved []string
}

// publisher returns the publisher of the open folder's project, or nil if no folder is open.
func (w *Window) publisher() *publish.Publisher {
	p := &w.publishing
	if p.folder == w.workspace.Folder {
		return p.publisher
	}
	p.folder = w.workspace.Folder
	if root := publish.Root(p.folder); p.folder == "" || p.publisher == nil || p.publisher.Root() != root {
		p.publisher = nil
		w.status.showPublished("", palette.Muted, nil)
		if p.folder != "" {
			p.publisher = publish.New(root, persist.Resolver{Cache: w.workspace.Cache()})
		}
	}
	return p.publisher
}

func (w *Window) publishesOnSave() bool {
	return w.publisher() != nil && w.app.Preferences().Bool(publishOnSaveKey+w.publisher().Root())
}

func (w *Window) setPublishOnSave(on bool) {
	w.app.Preferences().SetBool(publishOnSaveKey+w.publisher().Root(), on)
	w.menus.update()
	if on {
		w.publishInBackground()
	}
}

// offerPublish publishes. From a plugin that is in no game project, it first offers to go to one.
func (w *Window) offerPublish() {
	if _, isPlugin := w.lonePlugin(); isPlugin {
		w.askForGameProject("Publish", "Unreal loads packs only from a game project. The sample game also plays those published here.",
			w.offerPublish, choice{"Publish here", w.saveAndPublish})
	} else {
		w.saveAndPublish()
	}
}

// saveAndPublish publishes, after asking what to do about unsaved changes.
func (w *Window) saveAndPublish() {
	if w.current != nil && w.current.Path == "" {
		w.askToSaveFirst(w.current, "Its pack is named after its file.", w.saveAndPublish)
		return
	}
	unsaved := xslices.Filter(w.unsaved(), func(doc *workspace.Document) bool { return doc.Path != "" })
	if len(unsaved) == 0 {
		w.publish()
		return
	}
	names := xslices.Map(unsaved, func(doc *workspace.Document) string { return filepath.Base(doc.Path) })
	w.ask("Save before publishing?", "The game gets only what is saved, and there are changes in "+words.ListUpTo(3, names)+".",
		choice{"Save and publish", func() { w.saveEach(unsaved, w.publish) }}, choice{"Publish what is saved", w.publish})
}

func (w *Window) publish() {
	publisher := w.publisher()
	w.runWithProgress("Publishing", "", func(ctx context.Context, _ progressFunc) (func(), error) {
		report, err := publisher.Publish(ctx)
		return func() {
			w.showInStatusBar(publisher, report, err)
			w.showPublishReport(report, err)
		}, nil
	})
}

func (w *Window) publishAfterSave(doc *workspace.Document) {
	if w.publishesOnSave() {
		w.publishing.saved = append(w.publishing.saved, doc.Path)
		w.publishInBackground()
	}
}

func (w *Window) publishInBackground() {
	p, publisher := &w.publishing, w.publisher()
	p.job.Queue(w.loop, func() job.Work {
		saved := p.saved
		p.saved = nil
		return func(ctx context.Context) func() {
			report, err := publisher.Publish(ctx, saved...)
			return func() { w.showInStatusBar(publisher, report, err) }
		}
	})
}

// finishPublishing waits for the packs of the last save, so that saving and quitting does not leave the game with old ones.
func (w *Window) finishPublishing() {
	if p := &w.publishing; p.job.Running() && p.publisher != nil {
		_, _ = p.publisher.Publish(context.Background()) // there is no window left in which to report
	}
}

func (w *Window) showInStatusBar(from *publish.Publisher, report publish.Report, err error) {
	if from != w.publisher() {
		return
	}
	text, tone := "Published at "+w.loop.Now().Format(time.TimeOnly), palette.Green
	switch {
	case err != nil:
		text, tone = "Publishing failed", palette.Red
	case len(report.Failures) > 0:
		text, tone = words.Count(len(report.Failures), "file")+" not published", palette.Red
	}
	w.status.showPublished(text, tone, func() { w.showPublishReport(report, err) })
}

// showPublishReport says what was published and what to do next, or lists what was not. A click on a failure leads to its cause.
func (w *Window) showPublishReport(report publish.Report, err error) {
	if err != nil {
		lines := strings.Split(err.Error(), "\n")
		w.showReport("Publishing failed", report.Summary()+".", lines, choice{"Try again", w.publish})
		return
	}
	if len(report.Failures) == 0 {
		w.showNextSteps(report)
		return
	}
	var dismiss func()
	rows := xslices.Map(report.Failures, func(failure publish.Failure) fyne.CanvasObject {
		open := kit.NewLink(filepath.Base(failure.Path), palette.Accent, func() {
			dismiss()
			w.revealFailure(failure)
		})
		return kit.Column(0, kit.Line(open.WithTip("Go to the cause")), paragraph(w.describeFailure(failure)))
	})
	const message = "The game keeps the last good pack of each file that failed. Click one to go to the cause."
	body := reportBody(message, append(rows, packRows(report)...))
	dismiss = w.dialog(report.Summary(), body, dialogWidth)
}

func (w *Window) describeFailure(failure publish.Failure) string {
	if len(failure.Problems) == 0 {
		return trimFolder(failure.Err, w.publisher().Root())
	}
	first := failure.Problems[0]
	text := first.Message
	if first.File.Path != failure.Path {
		text = "In " + filepath.Base(first.File.Path) + ": " + text
	}
	if others := len(failure.Problems) - 1; others > 0 {
		text += " And " + words.Count(others, "other error") + "."
	}
	return text
}

func (w *Window) revealFailure(failure publish.Failure) {
	if len(failure.Problems) == 0 {
		w.Open(failure.Path)
		return
	}
	first := failure.Problems[0]
	w.openThen(first.File.Path, func(doc *workspace.Document) {
		w.show(doc)
		w.Reveal(&model.File{Path: doc.Path}, first.Path)
	})
}

func (w *Window) showNextSteps(report publish.Report) {
	packs := len(report.Written) + len(report.Unchanged)
	if packs == 0 {
		w.ask(report.Summary(), "There is no definition, group or timeline in "+w.publisher().Root()+". Save one there, and publish again.")
		return
	}
	them := "them"
	if packs == 1 {
		them = "it"
	}
	var advice string
	choices := []choice{{okText, nil}}
	switch project := w.unrealProject(); {
	case w.pluginAdvice() != "":
		advice = w.pluginAdvice() + ", and publish from there, so that the game finds " + them + "."
	case project == "":
		advice = "A game plays " + them + " with the Unreal plugin or the C runtime. The Game menu installs either."
	case install.HasPlugin(project):
		advice = "In Unreal, a Widget Blueprint creates its machine from the pack's name. " +
			"Game › Publish on every save keeps packs current."
	default:
		advice = "Next, install the Unreal plugin, which plays " + them + "."
		choices = []choice{{"Install the Unreal plugin", w.offerInstallPlugin}, {okText, nil}}
	}
	if len(report.MissingFiles) > 0 {
		advice += "\n\n" + report.MissingFiles[0] + "."
	}
	if others := len(report.MissingFiles) - 1; others > 0 {
		advice += " Also missing: " + words.Count(others, "other file") + "."
	}
	if report.ArtErr != nil {
		first, _, _ := strings.Cut(trimFolder(report.ArtErr, w.publisher().Root()), "\n")
		advice += "\n\nThe sample game will lack some art: " + first
	}
	var dismiss func()
	sampleGame := kit.NewLink(installSampleGameText, palette.Accent, func() {
		dismiss()
		w.offerInstallSampleGame()
	})
	body := kit.Column(kit.Inset, reportBody("In "+report.Folder+":", packRows(report)), paragraph(advice),
		kit.Line(kit.MutedLabel("To play "+them+" without an engine:"), sampleGame))
	dismiss = w.dialog(report.Summary(), body, dialogWidth, append(choices,
		choice{"Show the folder", func() { w.openInFileManager(report.Folder) }}, choice{"Read how", func() { w.showManual(gamePage) }})...)
}

// packRows names each pack, with what was done to it.
func packRows(report publish.Report) (rows []fyne.CanvasObject) {
	add := func(names []string, what string, tone palette.Tone) {
		for _, name := range names {
			rows = append(rows, kit.Line(kit.Grow(kit.NewName(name, kit.Plain)), kit.NewLabel(what, kit.Small, tone)))
		}
	}
	add(report.Written, "written", palette.Green)
	add(report.Removed, "removed", palette.Amber)
	add(report.Unchanged, "up to date", palette.Muted)
	return rows
}
