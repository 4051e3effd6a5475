/* Holds, which freeze the pose for a moment while the clocks keep running. */
#include "wbpsm_screen.h"

/* The longest hold, and how long a frozen pose then takes to return to the live one, in nanoseconds. */
enum { MAX_HOLD = 300000000, HOLD_RELEASE = 100000000 };

static void copy_slots(const wb_widget *w, double *to, const double *from) {
	memcpy(to, from, (size_t)w->program->slot_count * sizeof *to);
}

void wb_save_pose_for_hold(wb_widget *w) {
	bool may_hold = w->program->has_hold_actions || w->screen->callbacks.event;
	if (may_hold && w->program->slot_count > 0) {
		wb_paint_shown(w);
		copy_slots(w, w->before_change, w->canvas.values);
		w->is_changing = true;
	}
}

static void hold_own_pose(wb_widget *w, wb_time length) {
	if (!w->is_changing) {
		wb_paint_shown(w);
	}
	copy_slots(w, w->hold.frozen, w->is_changing ? w->before_change : w->canvas.values);
	w->hold.is_set = w->program->slot_count > 0;
	w->hold.until = w->screen->now + wb_later(0, wb_earlier(length, MAX_HOLD));
	w->hold.froze_loop = false;
	for (int i = 0; i < w->program->track_count; i++) {
		w->hold.froze_loop |= wb_shows_loop(w->tracks[i].top);
	}
}

void wb_hold_pose(wb_widget *w, wb_time length) {
	for (int i = w->index; i < w->place->end; i++) {
		hold_own_pose(&w->screen->widgets[i], length);
	}
}

bool wb_is_holding(const wb_widget *w) { return w->hold.is_set && w->screen->now < w->hold.until + HOLD_RELEASE; }

void wb_paint_hold(wb_widget *w) {
	const wb_program *program = w->program;
	const double *frozen = w->hold.frozen;
	double *live = w->canvas.values;
	if (w->screen->now < w->hold.until) {
		copy_slots(w, live, frozen);
		return;
	}
	/* A loop's angles may have wrapped since it was frozen, so they turn the short way round. */
	for (int i = 0; w->hold.froze_loop && i < program->angle_slots.count; i++) {
		int slot = program->angle_slots.items[i];
		live[slot] += wb_turns(live[slot], frozen[slot]);
	}
	double weight = (double)(w->screen->now - w->hold.until) / (int)HOLD_RELEASE;
	for (int i = 0; i < program->blended_slots.count; i++) {
		int slot = program->blended_slots.items[i], alpha = program->slots[slot].alpha;
		live[slot] = wb_merge(wb_mix_of(frozen, slot, alpha, 1 - weight), wb_mix_of(live, slot, alpha, weight)).value;
	}
}

static void apply_hold(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_hold_pose(t->widget, wb_file_time(input->value.number));
}

void wbpsm_hold(wbpsm_machine m, double seconds) {
	wb_input input = wb_new_input("Hold", "");
	input.value = wbpsm_number(seconds);
	if (wb_is_finite(seconds)) {
		wb_submit(m, WB_WRITE_WIDGET, apply_hold, &input);
	}
}
