package c_test

import (
	"encoding/json"
	"fmt"

	"wbpsm/model"
	"wbpsm/runtime"
	"wbpsm/runtime/internal/generator"
	"wbpsm/runtime/tester"
)

// hostCall is an item of the file that wbpsm-play's --calls reads. play/calls.c describes it.
type hostCall struct {
	BeforeStep, AtEvent int `json:",omitempty"`
	Do, Name            string
	Step                json.RawMessage
}

// host makes random calls that a test's steps cannot, on the Go engine, and notes them for the C runtime.
type host struct {
	*comparison
	g                *generator.Generator
	driver           tester.Driver
	hovered, pressed []model.PartName
	// callbacksLeft limits the calls from callbacks, which cause more events.
	callbacksLeft int
}

func newHost(c *comparison, g *generator.Generator) *host {
	return &host{comparison: c, g: g, driver: tester.Driver{Machine: c.session.Machine()}, callbacksLeft: 20}
}

func (h *host) note(call hostCall, do, name string, step model.Step) {
	var encoded struct{ Steps []json.RawMessage }
	must(h.t, json.Unmarshal(encodeTest(h.t, &model.Sequence{Steps: []model.Step{step}}), &encoded))
	call.Do, call.Name, call.Step = do, name, encoded.Steps[0]
	h.calls = append(h.calls, call)
}

func (h *host) atEvent() {
	if h.callbacksLeft > 0 && h.g.OneIn(12) {
		h.callbacksLeft--
		h.callMachine(hostCall{AtEvent: h.eventCount})
	}
}

func (h *host) before(next *model.Step) {
	call := hostCall{BeforeStep: len(h.steps) + 1}
	switch h.g.IntN(16) {
	case 0, 1, 2:
		h.callMachine(call)
	case 3:
		h.reload(call)
	case 4, 5:
		h.movePointer(call)
	case 6, 7:
		h.pressOrRelease(call)
	case 8:
		refused := generator.OneOf(h.g, "", generator.OneOf(h.g, generator.States...))
		h.note(call, "Refuse", string(refused), model.Step{})
		h.driver.Machine.SetGuard(func(_, to model.StateName) bool { return to != refused })
	}
	// The C runtime would cancel the press, as the editor's preview does and a test does not.
	if next.Navigate != nil && h.pressed != nil {
		h.pressOrRelease(call)
	}
}

// callMachine makes one of the calls that a callback can make too.
func (h *host) callMachine(call hostCall) {
	step, state := h.g.Step(), generator.OneOf(h.g, generator.States...)
	m, err := tester.Addressed(h.driver.Machine, step.Machine)
	if err != nil || step.Navigate != nil || step.Wait != nil {
		return
	}
	do := generator.OneOf(h.g, "Step", "Step", "Step", "Step", "Describe", "Describe", "Start", "ClearBlackboard", "RestoreState")
	h.note(call, do, string(state), step)
	switch do {
	case "Step":
		_, _ = h.driver.Apply(h.t.Context(), &step) // from a callback, its tick is refused
	case "Start":
		m.Start()
	case "ClearBlackboard":
		m.ClearBlackboard()
	case "RestoreState":
		m.RestoreState(state)
	default:
		h.describe(m, state)
	}
}

func (h *host) describe(m runtime.Machine, state model.StateName) {
	progress, _ := m.Progress()
	stats, byState := m.Stats(), map[model.StateName][2]float64{}
	for _, s := range stats.States {
		byState[s.State] = [2]float64{float64(s.Entries), s.Time.Seconds()}
	}
	h.want = append(h.want, line{pose: h.pose(), fields: map[string]any{
		"Check": m.Check(model.Request{TargetState: state}).Reason.String(), "Queued": m.Queued(), "Progress": progress,
		"HasTag": m.HasTag("T"), "Transitions": stats.Transitions, "Refusals": stats.Blocked,
		"History": append([]model.StateName{}, m.History()...), "Stats": byState,
	}})
}

func (h *host) reload(call hostCall) {
	bundle := h.program.Bundle()
	if h.g.OneIn(2) {
		bundle = h.g.Edited().Machine()
	}
	h.compile(bundle)
	path := write(h.t, h.folder, fmt.Sprint(len(h.calls), ".wbpack"), packOf(h.t, bundle, h.options.AsUnreal))
	h.note(call, "Reload", path, model.Step{})
	h.driver.Machine.Reload(h.program)
}

func (h *host) movePointer(call hostCall) {
	parts, before := h.program.PartTree().Parts, h.hovered
	at, name := h.g.IntN(len(parts)+2), model.PartName("")
	h.hovered = nil
	if at < len(parts) && parts[at].Name != "" {
		for name = parts[at].Name; at >= 0; at = parts[at].Parent {
			if parts[at].Name != "" {
				h.hovered = append(h.hovered, parts[at].Name)
			}
		}
	}
	h.note(call, "MovePointer", string(name), model.Step{})
	h.driver.Machine.MovePointer(before, h.hovered)
}

func (h *host) pressOrRelease(call hostCall) {
	if pressed := h.pressed; pressed != nil {
		h.pressed = nil
		h.note(call, "Release", "", model.Step{})
		h.driver.Machine.ReleasePointer(pressed, h.hovered)
	} else if h.pressed = h.hovered; h.pressed != nil {
		h.note(call, "Press", "", model.Step{})
		h.driver.Machine.Pointer(model.PointerDown, h.pressed...)
	}
}
