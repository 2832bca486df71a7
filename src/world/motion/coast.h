// The two moves that a box or a circle makes on most frames in a level of tiles: through open air,
// and along a level floor. A look at a few cells proves that nothing else is near, and then the
// result is the one that sweeping would give. Any doubt is left to the sweeps.
#ifndef KOWAZA_WORLD_MOTION_COAST_H
#define KOWAZA_WORLD_MOTION_COAST_H

#include "world/motion/solids.h"

#include <kowaza/tiles.h>

// Pixels of room that a mover must have. That covers rounding, up to KWI_COAST_RANGE from (0, 0).
#define KWI_COAST_ROOM 0.125F
#define KWI_COAST_RANGE 65536.0F

// Pixels. Feet that are at most this far above a floor are on it.
#define KWI_COAST_GAP 1e-3

typedef struct kwi_coast {
    kw_vec2 centre, move;
    double feet;     // the exact y of its lowest point
    bool is_resting; // it stood on a floor, and moves down
    kwi_box way;     // all that it passes over, with room around it
    const kwi_solid_task *floor;
} kwi_coast;

KWI_INLINE int kwi_tile_flags_at(const kw_tiles *tiles, int32_t column, int32_t row) {
    const uint8_t value = tiles->cells[(size_t)row * (size_t)tiles->columns + (size_t)column];
    return tiles->flags ? tiles->flags[value] & (KW_TILE_SOLID | KW_TILE_ONE_WAY) : value;
}

// Most movers span two cells each way at most, which their corners cover with no loop to
// mispredict.
KWI_INLINE bool kwi_tiles_are_empty(const kw_tiles *tiles, int32_t left, int32_t top, int32_t right,
                                    int32_t bottom) {
    int flags = kwi_tile_flags_at(tiles, left, top) | kwi_tile_flags_at(tiles, right, top) |
                kwi_tile_flags_at(tiles, left, bottom) | kwi_tile_flags_at(tiles, right, bottom);
    if (((right - left) | (bottom - top)) > 1) {
        for (int32_t row = top; row <= bottom && flags == 0; row++) {
            for (int32_t column = left; column <= right; column++) {
                flags |= kwi_tile_flags_at(tiles, column, row);
            }
        }
    }
    return flags == 0;
}

// Whether a grid leaves the way open. If it is also the floor all the way, this notes that.
KWI_INLINE bool kwi_coast_through_tiles(kwi_coast *coast, const kwi_solid_task *task) {
    const kw_tiles *tiles = task->solid.shape->as.tiles;
    const kw_vec2 origin = task->grid_origin;
    const kw_vec2 scale = task->cells_per_pixel;
    const kwi_box cells = {
        (coast->way.left - origin.x) * scale.x, (coast->way.top - origin.y) * scale.y,
        (coast->way.right - origin.x) * scale.x, (coast->way.bottom - origin.y) * scale.y};
    if (!((cells.left >= 0) & (cells.top >= 0) & (cells.right < (float)tiles->columns) &
          (cells.bottom < (float)tiles->rows))) {
        return false;
    }
    const int32_t top = (int32_t)cells.top;
    int32_t bottom = (int32_t)cells.bottom;
    if (coast->is_resting) {
        const double floor_y =
            task->solid.pos.y + task->solid.shape->offset.y + bottom * (double)tiles->tile_size.y;
        const double gap = floor_y - coast->feet;
        const int32_t from = (int32_t)((coast->centre.x - origin.x) * scale.x);
        const int32_t to = (int32_t)((coast->centre.x + coast->move.x - origin.x) * scale.x);
        if (gap >= 0 && gap <= KWI_COAST_GAP && bottom > top && from - to <= 1 && to - from <= 1 &&
            kwi_tile_flags_at(tiles, from, bottom) && kwi_tile_flags_at(tiles, to, bottom)) {
            coast->floor = coast->floor ? coast->floor : task;
            bottom--;
        }
    }
    return kwi_tiles_are_empty(tiles, (int32_t)cells.left, top, (int32_t)cells.right, bottom);
}

// Whether a solid that is not a still grid of tiles leaves the way open.
bool kwi_coast_past_solid(const kwi_solid_task *task, kwi_box way);

KWI_INLINE bool kwi_coast_is_clear(kwi_coast *coast, const kwi_solids *solids, uint32_t groups,
                                   const kwi_record *mover) {
    const kwi_box reach = kwi_box_grow(coast->way, solids->drift);
    for (uint32_t i = 0; i < solids->count; i++) {
        const kwi_solid_task *task = &solids->tasks[i];
        const kwi_box box = kwi_box_of_rect(solids->bounds[i]);
        const bool is_near = (box.left <= reach.right) & (box.right >= reach.left) &
                             (box.top <= reach.bottom) & (box.bottom >= reach.top);
        if ((solids->groups[i] & groups) == 0 || !is_near || task->record == mover) {
            continue;
        }
        if (task->is_still_grid
                ? !kwi_coast_through_tiles(coast, task) || kwi_record_is_dead(task->record)
                : !kwi_coast_past_solid(task, coast->way)) {
            return false;
        }
    }
    return coast->is_resting == (coast->floor != NULL);
}

// Whether a task makes one of the two moves. If so, `coast` says which. Nothing is changed.
KWI_INLINE bool kwi_coast_find(kwi_coast *coast, const kwi_solids *solids, const kwi_kind *kind,
                               const kwi_record *record) {
    const kw_shape *shape = kwi_plain_shape(kind, record);
    if (!shape || (shape->type != KW_SHAPE_RECT && shape->type != KW_SHAPE_CIRCLE) ||
        solids->count > KWI_FEW_SOLIDS) {
        return false;
    }
    const kw_task *task = &record->task;
    const float radius = shape->as.circle.radius;
    const kw_vec2 half =
        shape->type == KW_SHAPE_RECT ? shape->as.rect.half : kw_vec(radius, radius);
    const kw_vec2 centre = kw_vec_add(record->settled, shape->offset);
    const kw_vec2 move = kw_vec_add(kw_vec_sub(task->pos, record->settled), task->vel);
    const bool is_resting = (task->blocked & KW_BLOCKED_BELOW) && move.y >= 0 &&
                            kind->desc.motion != KW_MOTION_BOUNCING;
    const kw_vec2 end = {centre.x + move.x, is_resting ? centre.y : centre.y + move.y};
    const kw_vec2 room = {half.x + KWI_COAST_ROOM, half.y + KWI_COAST_ROOM};
    coast->centre = centre;
    coast->move = move;
    coast->feet = (double)record->settled.y + shape->offset.y + half.y;
    coast->is_resting = is_resting;
    coast->way = (kwi_box){kw_min(centre.x, end.x) - room.x, kw_min(centre.y, end.y) - room.y,
                           kw_max(centre.x, end.x) + room.x, kw_max(centre.y, end.y) + room.y};
    coast->floor = NULL;
    const float size = fabsf(centre.x) + fabsf(centre.y) + fabsf(move.x) + fabsf(move.y);
    return size < KWI_COAST_RANGE && kw_min(half.x, half.y) > KWI_COAST_ROOM &&
           !(is_resting && move.y <= KWI_COAST_GAP) &&
           kwi_coast_is_clear(coast, solids, kind->desc.solids, record);
}

#endif
