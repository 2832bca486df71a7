// One piece of music on its way from a file to the mix. The loop is unrolled before the rate is
// changed, so the resampler never sees a seam.
#ifndef KOWAZA_AUDIO_TRACK_H
#define KOWAZA_AUDIO_TRACK_H

#include "audio/decode/decoder.h"
#include "audio/decode/resampler.h"
#include "audio/ramp.h"

#include <kowaza/audio.h>

typedef struct kwi_track {
    kw_assets *assets;
    kw_asset asset; // held, so that its file is watched
    uint32_t version;
    kw_music_desc desc;
    kwi_decoder *decoder;
    kwi_resampler *resampler;
    int64_t loop_start;
    int64_t end;   // of the loop, or of the file when it plays once
    int64_t start; // where it began
    int64_t next;  // where the decoder is
    float volume;
    kwi_ramp fade;    // 1 until it is stopped
    kw_error failure; // what stopped the decoder
    bool failure_is_reported;
} kwi_track;

// Ready to play at full volume. NULL on failure.
kwi_track *kwi_track_open(kw_assets *assets, const char *name, const kw_music_desc *desc,
                          int32_t rate, kw_error *error);

// NULL is ignored.
void kwi_track_close(kwi_track *track);

// Adds the next `count` samples to `out`.
void kwi_track_mix(kwi_track *track, kwi_stereo *out, size_t count);

// Whether it has faded out or played to its end. One whose decoder failed has not.
bool kwi_track_is_over(const kwi_track *track);

bool kwi_track_is_playing(const kwi_track *track);

// Seconds into the file.
double kwi_track_position(const kwi_track *track);

#endif
