package posediff

import (
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// These are the limits of WCAG 2.3.1. A flash is a pair of opposite changes, and a second may have three.
const (
	maxChanges = 6
	// A change of relative luminance counts from minLuminanceChange, if the darker side is below maxDarkLuminance.
	minLuminanceChange, maxDarkLuminance = 0.1, 0.8
	// A red is saturated if R is minRedShare of R + G + B. A change of R − G − B then counts from minRedChange.
	minRedShare, minRedChange = 0.8, 20.0 / 320
	// The field of view is a third of the screen each way, and a quarter of it may flash.
	fieldColumns, fieldRows = columns / 3, rows / 3
	maxFlashingCells        = fieldColumns * fieldRows / 4
)

// The screen is measured at the centres of a grid of cells.
const columns, rows = 48, 27

// FlashMeter watches the frames of a widget for flashing that WCAG 2.3.1 does not allow.
type FlashMeter struct {
	comparer *Comparer
	fps      int
	frame    int
	// cells holds colours that are multiplied by their opacity.
	cells [columns * rows]model.Color
	// The game behind the widget is unknown, so each cell has its luminance over black and over white, and then its red.
	signals [columns * rows][3]signal
}

// NewFlashMeter returns a meter for frames that come at a rate.
func (c *Comparer) NewFlashMeter(fps int) *FlashMeter { return &FlashMeter{comparer: c, fps: fps} }

// Flashing is too many flashes within a second.
type Flashing struct {
	PerSecond float64
	// Area is the fraction of the screen that flashes.
	Area float64
	// Previous is the number of the frame, counted from 0, at which the change before the last one was made.
	Previous int
}

// Add takes the next frame, and reports whether the widget has now flashed too often.
func (m *FlashMeter) Add(looks []model.Look) (found Flashing, flashes bool) {
	m.paint(looks)
	var flashing [columns * rows]bool
	for i, cell := range m.cells {
		luminance, red := cell.Luminance(), 0.0
		if cell[0] >= minRedShare*(cell[0]+cell[1]+cell[2]) {
			red = cell[0] - cell[1] - cell[2]
		}
		signals := &m.signals[i]
		signals[0].add(m.frame, luminance, minLuminanceChange, maxDarkLuminance)
		signals[1].add(m.frame, luminance+1-cell[model.ChannelA], minLuminanceChange, maxDarkLuminance)
		signals[2].add(m.frame, red, minRedChange, math.Inf(1))
		for j := range signals {
			// One frame is allowed for the rounding of the changes to frames.
			if s := &signals[j]; !flashing[i] && s.count > maxChanges && m.frame-s.frames[0] < m.fps-1 {
				flashing[i] = true
				found.Area += 1.0 / (columns * rows)
				found.PerSecond = max(found.PerSecond, float64(maxChanges/2*m.fps)/float64(s.frames[maxChanges]-s.frames[0]))
				found.Previous = s.frames[maxChanges-1]
			}
		}
	}
	m.frame++
	return found, found.Area > 0 && fillsField(&flashing)
}

// fillsField reports whether too many cells flash in any one field of view.
func fillsField(flashing *[columns * rows]bool) bool {
	for top := range rows - fieldRows + 1 {
		for left := range columns - fieldColumns + 1 {
			count := 0
			for i := range fieldColumns * fieldRows {
				if flashing[(top+i/fieldColumns)*columns+left+i%fieldColumns] {
					count++
				}
			}
			if count > maxFlashingCells {
				return true
			}
		}
	}
	return false
}

func (m *FlashMeter) paint(looks []model.Look) {
	c := m.comparer
	c.draw(looks, &c.first)
	slices.SortFunc(c.first.shapes, func(a, b shape) int { return a.command - b.command })
	clear(m.cells[:])
	width, height := c.screen.Width()/columns, c.screen.Height()/rows
	for i := range c.first.shapes {
		s := &c.first.shapes[i]
		command := &c.first.list.Commands[s.command]
		fill, _ := c.fillOf(command)
		alpha, r := min(fill[model.ChannelA], 1), intersect(s.bounds(), c.screen).Moved(c.screen.Min.Mul(-1))
		inverse, ok := command.Matrix.Invert()
		if !ok || !(alpha > 0) || !(area(r) > 0) {
			continue
		}
		fill[model.ChannelA] = 1
		for row := int(math.Round(r.Min.Y / height)); row < int(math.Round(r.Max.Y/height)); row++ {
			for column := int(math.Round(r.Min.X / width)); column < int(math.Round(r.Max.X/width)); column++ {
				centre := c.screen.Min.Add(geom.Pt((float64(column)+0.5)*width, (float64(row)+0.5)*height))
				if cell := &m.cells[row*columns+column]; command.Rect.Contains(inverse.Apply(centre)) {
					for channel, value := range fill {
						cell[channel] += (max(0, min(value, 1)) - cell[channel]) * alpha
					}
				}
			}
		}
	}
}

// signal counts the changes of direction of one measure of one cell.
type signal struct {
	// low and high are the extremes since the last change, whose direction is given by rising.
	low, high float64
	rising    bool
	// frames holds when the latest changes were made, the last one last.
	frames [maxChanges + 1]int
	count  int
}

func (s *signal) add(frame int, value, minChange, maxDark float64) {
	if frame == 0 {
		s.low, s.high = value, value
	}
	s.low, s.high = min(s.low, value), max(s.high, value)
	rises := (s.count == 0 || !s.rising) && value-s.low >= minChange && s.low < maxDark
	falls := (s.count == 0 || s.rising) && s.high-value >= minChange && value < maxDark
	if rises || falls {
		copy(s.frames[:], s.frames[1:])
		s.low, s.high, s.rising, s.frames[maxChanges] = value, value, rises, frame
		s.count++
	}
}
