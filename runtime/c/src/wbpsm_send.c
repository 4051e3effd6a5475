/* The events that actions send to other tracks and other widgets. */
#include "wbpsm_screen.h"

static wb_delayed_event *delayed_at(const wb_widget *w, int index) { return &WB_ITEM(wb_delayed_event, w->delayed, index); }

void wb_receive_due_events(wb_widget *w) {
	while (w->delayed.count > 0 && delayed_at(w, 0)->at <= w->screen->now) {
		for (int i = 0; i < w->program->track_count; i++) {
			wb_receive(&w->tracks[i], delayed_at(w, 0)->name);
		}
		wb_remove(&w->delayed, 0);
	}
}

/* Sorts by time, and keeps the order of events that arrive together. */
static void sort_delayed(wb_widget *w) {
	for (int i = 1; i < w->delayed.count; i++) {
		wb_delayed_event event = *delayed_at(w, i);
		int at = i;
		for (; at > 0 && delayed_at(w, at - 1)->at > event.at; at--) {
			*delayed_at(w, at) = *delayed_at(w, at - 1);
		}
		*delayed_at(w, at) = event;
	}
}

void wb_schedule(wb_widget *w, wb_delayed_event event) {
	/* Events from one sender must arrive in order, so an earlier one that would arrive later is brought forward. */
	for (int i = 0; i < w->delayed.count; i++) {
		if (strcmp(delayed_at(w, i)->sender, event.sender) == 0) {
			delayed_at(w, i)->at = wb_earlier(delayed_at(w, i)->at, event.at);
		}
	}
	wb_delayed_event *added = (wb_delayed_event *)wb_append(&w->screen->arena, &w->delayed);
	if (added) {
		*added = event;
	}
	sort_delayed(w);
	wb_receive_due_events(w);
	if (w->delayed.count > WB_MAX_DELAYED_EVENTS) {
		const char *dropped = delayed_at(w, 0)->name;
		wb_remove(&w->delayed, 0);
		wb_emit_name(w->tracks[0].top, WBPSM_EVENT_DROPPED, dropped);
	}
}

void wb_drop_events(wb_widget *w) {
	w->delayed.count = 0;
	for (int i = 0; i < w->program->track_count; i++) {
		wb_drop_pending(&w->tracks[i], false);
	}
}

/* Reports whether an instance is one of the sender's parts that a name selects, or lies inside one. If a selected part is itself an
 * instance, only that one is meant, and not the instances that fill its named slots. */
static bool is_at_named_part(const wb_widget *sender, const wb_placement *inner, const char *name) {
	const wbpsm_pack *pack = sender->screen->pack;
	for (int part = inner->holder; part >= 0; part = pack->info.parts[part].parent) {
		int own = wb_search_indexes(sender->place->parts, sender->program->part_names.count, part);
		if (own >= 0 && (part == inner->holder || !pack->looks[part].holds_machine) && wb_selects_part(sender->program, name, own)) {
			return true;
		}
	}
	return false;
}

static bool is_named_sibling(const wb_widget *sender, const wb_widget *other, const char *name) {
	const wb_widget *parent = &sender->screen->widgets[sender->place->parent];
	return other != sender && other->place->parent == sender->place->parent &&
		(wb_is_none(name) || wb_is_under(wb_inner_name(parent, other->place->name), name, '/'));
}

static void send_to_widget(wb_widget *receiver, const wb_action *action, wb_delayed_event *event) {
	/* Counting each delivery bounds the memory of instances that all answer each other. */
	receiver->screen->steps++;
	wb_schedule(receiver, *event);
	event->at = wb_earlier(event->at + action->stagger, WB_MAX_TIME);
}

static void send_to_widgets(wb_widget *sender, const wb_action *action, const char *name) {
	wb_widget *widgets = sender->screen->widgets;
	wb_delayed_event event = {name, sender->place->name, sender->screen->now};
	int parent = sender->place->parent;
	if (action->to == WB_TO_INSTANCES) {
		for (int i = sender->index + 1; i < sender->place->end; i++) {
			if (widgets[i].place->has_machine && is_at_named_part(sender, widgets[i].place, action->address)) {
				send_to_widget(&widgets[i], action, &event);
				i = widgets[i].place->end - 1;
			}
		}
	} else if (parent >= 0 && action->to == WB_TO_PARENT) {
		send_to_widget(&widgets[parent], action, &event);
	} else if (parent >= 0) {
		for (int i = parent + 1; i < widgets[parent].place->end; i++) {
			if (widgets[i].place->has_machine && is_named_sibling(sender, &widgets[i], action->address)) {
				send_to_widget(&widgets[i], action, &event);
			}
		}
	}
}

void wb_send_from(wb_node *n, const wb_action *action, const char *event) {
	wb_widget *w = n->track->widget;
	if (action->to == WB_TO_SELF) {
		wb_receive(n->track, event);
		return;
	}
	if (wb_is_none(event)) {
		return;
	}
	wb_emit_name(n, WBPSM_EVENT_SENT, event);
	if (action->to != WB_TO_TRACKS) {
		send_to_widgets(w, action, event);
		return;
	}
	for (int i = 0; i < w->program->track_count; i++) {
		if (&w->tracks[i] != n->track && (wb_is_none(action->address) || wb_same(w->tracks[i].info->name, action->address))) {
			wb_receive(&w->tracks[i], event);
		}
	}
}
