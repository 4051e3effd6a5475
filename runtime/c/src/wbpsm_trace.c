/* Telling the host what the machines do. */
#include "wbpsm_screen.h"

wbpsm_event wb_new_event(wbpsm_event_kind kind) {
	wbpsm_event event = {kind, {NULL, 0, 0, 0}, 0, "", "", "", "", "", "", WBPSM_NO_CAUSE, WBPSM_TAKEN, {WBPSM_NO_TYPE, 0, ""}, 0, false};
	return event;
}

void wb_emit(const wb_node *n, wbpsm_event *event) {
	wbpsm_screen *screen = wb_screen_of(n);
	if (!screen->callbacks.event) {
		screen->callback_count++; /* a replay counts every event */
		return;
	}
	event->machine = wb_handle_of(n->track);
	event->depth = n->depth;
	if (n->play.state) {
		event->state = n->play.state->name;
		event->state_class = n->play.state->class_name;
	}
	screen->pose.is_stale = true;
	int64_t outer = screen->callback;
	screen->callback = ++screen->callback_count;
	screen->callbacks.event(screen->callbacks.user, event);
	screen->callback = outer;
}

void wb_emit_name(const wb_node *n, wbpsm_event_kind kind, const char *name) {
	wbpsm_event event = wb_new_event(kind);
	event.name = name;
	wb_emit(n, &event);
}

void wb_emit_transition_end(const wb_node *n, wbpsm_cause cause, const char *tag, bool is_interrupted) {
	wbpsm_event event = wb_new_event(WBPSM_TRANSITION_END);
	event.from = wb_name_of(n->previous);
	event.to = n->play.state->name;
	event.cause = cause;
	event.tag = tag;
	event.interrupted = is_interrupted;
	wb_emit(n, &event);
}
