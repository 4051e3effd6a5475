/* What holds for every pack, whatever its inputs. */
#include "test.h"

enum { INPUT_COUNT = 40 };

/* This is a whole number of nanoseconds, and adds up without rounding. */
static const double frame_time = 1.0 / 64;

void test_ticks_allocate_nothing(file f) {
	counter c = {0};
	wbpsm_pack *pack = load_counted(f, &c);
	wbpsm_part_value change;
	player p;
	CHECK(start_player(&p, pack, 1));
	for (int i = 0; i < 2 * INPUT_COUNT && !is_too_busy(&p); i++) {
		give_input(&p);
		long count = c.count, runaway_count = p.runaway_count;
		wbpsm_tick(p.screen, pick(&p, 20) * frame_time);
		CHECK(c.count == count || p.runaway_count > runaway_count || is_too_busy(&p));
		count = c.count;
		while (wbpsm_next_change(p.screen, &change)) {
			wbpsm_place(p.screen, change.part);
		}
		CHECK(c.count == count);
	}
	wbpsm_destroy(p.screen);
	wbpsm_unload(pack);
	CHECK(c.live_bytes == 0);
}

/* What a game shows, if it applies only the changes. */
typedef struct shown_value {
	double numbers[4];
	char text[256];
	int image;
} shown_value;

static bool shows(const shown_value *shown, wbpsm_part_value value) {
	bool is_same = strncmp(shown->text, value.text, sizeof shown->text - 1) == 0 && shown->image == value.image;
	for (int i = 0; i < 4; i++) {
		is_same &= shown->numbers[i] == value.numbers[i];
	}
	return is_same;
}

static void show(shown_value *shown, wbpsm_part_value value) {
	memcpy(shown->numbers, value.numbers, sizeof shown->numbers);
	strncpy(shown->text, value.text, sizeof shown->text - 1);
	shown->image = value.image;
}

static int value_count(const wbpsm_pack *pack) { return wbpsm_info(pack)->part_count * WBPSM_PROPERTY_COUNT; }

static shown_value *show_rest(const wbpsm_pack *pack) {
	shown_value *shown = (shown_value *)calloc((size_t)value_count(pack) + 1, sizeof *shown);
	for (int i = 0; i < value_count(pack); i++) {
		show(&shown[i], wbpsm_rest_value(pack, i / WBPSM_PROPERTY_COUNT, (wbpsm_property)(i % WBPSM_PROPERTY_COUNT)));
	}
	return shown;
}

static void apply_changes(shown_value *shown, wbpsm_screen *screen) {
	wbpsm_part_value change;
	while (wbpsm_next_change(screen, &change)) {
		shown_value *target = &shown[change.part * WBPSM_PROPERTY_COUNT + (int)change.property];
		CHECK(!shows(target, change));
		CHECK(wbpsm_info(wbpsm_pack_of(screen))->parts[change.part].animated >> change.property & 1);
		show(target, change);
	}
}

static void check_shows_pose(const shown_value *shown, wbpsm_screen *screen) {
	for (int i = 0; i < value_count(wbpsm_pack_of(screen)); i++) {
		CHECK(shows(&shown[i], wbpsm_current_value(screen, i / WBPSM_PROPERTY_COUNT, (wbpsm_property)(i % WBPSM_PROPERTY_COUNT))));
	}
}

void test_changes_are_exact(file f) {
	wbpsm_pack *pack = wbpsm_load(f.bytes, f.size, NULL, NULL);
	shown_value *shown = show_rest(pack);
	player p;
	CHECK(start_player(&p, pack, 2));
	apply_changes(shown, p.screen);
	for (int i = 0; i < 2 * INPUT_COUNT && !is_too_busy(&p); i++) {
		if (i % 20 == 19) {
			wbpsm_pack *old = pack;
			CHECK(wbpsm_reload(p.screen, pack = wbpsm_load(f.bytes, f.size, NULL, NULL)));
			wbpsm_unload(old);
		} else if (i % 2) {
			give_input(&p);
		} else {
			wbpsm_tick(p.screen, pick(&p, 10) * frame_time);
		}
		apply_changes(shown, p.screen);
		check_shows_pose(shown, p.screen);
	}
	free(shown);
	wbpsm_destroy(p.screen);
	wbpsm_unload(pack);
}

void test_skipping_ticks_changes_nothing(file f) {
	wbpsm_pack *pack = wbpsm_load(f.bytes, f.size, NULL, NULL);
	shown_value *shown = show_rest(pack);
	player steady, lazy;
	CHECK(start_player(&steady, pack, 3) && start_player(&lazy, pack, 3));
	for (int i = 0; i < INPUT_COUNT / 2 && !is_too_busy(&steady); i++) {
		double skipped = 0;
		give_input(&steady);
		give_input(&lazy);
		for (int frame = 0; frame < 3 * i && !is_too_busy(&steady); frame++) {
			wbpsm_part_value change;
			wbpsm_tick(steady.screen, frame_time);
			if ((skipped += frame_time) >= wbpsm_next_tick(lazy.screen)) {
				wbpsm_tick(lazy.screen, skipped);
				skipped = 0;
			}
			CHECK(lazy.trace_hash == steady.trace_hash);
			while (wbpsm_next_change(steady.screen, &change)) {
				show(&shown[change.part * WBPSM_PROPERTY_COUNT + (int)change.property], change);
				CHECK(shows(&shown[change.part * WBPSM_PROPERTY_COUNT + (int)change.property],
					wbpsm_current_value(lazy.screen, change.part, change.property)));
			}
		}
		if (skipped > 0) {
			wbpsm_tick(lazy.screen, skipped);
		}
	}
	free(shown);
	wbpsm_destroy(steady.screen);
	wbpsm_destroy(lazy.screen);
	wbpsm_unload(pack);
}

/* Runs a screen's whole life while some allocations fail, and returns how many there were. They are counted from the load, or after it. */
static long run_with_failures(file f, bool counts_load, long fail_from, long fail_to) {
	counter c = {0, counts_load ? fail_from : 0, counts_load ? fail_to : 0, 0};
	wbpsm_pack *pack = load_counted(f, &c);
	player p;
	if (!counts_load) {
		counter after_load = {0, fail_from, fail_to, c.live_bytes};
		c = after_load;
	}
	if (pack && !counts_load && start_player(&p, pack, 4)) {
		exercise(&p, INPUT_COUNT / 2);
		wbpsm_reload(p.screen, pack);
		exercise(&p, INPUT_COUNT / 4);
		wbpsm_destroy(p.screen);
	}
	CHECK(!pack || !counts_load || fail_from == 0);
	wbpsm_unload(pack);
	CHECK(c.live_bytes == 0);
	return c.count;
}

static void fail_allocations(file f, long tries) {
	for (int counts_load = 0; counts_load < 2; counts_load++) {
		long count = run_with_failures(f, counts_load, 0, 0);
		for (long failing = count; failing > 0; failing -= 1 + count / tries) {
			run_with_failures(f, counts_load, failing, failing % 3 ? failing : 1000000);
		}
	}
}

void test_some_allocations_failing(file f) { fail_allocations(f, 3); }

void test_each_allocation_failing(file f) { fail_allocations(f, 1000000); }
