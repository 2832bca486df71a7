// What the files of the narrow phase share. Its entry points are in contacts.h.
#ifndef KOWAZA_WORLD_CONTACT_NARROW_PHASE_H
#define KOWAZA_WORLD_CONTACT_NARROW_PHASE_H

#include "collide/shape/placed.h"
#include "world/contact/contacts.h"
#include "world/core/rules.h"

static inline kwi_effort kwi_effort_of(const kw_world *world) {
    return kwi_grid_contacts_are_local(world) ? KWI_EFFORT_LOCAL : KWI_EFFORT_EXHAUSTIVE;
}

static inline bool kwi_is_solid_to(const kwi_body *solid, const kwi_body *mover) {
    return solid->record && (mover->solids & solid->group) != 0;
}

// kwi_bodies_meet, for two bodies of which at least one is the other's solid.
bool kwi_meet_as_solids(const kw_world *world, const kwi_body *a, const kwi_body *b, kw_hit *hit);

// Whether either body ran into the other on a leg of its route.
bool kwi_rules_1_meet_on_routes(const kw_world *world, const kwi_body *a, const kwi_body *b,
                                kw_hit *hit);

#endif
