/* Reading the bytes of a pack. After the first fault, every read returns zero or an empty array, so a caller need only look for a fault
 * before it uses what it has read. */
#ifndef WBPSM_READER_H
#define WBPSM_READER_H

#include "wbpsm_pack.h"

typedef struct wb_reader {
	const unsigned char *bytes;
	size_t size, offset;
	wbpsm_error error;
	/* What is being read. */
	wbpsm_pack *pack;
	wb_program *program;
	wb_definition *definition;
	/* Stands in for an array that could not be allocated, whose count is then 0. */
	double no_items;
} wb_reader;

/* ---- wbpsm_reader.c ---- */

static inline bool wb_failed(const wb_reader *r) { return r->error.message != NULL; }
void wb_require(wb_reader *r, bool holds, const char *message);

int64_t wb_read_integer(wb_reader *r, int64_t low, int64_t high);
int wb_read_int(wb_reader *r);
bool wb_read_bool(wb_reader *r);
/* Read an index below a count. An optional one may also be -1. */
int wb_read_index(wb_reader *r, int count);
int wb_read_optional_index(wb_reader *r, int count);
/* A length is a time that is not negative. */
wb_time wb_read_time(wb_reader *r);
wb_time wb_read_length(wb_reader *r);
double wb_read_number(wb_reader *r);
void wb_read_numbers(wb_reader *r, double *numbers, int count);
const char *wb_read_text(wb_reader *r);
wbpsm_value wb_read_value(wb_reader *r);
wb_texts wb_read_texts(wb_reader *r);
wb_indexes wb_read_indexes(wb_reader *r, int count);
wb_names wb_read_names(wb_reader *r);
void wb_read_text_table(wb_reader *r);

/* Allocates an array whose count is known. At a fault it sets that count to 0. */
void *wb_new_items(wb_reader *r, int *count, size_t size);
/* Reads a count, and allocates an array of it. */
void *wb_read_array(wb_reader *r, int *count, size_t size);

#define WB_NEW_ITEMS(r, type, count) ((type *)wb_new_items(r, &(count), sizeof(type)))
#define WB_READ_ARRAY(r, type, count) ((type *)wb_read_array(r, &(count), sizeof(type)))
#define WB_READ_ENUM(r, type, last) ((type)wb_read_integer(r, 0, last))

static inline void wb_raise_to(int *most, int count) { *most = count > *most ? count : *most; }

/* ---- wbpsm_load_program.c, wbpsm_load_definition.c and wbpsm_load_timeline.c ---- */

void wb_read_channel(wb_reader *r, wb_channel *channel, int easing_count);
void wb_read_program(wb_reader *r, wb_program *program);
void wb_read_definition(wb_reader *r, wb_definition *definition);
wb_key_values wb_read_key_values(wb_reader *r, bool allows_unknown_keys);
wb_request wb_read_request(wb_reader *r);
void wb_read_timeline(wb_reader *r);

/* ---- wbpsm_load_boxes.c ---- */

void wb_read_assets(wb_reader *r);
void wb_read_boxes(wb_reader *r);

#endif
