/* Reading a value in any of the ways that people and Unreal write it. A null reads as the field's zero. */
#include "play.h"

#include <ctype.h>
#include <math.h>

void expect(const json *node, const char *field, bool holds, const char *what) {
	if (!holds && node->kind != JSON_NULL) {
		const char *found = node->kind == JSON_LIST ? "a list" : node->kind == JSON_OBJECT ? "an object" : node->text;
		fail_at(node, node->kind == JSON_STRING ? "%s is \"%s\"; expected %s" : "%s is %s; expected %s", field, found, what);
	}
}

/* Copies the start of a text in lower case, without the given characters. */
static const char *simplify(const char *text, size_t length, const char *dropped) {
	char *copy = (char *)allocate(length + 1), *end = copy;
	for (size_t i = 0; i < length; i++) {
		if (!strchr(dropped, text[i])) {
			*end++ = (char)tolower((unsigned char)text[i]);
		}
	}
	return copy;
}

bool read_bool(const json *node, const char *field) {
	const char *word = simplify(node->text, strlen(node->text), " \t\n");
	bool is_true = strcmp(word, "true") == 0 || strcmp(word, "1") == 0;
	expect(node, field, is_true || strcmp(word, "false") == 0 || strcmp(word, "0") == 0, "true or false");
	return is_true;
}

/* Restores a float that was widened to 64 bits. Unreal saves 0.1 as 0.10000000149011612. */
static double undo_widening(double number) {
	char text[32];
	snprintf(text, sizeof text, "%.14g", number);
	if (fabs(number) > FLT_MAX || (double)(float)number != number || strtod(text, NULL) == number) {
		return number;
	}
	for (int digits = 1;; digits++) {
		snprintf(text, sizeof text, "%.*g", digits, number);
		if (strtof(text, NULL) == (float)number) {
			return strtod(text, NULL);
		}
	}
}

static bool parse_number(const char *text, double *number) {
	char *end;
	*number = undo_widening(strtod(text, &end));
	return end > text && !end[strspn(end, " \t\n")] && isfinite(*number) && !strpbrk(text, "xX");
}

double read_number(const json *node, const char *field) {
	double number;
	expect(node, field, parse_number(node->text, &number), "a number, such as 0.25");
	return node->kind == JSON_NULL ? 0 : number;
}

int read_int(const json *node, const char *field) {
	double number = read_number(node, field);
	expect(node, field, number == trunc(number) && number >= INT32_MIN && number <= INT32_MAX, "a whole number that fits 32 bits");
	return (int)number;
}

const char *read_name(const json *node, const char *field) {
	expect(node, field, node->kind == JSON_STRING, "a name in double quotes");
	return node->kind == JSON_NULL || wbpsm_same_name(node->text, "") ? "" : node->text;
}

/* Unreal writes a tag as {"TagName": "A.B"} or as (TagName="A.B"). */
const char *read_tag(const json *node, const char *field) {
	if (node->kind == JSON_OBJECT) {
		for (const json *member = node->first; member; member = member->next) {
			expect(
				node, field, wbpsm_same_name(member->key, "TagName") || wbpsm_same_name(member->key, "ParentTags"), "only TagName in it");
		}
		return json_member(node, "TagName") ? read_tag(json_member(node, "TagName"), field) : "";
	}
	const char *name = read_name(node, field), *key = strstr(simplify(name, strlen(name), ""), "tagname=");
	if (*name != '(' || !key) {
		return strcmp(name, "()") == 0 ? "" : name;
	}
	const char *start = name + strlen(name) - strlen(key) + strlen("tagname=");
	start += strspn(start, " \"");
	size_t length = strcspn(start, "\",)");
	const char *tag = (const char *)memcpy(allocate(length + 1), start, length);
	return wbpsm_same_name(tag, "") ? "" : tag;
}

wbpsm_value read_value(const json *node, const char *field) {
	wbpsm_value none = {WBPSM_NO_TYPE, 0, ""};
	switch (node->kind) {
	case JSON_BOOL: return wbpsm_bool(read_bool(node, field));
	case JSON_NUMBER: return wbpsm_number(read_number(node, field));
	case JSON_STRING: return wbpsm_text(node->text);
	default: expect(node, field, false, "a number, a bool or text");
	}
	return none;
}

/* A vector is [1, 2], {"x": 1, "y": 2} or "(X=1,Y=2)". */
void read_vector(const json *node, const char *field, double vector[2]) {
	const json *x = node->kind == JSON_LIST ? node->first : json_member(node, "X");
	const json *y = node->kind == JSON_LIST ? (x ? x->next : NULL) : json_member(node, "Y");
	if (x && y && (node->kind == JSON_OBJECT || !y->next)) {
		vector[0] = read_number(x, field);
		vector[1] = read_number(y, field);
		return;
	}
	const char *text = simplify(node->text, strlen(node->text), "() ");
	expect(node, field, sscanf(text, "x=%lf,y=%lf", &vector[0], &vector[1]) == 2, "two numbers, as [x, y]");
}

int read_choice(const json *node, const char *field, const char *names, const int *numbers) {
	const char *word = strrchr(node->text, ':') ? strrchr(node->text, ':') + 1 : node->text;
	double number;
	bool is_number = parse_number(node->text, &number);
	word = simplify(word, strlen(word), " _-");
	int index = 0;
	for (const char *name = names; *name; index++) {
		size_t length = strcspn(name, ",");
		if (strcmp(simplify(name, length, " "), word) == 0 || (numbers && is_number && numbers[index] == number)) {
			return index;
		}
		name += length + (name[length] != 0);
	}
	fail_at(node, "%s is \"%s\"; expected one of %s", field, node->text, names);
	return 0;
}
