// Drawing the part of a tile grid or a mask that is in sight, in chunks that the device can keep.
#include "draw/world/world.h"

#include "base/bits.h"
#include "base/hash.h"
#include "collide/mask/mask.h"
#include "draw/context/kept.h"

#include <kowaza/tiles.h>

#include <math.h>

enum { CHUNK_TILES = 32, CHUNK_PIXELS = 256 }; // along a side

// How much of its tile's height a one-way platform shows as.
#define PLATFORM_PART 0.25f

// What tells one chunk from another, besides its cells.
static uint64_t key_of_look(const kwi_sheet *sheet, const kw_sprite_desc *look, kw_color ink,
                            kw_recti area) {
    const uint64_t picture[] = {(uintptr_t)sheet, (uint64_t)look->frame};
    return kwi_hash(picture, sizeof picture,
                    kwi_hash(&area, sizeof area, kwi_hash(&ink, sizeof ink, 0)));
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static kw_recti overlap(kw_recti a, kw_recti b) {
    const int32_t x = larger(a.x, b.x);
    const int32_t y = larger(a.y, b.y);
    return (kw_recti){x, y, smaller(a.x + a.w, b.x + b.w) - x, smaller(a.y + a.h, b.y + b.h) - y};
}

// Calls `visit` for each chunk of `side` cells that `seen` reaches, cut to the grid.
static void visit_chunks(kw_recti seen, kw_recti grid, int32_t side,
                         void (*visit)(void *painter, kw_recti chunk), void *painter) {
    for (int32_t y = seen.y / side * side; seen.w > 0 && y < seen.y + seen.h; y += side) {
        for (int32_t x = seen.x / side * side; x < seen.x + seen.w; x += side) {
            visit(painter, overlap((kw_recti){x, y, side, side}, grid));
        }
    }
}

static float solid_part(const kw_tiles *tiles, int32_t column, int32_t row) {
    const kw_tile_flag flag = kw_tiles_flag(tiles, column, row);
    if (flag == KW_TILE_EMPTY) {
        return 0;
    }
    return flag == KW_TILE_ONE_WAY ? PLATFORM_PART : 1;
}

typedef struct tile_painter {
    kw_draw *draw;
    const kw_tiles *tiles;
    kwi_sheet *sheet;
    const kw_sprite_desc *look;
    kw_color ink;
    kw_recti chunk;
} tile_painter;

static void paint_tile(const tile_painter *p, int32_t column, int32_t row) {
    const uint8_t value = p->tiles->cells[(size_t)row * p->tiles->columns + column];
    const int32_t frame = (int32_t)((int64_t)p->look->frame + value - 1);
    const kwi_cell *cell =
        p->sheet && value ? kwi_sheet_current_cell(p->draw, p->sheet, frame) : NULL;
    const float part = p->sheet ? (float)(cell != NULL) : solid_part(p->tiles, column, row);
    // Both edges come from one formula, so that neighbours share them to the bit.
    const kw_vec2 size = p->tiles->tile_size;
    const kwi_quad quad = kwi_quad_between(column * size.x, row * size.y, (column + 1) * size.x,
                                           (row + part) * size.y);
    if (part > 0) {
        kwi_draw_quad(p->draw, &quad, cell, p->ink, !p->draw->device.smooth);
    }
}

static kw_recti tiles_in_sight(const tile_painter *p) {
    return kw_tiles_range(p->tiles, kw_vec(0, 0), kwi_draw_visible(p->draw));
}

static void paint_tiles(const void *painter) {
    const tile_painter *p = painter;
    const kw_recti area = overlap(p->chunk, tiles_in_sight(p));
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        for (int32_t column = area.x; column < area.x + area.w; column++) {
            paint_tile(p, column, row);
        }
    }
}

static void draw_tile_chunk(void *painter, kw_recti chunk) {
    tile_painter *p = painter;
    const kw_tiles *tiles = p->tiles;
    uint64_t key = key_of_look(p->sheet, p->look, p->ink, chunk);
    key = kwi_hash(&tiles->tile_size, sizeof tiles->tile_size, key);
    key = tiles->flags ? kwi_hash(tiles->flags, KW_TILE_VALUES, key) : key;
    for (int32_t row = chunk.y; row < chunk.y + chunk.h; row++) {
        key = kwi_hash(tiles->cells + (size_t)row * tiles->columns + chunk.x, (size_t)chunk.w, key);
    }
    p->chunk = chunk;
    kwi_draw_kept(p->draw, &(kwi_kept_desc){key, !p->draw->device.smooth, paint_tiles, p});
}

void kwi_draw_tiles(kw_draw *draw, const kw_tiles *tiles, kw_vec2 corner, kwi_sheet *sheet,
                    const kw_sprite_desc *look) {
    tile_painter painter = {.draw = draw, .tiles = tiles, .sheet = sheet, .look = look};
    painter.ink = kwi_draw_ink(draw, look->tint, look->fade);
    kwi_draw_push(draw);
    kw_draw_translate(draw, corner);
    visit_chunks(tiles_in_sight(&painter), (kw_recti){0, 0, tiles->columns, tiles->rows},
                 CHUNK_TILES, draw_tile_chunk, &painter);
    kw_draw_pop(draw);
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

// A mask is drawn as runs of pixels along its rows.
typedef struct mask_painter {
    kw_draw *draw;
    const kw_mask *mask;
    kw_recti chunk;
    const kwi_sheet *sheet;
    const kw_sprite_desc *look;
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
        const kwi_quad quad = kwi_quad_between(from, y, from + length, y + 1);
        kwi_draw_quad(p->draw, &quad, &part, p->ink, true);
        from += length;
    }
}

static int32_t pixel_within(float position, int32_t size) {
    return (int32_t)kw_clamp(position, 0, (float)size);
}

static kw_recti pixels_in_sight(const mask_painter *p) {
    const kw_rect seen = kwi_draw_visible(p->draw);
    const int32_t width = kw_mask_width(p->mask);
    const int32_t height = kw_mask_height(p->mask);
    const int32_t left = pixel_within(seen.x, width);
    const int32_t top = pixel_within(seen.y, height);
    return (kw_recti){left, top, pixel_within(seen.x + seen.w + 1, width) - left,
                      pixel_within(seen.y + seen.h + 1, height) - top};
}

static void paint_mask(const void *painter) {
    const mask_painter *p = painter;
    const kw_recti area = overlap(p->chunk, pixels_in_sight(p));
    const int32_t right = area.x + area.w;
    for (int32_t y = area.y; y < area.y + area.h; y++) {
        for (int32_t x = area.x; x < right;) {
            const int32_t from = find_pixel(p, x, right, y, true);
            x = find_pixel(p, from, right, y, false);
            paint_run(p, from, x, y);
        }
    }
}

static void draw_mask_chunk(void *painter, kw_recti chunk) {
    mask_painter *p = painter;
    uint64_t key = key_of_look(p->sheet, p->look, p->ink, chunk);
    uint64_t strip[CHUNK_PIXELS];
    for (int32_t x = chunk.x; x < chunk.x + chunk.w; x += KWI_STRIP) {
        for (int32_t y = 0; y < chunk.h; y++) {
            strip[y] = painted_bits(p, x, chunk.y + y);
        }
        key = kwi_hash(strip, (size_t)chunk.h * sizeof *strip, key);
    }
    p->chunk = chunk;
    kwi_draw_kept(p->draw, &(kwi_kept_desc){key, true, paint_mask, p});
}

static void draw_mask_at(mask_painter *p, kw_vec2 corner) {
    const kw_recti all = {0, 0, kw_mask_width(p->mask), kw_mask_height(p->mask)};
    kwi_draw_push(p->draw);
    kw_draw_translate(p->draw, corner);
    visit_chunks(pixels_in_sight(p), all, CHUNK_PIXELS, draw_mask_chunk, p);
    kw_draw_pop(p->draw);
}

void kwi_draw_mask(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, kwi_sheet *sheet,
                   const kw_sprite_desc *look) {
    mask_painter painter = {.draw = draw, .mask = mask, .sheet = sheet, .look = look};
    painter.ink = kwi_draw_ink(draw, look->tint, look->fade);
    if (sheet) {
        painter.cell = kwi_sheet_current_cell(draw, sheet, look->frame);
        painter.cell_width = (int32_t)sheet->size.x;
        painter.cell_height = (int32_t)sheet->size.y;
    }
    draw_mask_at(&painter, corner);
}

void kwi_draw_mask_outline(kw_draw *draw, const kw_mask *mask, kw_vec2 corner, float thickness,
                           kw_color color) {
    mask_painter painter = {.draw = draw,
                            .mask = mask,
                            .look = &(kw_sprite_desc){.frame = 0},
                            .rim = pixel_within(ceilf(thickness), KW_MASK_MAX_SIDE),
                            .ink = kwi_draw_ink(draw, color, 0)};
    draw_mask_at(&painter, corner);
}
