/* Reading files: a pack, or text in UTF-8 or UTF-16. */
#include "play.h"

#include <errno.h>

buffer read_file(const char *path) {
	enum { MAX_MEGABYTES = 1024 };
	buffer content = {NULL, 0, 0};
	char piece[8192];
	FILE *file = fopen(path, "rb");
	if (!file) {
		fail("%s: %s", path, strerror(errno));
	}
	size_t size;
	do {
		size = fread(piece, 1, sizeof piece, file);
		put_bytes(&content, piece, size);
		if (content.size >> 20 >= MAX_MEGABYTES) {
			fail("%s: the file is over the limit of %d MB", path, MAX_MEGABYTES);
		}
	} while (size > 0);
	if (ferror(file)) {
		fail("%s: %s", path, strerror(errno));
	}
	fclose(file);
	return content;
}

wbpsm_pack *read_pack(const char *path) {
	buffer content = read_file(path);
	wbpsm_error error;
	wbpsm_pack *pack = wbpsm_load(content.bytes, content.size, NULL, &error);
	free(content.bytes);
	if (!pack) {
		fail("%s: byte %lu: %s", path, (unsigned long)error.offset, error.message);
	}
	return pack;
}

static bool continues_letter(char byte) { return (byte & 0xc0) == 0x80; }

void print_place(const source *file, const char *at) {
	long line = 1, column = 1;
	for (const char *c = file->text; c < at; c++) {
		line += *c == '\n';
		column = *c == '\n' ? 1 : column + !continues_letter(*c);
	}
	fprintf(stderr, "%s:%ld:%ld: ", file->path, line, column);
}

static unsigned long unit_at(const buffer *content, size_t offset) {
	const unsigned char *bytes = (const unsigned char *)content->bytes;
	bool is_little_endian = bytes[0] == 0xff;
	return offset + 1 < content->size ? (unsigned long)bytes[offset + is_little_endian] << 8 | bytes[offset + !is_little_endian] : 0xfffd;
}

static void convert_from_utf16(buffer *content) {
	buffer text = {NULL, 0, 0};
	put(&text, "");
	for (size_t offset = 2; offset < content->size; offset += 2) {
		unsigned long letter = unit_at(content, offset), low = unit_at(content, offset + 2);
		if (letter >> 10 == 0x36 && low >> 10 == 0x37) {
			letter = 0x10000 + ((letter & 0x3ff) << 10 | (low & 0x3ff));
			offset += 2;
		}
		put_letter(&text, letter >> 11 == 0x1b ? 0xfffd : letter);
	}
	free(content->bytes);
	*content = text;
}

static void check_utf8(const source *file) {
	for (const char *c = file->text; *c;) {
		unsigned char first = (unsigned char)*c;
		int length = first < 0x80 ? 1 : first < 0xc2 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : first < 0xf5 ? 4 : 0, found = 1;
		while (found < length && continues_letter(c[found])) {
			found++;
		}
		if (found != length) {
			print_place(file, c);
			fail("byte 0x%02X is not UTF-8; save the file as UTF-8", first);
		}
		c += length;
	}
}

const source *read_source(const char *path) {
	buffer content = read_file(path);
	if (strncmp(content.bytes, "\xff\xfe", 2) == 0 || strncmp(content.bytes, "\xfe\xff", 2) == 0) {
		convert_from_utf16(&content);
	}
	bool is_binary = strlen(content.bytes) < content.size || strncmp(content.bytes, "\xc1\x83\x2a\x9e", 4) == 0;
	char *text = (char *)allocate(content.size + 1), *end = text;
	for (const char *c = content.bytes + (strncmp(content.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0); *c; c++) {
		if (c[0] != '\r' || c[1] != '\n') {
			*end++ = *c == '\r' ? '\n' : *c;
		}
	}
	free(content.bytes);
	if (is_binary) {
		fail("%s: this is a binary file; expected JSON text (if it is text, save it as UTF-8)", path);
	}
	if (!text[strspn(text, " \t\n")]) {
		fail("%s: the file is empty; expected JSON text", path);
	}
	source *file = (source *)allocate(sizeof *file);
	file->path = path;
	file->text = text;
	check_utf8(file);
	return file;
}
