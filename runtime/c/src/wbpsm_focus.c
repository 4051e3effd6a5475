/* The screen's one focus. A widget learns that it has gained or lost it at the next tick. */
#include "wbpsm_screen.h"

static void write_focused_part(wb_widget *w, const char *part) {
	if (w->program->focused_part_field >= 0) {
		wb_reserve_texts(w->screen, strlen(part));
		wb_write_field(w, w->program->focused_part_field, wbpsm_text(*part ? part : "None"));
	}
}

void wb_move_focus(wbpsm_screen *screen, const char *name) {
	wb_widget *outer = &screen->widgets[0];
	int part = wb_has_instances(outer) ? wb_outer_part(outer, name) : -1;
	screen->focused_part = name = part >= 0 ? screen->pack->info.parts[part].name : name;
	outer->has_focus |= *name != 0;
	write_focused_part(outer, name);
	for (int i = 1; i < screen->widget_count; i++) {
		wb_widget *inner = &screen->widgets[i];
		inner->has_focus = part >= 0 && wb_part_is_inside(screen->pack, part, inner->place->holder);
		write_focused_part(inner, inner->has_focus && part != inner->place->holder ? wb_inner_name(inner, name) : "");
	}
}

static void apply_set_focus(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_widget *w = t->widget;
	bool has_focus = wb_is_true(input->value);
	if (has_focus == w->has_focus) {
		return;
	}
	if (!has_focus || w->index > 0) {
		wb_move_focus(w->screen, has_focus ? w->place->name : "");
	}
	if (!has_focus || w->index == 0) {
		w->has_focus = has_focus;
	}
}

void wbpsm_set_focus(wbpsm_machine m, bool has_focus) {
	wb_input input = wb_new_input("SetFocus", "");
	input.value = wbpsm_bool(has_focus);
	wb_submit(m, WB_WRITE_WIDGET, apply_set_focus, &input);
}

/* Returns the outermost widget's name for a widget's part, even one that does not exist. */
static const char *outer_name(const wb_widget *w, const char *name) {
	int part = wb_outer_part(w, name);
	if (w->index == 0 || part >= 0) {
		return w->index == 0 ? name : w->screen->pack->info.parts[part].name;
	}
	size_t length = strlen(w->place->name);
	char *joined = (char *)wb_new_copy(w->screen, length + strlen(name) + 2);
	if (!joined) {
		return "";
	}
	memcpy(joined, w->place->name, length);
	joined[length] = '/';
	memcpy(joined + length + 1, name, strlen(name) + 1);
	return joined;
}

static void apply_focus_part(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wbpsm_screen *screen = t->widget->screen;
	screen->widgets[0].has_focus = true;
	wb_move_focus(screen, outer_name(t->widget, input->name));
}

void wbpsm_focus_part(wbpsm_machine m, const char *part) {
	wb_input input = wb_new_input("FocusPart", part);
	wb_submit(m, WB_WRITE_WIDGET, apply_focus_part, &input);
}

const char *wbpsm_focused_part(const wbpsm_screen *screen) { return screen->focused_part; }

static void tell_widget_of_focus(wb_widget *w) {
	if (w->has_focus == w->focus_applied) {
		return;
	}
	w->focus_applied = w->has_focus;
	if (w->program->focus_field >= 0) {
		wb_write_field(w, w->program->focus_field, wbpsm_bool(w->has_focus));
		wb_sync_view_models(w);
	}
	wb_input input = wb_new_input("SetFocus", "");
	input.phase = w->focus_applied;
	for (int i = 0; i < w->program->track_count; i++) {
		wb_request_matching(&w->tracks[i], WB_FOCUS_BINDING, NULL, &input);
	}
}

/* The widgets that lose the focus are told from the inside out, and then those that gain it from the outside in. */
void wb_apply_focus(wbpsm_screen *screen) {
	for (int i = screen->widget_count - 1; i >= 0; i--) {
		if (!screen->widgets[i].has_focus) {
			tell_widget_of_focus(&screen->widgets[i]);
		}
	}
	for (int i = 0; i < screen->widget_count; i++) {
		tell_widget_of_focus(&screen->widgets[i]);
	}
}
