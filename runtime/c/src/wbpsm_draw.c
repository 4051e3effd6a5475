/* The commands that draw the current pose. Each is one of a part's stencils, tinted and put in its place. */
#include "wbpsm_screen.h"

static int variant_of(const wbpsm_screen *screen, int part, bool has_image) {
	const wb_part_state *state = &screen->part_states[part];
	int variant = (state->marks & WB_HOVERED ? WB_IF_HOVERED : 0) | (state->marks & WB_PRESSED ? WB_IF_PRESSED : 0) |
		(state->placed.is_enabled ? 0 : WB_IF_DISABLED) | (*wb_numbers_of(screen, part, WBPSM_IS_CHECKED) != 0 ? WB_IF_CHECKED : 0) |
		(*wb_numbers_of(screen, part, WBPSM_PERCENT) >= 1 ? WB_IF_FULL : 0) | (has_image ? WB_IF_PICTURED : 0);
	return variant & screen->pack->boxes[part].conditions;
}

/* The rectangle of an empty bar comes out a rounding error wide. */
static bool has_area(const double rect[4]) { return rect[2] - rect[0] > 1e-6 && rect[3] - rect[1] > 1e-6; }

/* Shrinks a clip to the box around a transformed rectangle. */
static void cut_clip(double clip[4], const wbpsm_matrix *m, const double rect[4]) {
	const double rows[2][3] = {{m->xx, m->xy, m->x0}, {m->yx, m->yy, m->y0}};
	for (int axis = 0; axis < 2; axis++) {
		const double *row = rows[axis];
		double left = row[0] * rect[0], top = row[1] * rect[1], right = row[0] * rect[2], bottom = row[1] * rect[3];
		clip[axis] = wb_max(clip[axis], row[2] + wb_min(left, right) + wb_min(top, bottom));
		clip[axis + 2] = wb_min(clip[axis + 2], row[2] + wb_max(left, right) + wb_max(top, bottom));
	}
}

static void place_command(const wbpsm_screen *screen, const wb_stencil *stencil, wbpsm_command *c) {
	const double far_away = 1e7; /* the largest size that layout gives */
	const wbpsm_placed *placed = &screen->part_states[c->part].placed;
	double percent = wb_clamp(*wb_numbers_of(screen, c->part, WBPSM_PERCENT), 0, 1), own_clip[4];
	for (int i = 0; i < 4; i++) {
		c->rect[i] += percent * stencil->rect_growth[i];
		own_clip[i] = c->clip[i] + percent * stencil->clip_growth[i];
		c->clip[i] = i < 2 ? -far_away : far_away;
	}
	for (int i = 0; i < 4; i++) {
		c->radii[i] = wb_min(c->radii[i], wb_min(c->rect[2] - c->rect[0], c->rect[3] - c->rect[1]) / 2);
	}
	c->matrix = wb_then(c->matrix, placed->matrix);
	if (stencil->is_clipped) {
		cut_clip(c->clip, &placed->matrix, own_clip);
		c->clip[2] = has_area(own_clip) ? c->clip[2] : c->clip[0]; /* the box around a turned line is not empty */
	}
	for (int clip = placed->clip; clip >= 0; clip = wb_outer_clip(screen, clip)) {
		const wbpsm_placed *outer = &screen->part_states[clip].placed;
		const double box[4] = {0, 0, outer->width, outer->height};
		cut_clip(c->clip, &outer->matrix, box);
	}
}

static void tint_command(const wbpsm_screen *screen, wb_tinting tinting, wbpsm_command *c) {
	const wb_part_state *state = &screen->part_states[c->part];
	const double *tint = tinting == WB_BY_INHERITED ? state->inherited_tint : state->placed.tint;
	double fill[4], edge[4];
	memcpy(fill, tint, sizeof fill);
	memcpy(edge, tint, sizeof edge);
	if (tinting == WB_BY_BACKGROUND || tinting == WB_BY_CONTENT) {
		wb_multiply_colors(
			tint, wb_numbers_of(screen, c->part, tinting == WB_BY_CONTENT ? WBPSM_CONTENT_COLOR : WBPSM_BACKGROUND_COLOR), fill);
	}
	if (tinting == WB_AS_FOCUS_RING) {
		edge[0] = edge[1] = edge[2] = 1;
		edge[3] = state->inherited_tint[3];
	} else if (c->kind == WBPSM_DRAW_TEXT) {
		/* The outline and the shadow have the opacity of the letters, but the colour of the parts around them. */
		memcpy(edge, state->inherited_tint, sizeof edge);
		edge[3] = fill[3];
	} else if (c->kind == WBPSM_DRAW_BLUR) {
		c->blur = *wb_numbers_of(screen, c->part, WBPSM_BLUR_STRENGTH) * wb_clamp(tint[3], 0, 1);
		return;
	}
	wb_multiply_colors(c->color, fill, c->color);
	wb_multiply_colors(c->outline_color, edge, c->outline_color);
	wb_multiply_colors(c->shadow_color, edge, c->shadow_color);
}

/* Text shows even in a part without a size. */
static bool draws_something(const wbpsm_command *c) {
	bool has_color = c->kind == WBPSM_DRAW_BLUR ? c->blur > 0 : c->color[3] > 0 || (c->outline_width > 0 && c->outline_color[3] > 0);
	return has_color && has_area(c->clip) && (c->kind == WBPSM_DRAW_TEXT || has_area(c->rect));
}

static void draw_part(wbpsm_screen *screen, int part, bool is_ring, void (*draw)(void *, const wbpsm_command *), void *user) {
	const wb_part_box *box = &screen->pack->boxes[part];
	if (box->stencil_count == 0 || !screen->part_states[part].placed.is_shown) {
		return;
	}
	const char *text = wb_value_in_pose(screen, part, WBPSM_TEXT).text;
	int image = wb_value_in_pose(screen, part, WBPSM_IMAGE).image, variant = variant_of(screen, part, image >= 0);
	for (const wb_stencil *stencil = box->stencils; stencil < box->stencils + box->stencil_count; stencil++) {
		wbpsm_command c = stencil->command;
		/* A stencil's own text is a hint, which shows while the part has none. */
		bool lacks_content = c.kind == WBPSM_DRAW_TEXT ? !*text == !*c.text : stencil->shows_pose_image && image < 0;
		if (!(stencil->variants >> variant & 1) || lacks_content || (stencil->tinting == WB_AS_FOCUS_RING) != is_ring) {
			continue;
		}
		c.part = part;
		c.text = *c.text ? c.text : text;
		c.asset = stencil->shows_pose_image && image >= 0 ? screen->pack->info.image_assets[image] : c.asset;
		place_command(screen, stencil, &c);
		tint_command(screen, stencil->tinting, &c);
		if (draws_something(&c)) {
			draw(user, &c);
		}
	}
}

/* The ring of a nested widget is around its root, which is what grows or moves when the widget reacts to the focus. */
static int ringed_part(const wbpsm_pack *pack, int focused) {
	while (pack->boxes[focused].is_nested && focused + 1 < pack->info.part_count && pack->info.parts[focused + 1].parent == focused) {
		focused++;
	}
	return focused;
}

void wbpsm_draw(wbpsm_screen *screen, void (*draw)(void *user, const wbpsm_command *command), void *user) {
	const wbpsm_pack *pack = screen->pack;
	wb_place_parts(screen);
	for (int i = 0; i < pack->info.part_count; i++) {
		draw_part(screen, pack->info.drawing_order[i], false, draw, user);
	}
	int focused = screen->has_navigated && !wb_is_none(screen->focused_part) ? wbpsm_find_part(pack, screen->focused_part) : -1;
	if (focused >= 0) {
		draw_part(screen, ringed_part(pack, focused), true, draw, user);
	}
}
