/* Plays inputs on a pack as a game with no UI toolkit would, and prints what it would draw after each. boxes_test.go checks the lines.
 * The arguments are the pack's file, and then four for each step: a letter that names the input, and three numbers. */
#include "wbpsm.h"

#include <stdio.h>
#include <stdlib.h>

static void print_numbers(const double *numbers, int count) {
	for (int i = 0; i < count; i++) {
		printf(" %.10g", numbers[i]);
	}
}

static void print_command(void *user, const wbpsm_command *c) {
	const wbpsm_pack_info *info = (const wbpsm_pack_info *)user;
	const wbpsm_text_style *style = &c->text_style;
	const double matrix[] = {c->matrix.xx, c->matrix.xy, c->matrix.x0, c->matrix.yx, c->matrix.yy, c->matrix.y0};
	printf("draw %d %d", c->part, (int)c->kind);
	print_numbers(c->color, 4);
	print_numbers(c->outline_color, 4);
	if (c->kind == WBPSM_DRAW_TEXT) {
		double baseline = c->rect[1] + (c->rect[3] - c->rect[1] - style->line_height) * style->anchor[1] + style->baseline;
		print_numbers(c->shadow_color, 4);
		printf(" %g %g %s |", style->size, c->outline_width, c->text);
		printf(" %.10g", style->wrap_width > 0 ? 0 : baseline);
	} else {
		print_numbers(c->margin, 4);
		printf(" %g %g %d", c->outline_width, c->blur, c->asset < 0 ? 0 : (int)info->assets[c->asset].size);
		printf(" %d %d %d |", c->tiles[0] + 2 * c->tiles[1], c->mirrors[0] + 2 * c->mirrors[1], c->is_hollow);
		print_numbers(c->rect, 4);
		print_numbers(c->radii, 4);
	}
	print_numbers(matrix, 6);
	print_numbers(c->clip, 4);
	printf("\n");
}

static void give_input(wbpsm_screen *screen, char input, double x, double y, double number) {
	switch (input) {
	case 't': wbpsm_tick(screen, number); break;
	case 'h': wbpsm_hover_at(screen, x, y); break;
	case 'l': wbpsm_move_pointer(screen, -1); break;
	case 'p': wbpsm_press_at(screen, x, y, number != 0); break;
	case 'n': wbpsm_navigate(screen, (wbpsm_direction)(int)number); break;
	default: wbpsm_press_focused(screen, number != 0); break;
	}
}

static void print_screen(wbpsm_screen *screen, double x, double y) {
	const wbpsm_pack_info *info = wbpsm_info(wbpsm_pack_of(screen));
	printf("focus %s\nat %d\nstates", wbpsm_focused_part(screen), wbpsm_part_at(screen, x, y));
	for (int i = 0; i < info->instance_count; i++) {
		printf(" %s", wbpsm_state(wbpsm_instance_at(screen, i)));
	}
	printf("\nhidden");
	for (int i = 0; i < info->part_count; i++) {
		if (!wbpsm_is_shown(screen, i)) {
			printf(" %d", i);
		}
	}
	printf("\n");
	wbpsm_draw(screen, print_command, (void *)info);
}

int main(int argc, char **argv) {
	static char bytes[1 << 23];
	FILE *file = fopen(argv[1], "rb");
	wbpsm_pack *pack = file ? wbpsm_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, NULL) : NULL;
	if (!pack) {
		return 1;
	}
	fclose(file);
	for (int i = 0; argc == 2 && i < wbpsm_info(pack)->asset_count; i++) {
		const wbpsm_asset *asset = &wbpsm_info(pack)->assets[i];
		printf("asset %s %d %d %d\n", asset->name, asset->width, asset->height, (int)asset->size);
	}
	for (int i = 0; argc == 2 && i < wbpsm_info(pack)->part_count; i++) {
		const wbpsm_part *part = &wbpsm_info(pack)->parts[i];
		printf("part %s %g %g %g %g %g\n", part->name, part->x, part->y, part->width, part->height, part->scale);
	}
	wbpsm_screen *screen = wbpsm_create(pack, NULL);
	wbpsm_start(wbpsm_root(screen));
	for (int i = 2; i + 3 < argc; i += 4) {
		give_input(screen, argv[i][0], atof(argv[i + 1]), atof(argv[i + 2]), atof(argv[i + 3]));
		print_screen(screen, atof(argv[i + 1]), atof(argv[i + 2]));
	}
	wbpsm_destroy(screen);
	wbpsm_unload(pack);
	return 0;
}
