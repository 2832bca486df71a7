#include "app/options.h"

#include "app/platform.h"
#include "draw/window.h"
#include "net/udp/udp.h"

#include <kowaza/match.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    HEADLESS_FRAMES = 3600, // a minute of play, so that a headless run always ends
    MAX_STANDARD_FLAGS = 32,
    HELP_COLUMN = 24,
};

typedef struct flag_table {
    kw_flag_desc standard[MAX_STANDARD_FLAGS];
    size_t standard_count;
    const kw_app_desc *game;
    const char *seed; // as text, since it has 64 bits
} flag_table;

static void make_table(flag_table *table, kwi_options *options, const kw_app_desc *game) {
    const kw_flag_desc standard[] = {
        {"--help", NULL, "print this and stop", .on = &options->help},
        {"--version", NULL, "print the versions and stop", .on = &options->version},
        {"--scale", "N", "make the window N times the game's size", .number = &options->scale,
         .min = 1, .max = KWI_MAX_SCALE},
        {"--fullscreen", NULL, "fill the display", .on = &options->fullscreen},
        {"--windowed", NULL, "start in a window", .on = &options->windowed},
        {"--renderer", "NAME", "draw with opengl, opengles or software",
         .text = &options->renderer},
        {"--mute", NULL, "open no audio device", .on = &options->mute},
        {"--seed", "N", "seed the random numbers (headless, 1 by default)", .text = &table->seed},
        {"--record", "FILE", "record a replay", .text = &options->record},
        {"--replay", "FILE", "play a replay; exit 1 if it is out of step",
         .text = &options->replay},
        {"--take-over", "FILE", "play a replay's inputs, unchecked, and then hand over",
         .text = &options->take_over},
        {"--skip-to", "FRAME", "simulate up to there unseen, and then go on",
         .number = &options->skip_to, .max = INT32_MAX},
        {"--host", "[ADDRESS:]PORT", "wait there for the other players", .text = &options->host},
        {"--join", "HOST:PORT", "join an online match", .text = &options->join},
        {"--input-delay", "FRAMES", "hold input back online (2 by default; headless, 0)",
         .number = &options->input_delay, .max = KW_MAX_INPUT_DELAY},
        {"--password", "TEXT", "that a match's guests must know", .text = &options->password},
        {"--players", "N", "start the hosted match with N players", .number = &options->players,
         .min = 2, .max = KW_MAX_PLAYERS},
        {"--spectate", NULL, "join only to watch", .on = &options->spectate},
        {"--demo", NULL, "let the game play itself, as it does headless", .on = &options->demo},
        {"--headless", NULL, "run unpaced, with no window and no sound", .on = &options->headless},
        {"--frames", "N", "stop after N frames (headless, 3600 by default)",
         .number = &options->frames, .max = INT32_MAX},
        {"--screenshot", "FILE.png", "save the last frame", .text = &options->screenshot},
        {"--hash", NULL, "print the hash of the last frame's state", .on = &options->hash},
        {"--check-sync", NULL, "find what would put a replay out of step",
         .on = &options->check_sync},
        {"--debug", NULL, "start with the debug overlay open", .on = &options->debug},
        {"--assets", "PATH", "read assets from this folder, pack or ZIP", .text = &options->assets},
    };
    _Static_assert(KW_COUNT(standard) <= MAX_STANDARD_FLAGS, "raise MAX_STANDARD_FLAGS");
    *table = (flag_table){.standard_count = KW_COUNT(standard), .game = game};
    memcpy(table->standard, standard, sizeof standard);
}

static const kw_flag_desc *find_in(const kw_flag_desc *flags, size_t count, const char *name,
                                   size_t size) {
    for (size_t i = 0; i < count; i++) {
        if (strlen(flags[i].name) == size && memcmp(flags[i].name, name, size) == 0) {
            return &flags[i];
        }
    }
    return NULL;
}

// The game's flags come first, so that a new standard flag can never break a game.
static const kw_flag_desc *find_flag(const flag_table *table, const char *name, size_t size) {
    const kw_flag_desc *own = find_in(table->game->flags, table->game->flag_count, name, size);
    return own ? own : find_in(table->standard, table->standard_count, name, size);
}

static void check_game_flags(const kw_app_desc *game) {
    for (size_t i = 0; i < game->flag_count; i++) {
        const kw_flag_desc *flag = &game->flags[i];
        KW_ASSERT(flag->name && flag->name[0] == '-', "a flag's name starts with --");
        KW_ASSERT((flag->on != NULL) + (flag->text != NULL) + (flag->number != NULL) == 1,
                  "a flag needs exactly one of on, text and number");
    }
}

// Not strtoull, which takes "-1" and leading blanks.
static bool parse_digits(const char *text, uint64_t *number) {
    enum { BASE = 10 };
    *number = 0;
    for (const char *c = text; *c; c++) {
        const unsigned digit = (unsigned)(*c - '0');
        if (digit >= BASE || *number > (UINT64_MAX - digit) / BASE) {
            return false;
        }
        *number = *number * BASE + digit;
    }
    return text[0] != '\0';
}

static bool set_number(const kw_flag_desc *flag, const char *text, kw_error *error) {
    const bool is_free = flag->min == 0 && flag->max == 0;
    const int32_t min = is_free ? INT32_MIN : flag->min;
    const int32_t max = is_free ? INT32_MAX : flag->max;
    const bool negative = text[0] == '-';
    uint64_t size = 0;
    if (parse_digits(text + negative, &size) && size <= UINT32_MAX) {
        const int64_t number = negative ? -(int64_t)size : (int64_t)size;
        if (number >= min && number <= max) {
            *flag->number = (int32_t)number;
            return true;
        }
    }
    return kw_error_set(error, KW_ERROR_INVALID,
                        "%s takes a whole number from %" PRId32 " to %" PRId32 ", not '%s'",
                        flag->name, min, max, text);
}

// Reads "--flag", "--flag value" or "--flag=value" at `*index`, and leaves it on the last word.
static bool parse_flag(const flag_table *table, int argc, char **argv, int *index,
                       kw_error *error) {
    const char *word = strcmp(argv[*index], "-h") == 0 ? "--help" : argv[*index];
    const size_t name_size = strcspn(word, "=");
    const kw_flag_desc *flag = find_flag(table, word, name_size);
    // Hosts and links add words of their own to a page's address.
    if (!flag && kwi_platform_is_page()) {
        fprintf(stderr, "the address has '%.*s', which is no flag of this game\n", (int)name_size,
                word);
        return true;
    }
    if (!flag) {
        return kw_error_set(error, KW_ERROR_INVALID, "unknown %s '%s'",
                            word[0] == '-' ? "flag" : "argument", word);
    }
    const char *value = word[name_size] == '=' ? word + name_size + 1 : NULL;
    if (flag->on) {
        *flag->on = true;
        return !value || kw_error_set(error, KW_ERROR_INVALID, "%s takes no value", flag->name);
    }
    if (!value && *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0) {
        value = argv[++*index];
    }
    if (!value || !value[0]) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s needs a value: %s %s", flag->name,
                            flag->name, flag->value ? flag->value : "VALUE");
    }
    if (flag->number) {
        return set_number(flag, value, error);
    }
    *flag->text = value;
    return true;
}

static const char *find_online_conflict(const kwi_options *options, const kw_app_desc *game) {
    if (options->spectate && !options->join) {
        return "--spectate needs --join";
    }
    if (options->players > 0 && !options->host) {
        return "--players needs --host";
    }
    if (!options->host && !options->join) {
        const bool has_setting = options->input_delay >= 0 || options->password;
        return has_setting ? "--input-delay or --password needs --host or --join" : NULL;
    }
    if (options->host && options->join) {
        return "give only one of --host and --join";
    }
    if (!game->define || game->players < 2) {
        return "this program has no world, or only one player, so it cannot --host or --join";
    }
    if (options->replay || options->take_over || options->skip_to > 0) {
        return "a match is played live from its start, so --host and --join cannot go with "
               "--replay, --take-over or --skip-to";
    }
    return options->players > game->players ? "--players is more than this game has" : NULL;
}

static bool check_address(const kwi_options *options, kw_error *error) {
    const char *text = options->host ? options->host : options->join;
    kwi_address unused;
    return !text || kwi_address_parse(text, options->host != NULL, &unused, error) ||
           kw_error_prefix(error, "%s", options->host ? "--host" : "--join");
}

static const char *find_conflict(const kwi_options *options, const kw_app_desc *game) {
    const bool needs_world =
        options->record || options->replay || options->hash || options->check_sync;
    if (needs_world && !game->define) {
        return "this program has no world, so it cannot --record, --replay, --hash or --check-sync";
    }
    if ((options->take_over || options->skip_to > 0) && !game->define) {
        return "this program has no world, so it cannot --take-over or --skip-to";
    }
    if (options->take_over && (options->replay || options->has_seed)) {
        return "--take-over has its own seed and input, so it cannot go with --replay or --seed";
    }
    if (options->demo && !(game->demo && game->define)) {
        return "this program has no demo";
    }
    if (options->replay && (options->record || options->has_seed || options->demo)) {
        return "a replay has its own seed and input, so --replay cannot go with --record, --seed "
               "or --demo";
    }
    if (options->renderer && !kwi_renderer_exists(options->renderer)) {
        return "--renderer takes opengl, opengles or software";
    }
    if (options->renderer && options->headless && strcmp(options->renderer, "software") != 0) {
        return "OpenGL needs a window, so --headless always draws with the software renderer";
    }
    if (options->fullscreen && options->windowed) {
        return "give only one of --fullscreen and --windowed";
    }
    return find_online_conflict(options, game);
}

bool kwi_options_parse(kwi_options *options, const kw_app_desc *desc, int argc, char **argv,
                       kw_error *error) {
    *options = (kwi_options){.frames = -1, .input_delay = -1};
    flag_table table;
    make_table(&table, options, desc);
    check_game_flags(desc);
    for (int i = 1; i < argc; i++) {
        if (!parse_flag(&table, argc, argv, &i, error)) {
            return false;
        }
        if (options->help || options->version) {
            return true;
        }
    }
    options->has_seed = table.seed != NULL;
    if (table.seed && !parse_digits(table.seed, &options->seed)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "--seed takes a whole number from 0 to %" PRIu64 ", not '%s'",
                            UINT64_MAX, table.seed);
    }
    if (options->headless && !options->replay && options->frames < 0) {
        options->frames = options->skip_to > HEADLESS_FRAMES ? options->skip_to : HEADLESS_FRAMES;
        options->has_default_frames = true;
    }
    const char *conflict = find_conflict(options, desc);
    return conflict ? kw_error_set(error, KW_ERROR_INVALID, "%s", conflict)
                    : check_address(options, error);
}

static void print_flags(const kw_flag_desc *flags, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const kw_flag_desc *flag = &flags[i];
        const char *value = flag->value ? flag->value : "VALUE";
        const int width = printf("  %s %s", flag->name, flag->on ? "" : value);
        printf("%*s %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "",
               flag->help ? flag->help : "");
    }
}

void kwi_options_print_help(const kw_app_desc *desc, const char *program) {
    kwi_options unused;
    flag_table table;
    make_table(&table, &unused, desc);
    printf("usage: %s [FLAG]...\n\n", program);
    if (desc->flag_count > 0) {
        print_flags(desc->flags, desc->flag_count);
        printf("\n");
    }
    print_flags(table.standard, table.standard_count);
    printf("\nF11 switches to fullscreen and back.%s\n",
           desc->no_overlay ? "" : " F1 opens the debug overlay.");
    printf("Example: %s --headless --frames 600 --screenshot shot.png\n", program);
}
