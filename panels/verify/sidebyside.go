package verify

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas/palette"
	"wbpsm/model"
	"wbpsm/model/words"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
	"wbpsm/runtime/session/job"
	"wbpsm/runtime/verify"
)

// SideBySide finds the input on which two versions differ most visibly, and plays both side by side.
type SideBySide struct {
	View fyne.CanvasObject

	// old, link, next and asUnreal are the inputs of the search.
	old      model.Document
	link     func(model.Document) *model.Bundle
	next     *model.Bundle
	asUnreal bool
	oldName  string
	search   *job.Job[verify.Comparison]
	player   *StepPlayer
	pictures [2]*stage
	body     *fyne.Container
	// stop is created once. If each progress update replaced it, a click in progress would be lost.
	stop *kit.Button
}

// NewSideBySide returns the view, with nothing to compare yet.
func NewSideBySide(loop session.Loop) *SideBySide {
	s := &SideBySide{body: kit.Grow()}
	s.View, s.search, s.player = s.body, job.New[verify.Comparison](loop, s.show), NewStepPlayer(loop, s.showPoses)
	s.player.everyFrame = true
	s.stop = kit.NewButton("Stop", func() {
		s.search.Drop()
		s.show()
	})
	s.pictures = [2]*stage{newStage(), newStage()}
	return s
}

// Compare starts a search of two versions, unless it already has them. link resolves the old version's references, on
// another goroutine.
func (s *SideBySide) Compare(name string, old model.Document, link func(model.Document) *model.Bundle, next *model.Bundle, asUnreal bool) {
	if old == s.old && job.SameDocuments(next, s.next) && asUnreal == s.asUnreal {
		return
	}
	s.player.stop()
	s.oldName, s.old, s.link, s.next, s.asUnreal = name, old, link, next, asUnreal
	s.start()
}

func (s *SideBySide) start() {
	old, link, next, asUnreal := s.old, s.link, s.next, s.asUnreal
	s.search.Start(func(ctx context.Context, progress func(int)) (*verify.Comparison, error) {
		return verify.Compare(ctx, link(old), next, verify.Options{AsUnreal: asUnreal, Progress: progress})
	})
	s.show()
}

// Stop ends the search and the playback, and forgets the versions.
func (s *SideBySide) Stop() {
	s.player.stop()
	s.search.Drop()
	s.old, s.next = nil, nil
}

// CanPlay reports whether there is an input to play.
func (s *SideBySide) CanPlay() bool {
	c := s.search.Result
	return c != nil && c.Witness != nil && c.Programs != nil
}

// Play plays the input from its start.
func (s *SideBySide) Play() { s.player.play() }

func (s *SideBySide) show() {
	var content fyne.CanvasObject
	switch c := s.search.Result; {
	case s.search.Running():
		content = kit.Empty("Running both versions…", words.Count(s.search.Done(), "move")+" tried", s.stop)
	case s.search.Err != nil:
		first, _, _ := strings.Cut(s.search.Err.Error(), "\n")
		content = kit.Empty("One of the versions cannot run", first)
	case c == nil:
		content = kit.Empty("The search was stopped", "The versions have not been compared.", kit.NewPrimaryButton("Search again", s.start))
	case s.CanPlay():
		content = s.stages(c)
	case c.Witness != nil:
		content = kit.Empty("They cannot take the same inputs", c.Message)
	case c.Complete:
		content = kit.Empty("No input tells them apart", extentText(c.Extent))
	default:
		content = kit.Empty("No difference so far, but the search is unfinished", strings.Join(c.Gaps, " ")+" "+extentText(c.Extent))
	}
	s.body.Objects = []fyne.CanvasObject{content}
	s.body.Refresh()
}

func (s *SideBySide) stages(c *verify.Comparison) fyne.CanvasObject {
	s.player.load(c.Witness.Steps, true)
	s.player.play()
	message := kit.NewParagraph(c.Message, kit.Plain, palette.Text)
	stages := container.NewGridWithColumns(2)
	for i, name := range []string{"Old · " + s.oldName, "New"} {
		stages.Add(kit.Pad(kit.Tight, 0, kit.Column(kit.Gap, kit.Heading(name), kit.Grow(s.pictures[i].surface))))
	}
	rows := kit.NewScroller(s.player.Rows)
	steps := kit.Column(kit.Tight, kit.Heading("The input that shows the most visible difference"), kit.Grow(rows.Container))
	return kit.Column(0, kit.Notice(palette.Amber, kit.Grow(message), kit.NewPrimaryButton("Play again", s.Play)),
		kit.Grow(kit.Pad(kit.Inset-kit.Tight, kit.Gap+kit.Tight, stages)),
		kit.Sized(0, 140, kit.Pad(kit.Inset, 0, steps)))
}

// showPoses shows both versions after the first count steps, plus some elapsed time of the next.
func (s *SideBySide) showPoses(count int, elapsed time.Duration, _ bool) {
	c := s.search.Result
	for i, program := range c.Programs {
		tone := palette.Muted
		if count >= len(c.Witness.Steps) && i > 0 {
			tone = palette.Amber
		}
		s.pictures[i].show(program, s.player.steps[:count], elapsed, tone)
	}
}
