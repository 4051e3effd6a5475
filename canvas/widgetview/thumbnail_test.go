package widgetview

import (
	"slices"
	"testing"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/model/xslices"
	"wbpsm/persist/persisttest"
)

// darkScreen returns a black screen with one small white part, and its rest pose.
func darkScreen(t *testing.T) (*model.File, []model.Look) {
	file := model.BundleOf(persisttest.Definition(t, `{"Widget": {"Root": {"Name": "Root", "Class": "CanvasPanel",
		"Width": 1920, "Height": 1080, "Children": [
			{"Name": "Back", "Class": "Border", "Width": 1920, "Height": 1080, "Fill": [0, 0, 0, 1]},
			{"Name": "Dot", "Class": "Border", "X": 1500, "Y": 200, "Width": 120, "Height": 60, "Fill": [1, 1, 1, 1]}]}}}`)).Root
	return file, xslices.Map(file.PartTree().Parts, func(part model.TreePart) model.Look { return part.RestLook() })
}

func TestACloseUpFillsThePictureWithThePartInBothPoses(t *testing.T) {
	file, before := darkScreen(t)
	tree, after, size := file.PartTree(), slices.Clone(before), geom.Pt(300, 150)
	after[2].SetComponent(model.TargetRenderTranslation, 0, 80)
	thumbnail := Thumbnail{Of: file, CloseUp: CloseUp(tree, []*model.Part{tree.Parts[2].Part}, before, after)}
	for _, pose := range [][]model.Look{before, after} {
		shown, picture := Draw(tree, pose, thumbnail.View(size)).Parts[2].Bounds(), geom.Rect{Max: size}
		if picture.Union(shown) != picture || shown.Width() < size.X/3 {
			t.Errorf("the part is at %v in a picture of %v", shown, size)
		}
	}
	if got := CloseUp(tree, []*model.Part{tree.Parts[1].Part}, before); got != (geom.Rect{}) {
		t.Errorf("the close-up of a part that fills the screen is %v", got)
	}
}

func TestABlankPictureSaysWhy(t *testing.T) {
	for faded, want := range [][]string{{"Nothing shows"}, nil, {"All dark"}} {
		file, pose := darkScreen(t)
		pose[faded].SetComponent(model.TargetRenderOpacity, 0, 0)
		var texts []string
		for _, item := range (&Thumbnail{Of: file, Looks: pose}).Scene(geom.Pt(140, 80), palette.Dark).Items {
			if text, ok := item.(scene.Text); ok {
				texts = append(texts, text.Text)
			}
		}
		if !slices.Equal(texts, want) {
			t.Errorf("without %s, the picture says %q, want %q", file.PartTree().Parts[faded].Name, texts, want)
		}
	}
}
