// The tags in which a file gives its loop, such as LOOPSTART=44100 or LoopEnd=1:23.5.
#ifndef KOWAZA_AUDIO_DECODE_LOOP_TAGS_H
#define KOWAZA_AUDIO_DECODE_LOOP_TAGS_H

#include <kowaza/error.h>

enum { KWI_TAG_TEXT_SIZE = 96 };

typedef enum kwi_loop_role {
    KWI_LOOP_START,
    KWI_LOOP_LENGTH,
    KWI_LOOP_END,
    KWI_LOOP_ROLE_COUNT
} kwi_loop_role;

typedef struct kwi_loop_tag {
    char text[KWI_TAG_TEXT_SIZE]; // NAME=VALUE, or "" when the file has no such tag
    bool has_rare_name;
} kwi_loop_tag;

// The zero value has no tags. They are kept as text, since a time means nothing without the rate.
typedef struct kwi_loop_tags {
    kwi_loop_tag by_role[KWI_LOOP_ROLE_COUNT];
} kwi_loop_tags;

// In samples. `end` is the first sample after the loop.
typedef struct kwi_loop {
    int64_t start, end;
} kwi_loop;

// Takes any of a file's tags, as NAME=VALUE in `size` bytes, and keeps it if it is about the loop.
void kwi_loop_tags_add(kwi_loop_tags *tags, const char *text, size_t size);

// Gives the loop of a file of that rate and length, which is the whole file where no tag says
// otherwise. It fails for a tag that cannot be read, and for a loop that holds no samples.
bool kwi_loop_tags_read(const kwi_loop_tags *tags, int64_t rate, int64_t length, kwi_loop *loop,
                        kw_error *error);

// Restates the tags, which are of a file of that rate and length, for another rate.
void kwi_loop_tags_change_rate(kwi_loop_tags *tags, int64_t rate, int64_t length, int64_t new_rate);

// Replaces the tags with ones that give this loop.
void kwi_loop_tags_set(kwi_loop_tags *tags, kwi_loop loop);

#endif
