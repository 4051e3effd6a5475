/* The parts under a point. As in Unreal, opacity and round corners do not count. */
#include "wbpsm_screen.h"

static bool box_contains(const wbpsm_placed *placed, double x, double y) {
	const wbpsm_matrix *m = &placed->matrix;
	double determinant = m->xx * m->yy - m->xy * m->yx;
	if (!(fabs(determinant) > 1e-12 && placed->width > 0 && placed->height > 0)) {
		return false;
	}
	double across = (m->yy * (x - m->x0) - m->xy * (y - m->y0)) / determinant;
	double down = (m->xx * (y - m->y0) - m->yx * (x - m->x0)) / determinant;
	return across >= 0 && across <= placed->width && down >= 0 && down <= placed->height;
}

static bool is_reached_at(const wbpsm_screen *screen, int part, double x, double y) {
	const wb_part_state *state = &screen->part_states[part];
	bool is_reached = state->is_hittable && box_contains(&state->placed, x, y);
	for (int clip = state->placed.clip; is_reached && clip >= 0; clip = wb_outer_clip(screen, clip)) {
		is_reached = box_contains(&screen->part_states[clip].placed, x, y);
	}
	return is_reached;
}

/* Returns the frontmost part that is hit, or -1. If points is set, it also points at every part that is hit. A part that is not enabled
 * stops the pointer, but only the enabled parts around it are hit. */
static int find_hits(wbpsm_screen *screen, double x, double y, bool points) {
	const wbpsm_pack *pack = screen->pack;
	int frontmost = -1;
	wb_place_parts(screen);
	for (int i = pack->info.part_count - 1; i >= 0; i--) {
		int part = pack->info.drawing_order[i], hit = part;
		if (!is_reached_at(screen, part, x, y)) {
			continue;
		}
		while (hit >= 0 && !screen->part_states[hit].placed.is_enabled) {
			hit = pack->info.parts[hit].parent;
		}
		frontmost = frontmost < 0 ? hit : frontmost;
		wb_point_at(screen, points ? hit : -1);
		if (pack->boxes[part].stops_pointer[wb_value_in_pose(screen, part, WBPSM_IMAGE).image >= 0]) {
			break;
		}
	}
	return frontmost;
}

int wbpsm_part_at(wbpsm_screen *screen, double x, double y) { return find_hits(screen, x, y, false); }

void wbpsm_hover_at(wbpsm_screen *screen, double x, double y) {
	find_hits(screen, x, y, true);
	wb_hover_pointed(screen);
}

/* Returns the innermost stop that is pointed at, or -1. A lone button is none, so that it returns to rest when the pointer leaves. */
static int pointed_stop(wbpsm_screen *screen) {
	int part = wb_find_stops(screen) > 1 ? screen->pack->info.part_count - 1 : -1;
	while (part >= 0 && !(screen->part_states[part].control >= 0 && screen->part_states[part].marks & WB_POINTED)) {
		part--;
	}
	return part;
}

void wbpsm_press_at(wbpsm_screen *screen, double x, double y, bool is_down) {
	bool presses = find_hits(screen, x, y, true) >= 0 && is_down;
	/* The stops are those from before the press, which may hide the part. */
	bool moves_focus = presses && wb_any_marked(screen, WB_HOVERED);
	int stop = moves_focus ? pointed_stop(screen) : -1;
	wb_press_pointed(screen, is_down);
	if (stop >= 0) {
		screen->has_navigated &= wbpsm_find_part(screen->pack, screen->focused_part) == stop;
		wbpsm_focus_part(wbpsm_root(screen), screen->pack->info.parts[stop].name);
	}
}
