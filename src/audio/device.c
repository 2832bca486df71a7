// The audio device, or a thread that keeps its time when there is none.
//
// SDL never reopens a device that was unplugged, and says so only in an event, which a program with
// no window does not read. So the game's thread looks at the device once a frame, and while there
// is none it tries now and then to open the system's default.
#include "audio/mixer.h"

#include "audio/alsa.h"

#include <SDL.h>

#include <math.h>

#ifdef __EMSCRIPTEN__
// In a page the mixer waits its turn behind the game's frames, so a block must outlast two of them.
enum { DEVICE_SAMPLES = 2048 };
#else
// About 11 ms at 48 kHz: under a frame, and still safe on a busy machine.
enum { DEVICE_SAMPLES = 512 };
#endif

// Seconds between tries. Where a try is slow they are rarer, so that they take no more than their
// share of the game's time.
static const double shortest_wait = 0.5;
static const double longest_wait = 10;
static const double share_for_tries = 0.002;

// A device that is lost within this many seconds of coming back is not reported again.
static const double settling_time = 5;

// --- The stand-in ---

static bool must_stop(kw_audio *audio) {
    kwi_mutex_lock(&audio->lock);
    const bool stop = audio->stand_in_must_stop;
    kwi_mutex_unlock(&audio->lock);
    return stop;
}

static void set_must_stop(kw_audio *audio, bool stop) {
    kwi_mutex_lock(&audio->lock);
    audio->stand_in_must_stop = stop;
    kwi_mutex_unlock(&audio->lock);
}

static void play_silently(void *context) {
    kw_audio *audio = context;
    const double block_seconds = (double)DEVICE_SAMPLES / audio->desc.rate;
    double due = kw_time_now();
    while (!must_stop(audio)) {
        if (kw_time_now() < due) {
            kw_time_sleep(block_seconds);
        } else {
            float unheard[DEVICE_SAMPLES * KWI_STEREO];
            kwi_mixer_render(audio, unheard, DEVICE_SAMPLES);
            due += block_seconds;
        }
    }
}

static void start_stand_in(kw_audio *audio) {
    set_must_stop(audio, false);
    audio->device.has_stand_in = kwi_thread_start(&audio->device.stand_in, play_silently, audio);
}

static void stop_stand_in(kw_audio *audio) {
    if (audio->device.has_stand_in) {
        set_must_stop(audio, true);
        kwi_thread_join(&audio->device.stand_in);
        audio->device.has_stand_in = false;
    }
}

// --- SDL's device ---

static void SDLCALL feed_device(void *context, Uint8 *bytes, int size) {
    kwi_mixer_render(context, (float *)bytes, (size_t)size / sizeof(kwi_stereo));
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
    kwi_audio_device *device = &audio->device;
    const SDL_AudioSpec wanted = {.freq = audio->desc.rate,
                                  .format = AUDIO_F32SYS,
                                  .channels = KWI_STEREO,
                                  .samples = DEVICE_SAMPLES,
                                  .callback = feed_device,
                                  .userdata = audio};
    device->has_started_sdl = device->has_started_sdl || start_sdl_audio();
    device->id = device->has_started_sdl ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    return device->id != 0 ||
           kw_error_set(error, KW_ERROR_DEVICE, "no audio device, so there will be no sound (%s)",
                        SDL_GetError());
}

// SDL's audio is shut down too, since a device may have been lost with the sound server behind it.
static void close_sdl_device(kwi_audio_device *device) {
    if (device->id) {
        SDL_CloseAudioDevice(device->id);
    }
    if (device->has_started_sdl) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    device->id = 0;
    device->has_started_sdl = false;
}

static bool try_to_open(kw_audio *audio, kw_error *error) {
    const double began = kw_time_now();
    const kwi_alsa_hush hush = kwi_alsa_begin_hush();
    const bool opened = open_sdl_device(audio, error);
    kwi_alsa_end_hush(hush);
    const double now = kw_time_now();
    const double wait = fmax((now - began) / share_for_tries, shortest_wait);
    audio->device.next_try = now + fmin(wait, longest_wait);
    if (opened) {
        stop_stand_in(audio);
        SDL_PauseAudioDevice(audio->device.id, 0);
    }
    return opened;
}

static void give_up_lost_device(kw_audio *audio) {
    close_sdl_device(&audio->device);
    start_stand_in(audio);
    audio->device.has_been_lost = true;
    audio->device.next_try = kw_time_now() + shortest_wait;
    if (kw_time_now() >= audio->device.quiet_until) {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_DEVICE,
                     "the audio device was lost, so there will be no sound until there is one");
        kwi_mixer_report(audio, &problem);
    }
}

void kwi_audio_device_open(kw_audio *audio) {
    kw_error problem;
    if (!try_to_open(audio, &problem)) {
        kwi_mixer_report(audio, &problem);
        start_stand_in(audio);
    }
}

bool kwi_audio_device_is_working(const kw_audio *audio) {
    return audio->device.id && SDL_GetAudioDeviceStatus(audio->device.id) != SDL_AUDIO_STOPPED;
}

void kwi_audio_device_end_frame(kw_audio *audio) {
    kwi_audio_device *device = &audio->device;
    if (device->id && !kwi_audio_device_is_working(audio)) {
        give_up_lost_device(audio);
    } else if (!device->id && kw_time_now() >= device->next_try && try_to_open(audio, NULL)) {
        device->quiet_until = device->has_been_lost ? kw_time_now() + settling_time : 0;
    }
}

void kwi_audio_device_close(kw_audio *audio) {
    close_sdl_device(&audio->device);
    stop_stand_in(audio);
}
