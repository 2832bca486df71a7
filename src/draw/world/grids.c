// Drawing the part of a tile grid or a mask that is in sight.
#include "draw/world/world.h"

#include "base/bits.h"
#include "collide/mask/mask.h"

#include <kowaza/tiles.h>

#include <math.h>

// How much of its tile's height a one-way platform shows as.
#define PLATFORM_PART 0.25f

// Both edges come from one formula, so that neighbours share them to the bit.
static kwi_quad tile_quad(const kw_tiles *tiles, kw_vec2 corner, int32_t column, int32_t row,
                          float height_part) {
    const kw_vec2 size = tiles->tile_size;
    return kwi_quad_between(corner.x + column * size.x, corner.y + row * size.y,
                            corner.x + (column + 1) * size.x,
                            corner.y + (row + height_part) * size.y);
}

static float solid_part(const kw_tiles *tiles, int32_t column, int32_t row) {
    const kw_tile_flag flag = kw_tiles_flag(tiles, column, row);
    if (flag == KW_TILE_EMPTY) {
        return 0;
    }
    return flag == KW_TILE_ONE_WAY ? PLATFORM_PART : 1;
}

void kwi_draw_tiles(kw_draw *draw, const kw_tiles *tiles, kw_vec2 corner, kwi_sheet *sheet,
                    const kw_sprite_desc *look) {
    const kw_recti seen = kw_tiles_range(tiles, corner, kwi_draw_visible(draw));
    const kw_color ink = kwi_draw_ink(draw, look->tint, look->fade);
    for (int32_t row = seen.y; row < seen.y + seen.h; row++) {
        for (int32_t column = seen.x; column < seen.x + seen.w; column++) {
            const uint8_t value = tiles->cells[(size_t)row * tiles->columns + column];
            const int32_t frame = (int32_t)((int64_t)look->frame + value - 1);
            const kwi_cell *cell = sheet && value ? kwi_sheet_cell(draw, sheet, frame) : NULL;
            const float part = sheet ? (float)(cell != NULL) : solid_part(tiles, column, row);
            if (part > 0) {
                const kwi_quad quad = tile_quad(tiles, corner, column, row, part);
                kwi_draw_quad(draw, &quad, cell, ink, !draw->device.smooth);
            }
        }
    }
}

void kwi_draw_tiles_outline(kw_draw *draw, const kw_tiles *tiles, kw_vec2 corner, float thickness,
                            kw_color color) {
    const kw_recti seen = kw_tiles_range(tiles, corner, kwi_draw_visible(draw));
    const kw_vec2 size = tiles->tile_size;
    for (int32_t row = seen.y; row < seen.y + seen.h; row++) {
        for (int32_t column = seen.x; column < seen.x + seen.w; column++) {
            const kw_rect rect = {corner.x + column * size.x, corner.y + row * size.y, size.x,
                                  size.y * solid_part(tiles, column, row)};
            kw_draw_rect_outline(draw, rect, thickness, color);
        }
    }
}

// A mask is drawn as runs of pixels along its rows. That needs no texture to keep up to date.
typedef struct mask_painter {
    kw_draw *draw;
    const kw_mask *mask;
    kw_vec2 corner;
    int32_t rim;          // only pixels this near to a clear one are drawn; 0 draws them all
    const kwi_cell *cell; // repeated across the mask; NULL for plain colour
    int32_t cell_width, cell_height;
    kw_color ink;
} mask_painter;

// Which of the 64 pixels from (x, y) rightwards are painted.
static uint64_t painted_bits(const mask_painter *p, int32_t x, int32_t y) {
    const uint64_t solid = kwi_mask_read(p->mask, x, y);
    uint64_t deep = p->rim > 0 ? solid : 0;
    for (int32_t step = 1; deep && step <= p->rim; step++) {
        deep &= kwi_mask_read(p->mask, x - step, y) & kwi_mask_read(p->mask, x + step, y) &
                kwi_mask_read(p->mask, x, y - step) & kwi_mask_read(p->mask, x, y + step);
    }
    return solid & ~deep;
}

// The first pixel from `x` on that is painted, or that is not. `end` when there is none before it.
static int32_t find_pixel(const mask_painter *p, int32_t x, int32_t end, int32_t y, bool painted) {
    for (; x < end; x += KWI_STRIP) {
        const uint64_t bits = painted ? painted_bits(p, x, y) : ~painted_bits(p, x, y);
        if (bits) {
            x += (int32_t)kwi_lowest_bit(bits);
            break;
        }
    }
    return x < end ? x : end;
}

static void paint_run(const mask_painter *p, int32_t from, int32_t to, int32_t y) {
    while (from < to) {
        kwi_cell part = {0};
        int32_t length = to - from;
        if (p->cell) {
            const kw_recti pixels = {from % p->cell_width, y % p->cell_height, length, 1};
            kw_vec2 size = kw_vec((float)p->cell_width, (float)p->cell_height);
            part = *p->cell;
            kwi_cell_crop(&part, &size, pixels);
            length = (int32_t)size.x;
        }
        const kwi_quad quad =
            kwi_quad_between(p->corner.x + from, p->corner.y + y, p->corner.x + (from + length),
                             p->corner.y + (y + 1));
        kwi_draw_quad(p->draw, &quad, &part, p->ink, true);
        from += length;
    }
}

static int32_t pixel_within(float position, int32_t size) {
    return (int32_t)kw_clamp(position, 0, (float)size);
}

static void paint_mask(const mask_painter *p) {
    const kw_rect seen = kwi_draw_visible(p->draw);
    const int32_t width = kw_mask_width(p->mask);
    const int32_t height = kw_mask_height(p->mask);
    const int32_t left = pixel_within(seen.x - p->corner.x, width);
    const int32_t right = pixel_within(seen.x + seen.w - p->corner.x + 1, width);
    const int32_t bottom = pixel_within(seen.y + seen.h - p->corner.y + 1, height);
    for (int32_t y = pixel_within(seen.y - p->corner.y, height); y < bottom; y++) {
        for (int32_t x = left; x < right;) {
            const int32_t from = find_pixel(p, x, right, y, true);
            x = find_pixel(p, from, right, y, false);
            paint_run(p, from, x, y);
        }
    }
}

void kwi_draw_mask(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, kwi_sheet *sheet,
                   const kw_sprite_desc *look) {
    mask_painter painter = {.draw = draw, .mask = mask, .corner = corner};
    painter.ink = kwi_draw_ink(draw, look->tint, look->fade);
    if (sheet) {
        painter.cell = kwi_sheet_cell(draw, sheet, look->frame);
        painter.cell_width = (int32_t)sheet->size.x;
        painter.cell_height = (int32_t)sheet->size.y;
    }
    paint_mask(&painter);
}

void kwi_draw_mask_outline(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, float thickness,
                           kw_color color) {
    paint_mask(&(mask_painter){.draw = draw,
                               .mask = mask,
                               .corner = corner,
                               .rim = pixel_within(ceilf(thickness), KW_MASK_MAX_SIDE),
                               .ink = kwi_draw_ink(draw, color, 0)});
}
