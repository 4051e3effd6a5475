package export

import (
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"
	"math/bits"
	"slices"
	"time"
)

// This file decides what each frame of a WebP holds. Flat art is small without any loss, and painted art in motion is not. So a frame
// is lossless if that fits the time for which it shows. A picture that has come to rest has much time, and is then made exact again.

const (
	// blockSide is the size of the blocks in which WebP's lossy compression works.
	blockSide = 16
	// A lossless frame may take about losslessRate bytes for each second that it shows, or minLosslessBytes if that is more.
	losslessRate     = 250_000
	minLosslessBytes = 8_000
	// A lossy frame leaves out a block whose channels are this near, on average and at most, to what the block was last drawn from.
	// The compression itself is off by as much, and a slowly drifting sky would otherwise be drawn again in every frame.
	meanTolerance, peakTolerance = 1.5, 14
)

// deltaImage is a rectangle of the picture that has changed.
type deltaImage struct {
	pixels   *image.NRGBA
	lossless bool
	// blends lets the previous frame show through transparent pixels. Otherwise the pixels replace the whole rectangle.
	blends bool
}

// deltaBuilder compares each image with what the frames so far have drawn.
type deltaBuilder struct {
	// before holds, for each pixel, the colour that it was last drawn from.
	before *image.RGBA
	// inexact holds the blocks that a lossy frame drew last.
	inexact blockSet
}

// blockSet is a set of the picture's blocks.
type blockSet struct {
	columns int
	members []bool
}

func newBlockSet(size image.Point) blockSet {
	columns := (size.X + blockSide - 1) / blockSide
	return blockSet{columns, make([]bool, columns*((size.Y+blockSide-1)/blockSide))}
}

// at returns the place of the block that holds a pixel.
func (s blockSet) at(x, y int) *bool { return &s.members[y/blockSide*s.columns+x/blockSide] }

// has reports whether a pixel lies in one of the set's blocks. The pixel may be outside the picture.
func (s blockSet) has(x, y int) bool {
	return x >= 0 && y >= 0 && x < s.columns*blockSide && y/blockSide*s.columns < len(s.members) && *s.at(x, y)
}

func (s blockSet) bounds() (area image.Rectangle) {
	for i, member := range s.members {
		if corner := image.Pt(i%s.columns, i/s.columns).Mul(blockSide); member {
			area = area.Union(image.Rect(0, 0, blockSide, blockSide).Add(corner))
		}
	}
	return area
}

// pixelTest selects some pixels of the picture.
type pixelTest func(x, y int) bool

// next returns the frame that turns the previous image into img, which shows for a time.
func (d *deltaBuilder) next(img *image.RGBA, length time.Duration) deltaImage {
	area, isFirst := img.Rect, d.before == nil
	if isFirst {
		d.before, d.inexact = image.NewRGBA(area), newBlockSet(area.Size())
	} else if area = changedArea(d.before, img); area.Empty() {
		area = image.Rect(0, 0, 1, 1) // a frame cannot be empty
	}
	changed := func(x, y int) bool {
		return isFirst || rgbaAt(img.Pix, img.PixOffset(x, y)) != rgbaAt(d.before.Pix, img.PixOffset(x, y))
	}
	budget := max(minLosslessBytes, int(losslessRate*length.Seconds()))
	if stale := d.inexact.bounds().Intersect(img.Rect); !stale.Empty() {
		changedOrStale := func(x, y int) bool { return *d.inexact.at(x, y) || changed(x, y) }
		if frame, fits := losslessDelta(img, area.Union(stale), changedOrStale, budget); fits {
			clear(d.inexact.members)
			copy(d.before.Pix, img.Pix)
			return frame
		}
	}
	frame, fits := losslessDelta(img, area, changed, budget)
	if fits {
		copy(d.before.Pix, img.Pix)
	} else {
		frame = d.lossyDelta(img, area, isFirst)
	}
	// The first frame is drawn over the last when the loop starts again.
	frame.blends = frame.blends && !isFirst
	return frame
}

// losslessDelta returns the wanted pixels of an area as a lossless frame, unless that seems to need more bytes than the budget.
func losslessDelta(img *image.RGBA, area image.Rectangle, wanted pixelTest, budget int) (_ deltaImage, fits bool) {
	area.Min = image.Pt(area.Min.X&^1, area.Min.Y&^1) // a frame starts at an even pixel
	blends := allOpaque(img, area, wanted)
	if !blends {
		wanted = func(_, _ int) bool { return true }
	}
	if !fitsLossless(img, area, wanted, budget) {
		return deltaImage{}, false
	}
	frame := deltaImage{pixels: straightCopy(img, area), lossless: true, blends: blends}
	for x, y := range pixelsOf(area) {
		if !wanted(x, y) {
			frame.pixels.SetNRGBA(x, y, color.NRGBA{})
		}
	}
	return frame, true
}

// lossyDelta returns the blocks of an area that have changed visibly, or all of them, as a lossy frame.
func (d *deltaBuilder) lossyDelta(img *image.RGBA, area image.Rectangle, all bool) deltaImage {
	blocks := newBlockSet(img.Rect.Size())
	for block := range blocksOf(area, img.Rect) {
		*blocks.at(block.Min.X, block.Min.Y) = all || differsVisibly(d.before, img, block)
	}
	if blocks.bounds().Empty() {
		*blocks.at(area.Min.X, area.Min.Y) = true // a frame cannot be empty
	}
	area = blocks.bounds().Intersect(img.Rect)
	frame := deltaImage{pixels: straightCopy(img, area), blends: allOpaque(img, area, blocks.has)}
	for block := range blocksOf(area, img.Rect) {
		x, y := block.Min.X, block.Min.Y
		if !frame.blends || blocks.has(x, y) {
			*d.inexact.at(x, y) = true
			draw.Draw(d.before, block, img, block.Min, draw.Src)
			continue
		}
		// Colour bleeds across the edges of blocks, so a transparent block beside a drawn one keeps its colours.
		isBeside := blocks.has(x-1, y) || blocks.has(x+blockSide, y) || blocks.has(x, y-1) || blocks.has(x, y+blockSide)
		for x, y := range pixelsOf(block) {
			pixel := frame.pixels.Pix[frame.pixels.PixOffset(x, y):][:4]
			if pixel[3] = 0; !isBeside {
				clear(pixel)
			}
		}
	}
	return frame
}

func differsVisibly(before, after *image.RGBA, block image.Rectangle) bool {
	total := 0
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for at, end := after.PixOffset(block.Min.X, y), after.PixOffset(block.Max.X, y); at < end; at++ {
			difference := int(max(before.Pix[at], after.Pix[at]) - min(before.Pix[at], after.Pix[at]))
			if total += difference; difference > peakTolerance {
				return true
			}
		}
	}
	return float64(total) > meanTolerance*3*float64(block.Dx()*block.Dy())
}

// blocksOf yields the blocks of a picture that an area touches.
func blocksOf(area, picture image.Rectangle) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for y := area.Min.Y - area.Min.Y%blockSide; y < area.Max.Y; y += blockSide {
			for x := area.Min.X - area.Min.X%blockSide; x < area.Max.X; x += blockSide {
				if !yield(image.Rect(x, y, x+blockSide, y+blockSide).Intersect(picture)) {
					return
				}
			}
		}
	}
}

// allOpaque reports whether the wanted pixels hide what was there before, so that they can be drawn over it.
func allOpaque(img *image.RGBA, area image.Rectangle, wanted pixelTest) bool {
	for x, y := range pixelsOf(area) {
		if img.Pix[img.PixOffset(x, y)+3] != math.MaxUint8 && wanted(x, y) {
			return false
		}
	}
	return true
}

// fitsLossless estimates the compressed size of the wanted pixels, from how far each is from what its neighbours predict.
func fitsLossless(img *image.RGBA, area image.Rectangle, wanted pixelTest, budget int) bool {
	left := 8 * budget
	for x, y := range pixelsOf(area) {
		if x == 0 || y == 0 || !wanted(x, y) {
			continue
		}
		for at, channel := img.PixOffset(x, y), 0; channel < 4; at, channel = at+1, channel+1 {
			miss := int(img.Pix[at]) - int(img.Pix[at-4]) - int(img.Pix[at-img.Stride]) + int(img.Pix[at-img.Stride-4])
			left -= bits.Len(uint(max(miss, -miss)))
		}
		if left < 0 {
			return false
		}
	}
	return true
}

// straightCopy returns an area of an image with colours that are not multiplied by their alpha, as WebP holds them.
func straightCopy(img *image.RGBA, area image.Rectangle) *image.NRGBA {
	straight := image.NewNRGBA(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := straight.Pix[straight.PixOffset(area.Min.X, y):][:straight.Stride]
		copy(row, img.Pix[img.PixOffset(area.Min.X, y):])
		for pixel := range slices.Chunk(row, 4) {
			if alpha := int(pixel[3]); alpha > 0 && alpha < math.MaxUint8 {
				for i, level := range pixel[:3] {
					pixel[i] = uint8(min(math.MaxUint8, (int(level)*math.MaxUint8+alpha/2)/alpha))
				}
			}
		}
	}
	return straight
}

func pixelsOf(area image.Rectangle) iter.Seq2[int, int] {
	return func(yield func(x, y int) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(x, y) {
					return
				}
			}
		}
	}
}
