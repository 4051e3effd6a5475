/* Moving a timeline's playhead, which makes the requests of the sections that it passes. */
#include "wbpsm_screen.h"

static void fire_section(wbpsm_screen *screen, const wb_section *section) {
	for (int i = 0; i < section->tracks.count; i++) {
		wb_submit_request(wb_handle_of(&screen->widgets[0].tracks[section->tracks.items[i]]), &section->request);
	}
}

void wb_fire_first_sections(wbpsm_screen *screen) {
	int *next = &screen->timeline.next_section;
	while (*next < screen->pack->section_count && screen->pack->sections[*next].frame <= 0) {
		fire_section(screen, &screen->pack->sections[(*next)++]);
	}
}

/* Ticks the machines to a frame. It counts from the start, so that rounding errors do not add up over many small moves. */
static bool tick_to_frame(wbpsm_screen *screen, double frame) {
	double rate = screen->pack->info.frame_rate;
	bool is_complete = wb_tick(screen, wb_later(0, wb_whole_time(round(frame / rate * 1e9)) - screen->now));
	screen->pose.is_stale |= screen->timeline.frame <= screen->pack->info.last_frame;
	screen->timeline.frame = is_complete ? frame : wb_max(screen->timeline.frame, wb_min(frame, wb_seconds(screen->now) * rate));
	return is_complete;
}

static bool is_last_of_row(const wbpsm_pack *pack, int index, double up_to_frame) {
	for (int i = index + 1; i < pack->section_count && pack->sections[i].frame <= up_to_frame; i++) {
		if (pack->sections[i].row == pack->sections[index].row) {
			return false;
		}
	}
	return true;
}

static bool move_playhead(wbpsm_screen *screen, double to, bool jumps) {
	const wbpsm_pack *pack = screen->pack;
	if (screen->is_busy || pack->info.frame_rate == 0 || !wb_is_finite(to) || to < 0 ||
		to / pack->info.frame_rate > wb_seconds(WB_MAX_TIME)) {
		return false;
	}
	if (to < screen->timeline.frame) {
		wb_record_screen(screen, "Reset");
		wb_clear_screen(screen);
		wbpsm_start(wbpsm_root(screen));
	}
	for (int *next = &screen->timeline.next_section; *next < pack->section_count && pack->sections[*next].frame <= to;) {
		const wb_section *section = &pack->sections[*next];
		bool fires = !jumps || section->sweeps || is_last_of_row(pack, *next, to);
		if (fires && !tick_to_frame(screen, section->frame)) {
			return false;
		}
		++*next;
		if (fires) {
			fire_section(screen, section);
		}
	}
	return tick_to_frame(screen, to);
}

bool wbpsm_play_to_frame(wbpsm_screen *screen, double frame) { return move_playhead(screen, frame, false); }

bool wbpsm_seek_to_frame(wbpsm_screen *screen, double frame) { return move_playhead(screen, frame, true); }

double wbpsm_frame(const wbpsm_screen *screen) { return screen->timeline.frame; }
