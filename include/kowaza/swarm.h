// Swarms: bullets, sparks and pick-ups, stored as columns and moved by vector kernels.
#ifndef KOWAZA_SWARM_H
#define KOWAZA_SWARM_H

#include <kowaza/id.h>
#include <kowaza/shape.h>

KW_BEGIN_DECLS

// How a volley's velocities change on each step. The zero value flies straight.
//
//     v = accel + (1 - drag) * rotate(v, turn) + attraction * (target - pos)
//
// Then `thrust` is added to the speed, which is kept within its limits.
typedef struct kw_steering {
    kw_vec2 accel;    // pixels a frame, each frame: gravity or wind
    float drag;       // the share of its velocity that it loses; below 0, that it gains
    float turn;       // radians a frame
    float attraction; // try 0.002, with a `max_speed`
    kw_vec2 target;
    kw_id follow;    // a task whose position becomes `target`, for as long as it lives
    float thrust;    // along the heading; below 0 it brakes, but never reverses
    float min_speed; // pixels a frame
    float max_speed; // 0 means no limit
    float homing;    // before all that, it turns towards `target` by at most this many radians
} kw_steering;

typedef struct kw_emit_desc {
    kw_vec2 pos;
    int32_t count;    // directions; 0 means 1
    float angle;      // of the first bullet of a ring, or of the middle of a fan
    bool ring;        // spreads the directions evenly over a whole turn
    float spread;     // or over this angle, from the first to the last: a fan
    float speed;      // pixels a frame
    int32_t rows;     // bullets in each direction; 0 means 1
    float speed_step; // added to the speed from one row to the next
    float radius;     // each starts this far along its way
    kw_vec2 vel;      // added to each velocity: the shooter's own

    // Each bullet is off by a random amount, up to this much either way.
    float angle_jitter;
    float speed_jitter;
    kw_vec2 pos_jitter;

    kw_steering steering;
    int32_t lifetime; // frames; 0 means its kind's

    int32_t frame; // added to the frame of its kind's animation
    kw_color tint; // all zeros for none
    float scale;   // of the sprite, never of the shape; 0 means 1
    float spin;    // radians a frame, of the sprite, never of the shape

    int32_t then;   // a timeline that the bullets follow; 0 for none. See kw_define_timeline
    uint32_t value; // the game's own, for a kind with `has_values`

    kw_effects effects;
} kw_emit_desc;

// What the bullets of one kw_emit share. Change any member that is not marked "read only".
typedef struct kw_volley {
    kw_volley_id id; // read only
    int32_t kind;    // read only
    int32_t age;     // steps of its clock so far
    int32_t lifetime;
    float time_scale; // of its own motion, not of fields or age: 1 at first; 0 stands still
    kw_steering steering;
    int32_t frame;
    kw_color tint;
    float scale;
    float spin;
    kw_effects effects;
} kw_volley;

// A run of living bullets of one volley. The columns are the world's own, and are valid until
// the step ends. Bullet i is at (x[i], y[i]).
typedef struct kw_bullets {
    int32_t count;
    float *x, *y;
    float *vx, *vy;
    kw_id first; // see kw_bullet_id
    const kw_volley *volley;
    uint32_t *values; // NULL unless the kind has `has_values`
} kw_bullets;

// The same for drawing. Where one run ends and the next starts may change with a restore.
typedef struct kw_bullets_const {
    int32_t count;
    const float *x, *y;
    const float *vx, *vy;
    float time_scale; // the volley's, or 0 while they are frozen or their clock is paused
    const kw_volley *volley;
    const uint32_t *values;
    bool reversed; // a timeline gave them a speed below 0, so they face against their velocity
} kw_bullets_const;

// Emits one volley. What finds no room is left out, and kw_kind_get_stats counts it.
KW_API kw_volley_id kw_emit(kw_world *world, int32_t kind, const kw_emit_desc *desc);

// NULL once all its bullets are gone. Valid until the step ends.
KW_API kw_volley *kw_volley_get(kw_world *world, kw_volley_id id);

// The id of bullet `index` of a run.
KW_API kw_id kw_bullet_id(const kw_bullets *bullets, int32_t index);

// A run of the one bullet that `id` names. False unless it is alive.
KW_API bool kw_bullet_get(kw_world *world, kw_id id, kw_bullets *bullet);

// The shape with which a bullet of `volley` hits when it moves at `vel`, relative to its position.
KW_API kw_shape kw_bullet_shape(const kw_world *world, const kw_volley *volley, kw_vec2 vel);

KW_END_DECLS

#endif
