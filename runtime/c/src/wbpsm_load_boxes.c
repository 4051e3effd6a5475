/* Loading the order in which parts are drawn, and how each takes the pointer and the focus. */
#include "wbpsm_reader.h"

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
