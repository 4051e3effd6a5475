/* The calls of wbpsm.h that a test's steps never make. */
#include "test.h"

#include <locale.h>

static wbpsm_machine open_machine(file f, const wbpsm_callbacks *callbacks) {
	wbpsm_machine m = wbpsm_root(wbpsm_create(wbpsm_load(f.bytes, f.size, NULL, NULL), callbacks));
	CHECK(wbpsm_exists(m));
	wbpsm_start(m);
	return m;
}

static void close_machine(wbpsm_machine m) {
	const wbpsm_pack *pack = wbpsm_pack_of(m.screen);
	wbpsm_destroy(m.screen);
	wbpsm_unload((wbpsm_pack *)pack);
}

static wbpsm_part_value value_of(wbpsm_machine m, const char *part, wbpsm_property property) {
	return wbpsm_current_value(m.screen, wbpsm_find_part(wbpsm_pack_of(m.screen), part), property);
}

static void check_refused(file f, size_t size, size_t offset, unsigned char byte, const char *words) {
	unsigned char *copy = (unsigned char *)memcpy(malloc(f.size), f.bytes, f.size);
	wbpsm_error error;
	copy[offset] = byte;
	CHECK(!wbpsm_load(copy, size, NULL, &error) && strstr(error.message, words));
	free(copy);
}

void test_loading(file f) {
	check_refused(f, f.size, 0, '{', "not a pack");
	check_refused(f, f.size, 4, '\n', "line endings");
	check_refused(f, f.size, 8, WBPSM_PACK_VERSION + 1, "newer");
	check_refused(f, f.size, 8, WBPSM_PACK_VERSION - 1, "older");
	check_refused(f, f.size - 1, 0, f.bytes[0], "incomplete");
	CHECK(!wbpsm_load(NULL, 0, NULL, NULL) && !wbpsm_create(NULL, NULL));
	wbpsm_machine m = open_machine(f, NULL);
	const wbpsm_pack *pack = wbpsm_pack_of(m.screen);
	CHECK_TEXT(wbpsm_info(pack)->name, "Menu.wbpsm.json");
	CHECK_TEXT(wbpsm_listed_name(pack, 0, WBPSM_STATES, 1), "Spin");
	CHECK_TEXT(wbpsm_listed_name(pack, 0, WBPSM_INPUT_CONTEXTS, 0), "/Game/IMC_Menu.IMC_Menu");
	CHECK(!wbpsm_image(pack, 0) && wbpsm_stop_around(m.screen, 1) == -1);
	CHECK(wbpsm_instance_part(pack, 0) == -1 && wbpsm_find_part(pack, NULL) == 0 && wbpsm_find_part(pack, "LABEL") == 1);
	close_machine(m);
}

void test_clips(file f) {
	wbpsm_machine m = open_machine(f, NULL);
	wbpsm_playing_clip clip, again;
	int priority;
	CHECK(wbpsm_playing_clips(m.screen, &clip, 1) == 0 && wbpsm_next_tick(m.screen) == 0);
	CHECK(wbpsm_tick(m.screen, 0) && wbpsm_next_tick(m.screen) == WBPSM_NEVER);
	CHECK(wbpsm_go_to(m, "Spin") == WBPSM_TAKEN && wbpsm_input_context(m, 0, &priority) && priority == 3);
	CHECK(wbpsm_tick(m.screen, 0.125) && wbpsm_next_tick(m.screen) == 0 && wbpsm_playing_clips(m.screen, NULL, 0) == 1);
	wbpsm_playing_clips(m.screen, &clip, 1);
	CHECK(strcmp(clip.name, "Fade") == 0 && clip.position == 0.25 && clip.length == 1 && clip.rate == 2 && clip.has_engine_tracks);
	CHECK(!clip.is_own && !clip.is_on_timeline && !*clip.layer);
	wbpsm_tick(m.screen, 0.5);
	wbpsm_playing_clips(m.screen, &again, 1);
	CHECK(again.position == 0.75 && again.rate == -2 && again.playback == clip.playback);
	wbpsm_link_layer(m, "Calm");
	wbpsm_restore_state(m, "Spin");
	wbpsm_playing_clips(m.screen, &again, 1);
	CHECK(strcmp(again.layer, "Calm") == 0 && again.length == 2 && again.playback != clip.playback);
	wbpsm_force(m, "Timed", 0);
	CHECK(wbpsm_tick(m.screen, 0.5) && wbpsm_next_tick(m.screen) == 1.5);
	close_machine(m);
}

typedef struct answers {
	bool allows, passes, usual;
	double level;
	wbpsm_outcome from_callback, nested_check;
} answers;

static bool answer_condition(void *user, wbpsm_machine m, const char *name, const wbpsm_entry *arguments, int count, bool usual) {
	answers *a = (answers *)user;
	CHECK(strcmp(name, "May") == 0 && count == 2 && strcmp(arguments[0].name, "Now") == 0 && strcmp(arguments[1].value.text, "Gold") == 0);
	a->level = arguments[0].value.number;
	a->usual = usual;
	a->nested_check = wbpsm_check(m, "Locked");
	return a->passes;
}

static bool answer_guard(void *user, wbpsm_machine m, const char *from, const char *to) {
	CHECK(strcmp(from, wbpsm_state(m)) == 0 && strcmp(from, to) != 0);
	return ((answers *)user)->allows;
}

static void leave_locked(void *user, const wbpsm_event *event) {
	wbpsm_screen *screen = event->machine.screen;
	if (event->kind == WBPSM_STATE_ENTERING && strcmp(event->state, "Locked") == 0) {
		((answers *)user)->from_callback = wbpsm_go_to(event->machine, "Idle");
		CHECK(!wbpsm_tick(screen, 1) && !wbpsm_reload(screen, wbpsm_pack_of(screen)) && strcmp(wbpsm_state(event->machine), "Locked") == 0);
	}
}

void test_callbacks(file f) {
	answers a = {false, false, false, 0, WBPSM_TAKEN, WBPSM_TAKEN};
	wbpsm_callbacks callbacks = {.user = &a, .event = leave_locked, .condition = answer_condition, .guard = answer_guard};
	wbpsm_machine m = open_machine(f, &callbacks);
	wbpsm_set(m, "Level", wbpsm_number(7));
	CHECK(wbpsm_go_to(m, "Locked") == WBPSM_CONDITION_FAILED && a.level == 7 && a.usual);
	a.passes = true;
	wbpsm_set_function(m, "may", false);
	CHECK(wbpsm_check(m, "Locked") == WBPSM_GUARD_REFUSED && !a.usual && a.nested_check == WBPSM_POSTPONED);
	CHECK(wbpsm_force(m, "Spin", 0) == WBPSM_GUARD_REFUSED && wbpsm_blocked_count(m) == 2);
	a.allows = true;
	CHECK(wbpsm_go_to(m, "Locked") == WBPSM_TAKEN && a.from_callback == WBPSM_POSTPONED);
	CHECK(strcmp(wbpsm_state(m), "Idle") == 0 && strcmp(wbpsm_previous_state(m), "Locked") == 0);

	/* A timer's guard is asked once, but a watched transition's is asked again at each tick, even if no input has come. */
	a.allows = false;
	wbpsm_set(m, "Level", wbpsm_number(1000));
	CHECK(wbpsm_tick(m.screen, 1) && wbpsm_next_tick(m.screen) == 0);
	a.allows = true;
	CHECK(wbpsm_tick(m.screen, 1) && strcmp(wbpsm_state(m), "Timed") == 0);
	close_machine(m);
}

void test_snapshots(file f) {
	wbpsm_machine m = open_machine(f, NULL);
	char text[] = "Anne";
	wbpsm_set(m, "Captain", wbpsm_text(text));
	text[0] = 0;
	wbpsm_go_to(m, "Spin");
	wbpsm_snapshot *saved = wbpsm_save_snapshot(m);
	close_machine(m);

	m = open_machine(f, NULL);
	CHECK(wbpsm_restore_snapshot(m, saved) && strcmp(wbpsm_state(m), "Spin") == 0);
	wbpsm_free_snapshot(saved);
	CHECK_TEXT(wbpsm_get(m, "captain").text, "Anne");

	/* A game builds this from its save file. */
	wbpsm_entry keys[] = {{"Level", {WBPSM_INT, 2.9, NULL}}, {NULL, {WBPSM_STRING, 0, NULL}}, {"Odd", {(wbpsm_type)7, 1, NULL}}};
	wbpsm_snapshot built = {NULL, "Gone", COUNT_OF(keys), keys, 0, NULL};
	CHECK(!wbpsm_restore_snapshot(m, &built) && *wbpsm_get(m, "Captain").text);
	built.state = "Timed";
	CHECK(wbpsm_restore_snapshot(m, &built) && wbpsm_get(m, "Level").number == 2 && !*wbpsm_get(m, "Captain").text);
	wbpsm_stop(m);
	CHECK(!wbpsm_restore_snapshot(m, &built) && !wbpsm_restore_state(m, "Idle"));
	close_machine(m);
}

void test_reload(file f, file edited) {
	wbpsm_machine m = open_machine(f, NULL);
	wbpsm_pack *old = (wbpsm_pack *)wbpsm_pack_of(m.screen);
	wbpsm_part_value change;
	CHECK(!wbpsm_set_initial_state(m.screen, "Gone") && wbpsm_set_initial_state(m.screen, "Timed"));
	wbpsm_set(m, "Captain", wbpsm_text("Locked"));
	wbpsm_go_to(m, "Spin");
	wbpsm_tick(m.screen, 0.25);
	while (wbpsm_next_change(m.screen, &change)) {
	}
	CHECK(!wbpsm_reload(m.screen, NULL) && wbpsm_reload(m.screen, wbpsm_load(edited.bytes, edited.size, NULL, NULL)));
	wbpsm_unload(old);
	CHECK(strcmp(wbpsm_state(m), "Spin") == 0 && wbpsm_time_in_state(m) == 0.25 && strcmp(wbpsm_history(m, 0), "Idle") == 0);
	CHECK_TEXT(wbpsm_get(m, "Captain").text, "Locked");

	/* The edit has put a part in front of the label, and changed the label's angle at rest. */
	CHECK(wbpsm_next_change(m.screen, &change) && change.part == 2 && change.property == WBPSM_RENDER_ANGLE && change.numbers[0] == 5);
	CHECK(!wbpsm_next_change(m.screen, &change));
	wbpsm_recycle(m);
	CHECK_TEXT(wbpsm_state(m), "Timed");
	close_machine(m);
}

static void check_addresses_nothing(wbpsm_machine m) {
	const char *view_model;
	wbpsm_entry entry;
	wbpsm_state_stats stats;
	wbpsm_start(m);
	wbpsm_set(m, "Level", wbpsm_number(1));
	wbpsm_hold(m, 1);
	CHECK(!wbpsm_exists(m) && !wbpsm_exists(wbpsm_child(m, "Idle")) && !wbpsm_exists(wbpsm_instance(m, "Label")));
	CHECK(wbpsm_go_to(m, "Spin") == WBPSM_NOT_RUNNING && wbpsm_check(m, "Spin") == WBPSM_NOT_RUNNING && !wbpsm_restore_state(m, "Spin"));
	CHECK(wbpsm_pointer(m, WBPSM_POINTER_UP, NULL, 0) == 0 && wbpsm_input_action(m, "Accept", WBPSM_TRIGGERED) == 0);
	CHECK(!*wbpsm_state(m) && !*wbpsm_track_name(m) && !wbpsm_tag(m, 0) && !wbpsm_history(m, 0) && !wbpsm_input_context(m, 0, NULL));
	CHECK(!wbpsm_key(m, 0, &entry) && !wbpsm_field(m, 0, &view_model, &entry) && !wbpsm_stats_of_state(m, 0, &stats));
	CHECK(!wbpsm_save_snapshot(m) && !wbpsm_restore_snapshot(m, NULL) && wbpsm_get(m, "Level").type == WBPSM_NO_TYPE);
}

void test_missing_things(file f) {
	wbpsm_machine m = open_machine(f, NULL);
	const wbpsm_pack *pack = wbpsm_pack_of(m.screen);
	check_addresses_nothing(wbpsm_root(NULL));
	check_addresses_nothing(wbpsm_instance_at(m.screen, 1));
	check_addresses_nothing(wbpsm_track(m, "Gone"));
	CHECK(wbpsm_go_to(m, NULL) == WBPSM_UNKNOWN_STATE && wbpsm_go_to(wbpsm_child(m, "Idle"), "Spin") == WBPSM_NOT_RUNNING);
	CHECK(wbpsm_current_value(m.screen, 99, WBPSM_TEXT).part == -1 && wbpsm_rest_value(pack, 0, WBPSM_PROPERTY_COUNT).part == -1);
	CHECK(!wbpsm_listed_name(pack, 1, WBPSM_STATES, 0) && !wbpsm_place(m.screen, -1) && !wbpsm_seek_to_frame(m.screen, 1));
	wbpsm_set(m, "Level", wbpsm_number(NAN));
	wbpsm_set(m, "\xff\xe0", wbpsm_number(3));
	CHECK(wbpsm_get(m, "Level").number == 0 && wbpsm_get(m, "\xff\xe0").number == 3 && wbpsm_same_name(NULL, "none"));
	close_machine(m);
}

/* Prints whether the system has such a locale. The Go test makes one where it can. */
void test_decimal_comma(file f) {
	static const char *const locales[] = {"comma", "de_DE.UTF-8", "fr_FR.UTF-8", "German"};
	for (int i = 0; i < COUNT_OF(locales) && *localeconv()->decimal_point != ','; i++) {
		setlocale(LC_NUMERIC, locales[i]);
	}
	printf("%s", localeconv()->decimal_point);
	wbpsm_machine m = open_machine(f, NULL);
	wbpsm_set(m, "Score", wbpsm_number(-1234.5678));
	CHECK_TEXT(value_of(m, "Label", WBPSM_TEXT).text, "Score: -1234.568");
	wbpsm_set(m, "Captain", wbpsm_text("0.25"));
	wbpsm_force(m, "Classy", 0);
	CHECK(wbpsm_parameter(m, "Rate").number == 0.25 && strcmp(wbpsm_parameter(m, "Spelt").text, "-1234.5678") == 0);
	close_machine(m);
	setlocale(LC_NUMERIC, "C");
}
