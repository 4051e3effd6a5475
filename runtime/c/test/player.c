/* Random inputs for any pack. */
#include "test.h"

enum { MAX_EVENTS = 3000 };

int pick(player *p, int count) {
	p->random = p->random * 1664525u + 1013904223u;
	return count > 0 ? (int)((p->random >> 8) % (uint32_t)count) : 0;
}

bool is_too_busy(const player *p) { return p->event_count > MAX_EVENTS; }

static void add_to_trace(player *p, const char *text, double number) {
	for (p->trace_hash += (uint32_t)fmod(number * 1e9, 1e9); *text; text++) {
		p->trace_hash = p->trace_hash * 31 + (unsigned char)*text;
	}
}

static void on_player_event(void *user, const wbpsm_event *event) {
	player *p = (player *)user;
	add_to_trace(p, event->state, wbpsm_time(p->screen));
	add_to_trace(p, event->name, event->kind * 1e-6);
	p->runaway_count += event->kind == WBPSM_RUNAWAY;
	if (++p->event_count > MAX_EVENTS && event->kind != WBPSM_STATE_EXITED) {
		wbpsm_stop(wbpsm_root(p->screen));
	}
}

static void check_recording(void *user, const char *bytes, size_t size) {
	(void)user;
	CHECK(size > 0 && !memchr(bytes, 0, size));
}

bool start_player(player *p, const wbpsm_pack *pack, uint32_t seed) {
	wbpsm_callbacks callbacks = {.user = p, .event = on_player_event, .record = check_recording};
	player fresh = {wbpsm_create(pack, &callbacks), seed, 0, 0, 0};
	*p = fresh;
	wbpsm_start(wbpsm_root(p->screen));
	return p->screen != NULL;
}

/* These are the names of the generated machines, and some that no pack has. */
static const char *pick_word(player *p) {
	static const char *const words[] = {"Level", "Flag", "Free", "Word", "Line", "Title", "Ping", "Ping", "Pöng", "T", "T.Sub", "Layer",
		"Left", "May", "Seconds", "ClipName", "Long", "", "New", "Newer",
		"a text that is much longer than any number, and than any text in the pack"};
	return words[pick(p, COUNT_OF(words))];
}

static const char *pick_listed(player *p, int instance, wbpsm_name_list list) {
	int count = 0;
	while (wbpsm_listed_name(wbpsm_pack_of(p->screen), instance, list, count)) {
		count++;
	}
	return wbpsm_listed_name(wbpsm_pack_of(p->screen), instance, list, pick(p, count));
}

static wbpsm_value pick_value(player *p) {
	int kind = pick(p, 3);
	return kind == 0 ? wbpsm_number(pick(p, 8) / 3.0) : kind == 1 ? wbpsm_bool(pick(p, 2)) : wbpsm_text(pick_word(p));
}

static void save_and_restore(wbpsm_machine m) {
	wbpsm_snapshot *snapshot = wbpsm_save_snapshot(m);
	wbpsm_restore_snapshot(m, snapshot);
	wbpsm_free_snapshot(snapshot);
}

/* Makes the screen free the copies of texts that it believes to be unused. The sanitizer reports any that was still in use. */
static void give_many_texts(wbpsm_machine m) {
	char text[16];
	for (int i = 0; i < 70; i++) {
		snprintf(text, sizeof text, "Layer%d", i);
		wbpsm_unlink_layer(m, text);
	}
}

void give_input(player *p) {
	const wbpsm_pack_info *info = wbpsm_info(wbpsm_pack_of(p->screen));
	wbpsm_machine m = wbpsm_instance_at(p->screen, pick(p, 2) ? 0 : pick(p, info->instance_count));
	const char *state = pick_listed(p, m.instance, WBPSM_STATES), *word = pick_word(p);
	wbpsm_value value = pick_value(p);
	bool yes = pick(p, 2);
	switch (pick(p, 29)) {
	case 0: wbpsm_queue(m, state); break;
	case 1: wbpsm_go_back(m); break;
	case 2: wbpsm_send(m, yes ? "Ping" : "Pöng"); break;
	case 3: wbpsm_gameplay_event(m, word); break;
	case 4: wbpsm_input_action(m, pick_listed(p, m.instance, WBPSM_INPUT_ACTIONS), WBPSM_TRIGGERED); break;
	case 5: wbpsm_move_pointer(p->screen, pick(p, info->part_count + 1) - 1); break;
	case 6: wbpsm_press_pointer(p->screen, yes); break;
	case 7: wbpsm_hover_at(p->screen, pick(p, 200), 20); break;
	case 8: wbpsm_press_at(p->screen, pick(p, 200), 20, yes); break;
	case 9: wbpsm_navigate(p->screen, (wbpsm_direction)pick(p, WBPSM_PREVIOUS + 1)); break;
	case 10: wbpsm_press_focused(p->screen, yes); break;
	case 11: wbpsm_activate(m, yes); break;
	case 12:
	case 13:
	case 14: wbpsm_set(m, word, value); break;
	case 15: wbpsm_set_field(m, "View", word, value); break;
	case 16: (yes ? wbpsm_add_tag : wbpsm_remove_tag)(m, word); break;
	case 17: (yes ? wbpsm_link_layer : wbpsm_unlink_layer)(m, "Layer"); break;
	case 18: wbpsm_set_function(m, word, yes); break;
	case 19: wbpsm_set_focus(m, yes); break;
	case 20: wbpsm_hold(m, 0.1); break;
	case 21: (yes ? wbpsm_recycle : save_and_restore)(m); break;
	case 22: wbpsm_go_to(wbpsm_child(m, wbpsm_state(m)), state); break;
	case 23: give_many_texts(m); break;
	case 24:
	case 25: wbpsm_force(m, state, 1); break;
	default: wbpsm_go_to(m, state);
	}
}

/* Reads every text that a query returns, so that the sanitizer checks it. */
static void query_machine(player *p, wbpsm_machine m) {
	const char *text;
	wbpsm_entry entry;
	for (int i = 0; (text = wbpsm_active_state(m, i)) != NULL || (text = wbpsm_history(m, i)) != NULL; i++) {
		add_to_trace(p, text, 0);
	}
	for (int i = 0; (text = wbpsm_tag(m, i)) != NULL || (text = wbpsm_input_context(m, i, NULL)) != NULL; i++) {
		add_to_trace(p, text, 0);
	}
	for (int i = 0; wbpsm_key(m, i, &entry) || wbpsm_field(m, i, &text, &entry); i++) {
		add_to_trace(p, entry.name, 0);
		add_to_trace(p, entry.value.text, 0);
	}
	add_to_trace(p, wbpsm_queued_state(m), 0);
	add_to_trace(p, wbpsm_parameter(m, "string").text, 0);
	add_to_trace(p, wbpsm_outcome_name(wbpsm_check(m, pick_listed(p, m.instance, WBPSM_STATES))), 0);
}

void exercise(player *p, int input_count) {
	wbpsm_part_value change;
	wbpsm_playing_clip clips[4];
	for (int i = 0; i < input_count && !is_too_busy(p); i++) {
		give_input(p);
		if (!wbpsm_tick(p->screen, pick(p, 5) * 0.04)) {
			return;
		}
		while (wbpsm_next_change(p->screen, &change)) {
			add_to_trace(p, change.text, 0);
		}
		wbpsm_playing_clips(p->screen, clips, COUNT_OF(clips));
		query_machine(p, wbpsm_instance_at(p->screen, pick(p, wbpsm_info(wbpsm_pack_of(p->screen))->instance_count)));
	}
}
