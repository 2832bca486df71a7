// The inside of kw_app, and what the files of this module ask of each other.
#ifndef KOWAZA_APP_APP_H
#define KOWAZA_APP_APP_H

#include "app/frame_clock.h"
#include "app/input/controls.h"
#include "app/input/typing.h"
#include "app/online.h"
#include "app/options.h"
#include "app/pacer.h"
#include "app/platform.h"
#include "app/recorder.h"
#include "app/reload.h"
#include "app/scrub.h"
#include "app/skip.h"

#include <kowaza/image.h>
#include <kowaza/playback.h>
#include <kowaza/rewind.h>
#include <kowaza/world.h>

enum { KWI_APP_AUDIO_RATE = 48000 }; // samples a second

enum { KWI_PROGRAM_NAME_SIZE = 256 };

enum { KWI_EXIT_FAILURE = 1, KWI_EXIT_USAGE = 2 };

typedef struct kwi_play {
    bool started;
    bool held;
    bool rewound; // in this frame, which then makes no step
    bool demo;
    bool assisted; // see kw_playback
    float speed;
    float owed_steps;
    bool stepped;                      // in this frame
    uint32_t gathered[KW_MAX_PLAYERS]; // presses since the last step, so slow motion loses no tap
    uint32_t withheld[KW_MAX_PLAYERS]; // buttons that a menu has used, until they come up
    uint64_t accepted_hash;            // with --check-sync: as the last step or jump left the world
    kw_random seeds;
    kw_rewind *history; // NULL during a replay, and when nothing can rewind

    bool skipping;         // this frame is on the way to --skip-to
    kw_replay *taken_over; // its inputs play in the player's place, up to their end

    kw_replay *replay;
    char replay_path[KW_PATH_SIZE];
    bool out_of_step;
    kw_buffer scratch;

    kwi_recorder game_recorder; // kw_app_record
    kwi_recorder flag_recorder; // --record
    bool flag_has_recorded;
} kwi_play;

typedef struct kwi_cues {
    char music[sizeof(((kw_cue *)NULL)->name)]; // the world's, as the mixer was last told
    uint32_t music_since;
    bool music_is_off_beat; // the world has jumped, so the music is at the wrong place
    bool menu_had_music;    // perhaps: the world was held, and the game may have played its own
    kw_buffer signals;      // of kw_cue
} kwi_cues;

typedef struct kwi_overlay {
    bool open;
    bool paused;
    bool step_once;
    bool slow;
    bool rewinding;
    bool scrubbing;
    bool scrub_ends; // with this frame
    kw_profile profile;
} kwi_overlay;

typedef struct kwi_picture {
    bool due;
    bool begun;
    bool game_draws; // the game's loop adds to it, so the app cannot make one by itself
    double began_at;
} kwi_picture;

struct kw_app {
    kw_app_desc desc; // with defaults filled in
    kwi_options options;
    char program[KWI_PROGRAM_NAME_SIZE]; // for messages
    int status;
    bool was_set_up;
    bool quitting; // this frame is the last
    bool over;     // the screenshot and the hash have been given

    kw_tracker *tracker;
    const kw_allocator *allocator;
    kw_scope scope;
    kw_vfs *vfs;
    char assets_path[KW_PATH_SIZE]; // what was mounted; empty for an appended pack, or for none
    kw_assets *assets;
    kw_audio *audio;
    kw_draw *draw;
    kw_world *world;
    kw_image mask_image; // what the world last asked for, while it is being defined

    SDL_Window *window; // NULL when headless
    bool window_is_shown;
    uint32_t subsystems;
    kw_controls controls;
    kwi_typing typing;
    kwi_pacer pacer;
    kwi_frame_clock frame_clock; // the pacer's, in a page
    kwi_picture picture;
    kwi_play play;
    kwi_cues cues;
    kwi_overlay overlay;
    bool overlay_was_open; // on the last frame
    kwi_reload reload;
    kwi_online online;
    kw_app_info info; // the parts of it that are measured
};

// app.c. Reporting prints a line; failing also ends the run with status 1.
void kwi_app_report(void *app, const kw_error *problem);
void kwi_app_fail(kw_app *app, const kw_error *problem);

// full_pools.c
void kwi_app_report_full_pools(const kw_app *app);

// find_assets.c
bool kwi_app_mount_assets(kw_app *app, kw_error *error);

// window.c
bool kwi_app_open_window(kw_app *app, kw_error *error);
void kwi_app_poll_events(kw_app *app);
bool kwi_app_is_visible(const kw_app *app);
void kwi_app_show_window(kw_app *app);
void kwi_app_close_window(kw_app *app);

// maps.c
bool kwi_app_define_levels(kw_app *app, kw_error *error);

// window_look.c
bool kwi_app_dress_window(kw_app *app, kw_error *error);

// text_entry.c. Turns the input method on while a text is being typed, and otherwise off.
void kwi_app_follow_typing(const kw_app *app);

// outputs.c. Call it once the assets are mounted.
bool kwi_app_check_outputs(const kw_app *app, kw_error *error);

// frame.c
void kwi_app_conclude(kw_app *app);

// playback.c
bool kwi_play_start(kw_app *app, kw_error *error);
kw_replay *kwi_play_read_replay(kw_app *app, const char *path, kw_error *error);
void kwi_play_begin_run(kw_app *app, kw_replay *replay);
void kwi_play_start_over(kw_app *app, uint64_t seed, const void *start_data);
void kwi_play_reset_history(kw_app *app);
bool kwi_play_seek(kw_app *app, uint32_t frame, kw_error *error);
void kwi_play_close(kw_app *app);

// step.c
void kwi_play_advance(kw_app *app);
void kwi_play_withhold_presses(kw_app *app);
kw_input kwi_play_take_own_input(kw_app *app, int32_t seat); // in a match
bool kwi_play_start_flag_recorder(kw_app *app);
bool kwi_play_is_attract_mode(const kw_app *app);

// watch.c. Accept the world after a step or a jump; a check fails the run if it has changed since.
void kwi_watch_accept(kw_app *app);
void kwi_watch_check(kw_app *app, const char *suspect);

// cues.c
void kwi_cues_act(kw_app *app);
void kwi_cues_play(kw_app *app, const kw_cue *cue); // any but a signal
void kwi_cues_keep_signals(kw_app *app);            // those of the last step, to be sent
void kwi_cues_send_signals(kw_app *app);
void kwi_cues_follow_music(kw_app *app);

// overlay.c. Handling a key returns whether it was the overlay's.
bool kwi_overlay_handle_key(kw_app *app, SDL_Scancode key, bool down, bool repeat);
void kwi_overlay_set_paused(kw_app *app, bool paused);
void kwi_overlay_draw(kw_app *app);

// overlay_times.c. The first comes before each frame's steps.
void kwi_overlay_time_steps(kw_app *app);
void kwi_overlay_describe_times(const kw_app *app, kw_buffer *text);

#endif
