package arrange

import "math"

// What a layout pays for its flaws. The prices of length and of pointing left depend on the mode.
const (
	crossingCost = 100
	// throughCost is paid for each card that a line passes through.
	throughCost = 130
	// slantCost is paid by a line that follows neither a row nor a column, and uprightCost by one in a column.
	slantCost, uprightCost = 16, 30
	// strayCost is paid by a card for each row from the middle, and offScreenCost for each beyond a screen's shape.
	strayCost, offScreenCost = 2, 16
	// shortfallCost is paid for each one-way line by which fewer than two thirds point right.
	shortfallCost = 400
)

// lineCost prices the line from a card to a neighbour that is some way off, whatever else is near.
func (s style) lineCost(dx, dy int, h heading) int {
	// A square root is rounded the same way everywhere.
	length := int64(math.Sqrt(float64(int64(dx)*int64(dx) + int64(dy)*int64(dy))))
	cost := int(length * int64(s.stepCost) / int64(s.pitchX()))
	switch {
	case dx == 0:
		cost += uprightCost + s.stepCost/4
	case dy != 0:
		cost += slantCost
	}
	if h != bothWays && dx*int(h) <= 0 {
		cost += s.backCost
	}
	return cost
}

// segment is a link's straight line, in cells. The zero segment cuts nothing.
type segment struct{ x, y, dx, dy int32 }

func segmentOf(from, to cell) segment {
	return segment{int32(from.x), int32(from.y), int32(to.x - from.x), int32(to.y - from.y)}
}

// crossings counts the segments that cut s. Ones that share an end with it or only touch it do not.
func (s segment) crossings(others []segment) int {
	var count int64
	dx, dy := int64(s.dx), int64(s.dy)
	for _, o := range others {
		x, y, ox, oy := int64(o.x-s.x), int64(o.y-s.y), int64(o.dx), int64(o.dy)
		turn, side, otherSide := dx*oy-dy*ox, dx*y-dy*x, ox*y-oy*x
		// Each product is negative when one segment's ends lie on either side of the other. A branch would be slower.
		count -= (side * (side + turn)) & (otherSide * (otherSide + turn)) >> 63
	}
	return int(count)
}

// cellsPassed returns the cells, other than its ends, whose cards the line from the origin to a cell would enter.
// A card that it cuts through the centre is listed twice, since touching that card's lines hides crossings with them.
func (s style) cellsPassed(to cell) (passed []cell) {
	// A line this near a card leaves no room for a wire.
	const margin = 1
	reach := (CardWidth/2+margin)*abs(to.y)*s.pitchY() + (CardHeight/2+margin)*to.x*s.pitchX()
	reach = ceilDiv(reach, s.pitchX()*s.pitchY())
	for x := 0; x <= to.x; x++ {
		low, high := min(0, to.y), max(0, to.y)
		if to.x > 0 {
			low, high = max(low, floorDiv(x*to.y-reach, to.x)+1), min(high, ceilDiv(x*to.y+reach, to.x)-1)
		}
		for y := low; y <= high; y++ {
			if c := (cell{x, y}); c != (cell{}) && c != to {
				passed = append(passed, c)
				if x*to.y == y*to.x {
					passed = append(passed, c)
				}
			}
		}
	}
	return passed
}
