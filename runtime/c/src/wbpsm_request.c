/* Requests for a state. */
#include "wbpsm_screen.h"

const char *wbpsm_outcome_name(wbpsm_outcome outcome) {
	static const char *const names[] = {"", "NotRunning", "UnknownState", "AlreadyInState", "Priority", "WaitingForChild", "NoTransition",
		"RulesFailed", "TagsFailed", "ConditionFailed", "GuardRefused", "NoHistory", "Postponed", "Dropped"};
	return (size_t)outcome < sizeof names / sizeof names[0] ? names[outcome] : "";
}

static wbpsm_outcome refuse_request(wb_node *n, wbpsm_outcome outcome, const char *target) {
	wbpsm_event event = wb_new_event(WBPSM_TRANSITION_BLOCKED);
	event.from = wb_name_of(n->play.state);
	event.to = target;
	event.outcome = outcome;
	n->blocked_count++;
	wb_emit(n, &event);
	return outcome;
}

wbpsm_outcome wb_make_request(wb_node *n, const wb_request *request, wbpsm_cause cause) {
	wb_route route;
	wbpsm_outcome outcome = wb_find_route(n, request, &route);
	if (outcome != WBPSM_TAKEN) {
		const wb_state *target = n->play.state ? wb_find_state(n->definition, request->state) : NULL;
		return refuse_request(n, outcome, target ? target->name : request->state);
	}
	if (!wb_count_change(n->track)) {
		return WBPSM_DROPPED;
	}
	wb_change(n, &route, cause, "");
	return WBPSM_TAKEN;
}

/* A group's outcome is that of the first track that took the request or, if none did, of the first that has such a state. */
static void keep_outcome(wb_input *input, wbpsm_outcome outcome) {
	if (!input->has_outcome || input->outcome == WBPSM_UNKNOWN_STATE || outcome == WBPSM_TAKEN) {
		input->has_outcome = true;
		input->outcome = outcome;
	}
}

void wb_apply_request(wb_track *t, wb_node *n, wb_input *input) {
	wb_request request = {input->name, input->flag, (int)input->value.number};
	keep_outcome(input, n ? wb_make_request(n, &request, WBPSM_CAUSE_REQUEST) : refuse_request(t->top, WBPSM_NOT_RUNNING, input->name));
}

static void apply_go_back(wb_track *t, wb_node *n, wb_input *input) {
	if (!wb_is_active(n)) {
		keep_outcome(input, refuse_request(n ? n : t->top, WBPSM_NOT_RUNNING, ""));
	} else if (n->history_count == 0) {
		keep_outcome(input, refuse_request(n, WBPSM_NO_HISTORY, ""));
	} else {
		wb_request request = {n->definition->states[n->history[n->history_count - 1]].name, true, 0};
		keep_outcome(input, wb_make_request(n, &request, WBPSM_CAUSE_BACK));
	}
}

static void apply_queue(wb_track *t, wb_node *n, wb_input *input) {
	if (!wb_is_active(n)) {
		refuse_request(n ? n : t->top, WBPSM_NOT_RUNNING, input->name);
		return;
	}
	n->queued = wb_is_none(input->name) ? "" : input->name;
	n->queue_at = wb_next_ending(&n->play);
}

wb_input wb_request_input(const wb_request *request) {
	wb_input input = wb_new_input(request->is_forced ? "Force" : "GoTo", request->state);
	input.flag = request->is_forced;
	if (request->is_forced) {
		input.value = wbpsm_number(request->priority);
	}
	return input;
}

wbpsm_outcome wb_submit_request(wbpsm_machine m, const wb_request *request) {
	wb_input input = wb_request_input(request);
	wb_submit(m, WB_AS_REQUEST, wb_apply_request, &input);
	return input.outcome;
}

wbpsm_outcome wbpsm_go_to(wbpsm_machine m, const char *state) {
	wb_request request = {state, false, 0};
	return wb_submit_request(m, &request);
}

wbpsm_outcome wbpsm_force(wbpsm_machine m, const char *state, int priority) {
	wb_request request = {state, true, priority};
	return wb_submit_request(m, &request);
}

wbpsm_outcome wbpsm_go_back(wbpsm_machine m) {
	wb_input input = wb_new_input("GoBack", "");
	wb_submit(m, WB_AS_REQUEST, apply_go_back, &input);
	return input.outcome;
}

void wbpsm_queue(wbpsm_machine m, const char *state) {
	wb_input input = wb_new_input("Queue", state);
	wb_submit(m, WB_AS_REQUEST, apply_queue, &input);
}

wbpsm_outcome wbpsm_check(wbpsm_machine m, const char *state) {
	wb_node *n = wb_addressed_node(m);
	if (!n) {
		return WBPSM_NOT_RUNNING;
	}
	if (m.screen->is_checking) {
		return WBPSM_POSTPONED; /* a condition that checks a request would otherwise call itself for ever */
	}
	wb_request request = {state ? state : "", false, 0};
	wb_route route;
	bool was_busy = m.screen->is_busy;
	m.screen->is_busy = m.screen->is_checking = true;
	wbpsm_outcome outcome = wb_find_route(n, &request, &route);
	m.screen->is_busy = was_busy;
	m.screen->is_checking = false;
	return outcome;
}
