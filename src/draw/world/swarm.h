// The two ways to put one picture on each bullet of a swarm: as instances that a shader places,
// and as quads that the processor places. They must give the same picture.
#ifndef KOWAZA_DRAW_WORLD_SWARM_H
#define KOWAZA_DRAW_WORLD_SWARM_H

#include "draw/world/world.h"

// What each bullet shows.
typedef struct kwi_bullet_picture {
    const kw_kind_desc *kind;
    kwi_sheet *sheet; // NULL for a plain rectangle
    kw_vec2 size;
    kw_vec2 offset; // of its centre, which does not turn
    bool turns;     // to each bullet's heading
    bool is_shape;  // it stands for the kind's shape, so it has its colour, and no scale or spin
} kwi_bullet_picture;

// What a volley's members and its kind make of its bullets at one moment.
kw_sprite_desc kwi_volley_look(const kw_kind_desc *kind, const kw_volley *volley, float lag);

static inline kw_vec2 kwi_bullet_position(const kw_bullets_const *run, int32_t i, float lag) {
    const float back = lag * run->time_scale;
    return kw_vec(run->x[i] - run->vx[i] * back, run->y[i] - run->vy[i] * back);
}

// Whether the pictures land on whole pixels, unless they spin.
static inline bool kwi_bullets_snap(const kw_draw *draw, const kwi_bullet_picture *picture) {
    const kwi_transform *t = &draw->surface->state.transform;
    return !picture->turns && t->across.y == 0 && t->down.x == 0 && !draw->device.smooth;
}

// Draws the swarm in one draw call. False, with nothing drawn, if the device cannot.
bool kwi_draw_swarm_instances(kw_draw *draw, const kw_world *world, int32_t kind,
                              const kwi_bullet_picture *picture, float lag);

void kwi_draw_bullet_quads(kw_draw *draw, const kw_bullets_const *run,
                           const kwi_bullet_picture *picture, float lag);

#endif
