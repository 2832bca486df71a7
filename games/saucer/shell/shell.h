// All that is around the world: the screens, the HUD and the save. It reads the world, and steers
// it only through <kowaza/playback.h>, so nothing here can put a replay out of step.
#ifndef SAUCER_SHELL_H
#define SAUCER_SHELL_H

#include "../play/game.h"
#include "profile.h"

enum { HUD_HEIGHT = 32, SCREEN_WIDTH = FIELD_WIDTH, SCREEN_HEIGHT = FIELD_HEIGHT + HUD_HEIGHT };
enum { MIDDLE = SCREEN_WIDTH / 2 };
enum { PAUSE = KW_START, ESCAPE = KW_BUTTON_USER, CONFIRM = KW_A | KW_START, BACK = KW_B | ESCAPE };

enum palette {
    NIGHT = 0x0B0820,
    SLATE = 0x3D4169,
    GREY = 0x8898BD,
    WHITE = 0xF6FBFF,
    GREEN = 0x86F29A,
    YELLOW = 0xFFD75E,
    RED = 0xF5505A,
};

typedef struct phrase {
    const char *in[LANGUAGE_COUNT];
} phrase;

typedef struct shell shell;

typedef struct screen {
    const char *name;
    bool runs_world;
    void (*update)(shell *s);
    void (*draw)(const shell *s, kw_draw *draw);
} screen;

extern const screen title_screen, attract_screen, demo_screen, play_screen, pause_screen,
    options_screen, controls_screen, scores_screen, name_screen, viewer_screen;

typedef struct flags {
    int32_t stage, stage_frames;
    bool bosses, once, log;
    const char *language, *screen, *watch;
} flags;

struct shell {
    kw_app *app;
    flags flags;
    game_data data;
    run_options run;

    kw_key key;
    profile profile;
    bool may_save;
    kw_font small_font, large_font; // Japanese; null when the system has none

    const screen *screen;
    const screen *options_opener;
    int32_t cursor;
    int32_t age;    // frames on this screen
    record pending; // while its name is entered

    char notice[KW_ERROR_MESSAGE_SIZE];
    int32_t notice_frames;
};

// ---- shell.c: the app's hooks, and what screens ask of them.

bool shell_setup(kw_app *app, kw_error *error);
void shell_update(kw_app *app);
void shell_draw(kw_app *app, kw_draw *draw);
void shell_signal(kw_app *app, const kw_cue *cue);
void shell_shutdown(kw_app *app);

void show(shell *s, const screen *next, int32_t cursor);
void notify(shell *s, const char *message);
void complain(shell *s, const kw_error *problem);
bool has_japanese(const shell *s);
const game_state *game_of(const shell *s);

// ---- storage.c

void load_profile(shell *s);
void save_profile(shell *s);
void apply_volumes(const shell *s);

// Where the replay of a record is kept, or of the last game for NULL.
bool replay_path(const shell *s, const record *entry, char path[KW_PATH_SIZE], kw_error *error);
void keep_record(shell *s, const record *entry);

// ---- play.c, title.c, viewer.c and hud.c

void begin_game(shell *s);
void end_game(shell *s);

// Stops recording, and makes the game the pending record. True when that belongs in the table.
bool close_game(shell *s);

void draw_title_scene(const shell *s, kw_draw *draw);
bool watch_file(shell *s, const char *path, kw_error *error);
void watch_record(shell *s, const record *entry);
void draw_hud(const shell *s, kw_draw *draw);

// ---- widgets.c

typedef struct label {
    kw_vec2 pos;
    uint32_t color;
    kw_align align;
    bool large;
    float fade;
} label;

enum { ROW_HEIGHT = 24 };

const char *say(const shell *s, phrase words);
const char *score_text(const shell *s, char out[KW_SCORE_TEXT_SIZE], kw_score score);
const char *key_name(const shell *s, uint32_t action);
void draw_label(const shell *s, kw_draw *draw, const char *text, label style);
void draw_panel(const shell *s, kw_draw *draw, kw_rect area, phrase heading);
void draw_cursor(const shell *s, kw_draw *draw, kw_rect row);
void draw_menu(const shell *s, kw_draw *draw, const phrase *items, int32_t count, float top);
void draw_meter(kw_draw *draw, kw_rect area, float share, uint32_t color);
void draw_hint(const shell *s, kw_draw *draw, phrase hint);

// These click when they are true, or not 0.
bool pressed(const shell *s, uint32_t buttons);
int32_t nudge(const shell *s, uint32_t less, uint32_t more);
void move_cursor(shell *s, int32_t count);

#endif
