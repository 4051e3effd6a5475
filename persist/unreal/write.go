package unreal

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"wbpsm/model"
	"wbpsm/model/words"
)

// This file writes object text, in the form in which UMG's designer copies widgets.

// Copied is a part at the top of what is copied. If it has a slot, Panel is the class of its parent.
type Copied struct {
	Part  *model.Part
	Panel model.PartClass
}

// WriteWidgets returns some trees of parts as the text that UMG's designer pastes. It is the reverse of [Import], so each part must be
// one that UMG has: it has a name from [ObjectNames], no more children than its class holds, and a slot unless it is at the top.
// Its images, fonts and nested widget are object paths. Fields that its class lacks in UMG are ignored.
func WriteWidgets(trees []Copied) string {
	var w objectWriter
	for i, tree := range trees {
		w.widget(tree.Part, tree.Panel)
		w.slotPair(i, tree)
		w.descendants(tree.Part)
	}
	return w.String()
}

// ObjectNames gives out the names of the widgets of one tree. Its zero value is ready.
type ObjectNames struct{ namer namer }

// Take returns a name like the wanted one that Unreal can read, and that it has not returned before.
func (n *ObjectNames) Take(wanted string) model.PartName {
	const roomForNumber = 20
	// Unreal lists the space too, but its own designer gives widgets such names.
	const forbidden = "\"',/\\.:|&!~@#(){}[]=;^%$`"
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(forbidden, r) || !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, fmt.Sprintf("%.*s", maxNameLength-roomForNumber, wanted))
	if name = strings.TrimSpace(name); model.IsNone(name) {
		name = "Widget"
	}
	return model.PartName(n.namer.take(name))
}

// property is a name and a value in Unreal's notation.
type property struct{ name, value string }

// properties holds the properties of an object, or the fields of a struct.
type properties []property

func (p *properties) set(name, value string) { *p = append(*p, property{name, value}) }

// setUnless adds a property, unless its value is the one that Unreal has without it.
func (p *properties) setUnless(name, value, standard string) {
	if value != standard {
		p.set(name, value)
	}
}

// String returns the properties as a struct.
func (p properties) String() string {
	fields := make([]string, len(p))
	for i, field := range p {
		fields[i] = field.name + "=" + field.value
	}
	return "(" + strings.Join(fields, ",") + ")"
}

// subobject is an object inside a widget, such as a slot.
type subobject struct {
	class, name string
	properties  properties
}

type objectWriter struct{ strings.Builder }

// object writes an object. Unreal resolves a reference as it reads it, so the subobjects must come before the properties that name them.
func (w *objectWriter) object(class, name string, inner []subobject, own properties) {
	fmt.Fprintf(&w.Builder, "Begin Object Class=%s Name=\"%s\"\n", class, name)
	for _, o := range inner {
		fmt.Fprintf(&w.Builder, "   Begin Object Class=%s Name=\"%s\"\n   End Object\n", o.class, o.name)
	}
	for _, o := range inner {
		fmt.Fprintf(&w.Builder, "   Begin Object Name=\"%s\"\n", o.name)
		w.lines("      ", o.properties)
		w.WriteString("   End Object\n")
	}
	w.lines("   ", own)
	w.WriteString("End Object\n")
}

func (w *objectWriter) lines(indent string, lines properties) {
	for _, line := range lines {
		w.WriteString(indent + line.name + "=" + line.value + "\n")
	}
}

func (w *objectWriter) descendants(part *model.Part) {
	for _, child := range part.Children {
		w.widget(child, part.Class)
		w.descendants(child)
	}
}

func (w *objectWriter) widget(part *model.Part, panel model.PartClass) {
	var inner []subobject
	own := widgetProperties(part, part.Slot != nil && panel.IsCanvas() && !part.Slot.AutoSize)
	for i, child := range part.Children {
		if part.Class == model.ClassUserWidget {
			binding := properties{{"Name", quote(string(child.Slot.NamedSlot))}, {"Content", referenceTo(child)}}
			own.set(indexed("NamedSlotBindings", i), binding.String())
			continue
		}
		class := slotClassOf(part.Class)
		slot := subobject{umgModule + class, class + "_" + strconv.Itoa(i), slotProperties(child, part.Class)}
		slot.properties.set("Parent", referenceTo(part))
		slot.properties.set("Content", referenceTo(child))
		inner = append(inner, slot)
		own.set(indexed("Slots", i), reference(slot.class, slot.name))
	}
	if len(part.Navigation) > 0 {
		rules := subobject{umgModule + "WidgetNavigation", "WidgetNavigation_0", navigationProperties(part)}
		inner = append(inner, rules)
		own.set("Navigation", reference(rules.class, rules.name))
	}
	if len(part.Children) > 0 {
		own.set("bExpandedInDesigner", boolText(true))
	}
	own.set("DisplayLabel", quote(string(part.Name)))
	w.object(classPathOf(part), string(part.Name), inner, own)
}

// slotPair writes the object in which the designer keeps the slot of a widget whose panel was not copied.
func (w *objectWriter) slotPair(index int, tree Copied) {
	pair := properties{{"WidgetName", quote(string(tree.Part.Name))}}
	if tree.Part.Slot != nil {
		slot := slotProperties(tree.Part, tree.Panel)
		for i, p := range slot {
			pair.set(indexed("SlotPropertyNames", i), quote(p.name))
		}
		for i, p := range slot {
			pair.set(indexed("SlotPropertyValues", i), quote(p.value))
		}
	}
	w.object("/Script/UMGEditor.WidgetSlotPair", "WidgetSlotPair_"+strconv.Itoa(index), nil, pair)
}

const umgModule = "/Script/UMG."

func classPathOf(part *model.Part) string {
	switch part.Class {
	case model.ClassUserWidget:
		return string(part.WidgetClass)
	case model.ClassComboBox:
		return umgModule + "ComboBoxString"
	default:
		return umgModule + part.Class.String()
	}
}

func slotClassOf(panel model.PartClass) string {
	if panel == model.ClassCheckBox || panel == model.ClassNamedSlot {
		return "PanelSlot"
	}
	for stem, class := range classesBySlot {
		if class == panel.String() {
			return stem + "Slot"
		}
	}
	return panel.String() + "Slot"
}

func reference(class, name string) string { return `"` + class + "'" + name + `'"` }

func referenceTo(part *model.Part) string { return reference(classPathOf(part), string(part.Name)) }

func indexed(name string, index int) string { return name + "(" + strconv.Itoa(index) + ")" }

var stringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `'`, `\'`, "\r\n", `\r\n`, "\n", `\r\n`, "\r", `\r`, "\t", `\t`)

// quote returns a text as one of Unreal's strings, on one line. A control character that has no escape becomes a space.
func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, stringEscapes.Replace(strings.NewReplacer("\u2028", "\n", "\u2029", "\n").Replace(text))) + `"`
}

// assetText returns a reference to an asset, or None.
func assetText(path model.Reference) string {
	if path == "" {
		return model.None
	}
	return `"` + string(path) + `"`
}

// localText returns a text that Unreal can translate. Its key is the same whenever the same part is copied with the same words.
func localText(owner model.PartName, text string) string {
	key := sha256.Sum256([]byte(words.JoinNonEmpty("\n", string(owner), text)))
	return fmt.Sprintf(`NSLOCTEXT("", "%X", %s)`, key[:16], quote(text))
}

func boolText(value bool) string {
	if value {
		return "True"
	}
	return "False"
}

func numberText(n float64) string { return strconv.FormatFloat(roundToFloat32(n)+0, 'f', -1, 32) }

func numbersText(values []float64, names ...string) string {
	var fields properties
	for i, name := range names {
		fields.set(name, numberText(values[i]))
	}
	return fields.String()
}

func vectorText(v model.Vector) string { return numbersText(v[:], "X", "Y") }
func marginText(m model.Margin) string { return numbersText(m[:], "Left", "Top", "Right", "Bottom") }
func colorText(c model.Color) string   { return numbersText(c[:], "R", "G", "B", "A") }

// slateColorText gives the rule too, since the colours of some styles follow the foreground by default.
func slateColorText(c model.Color) string {
	return properties{{"SpecifiedColor", colorText(c)}, {"ColorUseRule", "UseColor_Specified"}}.String()
}

// enumText is the reverse of [mapEnum]. A value that Unreal has no name for is its first.
func enumText(value model.Enum, choices model.Choices) string {
	index := slices.Index(choices.Names, value.String())
	if index < 0 {
		index = slices.IndexFunc(choices.Names, func(name string) bool { return enumSynonyms[name] == value.String() })
	}
	return choices.Prefix + choices.Names[max(0, index)]
}
