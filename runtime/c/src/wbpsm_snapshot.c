/* Snapshots: a track's state and blackboard, with those of the widgets nested in it. */
#include "wbpsm_screen.h"

/* A saved snapshot has an arena of its own, so that it can outlive its screen. */
typedef struct owned_snapshot {
	wbpsm_snapshot snapshot;
	wb_arena arena;
} owned_snapshot;

static const char *copy_text(wb_arena *arena, const char *text) { return WB_COPY(arena, char, text, (int)strlen(text) + 1); }

static void save_track(wb_arena *arena, const wb_track *t, const char *instance, wbpsm_snapshot *snapshot) {
	wbpsm_entry *keys = WB_NEW(arena, wbpsm_entry, t->cells.count);
	snapshot->instance = copy_text(arena, instance);
	snapshot->state = copy_text(arena, wb_name_of(t->top->play.state));
	snapshot->keys = keys;
	for (int i = 0; keys && i < t->cells.count; i++) {
		const wb_cell *cell = wb_cell_at(t, i);
		if (cell->is_present) {
			wbpsm_entry *key = &keys[snapshot->key_count++];
			key->name = copy_text(arena, cell->name);
			key->value = cell->value;
			key->value.text = copy_text(arena, cell->value.text);
		}
	}
}

wbpsm_snapshot *wbpsm_save_snapshot(wbpsm_machine m) {
	const wb_track *t = wb_first_track(m);
	if (!t) {
		return NULL;
	}
	const wb_widget *w = t->widget;
	wb_arena arena = wb_new_arena(&m.screen->arena.allocator);
	/* In a group, the nested widgets go with the first track. */
	int nested_count = t->index == 0 ? w->place->end - w->index - 1 : 0;
	owned_snapshot *owned = WB_NEW(&arena, owned_snapshot, 1);
	wbpsm_snapshot *nested = WB_NEW(&arena, wbpsm_snapshot, nested_count);
	if (!arena.has_failed) {
		save_track(&arena, t, "", &owned->snapshot);
		for (int i = 0; i < nested_count; i++) {
			save_track(&arena, w[1 + i].tracks, wb_inner_name(w, w[1 + i].place->name), &nested[i]);
		}
		owned->snapshot.nested = nested;
		owned->snapshot.nested_count = nested_count;
		owned->arena = arena;
	}
	if (arena.has_failed) {
		wb_free_arena(&arena);
		return NULL;
	}
	return &owned->snapshot;
}

void wbpsm_free_snapshot(wbpsm_snapshot *snapshot) {
	if (snapshot) {
		wb_free_arena(&((owned_snapshot *)snapshot)->arena);
	}
}

/* Returns the state with a name, or NULL if there is none or the machine is not running. */
static const wb_state *restorable_state(const wb_track *t, const char *name) {
	const wb_state *state = t->top->play.state && name ? wb_find_state(t->top->definition, name) : NULL;
	return state && state->conduit < 0 ? state : NULL;
}

/* A running track without states accepts no name. */
static bool can_restore(const wb_track *t, const char *name) {
	return restorable_state(t, name) || (t->top->is_running && !t->initial && (!name || wb_is_none(name)));
}

/* Changes to a state without any check. A snapshot replaces the blackboard between the exit and the entry. */
static void restore_track(wb_track *t, const char *name, const wbpsm_snapshot *snapshot) {
	wb_route route = {restorable_state(t, name), NULL, NULL, 0, NULL};
	if (route.to) {
		wb_depart(t->top, &route, WBPSM_CAUSE_RESTORE, "");
	}
	if (snapshot) {
		wb_replace_blackboard(t, snapshot->keys, snapshot->key_count);
	}
	if (route.to) {
		wb_arrive(t->top, route.to, WBPSM_CAUSE_RESTORE, "");
	}
}

static wb_widget *instance_of_snapshot(const wb_track *t, const wbpsm_snapshot *nested) {
	return nested->instance ? wb_find_instance(t->widget, nested->instance) : NULL;
}

static void apply_snapshot(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	const wbpsm_snapshot *snapshot = input->snapshot;
	if (!can_restore(t, snapshot->state)) {
		return;
	}
	for (int i = 0; i < snapshot->nested_count; i++) {
		wb_widget *inner = instance_of_snapshot(t, &snapshot->nested[i]);
		if (inner) {
			wb_drop_events(inner);
		}
	}
	restore_track(t, snapshot->state, snapshot);
	for (int i = 0; i < snapshot->nested_count; i++) {
		wb_widget *inner = instance_of_snapshot(t, &snapshot->nested[i]);
		if (inner && can_restore(inner->tracks, snapshot->nested[i].state)) {
			restore_track(inner->tracks, snapshot->nested[i].state, &snapshot->nested[i]);
		}
	}
}

/* Copies snapshots that a callback has given, since they must last until the current change is complete. */
static const wbpsm_snapshot *keep_snapshots(wbpsm_screen *screen, const wbpsm_snapshot *given, int count, bool with_nested) {
	wbpsm_snapshot *copies = (wbpsm_snapshot *)wb_new_copy(screen, (size_t)count * sizeof *copies);
	for (int i = 0; copies && i < count; i++) {
		wbpsm_entry *keys = (wbpsm_entry *)wb_new_copy(screen, (size_t)given[i].key_count * sizeof *keys);
		int nested_count = with_nested ? given[i].nested_count : 0;
		const wbpsm_snapshot *nested = nested_count > 0 ? keep_snapshots(screen, given[i].nested, nested_count, false) : NULL;
		if (!keys || (nested_count > 0 && !nested)) {
			return NULL;
		}
		for (int j = 0; j < given[i].key_count; j++) {
			keys[j].name = wb_keep_text(screen, given[i].keys[j].name);
			keys[j].value = wb_keep_value(screen, given[i].keys[j].value);
		}
		wbpsm_snapshot copy = {
			wb_keep_text(screen, given[i].instance), wb_keep_text(screen, given[i].state), given[i].key_count, keys, nested_count, nested};
		copies[i] = copy;
	}
	return copies;
}

bool wbpsm_restore_snapshot(wbpsm_machine m, const wbpsm_snapshot *snapshot) {
	const wb_track *t = wb_first_track(m);
	if (!t || !snapshot) {
		return false;
	}
	bool is_possible = can_restore(t, snapshot->state);
	wb_input input = wb_new_input("RestoreSnapshot", "");
	input.snapshot = m.screen->is_busy ? keep_snapshots(m.screen, snapshot, 1, true) : snapshot;
	if (input.snapshot) {
		wb_submit(wb_handle_of(t), WB_SETTLE_EACH, apply_snapshot, &input);
	}
	return is_possible && input.snapshot;
}

static void apply_restore_state(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	restore_track(t, input->name, NULL);
}

bool wbpsm_restore_state(wbpsm_machine m, const char *state) {
	const wb_track *t = wb_first_track(m);
	if (!t) {
		return false;
	}
	bool is_possible = restorable_state(t, state) != NULL;
	wb_input input = wb_new_input("RestoreState", state);
	wb_submit(wb_handle_of(t), WB_SETTLE_EACH, apply_restore_state, &input);
	return is_possible;
}
