/* A track's blackboard. */
#include "wbpsm_screen.h"

wb_key_ref wb_key_named(const char *name) {
	wb_key_ref key = {-1, name};
	return key;
}

static int find_cell(const wb_track *t, wb_key_ref key) {
	const wb_names *known = &t->widget->program->keys;
	int index = key.index >= 0 ? key.index : wb_find_name(known, key.name);
	for (int i = known->count; index < 0 && i < t->cells.count; i++) {
		index = wb_same(wb_cell_at(t, i)->name, key.name) ? i : -1;
	}
	return index;
}

/* Returns the index of a key's cell, after adding one that the program does not know, or -1 for no name or no memory. */
static int ensure_cell(wb_track *t, wb_key_ref key) {
	int index = find_cell(t, key);
	wb_cell *added = index < 0 && !wb_is_none(key.name) ? (wb_cell *)wb_append(&t->widget->screen->arena, &t->cells) : NULL;
	if (!added) {
		return index;
	}
	added->name = key.name;
	added->value = wb_zero(WBPSM_NO_TYPE);
	return t->cells.count - 1;
}

wbpsm_value wb_read_key(const wb_track *t, wb_key_ref key) {
	int index = find_cell(t, key);
	return index < 0 ? wb_zero(WBPSM_NO_TYPE) : wb_cell_at(t, index)->value;
}

void wb_write_cell(wb_track *t, int index, wbpsm_value value) {
	const wb_program *program = t->widget->program;
	if (program->maps_tags) {
		wb_apply_tag_mapping(t, index, &value);
	}
	wb_cell *cell = wb_cell_at(t, index);
	wbpsm_type type = cell->value.type == WBPSM_NO_TYPE ? value.type : cell->value.type;
	if (type == WBPSM_NO_TYPE || !wb_convert(value, type, &value) || (cell->is_present && wb_values_equal(cell->value, value))) {
		return;
	}
	cell->value = value;
	cell->is_present = true;
	t->widget->needs_sync |= index < program->keys.count && program->key_is_bound[index];
	wbpsm_event event = wb_new_event(WBPSM_BLACKBOARD_CHANGED);
	event.name = cell->name;
	event.value = value;
	wb_emit(t->top, &event);
}

void wb_write_key(wb_track *t, wb_key_ref key, wbpsm_value value) {
	int index = ensure_cell(t, key);
	if (index >= 0) {
		wb_write_cell(t, index, value);
	}
}

void wb_empty_blackboard(wb_track *t) {
	const wb_names *keys = &t->widget->program->keys;
	t->cells.count = keys->count;
	for (int i = 0; i < keys->count; i++) {
		wb_cell cell = {keys->items[i], wb_zero(t->info->key_types[i]), false};
		*wb_cell_at(t, i) = cell;
	}
}

bool wb_start_value(const wb_track *t, int key, wbpsm_value *value) {
	const wb_key_values *exposed = &t->widget->place->exposed_keys;
	for (int i = 0; i < exposed->count; i++) {
		if (find_cell(t, exposed->items[i].key) == key) {
			wbpsm_type type = key < t->widget->program->keys.count ? t->info->key_types[key] : WBPSM_NO_TYPE;
			*value = exposed->items[i].value;
			return type == WBPSM_NO_TYPE ? value->type != WBPSM_NO_TYPE : wb_convert(*value, type, value);
		}
	}
	return false;
}

static void declare_key(wb_track *t, int index, wbpsm_value value) {
	wb_cell *cell = wb_cell_at(t, index);
	if (!cell->is_present) {
		cell->value = value;
		cell->is_present = true;
		t->widget->needs_sync |= index < t->widget->program->keys.count && t->widget->program->key_is_bound[index];
	}
}

void wb_declare_keys(wb_node *n) {
	wb_track *t = n->track;
	const wb_key_values *exposed = &t->widget->place->exposed_keys, *defaults = &n->definition->defaults;
	for (int i = 0; !n->parent && i < exposed->count; i++) {
		int index = ensure_cell(t, exposed->items[i].key);
		wbpsm_value value;
		if (index >= 0 && wb_start_value(t, index, &value)) {
			t->widget->needs_sync |= !wb_cell_at(t, index)->is_present;
			declare_key(t, index, value);
		}
	}
	for (int i = 0; i < defaults->count; i++) {
		wbpsm_value value;
		wb_convert(defaults->items[i].value, wb_cell_at(t, defaults->items[i].key.index)->value.type, &value);
		declare_key(t, defaults->items[i].key.index, value);
	}
}

void wb_replace_blackboard(wb_track *t, const wbpsm_entry *keys, int count) {
	wbpsm_screen *screen = t->widget->screen;
	wb_empty_blackboard(t);
	t->widget->needs_sync = true;
	for (int i = 0; i < count; i++) {
		wb_write_key(t, wb_key_named(wb_keep_text(screen, keys[i].name)), wb_keep_value(screen, keys[i].value));
	}
	for (wb_node *n = t->top; n && n->is_running; n = n->child) {
		wb_declare_keys(n);
	}
	wb_map_tags(t);
}

static void apply_set(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_write_key(t, wb_key_named(input->name), input->value);
}

void wbpsm_set(wbpsm_machine m, const char *key, wbpsm_value value) {
	wb_input input = wb_new_input("Set", key);
	input.value = value;
	if (!wb_is_none(input.name)) {
		wb_submit(m, WB_WRITE_TRACKS, apply_set, &input);
	}
}

static void apply_clear_blackboard(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	(void)input;
	wb_replace_blackboard(t, NULL, 0);
}

void wbpsm_clear_blackboard(wbpsm_machine m) {
	wb_input input = wb_new_input("ClearBlackboard", "");
	wb_submit(m, WB_WRITE_TRACKS, apply_clear_blackboard, &input);
}

wbpsm_value wbpsm_get(wbpsm_machine m, const char *key) {
	return wbpsm_exists(m) && key ? wb_read_key(wb_first_track(m), wb_key_named(key)) : wb_zero(WBPSM_NO_TYPE);
}

bool wbpsm_key(wbpsm_machine m, int index, wbpsm_entry *key) {
	const wb_track *t = wb_first_track(m);
	for (int i = 0; t && i < t->cells.count; i++) {
		if (wb_cell_at(t, i)->is_present && index-- == 0) {
			key->name = wb_cell_at(t, i)->name;
			key->value = wb_cell_at(t, i)->value;
			return true;
		}
	}
	return false;
}
