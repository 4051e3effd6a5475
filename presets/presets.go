// Package presets holds ready-made definitions to start from. Each is self-contained, with its own widget and clips.
package presets

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"wbpsm/model"
	"wbpsm/model/xslices"
	"wbpsm/persist"
)

//go:embed *.wbpsm.json
var files embed.FS

// Preset describes a ready-made definition.
type Preset struct {
	// Name is what [Load] takes.
	Name string
	// Summary says in a few words what the machine does.
	Summary string
}

// All returns every preset.
func All() []Preset {
	return []Preset{
		{"Button", "Hover, press, focus and disable"},
		{"ToggleButton", "A switch that flips on a click"},
		{"Panel", "Slides in, stays, and slides out"},
		{"Toast", "Pops up, counts down, and leaves"},
		{"Tab", "Lights up, and stays selected"},
		{"LoadingScreen", "Fades in and loops until done"},
		{"Carousel", "Three pages that take turns"},
	}
}

// Load returns a new copy of a preset's definition. The name's case does not matter.
func Load(name string) (*model.Definition, error) {
	all := All()
	at := slices.IndexFunc(all, func(p Preset) bool { return strings.EqualFold(p.Name, name) })
	if at < 0 {
		names := xslices.Map(all, func(preset Preset) string { return preset.Name })
		return nil, fmt.Errorf("there is no preset named %q; choose one of %s", name, strings.Join(names, ", "))
	}
	bundle, err := persist.LoadFS(files, all[at].Name+model.DefinitionFile.Ending())
	if err != nil {
		return nil, err
	}
	return bundle.Root.Document.(*model.Definition), nil
}
