package edit

import (
	"math"

	"wbpsm/model"
	"wbpsm/model/field"
)

// A new button's hovered and pressed brushes are shades of its main brush. They are ordinary brushes in the file, as Unreal needs them to
// be. Each follows the main brush for as long as it is still that shade of it, and so until the designer changes it.

// hoveredShade returns a lighter copy of a brush, or a slightly darker one if it is almost white.
func hoveredShade(main model.Brush) *model.Brush {
	const almostWhite = 0.8
	if min(main.Fill[0], main.Fill[1], main.Fill[2]) > almostWhite {
		return shade(main, func(level float64) float64 { return level * 0.8 })
	}
	return shade(main, func(level float64) float64 { return max(level, min(1, level*1.3+0.03)) })
}

// pressedShade returns a darker copy of a brush.
func pressedShade(main model.Brush) *model.Brush {
	return shade(main, func(level float64) float64 { return level * 0.6 })
}

// shade changes the red, green and blue of a brush that has a Fill. It rounds them, to keep the file readable.
func shade(brush model.Brush, change func(level float64) float64) *model.Brush {
	if brush.Fill != (model.Color{}) {
		for channel := range model.ChannelA {
			brush.Fill[channel] = math.Round(change(brush.Fill[channel])*1e4) / 1e4
		}
	}
	return &brush
}

// withShadesFollowing returns a changed part, with new shades in place of those of the main brush that it had before.
func withShadesFollowing(part *model.Part, before model.Brush) *model.Part {
	follow := func(brush *model.Brush, shadeOf func(model.Brush) *model.Brush) *model.Brush {
		if brush != nil && *brush == *shadeOf(before) {
			return shadeOf(part.Brush())
		}
		return brush
	}
	next := *part
	next.HoveredBrush, next.PressedBrush = follow(part.HoveredBrush, hoveredShade), follow(part.PressedBrush, pressedShade)
	return &next
}

// startingBrush returns what a control's brush for one state starts as when it is added, or nil if the slot holds no such brush.
func startingBrush(slot field.Slot) *model.Brush {
	part, isPart := slot.Owner.Interface().(model.Part)
	if !isPart || part.Brush() == (model.Brush{}) {
		return nil
	}
	switch slot.Field.Name {
	case "HoveredBrush":
		return hoveredShade(part.Brush())
	case "PressedBrush":
		return pressedShade(part.Brush())
	case "DisabledBrush":
		return new(part.Brush())
	}
	return nil
}
