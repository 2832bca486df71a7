// Where a player steers, for a world and for the app's controls alike.
#ifndef KOWAZA_WORLD_CORE_DIRECTION_H
#define KOWAZA_WORLD_CORE_DIRECTION_H

#include <kowaza/input.h>

// The left stick, or else the direction buttons. No longer than 1.
static inline kw_vec2 kwi_direction_of(uint32_t buttons, const int16_t axes[KW_AXIS_COUNT]) {
    kw_vec2 way = kw_vec((float)axes[0] / KW_AXIS_MAX, (float)axes[1] / KW_AXIS_MAX);
    if (axes[0] == 0 && axes[1] == 0) {
        way.x = (float)(((buttons & KW_RIGHT) != 0) - ((buttons & KW_LEFT) != 0));
        way.y = (float)(((buttons & KW_DOWN) != 0) - ((buttons & KW_UP) != 0));
    }
    return kw_vec_dot(way, way) > 1 ? kw_vec_normalize(way) : way;
}

#endif
