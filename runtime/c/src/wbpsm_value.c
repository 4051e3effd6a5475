/* The values of keys and of view models' fields. */
#include "wbpsm_base.h"

wbpsm_value wb_zero(wbpsm_type type) {
	wbpsm_value value = {type, 0, ""};
	return value;
}

wbpsm_value wbpsm_number(double number) {
	wbpsm_value value = {WBPSM_FLOAT, number, ""};
	return value;
}

wbpsm_value wbpsm_bool(bool is_true) {
	wbpsm_value value = {WBPSM_BOOL, is_true ? 1.0 : 0.0, ""};
	return value;
}

wbpsm_value wbpsm_text(const char *text) {
	wbpsm_value value = {WBPSM_STRING, 0, text ? text : ""};
	return value;
}

wb_kind wb_kind_of(wbpsm_type type) {
	if (type == WBPSM_BOOL) {
		return WB_BOOL_KIND;
	}
	return type == WBPSM_NAME || type == WBPSM_STRING || type == WBPSM_OBJECT ? WB_TEXT_KIND : WB_NUMBER_KIND;
}

bool wb_convert(wbpsm_value value, wbpsm_type type, wbpsm_value *converted) {
	type = type == WBPSM_NO_TYPE ? WBPSM_FLOAT : type;
	if (value.type == WBPSM_NO_TYPE) {
		*converted = wb_zero(type);
		return true;
	}
	if (wb_kind_of(value.type) != wb_kind_of(type) || !wb_is_finite(value.number)) {
		*converted = wb_zero(WBPSM_NO_TYPE);
		return false;
	}
	if (type == WBPSM_INT) {
		value.number = (int32_t)wb_clamp(value.number, INT32_MIN, INT32_MAX);
	} else if (type != WBPSM_STRING && wb_is_none(value.text)) {
		value.text = "";
	}
	value.type = type;
	*converted = value;
	return true;
}

bool wb_values_equal(wbpsm_value a, wbpsm_value b) {
	return (a.type == WBPSM_NO_TYPE) == (b.type == WBPSM_NO_TYPE) && wb_kind_of(a.type) == wb_kind_of(b.type) && a.number == b.number &&
		(a.text == b.text || strcmp(a.text, b.text) == 0);
}

bool wb_is_true(wbpsm_value value) { return value.type == WBPSM_BOOL && value.number != 0; }

const char *wb_spell_value(wbpsm_value value, char buffer[WB_NUMBER_ROOM]) {
	switch (value.type) {
	case WBPSM_BOOL: return value.number != 0 ? "true" : "false";
	case WBPSM_FLOAT:
	case WBPSM_INT: return wb_format_number(value.number, buffer);
	default: return value.text;
	}
}
