/* Tests of what a test's steps cannot reach. The Go tests in the folder above build this program, and give it its packs. */
#ifndef TEST_H
#define TEST_H

#include "wbpsm.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define CHECK(condition) ((condition) ? (void)0 : fail_check(__FILE__, __LINE__, #condition))
#define CHECK_TEXT(got, want) CHECK(strcmp(got, want) == 0)

/* ---- main.c ---- */

typedef struct file {
	const unsigned char *bytes;
	size_t size;
} file;

void fail_check(const char *source, int line, const char *condition);

/* ---- allocator.c ---- */

/* Counts what the runtime allocates. The allocations from number fail_from up to fail_to fail. */
typedef struct counter {
	long count, fail_from, fail_to;
	size_t live_bytes;
} counter;

wbpsm_pack *load_counted(file f, counter *c);

/* ---- player.c ---- */

/* Gives a screen inputs that depend only on its pack and a seed. */
typedef struct player {
	wbpsm_screen *screen;
	uint32_t random;
	uint32_t trace_hash;
	int event_count, runaway_count;
} player;

/* Returns false if there is no memory. */
bool start_player(player *p, const wbpsm_pack *pack, uint32_t seed);
int pick(player *p, int count);
/* Some machines change every nanosecond. The player stops those, and should then be given no more inputs. */
bool is_too_busy(const player *p);
void give_input(player *p);
/* Gives inputs and ticks, and makes every kind of query. */
void exercise(player *p, int input_count);

/* ---- properties.c: what holds for every pack ---- */

void test_ticks_allocate_nothing(file f);
void test_changes_are_exact(file f);
void test_skipping_ticks_changes_nothing(file f);
void test_some_allocations_failing(file f);
void test_each_allocation_failing(file f);

/* ---- damage.c ---- */

/* The file holds many packs, each after its size in four bytes. */
void test_damaged_packs(file f);

/* ---- api.c and limits.c: these need the machine in api_test.go ---- */

void test_loading(file f);
void test_clips(file f);
void test_callbacks(file f);
void test_snapshots(file f);
void test_reload(file f, file edited);
void test_missing_things(file f);
void test_decimal_comma(file f);
void test_memory_is_bounded(file f);
void test_tick_limits(file f);

#endif
