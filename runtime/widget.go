package runtime

import (
	"cmp"
	"slices"

	"wbpsm/model"
	"wbpsm/runtime/internal/program"
)

// SetFunction sets the result of a condition function, instead of the result in the widget file.
func (m Machine) SetFunction(name model.FunctionName, result bool) {
	m.writeWidget(func(inst *instance) {
		type entry = model.Entry[model.FunctionName, bool]
		extra := inst.ensureExtra()
		extra.functionResults = slices.DeleteFunc(extra.functionResults, func(e entry) bool { return model.Same(e.Key, name) })
		extra.functionResults = append(extra.functionResults, entry{Key: name, Value: result})
	})
}

// Function returns the result of a condition function, called now without parameters.
func (m Machine) Function(name model.FunctionName) (result bool) {
	m.inst.whileBusy(func() { result = m.inst.callFunction(name, Scope{Machine: m}) })
	return result
}

func (inst *instance) callFunction(name model.FunctionName, scope Scope) bool {
	result := inst.usualResult(name, scope)
	if inst.hooks != nil && inst.hooks.answer != nil {
		return inst.hooks.answer(inst.name(), name, result)
	}
	return result
}

func (inst *instance) usualResult(name model.FunctionName, scope Scope) bool {
	if inst.hooks != nil {
		if condition := inst.hooks.conditions[model.Fold(name)]; condition != nil {
			return condition(scope)
		}
	}
	if inst.extra != nil {
		if result, ok := inst.extra.functionResults.Get(name); ok {
			return result
		}
	}
	if inst.Widget != nil {
		if function := inst.Widget.Function(name); function != nil {
			return function.Returns
		}
	}
	return true
}

// LinkLayer makes a clip layer's clips replace those of the same name, from the next entry on. The latest link wins.
func (m Machine) LinkLayer(name model.LayerName) {
	m.writeWidget(func(inst *instance) { inst.ensureExtra().layers = append(inst.ensureExtra().layers, model.Fold(name)) })
}

// UnlinkLayer undoes the latest [Machine.LinkLayer] for a layer.
func (m Machine) UnlinkLayer(name model.LayerName) {
	m.writeWidget(func(inst *instance) { inst.ensureExtra().layers = withoutLast(inst.ensureExtra().layers, name) })
}

// HasLayer reports whether a clip layer is linked.
func (m Machine) HasLayer(name model.LayerName) bool {
	return m.inst.extra != nil && slices.Contains(m.inst.extra.layers, model.Fold(name))
}

func (inst *instance) clipOf(s *program.State) *program.Clip {
	if inst.extra != nil {
		for _, layer := range slices.Backward(inst.extra.layers) {
			if replacement := inst.Layers[layer][s.ClipName]; replacement != nil {
				return replacement
			}
		}
	}
	return s.Clip
}

// inputContext is a mapping context that one machine has added.
type inputContext struct {
	name     model.Asset
	priority int
	owner    int32 // the rank of the machine
}

// InputContexts returns the asset names of the mapping contexts that states have added, by falling priority, then by name.
func (m Machine) InputContexts() []model.Asset {
	if m.inst.extra == nil {
		return nil
	}
	var latest []inputContext
	for _, added := range slices.Backward(m.inst.extra.contexts) {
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

func (n *machineNode) addContext(asset model.Asset, priority int) {
	added := inputContext{model.Asset(asset.Name()), priority, n.rank()}
	if !model.IsNone(added.name) {
		inst := n.track.instance
		inst.dropMatchingContexts(func(c inputContext) bool { return c.owner == added.owner && model.Same(c.name, added.name) })
		inst.ensureExtra().contexts = append(inst.ensureExtra().contexts, added)
	}
}

func (inst *instance) removeContext(asset model.Asset) {
	inst.dropMatchingContexts(func(c inputContext) bool { return model.Same(string(c.name), asset.Name()) })
}

func (n *machineNode) dropContexts() {
	n.track.dropMatchingContexts(func(c inputContext) bool { return c.owner == n.rank() })
}

func (inst *instance) dropMatchingContexts(match func(inputContext) bool) {
	if inst.extra != nil {
		inst.extra.contexts = slices.DeleteFunc(inst.extra.contexts, match)
	}
}
