package parts

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/input"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/panels/command"
	pt "wbpsm/panels/paneltest"
	"wbpsm/persist/persisttest"
)

type host struct {
	*pt.Harness
	typing      model.Path
	playsNoClip bool
	// widget is the last one that was copied or written.
	widget *model.Widget
}

func (*host) ChooseImage(then func(model.Reference, geom.Point)) {
	then("art/Star.png", geom.Pt(512, 256))
}

func (*host) MeasureInstance(_ *model.Part, then func(geom.Point))  { then(geom.Pt(80, 40)) }
func (*host) MeasureImage(_ model.Reference, then func(geom.Point)) { then(geom.Pt(512, 256)) }
func (h *host) BeginTyping(path model.Path)                         { h.typing = path }

func (h *host) References(kinds ...model.FileKind) []string {
	return xslices.Filter(h.Files, func(ref string) bool { return strings.HasSuffix(ref, kinds[0].Ending()) })
}

func (h *host) IsPlayed(model.ClipName) bool { return !h.playsNoClip }

func (*host) CopyAsUMG([]*model.Part)  {}
func (*host) OpenWidget()              {}
func (*host) OpenNested(string)        {}
func (*host) MachinePresets() []string { return []string{"Button"} }

func (h *host) EncodeParts(copied *model.Widget) (string, error) {
	h.widget = copied
	return "", nil
}

func (h *host) DecodeParts(string) (*model.Widget, error) { return h.widget, nil }

func (h *host) WriteWidget(name, preset string, content func() *model.Widget, then func(widget, machine model.Reference)) {
	h.widget = content()
	then(model.Reference(name), model.Reference(preset))
}

func mount(t *testing.T) (*pt.Harness, *Panel) {
	b := pt.NewHarness(t, &model.Definition{})
	p := New(&host{Harness: b}, b.Loop)
	b.Mount(p.View, p.Update)
	b.Tap("Add a widget")
	return b, p
}

func run(p *Panel, name string) {
	command.Each(p.Menu.Items, "", func(above string, c *command.Command) {
		if above+c.Name == name {
			c.Run()
		}
	})
}

func addBySearch(b *pt.Harness, p *Panel, text string) {
	run(p, "Add part › Search the palette")
	b.Type(text)
	b.Press(fyne.KeyReturn)
}

func outline(p *Panel) string {
	var format func(*model.Part) string
	format = func(part *model.Part) string {
		text := string(part.Name)
		for _, child := range part.Children {
			text += "(" + format(child) + ")"
		}
		return text
	}
	return format(p.widget().Root)
}

// dragOnto drags a row to a fraction of the height of one of the tree's rows.
func dragOnto(p *Panel, row fyne.Draggable, target int, fraction float32) {
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(pt.All[*treeRow](p.View)[target]).AddXY(30, fraction*rowHeight)
	row.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: at}})
	row.DragEnd()
}

func TestPartsAreAddedOrderedMovedAndDeleted(t *testing.T) {
	b, p := mount(t)
	b.Tap("Vertical box")
	run(p, "Add part › Text")
	p.Commands.Duplicate.Run()
	pt.Equal(t, "the tree", outline(p), "Root(VerticalBox(Label)(Label2))")
	run(p, "Order › Send to the back")
	pt.Equal(t, "what is picked", p.part().Name, "Label2")
	dragOnto(p, pt.All[*treeRow](p.View)[2], 0, 0.5)
	pt.Equal(t, "the tree after a drag onto the root", outline(p), "Root(VerticalBox(Label))(Label2)")
	dragOnto(p, pt.All[*paletteRow](p.View)[2], 2, 0.1)
	pt.Equal(t, "the tree after a drag from the palette", outline(p), "Root(VerticalBox(Image)(Label))(Label2)")
	p.Commands.Cut.Run()
	b.Tap("Label2")
	p.Commands.Paste.Run()
	b.Tap("VerticalBox")
	p.Commands.Delete.Run()
	pt.Equal(t, "the tree after deleting", outline(p), "Root(Label2)(Image)")
}

func TestTheToolbarWrapsAndReplaces(t *testing.T) {
	b, p := mount(t)
	b.Tap("Text")
	p.Commands.Duplicate.Run()
	p.Commands.SelectAll.Run()
	b.Tap("Wrap with")
	b.ExpectNo("Size box")
	b.Tap("Overlay")
	b.Tap("Replace with")
	b.Tap("Vertical box")
	pt.Equal(t, "the tree", fmt.Sprintln(outline(p), p.part().Class), "Root(VerticalBox(Label)(Label2)) VerticalBox\n")
}

func TestAnImageArrivesAtItsOwnSizeInTheMiddle(t *testing.T) {
	b, p := mount(t)
	b.Tap("Image…")
	part := p.part()
	pt.Equal(t, "the part", fmt.Sprint(part.Name, part.Slot.AutoSize, part.X, part.Y), "Startrue 704 412")
}

func TestThePaletteIsSearchedAndOffersTheFoldersWidgets(t *testing.T) {
	b, p := mount(t)
	b.Files = []string{"cards/Gem.wbpsm.json"}
	addBySearch(b, p, "gem")
	pt.Equal(t, "the part", fmt.Sprint(p.part().Name, p.part().Class, p.part().Definition), "GemUserWidgetcards/Gem.wbpsm.json")
}

func TestAPartBecomesAWidgetAndItsTracksFollow(t *testing.T) {
	b := pt.NewHarness(t, persisttest.Definition(t, `{"Widget": {"Root": {"Name": "Root", "Children": [
		{"Name": "Card", "X": 5, "Width": 80, "Height": 90, "Children": [{"Name": "Title"}]}]},
		"Clips": [{"Name": "In", "Tracks": [{"WidgetName": "Title", "Target": "RenderOpacity"}]}]}}`))
	h := &host{Harness: b}
	p := New(h, b.Loop)
	b.Mount(p.View, p.Update)
	b.Tap("Card")
	b.Tap("Make a widget")
	b.Type("button")
	b.Press(fyne.KeyReturn)
	pt.Equal(t, "the new root", h.widget.Root.Box, model.Box{Width: 80, Height: 90})
	part := p.part()
	pt.Equal(t, "the instance", fmt.Sprintln(part.Class, part.WidgetClass, part.Definition, part.X), "UserWidget Card Button 5\n")
	pt.Equal(t, "the track's part", p.widget().Clips[0].Tracks[0].WidgetName, "Card/Title")
}

// stagePoint returns where a point of the widget is on the stage.
func stagePoint(p *Panel, x, y float64) geom.Point { return p.editor.View().Apply(geom.Pt(x, y)) }

func TestADoubleClickOnATextStartsTyping(t *testing.T) {
	b, p := mount(t)
	b.Tap("Text")
	p.editor.Handle(input.Event{Kind: input.Press, At: stagePoint(p, 960, 540), DoubleClick: true})
	p.editor.Handle(input.Event{Kind: input.Release})
	b.Loop.Advance(time.Millisecond)
	pt.Equal(t, "the field", p.host.(*host).typing, "Widget.Root.Children[0].Text")
}

func TestThePaletteOffersTheFoldersImages(t *testing.T) {
	b, p := mount(t)
	b.Files = []string{"art/Gem.png"}
	addBySearch(b, p, "gem")
	pt.Equal(t, "the part", fmt.Sprintln(p.part().Image, p.part().X, p.part().Y), "art/Gem.png 704 412\n")
}

func TestANewWidgetTakesAlongWhatConcernsItsParts(t *testing.T) {
	b := pt.NewHarness(t, persisttest.Parse(t, model.WidgetFile, `{"Root": {"Name": "Root", "Children": [{"Name": "Sky"},
		{"Name": "Card", "Children": [{"Name": "Title", "Bindings": [{"Target": "Text", "ViewModel": "Item", "Field": "Name"}]}]}]},
		"Exposed": [{"Name": "Title", "WidgetName": "Title", "Target": "Text"}, {"Name": "Sky", "WidgetName": "Sky", "Target": "Image"}],
		"ViewModels": {"Item": {"Name": "Gem"}, "Weather": {"Rain": 1}},
		"Clips": [{"Name": "Glow", "Tracks": [{"WidgetName": "Title", "Target": "Color"}]},
		  {"Name": "In", "Tracks": [{"WidgetName": "Title", "Target": "Color"}, {"WidgetName": "Sky", "Target": "Color"}]}]}`))
	h := &host{Harness: b, playsNoClip: true}
	p := New(h, b.Loop)
	b.Mount(p.View, p.Update)
	before := b.Document()
	b.Tap("Card")
	b.Tap("Make a widget")
	b.Tap("No machine")
	made := h.widget
	pt.Equal(t, "its exposed properties, view models and clips", [3]int{len(made.Exposed), len(made.ViewModels), len(made.Clips)},
		[3]int{1, 1, 2})
	pt.Equal(t, "the tracks of its second clip", len(made.Clips[1].Tracks), 1)
	pt.Equal(t, "the clip that stays", fmt.Sprintln(len(p.widget().Clips), p.widget().Clips[0].Name), "1 In\n")
	b.Undo()
	pt.Equal(t, "the document after one undo", b.Document(), before)
}

func TestAPartStaysPickedInItsNewParentThoughItHasNoName(t *testing.T) {
	b := pt.NewHarness(t, persisttest.Definition(t, `{"Widget": {"Root": {"Children": [{}, {}]}}}`))
	p := New(&host{Harness: b}, b.Loop)
	b.Mount(p.View, p.Update)
	dragOnto(p, pt.All[*treeRow](p.View)[1], 2, 0.5)
	pt.Equal(t, "what is picked", b.Picked, "Widget.Root.Children[0].Children[0]")
}

func TestANestedWidgetIsAddedAtTheMiddle(t *testing.T) {
	b, p := mount(t)
	b.Files = []string{"Badge.wbpwidget.json"}
	addBySearch(b, p, "Badge")
	root := p.widget().Root
	part := root.Children[len(root.Children)-1]
	pt.Equal(t, "its middle, on a screen of 1920 × 1080", geom.Pt(part.X+40, part.Y+20), geom.Pt(960, 540))
}
