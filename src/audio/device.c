// The audio device, or a thread that keeps its time when there is none.
#include "audio/mixer.h"

#include "audio/alsa.h"

#include <SDL.h>

// About 11 ms at 48 kHz: under a frame, and still safe on a busy machine.
enum { DEVICE_SAMPLES = 512 };

static void SDLCALL feed_device(void *context, Uint8 *bytes, int size) {
    kwi_mixer_render(context, (float *)bytes, (size_t)size / sizeof(kwi_stereo));
}

static bool is_closing(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const bool closing = audio->closing;
    kwi_mutex_unlock(&audio->lock);
    return closing;
}

static void play_silently(void *context) {
    kw_audio *audio = context;
    const double block_seconds = (double)DEVICE_SAMPLES / audio->desc.rate;
    double due = kw_time_now();
    while (!is_closing(audio)) {
        if (kw_time_now() < due) {
            kw_time_sleep(block_seconds);
        } else {
            float unheard[DEVICE_SAMPLES * KWI_STEREO];
            kwi_mixer_render(audio, unheard, DEVICE_SAMPLES);
            due += block_seconds;
        }
    }
}

// Left to itself SDL turns Ctrl+C into an event, which a program with no window never reads.
static bool start_sdl_audio(void) {
    const bool allows_handlers = !SDL_GetHintBoolean(SDL_HINT_NO_SIGNAL_HANDLERS, SDL_FALSE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    const bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    if (allows_handlers) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "0");
    }
    return started;
}

static bool open_sdl_device(kw_audio *audio, kw_error *error) {
    const SDL_AudioSpec wanted = {.freq = audio->desc.rate,
                                  .format = AUDIO_F32SYS,
                                  .channels = KWI_STEREO,
                                  .samples = DEVICE_SAMPLES,
                                  .callback = feed_device,
                                  .userdata = audio};
    const bool started = start_sdl_audio();
    audio->device.id = started ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (audio->device.id) {
        SDL_PauseAudioDevice(audio->device.id, 0);
        return true;
    }
    kw_error_set(error, KW_ERROR_DEVICE, "no audio device, so there will be no sound (%s)",
                 SDL_GetError());
    if (started) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return false;
}

void kwi_audio_device_open(kw_audio *audio) {
    kw_error problem;
    const kwi_alsa_hush hush = kwi_alsa_begin_hush();
    const bool opened = open_sdl_device(audio, &problem);
    kwi_alsa_end_hush(hush);
    if (!opened) {
        kwi_mixer_report(audio, &problem);
        audio->device.has_stand_in =
            kwi_thread_start(&audio->device.stand_in, play_silently, audio);
    }
}

void kwi_audio_device_close(kw_audio *audio) {
    if (audio->device.id) {
        SDL_CloseAudioDevice(audio->device.id);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    if (audio->device.has_stand_in) {
        kwi_mutex_lock(&audio->lock);
        audio->closing = true;
        kwi_mutex_unlock(&audio->lock);
        kwi_thread_join(&audio->device.stand_in);
    }
}
