/* What can refuse a transition: its rules, its tags, its condition function, and the host's guard. */
#include "wbpsm_screen.h"

static bool holds_for_number(const wb_rule *rule, double number) {
	switch (rule->comparison) {
	case WB_GREATER: return number > rule->number;
	case WB_GREATER_OR_EQUAL: return number >= rule->number;
	case WB_LESS: return number < rule->number;
	case WB_LESS_OR_EQUAL: return number <= rule->number;
	default:
		return (number >= rule->number - rule->tolerance && number <= rule->number + rule->tolerance) == (rule->comparison == WB_EQUAL);
	}
}

bool wb_rule_holds(const wb_node *n, const wb_rule *rule) {
	bool wants_equal = rule->comparison == WB_EQUAL;
	switch (rule->source) {
	case WB_TIME_IN_STATE: return holds_for_number(rule, (double)n->play.clock);
	case WB_PROGRESS: return holds_for_number(rule, wb_progress(&n->play));
	case WB_CURRENT_STATE: return wb_same(n->play.state->name, rule->text) == wants_equal;
	case WB_PREVIOUS_STATE: return wb_same(wb_name_of(n->previous), rule->text) == wants_equal;
	case WB_NAME_KEY: return wb_same(wb_cell_at(n->track, rule->key)->value.text, rule->text) == wants_equal;
	case WB_STRING_KEY: return (wb_compare(wb_cell_at(n->track, rule->key)->value.text, rule->text) == 0) == wants_equal;
	default: return holds_for_number(rule, wb_cell_at(n->track, rule->key)->value.number);
	}
}

bool wb_rules_pass(const wb_node *n, const wb_transition *t) {
	for (int i = 0; i < t->rules.count; i++) {
		if (wb_rule_holds(n, &t->rules.items[i]) == t->matches_any) {
			return t->matches_any;
		}
	}
	return !t->matches_any || t->rules.count == 0;
}

static bool tags_pass(const wb_track *t, wb_texts tags, bool are_required) {
	for (int i = 0; i < tags.count; i++) {
		if (!wb_is_none(tags.items[i]) && wb_has_tag(t, tags.items[i]) != are_required) {
			return false;
		}
	}
	return true;
}

/* A replay does not repeat wbpsm_check, so the questions that it asks are neither numbered nor recorded. */
static void begin_question(wbpsm_screen *screen) {
	if (!screen->is_checking) {
		screen->callback = ++screen->callback_count;
	}
}

/* The host's answer can change at any time, so the next tick must ask again. */
static void end_question(wb_node *n, const char *function, const wb_state *to, bool answer) {
	wbpsm_screen *screen = wb_screen_of(n);
	if (!screen->is_checking) {
		screen->callback = 0;
		screen->needs_settle = true;
		wb_record_answer(n, function, to, answer);
	}
}

static bool condition_holds(wb_node *n, const wb_transition *t) {
	wbpsm_screen *screen = wb_screen_of(n);
	bool answer = wb_usual_answer(n->track->widget, t->function);
	if (!screen->callbacks.condition) {
		return answer;
	}
	wbpsm_entry *arguments = screen->arguments[screen->is_checking];
	for (int i = 0; i < t->argument_count; i++) {
		arguments[i].name = t->arguments[i].name;
		arguments[i].value = wb_read_operand(n->track, &t->arguments[i].operand);
	}
	begin_question(screen);
	answer = screen->callbacks.condition(screen->callbacks.user, wb_handle_of(n->track), t->function, arguments, t->argument_count, answer);
	end_question(n, t->function, NULL, answer);
	return answer;
}

wbpsm_outcome wb_check_transition(wb_node *n, const wb_transition *t) {
	if (!wb_rules_pass(n, t)) {
		return WBPSM_RULES_FAILED;
	}
	if (!tags_pass(n->track, t->blocked_tags, false) || !tags_pass(n->track, t->required_tags, true)) {
		return WBPSM_TAGS_FAILED;
	}
	return wb_is_none(t->function) || condition_holds(n, t) ? WBPSM_TAKEN : WBPSM_CONDITION_FAILED;
}

wbpsm_outcome wb_ask_guard(wb_node *n, const wb_state *to) {
	const wbpsm_callbacks *callbacks = &wb_screen_of(n)->callbacks;
	if (!callbacks->guard) {
		return WBPSM_TAKEN;
	}
	begin_question(wb_screen_of(n));
	bool allows = callbacks->guard(callbacks->user, wb_handle_of(n->track), n->play.state->name, to->name);
	end_question(n, NULL, to, allows);
	return allows ? WBPSM_TAKEN : WBPSM_GUARD_REFUSED;
}
