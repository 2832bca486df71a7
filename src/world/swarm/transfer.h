// Bullets that come from other bullets.
#ifndef KOWAZA_WORLD_SWARM_TRANSFER_H
#define KOWAZA_WORLD_SWARM_TRANSFER_H

#include "world/swarm/emit.h"

// Nothing that comes from decoration may enter play.
static inline bool kwi_may_come_from(const kw_world *world, const kwi_swarm *from, int32_t kind) {
    return !world->kinds[from->kind].desc.looks || world->kinds[kind].desc.looks;
}

// The lifetime of a volley of that age which has `frames` left to live.
static inline int32_t kwi_lifetime_from(int32_t age, int32_t frames) {
    const int64_t lifetime = (int64_t)age + frames;
    return lifetime > INT32_MAX ? INT32_MAX : (int32_t)lifetime;
}

// A volley's values and age, for bullets of it that go on as `kind`. Another kind's lifetime counts
// from now.
kw_volley kwi_volley_inherited(const kw_world *world, const kwi_swarm *from,
                               const kwi_volley *volley, int32_t kind);

// The bits that tell the sensors which have touched a bullet, as a bullet of `kind` would hold
// them.
uint32_t kwi_bullet_marks(const kw_world *world, const kwi_swarm *from, uint32_t row, int32_t kind);

// Adds a bullet that is like the one in `row` in all but its id and its volley.
void kwi_bullet_copy(kw_world *world, const kwi_swarm *from, uint32_t row, kwi_destination *to);

// Emits from the place of the bullet in `row`, and with its value unless `desc` gives one.
void kwi_bullet_emit(kw_world *world, const kwi_swarm *from, uint32_t row, kw_emit_desc desc,
                     bool relative, kwi_destination *to);

// The effects that one clear or conversion leaves. It starts as zeros. Those of one volley's
// bullets share a volley, however gaps split them into runs, since a restore closes the gaps.
typedef struct kwi_cancel_effects {
    const kwi_volley *source; // the volley whose bullets `to` was made for
    kwi_destination to;
} kwi_cancel_effects;

// Kills the bullets of these rows, and leaves their kind's `cancel_effect` in their places.
// `effects` may be NULL if this is the only run.
void kwi_bullets_cancel(kw_world *world, kwi_swarm *swarm, uint32_t begin, uint32_t end,
                        kwi_cancel_effects *effects);

#endif
