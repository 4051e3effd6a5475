/* Numbers as times and as text. The C library's decimal point follows the player's locale, so it is never given or asked for one. */
#include "wbpsm_base.h"

#include <stdio.h>
#include <stdlib.h>

wb_time wb_whole_time(double nanoseconds) {
	if (!wb_is_finite(nanoseconds) || fabs(nanoseconds) > (double)WB_MAX_TIME) {
		return nanoseconds < 0 ? -WB_MAX_TIME : WB_MAX_TIME;
	}
	return (wb_time)nanoseconds;
}

wb_time wb_file_time(double seconds) {
	const wb_time limit = WB_MAX_TIME / 1000;
	return wb_later(-limit, wb_earlier(wb_whole_time(round(seconds * 1e6)), limit)) * 1000;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* Finds the fewest digits that read back as a positive number. It returns the power of ten of the first. */
static int shortest_digits(double number, char digits[WB_NUMBER_ROOM]) {
	for (int precision = 15;; precision++) {
		char text[2 * WB_NUMBER_ROOM];
		snprintf(text, sizeof text, "%.*e", precision - 1, number);
		const char *c = text;
		int count = 0;
		for (; *c && *c != 'e'; c++) {
			if (is_digit(*c)) {
				digits[count++] = *c;
			}
		}
		int exponent = *c ? atoi(c + 1) : 0;
		while (count > 1 && digits[count - 1] == '0') {
			count--;
		}
		digits[count] = 0;
		snprintf(text, sizeof text, "%se%d", digits, exponent - count + 1);
		if (precision == 17 || strtod(text, NULL) == number) {
			return exponent;
		}
	}
}

const char *wb_format_number(double number, char buffer[WB_NUMBER_ROOM]) {
	char digits[WB_NUMBER_ROOM], *out = buffer;
	if (number == 0 || !wb_is_finite(number)) {
		return "0";
	}
	if (number < 0) {
		*out++ = '-';
	}
	int exponent = shortest_digits(fabs(number), digits), count = (int)strlen(digits);
	bool is_plain = exponent >= -6 && exponent < 21;
	int ones = is_plain ? exponent : 0; /* the index of the digit before the point */
	for (int i = ones < 0 ? ones : 0; i < count || i <= ones; i++) {
		if (i == ones + 1) {
			*out++ = '.';
		}
		*out++ = i >= 0 && i < count ? digits[i] : '0';
	}
	*out = 0;
	if (!is_plain) {
		snprintf(out, 16, "e%+03d", exponent);
	}
	return buffer;
}

static const char *skip_spaces(const char *text) { return text + strspn(text, " \t\n\v\f\r"); }

bool wb_parse_number(const char *text, double *number) {
	enum { MAX_DIGITS = 40, MAX_EXPONENT = 100000 };
	char plain[2 * MAX_DIGITS] = "0";
	int count = 1;
	long exponent = 0;
	text = skip_spaces(text);
	bool is_negative = *text == '-', has_digits = false, has_point = false;
	text += *text == '-' || *text == '+';
	for (; is_digit(*text) || (*text == '.' && !has_point); text++) {
		if (*text == '.') {
			has_point = true;
			continue;
		}
		has_digits = true;
		exponent += (count == MAX_DIGITS) - has_point;
		if (count < MAX_DIGITS && (count > 1 || *text != '0')) {
			plain[count++] = *text;
		}
	}
	if ((*text == 'e' || *text == 'E') && is_digit(text[1 + (text[1] == '-' || text[1] == '+')])) {
		char *end;
		exponent += (long)wb_clamp((double)strtol(text + 1, &end, 10), -MAX_EXPONENT, MAX_EXPONENT);
		text = end;
	}
	snprintf(plain + count, MAX_DIGITS, "e%ld", exponent);
	*number = strtod(plain, NULL) * (is_negative ? -1 : 1);
	return has_digits && !*skip_spaces(text) && wb_is_finite(*number);
}
