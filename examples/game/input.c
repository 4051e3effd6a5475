/* Passing on the mouse, the keyboard and gamepads. */
#include "game.h"

static void move_pointer(wbpsm_screen *screen, SDL_Renderer *renderer, Pointer *pointer, int x, int y) {
	/* On a dense display, the mouse does not count in pixels. */
	int width, pixel_width;
	SDL_GetWindowSize(SDL_RenderGetWindow(renderer), &width, NULL);
	SDL_GetRendererOutputSize(renderer, &pixel_width, NULL);
	double density = (double)pixel_width / width;
	View view = fit_view(renderer, wbpsm_pack_of(screen));
	*pointer = (Pointer){true, (x * density - view.x) / view.scale, (y * density - view.y) / view.scale};
	wbpsm_hover_at(screen, pointer->x, pointer->y);
}

static void remove_pointer(wbpsm_screen *screen, Pointer *pointer) {
	pointer->is_in_use = false;
	wbpsm_move_pointer(screen, -1);
}

/* Reports whether any binding has the action. */
static bool trigger(wbpsm_screen *screen, const char *action) {
	return wbpsm_input_action(wbpsm_root(screen), action, WBPSM_TRIGGERED) > 0;
}

/* The digits stand in for a game's own code, for a machine that has no inputs: each requests one of its states. */
static void request_state(wbpsm_screen *screen, int index) {
	const char *state = wbpsm_listed_name(wbpsm_pack_of(screen), 0, WBPSM_STATES, index);
	wbpsm_outcome outcome = state ? wbpsm_go_to(wbpsm_root(screen), state) : WBPSM_TAKEN;
	if (outcome != WBPSM_TAKEN) {
		printf("refused %s: %s\n", state, wbpsm_outcome_name(outcome));
	}
}

static void handle_key(wbpsm_screen *screen, SDL_Keycode key, bool has_shift, bool is_down) {
	if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_SPACE) {
		wbpsm_press_focused(screen, is_down);
	}
	switch (is_down ? key : SDLK_UNKNOWN) {
	case SDLK_LEFT: wbpsm_navigate(screen, WBPSM_LEFT); break;
	case SDLK_RIGHT: wbpsm_navigate(screen, WBPSM_RIGHT); break;
	case SDLK_UP: wbpsm_navigate(screen, WBPSM_UP); break;
	case SDLK_DOWN: wbpsm_navigate(screen, WBPSM_DOWN); break;
	case SDLK_TAB: wbpsm_navigate(screen, has_shift ? WBPSM_PREVIOUS : WBPSM_NEXT); break;
	case SDLK_BACKSPACE: trigger(screen, "IA_Back"); break;
	case SDLK_ESCAPE:
		if (!trigger(screen, "IA_Pause")) {
			trigger(screen, "IA_Back");
		}
		break;
	default:
		if (is_down && key >= SDLK_1 && key <= SDLK_9) {
			request_state(screen, key - SDLK_1);
		}
	}
}

static bool moves_focus(SDL_Keycode key) {
	return key == SDLK_TAB || key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP || key == SDLK_DOWN;
}

static SDL_Keycode key_for_button(int button) {
	switch (button) {
	case SDL_CONTROLLER_BUTTON_DPAD_LEFT: return SDLK_LEFT;
	case SDL_CONTROLLER_BUTTON_DPAD_RIGHT: return SDLK_RIGHT;
	case SDL_CONTROLLER_BUTTON_DPAD_UP: return SDLK_UP;
	case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return SDLK_DOWN;
	case SDL_CONTROLLER_BUTTON_A: return SDLK_RETURN;
	case SDL_CONTROLLER_BUTTON_B: return SDLK_BACKSPACE;
	case SDL_CONTROLLER_BUTTON_START: return SDLK_ESCAPE;
	default: return SDLK_UNKNOWN;
	}
}

void handle_input(wbpsm_screen *screen, SDL_Renderer *renderer, Pointer *pointer, const SDL_Event *event) {
	const SDL_Keysym *key = &event->key.keysym;
	switch (event->type) {
	case SDL_MOUSEMOTION: move_pointer(screen, renderer, pointer, event->motion.x, event->motion.y); break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		if (event->button.button == SDL_BUTTON_LEFT) {
			move_pointer(screen, renderer, pointer, event->button.x, event->button.y);
			wbpsm_press_at(screen, pointer->x, pointer->y, event->button.state == SDL_PRESSED);
		}
		break;
	case SDL_WINDOWEVENT:
		if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
			remove_pointer(screen, pointer);
		}
		break;
	case SDL_KEYDOWN:
	case SDL_KEYUP:
		if (!event->key.repeat || moves_focus(key->sym)) {
			handle_key(screen, key->sym, key->mod & KMOD_SHIFT, event->key.state == SDL_PRESSED);
		}
		break;
	case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
	case SDL_CONTROLLERBUTTONDOWN:
	case SDL_CONTROLLERBUTTONUP:
		handle_key(screen, key_for_button(event->cbutton.button), false, event->cbutton.state == SDL_PRESSED);
		break;
	default: break;
	}
}
