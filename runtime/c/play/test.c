/* Reading a test. Every step is checked before the first runs. What it expects is ignored. */
#include "play.h"

enum { NEWEST_FORMAT = 2 };

typedef enum field_type {
	NAME,
	TAG,
	FLAG, /* a bool that is only given if it is true */
	BOOL,
	INTEGER,
	NUMBER,
	NOT_NEGATIVE,
	SIZE,
	NAMES,
	VALUES,
	ANSWERS,
	VIEW_MODELS,
	TRIGGER_EVENT,
	POINTER_EVENT,
	DIRECTION,
	IGNORED
} field_type;

static const struct {
	const char *name;
	field_type type;
} step_fields[STEP_FIELD_COUNT] = {
	[STEP_TARGET_STATE] = {"TargetState", NAME},
	[STEP_QUEUE] = {"Queue", NAME},
	[STEP_GO_BACK] = {"GoBack", FLAG},
	[STEP_WAIT] = {"Wait", NUMBER},
	[STEP_SET] = {"Set", VALUES},
	[STEP_FUNCTIONS] = {"Functions", ANSWERS},
	[STEP_VIEW_MODEL] = {"ViewModel", VIEW_MODELS},
	[STEP_EVENT] = {"Event", NAME},
	[STEP_GAMEPLAY_EVENT] = {"GameplayEvent", TAG},
	[STEP_ADD_TAG] = {"AddTag", TAG},
	[STEP_REMOVE_TAG] = {"RemoveTag", TAG},
	[STEP_INPUT_ACTION] = {"Input", NAME},
	[STEP_POINTER] = {"Pointer", POINTER_EVENT},
	[STEP_FOCUS] = {"Focus", BOOL},
	[STEP_NAVIGATE] = {"Navigate", DIRECTION},
	[STEP_VIEWPORT] = {"Viewport", SIZE},
	[STEP_GAME_SPEED] = {"GameSpeed", NOT_NEGATIVE},
	[STEP_ACTIVATE] = {"Activate", BOOL},
	[STEP_SAVE_SNAPSHOT] = {"SaveSnapshot", NAME},
	[STEP_RESTORE_SNAPSHOT] = {"RestoreSnapshot", NAME},
	[STEP_HOLD] = {"Hold", NUMBER},
	[STEP_LINK_LAYER] = {"LinkLayer", NAME},
	[STEP_UNLINK_LAYER] = {"UnlinkLayer", NAME},
	[STEP_RECYCLE] = {"Recycle", FLAG},
	[STEP_STOP] = {"Stop", FLAG},
	[STEP_FORCE] = {"bForce", FLAG},
	[STEP_CALLER_PRIORITY] = {"CallerPriority", INTEGER},
	[STEP_FPS] = {"Fps", NOT_NEGATIVE},
	[STEP_TRIGGER_EVENT] = {"TriggerEvent", TRIGGER_EVENT},
	[STEP_WIDGET_NAME] = {"WidgetName", NAME},
	[STEP_OTHER_PARTS] = {"OtherParts", NAMES},
	[STEP_WITHIN] = {"bWithin", FLAG},
	[STEP_MACHINE] = {"Machine", NAMES},
	[STEP_COMMENT] = {"Comment", IGNORED},
	[STEP_EXPECT] = {"Expect", IGNORED},
};

static void warn_of_unknown_field(const json *member) {
	print_place(member->file, member->key_at);
	fprintf(stderr, "warning: %s is not a field of a test, and is ignored\n", member->key);
}

/* Checks the items of a list or a map, and returns the first. */
static const json *read_items(const json *node, const char *field, field_type type) {
	expect(node, field, node->kind == (type == NAMES ? JSON_LIST : JSON_OBJECT), type == NAMES ? "a list" : "an object");
	for (const json *item = node->first; item; item = item->next) {
		switch (type) {
		case NAMES: read_name(item, field); break;
		case ANSWERS: read_bool(item, field); break;
		case VIEW_MODELS: read_items(item, field, VALUES); break;
		default: read_value(item, field);
		}
	}
	return node->first;
}

/* Reports whether the field differs from one that is left out. */
static bool read_field(const json *node, const char *field, field_type type, step_value *value) {
	static const int trigger_numbers[] = {1, 2, 4, 8, 16, 0};
	double size[2];
	switch (type) {
	case NAME: return *(value->name = read_name(node, field)) != 0;
	case TAG: return *(value->name = read_tag(node, field)) != 0;
	case FLAG: return (value->number = read_bool(node, field)) != 0;
	case BOOL: value->number = read_bool(node, field); break;
	case INTEGER: value->number = read_int(node, field); break;
	case NUMBER:
	case NOT_NEGATIVE:
		value->number = read_number(node, field);
		expect(node, field, type == NUMBER || value->number >= 0, "0 or more");
		break;
	case SIZE:
		read_vector(node, field, size);
		expect(node, field, size[0] > 0 && size[1] > 0, "a width and a height above 0");
		break;
	case TRIGGER_EVENT:
		value->number = read_choice(node, field, "Triggered, Started, Ongoing, Canceled, Completed, None", trigger_numbers);
		break;
	case POINTER_EVENT: value->number = read_choice(node, field, "Enter, Leave, Down, Up", NULL); break;
	case DIRECTION: value->number = read_choice(node, field, "Left, Right, Up, Down, Next, Previous", NULL); break;
	case IGNORED: break;
	default: return (value->items = read_items(node, field, type)) != NULL;
	}
	return true;
}

step read_step(const json *node, int number) {
	step s = {node, STEP_NO_INPUT, {{NULL, 0, NULL}}};
	for (int i = 0; i < STEP_FIELD_COUNT; i++) {
		s.fields[i].name = "";
	}
	expect(node, "A step", node->kind == JSON_OBJECT, "an object");
	for (const json *member = node->first; member; member = member->next) {
		int i = 0;
		while (i < STEP_FIELD_COUNT && !(step_fields[i].name && wbpsm_same_name(member->key, step_fields[i].name))) {
			i++;
		}
		if (i == STEP_FIELD_COUNT) {
			warn_of_unknown_field(member);
		} else if (member->kind != JSON_NULL && read_field(member, step_fields[i].name, step_fields[i].type, &s.fields[i]) &&
			i < STEP_NO_INPUT) {
			if (s.input != STEP_NO_INPUT) {
				fail_at(member, "step %d holds %s and %s; a step holds at most one input", number, step_fields[s.input].name,
					step_fields[i].name);
			}
			s.input = (step_field)i;
		}
	}
	return s;
}

static void check_is_test(const json *root) {
	static const char *const known[] = {"FormatVersion", "Definition", "InitialState", "Description", "bFailOnFaults", "Steps"};
	const json *version = json_member(root, "FormatVersion");
	if (root->kind != JSON_OBJECT || (!json_member(root, "Steps") && !strstr(root->file->path, ".wbptest."))) {
		fail_at(root, "this is not a test; expected an object with Steps");
	}
	if (version && read_int(version, "FormatVersion") > NEWEST_FORMAT) {
		fail_at(version, "FormatVersion is %s, and this program reads up to %d; update it", version->text, NEWEST_FORMAT);
	}
	for (const json *member = root->first; member; member = member->next) {
		int i = 0;
		while (i < COUNT_OF(known) && !wbpsm_same_name(member->key, known[i])) {
			i++;
		}
		if (i == COUNT_OF(known)) {
			warn_of_unknown_field(member);
		}
	}
}

test read_test(const char *path) {
	const json *root = parse_json(read_source(path)), *steps = json_member(root, "Steps");
	test t = {json_member(root, "InitialState"), NULL, 0};
	check_is_test(root);
	if (t.initial_state && !*read_name(t.initial_state, "InitialState")) {
		t.initial_state = NULL;
	}
	if (!steps) {
		return t;
	}
	expect(steps, "Steps", steps->kind == JSON_LIST, "a list");
	for (const json *node = steps->first; node; node = node->next) {
		t.step_count++;
	}
	t.steps = (step *)allocate((size_t)t.step_count * sizeof *t.steps);
	const json *node = steps->first;
	for (int i = 0; i < t.step_count; i++, node = node->next) {
		t.steps[i] = read_step(node, i + 1);
	}
	return t;
}
