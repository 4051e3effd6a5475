/* Loading the images and fonts, how the parts are drawn, and how each takes the pointer and the focus. */
#include "wbpsm_reader.h"

static void read_asset(wb_reader *r, wbpsm_asset *asset) {
	asset->name = wb_read_text(r);
	asset->typeface = wb_read_text(r);
	asset->is_font = wb_read_bool(r);
	asset->width = wb_read_index(r, INT32_MAX);
	asset->height = wb_read_index(r, INT32_MAX);
	int size;
	char *bytes = WB_READ_ARRAY(r, char, size);
	asset->size = (size_t)size;
	asset->bytes = memcpy(bytes, r->bytes + r->offset, asset->size);
	r->offset += asset->size;
}

void wb_read_assets(wb_reader *r) {
	wbpsm_pack_info *info = &r->pack->info;
	wbpsm_asset *assets = WB_READ_ARRAY(r, wbpsm_asset, info->asset_count);
	for (int i = 0; i < info->asset_count; i++) {
		read_asset(r, &assets[i]);
	}
	wb_indexes images = wb_read_indexes(r, info->asset_count);
	wb_require(r, images.count == r->pack->images.count, "an image has no asset");
	info->assets = assets;
	info->image_assets = images.items;
}

static void read_text_style(wb_reader *r, wbpsm_text_style *style) {
	style->size = wb_read_number(r);
	style->letter_spacing = wb_read_number(r);
	style->line_height = wb_read_number(r);
	style->baseline = wb_read_number(r);
	style->wrap_width = wb_read_number(r);
	style->min_width = wb_read_number(r);
	wb_read_numbers(r, style->anchor, 2);
	style->justification = wb_read_number(r);
	wb_read_numbers(r, style->shadow_offset, 2);
	style->letter_case = WB_READ_ENUM(r, wbpsm_text_case, WBPSM_LOWER_CASE);
	style->has_ellipsis = wb_read_bool(r);
}

static void read_stencil(wb_reader *r, wb_stencil *stencil) {
	wbpsm_command *c = &stencil->command;
	stencil->variants = (uint64_t)wb_read_integer(r, INT64_MIN, INT64_MAX);
	stencil->tinting = WB_READ_ENUM(r, wb_tinting, WB_AS_FOCUS_RING);
	stencil->shows_pose_image = wb_read_bool(r);
	stencil->is_clipped = wb_read_bool(r);
	c->kind = WB_READ_ENUM(r, wbpsm_command_kind, WBPSM_DRAW_BLUR);
	double m[6];
	wb_read_numbers(r, m, 6);
	wbpsm_matrix matrix = {m[0], m[1], m[2], m[3], m[4], m[5]};
	c->matrix = matrix;
	double *const fours[] = {c->rect, stencil->rect_growth, c->clip, stencil->clip_growth, c->color, c->radii, c->outline_color, c->margin};
	for (size_t i = 0; i < sizeof fours / sizeof fours[0]; i++) {
		wb_read_numbers(r, fours[i], 4);
	}
	c->outline_width = wb_read_number(r);
	c->asset = wb_read_optional_index(r, r->pack->info.asset_count);
	bool has_no_asset = c->kind == WBPSM_DRAW_BOX || c->kind == WBPSM_DRAW_BLUR;
	wb_require(r, c->asset >= 0 || has_no_asset || (stencil->shows_pose_image && c->kind != WBPSM_DRAW_TEXT),
		"something is drawn without its image or font");
	for (int axis = 0; axis < 2; axis++) {
		c->tiles[axis] = wb_read_bool(r);
		c->mirrors[axis] = wb_read_bool(r);
	}
	c->is_hollow = wb_read_bool(r);
	c->text = wb_read_text(r);
	if (c->kind == WBPSM_DRAW_TEXT) {
		read_text_style(r, &c->text_style);
		wb_read_numbers(r, c->shadow_color, 4);
	}
}

static void read_navigation(wb_reader *r, wb_navigation *navigation) {
	navigation->direction = WB_READ_ENUM(r, wbpsm_direction, WBPSM_PREVIOUS);
	navigation->rule = WB_READ_ENUM(r, wb_navigation_rule, WB_STOP);
	navigation->target = wb_read_optional_index(r, r->pack->info.part_count);
}

static void read_box(wb_reader *r, wb_part_box *box) {
	box->is_page = wb_read_bool(r);
	if (box->is_page) {
		box->first_page = wb_read_int(r);
		box->last_page = wb_read_int(r);
	}
	box->clipping = WB_READ_ENUM(r, wb_clipping, WB_CLIPS_ALONE);
	box->tints_children = wb_read_bool(r);
	box->has_disabled_brush = wb_read_bool(r);
	box->stops_pointer[0] = wb_read_bool(r);
	box->stops_pointer[1] = wb_read_bool(r);
	box->is_nested = wb_read_bool(r);
	box->takes_focus = wb_read_bool(r);
	box->refuses_focus = wb_read_bool(r);
	box->rules = WB_READ_ARRAY(r, wb_navigation, box->rule_count);
	for (int i = 0; i < box->rule_count; i++) {
		read_navigation(r, &box->rules[i]);
	}
	box->conditions = wb_read_index(r, 2 * WB_IF_PICTURED);
	box->stencils = WB_READ_ARRAY(r, wb_stencil, box->stencil_count);
	for (int i = 0; i < box->stencil_count; i++) {
		read_stencil(r, &box->stencils[i]);
	}
}

void wb_read_boxes(wb_reader *r) {
	wbpsm_pack *pack = r->pack;
	int count = pack->info.part_count;
	int *order = WB_NEW_ITEMS(r, int, count);
	for (int i = 0; i < count; i++) {
		order[i] = wb_read_index(r, count);
	}
	pack->info.drawing_order = order;
	pack->boxes = WB_NEW_ITEMS(r, wb_part_box, count);
	for (int i = 0; i < count; i++) {
		read_box(r, &pack->boxes[i]);
	}
}
