package keyedit

import (
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
)

// A level stretch cannot tell which easing it was given, and a key passes through level on its way from a fade-out to a
// fade-in. So the editor remembers the easings that it has seen.

// stretchID is the time between two keys of a row, in any of its channels.
type stretchID struct {
	row      model.Path
	from, to float64
}

// noteEasings remembers the easing of each stretch that shows one, and lets the rows ask for them.
func (e *Editor) noteEasings() {
	if e.easings == nil {
		e.easings = map[stretchID]curve.Easing{}
	}
	for r := range e.sheet.Rows {
		row := &e.sheet.Rows[r]
		row.easings = e.easings
		for _, channel := range slices.Backward(row.Channels) {
			for i := 1; i < len(channel.Keys); i++ {
				if from, to := channel.Keys[i-1], channel.Keys[i]; from.Value != to.Value {
					e.easings[stretchID{row.Place, from.Time, to.Time}], _ = curve.EasingOf(from, to)
				}
			}
		}
	}
}

// easingOfLevel returns, for a level stretch that has an easing, the one that it or another channel last showed there.
func (r *Row) easingOfLevel(from, to model.Key) (curve.Easing, bool) {
	own, _ := curve.EasingOf(from, to)
	seen := r.easings[stretchID{r.Place, from.Time, to.Time}]
	return seen, from.Value == to.Value && own == curve.EaseInOut && seen.Name != ""
}
