/* A change of state, step by step: the exit, the transitions' actions, and the entry. */
#include "wbpsm_screen.h"

static const wb_transition *first_transition(const wb_route *route) {
	return route->first || route->through_count == 0 ? route->first : route->through[0];
}

static const char *tag_of_route(const wb_route *route) { return first_transition(route) ? first_transition(route)->tag : ""; }

static void report_interrupted_blend(const wb_node *n) {
	if (n->blend.is_running) {
		wb_emit_transition_end(n, n->blend.cause, n->blend.tag, true);
	}
}

/* Returns where the state in which a node's child stopped is kept, or NULL. */
static wb_resume_point *find_resume_point(const wb_node *n, bool may_add) {
	wb_resume_point wanted;
	for (int depth = 0; depth < WB_MAX_DEPTH; depth++) {
		wanted.path[depth] = depth <= n->depth ? n->track->top[depth].play.state->index : -1;
	}
	wb_list *points = &n->track->resume_points;
	for (int i = 0; i < points->count; i++) {
		if (memcmp(WB_ITEM(wb_resume_point, *points, i).path, wanted.path, sizeof wanted.path) == 0) {
			return &WB_ITEM(wb_resume_point, *points, i);
		}
	}
	wb_resume_point *added = may_add ? (wb_resume_point *)wb_append(&wb_screen_of(n)->arena, points) : NULL;
	if (added) {
		memcpy(added->path, wanted.path, sizeof wanted.path);
	}
	return added;
}

static void start_child(wb_node *n) {
	const wb_definition *child = n->play.state->child;
	const wb_resume_point *point = n->play.state->resumes_child ? find_resume_point(n, false) : NULL;
	wb_start_node(wb_add_child(n), point ? &child->states[point->state] : child->initial);
}

static void stop_child(wb_node *n) {
	wb_resume_point *point = n->play.state->resumes_child ? find_resume_point(n, true) : NULL;
	if (point) {
		point->state = n->child->play.state->index;
	}
	wb_stop_node(n->child, WBPSM_CAUSE_PARENT);
	wb_keep_child_values(n);
	n->child = NULL;
}

/* Leaves the current state, whose values must be kept already. It stays the current state until another is entered. */
static void exit_state(wb_node *n, wbpsm_cause cause, const char *event_name) {
	const wb_state *s = n->play.state;
	n->pose_is_held = true;
	if (n->child) {
		stop_child(n);
	}
	n->queued = "";
	wb_close_windows(n);
	wb_call_function(n, s->exit_function);
	wb_run_actions(n, s->on_exit);
	if (*s->exit_context) {
		wb_remove_contexts(n->track->widget, s->exit_context, 0);
	}
	wbpsm_event event = wb_new_event(WBPSM_STATE_EXITED);
	event.cause = cause;
	event.name = event_name;
	wb_emit(n, &event);
}

void wb_make_current(wb_node *n, const wb_state *state, wb_time clock) {
	n->play.state = state->linked >= 0 ? wb_link_state(n, state) : state;
	n->play.clip = wb_clip_of(n->track->widget, n->play.state);
	n->play.clock = clock;
	n->play.shift = 0;
	n->entry = ++wb_screen_of(n)->last_number;
}

/* Makes a state current. If it continues the clip of the state that is left, it starts where that clip stands. */
static void begin_playback(wb_node *n, const wb_state *state, bool may_continue) {
	wb_playback *p = &n->play;
	const wb_clip *left_clip = may_continue && p->state ? p->clip : NULL;
	const char *left_name = left_clip ? p->state->clip_name : "";
	wb_time position = left_clip ? wb_position_at(wb_playhead_of(p), wb_elapsed(p)) : 0;
	wb_make_current(n, state, 0);
	if (left_clip && p->state->continues && p->clip == left_clip && wb_same(p->state->clip_name, left_name)) {
		p->shift = (p->state->play_mode == WB_REVERSE ? p->clip->length - position : position) - p->state->start_time;
	}
}

static void enter_state(wb_node *n, const wb_state *state, wbpsm_cause cause, const char *tag) {
	begin_playback(n, state, cause != WBPSM_CAUSE_RESTORE);
	const wb_state *s = n->play.state;
	n->pose_is_held = n->entry_tried = n->finish_reported = n->finish_tried = n->timer_fired = false;
	n->stats[s->index].entries++;
	n->transition_count += cause != WBPSM_CAUSE_START;
	wb_record_entry(n);
	wb_emit_name(n, WBPSM_STATE_ENTERING, "");
	wb_map_tags(n->track);
	wb_call_function(n, s->entry_function);
	wb_run_actions(n, s->on_enter);
	if (wb_has_marks(s)) {
		wb_begin_marks(n);
	}
	wb_add_context(n, s->entry_context, s->context_priority);
	if (s->child) {
		start_child(n);
	}
	wb_set_deferred_ready(n, true);

	wbpsm_event event = wb_new_event(WBPSM_STATE_CHANGED);
	event.from = wb_name_of(n->previous);
	event.to = s->name;
	event.cause = cause;
	event.tag = tag;
	wb_emit(n, &event);
	wb_emit_name(n, WBPSM_STATE_ENTERED, "");
}

void wb_depart(wb_node *n, const wb_route *route, wbpsm_cause cause, const char *event_name) {
	wb_widget *w = n->track->widget;
	const wb_transition *blend = route->borrowed_blend ? route->borrowed_blend : first_transition(route);
	w->screen->changes++;
	if (w->program->slot_count > 0) {
		wb_save_pose_for_hold(w);
		report_interrupted_blend(n);
		/* Keeping the values first lets the blend start from them, so that the state is sampled only once. */
		n->pose_is_held = wb_keep_state_values(n);
		wb_begin_blend(n, blend, cause, tag_of_route(route));
		n->pose_is_held = false;
	}
	wbpsm_event event = wb_new_event(WBPSM_TRANSITION_BEGIN);
	event.from = n->play.state->name;
	event.to = route->to->name;
	event.cause = cause;
	event.name = event_name;
	event.tag = tag_of_route(route);
	event.seconds = blend ? wb_seconds(blend->blend_time) : 0;
	wb_emit(n, &event);
	exit_state(n, cause, event_name);
}

static void record_history(wb_node *n, const wb_state *to, wbpsm_cause cause) {
	n->previous = n->play.state;
	if (cause == WBPSM_CAUSE_BACK) {
		n->history_count--;
	} else if (n->previous->index != to->index && cause != WBPSM_CAUSE_RESTORE) {
		if (n->history_count == WB_MAX_HISTORY) {
			memmove(n->history, n->history + 1, (size_t)--n->history_count * sizeof n->history[0]);
		}
		n->history[n->history_count++] = n->previous->index;
	}
}

void wb_arrive(wb_node *n, const wb_state *to, wbpsm_cause cause, const char *tag) {
	record_history(n, to, cause);
	enter_state(n, to, cause, tag);
	wb_measure_blend(n);
	n->track->widget->is_changing = false;
	if (!n->blend.is_running) {
		wb_emit_transition_end(n, cause, tag, false);
	}
}

void wb_change(wb_node *n, const wb_route *route, wbpsm_cause cause, const char *event) {
	wb_depart(n, route, cause, event);
	if (route->first) {
		wb_run_actions(n, route->first->actions);
	}
	for (int i = 0; i < route->through_count; i++) {
		wb_run_actions(n, route->through[i]->actions);
	}
	wb_arrive(n, route->to, cause, tag_of_route(route));
}

void wb_prepare_node(wb_node *n) {
	n->is_running = true;
	n->has_held &= wb_leaves_values(n); /* the pose that remained after a stop */
	wb_declare_keys(n);
}

void wb_start_node(wb_node *n, const wb_state *initial) {
	wb_prepare_node(n);
	wb_bind_view_models(n);
	if (initial) {
		enter_state(n, initial, WBPSM_CAUSE_START, "");
	}
}

void wb_stop_node(wb_node *n, wbpsm_cause cause) {
	wb_widget *w = n->track->widget;
	bool is_part_of_change = w->is_changing;
	if (!is_part_of_change) {
		wb_save_pose_for_hold(w);
	}
	report_interrupted_blend(n);
	wb_keep_state_values(n);
	exit_state(n, cause, "");
	n->play.state = NULL;
	n->play.clock = 0;
	n->blend.is_running = false;
	wb_map_tags(n->track);
	n->is_running = false;
	n->deferred.count = 0;
	wb_remove_contexts(w, NULL, n->rank);
	w->is_changing &= is_part_of_change;
}
