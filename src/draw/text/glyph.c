#include "draw/text/glyph.h"

#include "draw/text/raster.h"

#include <math.h>

// Lays a disc of `alpha` over the pixels around `center`. A crisp disc has no soft edge.
static void lay_disc(kw_color *center, int32_t stride, int32_t radius, uint8_t alpha, bool crisp) {
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            const float inside = kw_clamp(radius + 1 - sqrtf((float)(x * x + y * y)), 0, 1);
            const uint8_t covered = (uint8_t)(alpha * (crisp ? roundf(inside) : inside));
            kw_color *pixel = center + (ptrdiff_t)y * stride + x;
            *pixel = kw_rgba(0xFFFFFF, covered > pixel->a ? covered : pixel->a);
        }
    }
}

static bool is_surrounded(const kwi_raster *raster, int32_t x, int32_t y) {
    const int32_t width = raster->box.w;
    const kw_color *pixel = &raster->pixels[y * width + x];
    return x > 0 && y > 0 && x + 1 < width && y + 1 < raster->box.h &&
           (pixel[-1].a & pixel[1].a & pixel[-width].a & pixel[width].a) == UINT8_MAX;
}

static bool dilate(const kwi_face *face, kwi_raster *raster, int32_t radius) {
    const kw_recti box = raster->box;
    const kw_recti grown = {box.x - radius, box.y - radius, box.w + 2 * radius, box.h + 2 * radius};
    kw_color *pixels = KW_NEW(face->allocator, kw_color, (size_t)grown.w * grown.h);
    for (int32_t y = 0; pixels && y < box.h; y++) {
        for (int32_t x = 0; x < box.w; x++) {
            const uint8_t alpha = raster->pixels[y * box.w + x].a;
            if (alpha) {
                lay_disc(&pixels[(y + radius) * grown.w + x + radius], grown.w,
                         is_surrounded(raster, x, y) ? 0 : radius, alpha, face->crisp);
            }
        }
    }
    kw_free(face->allocator, raster->pixels);
    *raster = (kwi_raster){.pixels = pixels, .box = grown};
    return pixels != NULL;
}

// The smallest part of the raster that holds all its ink.
static kw_recti inked_part(const kwi_raster *raster) {
    int32_t left = raster->box.w;
    int32_t top = raster->box.h;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < raster->box.h; y++) {
        for (int32_t x = 0; x < raster->box.w; x++) {
            if (raster->pixels[y * raster->box.w + x].a) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    return right ? (kw_recti){left, top, right - left, bottom - top} : (kw_recti){0};
}

static bool add_to_atlas(kw_draw *draw, kwi_placed_glyph *glyph, const kwi_raster *raster,
                         kw_error *error) {
    const kw_recti part = inked_part(raster);
    glyph->box = (kw_recti){raster->box.x + part.x, raster->box.y + part.y, part.w, part.h};
    glyph->is_blank = part.w == 0;
    glyph->has_color = raster->has_color;
    if (glyph->is_blank) {
        return true;
    }
    const kw_pixels pixels = {raster->pixels + (ptrdiff_t)part.y * raster->box.w + part.x, part.w,
                              part.h, raster->box.w};
    return kwi_atlas_add(&draw->atlas, &draw->device, &pixels, &glyph->slot, error);
}

// The glyph's record, which starts out as not placed. NULL when out of memory.
static kwi_placed_glyph *find(kwi_face *face, uint32_t index, int32_t outline) {
    const uint64_t key = (uint64_t)outline << 32 | index;
    const kwi_memo *known = kwi_memo_find(&face->pictures, key);
    if (known) {
        return (kwi_placed_glyph *)(void *)face->placed.data + known->first;
    }
    const int32_t position = (int32_t)face->pictures.count;
    if (!kw_buffer_reserve(&face->placed, sizeof(kwi_placed_glyph)) ||
        !kwi_memo_add(&face->pictures, face->allocator, (kwi_memo){key, position, 0})) {
        face->placed.failed = false; // the records are kept, and a later frame may have more luck
        return NULL;
    }
    kwi_placed_glyph *glyph = kw_buffer_extend(&face->placed, sizeof *glyph);
    *glyph = (kwi_placed_glyph){0};
    return glyph;
}

const kwi_placed_glyph *kwi_glyph_place(kw_draw *draw, kwi_face *face, uint32_t index,
                                        int32_t outline) {
    kwi_placed_glyph *glyph = find(face, index, outline);
    if (glyph && glyph->is_blank) {
        return NULL;
    }
    if (glyph && kwi_atlas_holds(&draw->atlas, &glyph->slot)) {
        return glyph;
    }
    kw_error problem;
    kw_error_set(&problem, KW_ERROR_MEMORY, "out of memory for a glyph");
    kwi_raster raster = {0};
    const bool placed = glyph && kwi_face_rasterize(face, index, &raster, &problem) &&
                        (outline == 0 || dilate(face, &raster, outline)) &&
                        add_to_atlas(draw, glyph, &raster, &problem);
    kw_free(face->allocator, raster.pixels);
    if (!placed) {
        if (glyph && problem.code == KW_ERROR_UNSUPPORTED) {
            glyph->is_blank = true; // so that it is not tried again on every frame
        }
        kwi_draw_report(draw, &problem);
        return NULL;
    }
    return glyph->is_blank ? NULL : glyph;
}
