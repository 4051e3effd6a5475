/* The game's loop: sleep until something is due, let the time pass, pass on the inputs, and draw what has changed. */
#include "game.h"

#include <locale.h>

/* In seconds: the shortest frame, how often the pack's file and its list of art are checked, and how often an idle game shows the Debugger
 * that it is alive. */
static const double frame_time = 1.0 / 60, watch_time = 0.05, art_watch_time = 0.5, heartbeat_time = 1;

typedef struct Game {
	PackFile file;
	wbpsm_pack *pack;
	wbpsm_screen *screen;
	FILE *recording;
	SDL_Renderer *renderer;
	Art art;
	Pointer pointer;
	double ticked_at, watched_at, art_watched_at;
	bool needs_drawing, is_over;
} Game;

static double now(void) { return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency(); }

/* This is where a game hears from its screen: it would start a level here, or play a sound. */
static void on_event(void *user, const wbpsm_event *event) {
	Game *game = user;
	const char *widget = wbpsm_instance_name(event->machine);
	switch (event->kind) {
	case WBPSM_STATE_CHANGED: printf("state %s%s%s\n", widget, *widget ? ": " : "", event->to); break;
	case WBPSM_EFFECT_PLAYED: printf("sound %s\n", event->name); break;
	case WBPSM_WARNING: printf("warning %s\n", event->name); break;
	case WBPSM_FUNCTION_CALLED:
		printf("call %s\n", event->name);
		game->is_over |= wbpsm_same_name(event->name, "QuitGame");
		break;
	default: break;
	}
}

static void on_record(void *user, const char *bytes, size_t size) { fwrite(bytes, 1, size, ((Game *)user)->recording); }

static void reload_art(Game *game, const wbpsm_pack *pack) {
	Art art = load_art(game->renderer, pack, &game->file, &game->art);
	free_art(&game->art);
	game->art = art;
	game->needs_drawing = true;
}

/* The screen keeps its states and its blackboard. If the new pack is no good, the old one plays on. */
static void reload(Game *game) {
	wbpsm_pack *pack = load_pack(&game->file);
	if (!pack) {
		return;
	}
	if (!wbpsm_reload(game->screen, pack)) {
		fprintf(stderr, "%s cannot be reloaded, so the last version plays on\n", game->file.path);
		wbpsm_unload(pack);
		return;
	}
	reload_art(game, pack);
	wbpsm_unload(game->pack);
	game->pack = pack;
	printf("reloaded in %s\n", wbpsm_state(wbpsm_root(game->screen)));
}

static void watch_files(Game *game) {
	game->watched_at = now();
	if (pack_has_changed(&game->file)) {
		reload(game);
	} else if (now() >= game->art_watched_at + art_watch_time) {
		game->art_watched_at = now();
		if (art_list_has_changed(&game->art.list, &game->file)) {
			reload_art(game, game->pack);
		}
	}
}

/* Sleeps until there is an input, or the screen needs a tick, or it is time to look at the file. It reports whether a frame is due. */
static bool sleep_until_needed(const Game *game) {
	double tick_at = game->ticked_at + SDL_clamp(wbpsm_next_tick(game->screen), frame_time, heartbeat_time);
	double wait = SDL_min(tick_at, game->watched_at + watch_time) - now();
	return SDL_WaitEventTimeout(NULL, (int)SDL_ceil(1000 * SDL_max(wait, 0))) || now() >= tick_at;
}

static void run_frame(Game *game) {
	/* The time that was slept passes first, so that an input acts at the moment when it came. */
	double start = now();
	wbpsm_tick(game->screen, start - game->ticked_at);
	game->ticked_at = start;

	for (SDL_Event event; SDL_PollEvent(&event);) {
		handle_input(game->screen, game->renderer, &game->pointer, &event);
		game->is_over |= event.type == SDL_QUIT;
		game->needs_drawing = true;
	}
	if (game->pointer.is_in_use) {
		wbpsm_hover_at(game->screen, game->pointer.x, game->pointer.y); /* parts can move under a pointer that is still */
	}

	/* A game with widgets of its own would apply each change to one. This one draws the whole pose again. */
	for (wbpsm_part_value change; wbpsm_next_change(game->screen, &change);) {
		game->needs_drawing = true;
	}
	if (game->needs_drawing) {
		draw_screen(game->screen, &game->art);
		game->needs_drawing = false;
	}
	fflush(NULL); /* the recording, and what was printed */
}

static void run(Game *game) {
	wbpsm_start(wbpsm_root(game->screen));
	game->ticked_at = now();
	game->needs_drawing = true;
	while (!game->is_over) {
		if (game->needs_drawing || sleep_until_needed(game)) {
			run_frame(game);
		}
		if (now() >= game->watched_at + watch_time) {
			watch_files(game);
		}
	}
	wbpsm_stop(wbpsm_root(game->screen));
}

static SDL_Renderer *open_window(const wbpsm_pack *pack) {
	SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
	SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
	if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 || TTF_Init() != 0) {
		return NULL;
	}
	SDL_FRect stage = stage_of(pack);
	double shrink = SDL_min(1, SDL_min(1280 / stage.w, 720 / stage.h));
	int width = (int)SDL_max(SDL_round(stage.w * shrink), 1), height = (int)SDL_max(SDL_round(stage.h * shrink), 1);
	SDL_Window *window = SDL_CreateWindow(wbpsm_info(pack)->name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
		SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
	SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
	SDL_RendererInfo info;
	if (renderer && SDL_GetRendererInfo(renderer, &info) == 0 && info.flags & SDL_RENDERER_SOFTWARE) {
		/* That of SDL 2.26 crashes on large textured triangles. */
		SDL_SetError("SDL's own software renderer cannot draw this; install an OpenGL driver, such as Mesa");
		return NULL;
	}
	return renderer;
}

int main(int argc, char **argv) {
	if (argc != 2) {
		fprintf(stderr, "usage: game FILE.wbpack\n");
		return 2;
	}
	setlocale(LC_CTYPE, ""); /* for the capitals of letters beyond ASCII */
	Game game = {.file = pack_file_at(argv[1])};
	game.pack = load_pack(&game.file);
	if (!game.pack) {
		return 1;
	}
	game.renderer = open_window(game.pack);
	if (!game.renderer) {
		fprintf(stderr, "cannot open a window: %s\n", SDL_GetError());
		return 1;
	}
	game.art = load_art(game.renderer, game.pack, &game.file, NULL);
	game.recording = open_recording(&game.file);
	wbpsm_callbacks callbacks = {.user = &game, .event = on_event, .record = game.recording ? on_record : NULL};
	game.screen = wbpsm_create(game.pack, &callbacks);
	if (!game.screen) {
		fprintf(stderr, "out of memory\n");
		return 1;
	}

	run(&game);

	wbpsm_destroy(game.screen);
	if (game.recording) {
		fclose(game.recording);
	}
	free_art(&game.art);
	wbpsm_unload(game.pack);
	TTF_Quit();
	SDL_Quit();
	return 0;
}
