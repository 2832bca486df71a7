// Sound effects as they play.
#include "audio/mixer.h"

#include <kowaza/maths.h>

#include <math.h>

enum { FRACTION_BITS = 32, SLOT_BITS = 16, WIDEST_PITCH = 16, TAPS = 4 };

static const double one_sample = (double)((uint64_t)1 << FRACTION_BITS);

// --- Mixing ---

// `index` may be just outside the clip. In a loop, its neighbours are at the loop's other end.
static float value_at(const kwi_voice *voice, int64_t index, int32_t channel) {
    const kwi_clip *clip = voice->clip;
    const kwi_loop loop = clip->loop;
    if (voice->loop && index >= loop.end) {
        index = loop.start + (index - loop.end) % (loop.end - loop.start);
    } else if (voice->loop && index < loop.start && (voice->has_looped || loop.start == 0)) {
        index = loop.end - 1;
    }
    return index >= 0 && index < clip->length ? clip->values[index * clip->channels + channel] : 0;
}

// A Catmull-Rom curve through four neighbours. At a whole position it gives that very sample.
static float interpolate(const kwi_voice *voice, int32_t channel) {
    const int64_t index = (int64_t)(voice->position >> FRACTION_BITS);
    const float t = (float)((uint32_t)voice->position / one_sample);
    float p[TAPS];
    for (int i = 0; i < TAPS; i++) {
        p[i] = value_at(voice, index - 1 + i, channel);
    }
    const float cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
    const float square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];
    const float linear = p[2] - p[0];
    return p[1] + t / 2 * (linear + t * (square + t * cubic));
}

static void mix_voice(kwi_voice *voice, kwi_stereo *out, size_t count) {
    const kwi_clip *clip = voice->clip;
    const uint64_t loop_start = (uint64_t)clip->loop.start << FRACTION_BITS;
    const uint64_t end = (uint64_t)(voice->loop ? clip->loop.end : clip->length) << FRACTION_BITS;
    for (size_t i = 0; i < count && voice->playing; i++) {
        const float left = interpolate(voice, 0);
        const float right = clip->channels == KWI_STEREO ? interpolate(voice, 1) : left;
        const float fade = kwi_ramp_next(&voice->fade);
        out[i].left += left * fade * kwi_ramp_next(&voice->left);
        out[i].right += right * fade * kwi_ramp_next(&voice->right);

        voice->position += voice->step;
        if (voice->position >= end && voice->loop) {
            voice->position = loop_start + (voice->position - end) % (end - loop_start);
            voice->has_looped = true;
        }
        voice->playing = voice->position < end && !kwi_ramp_has_faded(&voice->fade);
    }
}

void kwi_voices_mix(kw_audio *audio, kwi_stereo *out, size_t count) {
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        if (audio->voices[i].playing) {
            mix_voice(&audio->voices[i], out, count);
        }
    }
}

// --- Changing a voice ---

static void set_pitch(const kw_audio *audio, kwi_voice *voice, float pitch) {
    voice->pitch = pitch > 0 ? kw_clamp(pitch, 1.0F / WIDEST_PITCH, WIDEST_PITCH) : 1;
    const double speed = (double)voice->pitch * (double)voice->clip->rate / audio->desc.rate;
    voice->step = (uint64_t)ceil(speed * one_sample); // rounding down would add a sample at the end
}

// Panning turns the far side down, so that a centred sound plays as it was recorded.
static void set_level(kwi_voice *voice, float volume, float pan, int64_t glide) {
    pan = isnan(pan) ? 0 : kw_clamp(pan, -1, 1);
    voice->volume = kwi_volume(volume);
    kwi_ramp_to(&voice->left, voice->volume * kw_min(1, 1 - pan), glide);
    kwi_ramp_to(&voice->right, voice->volume * kw_min(1, 1 + pan), glide);
}

static void set_voice(const kw_audio *audio, kwi_voice *voice, float volume, float pan,
                      float pitch) {
    const bool has_been_heard = voice->position > 0;
    set_level(voice, volume, pan, has_been_heard ? kwi_mixer_glide(audio) : 0);
    set_pitch(audio, voice, pitch);
}

static void set_clip(kwi_voice *voice, kwi_clip *clip) {
    if (clip) {
        clip->owners++;
    }
    kwi_clip_release(voice->clip);
    voice->clip = clip;
    voice->position = 0;
    voice->has_looped = false;
    voice->playing = clip && clip->length > 0;
}

static void stop_voice(kwi_voice *voice, int64_t samples) {
    kwi_ramp_fade_out(&voice->fade, samples);
    voice->playing = voice->playing && samples > 0;
    voice->shared = false;
}

void kwi_voices_stop(kw_audio *audio, int64_t samples) {
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        stop_voice(&audio->voices[i], samples);
    }
}

int32_t kwi_voices_count(const kw_audio *audio) {
    int32_t count = 0;
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        count += audio->voices[i].playing;
    }
    return count;
}

// A looping voice never ends, so it has to be moved to a reloaded sound, or stopped with a freed
// one.
static void follow_asset(const kw_audio *audio, kwi_voice *voice) {
    kwi_clip *current = kwi_clip_of(audio->desc.assets, voice->sound);
    if (!current) {
        stop_voice(voice, kwi_mixer_glide(audio));
    } else if (current != voice->clip) {
        set_clip(voice, current);
        set_pitch(audio, voice, voice->pitch);
    }
}

void kwi_voices_end_frame(kw_audio *audio) {
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        kwi_voice *voice = &audio->voices[i];
        if (!voice->playing) {
            set_clip(voice, NULL);
        } else if (voice->loop) {
            follow_asset(audio, voice);
        }
    }
}

// --- Starting a voice ---

static bool is_open_to_requests(const kw_audio *audio, const kwi_voice *voice) {
    return voice->shared && voice->frame == audio->frame;
}

// The voice that it finds may have ended already, since a click can be shorter than the game's
// frame.
static kwi_voice *find_shared(kw_audio *audio, kw_sound sound, bool loop) {
    for (int32_t i = 0; i < audio->desc.voices; i++) {
        kwi_voice *voice = &audio->voices[i];
        if (is_open_to_requests(audio, voice) && voice->sound.asset.bits == sound.asset.bits &&
            voice->loop == loop) {
            return voice;
        }
    }
    return NULL;
}

static bool is_missed_less(const kwi_voice *a, const kwi_voice *b) {
    if (a->playing != b->playing) {
        return !a->playing;
    }
    if (a->playing && a->priority != b->priority) {
        return a->priority < b->priority;
    }
    // Loops give way last. They are nearly always the oldest, and the game would not restart them.
    if (a->playing && a->loop != b->loop) {
        return !a->loop;
    }
    return a->serial < b->serial;
}

static kwi_voice *claim_voice(kw_audio *audio, int32_t priority) {
    kwi_voice *best = &audio->voices[0];
    for (int32_t i = 1; i < audio->desc.voices; i++) {
        if (is_missed_less(&audio->voices[i], best)) {
            best = &audio->voices[i];
        }
    }
    audio->stolen += best->playing;
    return best->playing && best->priority > priority ? NULL : best;
}

static kwi_voice *start_voice(kw_audio *audio, kw_sound sound, kwi_clip *clip,
                              const kw_voice_desc *desc) {
    kwi_voice *voice = claim_voice(audio, desc->priority);
    if (!voice) {
        return NULL;
    }
    *voice = (kwi_voice){.clip = voice->clip,
                         .sound = sound,
                         .serial = ++audio->last_serial,
                         .frame = audio->frame,
                         .fade.target = 1,
                         .priority = desc->priority,
                         .loop = desc->loop,
                         .shared = !desc->overlap};
    set_clip(voice, clip);
    set_voice(audio, voice, 1 - desc->attenuation, desc->pan, desc->pitch);
    return voice;
}

static void join_voice(kw_audio *audio, kwi_voice *voice, const kw_voice_desc *desc) {
    audio->merged++;
    if (desc->priority > voice->priority) {
        voice->priority = desc->priority;
    }
    if (kwi_volume(1 - desc->attenuation) > voice->volume) {
        set_voice(audio, voice, 1 - desc->attenuation, desc->pan, desc->pitch);
    }
}

static kw_voice handle_of(const kw_audio *audio, const kwi_voice *voice) {
    return (kw_voice){voice ? voice->serial << SLOT_BITS | (uint64_t)(voice - audio->voices) : 0};
}

kw_voice kw_sound_play(kw_audio *audio, kw_sound sound, const kw_voice_desc *desc) {
    const kw_voice_desc asked = desc ? *desc : (kw_voice_desc){0};
    kwi_clip *clip = kwi_clip_of(audio->desc.assets, sound);
    if (!clip) {
        return (kw_voice){0};
    }
    kwi_mutex_lock(&audio->lock);
    kwi_voice *voice = asked.overlap ? NULL : find_shared(audio, sound, asked.loop);
    if (voice) {
        join_voice(audio, voice, &asked);
    } else {
        voice = start_voice(audio, sound, clip, &asked);
    }
    const kw_voice handle = handle_of(audio, voice);
    kwi_mutex_unlock(&audio->lock);
    return handle;
}

// --- Handles ---

static kwi_voice *find_playing(kw_audio *audio, kw_voice handle) {
    const uint64_t slot = handle.bits & ((1U << SLOT_BITS) - 1);
    if (slot >= (uint64_t)audio->desc.voices) {
        return NULL;
    }
    kwi_voice *voice = &audio->voices[slot];
    return voice->playing && voice->serial == handle.bits >> SLOT_BITS ? voice : NULL;
}

void kw_voice_set(kw_audio *audio, kw_voice voice, float volume, float pan, float pitch) {
    kwi_mutex_lock(&audio->lock);
    kwi_voice *found = find_playing(audio, voice);
    if (found) {
        set_voice(audio, found, volume, pan, pitch);
    }
    kwi_mutex_unlock(&audio->lock);
}

void kw_voice_stop(kw_audio *audio, kw_voice voice, float seconds) {
    kwi_mutex_lock(&audio->lock);
    kwi_voice *found = find_playing(audio, voice);
    if (found) {
        stop_voice(found, kwi_mixer_fade_out(audio, KW_BUS_EFFECTS, seconds));
    }
    kwi_mutex_unlock(&audio->lock);
}

bool kw_voice_is_playing(kw_audio *audio, kw_voice voice) {
    kwi_mutex_lock(&audio->lock);
    const bool playing = find_playing(audio, voice) != NULL;
    kwi_mutex_unlock(&audio->lock);
    return playing;
}
