/* Moving the focus with keys. The search uses the boxes from before render transforms, so that an animation never changes the route. */
#include "wbpsm_screen.h"

/* The stops inside the part must have been found already. */
static void find_stop(wbpsm_screen *screen, int part) {
	wb_part_state *states = screen->part_states, *state = &states[part];
	const wb_part_box *boxes = screen->pack->boxes, *box = &boxes[part];
	/* The focus is stored as a name, so a part without one cannot have it. */
	if (!state->placed.is_shown || !state->placed.is_enabled || wb_is_none(screen->pack->info.parts[part].name)) {
		return;
	}
	if (box->takes_focus && (!box->is_nested || state->stop_count == 0)) {
		state->control = state->last_stop = part;
		state->stop_count++;
	} else if (box->is_nested && state->stop_count == 1 && !boxes[state->last_stop].is_nested && !box->refuses_focus) {
		state->control = state->last_stop;
		states[state->last_stop].control = -1;
		state->last_stop = part;
	}
}

int wb_find_stops(wbpsm_screen *screen) {
	wb_part_state *states = screen->part_states;
	int count = screen->pack->info.part_count;
	wb_place_parts(screen);
	for (int i = 0; i < count; i++) {
		states[i].control = -1;
		states[i].stop_count = 0;
	}
	for (int i = count - 1; i >= 0; i--) {
		int parent = screen->pack->info.parts[i].parent;
		find_stop(screen, i);
		if (parent >= 0 && states[i].stop_count > 0) {
			states[parent].stop_count += states[i].stop_count;
			states[parent].last_stop = states[i].last_stop;
		}
	}
	return count > 0 ? states[0].stop_count : 0;
}

static bool is_stop_inside(const wbpsm_screen *screen, int part, int boundary) {
	return screen->part_states[part].control >= 0 && wb_part_is_inside(screen->pack, part, boundary);
}

/* Returns the first stop inside a boundary, going through the parts from one on by a step of 1 or -1. It returns -1 if there is none. */
static int stop_in_order(const wbpsm_screen *screen, int boundary, int from, int step) {
	for (int i = from; i >= 0 && i < screen->pack->info.part_count; i += step) {
		if (is_stop_inside(screen, i, boundary)) {
			return i;
		}
	}
	return -1;
}

static int stop_around(const wbpsm_screen *screen, int part) {
	while (part >= 0 && screen->part_states[part].control < 0) {
		part = screen->pack->info.parts[part].parent;
	}
	return part;
}

int wbpsm_stop_around(wbpsm_screen *screen, int part) {
	wb_find_stops(screen);
	return part >= 0 && part < screen->pack->info.part_count ? stop_around(screen, part) : -1;
}

/* Returns a part's own stop, or else the first inside it, or else the nearest around it, or else -1. */
static int stop_for(const wbpsm_screen *screen, int part) {
	int inside = stop_in_order(screen, part, part, 1);
	return inside >= 0 ? inside : stop_around(screen, part);
}

static int focused_stop(const wbpsm_screen *screen) {
	return wb_is_none(screen->focused_part) ? -1 : stop_for(screen, wbpsm_find_part(screen->pack, screen->focused_part));
}

/* A box as seen in a direction of travel: back and front are its edges along that direction, and low and high those across it. */
typedef struct extent {
	double back, front, low, high;
} extent;

static extent extent_of(const wbpsm_part *part, wbpsm_direction direction) {
	bool is_across = direction == WBPSM_LEFT || direction == WBPSM_RIGHT;
	double start = is_across ? part->x : part->y, length = is_across ? part->width : part->height, low = is_across ? part->y : part->x;
	double back = direction == WBPSM_LEFT || direction == WBPSM_UP ? -start - length : start;
	extent seen = {back, back + length, low, low + (is_across ? part->height : part->width)};
	return seen;
}

/* Returns the nearest stop that the current one would touch if it slid, or -1. If it wraps, it slides in from the opposite edge. */
static int nearest_stop(const wbpsm_screen *screen, int boundary, int current, wbpsm_direction direction, bool wraps) {
	const double slack = 0.5; /* parts that only touch at an edge are neither in line nor overlapping */
	extent from = extent_of(&screen->pack->info.parts[current], direction);
	double best_distance = DBL_MAX, best_offset = 0;
	int best = -1;
	for (int i = stop_in_order(screen, boundary, 0, 1); i >= 0; i = stop_in_order(screen, boundary, i + 1, 1)) {
		extent to = extent_of(&screen->pack->info.parts[i], direction);
		bool is_in_line = to.high > from.low + slack && to.low < from.high - slack;
		bool is_ahead = wraps || (i != current && to.back >= from.front - slack);
		double offset = fabs(to.low + to.high - from.low - from.high);
		bool is_better = to.back < best_distance - slack || (to.back <= best_distance + slack && offset < best_offset - slack);
		if (is_in_line && is_ahead && is_better) {
			best = i;
			best_distance = to.back;
			best_offset = offset;
		}
	}
	return best;
}

static int stop_ahead(const wbpsm_screen *screen, int boundary, int current, wbpsm_direction direction, bool wraps) {
	switch (direction) {
	case WBPSM_NEXT: return stop_in_order(screen, boundary, wraps ? 0 : current + 1, 1);
	case WBPSM_PREVIOUS: return stop_in_order(screen, boundary, (wraps ? screen->pack->info.part_count : current) - 1, -1);
	default: return nearest_stop(screen, boundary, current, direction, wraps);
	}
}

/* Finds the nearest rule for a direction that is not Escape, on a part or around it. It returns the part that has it, or else the root. */
static int find_boundary(const wbpsm_pack *pack, int part, wb_navigation *found) {
	for (; part >= 0; part = pack->info.parts[part].parent) {
		for (int i = 0; i < pack->boxes[part].rule_count; i++) {
			const wb_navigation *rule = &pack->boxes[part].rules[i];
			if (rule->direction == found->direction && rule->rule != WB_ESCAPE) {
				*found = *rule;
				return part;
			}
		}
	}
	return 0;
}

static int next_stop(const wbpsm_screen *screen, int current, wbpsm_direction direction) {
	wb_navigation edge = {direction, WB_ESCAPE, -1};
	int boundary = find_boundary(screen->pack, screen->part_states[current].control, &edge);
	int next = stop_ahead(screen, boundary, current, direction, false);
	if (next < 0 && edge.rule == WB_EXPLICIT) {
		next = stop_for(screen, edge.target);
	} else if (next < 0 && (edge.rule == WB_WRAP || (edge.rule == WB_ESCAPE && direction >= WBPSM_NEXT))) {
		next = stop_ahead(screen, boundary, current, direction, true);
	}
	return next < 0 ? current : next;
}

int wbpsm_navigate(wbpsm_screen *screen, wbpsm_direction direction) {
	wb_find_stops(screen);
	int current = focused_stop(screen), next = current < 0 ? stop_in_order(screen, 0, 0, 1) : next_stop(screen, current, direction);
	wb_press_pointed(screen, false);
	wbpsm_focus_part(wbpsm_root(screen), next < 0 ? "" : screen->pack->info.parts[next].name);
	screen->has_navigated = true;
	return next;
}

/* If the widget has the focus as a whole, the key presses its first control, or else its root. */
void wbpsm_press_focused(wbpsm_screen *screen, bool is_down) {
	if (screen->widgets[0].has_focus) {
		bool is_whole = wb_is_none(screen->focused_part);
		wb_find_stops(screen);
		int stop = is_whole ? stop_in_order(screen, 0, 0, 1) : focused_stop(screen);
		wb_point_at(screen, stop >= 0 ? screen->part_states[stop].control : is_whole ? 0 : -1);
	}
	wb_press_pointed(screen, is_down);
}
