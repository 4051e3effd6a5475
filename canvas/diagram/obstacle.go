package diagram

import "wbpsm/model/geom"

// mostPapers is how many notes and comments wires go around. Beyond it, setting every comment's text would slow a drag.
const mostPapers = 200

// filePapers finds where the notes and the comments are.
func (d *Diagram) filePapers() {
	var papers []geom.Rect
	if len(d.Notes)+len(d.commented) <= mostPapers {
		papers = append(papers, d.Notes...)
		for _, index := range d.commented {
			r, _ := d.Comment(index)
			papers = append(papers, r)
		}
	}
	d.papers = newGrid(papers)
}

// obstacles is what a wire goes around: the nodes and, if there is a grid of them, the notes and the comments.
type obstacles struct{ nodes, papers *grid }

// along returns one that a segment comes within a margin of.
func (o obstacles) along(a, b geom.Point, margin float64) (geom.Rect, bool) {
	if hit := o.nodes.firstAlong(a, b, margin); hit >= 0 {
		return o.nodes.nodes[hit], true
	}
	if o.papers != nil {
		if hit := o.papers.firstAlong(a, b, margin); hit >= 0 {
			return o.papers.nodes[hit], true
		}
	}
	return geom.Rect{}, false
}

// inTheWay returns what a wire should try to go around, best first, or nothing if its path is clear.
// A note may lie beneath the wire's own card, so that there is no way around it.
func (d *Diagram) inTheWay(path []geom.Point, l *link, margin float64) []obstacles {
	all, cards, hasPapers := obstacles{&d.grid, &d.papers}, obstacles{nodes: &d.grid}, len(d.papers.nodes) > 0
	switch throughCard := d.grid.crosses(path, margin, l.from, l.to); {
	case throughCard && hasPapers:
		return []obstacles{all, cards}
	case throughCard:
		return []obstacles{cards}
	case hasPapers && d.papers.crosses(path, margin, -1, -1):
		return []obstacles{all}
	}
	return nil
}
