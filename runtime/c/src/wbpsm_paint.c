/* Computing a widget's slots in layers: the rest values, what its instances show, its bindings, and then each machine in turn. */
#include "wbpsm_screen.h"

static void paint_clip(const wb_playback *p, wb_canvas canvas, int rank, bool rewinds) {
	double seconds = rewinds && !wb_has_ended(p) ? 0 : wb_seconds(wb_position_at(wb_playhead_of(p), wb_elapsed(p)));
	for (int i = 0; i < p->clip->track_count; i++) {
		const wb_clip_track *track = &p->clip->tracks[i];
		if (seconds < track->start) {
			continue;
		}
		double value = wb_sample_track(track, seconds);
		for (int j = 0; j < track->slots.count; j++) {
			canvas.values[track->slots.items[j]] = value;
			canvas.writers[track->slots.items[j]] = rank;
		}
	}
}

static void paint_curve(const wb_curve_binding *binding, double fraction, wb_canvas canvas, int rank) {
	const wb_property_info *info = wb_property(binding->property);
	bool reads_one = info->size == 1 || (info->is_uniform && binding->curve->has_no_g);
	int first = info->size == 1 ? binding->channel : 0, end = reads_one ? first + 1 : info->size;
	double sample[4];
	wb_sample_curve(binding->curve, fraction, first, end, sample);
	for (int i = 0, channel = first; i < binding->slots.count; i++, channel = channel + 1 < end ? channel + 1 : first) {
		canvas.values[binding->slots.items[i]] = info->type == WB_FLAG ? sample[channel] >= binding->threshold : sample[channel];
		canvas.writers[binding->slots.items[i]] = rank;
	}
}

/* Writes a state's clip, and then its curves. If it rewinds, a clip that has not ended shows its first frame. */
static void paint_state(const wb_playback *p, wb_canvas canvas, int rank, bool rewinds) {
	if (p->clip) {
		paint_clip(p, canvas, rank, rewinds);
	}
	double fraction = p->state->binding_count > 0 ? wb_curve_fraction(p) : 0;
	for (int i = 0; i < p->state->binding_count; i++) {
		if (p->state->bindings[i].curve) {
			paint_curve(&p->state->bindings[i], fraction, canvas, rank);
		}
	}
}

static void paint_held(const wb_node *n, wb_canvas canvas, int rank) {
	for (int i = 0; n->has_held && i < n->track->widget->program->slot_count; i++) {
		if (n->held.writers[i]) {
			canvas.values[i] = n->held.values[i];
			canvas.writers[i] = rank;
		}
	}
}

/* Paints what a machine's earlier states left behind, its current state, its child, and then its blend. */
static void paint_node(const wb_node *n, wb_canvas canvas, int first_blend_depth) {
	paint_held(n, canvas, n->rank);
	if (n->play.state && !n->pose_is_held && !(n->play.state->restores && wb_has_ended(&n->play))) {
		paint_state(&n->play, canvas, n->rank, false);
	}
	if (n->child) {
		paint_node(n->child, canvas, first_blend_depth);
	}
	if (n->blend.is_running && n->depth >= first_blend_depth) {
		wb_paint_blend(n, canvas);
	}
}

static void paint_tracks(wb_widget *w, int last_track, int first_blend_depth) {
	size_t count = (size_t)w->program->slot_count;
	memcpy(w->canvas.values, w->place->rest_values, count * sizeof(double));
	memset(w->canvas.writers, 0, count * sizeof(int));
	for (int i = 0; i < w->place->overlap_count; i++) {
		const wb_overlap *overlap = &w->place->overlaps[i];
		w->canvas.values[overlap->slot] = w->screen->widgets[overlap->inner].canvas.values[overlap->inner_slot];
	}
	wb_paint_bindings(w);
	for (int i = 0; i <= last_track; i++) {
		paint_node(w->tracks[i].top, w->canvas, i == last_track ? first_blend_depth : 0);
	}
}

void wb_paint_over_instances(wb_widget *w) {
	paint_tracks(w, w->program->track_count - 1, 0);
	if (wb_is_holding(w)) {
		wb_paint_hold(w);
	}
}

/* Paints the instances whose values the widget starts from. An instance is listed after those around it, so this goes backward. */
static void paint_overlapped_instances(wb_widget *w) {
	for (int i = w->place->end - 1; w->place->overlap_count > 0 && i > w->index; i--) {
		if (w->screen->widgets[i].place->is_overlapped) {
			wb_paint_over_instances(&w->screen->widgets[i]);
		}
	}
}

void wb_paint_up_to(wb_track *t, int first_blend_depth) {
	paint_overlapped_instances(t->widget);
	paint_tracks(t->widget, t->index, first_blend_depth);
}

void wb_paint_shown(wb_widget *w) {
	paint_overlapped_instances(w);
	wb_paint_over_instances(w);
}

/* A stop always leaves the values, or a hidden widget would reappear. */
bool wb_leaves_values(const wb_node *n) { return !n->definition->returns_to_rest || n->track->is_stopping; }

static wb_canvas held_canvas(wb_node *n) {
	if (!n->has_held) {
		memset(n->held.writers, 0, (size_t)n->track->widget->program->slot_count * sizeof(int));
		n->has_held = true;
	}
	return n->held;
}

bool wb_keep_state_values(wb_node *n) {
	if (n->play.state->restores || !wb_leaves_values(n) || (!n->play.clip && n->play.state->binding_count == 0)) {
		return false;
	}
	paint_state(&n->play, held_canvas(n), 1, true);
	return !n->play.clip || wb_has_ended(&n->play);
}

void wb_keep_child_values(wb_node *n) {
	if (wb_leaves_values(n)) {
		paint_held(n->child, held_canvas(n), 1);
	}
}
