/* Switching a running screen to another version of its pack. Things are matched by name, and every text is kept again, since the old pack
 * is about to go. No function is called and no action runs. */
#include "wbpsm_screen.h"

/* Returns the state of a definition that has the name of a state from before the edit, or NULL. */
static const wb_state *counterpart_of(const wb_definition *definition, const wb_state *old) {
	const wb_state *found = old ? wb_find_state(definition, old->name) : NULL;
	return found && found->conduit < 0 ? found : NULL;
}

static void *append_copy(wbpsm_screen *screen, wb_list *list, const wb_list *old, int index) {
	void *added = wb_append(&screen->arena, list);
	return added ? memcpy(added, (const char *)old->items + (size_t)index * old->item_size, old->item_size) : NULL;
}

/* Copies the items of a list whose items begin with a text. */
static void keep_named_items(wbpsm_screen *screen, wb_list *list, const wb_list *old) {
	for (int i = 0; i < old->count; i++) {
		const char **name = (const char **)append_copy(screen, list, old, i);
		if (name) {
			*name = wb_keep_text(screen, *name);
		}
	}
}

/* Copies the history. It computes what the old states leave behind by playing each of them, as edited, to its end. */
static void keep_history(wb_node *n, const wb_node *old) {
	for (int i = 0; i < old->history_count; i++) {
		const wb_state *s = counterpart_of(n->definition, &old->definition->states[old->history[i]]);
		if (s) {
			wb_playback at_end = {s, wb_clip_of(n->track->widget, s), wb_finishes(s->play_mode) ? WB_MAX_TIME : 0, 0};
			n->history[n->history_count++] = s->index;
			n->play = at_end;
			wb_keep_state_values(n);
		}
	}
	for (int i = 0; i < old->definition->state_names.count; i++) {
		const wb_state *s = old->stats[i].entries > 0 ? counterpart_of(n->definition, &old->definition->states[i]) : NULL;
		if (s) {
			n->stats[s->index] = old->stats[i];
		}
	}
	n->transition_count = old->transition_count;
	n->blocked_count = old->blocked_count;
}

/* A blend continues if the same properties are animated. */
static void keep_blend(wb_node *n, const wb_node *old) {
	const wb_program *program = n->track->widget->program, *old_program = old->track->widget->program;
	size_t count = (size_t)program->slot_count;
	if (!old->blend.is_running || program->slot_count != old_program->slot_count ||
		program->angle_slots.count != old_program->angle_slots.count ||
		memcmp(program->slots, old_program->slots, count * sizeof(wb_slot))) {
		return;
	}
	wb_blend blend = old->blend;
	blend.tag = wb_keep_text(wb_screen_of(n), blend.tag);
	blend.from.values = (double *)memcpy(n->blend.from.values, blend.from.values, count * sizeof(double));
	blend.from.writers = (int *)memcpy(n->blend.from.writers, blend.from.writers, count * sizeof(int));
	blend.gaps = (double *)memcpy(n->blend.gaps, blend.gaps, count * sizeof(double));
	blend.turns = (double *)memcpy(n->blend.turns, blend.turns, (size_t)program->angle_slots.count * sizeof(double));
	n->blend = blend;
}

/* If the edit added a transition for the entry or the finish, the list is tried again so that the new one gets its turn. */
static void keep_progress(wb_node *n, const wb_node *old) {
	const wb_state *s = n->play.state, *was = old->play.state;
	n->entry_tried = old->entry_tried && s->triggered[WB_ON_ENTRY].count <= was->triggered[WB_ON_ENTRY].count;
	n->timer_fired = old->timer_fired && s->timer == was->timer && wb_same(s->timer_state, was->timer_state);
	n->finish_reported = old->finish_reported && wb_is_finished(n);
	n->finish_tried = old->finish_tried && n->finish_reported && s->triggered[WB_ON_FINISH].count <= was->triggered[WB_ON_FINISH].count;
	wb_reset_marks(n);
	for (int i = 0; i < s->window_count; i++) {
		n->window_is_open[i] = wb_window_is_open(&n->play, &s->windows[i]);
	}
	keep_named_items(wb_screen_of(n), &n->deferred, &old->deferred);
	n->queued = wb_keep_text(wb_screen_of(n), old->queued);
	n->queue_at = wb_next_ending(&n->play);
}

static bool resume_node(wb_node *n, const wb_node *old) {
	const wb_state *s = counterpart_of(n->definition, old->play.state);
	if (!s) {
		return false;
	}
	wb_prepare_node(n);
	n->is_done = old->is_done;
	keep_history(n, old);
	const wb_list *contexts = &old->track->widget->contexts;
	for (int i = 0; i < contexts->count; i++) {
		const wb_context *context = &WB_ITEM(wb_context, *contexts, i);
		if (context->owner == old->rank) {
			wb_add_context(n, wb_keep_text(wb_screen_of(n), context->asset), context->priority);
		}
	}
	wb_bind_view_models(n);
	n->previous = counterpart_of(n->definition, old->previous);
	wb_make_current(n, s, old->play.clock);
	s = n->play.state;
	n->entry = old->entry;
	n->play.shift = s->continues ? wb_later(old->play.shift, -s->start_time) : 0;
	keep_blend(n, old);
	keep_progress(n, old);
	if (s->child) {
		wb_node *child = wb_add_child(n);
		if (!old->child || !resume_node(child, old->child)) {
			wb_start_node(child, s->child->initial);
		}
	}
	wb_map_tags(n->track);
	return true;
}

static bool is_at_default(const wb_track *t, int key) {
	wbpsm_value value, current = wb_cell_at(t, key)->value;
	if (wb_start_value(t, key, &value)) {
		return wb_values_equal(value, current);
	}
	for (const wb_node *n = t->top; n; n = n->child) {
		for (int i = 0; i < n->definition->defaults.count; i++) {
			if (n->definition->defaults.items[i].key.index == key) {
				wb_convert(n->definition->defaults.items[i].value, current.type, &value);
				return wb_values_equal(value, current);
			}
		}
	}
	return false;
}

static bool resume_track(wb_track *t, const wb_track *old) {
	wbpsm_screen *screen = t->widget->screen;
	/* The tags come first, since a callback for a key may add or remove one. */
	keep_named_items(screen, &t->added_tags, &old->added_tags);
	/* A key that still has its old default takes the new one, since the edit may have changed it. */
	for (int i = 0; i < old->cells.count; i++) {
		const wb_cell *cell = wb_cell_at(old, i);
		if (cell->is_present && !is_at_default(old, i)) {
			wb_write_key(t, wb_key_named(wb_keep_text(screen, cell->name)), wb_keep_value(screen, cell->value));
		}
	}
	t->deferred_count = old->deferred_count;
	t->is_halted = old->is_halted;
	if (old->top->is_running && !old->top->play.state) {
		wb_start_track(t); /* it had no states */
		return true;
	}
	return !old->top->play.state || resume_node(t->top, old->top);
}

static void resume_widget(wb_widget *w, const wb_widget *old) {
	for (int i = 0; w->screen->widget_count > 1 && i < old->delayed.count; i++) {
		wb_delayed_event event = WB_ITEM(wb_delayed_event, old->delayed, i);
		event.name = wb_keep_text(w->screen, event.name);
		event.sender = wb_keep_text(w->screen, event.sender);
		wb_schedule(w, event);
	}
	for (wb_track *t = w->tracks; t < w->tracks + w->program->track_count; t++) {
		int at = 0;
		while (at < old->program->track_count && !wb_same(old->tracks[at].info->name, t->info->name)) {
			at++;
		}
		if (at == old->program->track_count || !resume_track(t, &old->tracks[at])) {
			wb_clear_track(t);
			wb_start_track(t);
		}
	}
}

/* Copies what the host has given to a widget, rather than to its tracks. */
static void keep_widget_data(wb_widget *w, const wb_widget *old) {
	wbpsm_screen *screen = w->screen;
	w->has_focus = old->has_focus;
	w->focus_applied = old->focus_applied;
	for (int i = 0; i < old->fields.count; i++) {
		const wb_field *field = wb_field_at(old, i);
		if (i >= old->program->field_count || !wb_values_equal(field->value, old->program->fields[i].value)) {
			int index = wb_ensure_field(w, wb_keep_text(screen, field->view_model), wb_keep_text(screen, field->name));
			if (index >= 0) {
				wb_field_at(w, index)->value = wb_keep_value(screen, field->value);
			}
		}
	}
	if (w->program->focus_field >= 0) {
		wb_field_at(w, w->program->focus_field)->value = wbpsm_bool(w->focus_applied);
	}
	keep_named_items(screen, &w->functions, &old->functions);
	keep_named_items(screen, &w->layers, &old->layers);
}

static const wb_widget *widget_before(const wbpsm_screen *old, const wb_widget *w) {
	if (w->index == 0) {
		return &old->widgets[0];
	}
	for (int i = 1; i < old->widget_count; i++) {
		if (wb_same(old->widgets[i].place->name, w->place->name)) {
			return &old->widgets[i];
		}
	}
	return NULL;
}

/* Returns the index in another pack of the same part, or -1. A part without a name can only be found if it has not moved. */
static int same_part_in(const wbpsm_pack *other, const wbpsm_pack *pack, int part) {
	const char *name = pack->info.parts[part].name;
	if (part < other->info.part_count && wb_same(other->info.parts[part].name, name)) {
		return part;
	}
	return wb_is_none(name) ? -1 : wbpsm_find_part(other, name);
}

/* The host shows the old pose, so it must be told of every property that differs from that, even one that only has a new rest value. */
static void mark_differences(wbpsm_screen *screen, const wbpsm_screen *old) {
	wb_update_pose(screen);
	for (int part = 0; part < screen->pack->info.part_count; part++) {
		int old_part = same_part_in(old->pack, screen->pack, part);
		screen->pose.changed[part] = old_part < 0 ? screen->pose.changed[part] : old->pose.changed[old_part];
		for (int property = 0; old_part >= 0 && property < WBPSM_PROPERTY_COUNT; property++) {
			wbpsm_part_value before = wb_value_in_pose(old, old_part, (wbpsm_property)property);
			wbpsm_part_value after = wb_value_in_pose(screen, part, (wbpsm_property)property);
			if (memcmp(before.numbers, after.numbers, sizeof after.numbers) != 0 || strcmp(before.text, after.text) != 0) {
				wb_mark_changed(&screen->pose, part, (wbpsm_property)property);
			}
		}
	}
	screen->pose.first_changed = 0;
}

static void keep_screen_data(wbpsm_screen *screen, const wbpsm_screen *old) {
	const wbpsm_pack *pack = screen->pack;
	screen->now = old->now;
	const wb_state *chosen = counterpart_of(screen->tracks[0]->info->top, old->tracks[0]->initial);
	if (chosen && old->tracks[0]->initial != old->tracks[0]->info->initial) {
		screen->tracks[0]->initial = chosen;
	}
	screen->has_navigated = old->has_navigated;
	for (int i = 0; i < old->pack->info.part_count; i++) {
		int part = old->part_states[i].marks ? same_part_in(pack, old->pack, i) : -1;
		if (part >= 0) {
			screen->part_states[part].marks = old->part_states[i].marks;
		}
	}
	keep_named_items(screen, &screen->child_addresses, &old->child_addresses);
	screen->timeline.frame = wb_seconds(screen->now) * pack->info.frame_rate;
	int *next = &screen->timeline.next_section;
	while (
		old->widgets[0].tracks[0].top->is_running && *next < pack->section_count && pack->sections[*next].frame <= screen->timeline.frame) {
		++*next;
	}
	for (wb_widget *w = screen->widgets; w < screen->widgets + screen->widget_count; w++) {
		const wb_widget *before = widget_before(old, w);
		if (before) {
			keep_widget_data(w, before);
		}
	}
	wb_move_focus(screen, wb_keep_text(screen, old->focused_part));
}

bool wbpsm_reload(wbpsm_screen *screen, const wbpsm_pack *pack) {
	if (screen->is_busy || !pack) {
		return false;
	}
	wbpsm_screen old = *screen;
	if (!wb_build_screen(screen, pack)) {
		*screen = old;
		return false;
	}
	bool was_running = false;
	for (int i = 0; i < old.widgets[0].program->track_count; i++) {
		was_running |= old.widgets[0].tracks[i].top->is_running;
	}
	keep_screen_data(screen, &old);
	wb_record_screen(screen, "Reload");
	wb_begin_call(screen);
	for (wb_widget *w = screen->widgets; w < screen->widgets + screen->widget_count; w++) {
		const wb_widget *before = widget_before(&old, w);
		if (before) {
			resume_widget(w, before);
		} else if (was_running) {
			wb_start_track(w->tracks);
		}
	}
	wb_settle(screen);
	wb_end_call(screen);
	mark_differences(screen, &old);
	wb_free_arena(&old.arena);
	return true;
}
