// Loading sheets, keeping them up to date, and putting their frames in the atlas.
#include "draw/sprites/sheet.h"

#include "asset/grid.h"
#include "draw/sprites/variant.h"

#include <string.h>

enum {
    PLACEHOLDER_SIZE = 16,
    PLACEHOLDER_CHECK = 4,
    RETRY_FRAMES = 120, // between two looks for a missing image
};

static bool set_grid(kw_draw *draw, kwi_sheet *sheet, kw_grid grid, kw_error *error) {
    const int32_t count = grid.columns * grid.rows;
    kwi_slot *frames = KW_NEW(draw->desc.allocator, kwi_slot, (size_t)count);
    if (!frames) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", sheet->name);
    }
    kw_free(draw->desc.allocator, sheet->frames);
    kwi_variants_free(draw, sheet);
    draw->sheet_changes += sheet->frame_count > 0 || sheet->is_missing;
    sheet->alone = (kwi_slot){0};
    sheet->frames = frames;
    sheet->frame_count = count;
    sheet->grid = grid;
    sheet->size = kw_vec((float)grid.frame_width, (float)grid.frame_height);
    sheet->is_missing = false;
    return true;
}

static bool follow_image(kw_draw *draw, kwi_sheet *sheet, kw_error *error) {
    sheet->image_version = kw_asset_version(draw->desc.assets, sheet->image.asset);
    return set_grid(draw, sheet, kw_image_grid(draw->desc.assets, sheet->image), error);
}

static bool load_image(kw_draw *draw, kwi_sheet *sheet, const kw_sheet_desc *desc,
                       kw_error *error) {
    const char *file = desc->file ? desc->file : sheet->name;
    if (!draw->desc.assets) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "%s: no such sheet or canvas, and no assets to load it from", file);
    }
    if (!sheet->image.asset.bits) {
        const kw_image_desc image = {.grid = desc->grid, .color_key = desc->color_key};
        sheet->image = kw_image_load(draw->desc.assets, file, &image, error);
    }
    return sheet->image.asset.bits && follow_image(draw, sheet, error);
}

static bool copy_pixels(kw_draw *draw, kwi_sheet *sheet, const kw_sheet_desc *desc,
                        kw_error *error) {
    const kw_pixels *given = &desc->pixels;
    const int32_t stride = given->stride ? given->stride : given->width;
    if (given->width < 1 || given->width > KW_IMAGE_MAX_SIDE || given->height < 1 ||
        given->height > KW_IMAGE_MAX_SIDE || stride < given->width) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s: %d by %d pixels with a stride of %d is no picture", sheet->name,
                            given->width, given->height, stride);
    }
    kw_grid grid = desc->grid;
    if (!kwi_grid_cut(&grid, given->width, given->height, error)) {
        return kw_error_prefix(error, "%s", sheet->name);
    }
    kw_color *out = KW_NEW(draw->desc.allocator, kw_color, (size_t)given->width * given->height);
    if (!out) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", sheet->name);
    }
    sheet->own_pixels = out;
    sheet->own_view = (kw_pixels){out, given->width, given->height, given->width};
    const kw_color key = desc->color_key;
    for (int32_t y = 0; y < given->height; y++) {
        for (int32_t x = 0; x < given->width; x++) {
            const kw_color pixel = given->data[(size_t)y * stride + x];
            const bool is_key = pixel.r == key.r && pixel.g == key.g && pixel.b == key.b;
            *out++ = is_key && !kwi_color_is_zero(key) ? (kw_color){0} : pixel;
        }
    }
    return set_grid(draw, sheet, grid, error);
}

static bool copy_animations(kw_draw *draw, kwi_sheet *sheet, const kw_sheet_desc *desc,
                            kw_error *error) {
    size_t size = 0;
    for (int32_t i = 0; i < desc->animation_count; i++) {
        const kw_named_animation *named = &desc->animations[i];
        const kw_animation *run = &named->animation;
        KW_ASSERT(named->name, "an animation has no name");
        if (run->first < 0 || run->count < 0 || run->first >= sheet->frame_count ||
            run->count > sheet->frame_count - run->first) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "%s: animation '%s' wants %d frames from frame %d, of %d in all",
                                sheet->name, named->name, run->count, run->first,
                                sheet->frame_count);
        }
        size += sizeof *named + strlen(named->name) + 1;
    }
    sheet->animations = KW_ALLOC(draw->desc.allocator, size);
    if (!sheet->animations) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", sheet->name);
    }
    sheet->animation_count = desc->animation_count;
    char *names = (char *)(sheet->animations + desc->animation_count);
    for (int32_t i = 0; i < desc->animation_count; i++) {
        const size_t name_size = strlen(desc->animations[i].name) + 1;
        sheet->animations[i].animation = desc->animations[i].animation;
        sheet->animations[i].name = memcpy(names, desc->animations[i].name, name_size);
        names += name_size;
    }
    return true;
}

bool kw_sheet_define(kw_draw *draw, const char *name, const kw_sheet_desc *desc, kw_error *error) {
    KW_ASSERT(desc->animation_count >= 0, "a sheet has a negative number of animations");
    kwi_sheet *sheet = kwi_sheet_create(draw, name, error);
    if (!sheet) {
        return false;
    }
    const bool has_picture = desc->pixels.data ? copy_pixels(draw, sheet, desc, error)
                                               : load_image(draw, sheet, desc, error);
    if (!has_picture || !copy_animations(draw, sheet, desc, error)) {
        kwi_sheet_destroy(draw, sheet);
        return false;
    }
    sheet->is_defined = true;
    kwi_sheet_insert(draw, sheet);
    return true;
}

static void mark_missing(kw_draw *draw, kwi_sheet *sheet, const kw_error *problem) {
    sheet->is_missing = true;
    sheet->size = kw_vec(PLACEHOLDER_SIZE, PLACEHOLDER_SIZE);
    kwi_draw_report(draw, problem);
}

kwi_sheet *kwi_sheet_get(kw_draw *draw, const char *name, const kw_grid *grid) {
    static const kw_grid whole = {0};
    KW_ASSERT(name, "a sprite has no name");
    grid = grid ? grid : &whole;
    kwi_sheet *sheet = kwi_sheet_find(draw->sheets, name, grid);
    if (!sheet) {
        kw_error problem;
        sheet = kwi_sheet_create(draw, name, &problem);
        if (!sheet) {
            mark_missing(draw, &draw->sheets->placeholder, &problem);
            return &draw->sheets->placeholder;
        }
        sheet->asked = *grid;
        if (!load_image(draw, sheet, &(kw_sheet_desc){.grid = *grid}, &problem)) {
            mark_missing(draw, sheet, &problem);
        }
        kwi_sheet_insert(draw, sheet);
    }
    sheet->answers_bare_name |= grid == &whole;
    draw->sheets->recent = sheet;
    return sheet;
}

// Magenta and black checks, which no one takes for art.
static const kwi_cell *placeholder_cell(kw_draw *draw) {
    kwi_slot *slot = &draw->sheets->placeholder_frame;
    if (kwi_atlas_holds(&draw->atlas, slot)) {
        return &slot->cell;
    }
    kw_color checks[PLACEHOLDER_SIZE][PLACEHOLDER_SIZE];
    for (int y = 0; y < PLACEHOLDER_SIZE; y++) {
        for (int x = 0; x < PLACEHOLDER_SIZE; x++) {
            const bool is_dark = (x / PLACEHOLDER_CHECK + y / PLACEHOLDER_CHECK) % 2;
            checks[y][x] = kw_rgb(is_dark ? 0x000000 : 0xFF00FF);
        }
    }
    const kw_pixels pixels = {(const kw_color *)checks, PLACEHOLDER_SIZE, PLACEHOLDER_SIZE, 0};
    return kwi_atlas_add(&draw->atlas, &draw->device, &pixels, slot, NULL) ? &slot->cell : NULL;
}

kw_pixels kwi_sheet_frame(const kw_draw *draw, const kwi_sheet *sheet, int32_t frame) {
    return sheet->own_pixels ? kwi_grid_frame(&sheet->own_view, &sheet->grid, frame)
                             : kw_image_frame(draw->desc.assets, sheet->image, frame);
}

static const kwi_cell *place_frame(kw_draw *draw, kwi_sheet *sheet, int32_t frame) {
    const kw_pixels pixels = kwi_sheet_frame(draw, sheet, frame);
    if (!pixels.data) {
        return NULL; // the file was reloaded with fewer frames; the next refresh catches up
    }
    kw_error problem;
    if (kwi_atlas_add(&draw->atlas, &draw->device, &pixels, &sheet->frames[frame], &problem)) {
        return &sheet->frames[frame].cell;
    }
    kw_error_prefix(&problem, "%s", sheet->name);
    kwi_draw_report(draw, &problem);
    if (problem.code == KW_ERROR_LIMIT) {
        mark_missing(draw, sheet, &problem);
    }
    return placeholder_cell(draw);
}

const kwi_cell *kwi_sheet_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame) {
    if (sheet->is_missing) {
        return placeholder_cell(draw);
    }
    if (sheet->canvas) {
        return &sheet->canvas_cell;
    }
    frame = kwi_wrap_frame(frame, sheet->frame_count);
    const kwi_slot *slot = &sheet->frames[frame];
    return kwi_atlas_holds(&draw->atlas, slot) ? &slot->cell : place_frame(draw, sheet, frame);
}

static void refresh(kw_draw *draw, kwi_sheet *sheet) {
    kw_error problem;
    if (sheet->image.asset.bits) {
        if (kw_asset_version(draw->desc.assets, sheet->image.asset) != sheet->image_version &&
            !follow_image(draw, sheet, &problem)) {
            mark_missing(draw, sheet, &problem);
        }
    } else if (sheet->is_missing && !sheet->is_defined && draw->frames_begun % RETRY_FRAMES == 0) {
        load_image(draw, sheet, &(kw_sheet_desc){.grid = sheet->asked}, NULL);
    }
}

void kwi_sheets_refresh(kw_draw *draw) {
    if (!draw->desc.assets) {
        return;
    }
    const uint64_t version = kw_assets_version(draw->desc.assets);
    if (version != draw->sheets->assets_version || draw->frames_begun % RETRY_FRAMES == 0) {
        draw->sheets->assets_version = version;
        kwi_sheets_visit(draw, refresh);
    }
}
