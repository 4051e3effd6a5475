/* What every file of the runtime uses: memory, times, names, numbers and values. Internal names begin with wb_. */
#ifndef WBPSM_BASE_H
#define WBPSM_BASE_H

#include "wbpsm.h"

#include <math.h>
#include <string.h>

/* Games, Unreal's among them, are often built with /fp:fast, which reorders sums and assumes that no number is NaN. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma float_control(precise, on)
#endif

/* ---- wbpsm_memory.c ---- */

/* An arena hands out zeroed memory, and frees it all at once. */
typedef struct wb_arena {
	wbpsm_allocator allocator;
	struct wb_chunk *chunks;
	char *next;
	size_t left, total;
	bool has_failed;
} wb_arena;

wb_arena wb_new_arena(const wbpsm_allocator *allocator);
void *wb_allocate(wb_arena *arena, size_t count, size_t size);
void *wb_duplicate(wb_arena *arena, const void *items, int count, size_t size);
void wb_free_arena(wb_arena *arena);

#define WB_NEW(arena, type, count) ((type *)wb_allocate(arena, (size_t)(count), sizeof(type)))
#define WB_COPY(arena, type, items, count) ((type *)wb_duplicate(arena, items, count, sizeof(type)))

/* A list that can grow. It gets its room when its screen is created, so that a tick need not allocate. */
typedef struct wb_list {
	void *items;
	int count, room;
	size_t item_size;
} wb_list;

wb_list wb_new_list(wb_arena *arena, int room, size_t item_size);
bool wb_reserve(wb_arena *arena, wb_list *list, int room);
/* These return the new item, which is zeroed, or NULL if there is no memory. */
void *wb_insert(wb_arena *arena, wb_list *list, int index);
void *wb_append(wb_arena *arena, wb_list *list);
void wb_remove(wb_list *list, int index);

#define WB_ITEM(type, list, index) (((type *)(list).items)[index])

/* ---- wbpsm_number.c ---- */

/* Time is counted in whole nanoseconds, so that every platform agrees on what happens at the same instant. */
typedef int64_t wb_time;

#define WB_NEVER INT64_MAX
/* The longest time that a machine can count, about 73 years. Two such times can be added without overflow. */
#define WB_MAX_TIME ((wb_time)1 << 61)
#define WB_NUMBER_ROOM 40

static inline wb_time wb_earlier(wb_time a, wb_time b) { return a < b ? a : b; }
static inline wb_time wb_later(wb_time a, wb_time b) { return a > b ? a : b; }
static inline double wb_min(double a, double b) { return b < a ? b : a; }
static inline double wb_max(double a, double b) { return b > a ? b : a; }
static inline double wb_clamp(double x, double low, double high) { return wb_min(wb_max(x, low), high); }
static inline double wb_seconds(wb_time time) { return (double)time / 1e9; }

static inline bool wb_is_finite(double number) {
	/* Games are often built with fast maths, under which isfinite is always true. */
	const uint64_t exponent = (uint64_t)0x7ff << 52;
	uint64_t bits;
	memcpy(&bits, &number, sizeof bits);
	return (bits & exponent) != exponent;
}

/* Converts nanoseconds, and clamps them to WB_MAX_TIME. */
wb_time wb_whole_time(double nanoseconds);
/* Converts seconds, and rounds them to microseconds as the times in files are. */
wb_time wb_file_time(double seconds);
/* Writes the shortest text that reads back as the number, and returns the buffer. */
const char *wb_format_number(double number, char buffer[WB_NUMBER_ROOM]);
bool wb_parse_number(const char *text, double *number);

/* ---- wbpsm_name.c and wbpsm_case.c ---- */

/* Returns the lowest code point among a letter's cases. */
uint32_t wb_fold_letter(uint32_t letter);

bool wb_is_none(const char *name);
/* Orders texts, ignoring case. */
int wb_compare(const char *a, const char *b);
/* Reports whether two names are equal, ignoring case. The empty name equals "None". */
bool wb_same(const char *a, const char *b);
/* Reports whether a name is another, or begins with it and a separator: "A.B" is under "A", but "AB" is not. */
bool wb_is_under(const char *name, const char *outer, char separator);
bool wb_tag_matches(const char *tag, const char *wanted);
/* Orders assets by their own names, ignoring case: "IA_Accept" equals "/Game/Input/IA_Accept.IA_Accept". */
int wb_compare_assets(const char *a, const char *b);
bool wb_is_no_asset(const char *asset);

typedef struct wb_texts {
	const char **items;
	int count;
} wb_texts;

/* Names with an index to search them by. sorted holds the indexes in the order of wb_compare, the lowest first among equal names. */
typedef struct wb_names {
	const char **items;
	int *sorted;
	int count;
} wb_names;

/* These return the index of the first item with a name, or -1. */
int wb_find_name(const wb_names *names, const char *name);
int wb_find_exact_text(const wb_names *names, const char *text);

/* ---- wbpsm_value.c ---- */

/* A value of one type can be written to a key of another if they are of the same kind. */
typedef enum wb_kind { WB_NUMBER_KIND, WB_BOOL_KIND, WB_TEXT_KIND, WB_KIND_COUNT } wb_kind;

wb_kind wb_kind_of(wbpsm_type type);
wbpsm_value wb_zero(wbpsm_type type);
/* Converts a value to a type. It fails for a value of another kind, and for one that is not finite. */
bool wb_convert(wbpsm_value value, wbpsm_type type, wbpsm_value *converted);
bool wb_values_equal(wbpsm_value a, wbpsm_value b);
bool wb_is_true(wbpsm_value value);
/* Returns a value as a person would type it. */
const char *wb_spell_value(wbpsm_value value, char buffer[WB_NUMBER_ROOM]);

#endif
