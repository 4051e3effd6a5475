package export_test

import "testing"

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
