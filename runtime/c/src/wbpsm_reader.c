/* The smallest pieces of a pack: integers, numbers, texts and arrays. */
#include "wbpsm_reader.h"

static const char *const ends_early = "the pack ends too early";

void wb_require(wb_reader *r, bool holds, const char *message) {
	if (!holds && !wb_failed(r)) {
		r->error.message = message;
		r->error.offset = r->offset;
	}
}

static unsigned read_byte(wb_reader *r) {
	wb_require(r, r->offset < r->size, ends_early);
	return wb_failed(r) ? 0 : r->bytes[r->offset++];
}

/* An integer has seven bits in each byte, the lowest first. Its own lowest bit is the sign. */
int64_t wb_read_integer(wb_reader *r, int64_t low, int64_t high) {
	uint64_t bits = 0;
	unsigned byte = 0x80;
	for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
		byte = read_byte(r);
		bits |= (uint64_t)(byte & 0x7f) << shift;
	}
	int64_t integer = bits & 1 ? -(int64_t)(bits >> 1) - 1 : (int64_t)(bits >> 1);
	wb_require(r, integer >= low && integer <= high, "a number or an index is out of its range");
	return wb_failed(r) ? 0 : integer;
}

int wb_read_int(wb_reader *r) { return (int)wb_read_integer(r, INT32_MIN, INT32_MAX); }
bool wb_read_bool(wb_reader *r) { return wb_read_integer(r, 0, 1) != 0; }
int wb_read_index(wb_reader *r, int count) { return (int)wb_read_integer(r, 0, count - 1); }

int wb_read_optional_index(wb_reader *r, int count) {
	int index = (int)wb_read_integer(r, -1, count - 1);
	return wb_failed(r) ? -1 : index;
}

wb_time wb_read_time(wb_reader *r) { return wb_read_integer(r, -WB_MAX_TIME, WB_MAX_TIME); }
wb_time wb_read_length(wb_reader *r) { return wb_read_integer(r, 0, WB_MAX_TIME); }

/* Most numbers are small and whole, and are written as twice their value. An odd integer announces the eight bytes of any other. */
double wb_read_number(wb_reader *r) {
	int twice = wb_read_int(r);
	if (twice % 2 == 0) {
		return twice / 2;
	}
	uint64_t bits = 0;
	for (int shift = 0; shift < 64; shift += 8) {
		bits |= (uint64_t)read_byte(r) << shift;
	}
	double number;
	memcpy(&number, &bits, sizeof number);
	wb_require(r, wb_is_finite(number), "a number is not finite");
	return wb_failed(r) ? 0 : number;
}

void wb_read_numbers(wb_reader *r, double *numbers, int count) {
	for (int i = 0; i < count; i++) {
		numbers[i] = wb_read_number(r);
	}
}

const char *wb_read_text(wb_reader *r) {
	int index = wb_read_index(r, r->pack->texts.count);
	return wb_failed(r) ? "" : r->pack->texts.items[index];
}

wbpsm_value wb_read_value(wb_reader *r) {
	wbpsm_value value = wb_zero(WB_READ_ENUM(r, wbpsm_type, WBPSM_OBJECT));
	if (wb_kind_of(value.type) == WB_TEXT_KIND) {
		value.text = wb_read_text(r);
		wb_raise_to(&r->pack->longest_value, (int)strlen(value.text));
	} else if (value.type != WBPSM_NO_TYPE) {
		value.number = wb_read_number(r);
	}
	return value;
}

void *wb_new_items(wb_reader *r, int *count, size_t size) {
	void *items = wb_failed(r) ? NULL : wb_allocate(&r->pack->arena, (size_t)*count, size);
	wb_require(r, items != NULL, "there is not enough memory");
	if (!items) {
		*count = 0;
		return &r->no_items;
	}
	return items;
}

void *wb_read_array(wb_reader *r, int *count, size_t size) {
	/* Each item takes at least a byte, so a damaged count cannot ask for much more memory than the pack's own size. */
	*count = (int)wb_read_integer(r, 0, INT32_MAX);
	wb_require(r, (size_t)*count <= r->size - r->offset, ends_early);
	return wb_new_items(r, count, size);
}

wb_texts wb_read_texts(wb_reader *r) {
	wb_texts texts;
	texts.items = WB_READ_ARRAY(r, const char *, texts.count);
	for (int i = 0; i < texts.count; i++) {
		texts.items[i] = wb_read_text(r);
	}
	return texts;
}

wb_indexes wb_read_indexes(wb_reader *r, int count) {
	wb_indexes indexes;
	indexes.items = WB_READ_ARRAY(r, int, indexes.count);
	for (int i = 0; i < indexes.count; i++) {
		indexes.items[i] = wb_read_index(r, count);
	}
	return indexes;
}

static wb_names read_order(wb_reader *r, wb_texts texts) {
	wb_names names = {texts.items, NULL, texts.count};
	names.sorted = WB_NEW_ITEMS(r, int, names.count);
	for (int i = 0; i < names.count; i++) {
		names.sorted[i] = wb_read_index(r, names.count);
	}
	return names;
}

wb_names wb_read_names(wb_reader *r) { return read_order(r, wb_read_texts(r)); }

void wb_read_text_table(wb_reader *r) {
	wb_texts texts;
	texts.items = WB_READ_ARRAY(r, const char *, texts.count);
	for (int i = 0; i < texts.count; i++) {
		int length = (int)wb_read_integer(r, 0, INT32_MAX - 1), room = length + 1;
		wb_require(r, (size_t)length <= r->size - r->offset, ends_early);
		char *text = WB_NEW_ITEMS(r, char, room);
		if (wb_failed(r)) {
			return;
		}
		texts.items[i] = (const char *)memcpy(text, r->bytes + r->offset, (size_t)length);
		r->offset += (size_t)length;
	}
	r->pack->texts = read_order(r, texts);
}
