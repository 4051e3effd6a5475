package export

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"time"
)

// gifWriter writes a looping GIF one frame at a time. A frame holds only the pixels that changed, and has its own palette.
// If nothing changed, the previous frame is shown for longer.
//
// Package image/gif encodes each frame, but cannot stream: gif.EncodeAll needs every frame in memory at once. For
// a six-second clip that was 48 times the size of the file, and at the limits of length and size it would be 25 GB.
type gifWriter struct {
	out     []byte
	latest  *image.RGBA
	pending *image.Paletted
	shown   time.Duration
}

// gifHeader is the length of a GIF's signature and screen descriptor.
const gifHeader = 13

func newGIFWriter(size image.Point) animationWriter {
	const loopForever = "\x21\xFF\x0BNETSCAPE2.0\x03\x01\x00\x00\x00"
	out := binary.LittleEndian.AppendUint16([]byte("GIF89a"), uint16(size.X))
	out = binary.LittleEndian.AppendUint16(out, uint16(size.Y))
	return &gifWriter{out: append(out, "\x00\x00\x00"+loopForever...), latest: image.NewRGBA(image.Rectangle{Max: size})}
}

// add appends an opaque image that is shown for a time.
func (w *gifWriter) add(img *image.RGBA, length time.Duration) error {
	if area := changedArea(w.latest, img); !area.Empty() {
		if err := w.flush(); err != nil {
			return err
		}
		w.pending = deltaFrame(w.latest, img, area)
		copy(w.latest.Pix, img.Pix)
	}
	w.shown += length
	return nil
}

// flush encodes the pending frame as a one-frame GIF, and appends it without its header and trailer.
func (w *gifWriter) flush() error {
	if w.pending == nil {
		return nil
	}
	var single bytes.Buffer
	if err := gif.EncodeAll(&single, &gif.GIF{
		Image: []*image.Paletted{w.pending}, Delay: []int{int(w.shown / (10 * time.Millisecond))}, Disposal: []byte{gif.DisposalNone},
		Config: image.Config{Width: w.latest.Rect.Dx(), Height: w.latest.Rect.Dy()},
	}); err != nil {
		return err
	}
	w.out = append(w.out, single.Bytes()[gifHeader:single.Len()-1]...)
	w.pending, w.shown = nil, 0
	return checkAnimationSize(len(w.out))
}

func (w *gifWriter) finish() ([]byte, error) {
	const trailer = ';'
	err := w.flush()
	return append(w.out, trailer), err
}

func rgbaAt(pixels []byte, offset int) packedColor {
	return packedColor(binary.LittleEndian.Uint32(pixels[offset:]))
}

func changedArea(before, after *image.RGBA) (area image.Rectangle) {
	for y := range after.Rect.Dy() {
		old, row := before.Pix[y*after.Stride:][:after.Stride], after.Pix[y*after.Stride:][:after.Stride]
		if bytes.Equal(old, row) {
			continue
		}
		left, right := 0, after.Rect.Dx()
		for rgbaAt(old, 4*left) == rgbaAt(row, 4*left) {
			left++
		}
		for rgbaAt(old, 4*right-4) == rgbaAt(row, 4*right-4) {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	return area
}

// deltaFrame returns an area of the new image as a frame that is transparent wherever the pixels did not change.
func deltaFrame(before, after *image.RGBA, area image.Rectangle) *image.Paletted {
	// runs visits each run of changed pixels of one colour. Flat fills make these long, which saves map lookups.
	runs := func(visit func(c packedColor, at, length int)) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			old, row := before.Pix[after.PixOffset(area.Min.X, y):], after.Pix[after.PixOffset(area.Min.X, y):]
			for x := 0; x < area.Dx(); {
				c, start := rgbaAt(row, 4*x), x
				for x < area.Dx() && rgbaAt(row, 4*x) == c && rgbaAt(old, 4*x) != c {
					x++
				}
				if x == start {
					x++
				} else {
					visit(c, (y-area.Min.Y)*area.Dx()+start, x-start)
				}
			}
		}
	}
	counts := map[packedColor]int{}
	runs(func(c packedColor, _, length int) { counts[c] += length })
	const maxColors = 255
	var exact map[packedColor]bool
	if len(counts) > maxColors {
		exact = flatColors(after)
	}
	colors, indexes := quantize(counts, exact, maxColors)
	frame := image.NewPaletted(area, append(color.Palette{color.RGBA{}}, colors...))
	runs(func(c packedColor, at, length int) {
		index := indexes[c] + 1
		for i := range length {
			frame.Pix[at+i] = index
		}
	})
	return frame
}
