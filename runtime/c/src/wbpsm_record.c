/* The recording that the editor's Debugger replays. Each line is a JSON object; "Following a game" in the manual describes them. */
#include "wbpsm_screen.h"

/* Lines are gathered here, so that the host is called about once for each. */
typedef struct line_writer {
	const wbpsm_screen *screen;
	size_t size;
	char bytes[256];
} line_writer;

static void flush_line(line_writer *line) {
	line->screen->callbacks.record(line->screen->callbacks.user, line->bytes, line->size);
	line->size = 0;
}

static void put_byte(line_writer *line, char byte) {
	if (line->size == sizeof line->bytes) {
		flush_line(line);
	}
	line->bytes[line->size++] = byte;
}

static void put_raw(line_writer *line, const char *text) {
	while (*text) {
		put_byte(line, *text++);
	}
}

static void put_digits(line_writer *line, uint64_t number, unsigned base, int least_count) {
	if (number >= base || least_count > 1) {
		put_digits(line, number / base, base, least_count - 1);
	}
	put_byte(line, "0123456789abcdef"[number % base]);
}

static void put_text(line_writer *line, const char *before, const char *text) {
	put_raw(line, before);
	put_byte(line, '"');
	for (; text && *text; text++) {
		if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
			put_raw(line, "\\u");
			put_digits(line, (unsigned char)*text, 16, 4);
		} else {
			put_byte(line, *text);
		}
	}
	put_byte(line, '"');
}

static void put_integer(line_writer *line, const char *before, int64_t number) {
	put_raw(line, before);
	put_digits(line, (uint64_t)number, 10, 1);
}

static void put_value(line_writer *line, wbpsm_value value) {
	static const char *const type_names[] = {"", "Float", "Bool", "Name", "Int", "String", "Object"};
	char buffer[WB_NUMBER_ROOM];
	if (value.type == WBPSM_NO_TYPE || (unsigned)value.type > WBPSM_OBJECT) {
		return;
	}
	put_text(line, ",\"Type\":", type_names[value.type]);
	if (wb_kind_of(value.type) == WB_TEXT_KIND) {
		put_text(line, ",\"Value\":", value.text);
	} else {
		/* JSON has no infinities. A machine ignores them, so null stands for a write that did nothing. */
		put_raw(line, ",\"Value\":");
		put_raw(line, wb_is_finite(value.number) ? wb_spell_value(value, buffer) : "null");
	}
}

static void put_snapshot(line_writer *line, const wbpsm_snapshot *snapshot, bool with_nested) {
	put_text(line, "{\"Instance\":", snapshot->instance);
	put_text(line, ",\"State\":", snapshot->state);
	put_raw(line, ",\"Keys\":[");
	for (int i = 0; i < snapshot->key_count; i++) {
		put_text(line, i > 0 ? ",{\"Name\":" : "{\"Name\":", snapshot->keys[i].name);
		put_value(line, snapshot->keys[i].value);
		put_byte(line, '}');
	}
	put_raw(line, "],\"Nested\":[");
	for (int i = 0; with_nested && i < snapshot->nested_count; i++) {
		put_raw(line, i > 0 ? "," : "");
		put_snapshot(line, &snapshot->nested[i], false);
	}
	put_raw(line, "]}");
}

static bool begin_line(line_writer *line, const wbpsm_screen *screen, const char *kind) {
	line->screen = screen;
	line->size = 0;
	if (screen->callbacks.record && kind) {
		put_text(line, "{\"Do\":", kind);
	}
	return screen->callbacks.record != NULL;
}

/* Begins the line of a call. The lines up to the next call say what happened during it, and count its callbacks from 1. */
static bool begin_call_line(line_writer *line, wbpsm_screen *screen, const char *kind, wb_time time) {
	screen->callback_count = 0;
	if (!begin_line(line, screen, kind)) {
		return false;
	}
	put_integer(line, ",\"Time\":", time);
	return true;
}

static void end_line(line_writer *line) {
	put_raw(line, "}\n");
	flush_line(line);
}

static void put_child_states(line_writer *line, int child, int room) {
	const wb_child_address *address = &WB_ITEM(wb_child_address, line->screen->child_addresses, child - 1);
	bool has_parent = address->parent > 0 && room > 0;
	if (has_parent) {
		put_child_states(line, address->parent, room - 1);
	}
	put_text(line, has_parent ? "," : ",\"Child\":[", address->state);
}

/* Without "Track", an input is for every track. */
static void put_address(line_writer *line, wbpsm_machine m) {
	if (m.instance > 0) {
		put_text(line, ",\"Instance\":", wbpsm_instance_name(m));
	}
	if (m.track != WB_ALL_TRACKS && *wbpsm_track_name(m)) {
		put_text(line, ",\"Track\":", wbpsm_track_name(m));
	}
	if (m.child > 0) {
		put_child_states(line, m.child, WB_MAX_DEPTH);
		put_byte(line, ']');
	}
}

void wb_record_screen(wbpsm_screen *screen, const char *kind) {
	line_writer line;
	if (begin_call_line(&line, screen, kind, screen->now)) {
		put_integer(&line, ",\"Version\":", 1);
		put_text(&line, ",\"Name\":", screen->pack->info.name);
		put_raw(&line, ",\"Pack\":\"");
		put_digits(&line, screen->pack->info.id, 16, 16);
		put_byte(&line, '"');
		end_line(&line);
	}
}

void wb_record_step(wbpsm_screen *screen, const char *kind, wb_time time) {
	line_writer line;
	if (begin_call_line(&line, screen, kind, time)) {
		end_line(&line);
	}
}

void wb_record_time(const wbpsm_screen *screen) {
	line_writer line;
	if (begin_line(&line, screen, NULL)) {
		put_integer(&line, "{\"Time\":", screen->now);
		end_line(&line);
	}
}

void wb_record_input(wbpsm_machine m, const wb_input *input) {
	line_writer line;
	wbpsm_screen *screen = m.screen;
	if (screen->callback > 0 ? !begin_line(&line, screen, input->kind) : !begin_call_line(&line, screen, input->kind, screen->now)) {
		return;
	}
	if (screen->callback > 0) {
		put_integer(&line, ",\"Callback\":", screen->callback);
	} else if (screen->is_checking) {
		put_raw(&line, ",\"InCheck\":true");
	}
	put_address(&line, m);
	if (*input->name) {
		put_text(&line, ",\"Name\":", input->name);
	}
	if (*input->field) {
		put_text(&line, ",\"Field\":", input->field);
	}
	put_value(&line, input->value);
	for (int i = 0; i < input->part_count; i++) {
		put_text(&line, i > 0 ? "," : ",\"Parts\":[", input->parts[i]);
	}
	put_raw(&line, input->part_count > 0 ? "]" : "");
	if (input->snapshot) {
		put_raw(&line, ",\"Snapshot\":");
		put_snapshot(&line, input->snapshot, true);
	}
	end_line(&line);
}

void wb_record_entry(const wb_node *n) {
	line_writer line;
	if (begin_line(&line, wb_screen_of(n), "Entered")) {
		put_address(&line, wb_handle_of(n->track));
		if (n->depth > 0) {
			put_integer(&line, ",\"Depth\":", n->depth);
		}
		put_text(&line, ",\"Name\":", n->play.state->name);
		end_line(&line);
	}
}

void wb_record_answer(const wb_node *n, const char *function, const wb_state *to, bool answer) {
	line_writer line;
	if (!begin_line(&line, wb_screen_of(n), to ? "Guard" : "Condition")) {
		return;
	}
	if (to) {
		put_text(&line, ",\"From\":", n->play.state->name);
	} else {
		put_address(&line, wb_handle_of(n->track));
	}
	put_text(&line, ",\"Name\":", to ? to->name : function);
	put_raw(&line, answer ? ",\"Value\":true" : ",\"Value\":false");
	end_line(&line);
}
