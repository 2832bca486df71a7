// One piece of music in the mix: its file, how far it has played, and its volume.
#ifndef KOWAZA_AUDIO_TRACK_H
#define KOWAZA_AUDIO_TRACK_H

#include "audio/ramp.h"
#include "audio/read_ahead.h"

enum { KWI_BLOCK_SAMPLES = 256 }; // the most that are mixed at once

typedef struct kwi_music_track {
    kw_assets *assets;
    kw_asset asset; // held, so that its file is watched
    uint32_t version;
    kw_music_desc desc;
    int32_t rate; // the mixer's
    kwi_track_reader reader;
    kwi_read_ahead *read_ahead; // NULL in an offline mixer, which reads as it mixes
    bool failure_is_reported;
    struct kwi_music_track *next_retired;

    // The mixer's lock guards the rest.
    int64_t played; // samples at the mixer's rate
    float volume;
    kwi_ramp fade;   // 1 until it is stopped
    bool has_failed; // `reader.failure` then says why
} kwi_music_track;

// Ready to play at full volume, in a mixer of that description. NULL on failure.
kwi_music_track *kwi_track_open(const kw_audio_desc *mixer, const char *name,
                                const kw_music_desc *desc, kw_error *error);

// Stops reading the file. True once kwi_track_close would not have to wait for a read.
bool kwi_track_stop_reading(kwi_music_track *track);

// NULL is ignored.
void kwi_track_close(kwi_music_track *track);

// Adds the next `count` samples to `out`. When the file has not been read that far yet, the music
// waits in silence.
void kwi_track_mix(kwi_music_track *track, kwi_stereo *out, size_t count);

// Whether it has faded out or played to its end. A track whose decoder failed is not over.
bool kwi_track_is_over(const kwi_music_track *track);

bool kwi_track_is_playing(const kwi_music_track *track);

// Seconds into the file.
double kwi_track_position(const kwi_music_track *track);

#endif
