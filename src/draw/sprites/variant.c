#include "draw/sprites/variant.h"

#include <math.h>

enum {
    OUTLINE_WIDTH = 1,
    MAX_VARIANTS = 256,    // of one sheet. Past that, the one that was used longest ago goes
    BLOCK_BORDER = 1,      // pixels around each frame of a block, which repeat its edge
    MAX_BLOCK_SIDE = 4096, // pixels; larger sheets are not worth a second copy
    MAX_BLOCK_FRAMES = UINT16_MAX,
};

typedef struct kwi_variant {
    struct kwi_variant *next; // the one that was used before it
    int32_t palette;
    uint64_t palette_version;
    kw_color outline;
    kwi_slot block;
    kwi_slot frames[];
} kwi_variant;

void kwi_variants_free(kw_draw *draw, kwi_sheet *sheet) {
    while (sheet->variants) {
        kwi_variant *next = sheet->variants->next;
        kw_free(draw->desc.allocator, sheet->variants);
        sheet->variants = next;
    }
}

static bool matches(const kwi_variant *variant, const kwi_variant *key) {
    return variant->palette == key->palette && variant->palette_version == key->palette_version &&
           memcmp(&variant->outline, &key->outline, sizeof key->outline) == 0;
}

// Finds or makes a variant, and puts it first in its list. NULL when out of memory.
static kwi_variant *get_variant(kw_draw *draw, kwi_sheet *sheet, const kw_effects *effects) {
    const kwi_palette *palette = kwi_palette_get(draw, effects->palette);
    const kwi_variant key = {.palette = palette ? effects->palette : 0,
                             .palette_version = kwi_palette_version(palette),
                             .outline = effects->outline.a ? effects->outline : (kw_color){0}};
    kwi_variant **link = &sheet->variants;
    for (int32_t seen = 1; *link && !matches(*link, &key) && seen < MAX_VARIANTS; seen++) {
        link = &(*link)->next;
    }
    kwi_variant *variant = *link;
    const size_t size = sizeof key + (size_t)sheet->frame_count * sizeof(kwi_slot);
    const bool is_new = !variant || !matches(variant, &key);
    if (variant) {
        *link = variant->next;
    } else {
        variant = KW_ALLOC(draw->desc.allocator, size);
    }
    if (!variant) {
        return NULL;
    }
    if (is_new) {
        memset(variant, 0, size);
        memcpy(variant, &key, sizeof key);
    }
    variant->next = sheet->variants;
    sheet->variants = variant;
    return variant;
}

static int32_t margin_of(const kwi_variant *variant) {
    return variant->outline.a ? OUTLINE_WIDTH : 0;
}

// Clear outside the frame.
static kw_color pixel_at(const kw_pixels *frame, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= frame->width || y >= frame->height) {
        return (kw_color){0};
    }
    return frame->data[(size_t)y * (size_t)(frame->stride ? frame->stride : frame->width) + x];
}

static uint8_t most_opaque_neighbour(const kw_pixels *frame, int32_t x, int32_t y) {
    const kw_color around[] = {pixel_at(frame, x - 1, y), pixel_at(frame, x + 1, y),
                               pixel_at(frame, x, y - 1), pixel_at(frame, x, y + 1)};
    uint8_t alpha = 0;
    for (size_t i = 0; i < KW_COUNT(around); i++) {
        alpha = around[i].a > alpha ? around[i].a : alpha;
    }
    return alpha;
}

// Both have straight alpha, and so has the result.
static kw_color over(kw_color above, kw_color below) {
    const int32_t shown = kwi_multiply_bytes(below.a, UINT8_MAX - above.a);
    const int32_t alpha = above.a + shown;
    if (shown == 0) {
        return above;
    }
    return (kw_color){(uint8_t)((above.r * above.a + below.r * shown) / alpha),
                      (uint8_t)((above.g * above.a + below.g * shown) / alpha),
                      (uint8_t)((above.b * above.a + below.b * shown) / alpha), (uint8_t)alpha};
}

// Writes one frame of a variant, with `border` more pixels around it that repeat its edge.
static void bake_frame(kw_draw *draw, const kwi_variant *variant, const kw_pixels *frame,
                       int32_t border, kw_color *out, size_t stride) {
    const kwi_palette *palette = kwi_palette_get(draw, variant->palette);
    const int32_t margin = margin_of(variant);
    const int32_t reach = margin + border;
    for (int32_t row = -reach; row < frame->height + reach; row++, out += stride) {
        const int32_t y = (int32_t)kw_clamp(row, -margin, frame->height + margin - 1);
        for (int32_t column = -reach; column < frame->width + reach; column++) {
            const int32_t x = (int32_t)kw_clamp(column, -margin, frame->width + margin - 1);
            kw_color color = pixel_at(frame, x, y);
            color = palette && color.a ? kwi_palette_apply(palette, color) : color;
            if (margin > 0) {
                kw_color line = variant->outline;
                line.a = kwi_multiply_bytes(line.a, most_opaque_neighbour(frame, x, y));
                color = over(color, line);
            }
            out[column + reach] = color;
        }
    }
}

// A grid of frames, each `pitch` from the next.
typedef struct layout {
    int32_t first, count, columns;
    int32_t border;
    int32_t pitch_x, pitch_y;
    int32_t width, height;
} layout;

static layout lay_out(const kwi_sheet *sheet, const kwi_variant *variant, int32_t first,
                      int32_t count, int32_t border) {
    const int32_t extra = 2 * (margin_of(variant) + border);
    // The columns make the grid about square, and are the same for every variant of the sheet.
    const float square = sqrtf((float)count * sheet->size.y / sheet->size.x);
    layout grid = {.first = first,
                   .count = count,
                   .columns = (int32_t)kw_clamp(ceilf(square), 1, (float)count),
                   .border = border,
                   .pitch_x = (int32_t)sheet->size.x + extra,
                   .pitch_y = (int32_t)sheet->size.y + extra};
    grid.width = grid.columns * grid.pitch_x;
    grid.height = (count + grid.columns - 1) / grid.columns * grid.pitch_y;
    return grid;
}

static bool bake(kw_draw *draw, const kwi_sheet *sheet, const kwi_variant *variant,
                 const layout *grid, kwi_slot *slot) {
    kw_color *baked = KW_NEW(draw->desc.allocator, kw_color, (size_t)grid->width * grid->height);
    bool ok = baked != NULL;
    for (int32_t i = 0; ok && i < grid->count; i++) {
        const kw_pixels frame = kwi_sheet_frame(draw, sheet, grid->first + i);
        // A file that was reloaded in this frame may no longer be as the sheet describes it.
        ok = frame.data && frame.width == sheet->size.x && frame.height == sheet->size.y;
        const size_t top = (size_t)(i / grid->columns) * grid->pitch_y;
        const size_t left = (size_t)(i % grid->columns) * grid->pitch_x;
        if (ok) {
            bake_frame(draw, variant, &frame, grid->border, baked + top * grid->width + left,
                       (size_t)grid->width);
        }
    }
    const kw_pixels pixels = {baked, grid->width, grid->height, 0};
    ok = ok && kwi_atlas_add(&draw->atlas, &draw->device, &pixels, slot, NULL);
    kw_free(draw->desc.allocator, baked);
    return ok;
}

static bool changes_pixels(kw_draw *draw, const kwi_sheet *sheet, const kw_effects *effects) {
    const bool is_wanted = effects->palette != 0 || effects->outline.a != 0;
    if (is_wanted && sheet->canvas) {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_INVALID,
                     "%s: a canvas takes no palette or outline; a material can give it those",
                     sheet->name);
        kwi_draw_report(draw, &problem);
    }
    return is_wanted && !sheet->canvas && !sheet->is_missing;
}

const kwi_cell *kwi_variant_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame,
                                 const kw_effects *effects, int32_t *margin) {
    kwi_variant *variant =
        changes_pixels(draw, sheet, effects) ? get_variant(draw, sheet, effects) : NULL;
    *margin = 0;
    if (!variant) {
        return kwi_sheet_cell(draw, sheet, frame);
    }
    frame = kwi_wrap_frame(frame, sheet->frame_count);
    kwi_slot *slot = &variant->frames[frame];
    if (!kwi_atlas_holds(&draw->atlas, slot)) {
        const layout alone = lay_out(sheet, variant, frame, 1, 0);
        if (!bake(draw, sheet, variant, &alone, slot)) {
            return kwi_sheet_cell(draw, sheet, frame);
        }
    }
    *margin = margin_of(variant);
    return &slot->cell;
}

const kwi_cell *kwi_sheet_current_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame) {
    const kw_effects effects = {.palette = draw->surface->state.palette};
    int32_t margin = 0;
    return kwi_variant_cell(draw, sheet, frame, &effects, &margin);
}

bool kwi_variant_block(kw_draw *draw, kwi_sheet *sheet, const kw_effects *effects,
                       kwi_frame_block *block) {
    if (!changes_pixels(draw, sheet, effects) && sheet->canvas) {
        *block = (kwi_frame_block){.texture = sheet->canvas, .frame_count = 1, .columns = 1};
        return true;
    }
    const bool may_fit = !sheet->is_missing && sheet->frame_count <= MAX_BLOCK_FRAMES;
    kwi_variant *variant = may_fit ? get_variant(draw, sheet, effects) : NULL;
    if (!variant) {
        return false;
    }
    const layout grid = lay_out(sheet, variant, 0, sheet->frame_count, BLOCK_BORDER);
    const float largest = kw_min(MAX_BLOCK_SIDE, (float)draw->device.max_texture_size);
    if (grid.width > largest || grid.height > largest ||
        (!kwi_atlas_holds(&draw->atlas, &variant->block) &&
         !bake(draw, sheet, variant, &grid, &variant->block))) {
        return false;
    }
    const kwi_cell *cell = &variant->block.cell;
    *block = (kwi_frame_block){.texture = cell->texture,
                               .left = kw_round(cell->u0 * cell->texture->width) + BLOCK_BORDER,
                               .top = kw_round(cell->v0 * cell->texture->height) + BLOCK_BORDER,
                               .frame_count = grid.count,
                               .columns = grid.columns,
                               .gap = 2 * BLOCK_BORDER,
                               .margin = margin_of(variant)};
    return true;
}
