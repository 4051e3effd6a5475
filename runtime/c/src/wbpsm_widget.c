/* What the tracks of a widget share: its clip layers, the answers of its functions, and its input contexts. */
#include "wbpsm_screen.h"

/* Finds a clip of a layer or, given no layer, of the definition with an index. The widget's own have the index -1. */
static const wb_clip *find_owned_clip(const wb_program *program, const char *layer, int definition, const char *name) {
	for (int i = 0; i < program->clip_count; i++) {
		const wb_clip *clip = &program->clips[i];
		bool has_owner = layer ? clip->is_in_layer && wb_same(clip->layer, layer) : !clip->is_in_layer && clip->definition == definition;
		if (has_owner && wb_same(clip->name, name)) {
			return clip;
		}
	}
	return NULL;
}

const wb_clip *wb_find_clip(const wb_program *program, const wb_definition *definition, const char *name) {
	if (wb_is_none(name)) {
		return NULL;
	}
	const wb_clip *own = find_owned_clip(program, NULL, definition->index, name);
	if (own) {
		return own;
	}
	/* Without a widget, the first clip stands in for any name. */
	return program->has_widget ? find_owned_clip(program, NULL, -1, name) : &program->clips[0];
}

const wb_clip *wb_clip_of(const wb_widget *w, const wb_state *state) {
	for (int i = w->layers.count - 1; i >= 0; i--) {
		const wb_clip *replacement = find_owned_clip(w->program, WB_ITEM(const char *, w->layers, i), -1, state->clip_name);
		if (replacement) {
			return replacement;
		}
	}
	return state->clip;
}

static void apply_link_layer(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	const char **added = (const char **)wb_append(&t->widget->screen->arena, &t->widget->layers);
	if (added) {
		*added = input->name;
	}
}

static void apply_unlink_layer(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	for (int i = t->widget->layers.count - 1; i >= 0; i--) {
		if (wb_same(WB_ITEM(const char *, t->widget->layers, i), input->name)) {
			wb_remove(&t->widget->layers, i);
			return;
		}
	}
}

void wbpsm_link_layer(wbpsm_machine m, const char *layer) {
	wb_input input = wb_new_input("LinkLayer", layer);
	wb_submit(m, WB_WRITE_WIDGET, apply_link_layer, &input);
}

void wbpsm_unlink_layer(wbpsm_machine m, const char *layer) {
	wb_input input = wb_new_input("UnlinkLayer", layer);
	wb_submit(m, WB_WRITE_WIDGET, apply_unlink_layer, &input);
}

static wbpsm_entry *find_function(wbpsm_entry *functions, int count, const char *name) {
	for (int i = 0; i < count; i++) {
		if (wb_same(functions[i].name, name)) {
			return &functions[i];
		}
	}
	return NULL;
}

bool wb_usual_answer(const wb_widget *w, const char *function) {
	const wbpsm_entry *found = find_function((wbpsm_entry *)w->functions.items, w->functions.count, function);
	if (!found) {
		found = find_function(w->program->functions.items, w->program->functions.count, function);
	}
	return !found || wb_is_true(found->value);
}

static void apply_set_function(wb_track *t, wb_node *n, wb_input *input) {
	(void)n;
	wb_list *functions = &t->widget->functions;
	wbpsm_entry *function = find_function((wbpsm_entry *)functions->items, functions->count, input->name);
	if (!function) {
		function = (wbpsm_entry *)wb_append(&t->widget->screen->arena, functions);
	}
	if (function) {
		function->name = input->name;
		function->value = input->value;
	}
}

void wbpsm_set_function(wbpsm_machine m, const char *name, bool answer) {
	wb_input input = wb_new_input("SetFunction", name);
	input.value = wbpsm_bool(answer);
	wb_submit(m, WB_WRITE_WIDGET, apply_set_function, &input);
}

static wb_context *context_at(const wb_widget *w, int index) { return &WB_ITEM(wb_context, w->contexts, index); }

/* If several machines have added a context, the latest gives its priority, and the others are not listed. */
static void list_latest_context(wb_widget *w, const char *asset) {
	wb_context *latest = NULL;
	for (int i = 0; i < w->contexts.count; i++) {
		wb_context *context = context_at(w, i);
		if (wb_compare_assets(context->asset, asset) == 0) {
			context->is_listed = false;
			latest = latest && latest->number > context->number ? latest : context;
		}
	}
	if (latest) {
		latest->is_listed = true;
	}
}

void wb_remove_contexts(wb_widget *w, const char *asset, int owner) {
	for (int i = w->contexts.count - 1; i >= 0; i--) {
		wb_context context = *context_at(w, i);
		if ((owner == 0 || context.owner == owner) && (!asset || wb_compare_assets(context.asset, asset) == 0)) {
			wb_remove(&w->contexts, i);
			list_latest_context(w, context.asset);
		}
	}
}

static bool context_comes_before(const wb_context *a, const wb_context *b) {
	return a->priority != b->priority ? a->priority > b->priority : wb_compare_assets(a->asset, b->asset) < 0;
}

void wb_add_context(wb_node *n, const char *asset, int priority) {
	wb_widget *w = n->track->widget;
	if (wb_is_no_asset(asset)) {
		return;
	}
	wb_remove_contexts(w, asset, n->rank);
	wb_context context = {asset, priority, n->rank, ++w->screen->last_number, false};
	int at = 0;
	while (at < w->contexts.count && context_comes_before(context_at(w, at), &context)) {
		at++;
	}
	wb_context *added = (wb_context *)wb_insert(&w->screen->arena, &w->contexts, at);
	if (added) {
		*added = context;
		list_latest_context(w, asset);
	}
}

const char *wbpsm_input_context(wbpsm_machine m, int index, int *priority) {
	const wb_widget *w = wb_addressed_widget(m);
	for (int i = 0; w && i < w->contexts.count; i++) {
		if (context_at(w, i)->is_listed && index-- == 0) {
			if (priority) {
				*priority = context_at(w, i)->priority;
			}
			return context_at(w, i)->asset;
		}
	}
	return NULL;
}
