// Flattens the cels of one frame.
#include "import/aseprite/document.h"

#include <limits.h>
#include <stdlib.h>

// The frame, or a group that is being composed.
typedef struct canvas {
    const kwi_aseprite *file;
    const ase_palette *palette;
    kw_color *pixels;
    size_t stride;
} canvas;

typedef struct brush {
    uint8_t opacity;
    ase_blend_mode mode;
} brush;

// A cel's picture or one tile, with its place on the canvas.
typedef struct picture {
    const uint8_t *pixels;
    int64_t x, y;
    int32_t width, height;
    bool flip_x, flip_y, flip_diagonal;
} picture;

// A cel, with its turn among the others of its canvas.
typedef struct turn {
    const ase_cel *cel;
    int32_t layer; // the cel's own, or the composed group that holds it
    int32_t order, z_index;
} turn;

// --- Pixels ---

// An indexed picture must stay within its palette, so there the upper pixel replaces the lower one,
// whatever the opacity and the blend mode.
static void put_pixel(const canvas *on, kw_color *out, const uint8_t *pixel, brush with) {
    if (on->file->color_mode == ASE_RGBA) {
        const kw_color color = {pixel[0], pixel[1], pixel[2], pixel[3]};
        *out = kwi_ase_blend(*out, color, with.opacity, with.mode);
    } else if (on->file->color_mode == ASE_GREY) {
        const kw_color color = {pixel[0], pixel[0], pixel[0], pixel[1]};
        *out = kwi_ase_blend(*out, color, with.opacity, with.mode);
    } else if (*pixel != on->file->transparent_index && *pixel < on->palette->size) {
        *out = on->palette->colors[*pixel];
    }
}

// NULL for the corner that a diagonal flip leaves empty in a tile that is not square.
static const uint8_t *pixel_at(const picture *from, int64_t x, int64_t y, size_t pixel_size) {
    const int64_t across = from->flip_x ? from->width - 1 - x : x;
    const int64_t down = from->flip_y ? from->height - 1 - y : y;
    const int64_t column = from->flip_diagonal ? down : across;
    const int64_t row = from->flip_diagonal ? across : down;
    if (column >= from->width || row >= from->height) {
        return NULL;
    }
    return from->pixels + (size_t)(row * from->width + column) * pixel_size;
}

static void draw_picture(const canvas *on, const picture *from, brush with) {
    const int64_t left = from->x < 0 ? -from->x : 0;
    const int64_t top = from->y < 0 ? -from->y : 0;
    if (left >= from->width || from->x >= on->file->width) {
        return;
    }
    for (int64_t y = top; y < from->height && from->y + y < on->file->height; y++) {
        kw_color *row = on->pixels + (size_t)(from->y + y) * on->stride;
        for (int64_t x = left; x < from->width && from->x + x < on->file->width; x++) {
            const uint8_t *pixel = pixel_at(from, x, y, on->file->color_mode);
            if (pixel) {
                put_pixel(on, &row[from->x + x], pixel, with);
            }
        }
    }
}

// --- Cels ---

static uint32_t load_tile(const uint8_t *bytes, uint32_t size) {
    uint32_t tile = 0;
    for (uint32_t i = 0; i < size; i++) {
        tile |= (uint32_t)bytes[i] << (i * CHAR_BIT);
    }
    return tile;
}

static void draw_tiles(const canvas *on, const ase_cel *cel, const uint8_t *tiles, brush with) {
    const ase_tile_format *format = &cel->image.tiles;
    const ase_tileset *set = ase_tileset_at(on->file, cel->image.tileset);
    const size_t tile_size =
        (size_t)set->tile_width * (size_t)set->tile_height * on->file->color_mode;
    for (int64_t row = 0; row < cel->image.height; row++) {
        for (int64_t column = 0; column < cel->image.width; column++, tiles += format->size) {
            const uint32_t tile = load_tile(tiles, format->size);
            const uint32_t id = tile & format->id;
            if (id >= set->tile_count || (id == 0 && set->first_is_empty)) {
                continue;
            }
            const picture placed = {.pixels = set->pixels + id * tile_size,
                                    .x = cel->x + column * set->tile_width,
                                    .y = cel->y + row * set->tile_height,
                                    .width = set->tile_width,
                                    .height = set->tile_height,
                                    .flip_x = tile & format->flip_x,
                                    .flip_y = tile & format->flip_y,
                                    .flip_diagonal = tile & format->flip_diagonal};
            draw_picture(on, &placed, with);
        }
    }
}

static brush brush_of(const kwi_aseprite *file, const ase_layer *layer, uint8_t cel_opacity) {
    const bool is_grey = file->color_mode == ASE_GREY;
    return (brush){ase_multiply(layer->opacity, cel_opacity),
                   is_grey ? kwi_ase_grey_mode(layer->blend_mode) : layer->blend_mode};
}

static void draw_contents(const canvas *on, const ase_cel *cel, const uint8_t *contents) {
    const ase_layer *layer = ase_layer_at(on->file, cel->layer);
    const brush with = brush_of(on->file, layer, cel->opacity);
    if (layer->is_tilemap) {
        draw_tiles(on, cel, contents, with);
        return;
    }
    const picture placed = {.pixels = contents,
                            .x = cel->x,
                            .y = cel->y,
                            .width = cel->image.width,
                            .height = cel->image.height};
    draw_picture(on, &placed, with);
}

static bool draw_cel(const canvas *on, const ase_cel *cel, kw_error *error) {
    const ase_image *image = &cel->image;
    if (!image->is_compressed) {
        draw_contents(on, cel, image->data.at);
        return true;
    }
    const size_t size = (size_t)image->width * (size_t)image->height *
                        (image->tiles.size > 0 ? image->tiles.size : on->file->color_mode);
    uint8_t *contents = KW_ALLOC(on->file->arena.allocator, size);
    const bool ok = contents ? kwi_ase_inflate(image->data, contents, size, error)
                             : kwi_ase_out_of_memory(error);
    if (ok) {
        draw_contents(on, cel, contents);
    }
    kw_free(on->file->arena.allocator, contents);
    return ok;
}

// --- The order of cels, and groups ---

// A z-index moves a cel that many layers up or down, but never under the background.
static turn turn_within(const kwi_aseprite *file, const ase_cel *cel, int32_t group) {
    const bool composes = file->groups_are_composed && file->color_mode != ASE_INDEXED;
    int32_t layer = cel->layer;
    while (composes && ase_layer_at(file, layer)->parent != group) {
        layer = ase_layer_at(file, layer)->parent;
    }
    const int32_t z_index = layer == cel->layer ? cel->z_index : 0;
    const int32_t order = ase_layer_at(file, layer)->is_background ? INT32_MIN : layer + z_index;
    return (turn){cel, layer, order, z_index};
}

static int compare_turns(const void *first, const void *second) {
    const turn *a = first;
    const turn *b = second;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    if (a->z_index != b->z_index) {
        return a->z_index < b->z_index ? -1 : 1;
    }
    return (a->cel > b->cel) - (a->cel < b->cel);
}

static bool draw_turns(const canvas *on, turn *turns, size_t count, int32_t group, kw_error *error);

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep groups go
static bool draw_group(const canvas *on, turn *turns, size_t count, kw_error *error) {
    const kwi_aseprite *file = on->file;
    const brush with = brush_of(file, ase_layer_at(file, turns->layer), UINT8_MAX);
    canvas apart = {file, on->palette, NULL, (size_t)file->width};
    apart.pixels = KW_NEW(file->arena.allocator, kw_color, apart.stride * (size_t)file->height);
    const bool ok = apart.pixels ? draw_turns(&apart, turns, count, turns->layer, error)
                                 : kwi_ase_out_of_memory(error);
    for (size_t y = 0; ok && y < (size_t)file->height; y++) {
        kw_color *row = on->pixels + y * on->stride;
        for (size_t x = 0; x < apart.stride; x++) {
            row[x] =
                kwi_ase_blend(row[x], apart.pixels[y * apart.stride + x], with.opacity, with.mode);
        }
    }
    kw_free(file->arena.allocator, apart.pixels);
    return ok;
}

// Draws cels that all lie within `group`. Sorting brings those of each inner group together.
// NOLINTNEXTLINE(misc-no-recursion): as above
static bool draw_turns(const canvas *on, turn *turns, size_t count, int32_t group,
                       kw_error *error) {
    for (size_t i = 0; i < count; i++) {
        turns[i] = turn_within(on->file, turns[i].cel, group);
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        const bool is_group = ase_layer_at(on->file, turns[first].layer)->is_group;
        end = first + 1;
        while (is_group && end < count && turns[end].layer == turns[first].layer) {
            end++;
        }
        ok = is_group ? draw_group(on, turns + first, end - first, error)
                      : draw_cel(on, turns[first].cel, error);
    }
    return ok;
}

// Under a background layer, the transparent entry of the palette is a colour like any other.
static void fill_background(const canvas *on) {
    const kw_color color = on->palette->colors[on->file->transparent_index];
    for (size_t y = 0; y < (size_t)on->file->height; y++) {
        for (size_t x = 0; x < (size_t)on->file->width; x++) {
            on->pixels[y * on->stride + x] = color;
        }
    }
}

bool kwi_aseprite_draw(const kwi_aseprite *file, int32_t frame, kw_color *pixels, size_t stride,
                       kw_error *error) {
    const ase_frame *drawn = &file->frames[frame];
    const canvas on = {file, drawn->palette, pixels, stride};
    if (file->color_mode == ASE_INDEXED && file->shows_background) {
        fill_background(&on);
    }
    turn *turns = KW_NEW(file->arena.allocator, turn, drawn->cel_count + 1);
    if (!turns) {
        return kwi_ase_out_of_memory(error);
    }
    for (size_t i = 0; i < drawn->cel_count; i++) {
        turns[i].cel = ase_cel_at(file, drawn->first_cel + i);
    }
    const bool ok = draw_turns(&on, turns, drawn->cel_count, ASE_NO_LAYER, error);
    kw_free(file->arena.allocator, turns);
    return ok || kw_error_prefix(error, "frame %d", (int)frame + 1);
}
