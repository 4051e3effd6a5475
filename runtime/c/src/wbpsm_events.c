/* Events within a track. An event starts at the deepest child, and passes up until a machine takes a transition for it, defers it or
 * handles it. */
#include "wbpsm_screen.h"

static void defer_event(wb_node *n, wb_sent_event event) {
	if (event.order == 0) {
		event.order = ++n->track->deferred_count;
		wb_emit_name(n, WBPSM_EVENT_DEFERRED, event.name);
	}
	event.is_ready = false;
	int at = 0;
	while (at < n->deferred.count && WB_ITEM(wb_sent_event, n->deferred, at).order < event.order) {
		at++;
	}
	wb_sent_event *added = (wb_sent_event *)wb_insert(&wb_screen_of(n)->arena, &n->deferred, at);
	if (added) {
		*added = event;
	}
	if (n->deferred.count > WB_MAX_DEFERRED_EVENTS) {
		const char *dropped = WB_ITEM(wb_sent_event, n->deferred, 0).name;
		wb_remove(&n->deferred, 0);
		wb_emit_name(n, WBPSM_EVENT_DROPPED, dropped);
	}
}

static bool run_handlers(wb_node *n, wb_sent_event event) {
	const wb_state *s = n->play.state;
	int first = 0;
	while (first < s->handler_count && !wb_same(s->handlers[first].event, event.name)) {
		first++;
	}
	if (first < s->handler_count && wb_count_change(n->track)) {
		wbpsm_event handled = wb_new_event(WBPSM_EVENT_HANDLED);
		handled.name = event.name;
		handled.seconds = wb_seconds(wb_screen_of(n)->now - event.sent_at);
		wb_emit(n, &handled);
		for (int i = first; i < s->handler_count; i++) {
			if (wb_same(s->handlers[i].event, event.name)) {
				wb_run_actions(n, s->handlers[i].actions);
			}
		}
	}
	return first < s->handler_count;
}

static bool use_event(wb_node *n, wb_sent_event event) {
	wb_route route;
	if (!wb_waits_for_child(n) && wb_first_enabled(n, WB_ON_EVENT, event.name, &route)) {
		if (wb_count_change(n->track)) {
			wb_change(n, &route, WBPSM_CAUSE_EVENT, event.name);
		}
		return true;
	}
	for (int i = 0; i < n->play.state->deferred_events.count; i++) {
		if (wb_same(n->play.state->deferred_events.items[i], event.name)) {
			defer_event(n, event);
			return true;
		}
	}
	return run_handlers(n, event);
}

static void offer_event(wb_track *t, wb_sent_event event) {
	if (wb_is_none(event.name)) {
		return;
	}
	for (wb_node *n = wb_innermost(t->top); wb_is_active(n); n = n->parent) {
		if (use_event(n, event)) {
			return;
		}
	}
	wb_emit_name(t->top, WBPSM_EVENT_IGNORED, event.name);
}

static void apply_event(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_sent_event event = {input->name, input->sent_at, 0, false};
	offer_event(t, event);
}

void wb_receive(wb_track *t, const char *event) {
	wb_input input = wb_new_input("Send", event);
	input.sent_at = t->widget->screen->now;
	wb_postpone(t, NULL, apply_event, &input);
}

void wbpsm_send(wbpsm_machine m, const char *event) {
	wb_input input = wb_new_input("Send", event);
	wb_submit(m, WB_AS_EVENT, apply_event, &input);
}

void wb_set_deferred_ready(wb_node *n, bool is_ready) {
	for (int i = 0; i < n->deferred.count; i++) {
		WB_ITEM(wb_sent_event, n->deferred, i).is_ready = is_ready;
	}
}

bool wb_offer_deferred(wb_node *innermost) {
	for (wb_node *n = innermost; n; n = n->parent) {
		for (int i = 0; i < n->deferred.count; i++) {
			wb_sent_event event = WB_ITEM(wb_sent_event, n->deferred, i);
			if (event.is_ready) {
				wb_remove(&n->deferred, i);
				offer_event(n->track, event);
				return true;
			}
		}
	}
	return false;
}
