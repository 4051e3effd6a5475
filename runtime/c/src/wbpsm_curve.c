/* Sampling curves and blend curves as Unreal does. */
#include "wbpsm_pack.h"

static double bezier(double p0, double p1, double p2, double p3, double u) {
	double v = 1 - u;
	return v * v * v * p0 + 3 * u * v * v * p1 + 3 * u * u * v * p2 + u * u * u * p3;
}

/* Finds the largest parameter at which a weighted segment is at a time. With long handles, there can be three such parameters. */
static double last_parameter_at(const wb_key *a, const wb_key *b, double time) {
	double low = 0, high = 1;
	/* If time doubles back, the last root lies after that dip, which is the larger zero of time's derivative. */
	double d0 = a->times[0] - a->time, d1 = a->times[1] - a->times[0], d2 = b->time - a->times[1];
	double qa = d0 - 2 * d1 + d2, qb = d1 - d0;
	if (qa > 0 && qb * qb > qa * d0) {
		double dip = (-qb + sqrt(qb * qb - qa * d0)) / qa;
		if (dip > 0 && dip < 1 && bezier(a->time, a->times[0], a->times[1], b->time, dip) <= time) {
			low = dip;
		}
	}
	for (int i = 0; i < 48; i++) {
		double middle = (low + high) / 2;
		if (bezier(a->time, a->times[0], a->times[1], b->time, middle) <= time) {
			low = middle;
		} else {
			high = middle;
		}
	}
	return low;
}

static double interpolate(const wb_channel *channel, double time) {
	int low = 1, high = channel->key_count - 1;
	if (high == 0) {
		return channel->keys[0].value;
	}
	while (low < high) {
		int middle = (low + high) / 2;
		if (channel->keys[middle].time > time) {
			high = middle;
		} else {
			low = middle + 1;
		}
	}
	const wb_key *a = &channel->keys[low - 1], *b = a + 1;
	if (b->time <= a->time) {
		return a->value;
	}
	if (time >= b->time) {
		return b->value;
	}
	double u = (time - a->time) / (b->time - a->time);
	switch (a->segment) {
	case WB_LINEAR: return a->value + u * (b->value - a->value);
	case WB_CUBIC: return bezier(a->value, a->values[0], a->values[1], b->value, u);
	case WB_WEIGHTED: return bezier(a->value, a->values[0], a->values[1], b->value, last_parameter_at(a, b, time));
	case WB_EASED: return a->value + (b->value - a->value) * interpolate(a->easing, u);
	default: return a->value;
	}
}

double wb_sample_channel(const wb_channel *channel, double time) {
	const wb_key *first = channel->keys, *last = first + channel->key_count - 1;
	if (time >= first->time && time <= last->time) {
		return interpolate(channel, time);
	}
	int side = time > last->time;
	const wb_key *end = side ? last : first, *other_end = side ? first : last;
	wb_extrapolation mode = channel->extrapolations[side];
	if (mode == WB_SLOPE) {
		return end->value + (time - end->time) * channel->slopes[side];
	}
	double span = end->time - other_end->time, cycles = ceil((time - end->time) / span);
	time -= cycles * span;
	if (mode == WB_OSCILLATE && fmod(cycles, 2) == 1) {
		time = end->time + other_end->time - time;
	}
	double value = interpolate(channel, wb_clamp(time, first->time, last->time));
	return mode == WB_CYCLE_WITH_OFFSET ? value + cycles * (end->value - other_end->value) : value;
}

double wb_sample_track(const wb_clip_track *track, double seconds) {
	double value = wb_sample_channel(&track->channel, wb_min(seconds, track->end));
	return track->is_flag ? value >= 0.5 : value;
}

static void to_hsv(const double rgb[3], double *hue, double *saturation, double *value) {
	double r = rgb[0], g = rgb[1], b = rgb[2], most = wb_max(r, wb_max(g, b)), spread = most - wb_min(r, wb_min(g, b));
	*hue = *saturation = *value = 0;
	if (most <= 0) {
		return;
	}
	if (spread != 0) {
		*hue = most == r ? fmod(60 * (g - b) / spread + 360, 360) : most == g ? 60 * (b - r) / spread + 120 : 60 * (r - g) / spread + 240;
	}
	*saturation = spread / most;
	*value = most;
}

static void from_hsv(double hue, double saturation, double v, double rgb[3]) {
	double sector, fraction = modf(hue / 60, &sector);
	double p = v * (1 - saturation), q = v * (1 - fraction * saturation), r = v * (1 - (1 - fraction) * saturation);
	const double by_sector[6][3] = {{v, r, p}, {q, v, p}, {p, v, r}, {p, q, v}, {r, p, v}, {v, p, q}};
	memcpy(rgb, by_sector[wb_is_finite(sector) && sector >= 1 && sector < 6 ? (int)sector : 0], sizeof by_sector[0]);
}

static void adjust_color(const wb_adjustments *by, double color[4]) {
	const double tiny = 1e-4;
	double hue, saturation, value;
	to_hsv(color, &hue, &saturation, &value);
	bool was_within_range = value < 1 + tiny;
	value *= by->brightness;
	if (by->brightness_curve != 0 && fabs(by->brightness_curve - 1) > tiny) {
		value = pow(wb_max(value, 0), by->brightness_curve);
	}
	if (fabs(by->vibrance) > tiny) {
		saturation += 0.5 * wb_clamp(by->vibrance, 0, 1) * pow(1 - saturation, 5);
	}
	hue = fmod(hue + by->hue, 360);
	from_hsv(
		hue < 0 ? hue + 360 : hue, wb_clamp(saturation * by->saturation, 0, 1), was_within_range ? wb_clamp(value, 0, 1) : value, color);
	color[3] = by->min_alpha + (by->max_alpha - by->min_alpha) * color[3];
}

void wb_sample_curve(const wb_curve *curve, double time, int first, int end, double sample[4]) {
	for (int i = curve->is_adjusted ? 0 : first; i < (curve->is_adjusted ? 4 : end); i++) {
		sample[i] = wb_sample_channel(&curve->channels[i], time);
	}
	if (curve->is_adjusted) {
		adjust_color(&curve->adjustments, sample);
	}
}

/* The form of a blend curve that starts slowly. The other forms are made by mirroring it. */
static double ease_in(wb_blend_curve curve, double x) {
	if (curve >= WB_BLEND_EXP_IN) {
		return exp2(10 * (x - 1));
	}
	return curve >= WB_BLEND_CIRCULAR_IN ? 1 - sqrt(1 - x * x) : pow(x, curve - WB_BLEND_QUADRATIC_IN_OUT + 2);
}

double wb_ease(wb_blend_curve curve, double x) {
	const double pi = 3.14159265358979323846;
	if (x <= 0 || x >= 1) {
		return x >= 1;
	}
	switch (curve) {
	case WB_BLEND_LINEAR: return x;
	case WB_BLEND_CUBIC:
	case WB_BLEND_HERMITE_CUBIC: return x * x * (3 - 2 * x);
	case WB_BLEND_SINUSOIDAL: return (1 - cos(pi * x)) / 2;
	case WB_BLEND_CIRCULAR_IN:
	case WB_BLEND_EXP_IN: return ease_in(curve, x);
	case WB_BLEND_CIRCULAR_OUT:
	case WB_BLEND_EXP_OUT: return 1 - ease_in(curve, 1 - x);
	default: return x < 0.5 ? ease_in(curve, 2 * x) / 2 : 1 - ease_in(curve, 2 - 2 * x) / 2;
	}
}
