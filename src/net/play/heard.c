#include "net/play/heard.h"

#include <string.h>

typedef struct heard_cue {
    kw_cue cue;
    bool is_claimed;
} heard_cue;

static heard_cue *cues_of(kwi_heard *heard, size_t *count) {
    *count = heard->cues.size / sizeof(heard_cue);
    return (heard_cue *)heard->cues.data;
}

static bool are_alike(const kw_cue *a, const kw_cue *b) {
    return a->type == b->type && a->code == b->code && strcmp(a->name, b->name) == 0;
}

static heard_cue *nearest_unclaimed(kwi_heard *heard, const kw_cue *cue) {
    size_t count = 0;
    heard_cue *cues = cues_of(heard, &count);
    heard_cue *nearest = NULL;
    uint32_t least = KWI_HEARD_TOLERANCE + 1;
    for (size_t i = 0; i < count; i++) {
        const uint32_t frame = cues[i].cue.frame;
        const uint32_t distance = frame > cue->frame ? frame - cue->frame : cue->frame - frame;
        if (!cues[i].is_claimed && distance < least && are_alike(&cues[i].cue, cue)) {
            nearest = &cues[i];
            least = distance;
        }
    }
    return nearest;
}

bool kwi_heard_note(kwi_heard *heard, const kw_cue *cue) {
    const heard_cue noted = {.cue = *cue, .is_claimed = true};
    heard_cue *earlier = nearest_unclaimed(heard, cue);
    if (earlier) {
        *earlier = noted;
        return false;
    }
    kw_buffer_append(&heard->cues, &noted, sizeof noted);
    return true;
}

void kwi_heard_roll_back(kwi_heard *heard, uint32_t frame) {
    size_t count = 0;
    heard_cue *cues = cues_of(heard, &count);
    for (size_t i = 0; i < count; i++) {
        if (cues[i].cue.frame >= frame) {
            cues[i].is_claimed = false;
        }
    }
}

void kwi_heard_confirm(kwi_heard *heard, uint32_t frame) {
    size_t count = 0;
    heard_cue *cues = cues_of(heard, &count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (cues[i].cue.frame + KWI_HEARD_TOLERANCE >= frame) {
            cues[kept++] = cues[i];
        }
    }
    kw_buffer_truncate(&heard->cues, kept * sizeof(heard_cue));
}
