/* The inputs that make requests through a definition's bindings: input actions, gameplay events and activation. */
#include "wbpsm_screen.h"

void wb_request_matching(wb_track *t, wb_binding_kind kind, wb_matcher *matches, wb_input *input) {
	/* A request can stop a child and start another in its node. Only the machines that ran when the input came get it. */
	uint32_t runs[WB_MAX_DEPTH];
	for (const wb_node *n = t->top; n; n = n->child) {
		runs[n->depth] = n->run;
	}
	for (wb_node *n = wb_innermost(t->top); n; n = n->parent) {
		for (int i = 0; n->run == runs[n->depth] && n->play.state && i < n->definition->binding_count; i++) {
			const wb_binding *binding = &n->definition->bindings[i];
			if (binding->kind == kind && binding->phase == input->phase && (!matches || matches(t->widget, binding, input))) {
				input->matched++;
				wb_make_request(n, &binding->request, WBPSM_CAUSE_REQUEST);
				wb_settle(t->widget->screen);
			}
		}
	}
}

static bool matches_action(const wb_widget *w, const wb_binding *binding, const wb_input *input) {
	(void)w;
	return wb_compare_assets(binding->name, input->name) == 0;
}

static void apply_input_action(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_request_matching(t, WB_ACTION_BINDING, matches_action, input);
}

int wbpsm_input_action(wbpsm_machine m, const char *action, wbpsm_trigger_event phase) {
	static const char *const phase_names[] = {"Triggered", "Started", "Ongoing", "Canceled", "Completed", "None"};
	wb_input input = wb_new_input("InputAction", action);
	input.phase = (int)phase;
	if (wbpsm_exists(m) && (unsigned)phase <= WBPSM_NO_TRIGGER_EVENT) {
		input.name = wb_keep_text(m.screen, action);
		input.value = wbpsm_text(phase_names[phase]);
		wb_record_input(m, &input);
		wb_deliver(m, WB_SETTLE_EACH, apply_input_action, &input);
		wb_free_unused_copies(m.screen);
	}
	return input.matched;
}

static bool matches_gameplay_event(const wb_widget *w, const wb_binding *binding, const wb_input *input) {
	(void)w;
	return wb_tag_matches(input->name, binding->name);
}

static void apply_gameplay_event(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_request_matching(t, WB_GAMEPLAY_BINDING, matches_gameplay_event, input);
}

int wbpsm_gameplay_event(wbpsm_machine m, const char *tag) {
	wb_input input = wb_new_input("GameplayEvent", tag);
	wb_submit(m, WB_SETTLE_EACH, apply_gameplay_event, &input);
	return input.matched;
}

static void apply_activation(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	if (t->widget->program->is_activatable) {
		wb_request_matching(t, WB_ACTIVATION_BINDING, NULL, input);
	} else {
		wb_emit_name(t->top, WBPSM_WARNING, "the widget is not activatable, so activation does nothing");
	}
}

void wbpsm_activate(wbpsm_machine m, bool is_active) {
	wb_input input = wb_new_input("Activate", "");
	input.phase = is_active;
	input.value = wbpsm_bool(is_active);
	wb_submit(m, WB_SETTLE_EACH, apply_activation, &input);
}
