/* Comparing and finding names, in which case never matters. */
#include "wbpsm_base.h"

/* Returns the next letter of a UTF-8 text in one case, and moves past it. At the end of the text it returns 0 and stays there. */
static uint32_t next_letter(const char **text) {
	const unsigned char *bytes = (const unsigned char *)*text;
	uint32_t letter = bytes[0];
	if (letter < 0x80) {
		*text += letter != 0;
		return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
	}
	int length = letter >= 0xf0 ? 4 : letter >= 0xe0 ? 3 : letter >= 0xc0 ? 2 : 1, read = 1;
	letter &= 0xffu >> (length + 1);
	for (; read < length && (bytes[read] & 0xc0) == 0x80; read++) {
		letter = letter << 6 | (bytes[read] & 0x3fu);
	}
	*text += read;
	bool is_valid = read == length && letter >= 0x80;
	return is_valid ? wb_fold_letter(letter) : 0xfffd;
}

/* Orders two texts that stop at the given ends or, given NULL, at their own. */
static int compare_until(const char *a, const char *a_end, const char *b, const char *b_end) {
	for (;;) {
		uint32_t from_a = a_end && a >= a_end ? 0 : next_letter(&a);
		uint32_t from_b = b_end && b >= b_end ? 0 : next_letter(&b);
		if (from_a != from_b || from_a == 0) {
			return (from_a > from_b) - (from_a < from_b);
		}
	}
}

int wb_compare(const char *a, const char *b) { return a == b ? 0 : compare_until(a, NULL, b, NULL); }

bool wb_is_none(const char *name) { return !*name || ((*name == 'N' || *name == 'n') && wb_compare(name, "None") == 0); }

bool wb_same(const char *a, const char *b) { return wb_compare(a, b) == 0 || (wb_is_none(a) && wb_is_none(b)); }

bool wbpsm_same_name(const char *a, const char *b) { return wb_same(a ? a : "", b ? b : ""); }

bool wb_is_under(const char *name, const char *outer, char separator) {
	while (*outer) {
		if (next_letter(&name) != next_letter(&outer)) {
			return false;
		}
	}
	return !*name || *name == separator;
}

bool wb_tag_matches(const char *tag, const char *wanted) {
	return !wb_is_none(tag) && !wb_is_none(wanted) && wb_is_under(tag, wanted, '.');
}

/* Finds the asset's own name in a bare name, in /Game/Folder/Name.Name, or in Class'/Game/Folder/Name.Name'. */
static const char *asset_name(const char *asset, const char **end) {
	const char *quote = strchr(asset, '\''), *last = asset + strlen(asset);
	if (quote && quote + 1 < last && last[-1] == '\'') {
		asset = quote + strspn(quote, "'\"");
		while (last > asset && (last[-1] == '\'' || last[-1] == '"')) {
			last--;
		}
	}
	const char *slash = strrchr(asset, '/'), *start = slash ? slash + 1 : asset, *dot = strchr(start, '.');
	*end = dot ? dot : last;
	return compare_until(start, *end, "None", NULL) == 0 ? *end : start;
}

int wb_compare_assets(const char *a, const char *b) {
	const char *a_end, *b_end;
	a = asset_name(a, &a_end);
	b = asset_name(b, &b_end);
	return compare_until(a, a_end, b, b_end);
}

bool wb_is_no_asset(const char *asset) { return !*asset || wb_compare_assets(asset, "") == 0; }

static int search_names(const wb_names *names, const char *name, bool exactly) {
	int low = 0, high = names->count;
	while (low < high) {
		int middle = low + (high - low) / 2;
		if (wb_compare(names->items[names->sorted[middle]], name) < 0) {
			low = middle + 1;
		} else {
			high = middle;
		}
	}
	for (; low < names->count && wb_compare(names->items[names->sorted[low]], name) == 0; low++) {
		if (!exactly || strcmp(names->items[names->sorted[low]], name) == 0) {
			return names->sorted[low];
		}
	}
	return -1;
}

int wb_find_name(const wb_names *names, const char *name) { return wb_is_none(name) ? -1 : search_names(names, name, false); }

int wb_find_exact_text(const wb_names *names, const char *text) { return search_names(names, text, true); }
