/* A game for the tests of replays: testgame SEED PACK OTHER_PACK. It gives a generated machine random inputs, also from its callbacks,
 * answers its questions at random, and switches between the packs. It prints the recording, and to stderr how the machines ended up. */
#include "wbpsm.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Some generated machines change every nanosecond. The test skips those. */
enum { MAX_EVENTS = 5000, TOO_BUSY = 3 };

typedef struct game {
	uint64_t random;
	wbpsm_screen *screen;
	wbpsm_snapshot *snapshot;
	int events, depth;
	bool condition_holds, is_quiet;
} game;

static int below(game *g, int limit) {
	g->random = g->random * 6364136223846793005u + 1442695040888963407u;
	return (int)((g->random >> 33) % (unsigned)limit);
}

#define ONE_OF(g, list) ((list)[below(g, (int)(sizeof(list) / sizeof(list)[0]))])

static const char *const states[] = {"A", "b", "C", "D", "E", "No \"such\" state"};
static const char *const tags[] = {"T", "T.Sub", "U"};
static const char *const events[] = {"Ping", "Pong"};
static const double numbers[] = {0, 0.25, 0.3, 0.5, 1, 2, 1e21, NAN};
static const double frames[] = {0, 1 / 60.0, 1 / 60.0, 1 / 60.0, 0.05, 0.1, 0.25, 1};

static wbpsm_machine any_machine(game *g) {
	const wbpsm_pack *pack = wbpsm_pack_of(g->screen);
	wbpsm_machine m = wbpsm_instance_at(g->screen, below(g, 2) ? 0 : below(g, wbpsm_info(pack)->instance_count));
	const char *track = wbpsm_listed_name(pack, m.instance, WBPSM_TRACKS, below(g, 6));
	m = track && *track ? wbpsm_track(m, track) : m;
	return below(g, 8) ? m : wbpsm_child(m, ONE_OF(g, states));
}

static void give_input(game *g) {
	const wbpsm_pack_info *info = wbpsm_info(wbpsm_pack_of(g->screen));
	wbpsm_machine m = any_machine(g);
	const char *state = ONE_OF(g, states), *tag = ONE_OF(g, tags);
	double number = ONE_OF(g, numbers);
	int part = below(g, info->part_count + 1) - 1, phase = below(g, 2);
	bool yes = below(g, 2);
	switch (below(g, 34)) {
	case 0: wbpsm_force(m, state, phase); break;
	case 1: wbpsm_go_back(m); break;
	case 2: wbpsm_queue(m, state); break;
	case 3: wbpsm_send(m, events[phase]); break;
	case 4: wbpsm_gameplay_event(m, tag); break;
	case 5: wbpsm_input_action(m, "Accept", (wbpsm_trigger_event)phase); break;
	case 6: wbpsm_move_pointer(g->screen, part); break;
	case 7: wbpsm_press_pointer(g->screen, yes); break;
	case 8: wbpsm_activate(m, yes); break;
	case 9: wbpsm_add_tag(m, tag); break;
	case 10: wbpsm_remove_tag(m, tag); break;
	case 11:
	case 12: wbpsm_set(m, "Level", wbpsm_number(number)); break;
	case 13: wbpsm_set(m, "Flag", wbpsm_bool(yes)); break;
	case 14: wbpsm_set(m, "Unknown", wbpsm_text("a\n\\é")); break;
	case 15: wbpsm_set_field(m, "View", "Level", wbpsm_number(number)); break;
	case 16: wbpsm_set_focus(m, yes); break;
	case 17: wbpsm_focus_part(wbpsm_root(g->screen), part < 0 ? "" : info->parts[part].name); break;
	case 18: wbpsm_set_function(m, "May", yes); break;
	case 19: wbpsm_hold(m, number); break;
	case 20: (yes ? wbpsm_link_layer : wbpsm_unlink_layer)(m, "Layer"); break;
	case 21: (yes ? wbpsm_recycle : phase ? wbpsm_stop : wbpsm_clear_blackboard)(m); break;
	case 22: wbpsm_start(m); break;
	case 23: wbpsm_restore_state(m, state); break;
	case 24: wbpsm_restore_snapshot(m, g->snapshot); break;
	case 25: wbpsm_check(m, state); break;
	case 26: g->condition_holds = yes; break;
	default: wbpsm_go_to(m, state);
	}
}

static void maybe_give_inputs(game *g, int one_in) {
	while (!g->is_quiet && g->depth < 3 && below(g, one_in) == 0) {
		g->depth++;
		give_input(g);
		g->depth--;
	}
}

static void on_event(void *user, const wbpsm_event *event) {
	game *g = (game *)user;
	if (++g->events > MAX_EVENTS) {
		exit(TOO_BUSY);
	}
	maybe_give_inputs(g, event->kind == WBPSM_TRANSITION_END ? 5 : 20);
}

static bool on_condition(void *user, wbpsm_machine m, const char *name, const wbpsm_entry *arguments, int count, bool usual) {
	(void)m, (void)name, (void)arguments, (void)count, (void)usual;
	game *g = (game *)user;
	maybe_give_inputs(g, 20);
	return !g->is_quiet && g->condition_holds != (below(g, 20) == 0);
}

static bool on_guard(void *user, wbpsm_machine m, const char *from, const char *to) {
	(void)m, (void)from, (void)to;
	game *g = (game *)user;
	maybe_give_inputs(g, 20);
	return !g->is_quiet && below(g, 8) > 0;
}

static void on_record(void *user, const char *bytes, size_t size) {
	(void)user;
	fwrite(bytes, 1, size, stdout);
}

static wbpsm_pack *load(const char *path) {
	static char bytes[1 << 22];
	FILE *file = fopen(path, "rb");
	wbpsm_pack *pack = file ? wbpsm_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, NULL) : NULL;
	if (!pack) {
		exit(EXIT_FAILURE);
	}
	fclose(file);
	return pack;
}

static void print_machines(game *g) {
	const wbpsm_pack *pack = wbpsm_pack_of(g->screen);
	for (int i = 0; i < wbpsm_info(pack)->instance_count; i++) {
		const char *track;
		for (int j = 0; (track = wbpsm_listed_name(pack, i, WBPSM_TRACKS, j)); j++) {
			wbpsm_machine m = *track ? wbpsm_track(wbpsm_instance_at(g->screen, i), track) : wbpsm_instance_at(g->screen, i);
			fprintf(stderr, "%s/%s in %s: %d changes, %d refusals, level %.4f, flag %d\n", wbpsm_instance_name(m), track, wbpsm_state(m),
				wbpsm_transition_count(m), wbpsm_blocked_count(m), wbpsm_get(m, "Level").number, (int)wbpsm_get(m, "Flag").number);
		}
	}
}

int main(int count, char **arguments) {
	if (count != 4) {
		return EXIT_FAILURE;
	}
	game g = {strtoull(arguments[1], NULL, 10), NULL, NULL, 0, 0, false, false};
	wbpsm_pack *packs[] = {load(arguments[2]), load(arguments[3])};
	wbpsm_callbacks callbacks = {&g, on_event, NULL, NULL, on_record};
	callbacks.condition = below(&g, 4) ? on_condition : NULL;
	callbacks.guard = below(&g, 2) ? on_guard : NULL;
	g.screen = wbpsm_create(packs[0], &callbacks);
	if (below(&g, 4) == 0) {
		wbpsm_set_initial_state(g.screen, ONE_OF(&g, states));
	}
	maybe_give_inputs(&g, 4);
	wbpsm_start(wbpsm_root(g.screen));
	for (int frame = 0; frame < 80; frame++) {
		maybe_give_inputs(&g, 2);
		if (below(&g, 20) == 0) {
			wbpsm_free_snapshot(g.snapshot);
			g.snapshot = wbpsm_save_snapshot(any_machine(&g));
		} else if (below(&g, 40) == 0) {
			wbpsm_reload(g.screen, ONE_OF(&g, packs));
		} else if (below(&g, 20) == 0) {
			wbpsm_seek_to_frame(g.screen, below(&g, 60));
		}
		wbpsm_tick(g.screen, ONE_OF(&g, frames));
	}
	/* Nothing happens in the last nanoseconds, so that the test can rewind into them. */
	g.is_quiet = true;
	for (int i = 0; i < 4; i++) {
		wbpsm_tick(g.screen, 1e-9);
	}
	print_machines(&g);
	wbpsm_destroy(g.screen);
	wbpsm_free_snapshot(g.snapshot);
	wbpsm_unload(packs[0]);
	wbpsm_unload(packs[1]);
	return EXIT_SUCCESS;
}
