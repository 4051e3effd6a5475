/* wbpsm-bench PACK times buttons, and prints the nanoseconds for each button and frame: in mid-hover, and then at rest.
 * It prints the fastest of several rounds, since other programs can only slow one down. */
#include "wbpsm.h"

#include <stdio.h>
#include <time.h>

/* The blend into the Button preset's Hover lasts for four frames. */
enum { BUTTON_COUNT = 10000, FRAME_COUNT = 4, ROUND_COUNT = 5 };

static wbpsm_screen *buttons[BUTTON_COUNT];

/* Ticks and poses every button, and returns how many properties changed. */
static long run_frames(double seconds, double *fastest) {
	wbpsm_part_value change;
	long change_count = 0;
	clock_t start = clock();
	for (int frame = 0; frame < FRAME_COUNT; frame++) {
		for (int i = 0; i < BUTTON_COUNT; i++) {
			wbpsm_tick(buttons[i], seconds);
			while (wbpsm_next_change(buttons[i], &change)) {
				change_count++;
			}
		}
	}
	double each = (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / FRAME_COUNT / BUTTON_COUNT;
	*fastest = each < *fastest ? each : *fastest;
	return change_count;
}

int main(int count, char **arguments) {
	static char bytes[1 << 20];
	FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
	wbpsm_pack *pack = file ? wbpsm_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, NULL) : NULL;
	double hovering = DBL_MAX, resting = DBL_MAX, ending = DBL_MAX;
	for (int round = 0; pack && round < ROUND_COUNT; round++) {
		for (int i = 0; i < BUTTON_COUNT; i++) {
			wbpsm_destroy(buttons[i]);
			buttons[i] = wbpsm_create(pack, NULL);
			wbpsm_start(wbpsm_root(buttons[i]));
			wbpsm_pointer(wbpsm_root(buttons[i]), WBPSM_POINTER_ENTER, NULL, 0);
		}
		bool has_moved = run_frames(1.0 / 60, &hovering) >= BUTTON_COUNT * FRAME_COUNT;
		run_frames(1, &ending);
		if (!has_moved || wbpsm_next_tick(buttons[0]) != WBPSM_NEVER || run_frames(1.0 / 60, &resting) > 0) {
			pack = NULL;
		}
	}
	if (!pack) {
		fputs("expected the pack of a button that moves when it is hovered, and then rests\n", stderr);
		return 2;
	}
	printf("%f %f\n", hovering, resting);
	return 0;
}
