// Package generator makes valid machines, timelines and inputs from a seed, for the tests of both engines.
//
// It picks from few names and times, so that things often happen at the same instant. Unless a class links it to a key, each function or
// notify ends in the name of its state, so that a test can tell where it came from.
package generator

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"wbpsm/model"
)

// Options says what a [Generator] adds to its machines.
type Options struct {
	// Extreme adds times, rates and numbers at the ends of their ranges.
	Extreme bool
	// Overflowing adds numbers whose sums are not finite.
	Overflowing bool
	// Screen adds nested widgets, and events and inputs for them.
	Screen bool
	// Linked adds classes that take any of a state's fields from keys.
	Linked bool
}

// Generator makes one machine, and any number of inputs for it.
type Generator struct {
	*rand.Rand
	Options
	outline
	// Bundle holds the files that have been made.
	Bundle model.Bundle
}

// outline is what a machine has in common with an edited version of it.
type outline struct {
	// isPlain leaves out most of what states do.
	isPlain            bool
	hasWidget, isGroup bool
	// hasControls adds parts that are newer than format version 1.
	hasControls bool
	// keepsLayout leaves out the properties that move boxes.
	keepsLayout bool
}

// ClassName is the name of every generated class.
const ClassName = "Class"

// States holds the names of each definition's states. The first is the initial one.
var States = []model.StateName{"A", "B", "C", "É", "Ж待𐐀"}

var (
	tags   = []model.Tag{"T", "T.Sub", "Ü"}
	events = []model.EventName{"Ping", "Pöng"}
	clips  = []model.ClipName{"Short", "Long"}
	tracks = []model.TrackName{"First", "Second", "Third"}
	// parts holds ways to select parts that every widget has.
	parts = []model.PartName{"", "Left", "Right", "#Side", "#Side.Left"}
)

// New returns a generator.
func New(random *rand.Rand, options Options) *Generator {
	g := &Generator{Rand: random, Options: options}
	g.isPlain = g.OneIn(5) && !g.Screen
	g.hasWidget, g.isGroup = g.Screen || !g.isPlain && !g.OneIn(8), g.rarely(3)
	g.hasControls, g.keepsLayout = g.OneIn(2), g.OneIn(2)
	return g
}

// Edited returns the generator of another machine with the same parts, which can replace this one's in a reload.
func (g *Generator) Edited() *Generator {
	return &Generator{Rand: g.Rand, Options: g.Options, outline: g.outline}
}

// OneOf picks one of some choices.
func OneOf[T any](g *Generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// UpTo makes a list of at most some length.
func UpTo[T any](g *Generator, maxCount int, item func() T) []T {
	var items []T
	for range g.IntN(maxCount + 1) {
		items = append(items, item())
	}
	return items
}

// OneIn reports true once in n times.
func (g *Generator) OneIn(n int) bool { return g.IntN(n) == 0 }

// rarely reports whether to add a feature, which a plain machine seldom has.
func (g *Generator) rarely(n int) bool { return g.OneIn(n) && (!g.isPlain || g.OneIn(8)) }

// inAnyCase picks a name, and now and then spells it in lower case.
func inAnyCase[N ~string](g *Generator, names ...N) N {
	name := OneOf(g, names...)
	if g.OneIn(4) {
		return N(strings.ToLower(string(name)))
	}
	return name
}

func (g *Generator) seconds() model.Seconds {
	if g.Extreme && g.OneIn(4) {
		return OneOf[model.Seconds](g, 1e-9, 0.001, 1e7, 2.3e9, 1e300)
	}
	return OneOf[model.Seconds](g, 0, 0.1, 0.1, 0.25, 0.3, 0.333333, 0.5, 1)
}

func (g *Generator) number() float64 {
	if g.Extreme && g.OneIn(4) {
		return OneOf(g, -3e9, 5e-324, 3e9)
	}
	if g.Overflowing && g.OneIn(8) {
		return OneOf(g, -1.7e308, 1.7e308)
	}
	return OneOf(g, 0, 0.25, 0.3, 0.5, 1, 2)
}

func (g *Generator) rate() float64 {
	if g.Extreme && g.OneIn(4) {
		return OneOf(g, 5e-324, 1e-9, 100, 1e300)
	}
	return OneOf(g, 1, 1, 0.1, 0.7, 2, 3)
}

// value returns a constant of any kind, which may be another kind written as text.
func (g *Generator) value() model.Value {
	text := OneOf(g, "", "None", "Ping", "ping", "1", "false", " -0.25e1 ", "0.5", "a \"quoted\"\t\\text", "Icon.png")
	return OneOf(g, model.Number(g.number()), model.Number(OneOf(g, -1.5, 1.0/3, 1e-7, 123456.789, 1e21)), model.Bool(g.OneIn(2)),
		model.Text(text), model.Text(text))
}

// key returns a key of each type, or one that has none until it is written.
func (g *Generator) key() model.KeyName {
	return inAnyCase[model.KeyName](g, "Level", "Flag", "Count", "Word", "Line", "Thing", "Free", "Frëe")
}

func (g *Generator) tags() []model.Tag { return []model.Tag{inAnyCase(g, tags...)} }

// File adds a file to the bundle.
func (g *Generator) File(doc model.Document) *model.File {
	file := &model.File{Path: fmt.Sprint("File", len(g.Bundle.Files)), Document: doc, Links: map[model.Link]model.LinkResult{}}
	g.Bundle.Files = append(g.Bundle.Files, file)
	return file
}

// Link returns a reference that leads from one file to another.
func Link(from, to *model.File) model.Reference {
	ref := model.Reference(to.Path)
	from.Links[model.Link{Reference: ref, Kind: to.Document.FileKind()}] = model.LinkResult{File: to}
	return ref
}

// Machine makes a definition or a group, and returns its bundle. Call it once.
func (g *Generator) Machine() *model.Bundle {
	var widget **model.Widget
	if g.isGroup {
		group := &model.Group{FollowsGameTime: g.OneIn(3)}
		g.Bundle.Root, widget = g.File(group), &group.Widget
		for _, name := range tracks[:2+g.IntN(2)] {
			group.Tracks = append(group.Tracks, model.Track{Name: name, Definition: Link(g.Bundle.Root, g.definition(1))})
		}
	} else {
		g.Bundle.Root = g.definition(2)
		widget = &g.Bundle.Root.Document.(*model.Definition).Widget
	}
	if g.hasWidget {
		*widget = g.widget(g.Bundle.Root)
	}
	if g.Screen {
		g.addInstances(g.Bundle.Root, *widget)
	}
	return &g.Bundle
}
