/* Drawing the runtime's commands. SDL's renderer cannot blur, so a background blur is left out. */
#include "game.h"

static const double whole_texture[4] = {0, 0, 1, 1};

typedef struct Frame {
	Art *art;
	View view;
} Frame;

/* A small widget, such as a lone button, gets room around it to move in. */
SDL_FRect stage_of(const wbpsm_pack *pack) {
	const wbpsm_pack_info *info = wbpsm_info(pack);
	double width = info->part_count > 0 ? info->parts[0].width : 0, height = info->part_count > 0 ? info->parts[0].height : 0;
	double margin = width < 800 && height < 600 ? 120 : 0;
	return (SDL_FRect){(float)-margin, (float)-margin, (float)SDL_max(width + 2 * margin, 1), (float)SDL_max(height + 2 * margin, 1)};
}

View fit_view(SDL_Renderer *renderer, const wbpsm_pack *pack) {
	int width, height;
	SDL_GetRendererOutputSize(renderer, &width, &height);
	SDL_FRect stage = stage_of(pack);
	double scale = SDL_min(width / stage.w, height / stage.h);
	int stage_width = (int)SDL_round(stage.w * scale), stage_height = (int)SDL_round(stage.h * scale);
	SDL_Rect pixels = {(width - stage_width) / 2, (height - stage_height) / 2, stage_width, stage_height};
	return (View){pixels.x - stage.x * scale, pixels.y - stage.y * scale, scale, pixels};
}

/* A pack's colours are linear, and SDL's are sRGB. */
static double to_srgb(double linear) { return linear <= 0.0031308 ? 12.92 * linear : 1.055 * SDL_pow(linear, 1 / 2.4) - 0.055; }

static Uint8 to_byte(double fraction) { return (Uint8)SDL_round(255 * SDL_clamp(fraction, 0, 1)); }

/* Converts a colour. With a floor of 1, it returns only how far the colour is brighter than white. */
static SDL_Color color_above(const double c[4], double floor) {
	return (SDL_Color){to_byte(to_srgb(c[0]) - floor), to_byte(to_srgb(c[1]) - floor), to_byte(to_srgb(c[2]) - floor), to_byte(c[3])};
}

static SDL_Color to_color(const double color[4]) { return color_above(color, 0); }

/* Repeats a piece of the texture over a rectangle. Along an axis whose period is 0, it is stretched instead. */
static void draw_tiles(const Pen *pen, const double rect[4], const double piece[4], double period_x, double period_y) {
	const double max_tiles = 256; /* along each axis, so that a huge part cannot stall the game */
	double width = rect[2] - rect[0], height = rect[3] - rect[1];
	double step_x = period_x > 0 ? SDL_max(period_x, width / max_tiles) : width;
	double step_y = period_y > 0 ? SDL_max(period_y, height / max_tiles) : height;
	for (double y = 0; y < height; y += step_y) {
		for (double x = 0; x < width; x += step_x) {
			double across = SDL_min((width - x) / step_x, 1), down = SDL_min((height - y) / step_y, 1);
			const double tile[4] = {rect[0] + x, rect[1] + y, rect[0] + x + across * step_x, rect[1] + y + down * step_y};
			const double shown[4] = {
				piece[0], piece[1], piece[0] + across * (piece[2] - piece[0]), piece[1] + down * (piece[3] - piece[1])};
			draw_quad(pen, tile, shown);
		}
	}
}

static void draw_nine_slices(const Pen *pen, const wbpsm_command *c, const double size[2]) {
	/* Along each axis, the four lines that bound the slices: in the rectangle, and in the texture. */
	double lines[2][4], cuts[2][4];
	for (int axis = 0; axis < 2; axis++) {
		double from = c->rect[axis], to = c->rect[axis + 2], before = c->margin[axis] * size[axis],
			   after = c->margin[axis + 2] * size[axis];
		if (before + after > to - from) {
			before = after = (to - from) / 2;
		}
		SDL_memcpy(lines[axis], ((double[]){from, from + before, to - after, to}), sizeof lines[axis]);
		SDL_memcpy(cuts[axis], ((double[]){0, c->margin[axis], 1 - c->margin[axis + 2], 1}), sizeof cuts[axis]);
	}
	for (int slice = 0; slice < 9; slice++) {
		int x = slice % 3, y = slice / 3;
		const double rect[4] = {lines[0][x], lines[1][y], lines[0][x + 1], lines[1][y + 1]};
		const double piece[4] = {cuts[0][x], cuts[1][y], cuts[0][x + 1], cuts[1][y + 1]};
		if (!c->is_hollow) {
			draw_tiles(pen, rect, piece, 0, 0);
		} else if (x != 1 || y != 1) {
			draw_tiles(pen, rect, piece, x == 1 ? (piece[2] - piece[0]) * size[0] : 0, y == 1 ? (piece[3] - piece[1]) * size[1] : 0);
		}
	}
}

static void draw_texture(const Pen *pen, const wbpsm_command *c, const wbpsm_asset *asset) {
	const double size[2] = {asset->width, asset->height}, piece[4] = {c->mirrors[0], c->mirrors[1], !c->mirrors[0], !c->mirrors[1]};
	if (c->kind == WBPSM_DRAW_NINE_SLICE) {
		draw_nine_slices(pen, c, size);
	} else if (c->radii[0] + c->radii[1] + c->radii[2] + c->radii[3] > 0 && !c->tiles[0] && !c->tiles[1]) {
		draw_rounded(pen, c, piece, pen->color);
	} else {
		draw_tiles(pen, c->rect, piece, c->tiles[0] ? size[0] : 0, c->tiles[1] ? size[1] : 0);
	}
}

/* Makes a texture with premultiplied alpha keep a fraction of what is behind it. */
static void set_blending(SDL_Texture *texture, SDL_BlendFactor behind) {
	const SDL_BlendOperation add = SDL_BLENDOPERATION_ADD;
	SDL_SetTextureBlendMode(texture, SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, behind, add, SDL_BLENDFACTOR_ONE, behind, add));
}

static void draw_image(Pen pen, const wbpsm_command *c, const Art *art) {
	const wbpsm_asset *asset = &art->info->assets[c->asset];
	const wbpsm_matrix *m = &pen.matrix;
	/* Tiles and the corners of a nine-slice keep the asset's size, and any other image is stretched. */
	double width = c->kind == WBPSM_DRAW_NINE_SLICE || c->tiles[0] ? asset->width : c->rect[2] - c->rect[0];
	double height = c->kind == WBPSM_DRAW_NINE_SLICE || c->tiles[1] ? asset->height : c->rect[3] - c->rect[1];
	pen.texture = texture_for_size(
		&art->images[c->asset], width * SDL_sqrt(m->xx * m->xx + m->yx * m->yx), height * SDL_sqrt(m->xy * m->xy + m->yy * m->yy));
	pen.is_premultiplied = true;
	if (!pen.texture) {
		return;
	}
	set_blending(pen.texture, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA);
	draw_texture(&pen, c, asset);
	/* SDL's tint can only darken, so what brightens is added on top. */
	if (c->color[0] > 1 || c->color[1] > 1 || c->color[2] > 1) {
		pen.color = color_above(c->color, 1);
		set_blending(pen.texture, SDL_BLENDFACTOR_ONE);
		draw_texture(&pen, c, asset);
	}
}

static void draw_lettering(Pen pen, SDL_Texture *texture, const double rect[4], const double color[4]) {
	pen.texture = texture;
	pen.color = to_color(color);
	if (texture && pen.color.a > 0) {
		draw_quad(&pen, rect, whole_texture);
	}
}

static void draw_text(Pen pen, const wbpsm_command *c, const Frame *frame) {
	/* Twice the window's density keeps the letters sharp while they move by fractions of a pixel, or grow. */
	const Lettering *text = render_text(frame->art, c, 2 * frame->view.scale * frame->art->info->parts[c->part].scale);
	const double *rect = text->rect, *offset = c->text_style.shadow_offset;
	if (offset[0] != 0 || offset[1] != 0) {
		const double shadow[4] = {rect[0] + offset[0], rect[1] + offset[1], rect[2] + offset[0], rect[3] + offset[1]};
		draw_lettering(pen, text->letters, shadow, c->shadow_color);
	}
	draw_lettering(pen, text->outline, rect, c->outline_color);
	draw_lettering(pen, text->letters, rect, c->color);
}

/* Returns false if nothing is left to draw on. */
static bool set_clip(SDL_Renderer *renderer, const View *view, const double clip[4]) {
	const SDL_Rect *stage = &view->stage;
	int edges[4];
	for (int i = 0; i < 4; i += 2) {
		edges[i] = (int)SDL_clamp(SDL_round(view->x + clip[i] * view->scale), stage->x, stage->x + stage->w);
		edges[i + 1] = (int)SDL_clamp(SDL_round(view->y + clip[i + 1] * view->scale), stage->y, stage->y + stage->h);
	}
	SDL_Rect pixels = {edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
	return !SDL_RectEmpty(&pixels) && SDL_RenderSetClipRect(renderer, &pixels) == 0;
}

static void draw_command(void *user, const wbpsm_command *c) {
	const Frame *frame = user;
	const wbpsm_matrix *m = &c->matrix;
	double scale = frame->view.scale;
	wbpsm_matrix to_pixels = {
		m->xx * scale, m->xy * scale, m->x0 * scale + frame->view.x, m->yx * scale, m->yy * scale, m->y0 * scale + frame->view.y};
	Pen pen = {.renderer = frame->art->renderer, .matrix = to_pixels, .color = to_color(c->color)};
	if (!set_clip(pen.renderer, &frame->view, c->clip)) {
		return;
	}
	switch (c->kind) {
	case WBPSM_DRAW_BOX: draw_rounded(&pen, c, whole_texture, to_color(c->outline_color)); break;
	case WBPSM_DRAW_IMAGE:
	case WBPSM_DRAW_NINE_SLICE: draw_image(pen, c, frame->art); break;
	case WBPSM_DRAW_TEXT: draw_text(pen, c, frame); break;
	case WBPSM_DRAW_BLUR: break;
	}
}

void draw_screen(wbpsm_screen *screen, Art *art) {
	Frame frame = {art, fit_view(art->renderer, wbpsm_pack_of(screen))};
	SDL_SetRenderDrawBlendMode(art->renderer, SDL_BLENDMODE_BLEND);
	SDL_SetRenderDrawColor(art->renderer, 22, 24, 29, 255);
	SDL_RenderClear(art->renderer);
	wbpsm_draw(screen, draw_command, &frame);
	SDL_RenderPresent(art->renderer);
}
