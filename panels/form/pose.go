package form

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"

	"wbpsm/canvas/palette"
	"wbpsm/icons"
	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/panels/kit"
	"wbpsm/runtime/session"
)

// This file lays out the form of the parts that are being animated. It shows their values at the playhead, and a change sets a key.

// Pose describes the selected parts at the playhead.
type Pose struct {
	// Title names the parts and Kind says what they are. Caption says which animation is shown, and at what time.
	Title, Kind, Caption string
	Look                 model.Look
	// Targets holds the properties that the parts have. Animated holds those that have keys, and Keyed holds those that have a key at
	// the playhead.
	Targets         []model.Target
	Animated, Keyed model.TargetSet
	// ValuesOf is set for several parts, and names the one that Look belongs to. Differing holds the properties in which another differs.
	ValuesOf  string
	Differing model.TargetSet
	// Set returns the edit that keys a property at its value in a look. Toggle returns the edit that adds or removes its key.
	Set    func(model.Target, model.Look) edit.Edit
	Toggle func(model.Target) edit.Edit
	// SetAxis is like Set for one component of a vector. Each part keeps its own value for the other component.
	SetAxis func(target model.Target, axis int, value float64) edit.Edit
	// Links lead to the fields that cannot be animated.
	Links []kit.Option
}

// poseRoot is the path below which the form keeps a pose's rows. No document has it.
const poseRoot model.Path = "Pose"

// leadingTargets lists the properties that are always shown, in order. Those that are specific to a class, such as a progress bar's
// percentage, come first.
var leadingTargets = []model.Target{
	model.TargetPercent, model.TargetIsChecked, model.TargetActiveWidgetIndex, model.TargetScrollOffset, model.TargetBlurStrength,
	model.TargetRenderTranslation, model.TargetRenderScale, model.TargetRenderAngle, model.TargetRenderOpacity, model.TargetColor,
	model.TargetVisibility, model.TargetText, model.TargetImage,
}

// Shortened rounds a number to the decimals that fit a narrow field. A value between two keys has more than anyone can use.
func Shortened(number float64) float64 {
	const room = 5 // characters, besides the point
	scale := math.Pow10(max(0, room-len(strconv.FormatFloat(math.Trunc(number), 'f', 0, 64))))
	return math.Round(number*scale) / scale
}

// ShowPose shows parts at the playhead.
func (f *Form) ShowPose(focus session.Focus, pose *Pose) {
	pose.Look = pose.Look.MapNumbers(Shortened)
	f.pose = pose
	f.show(focus, poseRoot, nil, edit.Items{})
}

func (f *Form) addPose() {
	f.addRow(rowKey{poseRoot, "caption"}, field.Slot{}, func(r *row) fyne.CanvasObject {
		caption := kit.NewLabel("", kit.Small, palette.Text)
		r.onUpdate(func(field.Slot) { caption.SetText(f.pose.Caption) })
		return kit.On(kit.Tinted(palette.Red), indented(0, kit.Line(kit.NewIcon(icons.Dot, palette.Red), kit.Grow(caption))))
	})
	if f.pose.ValuesOf != "" {
		f.addRow(rowKey{poseRoot, "values of"}, field.Slot{}, func(r *row) fyne.CanvasObject {
			note := kit.Caption("")
			r.onUpdate(func(field.Slot) {
				note.SetText("Values of " + f.pose.ValuesOf + ". " + differsSign + " marks a difference.")
			})
			return indented(0, note)
		})
	}
	for _, target := range leadingTargets {
		if slices.Contains(f.pose.Targets, target) {
			f.addPoseRow(target)
		}
	}
	others := slices.DeleteFunc(slices.Clone(f.pose.Targets), func(t model.Target) bool { return slices.Contains(leadingTargets, t) })
	more := heading{section: "More", title: "More properties", tone: palette.Amber}
	if slices.ContainsFunc(others, f.pose.Animated.Has) {
		more.note = "animated"
	}
	if f.addHeading(poseRoot, field.Slot{}, more, 0) {
		for _, target := range others {
			f.addPoseRow(target)
		}
	}
	for i, link := range f.pose.Links {
		f.addRow(rowKey{poseRoot.Index(i), link.Text}, field.Slot{}, func(*row) fyne.CanvasObject {
			return indented(0, kit.Line(kit.NewLink(link.Text, palette.Accent, func() { f.pose.Links[i].Choose() })))
		})
	}
}

// poseField returns the field that describes a property: the part's field of the same name or, if there is none, that of
// [model.ExpectedLook].
func poseField(target model.Target) *field.Field {
	info := target.Info()
	fld := *field.For[model.ExpectedLook]().Field(info.Name)
	if own := field.For[model.Part]().Field(info.Name); own != nil {
		fld = *own
	}
	fld.Label, fld.Unit = info.Label, ""
	return &fld
}

func (f *Form) addPoseRow(target model.Target) {
	fld := poseField(target)
	in := func(look *model.Look) reflect.Value {
		return reflect.ValueOf(look).Elem().FieldByName(target.Info().Name)
	}
	at := rowSpec{path: poseRoot.Field(fld.Name), label: fld.Label}
	at.buttons = func(r *row) []fyne.CanvasObject { return []fyne.CanvasObject{f.keyButton(r, target)} }
	at.labelButton = func(r *row) fyne.CanvasObject {
		if target == model.TargetRenderScale {
			return kit.LineWith(0, f.proportionsButton(r), f.differenceSign(r, target))
		}
		return f.differenceSign(r, target)
	}
	f.addDerivedRow(at, derivedField{
		owner: poseRoot, field: fld,
		read: func(model.Path) reflect.Value { return in(new(f.pose.Look)) },
		write: func(_ model.Path, value reflect.Value) edit.Edit {
			look := f.pose.Look
			in(&look).Set(value.Convert(in(&look).Type()))
			return f.pose.Set(target, look)
		},
		writeAxis: func(axis int, value float64) edit.Edit {
			if target == model.TargetRenderScale && f.keepsProportions() {
				return f.pose.Set(target, model.Look{RenderScale: model.Vector{value, value}})
			}
			return f.pose.SetAxis(target, axis, value)
		},
	})
}

const differsSign = "≠"

// differenceSign returns a sign that shows while the selected parts have different values of a property. Its room is always kept, so that
// nothing moves when a typed value makes them equal.
func (f *Form) differenceSign(r *row, target model.Target) fyne.CanvasObject {
	sign := kit.NewLabel("", kit.Strong, palette.Amber)
	hint := kit.NewHint(sign, "")
	r.onUpdate(func(field.Slot) {
		text, tip := "", ""
		if f.pose.Differing.Has(target) {
			text, tip = differsSign, "The selected parts differ\nThis is the value of "+f.pose.ValuesOf+". A typed value goes to them all."
		}
		sign.SetText(text)
		hint.Tip = tip
	})
	return kit.Sized(10, 0, hint)
}

// BeginKeying puts the cursor in the field for a property of the pose.
func (f *Form) BeginKeying(target model.Target) { f.BeginTyping(poseRoot.Field(target.Info().Name)) }

// keyButton returns a diamond that is filled while the property has a key at the playhead, and coloured while it has any.
func (f *Form) keyButton(r *row, target model.Target) fyne.CanvasObject {
	button := kit.NewIconButton(icons.DiamondEmpty, "", func() { f.apply(r, f.pose.Toggle(target)) })
	r.onUpdate(func(field.Slot) {
		icon, tip := icons.DiamondEmpty, "Set a key for "
		if f.pose.Keyed.Has(target) {
			icon, tip = icons.Diamond, "Remove the key of "
		}
		button.Tip = tip + target.Info().Label
		button.SetIcon(icon, toneIf(f.pose.Animated.Has(target), palette.Amber))
	})
	return button
}

func (f *Form) keepsProportions() bool {
	return !f.scalesFreely && f.pose.Look.RenderScale[0] == f.pose.Look.RenderScale[1]
}

func (f *Form) proportionsButton(r *row) fyne.CanvasObject {
	button := kit.NewIconButton(icons.Link, "Link X and Y\nWhile they are equal, typing one sets both.", func() {
		f.scalesFreely = !f.scalesFreely
		f.update()
	})
	r.onUpdate(func(field.Slot) { button.SetIcon(icons.Link, toneIf(f.keepsProportions(), palette.Accent)) })
	return button
}
