/* Applying a test's steps to a screen, as the editor's tester does. */
#include "play.h"

#include <math.h>

enum { MAX_TICKS = 10000000, MAX_POINTED_PARTS = 128 };

/* How long a run can last: about 73 years. */
static const double max_seconds = 2305843009.213693952;

struct saved_snapshot {
	struct saved_snapshot *next;
	const char *instance, *track, *name;
	wbpsm_snapshot *snapshot;
};

bool is_inside(wbpsm_machine m, int instance) {
	const char *outer = wbpsm_instance_name(m), *inner = wbpsm_instance_name(wbpsm_instance_at(m.screen, instance));
	return *inner && (!*outer || (strncmp(inner, outer, strlen(outer)) == 0 && inner[strlen(outer)] == '/'));
}

static bool has_instances(wbpsm_machine m) { return is_inside(m, m.instance + 1); }

bool is_group(wbpsm_machine m) { return m.instance == 0 && wbpsm_info(wbpsm_pack_of(m.screen))->is_group; }

wbpsm_machine track_at(wbpsm_machine m, int index) {
	m.track = index;
	return m;
}

/* Finds the instance that the most names, joined with "/", lead to. It moves past those names, and reports whether there is one. */
static bool enter_instance(wbpsm_machine *m, const json **names) {
	wbpsm_machine outer = *m;
	buffer path = {NULL, 0, 0};
	for (const json *name = *names; name; name = name->next) {
		put(&path, read_name(name, "Machine"));
		if (wbpsm_exists(wbpsm_instance(outer, path.bytes))) {
			*m = wbpsm_instance(outer, path.bytes);
			*names = name->next;
		}
		put(&path, "/");
	}
	free(path.bytes);
	return m->instance != outer.instance;
}

static bool has_state(wbpsm_machine m, const char *name) {
	wbpsm_state_stats stats;
	for (int i = 0; wbpsm_stats_of_state(m, i, &stats); i++) {
		if (wbpsm_same_name(stats.state, name)) {
			return true;
		}
	}
	return false;
}

const char *find_machine(wbpsm_screen *screen, const step *s, wbpsm_machine *found) {
	const json *names = s->fields[STEP_MACHINE].items;
	*found = wbpsm_root(screen);
	bool names_track = names && is_group(*found) && wbpsm_exists(wbpsm_track(*found, read_name(names, "Machine")));
	if (names_track) {
		*found = wbpsm_track(*found, read_name(names, "Machine"));
		names = names->next;
	}
	if (names && !enter_instance(found, &names)) {
		if (is_group(*found) && !names_track) {
			return "its Machine names no track of the group";
		}
		if (has_instances(*found) && !has_state(*found, read_name(names, "Machine"))) {
			return "its Machine names no state, and no nested widget with a machine";
		}
	}
	for (; names; names = names->next) {
		*found = wbpsm_child(*found, read_name(names, "Machine"));
	}
	return NULL;
}

static const char *tick(driver *d, double seconds) {
	return wbpsm_tick(d->screen, seconds) ? NULL : "the tick stopped early: it needed over a million changes";
}

/* Returns how long a step's wait is for the screen. */
static double length_of_wait(const driver *d, const step *s) {
	return s->fields[STEP_WAIT].number * (wbpsm_info(wbpsm_pack_of(d->screen))->follows_game_time ? d->game_speed : 1);
}

static const char *wait_for(driver *d, const step *s) {
	double length = length_of_wait(d, s), fps = s->fields[STEP_FPS].number;
	if (s->fields[STEP_WAIT].number < 0 || !(length < max_seconds - wbpsm_time(d->screen))) {
		return "a wait cannot be negative, and a run lasts 73 years at most";
	}
	if (length * fps > MAX_TICKS) {
		return "its wait is over the limit of 10,000,000 ticks";
	}
	int64_t left = (int64_t)round(length * 1e6) * 1000, frame = left;
	if (fps > 0 && 1 / fps < (double)left / 1e9) {
		frame = (int64_t)fmax(1, round(1e9 / fps));
	}
	const char *error = NULL;
	for (; left > 0 && !error; left -= frame) {
		error = tick(d, (double)(frame < left ? frame : left) / 1e9);
	}
	return error;
}

/* Applies the inputs that concern a whole widget, whichever of its machines the step addresses. */
static const char *apply_to_widget(driver *d, wbpsm_machine m, const step *s) {
	const step_value *input = &s->fields[s->input];
	switch (s->input) {
	case STEP_WAIT: return wait_for(d, s);
	case STEP_GAME_SPEED: d->game_speed = input->number; break;
	case STEP_NAVIGATE: wbpsm_navigate(d->screen, (wbpsm_direction)(int)input->number); break;
	case STEP_HOLD: wbpsm_hold(m, input->number); break;
	case STEP_LINK_LAYER: wbpsm_link_layer(m, input->name); break;
	case STEP_UNLINK_LAYER: wbpsm_unlink_layer(m, input->name); break;
	case STEP_FOCUS:
		if (input->number != 0 && *s->fields[STEP_WIDGET_NAME].name) {
			wbpsm_focus_part(m, s->fields[STEP_WIDGET_NAME].name);
		} else {
			wbpsm_set_focus(m, input->number != 0);
		}
		break;
	case STEP_FUNCTIONS:
		for (const json *function = input->items; function; function = function->next) {
			wbpsm_set_function(m, function->key, read_bool(function, "Functions"));
		}
		break;
	case STEP_VIEW_MODEL:
		for (const json *view_model = input->items; view_model; view_model = view_model->next) {
			for (const json *field = view_model->first; field; field = field->next) {
				wbpsm_set_field(m, view_model->key, field->key, read_value(field, "ViewModel"));
			}
		}
		break;
	default: break;
	}
	return NULL;
}

static const char *copy_text(const char *text) { return strcpy((char *)allocate(strlen(text) + 1), text); }

/* Each track has its own slots. One that is new holds no snapshot. */
static wbpsm_snapshot **snapshot_slot(driver *d, wbpsm_machine m, const char *name) {
	struct saved_snapshot *slot = d->snapshots;
	while (slot &&
		(strcmp(slot->instance, wbpsm_instance_name(m)) || strcmp(slot->track, wbpsm_track_name(m)) ||
			!wbpsm_same_name(slot->name, name))) {
		slot = slot->next;
	}
	if (!slot) {
		struct saved_snapshot added = {d->snapshots, copy_text(wbpsm_instance_name(m)), copy_text(wbpsm_track_name(m)), name, NULL};
		d->snapshots = slot = (struct saved_snapshot *)allocate(sizeof *slot);
		*slot = added;
	}
	return &slot->snapshot;
}

void free_snapshots(driver *d) {
	for (; d->snapshots; d->snapshots = d->snapshots->next) {
		wbpsm_free_snapshot(d->snapshots->snapshot);
	}
}

static int point(wbpsm_machine m, const step *s) {
	const char *parts[MAX_POINTED_PARTS] = {s->fields[STEP_WIDGET_NAME].name};
	int count = 1;
	for (const json *other = s->fields[STEP_OTHER_PARTS].items; other; other = other->next) {
		if (count == MAX_POINTED_PARTS) {
			fail_at(other, "a pointer event is over the limit of %d parts", MAX_POINTED_PARTS);
		}
		parts[count++] = read_name(other, "OtherParts");
	}
	wbpsm_pointer_event event = (wbpsm_pointer_event)(int)s->fields[STEP_POINTER].number;
	return (s->fields[STEP_WITHIN].number != 0 ? wbpsm_pointer_within : wbpsm_pointer)(m, event, parts, count);
}

static void apply_to_track(driver *d, wbpsm_machine m, const step *s) {
	static const wbpsm_snapshot empty = {"", "", 0, NULL, 0, NULL};
	const step_value *input = &s->fields[s->input];
	wbpsm_snapshot **slot = s->input == STEP_SAVE_SNAPSHOT || s->input == STEP_RESTORE_SNAPSHOT ? snapshot_slot(d, m, input->name) : NULL;
	switch (s->input) {
	case STEP_SET:
		for (const json *key = input->items; key; key = key->next) {
			wbpsm_set(m, key->key, read_value(key, "Set"));
		}
		break;
	case STEP_TARGET_STATE:
		if (s->fields[STEP_FORCE].number != 0) {
			wbpsm_force(m, input->name, (int)s->fields[STEP_CALLER_PRIORITY].number);
		} else {
			wbpsm_go_to(m, input->name);
		}
		break;
	case STEP_QUEUE: wbpsm_queue(m, input->name); break;
	case STEP_GO_BACK: wbpsm_go_back(m); break;
	case STEP_EVENT: wbpsm_send(m, input->name); break;
	case STEP_GAMEPLAY_EVENT: d->matched += wbpsm_gameplay_event(m, input->name); break;
	case STEP_INPUT_ACTION:
		d->matched += wbpsm_input_action(m, input->name, (wbpsm_trigger_event)(int)s->fields[STEP_TRIGGER_EVENT].number);
		break;
	case STEP_POINTER: d->matched += point(m, s); break;
	case STEP_ADD_TAG: wbpsm_add_tag(m, input->name); break;
	case STEP_REMOVE_TAG: wbpsm_remove_tag(m, input->name); break;
	case STEP_ACTIVATE: wbpsm_activate(m, input->number != 0); break;
	case STEP_SAVE_SNAPSHOT:
		wbpsm_free_snapshot(*slot);
		*slot = wbpsm_save_snapshot(m);
		break;
	case STEP_RESTORE_SNAPSHOT: wbpsm_restore_snapshot(m, *slot ? *slot : &empty); break;
	case STEP_RECYCLE: wbpsm_recycle(m); break;
	case STEP_STOP: wbpsm_stop(m); break;
	default: break;
	}
}

const char *apply_step(driver *d, wbpsm_machine m, const step *s) {
	d->matched = 0;
	const char *error = apply_to_widget(d, m, s);
	if (error || (s->input == STEP_WAIT && round(length_of_wait(d, s) * 1e6) > 0)) {
		return error; /* a wait has ticked already */
	}
	/* Stopping a group's tracks one by one would leave its instances running, so such a step goes to the whole group. */
	bool restarts_screen = (s->input == STEP_STOP || s->input == STEP_RECYCLE) && has_instances(m);
	if (!is_group(m) || m.track >= 0 || restarts_screen) {
		apply_to_track(d, m, s);
		return tick(d, 0);
	}
	for (int i = 0; !error && wbpsm_exists(track_at(m, i)); i++) {
		apply_to_track(d, track_at(m, i), s);
		error = tick(d, 0);
	}
	return error;
}
