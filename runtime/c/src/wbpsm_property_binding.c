/* Properties that follow a key or a view model's field. The result replaces the rest value, so a state can write over it. */
#include "wbpsm_screen.h"

/* In a group, a key is read from the first track on which it has a value. */
static wbpsm_value bound_value(const wb_widget *w, const wb_property_binding *binding) {
	if (binding->field >= 0) {
		return wb_field_at(w, binding->field)->value;
	}
	wbpsm_value value = wb_zero(WBPSM_NO_TYPE);
	for (int i = 0; i < w->program->track_count; i++) {
		const wb_cell *cell = wb_cell_at(&w->tracks[i], binding->key);
		if (cell->is_present) {
			return cell->value;
		}
		value = value.type == WBPSM_NO_TYPE ? cell->value : value;
	}
	return value;
}

static const wb_case *find_case(const wb_property_binding *binding, wbpsm_value value) {
	const double tolerance = 0.0001;
	for (int i = 0; i < binding->case_count; i++) {
		const wbpsm_value *when = &binding->cases[i].when[wb_kind_of(value.type)];
		if (when->type != WBPSM_NO_TYPE && fabs(when->number - value.number) <= tolerance && wb_same(when->text, value.text)) {
			return &binding->cases[i];
		}
	}
	return NULL;
}

static void paint_binding(wb_widget *w, const wb_property_binding *binding) {
	const wb_property_info *info = wb_property(binding->property);
	wbpsm_value value = bound_value(w, binding);
	if (info->size == 0 || value.type == WBPSM_NO_TYPE) {
		return;
	}
	const wb_case *chosen = find_case(binding, value);
	bool takes_number = binding->case_count == 0 && info->type != WB_COLOR && wb_kind_of(value.type) != WB_TEXT_KIND;
	for (int i = 0; i < info->size; i++) {
		double *slot = &w->canvas.values[binding->slots[i]];
		if (chosen) {
			*slot = chosen->numbers[i];
		} else if (binding->case_count == 0 && info->type == WB_FLAG) {
			*slot = value.number != 0 || *value.text;
		} else if (takes_number) {
			*slot = value.number;
		}
	}
}

void wb_paint_bindings(wb_widget *w) {
	for (int i = 0; i < w->program->property_binding_count; i++) {
		paint_binding(w, &w->program->property_bindings[i]);
	}
}

void wb_follow_text_binding(const wb_widget *w, const wb_property_binding *binding, wb_text_source *source) {
	wbpsm_value value = bound_value(w, binding);
	if (value.type == WBPSM_NO_TYPE) {
		return;
	}
	const wb_case *chosen = find_case(binding, value);
	if (binding->property == WBPSM_IMAGE) {
		int image = chosen ? chosen->image : -1;
		for (int i = 0; binding->case_count == 0 && image < 0 && i < w->program->images.count; i++) {
			image = wb_same(w->program->images.items[i], value.text) ? i : -1;
		}
		source->image = image < 0 ? source->image : w->place->images[image];
	} else if (chosen) {
		source->text = chosen->text;
		source->binding = NULL;
	} else if (binding->case_count == 0 || value.type != WBPSM_BOOL) {
		source->binding = binding;
		source->value = value;
	}
}
