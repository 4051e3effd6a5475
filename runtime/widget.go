package runtime

import (
	"cmp"
	"slices"

	"wbpsm/model"
)

// SetFunction sets what a condition function answers, in place of the mock's answer.
func (m Machine) SetFunction(name model.FunctionName, answer bool) {
	m.touchWidget(func(w *instance) {
		type entry = model.Entry[model.FunctionName, bool]
		rare := w.extras()
		rare.answers = append(slices.DeleteFunc(rare.answers, func(e entry) bool { return model.Same(e.Key, name) }), entry{Key: name, Value: answer})
	})
}

// Function returns what a condition function answers now, without parameters.
func (m Machine) Function(name model.FunctionName) (answer bool) {
	m.w.inspect(func() { answer = m.w.answer(name, Scope{Machine: m}) })
	return answer
}

func (w *instance) answer(name model.FunctionName, scope Scope) bool {
	if w.hooks != nil {
		if condition := w.hooks.conditions[model.Fold(name)]; condition != nil {
			return condition(scope)
		}
	}
	if w.rare != nil {
		if answer, ok := w.rare.answers.Get(name); ok {
			return answer
		}
	}
	if w.widget != nil {
		if function := w.widget.Function(name); function != nil {
			return function.Returns
		}
	}
	return true
}

// LinkLayer makes a clip layer's clips replace those of the same name, from the next entry on. The latest link wins.
func (m Machine) LinkLayer(name model.LayerName) {
	m.touchWidget(func(w *instance) { w.extras().layers = append(w.extras().layers, model.Fold(name)) })
}

// UnlinkLayer takes back a layer's latest link.
func (m Machine) UnlinkLayer(name model.LayerName) {
	m.touchWidget(func(w *instance) { w.extras().layers = withoutLast(w.extras().layers, name) })
}

// HasLayer reports whether a clip layer is linked.
func (m Machine) HasLayer(name model.LayerName) bool {
	return m.w.rare != nil && slices.Contains(m.w.rare.layers, model.Fold(name))
}

func (w *instance) clipOf(s *state) *clip {
	if w.rare != nil {
		for _, layer := range slices.Backward(w.rare.layers) {
			if replacement := w.layers[layer][s.clipName]; replacement != nil {
				return replacement
			}
		}
	}
	return s.clip
}

// inputContext is a mapping context that one machine has added.
type inputContext struct {
	name     model.Asset
	priority int
	owner    int32
}

// InputContexts returns the asset names of the mapping contexts that states have added, by falling priority, then by name.
func (m Machine) InputContexts() []model.Asset {
	if m.w.rare == nil {
		return nil
	}
	var latest []inputContext
	for _, added := range slices.Backward(m.w.rare.contexts) {
		if !slices.ContainsFunc(latest, func(c inputContext) bool { return model.Same(c.name, added.name) }) {
			latest = append(latest, added)
		}
	}
	slices.SortFunc(latest, func(a, b inputContext) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), compareNames(a.name, b.name))
	})
	var assets []model.Asset
	for _, c := range latest {
		assets = append(assets, c.name)
	}
	return assets
}

func (n *node) addContext(asset model.Asset, priority int) {
	added := inputContext{model.Asset(asset.Name()), priority, n.rank()}
	if !model.IsNone(added.name) {
		w := n.track.instance
		w.dropContextsThat(func(c inputContext) bool { return c.owner == added.owner && model.Same(c.name, added.name) })
		w.extras().contexts = append(w.extras().contexts, added)
	}
}

func (w *instance) removeContext(asset model.Asset) {
	w.dropContextsThat(func(c inputContext) bool { return model.Same(string(c.name), asset.Name()) })
}

func (n *node) dropContexts() {
	n.track.dropContextsThat(func(c inputContext) bool { return c.owner == n.rank() })
}

func (w *instance) dropContextsThat(match func(inputContext) bool) {
	if w.rare != nil {
		w.rare.contexts = slices.DeleteFunc(w.rare.contexts, match)
	}
}
