/* An allocator that counts, and fails on request. */
#include "test.h"

typedef union header {
	size_t size;
	long double alignment;
} header;

static void *allocate_counted(void *user, size_t size) {
	counter *c = (counter *)user;
	c->count++;
	if (c->count >= c->fail_from && c->count <= c->fail_to) {
		return NULL;
	}
	header *block = (header *)malloc(sizeof *block + size);
	CHECK(block);
	c->live_bytes += block->size = size;
	return block + 1;
}

static void release_counted(void *user, void *memory) {
	header *block = (header *)memory - 1;
	((counter *)user)->live_bytes -= block->size;
	free(block);
}

wbpsm_pack *load_counted(file f, counter *c) {
	wbpsm_allocator allocator = {allocate_counted, release_counted, c};
	wbpsm_error error;
	wbpsm_pack *pack = wbpsm_load(f.bytes, f.size, &allocator, &error);
	CHECK(pack ? !error.message : error.message && *error.message && c->live_bytes == 0);
	return pack;
}
