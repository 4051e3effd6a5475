/* Arenas and lists, over the host's allocator. */
#include "wbpsm_base.h"

#include <stdlib.h>

/* How much an arena asks for at a time. With 0, each array is a block of its own, whose bounds a sanitizer can then check. */
#ifndef WBPSM_CHUNK_SIZE
#define WBPSM_CHUNK_SIZE 4000
#endif

/* No real pack or screen comes near this, but a damaged pack could ask for any amount. */
#define WB_MAX_ARENA_SIZE ((size_t)1 << 30)

struct wb_chunk {
	struct wb_chunk *next;
	double first_item; /* only marks where the items begin, and aligns them */
};

static void *allocate_with_malloc(void *user, size_t size) {
	(void)user;
	return malloc(size);
}

static void release_with_free(void *user, void *memory) {
	(void)user;
	free(memory);
}

wb_arena wb_new_arena(const wbpsm_allocator *allocator) {
	wb_arena arena;
	memset(&arena, 0, sizeof arena);
	arena.allocator.allocate = allocate_with_malloc;
	arena.allocator.release = release_with_free;
	if (allocator) {
		arena.allocator = *allocator;
	}
	return arena;
}

static bool add_chunk(wb_arena *arena, size_t size) {
	const size_t usual = WBPSM_CHUNK_SIZE, header = offsetof(struct wb_chunk, first_item);
	size = size > usual ? size : usual;
	struct wb_chunk *chunk = (struct wb_chunk *)arena->allocator.allocate(arena->allocator.user, header + size);
	if (!chunk) {
		return false;
	}
	chunk->next = arena->chunks;
	arena->chunks = chunk;
	arena->next = (char *)chunk + header;
	arena->left = size;
	return true;
}

void *wb_allocate(wb_arena *arena, size_t count, size_t size) {
	const size_t alignment = sizeof(double);
	bool fits = count <= (WB_MAX_ARENA_SIZE - arena->total) / size;
	size = (count * size + alignment - 1) / alignment * alignment;
	if (!fits || ((size > arena->left || !arena->next) && !add_chunk(arena, size))) {
		arena->has_failed = true;
		return NULL;
	}
	void *memory = memset(arena->next, 0, size);
	arena->next += size;
	arena->left -= size;
	arena->total += size;
	return memory;
}

void *wb_duplicate(wb_arena *arena, const void *items, int count, size_t size) {
	void *copy = wb_allocate(arena, (size_t)count, size);
	return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

void wb_free_arena(wb_arena *arena) {
	/* The arena may itself lie in one of its chunks. */
	wbpsm_allocator allocator = arena->allocator;
	for (struct wb_chunk *chunk = arena->chunks, *next; chunk; chunk = next) {
		next = chunk->next;
		allocator.release(allocator.user, chunk);
	}
}

wb_list wb_new_list(wb_arena *arena, int room, size_t item_size) {
	wb_list list = {NULL, 0, 0, item_size};
	wb_reserve(arena, &list, room);
	return list;
}

bool wb_reserve(wb_arena *arena, wb_list *list, int room) {
	if (room <= list->room) {
		return true;
	}
	/* The old items stay in the arena, so the room must at least double to keep that waste small. */
	room = room > 2 * list->room ? room : 2 * list->room;
	void *items = wb_allocate(arena, (size_t)room, list->item_size);
	if (!items) {
		return false;
	}
	if (list->count > 0) {
		memcpy(items, list->items, (size_t)list->count * list->item_size);
	}
	list->items = items;
	list->room = room;
	return true;
}

void *wb_insert(wb_arena *arena, wb_list *list, int index) {
	if (!wb_reserve(arena, list, list->count + 1)) {
		return NULL;
	}
	char *item = (char *)list->items + (size_t)index * list->item_size;
	memmove(item + list->item_size, item, (size_t)(list->count - index) * list->item_size);
	list->count++;
	return memset(item, 0, list->item_size);
}

void *wb_append(wb_arena *arena, wb_list *list) { return wb_insert(arena, list, list->count); }

void wb_remove(wb_list *list, int index) {
	char *item = (char *)list->items + (size_t)index * list->item_size;
	list->count--;
	memmove(item, item + list->item_size, (size_t)(list->count - index) * list->item_size);
}
