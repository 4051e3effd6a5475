package manual

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"wbpsm/panels/kit"
)

// table lays out a table whose cells wrap. The toolkit's own would scroll sideways.
func (p *Panel) table(source *widget.TableSegment) fyne.CanvasObject {
	rows, widths := append([][][]widget.RichTextSegment{source.Headers}, source.Rows...), make(columns, len(source.Headers))
	lines := []fyne.CanvasObject{}
	for r, row := range rows {
		line := container.New(widths)
		for c, cell := range row[:min(len(row), len(widths))] {
			letters := 0
			for _, segment := range cell {
				if text, ok := segment.(*widget.TextSegment); ok && r == 0 {
					text.Style.TextStyle.Bold = true
				}
				letters += len(segment.Textual())
			}
			// A long cell gets more room, but less than in proportion, so that a short one stays on its line.
			widths[c] = max(widths[c], float32(math.Pow(float64(min(letters, 120)+4), 0.7)))
			line.Objects = append(line.Objects, p.text(cell))
		}
		lines = append(lines, line, kit.Rule())
	}
	return kit.Pad(kit.Gap, kit.Gap, kit.On(kit.PanePaint, kit.Column(0, lines...)))
}

// columns lays out a row of cells, each with a share of the width.
type columns []float32

func (columns) MinSize(cells []fyne.CanvasObject) (size fyne.Size) {
	for _, cell := range cells {
		size.Height = max(size.Height, cell.MinSize().Height)
	}
	return size
}

func (c columns) Layout(cells []fyne.CanvasObject, size fyne.Size) {
	var total, x float32
	for _, share := range c {
		total += share
	}
	for i, cell := range cells {
		width := size.Width * c[i] / total
		cell.Move(fyne.NewPos(float32(int(x)), 0))
		cell.Resize(fyne.NewSize(width, size.Height))
		x += width
	}
}
