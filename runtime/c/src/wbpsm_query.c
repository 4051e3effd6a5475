/* What a machine is doing, and what it has done. */
#include "wbpsm_screen.h"

const char *wbpsm_active_state(wbpsm_machine m, int index) {
	const wb_node *n = index >= 0 ? wb_addressed_node(m) : NULL;
	for (; n && index > 0; index--) {
		n = n->child;
	}
	return wb_is_active(n) ? n->play.state->name : NULL;
}

const char *wbpsm_state(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? wb_name_of(n->play.state) : "";
}

const char *wbpsm_previous_state(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? wb_name_of(n->previous) : "";
}

const char *wbpsm_queued_state(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? n->queued : "";
}

double wbpsm_time_in_state(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? wb_seconds(n->play.clock) : 0;
}

double wbpsm_progress(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return wb_is_active(n) ? wb_progress(&n->play) : 0;
}

const char *wbpsm_history(wbpsm_machine m, int index) {
	const wb_node *n = wb_addressed_node(m);
	return n && index >= 0 && index < n->history_count ? n->definition->states[n->history[index]].name : NULL;
}

static int saturate_count(int64_t count) { return count < INT32_MAX ? (int)count : INT32_MAX; }

bool wbpsm_stats_of_state(wbpsm_machine m, int index, wbpsm_state_stats *stats) {
	const wb_node *n = wb_addressed_node(m);
	if (!n || index < 0 || index >= n->definition->state_names.count) {
		return false;
	}
	stats->state = n->definition->states[index].name;
	stats->entries = saturate_count(n->stats[index].entries);
	stats->seconds = wb_seconds(n->stats[index].time);
	return true;
}

int wbpsm_transition_count(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? saturate_count(n->transition_count) : 0;
}

int wbpsm_blocked_count(wbpsm_machine m) {
	const wb_node *n = wb_addressed_node(m);
	return n ? saturate_count(n->blocked_count) : 0;
}
