/* Pointer events. One goes to each instance that is or holds one of its parts, the innermost first, and then to the addressed widget. */
#include "wbpsm_screen.h"

/* How many parts one event can name. The same number again is left for the parts that hold instances. */
enum { MAX_POINTED_PARTS = 128 };

typedef struct part_names {
	const char *items[2 * MAX_POINTED_PARTS + 1];
	int count;
} part_names;

static void add_part_name(part_names *names, const char *name) {
	if (names->count < (int)(sizeof names->items / sizeof names->items[0])) {
		names->items[names->count++] = name;
	}
}

static bool part_matches(const wb_program *program, const char *name, const char *wanted) {
	int part = wb_find_own_part(program, name);
	if (part < 0) {
		return wb_same(name, wanted);
	}
	return *wanted == '#' ? wb_selects_part(program, wanted, part) : wb_same(program->part_names.items[part], wanted);
}

/* The input's flag is set if the event is also on the widget as a whole, so that a binding that names no part matches. */
static bool is_on_bound_part(const wb_widget *w, const wb_binding *binding, const wb_input *input) {
	if (wb_is_none(binding->name)) {
		return input->flag;
	}
	for (int i = 0; i < input->part_count; i++) {
		if (part_matches(w->program, input->parts[i], binding->name)) {
			return true;
		}
	}
	return false;
}

static bool matches_pointer_request(const wb_widget *w, const wb_binding *binding, const wb_input *input) {
	return !wb_is_none(binding->request.state) && is_on_bound_part(w, binding, input);
}

static void apply_pointer_requests(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_request_matching(t, WB_POINTER_BINDING, matches_pointer_request, input);
}

static void apply_pointer_keys(wb_track *t, wb_node *n, wb_input *input) {
	for (; wb_is_active(n); n = n->child) {
		for (int i = 0; i < n->definition->binding_count; i++) {
			const wb_binding *binding = &n->definition->bindings[i];
			if (binding->kind == WB_POINTER_BINDING && binding->phase == input->phase && !wb_is_none(binding->key.name) &&
				is_on_bound_part(t->widget, binding, input)) {
				wb_write_key(t, binding->key, binding->value);
				input->matched += wb_is_none(binding->request.state);
			}
		}
	}
}

static void apply_pointer_field(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	bool is_press = input->phase == WBPSM_POINTER_DOWN || input->phase == WBPSM_POINTER_UP;
	bool is_on = input->phase == WBPSM_POINTER_ENTER || input->phase == WBPSM_POINTER_DOWN;
	wb_write_field(t->widget, is_press ? WB_PRESSED_FIELD : WB_HOVERED_FIELD, wbpsm_bool(is_on));
	wb_sync_view_models(t->widget);
}

static void write_pointer_field(wbpsm_machine m, wbpsm_pointer_event event) {
	wb_input input = wb_new_input("Pointer", "");
	input.phase = (int)event;
	wb_deliver(m, WB_WRITE_WIDGET, apply_pointer_field, &input);
}

/* Gives an event to one widget, without its instances. */
static int point_at_widget(wbpsm_machine m, wbpsm_pointer_event event, const part_names *parts, bool is_on_widget) {
	wb_input input = wb_new_input("Pointer", "");
	input.phase = (int)event;
	input.flag = is_on_widget;
	input.parts = parts->items;
	input.part_count = parts->count;
	if (m.screen->is_busy) {
		/* The requests will wait, and so need their own copy of the names. */
		const char **copy = (const char **)wb_new_copy(m.screen, sizeof parts->items[0] * (size_t)parts->count);
		for (int i = 0; copy && i < parts->count; i++) {
			copy[i] = wb_keep_text(m.screen, parts->items[i]);
		}
		input.parts = copy;
		input.part_count = copy ? parts->count : 0;
	}
	if (is_on_widget) {
		write_pointer_field(m, event);
	}
	/* The keys are written first, so that the rules of the requested transitions see them. */
	wb_deliver(m, WB_WRITE_TRACKS, apply_pointer_keys, &input);
	wb_deliver(m, WB_SETTLE_EACH, apply_pointer_requests, &input);
	return input.matched;
}

/* Gives an event to the instances that it concerns. It adds to the parts the holder of each instance that the event is wholly on. */
static int point_at_instances(wb_widget *w, wbpsm_pointer_event event, part_names *parts, bool stays_within) {
	wbpsm_screen *screen = w->screen;
	int pointed[2 * MAX_POINTED_PARTS], count = 0, matched = 0;
	for (int i = 0; i < parts->count; i++) {
		pointed[count] = wb_is_none(parts->items[i]) ? -1 : wb_outer_part(w, parts->items[i]);
		count += pointed[count] >= 0;
	}
	bool goes_to_hovered = count == 0 && !stays_within && event != WBPSM_POINTER_ENTER;
	for (int index = w->place->end - 1; index > w->index; index--) {
		const wb_widget *inner = &screen->widgets[index];
		const wb_placement *place = inner->place;
		bool is_on = goes_to_hovered && wb_is_true(wb_field_at(inner, WB_HOVERED_FIELD)->value);
		part_names own;
		own.count = 0;
		for (int i = 0; i < count; i++) {
			is_on |= pointed[i] == place->holder || (!stays_within && wb_part_is_inside(screen->pack, pointed[i], place->holder));
			int at = wb_search_indexes(place->parts, inner->program->part_names.count, pointed[i]);
			if (at >= 0) {
				add_part_name(&own, inner->program->part_names.items[at]);
			}
		}
		if (is_on) {
			add_part_name(&own, "");
		}
		if (own.count > 0) {
			matched += point_at_widget(wbpsm_instance_at(screen, index), event, &own, is_on);
		} else if (event == WBPSM_POINTER_UP && wb_is_true(wb_field_at(inner, WB_PRESSED_FIELD)->value)) {
			write_pointer_field(wbpsm_instance_at(screen, index), event);
		}
		if (is_on && count < 2 * MAX_POINTED_PARTS) {
			pointed[count++] = place->holder;
		}
		if (is_on && !stays_within) {
			add_part_name(parts, wb_inner_name(w, place->name));
		}
	}
	return matched;
}

static int submit_pointer(wbpsm_machine m, wbpsm_pointer_event event, const char *const *names, int count, bool stays_within) {
	static const char *const event_names[] = {"Enter", "Leave", "Down", "Up"};
	wb_widget *w = wb_addressed_widget(m);
	if (!w || (unsigned)event > WBPSM_POINTER_UP) {
		return 0;
	}
	part_names parts;
	parts.count = 0;
	for (int i = 0; i < count && i < MAX_POINTED_PARTS; i++) {
		add_part_name(&parts, names[i] ? names[i] : "");
	}
	wb_input input = wb_new_input(stays_within ? "PointerWithin" : "Pointer", event_names[event]);
	input.parts = parts.items;
	input.part_count = parts.count;
	wb_record_input(m, &input);
	/* Of a group's tracks only the first passes it on, so that an instance gets it once even if the host gives it to each track. */
	int matched = m.track <= 0 ? point_at_instances(w, event, &parts, stays_within) : 0;
	return matched + point_at_widget(m, event, &parts, !stays_within);
}

int wbpsm_pointer(wbpsm_machine m, wbpsm_pointer_event event, const char *const *parts, int count) {
	return submit_pointer(m, event, parts, count, false);
}

int wbpsm_pointer_within(wbpsm_machine m, wbpsm_pointer_event event, const char *const *parts, int count) {
	return submit_pointer(m, event, parts, count, true);
}

void wb_point_at(wbpsm_screen *screen, int part) {
	for (; part >= 0 && part < screen->pack->info.part_count; part = screen->pack->info.parts[part].parent) {
		screen->part_states[part].marks |= WB_POINTED;
	}
}

bool wb_any_marked(const wbpsm_screen *screen, unsigned marks) {
	for (int i = 0; i < screen->pack->info.part_count; i++) {
		if (screen->part_states[i].marks & marks) {
			return true;
		}
	}
	return false;
}

/* Lists, from the inside out, the parts that have the wanted marks and not the unwanted. Of the unnamed, only the root can be listed. */
static void list_marked(const wbpsm_screen *screen, unsigned wanted, unsigned unwanted, bool lists_root, part_names *names) {
	names->count = 0;
	for (int i = screen->pack->info.part_count - 1; i >= 0; i--) {
		const char *name = screen->pack->info.parts[i].name;
		if ((screen->part_states[i].marks & (wanted | unwanted)) == wanted && (!wb_is_none(name) || (i == 0 && lists_root))) {
			add_part_name(names, name);
		}
	}
}

/* Takes a mark from every part, and then puts it on those that are pointed at, if gives is set. No part is pointed at afterwards. */
static void move_mark(wbpsm_screen *screen, unsigned mark, bool gives) {
	for (int i = 0; i < screen->pack->info.part_count; i++) {
		unsigned marks = screen->part_states[i].marks;
		screen->part_states[i].marks = (unsigned char)((marks & ~(mark | WB_POINTED)) | (gives && marks & WB_POINTED ? mark : 0));
	}
}

void wb_hover_pointed(wbpsm_screen *screen) {
	bool was_on = wb_any_marked(screen, WB_HOVERED), is_on = wb_any_marked(screen, WB_POINTED);
	part_names left, entered;
	list_marked(screen, WB_HOVERED, WB_POINTED, true, &left);
	list_marked(screen, WB_POINTED, WB_HOVERED, true, &entered);
	move_mark(screen, WB_HOVERED, true);
	if (left.count > 0) {
		submit_pointer(wbpsm_root(screen), WBPSM_POINTER_LEAVE, left.items, left.count, is_on);
	}
	if (entered.count > 0) {
		submit_pointer(wbpsm_root(screen), WBPSM_POINTER_ENTER, entered.items, entered.count, was_on);
	}
}

/* Ends a press without a click: in the instances that are pressed, and then in the outermost widget. */
static void cancel_press(wbpsm_screen *screen) {
	for (int i = 1; i <= screen->widget_count; i++) {
		int index = i % screen->widget_count;
		if (index == 0 || wb_is_true(wb_field_at(&screen->widgets[index], WB_PRESSED_FIELD)->value)) {
			wbpsm_set_field(wbpsm_instance_at(screen, index), "Pointer", "IsPressed", wbpsm_bool(false));
		}
	}
}

void wb_press_pointed(wbpsm_screen *screen, bool is_down) {
	if (is_down == wb_any_marked(screen, WB_PRESSED)) {
		move_mark(screen, 0, false);
		return;
	}
	/* A release on another nested widget is no click on either, so only the parts around both get it. */
	bool must_be_pressed = !is_down && screen->widget_count > 1;
	part_names names;
	list_marked(screen, must_be_pressed ? WB_POINTED | WB_PRESSED : WB_POINTED, 0, !must_be_pressed, &names);
	move_mark(screen, WB_PRESSED, is_down);
	if (names.count > 0) {
		wbpsm_pointer(wbpsm_root(screen), is_down ? WBPSM_POINTER_DOWN : WBPSM_POINTER_UP, names.items, names.count);
	} else if (!is_down) {
		cancel_press(screen);
	}
}

void wbpsm_move_pointer(wbpsm_screen *screen, int part) {
	wb_point_at(screen, part);
	wb_hover_pointed(screen);
}

void wbpsm_press_pointer(wbpsm_screen *screen, bool is_down) {
	for (int i = 0; i < screen->pack->info.part_count; i++) {
		screen->part_states[i].marks |= screen->part_states[i].marks & WB_HOVERED ? WB_POINTED : 0;
	}
	wb_press_pointed(screen, is_down);
}
