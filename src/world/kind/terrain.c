#include "world/kind/kind.h"

void kwi_terrain_load(kwi_terrain *terrain, const uint8_t *bytes) {
    if (terrain->mask) {
        kw_mask_read_bytes(terrain->mask, bytes);
    } else {
        memcpy(terrain->cells, bytes, terrain->size);
    }
    terrain->revision++;
}

const uint8_t *kwi_terrain_bytes(const kwi_terrain *terrain) {
    if (!terrain->mask) {
        return terrain->cells;
    }
    kw_mask_write_bytes(terrain->mask, terrain->staging);
    return terrain->staging;
}

static kwi_kind *terrain_kind(const kw_world *world, int32_t kind) {
    kwi_kind *found = kwi_kind_at(world, kind);
    KWI_REQUIRE(found->desc.terrain, "'%s' is not `.terrain`", found->desc.name);
    return found;
}

static kwi_kind *kind_of_terrain(const kw_world *world, const kw_task *terrain) {
    KW_ASSERT(terrain, "the terrain's task is NULL: it has died, or was never spawned");
    return terrain_kind(world, terrain->kind);
}

// From a place in the world to one measured from the grid's top left.
static kw_vec2 to_grid(const kwi_kind *kind, const kw_task *terrain, kw_vec2 pos) {
    return kw_vec_sub(pos, kw_vec_add(terrain->pos, kind->desc.shape.offset));
}

// Returns how many changed.
static int64_t fill_tiles(kwi_kind *kind, const kw_shape *shape, kw_vec2 pos, uint8_t value) {
    const kw_tiles *tiles = kind->desc.shape.as.tiles;
    const kw_vec2 size = tiles->tile_size;
    const kw_shape tile = kw_rectangle(size.x, size.y);
    // With a margin, since a segment can end on the far edge of its bounds.
    const kwi_box around = kwi_box_grow(kwi_box_of_rect(kw_shape_bounds(shape, pos)), 1);
    const kw_recti range = kw_tiles_range(tiles, kw_vec(0, 0), kwi_box_to_rect(around));
    int64_t changed = 0;
    for (int32_t row = range.y; row < range.y + range.h; row++) {
        for (int32_t column = range.x; column < range.x + range.w; column++) {
            const kw_vec2 centre = kw_vec((column + 0.5F) * size.x, (row + 0.5F) * size.y);
            uint8_t *cell = &kind->terrain.cells[(size_t)row * (size_t)tiles->columns + column];
            if (*cell != value && kw_shape_overlaps(shape, pos, &tile, centre)) {
                *cell = value;
                changed++;
            }
        }
    }
    return changed;
}

void kw_terrain_fill(kw_world *world, const kw_task *terrain, kw_shape shape, kw_vec2 pos,
                     uint8_t value) {
    kwi_kind *kind = kind_of_terrain(world, terrain);
    kw_mask *mask = kind->terrain.mask;
    const kw_vec2 at = to_grid(kind, terrain, pos);
    int64_t changed = 0;
    if (!mask) {
        changed = fill_tiles(kind, &shape, at, value);
    } else {
        changed = value != 0 ? kw_mask_fill(mask, &shape, at) : kw_mask_carve(mask, &shape, at);
    }
    kind->terrain.revision += changed > 0;
}

void kw_terrain_carve(kw_world *world, const kw_task *terrain, kw_shape shape, kw_vec2 pos) {
    kw_terrain_fill(world, terrain, shape, pos, 0);
}

uint8_t kw_terrain_at(const kw_world *world, const kw_task *terrain, kw_vec2 pos) {
    const kwi_kind *kind = kind_of_terrain(world, terrain);
    const kw_vec2 at = to_grid(kind, terrain, pos);
    if (kind->terrain.mask) {
        return kw_mask_probe(kind->terrain.mask, at, &(kw_vec2){0, 0}, 1) != 0;
    }
    const kw_tiles *tiles = kind->desc.shape.as.tiles;
    const kw_recti cell = kw_tiles_range(tiles, kw_vec(0, 0), (kw_rect){at.x, at.y, 0, 0});
    return cell.w > 0 ? tiles->cells[(size_t)cell.y * (size_t)tiles->columns + cell.x] : 0;
}

uint64_t kw_terrain_revision(const kw_world *world, int32_t kind) {
    return terrain_kind(world, kind)->terrain.revision;
}
