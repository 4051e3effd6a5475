/* An image as textures. SDL has no mipmaps, and without them an icon that is drawn much smaller than its texture is jagged. */
#include "game.h"

#include <SDL_image.h>

/* Smoothing would otherwise mix in the colours of transparent pixels, and give each shape a fringe. */
static SDL_Surface *load_premultiplied(SDL_RWops *file) {
	const Uint32 format = SDL_PIXELFORMAT_ARGB8888;
	SDL_Surface *loaded = IMG_Load_RW(file, 1), *s = loaded ? SDL_ConvertSurfaceFormat(loaded, format, 0) : NULL;
	SDL_FreeSurface(loaded);
	if (s) {
		SDL_PremultiplyAlpha(s->w, s->h, format, s->pixels, s->pitch, format, s->pixels, s->pitch);
	}
	return s;
}

/* Frees a surface, and returns it at half its size, or NULL if it is a single pixel. */
static SDL_Surface *halve(SDL_Surface *surface) {
	SDL_Surface *half = NULL;
	if (surface->w > 1 || surface->h > 1) {
		half = SDL_CreateRGBSurfaceWithFormat(0, (surface->w + 1) / 2, (surface->h + 1) / 2, 32, surface->format->format);
	}
	if (half) {
		SDL_SoftStretchLinear(surface, NULL, half, NULL);
	}
	SDL_FreeSurface(surface);
	return half;
}

Image load_image(SDL_Renderer *renderer, SDL_RWops *file) {
	Image image = {0};
	SDL_Surface *surface = file ? load_premultiplied(file) : NULL;
	for (; surface && image.level_count < MAX_LEVELS; surface = halve(surface)) {
		/* A level that is too large for the graphics card is left out. */
		image.levels[image.level_count] = SDL_CreateTextureFromSurface(renderer, surface);
		image.level_count += image.levels[image.level_count] != NULL;
	}
	SDL_FreeSurface(surface);
	return image;
}

SDL_Texture *texture_for_size(const Image *image, double width, double height) {
	for (int level = image->level_count - 1; level > 0; level--) {
		int level_width, level_height;
		SDL_QueryTexture(image->levels[level], NULL, NULL, &level_width, &level_height);
		if (level_width >= width && level_height >= height) {
			return image->levels[level];
		}
	}
	return image->levels[0];
}

void free_image(Image *image) {
	for (int level = 0; level < image->level_count; level++) {
		SDL_DestroyTexture(image->levels[level]);
	}
}
