package verify

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"wbpsm/canvas"
	"wbpsm/canvas/diagram"
	"wbpsm/canvas/palette"
	"wbpsm/canvas/still"
	"wbpsm/model"
	"wbpsm/panels/kit"
	"wbpsm/panels/session"
	"wbpsm/runtime"
	"wbpsm/runtime/sim"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/verify"
)

// Duet finds the shortest input on which two versions act or look different, and plays both side by side.
type Duet struct {
	View fyne.CanvasObject

	// old, next and asUnreal are what the search is of.
	old      model.Document
	next     *model.Bundle
	asUnreal bool
	oldName  string
	search   work[verify.Comparison]
	player   *player
	pictures [2]still.Picture
	surfaces [2]*canvas.Surface
	body     *fyne.Container
}

// NewDuet returns the view, with nothing to compare yet.
func NewDuet(loop session.Loop) *Duet {
	d := &Duet{body: kit.Grow()}
	d.View, d.search, d.player = d.body, work[verify.Comparison]{loop: loop, onChange: d.show}, newPlayer(loop, d.pose)
	d.player.framewise = true
	for i := range d.surfaces {
		d.surfaces[i] = newPicture(&d.pictures[i])
	}
	return d
}

// Compare searches two versions, unless they are those that it has. Link is called on another goroutine, to follow the old
// one's references.
func (d *Duet) Compare(oldName string, old model.Document, link func(model.Document) *model.Bundle, next *model.Bundle, asUnreal bool) {
	if old == d.old && sameDocuments(next, d.next) && asUnreal == d.asUnreal {
		return
	}
	d.player.stop()
	d.oldName, d.old, d.next, d.asUnreal = oldName, old, next, asUnreal
	d.search.start(verify.Options{AsUnreal: asUnreal}, func(ctx context.Context, options verify.Options) (*verify.Comparison, error) {
		return verify.Compare(ctx, link(old), next, options)
	})
	d.show()
}

// Stop ends the search and the playing, and forgets the versions.
func (d *Duet) Stop() {
	d.player.stop()
	d.search.drop()
	d.old, d.next = nil, nil
}

// CanPlay reports whether there is an input to play.
func (d *Duet) CanPlay() bool {
	c := d.search.result
	return c != nil && c.Witness != nil && c.Programs != nil
}

// Play plays the input from its start.
func (d *Duet) Play() { d.player.play() }

func (d *Duet) show() {
	var content fyne.CanvasObject
	switch c := d.search.result; {
	case d.search.running():
		content = kit.Empty("Running both versions…", diagram.Count(int(d.search.tried.Load()), "move")+" tried", kit.NewButton("Stop", func() {
			d.search.drop()
			d.show()
		}))
	case d.search.err != nil:
		first, _, _ := strings.Cut(d.search.err.Error(), "\n")
		content = kit.Empty("One of the versions cannot run", first)
	case c == nil:
		content = kit.Empty("The search was stopped", "Nothing is known of how the two behave.")
	case d.CanPlay():
		content = d.stages(c)
	case c.Witness != nil:
		content = kit.Empty("They cannot take the same inputs", c.Message)
	case c.Complete:
		content = kit.Empty("No input tells them apart", strings.Join(c.Sentences(), " "))
	default:
		content = kit.Empty("No difference so far, but the search is unfinished", strings.Join(slices.Concat(c.Gaps, c.Sentences()), " "))
	}
	d.body.Objects = []fyne.CanvasObject{content}
	d.body.Refresh()
}

func (d *Duet) stages(c *verify.Comparison) fyne.CanvasObject {
	d.player.load(c.Witness.Steps, true)
	d.player.play()
	message := kit.NewParagraph(c.Message, kit.Plain, palette.Text)
	message.Lines = 2
	stages := container.NewGridWithColumns(2)
	for i, name := range []string{"Old · " + d.oldName, "New"} {
		stages.Add(kit.Pad(kit.Tight, 0, kit.Column(kit.Gap, kit.Heading(name), kit.Grow(d.surfaces[i]))))
	}
	steps := kit.Column(kit.Tight, kit.Heading("The shortest input that tells them apart"), kit.Grow(kit.NewScroller(d.player.rows).Container))
	return kit.Column(0,
		kit.On(kit.Tinted(palette.Amber), kit.Pad(kit.Inset, kit.Gap,
			kit.Line(kit.NewIcon(kit.Symbol(palette.Amber), palette.Amber), kit.Grow(message), kit.NewButton("Play again", d.Play).Tint(palette.Accent)))),
		kit.Grow(kit.Pad(kit.Inset-kit.Tight, kit.Gap+kit.Tight, stages)),
		kit.Sized(0, 140, kit.Pad(kit.Inset, 0, steps)))
}

// pose shows both versions at one moment of the steps.
func (d *Duet) pose(taken int, into time.Duration, _ bool) {
	c := d.search.result
	for i, program := range c.Programs {
		driver := tester.Driver{Machine: runtime.Start(program)}
		for at := range taken {
			_, _ = driver.Give(context.Background(), &d.player.steps[at]) // a runaway is shown as far as it gets
		}
		_ = driver.Machine.Tick(into)
		var pose runtime.Pose
		driver.Machine.Pose(&pose)
		var states []string
		for _, track := range driver.Machine.Tracks() {
			states = append(states, sim.ActiveText(track))
		}
		d.pictures[i] = still.Picture{
			Of: program.Bundle().Root, Looks: pose.Looks, Caption: strings.Join(states, " · "), Remark: sim.Clock(driver.Machine.Time()), Tone: palette.Muted,
		}
		if taken >= len(c.Witness.Steps) && i > 0 {
			d.pictures[i].Tone = palette.Amber
		}
		d.surfaces[i].Refresh()
	}
}
