/* Loading a timeline, which drives the outermost widget. */
#include "wbpsm_reader.h"

static void read_timeline_clip(wb_reader *r, const wb_program *program, wb_timeline_clip *placed) {
	int clip = wb_read_optional_index(r, program->clip_count);
	placed->clip = clip < 0 ? NULL : &program->clips[clip];
	placed->start = wb_read_number(r);
	placed->duration = wb_read_number(r);
	placed->blend_in = wb_read_number(r);
	placed->blend_out = wb_read_number(r);
	placed->rate = wb_read_number(r);
	placed->loops = wb_read_bool(r);
	placed->moves_root = wb_read_bool(r);
	placed->slots = wb_read_indexes(r, placed->clip ? program->slot_count : 0);
	placed->tracks = WB_NEW_ITEMS(r, const wb_clip_track *, placed->slots.count);
	for (int i = 0; i < placed->slots.count; i++) {
		placed->tracks[i] = &placed->clip->tracks[wb_read_index(r, placed->clip->track_count)];
	}
}

void wb_read_timeline(wb_reader *r) {
	wbpsm_pack *pack = r->pack;
	const wb_program *program = pack->placements[0].program;
	pack->info.frame_rate = wb_read_number(r);
	wb_require(r, pack->info.frame_rate > 0, "the frame rate is not above 0");
	pack->info.last_frame = wb_read_number(r);
	pack->sections = WB_READ_ARRAY(r, wb_section, pack->section_count);
	for (int i = 0; i < pack->section_count; i++) {
		wb_section *section = &pack->sections[i];
		section->frame = wb_read_number(r);
		section->row = wb_read_int(r);
		section->sweeps = wb_read_bool(r);
		section->request = wb_read_request(r);
		section->tracks = wb_read_indexes(r, program->track_count);
	}
	pack->layers = WB_READ_ARRAY(r, wb_timeline_layer, pack->layer_count);
	for (int i = 0; i < pack->layer_count; i++) {
		wb_timeline_layer *layer = &pack->layers[i];
		layer->clips = WB_READ_ARRAY(r, wb_timeline_clip, layer->clip_count);
		wb_raise_to(&pack->max_layer_size, layer->clip_count);
		for (int j = 0; j < layer->clip_count; j++) {
			read_timeline_clip(r, program, &layer->clips[j]);
		}
	}
}
