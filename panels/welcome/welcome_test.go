package welcome

import (
	"strings"
	"testing"

	"wbpsm/examples"
	"wbpsm/model"
	"wbpsm/panels/command"
	pt "wbpsm/panels/paneltest"
	"wbpsm/presets"
	"wbpsm/runtime/session"
)

func TestEachWayToStartCanBeClicked(t *testing.T) {
	h := pt.NewHarness(t, &model.Definition{})
	var done []string
	note := func(what string) func() { return func() { done = append(done, what) } }
	p := New(Choices{
		OpenProject: note("project"), OpenShowcase: note("showcase"), ShowcasePicture: examples.Picture,
		ProjectPicture: model.BundleOf(pt.Must(presets.Load("Panel"))).Root.PartTree,
		Presets:        []Preset{{Name: "Toast", Summary: "Pops up", Definition: pt.Must(presets.Load("Toast")), Choose: note("toast")}},
		Others:         []*command.Command{{Name: "Open…", Do: note("open")}},
	})
	h.Mount(p.View, func(session.Focus, session.Change) {})
	h.ExpectNo("RECENT")
	p.ShowRecent([]string{"menu/Tab.wbpsm.json"}, func(path string) { note(path)() })
	for _, text := range []string{"Open an Unreal project", "See the showcase", "Pops up", "Open…", "Tab.wbpsm.json"} {
		h.Tap(text)
	}
	pt.Equal(t, "what was done", strings.Join(done, ", "), "project, showcase, toast, open, menu/Tab.wbpsm.json")
}

func TestAPictureShowsAPresetInUse(t *testing.T) {
	pt.Equal(t, "the toast's opacity", inUse(pt.Must(presets.Load("Toast"))).Looks[0].RenderOpacity, 1)
	toggle := inUse(pt.Must(presets.Load("ToggleButton")))
	pt.Equal(t, "the opacity of the switch's light", toggle.Looks[toggle.Widget().Select("Lit")[0]].RenderOpacity, 1)
}
