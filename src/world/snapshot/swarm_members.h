// The stored layout of a volley.
#ifndef KOWAZA_WORLD_SNAPSHOT_SWARM_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_SWARM_MEMBERS_H

#include "world/snapshot/members.h"
#include "world/swarm/swarm.h"

// A volley, but for its style. Every member is an integer, and there is no padding.
typedef struct kwi_stored_volley {
    kw_id first;
    uint32_t emitted;
    int32_t age;
    uint32_t alive; // with KWI_STYLE_FOLLOWS
} kwi_stored_volley;

// Rules 1 store a style with every volley, before `alive`. Later rules store one after each volley
// that has this bit, and the others have the style of the volley before them.
#define KWI_STYLE_FOLLOWS 0x80000000U

static const kwi_stored_member kwi_volley_members[] = {
    KWI_BYTES_MEMBER(kwi_stored_volley, "id", first),
    KWI_BYTES_MEMBER(kwi_stored_volley, "count", emitted),
    KWI_BYTES_MEMBER(kwi_stored_volley, "age", age),
};

static const kwi_stored_member kwi_style_members[] = {
    KWI_BYTES_MEMBER(kw_volley, "lifetime", lifetime),
    KWI_FLOATS_MEMBER(kw_volley, "time_scale", time_scale),
    KWI_FLOATS_MEMBER(kw_volley, "accel", steering.accel),
    KWI_FLOATS_MEMBER(kw_volley, "drag", steering.drag),
    KWI_FLOATS_MEMBER(kw_volley, "turn", steering.turn),
    KWI_FLOATS_MEMBER(kw_volley, "attraction", steering.attraction),
    KWI_FLOATS_MEMBER(kw_volley, "target", steering.target),
    KWI_BYTES_MEMBER(kw_volley, "follow", steering.follow),
    KWI_FLOATS_MEMBER(kw_volley, "thrust", steering.thrust),
    KWI_FLOATS_MEMBER(kw_volley, "min_speed", steering.min_speed),
    KWI_FLOATS_MEMBER(kw_volley, "max_speed", steering.max_speed),
    KWI_BYTES_MEMBER(kw_volley, "frame", frame),
    KWI_APPEARANCE_MEMBER(kw_volley, "tint", tint, KWI_MEMBER_BYTES, 0),
    KWI_APPEARANCE_MEMBER(kw_volley, "scale", scale, KWI_MEMBER_FLOATS, 0),
};

// These follow each style, from rules 2 on.
static const kwi_stored_member kwi_later_style_members[] = {
    KWI_FLOATS_MEMBER(kw_volley, "homing", steering.homing),
    KWI_APPEARANCE_MEMBER(kw_volley, "spin", spin, KWI_MEMBER_FLOATS, 0),
};

_Static_assert(sizeof(kwi_moment) == 8, "a moment has no padding");

// These follow the volleys, from rules 2 on.
static const kwi_stored_member kwi_swarm_members[] = {
    KWI_BITS_MEMBER(kwi_swarm, "whether it holds bullets at rest", holds_resting, 1),
};

#endif
