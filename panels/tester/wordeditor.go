package tester

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"wbpsm/model"
	"wbpsm/model/edit"
	"wbpsm/model/field"
	"wbpsm/model/xslices"
	"wbpsm/panels/form"
	"wbpsm/panels/kit"
	"wbpsm/panels/screenmenu"
	"wbpsm/runtime"
	"wbpsm/runtime/tester"
	"wbpsm/runtime/tester/fuzz"
)

const widePickerWidth = 360

// wordEditor builds the dropdown of one editable word of a step. The options depend on the field's type.
type wordEditor struct {
	*testsView
	word
	kit.Picker
	slot field.Slot
	// valueType and now are the word's type and value, with any pointer dereferenced.
	valueType *field.Type
	current   reflect.Value
}

func (s *testsView) editWord(w word, anchor fyne.CanvasObject) {
	on, at := kit.CanvasOf(anchor), kit.Below(anchor)
	if w.step >= 0 {
		s.pick(w.step)
	}
	slot, ok := field.Get(s.sequence(), w.path())
	if !ok || slot.Type.Kind == field.Pointer && slot.Value.IsNil() {
		return // the implicit expectation of a request, which is not in the file
	}
	c := &wordEditor{testsView: s, word: w, slot: slot, valueType: slot.Type.Indirect(), current: reflect.Indirect(slot.Value)}
	c.Prompt, c.Noun, c.New = "Choose, or type", "value", c.setFromText
	c.fill()
	if len(c.Options) > 0 || c.New != nil {
		c.Show(on, at, 260)
	} else {
		s.p.host.Reveal(s.p.focus.Bundle.Root, w.path())
	}
}

func (c *wordEditor) fill() {
	switch {
	case c.IsKey:
		c.fillKeys()
	case c.Path == "Machine":
		c.fillAddresses()
	case c.Path == "Comment":
		c.Prompt, c.Noun = "Type a note", "note"
		c.addOption("No note", reflect.ValueOf(""))
	case c.valueType.Kind == field.Bool || c.valueType.Kind == field.Enum:
		c.fillChoices()
	case c.valueType.Kind == field.List:
		c.fillList()
	case c.valueType.Kind == field.Name || c.valueType.Kind == field.Text:
		c.fillNames()
	case c.valueType.Kind == field.Value:
		c.fillValues()
	case c.Path == "Viewport":
		c.Prompt, c.Noun = "Choose, or type a width and a height", "size"
		for _, size := range screenmenu.Viewports() {
			c.addOption(tester.FormatSize(size), reflect.ValueOf(size))
		}
	case c.Path == "GameSpeed":
		for _, speed := range tester.GameSpeeds() {
			c.addOption(tester.FormatGameSpeed(speed), reflect.ValueOf(speed))
		}
	case c.Path == "Fps":
		for _, fps := range []float64{0, 30, 60, 120} {
			c.addOption(tester.FormatFps(fps), reflect.ValueOf(fps))
		}
	case c.valueType == field.For[model.Seconds]():
		c.Noun = "time"
		for _, seconds := range []model.Seconds{0.05, 0.1, 0.25, 0.5, 1, 2, 5} {
			c.addOption(tester.FormatValue(c.valueType, reflect.ValueOf(seconds)), reflect.ValueOf(seconds))
		}
	default:
		c.Prompt = "Type the value"
		c.addOption(tester.FormatValue(c.valueType, c.current), c.current)
	}
}

func (c *wordEditor) addOption(text string, value reflect.Value) {
	value = value.Convert(c.valueType.Go)
	current := reflect.DeepEqual(value.Interface(), c.current.Interface())
	c.Add(kit.Option{Text: text, Current: current, Choose: func() { c.set(value) }})
}

func (c *wordEditor) set(value reflect.Value) {
	value = value.Convert(c.valueType.Go)
	if c.slot.Type.Kind == field.Pointer {
		pointer := reflect.New(c.valueType.Go)
		pointer.Elem().Set(value)
		value = pointer
	}
	c.apply("Change "+strings.ToLower(c.slot.Field.Label), edit.SetValue(c.path(), value))
}

func (c *wordEditor) fillChoices() {
	c.Prompt, c.New = "Choose", nil
	choices := c.Choices
	if choices == nil {
		choices = []string{"false", "true"}
	}
	for i, text := range choices {
		if c.valueType.Kind == field.Bool {
			c.addOption(text, reflect.ValueOf(i == 1))
		} else {
			c.addOption(text, reflect.ValueOf(uint8(i)))
		}
	}
}

func (c *wordEditor) fillNames() {
	c.Noun = "name"
	none := map[model.Path]string{"InitialState": defaultStartText, "WidgetName": tester.WholeWidget}[c.Path]
	if none != "" || c.Path.Within("Expect") {
		c.addOption(cmp.Or(none, model.None), reflect.ValueOf(""))
	}
	for _, name := range c.names(c.valueType) {
		if c.valueType.Names == field.Assets {
			c.addOption(model.Asset(name).Name(), reflect.ValueOf(name))
		} else {
			c.addOption(name, reflect.ValueOf(name))
		}
	}
}

// names returns the known names that a value, or a map's key, of the type can have.
func (c *wordEditor) names(t *field.Type) (names []string) {
	widget, _ := c.p.focus.Widget()
	switch {
	case t.Names == field.Files:
		return c.p.host.References(c.slot.Field.Refers...)
	case t.Names == field.ViewModelFields:
		segments := c.path().Steps()
		owner := reflect.ValueOf(model.ViewModelBinding{WidgetViewModelProperty: model.ViewModelName(segments[len(segments)-2].Name)})
		return c.p.focus.Choices(t.Names, field.Slot{Owner: owner})
	case c.Path == "Input":
		names = xslices.Map(c.inputs(fuzz.Binding), func(step *model.Step) string { return string(step.Input) })
	case t.Names == field.Assets:
		names = xslices.Map(c.p.focus.Choices(t.Names, c.slot), func(asset string) string { return model.Asset(asset).Name() })
	case t.Names == field.Parts && c.step >= 0:
		return c.partNames()
	case t.Names != field.NoNames:
		return slices.DeleteFunc(c.p.focus.Choices(t.Names, c.slot), func(name string) bool { return strings.HasPrefix(name, "#") })
	case c.Path == "Expect.Blocked":
		for reason := runtime.NotRunning; reason <= runtime.NoHistory; reason++ {
			names = append(names, reason.String())
		}
	case c.Path == "Expect.Effects" && widget != nil:
		for _, bank := range widget.EffectBanks {
			for _, row := range bank.Rows {
				names = append(names, string(row.Cue))
			}
		}
	case c.Path == "SaveSnapshot" || c.Path == "RestoreSnapshot":
		names = xslices.Map(c.sequence().Steps, func(step model.Step) string { return string(step.SaveSnapshot) })
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), model.IsNone)
}

// partNames returns the parts of the widget that the step is sent to, those of its nested widgets included. An expectation uses
// the names of the outermost widget.
func (c *wordEditor) partNames() (names []string) {
	m, ok := c.machine()
	if !ok {
		return nil
	}
	if !c.Path.Within("Expect") {
		m, _ = tester.Addressed(m, c.sequence().Steps[c.step].Machine) // a bad address gives the outermost widget
	}
	for _, part := range m.Program().PartTree().Parts {
		names = append(names, string(part.Name))
	}
	return slices.DeleteFunc(xslices.Distinct(names), model.IsNone)
}

func (c *wordEditor) fillKeys() {
	at := c.path()
	entries, _ := field.Get(c.sequence(), at.Parent())
	rekey := func(name string) {
		c.apply("Change step", edit.Rekey(at.Parent(), field.IndexOfKey(entries.Value, c.Text), name))
	}
	c.Noun, c.New = entries.Type.Names.String(), rekey
	for _, name := range c.names(entries.Type) {
		c.Add(kit.Option{Text: name, Current: model.Same(name, c.Text), Choose: func() { rekey(name) }})
	}
}

func (c *wordEditor) fillList() {
	if c.valueType.Elem.Kind != field.Name {
		c.New = nil
		return
	}
	c.Prompt, c.Noun = "Choose, or type names with commas", "list"
	c.addOption(tester.EmptyList, reflect.MakeSlice(c.valueType.Go, 0, 0))
	for i := range c.current.Len() {
		rest := reflect.AppendSlice(reflect.AppendSlice(reflect.MakeSlice(c.valueType.Go, 0, 0), c.current.Slice(0, i)),
			c.current.Slice(i+1, c.current.Len()))
		c.addOption("Leave out "+c.current.Index(i).String(), rest)
	}
	for _, name := range c.names(c.valueType.Elem) {
		c.addOption("Add "+name, reflect.Append(c.current.Slice3(0, c.current.Len(), c.current.Len()),
			reflect.ValueOf(name).Convert(c.valueType.Elem.Go)))
	}
}

// fillValues offers the values that make a difference to the machine's rules.
func (c *wordEditor) fillValues() {
	name, values := c.Path.Last().Name, []model.Value{c.current.Interface().(model.Value)}
	for _, step := range slices.Concat(c.inputs(fuzz.Write), c.nestedInputs(fuzz.Write)) {
		value, ok := step.Set.Get(model.KeyName(name))
		if len(step.ViewModel) > 0 {
			value, ok = step.ViewModel[0].Value.Get(model.FieldName(name))
		}
		if ok {
			values = xslices.AppendNew(values, value)
		}
	}
	if values[0].Kind == model.BoolValue {
		values = []model.Value{model.Bool(true), model.Bool(false)}
	}
	for _, value := range values {
		c.addOption(tester.FormatValue(c.valueType, reflect.ValueOf(value)), reflect.ValueOf(value))
	}
}

func (c *wordEditor) fillAddresses() {
	c.Prompt, c.New = "Send the step to", nil
	c.addOption("The whole machine", reflect.Zero(c.valueType.Go))
	for _, step := range xslices.DistinctBy(slices.Concat(c.inputs(fuzz.Back), c.nestedInputs(fuzz.Back)), tester.Sentence) {
		if len(step.Machine) > 0 {
			c.addOption(tester.FormatAddress(step.Machine), reflect.ValueOf(step.Machine))
		}
	}
}

func (c *wordEditor) setFromText(text string) {
	value, err := parse(c.valueType, text)
	if err != nil {
		c.p.host.Fail(fmt.Sprintf("“%s” cannot be used here", text), err)
		return
	}
	c.set(value)
}

// parse reads a value of the type, in the format that [tester.FormatValue] writes.
func parse(t *field.Type, text string) (reflect.Value, error) {
	switch t.Kind {
	case field.Value:
		value, err := form.ParseValue(text, field.Shape{}, false)
		return reflect.ValueOf(value), err
	case field.List:
		list := reflect.MakeSlice(t.Go, 0, 0)
		for name := range strings.SplitSeq(text, ",") {
			list = reflect.Append(list, reflect.ValueOf(strings.TrimSpace(name)).Convert(t.Elem.Go))
		}
		return list, nil
	case field.Vector, field.Color, field.Margin:
		return parseNumbers(t, text)
	default:
		return form.ParseScalar(t, text)
	}
}

func parseNumbers(t *field.Type, text string) (reflect.Value, error) {
	if c, ok := model.ParseHex(text); ok && t.Kind == field.Color {
		return reflect.ValueOf(c), nil
	}
	numbers, parts := reflect.New(t.Go).Elem(), strings.Split(strings.NewReplacer("×", ",", "x", ",").Replace(text), ",")
	for i := range numbers.Len() {
		n, ok := model.ParseNumber(parts[min(i, len(parts)-1)])
		if !ok || len(parts) != numbers.Len() {
			return numbers, fmt.Errorf("type %d numbers, with commas between them", numbers.Len())
		}
		numbers.Index(i).SetFloat(n)
	}
	return numbers, nil
}
