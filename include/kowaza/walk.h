// Walking: for a task whose kind has KW_MOTION_WALKING. Each call asserts that it has.
//
// Set `vel.x`, add gravity to `vel.y`, and jump by making that negative. On the ground the task
// covers `vel.x` pixels across in each frame, whatever the slope, and has KW_BLOCKED_BELOW.
#ifndef KOWAZA_WALK_H
#define KOWAZA_WALK_H

#include <kowaza/task.h>

KW_BEGIN_DECLS

// What a walker stood on at the end of its last move. All zeros in the air.
typedef struct kw_ground {
    kw_id task;     // it may have died since
    kw_vec2 normal; // of length 1; (0, -1) on level ground
} kw_ground;

KW_API kw_ground kw_walker_ground(const kw_world *world, const kw_task *task);

// In its next move, the walker drops through the one-way platform that it stands on. Nothing
// happens if it is in the air, or stands partly on something solid.
KW_API void kw_walker_drop(kw_world *world, kw_task *task);

KW_END_DECLS

#endif
