/* The actions that run on entry, on exit, along a transition and for an event. */
#include "wbpsm_screen.h"

wbpsm_value wb_read_operand(const wb_track *t, const wb_operand *operand) {
	return operand->reads_key ? wb_read_key(t, operand->key) : operand->constant;
}

void wb_call_function(wb_node *n, const char *name) {
	if (!wb_is_none(name)) {
		wb_emit_name(n, WBPSM_FUNCTION_CALLED, name);
	}
}

static void run_action(wb_node *n, const wb_action *action) {
	wb_track *t = n->track;
	wbpsm_value operand = wb_read_operand(t, &action->operand), amount;
	switch (action->verb) {
	case WB_SET: wb_write_key(t, action->key, operand); break;
	case WB_ADD:
		if (wb_convert(operand, WBPSM_FLOAT, &amount)) {
			wb_write_key(t, action->key, wbpsm_number(wb_read_key(t, action->key).number + amount.number));
		}
		break;
	case WB_TOGGLE: wb_write_key(t, action->key, wbpsm_bool(!wb_is_true(wb_read_key(t, action->key)))); break;
	case WB_SEND: wb_send_from(n, action, operand.text); break;
	case WB_ADD_TAG: wb_add_tag(t, operand.text); break;
	case WB_REMOVE_TAG: wb_remove_tag(t, operand.text); break;
	case WB_CALL: wb_call_function(n, operand.text); break;
	case WB_HOLD: wb_hold_pose(t->widget, operand.type == WBPSM_BOOL ? 0 : wb_file_time(operand.number)); break;
	}
}

void wb_run_actions(wb_node *n, wb_actions actions) {
	for (int i = 0; i < actions.count; i++) {
		run_action(n, &actions.items[i]);
	}
}
