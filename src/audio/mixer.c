// The mixer's life, its buses, and the final sum.
#include "audio/mixer.h"

#include <kowaza/maths.h>

#include <math.h>
#include <stdio.h>

enum { DEFAULT_RATE = 48000, LOWEST_RATE = 8000, HIGHEST_RATE = 192000 };
enum { DEFAULT_VOICES = 32, MOST_VOICES = 1024 };
enum { LOUDEST_VOLUME = 16, GLIDES_A_SECOND = 200 };

static const float longest_fade = 1e6F; // seconds

float kwi_volume(float volume) {
    return volume > 0 ? kw_min(volume, LOUDEST_VOLUME) : 0;
}

int64_t kwi_mixer_glide(const kw_audio *audio) {
    return audio->desc.rate / GLIDES_A_SECOND;
}

int64_t kwi_mixer_samples(const kw_audio *audio, float seconds) {
    return seconds > 0 ? llround((double)kw_min(seconds, longest_fade) * audio->desc.rate) : 0;
}

static bool is_held(const kw_audio *audio, kw_bus bus) {
    return audio->buses[bus].paused || audio->buses[KW_BUS_MASTER].paused;
}

int64_t kwi_mixer_fade_out(const kw_audio *audio, kw_bus bus, float seconds) {
    return is_held(audio, bus) ? 0 : kwi_mixer_samples(audio, seconds);
}

void kwi_mixer_report(const kw_audio *audio, const kw_error *problem) {
    if (audio->desc.report) {
        audio->desc.report(audio->desc.report_context, problem);
    } else {
        fprintf(stderr, "kowaza: %s\n", problem->message);
    }
}

static bool settle_desc(kw_audio_desc *desc, kw_error *error) {
    desc->rate = desc->rate ? desc->rate : DEFAULT_RATE;
    desc->voices = desc->voices ? desc->voices : DEFAULT_VOICES;
    if (desc->rate < LOWEST_RATE || desc->rate > HIGHEST_RATE) {
        return kw_error_set(error, KW_ERROR_INVALID, "a mixer's rate must be from %d to %d, not %d",
                            LOWEST_RATE, HIGHEST_RATE, desc->rate);
    }
    if (desc->voices < 1 || desc->voices > MOST_VOICES) {
        return kw_error_set(error, KW_ERROR_INVALID, "a mixer can have 1 to %d voices, not %d",
                            MOST_VOICES, desc->voices);
    }
    return true;
}

kw_audio *kw_audio_create(const kw_audio_desc *desc, kw_error *error) {
    KW_ASSERT(desc && desc->assets, "kw_audio_create needs assets");
    kw_audio_desc settled = *desc;
    if (!settle_desc(&settled, error)) {
        return NULL;
    }
    const size_t size = sizeof(kw_audio) + (size_t)settled.voices * sizeof(kwi_voice);
    kw_audio *audio = (kw_audio *)KW_NEW(desc->allocator, uint8_t, size);
    if (!audio) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    audio->desc = settled;
    audio->names.allocator = desc->allocator;
    for (size_t bus = 0; bus < KWI_BUS_COUNT; bus++) {
        audio->buses[bus].volume.target = 1;
    }
    kwi_mutex_init(&audio->lock);
    if (!desc->offline) {
        kwi_audio_device_open(audio);
    }
    return audio;
}

void kw_audio_destroy(kw_audio *audio) {
    if (!audio) {
        return;
    }
    kwi_audio_device_close(audio);
    kwi_music_free(audio);
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        kwi_clip_release(audio->voices[i].clip);
    }
    kwi_names_free(audio);
    kwi_mutex_destroy(&audio->lock);
    kw_free(audio->desc.allocator, audio);
}

void kw_audio_end_frame(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    audio->frames_are_marked = true;
    audio->frame++;
    kwi_voices_end_frame(audio);
    kwi_mutex_unlock(&audio->lock);
    kwi_music_end_frame(audio);
    if (!audio->desc.offline) {
        kwi_audio_device_end_frame(audio);
    }
}

static void mix_block(kw_audio *audio, float *out, size_t count) {
    kwi_stereo effects[KWI_BLOCK_SAMPLES] = {{0, 0}};
    kwi_stereo music[KWI_BLOCK_SAMPLES] = {{0, 0}};
    if (!is_held(audio, KW_BUS_EFFECTS)) {
        kwi_voices_mix(audio, effects, count);
    }
    for (size_t i = 0; i < KWI_TRACK_COUNT && !is_held(audio, KW_BUS_MUSIC); i++) {
        if (audio->tracks[i]) {
            kwi_track_mix(audio->tracks[i], music, count);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const float master = kwi_ramp_next(&audio->buses[KW_BUS_MASTER].volume);
        const float effects_gain = master * kwi_ramp_next(&audio->buses[KW_BUS_EFFECTS].volume);
        const float music_gain = master * kwi_ramp_next(&audio->buses[KW_BUS_MUSIC].volume);
        *out++ = kw_clamp(effects[i].left * effects_gain + music[i].left * music_gain, -1, 1);
        *out++ = kw_clamp(effects[i].right * effects_gain + music[i].right * music_gain, -1, 1);
    }
}

void kwi_mixer_render(kw_audio *audio, float *out, size_t count) {
    kwi_mutex_lock(&audio->lock);
    for (size_t done = 0; done < count; done += KWI_BLOCK_SAMPLES) {
        const size_t left = count - done;
        mix_block(audio, out + done * KWI_STEREO,
                  left < KWI_BLOCK_SAMPLES ? left : KWI_BLOCK_SAMPLES);
    }
    if (!audio->frames_are_marked) {
        audio->frame++;
    }
    kwi_mutex_unlock(&audio->lock);
}

void kw_audio_render(kw_audio *audio, float *out, size_t count) {
    KW_ASSERT(audio->desc.offline, "kw_audio_render needs an offline mixer");
    kwi_mixer_render(audio, out, count);
}

static void check_bus(kw_bus bus) {
    KW_ASSERT((uint32_t)bus < KWI_BUS_COUNT, "no such bus");
}

static bool is_sounding(const kw_audio *audio, kw_bus bus) {
    bool sounding = bus != KW_BUS_MUSIC && kwi_voices_count(audio) > 0;
    for (size_t i = 0; i < KWI_TRACK_COUNT && bus != KW_BUS_EFFECTS; i++) {
        sounding = sounding || (audio->tracks[i] && kwi_track_is_playing(audio->tracks[i]));
    }
    return sounding;
}

void kw_audio_set_volume(kw_audio *audio, kw_bus bus, float volume) {
    check_bus(bus);
    kwi_mutex_lock(&audio->lock);
    // A bus on which nothing plays changes at once, so that a game which starts muted is never
    // heard.
    const int64_t glide = is_sounding(audio, bus) ? kwi_mixer_glide(audio) : 0;
    kwi_ramp_to(&audio->buses[bus].volume, kwi_volume(volume), glide);
    kwi_mutex_unlock(&audio->lock);
}

float kw_audio_volume(const kw_audio *audio, kw_bus bus) {
    check_bus(bus);
    return audio->buses[bus].volume.target; // only this thread writes it
}

void kw_audio_set_paused(kw_audio *audio, kw_bus bus, bool paused) {
    check_bus(bus);
    kwi_mutex_lock(&audio->lock);
    audio->buses[bus].paused = paused;
    kwi_mutex_unlock(&audio->lock);
}

void kw_audio_stop(kw_audio *audio, kw_bus bus, float seconds) {
    check_bus(bus);
    if (bus != KW_BUS_MUSIC) {
        kwi_mutex_lock(&audio->lock);
        kwi_voices_stop(audio, kwi_mixer_fade_out(audio, KW_BUS_EFFECTS, seconds));
        kwi_mutex_unlock(&audio->lock);
    }
    if (bus != KW_BUS_EFFECTS) {
        kwi_music_stop(audio, seconds);
    }
}

kw_audio_stats kw_audio_get_stats(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const kw_audio_stats stats = {.has_device = kwi_audio_device_is_working(audio),
                                  .voices = kwi_voices_count(audio),
                                  .merged = audio->merged,
                                  .stolen = audio->stolen};
    kwi_mutex_unlock(&audio->lock);
    return stats;
}
