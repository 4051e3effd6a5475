package app

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/gomono"

	"wbpsm/app/internal/install"
	"wbpsm/app/internal/publish"
	"wbpsm/examples"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	ut "wbpsm/persist/unreal/uasset/uassettest"
	"wbpsm/runtime/widget"
)

// sampleGame is the sample game in C, running on a private display.
type sampleGame struct {
	*xServer
	publisher *publish.Publisher
	window    string
}

// buildSampleGame builds the game as a user of the installed program would, and returns its path.
func buildSampleGame(t testing.TB, flags string) string {
	folder := t.TempDir()
	_, err := install.SampleGame(folder)
	persisttest.Must(t, err)
	if output, err := exec.CommandContext(t.Context(), "make", "-j2", "-C", folder, "CFLAGS="+flags).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return filepath.Join(folder, "game")
}

// playPack publishes a project, and starts the game on the pack of one of its files.
func playPack(x *xServer, program, project, file string) *sampleGame {
	g := &sampleGame{xServer: x, publisher: publish.New(project, persist.Resolver{})}
	persisttest.Must(x.t, g.publish())
	pack := filepath.Join(publish.Folder(project), publish.PackName(project, g.path(file)))
	x.start(exec.CommandContext(x.t.Context(), "sh", "-c", `exec "$0" "$1" >"$2" 2>&1`, program, pack, g.path("printed.txt")))
	x.until("the game prints its first state", func() bool { return len(g.states()) > 0 })
	x.untilTitled(file)
	g.window = x.try("getactivewindow")
	return g
}

func (g *sampleGame) path(name string) string { return filepath.Join(g.publisher.Root(), name) }

func (g *sampleGame) publish(saved ...string) error {
	report, err := g.publisher.Publish(g.t.Context(), saved...)
	if len(report.Failures) > 0 {
		return report.Failures[0].Err
	}
	return err
}

// matches returns the first group of each match in the files that a pattern finds in the project.
func (g *sampleGame) matches(files, expression string) (found []string) {
	paths, _ := filepath.Glob(g.path(files))
	for _, path := range paths {
		for _, match := range regexp.MustCompile(expression).FindAllStringSubmatch(persisttest.Content(g.t, path), -1) {
			found = append(found, match[1])
		}
	}
	return found
}

// states returns those that the outermost widget has entered.
func (g *sampleGame) states() []string { return g.matches("printed.txt", `(?m)^state (\w+)\n`) }

func (g *sampleGame) recorded(expression string) []string {
	return g.matches("Saved/Wbpsm/*-*.wbprec", expression)
}

func (g *sampleGame) isIn(state string) bool {
	states := g.states()
	return states[len(states)-1] == state
}

func (g *sampleGame) untilIn(state string) {
	g.t.Helper()
	g.until("the game is in "+state, func() bool { return g.isIn(state) })
}

// give sends an input, and waits until the game has recorded one more line of a kind. The game may draw only a few frames a second.
func (g *sampleGame) give(kind string, args ...string) (line string) {
	g.t.Helper()
	expression := `(.*"` + kind + `".*)\n`
	before := len(g.recorded(expression))
	g.try(args...)
	g.until("the game records "+kind, func() bool { return len(g.recorded(expression)) > before })
	lines := g.recorded(expression)
	return lines[len(lines)-1]
}

func (g *sampleGame) moveTo(at geom.Point) {
	g.try("mousemove", "--window", g.window, fmt.Sprint(int(at.X)), fmt.Sprint(int(at.Y)))
}

// saveWithBadge saves the showcase's widget with a square of one colour in front of everything, and returns its path.
func (g *sampleGame) saveWithBadge(fill color.NRGBA) string {
	path := g.path("Game.wbpwidget.json")
	file, err := persist.Read(path)
	persisttest.Must(g.t, err)
	root, badge := file.Document.(*model.Widget).Root, model.NewPart("Badge")
	badge.Class, badge.Box, badge.Fill = model.ClassBorder, model.Box{X: 20, Y: 20, Width: 40, Height: 40}, model.FromSRGB(fill)
	root.Children = append(slices.DeleteFunc(root.Children, func(part *model.Part) bool { return part.Name == badge.Name }), badge)
	persisttest.Must(g.t, os.WriteFile(path, []byte(persisttest.Text(g.t, file.Document)), 0o666))
	return path
}

func playShowcase(x *xServer, program string) *sampleGame {
	project, err := examples.Install(x.t.TempDir())
	persisttest.Must(x.t, err)
	return playPack(x, program, project, examples.Game)
}

var (
	wholeDisplay           = image.Rect(0, 0, 1400, 900)
	pureMagenta, pureGreen = color.NRGBA{R: 255, B: 255, A: 255}, color.NRGBA{G: 255, A: 255}
)

func TestTheSampleGame(t *testing.T) {
	skipWithoutDisplay(t)
	program := buildSampleGame(t, "-Wall -Wextra -pedantic -Werror")
	t.Run("plays the showcase", func(t *testing.T) { testShowcaseInGame(playShowcase(startX(t), program)) })
	t.Run("draws Unreal's textures and fonts", func(t *testing.T) {
		testUnrealArtInGame(playPack(startX(t), program, unrealSign().Write(t), "Sign.wbpsm.json"))
	})
	t.Run("sleeps while idle, and quits when it is told to", func(t *testing.T) {
		testButtonInGame(playPack(startX(t), program, persisttest.Files{"Quit.wbpsm.json": quitButton}.Write(t), "Quit.wbpsm.json"))
	})
}

func testShowcaseInGame(g *sampleGame) {
	bundle, err := persist.Load(g.path(examples.Game))
	persisttest.Must(g.t, err)
	parts := widget.Place(bundle.Root.PartTree(), nil, geom.Identity).Parts
	market := parts[slices.IndexFunc(parts, func(p widget.Placed) bool { return p.Part.Name == "Market" })]

	// The buttons take no input until their page has opened.
	g.moveTo(market.LayoutRect.Center())
	g.until("a click opens the shop", func() bool { g.give("Up", "click", "1"); return g.isIn("Shop") })

	persisttest.Must(g.t, g.publish(g.saveWithBadge(pureMagenta)))
	g.find("the republished part", pureMagenta, wholeDisplay)
	g.until("the game reports the reload", func() bool { return len(g.matches("printed.txt", `(reloaded) in Shop\n`)) == 1 })

	g.try("key", "Escape")
	g.untilIn("Title")
	g.until("the arrows reach Options", func() bool { return strings.Contains(g.give("FocusPart", "key", "Down"), `"Settings"`) })
	if line := g.give("FocusPart", "key", "shift+Tab"); !strings.Contains(line, `"Market"`) {
		g.t.Errorf("Shift+Tab should go back to Market: %s", line)
	}
	g.give("FocusPart", "key", "Tab")
	g.try("key", "Return")
	g.untilIn("Options")
	if states, want := g.states(), []string{"Title", "Shop", "Title", "Options"}; !slices.Equal(states, want) {
		g.t.Errorf("the states were %v, and not %v", states, want)
	}
}

// stripes returns a texture with a line of a colour in every fourth column, and black between them.
func stripes(line color.NRGBA) string {
	pixels := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	draw.Draw(pixels, pixels.Rect, image.Black, image.Point{}, draw.Src)
	for x := 0; x < 512; x += 4 {
		draw.Draw(pixels, image.Rect(x, 0, x+1, 512), image.NewUniform(line), image.Point{}, draw.Src)
	}
	return ut.NewTexture(ut.UE427, "T_Stripes", ut.Texture{Pixels: pixels}).String()
}

// unrealSign returns a project whose widget shows a texture at an eighth of its size, and narrow letters in a font of fixed width.
func unrealSign() persisttest.Files {
	return persisttest.Files{
		"Game.uproject": "{}", "Content/T_Stripes.uasset": stripes(color.NRGBA{R: 240, A: 255}),
		"Content/Face.uasset": ut.NewFontFace(ut.UE54, "Face", gomono.TTF).String(),
		"Content/Mono.uasset": ut.NewFont(ut.UE54, "Mono", [2]string{"Regular", "/Game/Face"}).String(),
		"Sign.wbpsm.json": `{"FormatVersion": 2, "InitialState": "Idle", "States": [{"StateName": "Idle"}],
			"Widget": {"Root": {"Name": "Root", "Width": 600, "Height": 200, "Children": [
				{"Name": "Icon", "Class": "Image", "Width": 64, "Height": 64, "Image": "/Game/T_Stripes"},
				{"Name": "Title", "Class": "TextBlock", "Y": 80, "Width": 600, "Height": 120, "Text": "iiiiiiii",
					"TextStyle": {"Font": "/Game/Mono", "Size": 60, "Color": [1, 0, 1, 1]}}]}}}`,
	}
}

func testUnrealArtInGame(g *sampleGame) {
	// The stripes blend to a quarter of their colour only if no pixel is skipped.
	g.find("the texture", color.NRGBA{R: 60, A: 255}, wholeDisplay)
	if width := g.find("the text", pureMagenta, wholeDisplay).Dx(); width < 330 || width > 390 {
		g.t.Errorf("eight letters of 48 pixels are %d wide", width)
	}

	persisttest.Must(g.t, os.WriteFile(g.path("Content/T_Stripes.uasset"), []byte(stripes(color.NRGBA{B: 240, A: 255})), 0o666))
	persisttest.Must(g.t, g.publish())
	g.find("the changed texture", color.NRGBA{B: 60, A: 255}, wholeDisplay)

	// A pack that comes without its art.
	persisttest.Must(g.t, os.RemoveAll(g.path("Saved/Wbpsm/Art")))
	persisttest.Must(g.t, os.WriteFile(g.path("Saved/Wbpsm/Art"), nil, 0o666))
	text := strings.Replace(persisttest.Content(g.t, g.path("Sign.wbpsm.json")), "iiiiiiii", "i", 1)
	persisttest.Must(g.t, os.WriteFile(g.path("Sign.wbpsm.json"), []byte(text), 0o666))
	persisttest.Must(g.t, g.publish())
	g.until("the game names what it lacks", func() bool {
		return len(g.matches("printed.txt", `(T_Stripes is not drawn|Mono is drawn in Roboto): the pack only names it`)) == 2
	})
}

const quitButton = `{
  "FormatVersion": 2, "InitialState": "Idle",
  "Widget": {
    "Root": {"Name": "Plate", "Class": "Button", "Width": 200, "Height": 60, "Text": "Quit", "Fill": [1, 0, 1, 1],
      "HoveredBrush": {"Fill": [0, 1, 0, 1]}},
    "Functions": [{"Name": "QuitGame"}]
  },
  "States": [{"StateName": "Idle"}, {"StateName": "Done", "OnEnter": [{"Do": "Call", "Value": "QuitGame"}]}],
  "Transitions": [{"FromState": "Idle", "ToState": "Done"}],
  "PointerBindings": [{"Event": "Up", "TargetState": "Done"}]
}`

func testButtonInGame(g *sampleGame) {
	g.try("mousemove", "0", "0")
	plate := g.find("the button", pureMagenta, wholeDisplay)
	g.until("an idle game ticks about once a second", func() bool {
		ticks := xslices.Map(g.recorded(`\{"Time":(\d+)\}\n`), func(nanoseconds string) time.Duration {
			at, _ := time.ParseDuration(nanoseconds + "ns")
			return at
		})
		return len(ticks) > 1 && ticks[len(ticks)-1]-ticks[len(ticks)-2] >= time.Second
	})

	g.try("windowsize", g.window, "880", "600")
	g.until("the button grows with the window", func() bool {
		return g.find("the button", pureMagenta, wholeDisplay).Dx() > plate.Dx()*19/10
	})
	g.moveTo(geom.Pt(260, 260))
	g.find("the hovered brush", pureGreen, wholeDisplay)

	g.try("click", "1")
	g.untilIn("Done")
	g.until("the game ends its recording", func() bool { return len(g.recorded(`("Destroy")`)) == 1 })
}

// BenchmarkFromSavingToTheGame measures from writing the showcase's widget, which is then published as it is on a save, until the
// display shows the change. Looking at the display takes a few milliseconds, which are included.
func BenchmarkFromSavingToTheGame(b *testing.B) {
	x := startX(b)
	g := playShowcase(x, buildSampleGame(b, "-O2"))
	persisttest.Must(b, g.publish(g.saveWithBadge(pureMagenta)))
	at := g.find("the badge", pureMagenta, wholeDisplay).Inset(10).Min
	var slowest time.Duration
	fills := [2]color.NRGBA{pureGreen, pureMagenta}
	for b.Loop() {
		start, published := time.Now(), make(chan error)
		path := g.saveWithBadge(fills[0])
		go func() { published <- g.publish(path) }()
		for g.screenshot().RGBAAt(at.X, at.Y) != color.RGBA(fills[0]) && time.Since(start) < time.Minute {
			time.Sleep(10 * time.Millisecond)
		}
		slowest = max(slowest, time.Since(start))
		b.StopTimer()
		persisttest.Must(b, <-published)
		fills[0], fills[1] = fills[1], fills[0]
		b.StartTimer()
	}
	b.ReportMetric(slowest.Seconds(), "slowest-s")
}
