/* wbpsm-test TEST PACK... runs one test on each pack. */
#include "test.h"

static const char *current_path = "";

void fail_check(const char *source, int line, const char *condition) {
	fprintf(stderr, "%s:%d: on %s, this does not hold: %s\n", source, line, current_path, condition);
	abort();
}

#ifndef WBPSM_FUZZER

static const struct {
	const char *name;
	void (*run)(file f);
} tests[] = {
	{"ticks allocate nothing", test_ticks_allocate_nothing},
	{"changes are exact", test_changes_are_exact},
	{"skipping ticks changes nothing", test_skipping_ticks_changes_nothing},
	{"some allocations failing", test_some_allocations_failing},
	{"each allocation failing", test_each_allocation_failing},
	{"damaged packs", test_damaged_packs},
	{"loading", test_loading},
	{"clips", test_clips},
	{"callbacks", test_callbacks},
	{"snapshots", test_snapshots},
	{"missing things", test_missing_things},
	{"decimal comma", test_decimal_comma},
	{"memory is bounded", test_memory_is_bounded},
	{"tick limits", test_tick_limits},
};

static file read_whole_file(const char *path) {
	FILE *opened = fopen(current_path = path, "rb");
	CHECK(opened && fseek(opened, 0, SEEK_END) == 0);
	size_t size = (size_t)ftell(opened);
	unsigned char *bytes = (unsigned char *)malloc(size);
	rewind(opened);
	CHECK(fread(bytes, 1, size, opened) == size && fclose(opened) == 0);
	file f = {bytes, size};
	return f;
}

int main(int count, char **arguments) {
	CHECK(count > 2);
	if (strcmp(arguments[1], "reload") == 0 && count == 4) {
		file f = read_whole_file(arguments[2]), edited = read_whole_file(arguments[3]);
		test_reload(f, edited);
		free((void *)f.bytes);
		free((void *)edited.bytes);
		return 0;
	}
	int test = 0;
	while (strcmp(tests[test].name, arguments[1]) != 0) {
		CHECK(++test < COUNT_OF(tests));
	}
	for (int i = 2; i < count; i++) {
		file f = read_whole_file(arguments[i]);
		tests[test].run(f);
		free((void *)f.bytes);
	}
	return 0;
}

#endif
