/* wbpsm.h: runs the state machines of a pack, as the wbpsm editor does.
 *
 *     wbpsm_pack *pack = wbpsm_load(bytes, size, NULL, NULL);
 *     wbpsm_screen *screen = wbpsm_create(pack, NULL);
 *     wbpsm_start(wbpsm_root(screen));
 *     wbpsm_go_to(wbpsm_root(screen), "Hover");        // pass on inputs as they arrive
 *     wbpsm_tick(screen, seconds);                     // and for each frame:
 *     while (wbpsm_next_change(screen, &change)) apply_to_my_widget(&change);
 *
 * The runtime has no global variables, and reads no clock or file. Any number of threads may share a pack. Use a screen from one
 * thread at a time.
 *
 * Texts are UTF-8. Case never matters in a name, and NULL, "" and "None" all mean no name. The runtime copies any text that it keeps.
 * A text that it returns is valid until the next input, tick or reload of that screen; one from a pack lasts as long as the pack.
 * Times are in seconds.
 */
#ifndef WBPSM_H
#define WBPSM_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Define this as an export attribute to build the runtime into a shared library. */
#ifndef WBPSM_API
#define WBPSM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Packs ---- */

/* The version of the pack format that this runtime reads. */
#define WBPSM_PACK_VERSION 1
/* The first bytes of a pack hold a hash of the rest, so a game need only read these to notice that its file has changed. */
#define WBPSM_PACK_HEADER_SIZE 20

typedef struct wbpsm_pack wbpsm_pack;

/* The host's allocator. allocate returns memory that is aligned as malloc's is, or NULL. */
typedef struct wbpsm_allocator {
	void *(*allocate)(void *user, size_t size);
	void (*release)(void *user, void *memory);
	void *user;
} wbpsm_allocator;

/* Why a pack could not be loaded: a sentence, and the offset of the byte at which the fault was found. */
typedef struct wbpsm_error {
	const char *message;
	size_t offset;
} wbpsm_error;

/* Loads a pack, or returns NULL. The bytes are not needed afterwards. The pack and its screens use the allocator or, given NULL, malloc.
 * error may be NULL. */
WBPSM_API wbpsm_pack *wbpsm_load(const void *bytes, size_t size, const wbpsm_allocator *allocator, wbpsm_error *error);

/* Frees a pack. Destroy or reload its screens first. */
WBPSM_API void wbpsm_unload(wbpsm_pack *pack);

/* The properties of a part that can be animated. The comments give the numbers that each has, if it has not just one. */
typedef enum wbpsm_property {
	WBPSM_RENDER_OPACITY,
	WBPSM_RENDER_ANGLE,       /* degrees, clockwise */
	WBPSM_RENDER_TRANSLATION, /* x, y */
	WBPSM_RENDER_SCALE,       /* x, y */
	WBPSM_RENDER_SHEAR,       /* x, y, in degrees */
	WBPSM_RENDER_PIVOT,       /* x, y, as fractions of the size */
	WBPSM_COLOR,              /* linear r, g, b, a */
	WBPSM_VISIBILITY,         /* 0 or 1 */
	WBPSM_COLLAPSED,          /* 1 if the part takes no room while it is not visible */
	WBPSM_HIT_TEST,           /* a wbpsm_hit_test */
	WBPSM_IS_ENABLED,         /* 0 or 1 */
	WBPSM_BACKGROUND_COLOR,   /* linear r, g, b, a */
	WBPSM_CONTENT_COLOR,      /* linear r, g, b, a */
	WBPSM_PERCENT,
	WBPSM_IS_CHECKED, /* 0 or 1 */
	WBPSM_BLUR_STRENGTH,
	WBPSM_ACTIVE_WIDGET_INDEX,
	WBPSM_SCROLL_OFFSET,
	WBPSM_MIN_DESIRED_SIZE, /* width, height */
	WBPSM_MAX_DESIRED_SIZE, /* width, height */
	WBPSM_SIZE,             /* width, height */
	WBPSM_OFFSETS,          /* left, top, right, bottom */
	WBPSM_PADDING,          /* left, top, right, bottom */
	WBPSM_TEXT,             /* a text */
	WBPSM_IMAGE,            /* a text: the image's reference */
	WBPSM_PROPERTY_COUNT
} wbpsm_property;

typedef enum wbpsm_hit_test { WBPSM_HIT_TESTABLE, WBPSM_HIT_TEST_INVISIBLE, WBPSM_SELF_HIT_TEST_INVISIBLE } wbpsm_hit_test;

/* Returns a property's name in files, such as "RenderScale", and how many numbers it has. */
WBPSM_API const char *wbpsm_property_name(wbpsm_property property);
WBPSM_API int wbpsm_property_size(wbpsm_property property);

/* One part of the widget. A part of a nested widget is named after the part that holds it: "Card2/Title", or "Shelf/1/Title" in a list. */
typedef struct wbpsm_part {
	const char *name;
	const char *class_name; /* such as "TextBlock" */
	int parent;             /* an index of the parts, which is lower than this part's, or -1 for the root */
	/* Where layout puts the part at the design size, before render transforms, from the root's corner. A part that is collapsed at rest,
	 * or on a hidden page, has the box that it gets when it is shown. */
	double x, y, width, height;
	double scale;      /* how much the scale boxes around it have enlarged it; the box includes this */
	uint32_t animated; /* has the bit 1 << property for each property that a clip, a curve or a binding names */
} wbpsm_part;

/* An image or a font. A PNG, JPEG, TTF or OTF file is in the pack as it is, once. Any other has only its name: an Unreal asset its object
 * path, and one of the editor's own fonts a file name such as "Roboto-Bold.ttf". */
typedef struct wbpsm_asset {
	const char *name;
	const char *typeface; /* of an Unreal font */
	bool is_font;
	int width, height; /* of an image, in pixels */
	const void *bytes;
	size_t size; /* 0 if the pack does not hold the file */
} wbpsm_asset;

typedef struct wbpsm_pack_info {
	const char *name; /* the name of the file that was packed, such as "Button.wbpsm.json" */
	uint64_t id;      /* a hash of the pack's bytes */
	int part_count;   /* each part comes before its children */
	const wbpsm_part *parts;
	const int *drawing_order; /* the indexes of all the parts, from back to front */
	int instance_count;       /* the outermost widget, which is instance 0, and the nested widgets that have a machine or bindings */
	int asset_count;
	const wbpsm_asset *assets;
	const int *image_assets; /* the index of the asset for each image of a wbpsm_part_value */
	bool is_group;
	bool is_format_1;       /* no part has a class, a slot or a text style that is newer than version 1 of the files */
	bool follows_game_time; /* tick it with the game's time, which pauses and slows, and not with real time */
	double frame_rate;      /* of a timeline; 0 for any other pack */
	double last_frame;
} wbpsm_pack_info;

WBPSM_API const wbpsm_pack_info *wbpsm_info(const wbpsm_pack *pack);

/* Returns the index of the first part with a name, or -1. No name means the root. */
WBPSM_API int wbpsm_find_part(const wbpsm_pack *pack, const char *name);

/* The value of one property of one part: its numbers or, for WBPSM_TEXT and WBPSM_IMAGE, its text. */
typedef struct wbpsm_part_value {
	int part;
	const char *part_name;
	wbpsm_property property;
	double numbers[4];
	const char *text;
	int image; /* for WBPSM_IMAGE, an index of the pack's images, or -1; two files can give different images the same reference */
} wbpsm_part_value;

/* Returns the reference of one of the pack's images, or NULL past the last. A host can load them all in advance. */
WBPSM_API const char *wbpsm_image(const wbpsm_pack *pack, int index);

/* Returns what a property is while nothing animates it. */
WBPSM_API wbpsm_part_value wbpsm_rest_value(const wbpsm_pack *pack, int part, wbpsm_property property);

/* The lists of names that an instance's machines use, with which a host connects them to its own objects. */
typedef enum wbpsm_name_list {
	WBPSM_STATES,         /* those of the top machines, without conduits */
	WBPSM_TRACKS,         /* a definition has one track, with no name */
	WBPSM_INPUT_ACTIONS,  /* as the files spell them: an object path or a bare name */
	WBPSM_INPUT_CONTEXTS, /* likewise */
	WBPSM_POINTER_PARTS,  /* the parts that pointer bindings name, with each "#Tag" resolved */
	WBPSM_NAME_LIST_COUNT
} wbpsm_name_list;

/* Returns the name at an index of one of an instance's lists, or NULL past its end. */
WBPSM_API const char *wbpsm_listed_name(const wbpsm_pack *pack, int instance, wbpsm_name_list list, int index);

/* Returns the index of the part that holds an instance, or -1 for instance 0. */
WBPSM_API int wbpsm_instance_part(const wbpsm_pack *pack, int instance);

/* ---- Values ---- */

typedef enum wbpsm_type { WBPSM_NO_TYPE, WBPSM_FLOAT, WBPSM_BOOL, WBPSM_NAME, WBPSM_INT, WBPSM_STRING, WBPSM_OBJECT } wbpsm_type;

/* The value of a key or of a view model's field. A bool is the number 0 or 1, and an object is its path. The text of a value that the
 * runtime returns is never NULL. */
typedef struct wbpsm_value {
	wbpsm_type type;
	double number;
	const char *text;
} wbpsm_value;

WBPSM_API wbpsm_value wbpsm_number(double number);
WBPSM_API wbpsm_value wbpsm_bool(bool value);
WBPSM_API wbpsm_value wbpsm_text(const char *text);

/* Compares two names as the runtime does. */
WBPSM_API bool wbpsm_same_name(const char *a, const char *b);

typedef struct wbpsm_entry {
	const char *name;
	wbpsm_value value;
} wbpsm_entry;

/* ---- Screens and machines ---- */

/* One running copy of a pack: the outermost widget and the widgets that are nested in it. */
typedef struct wbpsm_screen wbpsm_screen;

/* A handle to some of a screen's machines. Pass it by value. The root's handle addresses the top machine or, in a group, every track:
 * inputs go to each track in order, and queries to the first. A handle to something that does not exist ignores inputs. */
typedef struct wbpsm_machine {
	wbpsm_screen *screen;
	int instance, track, child;
} wbpsm_machine;

/* Why a request was refused. */
typedef enum wbpsm_outcome {
	WBPSM_TAKEN,
	WBPSM_NOT_RUNNING,
	WBPSM_UNKNOWN_STATE,
	WBPSM_ALREADY_IN_STATE,
	WBPSM_PRIORITY,
	WBPSM_WAITING_FOR_CHILD,
	WBPSM_NO_TRANSITION,
	WBPSM_RULES_FAILED,
	WBPSM_TAGS_FAILED,
	WBPSM_CONDITION_FAILED,
	WBPSM_GUARD_REFUSED,
	WBPSM_NO_HISTORY,
	WBPSM_POSTPONED, /* a callback made the request, which runs after the current change */
	WBPSM_DROPPED    /* it came during a runaway */
} wbpsm_outcome;

/* Returns the name that the editor gives to a refusal, such as "RulesFailed", or "" for WBPSM_TAKEN. */
WBPSM_API const char *wbpsm_outcome_name(wbpsm_outcome outcome);

/* Why a state was left or entered. */
typedef enum wbpsm_cause {
	WBPSM_NO_CAUSE,
	WBPSM_CAUSE_START,
	WBPSM_CAUSE_REQUEST,
	WBPSM_CAUSE_BACK,
	WBPSM_CAUSE_EVENT,
	WBPSM_CAUSE_TIMEOUT,
	WBPSM_CAUSE_FINISH,
	WBPSM_CAUSE_CONDITION,
	WBPSM_CAUSE_AUTO,
	WBPSM_CAUSE_PARENT,
	WBPSM_CAUSE_STOP,
	WBPSM_CAUSE_RESTORE
} wbpsm_cause;

/* What an event reports. Each comment names the fields that the kind sets, beyond those that identify the machine. */
typedef enum wbpsm_event_kind {
	WBPSM_TRANSITION_BEGIN,   /* from, to, cause, seconds (the blend), tag (the transition's); name is the event that caused it */
	WBPSM_STATE_EXITED,       /* cause; name is the event that caused it */
	WBPSM_STATE_ENTERING,     /* the state has become current, and nothing of its entry has run yet */
	WBPSM_STATE_CHANGED,      /* from, to, cause, tag */
	WBPSM_STATE_ENTERED,      /* the entry is complete, its child's too */
	WBPSM_STATE_FINISHED,     /* the playback has ended, and any child that the state waits for is done */
	WBPSM_TRANSITION_BLOCKED, /* from, to, outcome */
	WBPSM_BLACKBOARD_CHANGED, /* the key name has a new value */
	WBPSM_FUNCTION_CALLED,    /* call the function name: an entry function, an exit function or a Call action */
	WBPSM_NOTIFY_FIRED,       /* a notify has fired the gameplay event name */
	WBPSM_EFFECT_PLAYED,      /* play the cue name, for the effect tag */
	WBPSM_EFFECT_UNANSWERED,  /* no bank has a cue for the effect tag */
	WBPSM_EVENT_DEFERRED,     /* name */
	WBPSM_EVENT_DROPPED,      /* name: a deferred or staggered event made room for a newer one */
	WBPSM_EVENT_HANDLED,      /* name, seconds (the event's age) */
	WBPSM_EVENT_IGNORED,      /* name */
	WBPSM_RUNAWAY,            /* changes looped without time passing, and were halted */
	WBPSM_WARNING,            /* name is the message */
	WBPSM_TRANSITION_END,     /* from, to, cause, tag, interrupted */
	WBPSM_EVENT_SENT          /* an action sends the event name to other tracks or widgets */
} wbpsm_event_kind;

/* Something that a machine did. A text that does not apply is "". */
typedef struct wbpsm_event {
	wbpsm_event_kind kind;
	wbpsm_machine machine; /* the instance and the track; depth is 0 for its top machine, 1 for that machine's child, and so on */
	int depth;
	const char *state;       /* that machine's current state */
	const char *state_class; /* that state's class */
	const char *from, *to, *name, *tag;
	wbpsm_cause cause;
	wbpsm_outcome outcome;
	wbpsm_value value;
	double seconds;
	bool interrupted;
} wbpsm_event;

/* The host's side of a screen. Any field may be NULL. A callback may query its screen and give it inputs: a request, an event or a
 * restart then waits until the current change is complete. It must not tick, reload or destroy the screen. */
typedef struct wbpsm_callbacks {
	void *user;
	void (*event)(void *user, const wbpsm_event *event);
	/* Answers a transition's condition function. To leave the answer to wbpsm_set_function and the widget's file, return usual. */
	bool (*condition)(void *user, wbpsm_machine machine, const char *name, const wbpsm_entry *arguments, int count, bool usual);
	/* Can refuse any change of state but a restore. */
	bool (*guard)(void *user, wbpsm_machine machine, const char *from, const char *to);
	/* Receives the screen's recording, a piece at a time. Append it to a file named NAME.wbprec, and flush that once a frame, and the
	 * editor's Debugger can follow it. Leave this NULL in a released game. */
	void (*record)(void *user, const char *bytes, size_t size);
} wbpsm_callbacks;

/* Returns a screen that has not started, or NULL if there is no memory. This allocates what ticks and poses need. Afterwards,
 * only an input allocates, and only for a text or a name that is new to the screen. A tick allocates in these rare cases:
 * - more events wait at one instant than a few changes of each machine can send, as in a runaway;
 * - an action or a class takes the name of a key, a tag or a context from a key, and more than a few such names pile up;
 * - a class's parameter turns a number into a text. */
WBPSM_API wbpsm_screen *wbpsm_create(const wbpsm_pack *pack, const wbpsm_callbacks *callbacks);

/* Frees a screen, without leaving its states. Call wbpsm_stop first if their exit functions should run. */
WBPSM_API void wbpsm_destroy(wbpsm_screen *screen);

/* Switches a screen to another version of its pack. Each machine keeps its state, clock, history and blackboard; one whose state no
 * longer exists starts again. Afterwards the old pack can be unloaded. Parts, instances and tracks may have new indexes, so find them
 * and all handles but the root's again. It returns false, and changes nothing, from a callback or if there is no memory. */
WBPSM_API bool wbpsm_reload(wbpsm_screen *screen, const wbpsm_pack *pack);

WBPSM_API const wbpsm_pack *wbpsm_pack_of(const wbpsm_screen *screen);

WBPSM_API wbpsm_machine wbpsm_root(wbpsm_screen *screen);
WBPSM_API wbpsm_machine wbpsm_instance_at(wbpsm_screen *screen, int instance);
/* Addresses a nested widget by the part that holds it: "Card2", "Shelf/1" or "Row/Card2". */
WBPSM_API wbpsm_machine wbpsm_instance(wbpsm_machine machine, const char *name);
WBPSM_API wbpsm_machine wbpsm_track(wbpsm_machine machine, const char *name);
/* Addresses the machine that runs beneath a state, whenever that state is current. Only requests go to the child; other inputs go to
 * its top machine. */
WBPSM_API wbpsm_machine wbpsm_child(wbpsm_machine machine, const char *state);
/* Reports whether the handle's instance and track exist. */
WBPSM_API bool wbpsm_exists(wbpsm_machine machine);

/* These apply to the addressed widget and to those nested in it. Recycling stops, empties the blackboard, history, tags, statistics and
 * pose, and starts. */
WBPSM_API void wbpsm_start(wbpsm_machine machine);
WBPSM_API void wbpsm_stop(wbpsm_machine machine);
WBPSM_API void wbpsm_recycle(wbpsm_machine machine);

/* Makes the top machine, or a group's first track, start in another state. It returns false if there is no such state. */
WBPSM_API bool wbpsm_set_initial_state(wbpsm_screen *screen, const char *state);

/* ---- Each frame ---- */

/* Lets time pass, and moves the playhead of a timeline. It returns false for a time that is negative or not finite, from a callback, if
 * the tick stopped early because it needed over a million changes, and if an input since the last tick was lost for lack of memory. */
WBPSM_API bool wbpsm_tick(wbpsm_screen *screen, double seconds);

#define WBPSM_NEVER DBL_MAX

/* Returns how long the screen can go without a tick: 0 while it animates or has an input to act on, and WBPSM_NEVER if only an input can
 * change it. A host that skips ticks must pass on the time that it skipped before the next input. */
WBPSM_API double wbpsm_next_tick(const wbpsm_screen *screen);

/* Returns the next property whose value differs from when it was last returned or, the first time, from its rest value. Call it until it
 * returns false. */
WBPSM_API bool wbpsm_next_change(wbpsm_screen *screen, wbpsm_part_value *change);

/* Returns the value that any property has now. */
WBPSM_API wbpsm_part_value wbpsm_current_value(wbpsm_screen *screen, int part, wbpsm_property property);

/* A clip that a state or a timeline is playing. The pose already includes it. A host needs it only for the tracks that wbpsm cannot
 * play, such as sounds and materials. */
typedef struct wbpsm_playing_clip {
	int instance;
	const char *name;
	const char *layer; /* the clip layer that it comes from, or "" */
	bool is_own;       /* it belongs to the definition, and not to the widget */
	bool has_engine_tracks;
	uint32_t playback; /* differs for each entry into a state, so that a restart can be told from a loop */
	double position, length;
	double rate; /* negative while it plays backward, and 0 once it has ended or while it is paused */
	bool loops;  /* it never ends: it starts again or, if it also ping-pongs, turns round */
	bool ping_pongs;
	bool is_on_timeline;
	double weight; /* below 1 while a timeline blends it in or out */
} wbpsm_playing_clip;

/* Fills in as many clips as there is room for, and returns how many there are. */
WBPSM_API int wbpsm_playing_clips(const wbpsm_screen *screen, wbpsm_playing_clip *clips, int room);

/* Move the playhead of a timeline's pack. Playing fires every section that it passes; seeking lets a row that does not sweep fire only
 * the last. To reach an earlier frame, both begin again from the start. */
WBPSM_API bool wbpsm_play_to_frame(wbpsm_screen *screen, double frame);
WBPSM_API bool wbpsm_seek_to_frame(wbpsm_screen *screen, double frame);
WBPSM_API double wbpsm_frame(const wbpsm_screen *screen);

/* ---- Inputs ---- */

WBPSM_API wbpsm_outcome wbpsm_go_to(wbpsm_machine machine, const char *state);
/* Skips the transitions and their rules. The priority must reach the current state's interrupt priority. */
WBPSM_API wbpsm_outcome wbpsm_force(wbpsm_machine machine, const char *state, int priority);
WBPSM_API wbpsm_outcome wbpsm_go_back(wbpsm_machine machine);
/* Keeps a request until the playback finishes or completes a cycle. No name cancels it. */
WBPSM_API void wbpsm_queue(wbpsm_machine machine, const char *state);
WBPSM_API void wbpsm_send(wbpsm_machine machine, const char *event);

typedef enum wbpsm_trigger_event {
	WBPSM_TRIGGERED,
	WBPSM_STARTED,
	WBPSM_ONGOING,
	WBPSM_CANCELED,
	WBPSM_COMPLETED,
	WBPSM_NO_TRIGGER_EVENT
} wbpsm_trigger_event;

typedef enum wbpsm_pointer_event { WBPSM_POINTER_ENTER, WBPSM_POINTER_LEAVE, WBPSM_POINTER_DOWN, WBPSM_POINTER_UP } wbpsm_pointer_event;

/* These return how many bindings matched. An action is matched by its asset name. */
WBPSM_API int wbpsm_input_action(wbpsm_machine machine, const char *action, wbpsm_trigger_event phase);
WBPSM_API int wbpsm_gameplay_event(wbpsm_machine machine, const char *tag);
/* Reports a pointer event on up to 128 parts, such as a label and the button around it. Nested widgets get it too. */
WBPSM_API int wbpsm_pointer(wbpsm_machine machine, wbpsm_pointer_event event, const char *const *parts, int count);
/* The same for a pointer that enters or leaves parts while it stays on the widget: only the bindings that name one of them match. */
WBPSM_API int wbpsm_pointer_within(wbpsm_machine machine, wbpsm_pointer_event event, const char *const *parts, int count);

/* Say which part the pointer is on, or -1 for none, and whether its button is down. They work out the calls of wbpsm_pointer, as the
 * editor's preview does: a release away from the pressed part is not a click. */
WBPSM_API void wbpsm_move_pointer(wbpsm_screen *screen, int part);
WBPSM_API void wbpsm_press_pointer(wbpsm_screen *screen, bool is_down);

/* Reports that a CommonUI widget was activated or deactivated. */
WBPSM_API void wbpsm_activate(wbpsm_machine machine, bool is_active);

/* The inputs below only store something. Transitions that watch it are tried at the next tick or request. */

WBPSM_API void wbpsm_set(wbpsm_machine machine, const char *key, wbpsm_value value);
WBPSM_API void wbpsm_clear_blackboard(wbpsm_machine machine);
WBPSM_API void wbpsm_set_field(wbpsm_machine machine, const char *view_model, const char *field, wbpsm_value value);
WBPSM_API void wbpsm_set_function(wbpsm_machine machine, const char *name, bool answer);
WBPSM_API void wbpsm_add_tag(wbpsm_machine machine, const char *tag);
WBPSM_API void wbpsm_remove_tag(wbpsm_machine machine, const char *tag);
WBPSM_API void wbpsm_set_focus(wbpsm_machine machine, bool has_focus);
WBPSM_API void wbpsm_focus_part(wbpsm_machine machine, const char *part);
/* Freezes the pose for 0.3 s at most, while clocks keep running. */
WBPSM_API void wbpsm_hold(wbpsm_machine machine, double seconds);
WBPSM_API void wbpsm_link_layer(wbpsm_machine machine, const char *layer);
WBPSM_API void wbpsm_unlink_layer(wbpsm_machine machine, const char *layer);

/* ---- Queries ---- */

/* These return "" if there is none. */
WBPSM_API const char *wbpsm_state(wbpsm_machine machine);
WBPSM_API const char *wbpsm_previous_state(wbpsm_machine machine);
WBPSM_API const char *wbpsm_queued_state(wbpsm_machine machine);
WBPSM_API const char *wbpsm_instance_name(wbpsm_machine machine);
WBPSM_API const char *wbpsm_track_name(wbpsm_machine machine);
WBPSM_API const char *wbpsm_focused_part(const wbpsm_screen *screen);

WBPSM_API double wbpsm_time(const wbpsm_screen *screen);
WBPSM_API double wbpsm_time_in_state(wbpsm_machine machine);
WBPSM_API double wbpsm_progress(wbpsm_machine machine);
/* Returns the outcome that wbpsm_go_to would have. It does call the condition and guard callbacks. */
WBPSM_API wbpsm_outcome wbpsm_check(wbpsm_machine machine, const char *state);
WBPSM_API wbpsm_value wbpsm_get(wbpsm_machine machine, const char *key);
WBPSM_API bool wbpsm_has_tag(wbpsm_machine machine, const char *tag);
/* Returns the value that a parameter of the current state's class had at the entry. */
WBPSM_API wbpsm_value wbpsm_parameter(wbpsm_machine machine, const char *name);

/* These list things by an index from 0, and return NULL or false past the last. */

/* The current state, and then that of each running child. */
WBPSM_API const char *wbpsm_active_state(wbpsm_machine machine, int index);
/* The last 32 states that were left, the oldest first. */
WBPSM_API const char *wbpsm_history(wbpsm_machine machine, int index);
/* The held tags, sorted, each once. */
WBPSM_API const char *wbpsm_tag(wbpsm_machine machine, int index);
/* The mapping contexts that states have added, as the files spell them, from the highest priority down. priority may be NULL. */
WBPSM_API const char *wbpsm_input_context(wbpsm_machine machine, int index, int *priority);
/* The keys that are declared or have been written. */
WBPSM_API bool wbpsm_key(wbpsm_machine machine, int index, wbpsm_entry *key);
/* The view models' fields that the files name or the host has written. One that has no value yet has no type. */
WBPSM_API bool wbpsm_field(wbpsm_machine machine, int index, const char **view_model, wbpsm_entry *field);

typedef struct wbpsm_state_stats {
	const char *state;
	int entries;
	double seconds;
} wbpsm_state_stats;

/* Every state of the addressed machine, with how often and how long it has been current. */
WBPSM_API bool wbpsm_stats_of_state(wbpsm_machine machine, int index, wbpsm_state_stats *stats);
WBPSM_API int wbpsm_transition_count(wbpsm_machine machine);
WBPSM_API int wbpsm_blocked_count(wbpsm_machine machine);

/* ---- For a game with no UI toolkit ----
 *
 * These work on the parts' boxes at the design size, which never change. Points are in those units, from the root's corner. */

/* Maps (x, y) to (xx * x + xy * y + x0, yx * x + yy * y + y0). */
typedef struct wbpsm_matrix {
	double xx, xy, x0, yx, yy, y0;
} wbpsm_matrix;

/* A part in the current pose, with all that it inherits from the parts around it. */
typedef struct wbpsm_placed {
	wbpsm_matrix matrix; /* from the part's own space, in which its box reaches from (0, 0) to (width, height) */
	double width, height;
	double tint[4]; /* linear r, g, b, a: the product of the colours and opacities */
	int clip;       /* the part itself or the nearest part around it that clips, or -1 */
	bool is_shown, is_enabled;
} wbpsm_placed;

/* Returns NULL if there is no such part. The result is valid until the next input, tick or reload. */
WBPSM_API const wbpsm_placed *wbpsm_place(wbpsm_screen *screen, int part);

/* Reports whether a part and those around it are visible, and on the pages that their switchers show. Opacity does not count. */
WBPSM_API bool wbpsm_is_shown(wbpsm_screen *screen, int part);

/* Returns the frontmost part that the pointer can reach at a point, or -1. */
WBPSM_API int wbpsm_part_at(wbpsm_screen *screen, double x, double y);

/* Says where the mouse is. Call it for each frame, since parts can move under a pointer that is still. The pointer passes through text
 * and through panels that paint nothing, so it can be on several parts. When it leaves the window, call wbpsm_move_pointer with -1. */
WBPSM_API void wbpsm_hover_at(wbpsm_screen *screen, double x, double y);
/* Presses or releases the mouse's button or, without wbpsm_hover_at, a finger. The mouse also moves the focus to what it presses. */
WBPSM_API void wbpsm_press_at(wbpsm_screen *screen, double x, double y, bool is_down);

typedef enum wbpsm_direction { WBPSM_LEFT, WBPSM_RIGHT, WBPSM_UP, WBPSM_DOWN, WBPSM_NEXT, WBPSM_PREVIOUS } wbpsm_direction;

/* Moves the focus as an arrow key, Tab or Shift+Tab does, and cancels any press. It returns the part that then has the focus, or -1. */
WBPSM_API int wbpsm_navigate(wbpsm_screen *screen, wbpsm_direction direction);
/* Returns the nearest part, at or around one, on which the focus can stop, or -1. A nested widget with one control is a single stop. */
WBPSM_API int wbpsm_stop_around(wbpsm_screen *screen, int part);
/* Presses or releases the part that has the focus, as Enter does. */
WBPSM_API void wbpsm_press_focused(wbpsm_screen *screen, bool is_down);

typedef enum wbpsm_text_case { WBPSM_AS_WRITTEN, WBPSM_UPPER_CASE, WBPSM_LOWER_CASE } wbpsm_text_case;

/* How to set a text in its command's rectangle. The lines form a block, which is as wide as the widest, or else min_width. */
typedef struct wbpsm_text_style {
	double size;                  /* the length of an em */
	double letter_spacing;        /* the extra gap after each letter */
	double line_height, baseline; /* the baseline is measured from the top of its line */
	double wrap_width;            /* 0 if only a newline ends a line */
	double min_width;
	double anchor[2];     /* the shares of the rectangle's spare room that lie left of the block, and above it */
	double justification; /* the share of the block's spare room that lies left of a line */
	double shadow_offset[2];
	wbpsm_text_case letter_case;
	bool has_ellipsis; /* what does not fit the rectangle ends in an ellipsis */
} wbpsm_text_style;

/* Each comment names the fields that the kind uses, beyond those that every command has. */
typedef enum wbpsm_command_kind {
	WBPSM_DRAW_BOX,        /* radii, outline_width, outline_color; the outline lies inside the edge, in place of the fill */
	WBPSM_DRAW_IMAGE,      /* asset, radii, tiles, mirrors; a tile has the asset's size */
	WBPSM_DRAW_NINE_SLICE, /* asset, margin, is_hollow; where two opposite margins do not fit, each takes half of the rectangle */
	WBPSM_DRAW_TEXT,       /* asset, text, text_style, shadow_color, outline_width, outline_color */
	WBPSM_DRAW_BLUR        /* radii, blur; it blurs what has been drawn so far */
} wbpsm_command_kind;

/* One thing to draw. A rectangle is left, top, right and bottom. A colour is linear r, g, b and a, and may exceed 1. */
typedef struct wbpsm_command {
	wbpsm_command_kind kind;
	int part;
	wbpsm_matrix matrix; /* maps rect, and every other length but the clip */
	double rect[4];
	double clip[4]; /* nothing is drawn outside this; for a clip that is turned, it is the box around that */
	double color[4];

	double radii[4]; /* clockwise from the top left; none exceeds half of the shorter side */
	double outline_width, outline_color[4];
	int asset;                 /* an index of the pack's assets, or -1 */
	bool tiles[2], mirrors[2]; /* across, and down */
	double margin[4];          /* the fractions of the image that keep their size */
	bool is_hollow;            /* leave out the middle slice, and repeat the sides instead of stretching them */
	const char *text;
	wbpsm_text_style text_style;
	double shadow_color[4];
	double blur; /* the standard deviation of a Gaussian blur */
} wbpsm_command;

/* Calls a function with each thing to draw, from back to front: the brushes as they are hovered, pressed, checked or disabled, bars,
 * sliders, texts and the focus ring. The function must not give the screen inputs. */
WBPSM_API void wbpsm_draw(wbpsm_screen *screen, void (*draw)(void *user, const wbpsm_command *command), void *user);

/* ---- Snapshots ---- */

/* A track's state and blackboard. It is plain data, which a game can write to its save file and build again. */
typedef struct wbpsm_snapshot {
	const char *instance; /* "" for the widget itself, or a nested widget's name as wbpsm_instance takes it */
	const char *state;
	int key_count;
	const wbpsm_entry *keys;
	int nested_count; /* the nested widgets at any depth, which have none of their own */
	const struct wbpsm_snapshot *nested;
} wbpsm_snapshot;

/* Returns a snapshot of the first addressed track, or NULL if there is no memory. It outlives the screen and the pack. */
WBPSM_API wbpsm_snapshot *wbpsm_save_snapshot(wbpsm_machine machine);
WBPSM_API void wbpsm_free_snapshot(wbpsm_snapshot *snapshot);
/* These enter a state without any check, even if it is current. They return false if it is unknown or the machine is stopped. */
WBPSM_API bool wbpsm_restore_snapshot(wbpsm_machine machine, const wbpsm_snapshot *snapshot);
WBPSM_API bool wbpsm_restore_state(wbpsm_machine machine, const char *state);

#ifdef __cplusplus
}
#endif

#endif
