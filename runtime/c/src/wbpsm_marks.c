/* Marks are the positions in a playback at which something happens: its notifies, and the start and end of its tag windows. */
#include "wbpsm_screen.h"

static void play_effect(wb_node *n, const char *tag) {
	if (wb_is_none(tag)) {
		return;
	}
	const wb_entries *effects = &n->track->widget->program->effects;
	wbpsm_event event = wb_new_event(WBPSM_EFFECT_UNANSWERED);
	event.name = event.tag = tag;
	for (int i = 0; i < effects->count && event.kind == WBPSM_EFFECT_UNANSWERED; i++) {
		if (wb_tag_matches(tag, effects->items[i].name)) {
			event.kind = WBPSM_EFFECT_PLAYED;
			event.name = effects->items[i].value.text;
		}
	}
	wb_emit(n, &event);
}

static void fire_notify(wb_node *n, const wb_notify *notify) {
	if (notify->is_effect) {
		play_effect(n, notify->tag);
		return;
	}
	wb_emit_name(n, WBPSM_NOTIFY_FIRED, notify->tag);
	for (int i = 0; i < n->definition->binding_count; i++) {
		const wb_binding *binding = &n->definition->bindings[i];
		if (binding->kind == WB_GAMEPLAY_BINDING && wb_tag_matches(notify->tag, binding->name)) {
			wb_input input = wb_request_input(&binding->request);
			wb_postpone(n->track, n, wb_apply_request, &input);
		}
	}
}

bool wb_window_is_open(const wb_playback *p, const wb_window *window) {
	wb_playhead head = wb_playhead_of(p);
	wb_time elapsed = wb_elapsed(p), position = wb_position_at(head, elapsed);
	if (wb_has_ended(p)) {
		return false;
	}
	return wb_is_backward(head, elapsed) ? window->start < position && position <= window->end
										 : window->start <= position && position < window->end;
}

static bool update_windows(wb_node *n) {
	bool has_changed = false;
	for (int i = 0; i < n->window_count; i++) {
		const wb_window *window = &n->play.state->windows[i];
		if (wb_window_is_open(&n->play, window) != n->window_is_open[i]) {
			has_changed = true;
			n->window_is_open[i] = !n->window_is_open[i];
			if (n->window_is_open[i]) {
				play_effect(n, window->effect);
			}
		}
	}
	if (has_changed) {
		wb_map_tags(n->track);
	}
	return has_changed;
}

void wb_close_windows(wb_node *n) {
	bool was_open = false;
	for (int i = 0; i < n->window_count; i++) {
		was_open |= n->window_is_open[i];
	}
	n->window_count = 0;
	if (was_open) {
		wb_map_tags(n->track);
	}
}

void wb_reset_marks(wb_node *n) {
	n->notified_up_to = wb_elapsed(&n->play);
	n->window_count = n->play.state->window_count;
	memset(n->window_is_open, 0, (size_t)n->window_count * sizeof(bool));
}

void wb_begin_marks(wb_node *n) {
	const wb_state *s = n->play.state;
	wb_reset_marks(n);
	wb_time position = wb_position_at(wb_playhead_of(&n->play), n->notified_up_to);
	for (int i = 0; i < s->notify_count; i++) {
		if (s->notifies[i].at == position) {
			fire_notify(n, &s->notifies[i]);
		}
	}
	update_windows(n);
}

static wb_time next_notify(const wb_playback *p, wb_time after) {
	wb_time first = WB_NEVER;
	for (int i = 0; i < p->state->notify_count; i++) {
		first = wb_earlier(first, wb_next_arrival(wb_playhead_of(p), p->state->notifies[i].at, after));
	}
	return first;
}

wb_time wb_next_mark(const wb_playback *p) {
	wb_playhead head = wb_playhead_of(p);
	wb_time elapsed = wb_elapsed(p), first = next_notify(p, elapsed);
	for (int i = 0; i < p->state->window_count; i++) {
		const wb_time positions[] = {p->state->windows[i].start, p->state->windows[i].end, 0, head.length};
		for (size_t j = 0; j < sizeof positions / sizeof positions[0]; j++) {
			first = wb_earlier(first, wb_next_arrival(head, positions[j], elapsed));
		}
	}
	return first;
}

bool wb_process_marks(wb_node *n) {
	const wb_playback *p = &n->play;
	wb_time elapsed = wb_elapsed(p), due = next_notify(p, n->notified_up_to);
	if (due > elapsed) {
		n->notified_up_to = elapsed;
		return update_windows(n);
	}
	for (int i = 0; i < p->state->notify_count; i++) {
		if (wb_next_arrival(wb_playhead_of(p), p->state->notifies[i].at, n->notified_up_to) == due) {
			fire_notify(n, &p->state->notifies[i]);
		}
	}
	n->notified_up_to = due;
	if (next_notify(p, due) > elapsed) {
		update_windows(n);
	}
	return true;
}
