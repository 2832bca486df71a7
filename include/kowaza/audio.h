// Sound effects and streamed music, from WAV, Ogg, FLAC and MP3 files. It needs no world or app.
//
// Call these functions from the thread that uses the kw_assets; the device mixes on its own.
// Times are seconds. A volume of 1 plays a file as it is, and 0 is silent.
#ifndef KOWAZA_AUDIO_H
#define KOWAZA_AUDIO_H

#include <kowaza/asset.h>

KW_BEGIN_DECLS

typedef struct kw_audio kw_audio;

typedef struct kw_audio_desc {
    kw_assets *assets; // required; it must outlive the mixer
    int32_t rate;      // samples a second, from 8000 to 192000; 0 means 48000
    int32_t voices;    // most effects at once, up to 1024; 0 means 32
    bool offline;      // opens no device: time passes only in kw_audio_render
    // Hears once of each file that cannot be played by name, and of a missing device. It is called
    // from within these functions, never by the device. NULL prints a line to standard error.
    void (*report)(void *context, const kw_error *problem);
    void *report_context;
    const kw_allocator *allocator;
} kw_audio_desc;

// NULL for a bad descriptor, or when out of memory. With no audio device it still succeeds: that is
// reported, and everything plays silently in real time.
KW_API kw_audio *kw_audio_create(const kw_audio_desc *desc, kw_error *error);

// Stops everything, and releases what was loaded by name. NULL is ignored.
KW_API void kw_audio_destroy(kw_audio *audio);

// Call once a frame. Requests for one sound between two calls play once; looping sounds and the
// music take up reloaded files here. Until the first call, each mixed block counts as a frame.
KW_API void kw_audio_end_frame(kw_audio *audio);

// Mixes the next `count` samples into `out`: 2 * `count` floats, left then right, from -1 to 1.
// Only for an offline mixer.
KW_API void kw_audio_render(kw_audio *audio, float *out, size_t count);

// Effects and music each have a bus, and both pass through the master.
typedef enum kw_bus { KW_BUS_MASTER, KW_BUS_EFFECTS, KW_BUS_MUSIC } kw_bus;

// From 0 to 16; all start at 1. A change is spread over a few milliseconds, so it does not click.
KW_API void kw_audio_set_volume(kw_audio *audio, kw_bus bus, float volume);
KW_API float kw_audio_volume(const kw_audio *audio, kw_bus bus);

// Holds everything on a bus where it is, or lets it go on. What starts meanwhile waits.
KW_API void kw_audio_set_paused(kw_audio *audio, kw_bus bus, bool paused);

// Stops everything on a bus, after fading it out over `seconds`; on a paused bus, at once.
KW_API void kw_audio_stop(kw_audio *audio, kw_bus bus, float seconds);

typedef struct kw_audio_stats {
    bool has_device;
    int32_t voices;  // effects that are playing
    uint64_t merged; // requests so far that joined another in the same frame
    uint64_t stolen; // voices so far that were cut short, or refused, for want of a free one
} kw_audio_stats;

KW_API kw_audio_stats kw_audio_get_stats(kw_audio *audio);

// --- Sound effects ---

// A file decoded whole. Release it with `kw_asset_release(assets, sound.asset)`, or use a scope.
typedef struct kw_sound {
    kw_asset asset;
} kw_sound;

// One playing of a sound. Zero is null. It goes stale when the sound ends, which is safe.
typedef struct kw_voice {
    uint64_t bits;
} kw_voice;

typedef struct kw_voice_desc {
    float attenuation; // 1 - volume, so that zero plays as recorded and 1 is silent
    float pan;         // -1 is left, 0 centre and 1 right
    float pitch;       // speed, from 1/16 to 16: 2 is an octave up. 0 means 1
    bool loop;         // within the file's loop points, until it is stopped or its sound is freed
    bool overlap;      // gets a voice of its own even if this sound began in this frame: a chord
    int32_t priority; // with no voice free, the oldest of the lowest gives way, unless it is higher
} kw_voice_desc;

// Takes a hold on a sound, as kw_asset_load does. `scope` may be NULL. Null on failure.
KW_API kw_sound kw_sound_load(kw_assets *assets, const char *name, kw_scope *scope,
                              kw_error *error);

// Seconds. 0 for a stale handle.
KW_API double kw_sound_duration(const kw_assets *assets, kw_sound sound);

// Starts a sound; `desc` may be NULL. Requests in one frame share one voice, set as the loudest
// asked. Null for a stale sound, or when every voice has a higher priority. Reloading or releasing
// a sound while it plays is safe.
KW_API kw_voice kw_sound_play(kw_audio *audio, kw_sound sound, const kw_voice_desc *desc);

// The same by asset name. The mixer loads it at first use and keeps it. A file that will not load
// is reported once and gives null, until the file changes.
KW_API kw_voice kw_audio_play(kw_audio *audio, const char *name, const kw_voice_desc *desc);

// Changes a playing voice. Pan and pitch are as in kw_voice_desc.
KW_API void kw_voice_set(kw_audio *audio, kw_voice voice, float volume, float pan, float pitch);

// Fades a voice out over `seconds`, and ends it.
KW_API void kw_voice_stop(kw_audio *audio, kw_voice voice, float seconds);

KW_API bool kw_voice_is_playing(kw_audio *audio, kw_voice voice);

// --- Music ---

typedef struct kw_music_desc {
    float fade;        // seconds over which this fades in, and the music before it fades out
    float attenuation; // 1 - volume
    double start;      // seconds since it would have begun; past the loop's end, it wraps
    bool once;         // plays to the end of the file, and does not loop
    // In samples of the file. What comes before `loop_start` is an intro; a length of 0 runs to the
    // end. When both are 0, the file's LOOPSTART and LOOPLENGTH tags apply, or the whole file
    // loops.
    int64_t loop_start, loop_length;
} kw_music_desc;

// Streams a file in place of the current music; `desc` may be NULL. On failure that plays on.
// Pause it and stop it through KW_BUS_MUSIC. It is read as it plays, on the device's thread.
KW_API bool kw_music_play(kw_audio *audio, const char *name, const kw_music_desc *desc,
                          kw_error *error);

// Says which music should be on, and can be called every frame: it acts only when `name` is not the
// last one asked for. NULL or "" fades to silence. So does a file that will not play, which is
// reported once.
KW_API void kw_music_set(kw_audio *audio, const char *name, const kw_music_desc *desc);

// False once the music has ended or was stopped. Paused music counts as playing.
KW_API bool kw_music_is_playing(kw_audio *audio);

// Seconds into the file, to pass as `start` later. 0 when none is playing.
KW_API double kw_music_position(kw_audio *audio);

KW_END_DECLS

#endif
