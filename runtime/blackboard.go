package runtime

import (
	"slices"

	"wbpsm/model"
)

// cell is a key of the blackboard. One that is not present may still have a type, and then holds its zero.
type cell struct {
	Value
	present bool
}

// Set writes a key. A number written to an int is cut toward zero; a value of the wrong kind is ignored.
// Transitions that watch the key are tried at the next tick or request, so several writes count as one.
func (m Machine) Set(key model.KeyName, value Value) {
	if !model.IsNone(key) {
		m.touch(func(t *track) { t.write(t.cellOf(keyRef{-1, key}), value) })
	}
}

// Get reads a key. A missing one reads as zero.
func (m Machine) Get(key model.KeyName) Value { return m.first().get(key) }

// Blackboard returns the keys that are declared or have been written.
func (m Machine) Blackboard() model.Map[model.KeyName, Value] {
	t := m.first()
	var entries model.Map[model.KeyName, Value]
	for i, c := range t.cells {
		if c.present {
			entries = append(entries, model.Entry[model.KeyName, Value]{Key: t.keyName(i), Value: c.Value})
		}
	}
	return entries
}

// ClearBlackboard removes every key. Those that a running machine declares get their defaults again.
// It tells of no [BlackboardChanged].
func (m Machine) ClearBlackboard() { m.touch(func(t *track) { t.replaceBlackboard(nil) }) }

func (t *track) emptyBlackboard() {
	t.cells = slices.Grow(t.cells[:0], len(t.keys.list))
	for _, zero := range t.program().keyTypes {
		t.cells = append(t.cells, cell{Value: zero})
	}
	if t.rare != nil {
		t.rare.addedKeys = nil
	}
}

func (t *track) replaceBlackboard(entries model.Map[model.KeyName, Value]) {
	t.emptyBlackboard()
	t.unsynced = true
	for _, entry := range entries {
		if !model.IsNone(entry.Key) {
			t.write(t.cellOf(keyRef{-1, entry.Key}), entry.Value)
		}
	}
	for n := &t.top; n != nil && n.running; n = n.child {
		n.declareKeys()
	}
	t.mapTags()
}

func (n *node) declareKeys() {
	for _, declared := range n.def.defaults {
		if c := &n.track.cells[declared.key]; !c.present {
			c.Value, _ = declared.value.as(c.kind)
			c.present = true
			n.track.unsynced = n.track.unsynced || n.track.boundKeys[declared.key]
		}
	}
}

func (t *track) keyName(index int) model.KeyName {
	if known := t.keys.list; index < len(known) {
		return known[index]
	}
	return t.rare.addedKeys[index-len(t.keys.list)]
}

func (t *track) find(ref keyRef) int {
	if ref.index >= 0 {
		return ref.index
	}
	index := t.keys.index(ref.name)
	if index < 0 && t.rare != nil {
		if added := slices.IndexFunc(t.rare.addedKeys, func(name model.KeyName) bool { return model.Same(name, ref.name) }); added >= 0 {
			return len(t.keys.list) + added
		}
	}
	return index
}

// cellOf returns the index of a key's cell, making one for a key that the program does not know.
func (t *track) cellOf(ref keyRef) int {
	index := t.find(ref)
	if index < 0 {
		rare := t.extras()
		index, t.cells, rare.addedKeys = len(t.cells), append(t.cells, cell{}), append(rare.addedKeys, ref.name)
	}
	return index
}

func (t *track) get(key model.KeyName) Value { return t.read(keyRef{-1, key}) }

func (t *track) read(ref keyRef) Value {
	if index := t.find(ref); index >= 0 {
		return t.cells[index].Value
	}
	return Value{}
}

func (t *track) write(index int, value Value) {
	if t.mapsTags {
		if held, mapped := t.mappedValue(index); mapped {
			value = Bool(held)
		}
	}
	c := &t.cells[index]
	kind := c.kind
	if !c.typed {
		kind = value.kind
	}
	next, ok := value.as(kind)
	if !ok || !c.typed && !value.typed || c.present && c.equals(next) {
		return
	}
	c.Value, c.present = next, true
	t.unsynced = t.unsynced || index < len(t.boundKeys) && t.boundKeys[index]
	if t.listening() {
		t.top.tell(Event{Kind: BlackboardChanged, Name: string(t.keyName(index)), Value: next})
	}
}
