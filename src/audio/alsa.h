// libasound, which SDL uses on Linux, prints many lines of its own when it finds no sound card.
#ifndef KOWAZA_AUDIO_ALSA_H
#define KOWAZA_AUDIO_ALSA_H

#include <stdarg.h>

// libasound's snd_local_error_handler_t.
typedef void kwi_alsa_handler(const char *file, int line, const char *function, int code,
                              const char *format, va_list values);

typedef struct kwi_alsa_hush {
    void *library; // NULL where there is no libasound
    kwi_alsa_handler *earlier_handler;
} kwi_alsa_hush;

// Between these two, libasound prints nothing on this thread. A program's own handler still hears.
kwi_alsa_hush kwi_alsa_begin_hush(void);
void kwi_alsa_end_hush(kwi_alsa_hush hush);

#endif
