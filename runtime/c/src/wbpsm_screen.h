/* A running screen. It has widgets, a widget has tracks, and a track is a chain of nodes: its top machine and that machine's children.
 * The Semantics page of the manual gives the rules that these files follow. */
#ifndef WBPSM_SCREEN_H
#define WBPSM_SCREEN_H

#include "wbpsm_pack.h"

enum {
	WB_MAX_HISTORY = 32,
	WB_MAX_DEFERRED_EVENTS = 64,
	WB_MAX_DELAYED_EVENTS = 64,
	/* How many changes one settling may make before it counts as a runaway. To settle is to do everything that is due now. */
	WB_MAX_CHANGES_PER_SETTLE = 64,
	/* A step is anything that falls due, whether or not it is a change. */
	WB_MAX_STEPS_PER_SETTLE = 200000,
	WB_MAX_CHANGES_PER_TICK = 1000000,
	WB_MAX_STEPS_PER_TICK = 8000000
};

/* Special values of a handle's track. */
enum { WB_ALL_TRACKS = -1, WB_NO_TRACK = -2 };

typedef struct wb_widget wb_widget;
typedef struct wb_track wb_track;
typedef struct wb_node wb_node;

/* A state at some reading of its clock. Its elapsed time is the clock times the rate, plus the start time. */
typedef struct wb_playback {
	const wb_state *state; /* NULL while the machine is not running */
	const wb_clip *clip;   /* the state's own or, if a clip layer was linked at the entry, the layer's */
	wb_time clock;
	/* Added to the start time when the playback continues that of the state before it. */
	wb_time shift;
} wb_playback;

/* A pose while it is being computed. writers has, for each slot, the rank of the machine that wrote it last, or 0. */
typedef struct wb_canvas {
	double *values;
	int *writers;
} wb_canvas;

/* A blend from the pose that was shown at a change to the live pose. */
typedef struct wb_blend {
	bool is_running;
	/* Angles turn the short way round out of a loop. */
	bool leaves_loop, has_turns, has_gaps;
	wb_blend_style style;
	wb_time start;
	wbpsm_cause cause;
	const char *tag;
	/* The pose at the change. Its writers are 1 where this machine or its children had written. */
	wb_canvas from;
	/* These are measured from the new state's first frame: the whole turns to add to each angle, and how far away each slot was. */
	double *turns, *gaps;
} wb_blend;

typedef struct wb_sent_event {
	const char *name;
	wb_time sent_at;
	/* order is 0 until the event is first deferred. is_ready is set while it waits to be offered again. */
	int64_t order;
	bool is_ready;
} wb_sent_event;

/* The two values of a two-way binding after it last ran, which show which of them has changed. */
typedef struct wb_synced_pair {
	wbpsm_value field, key;
} wb_synced_pair;

typedef struct wb_state_stats {
	int64_t entries;
	wb_time time;
} wb_state_stats;

/* One machine. */
struct wb_node {
	wb_playback play;
	wb_track *track;
	wb_node *parent, *child;
	const wb_definition *definition;
	wb_state_stats *stats;
	/* rank numbers a widget's machines from 1, in the order in which they paint. */
	int depth, rank;
	bool is_running;
	/* Set once a child has reached a final state and has nothing left to play. */
	bool is_done;
	/* The values that states left behind, where the writers are 1. pose_is_held is set during a change, once they include those of the
	 * state that is being left. */
	bool has_held, pose_is_held;
	wb_canvas held;
	wb_blend blend;

	/* Each entry clears these, so that the things that they name happen at most once. */
	bool entry_tried, finish_reported, finish_tried, timer_fired;
	const wb_state *previous;
	/* The queued request, and the elapsed time at which it is tried. */
	const char *queued;
	wb_time queue_at;
	/* The elapsed time up to which notifies have fired. */
	wb_time notified_up_to;
	bool *window_is_open;
	int window_count;
	wb_list deferred; /* of wb_sent_event */
	wb_synced_pair *synced;
	/* A node is used again for each child. run tells one child from the next, and entry one entry into a state from the next. */
	uint32_t run, entry;
	int64_t transition_count, blocked_count;
	int history_count;
	int history[WB_MAX_HISTORY];
};

/* A key of the blackboard. One that is not present may still have a type, and then has that type's zero. */
typedef struct wb_cell {
	const char *name;
	wbpsm_value value;
	bool is_present;
} wb_cell;

typedef struct wb_added_tag {
	const char *name;
	int64_t count;
} wb_added_tag;

/* The state in which a child was stopped. path holds the indexes of the states above it. */
typedef struct wb_resume_point {
	int path[WB_MAX_DEPTH];
	int state;
} wb_resume_point;

/* A track's own copy of a state whose class reads keys, with the values that its arguments had at the last entry. */
typedef struct wb_linked_state {
	wb_state state;
	wbpsm_value *arguments;
} wb_linked_state;

/* Something that the host or a machine gives to a machine. Each kind uses the fields that it needs. */
typedef struct wb_input {
	const char *kind; /* its name in a recording */
	const char *name, *field;
	wbpsm_value value;
	const char *const *parts;
	int part_count;
	const wbpsm_snapshot *snapshot;
	int phase;
	bool flag;
	wb_time sent_at;
	/* The results. */
	int matched;
	bool has_outcome;
	wbpsm_outcome outcome;
} wb_input;

/* Applies an input to a track. node is the addressed machine, or NULL for a child that is not running. */
typedef void wb_apply(wb_track *track, wb_node *node, wb_input *input);

/* An input that waits for the current change to end. */
typedef struct wb_pending {
	struct wb_pending *next;
	wb_apply *apply;
	wb_input input;
	/* A request is dropped if this machine has stopped, or has been used again. */
	wb_node *node;
	uint32_t run;
	/* An input from a callback survives a stop, so that a callback can stop and start its machine. */
	bool is_from_host;
	bool counts_as_change;
} wb_pending;

/* A top machine and its children, which share a blackboard. */
struct wb_track {
	wb_widget *widget;
	wb_node *top; /* the first of an array with a node for each depth */
	const wb_track_info *info;
	const wb_state *initial; /* NULL if there are no states; the track then only holds a blackboard */
	int index;
	int change_count; /* in the current settling */
	/* A runaway halts the timers and the automatic transitions. */
	bool is_halted, is_stopping;
	wb_pending *first_pending, *last_pending;
	wb_list cells;         /* of wb_cell: the program's keys, and then any others that have been written */
	wb_list added_tags;    /* of wb_added_tag */
	wb_list resume_points; /* of wb_resume_point */
	wb_linked_state *linked_states;
	int64_t deferred_count;
};

/* A mapping context that a machine has added. owner is that machine's rank, and a later context has a higher number. */
typedef struct wb_context {
	const char *asset;
	int priority, owner;
	uint32_t number;
	bool is_listed;
} wb_context;

/* A staggered event on its way to a widget. sender is the name of the widget that sent it. */
typedef struct wb_delayed_event {
	const char *name, *sender;
	wb_time at;
} wb_delayed_event;

/* A frozen pose. */
typedef struct wb_hold {
	bool is_set, froze_loop;
	wb_time until;
	double *frozen;
} wb_hold;

struct wb_widget {
	wbpsm_screen *screen;
	const wb_placement *place;
	const wb_program *program;
	wb_track *tracks;
	int index;
	wb_canvas canvas;
	wb_hold hold;
	wb_list delayed; /* of wb_delayed_event, the earliest first */
	/* The pose from before the current change, which is saved while is_changing is set, in case that change asks for a hold. */
	double *before_change;
	bool is_changing;
	/* Set when a key or a field that a view-model binding uses has changed. */
	bool needs_sync;
	/* has_focus is what the host has said. The next tick makes the request for it, and updates focus_applied. */
	bool has_focus, focus_applied;
	wb_list fields;    /* of wb_field: the program's, and then any others that the host has written */
	wb_list functions; /* of wbpsm_entry: the answers that the host has set */
	wb_list layers;    /* of const char *, the newest last */
	wb_list contexts;  /* of wb_context, from the highest priority down and then by name */
};

/* Where a text or an image of the pose comes from: a text that stands alone, or a binding with the value to put into its format. */
typedef struct wb_text_source {
	const char *text;
	int image;
	const wb_property_binding *binding;
	wbpsm_value value;
} wb_text_source;

typedef struct wb_pose_text {
	int part;
	wbpsm_property property;
	wb_text_source source, next_source;
	/* The text that shows is a pack's, or else is built in the buffer. */
	const char *shown;
	wb_list buffer; /* of char */
} wb_pose_text;

/* The values of the properties that can change. A part's pose_indexes lead into its arrays. */
typedef struct wb_pose {
	bool is_stale;
	double *numbers;
	wb_pose_text *texts;
	size_t longest_value; /* for which the texts have room */
	/* For each part, a bit for each property whose change the host has not yet been given. No part below first_changed has any. */
	uint32_t *changed;
	int first_changed;
	/* Set while the screen's part_states are those of this pose. */
	bool is_placed;
} wb_pose;

/* A part's marks say whether the pointer is on it, whether it is pressed, and whether the input that is being worked out is on it. */
enum { WB_HOVERED = 1, WB_PRESSED = 2, WB_POINTED = 4 };

typedef struct wb_part_state {
	wbpsm_placed placed;
	/* The tint without the part's own colour, and the tint that its children get. */
	double inherited_tint[4], child_tint[4];
	bool is_hittable, children_are_hittable;
	unsigned char marks;
	/* A part that can have the focus is a stop, and has a control: itself or, for a nested widget, the one control inside it. Any other
	 * has -1. stop_count and last_stop describe the stops in the part and inside it. */
	int control, stop_count, last_stop;
} wb_part_state;

/* One of the values to mix. is_transparent is set for the R, G or B of a colour whose alpha is 0 or less. */
typedef struct wb_mix {
	double value, weight;
	bool is_transparent;
} wb_mix;

typedef struct wb_timeline_player {
	double frame;
	int next_section;
	/* Room for mixing a layer: the pose beneath it, and the inputs for one slot with their clips. */
	double *beneath;
	wb_mix *inputs;
	const wb_timeline_clip **clips;
} wb_timeline_player;

/* Room for finding a way through conduits. */
typedef struct wb_conduit_search {
	const wb_transition **chain;
	int *next_choice;
	bool *is_visited;
} wb_conduit_search;

/* A handle's child is an index of these, counted from 1. parent is likewise, or 0 for a top machine. */
typedef struct wb_child_address {
	const char *state;
	int parent;
} wb_child_address;

struct wbpsm_screen {
	const wbpsm_pack *pack;
	wb_widget *widgets;
	int widget_count;
	wb_time now;
	/* Nothing is due for this long, unless needs_settle is set. Until then a tick only moves the clocks. */
	wb_time quiet_for;
	bool needs_settle, is_animating;
	/* is_busy is set during a call from the host, and is_settling while that call runs whatever is due. */
	bool is_busy, is_settling, is_checking;
	wb_pose pose;
	wbpsm_callbacks callbacks;
	/* These count the work of the current call from the host, so that no call runs for ever. */
	int changes, steps;
	uint32_t last_number; /* of a node's run or entry, or of a context */
	/* A recording numbers the callbacks of each call. callback is the number of the one that is running, or 0. */
	int64_t callback_count, callback;

	wb_track **tracks; /* those of all the widgets */
	int track_count;
	wb_pending *spare_pending;
	/* The second search is for wbpsm_check, which a callback may call while a change is using the first. */
	wb_conduit_search searches[2];
	wbpsm_entry *arguments[2];
	wb_timeline_player timeline;
	const char *focused_part;
	wb_part_state *part_states;
	/* Set if a key moved the focus last. Only then is the focus ring drawn. */
	bool has_navigated;
	wb_list child_addresses; /* of wb_child_address */

	wb_arena arena;
	/* The allocator of the first pack, from which the screen itself and its copies come. */
	wbpsm_allocator allocator;
	/* What the screen has copied from the host. It is freed once nothing refers to it. */
	struct wb_copy *copies;
	int copy_count, copy_limit;
};

static inline wbpsm_screen *wb_screen_of(const wb_node *n) { return n->track->widget->screen; }
static inline bool wb_is_active(const wb_node *n) { return n && n->play.state; }
static inline const char *wb_name_of(const wb_state *state) { return state ? state->name : ""; }
static inline wb_cell *wb_cell_at(const wb_track *t, int index) { return &WB_ITEM(wb_cell, t->cells, index); }
static inline wb_field *wb_field_at(const wb_widget *w, int index) { return &WB_ITEM(wb_field, w->fields, index); }

/* ---- wbpsm_screen.c: creating and clearing ---- */

/* Gives a screen the memory to run a pack, and clears it. It keeps the screen's callbacks and copies. */
bool wb_build_screen(wbpsm_screen *screen, const wbpsm_pack *pack);
void wb_clear_screen(wbpsm_screen *screen);
void wb_clear_track(wb_track *t);
/* Clears the node beneath another, and makes it that one's child. */
wb_node *wb_add_child(wb_node *n);
wb_node *wb_innermost(wb_node *n);

/* ---- wbpsm_copies.c: the host's texts ---- */

/* Returns a text that stays valid for as long as the screen stores it. It allocates only for one that is new to the screen and its pack. */
const char *wb_keep_text(wbpsm_screen *screen, const char *text);
wbpsm_value wb_keep_value(wbpsm_screen *screen, wbpsm_value value);
/* Returns memory that stays valid until no input is pending, or NULL. */
void *wb_new_copy(wbpsm_screen *screen, size_t size);
void wb_free_unused_copies(wbpsm_screen *screen);
void wb_free_copies(wbpsm_screen *screen);

/* ---- wbpsm_handle.c: what a handle addresses ---- */

/* These return NULL if the handle addresses no such thing. */
wb_widget *wb_addressed_widget(wbpsm_machine m);
wb_track *wb_first_track(wbpsm_machine m);
wb_node *wb_addressed_node(wbpsm_machine m);
wb_node *wb_node_on(wbpsm_machine m, wb_track *t);
/* Returns the index just past the last addressed track. */
int wb_track_end(wbpsm_machine m);
wbpsm_machine wb_handle_of(const wb_track *t);
bool wb_has_instances(const wb_widget *w);
/* Returns the name that a widget has for an instance inside it. */
const char *wb_inner_name(const wb_widget *w, const char *name);
wb_widget *wb_find_instance(const wb_widget *w, const char *name);
/* Returns the pack's index for the part that a widget knows by a name, or -1. */
int wb_outer_part(const wb_widget *w, const char *name);

/* ---- wbpsm_deliver.c: the host's calls ---- */

typedef enum wb_delivery {
	WB_SETTLE_EACH,     /* to each addressed track in turn, settling after each */
	WB_SETTLE_TOGETHER, /* to them all before any settles */
	WB_AS_REQUEST,      /* likewise each in turn, but for the addressed machine, which may be a child */
	WB_AS_EVENT,        /* likewise each in turn; from a callback it does not count as a change */
	WB_WRITE_TRACKS,    /* to each addressed track at once, even from a callback, and without settling */
	WB_WRITE_WIDGET     /* the same, but only once for the whole widget */
} wb_delivery;

wb_input wb_new_input(const char *kind, const char *name);
void wb_begin_call(wbpsm_screen *screen);
void wb_end_call(wbpsm_screen *screen);
void wb_deliver(wbpsm_machine m, wb_delivery delivery, wb_apply *apply, wb_input *input);
/* Copies an input's texts, records it, and delivers it. */
void wb_submit(wbpsm_machine m, wb_delivery delivery, wb_apply *apply, wb_input *input);

/* ---- wbpsm_settle.c: doing what is due ---- */

/* Returns the entry on the track's waiting list, or NULL if there is no memory. */
wb_pending *wb_postpone(wb_track *t, wb_node *n, wb_apply *apply, const wb_input *input);
void wb_drop_pending(wb_track *t, bool also_from_host);
bool wb_any_pending(const wbpsm_screen *screen);
void wb_settle(wbpsm_screen *screen);
/* Counts a change in the current settling. At a runaway it halts the track, and returns false. */
bool wb_count_change(wb_track *t);
bool wb_waits_for_child(const wb_node *n);
bool wb_is_paused(const wb_node *n);
bool wb_is_finished(const wb_node *n);

/* ---- wbpsm_tick.c ---- */

bool wb_tick(wbpsm_screen *screen, wb_time length);

/* ---- wbpsm_playback.c: where an animation is ---- */

/* Turns an elapsed time into a position in an animation of some length. */
typedef struct wb_playhead {
	wb_play_mode mode;
	wb_time length;
} wb_playhead;

/* Finds the earliest of several times that is later than after. */
typedef struct wb_earliest {
	wb_time after, at;
} wb_earliest;

static inline bool wb_finishes(wb_play_mode mode) { return mode == WB_FORWARD || mode == WB_REVERSE; }
static inline bool wb_has_marks(const wb_state *s) { return s->notify_count > 0 || s->window_count > 0; }
static inline bool wb_plays(const wb_playback *p) { return p->clip || p->state->binding_count > 0 || wb_has_marks(p->state); }

wb_playhead wb_playhead_of(const wb_playback *p);
wb_time wb_position_at(wb_playhead head, wb_time elapsed);
bool wb_is_backward(wb_playhead head, wb_time elapsed);
/* Returns the first elapsed time after the given one at which the playhead reaches a position, or WB_NEVER. */
wb_time wb_next_arrival(wb_playhead head, wb_time position, wb_time after);
wb_time wb_elapsed(const wb_playback *p);
wb_time wb_clock_at(const wb_playback *p, wb_time elapsed);
double wb_curve_fraction(const wb_playback *p);
double wb_progress(const wb_playback *p);
bool wb_has_ended(const wb_playback *p);
bool wb_plays_to_end(const wb_playback *p);
bool wb_is_moving(const wb_playback *p);
/* Returns the elapsed time at the end of the playback or of its current cycle, or 0 if nothing plays. */
wb_time wb_next_ending(const wb_playback *p);
void wb_consider(wb_earliest *first, wb_time at);
/* Offers each reading of the clock at which a rule on time or progress can change its result. */
void wb_consider_rule(const wb_playback *p, const wb_rule *rule, wb_earliest *first);

/* ---- wbpsm_rules.c and wbpsm_route.c: whether and how a change can be made ---- */

/* The chain of transitions by which a change reaches its state. */
typedef struct wb_route {
	const wb_state *to;
	const wb_transition *first;    /* NULL for a change that needs no transition */
	const wb_transition **through; /* the transitions out of the conduits on the route */
	int through_count;
	const wb_transition *borrowed_blend;
} wb_route;

bool wb_rule_holds(const wb_node *n, const wb_rule *rule);
bool wb_rules_pass(const wb_node *n, const wb_transition *t);
wbpsm_outcome wb_check_transition(wb_node *n, const wb_transition *t);
wbpsm_outcome wb_ask_guard(wb_node *n, const wb_state *to);
wbpsm_outcome wb_route_to(wb_node *n, const wb_state *target, wb_route *route);
wbpsm_outcome wb_find_route(wb_node *n, const wb_request *request, wb_route *route);
/* Finds the first transition with a trigger that passes its checks. event is NULL unless the trigger is WB_ON_EVENT. */
bool wb_first_enabled(wb_node *n, wb_trigger trigger, const char *event, wb_route *route);

/* ---- wbpsm_request.c ---- */

wbpsm_outcome wb_make_request(wb_node *n, const wb_request *request, wbpsm_cause cause);
/* Applies a request for the input's name. Its flag forces it, and its value is then the priority. */
void wb_apply_request(wb_track *t, wb_node *n, wb_input *input);
wb_input wb_request_input(const wb_request *request);
wbpsm_outcome wb_submit_request(wbpsm_machine m, const wb_request *request);

/* ---- wbpsm_change.c, wbpsm_lifecycle.c and wbpsm_actions.c: changing state ---- */

void wb_change(wb_node *n, const wb_route *route, wbpsm_cause cause, const char *event);
/* The steps of a change before its actions, and after them. */
void wb_depart(wb_node *n, const wb_route *route, wbpsm_cause cause, const char *event);
void wb_arrive(wb_node *n, const wb_state *to, wbpsm_cause cause, const char *tag);
void wb_make_current(wb_node *n, const wb_state *state, wb_time clock);
void wb_prepare_node(wb_node *n);
void wb_start_node(wb_node *n, const wb_state *initial);
void wb_stop_node(wb_node *n, wbpsm_cause cause);
void wb_start_track(wb_track *t);
void wb_run_actions(wb_node *n, wb_actions actions);
void wb_call_function(wb_node *n, const char *name);
wbpsm_value wb_read_operand(const wb_track *t, const wb_operand *operand);

/* ---- wbpsm_class.c ---- */

bool wb_copy_linked_states(wb_track *t);
/* Returns the track's copy of a state, filled in with the values that its linked parameters have now. */
const wb_state *wb_link_state(wb_node *n, const wb_state *state);

/* ---- wbpsm_widget.c: layers, functions and input contexts ---- */

const wb_clip *wb_clip_of(const wb_widget *w, const wb_state *state);
const wb_clip *wb_find_clip(const wb_program *program, const wb_definition *definition, const char *name);
bool wb_usual_answer(const wb_widget *w, const char *function);
void wb_add_context(wb_node *n, const char *asset, int priority);
/* Removes the contexts of an asset, or of any given NULL, that a machine added, or that any did given 0. */
void wb_remove_contexts(wb_widget *w, const char *asset, int owner);

/* ---- wbpsm_events.c and wbpsm_send.c ---- */

void wb_receive(wb_track *t, const char *event);
bool wb_offer_deferred(wb_node *innermost);
void wb_set_deferred_ready(wb_node *n, bool is_ready);
void wb_send_from(wb_node *n, const wb_action *action, const char *event);
void wb_schedule(wb_widget *w, wb_delayed_event event);
void wb_receive_due_events(wb_widget *w);
/* Discards the events that machines have sent to the widget, and that it has not yet processed. */
void wb_drop_events(wb_widget *w);

/* ---- wbpsm_marks.c: notifies and tag windows ---- */

void wb_reset_marks(wb_node *n);
void wb_begin_marks(wb_node *n);
/* Fires the earliest notifies that are due, and opens and closes windows. It reports whether it did anything. */
bool wb_process_marks(wb_node *n);
void wb_close_windows(wb_node *n);
bool wb_window_is_open(const wb_playback *p, const wb_window *window);
wb_time wb_next_mark(const wb_playback *p);

/* ---- wbpsm_tags.c ---- */

bool wb_has_tag(const wb_track *t, const char *wanted);
void wb_add_tag(wb_track *t, const char *tag);
void wb_remove_tag(wb_track *t, const char *tag);
/* Updates the keys that the running machines map to tags. */
void wb_map_tags(wb_track *t);
/* If a running machine maps a key to a tag, replaces a value with whether that tag is held. */
void wb_apply_tag_mapping(const wb_track *t, int key, wbpsm_value *value);

/* ---- wbpsm_blackboard.c and wbpsm_view_model.c ---- */

wb_key_ref wb_key_named(const char *name);
wbpsm_value wb_read_key(const wb_track *t, wb_key_ref key);
void wb_write_key(wb_track *t, wb_key_ref key, wbpsm_value value);
void wb_write_cell(wb_track *t, int index, wbpsm_value value);
void wb_empty_blackboard(wb_track *t);
void wb_replace_blackboard(wb_track *t, const wbpsm_entry *keys, int count);
void wb_declare_keys(wb_node *n);
/* Finds the value that an instance gives to one of its exposed keys. */
bool wb_start_value(const wb_track *t, int key, wbpsm_value *value);
/* Returns the index of a field, after adding one that the program does not know, or -1 if there is no memory. */
int wb_ensure_field(wb_widget *w, const char *view_model, const char *name);
void wb_write_field(wb_widget *w, int index, wbpsm_value value);
void wb_bind_view_models(wb_node *n);
void wb_sync_view_models(wb_widget *w);

/* ---- wbpsm_bindings.c and wbpsm_focus.c ---- */

typedef bool wb_matcher(const wb_widget *w, const wb_binding *binding, const wb_input *input);

/* Makes the request of each matching binding of each running machine, innermost first, and settles after each. */
void wb_request_matching(wb_track *t, wb_binding_kind kind, wb_matcher *matches, wb_input *input);
/* Moves the focus to a part, given by its name in the outermost widget. */
void wb_move_focus(wbpsm_screen *screen, const char *part);
void wb_apply_focus(wbpsm_screen *screen);

/* ---- wbpsm_paint.c, wbpsm_blend.c and wbpsm_hold.c: computing a widget's slots ---- */

/* Paints into the widget's canvas the rest pose, the earlier tracks and then this one. On this track it leaves out the blends of the
 * machines whose depth is less than first_blend_depth. */
void wb_paint_up_to(wb_track *t, int first_blend_depth);
/* Paints every track, and then any hold. */
void wb_paint_shown(wb_widget *w);
/* The same, for a widget whose instances have just been painted. */
void wb_paint_over_instances(wb_widget *w);
bool wb_leaves_values(const wb_node *n);
/* Keeps the values of a state that is being left. It reports whether they are exactly those that the state shows. */
bool wb_keep_state_values(wb_node *n);
void wb_keep_child_values(wb_node *n);
wb_mix wb_merge(wb_mix a, wb_mix b);
wb_mix wb_mix_of(const double *pose, int slot, int alpha, double weight);
/* Returns the whole turns, in degrees, that bring an angle nearest to another. */
double wb_turns(double angle, double other);
bool wb_shows_loop(const wb_node *n);
void wb_begin_blend(wb_node *n, const wb_transition *source, wbpsm_cause cause, const char *tag);
void wb_measure_blend(wb_node *n);
void wb_paint_blend(const wb_node *n, wb_canvas canvas);
void wb_hold_pose(wb_widget *w, wb_time length);
bool wb_is_holding(const wb_widget *w);
void wb_paint_hold(wb_widget *w);
void wb_save_pose_for_hold(wb_widget *w);

/* ---- wbpsm_property_binding.c ---- */

void wb_paint_bindings(wb_widget *w);
/* Replaces the source of a text or an image with what its binding gives, if it gives anything. */
void wb_follow_text_binding(const wb_widget *w, const wb_property_binding *binding, wb_text_source *source);

/* ---- wbpsm_pose.c and wbpsm_pose_text.c: what the host is told ---- */

bool wb_build_pose(wbpsm_screen *screen);
void wb_update_pose(wbpsm_screen *screen);
/* Returns a property's value as of the last update. */
wbpsm_part_value wb_value_in_pose(const wbpsm_screen *screen, int part, wbpsm_property property);
void wb_mark_changed(wb_pose *pose, int part, wbpsm_property property);
/* Rounds the value of a property that only has whole values. */
double wb_round_for(wbpsm_property property, double value);
bool wb_build_pose_texts(wbpsm_screen *screen);
/* Makes room in each bound text for a value of some length, so that the pose need not allocate. */
void wb_reserve_texts(wbpsm_screen *screen, size_t value_length);
void wb_update_pose_texts(wbpsm_screen *screen);

/* ---- wbpsm_pointer.c, wbpsm_place.c, wbpsm_hit.c and wbpsm_navigate.c: the parts' boxes ---- */

/* Marks a part and those around it as pointed at. The next two functions act on those marks, and clear them. */
void wb_point_at(wbpsm_screen *screen, int part);
void wb_hover_pointed(wbpsm_screen *screen);
void wb_press_pointed(wbpsm_screen *screen, bool is_down);
bool wb_any_marked(const wbpsm_screen *screen, unsigned marks);
void wb_place_parts(wbpsm_screen *screen);
/* Returns a property's numbers as of the last update. */
const double *wb_numbers_of(const wbpsm_screen *screen, int part, wbpsm_property property);
/* Returns the transform that does first, and then second. */
wbpsm_matrix wb_then(wbpsm_matrix first, wbpsm_matrix second);
void wb_multiply_colors(const double a[4], const double b[4], double product[4]);
/* Returns the next part whose clipping applies inside a part that clips, or -1. */
int wb_outer_clip(const wbpsm_screen *screen, int clip);
/* Sets each part's control, and returns how many stops there are. */
int wb_find_stops(wbpsm_screen *screen);

/* ---- wbpsm_timeline.c and wbpsm_timeline_mix.c ---- */

void wb_fire_first_sections(wbpsm_screen *screen);
/* Mixes the timeline's clips into the outermost widget's canvas. */
void wb_mix_timeline(wbpsm_screen *screen);
bool wb_clip_is_active(const wb_timeline_clip *clip, double frame);
double wb_clip_weight(const wb_timeline_clip *clip, double frame);
/* Returns how far the widget's clip has played, in seconds. */
double wb_clip_position(const wbpsm_screen *screen, const wb_timeline_clip *clip);

/* ---- wbpsm_trace.c and wbpsm_record.c: what happened ---- */

wbpsm_event wb_new_event(wbpsm_event_kind kind);
void wb_emit(const wb_node *n, wbpsm_event *event);
void wb_emit_name(const wb_node *n, wbpsm_event_kind kind, const char *name);
void wb_emit_transition_end(const wb_node *n, wbpsm_cause cause, const char *tag, bool is_interrupted);
/* Records a line about the whole screen: "Create", "Reload", "Reset" or "Destroy". */
void wb_record_screen(wbpsm_screen *screen, const char *kind);
/* Records a step of a tick that is about to be taken: "Settle" at its start, or "Advance" to a time. */
void wb_record_step(wbpsm_screen *screen, const char *kind, wb_time time);
/* Records the end of a tick. */
void wb_record_time(const wbpsm_screen *screen);
void wb_record_input(wbpsm_machine m, const wb_input *input);
void wb_record_entry(const wb_node *n);
/* Records what the guard answered about a change to a state or, if that is NULL, what a condition function answered. */
void wb_record_answer(const wb_node *n, const char *function, const wb_state *to, bool answer);

#endif
