/* Loading a definition: its states, transitions and bindings. */
#include "wbpsm_reader.h"

static wb_key_ref read_key_ref(wb_reader *r) {
	wb_key_ref key;
	key.index = wb_read_optional_index(r, r->program->keys.count);
	key.name = wb_read_text(r);
	return key;
}

wb_key_values wb_read_key_values(wb_reader *r, bool allows_unknown_keys) {
	wb_key_values values;
	values.items = WB_READ_ARRAY(r, wb_key_value, values.count);
	for (int i = 0; i < values.count; i++) {
		values.items[i].key = read_key_ref(r);
		wb_require(r, allows_unknown_keys || values.items[i].key.index >= 0, "a key is missing");
		values.items[i].value = wb_read_value(r);
	}
	return values;
}

wb_request wb_read_request(wb_reader *r) {
	wb_request request;
	request.state = wb_read_text(r);
	request.is_forced = wb_read_bool(r);
	request.priority = wb_read_int(r);
	return request;
}

static void read_operand(wb_reader *r, wb_operand *operand) {
	operand->constant = wb_read_value(r);
	operand->reads_key = wb_read_bool(r);
	if (operand->reads_key) {
		operand->key = read_key_ref(r);
	}
}

static wb_argument *read_arguments(wb_reader *r, int *count) {
	wb_argument *arguments = WB_READ_ARRAY(r, wb_argument, *count);
	for (int i = 0; i < *count; i++) {
		arguments[i].name = wb_read_text(r);
		arguments[i].type = WB_READ_ENUM(r, wbpsm_type, WBPSM_OBJECT);
		read_operand(r, &arguments[i].operand);
	}
	return arguments;
}

static wb_rules read_rules(wb_reader *r) {
	wb_rules rules;
	rules.items = WB_READ_ARRAY(r, wb_rule, rules.count);
	for (int i = 0; i < rules.count; i++) {
		wb_rule *rule = &rules.items[i];
		rule->source = WB_READ_ENUM(r, wb_source, WB_PREVIOUS_STATE);
		rule->comparison = WB_READ_ENUM(r, wb_comparison, WB_LESS_OR_EQUAL);
		rule->key = rule->source <= WB_STRING_KEY ? wb_read_index(r, r->program->keys.count) : -1;
		rule->number = wb_read_number(r);
		rule->tolerance = wb_read_number(r);
		rule->text = wb_read_text(r);
	}
	return rules;
}

static wb_actions read_actions(wb_reader *r) {
	wb_actions actions;
	actions.items = WB_READ_ARRAY(r, wb_action, actions.count);
	for (int i = 0; i < actions.count; i++) {
		wb_action *action = &actions.items[i];
		action->verb = WB_READ_ENUM(r, wb_verb, WB_HOLD);
		action->key = read_key_ref(r);
		read_operand(r, &action->operand);
		action->to = WB_READ_ENUM(r, wb_recipient, WB_TO_TRACKS);
		action->address = wb_read_text(r);
		action->stagger = wb_read_length(r);
		r->program->has_hold_actions |= action->verb == WB_HOLD;
	}
	return actions;
}

static void read_transition(wb_reader *r, wb_transition *t) {
	t->to = &r->definition->states[wb_read_index(r, r->definition->state_names.count)];
	t->priority = wb_read_int(r);
	t->is_from_any = wb_read_bool(r);
	t->is_timed = wb_read_bool(r);
	t->matches_any = wb_read_bool(r);
	t->event = wb_read_text(r);
	t->tag = wb_read_text(r);
	t->function = wb_read_text(r);
	t->delay = wb_read_time(r);
	t->blend_time = wb_read_time(r);
	t->blend.length = wb_read_length(r);
	t->blend.curve = WB_READ_ENUM(r, wb_blend_curve, WB_BLEND_EXP_IN_OUT);
	t->blend.keeps_easing = wb_read_bool(r);
	t->rules = read_rules(r);
	t->required_tags = wb_read_texts(r);
	t->blocked_tags = wb_read_texts(r);
	t->arguments = read_arguments(r, &t->argument_count);
	wb_raise_to(&r->pack->max_arguments, t->argument_count);
	t->actions = read_actions(r);
}

static wb_transitions read_transition_list(wb_reader *r) {
	wb_transitions list;
	list.items = WB_READ_ARRAY(r, const wb_transition *, list.count);
	for (int i = 0; i < list.count; i++) {
		list.items[i] = &r->definition->transitions[wb_read_index(r, r->definition->transition_count)];
	}
	return list;
}

static void read_curve_binding(wb_reader *r, wb_curve_binding *binding) {
	const wb_program *p = r->program;
	int curve = wb_read_optional_index(r, p->curve_count);
	binding->curve = curve < 0 ? NULL : &p->curves[curve];
	binding->property = WB_READ_ENUM(r, wbpsm_property, WBPSM_IMAGE);
	binding->channel = wb_read_index(r, 4);
	binding->threshold = wb_read_number(r);
	binding->slots = wb_read_indexes(r, p->first_step_slot);
	wb_require(r, binding->slots.count == 0 || wb_property(binding->property)->size > 0, "a curve animates a text or an image");
	binding->choices = wb_read_indexes(r, p->curve_count);
}

static void read_playback(wb_reader *r, wb_state *s) {
	s->play_mode = WB_READ_ENUM(r, wb_play_mode, WB_PING_PONG);
	s->rate = wb_read_number(r);
	wb_require(r, s->rate > 0, "a playback's rate is not above 0");
	s->start_time = wb_read_length(r);
	s->curve_duration = wb_read_length(r);
	s->continues = wb_read_bool(r);
	s->restores = wb_read_bool(r);
	s->clip_name = wb_read_text(r);
	int clip = wb_read_optional_index(r, r->program->clip_count);
	s->clip = clip < 0 ? NULL : &r->program->clips[clip];
	s->bindings = WB_READ_ARRAY(r, wb_curve_binding, s->binding_count);
	for (int i = 0; i < s->binding_count; i++) {
		read_curve_binding(r, &s->bindings[i]);
	}
	s->notifies = WB_READ_ARRAY(r, wb_notify, s->notify_count);
	for (int i = 0; i < s->notify_count; i++) {
		s->notifies[i].at = wb_read_time(r);
		s->notifies[i].is_effect = wb_read_bool(r);
		s->notifies[i].tag = wb_read_text(r);
	}
	s->windows = WB_READ_ARRAY(r, wb_window, s->window_count);
	for (int i = 0; i < s->window_count; i++) {
		s->windows[i].start = wb_read_time(r);
		s->windows[i].end = wb_read_time(r);
		s->windows[i].tags = wb_read_texts(r);
		s->windows[i].effect = wb_read_text(r);
	}
	wb_raise_to(&r->program->max_windows, s->window_count);
}

static void read_reactions(wb_reader *r, wb_state *s) {
	s->entry_function = wb_read_text(r);
	s->exit_function = wb_read_text(r);
	s->entry_context = wb_read_text(r);
	s->exit_context = wb_read_text(r);
	s->context_priority = wb_read_int(r);
	s->on_enter = read_actions(r);
	s->on_exit = read_actions(r);
	s->tags = wb_read_texts(r);
	s->deferred_events = wb_read_texts(r);
	r->program->defers_events |= s->deferred_events.count > 0;
	s->handlers = WB_READ_ARRAY(r, wb_handler, s->handler_count);
	for (int i = 0; i < s->handler_count; i++) {
		s->handlers[i].event = wb_read_text(r);
		s->handlers[i].actions = read_actions(r);
	}
}

static void read_child(wb_reader *r, wb_state *s) {
	/* A child comes before its parent in the pack, so no machine can contain itself. */
	int child = wb_read_optional_index(r, r->definition->index);
	s->child_mode = WB_READ_ENUM(r, wb_child_mode, WB_WAIT_FOR_CHILD);
	s->resumes_child = wb_read_bool(r);
	if (child >= 0) {
		s->child = &r->program->definitions[child];
		wb_require(r, s->child->initial && s->child->depth < WB_MAX_DEPTH, "a child machine has no states, or is nested too deeply");
		wb_raise_to(&r->definition->depth, s->child->depth + 1);
	}
}

static void read_class(wb_reader *r, wb_state *s) {
	s->class_name = wb_read_text(r);
	s->arguments = read_arguments(r, &s->argument_count);
	s->linked = -1;
	for (int i = 0; i < s->argument_count && s->linked < 0; i++) {
		if (s->arguments[i].operand.reads_key) {
			s->linked = r->program->linked_state_count++;
		}
	}
	s->links = WB_READ_ARRAY(r, wb_link, s->link_count);
	for (int i = 0; i < s->link_count; i++) {
		wb_link *link = &s->links[i];
		link->field = WB_READ_ENUM(r, wb_link_field, WB_LINK_ACTION_STAGGER);
		link->item = wb_read_index(r, INT32_MAX);
		link->inner = wb_read_index(r, INT32_MAX);
		link->argument = wb_read_index(r, s->argument_count);
		wb_require(r, wb_link_is_valid(r->program, s, link), "a class's parameter fills in something that does not exist");
	}
}

static void read_state(wb_reader *r, wb_state *s, int *conduit_count) {
	s->conduit = wb_read_bool(r) ? (*conduit_count)++ : -1;
	s->restarts = wb_read_bool(r);
	s->is_dead_end = wb_read_bool(r);
	s->is_final = wb_read_bool(r);
	s->interrupt_priority = wb_read_int(r);
	s->timer = wb_read_time(r);
	s->timer_state = wb_read_text(r);
	s->outgoing = read_transition_list(r);
	s->requests = read_transition_list(r);
	s->requests_from_any = read_transition_list(r);
	for (int trigger = 0; trigger < WB_TRIGGER_COUNT; trigger++) {
		s->triggered[trigger] = read_transition_list(r);
	}
	read_playback(r, s);
	read_reactions(r, s);
	read_child(r, s);
	read_class(r, s);
	if (!wb_failed(r)) {
		wb_complete_state(r->definition, s);
	}
}

static void read_bindings(wb_reader *r, wb_definition *d) {
	d->bindings = WB_READ_ARRAY(r, wb_binding, d->binding_count);
	for (int i = 0; i < d->binding_count; i++) {
		wb_binding *binding = &d->bindings[i];
		binding->kind = WB_READ_ENUM(r, wb_binding_kind, WB_FOCUS_BINDING);
		binding->name = wb_read_text(r);
		binding->phase = wb_read_int(r);
		binding->request = wb_read_request(r);
		binding->key = read_key_ref(r);
		binding->value = wb_read_value(r);
	}
	d->field_bindings = WB_READ_ARRAY(r, wb_field_binding, d->field_binding_count);
	for (int i = 0; i < d->field_binding_count; i++) {
		d->field_bindings[i].field = wb_read_index(r, r->program->field_count);
		d->field_bindings[i].key = wb_read_index(r, r->program->keys.count);
		d->field_bindings[i].direction = WB_READ_ENUM(r, wb_direction, WB_TWO_WAY);
	}
	wb_raise_to(&r->program->max_field_bindings, d->field_binding_count);
}

void wb_read_definition(wb_reader *r, wb_definition *d) {
	r->definition = d;
	d->depth = 1;
	d->state_names = wb_read_names(r);
	d->states = WB_NEW_ITEMS(r, wb_state, d->state_names.count);
	int initial = wb_read_optional_index(r, d->state_names.count), conduit_count = 0;
	d->initial = initial < 0 ? NULL : &d->states[initial];
	d->returns_to_rest = wb_read_bool(r);
	d->transitions = WB_READ_ARRAY(r, wb_transition, d->transition_count);
	for (int i = 0; i < d->transition_count; i++) {
		read_transition(r, &d->transitions[i]);
	}
	for (int trigger = 0; trigger < WB_TRIGGER_COUNT; trigger++) {
		d->from_any[trigger] = read_transition_list(r);
	}
	d->conduit_rules = read_rules(r);
	for (int i = 0; i < d->state_names.count && !wb_failed(r); i++) {
		d->states[i].name = d->state_names.items[i];
		d->states[i].index = i;
		read_state(r, &d->states[i], &conduit_count);
	}
	wb_raise_to(&r->pack->max_conduits, conduit_count);
	wb_raise_to(&r->program->max_states, d->state_names.count);
	d->defaults = wb_read_key_values(r, false);
	d->tag_keys = wb_read_key_values(r, false);
	r->program->maps_tags |= d->tag_keys.count > 0;
	read_bindings(r, d);
}
