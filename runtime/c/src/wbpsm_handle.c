/* Handles, and the widgets, tracks and machines that they address. */
#include "wbpsm_screen.h"

wbpsm_machine wbpsm_instance_at(wbpsm_screen *screen, int instance) {
	wbpsm_machine m = {screen, instance, WB_ALL_TRACKS, 0};
	return m;
}

wbpsm_machine wbpsm_root(wbpsm_screen *screen) { return wbpsm_instance_at(screen, 0); }

wbpsm_machine wb_handle_of(const wb_track *t) {
	wbpsm_machine m = {t->widget->screen, t->widget->index, t->index, 0};
	return m;
}

wb_widget *wb_addressed_widget(wbpsm_machine m) {
	if (!m.screen || m.instance < 0 || m.instance >= m.screen->widget_count || m.child < 0 || m.child > m.screen->child_addresses.count) {
		return NULL;
	}
	wb_widget *w = &m.screen->widgets[m.instance];
	return m.track >= WB_ALL_TRACKS && m.track < w->program->track_count ? w : NULL;
}

bool wbpsm_exists(wbpsm_machine m) { return wb_addressed_widget(m) != NULL; }

wb_track *wb_first_track(wbpsm_machine m) {
	wb_widget *w = wb_addressed_widget(m);
	return w ? &w->tracks[m.track == WB_ALL_TRACKS ? 0 : m.track] : NULL;
}

int wb_track_end(wbpsm_machine m) { return m.track == WB_ALL_TRACKS ? m.screen->widgets[m.instance].program->track_count : m.track + 1; }

wb_node *wb_node_on(wbpsm_machine m, wb_track *t) {
	const char *states[WB_MAX_DEPTH];
	int depth = 0;
	for (; m.child > 0 && depth < WB_MAX_DEPTH; depth++) {
		const wb_child_address *address = &WB_ITEM(wb_child_address, m.screen->child_addresses, m.child - 1);
		states[depth] = address->state;
		m.child = address->parent;
	}
	wb_node *n = t->top;
	while (n && depth-- > 0) {
		n = n->child && wb_same(n->play.state->name, states[depth]) ? n->child : NULL;
	}
	return n;
}

wb_node *wb_addressed_node(wbpsm_machine m) {
	wb_track *t = wb_first_track(m);
	return t ? wb_node_on(m, t) : NULL;
}

bool wb_has_instances(const wb_widget *w) { return w->place->end > w->index + 1; }

const char *wb_inner_name(const wb_widget *w, const char *name) {
	size_t outer_length = strlen(w->place->name) + 1, length = strlen(name);
	return w->index == 0 ? name : name + (outer_length < length ? outer_length : length);
}

wb_widget *wb_find_instance(const wb_widget *w, const char *name) {
	for (int i = w->index + 1; i < w->place->end; i++) {
		if (wb_same(wb_inner_name(w, w->screen->widgets[i].place->name), name)) {
			return &w->screen->widgets[i];
		}
	}
	return NULL;
}

int wb_outer_part(const wb_widget *w, const char *name) {
	if (wb_is_none(name)) {
		return w->place->holder;
	}
	int own = wb_find_own_part(w->program, name);
	return own < 0 ? -1 : w->place->parts[own];
}

static wbpsm_machine addressing_nothing(wbpsm_machine m) {
	m.track = WB_NO_TRACK;
	return m;
}

wbpsm_machine wbpsm_instance(wbpsm_machine m, const char *name) {
	const wb_widget *w = wb_addressed_widget(m), *inner = w && name ? wb_find_instance(w, name) : NULL;
	return inner ? wbpsm_instance_at(m.screen, inner->index) : addressing_nothing(m);
}

wbpsm_machine wbpsm_track(wbpsm_machine m, const char *name) {
	const wb_widget *w = wb_addressed_widget(m);
	for (int i = 0; w && i < w->program->track_count; i++) {
		if (wb_same(w->tracks[i].info->name, name ? name : "")) {
			return wb_handle_of(&w->tracks[i]);
		}
	}
	return addressing_nothing(m);
}

wbpsm_machine wbpsm_child(wbpsm_machine m, const char *state) {
	if (!wbpsm_exists(m) || !state) {
		return addressing_nothing(m);
	}
	wb_list *addresses = &m.screen->child_addresses;
	for (int i = 0; i < addresses->count; i++) {
		const wb_child_address *known = &WB_ITEM(wb_child_address, *addresses, i);
		if (known->parent == m.child && wb_same(known->state, state)) {
			m.child = i + 1;
			return m;
		}
	}
	wb_child_address *added = (wb_child_address *)wb_append(&m.screen->arena, addresses);
	if (!added) {
		return addressing_nothing(m);
	}
	added->state = wb_keep_text(m.screen, state);
	added->parent = m.child;
	m.child = addresses->count;
	return m;
}

const char *wbpsm_instance_name(wbpsm_machine m) { return wbpsm_exists(m) ? wb_addressed_widget(m)->place->name : ""; }

const char *wbpsm_track_name(wbpsm_machine m) { return wbpsm_exists(m) ? wb_first_track(m)->info->name : ""; }
