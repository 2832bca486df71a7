// The game's side of `kowaza watch`: it leaves its run behind for the next build, and takes up the
// run of the last. Resume points move when code changes, so inputs cross over, and never state.
//
// The tool names a folder in the environment variable KOWAZA_WATCH, which holds these files:
//
//     run.kwr    the game's   the inputs so far
//     mark.kwr   the game's   the inputs up to the author's mark
//     place      the game's   a kwi_reload_place
//     notice     the tool's   text to show, such as a compile error
//     stop       the tool's   asks the game to end
#ifndef KOWAZA_APP_RELOAD_H
#define KOWAZA_APP_RELOAD_H

#include <kowaza/app.h>
#include <kowaza/file.h>
#include <kowaza/replay.h>

// Only builds on one machine read this, so it is stored as it lies in memory.
typedef struct kwi_reload_place {
    uint32_t has_run, frame;
    uint32_t has_mark, mark_frame;
    uint32_t overlay_is_open, paused, slow;
    uint32_t focused, fullscreen;
    kw_recti window; // zeros when there was none
} kwi_reload_place;

typedef struct kwi_reload {
    bool is_watched;
    char folder[KW_PATH_SIZE];
    kwi_reload_place place;
    char resume_path[KW_PATH_SIZE]; // the replay to take over; empty for none
    bool has_arrived;               // until then, the last build's files are left as they are
    kw_replay *run;                 // NULL before a run's first step
    kw_buffer notice;
    kw_path_info notice_file;
    double next_save; // on kw_time_now's clock
} kwi_reload;

// Reads where the last build was, and sets the options to go there. Call it before `setup`.
void kwi_reload_open(kw_app *app);
void kwi_reload_close(kw_app *app);

// Takes over the last build's inputs. If they cannot be used, it warns, and play starts afresh.
void kwi_reload_resume(kw_app *app);

// Gives the window and the overlay the last build's settings. Call it before the window shows.
void kwi_reload_arrive(kw_app *app);

// Call these around each step of live play, and the last when the world starts over.
void kwi_reload_before_step(kw_app *app);
void kwi_reload_after_step(kw_app *app);
void kwi_reload_forget_run(kw_app *app);

// Call it on each frame. It obeys the tool, and now and then saves the run in case of a crash.
void kwi_reload_poll(kw_app *app);
void kwi_reload_save(kw_app *app);

// Sets the mark at this frame, or clears it.
void kwi_reload_set_mark(kw_app *app, bool marked);

// Draws the tool's notice, and says whether there is a mark.
void kwi_reload_draw(kw_app *app);

#endif
