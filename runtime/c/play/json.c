/* Parsing JSON, with the comments and trailing commas that people leave in it. */
#include "play.h"

#include <stdarg.h>

enum { MAX_NESTING = 64 };

typedef struct parser {
	const source *file;
	const char *at;
} parser;

void fail_at(const json *node, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	print_place(node->file, node->at);
	vfprintf(stderr, format, arguments);
	va_end(arguments);
	fail("");
}

static void require(const parser *p, bool holds, const char *expected) {
	if (holds) {
		return;
	}
	print_place(p->file, p->at);
	if (!*p->at) {
		fail("unexpected end of file; expected %s", expected);
	}
	if (strncmp(p->at, "<<<<<<<", 7) == 0) {
		fail("this is a merge conflict; resolve it first");
	}
	int length = (int)strcspn(p->at, "\n");
	fail("found `%.*s`; expected %s", length < 20 ? length : 20, p->at, expected);
}

static void skip_spaces_and_comments(parser *p) {
	for (;;) {
		p->at += strspn(p->at, " \t\n");
		if (strncmp(p->at, "//", 2) == 0) {
			p->at += strcspn(p->at, "\n");
		} else if (strncmp(p->at, "/*", 2) == 0) {
			const char *end = strstr(p->at + 2, "*/");
			require(p, end != NULL, "a comment that ends");
			p->at = end + 2;
		} else {
			return;
		}
	}
}

static bool take(parser *p, char wanted) {
	skip_spaces_and_comments(p);
	bool is_there = *p->at == wanted;
	p->at += is_there;
	return is_there;
}

static const char *keep(const char *text, size_t size) { return (const char *)memcpy(allocate(size + 1), text, size); }

/* Returns the number of an escape such as \u00e9, or 0 if there is none. A zero would end a C text, and so is refused too. */
static unsigned long unicode_escape(const char *at) {
	char digits[5] = "";
	if (at[0] != '\\' || at[1] != 'u' || strspn(at + 2, "0123456789abcdefABCDEF") < 4) {
		return 0;
	}
	return strtoul((const char *)memcpy(digits, at + 2, 4), NULL, 16);
}

static unsigned long parse_escape(parser *p) {
	static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
	const char *simple = p->at[1] ? strchr(written, p->at[1]) : NULL;
	unsigned long letter = simple ? (unsigned char)meant[simple - written] : unicode_escape(p->at);
	require(p, letter != 0, "an escape such as \\n or \\u00e9; write a backslash as \\\\");
	p->at += simple ? 2 : 6;
	if (letter >> 10 == 0x36 && unicode_escape(p->at) >> 10 == 0x37) {
		letter = 0x10000 + ((letter & 0x3ff) << 10 | (unicode_escape(p->at) & 0x3ff));
		p->at += 6;
	}
	return letter >> 11 == 0x1b ? 0xfffd : letter;
}

/* Reads what follows an opening quote. */
static const char *parse_string(parser *p) {
	static buffer text;
	text.size = 0;
	put(&text, "");
	while (*p->at != '"') {
		require(p, (unsigned char)*p->at >= ' ', "a closing double quote");
		if (*p->at == '\\') {
			put_letter(&text, parse_escape(p));
		} else {
			put_bytes(&text, p->at++, 1);
		}
	}
	p->at++;
	return keep(text.bytes, text.size);
}

static void parse_word(parser *p, json *node) {
	size_t length = strcspn(p->at, " \t\n,:]}/");
	char *end;
	node->text = keep(p->at, length);
	if (strcmp(node->text, "true") == 0 || strcmp(node->text, "false") == 0) {
		node->kind = JSON_BOOL;
	} else if (strcmp(node->text, "null") != 0) {
		strtod(node->text, &end);
		require(p, strspn(node->text, "-0123456789") > 0 && !*end, "a value");
		node->kind = JSON_NUMBER;
	}
	p->at += length;
}

static void check_key_is_new(const json *object, const json *member) {
	for (const json *other = object->first; other != member; other = other->next) {
		if (wbpsm_same_name(other->key, member->key)) {
			print_place(member->file, member->key_at);
			fail("the key \"%s\" is repeated", member->key);
		}
	}
}

static json *parse_value(parser *p, int depth);

static void parse_items(parser *p, json *node, int depth) {
	bool has_keys = node->kind == JSON_OBJECT;
	if (depth > MAX_NESTING) {
		fail_at(node, "the JSON is nested deeper than the limit of %d", MAX_NESTING);
	}
	for (json **link = &node->first; !take(p, has_keys ? '}' : ']'); link = &(*link)->next) {
		const char *key = NULL, *key_at = p->at;
		if (has_keys) {
			require(p, take(p, '"'), "a key in double quotes");
			key = parse_string(p);
			require(p, take(p, ':'), "a colon");
		}
		*link = parse_value(p, depth);
		(*link)->key = key;
		(*link)->key_at = key_at;
		if (has_keys) {
			check_key_is_new(node, *link);
		}
		require(p, take(p, ',') || *p->at == (has_keys ? '}' : ']'), "a comma or a closing bracket");
	}
}

static json *parse_value(parser *p, int depth) {
	json *node = (json *)allocate(sizeof *node);
	skip_spaces_and_comments(p);
	node->file = p->file;
	node->at = p->at;
	node->text = "";
	if (take(p, '"')) {
		node->kind = JSON_STRING;
		node->text = parse_string(p);
	} else if (take(p, '{') || take(p, '[')) {
		node->kind = *node->at == '{' ? JSON_OBJECT : JSON_LIST;
		parse_items(p, node, depth + 1);
	} else {
		parse_word(p, node);
	}
	return node;
}

const json *parse_json(const source *file) {
	parser p = {file, file->text};
	const json *root = parse_value(&p, 0);
	skip_spaces_and_comments(&p);
	require(&p, !*p.at, "the end of the file");
	return root;
}

const json *json_member(const json *object, const char *name) {
	for (const json *member = object->first; member && member->key; member = member->next) {
		if (wbpsm_same_name(member->key, name) && member->kind != JSON_NULL) {
			return member;
		}
	}
	return NULL;
}
