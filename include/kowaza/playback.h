// Steering an app's world from outside it: for title screens, pause menus and replay viewers.
// Call these from `setup`, `update`, `signal` or your own loop, never from the world's callbacks or
// while drawing. They assert when the app has no world. From `setup`, which runs before the world
// has started, only kw_app_hold, kw_app_set_speed, kw_app_set_demo and the getters may be called.
#ifndef KOWAZA_PLAYBACK_H
#define KOWAZA_PLAYBACK_H

#include <kowaza/app.h>

KW_BEGIN_DECLS

typedef struct kw_playback {
    bool held;
    float speed;
    bool demo; // the descriptor's `demo` is playing
    bool recording;
    bool replaying;
    bool finished; // the replay has reached its end or gone out of step, and the world stands still
    bool out_of_step;
    // The debug overlay has paused, slowed or rewound the world since it last started over, or it
    // began with --take-over or --skip-to, so the run should set no record. Only kw_app_restart
    // clears this.
    bool assisted;
    // The world's frame, and the range that kw_app_seek can reach: the replay's, or the history's.
    uint32_t frame, first_frame, last_frame;
} kw_playback;

KW_API kw_playback kw_app_get_playback(const kw_app *app);

// While it is held the world does not step, but is still drawn, and `update` still runs.
// A button that went down in the frame in which a hold ends, or the world starts over, was the
// menu's: the world does not see it until it is pressed again. Directions always pass.
KW_API void kw_app_hold(kw_app *app, bool held);

// Steps for each frame, kept from 0 to 64: 0.5 is slow motion. It changes no hash.
KW_API void kw_app_set_speed(kw_app *app, float speed);

// Lets the descriptor's `demo` play instead of the controls: attract mode. A headless run has
// nobody else to play, so there it stays on.
KW_API void kw_app_set_demo(kw_app *app, bool demo);

// A seed for a new run. They all follow from --seed when that is given, or in a headless run.
KW_API uint64_t kw_app_next_seed(kw_app *app);

// Starts the world over; `start_data` may be NULL. It ends a recording or a replay, and sets the
// speed to 1. A hold and the demo stay as they are.
KW_API void kw_app_restart(kw_app *app, uint64_t seed, const void *start_data);

// Like kw_app_restart, from a snapshot: a quick load. On failure nothing changes.
KW_API bool kw_app_restore(kw_app *app, const void *snapshot, size_t size, kw_error *error);

// Records from this frame on, into a file that is replaced and then grows as play goes on, so that
// a crash loses a second at the most. It ends any earlier recording, and fails during a replay.
KW_API bool kw_app_record(kw_app *app, const char *path, kw_error *error);

// Completes the file. True when nothing was being recorded.
KW_API bool kw_app_stop_recording(kw_app *app, kw_error *error);

// Plays a replay file from its start, at speed 1 and not held, until kw_app_restart. It ends a
// recording, which may be of that very file. A file that is refused changes nothing.
KW_API bool kw_app_play_replay(kw_app *app, const char *path, kw_error *error);

// Goes to a frame of the replay, or of live play if the descriptor has `rewind`; or to the nearer
// end of their range. No cue fires on the way, and the music goes on from where it was then.
KW_API bool kw_app_seek(kw_app *app, uint32_t frame, kw_error *error);

// Seeks `frames` back, and keeps the world from stepping in this frame. Call it from `update` for
// as long as a button is held.
KW_API bool kw_app_rewind(kw_app *app, uint32_t frames, kw_error *error);

KW_END_DECLS

#endif
