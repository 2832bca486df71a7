// Bullets against terrain of tiles, a mask or a compound.
//
// Terrain covers the view, so the broad phase would pair every bullet with it. Instead, the cells
// under each bullet are looked up directly, and only the few bullets on a solid cell go further.
#ifndef KOWAZA_WORLD_CONTACT_SWARM_GRIDS_H
#define KOWAZA_WORLD_CONTACT_SWARM_GRIDS_H

#include "world/contact/contacts.h"

// A swarm and one grid. Places are measured from the grid's top left, and are of the middle of the
// box around a bullet.
typedef struct kwi_swarm_grid {
    const kwi_kind *kind;
    const kwi_body *body;
    const kw_tiles *tiles; // its own, or the cover of a compound; NULL for a mask
    kw_vec2 origin, previous_origin;
    kw_vec2 half; // of the box
    bool sweeps;  // one of the two is tested along its move
} kwi_swarm_grid;

// A grid has an irregular proxy.
static inline bool kwi_contacts_may_have_grids(const kw_world *world) {
    return world->contacts->irregular_count > 0 && kwi_bullets_look_up_grids(world);
}

// The box around those tasks of a summary that are not grids which this swarm looks up directly.
kwi_box kwi_box_without_grids(const kw_world *world, const kwi_kind_summary *summary,
                              const kwi_kind *swarm);

// Tests the swarm against those grids. It ends the bullets that meet nothing but solids which do
// not listen. The others that may touch a grid are added to `listed`, and marked in `on_grid`.
// False if there is no such grid.
bool kwi_swarm_meet_grids(kw_world *world, kwi_swarm *swarm);

// Those of `rows`, in one word, whose box may have been on a cell that is not empty.
uint64_t kwi_grid_find_rows(const kw_world *world, const kwi_swarm_grid *grid, uint32_t word,
                            uint64_t rows);

// Whether a bullet that kwi_grid_find_rows found overlaps the grid where it ended its move.
bool kwi_grid_overlaps_row(const kw_world *world, const kwi_swarm_grid *grid, uint32_t row);

#endif
