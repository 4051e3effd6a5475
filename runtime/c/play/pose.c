/* The pose of a report. A part has the common properties, and any other that it sets or animates. */
#include "play.h"

static const wbpsm_property common_properties[] = {WBPSM_RENDER_OPACITY, WBPSM_RENDER_TRANSLATION, WBPSM_RENDER_SCALE, WBPSM_RENDER_SHEAR,
	WBPSM_RENDER_ANGLE, WBPSM_RENDER_PIVOT, WBPSM_COLOR, WBPSM_VISIBILITY};

static bool has_class(const wbpsm_part *part, const char *name) { return strcmp(part->class_name, name) == 0; }

/* Reports whether one of the less common properties differs from that of a new part. */
static bool is_set(const wbpsm_pack *pack, int part, wbpsm_property property) {
	wbpsm_part_value rest = wbpsm_rest_value(pack, part, property);
	bool starts_at_one = property == WBPSM_IS_ENABLED || (property >= WBPSM_BACKGROUND_COLOR && property <= WBPSM_PERCENT), differs = false;
	for (int i = 0; i < wbpsm_property_size(property); i++) {
		differs |= rest.numbers[i] != starts_at_one;
	}
	return differs || (*rest.text && !wbpsm_info(pack)->is_format_1);
}

static bool is_reported(const wbpsm_pack *pack, int index, wbpsm_property property) {
	const wbpsm_part *part = &wbpsm_info(pack)->parts[index];
	bool is_bar = has_class(part, "Slider") || (has_class(part, "ProgressBar") && !wbpsm_info(pack)->is_format_1);
	bool is_layout = property >= WBPSM_SIZE && property <= WBPSM_PADDING;
	return (part->animated >> property & 1) || (property == WBPSM_PERCENT && is_bar) || (!is_layout && is_set(pack, index, property));
}

static void put_property(buffer *out, wbpsm_screen *screen, int part, wbpsm_property property) {
	static const char *const hit_tests[] = {"Visible", "HitTestInvisible", "SelfHitTestInvisible"};
	const char *name = wbpsm_property_name(property);
	wbpsm_part_value value = wbpsm_current_value(screen, part, property);
	int size = wbpsm_property_size(property);
	if (property == WBPSM_VISIBILITY && !wbpsm_info(wbpsm_pack_of(screen))->is_format_1) {
		put_bool(out, name, wbpsm_is_shown(screen, part));
	} else if (property == WBPSM_VISIBILITY || property == WBPSM_COLLAPSED || property == WBPSM_IS_ENABLED ||
		property == WBPSM_IS_CHECKED) {
		put_bool(out, name, value.numbers[0] != 0);
	} else if (property == WBPSM_HIT_TEST) {
		put_text(out, name, value.numbers[0] >= 2 ? hit_tests[2] : hit_tests[value.numbers[0] >= 1]);
	} else if (size == 0) {
		put_text(out, name, value.text);
	} else if (size == 1) {
		put_number(out, name, value.numbers[0]);
	} else {
		put_raw(out, name, "[");
		for (int i = 0; i < size; i++) {
			put_number(out, NULL, value.numbers[i]);
		}
		put(out, "]");
	}
}

static void put_part(buffer *out, wbpsm_screen *screen, int part, const char *name) {
	put_raw(out, name, "{");
	for (int i = 0; i < COUNT_OF(common_properties); i++) {
		put_property(out, screen, part, common_properties[i]);
	}
	for (int property = WBPSM_VISIBILITY + 1; property < WBPSM_PROPERTY_COUNT; property++) {
		if (is_reported(wbpsm_pack_of(screen), part, (wbpsm_property)property)) {
			put_property(out, screen, part, (wbpsm_property)property);
		}
	}
	put(out, "}");
}

/* Of several parts with one name, or with none, only the first is reported. */
void put_pose(buffer *out, wbpsm_screen *screen) {
	const wbpsm_pack *pack = wbpsm_pack_of(screen);
	const wbpsm_part *parts = wbpsm_info(pack)->parts;
	int unnamed_count = 0;
	put_raw(out, "Pose", "{");
	for (int i = 0; i < wbpsm_info(pack)->part_count; i++) {
		bool has_name = !wbpsm_same_name(parts[i].name, "");
		int first = wbpsm_find_part(pack, parts[i].name);
		if (has_name ? first == i || first < 0 || strcmp(parts[first].name, parts[i].name) != 0 : unnamed_count++ == 0) {
			put_part(out, screen, i, has_name ? parts[i].name : "None");
		}
	}
	put(out, "}");
}
