/* Each part's transform, tint and visibility in the current pose. They are worked out only when they are asked for. */
#include "wbpsm_screen.h"

const double *wb_numbers_of(const wbpsm_screen *screen, int part, wbpsm_property property) {
	const wb_part_look *look = &screen->pack->looks[part];
	int index = look->pose_indexes[property];
	return index < 0 ? &look->rest[wb_property(property)->offset] : &screen->pose.numbers[index];
}

wbpsm_matrix wb_then(wbpsm_matrix m, wbpsm_matrix n) {
	wbpsm_matrix product = {n.xx * m.xx + n.xy * m.yx, n.xx * m.xy + n.xy * m.yy, n.xx * m.x0 + n.xy * m.y0 + n.x0,
		n.yx * m.xx + n.yy * m.yx, n.yx * m.xy + n.yy * m.yy, n.yx * m.x0 + n.yy * m.y0 + n.y0};
	return product;
}

void wb_multiply_colors(const double a[4], const double b[4], double product[4]) {
	for (int i = 0; i < 4; i++) {
		product[i] = a[i] * b[i];
	}
}

static double radians(double degrees) { return degrees * 3.14159265358979323846 / 180; }

/* As in Unreal, a shear is at most 89 degrees. */
static double shear_slope(double degrees) { return tan(radians(wb_clamp(degrees, -89, 89))); }

/* Scales, shears and rotates about the pivot, and then translates. */
static wbpsm_matrix render_transform(const wbpsm_screen *screen, int part, double width, double height) {
	const double *scale = wb_numbers_of(screen, part, WBPSM_RENDER_SCALE), *shear = wb_numbers_of(screen, part, WBPSM_RENDER_SHEAR);
	const double *pivot = wb_numbers_of(screen, part, WBPSM_RENDER_PIVOT), *move = wb_numbers_of(screen, part, WBPSM_RENDER_TRANSLATION);
	double angle = radians(*wb_numbers_of(screen, part, WBPSM_RENDER_ANGLE)), x = pivot[0] * width, y = pivot[1] * height;
	wbpsm_matrix scaled = {scale[0], 0, -x * scale[0], 0, scale[1], -y * scale[1]};
	wbpsm_matrix sheared = {1, shear_slope(shear[0]), 0, shear_slope(shear[1]), 1, 0};
	wbpsm_matrix turned = {cos(angle), -sin(angle), x + move[0], sin(angle), cos(angle), y + move[1]};
	return wb_then(wb_then(scaled, sheared), turned);
}

/* A scale box can scale its content to nothing. */
static double unscaled(double length, double scale) { return scale > 0 ? length / scale : 0; }

static void place_box(const wbpsm_screen *screen, int index, const wbpsm_placed *outer, wbpsm_placed *placed) {
	const wbpsm_part *part = &screen->pack->info.parts[index], *parent = index > 0 ? &screen->pack->info.parts[part->parent] : part;
	double scale = unscaled(part->scale, parent->scale);
	wbpsm_matrix in_parent = {
		scale, 0, unscaled(part->x - parent->x, parent->scale), 0, scale, unscaled(part->y - parent->y, parent->scale)};
	placed->width = unscaled(part->width, part->scale);
	placed->height = unscaled(part->height, part->scale);
	placed->matrix = wb_then(wb_then(render_transform(screen, index, placed->width, placed->height), in_parent), outer->matrix);
}

static void place_tints(const wbpsm_screen *screen, int part, const wb_part_state *outer, wb_part_state *state) {
	const double disabled_opacity = 0.45; /* Unreal's */
	const wb_part_box *box = &screen->pack->boxes[part];
	memcpy(state->inherited_tint, outer->child_tint, sizeof state->inherited_tint);
	state->inherited_tint[3] *= *wb_numbers_of(screen, part, WBPSM_RENDER_OPACITY);
	wb_multiply_colors(state->inherited_tint, wb_numbers_of(screen, part, WBPSM_COLOR), state->placed.tint);
	const double *passed_on = box->tints_children ? state->placed.tint : state->inherited_tint;
	wb_multiply_colors(passed_on, wb_numbers_of(screen, part, WBPSM_CONTENT_COLOR), state->child_tint);
	if (outer->placed.is_enabled && !state->placed.is_enabled) {
		state->child_tint[3] *= disabled_opacity;
		if (!box->has_disabled_brush) {
			state->placed.tint[3] *= disabled_opacity;
			state->inherited_tint[3] *= disabled_opacity;
		}
	}
}

static bool is_on_active_page(const wbpsm_screen *screen, int part) {
	const wb_part_box *box = &screen->pack->boxes[part];
	if (!box->is_page || part == 0) {
		return true;
	}
	double page = *wb_numbers_of(screen, screen->pack->info.parts[part].parent, WBPSM_ACTIVE_WIDGET_INDEX);
	return page >= box->first_page && page <= box->last_page;
}

static void place_part(wbpsm_screen *screen, int part, const wb_part_state *outer) {
	wb_part_state *state = &screen->part_states[part];
	wbpsm_placed *placed = &state->placed;
	double hit_test = *wb_numbers_of(screen, part, WBPSM_HIT_TEST);
	placed->clip = screen->pack->boxes[part].clipping == WB_INHERITS_CLIP ? outer->placed.clip : part;
	placed->is_shown = outer->placed.is_shown && *wb_numbers_of(screen, part, WBPSM_VISIBILITY) != 0 && is_on_active_page(screen, part);
	placed->is_enabled = outer->placed.is_enabled && *wb_numbers_of(screen, part, WBPSM_IS_ENABLED) != 0;
	state->children_are_hittable = outer->children_are_hittable && hit_test != (int)WBPSM_HIT_TEST_INVISIBLE;
	state->is_hittable = placed->is_shown && state->children_are_hittable && hit_test == (int)WBPSM_HIT_TESTABLE;
	place_box(screen, part, &outer->placed, placed);
	place_tints(screen, part, outer, state);
}

void wb_place_parts(wbpsm_screen *screen) {
	static const wb_part_state around_root = {
		{{1, 0, 0, 0, 1, 0}, 0, 0, {1, 1, 1, 1}, -1, true, true}, {1, 1, 1, 1}, {1, 1, 1, 1}, true, true, 0, -1, 0, -1};
	wb_update_pose(screen);
	for (int i = 0; !screen->pose.is_placed && i < screen->pack->info.part_count; i++) {
		place_part(screen, i, i > 0 ? &screen->part_states[screen->pack->info.parts[i].parent] : &around_root);
	}
	screen->pose.is_placed = true;
}

int wb_outer_clip(const wbpsm_screen *screen, int clip) {
	int parent = screen->pack->info.parts[clip].parent;
	return parent < 0 || screen->pack->boxes[clip].clipping == WB_CLIPS_ALONE ? -1 : screen->part_states[parent].placed.clip;
}

const wbpsm_placed *wbpsm_place(wbpsm_screen *screen, int part) {
	if (part < 0 || part >= screen->pack->info.part_count) {
		return NULL;
	}
	wb_place_parts(screen);
	return &screen->part_states[part].placed;
}

bool wbpsm_is_shown(wbpsm_screen *screen, int part) {
	const wbpsm_placed *placed = wbpsm_place(screen, part);
	return placed && placed->is_shown;
}
