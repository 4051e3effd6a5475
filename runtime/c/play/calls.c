/* The file of --calls lists what a game can do and a test's steps cannot, so that the two engines can be compared on that too.
 *
 * Each item is made "BeforeStep" of a number, or from the callback "AtEvent" of a number, both counted from 1. "Do" is the call, "Name"
 * its argument, and "Step" a step that gives the machine to address and, for the call "Step", the input. */
#include "play.h"

typedef enum call_kind {
	CALL_STEP,
	CALL_START,
	CALL_CLEAR_BLACKBOARD,
	CALL_RESTORE_STATE,
	CALL_RELOAD,       /* Name is the path of a pack */
	CALL_REFUSE,       /* from now on, the guard refuses to enter the state Name */
	CALL_MOVE_POINTER, /* onto the part Name, or off the widget */
	CALL_PRESS,
	CALL_RELEASE,
	CALL_DESCRIBE /* prints the answers to the queries that a report leaves out; Name is a state to check */
} call_kind;

static const char call_names[] = "Step, Start, ClearBlackboard, RestoreState, Reload, Refuse, MovePointer, Press, Release, Describe";

host_calls read_calls(const char *path) {
	const json *list = parse_json(read_source(path));
	expect(list, "The file", list->kind == JSON_LIST, "a list of calls");
	for (const json *call = list->first; call; call = call->next) {
		if (!json_member(call, "Do") || !json_member(call, "Step")) {
			fail_at(call, "a call needs a Do and a Step");
		}
	}
	host_calls calls = {list->first, {NULL, 1, 0, NULL}, "", 0};
	return calls;
}

static void reload(wbpsm_screen *screen, const json *call, const char *path) {
	wbpsm_pack *old = (wbpsm_pack *)wbpsm_pack_of(screen), *pack = read_pack(path);
	if (!wbpsm_reload(screen, pack)) {
		fail_at(call, "a callback cannot reload");
	}
	wbpsm_unload(old);
}

static void describe(wbpsm_machine m, const char *state) {
	const char *outcome = wbpsm_outcome_name(wbpsm_check(m, state));
	buffer line = {NULL, 0, 0}, *out = &line;
	wbpsm_state_stats stats;
	put(out, "{");
	put_text(out, "Check", outcome);
	put_text(out, "Queued", wbpsm_queued_state(m));
	put_number(out, "Progress", wbpsm_progress(m));
	put_bool(out, "HasTag", wbpsm_has_tag(m, "T"));
	put_number(out, "Transitions", wbpsm_transition_count(m));
	put_number(out, "Refusals", wbpsm_blocked_count(m));
	put_raw(out, "History", "[");
	for (int i = 0; wbpsm_history(m, i); i++) {
		put_text(out, NULL, wbpsm_history(m, i));
	}
	put(out, "]");
	put_raw(out, "Stats", "{");
	for (int i = 0; wbpsm_stats_of_state(m, i, &stats); i++) {
		if (stats.entries > 0) {
			put_raw(out, stats.state, "[");
			put_number(out, NULL, stats.entries);
			put_number(out, NULL, stats.seconds);
			put(out, "]");
		}
	}
	put(out, "}");
	put_pose(out, m.screen);
	put(out, "}");
	print_line(out);
}

static void make_call(host_calls *calls, const json *call) {
	wbpsm_screen *screen = calls->driver.screen;
	const char *name = json_member(call, "Name") ? read_name(json_member(call, "Name"), "Name") : "";
	step s = read_step(json_member(call, "Step"), 1);
	wbpsm_machine m;
	if (find_machine(screen, &s, &m)) {
		return; /* a reload may have removed it */
	}
	switch ((call_kind)read_choice(json_member(call, "Do"), "Do", call_names, NULL)) {
	case CALL_STEP: apply_step(&calls->driver, m, &s); break; /* from a callback, its tick is refused */
	case CALL_START: wbpsm_start(m); break;
	case CALL_CLEAR_BLACKBOARD: wbpsm_clear_blackboard(m); break;
	case CALL_RESTORE_STATE: wbpsm_restore_state(m, name); break;
	case CALL_RELOAD: reload(screen, call, name); break;
	case CALL_REFUSE: calls->refused_state = name; break;
	case CALL_MOVE_POINTER: wbpsm_move_pointer(screen, *name ? wbpsm_find_part(wbpsm_pack_of(screen), name) : -1); break;
	case CALL_PRESS: wbpsm_press_pointer(screen, true); break;
	case CALL_RELEASE: wbpsm_press_pointer(screen, false); break;
	case CALL_DESCRIBE: describe(m, name); break;
	}
}

static void make_calls(host_calls *calls, const char *when, int number) {
	for (const json *call = calls->first; call; call = call->next) {
		if (json_member(call, when) && read_int(json_member(call, when), when) == number) {
			make_call(calls, call);
		}
	}
}

void make_calls_before_step(host_calls *calls, int number) { make_calls(calls, "BeforeStep", number); }

void make_calls_at_event(host_calls *calls) { make_calls(calls, "AtEvent", ++calls->event_count); }
