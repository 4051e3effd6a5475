/* Giving the host's inputs to the tracks that a handle addresses. Nothing interrupts a change, so most inputs from a callback wait. */
#include "wbpsm_screen.h"

wb_input wb_new_input(const char *kind, const char *name) {
	wb_input input;
	memset(&input, 0, sizeof input);
	input.kind = kind;
	input.name = name ? name : "";
	input.field = "";
	input.value = wb_zero(WBPSM_NO_TYPE);
	input.outcome = WBPSM_NOT_RUNNING;
	return input;
}

void wb_begin_call(wbpsm_screen *screen) {
	screen->is_busy = true;
	screen->changes = screen->steps = 0;
}

void wb_end_call(wbpsm_screen *screen) {
	screen->is_busy = false;
	screen->pose.is_stale = true;
}

/* An input ends a runaway's halt. Widgets send events to each other, so an input to any of them resumes them all. */
static void begin_input(wbpsm_screen *screen) {
	wb_begin_call(screen);
	for (int i = 0; screen->widget_count > 1 && i < screen->track_count; i++) {
		screen->tracks[i]->is_halted = false;
	}
}

static void write_tracks(wbpsm_machine m, bool is_for_widget, wb_apply *apply, wb_input *input) {
	wbpsm_screen *screen = m.screen;
	bool is_in_callback = screen->is_busy;
	if (!is_in_callback) {
		begin_input(screen);
	}
	if (is_for_widget) {
		m.track = WB_ALL_TRACKS;
	}
	for (int i = wb_first_track(m)->index; i < wb_track_end(m); i++) {
		wb_track *t = &screen->widgets[m.instance].tracks[i];
		t->is_halted &= is_in_callback;
		if (!is_for_widget || i == 0) {
			apply(t, t->top, input);
		}
	}
	if (!is_in_callback) {
		if (wb_any_pending(screen)) {
			wb_settle(screen);
		}
		wb_end_call(screen);
	}
}

static void postpone_for_tracks(wbpsm_machine m, wb_delivery delivery, wb_apply *apply, wb_input *input) {
	for (int i = wb_first_track(m)->index; i < wb_track_end(m); i++) {
		wb_track *t = &m.screen->widgets[m.instance].tracks[i];
		wb_pending *pending = wb_postpone(t, delivery == WB_AS_REQUEST ? wb_node_on(m, t) : NULL, apply, input);
		if (pending) {
			pending->is_from_host = true;
			pending->counts_as_change = delivery == WB_SETTLE_EACH || delivery == WB_SETTLE_TOGETHER;
		}
	}
	input->outcome = WBPSM_POSTPONED;
}

void wb_deliver(wbpsm_machine m, wb_delivery delivery, wb_apply *apply, wb_input *input) {
	wbpsm_screen *screen = m.screen;
	wb_widget *w = &screen->widgets[m.instance];
	screen->needs_settle = screen->pose.is_stale = true;
	input->sent_at = screen->now;
	if (delivery == WB_WRITE_TRACKS || delivery == WB_WRITE_WIDGET) {
		write_tracks(m, delivery == WB_WRITE_WIDGET, apply, input);
		return;
	}
	if (screen->is_busy) {
		postpone_for_tracks(m, delivery, apply, input);
		return;
	}
	begin_input(screen);
	wb_sync_view_models(w);
	for (int i = wb_first_track(m)->index, end = wb_track_end(m); i < end; i++) {
		wb_track *t = &w->tracks[i];
		t->is_halted = false;
		apply(t, wb_node_on(m, t), input);
		if (delivery != WB_SETTLE_TOGETHER || i == end - 1) {
			wb_settle(screen);
		}
	}
	wb_end_call(screen);
}

void wb_submit(wbpsm_machine m, wb_delivery delivery, wb_apply *apply, wb_input *input) {
	if (!wbpsm_exists(m)) {
		return;
	}
	input->name = wb_keep_text(m.screen, input->name);
	input->field = wb_keep_text(m.screen, input->field);
	input->value = wb_keep_value(m.screen, input->value);
	wb_record_input(m, input);
	wb_deliver(m, delivery, apply, input);
	wb_free_unused_copies(m.screen);
}
