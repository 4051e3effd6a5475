/* What keeps a long run from using ever more memory or time. */
#include "test.h"

static void give_new_texts(wbpsm_machine m, int frame) {
	char text[128];
	const char *parts[] = {text};
	snprintf(text, sizeof text, "Text %0*d", frame % 100, frame);
	wbpsm_set(m, "Score", wbpsm_text(text));
	wbpsm_set_field(m, "View", "Title", wbpsm_text(text));
	wbpsm_add_tag(m, text);
	wbpsm_remove_tag(m, text);
	wbpsm_queue(m, text);
	wbpsm_send(m, text);
	wbpsm_focus_part(m, text);
	wbpsm_pointer(m, WBPSM_POINTER_ENTER, parts, 1);
}

void test_memory_is_bounded(file f) {
	enum { FRAME_COUNT = 4000 };
	counter c = {0};
	wbpsm_pack *pack = load_counted(f, &c);
	wbpsm_machine m = wbpsm_root(wbpsm_create(pack, NULL));
	size_t early_peak = 0;
	char text[32];
	wbpsm_start(m);
	wbpsm_set(m, "Captain", wbpsm_text("Kept all along"));
	for (int frame = 0; frame < FRAME_COUNT; frame++) {
		/* A game may pass on only one kind of input for a long time. */
		snprintf(text, sizeof text, "Action%d", frame);
		if (frame < FRAME_COUNT / 2) {
			give_new_texts(m, frame);
			CHECK(wbpsm_tick(m.screen, 0.01) && atoi(wbpsm_current_value(m.screen, 1, WBPSM_TEXT).text + strlen("Score: Text ")) == frame);
		} else {
			wbpsm_input_action(m, text, WBPSM_TRIGGERED);
		}
		early_peak = frame < 500 && c.live_bytes > early_peak ? c.live_bytes : early_peak;
		CHECK(c.live_bytes <= early_peak + 1000);
	}
	CHECK_TEXT(wbpsm_get(m, "Captain").text, "Kept all along");
	wbpsm_destroy(m.screen);
	wbpsm_unload(pack);
	CHECK(c.live_bytes == 0);
}

static void ask_again(void *user, const wbpsm_event *event) {
	*(int *)user += event->kind == WBPSM_RUNAWAY;
	if (event->kind == WBPSM_TRANSITION_BLOCKED) {
		wbpsm_go_to(event->machine, "Gone");
	}
}

void test_tick_limits(file f) {
	int runaway_count = 0;
	wbpsm_callbacks callbacks = {.user = &runaway_count, .event = ask_again};
	wbpsm_pack *pack = wbpsm_load(f.bytes, f.size, NULL, NULL);
	wbpsm_machine m = wbpsm_root(wbpsm_create(pack, &callbacks));
	wbpsm_start(m);
	CHECK(!wbpsm_tick(m.screen, -1) && !wbpsm_tick(m.screen, NAN) && !wbpsm_tick(m.screen, INFINITY) && wbpsm_time(m.screen) == 0);
	CHECK(wbpsm_tick(m.screen, 2e9) && !wbpsm_tick(m.screen, 2e9) && wbpsm_time(m.screen) == 2e9);
	CHECK(wbpsm_go_to(m, "Gone") == WBPSM_UNKNOWN_STATE && runaway_count == 1);
	wbpsm_destroy(m.screen);

	m = wbpsm_root(wbpsm_create(pack, NULL));
	wbpsm_start(m);
	wbpsm_force(m, "Flicker", 0);
	CHECK(!wbpsm_tick(m.screen, 5) && wbpsm_time(m.screen) == 1.000001 && wbpsm_next_tick(m.screen) == 0 && wbpsm_tick(m.screen, 0.001));
	wbpsm_destroy(m.screen);
	wbpsm_unload(pack);
}
