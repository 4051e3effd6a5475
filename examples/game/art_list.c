/* A pack only names Unreal's textures and fonts. Publishing writes them as ordinary files into Saved/Wbpsm/Art, with a list for each pack.
 * A line of the list is a file, an asset's typeface and the asset's name, with tabs between them. */
#include "game.h"

/* The list of PROJECT/PACK is PROJECT/Saved/Wbpsm/Art/PACK.txt, and any folder around the pack may be the project. */
ArtList load_art_list(const PackFile *file) {
	ArtList list = {0};
	for (int end = (int)SDL_strlen(file->full_path) - 1; end >= 0 && !list.text; end--) {
		if (file->full_path[end] == '/') {
			char path[PATH_SIZE];
			SDL_snprintf(list.folder, sizeof list.folder, "%.*s/Saved/Wbpsm/Art", end, file->full_path);
			SDL_snprintf(path, sizeof path, "%s%s.txt", list.folder, file->full_path + end);
			list.text = SDL_LoadFile(path, NULL);
		}
	}
	return list;
}

bool art_list_has_changed(const ArtList *list, const PackFile *file) {
	ArtList latest = load_art_list(file);
	bool has_changed = latest.text && (!list->text || SDL_strcmp(latest.text, list->text) != 0);
	SDL_free(latest.text);
	return has_changed;
}

bool find_art_file(const ArtList *list, const wbpsm_asset *asset, char path[PATH_SIZE]) {
	char rest_of_line[PATH_SIZE];
	SDL_snprintf(rest_of_line, sizeof rest_of_line, "\t%s\t%s\n", asset->typeface, asset->name);
	const char *end = list->text ? SDL_strstr(list->text, rest_of_line) : NULL, *start = end;
	if (!end) {
		return false;
	}
	while (start > list->text && start[-1] != '\n') {
		start--;
	}
	SDL_snprintf(path, PATH_SIZE, "%s/%.*s", list->folder, (int)(end - start), start);
	return true;
}
