package edit

import (
	"fmt"
	"reflect"
	"slices"

	"wbpsm/model"
	"wbpsm/model/field"
	"wbpsm/model/geom"
)

// Items is some items of one list.
type Items struct {
	List model.Path
	// Indexes is in rising order.
	Indexes []int
}

// Has reports whether an item of a list is among them.
func (s Items) Has(list model.Path, index int) bool {
	_, found := slices.BinarySearch(s.Indexes, index)
	return found && list == s.List
}

// Equal reports whether two are the same items.
func (s Items) Equal(other Items) bool {
	return s.List == other.List && slices.Equal(s.Indexes, other.Indexes)
}

// First returns the path of the first item. There must be one.
func (s Items) First() model.Path { return s.List.Index(s.Indexes[0]) }

func (s Items) edit(verb string, change func(model.Document, reflect.Value) (model.Document, error)) Edit {
	return onList(verb, s.List, func(doc model.Document, slot field.Slot) (model.Document, error) {
		if len(s.Indexes) == 0 {
			return doc, nil
		}
		if last := s.Indexes[len(s.Indexes)-1]; last >= slot.Value.Len() {
			return nil, fmt.Errorf("%s is no longer there", s.List.Index(last))
		}
		return change(doc, slot.Value)
	})
}

// Each makes one edit of an edit for each item, which must change nothing outside the item at the path that it is given.
func (s Items) Each(change func(item model.Path) Edit) Edit {
	each := s.edit("", func(doc model.Document, list reflect.Value) (model.Document, error) {
		// Each is edited as the list's only item, or the list would be copied once for each of thousands.
		next, only, changed := extended(list), change(s.List.Index(0)), false
		for _, index := range s.Indexes {
			alone, _ := field.Set(doc, s.List, list.Slice3(index, index+1, index+1))
			edited, err := only.Apply(alone)
			if err != nil {
				return nil, err
			}
			item, _ := field.Get(edited, s.List.Index(0))
			next.Index(index).Set(item.Value)
			changed = changed || edited != alone
		}
		if !changed {
			return doc, nil
		}
		return field.Set(doc, s.List, next)
	})
	each.Name = fmt.Sprintf("%s of %d", change(s.List.Index(0)).Name, len(s.Indexes))
	return each
}

// Remove takes the items out of their list. What depends on a state goes with it.
func (s Items) Remove() Edit {
	return s.edit("Remove from", func(doc model.Document, list reflect.Value) (model.Document, error) {
		if states, ok := list.Interface().([]*model.State); ok {
			return DeleteStates(s.idsIn(states)...).Apply(doc)
		}
		return rearrange(doc, s.List, list, s.others(list))
	})
}

func (s Items) idsIn(states []*model.State) (ids []model.ID) {
	for _, index := range s.Indexes {
		ids = append(ids, states[index].ID)
	}
	return ids
}

func (s Items) others(list reflect.Value) []int {
	return slices.DeleteFunc(indexesOf(list), func(i int) bool { return s.Has(s.List, i) })
}

// MoveBefore gathers the items ahead of the one at an index, or with the list's length at its end. It also returns
// where they then are.
func (s Items) MoveBefore(index int) (Edit, Items) {
	ahead, _ := slices.BinarySearch(s.Indexes, index)
	moved := s.from(index - ahead)
	return s.edit("Reorder", func(doc model.Document, list reflect.Value) (model.Document, error) {
		if index < 0 || index > list.Len() {
			return nil, fmt.Errorf("%s is no longer there", s.List.Index(index))
		}
		if moved.Equal(s) {
			return doc, nil
		}
		return rearrange(doc, s.List, list, slices.Insert(s.others(list), index-ahead, s.Indexes...))
	}), moved
}

// from returns as many items, in a row from an index.
func (s Items) from(first int) Items {
	row := Items{List: s.List}
	for i := range s.Indexes {
		row.Indexes = append(row.Indexes, first+i)
	}
	return row
}

// Duplicate appends a copy of each item, under a free name if it declares one. States bring the transitions among them.
func (s Items) Duplicate() Edit {
	return s.edit("Duplicate in", func(doc model.Document, list reflect.Value) (model.Document, error) {
		switch items := list.Interface().(type) {
		case []*model.State:
			return Paste("", Extract(doc.(*model.Definition), s.idsIn(items), nil, nil), geom.Pt(40, 100)).Apply(doc)
		case []*model.Transition:
			part := &model.Definition{}
			for _, index := range s.Indexes {
				part.Transitions = append(part.Transitions, items[index])
			}
			return Paste("", part, geom.Point{}).Apply(doc)
		}
		for _, index := range s.Indexes {
			list = extended(list, list.Index(index))
			added := list.Index(list.Len() - 1)
			for _, f := range field.Of(added).Fields {
				if f.Declares {
					f.In(added).SetString(FreeName(doc, f.Type.Names, f.In(added).String()))
				}
			}
			var err error
			if doc, err = putList(doc, s.List, list); err != nil {
				return nil, err
			}
		}
		return doc, nil
	})
}
