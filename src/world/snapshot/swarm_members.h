// The stored layout of a volley.
#ifndef KOWAZA_WORLD_SNAPSHOT_SWARM_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_SWARM_MEMBERS_H

#include "world/snapshot/members.h"
#include "world/swarm/swarm.h"

static const kwi_member kwi_volley_members[] = {
    KWI_BYTES_MEMBER(kwi_volley, "id", volley.id),
    KWI_BYTES_MEMBER(kwi_volley, "count", emitted),
    KWI_BYTES_MEMBER(kwi_volley, "age", volley.age),
    KWI_BYTES_MEMBER(kwi_volley, "lifetime", volley.lifetime),
    KWI_FLOATS_MEMBER(kwi_volley, "time_scale", volley.time_scale),
    KWI_FLOATS_MEMBER(kwi_volley, "accel", volley.steering.accel),
    KWI_FLOATS_MEMBER(kwi_volley, "drag", volley.steering.drag),
    KWI_FLOATS_MEMBER(kwi_volley, "turn", volley.steering.turn),
    KWI_FLOATS_MEMBER(kwi_volley, "attraction", volley.steering.attraction),
    KWI_FLOATS_MEMBER(kwi_volley, "target", volley.steering.target),
    KWI_BYTES_MEMBER(kwi_volley, "follow", volley.steering.follow),
    KWI_FLOATS_MEMBER(kwi_volley, "thrust", volley.steering.thrust),
    KWI_FLOATS_MEMBER(kwi_volley, "min_speed", volley.steering.min_speed),
    KWI_FLOATS_MEMBER(kwi_volley, "max_speed", volley.steering.max_speed),
    KWI_BYTES_MEMBER(kwi_volley, "frame", volley.frame),
    KWI_APPEARANCE_MEMBER(kwi_volley, "tint", volley.tint, KWI_MEMBER_BYTES, 0),
    KWI_APPEARANCE_MEMBER(kwi_volley, "scale", volley.scale, KWI_MEMBER_FLOATS, 0),
};

#endif
