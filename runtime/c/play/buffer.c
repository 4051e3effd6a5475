/* Memory, and writing JSON into it. */
#include "play.h"

#include <math.h>
#include <stdarg.h>

void fail(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vfprintf(stderr, format, arguments);
	va_end(arguments);
	fputc('\n', stderr);
	exit(2);
}

static void *require_memory(void *memory) {
	if (!memory) {
		fail("there is not enough memory");
	}
	return memory;
}

/* The blocks are kept in a list, so that a leak checker reports only what the runtime leaks. */
typedef union block {
	union block *next;
	double alignment;
} block;

block *all_blocks;

void *allocate(size_t size) {
	block *added = (block *)require_memory(calloc(1, sizeof *added + size));
	added->next = all_blocks;
	all_blocks = added;
	return added + 1;
}

void put_bytes(buffer *out, const void *bytes, size_t size) {
	if (out->size + size >= out->room) {
		out->room = 2 * (out->size + size) + 16;
		out->bytes = (char *)require_memory(realloc(out->bytes, out->room));
	}
	memcpy(out->bytes + out->size, bytes, size);
	out->size += size;
	out->bytes[out->size] = 0;
}

void put(buffer *out, const char *text) { put_bytes(out, text, strlen(text)); }

void put_letter(buffer *out, unsigned long code_point) {
	static const unsigned char first_bits[] = {0, 0xc0, 0xe0, 0xf0};
	int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
	unsigned char bytes[4];
	for (int i = more; i > 0; i--, code_point >>= 6) {
		bytes[i] = (unsigned char)(0x80 | (code_point & 0x3f));
	}
	bytes[0] = (unsigned char)(first_bits[more] | code_point);
	put_bytes(out, bytes, (size_t)more + 1);
}

static void put_quoted(buffer *out, const char *text) {
	put(out, "\"");
	while (*text) {
		size_t plain = 0;
		while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\') {
			plain++;
		}
		put_bytes(out, text, plain);
		text += plain;
		if (*text) {
			char escape[8];
			snprintf(escape, sizeof escape, (unsigned char)*text < ' ' ? "\\u%04x" : "\\%c", (unsigned char)*text);
			put(out, escape);
			text++;
		}
	}
	put(out, "\"");
}

void put_raw(buffer *out, const char *name, const char *json_text) {
	if (out->size > 0 && out->bytes[out->size - 1] != '{' && out->bytes[out->size - 1] != '[') {
		put(out, ",");
	}
	if (name) {
		put_quoted(out, name);
		put(out, ":");
	}
	put(out, json_text);
}

void put_text(buffer *out, const char *name, const char *text) {
	put_raw(out, name, "");
	put_quoted(out, text);
}

void put_name(buffer *out, const char *name, const char *text) { put_text(out, name, wbpsm_same_name(text, "") ? "None" : text); }

void put_number(buffer *out, const char *name, double number) {
	char text[32] = "0";
	if (fabs(number) < 1e9 && number == (int)number) {
		snprintf(text, sizeof text, "%d", (int)number);
	}
	for (int digits = 15; digits <= 17 && strtod(text, NULL) != number; digits++) {
		snprintf(text, sizeof text, "%.*g", digits, number);
	}
	put_raw(out, name, text);
}

void put_bool(buffer *out, const char *name, bool value) { put_raw(out, name, value ? "true" : "false"); }

void put_value(buffer *out, const char *name, wbpsm_value value) {
	switch (value.type) {
	case WBPSM_BOOL: put_bool(out, name, value.number != 0); break;
	case WBPSM_FLOAT:
	case WBPSM_INT: put_number(out, name, value.number); break;
	case WBPSM_NAME:
	case WBPSM_OBJECT: put_name(out, name, value.text); break;
	default: put_text(out, name, value.text);
	}
}

void print_line(buffer *line) {
	if (puts(line->bytes) == EOF) {
		fail("the output cannot be written");
	}
	free(line->bytes);
}
