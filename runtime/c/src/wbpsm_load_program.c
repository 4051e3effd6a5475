/* Loading a program: what one widget's machines share, such as its slots, clips, keys and view models. */
#include "wbpsm_reader.h"

void wb_read_channel(wb_reader *r, wb_channel *channel, int easing_count) {
	channel->keys = WB_READ_ARRAY(r, wb_key, channel->key_count);
	wb_require(r, channel->key_count > 0, "a curve has no keys");
	for (int i = 0; i < channel->key_count; i++) {
		wb_key *key = &channel->keys[i];
		key->time = wb_read_number(r);
		key->value = wb_read_number(r);
		key->segment = WB_READ_ENUM(r, wb_segment, WB_EASED);
		wb_read_numbers(r, key->values, key->segment == WB_CUBIC || key->segment == WB_WEIGHTED ? 2 : 0);
		wb_read_numbers(r, key->times, key->segment == WB_WEIGHTED ? 2 : 0);
		if (key->segment == WB_EASED) {
			key->easing = &r->pack->easings[wb_read_index(r, easing_count)];
		}
	}
	for (int side = 0; side < 2; side++) {
		channel->extrapolations[side] = WB_READ_ENUM(r, wb_extrapolation, WB_OSCILLATE);
		channel->slopes[side] = wb_read_number(r);
	}
}

static void read_curve(wb_reader *r, wb_curve *curve) {
	curve->name = wb_read_text(r);
	for (int i = 0; i < 4; i++) {
		wb_read_channel(r, &curve->channels[i], r->pack->easing_count);
	}
	curve->has_no_g = wb_read_bool(r);
	curve->is_adjusted = wb_read_bool(r);
	if (curve->is_adjusted) {
		wb_adjustments *by = &curve->adjustments;
		by->hue = wb_read_number(r);
		by->saturation = wb_read_number(r);
		by->brightness = wb_read_number(r);
		by->brightness_curve = wb_read_number(r);
		by->vibrance = wb_read_number(r);
		by->min_alpha = wb_read_number(r);
		by->max_alpha = wb_read_number(r);
	}
}

static void read_clip(wb_reader *r, wb_clip *clip) {
	clip->name = wb_read_text(r);
	clip->is_in_layer = wb_read_bool(r);
	clip->layer = wb_read_text(r);
	clip->definition = wb_read_int(r);
	clip->has_engine_tracks = wb_read_bool(r);
	clip->length = wb_read_length(r);
	clip->tracks = WB_READ_ARRAY(r, wb_clip_track, clip->track_count);
	for (int i = 0; i < clip->track_count; i++) {
		wb_clip_track *track = &clip->tracks[i];
		wb_read_channel(r, &track->channel, r->pack->easing_count);
		track->slots = wb_read_indexes(r, r->program->slot_count);
		track->is_flag = wb_read_bool(r);
		track->start = wb_read_number(r);
		track->end = wb_read_number(r);
	}
}

static void read_slots(wb_reader *r, wb_program *p) {
	p->slots = WB_READ_ARRAY(r, wb_slot, p->slot_count);
	p->first_step_slot = wb_read_index(r, p->slot_count + 1);
	for (int i = 0; i < p->slot_count; i++) {
		wb_slot *slot = &p->slots[i];
		slot->part = wb_read_index(r, p->part_names.count);
		slot->property = WB_READ_ENUM(r, wbpsm_property, WBPSM_IMAGE);
		int size = wb_property(slot->property)->size;
		wb_require(r, (size > 0) == (i < p->first_step_slot), "a text is among the numbers, or a number among the texts");
		slot->component = wb_read_index(r, size > 0 ? size : 1);
		slot->alpha = wb_read_optional_index(r, p->first_step_slot);
	}
	p->blended_slots = wb_read_indexes(r, p->first_step_slot);
	p->angle_slots = wb_read_indexes(r, p->first_step_slot);
}

static void read_property_binding(wb_reader *r, wb_property_binding *binding) {
	const wb_program *p = r->program;
	binding->part = wb_read_index(r, p->part_names.count);
	binding->property = WB_READ_ENUM(r, wbpsm_property, WBPSM_IMAGE);
	binding->field = wb_read_optional_index(r, p->field_count);
	binding->key = binding->field < 0 ? wb_read_index(r, p->keys.count) : -1;
	const wb_property_info *info = wb_property(binding->property);
	for (int i = 0; i < info->size; i++) {
		binding->slots[i] = wb_read_index(r, p->first_step_slot);
	}
	binding->format = wb_read_texts(r);
	binding->cases = WB_READ_ARRAY(r, wb_case, binding->case_count);
	for (int i = 0; i < binding->case_count; i++) {
		wb_case *option = &binding->cases[i];
		for (int kind = 0; kind < WB_KIND_COUNT; kind++) {
			option->when[kind] = wb_read_value(r);
		}
		wb_read_numbers(r, option->numbers, info->size);
		option->text = wb_read_text(r);
		option->image = info->type == WB_PICTURE ? wb_read_index(r, p->images.count) : -1;
	}
}

static void read_keys_and_fields(wb_reader *r, wb_program *p) {
	p->keys = wb_read_names(r);
	p->key_is_bound = WB_NEW_ITEMS(r, bool, p->keys.count);
	for (int i = 0; i < p->keys.count; i++) {
		p->key_is_bound[i] = wb_read_bool(r);
	}
	p->fields = WB_READ_ARRAY(r, wb_field, p->field_count);
	wb_require(r, p->field_count > WB_PRESSED_FIELD, "the Pointer view model is missing");
	for (int i = 0; i < p->field_count; i++) {
		wb_field *field = &p->fields[i];
		field->view_model = wb_read_text(r);
		field->name = wb_read_text(r);
		field->value = wb_read_value(r);
		field->is_bound = wb_read_bool(r);
	}
	p->focus_field = wb_read_optional_index(r, p->field_count);
	p->focused_part_field = wb_read_optional_index(r, p->field_count);
}

static wb_entries read_entries(wb_reader *r) {
	wb_entries entries;
	entries.items = WB_READ_ARRAY(r, wbpsm_entry, entries.count);
	for (int i = 0; i < entries.count; i++) {
		entries.items[i].name = wb_read_text(r);
		entries.items[i].value = wb_read_value(r);
	}
	return entries;
}

static void read_track(wb_reader *r, wb_track_info *track) {
	track->name = wb_read_text(r);
	track->top = &r->program->definitions[wb_read_index(r, r->program->definition_count)];
	if (wb_failed(r)) {
		return;
	}
	int initial = wb_read_optional_index(r, track->top->state_names.count), key_count = r->program->keys.count;
	track->initial = initial < 0 ? NULL : &track->top->states[initial];
	track->key_types = WB_NEW_ITEMS(r, wbpsm_type, key_count);
	for (int i = 0; i < key_count; i++) {
		track->key_types[i] = WB_READ_ENUM(r, wbpsm_type, WBPSM_OBJECT);
	}
}

void wb_read_program(wb_reader *r, wb_program *p) {
	enum { MAX_ROOM = 1 << 16 };
	r->program = p;
	p->has_widget = wb_read_bool(r);
	p->is_activatable = wb_read_bool(r);
	p->tag_room = wb_read_index(r, MAX_ROOM);
	p->context_room = wb_read_index(r, MAX_ROOM);
	p->resume_room = wb_read_index(r, MAX_ROOM);
	p->part_names = wb_read_names(r);
	p->part_tags = WB_NEW_ITEMS(r, wb_texts, p->part_names.count);
	for (int i = 0; i < p->part_names.count; i++) {
		p->part_tags[i] = wb_read_texts(r);
	}
	p->texts = wb_read_texts(r);
	p->images = wb_read_texts(r);
	p->functions = read_entries(r);
	p->effects = read_entries(r);
	for (int i = 0; i < WBPSM_NAME_LIST_COUNT; i++) {
		p->listed_names[i] = wb_read_texts(r);
	}
	read_slots(r, p);
	read_keys_and_fields(r, p);
	p->property_bindings = WB_READ_ARRAY(r, wb_property_binding, p->property_binding_count);
	for (int i = 0; i < p->property_binding_count; i++) {
		read_property_binding(r, &p->property_bindings[i]);
	}
	p->clips = WB_READ_ARRAY(r, wb_clip, p->clip_count);
	wb_require(r, p->has_widget || p->clip_count > 0, "the clip that stands in for a widget's is missing");
	for (int i = 0; i < p->clip_count; i++) {
		read_clip(r, &p->clips[i]);
	}
	p->curves = WB_READ_ARRAY(r, wb_curve, p->curve_count);
	for (int i = 0; i < p->curve_count; i++) {
		read_curve(r, &p->curves[i]);
	}
	p->definitions = WB_READ_ARRAY(r, wb_definition, p->definition_count);
	for (int i = 0; i < p->definition_count && !wb_failed(r); i++) {
		p->definitions[i].index = i;
		wb_read_definition(r, &p->definitions[i]);
	}
	p->tracks = WB_READ_ARRAY(r, wb_track_info, p->track_count);
	wb_require(r, p->track_count > 0, "a widget has no track");
	for (int i = 0; i < p->track_count; i++) {
		read_track(r, &p->tracks[i]);
	}
}
