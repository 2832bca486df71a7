// A world is a game, stepped at a fixed rate by its inputs alone. kw_run makes and steps one; to do
// that yourself: kw_world_create, kw_define for each kind, kw_world_start, then kw_world_step.
//
// One step, always in this order:
//   1. Tasks update.
//   2. Fields pull, everything moves, attached children follow, strays and the timed-out are
//   culled.
//   3. Contacts are delivered, none to or about the dead. Then `late` callbacks run.
//   4. The dead are removed, each with its `die` callback.
#ifndef KOWAZA_WORLD_H
#define KOWAZA_WORLD_H

#include <kowaza/allocator.h>
#include <kowaza/cue.h>
#include <kowaza/error.h>
#include <kowaza/field.h>
#include <kowaza/input.h>
#include <kowaza/kind.h>
#include <kowaza/pattern.h>
#include <kowaza/profile.h>
#include <kowaza/random.h>
#include <kowaza/script.h>
#include <kowaza/selection.h>
#include <kowaza/swarm.h>
#include <kowaza/task.h>
#include <kowaza/terrain.h>
#include <kowaza/timeline.h>
#include <kowaza/walk.h>

KW_BEGIN_DECLS

// A run follows numbered rules, so that play can be corrected while old replays keep playing.
// Release 1.0 played by rules 1. docs/rules.md lists the differences.
enum { KW_NEWEST_RULES = 2 };

// Gives the pixels of a sprite, for `.mask_from_sprite`. They must stay valid until the next call,
// or until kw_define returns.
typedef bool kw_sprite_source(void *context, const char *sprite, kw_pixels *pixels,
                              kw_error *error);

// Gives one frame of the sheet that the game has defined under the name `sprite`, with its colour
// key applied. False when there is no such sheet or frame. The pixels must stay valid as above.
typedef bool kw_sheet_source(void *context, const char *sprite, int32_t frame, kw_pixels *pixels);

// Gives the clips and slices of a sprite, for `.clip`: all zeros if it has none. What they point at
// must stay valid as above.
typedef bool kw_clip_source(void *context, const char *sprite, kw_sheet_info *sheet,
                            kw_error *error);

typedef struct kw_world_desc {
    const char *name;      // the game's; part of the fingerprint
    uint32_t version;      // the game's: raise it when play changes, and older replays are refused
    int32_t width, height; // of the view, in pixels; 0 means 640 by 480
    int32_t players;       // up to KW_MAX_PLAYERS; 0 means 1
    size_t globals_size;   // of the game's KW_STATE struct for kw_globals
    size_t start_size;     // of its KW_STATE struct for kw_start_data
    void (*start)(kw_world *world); // spawns the first tasks; may be NULL

    // Most at once. What finds no room is refused and counted.
    int32_t task_capacity;  // 0 means 4,096
    int32_t looks_capacity; // of tasks whose kind is `.looks`; 0 means 1,024
    int32_t field_capacity; // 0 means 32
    int32_t cue_capacity;   // in one step; 0 means 128
    // Contacts remembered from one step to the next. Any more are still delivered, but always as
    // `began`. 0 means 4 for each task.
    int32_t touch_capacity;

    kw_sprite_source *sprite_source;
    void *sprite_context;
    void *user; // see kw_world_user
    const kw_allocator *allocator;

    // Pins the numbered rules of play that kw_world_start takes. 0 means the newest.
    int32_t rules;
    // Asked before `sprite_source`, with the same context. May be NULL.
    kw_sheet_source *sheet_source;

    // Most BulletML scripts at once: a task has one for each top action, and so has a bullet while
    // its actions run. 0 means 8,192. A world without patterns reserves none.
    int32_t bulletml_capacity;

    // Most named scripts at once, called or forked, for play and again for decoration. 0 means
    // 4,096.
    int32_t script_capacity;

    kw_clip_source *clip_source; // with `sprite_context`; may be NULL
} kw_world_desc;

// Counted since the world was created. They are not state: play must not depend on them.
typedef struct kw_world_stats {
    uint64_t fields_refused;
    uint64_t cues_refused;
    uint64_t touches_forgotten;
    uint64_t scripts_refused;
} kw_world_stats;

// NULL on failure.
KW_API kw_world *kw_world_create(const kw_world_desc *desc, kw_error *error);

// Runs no callbacks. NULL is ignored.
KW_API void kw_world_destroy(kw_world *world);

// Starts a run from frame 0, or starts over: drops all state, and calls `start`. `start_data` is
// `start_size` bytes, or NULL for zeros. The first call ends the definitions and allocates all that
// the world will need; it fails on a bad definition or a lack of memory. Later calls cannot fail.
KW_API bool kw_world_start(kw_world *world, uint64_t seed, const void *start_data, kw_error *error);

// Runs one frame, with one input for each of `players`, or NULL for none. It allocates nothing.
KW_API void kw_world_step(kw_world *world, const kw_input *inputs);

// The world's copy of its descriptor, with defaults filled in.
KW_API const kw_world_desc *kw_world_get_desc(const kw_world *world);

// The rules that the world plays by now. A snapshot or replay brings its own, and the world follows
// those until its next start.
KW_API int32_t kw_world_rules(const kw_world *world);

KW_API kw_world_stats kw_world_get_stats(const kw_world *world);

// The descriptor's `user`, for drawing. It is not state: play must not depend on what may change.
KW_API void *kw_world_user(const kw_world *world);

// Steps finished since the start.
KW_API uint32_t kw_frame(const kw_world *world);

KW_API uint64_t kw_seed(const kw_world *world);

// What the run was started with: the difficulty, or a loaded hi-score. A replay stores it.
KW_API const void *kw_start_data(const kw_world *world);

// The game's own state, zeroed at the start.
KW_API void *kw_globals(kw_world *world);
KW_API const void *kw_globals_const(const kw_world *world);

// The random stream of play. In the callbacks of a `.looks` kind, that of looks.
KW_API kw_random *kw_rng(kw_world *world);

// A stream that play never depends on, to scatter decoration from any callback.
KW_API kw_random *kw_looks_rng(kw_world *world);

// The part of the world that is in view. It starts at (0, 0). See also <kowaza/camera.h>.
KW_API kw_rect kw_camera(const kw_world *world);
KW_API void kw_set_camera(kw_world *world, kw_vec2 top_left);

enum { KW_FOREVER = -1 };

// Stops the updates, waits, movement and contacts of the kinds on a clock, from the next step on,
// for `frames` steps or KW_FOREVER: a pause menu, or hit-stop. It never shortens a pause.
KW_API void kw_clock_pause(kw_world *world, int32_t clock, int32_t frames);

// Ends a pause, from the next step on.
KW_API void kw_clock_resume(kw_world *world, int32_t clock);

// Whether it will stand still on the next step.
KW_API bool kw_clock_is_paused(const kw_world *world, int32_t clock);

// The finished steps on which it ran.
KW_API uint32_t kw_clock_time(const kw_world *world, int32_t clock);

KW_END_DECLS

#endif
