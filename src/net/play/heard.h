// The sounds, shakes and rumbles of frames that may be stepped again, so that none is played twice.
//
// A correction often moves a sound by a frame or two. So a cue counts as heard if one of its name
// was played for a frame close by, and no other cue has claimed that one since the rollback.
#ifndef KOWAZA_NET_PLAY_HEARD_H
#define KOWAZA_NET_PLAY_HEARD_H

#include <kowaza/buffer.h>
#include <kowaza/cue.h>

enum { KWI_HEARD_TOLERANCE = 6 }; // frames

typedef struct kwi_heard {
    kw_buffer cues;
} kwi_heard;

// Notes a cue of the step that has just been made. True if it has yet to be played.
bool kwi_heard_note(kwi_heard *heard, const kw_cue *cue);

// The steps from `frame` on have been taken back.
void kwi_heard_roll_back(kwi_heard *heard, uint32_t frame);

// The steps before `frame` will never be taken back.
void kwi_heard_confirm(kwi_heard *heard, uint32_t frame);

#endif
