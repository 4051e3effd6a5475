// Package plot draws a curve as a small chart.
//
// It is part of the application's interior, not of the offered API.
package plot

import (
	"math"
	"strconv"

	"wbpsm/canvas/palette"
	"wbpsm/canvas/scene"
	"wbpsm/model"
	"wbpsm/model/curve"
	"wbpsm/model/geom"
)

const samples = 64

var channelTones = [...]palette.Tone{palette.Red, palette.Green, palette.Accent, palette.Muted}

// Channels returns the channels of its curve that a binding reads.
func Channels(binding model.CurveBinding) []model.Channel {
	if binding.Target.Components() == 1 {
		return []model.Channel{binding.Channel}
	}
	return []model.Channel{model.ChannelR, model.ChannelG, model.ChannelB, model.ChannelA}[:binding.Target.Components()]
}

// Draw charts some channels of a curve from time 0 to time 1, with their keys. All four also show as a strip of colour.
func Draw(c *model.Curve, channels []model.Channel, size geom.Point, colors *palette.Palette) *scene.Scene {
	s := &scene.Scene{Background: colors.Pane}
	s.Add(scene.Box{Rect: geom.Rect{Max: size}, Radius: 6, Fill: colors.Field, Stroke: colors.Border, StrokeWidth: 1})
	if c == nil {
		return s
	}
	var values [samples + 1]model.Color
	sampler, low, high := curve.NewColor(c, false), math.Inf(1), math.Inf(-1)
	for i := range values {
		values[i] = sampler.At(float64(i) / samples)
		for _, channel := range channels {
			low, high = min(low, values[i][channel]), max(high, values[i][channel])
		}
	}
	area := geom.XYWH(44, 13, size.X-58, size.Y-26)
	if len(channels) == len(channelTones) {
		area.Max.Y -= 12
		for i, value := range values[:samples] {
			strip := geom.XYWH(math.Floor(area.Min.X+area.Width()*float64(i)/samples), size.Y-16, math.Ceil(area.Width()/samples)+1, 9)
			s.Add(scene.Box{Rect: strip, Fill: palette.Mix(colors.Field, model.Color{value[0], value[1], value[2], 1}.SRGB(), value[3])})
		}
	}
	at := func(time, value float64) geom.Point {
		share := 0.5
		if high > low {
			share = (value - low) / (high - low)
		}
		return geom.Pt(area.Min.X+time*area.Width(), area.Max.Y-share*area.Height())
	}
	for _, level := range []float64{low, high} {
		s.Add(scene.Line{Points: []geom.Point{at(0, level), at(1, level)}, Width: 1, Color: colors.Border}, scene.Text{
			At: at(0, level).Sub(geom.Pt(8, 0)), Align: 1, Text: strconv.FormatFloat(level, 'g', 3, 64),
			Font: scene.Font{Size: 10}, Color: colors.Tone(palette.Muted),
		})
	}
	for _, channel := range channels {
		line := scene.Line{Width: 1.8, Color: colors.Tone(channelTones[channel])}
		if len(channels) == 1 {
			line.Color = colors.Tone(palette.Accent)
		}
		for i, value := range values {
			line.Points = append(line.Points, at(float64(i)/samples, value[channel]))
		}
		s.Add(line)
		for i := 0; int(channel) < len(c.FloatCurves) && i < len(c.FloatCurves[channel].Keys); i++ {
			if time := c.FloatCurves[channel].Keys[i].Time; time >= 0 && time <= 1 {
				key := at(time, sampler.At(time)[channel])
				s.Add(scene.Box{Rect: geom.Rect{Min: key, Max: key}.Grow(3), Radius: 3, Fill: colors.Tone(palette.Text)})
			}
		}
	}
	return s
}
