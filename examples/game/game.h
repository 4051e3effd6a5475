/* A game that plays a pack with SDL2. It uses nothing of the runtime but wbpsm.h. Start reading at main.c. */
#ifndef GAME_H
#define GAME_H

#include "wbpsm.h"

#include <SDL.h>
#include <SDL_ttf.h>
#include <stdio.h>

enum { PATH_SIZE = 4096 };

/* ---- pack_file.c: the pack on disk ---- */

typedef struct PackFile {
	const char *path;
	char full_path[PATH_SIZE]; /* absolute, and with forward slashes */
	/* The start of the file when it was last read. It changes whenever the pack does. */
	unsigned char header[WBPSM_PACK_HEADER_SIZE];
} PackFile;

PackFile pack_file_at(const char *path);
/* Returns NULL, and says why, if the file is not a pack. */
wbpsm_pack *load_pack(PackFile *file);
bool pack_has_changed(const PackFile *file);

/* ---- recording.c: the file that the editor's Debugger follows ---- */

/* Returns NULL if the pack is not in a project's Content folder, or the file cannot be made. */
FILE *open_recording(const PackFile *pack);

/* ---- art_list.c: the files of the Unreal textures and fonts that the pack only names ---- */

typedef struct ArtList {
	char folder[PATH_SIZE];
	char *text; /* NULL if the pack has no list; freed with SDL_free */
} ArtList;

ArtList load_art_list(const PackFile *file);
/* A texture can change while its pack stays the same. Its file then gets a new name. */
bool art_list_has_changed(const ArtList *list, const PackFile *file);
/* Reports whether the list has the asset, and if so fills in the path. */
bool find_art_file(const ArtList *list, const wbpsm_asset *asset, char path[PATH_SIZE]);

/* ---- image.c ---- */

enum { MAX_LEVELS = 16 };

/* Each level is half the size of the one before, and has premultiplied alpha. An image that could not be loaded has none. */
typedef struct Image {
	SDL_Texture *levels[MAX_LEVELS];
	int level_count;
} Image;

/* Closes the file, which may be NULL. */
Image load_image(SDL_Renderer *renderer, SDL_RWops *file);
/* Returns the smallest level that has at least a size in pixels, or else the largest, or NULL. */
SDL_Texture *texture_for_size(const Image *image, double width, double height);
void free_image(Image *image);

/* ---- art.c: the pack's images and fonts ---- */

/* A text as it was last rendered. It is white, so that it can be drawn in any colour. */
typedef struct Lettering {
	char *text;
	double density; /* pixels for each unit of length */
	double rect[4];
	SDL_Texture *letters, *outline;
} Lettering;

typedef struct Art {
	SDL_Renderer *renderer;
	const wbpsm_pack_info *info;
	ArtList list;
	/* These have an item for each asset, which is empty if it is of the other kind or could not be loaded. */
	Image *images;
	TTF_Font **fonts;
	TTF_Font *fallback;    /* for the letters that a font lacks; it may be NULL */
	Lettering *letterings; /* one for each part */
} Art;

/* old is NULL, or the art of the last version of the pack, from which the images that have not changed are taken. */
Art load_art(SDL_Renderer *renderer, const wbpsm_pack *pack, const PackFile *file, Art *old);
void free_art(Art *art);
void free_lettering(Lettering *lettering);
/* Returns zeroed memory, or ends the program. */
void *allocate(size_t count, size_t size);

/* ---- text.c ---- */

/* Returns a command's text as textures, which are rendered again only if the text or the density has changed. */
const Lettering *render_text(Art *art, const wbpsm_command *command, double density);

/* ---- draw.c and mesh.c ---- */

/* Where the widget lies in the window: a point of it is at the pixel (x + scale * its x, y + scale * its y). */
typedef struct View {
	double x, y, scale;
	SDL_Rect stage; /* the pixels that are drawn on */
} View;

/* Returns the area that the window shows, in the widget's units. */
SDL_FRect stage_of(const wbpsm_pack *pack);
View fit_view(SDL_Renderer *renderer, const wbpsm_pack *pack);
void draw_screen(wbpsm_screen *screen, Art *art);

/* The texture may be NULL. The matrix leads to the window's pixels. */
typedef struct Pen {
	SDL_Renderer *renderer;
	SDL_Texture *texture;
	wbpsm_matrix matrix;
	SDL_Color color;
	bool is_premultiplied; /* the texture is, so the colours must be too */
} Pen;

/* Stretches a piece of the pen's texture, which is given in fractions of it, over a rectangle. */
void draw_quad(const Pen *pen, const double rect[4], const double piece[4]);
/* The same with round corners, smooth edges and an outline. */
void draw_rounded(const Pen *pen, const wbpsm_command *shape, const double piece[4], SDL_Color outline);

/* ---- input.c ---- */

typedef struct Pointer {
	bool is_in_use; /* it is in the window, and no key has moved the focus since it last moved */
	double x, y;    /* in the widget's units */
} Pointer;

void handle_input(wbpsm_screen *screen, SDL_Renderer *renderer, Pointer *pointer, const SDL_Event *event);

#endif
