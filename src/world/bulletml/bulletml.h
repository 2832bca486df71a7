// The BulletML runner: the patterns of a world, and the scripts that are running them.
//
// A script is one top action on a task, or the actions of one bullet. The bullet itself is an
// ordinary row of its swarm, which the kernels move; its script only writes a new velocity now and
// then. A script that waits is asleep, and costs one comparison a step. Nothing tells it that its
// bullet has died: that is found out when it wakes, or when its place is needed. So nothing that a
// game can see may depend on which dead scripts are still kept, or on where a script is kept.
#ifndef KOWAZA_WORLD_BULLETML_BULLETML_H
#define KOWAZA_WORLD_BULLETML_BULLETML_H

#include "base/series.h"
#include "world/bulletml/define.h"
#include "world/swarm/swarm.h"
#include "world/task/pool.h"

enum { KWI_HALF_TURN_DEGREES = 180, KWI_TURN_DEGREES = 360 };

typedef struct kwi_bulletml_pattern {
    kwi_bulletml_program program; // without commands when no pattern has this number
    const uint16_t *kinds;        // by command: the kind that a fire makes
    uint32_t target;
    float scale;
    void (*fired)(kw_world *world, const kw_bulletml_shot *shot);
    bool has_fixed_rand;
    double fixed_rand;
    uint64_t hash; // of all that can change play
} kwi_bulletml_pattern;

// What a script can change of its task or bullet, in BulletML's units.
typedef enum kwi_bulletml_quantity {
    KWI_QUANTITY_DIRECTION, // from 0 up to 360
    KWI_QUANTITY_SPEED,
    KWI_QUANTITY_ACCEL_X, // the separate velocity that <accel> changes
    KWI_QUANTITY_ACCEL_Y,
    KWI_QUANTITY_COUNT,
} kwi_bulletml_quantity;

typedef struct kwi_bulletml_change {
    double goal, step;
    int32_t frames_left;
} kwi_bulletml_change;

// The task or bullet that scripts run on.
typedef struct kwi_bulletml_actor {
    kw_id id; // null in a script that is free, or is not its actor's first
    double rank;
    double motion[KWI_QUANTITY_COUNT];
    kw_vec2 vel; // that a bullet was last given, to notice when the game changes it
    uint16_t pattern;
    bool stays;
    bool knows_heading;
    kw_vec2 heading; // the direction, as a vector of length 1

    // Not state: a bullet's row, and its swarm's `packings` when that was found.
    uint32_t row, packings;
} kwi_bulletml_actor;

typedef struct kwi_bulletml_script {
    kwi_bulletml_actor actor; // a task's scripts all use that of the first
    uint32_t next;            // of the same task, or of the free scripts; or KWI_BULLETML_NONE
    uint32_t address;         // of its next command
    int32_t wait;             // runs until that command is due; below 0 when it is overdue
    uint8_t changing;         // a bit for each quantity whose change is running
    bool has_last_direction, has_last_speed;
    kw_vec2 rotation; // the cosine and sine of one frame of the running change of direction
    double last_direction, last_speed; // what `sequence` adds to
    kwi_bulletml_change changes[KWI_QUANTITY_COUNT];
    double *slots; // kept apart, so that scripts lie close together
} kwi_bulletml_script;

// Actors' first scripts, oldest first. KWI_BULLETML_NONE marks a gap.
typedef struct kwi_bulletml_list {
    uint32_t *scripts;
    uint32_t *wakes; // the tick at which each bullet's script next runs
    uint32_t count, gaps;
    uint32_t tick; // steps of its kind's clock; it may wrap round
} kwi_bulletml_list;

// A bullet that has been fired in this step. It joins its swarm after the swarm has moved.
typedef struct kwi_bulletml_pending {
    kw_vec2 pos;
    float direction, speed;
    uint32_t script; // or KWI_BULLETML_NONE
    uint16_t pattern;
    const char *label;
} kwi_bulletml_pending;

// A kind that some pattern fires.
typedef struct kwi_bulletml_kind {
    kwi_kind *kind;
    kwi_bulletml_list list;
    kwi_bulletml_pending *pending;
    uint32_t pending_count;
    uint64_t first_serial; // of those bullets, once they have joined the swarm
} kwi_bulletml_kind;

typedef struct kwi_bulletml {
    // Definitions
    kwi_bulletml_pattern patterns[KW_MAX_BULLETML_PATTERNS];
    uint16_t kind_places[KW_MAX_KINDS]; // a kind's place in `kinds` plus 1, or 0
    kwi_bulletml_kind *kinds;           // in order of kind
    uint32_t kind_count;
    bool has_callbacks;

    // State
    kwi_bulletml_script *scripts;
    double *slots;
    size_t slots_each;
    uint32_t capacity, in_use;
    uint32_t ever_used; // the scripts from here on have not been touched
    uint32_t first_free;
    kwi_bulletml_list tasks;
    uint32_t *task_scripts; // by a task's slot; right only if that script's actor is the task

    // Neither: results, and room to work in
    kw_bulletml_stats stats;
    int32_t operations_left; // in this step
    bool has_fired;          // in this step
    bool dropped_dead;       // in this step
    double arguments[KWI_BULLETML_MAX_PARAMETERS];
    kw_vec2 *targets; // where the tasks of `target_groups` are in this step
    uint32_t target_count, target_groups;
} kwi_bulletml;

static inline kwi_bulletml_script *kwi_bulletml_script_at(const kwi_bulletml *all, uint32_t index) {
    return &all->scripts[index];
}

// What a step calls, in a world that has patterns

// Runs the scripts that are due. Call it after the updates, and before anything moves.
void kwi_bulletml_run(kw_world *world);

// Puts this step's shots into their swarms. Call it after the swarms have moved.
void kwi_bulletml_emit(kw_world *world);

// Storage. The first three do nothing in a world without patterns.

bool kwi_bulletml_create(kw_world *world); // false when out of memory
void kwi_bulletml_destroy(kw_world *world);
void kwi_bulletml_empty(kw_world *world);

// A script that starts at `address`, with its slots cleared and no actor. There must be room.
uint32_t kwi_bulletml_take_script(kwi_bulletml *all, const kwi_bulletml_program *program,
                                  uint32_t address);

// Frees a script, and those that follow it by `next`.
void kwi_bulletml_free_scripts(kwi_bulletml *all, uint32_t first);

// Adds an actor's first script to a list, to run in `steps` steps.
void kwi_bulletml_enlist(const kwi_bulletml *all, kwi_bulletml_list *list, uint32_t script,
                         uint32_t steps);

// Frees the scripts at one place in a list, and leaves a gap there.
void kwi_bulletml_remove(kwi_bulletml *all, kwi_bulletml_list *list, uint32_t place);
void kwi_bulletml_close_gaps(kwi_bulletml_list *list);

// Frees the scripts of all dead tasks and bullets.
void kwi_bulletml_drop_dead(const kw_world *world);

// Looks for an actor's bullet by its id. False when it is dead.
bool kwi_bulletml_find_row(const kw_world *world, kwi_bulletml_actor *actor);

// Whether an actor's bullet is alive. If so, the actor's `row` is right.
static inline bool kwi_bulletml_locate(const kw_world *world, const kwi_swarm *swarm,
                                       kwi_bulletml_actor *actor) {
    return actor->packings == swarm->packings ? kwi_bitset_has(swarm->alive, actor->row)
                                              : kwi_bulletml_find_row(world, actor);
}

// Makes a chain of scripts, whose actor is a task, that task's pattern. There must be room.
void kwi_bulletml_attach(kwi_bulletml *all, uint32_t first);

// Running

// One frame of one actor.
typedef struct kwi_bulletml_turn {
    kw_world *world;
    kwi_bulletml *all;
    const kwi_bulletml_pattern *pattern;
    kwi_bulletml_actor *actor;
    kw_vec2 pos;
    bool vanished;
    bool knows_aim;
    double aim;
} kwi_bulletml_turn;

// Runs a script's commands until one waits.
void kwi_bulletml_interpret(kwi_bulletml_turn *turn, kwi_bulletml_script *script);

// The direction from the actor to its target.
double kwi_bulletml_aim(kwi_bulletml_turn *turn);

// Fires the bullet of a fire command, with the script's last direction and speed.
void kwi_bulletml_fire(const kwi_bulletml_turn *turn, const kwi_bulletml_script *script,
                       const kwi_bulletml_command *fire);

// The same direction, from 0 up to but not including 360.
static inline double kwi_bulletml_wrap(double degrees) {
    if (degrees >= 0 && degrees < KWI_TURN_DEGREES) {
        return degrees;
    }
    const double nearby =
        fabs(degrees) < 2 * KWI_TURN_DEGREES ? degrees : fmod(degrees, KWI_TURN_DEGREES);
    double wrapped = nearby < -KWI_TURN_DEGREES ? nearby + KWI_TURN_DEGREES : nearby;
    wrapped = wrapped < 0 ? wrapped + KWI_TURN_DEGREES : wrapped;
    return wrapped >= KWI_TURN_DEGREES ? wrapped - KWI_TURN_DEGREES : wrapped;
}

// The world's angles are radians from the right, and BulletML's are degrees from straight up.
static inline double kwi_bulletml_radians(double degrees) {
    return (degrees - KWI_HALF_TURN_DEGREES / 2.0) * (KWI_PI / KWI_HALF_TURN_DEGREES);
}

// The direction of a finite vector. That of the zero vector is straight down.
double kwi_bulletml_direction_of(kw_vec2 way);

#endif
