// The mixer's state, and what its parts ask of each other.
//
// Two threads meet here: the game's, and the device's, which only calls kwi_mixer_render. Only the
// game's thread opens and frees things. No file is read under the lock, except by an offline mixer,
// which has no other thread to keep waiting: see read_ahead.h.
#ifndef KOWAZA_AUDIO_MIXER_H
#define KOWAZA_AUDIO_MIXER_H

#include "audio/track.h"
#include "base/os.h"

enum { KWI_BUS_COUNT = KW_BUS_MUSIC + 1, KWI_TRACK_COUNT = 4 };

// A decoded sound. Voices share it with its asset, so a reload cannot pull it from under them.
typedef struct kwi_clip {
    const kw_allocator *allocator;
    int32_t owners; // counted on the game's thread alone
    int32_t channels;
    int64_t rate;
    int64_t length;
    kwi_loop loop; // what a looping voice repeats
    float values[];
} kwi_clip;

typedef struct kwi_voice {
    kwi_clip *clip; // kept after the voice ends, until the game's thread lets go of it
    kw_sound sound;
    uint64_t serial;
    uint64_t frame;          // in which it began
    uint64_t position, step; // samples, with 32 bits of fraction
    float volume, pitch;
    kwi_ramp left, right;
    kwi_ramp fade; // 1 until it is stopped
    int32_t priority;
    bool playing;
    bool loop;
    bool has_looped; // it has gone back to the start of its loop at least once
    bool shared;     // later requests in its frame join it
} kwi_voice;

typedef struct kwi_bus {
    kwi_ramp volume;
    bool paused;
} kwi_bus;

// A name that was asked to play.
typedef struct kwi_name {
    char *text;
    kw_sound sound;
    bool has_failed;
    uint64_t failed_stamp;
    uint64_t next_look; // the frame from which a failed file is worth another look
} kwi_name;

// Only the game's thread touches this.
typedef struct kwi_audio_device {
    uint32_t id; // SDL's; 0 when there is none
    bool has_started_sdl;
    bool has_been_lost;
    double next_try;    // the time from which a missing device may be looked for again
    double quiet_until; // the time until which another loss is not reported
    bool has_stand_in;
    kwi_thread stand_in; // keeps time in place of a missing device
} kwi_audio_device;

struct kw_audio {
    kw_audio_desc desc; // with its defaults filled in
    kwi_audio_device device;
    kw_buffer names; // of kwi_name, sorted by text
    char music_name[KW_NAME_SIZE];
    bool music_has_failed;
    kwi_music_track *retired; // a list of tracks that have left the mix, and wait for a read to end

    kwi_mutex lock; // guards all that follows
    bool stand_in_must_stop;
    bool frames_are_marked;
    uint64_t frame;
    uint64_t last_serial;
    uint64_t merged, stolen;
    kwi_bus buses[KWI_BUS_COUNT];
    kwi_music_track
        *tracks[KWI_TRACK_COUNT]; // the current one, then those fading out, newest first
    kwi_voice voices[];
};

// mixer.c
void kwi_mixer_render(kw_audio *audio, float *out, size_t count); // takes the lock
void kwi_mixer_report(const kw_audio *audio, const kw_error *problem);
float kwi_volume(float volume); // within the limits; NaN is silent

// How many samples a change of volume is spread over: too few to hear, but enough not to click.
int64_t kwi_mixer_glide(const kw_audio *audio);

// The length in samples of a fade-out. On a paused bus it would never end, so there it is 0.
int64_t kwi_mixer_fade_out(const kw_audio *audio, kw_bus bus, float seconds);
int64_t kwi_mixer_samples(const kw_audio *audio, float seconds);

// device.c
void kwi_audio_device_open(kw_audio *audio);
bool kwi_audio_device_is_working(const kw_audio *audio);
void kwi_audio_device_end_frame(kw_audio *audio); // notices a loss, and looks for a new device
void kwi_audio_device_close(kw_audio *audio);

// sound.c
kwi_clip *kwi_clip_of(const kw_assets *assets, kw_sound sound); // NULL for a stale handle
void kwi_clip_release(kwi_clip *clip);                          // NULL is ignored

// Passes on what a decoder says of a file that plays but may have been cut short.
void kwi_report_warning(const kw_asset_source *source, const kwi_decoder *decoder);

// voices.c: call these with the lock held.
void kwi_voices_mix(kw_audio *audio, kwi_stereo *out, size_t count);
void kwi_voices_stop(kw_audio *audio, int64_t samples);
int32_t kwi_voices_count(const kw_audio *audio);
void kwi_voices_end_frame(kw_audio *audio);

// music.c: these take the lock themselves.
void kwi_music_stop(kw_audio *audio, float seconds);
void kwi_music_end_frame(kw_audio *audio);
void kwi_music_free(kw_audio *audio); // once the device is closed

// names.c
kwi_name *kwi_name_get(kw_audio *audio, const char *text); // adds it; NULL when out of memory
bool kwi_name_is_worth_trying(kw_audio *audio, kwi_name *name);
void kwi_name_failed(kw_audio *audio, kwi_name *name, const kw_error *problem); // and reports
void kwi_names_free(kw_audio *audio);

#endif
