/* Letting time pass. A tick steps from one deadline to the next, so two short ticks have the same result as one long one. */
#include "wbpsm_screen.h"

static void consider_transition(const wb_node *n, const wb_transition *t, wb_earliest *first) {
	if (t->delay > n->play.clock) {
		wb_consider(first, t->delay);
		return;
	}
	for (int i = 0; i < t->rules.count && !t->matches_any; i++) {
		/* If a rule on a key fails, only an input or another deadline can enable the transition. */
		const wb_rule *rule = &t->rules.items[i];
		if (rule->source != WB_TIME_IN_STATE && rule->source != WB_PROGRESS && !wb_rule_holds(n, rule)) {
			return;
		}
	}
	for (int i = 0; i < t->rules.count; i++) {
		wb_consider_rule(&n->play, &t->rules.items[i], first);
	}
	for (int i = 0; t->to->conduit >= 0 && i < n->definition->conduit_rules.count; i++) {
		wb_consider_rule(&n->play, &n->definition->conduit_rules.items[i], first);
	}
}

static void consider_transitions(const wb_node *n, wb_transitions list, wb_earliest *first) {
	for (int i = 0; i < list.count; i++) {
		consider_transition(n, list.items[i], first);
	}
}

/* Returns the next reading of the state's clock at which anything could happen. */
static wb_time deadline_of(const wb_node *n) {
	const wb_playback *p = &n->play;
	wb_earliest first = {p->clock, WB_NEVER};
	if (wb_plays_to_end(p)) {
		wb_consider(&first, wb_clock_at(p, wb_playhead_of(p).length));
	}
	if (*n->queued && wb_plays(p)) {
		wb_consider(&first, wb_clock_at(p, n->queue_at));
	}
	if (wb_has_marks(p->state)) {
		wb_consider(&first, wb_clock_at(p, wb_next_mark(p)));
	}
	if (n->track->is_halted || wb_waits_for_child(n)) {
		return first.at;
	}
	if (p->state->timer_target) {
		wb_consider(&first, p->state->timer);
	}
	consider_transitions(n, p->state->triggered[WB_WATCHED], &first);
	consider_transitions(n, n->definition->from_any[WB_WATCHED], &first);
	return first.at;
}

static wb_time end_of_blend(const wb_node *n) { return n->blend.start + n->blend.style.length; }

static wb_time until_deadline(const wbpsm_screen *screen) {
	wb_time until = WB_NEVER;
	for (int i = 0; i < screen->track_count; i++) {
		const wb_track *t = screen->tracks[i];
		for (const wb_node *n = t->top; wb_is_active(n); n = n->child) {
			wb_time deadline = wb_is_paused(n) ? WB_NEVER : deadline_of(n);
			if (deadline != WB_NEVER) {
				until = wb_earlier(until, deadline - n->play.clock);
			}
			if (n->blend.is_running) {
				until = wb_earlier(until, end_of_blend(n) - screen->now);
			}
		}
		if (t->widget->delayed.count > 0) {
			until = wb_earlier(until, WB_ITEM(wb_delayed_event, t->widget->delayed, 0).at - screen->now);
		}
	}
	return until;
}

/* Reports whether the pose can change before the next deadline. */
static bool is_animating(const wbpsm_screen *screen) {
	for (int i = 0; i < screen->track_count; i++) {
		for (const wb_node *n = screen->tracks[i]->top; wb_is_active(n); n = n->child) {
			if (n->blend.is_running || (!wb_is_paused(n) && wb_is_moving(&n->play))) {
				return true;
			}
		}
		if (wb_is_holding(screen->tracks[i]->widget)) {
			return true;
		}
	}
	return false;
}

static void move_clocks(wbpsm_screen *screen, wb_time by) {
	screen->now += by;
	for (int i = 0; i < screen->track_count; i++) {
		for (wb_node *n = screen->tracks[i]->top; wb_is_active(n); n = n->child) {
			n->stats[n->play.state->index].time += by;
			n->play.clock += wb_is_paused(n) ? 0 : by;
		}
	}
}

/* Every clock moves before any callback runs. */
static void advance(wbpsm_screen *screen, wb_time by) {
	move_clocks(screen, by);
	screen->pose.is_stale = true;
	for (int i = 0; i < screen->widget_count; i++) {
		wb_receive_due_events(&screen->widgets[i]);
	}
	for (int i = 0; i < screen->track_count; i++) {
		for (wb_node *n = screen->tracks[i]->top; wb_is_active(n); n = n->child) {
			if (n->blend.is_running && screen->now >= end_of_blend(n)) {
				n->blend.is_running = false;
				wb_emit_transition_end(n, n->blend.cause, n->blend.tag, false);
			}
		}
	}
}

static bool step_through_deadlines(wbpsm_screen *screen, wb_time length) {
	wb_record_step(screen, "Settle", screen->now);
	for (int i = 0; i < screen->widget_count; i++) {
		wb_sync_view_models(&screen->widgets[i]);
	}
	wb_apply_focus(screen);
	wb_settle(screen);
	while (screen->changes <= WB_MAX_CHANGES_PER_TICK && screen->steps <= WB_MAX_STEPS_PER_TICK) {
		if (length == 0) {
			return true;
		}
		screen->steps++;
		wb_time step = wb_earlier(length, until_deadline(screen));
		wb_record_step(screen, "Advance", screen->now + step);
		advance(screen, step);
		length -= step;
		wb_settle(screen);
	}
	return false;
}

bool wb_tick(wbpsm_screen *screen, wb_time length) {
	if (length > WB_MAX_TIME - screen->now) {
		return false;
	}
	/* Most ticks reach no deadline and follow no input. */
	if (!screen->needs_settle && length < screen->quiet_for) {
		move_clocks(screen, length);
		screen->quiet_for -= screen->quiet_for == WB_NEVER ? 0 : length;
		if (screen->is_animating) {
			screen->pose.is_stale = true;
			screen->is_animating = is_animating(screen);
		}
		wb_record_time(screen);
		return true;
	}
	wb_begin_call(screen);
	screen->needs_settle = false;
	bool is_complete = step_through_deadlines(screen, length);
	screen->needs_settle |= !is_complete;
	screen->quiet_for = until_deadline(screen);
	screen->is_animating = is_animating(screen);
	wb_end_call(screen);
	wb_record_time(screen);
	wb_free_unused_copies(screen);
	return is_complete;
}

bool wbpsm_tick(wbpsm_screen *screen, double seconds) {
	if (screen->is_busy || !wb_is_finite(seconds) || seconds < 0 || seconds > wb_seconds(WB_MAX_TIME)) {
		return false;
	}
	wb_time length = wb_whole_time(round(seconds * 1e9));
	double frame_rate = screen->pack->info.frame_rate;
	bool is_complete = frame_rate > 0
		? wbpsm_play_to_frame(screen, wb_max(screen->timeline.frame, wb_seconds(screen->now + length) * frame_rate))
		: wb_tick(screen, length);
	bool had_memory = !screen->arena.has_failed;
	screen->arena.has_failed = false;
	return is_complete && had_memory;
}

double wbpsm_next_tick(const wbpsm_screen *screen) {
	if (screen->needs_settle || screen->is_animating || screen->timeline.frame < screen->pack->info.last_frame) {
		return 0;
	}
	return screen->quiet_for == WB_NEVER ? WBPSM_NEVER : wb_seconds(screen->quiet_for);
}

double wbpsm_time(const wbpsm_screen *screen) { return wb_seconds(screen->now); }
