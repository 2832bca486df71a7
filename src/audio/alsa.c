#include "audio/alsa.h"

#include <SDL.h>
#include <string.h>

static void say_nothing(const char *file, int line, const char *function, int code,
                        const char *format, va_list values) {
    (void)file;
    (void)line;
    (void)function;
    (void)code;
    (void)format;
    (void)values;
}

// It is loaded, not linked, so that a game starts on a machine without it.
static void *load_library(void) {
#ifdef __linux__
    return SDL_LoadObject("libasound.so.2");
#else
    return NULL;
#endif
}

// Returns the handler that it replaces.
static kwi_alsa_handler *set_handler(void *library, kwi_alsa_handler *handler) {
    void *address = SDL_LoadFunction(library, "snd_lib_error_set_local");
    if (!address) {
        return NULL;
    }
    kwi_alsa_handler *(*set_local)(kwi_alsa_handler *) = NULL;
    memcpy(&set_local, &address, sizeof set_local); // ISO C has no cast from data to a function
    return set_local(handler);
}

kwi_alsa_hush kwi_alsa_begin_hush(void) {
    void *library = load_library();
    return (kwi_alsa_hush){library, library ? set_handler(library, say_nothing) : NULL};
}

void kwi_alsa_end_hush(kwi_alsa_hush hush) {
    if (hush.library) {
        set_handler(hush.library, hush.earlier_handler);
        SDL_UnloadObject(hush.library);
    }
}
