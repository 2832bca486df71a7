// A frame is opaque, and a level's picture is not. So each part of it is drawn twice, on black and
// on white, and the difference between the two tells how much of the background shows through.
#include "map/picture.h"

#include "files.h"

#include <kowaza/draw_map.h>

#include <string.h>

enum { PART_SIDE = 1024, MAX_PIXELS = 1 << 28 };

typedef struct picture {
    kw_draw *draw;
    const kw_level *level;
    kw_color *pixels;
    int32_t width, height;
} picture;

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static uint8_t unpremultiply(uint8_t channel, int32_t alpha) {
    return (uint8_t)smaller((channel * UINT8_MAX + alpha / 2) / alpha, UINT8_MAX);
}

static kw_color recover(kw_color on_black, kw_color on_white) {
    const int32_t alpha = smaller(UINT8_MAX - (on_white.g - on_black.g), UINT8_MAX);
    if (alpha == 0) {
        return (kw_color){0};
    }
    return (kw_color){unpremultiply(on_black.r, alpha), unpremultiply(on_black.g, alpha),
                      unpremultiply(on_black.b, alpha), (uint8_t)alpha};
}

// The pass on black comes first.
static bool draw_part(const picture *out, kw_recti part, bool on_white, kw_error *error) {
    const kw_rect canvas = out->level->canvas;
    kw_draw_begin(out->draw, kw_rgb(on_white ? 0xFFFFFF : 0x000000));
    kw_draw_translate(out->draw, kw_vec(-canvas.x - part.x, -canvas.y - part.y));
    kw_draw_level(out->draw, out->level, &(kw_level_view_desc){.as_exported = true});
    kw_pixels drawn;
    if (!kw_draw_read_pixels(out->draw, &drawn, error)) {
        return false;
    }
    const size_t stride = (size_t)(drawn.stride ? drawn.stride : drawn.width);
    for (int32_t y = 0; y < part.h; y++) {
        kw_color *row = out->pixels + (size_t)(part.y + y) * (size_t)out->width + part.x;
        const kw_color *source = drawn.data + (size_t)y * stride;
        for (int32_t x = 0; x < part.w; x++) {
            row[x] = on_white ? recover(row[x], source[x]) : source[x];
        }
    }
    return true;
}

static bool draw_parts(const picture *out, kw_error *error) {
    for (int32_t y = 0; y < out->height; y += PART_SIDE) {
        for (int32_t x = 0; x < out->width; x += PART_SIDE) {
            const kw_recti part = {x, y, smaller(PART_SIDE, out->width - x),
                                   smaller(PART_SIDE, out->height - y)};
            if (!draw_part(out, part, false, error) || !draw_part(out, part, true, error)) {
                return false;
            }
        }
    }
    return true;
}

bool map_write_picture(kw_assets *assets, const kw_level *level, const char *path,
                       kw_error *error) {
    const kw_rect canvas = level->canvas;
    if (canvas.w < 1 || canvas.h < 1 || (double)canvas.w * canvas.h > MAX_PIXELS) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "level '%s' is %.0f by %.0f pixels, and a picture has 1 to %d",
                            level->name, (double)canvas.w, (double)canvas.h, MAX_PIXELS);
    }
    picture out = {.level = level, .width = (int32_t)canvas.w, .height = (int32_t)canvas.h};
    out.pixels = KW_NEW(NULL, kw_color, (size_t)out.width * (size_t)out.height);
    if (!out.pixels) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for the picture");
    }
    const kw_draw_desc desc = {.width = smaller(PART_SIDE, out.width),
                               .height = smaller(PART_SIDE, out.height),
                               .assets = assets};
    out.draw = kw_draw_create(&desc, error);
    bool ok = out.draw && draw_parts(&out, error);
    cli_hold_interrupts(path);
    ok = ok && kw_pixels_write_png(&(kw_pixels){out.pixels, out.width, out.height, 0}, path, error);
    cli_release_interrupts();
    kw_draw_destroy(out.draw);
    kw_free(NULL, out.pixels);
    return ok;
}
