/* Where a state's animation is at some reading of its clock, and when it will next reach something. Nothing here has side effects. */
#include "wbpsm_screen.h"

/* Returns a clock times a rate, rounded down. The tiny factor keeps 10 s at rate 0.1 from falling just short of 1 s. */
static wb_time scale_time(wb_time clock, double rate) { return rate == 1 ? clock : wb_whole_time((double)clock * rate * (1 + 1e-15)); }

/* A question about a time, whose answer stays true for all later times. */
typedef struct time_test {
	bool (*is_reached)(const struct time_test *test, wb_time at);
	double number;
	wb_time time;
} time_test;

/* Returns the first time from 0 to a limit that passes a test, or the time after the limit. It looks near a guess first. */
static wb_time search_time(time_test test, wb_time guess, wb_time limit) {
	wb_time low = 0, high = limit + 1;
	if (guess > 2 && guess < limit - 2 && !test.is_reached(&test, guess - 2) && test.is_reached(&test, guess + 2)) {
		low = guess - 1;
		high = guess + 2;
	}
	while (low < high) {
		wb_time middle = low + (high - low) / 2;
		if (test.is_reached(&test, middle)) {
			high = middle;
		} else {
			low = middle + 1;
		}
	}
	return low;
}

static bool has_played_for(const time_test *test, wb_time clock) { return scale_time(clock, test->number) >= test->time; }
static bool reaches_fraction(const time_test *test, wb_time at) { return (double)at / (double)test->time >= test->number; }
static bool passes_fraction(const time_test *test, wb_time at) { return (double)at / (double)test->time > test->number; }

/* Returns the first clock at which a playback at some rate has played for a time. */
static wb_time unscale_time(wb_time target, double rate) {
	if (rate == 1 || target <= 0) {
		return target;
	}
	if (scale_time(WB_MAX_TIME, rate) < target) {
		return WB_NEVER;
	}
	time_test test = {has_played_for, rate, target};
	return search_time(test, wb_whole_time(ceil((double)target / rate)), WB_MAX_TIME);
}

static wb_time cycle_of(wb_playhead head) { return head.mode == WB_PING_PONG ? 2 * head.length : head.length; }

wb_time wb_position_at(wb_playhead head, wb_time elapsed) {
	if (wb_finishes(head.mode)) {
		return head.mode == WB_FORWARD ? wb_earlier(elapsed, head.length) : head.length - wb_earlier(elapsed, head.length);
	}
	if (head.length == 0) {
		return 0;
	}
	wb_time phase = elapsed % cycle_of(head);
	return head.mode == WB_LOOP ? phase : wb_earlier(phase, cycle_of(head) - phase);
}

static double fraction_at(wb_playhead head, wb_time elapsed) {
	return head.length > 0 ? (double)wb_position_at(head, elapsed) / (double)head.length : head.mode == WB_FORWARD;
}

static bool has_ended_at(wb_playhead head, wb_time elapsed) { return wb_finishes(head.mode) && elapsed >= head.length; }

static bool is_moving_at(wb_playhead head, wb_time elapsed) { return head.length > 0 && !has_ended_at(head, elapsed); }

bool wb_is_backward(wb_playhead head, wb_time elapsed) {
	return head.mode == WB_REVERSE || (head.mode == WB_PING_PONG && head.length > 0 && elapsed % cycle_of(head) >= head.length);
}

static wb_time next_at_phase(wb_time phase, wb_time cycle, wb_time after) {
	wb_time wait = (phase - after - 1) % cycle;
	wait += wait < 0 ? cycle : 0;
	return wait < WB_NEVER - after ? after + 1 + wait : WB_NEVER;
}

wb_time wb_next_arrival(wb_playhead head, wb_time position, wb_time after) {
	if (position < 0 || position > head.length) {
		return WB_NEVER;
	}
	if (wb_finishes(head.mode)) {
		wb_time at = head.mode == WB_REVERSE ? head.length - position : position;
		return at > after ? at : WB_NEVER;
	}
	if (head.length == 0) {
		return WB_NEVER;
	}
	wb_time cycle = cycle_of(head), forward = next_at_phase(position, cycle, after);
	return head.mode == WB_LOOP ? forward : wb_earlier(forward, next_at_phase(cycle - position, cycle, after));
}

static wb_playhead curve_playhead(const wb_playback *p) {
	wb_playhead head = {p->state->play_mode, p->state->curve_duration};
	return head;
}

wb_playhead wb_playhead_of(const wb_playback *p) {
	wb_playhead head = {p->state->play_mode, p->clip ? p->clip->length : p->state->curve_duration};
	return head;
}

/* Progress rises in Reverse too. */
static wb_playhead progress_playhead(const wb_playback *p) {
	wb_playhead head = wb_playhead_of(p);
	head.mode = head.mode == WB_REVERSE ? WB_FORWARD : head.mode;
	return head;
}

static wb_time start_time_of(const wb_playback *p) { return p->clip ? p->state->start_time + p->shift : 0; }

wb_time wb_elapsed(const wb_playback *p) { return scale_time(p->clock, p->state->rate) + start_time_of(p); }

wb_time wb_clock_at(const wb_playback *p, wb_time elapsed) {
	return elapsed == WB_NEVER ? WB_NEVER : unscale_time(elapsed - start_time_of(p), p->state->rate);
}

double wb_curve_fraction(const wb_playback *p) { return fraction_at(curve_playhead(p), scale_time(p->clock, p->state->rate)); }

double wb_progress(const wb_playback *p) { return wb_plays(p) ? fraction_at(progress_playhead(p), wb_elapsed(p)) : 0; }

bool wb_has_ended(const wb_playback *p) { return wb_plays(p) && has_ended_at(wb_playhead_of(p), wb_elapsed(p)); }

bool wb_plays_to_end(const wb_playback *p) { return wb_finishes(p->state->play_mode) && wb_plays(p) && !wb_has_ended(p); }

bool wb_is_moving(const wb_playback *p) {
	return (p->clip && is_moving_at(wb_playhead_of(p), wb_elapsed(p))) ||
		(p->state->has_changing_curves && is_moving_at(curve_playhead(p), scale_time(p->clock, p->state->rate)));
}

wb_time wb_next_ending(const wb_playback *p) {
	wb_playhead head = wb_playhead_of(p);
	if (!wb_plays(p) || head.length == 0) {
		return 0;
	}
	return wb_finishes(head.mode) ? head.length : wb_next_arrival(head, 0, wb_elapsed(p));
}

void wb_consider(wb_earliest *first, wb_time at) {
	if (at > first->after && at < first->at) {
		first->at = at;
	}
}

static wb_time position_of_fraction(bool (*is_reached)(const time_test *, wb_time), double fraction, wb_time length) {
	time_test test = {is_reached, fraction, length};
	return search_time(test, wb_whole_time(wb_clamp(fraction, 0, 1) * (double)length), length);
}

void wb_consider_rule(const wb_playback *p, const wb_rule *rule, wb_earliest *first) {
	/* A rising number can change the result when it reaches low, and when it passes high. */
	double tolerance = rule->comparison == WB_EQUAL || rule->comparison == WB_NOT_EQUAL ? rule->tolerance : 0;
	double low = rule->number - tolerance, high = rule->number + tolerance;
	if (rule->source == WB_TIME_IN_STATE) {
		wb_consider(first, wb_whole_time(low));
		/* After 104 days, a double cannot tell one nanosecond from the next. */
		wb_consider(first, wb_later(wb_whole_time(high) + 1, wb_whole_time(nextafter(high, WBPSM_NEVER))));
		return;
	}
	wb_playhead head = progress_playhead(p);
	if (rule->source != WB_PROGRESS || !wb_plays(p) || head.length == 0) {
		return;
	}
	wb_time reaches_low = position_of_fraction(reaches_fraction, low, head.length);
	wb_time passes_high = position_of_fraction(passes_fraction, high, head.length);
	/* When playing backward, the result changes one nanosecond below each position. It also changes where a loop wraps to 0. */
	const wb_time positions[] = {reaches_low, passes_high, reaches_low - 1, passes_high - 1, 0};
	for (size_t i = 0; i < sizeof positions / sizeof positions[0]; i++) {
		wb_consider(first, wb_clock_at(p, wb_next_arrival(head, positions[i], wb_elapsed(p))));
	}
}
