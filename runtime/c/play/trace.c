/* The lines of --trace. Each has the fields of an entry of a report's Events, apart from Message and Cycle. */
#include "play.h"

static const char *const kind_names[] = {"TransitionBegin", "StateExited", "StateEntering", "StateChanged", "StateEntered", "StateFinished",
	"TransitionBlocked", "BlackboardChanged", "FunctionCalled", "NotifyFired", "EffectPlayed", "EffectUnanswered", "EventDeferred",
	"EventDropped", "EventHandled", "EventIgnored", "Runaway", "Warning", "TransitionEnd", "EventSent"};

static const char *const cause_names[] = {
	"", "Start", "Request", "Back", "Event", "Timeout", "Finish", "Condition", "Auto", "Parent", "Stop", "Restore"};

void print_event(const wbpsm_event *event) {
	bool is_effect = event->kind == WBPSM_EFFECT_PLAYED || event->kind == WBPSM_EFFECT_UNANSWERED;
	buffer line = {NULL, 0, 0}, *out = &line;
	put(out, "{");
	put_number(out, "Time", wbpsm_time(event->machine.screen));
	put_text(out, "Kind", kind_names[event->kind]);
	put_text(out, "Track", wbpsm_track_name(event->machine));
	put_number(out, "Depth", event->depth);
	put_name(out, "State", event->state);
	put_text(out, "From", event->from);
	put_text(out, "To", event->to);
	put_text(out, "Cause", cause_names[event->cause]);
	put_text(out, "TransitionTag", is_effect ? "" : event->tag);
	put_number(out, "BlendTime", event->kind == WBPSM_TRANSITION_BEGIN ? event->seconds : 0);
	put_text(out, "Reason", wbpsm_outcome_name(event->outcome));
	put_text(out, "Name", event->name);
	put_value(out, "Value", event->value);
	put_number(out, "Age", event->kind == WBPSM_EVENT_HANDLED ? event->seconds : 0);
	put_text(out, "Tag", is_effect ? event->tag : "");
	put_bool(out, "Interrupted", event->interrupted);
	if (event->machine.instance > 0) {
		put_text(out, "Instance", wbpsm_instance_name(event->machine));
	}
	put(out, "}");
	print_line(out);
}
