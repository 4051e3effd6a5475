/* Copies of the host's texts. A machine passes texts around as pointers, so that a tick never allocates. Now and then it looks through
 * every place that can hold a text, and frees the copies that it does not find. */
#include "wbpsm_screen.h"

struct wb_copy {
	struct wb_copy *next;
	bool is_text, is_used;
	double first_byte; /* only marks where the bytes begin, and aligns them */
};

static char *bytes_of(struct wb_copy *copy) { return (char *)copy + offsetof(struct wb_copy, first_byte); }

void *wb_new_copy(wbpsm_screen *screen, size_t size) {
	const wbpsm_allocator *allocator = &screen->allocator;
	struct wb_copy *copy = (struct wb_copy *)allocator->allocate(allocator->user, sizeof *copy + size);
	if (!copy) {
		screen->arena.has_failed = true;
		return NULL;
	}
	copy->next = screen->copies;
	copy->is_text = copy->is_used = false;
	screen->copies = copy;
	screen->copy_count++;
	return bytes_of(copy);
}

const char *wb_keep_text(wbpsm_screen *screen, const char *text) {
	if (!text || !*text) {
		return "";
	}
	int index = wb_find_exact_text(&screen->pack->texts, text);
	if (index >= 0) {
		return screen->pack->texts.items[index];
	}
	for (struct wb_copy *copy = screen->copies; copy; copy = copy->next) {
		if (copy->is_text && strcmp(bytes_of(copy), text) == 0) {
			return bytes_of(copy);
		}
	}
	size_t size = strlen(text) + 1;
	void *bytes = wb_new_copy(screen, size);
	if (!bytes) {
		return "";
	}
	screen->copies->is_text = true;
	return (const char *)memcpy(bytes, text, size);
}

wbpsm_value wb_keep_value(wbpsm_screen *screen, wbpsm_value value) {
	switch (value.type) {
	case WBPSM_BOOL: return wbpsm_bool(value.number != 0);
	case WBPSM_FLOAT:
	case WBPSM_INT: value.text = ""; break;
	case WBPSM_NAME:
	case WBPSM_STRING:
	case WBPSM_OBJECT:
		value.number = 0;
		value.text = wb_keep_text(screen, value.text);
		wb_reserve_texts(screen, strlen(value.text));
		break;
	default: return wb_zero(WBPSM_NO_TYPE);
	}
	wbpsm_value converted;
	return wb_convert(value, value.type, &converted) ? converted : value;
}

static void mark_used(wbpsm_screen *screen, const char *text) {
	if (!text || !*text) {
		return;
	}
	for (struct wb_copy *copy = screen->copies; copy; copy = copy->next) {
		copy->is_used |= bytes_of(copy) == text;
	}
}

static void mark_node(wbpsm_screen *screen, const wb_node *n) {
	mark_used(screen, n->queued);
	mark_used(screen, n->blend.is_running ? n->blend.tag : NULL);
	for (int i = 0; i < n->deferred.count; i++) {
		mark_used(screen, WB_ITEM(wb_sent_event, n->deferred, i).name);
	}
	for (int i = 0; n->is_running && i < n->definition->field_binding_count; i++) {
		mark_used(screen, n->synced[i].field.text);
		mark_used(screen, n->synced[i].key.text);
	}
}

static void mark_track(wbpsm_screen *screen, const wb_track *t) {
	for (int i = 0; i < t->cells.count; i++) {
		mark_used(screen, wb_cell_at(t, i)->name);
		mark_used(screen, wb_cell_at(t, i)->value.text);
	}
	for (int i = 0; i < t->added_tags.count; i++) {
		mark_used(screen, WB_ITEM(wb_added_tag, t->added_tags, i).name);
	}
	for (int i = 0; i < t->widget->program->linked_state_count; i++) {
		for (int j = 0; j < t->linked_states[i].state.argument_count; j++) {
			mark_used(screen, t->linked_states[i].arguments[j].text);
		}
	}
	for (const wb_node *n = t->top; n; n = n->child) {
		mark_node(screen, n);
	}
}

static void mark_widget(wbpsm_screen *screen, const wb_widget *w) {
	for (int i = 0; i < w->fields.count; i++) {
		mark_used(screen, wb_field_at(w, i)->view_model);
		mark_used(screen, wb_field_at(w, i)->name);
		mark_used(screen, wb_field_at(w, i)->value.text);
	}
	for (int i = 0; i < w->functions.count; i++) {
		mark_used(screen, WB_ITEM(wbpsm_entry, w->functions, i).name);
	}
	for (int i = 0; i < w->layers.count; i++) {
		mark_used(screen, WB_ITEM(const char *, w->layers, i));
	}
	for (int i = 0; i < w->contexts.count; i++) {
		mark_used(screen, WB_ITEM(wb_context, w->contexts, i).asset);
	}
	for (int i = 0; i < w->delayed.count; i++) {
		mark_used(screen, WB_ITEM(wb_delayed_event, w->delayed, i).name);
		mark_used(screen, WB_ITEM(wb_delayed_event, w->delayed, i).sender);
	}
}

void wb_free_copies(wbpsm_screen *screen) {
	for (struct wb_copy **link = &screen->copies; *link;) {
		struct wb_copy *copy = *link;
		if (copy->is_used) {
			copy->is_used = false;
			link = &copy->next;
		} else {
			*link = copy->next;
			screen->copy_count--;
			screen->allocator.release(screen->allocator.user, copy);
		}
	}
}

void wb_free_unused_copies(wbpsm_screen *screen) {
	enum { SPARE_COPIES = 32 };
	if (screen->copy_count <= screen->copy_limit + SPARE_COPIES || screen->is_busy || wb_any_pending(screen)) {
		return;
	}
	mark_used(screen, screen->focused_part);
	for (int i = 0; i < screen->child_addresses.count; i++) {
		mark_used(screen, WB_ITEM(wb_child_address, screen->child_addresses, i).state);
	}
	for (int i = 0; i < screen->pack->pose_text_count; i++) {
		mark_used(screen, screen->pose.texts[i].source.value.text);
	}
	for (int i = 0; i < screen->widget_count; i++) {
		mark_widget(screen, &screen->widgets[i]);
	}
	for (int i = 0; i < screen->track_count; i++) {
		mark_track(screen, screen->tracks[i]);
	}
	wb_free_copies(screen);
	screen->copy_limit = 2 * screen->copy_count;
}
