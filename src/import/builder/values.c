// Reading the members of a JSON object, each checked for its type and range.
#include "import/builder/builder.h"

#include <stdlib.h>
#include <string.h>

static const json_t *member(const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    return json_is_null(value) ? NULL : value;
}

static bool refuse(kwi_map_builder *builder, const json_t *node, const char *key,
                   const char *wanted) {
    const char *text = json_string_value(member(node, key));
    if (text) {
        return kwi_map_fail(builder, node, KW_ERROR_DAMAGED, "'%s' must be %s, not '%s'", key,
                            wanted, text);
    }
    return kwi_map_fail(builder, node, KW_ERROR_DAMAGED, "'%s' must be %s", key, wanted);
}

const char *kwi_map_text(kwi_map_builder *builder, const json_t *node, const char *key,
                         const char *fallback) {
    const json_t *value = member(node, key);
    if (value && !json_is_string(value)) {
        refuse(builder, node, key, "text");
    }
    return json_is_string(value) ? json_string_value(value) : fallback;
}

bool kwi_map_parse_number(const char *text, size_t length, double *number) {
    json_t *value = json_loadb(text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    const bool is_number = json_is_number(value);
    *number = json_number_value(value);
    json_decref(value);
    return is_number;
}

double kwi_map_number(kwi_map_builder *builder, const json_t *node, const char *key,
                      double fallback) {
    const json_t *value = member(node, key);
    if (!value || json_is_number(value)) {
        return value ? json_number_value(value) : fallback;
    }
    double number = 0;
    if (json_is_string(value) &&
        kwi_map_parse_number(json_string_value(value), json_string_length(value), &number)) {
        return number;
    }
    refuse(builder, node, key, "a number");
    return fallback;
}

bool kwi_map_bool(kwi_map_builder *builder, const json_t *node, const char *key, bool fallback) {
    const json_t *value = member(node, key);
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (json_is_true(value) || kwi_map_names_match(text, "true")) {
        return true;
    }
    if (json_is_false(value) || kwi_map_names_match(text, "false")) {
        return false;
    }
    return kwi_map_number(builder, node, key, fallback) != 0;
}

int64_t kwi_map_integer(kwi_map_builder *builder, const json_t *node, const char *key,
                        int64_t fallback, int64_t low, int64_t high) {
    const double number = kwi_map_number(builder, node, key, (double)fallback);
    if (number >= (double)low && number <= (double)high && number == (double)(int64_t)number) {
        return (int64_t)number;
    }
    if (!member(node, key)) {
        kwi_map_fail(builder, node, KW_ERROR_DAMAGED, "'%s' is missing", key);
    } else {
        kwi_map_fail(builder, node, number > (double)high ? KW_ERROR_LIMIT : KW_ERROR_DAMAGED,
                     "'%s' is %.10g, and must be a whole number from %lld to %lld", key, number,
                     (long long)low, (long long)high);
    }
    return low;
}

static float check_float(kwi_map_builder *builder, const json_t *node, const char *key,
                         double number) {
    if (number >= -KWI_MAP_MAX_PIXEL && number <= KWI_MAP_MAX_PIXEL) {
        return (float)number;
    }
    kwi_map_fail(builder, node, KW_ERROR_LIMIT, "'%s' is %g, and must be within %d of zero", key,
                 number, KWI_MAP_MAX_PIXEL);
    return 0;
}

float kwi_map_float(kwi_map_builder *builder, const json_t *node, const char *key, float fallback) {
    return check_float(builder, node, key, kwi_map_number(builder, node, key, fallback));
}

kw_vec2 kwi_map_vector(kwi_map_builder *builder, const json_t *node, const char *x, const char *y,
                       float fallback) {
    const float first = kwi_map_float(builder, node, x, fallback);
    return kw_vec(first, kwi_map_float(builder, node, y, fallback));
}

kw_vec2 kwi_map_pair(kwi_map_builder *builder, const json_t *node, const char *key) {
    const json_t *x = json_array_get(member(node, key), 0);
    const json_t *y = json_array_get(member(node, key), 1);
    if (!json_is_number(x) || !json_is_number(y)) {
        refuse(builder, node, key, "two numbers");
    }
    const float first = check_float(builder, node, key, json_number_value(x));
    return kw_vec(first, check_float(builder, node, key, json_number_value(y)));
}

kw_color kwi_map_color(kwi_map_builder *builder, const json_t *node, const char *key) {
    enum { RGB_DIGITS = 6, ARGB_DIGITS = 8, HEXADECIMAL = 16, ALPHA_SHIFT = 24, RGB = 0xFFFFFF };
    const char *digits = kwi_map_text(builder, node, key, "");
    digits += digits[0] == '#';
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 0 && count != RGB_DIGITS && count != ARGB_DIGITS)) {
        refuse(builder, node, key, "a colour such as #RRGGBB or #AARRGGBB");
    }
    if (builder->failed || count == 0) {
        return (kw_color){0};
    }
    const uint32_t bits = (uint32_t)strtoul(digits, NULL, HEXADECIMAL);
    return count == RGB_DIGITS ? kw_rgb(bits) : kw_rgba(bits & RGB, (uint8_t)(bits >> ALPHA_SHIFT));
}

int32_t kwi_map_choice(kwi_map_builder *builder, const json_t *node, const char *key,
                       const char *const *words) {
    const char *text = kwi_map_text(builder, node, key, "");
    for (int32_t i = 0; words[i]; i++) {
        if (!text[0] || kwi_map_names_match(words[i], text)) {
            return i;
        }
    }
    kwi_map_fail(builder, node, KW_ERROR_UNSUPPORTED, "the %s '%s' is not supported", key, text);
    return 0;
}

const json_t *kwi_map_array(kwi_map_builder *builder, const json_t *node, const char *key) {
    const json_t *value = member(node, key);
    if (value && !json_is_array(value)) {
        refuse(builder, node, key, "an array");
        return NULL;
    }
    return value;
}
