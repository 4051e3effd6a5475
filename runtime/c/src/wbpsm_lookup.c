/* Finding things in a pack. */
#include "wbpsm_pack.h"

const wb_state *wb_find_state(const wb_definition *definition, const char *name) {
	int index = wb_find_name(&definition->state_names, name);
	return index < 0 ? NULL : &definition->states[index];
}

int wb_find_own_part(const wb_program *program, const char *name) {
	return wb_is_none(name) && program->part_names.count > 0 ? 0 : wb_find_name(&program->part_names, name);
}

bool wb_selects_part(const wb_program *program, const char *name, int part) {
	if (*name != '#') {
		return wb_find_own_part(program, name) == part;
	}
	const wb_texts *tags = &program->part_tags[part];
	for (int i = 0; i < tags->count; i++) {
		if (wb_tag_matches(tags->items[i], name + 1)) {
			return true;
		}
	}
	return false;
}

int wb_search_indexes(const int *items, int count, int wanted) {
	int low = 0, high = count;
	while (low < high) {
		int middle = low + (high - low) / 2;
		if (items[middle] < wanted) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	return low < count && items[low] == wanted ? low : -1;
}

bool wb_part_is_inside(const wbpsm_pack *pack, int inner, int outer) {
	while (inner > outer) {
		inner = pack->info.parts[inner].parent;
	}
	return inner == outer;
}

const wbpsm_pack_info *wbpsm_info(const wbpsm_pack *pack) { return &pack->info; }

int wbpsm_find_part(const wbpsm_pack *pack, const char *name) { return wb_find_own_part(pack->placements[0].program, name ? name : ""); }

const char *wbpsm_listed_name(const wbpsm_pack *pack, int instance, wbpsm_name_list list, int index) {
	if (instance < 0 || instance >= pack->info.instance_count || (unsigned)list >= WBPSM_NAME_LIST_COUNT) {
		return NULL;
	}
	const wb_texts *names = &pack->placements[instance].program->listed_names[list];
	return index >= 0 && index < names->count ? names->items[index] : NULL;
}

const char *wbpsm_image(const wbpsm_pack *pack, int index) {
	return index >= 0 && index < pack->images.count ? pack->images.items[index] : NULL;
}

int wbpsm_instance_part(const wbpsm_pack *pack, int instance) {
	return instance >= 0 && instance < pack->info.instance_count ? pack->placements[instance].holder : -1;
}
