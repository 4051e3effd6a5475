/* Damaged packs. Each must give an error, or else run without a crash or a hang. */
#include "test.h"

static bool run_damaged(file f) {
	/* A copy of its own lets the sanitizer see a read past the pack's end. */
	unsigned char *copy = (unsigned char *)malloc(f.size + !f.size);
	counter c = {0};
	player p;
	f.bytes = (const unsigned char *)memcpy(copy, f.bytes, f.size);
	wbpsm_pack *pack = load_counted(f, &c);
	free(copy);
	if (pack && start_player(&p, pack, (uint32_t)f.size)) {
		exercise(&p, 12);
		wbpsm_reload(p.screen, pack);
		wbpsm_seek_to_frame(p.screen, 5);
		exercise(&p, 3);
		wbpsm_destroy(p.screen);
	}
	wbpsm_unload(pack);
	CHECK(c.live_bytes == 0);
	return pack != NULL;
}

/* Prints a 1 for each pack that loaded, and a 0 for each that did not. */
void test_damaged_packs(file f) {
	for (const unsigned char *at = f.bytes; at < f.bytes + f.size;) {
		file pack = {at + 4, (size_t)at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24};
		putchar('0' + run_damaged(pack));
		fflush(stdout);
		at = pack.bytes + pack.size;
	}
}

/* The entry point for libFuzzer, with packs as its corpus. It corrects the hash, which would otherwise hide every other fault.
 *
 *     clang -g -O1 -fsanitize=fuzzer,address,undefined -DWBPSM_FUZZER -DWBPSM_CHUNK_SIZE=0 -Isrc $(find src test -name '*.c') */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	enum { HASH_OFFSET = 12, HEADER_SIZE = 20 };
	unsigned char *sealed = (unsigned char *)memcpy(malloc(size + 1), bytes, size);
	uint64_t hash = UINT64_C(14695981039346656037);
	for (size_t i = HEADER_SIZE; i < size; i++) {
		hash = (hash ^ bytes[i]) * UINT64_C(1099511628211);
	}
	for (size_t i = HASH_OFFSET; i < HEADER_SIZE && i < size; i++, hash >>= 8) {
		sealed[i] = (unsigned char)hash;
	}
	file f = {sealed, size};
	run_damaged(f);
	free(sealed);
	return 0;
}
