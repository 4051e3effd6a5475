/* The recording goes into Saved/Wbpsm, beside the Content folder that holds the pack. The editor's Debugger looks for it there. */
#define _XOPEN_SOURCE 700 /* for realpath */
#include "game.h"

#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#include <direct.h>
#include <process.h>
#define make_folder(path) _mkdir(path)
#define full_path(path) _fullpath(NULL, path, 0)
#else
#include <sys/stat.h>
#include <unistd.h>
#define make_folder(path) mkdir(path, 0777)
#define full_path(path) realpath(path, NULL)
#endif

/* Cuts a pack's path short before its last Content/Wbpsm, and returns the pack's name, or NULL if it is not in such a folder. */
static char *split_at_content(char *path) {
	const char *const folder = "/Content/Wbpsm/";
	char *content = NULL, *name = NULL;
	for (char *at = path; *at; at++) {
		*at = *at == '\\' ? '/' : *at;
	}
	for (char *at = SDL_strchr(path, '/'); at; at = SDL_strchr(at + 1, '/')) {
		content = SDL_strncasecmp(at, folder, SDL_strlen(folder)) == 0 ? at : content;
		name = at + 1;
	}
	if (!content) {
		return NULL;
	}
	*content = 0;
	name[strcspn(name, ".")] = 0;
	return name;
}

static FILE *create_in(const char *project, const char *name) {
	char path[4096];
	SDL_snprintf(path, sizeof path, "%s/Saved", project);
	make_folder(path);
	SDL_snprintf(path, sizeof path, "%s/Saved/Wbpsm", project);
	make_folder(path);
	SDL_snprintf(path, sizeof path, "%s/Saved/Wbpsm/%s-%lld-%d.wbprec", project, name, (long long)time(NULL), (int)getpid());
	FILE *file = fopen(path, "wb");
	if (!file) {
		perror(path);
	}
	return file;
}

FILE *open_recording(const char *pack_path) {
#ifdef NDEBUG
	const bool is_released = true;
#else
	const bool is_released = false;
#endif
	char *project = is_released ? NULL : full_path(pack_path);
	const char *name = project ? split_at_content(project) : NULL;
	FILE *file = name ? create_in(project, name) : NULL;
	free(project);
	return file;
}
