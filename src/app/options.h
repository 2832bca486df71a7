// The command line: the flags that every game takes, and the game's own.
#ifndef KOWAZA_APP_OPTIONS_H
#define KOWAZA_APP_OPTIONS_H

#include <kowaza/app.h>

enum { KWI_MAX_SCALE = 16 };

typedef struct kwi_options {
    bool help, version, headless, hash, fullscreen, windowed, check_sync, demo, debug, mute;
    bool has_seed;
    uint64_t seed;
    int32_t frames; // below 0 for no limit
    bool has_default_frames;
    int32_t skip_to;
    const char *take_over;
    int32_t scale; // 0 when not given
    const char *record, *replay, *screenshot, *assets;
    const char *renderer; // NULL when not given

    const char *host, *join, *password;
    int32_t input_delay; // below 0 when not given
    int32_t players;     // 0 when not given
    bool spectate;
} kwi_options;

static inline bool kwi_has_head_start(const kwi_options *options) {
    return options->take_over || options->skip_to > 0;
}

// Fails on bad usage.
bool kwi_options_parse(kwi_options *options, const kw_app_desc *desc, int argc, char **argv,
                       kw_error *error);

void kwi_options_print_help(const kw_app_desc *desc, const char *program);

#endif
