package keyedit

import (
	"math"
	"slices"

	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/edit"
)

// leastGap keeps two keys of a channel from having one time.
const leastGap = 1e-3

// Editable reports whether the chosen row has keys that can be changed here.
func (e *Editor) Editable() bool {
	row := e.Row()
	return row != nil && row.File == nil && len(row.Channels) > 0
}

// rewrite returns the edit that gives channels of a row other keys. Change returns false to leave one alone.
func (r *Row) rewrite(name string, change func(channel int, keys []model.Key) ([]model.Key, bool)) edit.Edit {
	curves := slices.Clone(r.curves)
	for i, channel := range r.Channels {
		keys, changed := change(i, slices.Clone(channel.Keys))
		if !changed {
			continue
		}
		for len(curves) <= channel.index {
			curves = append(curves, model.FloatCurve{})
		}
		if curves[channel.index].Keys = keys; len(keys) == 0 {
			curves[channel.index].Keys = nil
		}
	}
	return edit.Batch(name, edit.Set(r.Place, curves))
}

// onKeys returns the edit that changes each channel which has one of some keys. Change is told which those are.
func (r *Row) onKeys(name string, refs []keyRef, change func(keys []model.Key, chosen func(index int) bool) []model.Key) edit.Edit {
	return r.rewrite(name, func(channel int, keys []model.Key) ([]model.Key, bool) {
		if !slices.ContainsFunc(refs, func(ref keyRef) bool { return ref.channel == channel }) {
			return nil, false
		}
		return change(keys, func(index int) bool { return slices.Contains(refs, keyRef{channel, index}) }), true
	})
}

// move returns the edit that moves keys in time, as far as their neighbours and the ends allow, and changes their values.
func (r *Row) move(refs []keyRef, later float64, revalue func(float64) float64) edit.Edit {
	for _, ref := range refs {
		keys := r.Channels[ref.channel].Keys
		room := span{0, r.End}
		if ref.index > 0 && !slices.Contains(refs, keyRef{ref.channel, ref.index - 1}) {
			room.low = keys[ref.index-1].Time + leastGap
		}
		if ref.index < len(keys)-1 && !slices.Contains(refs, keyRef{ref.channel, ref.index + 1}) {
			room.high = keys[ref.index+1].Time - leastGap
		}
		time := keys[ref.index].Time
		later = max(min(0, room.low-time), min(later, max(0, room.high-time)))
	}
	return r.onKeys("Move keys", refs, func(keys []model.Key, chosen func(int) bool) []model.Key {
		moved := curve.Moved(keys, func(i int, key *model.Key) {
			if chosen(i) {
				key.Time, key.Value = curve.Tidy(key.Time+later), curve.Tidy(revalue(key.Value))
			}
		})
		for i := 1; i < len(keys); i++ {
			if easing, ok := r.easingOfLevel(keys[i-1], keys[i]); ok {
				easing.Shape(&moved[i-1], &moved[i])
			}
		}
		return moved
	})
}

// retangent returns keys with their automatic tangents set.
func retangent(keys []model.Key) []model.Key { return curve.Moved(keys, func(int, *model.Key) {}) }

func (e *Editor) apply(change edit.Edit) {
	if e.Editable() {
		_ = e.Apply(change) // the row was made from this document, so its place exists
	}
}

// Retime returns the edit that moves the selected keys, so that the first is at a time of the ruler.
func (e *Editor) Retime(time float64) edit.Edit {
	return e.Row().move(e.selected, time/e.Row().stretch()-e.key(e.selected[0]).Time, func(value float64) float64 { return value })
}

// Value is a number that some of the selected keys are given together.
type Value struct {
	Name   string
	Number float64
	// Set returns the edit that changes it.
	Set func(float64) edit.Edit
}

// Values returns one value for the selected keys or, where those of a pair differ or are apart, one for X and one for Y.
func (e *Editor) Values() (values []Value) {
	if !e.Editable() || len(e.selected) == 0 {
		return nil
	}
	row := *e.Row()
	add := func(name string, refs []keyRef) {
		if len(refs) > 0 {
			set := func(to float64) edit.Edit { return row.move(refs, 0, func(float64) float64 { return to }) }
			values = append(values, Value{name, e.key(refs[0]).Value, set})
		}
	}
	differ := slices.ContainsFunc(e.Selected(), func(key model.Key) bool { return key.Value != e.key(e.selected[0]).Value })
	if len(row.Channels) != 2 || !row.apart && !differ {
		add("Value", slices.Clone(e.selected))
		return values
	}
	for i, channel := range row.Channels {
		add(channel.Name, slices.DeleteFunc(slices.Clone(e.selected), func(ref keyRef) bool { return ref.channel != i }))
	}
	return values
}

// SelectedTime returns the time on the ruler of the first selected key.
func (e *Editor) SelectedTime() float64 {
	return curve.Tidy(e.key(e.selected[0]).Time * e.Row().stretch())
}

// AddKeys gives each channel that shows a key at a time of the ruler, where the curve is now, and selects those keys.
func (e *Editor) AddKeys(time float64) {
	e.putKeys("Add keys", time, func(channel int, at float64) (float64, bool) {
		return e.Row().Channels[channel].At(at), e.shows(channel)
	})
}

// SetColor keys a colour at a time of the ruler.
func (e *Editor) SetColor(time float64, c model.Color) {
	e.putKeys("Set the colour", time, func(channel int, _ float64) (float64, bool) { return c[channel], true })
}

// putKeys gives some channels a value at a time of the ruler, with the key that is there or else a new one.
func (e *Editor) putKeys(name string, time float64, value func(channel int, at float64) (float64, bool)) {
	if !e.Editable() {
		return
	}
	row, at := e.Row(), curve.Tidy(max(0, min(time/e.Row().stretch(), e.Row().End)))
	var put []keyRef
	e.apply(row.rewrite(name, func(channel int, keys []model.Key) ([]model.Key, bool) {
		wanted, ok := value(channel, at)
		if !ok {
			return nil, false
		}
		index := slices.IndexFunc(keys, func(key model.Key) bool { return math.Abs(key.Time-at) < leastGap })
		if index < 0 {
			keys, index = row.Channels[channel].split(keys, at)
		}
		put = append(put, keyRef{channel, index})
		return curve.Moved(keys, func(i int, key *model.Key) {
			if i == index {
				key.Value = curve.Tidy(wanted)
			}
		}), true
	}))
	e.selected = put
}

// split adds a key at a time, such that the curve keeps its shape.
func (c *Channel) split(keys []model.Key, time float64) (with []model.Key, index int) {
	const nudge = 1e-5
	for index < len(keys) && keys[index].Time < time {
		index++
	}
	key := model.Key{Time: time, Value: c.At(time), InterpMode: model.InterpCubic}
	if index > 0 && index < len(keys) {
		if key.InterpMode = keys[index-1].InterpMode; key.InterpMode == model.InterpCubic {
			slope := curve.Tidy((c.At(time+nudge) - c.At(time-nudge)) / (2 * nudge))
			key.TangentMode, key.ArriveTangent, key.LeaveTangent = model.TangentUser, slope, slope
		}
	}
	return slices.Insert(keys, index, key), index
}

// Delete removes the selected keys or, with none, the chosen row.
func (e *Editor) Delete() {
	row, refs := e.Row(), e.selected
	if e.selected = nil; len(refs) == 0 {
		if row != nil && row.Item != "" {
			e.Host.Pick("")
			_ = e.Apply(edit.Remove(row.Item.Parent(), row.Item.Last().Index)) // as in apply
		}
		return
	}
	e.apply(row.onKeys("Delete keys", refs, func(keys []model.Key, chosen func(int) bool) (kept []model.Key) {
		for i, key := range keys {
			if !chosen(i) {
				kept = append(kept, key)
			}
		}
		return retangent(kept)
	}))
}

// targets returns the selected keys or, with none, all that show.
func (e *Editor) targets() []keyRef {
	if len(e.selected) > 0 {
		return e.selected
	}
	return e.shownKeys()
}

// stretches returns the first key of each stretch that an easing is for: those between selected neighbours or else,
// for a key selected by itself, the one that it starts, or ends if it is the last.
func (e *Editor) stretches() (firsts []keyRef) {
	targets := e.targets()
	for _, ref := range targets {
		before, after := keyRef{ref.channel, ref.index - 1}, keyRef{ref.channel, ref.index + 1}
		switch last := ref.index == len(e.Row().Channels[ref.channel].Keys)-1; {
		case slices.Contains(targets, before) && !slices.Contains(targets, after):
		case !last:
			firsts = append(firsts, ref)
		case ref.index > 0:
			firsts = append(firsts, before)
		}
	}
	return firsts
}

// Ease gives the selected stretches an easing or, with no key selected, all of the row's.
func (e *Editor) Ease(easing curve.Easing) {
	e.apply(e.Row().onKeys(easing.Name, e.stretches(), func(keys []model.Key, chosen func(int) bool) []model.Key {
		for i := range keys {
			if chosen(i) {
				easing.Shape(&keys[i], &keys[i+1])
				e.easings[stretchID{e.Row().Place, keys[i].Time, keys[i+1].Time}] = easing
			}
		}
		return keys
	}))
}

// Easing returns the easing that all those stretches have, if there is one.
func (e *Editor) Easing() (common curve.Easing, found bool) {
	for _, ref := range e.stretches() {
		from, to := e.key(ref), e.key(keyRef{ref.channel, ref.index + 1})
		easing, ok := curve.EasingOf(from, to)
		switch {
		case ok && from.Value == to.Value && found:
			// Any easing of a level stretch looks the same.
		case !ok || found && easing != common:
			return curve.Easing{}, false
		default:
			common, found = easing, from.Value != to.Value
		}
	}
	return common, common.Name != ""
}

// SetInterp says how the curve runs on from the selected keys or, with none, from all.
func (e *Editor) SetInterp(mode model.InterpMode) {
	e.restyle("Change interpolation", func(key *model.Key) { key.InterpMode = mode })
}

// SetTangents says who sets those keys' tangents, and makes the keys cubic.
func (e *Editor) SetTangents(mode model.TangentMode) {
	e.restyle("Change tangents", func(key *model.Key) {
		if key.InterpMode, key.TangentMode = model.InterpCubic, mode; mode == model.TangentUser {
			key.ArriveTangent = key.LeaveTangent
		}
	})
}

func (e *Editor) restyle(name string, change func(*model.Key)) {
	e.apply(e.Row().onKeys(name, e.targets(), func(keys []model.Key, chosen func(int) bool) []model.Key {
		for i := range keys {
			if chosen(i) {
				change(&keys[i])
			}
		}
		return retangent(keys)
	}))
}

// ColorAt returns the colour of the chosen row, which must have one, at a time of the ruler.
func (e *Editor) ColorAt(time float64) model.Color { return e.Row().Color(time / e.Row().stretch()) }
