// The app runs a game: the window, the loop, controls, sound, assets and the standard flags.
//
// Sixty times a second it makes a frame: it reads the controls, calls `update`, steps the world,
// acts on the world's cues, and draws unless it is behind. Steering the world from outside (holding
// it, starting over, replays and rewind) is in <kowaza/playback.h>. Use an app from the main
// thread.
#ifndef KOWAZA_APP_H
#define KOWAZA_APP_H

#include <kowaza/controls.h>
#include <kowaza/cue.h>
#include <kowaza/key.h>
#include <kowaza/picture.h>
#include <kowaza/scope.h>

KW_BEGIN_DECLS

typedef struct kw_app kw_app;
typedef struct kw_assets kw_assets;
typedef struct kw_audio kw_audio;
typedef struct kw_draw kw_draw;
typedef struct kw_vfs kw_vfs;

// A command-line flag of the game's own. Give one of `on`, `text` and `number`. It is written
// before `setup` runs, and only when the flag is there.
typedef struct kw_flag_desc {
    const char *name;  // "--stage"
    const char *value; // its value's name in --help: "N"
    const char *help;  // one line
    bool *on;          // takes no value
    const char **text; // points into argv
    int32_t *number;
    int32_t min, max; // of `number`; both 0 means any
} kw_flag_desc;

// The zero value is an empty window. The app copies this, but what it points at must outlive it.
typedef struct kw_app_desc {
    const char *title; // the window's; NULL means the program's name
    void *user;        // see kw_app_user and kw_world_user

    // The picture.
    int32_t width, height; // logical pixels; 0 means 640 by 480
    int32_t scale;         // of the window at first; 0 means the largest that suits the display
    bool fullscreen;
    bool fit;            // fills the window as far as it can; otherwise scales by whole numbers
    bool smooth;         // see kw_draw_desc
    bool interpolate;    // draws between steps too, on displays faster than 60 Hz
    kw_color background; // zero means black
    kw_recti view;       // where the world shows; its size is the world's view. Zero means all

    // The world. There is one when `define` is given. See kw_world_desc for most of these.
    void (*define)(kw_app *app, kw_world *world); // defines the kinds, after `setup`
    void (*start)(kw_world *world);
    const char *name; // replays of another name are refused; NULL means `title`
    uint32_t version;
    size_t globals_size;
    size_t start_size;
    const void *start_data; // for the first run; read after `setup`, which may fill it. May be NULL
    int32_t task_capacity, looks_capacity, field_capacity, cue_capacity, touch_capacity;
    bool rewind;          // keeps a history for kw_app_rewind
    size_t rewind_budget; // bytes; 0 means 64 MiB

    // The game's code outside the world. Any may be NULL.
    bool (*setup)(kw_app *app, kw_error *error);    // false ends the program with that message
    void (*update)(kw_app *app);                    // on every frame, before the world steps
    void (*draw_under)(kw_app *app, kw_draw *draw); // beneath the world. Drawing may be skipped
    void (*draw)(kw_app *app, kw_draw *draw);       // over the world, whatever the layers
    void (*shutdown)(kw_app *app);                  // at the end, if `setup` succeeded
    // Hears each kw_signal, after its step. Never during a replay, the inputs of --take-over, a
    // seek or a rewind.
    void (*signal)(kw_app *app, const kw_cue *cue);
    // Plays in a person's place: in a headless run, with --demo, and after kw_app_set_demo.
    kw_input (*demo)(const kw_world *world, int32_t player);

    // Controls.
    int32_t players; // up to KW_MAX_PLAYERS; 0 means 1
    const kw_action_desc *actions;
    size_t action_count;
    float dead_zone; // of sticks, as a share of full tilt; 0 means 0.25, and below 0 none
    bool no_overlay; // F1 does not open the debug overlay, unless --debug is given

    const kw_flag_desc *flags;
    size_t flag_count;

    const char *assets; // a folder, pack or ZIP, relative to the program; NULL searches for one
    const kw_key *key;  // for a protected pack
    const kw_allocator *allocator;

    int32_t rules;             // pins the rules of play, as in kw_world_desc; 0 means the newest
    int32_t bulletml_capacity; // see kw_world_desc

    const char *icon; // the window's: an image among the assets. NULL leaves the system's
    bool hide_cursor; // while the mouse is over the window; see kw_app_show_cursor

    int32_t script_capacity; // see kw_world_desc

    // Tiled and LDtk files among the assets, whose levels the world gets in this order.
    const char *const *maps;
    size_t map_count;
} kw_app_desc;

// Runs a game to its end, and returns the exit status for main: 0, 1 after a failure, or 2 for bad
// flags. It prints any problem to standard error, and so it does leaks and assets still held.
KW_API int kw_run(const kw_app_desc *desc, int argc, char **argv);

// ---- kw_run in parts, for a game that owns its loop.

// NULL when the program should end with `*status`: after a failure, which is printed, or --help.
KW_API kw_app *kw_app_create(const kw_app_desc *desc, int argc, char **argv, int *status);

// Shows the last frame, waits until the next is due, and makes it. False when the game is over.
KW_API bool kw_app_frame(kw_app *app);

// Starts this frame's picture with the world and the drawing hooks, and returns the context to draw
// the rest with. NULL when this frame is not to be drawn. The next kw_app_frame shows it.
KW_API kw_draw *kw_app_begin_draw(kw_app *app);

// Finishes recordings and frees everything. Returns the exit status. NULL is ignored, and gives 0.
KW_API int kw_app_destroy(kw_app *app);

// Makes this frame the last. A `status` other than 0 is the program's exit status.
KW_API void kw_app_quit(kw_app *app, int status);

// ---- What the app owns. Each lives as long as it does, and is there in a headless run too.

KW_API kw_world *kw_app_world(kw_app *app); // NULL without `define`; not started until after it
KW_API kw_controls *kw_app_controls(kw_app *app);
KW_API kw_vfs *kw_app_vfs(kw_app *app);
KW_API kw_assets *kw_app_assets(kw_app *app);
KW_API kw_audio *kw_app_audio(kw_app *app);
KW_API kw_draw *kw_app_draw(kw_app *app);   // to load fonts, measure text and make canvases
KW_API kw_scope *kw_app_scope(kw_app *app); // closed after `shutdown`: load assets into it
KW_API const kw_allocator *kw_app_allocator(kw_app *app); // what leaks from it is reported at exit
KW_API void *kw_app_user(const kw_app *app);

typedef struct kw_app_info {
    uint64_t frames; // finished or under way, whether or not the world stepped in them
    bool headless;
    // --headless, --replay, --take-over or --skip-to: leave the player's saves alone, and skip
    // menus.
    bool unattended;
    bool fullscreen;
    bool focused; // the window has the keyboard; true when headless
    // How far this picture is behind the latest step, from 0 to 1 steps. 0 without `interpolate`.
    float lag;
    uint64_t skipped_draws;
    float step_seconds, draw_seconds; // of recent frames; 0 when headless
} kw_app_info;

KW_API kw_app_info kw_app_get_info(const kw_app *app);

// ---- The window. A headless run ignores these.

// F11 and Alt+Enter do this too.
KW_API void kw_app_set_fullscreen(kw_app *app, bool fullscreen);

// Makes the window `scale` times the logical size; 0 is the largest that suits the display.
KW_API void kw_app_set_scale(kw_app *app, int32_t scale);

// Shows or hides the mouse cursor over the window. The mouse works either way.
KW_API void kw_app_show_cursor(kw_app *app, bool shown);

KW_END_DECLS

#endif
