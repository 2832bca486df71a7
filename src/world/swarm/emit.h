// Adding bullets to a swarm. Most of this is inline, since an emit of one bullet does little else.
#ifndef KOWAZA_WORLD_SWARM_EMIT_H
#define KOWAZA_WORLD_SWARM_EMIT_H

#include "world/swarm/swarm.h"
#include "world/task/pool.h"

// The volley that new bullets go into. It is started with the first bullet that finds room, and can
// grow for as long as it is its swarm's newest.
typedef struct kwi_destination {
    kwi_kind *kind;
    kwi_volley *volley; // NULL until it is started
    kw_volley values;   // with its age
} kwi_destination;

static inline kwi_destination kwi_destination_of_emit(const kw_world *world, kwi_kind *kind,
                                                      const kw_emit_desc *desc) {
    kwi_destination to = {
        .kind = kind,
        .values = {.lifetime = desc->lifetime > 0 ? desc->lifetime : kind->desc.lifetime,
                   .time_scale = 1,
                   .steering = desc->steering,
                   .frame = desc->frame,
                   .tint = desc->tint,
                   .scale = desc->scale != 0 ? desc->scale : 1,
                   .spin = desc->spin,
                   .effects = desc->effects},
    };
    if (!kw_id_is_null(desc->steering.follow) && kwi_volleys_follow_at_once(world)) {
        // Older volleys have this same target, so the new one can share their style.
        const kwi_record *followed = kwi_tasks_find(world->tasks, desc->steering.follow);
        to.values.steering.target = followed ? followed->settled : desc->steering.target;
    }
    return to;
}

KWI_INLINE void kwi_destination_start(kw_world *world, kwi_destination *to) {
    kwi_swarm *swarm = to->kind->swarm;
    const uint32_t count = swarm->volley_count;
    const uint32_t style = kwi_styles_take(
        &swarm->styles, &to->values, count > 0 ? swarm->volleys[count - 1].style : KWI_NO_STYLE);
    swarm->stamps[count - swarm->settled_volleys] = ++world->volleys_started;
    to->volley = kwi_volley_append(swarm, swarm->serial, style, to->values.age);
}

// How many of `wanted` bullets fit. It counts the rest, and starts the volley if need be.
KWI_INLINE uint32_t kwi_destination_claim(kw_world *world, kwi_destination *to, uint64_t wanted) {
    kwi_kind *kind = to->kind;
    kwi_swarm *swarm = kind->swarm;
    uint32_t room = (uint32_t)kind->desc.capacity - swarm->claimed;
    const bool may_be_full = swarm->volley_count >= (uint32_t)kwi_kind_volley_capacity(world, kind);
    if (room > 0 && !to->volley && may_be_full && kwi_swarm_volleys_are_full(world, swarm)) {
        kind->stats.refused_volleys++;
        room = 0;
    }
    const uint32_t granted = wanted < room ? (uint32_t)wanted : room;
    kind->stats.refused += wanted - granted;
    if (granted > 0 && !to->volley) {
        kwi_destination_start(world, to);
    }
    return granted;
}

// Brings to life the rows that were filled in after the swarm's last.
static inline void kwi_volley_take_rows(kwi_swarm *swarm, kwi_volley *volley, uint32_t count) {
    kwi_bitset_fill(swarm->alive, swarm->rows, swarm->rows + count, true);
    swarm->rows += count;
    swarm->alive_count += count;
    swarm->claimed += count;
    swarm->serial += count;
    volley->emitted += count;
    swarm->volleys[swarm->volley_count].begin = swarm->rows;
}

// Null if the volley was never started.
static inline kw_volley_id kwi_destination_id(const kwi_destination *to) {
    const kw_id none = {0, 0};
    return (kw_volley_id){to->volley ? kwi_bullet_id(to->kind->swarm->kind, to->volley->serial)
                                     : none};
}

// Puts the volley, if it was started, on a timeline. Call it after the last bullet is added.
static inline void kwi_destination_finish(const kw_world *world, const kwi_destination *to,
                                          kwi_moment next) {
    if (to->volley && next.track != 0) {
        const uint32_t index = kwi_volley_index(to->kind->swarm, to->volley);
        kwi_progress_set(world, to->kind->swarm, index, index + 1, next);
    }
}

// Where the bullets of an emit start. It asserts that the timeline is defined.
kwi_moment kwi_first_moment(const kw_world *world, const kw_emit_desc *desc);

// Adds the bullets that `desc` emits.
void kwi_emit_to(kw_world *world, const kw_emit_desc *desc, kwi_destination *to);

#endif
