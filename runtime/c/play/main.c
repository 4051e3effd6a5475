/* The command line. */
#include "play.h"

#include <errno.h>

static const char usage[] = "Usage:\n"
							"  wbpsm-play PACK --steps TEST   run a test's steps, and print a JSON report for each\n"
							"  wbpsm-play PACK --frame N      jump to a frame of a timeline, and print a JSON report\n"
							"\n"
							"Options:\n"
							"  --play-to N     like --frame, but fire every section on the way; both can be repeated\n"
							"  --trace         also print each event as a line, when it happens\n"
							"  --record FILE   write a recording for the editor's Debugger\n"
							"  --calls FILE    also make calls that steps cannot, such as reloads; for testing the runtime";

typedef struct options {
	const char *pack, *steps, *calls, *record;
	bool traces, moves_playhead;
} options;

typedef struct player {
	bool traces;
	step_events events;
	host_calls calls;
	FILE *recording;
} player;

static bool moves_playhead(const char *option) { return strcmp(option, "--frame") == 0 || strcmp(option, "--play-to") == 0; }

/* Rewrites each --name=value as two arguments. The list ends with NULL. */
static char **split_arguments(int count, char **given) {
	char **arguments = (char **)allocate(2 * (size_t)count * sizeof *arguments), **next = arguments;
	for (int i = 1; i < count; i++) {
		char *equals = strncmp(given[i], "--", 2) == 0 ? strchr(given[i], '=') : NULL;
		*next++ = given[i];
		if (equals) {
			*equals = 0;
			*next++ = equals + 1;
		}
	}
	return arguments;
}

static options read_options(char **arguments) {
	options o = {NULL, NULL, NULL, NULL, false, false};
	for (const char *argument, *frame; (argument = *arguments++) != NULL;) {
		const char **value = strcmp(argument, "--steps") == 0 ? &o.steps
			: strcmp(argument, "--calls") == 0                ? &o.calls
			: strcmp(argument, "--record") == 0               ? &o.record
			: moves_playhead(argument)                        ? &frame
															  : NULL;
		o.moves_playhead |= moves_playhead(argument);
		if (value) {
			if (!(*value = *arguments++)) {
				fail("%s needs a value\n%s", argument, usage);
			}
		} else if (strcmp(argument, "--trace") == 0) {
			o.traces = true;
		} else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
			puts(usage);
			exit(0);
		} else if (*argument == '-' || o.pack) {
			fail("unexpected argument %s\n%s", argument, usage);
		} else {
			o.pack = argument;
		}
	}
	if (!o.pack || (o.steps != NULL) == o.moves_playhead) {
		fail("give a pack, and either --steps or --frame\n%s", usage);
	}
	return o;
}

static void on_event(void *user, const wbpsm_event *event) {
	player *p = (player *)user;
	note_event(&p->events, event);
	if (p->traces) {
		print_event(event);
	}
	make_calls_at_event(&p->calls);
}

static bool on_guard(void *user, wbpsm_machine machine, const char *from, const char *to) {
	(void)machine;
	(void)from;
	return !wbpsm_same_name(to, ((player *)user)->calls.refused_state);
}

static void on_record(void *user, const char *bytes, size_t size) { fwrite(bytes, 1, size, ((player *)user)->recording); }

static void run_steps(player *p, wbpsm_screen *screen, const char *path) {
	test t = read_test(path);
	driver d = {screen, 1, 0, NULL};
	if (t.initial_state && !wbpsm_set_initial_state(screen, t.initial_state->text)) {
		fail_at(t.initial_state, "%s is not a state that the machine can start in", t.initial_state->text);
	}
	wbpsm_start(wbpsm_root(screen));
	print_step_report(0, &p->events, 0);
	for (int i = 0; i < t.step_count; i++) {
		wbpsm_machine m;
		make_calls_before_step(&p->calls, i + 1);
		const char *error = find_machine(screen, &t.steps[i], &m);
		reset_events(&p->events, m);
		if (error || (error = apply_step(&d, m, &t.steps[i])) != NULL) {
			fail_at(t.steps[i].node, "step %d cannot run: %s", i + 1, error);
		}
		print_step_report(i + 1, &p->events, d.matched);
	}
	free_snapshots(&d);
}

static void run_timeline(wbpsm_screen *screen, const char *path, char **arguments) {
	wbpsm_start(wbpsm_root(screen));
	for (; arguments[0] && arguments[1]; arguments++) {
		if (!moves_playhead(arguments[0])) {
			continue;
		}
		char *end;
		double frame = strtod(arguments[1], &end);
		bool jumps = strcmp(arguments[0], "--frame") == 0;
		if (end == arguments[1] || *end || !(jumps ? wbpsm_seek_to_frame : wbpsm_play_to_frame)(screen, frame)) {
			fail(
				"%s: frame %s: a frame must be a number from 0 up, within 73 years and a million changes of the start", path, arguments[1]);
		}
		print_frame_report(screen);
	}
}

int main(int count, char **given) {
	static player p;
	char **arguments = split_arguments(count, given);
	options o = read_options(arguments);
	wbpsm_pack *pack = read_pack(o.pack);
	if ((wbpsm_info(pack)->frame_rate > 0) != o.moves_playhead) {
		fail(o.moves_playhead ? "%s: this is not a timeline's pack; use --steps" : "%s: this is a timeline's pack; use --frame", o.pack);
	}
	p.traces = o.traces;
	if (o.record && !(p.recording = fopen(o.record, "wb"))) {
		fail("%s: %s", o.record, strerror(errno));
	}
	wbpsm_callbacks callbacks = {.user = &p, .event = on_event, .guard = o.calls ? on_guard : NULL, .record = o.record ? on_record : NULL};
	wbpsm_screen *screen = wbpsm_create(pack, &callbacks);
	if (!screen) {
		fail("there is not enough memory");
	}
	reset_events(&p.events, wbpsm_root(screen));
	if (o.calls) {
		p.calls = read_calls(o.calls);
		p.calls.driver.screen = screen;
	}

	if (o.steps) {
		run_steps(&p, screen, o.steps);
	} else {
		run_timeline(screen, o.pack, arguments);
	}

	free_snapshots(&p.calls.driver);
	pack = (wbpsm_pack *)wbpsm_pack_of(screen);
	wbpsm_destroy(screen);
	wbpsm_unload(pack);
	if (fflush(stdout) != 0 || (p.recording && (ferror(p.recording) || fclose(p.recording) != 0))) {
		fail("the output cannot be written: %s", strerror(errno));
	}
	return 0;
}
