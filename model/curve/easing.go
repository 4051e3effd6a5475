package curve

import (
	"math"

	"wbpsm/model"
)

// Easing is a shape for the stretch between two keys.
type Easing struct {
	Name   string
	Interp model.InterpMode
	// leave and arrive are the slopes at the two ends, as multiples of the straight line's.
	leave, arrive float64
}

// overshoot is the slope that carries a cubic a tenth past its end.
const overshoot = 4.70158

// The easings.
var (
	Hold       = Easing{Name: "Hold", Interp: model.InterpConstant}
	Linear     = Easing{Name: "Linear", Interp: model.InterpLinear}
	EaseInOut  = Easing{"Ease in and out", model.InterpCubic, 0, 0}
	EaseIn     = Easing{"Ease in", model.InterpCubic, 0, 3}
	EaseOut    = Easing{"Ease out", model.InterpCubic, 3, 0}
	Overshoot  = Easing{"Overshoot", model.InterpCubic, overshoot, 0}
	Anticipate = Easing{"Anticipate", model.InterpCubic, 0, overshoot}

	Easings = []Easing{Hold, Linear, EaseInOut, EaseIn, EaseOut, Overshoot, Anticipate}
)

// Tidy rounds away the noise of arithmetic, so that files stay readable.
func Tidy(x float64) float64 {
	if math.Abs(x) >= 1e9 {
		return x
	}
	return math.Round(x*1e6)/1e6 + 0
}

func slopeBetween(from, to *model.Key) float64 {
	return (to.Value - from.Value) / max(1e-6, to.Time-from.Time)
}

// Shape gives the stretch between two keys the easing. Their other sides stay as they are.
func (e Easing) Shape(from, to *model.Key) {
	if from.InterpMode = e.Interp; e.Interp != model.InterpCubic {
		return
	}
	slope := slopeBetween(from, to)
	from.TangentMode, to.TangentMode = model.TangentBreak, model.TangentBreak
	from.LeaveTangent, to.ArriveTangent = Tidy(e.leave*slope), Tidy(e.arrive*slope)
	from.TangentWeightMode &^= model.WeightedLeave
	to.TangentWeightMode &^= model.WeightedArrive
}

// EasingOf returns the easing that the stretch between two keys has, if it has one. Automatic tangents are none.
func EasingOf(from, to model.Key) (Easing, bool) {
	slope := slopeBetween(&from, &to)
	near := func(tangent, multiple float64) bool {
		return math.Abs(tangent-multiple*slope) <= 1e-5+1e-3*math.Abs(slope)
	}
	byHand := from.TangentMode == model.TangentBreak && to.TangentMode == model.TangentBreak &&
		from.TangentWeightMode&model.WeightedLeave == 0 && to.TangentWeightMode&model.WeightedArrive == 0
	for _, e := range Easings {
		if e.Interp == from.InterpMode && (e.Interp != model.InterpCubic || byHand && near(from.LeaveTangent, e.leave) && near(to.ArriveTangent, e.arrive)) {
			return e, true
		}
	}
	return Easing{}, false
}

// Moved returns keys after move has changed their times or values, but not their order.
// Each stretch keeps its easing, and automatic tangents follow.
func Moved(keys []model.Key, move func(index int, key *model.Key)) []model.Key {
	moved := append([]model.Key(nil), keys...)
	for i := range moved {
		move(i, &moved[i])
	}
	moved = AutoTangents(moved)
	for i := 1; i < len(keys); i++ {
		if easing, ok := EasingOf(keys[i-1], keys[i]); ok {
			easing.Shape(&moved[i-1], &moved[i])
		}
	}
	return moved
}
