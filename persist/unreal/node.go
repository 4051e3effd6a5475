package unreal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"wbpsm/model"
	"wbpsm/persist/source"
)

// node is a value from JSON, from object text or from an asset. A nil node represents an omitted or null value, and the methods that
// only read are safe to call on it.
type node struct {
	// name is the name of the field that holds the value, and index is its position in a fixed array: Name[1] or Name(1).
	name   string
	index  int
	offset int
	shape  nodeShape
	use    nodeUse
	// isAssigned is set for a value that a blueprint's code has given to a property.
	isAssigned bool
	// nulls names the fields of a struct that are null. Such a field is left out of children.
	nulls    []string
	text     string
	children []*node
}

type nodeShape uint8

const (
	scalarNode nodeShape = iota
	structNode
	listNode
	// Running a blueprint's code needs two more shapes. An unknownNode is [unknown]. An objectNode refers to a [liveObject], and its
	// offset field holds that object's index in [interpreter.objects].
	unknownNode
	objectNode
)

// nodeUse records how much of a node the import has read, so that the rest can be reported as left out.
type nodeUse uint8

const (
	unused nodeUse = iota
	// usedInPart means that each of the node's fields records its own use.
	usedInPart
	usedWhole
)

// markUsed marks a node and everything in it as imported, and returns the node.
func (n *node) markUsed() *node {
	if n != nil {
		n.use = usedWhole
	}
	return n
}

// setKey sets the node's name and index from a key such as Name, Name[1] or Name(1).
func (n *node) setKey(key string) {
	n.name = key
	open := strings.LastIndexAny(key, "[(")
	if open > 0 && open < len(key)-1 {
		if index, err := strconv.Atoi(key[open+1 : len(key)-1]); err == nil {
			n.name, n.index = key[:open], index
		}
	}
}

// get follows a path of fields, ignoring case, and marks them as used.
func (n *node) get(path ...string) *node {
	for _, name := range path {
		n = n.getIndexed(name, 0)
	}
	return n
}

// getIndexed returns an item of a fixed array, and marks it as used.
func (n *node) getIndexed(name string, index int) *node {
	field := n.peek(name, index)
	if field != nil {
		field.use = max(field.use, usedInPart)
	}
	return field
}

// peek returns an item of a fixed array without marking it as used.
func (n *node) peek(name string, index int) *node {
	for _, field := range n.fields() {
		if field.index == index && strings.EqualFold(field.name, name) {
			return field
		}
	}
	return nil
}

func (n *node) fields() []*node {
	if n == nil || n.shape != structNode {
		return nil
	}
	return n.children
}

func (n *node) isList() bool { return n != nil && n.shape == listNode }

func (n *node) isNull(field string) bool { return n != nil && slices.Contains(n.nulls, field) }

func (n *node) isText() bool {
	return n.peek("SourceString", 0) != nil || n.peek("TableId", 0) != nil
}

func (n *node) listItems() []*node {
	if !n.isList() {
		return nil
	}
	return n.children
}

// items returns a field's items, whether it is a list or is repeated with indexes. Some may be nil.
func (n *node) items(name string) []*node {
	list := n.get(name)
	if list.isList() {
		return list.children
	}
	var items []*node
	for _, field := range n.fields() {
		if strings.EqualFold(field.name, name) {
			items = append(items, field.markUsed())
		}
	}
	slices.SortStableFunc(items, func(a, b *node) int { return cmp.Compare(a.index, b.index) })
	return items
}

func (n *node) scalar() string {
	if n == nil {
		return ""
	}
	return n.text
}

// enumName returns an enumeration's value without its type: "Hidden" for "ESlateVisibility::Hidden".
func (n *node) enumName() string { return n.scalar()[strings.LastIndexByte(n.scalar(), ':')+1:] }

func (n *node) boolOr(fallback bool) bool {
	if value, ok := model.ParseBool(n.scalar()); ok {
		return value
	}
	return fallback
}

// expected records that a node holds the wrong kind of value.
func (r *reader) expected(n *node, what string) {
	found := quoted(n.text)
	if n.shape != scalarNode {
		found = "a list or an object"
	}
	r.failf(n, "%s is %s; expected %s", cmp.Or(n.name, "an item"), found, what)
}

// failf records an error at a node, unless there is an earlier error. The user cannot correct a value inside an asset, so for an
// asset it adds a note instead.
func (r *reader) failf(at *node, format string, args ...any) {
	if r.project != nil {
		r.note("A value has its default: %s.", fmt.Sprintf(format, args...))
	} else if r.err == nil {
		r.err = r.source.ErrorAt(at.offset, format, args...)
	}
}

func quoted(text string) string { return fmt.Sprintf("%.40q", text) }

// fitsFloat reports whether a number fits a float32. The bound allows for the largest float32 being rounded up in print.
func fitsFloat(n float64) bool { return math.Abs(n) <= 3.4028236e38 }

// exactNumber reads a number without rounding it to a float32.
func (r *reader) exactNumber(n *node, fallback float64) float64 {
	if n == nil {
		return fallback
	}
	value, ok := model.ParseNumber(n.text)
	if !ok || !fitsFloat(value) {
		r.expected(n, "a finite number that fits a float")
		return fallback
	}
	return value
}

// number reads one of Unreal's floats.
func (r *reader) number(n *node, fallback float64) float64 {
	return roundToFloat32(r.exactNumber(n, fallback))
}

// roundToFloat32 returns the shortest decimal that gives the same float32: 0.1 for 0.10000000149011612.
func roundToFloat32(n float64) float64 {
	n, _ = model.ParseNumber(strconv.FormatFloat(max(-math.MaxFloat32, min(n, math.MaxFloat32)), 'g', -1, 32))
	return n
}

func (r *reader) vector(n *node, fallback model.Vector) model.Vector {
	return model.Vector{r.number(n.get("X"), fallback[0]), r.number(n.get("Y"), fallback[1])}
}

// color reads a linear colour or an FSlateColor that wraps one. Omitted components are 1.
func (r *reader) color(n *node) model.Color { return r.colorOr(n, model.White) }

// colorOr is like color, with other values for what is omitted.
func (r *reader) colorOr(n *node, fallback model.Color) (c model.Color) {
	// Any other rule takes the colour from elsewhere, so it stays unused and is reported as left out.
	switch rule := n.peek("ColorUseRule", 0); {
	case rule.enumName() == "UseColor_Specified" || rule.scalar() == "0":
		rule.markUsed()
	case rule != nil:
		n.get("SpecifiedColor").markUsed()
		return fallback
	}
	n = cmp.Or(n.get("SpecifiedColor"), n)
	for i, letter := range [...]string{"R", "G", "B", "A"} {
		c[i] = r.number(n.get(letter), fallback[i])
	}
	return c
}

// enumIndex reads an enumeration, by name or by Unreal's number, and returns its index among the choices.
func (r *reader) enumIndex(n *node, choices model.Choices, fallback int) int {
	if n == nil {
		return fallback
	}
	index := source.Choice(n.scalar(), choices)
	if index < 0 {
		r.expected(n, "one of "+strings.Join(choices.Names, ", "))
		return fallback
	}
	return index
}

// numberedChoices lists the values of an enumeration that Unreal numbers from 0.
func numberedChoices(prefix string, names ...string) model.Choices {
	choices := model.Choices{Prefix: prefix, Names: names}
	for i := range names {
		choices.Numbers = append(choices.Numbers, i)
	}
	return choices
}

// readEnum reads one of the model's enumerations into a field that holds the default.
func readEnum[E interface {
	~uint8
	model.Enum
}](r *reader, n *node, into *E) {
	*into = E(r.enumIndex(n, (*into).Choices(), int(*into)))
}

// enumName reads one of Unreal's enumerations. It returns "" for an omitted value.
func (r *reader) enumName(n *node, choices model.Choices) string {
	if index := r.enumIndex(n, choices, -1); index >= 0 {
		return choices.Names[index]
	}
	return ""
}

// enumSynonyms holds the model's names for the values of Unreal's that it names differently, or does not tell apart.
var enumSynonyms = map[string]string{
	"ClipToBoundsAlways": "ClipToBounds", "OnDemand": "ClipToBounds", "UserSpecifiedWithClipping": "UserSpecified",
	"InvariantLeft": "Left", "InvariantRight": "Right", "MultilineEllipsis": "Ellipsis", "MiddleEllipsis": "Ellipsis",
	"LeftAligned": "Left", "RightAligned": "Right", "CenterAligned": "Center",
}

// mapEnum reads one of Unreal's enumerations into the model's value of the same name. If there is none, the field keeps its value.
func mapEnum[E interface {
	~uint8
	model.Enum
}](r *reader, n *node, choices model.Choices, into *E) {
	name := r.enumName(n, choices)
	if index := slices.Index((*into).Choices().Names, cmp.Or(enumSynonyms[name], name)); index >= 0 {
		*into = E(index)
	}
}
