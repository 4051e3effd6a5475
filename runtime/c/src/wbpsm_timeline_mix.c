/* Mixing a timeline's clips over the machines' pose. Times are in the timeline's frames. */
#include "wbpsm_screen.h"

static double end_of_clip(const wb_timeline_clip *clip) { return clip->start + clip->duration; }

static double length_in_frames(const wbpsm_screen *screen, const wb_timeline_clip *clip) {
	return wb_seconds(clip->clip->length) * screen->pack->info.frame_rate;
}

bool wb_clip_is_active(const wb_timeline_clip *clip, double frame) { return clip->start <= frame && frame < end_of_clip(clip); }

double wb_clip_weight(const wb_timeline_clip *clip, double frame) {
	double weight = wb_clip_is_active(clip, frame);
	if (weight > 0 && clip->blend_in > 0) {
		weight = wb_min(weight, (frame - clip->start) / clip->blend_in);
	}
	if (weight > 0 && clip->blend_out > 0) {
		weight = wb_min(weight, (end_of_clip(clip) - frame) / clip->blend_out);
	}
	return weight;
}

/* How far the widget's clip has played, and how many loops it has completed. */
typedef struct local_time {
	double frame, loops;
} local_time;

static local_time local_time_at(const wbpsm_screen *screen, const wb_timeline_clip *clip, double frame) {
	local_time local = {(frame - clip->start) * clip->rate, 0};
	double length = length_in_frames(screen, clip);
	if (clip->loops && length > 0) {
		/* A length such as 0.1 s at 30 frames a second is not exactly 3 frames, and must still wrap at frame 3. */
		local.loops = floor(local.frame / length + 1e-9);
		local.frame = wb_max(0, local.frame - local.loops * length);
	}
	return local;
}

static double seconds_in_clip(const wbpsm_screen *screen, const wb_timeline_clip *clip, double local_frame) {
	/* Dividing could fall just short of the last key. */
	return local_frame >= length_in_frames(screen, clip) ? wb_seconds(clip->clip->length) : local_frame / screen->pack->info.frame_rate;
}

double wb_clip_position(const wbpsm_screen *screen, const wb_timeline_clip *clip) {
	return seconds_in_clip(screen, clip, local_time_at(screen, clip, screen->timeline.frame).frame);
}

static const wb_clip_track *track_for_slot(const wb_timeline_clip *clip, int slot) {
	int at = wb_search_indexes(clip->slots.items, clip->slots.count, slot);
	return at < 0 ? NULL : clip->tracks[at];
}

static double sample_slot(const wbpsm_screen *screen, const wb_timeline_clip *clip, int slot, double local_frame) {
	return wb_sample_track(track_for_slot(clip, slot), seconds_in_clip(screen, clip, local_frame));
}

static bool is_root_translation(const wb_slot *slot) { return slot->part == 0 && slot->property == WBPSM_RENDER_TRANSLATION; }

/* Returns the mean of some inputs, leaving out the one at an index. */
static double mean_of_inputs(const wb_mix *inputs, int count, int except) {
	wb_mix mean = inputs[except == 0];
	for (int i = 1 + (except == 0); i < count; i++) {
		mean = i == except ? mean : wb_merge(mean, inputs[i]);
	}
	return mean.value;
}

/* Returns a looping clip's angle, with the whole turns of its completed loops. */
static double unwrapped_angle(const wbpsm_screen *screen, const wb_timeline_clip *clip, int slot, double frame) {
	local_time local = local_time_at(screen, clip, frame);
	double turns = wb_turns(sample_slot(screen, clip, slot, 0), sample_slot(screen, clip, slot, length_in_frames(screen, clip)));
	return sample_slot(screen, clip, slot, local.frame) + local.loops * turns;
}

/* The angle of a looping clip that is blending out turns the short way round to the other inputs, and does not jump where the loop wraps.
 */
static void turn_short_way(wbpsm_screen *screen, int slot, int clip_count, int input_count) {
	const wb_timeline_player *player = &screen->timeline;
	for (int i = 0; input_count > 1 && i < clip_count; i++) {
		const wb_timeline_clip *clip = player->clips[i];
		double blend_start = wb_max(clip->start, end_of_clip(clip) - clip->blend_out);
		if (clip->loops && player->frame > blend_start) {
			double turns = wb_turns(unwrapped_angle(screen, clip, slot, blend_start), mean_of_inputs(player->inputs, input_count, i));
			player->inputs[i].value = unwrapped_angle(screen, clip, slot, player->frame) + turns;
		}
	}
}

/* If the clips' weights add up to less than 1, the pose beneath has the remainder. */
static double mix_slot(wbpsm_screen *screen, const wb_timeline_layer *layer, int index, double total_weight) {
	const wb_timeline_player *player = &screen->timeline;
	const wb_slot *slot = &screen->widgets[0].program->slots[index];
	wb_mix under = wb_mix_of(player->beneath, index, slot->alpha, 1);
	int count = 0;
	for (const wb_timeline_clip *clip = layer->clips; clip < layer->clips + layer->clip_count; clip++) {
		double weight = wb_clip_weight(clip, player->frame) / wb_max(1, total_weight);
		const wb_clip_track *track = weight > 0 ? track_for_slot(clip, index) : NULL;
		if (!track || (clip->moves_root && is_root_translation(slot))) {
			continue;
		}
		double local = local_time_at(screen, clip, player->frame).frame;
		if (track->start > 0 && local < track->start * screen->pack->info.frame_rate) {
			continue;
		}
		bool has_alpha = slot->alpha >= 0 && track_for_slot(clip, slot->alpha);
		wb_mix input = {sample_slot(screen, clip, index, local), weight,
			has_alpha ? sample_slot(screen, clip, slot->alpha, local) <= 0 : under.is_transparent};
		player->inputs[count] = input;
		player->clips[count++] = clip;
		under.weight -= weight;
	}
	int clip_count = count;
	if (under.weight > 1e-9) {
		player->inputs[count++] = under;
	}
	if (slot->property == WBPSM_RENDER_ANGLE) {
		turn_short_way(screen, index, clip_count, count);
	}
	return mean_of_inputs(player->inputs, count, -1);
}

/* A text, an image or a page cannot be mixed. The heaviest clip gives it, and in a tie the later one, unless the pose beneath is heavier.
 */
static double switch_slot(const wbpsm_screen *screen, const wb_timeline_layer *layer, int index) {
	const wb_timeline_clip *heaviest = NULL;
	double frame = screen->timeline.frame, greatest = 0, beneath = 1;
	for (const wb_timeline_clip *clip = layer->clips; clip < layer->clips + layer->clip_count; clip++) {
		double weight = wb_clip_weight(clip, frame);
		if (weight > 0 && track_for_slot(clip, index)) {
			beneath -= weight;
			heaviest = weight >= greatest ? clip : heaviest;
			greatest = wb_max(greatest, weight);
		}
	}
	if (!heaviest || greatest < beneath) {
		return screen->timeline.beneath[index];
	}
	return sample_slot(screen, heaviest, index, local_time_at(screen, heaviest, frame).frame);
}

static void mix_layer(wbpsm_screen *screen, const wb_timeline_layer *layer) {
	const wb_program *program = screen->widgets[0].program;
	double *values = screen->widgets[0].canvas.values, total_weight = 0;
	for (int i = 0; i < layer->clip_count; i++) {
		total_weight += wb_clip_weight(&layer->clips[i], screen->timeline.frame);
	}
	for (int i = 0; total_weight > 0 && i < program->slot_count; i++) {
		screen->timeline.beneath[i] = wb_round_for(program->slots[i].property, values[i]);
	}
	for (int i = 0; total_weight > 0 && i < program->slot_count; i++) {
		bool can_mix = wb_property(program->slots[i].property)->type <= WB_FLAG;
		values[i] = can_mix ? mix_slot(screen, layer, i, total_weight) : switch_slot(screen, layer, i);
	}
}

/* Adds the distance that a clip has moved the root. It ignores the weight, or a blend out would move the root back. */
static void move_root(wbpsm_screen *screen, const wb_timeline_clip *clip) {
	if (!clip->moves_root || screen->timeline.frame < clip->start || clip->duration <= 0) {
		return;
	}
	for (int i = 0; i < clip->slots.count; i++) {
		int slot = clip->slots.items[i];
		if (is_root_translation(&screen->widgets[0].program->slots[slot]) && track_for_slot(clip, slot)) {
			local_time local = local_time_at(screen, clip, wb_min(screen->timeline.frame, end_of_clip(clip)));
			double origin = sample_slot(screen, clip, slot, 0),
				   per_loop = sample_slot(screen, clip, slot, length_in_frames(screen, clip)) - origin;
			screen->widgets[0].canvas.values[slot] += local.loops * per_loop + sample_slot(screen, clip, slot, local.frame) - origin;
		}
	}
}

void wb_mix_timeline(wbpsm_screen *screen) {
	const wbpsm_pack *pack = screen->pack;
	for (int i = 0; i < pack->layer_count; i++) {
		mix_layer(screen, &pack->layers[i]);
	}
	for (int i = 0; i < pack->layer_count; i++) {
		for (int j = 0; j < pack->layers[i].clip_count; j++) {
			move_root(screen, &pack->layers[i].clips[j]);
		}
	}
}
