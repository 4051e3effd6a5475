package runtime

import (
	"wbpsm/model"
)

// BindActivation sets the states that [Machine.Activate] requests of the addressed tracks' top machines, in place of
// their definitions' own. It reports false, and binds nothing, if the mock is not activatable.
func (m Machine) BindActivation(activation model.Activation) bool {
	if !m.w.activatable() {
		m.touch((*track).warnNotActivatable)
		return false
	}
	h := m.w.hooked()
	if h.activations == nil {
		h.activations = map[model.TrackName]model.Activation{}
	}
	for i, end := m.span(); i < end; i++ {
		h.activations[model.Fold(m.w.Program.tracks[i].name)] = activation
	}
	return true
}

// UnbindActivation makes [Machine.Activate] request nothing of the addressed tracks' top machines.
func (m Machine) UnbindActivation() {
	if m.w.activatable() {
		m.BindActivation(model.Activation{})
	}
}

// Activate tells that the CommonUI widget was activated or deactivated.
// With a mock that is not activatable it does nothing, and the trace has a [Warning].
func (m Machine) Activate(active bool) {
	m.each(func(t *track) {
		if !t.activatable() {
			t.warnNotActivatable()
			return
		}
		t.requestAll(func(d *definition, from int) (model.Request, int) {
			a := d.Activation
			if t.hooks != nil && d == t.top.def {
				if bound, ok := t.hooks.activations[model.Fold(t.program().name)]; ok {
					a = bound
				}
			}
			return either(from == 0, active, a.ActivatedState, a.DeactivatedState, a.Force)
		})
	})
}

func (p *Program) activatable() bool { return p.widget == nil || p.widget.Activatable }

func (t *track) warnNotActivatable() {
	t.top.tell(Event{Kind: Warning, Name: "the widget is not activatable, so activation does nothing"})
}
