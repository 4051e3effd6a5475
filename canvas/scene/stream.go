package scene

import (
	"image"
	"image/color"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
	"wbpsm/runtime/widget/typeset"
)

// operation starts an instruction of a [Stream]. The comments list the numbers that follow it. A colour is two numbers, its sRGB
// value and its alpha from 0 to 255. A list starts with its length. The web page's paint.js has the same operations, in the same order.
type operation uint8

const (
	opTransform   operation = iota // matrix
	opClip                         // list of matrices with rectangles, which replaces the last such list
	opBox                          // rectangle, radii, fill, outline, its width, whether it takes the fill's place
	opLine                         // colour, width, dash, list of points
	opPolygon                      // colour, list of points
	opDots                         // colour, spacing
	opImage                        // image, rectangle, radii, linear tint, opacity, hollow, two axes
	opBlur                         // rectangle, radii, deviation
	opText                         // line, matrix from ems to pixels, colour
	opDefineGlyph                  // list of lists of points
	opDefineLine                   // font weight, growth, list of glyphs with positions, list of lists of code points with positions
	opForget                       // the glyphs and lines that were defined are no longer needed
)

// maxDefinedLines bounds what a painter keeps. A running clock makes a new line of text in each frame.
const maxDefinedLines = 4000

// Stream turns scenes into lists of numbers, for a painter outside Go. The shape of a line of text is sent once and then referred to
// by its number, so one painter must receive every list. Its zero value is ready.
type Stream struct {
	// Images gives the number by which the painter knows each image.
	Images map[image.Image]int

	// definitions and frame make up the list that is being written. previous is the last frame.
	definitions, frame, previous []float32
	glyphs                       map[grown[typeset.Outline]]int
	lines                        map[grown[typeset.Line]]int
	// matrix and clips are what the painter has at the end of frame.
	matrix geom.Matrix
	clips  []Clip
}

// grown is a shape that is moved outwards by a distance in ems.
type grown[T any] struct {
	shape *T
	by    float64
}

// Invalidate makes the next [Stream.Encode] return its instructions, as for a painter whose surface was cleared.
func (s *Stream) Invalidate() { s.frame = s.frame[:0] }

// Encode returns the instructions that paint a scene's items through a matrix, or nil if they paint the same as the last ones did.
// The next call overwrites the list.
func (s *Stream) Encode(items []Item, view geom.Matrix) []float32 {
	s.definitions, s.frame, s.previous = s.definitions[:0], s.previous[:0], s.frame
	if s.lines == nil || len(s.lines) > maxDefinedLines {
		s.glyphs, s.lines = map[grown[typeset.Outline]]int{}, map[grown[typeset.Line]]int{}
		s.definitions = append(s.definitions, float32(opForget))
	}
	// The first instruction keeps the list of an empty scene from being empty.
	s.numbers(float64(opClip), 0)
	s.matrix, s.clips = geom.Identity, nil
	s.addItems(items, view, false)
	if len(s.definitions) == 0 && slices.Equal(s.frame, s.previous) {
		return nil
	}
	s.definitions = append(s.definitions, s.frame...)
	return s.definitions
}

func (s *Stream) addItems(items []Item, m geom.Matrix, moving bool) {
	if !isFinite(m.XX+m.XY+m.X0+m.YX+m.YY+m.Y0) || m.Determinant() == 0 {
		return
	}
	for _, item := range items {
		if element, ok := item.(*Element); ok {
			s.setClips(element.Clips, m)
			s.addItems(element.Items, element.Matrix.Then(m), true)
			continue
		}
		if !moving {
			s.setClips(nil, m)
		}
		s.addItem(item, m, moving)
	}
}

func (s *Stream) addItem(item Item, m geom.Matrix, moving bool) {
	switch item := item.(type) {
	case Group:
		s.addItems(item.Items, item.Matrix.Then(m), moving || item.Moving)
	case Box:
		radii := [4]float64{item.Radius, item.Radius, item.Radius, item.Radius}
		s.addBox(RoundedBox{item.Rect, radii, item.Fill, item.Stroke, item.StrokeWidth}, m, false)
	case RoundedBox:
		s.addBox(item, m, true)
	case Line:
		s.begin(opLine, m).color(item.Color).numbers(item.Width, item.Dash)
		s.frame = appendPoints(s.frame, item.Points)
	case Polygon:
		s.begin(opPolygon, m).color(item.Fill)
		s.frame = appendPoints(s.frame, item.Points)
	case Dots:
		s.begin(opDots, m).color(item.Color).numbers(item.Spacing)
	case Image:
		s.addImage(item, m)
	case Blur:
		s.begin(opBlur, m).rect(item.Rect).numbers(item.Radii[:]...).numbers(item.Deviation)
	case Text:
		block := &typeset.Block{Face: typeset.Inter(item.Font.Bold), Size: item.Font.Size}
		s.addLine(block, item.line(), glyphLayer{color: item.Color}, m, moving)
	case Glyphs:
		for _, layer := range item.layers() {
			for _, line := range item.Block.Lines {
				s.addLine(item.Block, line, layer, m, moving)
			}
		}
	}
}

func (s *Stream) setClips(clips []Clip, m geom.Matrix) {
	if slices.Equal(clips, s.clips) {
		return
	}
	s.numbers(float64(opClip), float64(len(clips)))
	for _, clip := range clips {
		matrix, rect := clip.Matrix.Then(m), clip.Rect
		if !(rect.Width() > 0 && rect.Height() > 0) {
			rect = geom.Rect{}
		} else if isUpright(matrix) {
			matrix, rect = geom.Identity, roundToPixels(matrix.Bounds(rect))
		}
		s.transform(matrix).rect(rect)
	}
	s.matrix, s.clips = geom.Identity, clips
}

func (s *Stream) addBox(b RoundedBox, m geom.Matrix, outlineReplacesFill bool) {
	if b.Rect.Width() > 0 && b.Rect.Height() > 0 {
		s.begin(opBox, m).rect(b.Rect).numbers(b.Radii[:]...).color(b.Fill).color(b.Outline)
		s.numbers(b.OutlineWidth).flag(outlineReplacesFill)
	}
}

func (s *Stream) addImage(img Image, m geom.Matrix) {
	s.begin(opImage, m).numbers(float64(s.Images[img.Source])).rect(img.Rect).numbers(img.Radii[:]...)
	s.numbers(img.Tint[:3]...).numbers(min(img.Tint[model.ChannelA], 1)).flag(img.Hollow)
	source := img.Source.Bounds()
	for _, axis := range [2]axisMapping{
		newAxisMapping(img.Axes[0], img.Rect.Width(), 1/math.Hypot(m.XX, m.YX), source.Dx()),
		newAxisMapping(img.Axes[1], img.Rect.Height(), 1/math.Hypot(m.XY, m.YY), source.Dy()),
	} {
		s.numbers(float64(axis.texels), axis.Length, axis.Margins[0], axis.Margins[1], axis.middleStart, axis.middleEnd)
		s.flag(axis.Tiled).flag(axis.Mirrored)
	}
}

func (s *Stream) addLine(block *typeset.Block, line typeset.PlacedLine, layer glyphLayer, m geom.Matrix, moving bool) {
	if layer.color.A == 0 || len(line.Glyphs) == 0 || !(block.Size > 0) {
		return
	}
	m = geom.Scale(block.Size, block.Size).Then(geom.Translate(line.Origin.Add(layer.offset))).Then(m)
	if !moving && isUpright(m) {
		m.Y0 = math.Round(m.Y0)
	}
	number := s.defineLine(grown[typeset.Line]{line.Line, layer.grow / block.Size}, block.Face)
	s.numbers(float64(opText), float64(number)).transform(m).color(layer.color)
	s.matrix = m
}

func (s *Stream) defineLine(line grown[typeset.Line], face *typeset.Face) int {
	if number, known := s.lines[line]; known {
		return number
	}
	outlines, letters := []float32{0}, []float32{0}
	for _, g := range line.shape.Glyphs {
		x, y := float32(g.At().X), float32(g.At().Y)
		if len(g.Contours) > 0 {
			outlines = append(outlines, float32(s.defineGlyph(grown[typeset.Outline]{g.Outline, line.by})), x, y)
			outlines[0]++
		} else if runes := []rune(g.Letters); len(runes) > 0 {
			letters = append(letters, float32(len(runes)))
			for _, r := range runes {
				letters = append(letters, float32(r))
			}
			letters = append(letters, x, y)
			letters[0]++
		}
	}
	s.definitions = append(s.definitions, float32(opDefineLine), float32(face.Weight), float32(line.by))
	s.definitions = append(append(s.definitions, outlines...), letters...)
	number := len(s.lines)
	s.lines[line] = number
	return number
}

func (s *Stream) defineGlyph(glyph grown[typeset.Outline]) int {
	if _, known := s.glyphs[glyph]; !known {
		contours := glyph.shape.Grown(glyph.by)
		s.definitions = append(s.definitions, float32(opDefineGlyph), float32(len(contours)))
		for _, contour := range contours {
			s.definitions = appendPoints(s.definitions, contour)
		}
		number := len(s.glyphs)
		s.glyphs[glyph] = number
	}
	return s.glyphs[glyph]
}

func appendPoints(list []float32, points []geom.Point) []float32 {
	list = append(list, float32(len(points)))
	for _, p := range points {
		list = append(list, float32(p.X), float32(p.Y))
	}
	return list
}

// begin starts an instruction that paints through a matrix.
func (s *Stream) begin(op operation, m geom.Matrix) *Stream {
	if m != s.matrix {
		s.numbers(float64(opTransform)).transform(m).matrix = m
	}
	return s.numbers(float64(op))
}

func (s *Stream) numbers(numbers ...float64) *Stream {
	for _, n := range numbers {
		s.frame = append(s.frame, float32(n))
	}
	return s
}

func (s *Stream) transform(m geom.Matrix) *Stream {
	return s.numbers(m.XX, m.YX, m.XY, m.YY, m.X0, m.Y0)
}

func (s *Stream) rect(r geom.Rect) *Stream { return s.numbers(r.Min.X, r.Min.Y, r.Width(), r.Height()) }

func (s *Stream) color(c color.NRGBA) *Stream {
	return s.numbers(float64(int(c.R)<<16|int(c.G)<<8|int(c.B)), float64(c.A))
}

func (s *Stream) flag(set bool) *Stream {
	if set {
		return s.numbers(1)
	}
	return s.numbers(0)
}
