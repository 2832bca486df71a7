#include "audio/decode/loop_tags.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { DECIMAL = 10, SECONDS_A_MINUTE = 60, MOST_COLONS = 2 };

// Far past the end of any file, and small enough for a double to count every sample.
static const double latest_sample = 1e15;

static const char spaces[] = " \t\r\n";

// Names are compared in capitals, and without their spaces and punctuation. A rare name may mean
// something else in some files, so it counts only if no usual one is there and its value is a
// position.
static const struct {
    const char *name;
    kwi_loop_role role;
    bool is_rare;
} names[] = {
    {"LOOPSTART", KWI_LOOP_START, false},   {"LOOPLENGTH", KWI_LOOP_LENGTH, false},
    {"LOOPEND", KWI_LOOP_END, false},       {"LOOPBEGIN", KWI_LOOP_START, true},
    {"LOOPPOINT", KWI_LOOP_START, true},    {"LOOP", KWI_LOOP_START, true},
    {"LOOPLEN", KWI_LOOP_LENGTH, true},     {"XIPHCUELOOPSTART", KWI_LOOP_START, true},
    {"XIPHCUELOOPEND", KWI_LOOP_END, true},
};

// --- Values ---

typedef struct tag_value {
    double number;
    bool has_colon, has_point;
} tag_value;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// strtod is not used, because the game's locale would choose its decimal point.
static const char *read_digits(const char *text, double *number) {
    for (*number = 0; is_digit(*text); text++) {
        *number = *number * DECIMAL + (*text - '0');
    }
    return text;
}

// Reads [[hours:]minutes:]number[.fraction]. A comma is a decimal point only after a colon, since
// in "352,800" it more likely groups digits.
static bool parse_value(const char *text, tag_value *value) {
    *value = (tag_value){0};
    text += strspn(text, spaces);
    text += *text == '+';
    text = read_digits(text, &value->number);
    for (int colons = 0; colons < MOST_COLONS && text[0] == ':' && is_digit(text[1]); colons++) {
        double part;
        text = read_digits(text + 1, &part);
        value->number = value->number * SECONDS_A_MINUTE + part;
        value->has_colon = true;
    }
    if (*text == '.' || (*text == ',' && value->has_colon)) {
        double fraction;
        const char *digits = text + 1;
        text = read_digits(digits, &fraction);
        value->number += fraction / pow(DECIMAL, (double)(text - digits));
        value->has_point = true;
    }
    return text[strspn(text, spaces)] == '\0';
}

// A number with a point is seconds, unless it is whole and too large for that, as "44100.0" is.
static bool read_samples(const kwi_loop_tag *tag, int64_t rate, int64_t length, int64_t *samples,
                         kw_error *error) {
    const char *text = tag->text[0] ? strchr(tag->text, '=') + 1 : "";
    tag_value value = {0};
    const bool means_none = strcmp(text, "-1") == 0;
    if (!means_none && (!parse_value(text, &value) || value.number > latest_sample)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "the tag %s is not a whole number of samples, or a time such as 1:23.5",
                            tag->text);
    }
    const bool could_be_seconds = (value.number - 1) * (double)rate <= (double)length;
    const bool is_whole = value.number == floor(value.number);
    const bool is_time = value.has_colon || (value.has_point && (could_be_seconds || !is_whole));
    *samples = llround(fmin(is_time ? value.number * (double)rate : value.number, latest_sample));
    return true;
}

bool kwi_loop_tags_read(const kwi_loop_tags *tags, int64_t rate, int64_t length, kwi_loop *loop,
                        kw_error *error) {
    int64_t start = 0;
    int64_t loop_length = 0;
    if (!read_samples(&tags->by_role[KWI_LOOP_START], rate, length, &start, error) ||
        !read_samples(&tags->by_role[KWI_LOOP_LENGTH], rate, length, &loop_length, error)) {
        return false;
    }
    int64_t end = start + loop_length;
    if (loop_length == 0 &&
        !read_samples(&tags->by_role[KWI_LOOP_END], rate, length, &end, error)) {
        return false;
    }
    // Tags often run a sample or two past the end of the file, which is forgiven.
    end = end > 0 && end < length ? end : length;
    if (start >= end) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "its loop starts at sample %lld, but ends at %lld", (long long)start,
                            (long long)end);
    }
    *loop = (kwi_loop){start, end};
    return true;
}

void kwi_loop_tags_set(kwi_loop_tags *tags, kwi_loop loop) {
    *tags = (kwi_loop_tags){0};
    snprintf(tags->by_role[KWI_LOOP_START].text, KWI_TAG_TEXT_SIZE, "LOOPSTART=%lld",
             (long long)loop.start);
    snprintf(tags->by_role[KWI_LOOP_END].text, KWI_TAG_TEXT_SIZE, "LOOPEND=%lld",
             (long long)loop.end);
}

void kwi_loop_tags_change_rate(kwi_loop_tags *tags, int64_t rate, int64_t length,
                               int64_t new_rate) {
    kwi_loop loop = {0};
    if (kwi_loop_tags_read(tags, rate, length, &loop, NULL)) {
        kwi_loop_tags_set(tags,
                          (kwi_loop){loop.start * new_rate / rate, loop.end * new_rate / rate});
    }
}

// --- Names ---

// Whether the text before the first '=' is `name`, however it is spelt.
static bool has_name(const char *text, const char *name) {
    for (; *text != '='; text++) {
        const bool is_small = *text >= 'a' && *text <= 'z';
        const int capital = is_small ? *text - 'a' + 'A' : *text;
        if (*text == '\0' || (!strchr(" _-.", *text) && capital != *name++)) {
            return false;
        }
    }
    return *name == '\0';
}

// LOOP=0 and LOOP=1 are switches.
static bool holds_position(const char *text) {
    tag_value value;
    return parse_value(strchr(text, '=') + 1, &value) &&
           (value.number > 1 || value.has_colon || value.has_point);
}

static void keep_if_about_loop(kwi_loop_tags *tags, const char *text) {
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        kwi_loop_tag *tag = &tags->by_role[names[i].role];
        const bool is_wanted = !tag->text[0] || (tag->has_rare_name && !names[i].is_rare);
        if (is_wanted && has_name(text, names[i].name) &&
            (!names[i].is_rare || holds_position(text))) {
            snprintf(tag->text, sizeof tag->text, "%s", text);
            tag->has_rare_name = names[i].is_rare;
        }
    }
}

void kwi_loop_tags_add(kwi_loop_tags *tags, const char *text, size_t size) {
    char copy[KWI_TAG_TEXT_SIZE] = {0};
    memcpy(copy, text, size < sizeof copy ? size : sizeof copy - 1);
    if (!has_name(copy, "COMMENT") && !has_name(copy, "DESCRIPTION")) {
        keep_if_about_loop(tags, copy);
        return;
    }
    // In an editor that cannot add tags of their own, people type them as words of the comment.
    for (char *word = strchr(copy, '=') + 1; *word;) {
        char *end = word + strcspn(word, " \t\r\n;");
        char *next = *end ? end + 1 : end;
        *end = '\0';
        if (strchr(word, '=') && holds_position(word)) {
            keep_if_about_loop(tags, word);
        }
        word = next;
    }
}
