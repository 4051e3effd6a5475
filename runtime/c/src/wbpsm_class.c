/* State classes. The pack has already merged each class into its states. What is left is a parameter that reads a key: at each entry its
 * value is written into the fields that it fills in, in the track's own copy of the state. */
#include "wbpsm_screen.h"

void wb_complete_state(const wb_definition *definition, wb_state *s) {
	s->has_changing_curves = false;
	for (int i = 0; i < s->binding_count; i++) {
		for (int channel = 0; s->bindings[i].curve && channel < 4; channel++) {
			s->has_changing_curves |= s->bindings[i].curve->channels[channel].key_count > 1;
		}
	}
	s->timer_target = s->timer > 0 ? wb_find_state(definition, s->timer_state) : NULL;
	s->timer_transition = NULL;
	for (int i = s->outgoing.count - 1; s->timer_target && i >= 0; i--) {
		if (s->outgoing.items[i]->to == s->timer_target) {
			s->timer_transition = s->outgoing.items[i];
		}
	}
}

static const wb_actions *linked_actions(const wb_state *s, const wb_link *link) {
	if (link->item < 2) {
		return link->item == 0 ? &s->on_enter : &s->on_exit;
	}
	return link->item - 2 < s->handler_count ? &s->handlers[link->item - 2].actions : NULL;
}

bool wb_link_is_valid(const wb_program *program, const wb_state *s, const wb_link *link) {
	switch (link->field) {
	case WB_LINK_TAG: return link->item < s->tags.count;
	case WB_LINK_DEFERRED_EVENT: return link->item < s->deferred_events.count;
	case WB_LINK_HANDLER_EVENT: return link->item < s->handler_count;
	case WB_LINK_BINDING_PART:
		/* Such a program has a slot for every number of every part, in their order. */
		return link->item < s->binding_count && program->first_step_slot / WB_PART_NUMBERS >= program->part_names.count;
	case WB_LINK_BINDING_CURVE:
	case WB_LINK_BINDING_THRESHOLD: return link->item < s->binding_count;
	case WB_LINK_NOTIFY_TIME:
	case WB_LINK_NOTIFY_TAG: return link->item < s->notify_count;
	case WB_LINK_WINDOW_START:
	case WB_LINK_WINDOW_END:
	case WB_LINK_WINDOW_EFFECT: return link->item < s->window_count;
	case WB_LINK_WINDOW_TAG: return link->item < s->window_count && link->inner < s->windows[link->item].tags.count;
	case WB_LINK_ACTION_KEY:
	case WB_LINK_ACTION_VALUE:
	case WB_LINK_ACTION_ADDRESS:
	case WB_LINK_ACTION_STAGGER: return linked_actions(s, link) && link->inner < linked_actions(s, link)->count;
	default: return true;
	}
}

static void copy_texts(wb_arena *arena, wb_texts *texts) { texts->items = WB_COPY(arena, const char *, texts->items, texts->count); }

static void copy_actions(wb_arena *arena, wb_actions *actions) {
	actions->items = WB_COPY(arena, wb_action, actions->items, actions->count);
}

/* Gives a shallow copy of a state its own copy of each list that a link can change. */
static void copy_lists(wb_arena *arena, const wb_program *program, wb_state *s) {
	copy_texts(arena, &s->tags);
	copy_texts(arena, &s->deferred_events);
	copy_actions(arena, &s->on_enter);
	copy_actions(arena, &s->on_exit);
	s->notifies = WB_COPY(arena, wb_notify, s->notifies, s->notify_count);
	s->handlers = WB_COPY(arena, wb_handler, s->handlers, s->handler_count);
	for (int i = 0; s->handlers && i < s->handler_count; i++) {
		copy_actions(arena, &s->handlers[i].actions);
	}
	s->windows = WB_COPY(arena, wb_window, s->windows, s->window_count);
	for (int i = 0; s->windows && i < s->window_count; i++) {
		copy_texts(arena, &s->windows[i].tags);
	}
	s->bindings = WB_COPY(arena, wb_curve_binding, s->bindings, s->binding_count);
	for (int i = 0; s->bindings && i < s->link_count; i++) {
		if (s->links[i].field == WB_LINK_BINDING_PART) {
			s->bindings[s->links[i].item].slots.items = WB_NEW(arena, int, 4 * program->part_names.count);
		}
	}
}

bool wb_copy_linked_states(wb_track *t) {
	const wb_program *program = t->widget->program;
	wb_arena *arena = &t->widget->screen->arena;
	t->linked_states = WB_NEW(arena, wb_linked_state, program->linked_state_count);
	for (int i = 0; t->linked_states && program->linked_state_count > 0 && i < program->definition_count; i++) {
		for (int j = 0; j < program->definitions[i].state_names.count; j++) {
			const wb_state *original = &program->definitions[i].states[j];
			if (original->linked >= 0) {
				wb_linked_state *copy = &t->linked_states[original->linked];
				copy->state = *original;
				copy->arguments = WB_NEW(arena, wbpsm_value, original->argument_count);
				copy_lists(arena, program, &copy->state);
			}
		}
	}
	return !arena->has_failed;
}

/* Returns a value as a file would store it: a number, a bool or a string, in which no name is spelt "None". */
static wbpsm_value as_constant(wbpsm_value value) {
	if (value.type == WBPSM_NAME || value.type == WBPSM_OBJECT) {
		return wbpsm_text(*value.text ? value.text : "None");
	}
	return value.type == WBPSM_INT ? wbpsm_number(value.number) : value;
}

/* Converts a constant to a kind, if it is the same value written differently: "3" for 3, or 1 for true. */
static bool convert_constant(wbpsm_screen *screen, wbpsm_value *value, wb_kind kind) {
	static const wbpsm_type type_of_kind[WB_KIND_COUNT] = {WBPSM_FLOAT, WBPSM_BOOL, WBPSM_STRING};
	char buffer[WB_NUMBER_ROOM];
	if (value->type == WBPSM_NO_TYPE) {
		*value = wb_zero(type_of_kind[kind]);
	}
	if (wb_kind_of(value->type) == kind) {
		return true;
	}
	const char *text = wb_spell_value(*value, buffer);
	double number;
	if (kind == WB_TEXT_KIND) {
		*value = wbpsm_text(value->type == WBPSM_BOOL ? text : wb_keep_text(screen, text));
	} else if (kind == WB_BOOL_KIND && (wb_same(text, "true") || wb_same(text, "1"))) {
		*value = wbpsm_bool(true);
	} else if (kind == WB_BOOL_KIND && (wb_same(text, "false") || wb_same(text, "0"))) {
		*value = wbpsm_bool(false);
	} else if (kind == WB_NUMBER_KIND && wb_parse_number(text, &number)) {
		*value = wbpsm_number(number);
	} else {
		return false;
	}
	return true;
}

static void choose_parts(const wb_program *program, wb_curve_binding *binding, const char *name) {
	const wb_property_info *info = wb_property(binding->property);
	binding->slots.count = 0;
	for (int part = 0; part < program->part_names.count; part++) {
		for (int i = 0; i < info->size && wb_selects_part(program, name, part); i++) {
			binding->slots.items[binding->slots.count++] = part * WB_PART_NUMBERS + info->offset + i;
		}
	}
}

static void choose_curve(const wb_program *program, wb_curve_binding *binding, const char *name) {
	binding->curve = NULL;
	for (int i = 0; i < binding->choices.count && !binding->curve && !wb_is_none(name); i++) {
		const wb_curve *choice = &program->curves[binding->choices.items[i]];
		binding->curve = wb_same(choice->name, name) ? choice : NULL;
	}
}

/* A value from the blackboard has not been validated, so it is clamped here. */
static void fill_in(wb_node *n, wb_state *s, const wb_link *link, wbpsm_value value) {
	const wb_program *program = n->track->widget->program;
	const char *text = value.text;
	wb_time time = wb_file_time(value.number), length = wb_later(time, 0);
	int whole = (int)wb_clamp(value.number, INT32_MIN, INT32_MAX), item = link->item;
	bool flag = value.number != 0;
	wb_action *action = link->field >= WB_LINK_ACTION_KEY ? &linked_actions(s, link)->items[link->inner] : NULL;
	switch (link->field) {
	case WB_LINK_CLIP:
		s->clip_name = text;
		s->clip = wb_find_clip(program, n->definition, text);
		break;
	case WB_LINK_RATE: s->rate = value.number > 0 ? value.number : 1; break;
	case WB_LINK_START_TIME: s->start_time = length; break;
	case WB_LINK_CONTINUES: s->continues = flag; break;
	case WB_LINK_RESTORES: s->restores = flag; break;
	case WB_LINK_INTERRUPT_PRIORITY: s->interrupt_priority = whole; break;
	case WB_LINK_TIMER: s->timer = time; break;
	case WB_LINK_TIMER_STATE: s->timer_state = text; break;
	case WB_LINK_ENTRY_FUNCTION: s->entry_function = text; break;
	case WB_LINK_EXIT_FUNCTION: s->exit_function = text; break;
	case WB_LINK_ENTRY_CONTEXT: s->entry_context = text; break;
	case WB_LINK_CONTEXT_PRIORITY: s->context_priority = whole; break;
	case WB_LINK_EXIT_CONTEXT: s->exit_context = text; break;
	case WB_LINK_RESUMES_CHILD: s->resumes_child = flag; break;
	case WB_LINK_IS_FINAL: s->is_final = flag; break;
	case WB_LINK_CURVE_DURATION: s->curve_duration = length; break;
	case WB_LINK_TAG: s->tags.items[item] = text; break;
	case WB_LINK_DEFERRED_EVENT: s->deferred_events.items[item] = text; break;
	case WB_LINK_HANDLER_EVENT: s->handlers[item].event = text; break;
	case WB_LINK_BINDING_PART: choose_parts(program, &s->bindings[item], text); break;
	case WB_LINK_BINDING_CURVE: choose_curve(program, &s->bindings[item], text); break;
	case WB_LINK_BINDING_THRESHOLD: s->bindings[item].threshold = value.number; break;
	case WB_LINK_NOTIFY_TIME: s->notifies[item].at = time; break;
	case WB_LINK_NOTIFY_TAG: s->notifies[item].tag = text; break;
	case WB_LINK_WINDOW_START: s->windows[item].start = time; break;
	case WB_LINK_WINDOW_END: s->windows[item].end = time; break;
	case WB_LINK_WINDOW_EFFECT: s->windows[item].effect = text; break;
	case WB_LINK_WINDOW_TAG: s->windows[item].tags.items[link->inner] = text; break;
	case WB_LINK_ACTION_KEY: action->key = wb_key_named(text); break;
	case WB_LINK_ACTION_ADDRESS: action->address = text; break;
	case WB_LINK_ACTION_STAGGER: action->stagger = length; break;
	case WB_LINK_ACTION_VALUE:
		if (action->verb == WB_ADD || action->verb == WB_HOLD) {
			convert_constant(wb_screen_of(n), &value, WB_NUMBER_KIND);
		}
		action->operand.constant = value;
		break;
	}
}

const wb_state *wb_link_state(wb_node *n, const wb_state *state) {
	wb_linked_state *copy = &n->track->linked_states[state->linked];
	for (int i = 0; i < state->argument_count; i++) {
		const wb_argument *argument = &state->arguments[i];
		wbpsm_value value = as_constant(wb_read_operand(n->track, &argument->operand));
		copy->arguments[i] = convert_constant(wb_screen_of(n), &value, wb_kind_of(argument->type)) ? value : argument->operand.constant;
	}
	for (int i = 0; i < state->link_count; i++) {
		fill_in(n, &copy->state, &state->links[i], copy->arguments[state->links[i].argument]);
	}
	wb_complete_state(n->definition, &copy->state);
	return &copy->state;
}

wbpsm_value wbpsm_parameter(wbpsm_machine m, const char *name) {
	const wb_node *n = wb_addressed_node(m);
	wbpsm_value value = wb_zero(WBPSM_NO_TYPE);
	for (int i = 0; wb_is_active(n) && name && i < n->play.state->argument_count; i++) {
		const wb_state *s = n->play.state;
		if (wb_same(s->arguments[i].name, name)) {
			wbpsm_value given = s->linked >= 0 ? n->track->linked_states[s->linked].arguments[i] : s->arguments[i].operand.constant;
			wb_convert(given, s->arguments[i].type, &value);
			break;
		}
	}
	return value;
}
