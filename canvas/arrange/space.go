package arrange

import (
	"cmp"
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/geom"
)

// clearance is the least room that a new card leaves around itself, for a wire to pass.
const clearance = 24

// space knows which parts of the canvas are taken by cards and notes, which may stand anywhere.
type space struct {
	pitch   geom.Point
	buckets map[cell][]geom.Rect
	// vast holds the notes that would fill too many buckets.
	vast   []geom.Rect
	bounds geom.Rect
	used   bool
	// nearby lists whole steps of the lattice, shortest first.
	nearby []geom.Point
	// spare is the top left of the rows below everything, and spared how many cards went there.
	spare  geom.Point
	spared int
}

func newSpace(def *model.Definition, s style) *space {
	room := &space{pitch: geom.Pt(float64(s.pitchX()), float64(s.pitchY())), buckets: map[cell][]geom.Rect{}}
	const columns, rows = 4, 8
	// Among steps of equal length, down and right come first.
	for y := rows; y >= -rows; y-- {
		for x := columns; x >= -columns; x-- {
			room.nearby = append(room.nearby, geom.Pt(float64(x*s.pitchX()), float64(y*s.pitchY())))
		}
	}
	slices.SortStableFunc(room.nearby, func(a, b geom.Point) int { return cmp.Compare(a.Dot(a), b.Dot(b)) })
	// A note is never drawn smaller than this.
	const leastWidth, leastHeight = 80, 40
	for _, note := range def.Layout.Notes {
		corner, size := whole(geom.Pt(note.X, note.Y)), whole(geom.Pt(note.Width, note.Height))
		room.add(geom.XYWH(corner.X, corner.Y, max(size.X, leastWidth), max(size.Y, leastHeight)))
	}
	return room
}

// footprint returns a card's rectangle, which for the initial state includes the room for the Entry pill.
func footprint(corner geom.Point, isInitial bool) geom.Rect {
	r := geom.XYWH(corner.X, corner.Y, CardWidth, CardHeight)
	if isInitial {
		r.Min.X -= entryRoom - clearance
	}
	return r
}

func bucketsOf(r geom.Rect) (first, last cell) {
	const side = 512
	of := func(p geom.Point) cell { return cell{int(math.Floor(p.X / side)), int(math.Floor(p.Y / side))} }
	return of(r.Min), of(r.Max)
}

func (s *space) take(corner geom.Point, isInitial bool) { s.add(footprint(corner, isInitial)) }

func (s *space) add(r geom.Rect) {
	if !s.used {
		s.bounds, s.used = r, true
	}
	s.bounds = s.bounds.Union(r)
	const mostBuckets = 8
	first, last := bucketsOf(r)
	if last.x-first.x > mostBuckets || last.y-first.y > mostBuckets {
		s.vast = append(s.vast, r)
		return
	}
	for x := first.x; x <= last.x; x++ {
		for y := first.y; y <= last.y; y++ {
			s.buckets[cell{x, y}] = append(s.buckets[cell{x, y}], r)
		}
	}
}

// touches reports whether something that overlaps a rectangle also passes a test.
func (s *space) touches(r geom.Rect, test func(geom.Rect) bool) bool {
	hits := func(taken geom.Rect) bool { return r.Overlaps(taken) && test(taken) }
	first, last := bucketsOf(r)
	for x := first.x; x <= last.x; x++ {
		for y := first.y; y <= last.y; y++ {
			if slices.ContainsFunc(s.buckets[cell{x, y}], hits) {
				return true
			}
		}
	}
	return slices.ContainsFunc(s.vast, hits)
}

func (s *space) isFree(corner geom.Point, isInitial bool) bool {
	return !s.touches(footprint(corner, isInitial).Grow(clearance), func(geom.Rect) bool { return true })
}

// fit moves cards together, by as little as it can, to where all are free. It reports whether there is such a place.
func (s *space) fit(corners []geom.Point, initial int) ([]geom.Point, bool) {
steps:
	for _, step := range s.nearby {
		for i, corner := range corners {
			if !s.isFree(corner.Add(step), i == initial) {
				continue steps
			}
		}
		return shifted(corners, step), true
	}
	return nil, false
}

// makeWay moves a whole layout, if it must, to where it covers nothing.
func (s *space) makeWay(corners []geom.Point, initial int) []geom.Point {
	if moved, fits := s.fit(corners, initial); fits {
		return moved
	}
	return shifted(corners, geom.Pt(0, s.below().Y))
}

// settle takes free places for cards: in their formation if it fits nearby, or else each on its own.
func (s *space) settle(corners []geom.Point, initial int) []geom.Point {
	settled, fits := s.fit(corners, initial)
	if !fits {
		settled = slices.Clone(corners)
	}
	// Cards that are free where they are go first, so that one that must move displaces no other.
	var blocked []int
	for i, corner := range settled {
		if fits || s.isFree(corner, i == initial) {
			s.take(corner, i == initial)
		} else {
			blocked = append(blocked, i)
		}
	}
	for _, i := range blocked {
		settled[i] = s.nearestFree(settled[i], i == initial)
		s.take(settled[i], i == initial)
	}
	return settled
}

// nearestFree returns a free corner near a wanted one, or below everything if there is none.
func (s *space) nearestFree(wanted geom.Point, isInitial bool) geom.Point {
	for _, step := range s.nearby {
		if s.isFree(wanted.Add(step), isInitial) {
			return wanted.Add(step)
		}
	}
	const columns = 24
	for {
		if s.spared%columns == 0 {
			s.spare = s.below()
		}
		corner := s.spare.Add(geom.Pt(float64(s.spared%columns)*s.pitch.X, 0))
		s.spared++
		if s.isFree(corner, isInitial) {
			return corner
		}
	}
}

// below returns the corner of a card under everything, at the left.
func (s *space) below() geom.Point {
	return geom.Pt(s.bounds.Min.X, s.bounds.Max.Y+s.pitch.Y-CardHeight)
}
