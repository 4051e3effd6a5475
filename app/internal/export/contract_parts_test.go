package export_test

import (
	"strings"
	"testing"

	"wbpsm/app/internal/export"
	"wbpsm/model"
	"wbpsm/persist/persisttest"
	"wbpsm/presets"
)

func TestTheContractListsEveryPartWithItsLayoutAndRestValues(t *testing.T) {
	job := jobOf(t, `{"InitialState": "A", "States": [{"StateName": "A"}], "Widget": {"Root": {
		"Name": "Row", "Class": "HorizontalBox", "Width": 200, "Height": 40, "Children": [
			{"Class": "Spacer", "Width": 10},
			{"Name": "Title", "Class": "TextBlock", "Text": "A | B", "TextStyle": {"Size": 12}, "RenderPivot": [0, 1], "RenderOpacity": 0.5,
				"Slot": {"SizeRule": "Fill", "Padding": [4, 0, 0, 0], "ZOrder": 3}}]}}}`)
	wantAll(t, string(mustWrite(t, "contract", job).Data),
		"| Row | HorizontalBox |  | 0, 0, 200, 40 | (0.5, 0.5) | Width 200; Height 40 |  |",
		"| (part 2) | Spacer | Row | 0, 0, 10, 40 | (0.5, 0.5) | Width 10 |  |",
		`| Title | TextBlock | Row | 14, 0, 186, 40 | (0, 1) | Padding (4, 0, 0, 0); SizeRule Fill | `+
			`Text “A \| B”; TextStyle (Size 12); RenderOpacity 0.5 |`)
}

func TestTheContractKeepsTheThirdPartyPluginToItsLastSection(t *testing.T) {
	button, err := presets.Load("Button")
	persisttest.Must(t, err)
	page := string(mustWrite(t, "contract", export.Job{Bundle: model.BundleOf(button)}).Data)
	general, plugin, _ := strings.Cut(page, "## Only if you use the third-party plugin")
	wantAll(t, general, "| IsEnabled | Bool | true |", "| Clicked | Pressed → Choose |", "## Parts\n",
		"| Hover | 0.5 s | Hover | the machine | RenderScale of the root; Color of Background;")
	wantAll(t, plugin, "The enum is E", "| Hover | Hover |", "RestScale", "Left out Blackboard")
	for _, word := range []string{"plugin", "enum", "Enum", "RestScale", "curves"} {
		if strings.Contains(general, word) {
			t.Errorf("%q comes before the plugin's section:\n%s", word, general)
		}
	}
	if strings.Contains(plugin, "\n## ") {
		t.Errorf("a section follows the plugin's:\n%s", plugin)
	}
}
