/* View models, and the bindings that keep their fields equal to keys. */
#include "wbpsm_screen.h"

int wb_ensure_field(wb_widget *w, const char *view_model, const char *name) {
	for (int i = 0; i < w->fields.count; i++) {
		if (wb_same(wb_field_at(w, i)->name, name) && wb_same(wb_field_at(w, i)->view_model, view_model)) {
			return i;
		}
	}
	wb_field field = {view_model, name, wb_zero(WBPSM_NO_TYPE), false}, *added = (wb_field *)wb_append(&w->screen->arena, &w->fields);
	if (!added) {
		return -1;
	}
	*added = field;
	return w->fields.count - 1;
}

void wb_write_field(wb_widget *w, int index, wbpsm_value value) {
	wb_field *field = wb_field_at(w, index);
	if (wb_is_finite(value.number) && !wb_values_equal(field->value, value)) {
		field->value = value;
		w->needs_sync |= field->is_bound;
	}
}

static void run_field_bindings(wb_node *n, bool is_starting) {
	wb_track *t = n->track;
	wb_widget *w = t->widget;
	for (int i = 0; i < n->definition->field_binding_count; i++) {
		const wb_field_binding *binding = &n->definition->field_bindings[i];
		wbpsm_value field = wb_field_at(w, binding->field)->value, key = wb_cell_at(t, binding->key)->value;
		bool field_has_value = field.type != WBPSM_NO_TYPE, goes_to_key = binding->direction == WB_FIELD_TO_KEY;
		if (binding->direction == WB_TWO_WAY) {
			goes_to_key = field_has_value && (is_starting || !wb_values_equal(field, n->synced[i].field));
			if (!goes_to_key && !is_starting && wb_values_equal(key, n->synced[i].key)) {
				continue;
			}
		}
		if (goes_to_key && field_has_value) {
			wb_write_cell(t, binding->key, field);
		} else if (!goes_to_key) {
			wb_write_field(w, binding->field, key.type != WBPSM_NO_TYPE ? key : wb_zero(field.type));
		}
		n->synced[i].field = wb_field_at(w, binding->field)->value;
		n->synced[i].key = wb_cell_at(t, binding->key)->value;
	}
}

void wb_bind_view_models(wb_node *n) {
	for (int i = 0; i < n->definition->field_binding_count; i++) {
		n->synced[i].field = n->synced[i].key = wb_zero(WBPSM_NO_TYPE);
	}
	run_field_bindings(n, true);
}

void wb_sync_view_models(wb_widget *w) {
	enum { MAX_ROUNDS = 64 };
	for (int rounds = 0; w->needs_sync && rounds < MAX_ROUNDS; rounds++) {
		w->needs_sync = false;
		for (int i = 0; i < w->program->track_count; i++) {
			for (wb_node *n = w->tracks[i].top; n && n->is_running; n = n->child) {
				run_field_bindings(n, false);
			}
		}
	}
	w->needs_sync = false;
}

static void apply_set_field(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_widget *w = t->widget;
	int index = wb_ensure_field(w, input->name, input->field);
	if (index >= 0) {
		wb_write_field(w, index, input->value);
	}
	/* Clearing Pointer.IsPressed is a release off the widget, so it releases the nested widgets too. */
	for (int i = w->index + 1; index == WB_PRESSED_FIELD && !wb_is_true(input->value) && i < w->place->end; i++) {
		wb_write_field(&w->screen->widgets[i], index, wbpsm_bool(false));
	}
}

void wbpsm_set_field(wbpsm_machine m, const char *view_model, const char *field, wbpsm_value value) {
	wb_input input = wb_new_input("SetField", view_model);
	input.field = field;
	input.value = value;
	wb_submit(m, WB_WRITE_WIDGET, apply_set_field, &input);
}

bool wbpsm_field(wbpsm_machine m, int index, const char **view_model, wbpsm_entry *field) {
	const wb_widget *w = wb_addressed_widget(m);
	if (!w || index < 0 || index >= w->fields.count) {
		return false;
	}
	*view_model = wb_field_at(w, index)->view_model;
	field->name = wb_field_at(w, index)->name;
	field->value = wb_field_at(w, index)->value;
	return true;
}
