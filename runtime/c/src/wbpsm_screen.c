/* Creating, clearing and destroying a screen. Everything that a tick needs is allocated here. */
#include "wbpsm_screen.h"

/* How many inputs the callbacks can give during one change before the waiting list has to grow. */
enum { CALLBACK_INPUT_ROOM = 4 };

static wb_canvas new_canvas(wb_arena *arena, int slot_count) {
	wb_canvas canvas;
	canvas.values = WB_NEW(arena, double, slot_count);
	canvas.writers = WB_NEW(arena, int, slot_count);
	return canvas;
}

static void build_node(wb_track *t, int depth) {
	const wb_program *p = t->widget->program;
	wb_arena *arena = &t->widget->screen->arena;
	wb_node *n = &t->top[depth];
	n->track = t;
	n->parent = depth > 0 ? n - 1 : NULL;
	n->depth = depth;
	n->rank = t->index * WB_MAX_DEPTH + depth + 1;
	n->stats = WB_NEW(arena, wb_state_stats, p->max_states);
	n->blend.from = new_canvas(arena, p->slot_count);
	n->blend.gaps = WB_NEW(arena, double, p->slot_count);
	n->blend.turns = WB_NEW(arena, double, p->angle_slots.count);
	n->held = new_canvas(arena, p->slot_count);
	n->window_is_open = WB_NEW(arena, bool, p->max_windows);
	n->synced = WB_NEW(arena, wb_synced_pair, p->max_field_bindings);
	n->deferred = wb_new_list(arena, p->defers_events ? WB_MAX_DEFERRED_EVENTS + 1 : 0, sizeof(wb_sent_event));
}

static bool build_track(wb_widget *w, int index) {
	const wb_program *p = w->program;
	wb_arena *arena = &w->screen->arena;
	wb_track *t = &w->tracks[index];
	t->widget = w;
	t->index = index;
	t->info = &p->tracks[index];
	t->initial = t->info->initial;
	t->top = WB_NEW(arena, wb_node, t->info->top->depth);
	for (int depth = 0; t->top && depth < t->info->top->depth; depth++) {
		build_node(t, depth);
	}
	/* A class can take the name of a key from another key, and so write one that the program does not know. */
	t->cells = wb_new_list(arena, p->keys.count + w->place->exposed_keys.count + p->linked_state_count, sizeof(wb_cell));
	t->added_tags = wb_new_list(arena, p->tag_room, sizeof(wb_added_tag));
	t->resume_points = wb_new_list(arena, p->resume_room, sizeof(wb_resume_point));
	return wb_copy_linked_states(t);
}

static bool build_widget(wbpsm_screen *screen, int index) {
	wb_arena *arena = &screen->arena;
	wb_widget *w = &screen->widgets[index];
	w->screen = screen;
	w->index = index;
	w->place = &screen->pack->placements[index];
	const wb_program *p = w->program = w->place->program;
	w->canvas = new_canvas(arena, p->slot_count);
	w->tracks = WB_NEW(arena, wb_track, p->track_count);
	for (int i = 0; i < p->track_count; i++) {
		if (!w->tracks || !build_track(w, i)) {
			return false;
		}
		screen->track_count++;
	}
	w->hold.frozen = WB_NEW(arena, double, p->slot_count);
	w->before_change = WB_NEW(arena, double, p->slot_count);
	w->delayed = wb_new_list(arena, screen->pack->delayed_room, sizeof(wb_delayed_event));
	w->fields = wb_new_list(arena, p->field_count, sizeof(wb_field));
	w->functions = wb_new_list(arena, 0, sizeof(wbpsm_entry));
	w->layers = wb_new_list(arena, 0, sizeof(const char *));
	w->contexts = wb_new_list(arena, p->context_room, sizeof(wb_context));
	return !arena->has_failed;
}

static void build_shared_room(wbpsm_screen *screen) {
	const wbpsm_pack *pack = screen->pack;
	wb_arena *arena = &screen->arena;
	screen->tracks = WB_NEW(arena, wb_track *, screen->track_count);
	for (int i = 0, count = 0; screen->tracks && i < screen->widget_count; i++) {
		for (int j = 0; j < screen->widgets[i].program->track_count; j++) {
			screen->tracks[count++] = &screen->widgets[i].tracks[j];
		}
	}
	int pending_room = pack->pending_room + (screen->callbacks.event ? CALLBACK_INPUT_ROOM : 0);
	screen->spare_pending = pending_room > 0 ? WB_NEW(arena, wb_pending, pending_room) : NULL;
	for (int i = 1; screen->spare_pending && i < pending_room; i++) {
		screen->spare_pending[i - 1].next = &screen->spare_pending[i];
	}
	for (int i = 0; i < 2; i++) {
		screen->searches[i].chain = WB_NEW(arena, const wb_transition *, pack->max_conduits);
		screen->searches[i].next_choice = WB_NEW(arena, int, pack->max_conduits);
		screen->searches[i].is_visited = WB_NEW(arena, bool, pack->max_conduits);
		screen->arguments[i] = WB_NEW(arena, wbpsm_entry, pack->max_arguments);
	}
	screen->child_addresses = wb_new_list(arena, 0, sizeof(wb_child_address));
	if (pack->layer_count > 0) {
		screen->timeline.beneath = WB_NEW(arena, double, screen->widgets[0].program->slot_count);
		screen->timeline.inputs = WB_NEW(arena, wb_mix, pack->max_layer_size + 1);
		screen->timeline.clips = WB_NEW(arena, const wb_timeline_clip *, pack->max_layer_size);
	}
}

bool wb_build_screen(wbpsm_screen *screen, const wbpsm_pack *pack) {
	screen->pack = pack;
	screen->arena = wb_new_arena(&pack->arena.allocator);
	screen->track_count = 0;
	screen->widget_count = pack->info.instance_count;
	screen->widgets = WB_NEW(&screen->arena, wb_widget, screen->widget_count);
	bool is_built = screen->widgets && wb_build_pose(screen);
	for (int i = 0; is_built && i < screen->widget_count; i++) {
		is_built = build_widget(screen, i);
	}
	if (is_built) {
		build_shared_room(screen);
	}
	if (!is_built || screen->arena.has_failed) {
		wb_free_arena(&screen->arena);
		return false;
	}
	wb_clear_screen(screen);
	return true;
}

static void clear_node(wb_node *n, const wb_definition *definition) {
	memset(&n->play, 0, sizeof n->play);
	memset(n->stats, 0, (size_t)definition->state_names.count * sizeof *n->stats);
	n->definition = definition;
	n->child = NULL;
	n->previous = NULL;
	n->queued = "";
	n->is_running = n->is_done = n->has_held = n->pose_is_held = n->blend.is_running = false;
	n->window_count = n->history_count = n->deferred.count = 0;
	n->transition_count = n->blocked_count = 0;
}

wb_node *wb_add_child(wb_node *n) {
	n->child = n + 1;
	clear_node(n->child, n->play.state->child);
	n->child->run = ++wb_screen_of(n)->last_number;
	return n->child;
}

wb_node *wb_innermost(wb_node *n) {
	while (n->child) {
		n = n->child;
	}
	return n;
}

void wb_clear_track(wb_track *t) {
	for (wb_node *n = t->top->child; n; n = n->child) {
		n->is_running = false;
	}
	clear_node(t->top, t->info->top);
	t->added_tags.count = t->resume_points.count = 0;
	t->deferred_count = 0;
	t->is_halted = false;
	wb_empty_blackboard(t);
}

void wb_clear_screen(wbpsm_screen *screen) {
	for (int i = 0; i < screen->widget_count; i++) {
		wb_widget *w = &screen->widgets[i];
		w->fields.count = w->program->field_count;
		memcpy(w->fields.items, w->program->fields, (size_t)w->fields.count * sizeof(wb_field));
		w->functions.count = w->layers.count = w->contexts.count = w->delayed.count = 0;
		w->hold.is_set = w->needs_sync = w->has_focus = w->focus_applied = false;
	}
	for (int i = 0; i < screen->track_count; i++) {
		wb_drop_pending(screen->tracks[i], true);
		wb_clear_track(screen->tracks[i]);
	}
	screen->now = 0;
	screen->timeline.frame = 0;
	screen->timeline.next_section = 0;
	screen->focused_part = "";
	screen->has_navigated = false;
	for (int i = 0; i < screen->pack->info.part_count; i++) {
		screen->part_states[i].marks = 0;
	}
	screen->needs_settle = screen->pose.is_stale = true;
}

wbpsm_screen *wbpsm_create(const wbpsm_pack *pack, const wbpsm_callbacks *callbacks) {
	if (!pack) {
		return NULL;
	}
	/* The screen is not in its arena, because a reload replaces that. */
	const wbpsm_allocator *allocator = &pack->arena.allocator;
	wbpsm_screen *screen = (wbpsm_screen *)allocator->allocate(allocator->user, sizeof *screen);
	if (!screen) {
		return NULL;
	}
	memset(screen, 0, sizeof *screen);
	screen->allocator = *allocator;
	if (callbacks) {
		screen->callbacks = *callbacks;
	}
	if (!wb_build_screen(screen, pack)) {
		allocator->release(allocator->user, screen);
		return NULL;
	}
	wb_record_screen(screen, "Create");
	return screen;
}

void wbpsm_destroy(wbpsm_screen *screen) {
	if (screen) {
		wb_record_screen(screen, "Destroy");
		wb_free_copies(screen);
		wb_free_arena(&screen->arena);
		screen->allocator.release(screen->allocator.user, screen);
	}
}

const wbpsm_pack *wbpsm_pack_of(const wbpsm_screen *screen) { return screen->pack; }
