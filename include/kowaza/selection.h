// Finding tasks and bullets, and acting on many at once.
//
//     kw_selection enemies = kw_in_groups(ENEMIES);
//     for (kw_task *enemy; (enemy = kw_next_task(world, &enemies));) { ... }
//
//     kw_convert(world, kw_in_area(BULLETS, kw_circle(120), ship->pos), COIN, NULL);
//
// A query costs little however many tasks there are. It sees a direct write to `pos` or `group` at
// once, unless the pointer is an old one: see "When a query sees a write" in docs/world.md.
#ifndef KOWAZA_SELECTION_H
#define KOWAZA_SELECTION_H

#include <kowaza/swarm.h>
#include <kowaza/task.h>

KW_BEGIN_DECLS

// Which things are meant, and how far a loop over them has come. Its members are private.
// It holds within one callback, or between two steps.
typedef struct kw_selection {
    uint32_t by;
    uint32_t groups;
    int32_t kind;
    kw_volley_id volley;
    kw_shape area;
    kw_vec2 area_pos;
    uint32_t cursor[8];
} kw_selection;

KW_API kw_selection kw_everything(void);
KW_API kw_selection kw_in_groups(uint32_t groups); // in any of them
KW_API kw_selection kw_of_kind(int32_t kind);
KW_API kw_selection kw_in_volley(kw_volley_id volley);

// Those of `groups` whose shape overlaps `area` at `pos`. One with no shape counts as a point.
KW_API kw_selection kw_in_area(uint32_t groups, kw_shape area, kw_vec2 pos);

// The next living task, in running order; those that were just spawned may come last. NULL at the
// end. A loop may spawn and kill; it does not meet what it spawned itself.
KW_API kw_task *kw_next_task(kw_world *world, kw_selection *selection);
KW_API const kw_task *kw_next_task_const(const kw_world *world, kw_selection *selection);

// The next run of bullets, by kind and then oldest first. False at the end. A loop may emit
// and kill; it does not meet what it emitted itself.
KW_API bool kw_next_bullets(kw_world *world, kw_selection *selection, kw_bullets *bullets);
KW_API bool kw_next_bullets_const(const kw_world *world, kw_selection *selection,
                                  kw_bullets_const *bullets);

// How many tasks and bullets there are. A selection takes in `.looks` kinds too, so count for play
// by a kind, or by groups that hold no decoration.
KW_API int32_t kw_count(const kw_world *world, kw_selection selection);

// Kills bullets, and tasks with their children, all as KW_DEATH_CLEARED.
KW_API void kw_clear(kw_world *world, kw_selection selection);

// Turns bullets into another kind, a swarm or a task, where they are. `desc` is what each one
// emits, with its `pos` as an offset; a task takes its `vel`, `frame` and `tint`. With NULL each
// becomes one thing with the same velocity. Returns how many bullets were converted. Those that are
// of `kind` already are left alone, and so is decoration unless `kind` is `.looks` too.
KW_API int32_t kw_convert(kw_world *world, kw_selection selection, int32_t kind,
                          const kw_emit_desc *desc);

typedef struct kw_convert_desc {
    const kw_emit_desc *emit; // as the `desc` of kw_convert
    bool relative;            // its `angle` is added to each bullet's heading
    bool keep_look;           // frame, tint, scale, spin and age; no `cancel_effect` is left
    bool keep_steering;       // and time scale
    bool keep_graze;          // a sensor that has touched the old bullet ignores the new ones
} kw_convert_desc;

// kw_convert with options. Returns the volley of the new bullets, or a null id if there are none.
// With `keep_look` or `keep_steering` each old volley gives a new one, and it returns the first.
KW_API kw_volley_id kw_convert_with(kw_world *world, kw_selection selection, int32_t kind,
                                    const kw_convert_desc *desc);

// Stops bullets, or lets them go on. They keep their velocity, and still hit.
KW_API void kw_freeze(kw_world *world, kw_selection selection, bool frozen);

// Turns each bullet towards `target`. A `speed` of 0 keeps each one's own.
KW_API void kw_reaim(kw_world *world, kw_selection selection, kw_vec2 target, float speed);

// The task of `groups` whose position is nearest, or a null id. Ties go to the one that runs first.
KW_API kw_id kw_nearest(const kw_world *world, kw_vec2 pos, uint32_t groups);

// The angle from `pos` to the nearest task of `groups`. Straight down when there is none.
KW_API float kw_aim(const kw_world *world, kw_vec2 pos, uint32_t groups);

// Moves `shape` (kw_point() for a ray) from `pos` by `delta`, and gives its first contact with a
// task or terrain of `groups` in `contact`, which may be NULL. False when the way is clear.
KW_API bool kw_cast(const kw_world *world, uint32_t groups, kw_shape shape, kw_vec2 pos,
                    kw_vec2 delta, kw_contact *contact);

KW_END_DECLS

#endif
