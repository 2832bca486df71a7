// A music file as an endless run of stereo samples at the mixer's rate. The loop is unrolled before
// the rate is changed, so the resampler never sees a seam.
#ifndef KOWAZA_AUDIO_TRACK_READER_H
#define KOWAZA_AUDIO_TRACK_READER_H

#include "audio/decode/decoder.h"

#include <kowaza/audio.h>

// The path that the music takes through its file, in the file's samples. It never changes, so any
// thread may read it.
typedef struct kwi_track_route {
    int64_t file_rate;
    int64_t start; // where it began
    kwi_loop loop; // the whole file when it plays once
    bool once;
} kwi_track_route;

// Where in the file the music is once `samples` have played, counted from the file's beginning.
int64_t kwi_track_route_place(const kwi_track_route *route, int64_t samples);

// It belongs to one thread at a time.
typedef struct kwi_track_reader {
    kwi_track_route route;
    kwi_decoder *decoder;
    kwi_resampler *resampler;
    kwi_stereo *short_loop; // all the samples of a loop too short to be worth seeking in, or NULL
    int64_t next;           // the place in the file of the resampler's next input
    kw_error failure;       // what stopped the decoder
} kwi_track_reader;

// Sets up a zeroed reader, which takes over `decoder` and must then stay put. Close it even if this
// fails.
bool kwi_track_reader_open(kwi_track_reader *reader, kwi_decoder *decoder,
                           const kw_music_desc *desc, int32_t rate, kw_error *error);

void kwi_track_reader_close(kwi_track_reader *reader);

// Gives the next `count` samples, or fewer once the decoder has failed. Silence follows the end of
// music that plays once.
size_t kwi_track_reader_read(kwi_track_reader *reader, kwi_stereo *out, size_t count);

#endif
