/* Turning the pack's assets into textures and fonts. */
#include "game.h"

#include <stdlib.h>

void *allocate(size_t count, size_t size) {
	void *memory = SDL_calloc(count, size);
	if (!memory) {
		fprintf(stderr, "out of memory\n");
		exit(1);
	}
	return memory;
}

static bool is_same_image(const Art *art, const wbpsm_asset *asset, const Art *old, const wbpsm_asset *other) {
	if (asset->size > 0) {
		return other->size == asset->size && SDL_memcmp(other->bytes, asset->bytes, asset->size) == 0;
	}
	char path[PATH_SIZE], old_path[PATH_SIZE];
	return SDL_strcmp(other->name, asset->name) == 0 && find_art_file(&art->list, asset, path) &&
		find_art_file(&old->list, other, old_path) && SDL_strcmp(path, old_path) == 0;
}

/* Decoding is the slow part of a reload, and most saves change no image. */
static Image take_unchanged_image(const Art *art, const wbpsm_asset *asset, Art *old) {
	Image image = {0};
	for (int i = 0; old && i < old->info->asset_count; i++) {
		if (old->images[i].level_count > 0 && is_same_image(art, asset, old, &old->info->assets[i])) {
			image = old->images[i];
			SDL_zero(old->images[i]);
			break;
		}
	}
	return image;
}

/* Returns the asset's file from the pack or from the list. Without one, it returns NULL, and SDL_GetError says why. */
static SDL_RWops *open_asset(const Art *art, const wbpsm_asset *asset) {
	char path[PATH_SIZE];
	if (asset->size > 0) {
		return SDL_RWFromConstMem(asset->bytes, (int)asset->size);
	}
	if (find_art_file(&art->list, asset, path)) {
		return SDL_RWFromFile(path, "rb");
	}
	SDL_SetError("the pack only names it, and it was not published to Saved/Wbpsm/Art");
	return NULL;
}

static TTF_Font *open_font_beside_program(const char *name) {
	char path[PATH_SIZE], *folder = SDL_GetBasePath();
	SDL_snprintf(path, sizeof path, "%sfonts/%s", folder ? folder : "", name);
	SDL_free(folder);
	return TTF_OpenFont(path, 12);
}

/* A pack only names the editor's own fonts, so they come with the game. Roboto also stands in for any font that cannot be had. */
static TTF_Font *load_font(const Art *art, const wbpsm_asset *asset) {
	TTF_Font *font = asset->size == 0 ? open_font_beside_program(asset->name) : NULL;
	SDL_RWops *file = font ? NULL : open_asset(art, asset);
	if (file) {
		font = TTF_OpenFontRW(file, 1, 12);
	}
	if (!font) {
		char cause[256];
		SDL_strlcpy(cause, SDL_GetError(), sizeof cause);
		if (!(font = open_font_beside_program("Roboto-Bold.ttf"))) {
			return NULL;
		}
		fprintf(stderr, "%s is drawn in Roboto: %s\n", asset->name, cause);
	}
	TTF_SetFontHinting(font, TTF_HINTING_NONE);
	return font;
}

Art load_art(SDL_Renderer *renderer, const wbpsm_pack *pack, const PackFile *file, Art *old) {
	Art art = {.renderer = renderer, .info = wbpsm_info(pack), .list = load_art_list(file)};
	art.images = allocate((size_t)art.info->asset_count, sizeof *art.images);
	art.fonts = allocate((size_t)art.info->asset_count, sizeof *art.fonts);
	art.letterings = allocate((size_t)art.info->part_count, sizeof *art.letterings);
	for (int i = 0; i < art.info->asset_count; i++) {
		const wbpsm_asset *asset = &art.info->assets[i];
		if (asset->is_font) {
			art.fonts[i] = load_font(&art, asset);
		} else if ((art.images[i] = take_unchanged_image(&art, asset, old)).level_count == 0) {
			art.images[i] = load_image(renderer, open_asset(&art, asset));
		}
		if (!art.fonts[i] && art.images[i].level_count == 0) {
			fprintf(stderr, "%s is not drawn: %s\n", asset->name, SDL_GetError());
		}
	}
	if ((art.fallback = open_font_beside_program("Roboto-Regular.ttf"))) {
		TTF_SetFontHinting(art.fallback, TTF_HINTING_NONE);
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
		free_image(&art->images[i]);
		TTF_CloseFont(art->fonts[i]);
	}
	for (int i = 0; i < art->info->part_count; i++) {
		free_lettering(&art->letterings[i]);
	}
	TTF_CloseFont(art->fallback);
	SDL_free(art->list.text);
	SDL_free(art->images);
	SDL_free(art->fonts);
	SDL_free(art->letterings);
}
