/* Loading the pack, and noticing that it has been published again. */
#define _XOPEN_SOURCE 700 /* for realpath */
#include "game.h"

#include <stdlib.h>

PackFile pack_file_at(const char *path) {
	PackFile file = {.path = path};
#ifdef _WIN32
	char *full_path = _fullpath(NULL, path, 0);
	for (char *at = full_path; at && *at; at++) {
		*at = *at == '\\' ? '/' : *at;
	}
#else
	char *full_path = realpath(path, NULL);
#endif
	SDL_strlcpy(file.full_path, full_path ? full_path : path, sizeof file.full_path);
	free(full_path);
	return file;
}

wbpsm_pack *load_pack(PackFile *file) {
	size_t size;
	void *bytes = SDL_LoadFile(file->path, &size);
	if (!bytes) {
		fprintf(stderr, "%s\n", SDL_GetError());
		return NULL;
	}
	SDL_memcpy(file->header, bytes, SDL_min(size, sizeof file->header));
	wbpsm_error error;
	wbpsm_pack *pack = wbpsm_load(bytes, size, NULL, &error);
	if (!pack) {
		fprintf(stderr, "%s: byte %lu: %s\n", file->path, (unsigned long)error.offset, error.message);
	}
	SDL_free(bytes);
	return pack;
}

/* A file's time would miss a second save within the same second. */
bool pack_has_changed(const PackFile *file) {
	unsigned char header[sizeof file->header];
	SDL_RWops *stream = SDL_RWFromFile(file->path, "rb");
	if (!stream) {
		return false;
	}
	bool has_changed = SDL_RWread(stream, header, sizeof header, 1) == 1 && SDL_memcmp(header, file->header, sizeof header) != 0;
	SDL_RWclose(stream);
	return has_changed;
}
