#include "draw/backend/atlas.h"

enum {
    PAGE_SIZE = 2048,
    BORDER = 1,
    KEPT_STAGING_BYTES = 1 << 20,
    WHITE_SIZE = 2, // the corner of each page that plain colour is drawn with
    SHELF_STEP = 4, // shelf heights are multiples of this, so that similar glyphs share one
};

// A row of a page, filled from the left.
typedef struct shelf {
    kwi_texture *page;
    int32_t x, y, height;
    bool is_open; // the unused rest of the page, from which shelves are cut
} shelf;

static bool out_of_memory(kwi_atlas *atlas, kw_error *error) {
    // A buffer keeps its contents when it fails, and a later frame may have more luck.
    atlas->shelves.failed = false;
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the atlas");
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static void keep_page(kwi_atlas *atlas, kwi_texture *page) {
    page->next = atlas->pages;
    atlas->pages = page;
    atlas->page_count++;
    atlas->area += (uint64_t)page->width * page->height;
}

// Adds a page with room for that size. Something too large for a usual page gets one to itself.
static shelf *add_page(kwi_atlas *atlas, const kwi_graphics *device, int32_t width, int32_t height,
                       kw_error *error) {
    const int32_t usual = smaller(PAGE_SIZE, device->max_texture_size);
    const bool fits = width <= usual && height + WHITE_SIZE <= usual;
    kwi_texture *page = kwi_texture_create(device, fits ? usual : larger(width, WHITE_SIZE),
                                           fits ? usual : height + WHITE_SIZE, false, error);
    if (!page) {
        return NULL;
    }
    const kw_color white = kw_rgb(0xFFFFFF);
    const kw_color corner[WHITE_SIZE * WHITE_SIZE] = {white, white, white, white};
    device->backend->write_texture(device, page, (kw_recti){0, 0, WHITE_SIZE, WHITE_SIZE}, corner);
    page->has_white_corner = true;
    keep_page(atlas, page);
    shelf *rest = kw_buffer_extend(&atlas->shelves, sizeof *rest);
    *rest = (shelf){page, 0, WHITE_SIZE, page->height - WHITE_SIZE, true};
    return rest;
}

// The lowest shelf with room that is not far too tall, or else the first open space.
static shelf *find_shelf(const kwi_atlas *atlas, int32_t width, int32_t height) {
    shelf *shelves = (shelf *)(void *)atlas->shelves.data;
    shelf *best = NULL;
    shelf *open = NULL;
    for (size_t i = 0; i < atlas->shelves.size / sizeof(shelf); i++) {
        shelf *s = &shelves[i];
        if (s->height < height || s->x + width > s->page->width) {
            continue;
        }
        if (s->is_open) {
            open = open ? open : s;
        } else if (s->height < 2 * height + SHELF_STEP && (!best || s->height < best->height)) {
            best = s;
        }
    }
    return best ? best : open;
}

static shelf *cut_shelf(kwi_atlas *atlas, shelf *rest, int32_t height) {
    const int32_t rounded = (height + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    shelf *cut = kw_buffer_extend(&atlas->shelves, sizeof *cut);
    *cut = (shelf){rest->page, 0, rest->y, smaller(rounded, rest->height), false};
    rest->y += cut->height;
    rest->height -= cut->height;
    return cut;
}

static void copy_with_border(const kw_pixels *pixels, kw_color *out) {
    const size_t stride = (size_t)(pixels->stride ? pixels->stride : pixels->width);
    for (int32_t y = -BORDER; y < pixels->height + BORDER; y++) {
        const kw_color *row = pixels->data + stride * smaller(larger(y, 0), pixels->height - 1);
        for (int32_t x = -BORDER; x < pixels->width + BORDER; x++) {
            *out++ = kwi_premultiply(row[smaller(larger(x, 0), pixels->width - 1)]);
        }
    }
}

bool kwi_atlas_add_alone(kwi_atlas *atlas, const kwi_graphics *device, const kw_pixels *pixels,
                         kwi_slot *slot, kw_error *error) {
    kw_color *row = KW_NEW(device->allocator, kw_color, (size_t)pixels->width);
    if (!row) {
        return out_of_memory(atlas, error);
    }
    kwi_texture *page = kwi_texture_create(device, pixels->width, pixels->height, false, error);
    if (page) {
        const size_t stride = (size_t)(pixels->stride ? pixels->stride : pixels->width);
        for (int32_t y = 0; y < pixels->height; y++) {
            for (int32_t x = 0; x < pixels->width; x++) {
                row[x] = kwi_premultiply(pixels->data[stride * y + x]);
            }
            device->backend->write_texture(device, page, (kw_recti){0, y, pixels->width, 1}, row);
        }
        keep_page(atlas, page);
        *slot = (kwi_slot){{page, 0, 0, 1, 1}, atlas->generation};
    }
    kw_free(device->allocator, row);
    return page != NULL;
}

bool kwi_atlas_add(kwi_atlas *atlas, const kwi_graphics *device, const kw_pixels *pixels,
                   kwi_slot *slot, kw_error *error) {
    const int32_t width = pixels->width + 2 * BORDER;
    const int32_t height = pixels->height + 2 * BORDER;
    if (larger(width, height + WHITE_SIZE) > device->max_texture_size) {
        // There is no room for a border, but the device repeats a texture's edge just as one would.
        return kwi_atlas_add_alone(atlas, device, pixels, slot, error);
    }
    atlas->shelves.allocator = device->allocator;
    atlas->staging.allocator = device->allocator;
    kw_buffer_clear(&atlas->staging);
    kw_color *staged = kw_buffer_extend(&atlas->staging, (size_t)width * height * sizeof *staged);
    // With room for a new page's space and a shelf cut from it, no shelf moves below.
    if (!staged || !kw_buffer_reserve(&atlas->shelves, 2 * sizeof(shelf))) {
        return out_of_memory(atlas, error);
    }
    shelf *place = find_shelf(atlas, width, height);
    place = place ? place : add_page(atlas, device, width, height, error);
    if (!place) {
        return false;
    }
    if (place->is_open) {
        place = cut_shelf(atlas, place, height);
    }
    copy_with_border(pixels, staged);
    kwi_texture *page = place->page;
    device->backend->write_texture(device, page, (kw_recti){place->x, place->y, width, height},
                                   staged);
    if (atlas->staging.size > KEPT_STAGING_BYTES) {
        kw_buffer_free(&atlas->staging);
    }
    slot->generation = atlas->generation;
    slot->cell = (kwi_cell){page, (float)(place->x + BORDER) / page->width,
                            (float)(place->y + BORDER) / page->height,
                            (float)(place->x + width - BORDER) / page->width,
                            (float)(place->y + height - BORDER) / page->height};
    place->x += width;
    return true;
}

void kwi_atlas_empty(kwi_atlas *atlas, const kwi_graphics *device) {
    kwi_texture_destroy(device, atlas->pages);
    kw_buffer_free(&atlas->shelves);
    kw_buffer_free(&atlas->staging);
    *atlas = (kwi_atlas){.generation = atlas->generation + 1};
}
