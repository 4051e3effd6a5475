/* wbpsm-play, the test host: it runs a test's steps on a pack, and prints the reports that "wbpsm simulate" prints.
 * It uses nothing of the runtime but wbpsm.h. */
#ifndef PLAY_H
#define PLAY_H

#include "wbpsm.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* ---- buffer.c: memory, and writing JSON ---- */

/* Prints a message, and exits with status 2. */
void fail(const char *format, ...);

/* Bytes that grow as they are appended. Once there are any, a zero follows them. */
typedef struct buffer {
	char *bytes;
	size_t size, room;
} buffer;

/* Returns zeroed memory that lasts until the program exits. */
void *allocate(size_t size);
void put_bytes(buffer *out, const void *bytes, size_t size);
void put(buffer *out, const char *text);
void put_letter(buffer *out, unsigned long code_point);

/* These write JSON. Each adds a comma if one is needed, and then a member's name unless that is NULL. */
void put_raw(buffer *out, const char *name, const char *json_text);
void put_text(buffer *out, const char *name, const char *text);
void put_name(buffer *out, const char *name, const char *text); /* no name is written as "None" */
void put_number(buffer *out, const char *name, double number);
void put_bool(buffer *out, const char *name, bool value);
void put_value(buffer *out, const char *name, wbpsm_value value);
/* Prints the bytes as a line, and frees them. */
void print_line(buffer *line);

/* ---- source.c: files ---- */

/* A file's content as UTF-8 whose lines end in LF. */
typedef struct source {
	const char *path, *text;
} source;

/* The caller frees the bytes. */
buffer read_file(const char *path);
const source *read_source(const char *path);
wbpsm_pack *read_pack(const char *path);
/* Prints the file, line and column of a position in its text, to begin a message. */
void print_place(const source *file, const char *at);

/* ---- json.c: JSON with comments and trailing commas ---- */

typedef enum json_kind { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_LIST, JSON_OBJECT } json_kind;

typedef struct json {
	json_kind kind;
	/* key is the member's name, or NULL. text is a string's content, a number or a bool as it is written, or else "". */
	const char *key, *text;
	struct json *first, *next;
	const source *file;
	const char *at, *key_at;
} json;

const json *parse_json(const source *file);
/* Returns the member with a name in any case, or NULL if it is missing or null. */
const json *json_member(const json *object, const char *name);
void fail_at(const json *node, const char *format, ...);

/* ---- scalar.c: the spellings of a value that the editor accepts ---- */

/* Each of these fails for a value of another kind. field is the name to use in that message. */
void expect(const json *node, const char *field, bool holds, const char *what);
bool read_bool(const json *node, const char *field);
int read_int(const json *node, const char *field);
double read_number(const json *node, const char *field);
const char *read_name(const json *node, const char *field);
const char *read_tag(const json *node, const char *field);
wbpsm_value read_value(const json *node, const char *field);
void read_vector(const json *node, const char *field, double vector[2]);
/* names is a list such as "Enter, Leave". numbers, which may be NULL, holds Unreal's number for each. */
int read_choice(const json *node, const char *field, const char *names, const int *numbers);

/* ---- test.c: a test's steps ---- */

/* The fields of a step. Those before STEP_NO_INPUT are its inputs, of which it has one at most. */
typedef enum step_field {
	STEP_TARGET_STATE,
	STEP_QUEUE,
	STEP_GO_BACK,
	STEP_WAIT,
	STEP_SET,
	STEP_FUNCTIONS,
	STEP_VIEW_MODEL,
	STEP_EVENT,
	STEP_GAMEPLAY_EVENT,
	STEP_ADD_TAG,
	STEP_REMOVE_TAG,
	STEP_INPUT_ACTION,
	STEP_POINTER,
	STEP_FOCUS,
	STEP_NAVIGATE,
	STEP_VIEWPORT,
	STEP_GAME_SPEED,
	STEP_ACTIVATE,
	STEP_SAVE_SNAPSHOT,
	STEP_RESTORE_SNAPSHOT,
	STEP_HOLD,
	STEP_LINK_LAYER,
	STEP_UNLINK_LAYER,
	STEP_RECYCLE,
	STEP_STOP,
	STEP_NO_INPUT,
	STEP_FORCE,
	STEP_CALLER_PRIORITY,
	STEP_FPS,
	STEP_TRIGGER_EVENT,
	STEP_WIDGET_NAME,
	STEP_OTHER_PARTS,
	STEP_WITHIN,
	STEP_MACHINE,
	STEP_COMMENT,
	STEP_EXPECT,
	STEP_FIELD_COUNT
} step_field;

/* What a step gives for a field. A bool or a choice is a number. items is the first item of a list or a map. */
typedef struct step_value {
	const char *name;
	double number;
	const json *items;
} step_value;

typedef struct step {
	const json *node;
	step_field input;
	step_value fields[STEP_FIELD_COUNT];
} step;

typedef struct test {
	const json *initial_state; /* may be NULL */
	step *steps;
	int step_count;
} test;

step read_step(const json *node, int number);
test read_test(const char *path);

/* ---- driver.c: applying steps ---- */

typedef struct driver {
	wbpsm_screen *screen;
	double game_speed;
	int matched; /* by the last step */
	struct saved_snapshot *snapshots;
} driver;

/* These return why they failed, or NULL. */
const char *find_machine(wbpsm_screen *screen, const step *s, wbpsm_machine *found);
/* Gives a machine a step's input, and then a tick of length zero. */
const char *apply_step(driver *d, wbpsm_machine m, const step *s);
void free_snapshots(driver *d);
/* Reports whether an instance is nested, at any depth, in the widget that a handle addresses. */
bool is_inside(wbpsm_machine m, int instance);
bool is_group(wbpsm_machine m);
/* Returns the addressed widget's track with an index. It does not exist past the last. */
wbpsm_machine track_at(wbpsm_machine m, int index);

/* ---- report.c, pose.c and trace.c: what is printed ---- */

/* What happened during a step, in the widget that it addresses. The lists are JSON, without their brackets. */
typedef struct step_events {
	wbpsm_machine machine;
	buffer entered, calls, effects;
	wbpsm_outcome refusal;
} step_events;

void note_event(step_events *events, const wbpsm_event *event);
/* Frees the lists, and begins those of another step. */
void reset_events(step_events *events, wbpsm_machine m);
void print_step_report(int number, const step_events *events, int matched);
void print_frame_report(wbpsm_screen *screen);
void put_pose(buffer *out, wbpsm_screen *screen);
void print_event(const wbpsm_event *event);

/* ---- calls.c: what a game can do and a step cannot ---- */

typedef struct host_calls {
	const json *first;
	driver driver;
	const char *refused_state;
	int event_count;
} host_calls;

host_calls read_calls(const char *path);
void make_calls_before_step(host_calls *calls, int number);
void make_calls_at_event(host_calls *calls);

#endif
