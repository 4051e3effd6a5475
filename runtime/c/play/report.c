/* The report of a step, and that of a timeline's frame. */
#include "play.h"

void note_event(step_events *events, const wbpsm_event *event) {
	bool is_own = event->machine.instance == events->machine.instance;
	if (!is_own && !is_inside(events->machine, event->machine.instance)) {
		return;
	}
	switch (event->kind) {
	case WBPSM_STATE_ENTERING: put_text(&events->entered, NULL, event->state); break;
	case WBPSM_FUNCTION_CALLED: put_text(&events->calls, NULL, event->name); break;
	case WBPSM_EFFECT_PLAYED: put_text(&events->effects, NULL, event->name); break;
	case WBPSM_TRANSITION_BLOCKED: events->refusal = is_own ? event->outcome : events->refusal; break;
	default: break;
	}
}

void reset_events(step_events *events, wbpsm_machine m) {
	free(events->entered.bytes);
	free(events->calls.bytes);
	free(events->effects.bytes);
	memset(events, 0, sizeof *events);
	events->machine = m;
}

static void put_list(buffer *out, const char *name, const buffer *items) {
	put_raw(out, name, "[");
	put(out, items->size > 0 ? items->bytes : "");
	put(out, "]");
}

static void put_listed(buffer *out, const char *name, wbpsm_machine m, const char *(*item_at)(wbpsm_machine, int)) {
	const char *item;
	put_raw(out, name, "[");
	for (int i = 0; (item = item_at(m, i)) != NULL; i++) {
		put_text(out, NULL, item);
	}
	put(out, "]");
}

/* Returns the context's own name, which is Name in /Game/Folder/Name.Name, and in that path within Class'...'. */
static const char *context_name_at(wbpsm_machine m, int index) {
	static buffer name;
	const char *asset = wbpsm_input_context(m, index, NULL);
	if (!asset) {
		return NULL;
	}
	const char *quote = strchr(asset, '\''), *slash = strrchr(asset, '/');
	bool is_quoted = quote && quote[1] && asset[strlen(asset) - 1] == '\'';
	asset = slash ? slash + 1 : is_quoted ? quote + strspn(quote, "'\"") : asset;
	name.size = 0;
	put_bytes(&name, asset, strcspn(asset, is_quoted ? ".'\"" : "."));
	return name.bytes;
}

static void put_tracks(buffer *out, wbpsm_machine m) {
	wbpsm_machine root = wbpsm_root(m.screen);
	put_raw(out, "Tracks", "{");
	for (int i = 0; is_group(m) && wbpsm_exists(track_at(root, i)); i++) {
		put_name(out, wbpsm_track_name(track_at(root, i)), wbpsm_state(track_at(root, i)));
	}
	put(out, "}");
}

static void put_blackboard(buffer *out, wbpsm_machine m) {
	wbpsm_entry key;
	put_raw(out, "Blackboard", "{");
	for (int i = 0; wbpsm_key(m, i, &key); i++) {
		put_value(out, key.name, key.value);
	}
	put(out, "}");
}

/* Returns the index of a view model's next field that has a value, or -1. */
static int next_field(wbpsm_machine m, const char *view_model, int index, wbpsm_entry *field) {
	for (const char *owner; wbpsm_field(m, index, &owner, field); index++) {
		if (field->value.type != WBPSM_NO_TYPE && wbpsm_same_name(owner, view_model)) {
			return index;
		}
	}
	return -1;
}

static void put_view_models(buffer *out, wbpsm_machine m) {
	const char *view_model;
	wbpsm_entry field;
	put_raw(out, "ViewModels", "{");
	for (int first = 0; wbpsm_field(m, first, &view_model, &field); first++) {
		if (next_field(m, view_model, 0, &field) == first) {
			put_raw(out, view_model, "{");
			for (int i = first; i >= 0; i = next_field(m, view_model, i + 1, &field)) {
				put_value(out, field.name, field.value);
			}
			put(out, "}");
		}
	}
	put(out, "}");
}

/* Writes the state of each nested machine, unless there is none. */
static void put_instances(buffer *out, wbpsm_machine m) {
	int count = 0;
	for (int i = m.instance + 1; is_inside(m, i); i++) {
		wbpsm_machine inner = wbpsm_instance_at(m.screen, i);
		if (wbpsm_listed_name(wbpsm_pack_of(m.screen), i, WBPSM_STATES, 0)) {
			if (count++ == 0) {
				put_raw(out, "Instances", "{");
			}
			put_name(out, wbpsm_instance_name(inner), wbpsm_state(inner));
		}
	}
	put(out, count > 0 ? "}" : "");
}

void print_step_report(int number, const step_events *events, int matched) {
	wbpsm_machine m = events->machine;
	buffer line = {NULL, 0, 0}, *out = &line;
	put(out, "{");
	put_number(out, "Step", number);
	put_number(out, "Time", wbpsm_time(m.screen));
	put_name(out, "State", wbpsm_state(m));
	put_name(out, "Previous", wbpsm_previous_state(m));
	put_number(out, "TimeInState", wbpsm_time_in_state(m));
	put_listed(out, "Active", m, wbpsm_active_state);
	put_tracks(out, m);
	put_text(out, "Blocked", wbpsm_outcome_name(events->refusal));
	put_number(out, "Matched", matched);
	put_list(out, "Entered", &events->entered);
	put_list(out, "Calls", &events->calls);
	put_list(out, "Effects", &events->effects);
	put_blackboard(out, m);
	put_view_models(out, m);
	put_listed(out, "Tags", m, wbpsm_tag);
	put_listed(out, "InputContexts", m, context_name_at);
	put_pose(out, m.screen);
	put_instances(out, m);
	if (*wbpsm_focused_part(m.screen)) {
		put_text(out, "FocusedPart", wbpsm_focused_part(m.screen));
	}
	put(out, "}");
	print_line(out);
}

static void put_timeline_clips(buffer *out, const wbpsm_screen *screen) {
	int count = wbpsm_playing_clips(screen, NULL, 0);
	wbpsm_playing_clip *clips = (wbpsm_playing_clip *)allocate((size_t)count * sizeof *clips);
	wbpsm_playing_clips(screen, clips, count);
	put_raw(out, "Clips", "[");
	for (int i = 0; i < count; i++) {
		if (clips[i].is_on_timeline) {
			put_raw(out, NULL, "{");
			put_text(out, "AnimationName", clips[i].name);
			put_number(out, "Weight", clips[i].weight);
			put(out, "}");
		}
	}
	put(out, "]");
}

void print_frame_report(wbpsm_screen *screen) {
	buffer line = {NULL, 0, 0}, *out = &line;
	put(out, "{");
	put_number(out, "Frame", wbpsm_frame(screen));
	put_name(out, "State", wbpsm_state(wbpsm_root(screen)));
	put_tracks(out, wbpsm_root(screen));
	put_timeline_clips(out, screen);
	put_pose(out, screen);
	put_instances(out, wbpsm_root(screen));
	put(out, "}");
	print_line(out);
}
