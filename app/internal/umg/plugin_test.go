package umg

import (
	"fmt"
	"testing"

	"wbpsm/model"
	"wbpsm/persist"
	"wbpsm/persist/persisttest"
	"wbpsm/persist/unreal"
)

// The Unreal plugin finds the helpers by their names. Its tests play a pack on the widgets in Pasted.tree, which must stay the real ones.
func TestThePluginIsTestedOnTheWidgetsThatAreCopied(t *testing.T) {
	const fixture = "../../../runtime/unreal/testdata/Pasted"
	bundle, err := persist.Load(fixture + ".wbpsm.json")
	persisttest.Must(t, err)
	imported, err := unreal.Import(unreal.Clipboard, []byte(mustCopy(t, bundle.Root).Text))
	persisttest.Must(t, err)
	var list func(parent model.PartName, part *model.Part) string
	list = func(parent model.PartName, part *model.Part) string {
		lines := fmt.Sprintln(parent, part.Class, part.Name)
		for _, child := range part.Children {
			lines += list(part.Name, child)
		}
		return lines
	}
	if got := list("-", imported.Widget.Root); got != persisttest.Content(t, fixture+".tree") {
		t.Errorf("Pasted.tree should be\n%s", got)
	}
}
