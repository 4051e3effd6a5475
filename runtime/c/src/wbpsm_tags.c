/* Gameplay tags. A track holds those of its active states and open windows, and those that have been added to it. */
#include "wbpsm_screen.h"

/* Is called for each held tag, until it returns true. */
typedef bool tag_visitor(const char *tag, void *data);

static bool visit_listed_tags(wb_texts tags, tag_visitor *visit, void *data) {
	for (int i = 0; i < tags.count; i++) {
		if (visit(tags.items[i], data)) {
			return true;
		}
	}
	return false;
}

static bool visit_held_tags(const wb_track *t, tag_visitor *visit, void *data) {
	for (const wb_node *n = t->top; wb_is_active(n); n = n->child) {
		if (visit_listed_tags(n->play.state->tags, visit, data)) {
			return true;
		}
		for (int i = 0; i < n->window_count; i++) {
			if (n->window_is_open[i] && visit_listed_tags(n->play.state->windows[i].tags, visit, data)) {
				return true;
			}
		}
	}
	for (int i = 0; i < t->added_tags.count; i++) {
		if (visit(WB_ITEM(wb_added_tag, t->added_tags, i).name, data)) {
			return true;
		}
	}
	return false;
}

static bool is_wanted_tag(const char *tag, void *wanted) { return wb_tag_matches(tag, *(const char **)wanted); }

bool wb_has_tag(const wb_track *t, const char *wanted) { return visit_held_tags(t, is_wanted_tag, &wanted); }

bool wbpsm_has_tag(wbpsm_machine m, const char *tag) { return wbpsm_exists(m) && tag && wb_has_tag(wb_first_track(m), tag); }

typedef struct tag_search {
	const char *after, *found;
} tag_search;

static bool keep_if_next_tag(const char *tag, void *data) {
	tag_search *search = (tag_search *)data;
	if (!wb_is_none(tag) && wb_compare(tag, search->after) > 0 && (!search->found || wb_compare(tag, search->found) < 0)) {
		search->found = tag;
	}
	return false;
}

const char *wbpsm_tag(wbpsm_machine m, int index) {
	const char *tag = wbpsm_exists(m) && index >= 0 ? "" : NULL;
	for (int i = 0; tag && i <= index; i++) {
		tag_search search = {tag, NULL};
		visit_held_tags(wb_first_track(m), keep_if_next_tag, &search);
		tag = search.found;
	}
	return tag;
}

static int find_added_tag(const wb_track *t, const char *tag) {
	for (int i = 0; i < t->added_tags.count; i++) {
		if (wb_same(WB_ITEM(wb_added_tag, t->added_tags, i).name, tag)) {
			return i;
		}
	}
	return -1;
}

void wb_add_tag(wb_track *t, const char *tag) {
	int index = find_added_tag(t, tag);
	wb_added_tag first_time = {tag, 1}, *added;
	if (index >= 0) {
		WB_ITEM(wb_added_tag, t->added_tags, index).count++;
	} else if ((added = (wb_added_tag *)wb_append(&t->widget->screen->arena, &t->added_tags)) != NULL) {
		*added = first_time;
	}
	wb_map_tags(t);
}

void wb_remove_tag(wb_track *t, const char *tag) {
	int index = find_added_tag(t, tag);
	if (index >= 0 && --WB_ITEM(wb_added_tag, t->added_tags, index).count == 0) {
		wb_remove(&t->added_tags, index);
	}
	wb_map_tags(t);
}

static void apply_tag(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	(input->flag ? wb_add_tag : wb_remove_tag)(t, input->name);
	/* The host's tags must not take the room that actions need in a tick. */
	wb_reserve(&t->widget->screen->arena, &t->added_tags, t->added_tags.count + t->widget->program->tag_room);
}

void wbpsm_add_tag(wbpsm_machine m, const char *tag) {
	wb_input input = wb_new_input("AddTag", tag);
	input.flag = true;
	wb_submit(m, WB_WRITE_TRACKS, apply_tag, &input);
}

void wbpsm_remove_tag(wbpsm_machine m, const char *tag) {
	wb_input input = wb_new_input("RemoveTag", tag);
	wb_submit(m, WB_WRITE_TRACKS, apply_tag, &input);
}

void wb_map_tags(wb_track *t) {
	for (const wb_node *n = t->top; n && n->is_running; n = n->child) {
		for (int i = 0; i < n->definition->tag_keys.count; i++) {
			wb_write_cell(t, n->definition->tag_keys.items[i].key.index, wbpsm_bool(false)); /* the write asks for the real value */
		}
	}
}

void wb_apply_tag_mapping(const wb_track *t, int key, wbpsm_value *value) {
	bool is_held = false;
	for (const wb_node *n = t->top; n && n->is_running; n = n->child) {
		for (int i = 0; i < n->definition->tag_keys.count; i++) {
			const wb_key_value *mapping = &n->definition->tag_keys.items[i];
			if (mapping->key.index == key) {
				is_held = is_held || wb_has_tag(t, mapping->value.text);
				*value = wbpsm_bool(is_held);
			}
		}
	}
}
