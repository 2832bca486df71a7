// Running changes of direction, speed and acceleration, and the velocity that they come to. This is
// inline, since it runs for each changing bullet in each step.
#ifndef KOWAZA_WORLD_BULLETML_CHANGES_H
#define KOWAZA_WORLD_BULLETML_CHANGES_H

#include "world/bulletml/bulletml.h"

// A turning bullet's heading is rotated a frame at a time, which is much quicker than a sine. It is
// worked out afresh this often, and in a turn's last frame, so that rounding cannot pile up.
enum { KWI_FRAMES_BETWEEN_SINES = 16 };

// False when that change is not running.
KWI_INLINE bool kwi_bulletml_advance_change(kwi_bulletml_script *script, kwi_bulletml_actor *actor,
                                            kwi_bulletml_quantity quantity) {
    if ((script->changing >> quantity & 1) == 0) {
        return false;
    }
    kwi_bulletml_change *change = &script->changes[quantity];
    change->frames_left--;
    actor->motion[quantity] = change->goal - change->step * change->frames_left;
    if (change->frames_left == 0) {
        script->changing ^= (uint8_t)(1U << quantity);
    }
    return true;
}

// Moves each running change on by a frame. False when none was running. Several scripts can turn
// one task, so only a script that is `alone` on its actor may rotate the heading.
KWI_INLINE bool kwi_bulletml_advance_changes(kwi_bulletml_script *script, kwi_bulletml_actor *actor,
                                             bool alone) {
    if (script->changing == 0) {
        return false;
    }
    if (kwi_bulletml_advance_change(script, actor, KWI_QUANTITY_DIRECTION)) {
        double *direction = &actor->motion[KWI_QUANTITY_DIRECTION];
        *direction = kwi_bulletml_wrap(*direction);
        const uint32_t left = (uint32_t)script->changes[KWI_QUANTITY_DIRECTION].frames_left;
        const kw_vec2 from = actor->heading;
        const kw_vec2 by = script->rotation;
        actor->heading = kw_vec(from.x * by.x - from.y * by.y, from.x * by.y + from.y * by.x);
        actor->knows_heading &= alone && left % KWI_FRAMES_BETWEEN_SINES != 0;
    }
    kwi_bulletml_advance_change(script, actor, KWI_QUANTITY_SPEED);
    kwi_bulletml_advance_change(script, actor, KWI_QUANTITY_ACCEL_X);
    kwi_bulletml_advance_change(script, actor, KWI_QUANTITY_ACCEL_Y);
    return true;
}

KWI_INLINE kw_vec2 kwi_bulletml_velocity_of(kwi_bulletml_actor *actor, float scale) {
    const double *motion = actor->motion;
    if (!actor->knows_heading) {
        actor->heading = kwi_unit_vector(kwi_bulletml_radians(motion[KWI_QUANTITY_DIRECTION]));
        actor->knows_heading = true;
    }
    const kw_vec2 own = kw_vec_scale(actor->heading, (float)motion[KWI_QUANTITY_SPEED]);
    const kw_vec2 added =
        kw_vec((float)motion[KWI_QUANTITY_ACCEL_X], (float)motion[KWI_QUANTITY_ACCEL_Y]);
    return kw_vec_scale(kw_vec_add(own, added), scale);
}

#endif
