/* Setting a text letter by letter, because SDL_ttf has no letter spacing. Scripts that join their letters, or run from right to left, need
 * a text engine in place of this file. */
#include "game.h"

#include <wctype.h>

/* Letters are measured at a large size, at which whole pixels are precise enough. */
enum { MEASURING_SIZE = 1000, MAX_TEXTURE_SIDE = 4096, ELLIPSIS = 0x2026 };

typedef struct Letter {
	Uint32 code;
	double advance; /* the distance to the next letter, with kerning and letter spacing */
	double x;
	int line; /* -1 if the letter is not shown */
} Letter;

typedef struct Block {
	Letter *letters;
	int count, line_count;
	double *line_widths, width;
} Block;

/* A text's own font, and the one for the letters that it lacks. They may be the same. */
typedef struct Fonts {
	TTF_Font *own, *fallback;
} Fonts;

static TTF_Font *font_of(Fonts fonts, Uint32 code) {
	return TTF_GlyphIsProvided32(fonts.own, code) || !TTF_GlyphIsProvided32(fonts.fallback, code) ? fonts.own : fonts.fallback;
}

static void set_size(Fonts fonts, int size, int outline) {
	TTF_SetFontSize(fonts.own, size);
	TTF_SetFontOutline(fonts.own, outline);
	TTF_SetFontSize(fonts.fallback, size);
	TTF_SetFontOutline(fonts.fallback, outline);
}

static int width_of(TTF_Font *font, Uint32 first, Uint32 second) {
	const Uint32 codes[] = {SDL_SwapLE32(first), SDL_SwapLE32(second), 0};
	char *text = SDL_iconv_string("UTF-8", "UTF-32LE", (const char *)codes, sizeof codes);
	int width = 0;
	if (text) {
		TTF_SizeUTF8(font, text, &width, NULL);
	}
	SDL_free(text);
	return width;
}

/* The difference between the width of a pair and that of its second letter includes their kerning. */
static double advance_of(Fonts fonts, const wbpsm_text_style *style, Uint32 code, Uint32 next) {
	TTF_Font *font = font_of(fonts, code);
	int advance = 0, overhang = 0, next_overhang = 0;
	TTF_GlyphMetrics32(font, code, &overhang, NULL, NULL, NULL, &advance);
	if (next > ' ' && font_of(fonts, next) == font) {
		TTF_GlyphMetrics32(font, next, &next_overhang, NULL, NULL, NULL, NULL);
		advance = width_of(font, code, next) + SDL_min(overhang, 0) - width_of(font, next, 0) - SDL_min(next_overhang, 0);
	}
	return advance * style->size / MEASURING_SIZE + style->letter_spacing;
}

static Uint32 in_case(Uint32 code, wbpsm_text_case letter_case) {
	if (letter_case == WBPSM_AS_WRITTEN || code > WCHAR_MAX) {
		return code;
	}
	return (Uint32)(letter_case == WBPSM_UPPER_CASE ? towupper((wint_t)code) : towlower((wint_t)code));
}

static Block measure(Fonts fonts, const char *text, const wbpsm_text_style *style) {
	size_t room = SDL_strlen(text) + 1;
	Block block = {.letters = allocate(room, sizeof(Letter)), .line_widths = allocate(room, sizeof(double))};
	Uint32 *codes = (Uint32 *)SDL_iconv_string("UTF-32LE", "UTF-8", text, room);
	for (; codes && codes[block.count]; block.count++) {
		block.letters[block.count].code = in_case(SDL_SwapLE32(codes[block.count]), style->letter_case);
	}
	SDL_free(codes);
	set_size(fonts, MEASURING_SIZE, 0);
	for (Letter *letter = block.letters; letter->code; letter++) {
		letter->advance = letter->code < ' ' ? 0 : advance_of(fonts, style, letter->code, letter[1].code);
	}
	return block;
}

/* Returns where the line that begins at start ends: at a newline, or at the last space before it would grow too wide. */
static int end_of_line(const Block *block, int start, double wrap_width) {
	double width = 0;
	int end = start, space = -1;
	for (; end < block->count && block->letters[end].code != '\n'; end++) {
		space = block->letters[end].code == ' ' ? end : space;
		width += block->letters[end].advance;
		if (wrap_width > 0 && width > wrap_width && space >= 0) {
			return space;
		}
	}
	return end;
}

/* Places a line's letters, and returns its width. Of those that reach beyond a limit, the first becomes an ellipsis. */
static double place_line(Block *block, int start, int end, double limit, double ellipsis_width) {
	double x = 0;
	for (Letter *letter = &block->letters[start]; letter < &block->letters[end]; x += letter++->advance) {
		letter->line = block->line_count;
		letter->x = x;
		if (x + letter->advance > limit - ellipsis_width) {
			letter->code = ELLIPSIS;
			return x + ellipsis_width;
		}
	}
	return x;
}

static void break_lines(Block *block, const wbpsm_command *c, double ellipsis_width) {
	const wbpsm_text_style *style = &c->text_style;
	double room = c->rect[2] - c->rect[0] + 0.5, height = c->rect[3] - c->rect[1] + 0.5;
	for (int i = 0; i < block->count; i++) {
		block->letters[i].line = -1;
	}
	block->width = style->min_width;
	for (int start = 0, end; start <= block->count; start = end + 1) {
		bool is_last = style->has_ellipsis && (block->line_count + 2) * style->line_height > height;
		end = end_of_line(block, start, is_last ? 0 : style->wrap_width);
		double width = place_line(block, start, end, DBL_MAX, 0);
		if (style->has_ellipsis && width > room) {
			for (int i = start; i < end; i++) {
				block->letters[i].line = -1;
			}
			width = place_line(block, start, end, room, ellipsis_width);
		}
		block->line_widths[block->line_count++] = width;
		block->width = SDL_max(block->width, width);
		if (is_last) {
			break;
		}
	}
}

/* SDL_ttf adds the outline twice to the ascent, and to a letter's top. */
static void blit_letter(TTF_Font *font, Uint32 code, double x, double baseline, SDL_Surface *surface) {
	int outline = TTF_GetFontOutline(font), left = 0, top = 0;
	TTF_GlyphMetrics32(font, code, &left, NULL, NULL, &top, NULL);
	SDL_Surface *glyph = TTF_RenderGlyph32_Blended(font, code, (SDL_Color){255, 255, 255, 255});
	SDL_Rect at = {
		(int)SDL_round(x) + SDL_min(left, 0) - outline, (int)SDL_round(baseline) - SDL_max(TTF_FontAscent(font), top) + outline, 0, 0};
	SDL_BlitSurface(glyph, NULL, surface, &at);
	SDL_FreeSurface(glyph);
}

static Fonts fonts_of(const Art *art, const wbpsm_command *c) {
	TTF_Font *own = art->fonts[c->asset];
	return (Fonts){own, art->fallback ? art->fallback : own};
}

/* The texture covers the block and a margin around it, for the outline and for letters that overhang. */
static SDL_Texture *paint(Art *art, const wbpsm_command *c, const Block *block, const double rect[4], double margin, double outline) {
	const wbpsm_text_style *style = &c->text_style;
	Fonts fonts = fonts_of(art, c);
	double width = rect[2] - rect[0], height = rect[3] - rect[1];
	double density = SDL_min(art->letterings[c->part].density, MAX_TEXTURE_SIDE / SDL_max(width, height));
	/* A font's size is a whole number of pixels. */
	int size = (int)SDL_max(SDL_floor(style->size * density), 1);
	density = size / style->size;
	SDL_Surface *surface =
		SDL_CreateRGBSurfaceWithFormat(0, (int)SDL_round(width * density), (int)SDL_round(height * density), 32, SDL_PIXELFORMAT_ARGB8888);
	if (!surface) {
		return NULL;
	}
	SDL_FillRect(surface, NULL, 0x00ffffff);
	set_size(fonts, size, (int)SDL_round(outline * density));
	for (const Letter *letter = block->letters; letter->code; letter++) {
		if (letter->line >= 0 && letter->code > ' ') {
			double x = margin + (block->width - block->line_widths[letter->line]) * style->justification + letter->x;
			double baseline = margin + letter->line * style->line_height + style->baseline;
			blit_letter(font_of(fonts, letter->code), letter->code, x * density, baseline * density, surface);
		}
	}
	SDL_Texture *texture = SDL_CreateTextureFromSurface(art->renderer, surface);
	SDL_FreeSurface(surface);
	return texture;
}

const Lettering *render_text(Art *art, const wbpsm_command *c, double density) {
	Lettering *made = &art->letterings[c->part];
	Fonts fonts = fonts_of(art, c);
	if (!fonts.own || c->text_style.size <= 0 || (made->text && SDL_strcmp(made->text, c->text) == 0 && made->density == density)) {
		return made;
	}
	free_lettering(made);
	made->text = SDL_strdup(c->text);
	made->density = density;

	const wbpsm_text_style *style = &c->text_style;
	Block block = measure(fonts, c->text, style);
	break_lines(&block, c, advance_of(fonts, style, ELLIPSIS, 0));
	const double size[2] = {block.width, block.line_count * style->line_height}, margin = style->size / 2 + c->outline_width;
	for (int axis = 0; axis < 2; axis++) {
		double start = c->rect[axis] + (c->rect[axis + 2] - c->rect[axis] - size[axis]) * style->anchor[axis];
		made->rect[axis] = start - margin;
		made->rect[axis + 2] = start + size[axis] + margin;
	}
	made->letters = paint(art, c, &block, made->rect, margin, 0);
	made->outline = c->outline_width > 0 ? paint(art, c, &block, made->rect, margin, c->outline_width) : NULL;
	SDL_free(block.letters);
	SDL_free(block.line_widths);
	return made;
}
