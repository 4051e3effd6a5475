/* Finding the transitions by which a request or a trigger leads to a state. */
#include "wbpsm_screen.h"

/* Reports whether a state is the current one, and would not be entered again. */
static bool stays_in(const wb_node *n, const wb_state *s) { return s->index == n->play.state->index && !n->play.state->restarts; }

/* Searches depth first for the transitions that lead from a conduit to a state. If there are none, it says why the first one failed. */
static wbpsm_outcome leave_conduit(wb_node *n, const wb_state *first, wb_route *route) {
	wbpsm_screen *screen = wb_screen_of(n);
	wb_conduit_search *search = &screen->searches[screen->is_checking];
	wbpsm_outcome refusal = WBPSM_TAKEN;
	memset(search->is_visited, 0, (size_t)screen->pack->max_conduits * sizeof(bool));
	search->is_visited[first->conduit] = true;
	search->next_choice[0] = 0;
	for (int depth = 0; depth >= 0;) {
		const wb_state *conduit = depth == 0 ? first : search->chain[depth - 1]->to;
		if (search->next_choice[depth] == conduit->outgoing.count) {
			refusal = refusal == WBPSM_TAKEN ? WBPSM_NO_TRANSITION : refusal;
			depth--;
			continue;
		}
		const wb_transition *t = search->chain[depth] = conduit->outgoing.items[search->next_choice[depth]++];
		if (t->to->conduit >= 0 && search->is_visited[t->to->conduit]) {
			continue;
		}
		wbpsm_outcome outcome = wb_check_transition(n, t);
		if (outcome != WBPSM_TAKEN) {
			refusal = refusal == WBPSM_TAKEN ? outcome : refusal;
		} else if (t->to->conduit >= 0) {
			search->is_visited[t->to->conduit] = true;
			search->next_choice[++depth] = 0;
		} else {
			route->to = t->to;
			route->through = search->chain;
			route->through_count = depth + 1;
			return WBPSM_TAKEN;
		}
	}
	return refusal;
}

wbpsm_outcome wb_route_to(wb_node *n, const wb_state *target, wb_route *route) {
	memset(route, 0, sizeof *route);
	route->to = target;
	wbpsm_outcome outcome = target->conduit >= 0 ? leave_conduit(n, target, route) : WBPSM_TAKEN;
	return outcome == WBPSM_TAKEN && stays_in(n, route->to) ? WBPSM_ALREADY_IN_STATE : outcome;
}

/* Checks a transition and any conduits after it. */
static wbpsm_outcome follow_transition(wb_node *n, const wb_transition *t, wb_route *route) {
	wbpsm_outcome outcome = stays_in(n, t->to) ? WBPSM_ALREADY_IN_STATE : wb_check_transition(n, t);
	if (outcome == WBPSM_TAKEN) {
		outcome = wb_route_to(n, t->to, route);
		route->first = t;
	}
	return outcome;
}

/* Takes the next of a state's own transitions and the any-state ones, by rising priority. At equal priority its own come first. */
static const wb_transition *next_by_priority(wb_transitions *own, wb_transitions *from_any) {
	bool own_is_next = own->count > 0 && (from_any->count == 0 || own->items[0]->priority <= from_any->items[0]->priority);
	wb_transitions *list = own_is_next ? own : from_any;
	if (list->count == 0) {
		return NULL;
	}
	list->count--;
	return *list->items++;
}

/* Narrows a list that is sorted by target to the transitions that lead to one. */
static wb_transitions leading_to(wb_transitions list, const wb_state *target) {
	int low = 0, high = list.count;
	while (low < high) {
		int middle = low + (high - low) / 2;
		if (list.items[middle]->to->index < target->index) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	wb_transitions found = {list.items + low, 0};
	while (low + found.count < list.count && found.items[found.count]->to == target) {
		found.count++;
	}
	return found;
}

/* Follows the first Manual transition to a target that passes its checks. If none does, it says why the first one failed. */
static wbpsm_outcome follow_manual(wb_node *n, const wb_state *target, wb_route *route) {
	wb_transitions own = leading_to(n->play.state->requests, target), from_any = target->requests_from_any;
	const wb_transition *t = next_by_priority(&own, &from_any);
	wbpsm_outcome outcome = t ? follow_transition(n, t, route) : WBPSM_NO_TRANSITION;
	while (outcome != WBPSM_TAKEN && (t = next_by_priority(&own, &from_any)) != NULL) {
		outcome = follow_transition(n, t, route) == WBPSM_TAKEN ? WBPSM_TAKEN : outcome;
	}
	return outcome;
}

wbpsm_outcome wb_find_route(wb_node *n, const wb_request *request, wb_route *route) {
	if (!n->play.state) {
		return WBPSM_NOT_RUNNING;
	}
	const wb_state *target = wb_find_state(n->definition, request->state);
	if (!target) {
		return WBPSM_UNKNOWN_STATE;
	}
	if (stays_in(n, target)) {
		return WBPSM_ALREADY_IN_STATE;
	}
	if (request->is_forced && request->priority < n->play.state->interrupt_priority) {
		return WBPSM_PRIORITY;
	}
	if (!request->is_forced && wb_waits_for_child(n)) {
		return WBPSM_WAITING_FOR_CHILD;
	}
	bool needs_transition = !request->is_forced && n->definition->transition_count > 0;
	wbpsm_outcome outcome = needs_transition ? follow_manual(n, target, route) : wb_route_to(n, target, route);
	return outcome == WBPSM_TAKEN ? wb_ask_guard(n, route->to) : outcome;
}

bool wb_first_enabled(wb_node *n, wb_trigger trigger, const char *event, wb_route *route) {
	wb_transitions own = n->play.state->triggered[trigger], from_any = n->definition->from_any[trigger];
	for (const wb_transition *t; (t = next_by_priority(&own, &from_any)) != NULL;) {
		if (n->play.clock < t->delay || (event && !wb_same(t->event, event)) || follow_transition(n, t, route) != WBPSM_TAKEN) {
			continue;
		}
		/* An automatic any-state transition never restarts the current state, or it would do so endlessly. */
		bool restarts_itself = !event && t->is_from_any && route->to->index == n->play.state->index;
		if (!restarts_itself && wb_ask_guard(n, route->to) == WBPSM_TAKEN) {
			return true;
		}
	}
	return false;
}
