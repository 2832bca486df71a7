// A kind's own copies of the masks, tiles and points of its shape.
#include "world/kind/clips.h"
#include "world/kind/kind.h"
#include "world/kind/sprite.h"

// With `shape_turns`, a mask is kept at this many angles. Without, only upright and upside down:
// a flip from top to bottom is a mirror image turned by half.
enum { MANY_TURNS = 64, FEW_TURNS = 2, MIRRORS = 2 };

static bool out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static size_t variant_count(const kwi_masks *masks) {
    return (size_t)masks->frames * MIRRORS * (size_t)masks->turns;
}

static kw_mask **variant(const kwi_masks *masks, int32_t frame, bool mirrored, int32_t turn) {
    return &masks->variants[((size_t)frame * MIRRORS + mirrored) * (size_t)masks->turns + turn];
}

static bool make_variants(const kw_world *world, const kwi_masks *masks, int32_t frame,
                          const kw_mask *source, kw_error *error) {
    const int32_t half = masks->turns / 2;
    for (int32_t mirrored = 0; mirrored < MIRRORS; mirrored++) {
        for (int32_t turn = 0; turn < masks->turns; turn++) {
            // Half a turn is made by flipping both ways, which is exact.
            const int flip = (mirrored ? KW_FLIP_X : 0) ^ (turn >= half ? KW_FLIP_XY : 0);
            const kw_mask_copy_desc copy = {.flip = (kw_flip)flip,
                                            .angle = KW_TAU * (turn % half) / masks->turns,
                                            .allocator = world->desc.allocator};
            kw_mask **made = variant(masks, frame, mirrored, turn);
            *made = kw_mask_copy(source, &copy, error);
            if (!*made) {
                return false;
            }
        }
    }
    return true;
}

static bool allocate_variants(const kw_world *world, kwi_kind *kind, int32_t frames,
                              kw_error *error) {
    const kwi_masks masks = {.frames = frames,
                             .turns = kind->desc.shape_turns ? MANY_TURNS : FEW_TURNS};
    kw_mask **variants = KW_NEW(world->desc.allocator, kw_mask *, variant_count(&masks));
    if (!variants) {
        return out_of_memory(error);
    }
    kind->masks = masks;
    kind->masks.variants = variants;
    return true;
}

static bool copy_masks(const kw_world *world, kwi_kind *kind, const kw_mask *const *sources,
                       int32_t count, kw_error *error) {
    bool ok = allocate_variants(world, kind, count, error);
    for (int32_t frame = 0; ok && frame < count; frame++) {
        ok = sources[frame] ? make_variants(world, &kind->masks, frame, sources[frame], error)
                            : kw_error_set(error, KW_ERROR_INVALID, "mask %d is NULL", (int)frame);
    }
    return ok;
}

static bool cut_masks(const kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error) {
    kwi_sprite_frames frames;
    bool ok = kwi_sprite_frames_open(&frames, world, &kind->desc, from_sheet, error) &&
              allocate_variants(world, kind, frames.count, error);
    for (int32_t frame = 0; ok && frame < kind->masks.frames; frame++) {
        kw_mask *source = kwi_sprite_frames_mask(&frames, frame, error);
        ok = source && make_variants(world, &kind->masks, frame, source, error);
        kw_mask_destroy(source);
    }
    return ok;
}

// Afterwards the definition's shape is frame 0, and every variant shares its centre.
static bool take_masks(const kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error) {
    kw_kind_desc *desc = &kind->desc;
    const bool single = !desc->mask_from_sprite && desc->mask_count == 0;
    bool ok = false;
    if (desc->mask_from_sprite) {
        ok = cut_masks(world, kind, from_sheet, error);
    } else {
        ok = copy_masks(world, kind, single ? &desc->shape.as.mask : desc->masks,
                        single ? 1 : desc->mask_count, error);
    }
    if (!ok) {
        return false;
    }
    const kw_mask *first = kind->masks.variants[0];
    desc->shape = kw_shape_offset(single ? kw_mask_shape(first) : kw_mask_shape_centered(first),
                                  desc->shape.offset);
    desc->masks = NULL;
    desc->mask_count = 0;
    return true;
}

static bool take_tiles(kw_world *world, kwi_kind *kind, kw_error *error) {
    const kw_tiles *source = kind->desc.shape.as.tiles;
    const size_t size = (size_t)source->columns * (size_t)source->rows;
    kw_tiles *tiles = kw_arena_alloc(&world->definitions, sizeof *tiles);
    uint8_t *cells = (uint8_t *)kw_arena_copy(&world->definitions, source->cells, size);
    const char *flags =
        kw_arena_copy(&world->definitions, source->flags, source->flags ? KW_TILE_VALUES : 0);
    if (!tiles || !cells || !flags) {
        return out_of_memory(error);
    }
    *tiles = *source;
    tiles->cells = cells;
    tiles->flags = source->flags ? (const uint8_t *)flags : NULL;
    kind->desc.shape.as.tiles = tiles;
    kind->terrain.cells = cells;
    kind->terrain.size = size;
    return true;
}

static bool take_path(kw_world *world, kw_shape *shape, kw_error *error) {
    const void *points = kw_arena_copy(&world->definitions, shape->as.path.points,
                                       (size_t)shape->as.path.count * sizeof(kw_vec2));
    shape->as.path.points = points;
    return points || out_of_memory(error);
}

static bool take_compound(const kw_world *world, kwi_kind *kind, kw_error *error) {
    int32_t count = 0;
    const kw_compound_part *parts = kw_compound_parts(kind->desc.shape.as.compound, &count);
    kind->compound = kw_compound_create(world->desc.allocator, parts, count, error);
    kind->desc.shape.as.compound = kind->compound;
    return kind->compound != NULL;
}

static bool take_terrain_mask(kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error) {
    kwi_terrain *terrain = &kind->terrain;
    kwi_sprite_frames frames;
    if (!kind->desc.mask_from_sprite) {
        const kw_mask_copy_desc copy = {.allocator = world->desc.allocator};
        terrain->mask = kw_mask_copy(kind->desc.shape.as.mask, &copy, error);
    } else if (kwi_sprite_frames_open(&frames, world, &kind->desc, from_sheet, error)) {
        terrain->mask = kwi_sprite_frames_mask(&frames, 0, error);
    }
    if (!terrain->mask) {
        return false;
    }
    kind->desc.shape = kw_shape_offset(kw_mask_shape(terrain->mask), kind->desc.shape.offset);
    terrain->size = kw_mask_bytes_size(terrain->mask);
    terrain->staging = kw_arena_alloc(&world->definitions, terrain->size);
    return terrain->staging || out_of_memory(error);
}

static bool take_terrain(kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error) {
    kwi_terrain *terrain = &kind->terrain;
    const bool has_tiles = kind->desc.shape.type == KW_SHAPE_TILES;
    if (!(has_tiles ? take_tiles(world, kind, error)
                    : take_terrain_mask(world, kind, from_sheet, error))) {
        return false;
    }
    terrain->initial =
        (uint8_t *)kw_arena_copy(&world->definitions, kwi_terrain_bytes(terrain), terrain->size);
    return terrain->initial || out_of_memory(error);
}

float kwi_reach_of_shape(const kw_shape *shape) {
    const float rounding = 1 + 8 * FLT_EPSILON;
    if (shape->type == KW_SHAPE_CIRCLE) {
        return (kw_vec_length(shape->offset) + shape->as.circle.radius) * rounding;
    }
    const kwi_box box = kwi_box_of_rect(kw_shape_bounds(shape, kw_vec(0, 0)));
    return kw_vec_length(kw_vec(kw_max(-box.left, box.right), kw_max(-box.top, box.bottom))) *
           rounding;
}

static float reach_of_kind(const kwi_kind *kind) {
    float reach = kwi_reach_of_shape(&kind->desc.shape);
    for (int32_t frame = 0; frame < kind->masks.frames; frame++) {
        for (int32_t turn = 0; turn < kind->masks.turns; turn++) {
            const float angle = KW_TAU * turn / kind->masks.turns;
            const kw_shape shape = kwi_kind_shape(kind, frame, angle, KW_FLIP_NONE);
            reach = kw_max(reach, kwi_reach_of_shape(&shape));
        }
    }
    for (int32_t frame = 0; kind->shape_slice && frame < kind->sheet.frame_count; frame++) {
        const kw_shape box = kwi_kind_slice_shape(kind, kind->shape_slice, frame);
        reach = kw_max(reach, kwi_reach_of_shape(&box));
    }
    return reach;
}

bool kwi_kind_take_shapes(kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error) {
    const kw_kind_desc *desc = &kind->desc;
    bool ok = true;
    if (desc->terrain) {
        ok = take_terrain(world, kind, from_sheet, error);
    } else if (desc->mask_from_sprite || desc->mask_count > 0 ||
               desc->shape.type == KW_SHAPE_MASK) {
        ok = take_masks(world, kind, from_sheet, error);
    } else if (desc->shape.type == KW_SHAPE_TILES) {
        ok = take_tiles(world, kind, error);
    } else if (desc->shape.type == KW_SHAPE_PATH) {
        ok = take_path(world, &kind->desc.shape, error);
    } else if (desc->shape.type == KW_SHAPE_COMPOUND) {
        ok = take_compound(world, kind, error);
    }
    if (ok) {
        kind->reach = reach_of_kind(kind);
    }
    return ok;
}

void kwi_masks_free(const kw_world *world, const kwi_masks *masks) {
    for (size_t i = 0; i < variant_count(masks); i++) {
        kw_mask_destroy(masks->variants[i]);
    }
    kw_free(world->desc.allocator, masks->variants);
}

const kw_mask *kwi_kind_mask(const kwi_kind *kind, int32_t frame) {
    return *variant(&kind->masks, frame, false, 0);
}

static int32_t wrap(int32_t value, int32_t count) {
    return (value % count + count) % count;
}

static kw_shape mask_shape(const kwi_kind *kind, int32_t frame, float angle, kw_flip flip) {
    const kwi_masks *masks = &kind->masks;
    const bool upside_down = (flip & KW_FLIP_Y) != 0;
    const bool mirrored = ((flip & KW_FLIP_X) != 0) != upside_down;
    const int32_t turn = kw_round(kw_angle_wrap(angle) / KW_TAU * masks->turns) +
                         (upside_down ? masks->turns / 2 : 0);
    const kw_mask *mask =
        *variant(masks, wrap(frame, masks->frames), mirrored, wrap(turn, masks->turns));

    const kw_shape first = kw_mask_shape_centered(masks->variants[0]);
    kw_vec2 middle = kw_vec_sub(kind->desc.shape.offset, first.offset);
    if (kind->sheet.pivot) {
        middle = kw_vec_sub(middle, kw_sheet_pivot(&kind->sheet, wrap(frame, masks->frames)));
    }
    const kw_shape centre = kw_shape_offset(kw_point(), middle);
    return kw_shape_offset(kw_mask_shape_centered(mask),
                           kw_shape_transform(&centre, angle, flip).offset);
}

kw_shape kwi_kind_shape(const kwi_kind *kind, int32_t frame, float angle, kw_flip flip) {
    if (kind->masks.frames > 0) {
        return mask_shape(kind, frame, angle, flip);
    }
    if (angle == 0 && flip == KW_FLIP_NONE) {
        return kind->desc.shape;
    }
    return kw_shape_transform(&kind->desc.shape, angle, flip);
}
