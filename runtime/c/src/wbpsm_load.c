/* Loading a pack: its header, its parts, and the instances that run on them. */
#include "wbpsm_reader.h"

/* The header is the signature, the version in four bytes, and the hash of all that follows in eight. The signature has both kinds of line
 * ending, so that a pack that was copied as text is noticed at once. */
static const char pack_signature[] = "WBPK\r\n\x1a\n";
enum { SIGNATURE_SIZE = 8, HASH_OFFSET = 12, HEADER_SIZE = WBPSM_PACK_HEADER_SIZE };

static uint64_t little_endian(const unsigned char *bytes, int count) {
	uint64_t number = 0;
	for (int i = count - 1; i >= 0; i--) {
		number = number << 8 | bytes[i];
	}
	return number;
}

/* This is the 64-bit FNV-1a hash. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size) {
	uint64_t hash = UINT64_C(14695981039346656037);
	for (size_t i = 0; i < size; i++) {
		hash = (hash ^ bytes[i]) * UINT64_C(1099511628211);
	}
	return hash;
}

static uint64_t read_header(wb_reader *r) {
	wb_require(r, r->bytes && r->size >= HEADER_SIZE && memcmp(r->bytes, pack_signature, 4) == 0, "this is not a pack");
	if (wb_failed(r)) {
		return 0;
	}
	wb_require(r, memcmp(r->bytes, pack_signature, SIGNATURE_SIZE) == 0, "the pack's line endings were changed; store it as a binary file");
	r->offset = SIGNATURE_SIZE;
	uint64_t version = little_endian(r->bytes + SIGNATURE_SIZE, 4), hash = little_endian(r->bytes + HASH_OFFSET, 8);
	wb_require(r, version <= WBPSM_PACK_VERSION, "the pack is from a newer wbpsm; update the game's copy of the runtime");
	wb_require(r, version >= WBPSM_PACK_VERSION, "the pack is from an older wbpsm; publish it again");
	r->offset = HASH_OFFSET;
	wb_require(r, hash == hash_bytes(r->bytes + HEADER_SIZE, r->size - HEADER_SIZE), "the pack is damaged or incomplete");
	r->offset = HEADER_SIZE;
	return hash;
}

static void read_parts(wb_reader *r) {
	wbpsm_pack *pack = r->pack;
	wbpsm_part *parts = WB_READ_ARRAY(r, wbpsm_part, pack->info.part_count);
	pack->info.parts = parts;
	pack->looks = WB_NEW_ITEMS(r, wb_part_look, pack->info.part_count);
	for (int i = 0; i < pack->info.part_count; i++) {
		wbpsm_part *part = &parts[i];
		part->name = wb_read_text(r);
		part->class_name = wb_read_text(r);
		part->parent = wb_read_optional_index(r, i);
		wb_require(r, part->parent >= 0 || i == 0, "a part has no parent");
		part->x = wb_read_number(r);
		part->y = wb_read_number(r);
		part->width = wb_read_number(r);
		part->height = wb_read_number(r);
		part->scale = wb_read_number(r);
		part->animated = (uint32_t)wb_read_index(r, 1 << WBPSM_PROPERTY_COUNT);

		wb_part_look *look = &pack->looks[i];
		wb_read_numbers(r, look->rest, WB_PART_NUMBERS);
		look->rest_text = wb_read_text(r);
		look->rest_image = wb_read_optional_index(r, pack->images.count);
		for (int property = 0; property < WBPSM_PROPERTY_COUNT; property++) {
			look->pose_indexes[property] = -1;
		}
	}
}

static void read_overlaps(wb_reader *r, wb_placement *place, int index) {
	place->overlaps = WB_READ_ARRAY(r, wb_overlap, place->overlap_count);
	for (int i = 0; i < place->overlap_count; i++) {
		wb_overlap *overlap = &place->overlaps[i];
		overlap->slot = wb_read_index(r, place->program->first_step_slot);
		overlap->inner = (int)wb_read_integer(r, index + 1, place->end - 1);
		if (wb_failed(r)) {
			return;
		}
		wb_placement *inner = &r->pack->placements[overlap->inner];
		overlap->inner_slot = wb_read_index(r, inner->program->first_step_slot);
		inner->is_overlapped = true;
	}
}

static void read_placement(wb_reader *r, wb_placement *place, int index) {
	wbpsm_pack *pack = r->pack;
	r->program = &pack->programs[wb_read_index(r, pack->program_count)];
	place->program = r->program;
	place->name = wb_read_text(r);
	place->holder = index == 0 ? -1 : wb_read_index(r, pack->info.part_count);
	place->parent = wb_read_optional_index(r, index);
	place->end = (int)wb_read_integer(r, index + 1, pack->info.instance_count);
	place->has_machine = wb_read_bool(r);
	wb_indexes parts = wb_read_indexes(r, pack->info.part_count);
	place->parts = parts.items;
	if (wb_failed(r)) {
		return;
	}
	wb_require(r, parts.count == r->program->part_names.count && (index > 0 || parts.count == pack->info.part_count),
		"an instance has the wrong number of parts");
	int image_count = r->program->images.count;
	place->images = WB_NEW_ITEMS(r, int, image_count);
	for (int i = 0; i < image_count; i++) {
		place->images[i] = wb_read_optional_index(r, pack->images.count);
	}
	place->exposed_keys = wb_read_key_values(r, true);
	if (index > 0 && place->has_machine) {
		pack->looks[place->holder].holds_machine = true;
	}
}

/* Gives a property of a part its place in the pose, if it has none yet, and returns that place. */
static int pose_index_of(wbpsm_pack *pack, int part, wbpsm_property property) {
	int *index = &pack->looks[part].pose_indexes[property], size = wb_property(property)->size;
	if (*index < 0) {
		int *count = size > 0 ? &pack->pose_number_count : &pack->pose_text_count;
		*index = *count;
		*count += size > 0 ? size : 1;
	}
	return *index;
}

/* Connects an instance's slots to the pose. taken has a bit for each number of each part that a widget around this one animates. */
static void place_slots(wb_reader *r, wb_placement *place, uint64_t *taken) {
	const wb_program *program = place->program;
	int count = program->slot_count;
	place->rest_values = WB_NEW_ITEMS(r, double, count);
	place->pose_indexes = WB_NEW_ITEMS(r, int, count);
	for (int i = 0; i < count; i++) {
		const wb_slot *slot = &program->slots[i];
		int part = place->parts[slot->part], number = wb_property(slot->property)->offset + slot->component;
		place->pose_indexes[i] = pose_index_of(r->pack, part, slot->property) + slot->component;
		if (i >= program->first_step_slot) {
			place->rest_values[i] = -1;
			continue;
		}
		place->rest_values[i] = r->pack->looks[part].rest[number];
		if (taken[part] >> number & 1) {
			place->pose_indexes[i] = -1;
		}
		taken[part] |= (uint64_t)1 << number;
	}
	for (int i = 0; i < program->property_binding_count; i++) {
		pose_index_of(r->pack, place->parts[program->property_bindings[i].part], program->property_bindings[i].property);
	}
}

static void read_placements(wb_reader *r) {
	wbpsm_pack *pack = r->pack;
	int part_count = pack->info.part_count;
	uint64_t *taken = WB_NEW_ITEMS(r, uint64_t, part_count);
	pack->placements = WB_READ_ARRAY(r, wb_placement, pack->info.instance_count);
	wb_require(r, pack->info.instance_count > 0, "the pack has no widget");
	for (int i = 0; i < pack->info.instance_count && !wb_failed(r); i++) {
		read_placement(r, &pack->placements[i], i);
	}
	for (int i = 0; i < pack->info.instance_count && !wb_failed(r); i++) {
		place_slots(r, &pack->placements[i], taken);
		read_overlaps(r, &pack->placements[i], i);
	}
}

static void read_pack(wb_reader *r) {
	enum { MAX_ROOM = 1 << 20 };
	wbpsm_pack *pack = r->pack;
	wb_read_text_table(r);
	pack->info.name = wb_read_text(r);
	pack->info.is_group = wb_read_bool(r);
	pack->info.is_format_1 = wb_read_bool(r);
	pack->info.follows_game_time = wb_read_bool(r);
	pack->pending_room = wb_read_index(r, MAX_ROOM);
	pack->delayed_room = wb_read_index(r, MAX_ROOM);
	pack->images = wb_read_texts(r);
	wb_read_assets(r);
	pack->easings = WB_READ_ARRAY(r, wb_channel, pack->easing_count);
	for (int i = 0; i < pack->easing_count; i++) {
		wb_read_channel(r, &pack->easings[i], 0);
	}
	read_parts(r);
	wb_read_boxes(r);
	pack->programs = WB_READ_ARRAY(r, wb_program, pack->program_count);
	for (int i = 0; i < pack->program_count && !wb_failed(r); i++) {
		wb_read_program(r, &pack->programs[i]);
	}
	read_placements(r);
	if (wb_read_bool(r)) {
		wb_read_timeline(r);
	}
	wb_require(r, r->offset == r->size, "there are bytes after the end of the pack");
}

wbpsm_pack *wbpsm_load(const void *bytes, size_t size, const wbpsm_allocator *allocator, wbpsm_error *error) {
	wb_reader r;
	memset(&r, 0, sizeof r);
	r.bytes = (const unsigned char *)bytes;
	r.size = size;
	uint64_t id = read_header(&r);
	wb_arena arena = wb_new_arena(allocator);
	r.pack = wb_failed(&r) ? NULL : WB_NEW(&arena, wbpsm_pack, 1);
	wb_require(&r, r.pack != NULL, "there is not enough memory");
	if (r.pack) {
		r.pack->arena = arena;
		r.pack->info.id = id;
		read_pack(&r);
	}
	if (error) {
		*error = r.error;
	}
	if (wb_failed(&r)) {
		wbpsm_unload(r.pack);
		return NULL;
	}
	return r.pack;
}

void wbpsm_unload(wbpsm_pack *pack) {
	if (pack) {
		wb_free_arena(&pack->arena);
	}
}
