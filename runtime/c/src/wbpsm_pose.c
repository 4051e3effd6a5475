/* The pose as the host sees it: the value of each property, which of them have changed, and which clips are playing. */
#include "wbpsm_screen.h"

bool wb_build_pose(wbpsm_screen *screen) {
	const wbpsm_pack *pack = screen->pack;
	wb_pose *pose = &screen->pose;
	pose->changed = WB_NEW(&screen->arena, uint32_t, pack->info.part_count);
	pose->numbers = WB_NEW(&screen->arena, double, pack->pose_number_count);
	pose->first_changed = pack->info.part_count;
	pose->is_placed = false;
	screen->part_states = WB_NEW(&screen->arena, wb_part_state, pack->info.part_count);
	for (int part = 0; pose->numbers && part < pack->info.part_count; part++) {
		const wb_part_look *look = &pack->looks[part];
		for (int property = 0; property < WBPSM_TEXT; property++) {
			const wb_property_info *info = wb_property((wbpsm_property)property);
			if (look->pose_indexes[property] >= 0) {
				memcpy(&pose->numbers[look->pose_indexes[property]], &look->rest[info->offset], (size_t)info->size * sizeof(double));
			}
		}
	}
	return wb_build_pose_texts(screen);
}

void wb_mark_changed(wb_pose *pose, int part, wbpsm_property property) {
	pose->changed[part] |= (uint32_t)1 << property;
	pose->is_placed = false;
	pose->first_changed = part < pose->first_changed ? part : pose->first_changed;
}

double wb_round_for(wbpsm_property property, double value) {
	const double max_parts = 50000;
	switch (wb_property(property)->type) {
	case WB_FLAG: return value >= 0.5;
	case WB_INDEX: return value > 0 ? round(wb_min(value, property == WBPSM_HIT_TEST ? (int)WBPSM_SELF_HIT_TEST_INVISIBLE : max_parts)) : 0;
	default: return value;
	}
}

static void take_numbers(wb_pose *pose, const wb_widget *w) {
	const double *values = w->canvas.values;
	for (int i = 0; i < w->program->first_step_slot; i++) {
		int index = w->place->pose_indexes[i];
		if (index < 0 || pose->numbers[index] == values[i]) {
			continue;
		}
		const wb_slot *slot = &w->program->slots[i];
		double value = wb_round_for(slot->property, values[i]);
		/* Extreme keys can overflow, and a renderer should never be given what is not a number. */
		value = wb_is_finite(value) ? value : value < 0 ? -WBPSM_NEVER : WBPSM_NEVER;
		if (pose->numbers[index] != value) {
			pose->numbers[index] = value;
			wb_mark_changed(pose, w->place->parts[slot->part], slot->property);
		}
	}
}

void wb_update_pose(wbpsm_screen *screen) {
	if (!screen->pose.is_stale) {
		return;
	}
	/* During a call, the pose can change again without another input. */
	screen->pose.is_stale = screen->is_busy;
	for (int i = screen->widget_count - 1; i >= 0; i--) {
		wb_paint_over_instances(&screen->widgets[i]);
		if (i == 0 && screen->pack->layer_count > 0) {
			wb_mix_timeline(screen);
		}
		take_numbers(&screen->pose, &screen->widgets[i]);
	}
	if (screen->pack->pose_text_count > 0) {
		wb_update_pose_texts(screen);
	}
}

static bool is_property_of_part(const wbpsm_pack *pack, int part, wbpsm_property property) {
	return part >= 0 && part < pack->info.part_count && (unsigned)property < WBPSM_PROPERTY_COUNT;
}

static void show_image(const wbpsm_pack *pack, int image, wbpsm_part_value *value) {
	value->image = image;
	value->text = image < 0 ? "" : pack->images.items[image];
}

/* Fills in a value. The numbers come from the pose if it is given and has them, and are otherwise those at rest. */
static void read_part_value(const wbpsm_pack *pack, const wb_pose *pose, int part, wbpsm_property property, wbpsm_part_value *value) {
	const wb_part_look *look = &pack->looks[part];
	const wb_property_info *info = wb_property(property);
	int index = pose ? look->pose_indexes[property] : -1;
	value->part = part;
	value->part_name = pack->info.parts[part].name;
	value->property = property;
	value->text = "";
	value->image = -1;
	for (int i = 0; i < 4; i++) {
		value->numbers[i] = i >= info->size ? 0 : index < 0 ? look->rest[info->offset + i] : pose->numbers[index + i];
	}
	if (property == WBPSM_TEXT) {
		value->text = index < 0 ? look->rest_text : pose->texts[index].shown;
	} else if (property == WBPSM_IMAGE) {
		show_image(pack, index < 0 ? look->rest_image : pose->texts[index].source.image, value);
	}
}

static wbpsm_part_value checked_part_value(const wbpsm_pack *pack, const wb_pose *pose, int part, wbpsm_property property) {
	wbpsm_part_value value = {-1, "", property, {0, 0, 0, 0}, "", -1};
	if (is_property_of_part(pack, part, property)) {
		read_part_value(pack, pose, part, property, &value);
	}
	return value;
}

wbpsm_part_value wbpsm_rest_value(const wbpsm_pack *pack, int part, wbpsm_property property) {
	return checked_part_value(pack, NULL, part, property);
}

wbpsm_part_value wb_value_in_pose(const wbpsm_screen *screen, int part, wbpsm_property property) {
	return checked_part_value(screen->pack, &screen->pose, part, property);
}

wbpsm_part_value wbpsm_current_value(wbpsm_screen *screen, int part, wbpsm_property property) {
	wb_update_pose(screen);
	return wb_value_in_pose(screen, part, property);
}

bool wbpsm_next_change(wbpsm_screen *screen, wbpsm_part_value *change) {
	wb_pose *pose = &screen->pose;
	wb_update_pose(screen);
	for (; pose->first_changed < screen->pack->info.part_count; pose->first_changed++) {
		uint32_t *changed = &pose->changed[pose->first_changed];
		if (*changed) {
			int property = 0;
			while (!(*changed >> property & 1)) {
				property++;
			}
			*changed &= *changed - 1;
			read_part_value(screen->pack, pose, pose->first_changed, (wbpsm_property)property, change);
			return true;
		}
	}
	return false;
}

static wbpsm_playing_clip describe_clip(const wb_clip *clip, int instance, uint32_t playback, double position, double rate) {
	wbpsm_playing_clip playing = {instance, clip->name, clip->layer, clip->definition >= 0, clip->has_engine_tracks, playback, position,
		wb_seconds(clip->length), rate, false, false, false, 1};
	return playing;
}

static wbpsm_playing_clip describe_playback(const wb_node *n) {
	const wb_playback *p = &n->play;
	wb_playhead head = wb_playhead_of(p);
	double rate = wb_has_ended(p) || wb_is_paused(n) ? 0 : wb_is_backward(head, wb_elapsed(p)) ? -p->state->rate : p->state->rate;
	wbpsm_playing_clip playing =
		describe_clip(p->clip, n->track->widget->index, n->entry, wb_seconds(wb_position_at(head, wb_elapsed(p))), rate);
	playing.name = p->state->clip_name; /* the clip that stands in for a missing widget's has no name */
	playing.ping_pongs = p->state->play_mode == WB_PING_PONG;
	playing.loops = playing.ping_pongs || p->state->play_mode == WB_LOOP;
	return playing;
}

int wbpsm_playing_clips(const wbpsm_screen *screen, wbpsm_playing_clip *clips, int room) {
	int count = 0;
	for (int i = 0; i < screen->track_count; i++) {
		for (const wb_node *n = screen->tracks[i]->top; wb_is_active(n); n = n->child) {
			if (n->play.clip && count++ < room) {
				clips[count - 1] = describe_playback(n);
			}
		}
	}
	/* A timeline's clips are numbered down from the top, so that their numbers differ from those of the states' entries. */
	uint32_t playback = UINT32_MAX;
	for (int i = 0; i < screen->pack->layer_count; i++) {
		for (int j = 0; j < screen->pack->layers[i].clip_count; j++, playback--) {
			const wb_timeline_clip *placed = &screen->pack->layers[i].clips[j];
			if (placed->clip && wb_clip_is_active(placed, screen->timeline.frame) && count++ < room) {
				clips[count - 1] = describe_clip(placed->clip, 0, playback, wb_clip_position(screen, placed), placed->rate);
				clips[count - 1].loops = placed->loops;
				clips[count - 1].is_on_timeline = true;
				clips[count - 1].weight = wb_clip_weight(placed, screen->timeline.frame);
			}
		}
	}
	return count;
}
