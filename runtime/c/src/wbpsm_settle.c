/* Settling: doing everything that is due at the current instant. */
#include "wbpsm_screen.h"

wb_pending *wb_postpone(wb_track *t, wb_node *n, wb_apply *apply, const wb_input *input) {
	wbpsm_screen *screen = t->widget->screen;
	wb_pending *pending = screen->spare_pending ? screen->spare_pending : WB_NEW(&screen->arena, wb_pending, 1);
	if (!pending) {
		return NULL;
	}
	screen->spare_pending = pending->next;
	memset(pending, 0, sizeof *pending);
	pending->apply = apply;
	pending->input = *input;
	pending->node = n;
	pending->run = n ? n->run : 0;
	*(t->first_pending ? &t->last_pending->next : &t->first_pending) = pending;
	t->last_pending = pending;
	return pending;
}

static void unlink_pending(wb_track *t, wb_pending **link) {
	wb_pending *pending = *link;
	*link = pending->next;
	pending->next = t->widget->screen->spare_pending;
	t->widget->screen->spare_pending = pending;
}

void wb_drop_pending(wb_track *t, bool also_from_host) {
	for (wb_pending **link = &t->first_pending; *link;) {
		if (also_from_host || !(*link)->is_from_host) {
			unlink_pending(t, link);
		} else {
			t->last_pending = *link;
			link = &(*link)->next;
		}
	}
}

bool wb_any_pending(const wbpsm_screen *screen) {
	for (int i = 0; i < screen->track_count; i++) {
		if (screen->tracks[i]->first_pending) {
			return true;
		}
	}
	return false;
}

static bool run_pending(wb_track *t) {
	if (!t->first_pending) {
		return false;
	}
	wb_pending next = *t->first_pending;
	unlink_pending(t, &t->first_pending);
	bool has_stopped = next.node && !(next.node->is_running && next.node->run == next.run);
	if (!has_stopped && (!next.counts_as_change || wb_count_change(t))) {
		next.apply(t, next.node, &next.input);
	}
	return true;
}

/* Drops the pending inputs, and suspends the timers and the automatic transitions until the next input other than a tick. */
static void halt(wb_track *t) {
	t->is_halted = true;
	wb_drop_pending(t, true);
	for (wb_node *n = t->top; n; n = n->child) {
		wb_set_deferred_ready(n, false);
	}
}

bool wb_count_change(wb_track *t) {
	enum { MAX_WIDGETS_COUNTED = 1000 };
	const wbpsm_screen *screen = t->widget->screen;
	/* The limit grows with the screen, since every item of a list may send its parent an event at the same instant. */
	int limit = WB_MAX_CHANGES_PER_SETTLE * (screen->widget_count < MAX_WIDGETS_COUNTED ? screen->widget_count : (int)MAX_WIDGETS_COUNTED);
	if (!screen->is_settling) {
		return true;
	}
	if (t->change_count < limit) {
		t->change_count++;
		return true;
	}
	if (t->change_count == limit) {
		wb_emit_name(t->top, WBPSM_RUNAWAY, "");
	}
	t->change_count = limit + 1;
	halt(t);
	return false;
}

static bool has_busy_child(const wb_node *n, wb_child_mode mode) {
	return n->child && !n->child->is_done && n->play.state->child_mode == mode;
}

bool wb_waits_for_child(const wb_node *n) { return has_busy_child(n, WB_WAIT_FOR_CHILD); }

bool wb_is_paused(const wb_node *n) { return has_busy_child(n, WB_PAUSE_PARENT); }

bool wb_is_finished(const wb_node *n) {
	if (n->child && n->play.state->child_mode == WB_WAIT_FOR_CHILD) {
		return n->child->is_done && !wb_plays_to_end(&n->play);
	}
	return wb_has_ended(&n->play);
}

static bool is_done(const wb_node *n) {
	return (n->play.state->is_dead_end || n->play.state->is_final) && !wb_plays_to_end(&n->play) && !wb_waits_for_child(n);
}

static bool has_transitions(const wb_node *n, wb_trigger trigger) {
	return n->play.state->triggered[trigger].count > 0 || n->definition->from_any[trigger].count > 0;
}

/* Tries the transitions that get one try for each entry. A runaway postpones that try. */
static void fire_once(wb_node *n, bool *was_tried, wb_trigger trigger, wbpsm_cause cause) {
	wb_route route;
	if (!wb_first_enabled(n, trigger, NULL, &route)) {
		*was_tried = true;
	} else if (wb_count_change(n->track)) {
		wb_change(n, &route, cause, "");
	}
}

static void fire_timer(wb_node *n) {
	wb_route route;
	if (wb_route_to(n, n->play.state->timer_target, &route) != WBPSM_TAKEN || wb_ask_guard(n, route.to) != WBPSM_TAKEN) {
		n->timer_fired = true;
	} else if (wb_count_change(n->track)) {
		route.borrowed_blend = n->play.state->timer_transition;
		wb_change(n, &route, WBPSM_CAUSE_TIMEOUT, "");
	}
}

static bool fire_watched(wb_node *n) {
	wb_route route;
	if (!has_transitions(n, WB_WATCHED) || !wb_first_enabled(n, WB_WATCHED, NULL, &route)) {
		return false;
	}
	if (wb_count_change(n->track)) {
		wb_change(n, &route, route.first->is_timed ? WBPSM_CAUSE_TIMEOUT : WBPSM_CAUSE_CONDITION, "");
	}
	return true;
}

/* Does the first thing that is due in one machine, and reports whether there was one. */
static bool run_due(wb_node *n) {
	const wb_state *s = n->play.state;
	if (wb_has_marks(s) && wb_process_marks(n)) {
		return true;
	}
	if (wb_waits_for_child(n)) {
		return false;
	}
	bool is_halted = n->track->is_halted;
	if (!is_halted && !n->entry_tried && has_transitions(n, WB_ON_ENTRY)) {
		fire_once(n, &n->entry_tried, WB_ON_ENTRY, WBPSM_CAUSE_AUTO);
		return true;
	}
	bool is_finished = !n->finish_tried && wb_is_finished(n);
	if (is_finished && !n->finish_reported) {
		n->finish_reported = true;
		wb_emit_name(n, WBPSM_STATE_FINISHED, "");
		if (n->track->first_pending) {
			return true; /* a request that a callback makes at the finish comes before the finish transitions, as a queued one does */
		}
	}
	if (*n->queued && (is_finished || wb_elapsed(&n->play) >= n->queue_at)) {
		wb_request request = {n->queued, false, 0};
		n->queued = "";
		wb_make_request(n, &request, WBPSM_CAUSE_REQUEST);
		return true;
	}
	if (is_halted) {
		return false;
	}
	if (is_finished) {
		fire_once(n, &n->finish_tried, WB_ON_FINISH, WBPSM_CAUSE_FINISH);
		return true;
	}
	if (s->timer_target && !n->timer_fired && n->play.clock >= s->timer) {
		fire_timer(n);
		return true;
	}
	return fire_watched(n);
}

/* Does the first thing that is due on a track, and reports whether there was one. */
static bool run_step(wb_track *t) {
	wb_sync_view_models(t->widget);
	wb_node *innermost = wb_innermost(t->top);
	for (wb_node *n = innermost; n->parent; n = n->parent) {
		n->is_done = n->is_done || is_done(n);
	}
	if (wb_offer_deferred(innermost) || run_pending(t)) {
		return true;
	}
	for (wb_node *n = innermost; wb_is_active(n); n = n->parent) {
		if (run_due(n)) {
			return true;
		}
	}
	return false;
}

/* Ends a settling that has taken too many steps, and with it the current tick. */
static void abort_settling(wbpsm_screen *screen, wb_track *busiest) {
	screen->steps = WB_MAX_STEPS_PER_TICK + 1;
	wb_emit_name(busiest->top, WBPSM_RUNAWAY, "");
	for (int i = 0; i < screen->track_count; i++) {
		halt(screen->tracks[i]);
		for (wb_node *n = screen->tracks[i]->top; wb_is_active(n); n = n->child) {
			n->notified_up_to = wb_elapsed(&n->play);
		}
	}
}

void wb_settle(wbpsm_screen *screen) {
	if (screen->is_settling) {
		return;
	}
	screen->is_settling = true;
	int limit = screen->steps + WB_MAX_STEPS_PER_SETTLE;
	/* A track can affect an earlier one, so go round until none has anything left to do. */
	for (int idle_tracks = 0, i = 0; idle_tracks < screen->track_count; i = (i + 1) % screen->track_count) {
		idle_tracks++;
		for (; run_step(screen->tracks[i]); idle_tracks = 1) {
			if (++screen->steps > limit) {
				abort_settling(screen, screen->tracks[i]);
				idle_tracks = screen->track_count;
				break;
			}
		}
	}
	for (int i = 0; i < screen->track_count; i++) {
		screen->tracks[i]->change_count = 0;
	}
	screen->is_settling = false;
}
