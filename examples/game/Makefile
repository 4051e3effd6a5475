# Builds the game in the folder that `wbpsm runtime game DIR` writes. It needs SDL2 2.0.22, SDL2_image and SDL2_ttf 2.0.18, or later.
# For a game that records nothing, add -DNDEBUG to CFLAGS.

CFLAGS ?= -O2
LIBRARIES := sdl2 SDL2_image SDL2_ttf
OBJECTS := $(patsubst %.c,%.o,$(wildcard *.c wbpsm/*.c))

game: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs $(LIBRARIES)) -lm -o $@

SDL_FLAGS := $(shell pkg-config --cflags $(LIBRARIES))

%.o: %.c $(wildcard *.h wbpsm/*.h)
	$(CC) -std=c99 $(CFLAGS) -Iwbpsm $(SDL_FLAGS) -c $< -o $@
