/* Blends, from the pose that was shown at a change to the live pose. */
#include "wbpsm_screen.h"

/* Returns the weighted mean of two values. A transparent colour cannot be seen, so it is replaced by one that can. Otherwise a part that
 * fades in would pass through whatever colour it had while it was invisible. */
wb_mix wb_merge(wb_mix a, wb_mix b) {
	if (a.is_transparent != b.is_transparent) {
		return a.is_transparent ? b : a;
	}
	a.weight += b.weight;
	a.value += (b.value - a.value) * (b.weight / a.weight);
	return a;
}

wb_mix wb_mix_of(const double *pose, int slot, int alpha, double weight) {
	wb_mix mix = {pose[slot], weight, alpha >= 0 && pose[alpha] <= 0};
	return mix;
}

/* At exactly half a turn it rounds toward zero, so the angle keeps the direction in which it was animated. */
double wb_turns(double angle, double other) {
	double turns = (other - angle) / 360;
	return wb_is_finite(turns) ? 360 * copysign(ceil(fabs(turns) - 0.5), turns) : 0;
}

bool wb_shows_loop(const wb_node *n) {
	for (; wb_is_active(n); n = n->child) {
		if (!wb_finishes(n->play.state->play_mode) || (n->blend.is_running && n->blend.leaves_loop)) {
			return true;
		}
	}
	return false;
}

void wb_begin_blend(wb_node *n, const wb_transition *source, wbpsm_cause cause, const char *tag) {
	wb_widget *w = n->track->widget;
	wb_blend *blend = &n->blend;
	if (!source || source->blend.length == 0) {
		blend->is_running = false;
		return;
	}
	bool leaves_loop = wb_shows_loop(n);
	wb_paint_up_to(n->track, n->depth);
	for (int i = 0; i < w->program->slot_count; i++) {
		blend->from.values[i] = w->canvas.values[i];
		blend->from.writers[i] = w->canvas.writers[i] >= n->rank;
	}
	blend->is_running = true;
	blend->leaves_loop = leaves_loop;
	blend->has_turns = blend->has_gaps = false;
	blend->style = source->blend;
	blend->start = w->screen->now;
	blend->cause = cause;
	blend->tag = tag;
}

/* Compares the pose shown with the new state's first frame. The turns are chosen once, so that an angle which keeps moving does not change
 * direction during the blend. */
void wb_measure_blend(wb_node *n) {
	const wb_program *program = n->track->widget->program;
	wb_blend *blend = &n->blend;
	bool chooses_turns = blend->leaves_loop && program->angle_slots.count > 0;
	if (!blend->is_running || (!chooses_turns && !blend->style.keeps_easing)) {
		return;
	}
	wb_paint_up_to(n->track, n->depth + 1);
	double *first_frame = n->track->widget->canvas.values;
	for (int i = 0; chooses_turns && i < program->angle_slots.count; i++) {
		int slot = program->angle_slots.items[i];
		blend->turns[i] = wb_turns(first_frame[slot], blend->from.values[slot]);
		first_frame[slot] += blend->turns[i];
	}
	for (int i = 0; blend->style.keeps_easing && i < program->slot_count; i++) {
		blend->gaps[i] = fabs(first_frame[i] - blend->from.values[i]);
	}
	blend->has_turns = chooses_turns;
	blend->has_gaps = blend->style.keeps_easing;
}

/* A machine blends only the slots that it or its children wrote, before the change or since. */
void wb_paint_blend(const wb_node *n, wb_canvas canvas) {
	const wb_program *program = n->track->widget->program;
	const wb_blend *blend = &n->blend;
	const double *from = blend->from.values;
	double *to = canvas.values;
	for (int i = 0; blend->has_turns && i < program->angle_slots.count; i++) {
		int slot = program->angle_slots.items[i];
		if (blend->from.writers[slot] || canvas.writers[slot] >= n->rank) {
			to[slot] += blend->turns[i];
		}
	}
	double weight = wb_ease(blend->style.curve, (double)(wb_screen_of(n)->now - blend->start) / (double)blend->style.length);
	for (int i = 0; i < program->blended_slots.count; i++) {
		int slot = program->blended_slots.items[i];
		if (canvas.writers[slot] < n->rank) {
			if (!blend->from.writers[slot]) {
				continue;
			}
			canvas.writers[slot] = n->rank;
		}
		if (from[slot] != to[slot]) {
			int alpha = program->slots[slot].alpha;
			wb_mix old = wb_mix_of(from, slot, alpha, 1 - weight);
			if (blend->has_gaps) {
				old.value = wb_clamp(old.value, to[slot] - blend->gaps[slot], to[slot] + blend->gaps[slot]);
			}
			to[slot] = wb_merge(old, wb_mix_of(to, slot, alpha, weight)).value;
		}
	}
}
