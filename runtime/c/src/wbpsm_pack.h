/* A loaded pack. Nothing here changes after wbpsm_load, which checks every index and pointer, so the other files need not.
 * The order of each enum is part of the pack format. */
#ifndef WBPSM_PACK_H
#define WBPSM_PACK_H

#include "wbpsm_base.h"

/* How many levels of machines a track can have, with its top one. */
#define WB_MAX_DEPTH 17
/* How many numbers all of a part's properties have together. */
#define WB_PART_NUMBERS 45

typedef struct wb_indexes {
	int *items;
	int count;
} wb_indexes;

/* ---- Properties: wbpsm_property.c ---- */

typedef enum wb_property_type { WB_NUMBERS, WB_COLOR, WB_FLAG, WB_INDEX, WB_WORDS, WB_PICTURE } wb_property_type;

typedef struct wb_property_info {
	const char *name;
	wb_property_type type;
	/* The property has size numbers, from offset on among the part's WB_PART_NUMBERS. */
	int size, offset;
	/* is_uniform is set if a curve without a G channel gives its R to every number. */
	bool is_uniform;
} wb_property_info;

extern const wb_property_info wb_property_table[WBPSM_PROPERTY_COUNT];

static inline const wb_property_info *wb_property(wbpsm_property property) { return &wb_property_table[property]; }

/* A slot is one number of one part that something can animate. A machine stores only these. The slot of a text or an image holds an
 * index of the program's texts or images, or -1. */
typedef struct wb_slot {
	int part;
	wbpsm_property property;
	int component;
	/* For the R, G or B of a colour whose alpha is animated too, the slot of that alpha. Otherwise -1. */
	int alpha;
} wb_slot;

/* ---- Curves and clips ---- */

/* How a curve goes from one key to the next. */
typedef enum wb_segment { WB_CONSTANT, WB_LINEAR, WB_CUBIC, WB_WEIGHTED, WB_EASED } wb_segment;

typedef enum wb_extrapolation { WB_SLOPE, WB_CYCLE, WB_CYCLE_WITH_OFFSET, WB_OSCILLATE } wb_extrapolation;

typedef struct wb_key {
	double time, value;
	wb_segment segment;
	/* The two inner control points of a cubic segment. Only a weighted one has their times. */
	double times[2], values[2];
	/* The shape of an eased segment, from (0, 0) to (1, 1). */
	const struct wb_channel *easing;
} wb_key;

/* One number over time. It has at least one key. The pairs are for before the first key, and after the last. */
typedef struct wb_channel {
	wb_key *keys;
	int key_count;
	wb_extrapolation extrapolations[2];
	double slopes[2];
} wb_channel;

/* Unreal's colour adjustments. */
typedef struct wb_adjustments {
	double hue, saturation, brightness, brightness_curve, vibrance, min_alpha, max_alpha;
} wb_adjustments;

/* A curve of an atlas: R, G, B and A. */
typedef struct wb_curve {
	const char *name;
	wb_channel channels[4];
	bool has_no_g, is_adjusted;
	wb_adjustments adjustments;
} wb_curve;

typedef struct wb_clip_track {
	wb_channel channel;
	wb_indexes slots;
	bool is_flag;
	/* In seconds. The track has no effect before its start, and holds its value after its end. */
	double start, end;
} wb_clip_track;

typedef struct wb_clip {
	const char *name;
	/* A clip belongs to a clip layer, to the definition with an index, or else to the widget. */
	bool is_in_layer;
	const char *layer;
	int definition;
	bool has_engine_tracks;
	wb_time length;
	wb_clip_track *tracks;
	int track_count;
} wb_clip;

/* ---- Rules, actions and transitions ---- */

/* index is -1 for a key that is only known by its name. */
typedef struct wb_key_ref {
	int index;
	const char *name;
} wb_key_ref;

/* A constant or, if reads_key is set, the value of a key. */
typedef struct wb_operand {
	wbpsm_value constant;
	bool reads_key;
	wb_key_ref key;
} wb_operand;

typedef struct wb_argument {
	const char *name;
	/* Only a class's parameter has a type. If it reads a key, its constant is its default. */
	wbpsm_type type;
	wb_operand operand;
} wb_argument;

typedef enum wb_source {
	WB_FLOAT_KEY,
	WB_BOOL_KEY,
	WB_NAME_KEY,
	WB_INT_KEY,
	WB_STRING_KEY,
	WB_TIME_IN_STATE,
	WB_PROGRESS,
	WB_CURRENT_STATE,
	WB_PREVIOUS_STATE
} wb_source;

typedef enum wb_comparison { WB_EQUAL, WB_NOT_EQUAL, WB_GREATER, WB_GREATER_OR_EQUAL, WB_LESS, WB_LESS_OR_EQUAL } wb_comparison;

typedef struct wb_rule {
	wb_source source;
	wb_comparison comparison;
	int key;
	/* The time in state is in nanoseconds. */
	double number, tolerance;
	const char *text;
} wb_rule;

typedef struct wb_rules {
	wb_rule *items;
	int count;
} wb_rules;

typedef enum wb_verb { WB_SET, WB_ADD, WB_TOGGLE, WB_SEND, WB_ADD_TAG, WB_REMOVE_TAG, WB_CALL, WB_HOLD } wb_verb;

typedef enum wb_recipient { WB_TO_SELF, WB_TO_INSTANCES, WB_TO_PARENT, WB_TO_SIBLINGS, WB_TO_TRACKS } wb_recipient;

typedef struct wb_action {
	wb_verb verb;
	wb_key_ref key;
	wb_operand operand;
	wb_recipient to;
	/* Narrows the recipients to a part, a sibling or a track. */
	const char *address;
	wb_time stagger;
} wb_action;

typedef struct wb_actions {
	wb_action *items;
	int count;
} wb_actions;

typedef enum wb_blend_curve {
	WB_BLEND_LINEAR,
	WB_BLEND_CUBIC,
	WB_BLEND_HERMITE_CUBIC,
	WB_BLEND_SINUSOIDAL,
	WB_BLEND_QUADRATIC_IN_OUT,
	WB_BLEND_CUBIC_IN_OUT,
	WB_BLEND_QUARTIC_IN_OUT,
	WB_BLEND_QUINTIC_IN_OUT,
	WB_BLEND_CIRCULAR_IN,
	WB_BLEND_CIRCULAR_OUT,
	WB_BLEND_CIRCULAR_IN_OUT,
	WB_BLEND_EXP_IN,
	WB_BLEND_EXP_OUT,
	WB_BLEND_EXP_IN_OUT
} wb_blend_curve;

typedef struct wb_blend_style {
	wb_time length;
	wb_blend_curve curve;
	bool keeps_easing;
} wb_blend_style;

typedef struct wb_transition {
	const struct wb_state *to;
	int priority;
	bool is_from_any, is_timed, matches_any;
	const char *event, *tag, *function;
	wb_time delay;
	wb_blend_style blend;
	/* As in the file. It is reported even by a pack that draws no blends. */
	wb_time blend_time;
	wb_rules rules;
	wb_texts required_tags, blocked_tags;
	wb_argument *arguments;
	int argument_count;
	wb_actions actions;
} wb_transition;

/* Transitions in the order in which they are tried. */
typedef struct wb_transitions {
	const wb_transition **items;
	int count;
} wb_transitions;

/* The triggers other than a request. The Timed and Condition transitions are watched: they are tried whenever the machine settles. */
typedef enum wb_trigger { WB_ON_EVENT, WB_ON_FINISH, WB_ON_ENTRY, WB_WATCHED, WB_TRIGGER_COUNT } wb_trigger;

/* ---- States and definitions ---- */

typedef enum wb_play_mode { WB_FORWARD, WB_REVERSE, WB_LOOP, WB_PING_PONG } wb_play_mode;

typedef enum wb_child_mode { WB_CONCURRENT, WB_PAUSE_PARENT, WB_WAIT_FOR_CHILD } wb_child_mode;

/* Animates one property of some parts with a curve. */
typedef struct wb_curve_binding {
	const wb_curve *curve; /* NULL if a linked parameter names none */
	wbpsm_property property;
	int channel;
	double threshold;
	/* For each part in turn, the slot of each of the property's numbers. */
	wb_indexes slots;
	/* The program's curves among which a linked parameter chooses. */
	wb_indexes choices;
} wb_curve_binding;

typedef struct wb_handler {
	const char *event;
	wb_actions actions;
} wb_handler;

typedef struct wb_notify {
	wb_time at;
	bool is_effect;
	const char *tag;
} wb_notify;

typedef struct wb_window {
	wb_time start, end;
	wb_texts tags;
	const char *effect;
} wb_window;

/* The fields of a state that a class's parameter can fill in. */
typedef enum wb_link_field {
	WB_LINK_CLIP,
	WB_LINK_RATE,
	WB_LINK_START_TIME,
	WB_LINK_CONTINUES,
	WB_LINK_RESTORES,
	WB_LINK_INTERRUPT_PRIORITY,
	WB_LINK_TIMER,
	WB_LINK_TIMER_STATE,
	WB_LINK_ENTRY_FUNCTION,
	WB_LINK_EXIT_FUNCTION,
	WB_LINK_ENTRY_CONTEXT,
	WB_LINK_CONTEXT_PRIORITY,
	WB_LINK_EXIT_CONTEXT,
	WB_LINK_RESUMES_CHILD,
	WB_LINK_IS_FINAL,
	WB_LINK_CURVE_DURATION,
	WB_LINK_TAG,
	WB_LINK_DEFERRED_EVENT,
	WB_LINK_HANDLER_EVENT,
	WB_LINK_BINDING_PART,
	WB_LINK_BINDING_CURVE,
	WB_LINK_BINDING_THRESHOLD,
	WB_LINK_NOTIFY_TIME,
	WB_LINK_NOTIFY_TAG,
	WB_LINK_WINDOW_START,
	WB_LINK_WINDOW_END,
	WB_LINK_WINDOW_EFFECT,
	WB_LINK_WINDOW_TAG,
	WB_LINK_ACTION_KEY,
	WB_LINK_ACTION_VALUE,
	WB_LINK_ACTION_ADDRESS,
	WB_LINK_ACTION_STAGGER
} wb_link_field;

/* A field that takes its value, at each entry, from an argument that reads a key. item says which of a list's items has the field.
 * A window's tag and an action have a second index; an action's item is 0 for entry, 1 for exit, and then each handler. */
typedef struct wb_link {
	wb_link_field field;
	int item, inner, argument;
} wb_link;

typedef struct wb_state {
	const char *name;
	int index;
	/* Numbers the definition's conduits from 0. It is -1 for a state. */
	int conduit;
	bool restarts, is_dead_end, is_final;
	int interrupt_priority;

	wb_play_mode play_mode;
	double rate;
	wb_time start_time, curve_duration;
	bool continues, restores;
	const char *clip_name;
	const wb_clip *clip;
	wb_curve_binding *bindings;
	int binding_count;
	/* This follows from the bindings. */
	bool has_changing_curves;

	/* requests holds the state's own Manual transitions, sorted by target, and requests_from_any the any-state ones that enter it. */
	wb_transitions outgoing, requests, requests_from_any, triggered[WB_TRIGGER_COUNT];
	wb_time timer;
	const char *timer_state;
	/* These follow from the two fields above. The timer borrows the blend of the state's first transition to its target. */
	const struct wb_state *timer_target;
	const wb_transition *timer_transition;

	const char *entry_function, *exit_function, *entry_context, *exit_context;
	int context_priority;
	wb_actions on_enter, on_exit;
	wb_texts tags, deferred_events;
	wb_handler *handlers;
	wb_notify *notifies;
	wb_window *windows;
	int handler_count, notify_count, window_count;

	const struct wb_definition *child;
	wb_child_mode child_mode;
	bool resumes_child;

	const char *class_name;
	wb_argument *arguments;
	wb_link *links;
	int argument_count, link_count;
	/* Numbers the program's states that have an argument that reads a key. It is -1 for any other. */
	int linked;
} wb_state;

typedef struct wb_request {
	const char *state;
	bool is_forced;
	int priority;
} wb_request;

typedef enum wb_binding_kind {
	WB_ACTION_BINDING,
	WB_GAMEPLAY_BINDING,
	WB_POINTER_BINDING,
	WB_ACTIVATION_BINDING,
	WB_FOCUS_BINDING
} wb_binding_kind;

/* Makes a request for an input. name is the action, the tag or the part. phase is the trigger event or the pointer event, or else 1 for
 * becoming active or focused and 0 for the opposite. Only a pointer binding has a key. */
typedef struct wb_binding {
	wb_binding_kind kind;
	const char *name;
	int phase;
	wb_request request;
	wb_key_ref key;
	wbpsm_value value;
} wb_binding;

typedef enum wb_direction { WB_FIELD_TO_KEY, WB_KEY_TO_FIELD, WB_TWO_WAY } wb_direction;

typedef struct wb_field_binding {
	int field, key;
	wb_direction direction;
} wb_field_binding;

/* A key with its default, or with the tag that it follows as a text. */
typedef struct wb_key_value {
	wb_key_ref key;
	wbpsm_value value;
} wb_key_value;

typedef struct wb_key_values {
	wb_key_value *items;
	int count;
} wb_key_values;

typedef struct wb_definition {
	int index;
	wb_names state_names;
	wb_state *states;
	const wb_state *initial; /* NULL if there are no states */
	wb_transition *transitions;
	int transition_count;
	wb_transitions from_any[WB_TRIGGER_COUNT];
	/* The rules on time and progress of the transitions out of conduits. */
	wb_rules conduit_rules;
	bool returns_to_rest;
	wb_key_values defaults, tag_keys;
	wb_binding *bindings;
	wb_field_binding *field_bindings;
	int binding_count, field_binding_count;
	/* How many levels of machines it needs, with its own. */
	int depth;
} wb_definition;

/* ---- Programs and their places ---- */

typedef struct wb_field {
	const char *view_model, *name;
	wbpsm_value value;
	bool is_bound;
} wb_field;

/* What a bound property shows for one value. when holds that value as each kind; it has no type for a kind that it cannot be. */
typedef struct wb_case {
	wbpsm_value when[WB_KIND_COUNT];
	double numbers[4];
	const char *text;
	int image;
} wb_case;

/* Makes a property follow a key or a field. One of those two indexes is -1. */
typedef struct wb_property_binding {
	int part;
	wbpsm_property property;
	int key, field;
	int slots[4];
	/* The text around the value. It is empty if the value stands alone. */
	wb_texts format;
	wb_case *cases;
	int case_count;
} wb_property_binding;

typedef struct wb_track_info {
	const char *name;
	const wb_definition *top;
	const wb_state *initial;
	wbpsm_type *key_types;
} wb_track_info;

typedef struct wb_entries {
	wbpsm_entry *items;
	int count;
} wb_entries;

/* The machines of one widget. All the instances that run the same definition on the same widget share a program. */
typedef struct wb_program {
	wb_slot *slots;
	int slot_count, first_step_slot;
	/* The alphas come last in blended_slots, so that R, G and B can be mixed in place first. */
	wb_indexes blended_slots, angle_slots;
	wb_property_binding *property_bindings;
	int property_binding_count;
	wb_track_info *tracks;
	int track_count;
	bool has_widget, is_activatable, has_hold_actions, maps_tags;

	wb_names part_names, keys;
	wb_texts *part_tags;
	bool *key_is_bound;
	wb_field *fields;
	int field_count;
	/* The indexes of Pointer.IsFocused and Pointer.FocusedPart, or -1 if no file names them. */
	int focus_field, focused_part_field;
	wb_texts texts, images;
	/* The condition functions with their answers, and the effects' tags with their cues. The first that matches counts. */
	wb_entries functions, effects;
	wb_clip *clips;
	wb_curve *curves;
	wb_definition *definitions;
	int clip_count, curve_count, definition_count;
	wb_texts listed_names[WBPSM_NAME_LIST_COUNT];

	/* What a running machine needs room for. */
	int max_states, max_windows, max_field_bindings, linked_state_count;
	int tag_room, context_room, resume_room;
	bool defers_events;
} wb_program;

/* The first two fields of every program. */
enum { WB_HOVERED_FIELD, WB_PRESSED_FIELD };

/* Connects a slot to the slot for the same property in an instance inside the widget. */
typedef struct wb_overlap {
	int slot, inner, inner_slot;
} wb_overlap;

/* One instance: the outermost widget, or a nested one. They are listed depth first. */
typedef struct wb_placement {
	const wb_program *program;
	const char *name;
	/* holder is the part that holds the instance, and parent the nearest instance around it that has a machine. Either may be -1.
	 * end is just past the last instance inside this one. */
	int holder, parent, end;
	bool has_machine, is_overlapped;
	/* These give the pack's index for each of the program's parts and images. */
	int *parts, *images;
	double *rest_values;
	/* For each slot, where the screen's pose keeps it, or -1 if a widget around this one decides it. */
	int *pose_indexes;
	wb_key_values exposed_keys;
	wb_overlap *overlaps;
	int overlap_count;
} wb_placement;

/* What the runtime needs of a part, beside its wbpsm_part. */
typedef struct wb_part_look {
	double rest[WB_PART_NUMBERS];
	const char *rest_text;
	int rest_image;
	/* For each property, where the screen's pose keeps its first number or its text, or -1 if it never changes. */
	int pose_indexes[WBPSM_PROPERTY_COUNT];
	bool holds_machine;
} wb_part_look;

/* ---- Boxes, for a game with no UI toolkit ---- */

typedef enum wb_clipping { WB_INHERITS_CLIP, WB_CLIPS, WB_CLIPS_ALONE } wb_clipping;

typedef enum wb_navigation_rule { WB_ESCAPE, WB_EXPLICIT, WB_WRAP, WB_STOP } wb_navigation_rule;

typedef struct wb_navigation {
	wbpsm_direction direction;
	wb_navigation_rule rule;
	int target; /* the part that an explicit rule names, or -1 */
} wb_navigation;

/* What a part's drawing can depend on, beside its colours. A sum of these is a variant. */
enum { WB_IF_HOVERED = 1, WB_IF_PRESSED = 2, WB_IF_DISABLED = 4, WB_IF_CHECKED = 8, WB_IF_FULL = 16, WB_IF_PICTURED = 32 };

/* What multiplies the colour of a stencil. */
typedef enum wb_tinting { WB_BY_INHERITED, WB_BY_TINT, WB_BY_BACKGROUND, WB_BY_CONTENT, WB_AS_FOCUS_RING } wb_tinting;

/* A command as a part draws it in its own space, before any tint. The pack writer gets these from the editor's own drawing. */
typedef struct wb_stencil {
	wbpsm_command command;
	/* Has the bit 1 << variant for each variant in which it is drawn. */
	uint64_t variants;
	wb_tinting tinting;
	bool shows_pose_image, is_clipped;
	/* What each whole Percent adds to the command's rectangle, and to its clip. */
	double rect_growth[4], clip_growth[4];
} wb_stencil;

/* How a part is drawn, how it passes on its look, and how it takes the pointer and the focus. */
typedef struct wb_part_box {
	/* A child of a switcher shows while the switcher's index is in this range. */
	bool is_page;
	int first_page, last_page;
	wb_clipping clipping;
	bool tints_children, has_disabled_brush;
	/* Whether the pointer stops at the part while it has no image, and while it has one. */
	bool stops_pointer[2];
	/* A nested widget that refuses the focus does not stand in for its one control. */
	bool is_nested, takes_focus, refuses_focus;
	wb_navigation *rules;
	int rule_count;
	/* The sum of the conditions on which the stencils depend. */
	int conditions;
	wb_stencil *stencils;
	int stencil_count;
} wb_part_box;

/* ---- Timelines ---- */

typedef struct wb_section {
	double frame;
	int row;
	bool sweeps;
	wb_request request;
	wb_indexes tracks;
} wb_section;

typedef struct wb_timeline_clip {
	const wb_clip *clip;
	/* These are in frames. */
	double start, duration, blend_in, blend_out;
	double rate;
	bool loops, moves_root;
	/* The slots that the clip animates, in rising order, and the clip's track for each. */
	wb_indexes slots;
	const wb_clip_track **tracks;
} wb_timeline_clip;

/* The clips that mix with each other by weight. A later layer goes on top. */
typedef struct wb_timeline_layer {
	wb_timeline_clip *clips;
	int clip_count;
} wb_timeline_layer;

struct wbpsm_pack {
	wbpsm_pack_info info;
	wb_arena arena;
	wb_names texts;
	wb_texts images;
	wb_channel *easings;
	wb_program *programs;
	wb_placement *placements;
	wb_part_look *looks;
	wb_part_box *boxes;
	int easing_count, program_count;
	/* The size of a screen's pose. */
	int pose_number_count, pose_text_count;
	/* What a screen needs room for. */
	int pending_room, delayed_room, max_conduits, max_arguments, longest_value;
	wb_section *sections;
	wb_timeline_layer *layers;
	int section_count, layer_count, max_layer_size;
};

/* ---- wbpsm_curve.c ---- */

double wb_sample_channel(const wb_channel *channel, double time);
double wb_sample_track(const wb_clip_track *track, double seconds);
/* Samples at least the channels from first up to end. */
void wb_sample_curve(const wb_curve *curve, double time, int first, int end, double sample[4]);
double wb_ease(wb_blend_curve curve, double x);

/* ---- wbpsm_lookup.c ---- */

const wb_state *wb_find_state(const wb_definition *definition, const char *name);
/* Returns the index of one of the program's own parts, or -1. No name means the root. */
int wb_find_own_part(const wb_program *program, const char *name);
/* Reports whether a part is the one that a name selects, or has the tag of a name such as "#Deco". */
bool wb_selects_part(const wb_program *program, const char *name, int part);
/* Returns the index of an item in a rising list, or -1. */
int wb_search_indexes(const int *items, int count, int wanted);
bool wb_part_is_inside(const wbpsm_pack *pack, int inner, int outer);

/* ---- wbpsm_class.c ---- */

/* Works out the fields of a state that follow from its others. */
void wb_complete_state(const wb_definition *definition, wb_state *state);
/* Reports whether the state has the item that a link names. */
bool wb_link_is_valid(const wb_program *program, const wb_state *state, const wb_link *link);

#endif
