package manual

import (
	"bytes"
	"image/png"
	"io/fs"
	"regexp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"wbpsm/panels/kit"
)

// pictureLink matches a paragraph that is only a picture. Fyne's Markdown would look for its file on the disk, and not among the pages.
var pictureLink = regexp.MustCompile(`^!\[([^]]*)\]\(([^)]+)\)\s*$`)

// picture shows a PNG file above its caption, or only the caption if the file cannot be read.
func (p *Panel) picture(file, caption string) fyne.CanvasObject {
	column := kit.Column(kit.Tight)
	data, _ := fs.ReadFile(p.files, file)
	if pixels, err := png.Decode(bytes.NewReader(data)); err == nil {
		size := fyne.NewSize(float32(pixels.Bounds().Dx()), float32(pixels.Bounds().Dy()))
		column.Add(container.New(&shrinkToFit{full: size}, canvas.NewImageFromImage(pixels)))
	}
	column.Add(kit.Caption(caption))
	return kit.Pad(kit.Gap, kit.Gap, column)
}

// shrinkToFit lays out a picture at its full size or, on a narrower page, at the page's width.
type shrinkToFit struct {
	full  fyne.Size
	scale float32
}

func (s *shrinkToFit) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, s.full.Height*s.scale)
}

func (s *shrinkToFit) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	s.scale = max(0, min(1, size.Width/s.full.Width))
	kit.Place(objects[0], 0, 0, s.full.Width*s.scale, s.full.Height*s.scale)
}
