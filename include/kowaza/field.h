// Attraction fields: a tractor beam, an item magnet, a black hole.
//
// With (dx, dy) the way to the centre and k = weights.x * dx * dx + weights.y * dy * dy, the pull
// points at the centre with the size strength / k, or strength / sqrt(k). Weights of (4, 2) pull
// harder from below than from the side. At the centre itself there is no pull.
#ifndef KOWAZA_FIELD_H
#define KOWAZA_FIELD_H

#include <kowaza/id.h>
#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef enum kw_falloff {
    KW_FALLOFF_SQUARE, // strength / k
    KW_FALLOFF_LINEAR, // strength / sqrt(k)
} kw_falloff;

typedef struct kw_field {
    kw_vec2 pos;     // the centre; with `follow`, its offset from that task
    kw_id follow;    // a task that it moves, pauses and ends with, and never pulls
    uint32_t groups; // of the tasks and swarms that it pulls
    float strength;  // below 0 it pushes; at 0 it is off
    kw_vec2 weights; // (0, 0) means (1, 1)
    kw_falloff falloff;
    float max_pull;   // pixels a frame; 0 means 1,000
    float range;      // pixels from the centre within which it pulls; 0 means no limit
    kw_rect area;     // likewise, relative to the centre; an empty one means no limit
    bool accelerates; // adds to velocity. Otherwise it adds to position, never past the centre
} kw_field;

// Adds a copy of `field`. The id is null when there is no room, which kw_world_get_stats counts.
KW_API kw_field_id kw_field_add(kw_world *world, const kw_field *field);

// The field, to change. NULL once it has ended. Valid until the step ends.
KW_API kw_field *kw_field_get(kw_world *world, kw_field_id id);

// A null or stale id is ignored.
KW_API void kw_field_remove(kw_world *world, kw_field_id id);

KW_END_DECLS

#endif
