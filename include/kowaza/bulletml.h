// BulletML, the XML language for bullet patterns. A file is a definition, and runs on any task.
//
//     kw_define_bulletml(world, FLOWER, &(kw_bulletml_desc){.vfs = kw_app_vfs(app),
//                        .file = "flower.xml", .kind = ORB, .target = PLAYER});
//
//     kw_bulletml_start(world, boss, FLOWER, &(kw_bulletml_start_desc){.rank = 0.5});
//     KW_UNTIL(boss, !kw_bulletml_is_running(world, boss));
//
// kw_define_bulletml is in kowaza::data. docs/bulletml.md gives the language and its limits.
#ifndef KOWAZA_BULLETML_H
#define KOWAZA_BULLETML_H

#include <kowaza/error.h>
#include <kowaza/task.h>

KW_BEGIN_DECLS

typedef struct kw_vfs kw_vfs;

enum { KW_MAX_BULLETML_PATTERNS = 1024 };

// Fires each <bullet> that has this label as a swarm kind of its own.
typedef struct kw_bulletml_label {
    const char *label;
    int32_t kind;
} kw_bulletml_label;

// A bullet that a pattern has just fired, in BulletML's own units.
typedef struct kw_bulletml_shot {
    kw_id bullet;
    const char *label; // NULL when it has none
    kw_vec2 pos;
    float direction; // degrees from 0 to 360, clockwise from straight up
    float speed;     // before `scale`; it may be 0 or below
} kw_bulletml_shot;

typedef struct kw_bulletml_desc {
    const char *file; // its name in `vfs`; with `bytes`, only its name in messages
    kw_vfs *vfs;
    const void *bytes; // the file's contents, in place of `vfs`
    size_t size;

    int32_t kind;                    // the swarm kind of every bullet that `labels` does not list
    const kw_bulletml_label *labels; // those that the file does not have are ignored
    size_t label_count;
    uint32_t target; // groups: shots aim at the nearest task in them, or straight down
    float scale;     // pixels a frame for a speed of 1; 0 means 1

    // Hears of each bullet in the step that fires it, before contacts. May be NULL.
    void (*fired)(kw_world *world, const kw_bulletml_shot *shot);
    // Gives every $rand one value, to compare runs. NULL draws each from the world's stream.
    const double *fixed_rand;
} kw_bulletml_desc;

// Defines the pattern with that number, which is the game's to choose, below
// KW_MAX_BULLETML_PATTERNS. Define its kinds first. A bad file makes kw_world_start fail, with the
// file's name, the line and the cause.
KW_API void kw_define_bulletml(kw_world *world, int32_t pattern, const kw_bulletml_desc *desc);

typedef struct kw_bulletml_start_desc {
    double rank; // the value of $rank, usually from 0 to 1
    float turn;  // radians, clockwise: the task's first direction is this far from straight down
    bool stays;  // the pattern leaves the task's `vel` alone, even if it changes speed or direction
} kw_bulletml_start_desc;

// Runs a pattern's top actions on a task, in place of any pattern that it was running. They first
// run after this step's updates, or else after the next step's. `desc` may be NULL. False when the
// world's `bulletml_capacity` is used up, or the task is dead. The task must not be `.looks`.
KW_API bool kw_bulletml_start(kw_world *world, const kw_task *task, int32_t pattern,
                              const kw_bulletml_start_desc *desc);

// Stops a task's pattern, if it has one. The bullets that it has fired go on with their actions.
KW_API void kw_bulletml_stop(kw_world *world, const kw_task *task);

// False once all its top actions have ended, or one has met <vanish>. The task itself lives on.
KW_API bool kw_bulletml_is_running(const kw_world *world, const kw_task *task);

// Counted since the world was created. They are not state: play must not depend on them.
typedef struct kw_bulletml_stats {
    uint64_t refused;    // starts, and bullets with actions, for lack of `bulletml_capacity`
    uint64_t stopped;    // scripts that passed a limit as they ran, and were made to vanish
    kw_error first_stop; // the file, the line and the cause for the first of those
} kw_bulletml_stats;

KW_API kw_bulletml_stats kw_bulletml_get_stats(const kw_world *world);

KW_END_DECLS

#endif
