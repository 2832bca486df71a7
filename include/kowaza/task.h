// Tasks: the things in a world that run code of their own.
// Spawning and killing are safe inside any callback.
#ifndef KOWAZA_TASK_H
#define KOWAZA_TASK_H

#include <kowaza/id.h>
#include <kowaza/shape.h>

KW_BEGIN_DECLS

// Bits: where solids stopped a bouncing, sliding or walking task in its last move.
typedef enum kw_blocked {
    KW_BLOCKED_BELOW = 1, // it stands on a floor
    KW_BLOCKED_ABOVE = 2,
    KW_BLOCKED_LEFT = 4,
    KW_BLOCKED_RIGHT = 8,
} kw_blocked;

// Private: what the macros of script.h and pattern.h keep in a task, or in a named script.
typedef struct kw_script_link_ {
    uint32_t callee; // the number of the frame that it waits for; 0 for none
    uint16_t line;   // of the KW_BEGIN that it last entered; 0 if that is not known
    bool is_named;
    uint8_t is_restored : 1, is_reported : 1;
} kw_script_link_;

// The world owns it. A pointer to one is valid until the step ends: keep its `id` instead.
// Change any member that is not marked "read only".
typedef struct kw_task {
    kw_vec2 pos;
    kw_vec2 vel;     // pixels a frame
    int32_t hp;      // the game's to use; the world never looks at it
    int32_t age;     // updates so far: 0 during the first
    int32_t kind;    // read only
    uint32_t group;  // starts as its kind's
    uint32_t hits;   // likewise
    int32_t wait;    // frames left in KW_WAIT
    uint16_t resume; // read only: where its script goes on
    uint8_t blocked; // read only: kw_blocked bits
    bool hidden;     // not drawn; it still updates and hits
    kw_id id;        // read only
    kw_id parent;    // read only
    kw_vec2 offset;  // from the parent, while attached; it flips and turns with the parent
    float angle;
    kw_vec2 scale; // of the sprite, never of the shape; starts as (1, 1)
    int32_t frame; // added to the frame of its kind's animation
    kw_flip flip;  // of the sprite and the shape
    kw_color tint; // all zeros for none
    float fade;    // from 0 (opaque) to 1 (invisible)
    kw_script_link_ script_;
} kw_task;

typedef struct kw_spawn_desc {
    kw_vec2 pos; // ignored when attached
    kw_vec2 vel;
    kw_id parent;  // the task runs after its parent, and dies with it
    bool attached; // it keeps at `offset` from its parent, and `vel` does not move it
    kw_vec2 offset;
    int32_t hp; // 0 means its kind's
    float angle;
    int32_t frame;
    kw_flip flip;
    kw_color tint;
    const void *state; // its kind's `state_size` bytes, copied; NULL means zeros
} kw_spawn_desc;

// What a `hit` callback is told, once a step for each thing that its task touches. Nothing is told
// to or about the dead, so when a hit ends both parties, let one callback kill both.
typedef struct kw_contact {
    kw_id other;    // a task or a bullet
    int32_t kind;   // the other's
    uint32_t group; // the other's
    kw_vec2 point;
    kw_vec2 normal; // of length 1, from the other towards this task
    float depth;    // of the overlap along the normal; 0 when a sweep came from outside
    float time;     // in this step's move, from 0 to 1; 1 for an overlap at its end
    bool began;     // the two were not in contact on the step before
    bool sensor;    // it was the kind's sensor that touched, not its shape
    uint32_t value; // of a bullet whose kind has `has_values`; otherwise 0
} kw_contact;

typedef enum kw_death {
    KW_DEATH_KILLED,
    KW_DEATH_PARENT_DIED,
    KW_DEATH_CULLED,
    KW_DEATH_TIMED_OUT,
    KW_DEATH_CLEARED,
} kw_death;

// Adds a task, which first updates on the next step; one spawned by an `update` already moves and
// hits in this one. `desc` may be NULL. The id is null when the parent is dead, or when the world
// is full, which kw_kind_get_stats counts.
KW_API kw_id kw_spawn(kw_world *world, int32_t kind, const kw_spawn_desc *desc);

// Kills a bullet, or a task and all that descend from it. They are out of play at once; the `die`
// callbacks run at the end of the step, parents first. A null or stale id is ignored.
KW_API void kw_kill(kw_world *world, kw_id id);

// NULL unless `id` names a living task.
KW_API kw_task *kw_task_get(kw_world *world, kw_id id);
KW_API const kw_task *kw_task_get_const(const kw_world *world, kw_id id);

// Whether a task or a bullet is alive. If so its position goes to `pos`, which may be NULL.
KW_API bool kw_locate(const kw_world *world, kw_id id, kw_vec2 *pos);

// Its kind's state struct. Asserts that the kind has a `state_size`.
KW_API void *kw_task_state(kw_task *task);
KW_API const void *kw_task_state_const(const kw_task *task);

// Moves a task, and what is attached to it, without sweeping the way there. Assigning to `pos`
// counts as movement: it is swept, stopped by solids, interpolated and trailed.
KW_API void kw_task_teleport(kw_world *world, kw_task *task, kw_vec2 pos);

// Lets an attached task move by its own velocity again. It stays a child.
KW_API void kw_task_detach(kw_task *task);

// Gives one task a shape of its own, which is not a mask, tiles or a path. NULL restores its
// kind's.
KW_API void kw_task_set_shape(kw_world *world, kw_task *task, const kw_shape *shape);

// The shape with which it hits now, flipped and turned, relative to `pos`. What the shape points
// at belongs to the world, and is valid until the next step.
KW_API kw_shape kw_task_shape(const kw_world *world, const kw_task *task);

// Gives it a flash, an outline or a palette, until the next call. They cannot affect play.
KW_API void kw_task_set_effects(kw_world *world, kw_task *task, kw_effects effects);

// Shows it in `color`, as far as the alpha says, until it is `frames` older: a flash on a hit.
KW_API void kw_task_flash(kw_world *world, kw_task *task, kw_color color, int32_t frames);

// The effects that it shows now. They are for drawing: play must not depend on them.
KW_API kw_effects kw_task_effects(const kw_world *world, const kw_task *task);

// The frame of its sheet that it shows now.
KW_API int32_t kw_task_frame(const kw_world *world, const kw_task *task);

// Where its last move began, for drawing between two steps.
KW_API kw_vec2 kw_task_previous_pos(const kw_task *task);

KW_END_DECLS

#endif
