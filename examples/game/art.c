/* Turning the pack's assets into textures and fonts. */
#include "game.h"

#include <SDL_image.h>
#include <stdlib.h>

void *allocate(size_t count, size_t size) {
	void *memory = SDL_calloc(count, size);
	if (!memory) {
		fprintf(stderr, "out of memory\n");
		exit(1);
	}
	return memory;
}

/* Decoding is the slow part of a reload, and most saves change no image. */
static SDL_Texture *take_unchanged_image(Art *old, const wbpsm_asset *asset) {
	for (int i = 0; old && i < old->info->asset_count; i++) {
		const wbpsm_asset *other = &old->info->assets[i];
		if (old->images[i] && other->size == asset->size && SDL_memcmp(other->bytes, asset->bytes, asset->size) == 0) {
			SDL_Texture *image = old->images[i];
			old->images[i] = NULL;
			return image;
		}
	}
	return NULL;
}

static SDL_Texture *load_image(SDL_Renderer *renderer, const wbpsm_asset *asset) {
	if (asset->size == 0) {
		SDL_SetError("the pack only names it");
		return NULL;
	}
	return IMG_LoadTexture_RW(renderer, SDL_RWFromConstMem(asset->bytes, (int)asset->size), 1);
}

static TTF_Font *open_font_beside_program(const char *name) {
	char path[4096], *folder = SDL_GetBasePath();
	SDL_snprintf(path, sizeof path, "%sfonts/%s", folder ? folder : "", name);
	SDL_free(folder);
	return TTF_OpenFont(path, 12);
}

/* A pack only names the editor's own fonts, so they come with the game. Roboto also stands in for an Unreal font, as in the editor. */
static TTF_Font *load_font(const wbpsm_asset *asset) {
	TTF_Font *font =
		asset->size > 0 ? TTF_OpenFontRW(SDL_RWFromConstMem(asset->bytes, (int)asset->size), 1, 12) : open_font_beside_program(asset->name);
	if (!font && (font = open_font_beside_program("Roboto-Bold.ttf"))) {
		fprintf(stderr, "%s is drawn in Roboto: %s\n", asset->name, asset->size > 0 ? "it cannot be read" : "the pack only names it");
	}
	if (font) {
		TTF_SetFontHinting(font, TTF_HINTING_NONE);
	}
	return font;
}

Art load_art(SDL_Renderer *renderer, const wbpsm_pack *pack, Art *old) {
	Art art = {.renderer = renderer, .info = wbpsm_info(pack)};
	art.images = allocate((size_t)art.info->asset_count, sizeof *art.images);
	art.fonts = allocate((size_t)art.info->asset_count, sizeof *art.fonts);
	art.letterings = allocate((size_t)art.info->part_count, sizeof *art.letterings);
	for (int i = 0; i < art.info->asset_count; i++) {
		const wbpsm_asset *asset = &art.info->assets[i];
		if (asset->is_font) {
			art.fonts[i] = load_font(asset);
		} else if (!(art.images[i] = take_unchanged_image(old, asset))) {
			art.images[i] = load_image(renderer, asset);
		}
		if (!art.fonts[i] && !art.images[i]) {
			fprintf(stderr, "%s is not drawn: %s\n", asset->name, SDL_GetError());
		}
	}
	return art;
}

void free_lettering(Lettering *lettering) {
	SDL_free(lettering->text);
	SDL_DestroyTexture(lettering->letters);
	SDL_DestroyTexture(lettering->outline);
	SDL_zerop(lettering);
}

void free_art(Art *art) {
	for (int i = 0; i < art->info->asset_count; i++) {
		SDL_DestroyTexture(art->images[i]);
		TTF_CloseFont(art->fonts[i]);
	}
	for (int i = 0; i < art->info->part_count; i++) {
		free_lettering(&art->letterings[i]);
	}
	SDL_free(art->images);
	SDL_free(art->fonts);
	SDL_free(art->letterings);
}
