package unreal

import (
	"regexp"
	"strings"

	"wbpsm/model"
	"wbpsm/persist"
)

// This file reads T3D: the text in which Unreal copies and exports objects.

var objectAttribute = regexp.MustCompile(`(\w+)=(?:"([^"]*)"|(\S+))`)

func (r *reader) readObjectText() error {
	a := &archive{byName: map[scopedName]*object{}}
	type opened struct {
		*object
		offset int
	}
	var open []opened
	next := 0
	for line := range strings.Lines(r.text) {
		offset := next + len(line) - len(strings.TrimLeft(line, " \t"))
		next += len(line)
		line = strings.TrimSpace(line)
		var current *object
		if len(open) > 0 {
			current = open[len(open)-1].object
		}
		switch {
		case startsWithWords(line, "Begin", "Object"):
			if len(open) == model.MaxNesting {
				return r.source.ErrorAt(offset, "the objects are nested deeper than the %w of %d", persist.ErrLimit, model.MaxNesting)
			}
			open = append(open, opened{a.begin(current, line, offset), offset})
		case startsWithWords(line, "End", "Object"):
			if current == nil {
				return r.source.ErrorAt(offset, "this End Object has no Begin Object; the start of the text is missing")
			}
			open = open[:len(open)-1]
		case strings.HasPrefix(line, "<<<<<<<"):
			return r.source.ErrorAt(offset, "this is a conflict marker from version control; finish the merge first")
		case current != nil:
			property, err := r.property(line, offset)
			if err != nil {
				return err
			}
			if property != nil {
				current.properties.inner = append(current.properties.inner, property)
			}
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return r.source.ErrorAt(last.offset, "the object %s has no End Object; the text was cut short", last.name)
	}
	return r.readObjects(a)
}

func startsWithWords(line string, words ...string) bool {
	for word := range strings.FieldsSeq(line) {
		if !strings.EqualFold(word, words[0]) {
			return false
		}
		if words = words[1:]; len(words) == 0 {
			return true
		}
	}
	return false
}

// begin returns the object that a Begin Object line opens. One is often declared first, and filled later without its class.
func (a *archive) begin(outer *object, line string, offset int) *object {
	o := &object{outer: outer, properties: &node{shape: structNode, offset: offset}}
	for _, match := range objectAttribute.FindAllStringSubmatch(line, -1) {
		switch value := match[2] + match[3]; strings.ToLower(match[1]) {
		case "class":
			o.class = referredName(&node{text: value})
		case "name":
			o.name = shortened(value)
		}
	}
	key := scopedName{outer, model.Fold(o.name)}
	earlier := a.byName[key]
	if earlier != nil && (o.class == "" || earlier.is(o.class) && len(earlier.properties.inner) == 0) {
		return earlier
	}
	if earlier == nil {
		a.byName[key] = o
	}
	if outer != nil {
		o.outerName = outer.name
	}
	a.objects = append(a.objects, o)
	return o
}

// property reads a line of the form Name=value or Name(1)=value. It returns nil for any other, such as a graph's pin.
func (r *reader) property(line string, offset int) (*node, error) {
	key, value, ok := strings.Cut(line, "=")
	if key = strings.TrimSpace(key); !ok || key == "" || strings.ContainsAny(key, " \t;") {
		return nil, nil
	}
	p := valueParser{r: r, rest: value, end: offset + len(line)}
	n, err := p.value(0)
	if err != nil {
		return nil, err
	}
	n.label(key)
	return n, nil
}

// valueParser reads a value on one line: a word, "text", a reference, NSLOCTEXT(...), (A=1,B=2) or (1,2).
type valueParser struct {
	r    *reader
	rest string
	// end is the offset of the end of the line.
	end int
}

func (p *valueParser) offset() int { return p.end - len(p.rest) }

func (p *valueParser) skip(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t"), sign)
	return found
}

func (p *valueParser) value(depth int) (n *node, err error) {
	p.skip("")
	n = &node{offset: p.offset()}
	if depth > model.MaxNesting {
		return nil, p.r.source.ErrorAt(n.offset, "the value is nested deeper than the %w of %d", persist.ErrLimit, model.MaxNesting)
	}
	if err := p.r.count(n.offset); err != nil {
		return nil, err
	}
	if p.skip("(") {
		return n, p.group(n, depth)
	}
	if p.skip(`"`) {
		n.text, err = p.quotedText()
		return n, err
	}
	if n.text = p.bareWord(); n.text == "" || !p.skip("(") {
		return n, nil
	}
	// Of the arguments of NSLOCTEXT, INVTEXT or LOCTABLE, the last is the nearest to what is shown.
	var call node
	if err = p.group(&call, depth); len(call.inner) > 0 && (strings.Contains(n.text, "TEXT") || n.text == "LOCTABLE") {
		n.text = call.inner[len(call.inner)-1].text
	}
	return n, err
}

// group reads what follows an opening bracket. It is a struct if its items have names.
func (p *valueParser) group(n *node, depth int) error {
	n.shape = listNode
	for !p.skip(")") {
		if p.rest == "" {
			return p.r.source.ErrorAt(p.offset(), "the line ends within a value; expected a closing bracket")
		}
		key := p.key()
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		if item.label(key); key != "" {
			n.shape = structNode
		}
		n.inner = append(n.inner, item)
		if !p.skip(",") && p.rest != "" && p.rest[0] != ')' {
			return p.r.source.ErrorAt(p.offset(), "found %s; expected a comma or a closing bracket", quoted(p.rest))
		}
	}
	return nil
}

var structKey = regexp.MustCompile(`^([^=,()"']{1,256}(?:\(\d{1,9}\))?)=`)

func (p *valueParser) key() string {
	match := structKey.FindStringSubmatch(p.rest[:min(len(p.rest), 300)])
	if match == nil {
		return ""
	}
	p.rest = p.rest[len(match[0]):]
	return strings.TrimSpace(match[1])
}

// bareWord reads up to the next bracket or comma that is not within a reference's single quotes.
func (p *valueParser) bareWord() string {
	end := 0
	for inReference := false; end < len(p.rest) && (inReference || !strings.ContainsRune(",()", rune(p.rest[end]))); end++ {
		inReference = inReference != (p.rest[end] == '\'')
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return strings.TrimSpace(word)
}

// quotedText reads what follows an opening double quote.
func (p *valueParser) quotedText() (string, error) {
	var text strings.Builder
	for i := 0; i < len(p.rest); i++ {
		c := p.rest[i]
		if c == '"' {
			p.rest = p.rest[i+1:]
			return text.String(), nil
		}
		if c == '\\' && i+1 < len(p.rest) {
			if escape := strings.IndexByte(`nrt"'\`, p.rest[i+1]); escape >= 0 {
				c = "\n\r\t\"'\\"[escape]
				i++
			}
		}
		text.WriteByte(c)
	}
	return "", p.r.source.ErrorAt(p.offset()-1, `the text that starts here does not end on its line; expected a closing "`)
}
