/* The recording goes into Saved/Wbpsm, beside the Content folder that holds the pack. The editor's Debugger looks for it there. */
#include "game.h"

#include <time.h>

#ifdef _WIN32
#include <direct.h>
#include <process.h>
#define make_folder(path) _mkdir(path)
#else
#include <sys/stat.h>
#include <unistd.h>
#define make_folder(path) mkdir(path, 0777)
#endif

/* Cuts a pack's path short before its last Content/Wbpsm, and returns the pack's name, or NULL if it is not in such a folder. */
static char *split_at_content(char *path) {
	const char *const folder = "/Content/Wbpsm/";
	char *content = NULL, *name = NULL;
	for (char *at = SDL_strchr(path, '/'); at; at = SDL_strchr(at + 1, '/')) {
		content = SDL_strncasecmp(at, folder, SDL_strlen(folder)) == 0 ? at : content;
		name = at + 1;
	}
	if (!content) {
		return NULL;
	}
	*content = 0;
	char *ending = SDL_strrchr(name, '.');
	if (ending) {
		*ending = 0;
	}
	return name;
}

static FILE *create_in(const char *project, const char *name) {
	char path[PATH_SIZE];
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

FILE *open_recording(const PackFile *pack) {
#ifdef NDEBUG
	const bool is_released = true;
#else
	const bool is_released = false;
#endif
	char project[PATH_SIZE];
	SDL_strlcpy(project, pack->full_path, sizeof project);
	const char *name = is_released ? NULL : split_at_content(project);
	return name ? create_in(project, name) : NULL;
}
