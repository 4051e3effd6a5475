package arrange

import (
	"fmt"
	"math"
	"strings"
)

// Mode is a manner of arranging.
type Mode uint8

// The modes.
const (
	// Flow reads from left to right.
	Flow Mode = iota
	// Compact is tighter and near a screen's shape, and cares less which way transitions point.
	Compact
	// Wide is Flow with more room for wires.
	Wide
)

// style is all that differs between the modes.
type style struct {
	name       string
	gapX, gapY int
	// stepCost is the price of a line one column long, and backCost that of a one-way line that points left.
	stepCost, backCost int
	// tallness is how high a layer may be, as a percentage of the height of a full, screen-shaped block.
	tallness int
	// longestRow is how many columns a part may always have before it is folded into bands.
	longestRow int
	// snakes lets every other band run from right to left. Without it, most one-way lines must point right.
	snakes bool
}

var styles = [...]style{
	Flow:    {name: "flow", gapX: 90, gapY: 40, stepCost: 40, backCost: 120, tallness: 160, longestRow: 12},
	Compact: {name: "compact", gapX: 60, gapY: 32, stepCost: 90, backCost: 30, tallness: 110, longestRow: 4, snakes: true},
	Wide:    {name: "wide", gapX: 170, gapY: 72, stepCost: 36, backCost: 120, tallness: 160, longestRow: 24},
}

// ParseMode returns the mode with a name, in any case.
func ParseMode(name string) (Mode, error) {
	for mode, s := range styles {
		if strings.EqualFold(name, s.name) {
			return Mode(mode), nil
		}
	}
	return Flow, fmt.Errorf("there is no layout mode named %q; choose flow, compact or wide", name)
}

func (m Mode) String() string { return m.style().name }

func (m Mode) style() style {
	if int(m) >= len(styles) {
		return styles[Flow]
	}
	return styles[m]
}

func (s style) pitchX() int { return CardWidth + s.gapX }
func (s style) pitchY() int { return CardHeight + s.gapY }

// The shape of the screen that layouts aim for.
const screenWidth, screenHeight = 16, 10

// screenRows returns the height of a screen-shaped block of some cells.
func (s style) screenRows(cells int) int {
	return 1 + int(math.Sqrt(float64(int64(cells)*int64(s.pitchX()*screenHeight)/int64(s.pitchY()*screenWidth))))
}

// screenSpan measures how far a screen must zoom out to show a block.
func (s style) screenSpan(size cell) int {
	return max(size.x*s.pitchX()*screenHeight, size.y*s.pitchY()*screenWidth)
}
