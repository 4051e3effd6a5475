/* Starting, stopping and recycling. */
#include "wbpsm_screen.h"

/* The phase of an input says which of these it does. */
enum { STOPS = 1, CLEARS = 2, STARTS = 4 };

void wb_start_track(wb_track *t) {
	wb_save_pose_for_hold(t->widget);
	wb_start_node(t->top, t->initial);
	t->widget->is_changing = false;
}

static void stop_track(wb_track *t, bool also_clears) {
	if (t->top->play.state) {
		t->is_stopping = true;
		wb_stop_node(t->top, WBPSM_CAUSE_STOP);
		t->is_stopping = false;
	} else if (!t->initial) {
		t->top->is_running = false;
	}
	if (t->widget->index > 0) {
		t->widget->delayed.count = 0;
	}
	wb_drop_pending(t, false);
	if (also_clears) {
		wb_clear_track(t);
		t->widget->hold.is_set = false;
	}
}

static void apply_to_track(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	if (input->phase & STOPS) {
		stop_track(t, (input->phase & CLEARS) != 0);
	}
	if (input->phase & STARTS && !t->top->is_running) {
		wb_start_track(t);
	}
}

/* Stops a widget and its instances, innermost first, and then starts them, outermost first. No track settles until all have started, so
 * that no instance misses an event that another sends on entry. */
static void apply_to_instances(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_widget *widgets = t->widget->screen->widgets;
	int first = t->widget->index, end = t->widget->place->end;
	for (int i = end - 1; input->phase & STOPS && i >= first; i--) {
		for (int j = 0; j < widgets[i].program->track_count; j++) {
			stop_track(&widgets[i].tracks[j], (input->phase & CLEARS) != 0);
		}
	}
	for (int i = first; input->phase & STOPS && i < end; i++) {
		wb_drop_events(&widgets[i]);
	}
	for (int i = first; input->phase & STARTS && i < end; i++) {
		for (int j = 0; j < widgets[i].program->track_count; j++) {
			if (!widgets[i].tracks[j].top->is_running) {
				wb_start_track(&widgets[i].tracks[j]);
			}
		}
	}
}

static void submit_restart(wbpsm_machine m, const char *kind, int steps) {
	const wb_widget *w = wb_addressed_widget(m);
	if (!w) {
		return;
	}
	wb_input input = wb_new_input(kind, "");
	input.phase = steps;
	wb_record_input(m, &input);
	/* One track of a group stops alone, and leaves the instances running. */
	if (wb_has_instances(w) && (m.track == WB_ALL_TRACKS || w->program->track_count == 1)) {
		wb_deliver(wb_handle_of(w->tracks), WB_SETTLE_TOGETHER, apply_to_instances, &input);
	} else {
		wb_deliver(m, WB_SETTLE_TOGETHER, apply_to_track, &input);
	}
}

void wbpsm_start(wbpsm_machine m) {
	submit_restart(m, "Start", STARTS);
	if (wbpsm_exists(m) && m.instance == 0) {
		wb_fire_first_sections(m.screen);
	}
}

void wbpsm_stop(wbpsm_machine m) { submit_restart(m, "Stop", STOPS); }

void wbpsm_recycle(wbpsm_machine m) { submit_restart(m, "Recycle", STOPS | CLEARS | STARTS); }

bool wbpsm_set_initial_state(wbpsm_screen *screen, const char *name) {
	wb_track *t = screen->tracks[0];
	wb_input input = wb_new_input("SetInitialState", name);
	const wb_state *state = wb_find_state(t->info->top, input.name);
	if (!state || state->conduit >= 0) {
		return false;
	}
	wb_record_input(wbpsm_root(screen), &input);
	t->initial = state;
	return true;
}
