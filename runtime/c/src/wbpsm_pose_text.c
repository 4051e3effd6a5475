/* The texts and images of the pose. A text is built again only when the value that it shows has changed. */
#include "wbpsm_screen.h"

static wb_text_source rest_source(const wbpsm_pack *pack, int part) {
	wb_text_source source = {pack->looks[part].rest_text, pack->looks[part].rest_image, NULL, wb_zero(WBPSM_NO_TYPE)};
	return source;
}

/* Returns the room that a binding's text needs, with a value of some length in it. */
static size_t room_for_text(const wb_property_binding *binding, size_t value_length) {
	size_t room = 1 + value_length * (binding->format.count > 0 ? (size_t)binding->format.count - 1 : 1);
	for (int i = 0; i < binding->format.count; i++) {
		room += strlen(binding->format.items[i]);
	}
	return room;
}

static bool reserve_text(wbpsm_screen *screen, wb_pose_text *text, size_t room) {
	return room < INT32_MAX / 2 && wb_reserve(&screen->arena, &text->buffer, (int)room);
}

static wb_pose_text *text_of_part(const wbpsm_screen *screen, int part, wbpsm_property property) {
	return &screen->pose.texts[screen->pack->looks[part].pose_indexes[property]];
}

void wb_reserve_texts(wbpsm_screen *screen, size_t value_length) {
	const wbpsm_pack *pack = screen->pack;
	if (value_length <= screen->pose.longest_value) {
		return;
	}
	screen->pose.longest_value = value_length;
	for (const wb_placement *place = pack->placements; place < pack->placements + pack->info.instance_count; place++) {
		for (int i = 0; i < place->program->property_binding_count; i++) {
			const wb_property_binding *binding = &place->program->property_bindings[i];
			if (binding->property == WBPSM_TEXT) {
				reserve_text(screen, text_of_part(screen, place->parts[binding->part], WBPSM_TEXT), room_for_text(binding, value_length));
			}
		}
	}
}

bool wb_build_pose_texts(wbpsm_screen *screen) {
	const wbpsm_pack *pack = screen->pack;
	screen->pose.texts = WB_NEW(&screen->arena, wb_pose_text, pack->pose_text_count);
	if (!screen->pose.texts) {
		return false;
	}
	for (int part = 0; part < pack->info.part_count; part++) {
		for (int property = WBPSM_TEXT; property <= WBPSM_IMAGE; property++) {
			if (pack->looks[part].pose_indexes[property] >= 0) {
				wb_pose_text *text = text_of_part(screen, part, (wbpsm_property)property);
				text->part = part;
				text->property = (wbpsm_property)property;
				text->source = rest_source(pack, part);
				text->shown = text->source.text;
				text->buffer = wb_new_list(&screen->arena, 0, 1);
			}
		}
	}
	screen->pose.longest_value = 0;
	wb_reserve_texts(screen, pack->longest_value > WB_NUMBER_ROOM ? (size_t)pack->longest_value : WB_NUMBER_ROOM);
	return !screen->arena.has_failed;
}

/* Writes a widget's bound texts and images, and then those that its clips switch, over the sources of the widgets inside it. */
static void find_sources(wbpsm_screen *screen, const wb_widget *w) {
	const wb_program *program = w->program;
	for (int i = 0; i < program->property_binding_count; i++) {
		const wb_property_binding *binding = &program->property_bindings[i];
		if (binding->property >= WBPSM_TEXT) {
			wb_follow_text_binding(w, binding, &text_of_part(screen, w->place->parts[binding->part], binding->property)->next_source);
		}
	}
	for (int i = program->first_step_slot; i < program->slot_count; i++) {
		wb_text_source *source = &screen->pose.texts[w->place->pose_indexes[i]].next_source;
		bool is_image = program->slots[i].property == WBPSM_IMAGE;
		double step = w->canvas.values[i];
		if (!wb_is_finite(step) || step < 0 || step >= (is_image ? program->images.count : program->texts.count)) {
			continue;
		}
		if (is_image) {
			source->image = w->place->images[(int)step];
		} else {
			source->text = program->texts.items[(int)step];
			source->binding = NULL;
		}
	}
}

/* Returns the pieces of a bound text in turn, and then NULL: its format's, with the value between each two. */
static const char *piece_of_text(const wb_property_binding *binding, const char *value, int index) {
	if (binding->format.count == 0) {
		return index == 0 ? value : NULL;
	}
	return index >= 2 * binding->format.count - 1 ? NULL : index % 2 ? value : binding->format.items[index / 2];
}

static bool shows_pieces(const char *shown, const wb_property_binding *binding, const char *value) {
	const char *piece;
	for (int i = 0; (piece = piece_of_text(binding, value, i)) != NULL; i++) {
		if (strncmp(shown, piece, strlen(piece)) != 0) {
			return false;
		}
		shown += strlen(piece);
	}
	return !*shown;
}

/* Builds a bound text, and reports whether it differs from the one shown. As in Unreal, a number has at most three decimals. */
static bool build_bound_text(wbpsm_screen *screen, wb_pose_text *text) {
	const wb_property_binding *binding = text->source.binding;
	wbpsm_value rounded = text->source.value;
	char buffer[WB_NUMBER_ROOM];
	rounded.number = fabs(rounded.number) < 1e12 ? round(rounded.number * 1000) / 1000 : rounded.number;
	const char *value = wb_spell_value(rounded, buffer), *piece;
	if (shows_pieces(text->shown, binding, value) || !reserve_text(screen, text, room_for_text(binding, strlen(value)))) {
		return false;
	}
	char *end = (char *)text->buffer.items;
	for (int i = 0; (piece = piece_of_text(binding, value, i)) != NULL; i++) {
		memcpy(end, piece, strlen(piece) + 1);
		end += strlen(piece);
	}
	text->shown = (const char *)text->buffer.items;
	return true;
}

static bool take_next_source(wbpsm_screen *screen, wb_pose_text *text) {
	wb_text_source last = text->source, next = text->next_source;
	text->source = next;
	if (text->property == WBPSM_IMAGE) {
		return next.image != last.image;
	}
	if (next.binding) {
		return (next.binding != last.binding || !wb_values_equal(next.value, last.value)) && build_bound_text(screen, text);
	}
	bool differs = next.text != text->shown && strcmp(next.text, text->shown) != 0;
	text->shown = next.text;
	return differs;
}

void wb_update_pose_texts(wbpsm_screen *screen) {
	wb_pose_text *texts = screen->pose.texts;
	for (int i = 0; i < screen->pack->pose_text_count; i++) {
		texts[i].next_source = rest_source(screen->pack, texts[i].part);
	}
	for (int i = screen->widget_count - 1; i >= 0; i--) {
		find_sources(screen, &screen->widgets[i]);
	}
	for (int i = 0; i < screen->pack->pose_text_count; i++) {
		if (take_next_source(screen, &texts[i])) {
			wb_mark_changed(&screen->pose, texts[i].part, texts[i].property);
		}
	}
}
