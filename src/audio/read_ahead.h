// Reads a piece of music ahead of its playing, on a thread of its own. A slow read or seek then
// holds up neither the game nor the device: they only ever wait for a copy out of a ring buffer.
// Where no thread can be started, as in a browser, the mixer reads each piece when it needs it.
#ifndef KOWAZA_AUDIO_READ_AHEAD_H
#define KOWAZA_AUDIO_READ_AHEAD_H

#include "audio/track_reader.h"

typedef struct kwi_read_ahead kwi_read_ahead;

// `reader` belongs to the new thread until kwi_read_ahead_destroy. NULL on failure.
kwi_read_ahead *kwi_read_ahead_create(kwi_track_reader *reader, int32_t rate, kw_error *error);

// Takes up to `count` samples, and returns how many were ready. It sets `has_failed` when the
// reader has failed and all that it gave before has been taken. The reader's failure may then be
// read.
size_t kwi_read_ahead_take(kwi_read_ahead *ahead, kwi_stereo *out, size_t count, bool *has_failed);

// Asks the thread to end, without waiting. True once no read is under way.
bool kwi_read_ahead_stop(kwi_read_ahead *ahead);

// Waits for any read that is under way. NULL is ignored.
void kwi_read_ahead_destroy(kwi_read_ahead *ahead);

#endif
