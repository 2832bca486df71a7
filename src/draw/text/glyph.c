// The glyphs of a face: measured when text is laid out, and put in the atlas when first drawn.
#include "draw/text/face.h"

#include <math.h>

enum { FIRST_CAPACITY = 256, OUTLINE_SHIFT = 24 };

static kwi_glyph *probe(kwi_glyph *glyphs, uint32_t capacity, uint32_t key) {
    const uint32_t golden_ratio = 0x9E3779B9;
    uint32_t index = (uint32_t)((uint64_t)(key * golden_ratio) * capacity >> 32);
    while (glyphs[index].key != key && glyphs[index].key != 0) {
        index = (index + 1) & (capacity - 1);
    }
    return &glyphs[index];
}

static bool make_room(kwi_face *face) {
    if (face->glyph_count < face->glyph_capacity / 2) {
        return true;
    }
    const uint32_t capacity = face->glyph_capacity ? 2 * face->glyph_capacity : FIRST_CAPACITY;
    kwi_glyph *glyphs = KW_NEW(face->allocator, kwi_glyph, capacity);
    if (!glyphs) {
        return false;
    }
    for (uint32_t i = 0; i < face->glyph_capacity; i++) {
        if (face->glyphs[i].key) {
            *probe(glyphs, capacity, face->glyphs[i].key) = face->glyphs[i];
        }
    }
    kw_free(face->allocator, face->glyphs);
    face->glyphs = glyphs;
    face->glyph_capacity = capacity;
    return true;
}

static kwi_glyph *find(kwi_face *face, uint32_t character, int32_t outline) {
    if (!make_room(face)) {
        return NULL;
    }
    const uint32_t key = character | (uint32_t)outline << OUTLINE_SHIFT;
    kwi_glyph *glyph = probe(face->glyphs, face->glyph_capacity, key);
    if (!glyph->key) {
        glyph->key = key;
        glyph->is_provided = kwi_face_measure(face, character, &glyph->advance);
        face->glyph_count++;
    }
    return glyph;
}

const kwi_glyph *kwi_glyph_measure(kwi_face *face, uint32_t character) {
    return find(face, character, 0);
}

// Lays a disc of `alpha` over the pixels around `center`. A crisp disc has no soft edge.
static void stamp(kw_color *center, int32_t stride, int32_t radius, uint8_t alpha, bool crisp) {
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            const float inside = kw_clamp(radius + 1 - sqrtf((float)(x * x + y * y)), 0, 1);
            const uint8_t covered = (uint8_t)(alpha * (crisp ? roundf(inside) : inside));
            kw_color *pixel = center + (ptrdiff_t)y * stride + x;
            *pixel = kw_rgba(0xFFFFFF, covered > pixel->a ? covered : pixel->a);
        }
    }
}

static bool is_surrounded(const kwi_stencil *stencil, int32_t x, int32_t y) {
    const int32_t width = stencil->box.w;
    const kw_color *pixel = &stencil->pixels[y * width + x];
    return x > 0 && y > 0 && x + 1 < width && y + 1 < stencil->box.h &&
           (pixel[-1].a & pixel[1].a & pixel[-width].a & pixel[width].a) == UINT8_MAX;
}

static bool dilate(const kwi_face *face, kwi_stencil *stencil, int32_t radius) {
    const kw_recti box = stencil->box;
    const kw_recti grown = {box.x - radius, box.y - radius, box.w + 2 * radius, box.h + 2 * radius};
    kw_color *pixels = KW_NEW(face->allocator, kw_color, (size_t)grown.w * grown.h);
    for (int32_t y = 0; pixels && y < box.h; y++) {
        for (int32_t x = 0; x < box.w; x++) {
            const uint8_t alpha = stencil->pixels[y * box.w + x].a;
            if (alpha) {
                stamp(&pixels[(y + radius) * grown.w + x + radius], grown.w,
                      is_surrounded(stencil, x, y) ? 0 : radius, alpha, face->crisp);
            }
        }
    }
    kw_free(face->allocator, stencil->pixels);
    *stencil = (kwi_stencil){pixels, grown};
    return pixels != NULL;
}

// The smallest part of the stencil that holds all its ink.
static kw_recti inked_part(const kwi_stencil *stencil) {
    int32_t left = stencil->box.w;
    int32_t top = stencil->box.h;
    int32_t right = 0;
    int32_t bottom = 0;
    for (int32_t y = 0; y < stencil->box.h; y++) {
        for (int32_t x = 0; x < stencil->box.w; x++) {
            if (stencil->pixels[y * stencil->box.w + x].a) {
                left = x < left ? x : left;
                top = y < top ? y : top;
                right = x >= right ? x + 1 : right;
                bottom = y + 1;
            }
        }
    }
    return right ? (kw_recti){left, top, right - left, bottom - top} : (kw_recti){0};
}

static bool add_to_atlas(kw_draw *draw, kwi_glyph *glyph, const kwi_stencil *stencil,
                         kw_error *error) {
    const kw_recti part = inked_part(stencil);
    glyph->box = (kw_recti){stencil->box.x + part.x, stencil->box.y + part.y, part.w, part.h};
    glyph->is_blank = part.w == 0;
    if (glyph->is_blank) {
        return true;
    }
    const kw_pixels pixels = {stencil->pixels + (ptrdiff_t)part.y * stencil->box.w + part.x, part.w,
                              part.h, stencil->box.w};
    return kwi_atlas_add(&draw->atlas, &draw->device, &pixels, &glyph->slot, error);
}

const kwi_glyph *kwi_glyph_place(kw_draw *draw, kwi_face *face, uint32_t character,
                                 int32_t outline) {
    kwi_glyph *glyph = find(face, character, outline);
    if (!glyph || glyph->is_blank) {
        return NULL;
    }
    if (kwi_atlas_holds(&draw->atlas, &glyph->slot)) {
        return glyph;
    }
    kw_error problem;
    kw_error_set(&problem, KW_ERROR_MEMORY, "out of memory for a glyph");
    kwi_stencil stencil;
    const bool placed = kwi_face_render(face, character, &stencil) &&
                        (outline == 0 || dilate(face, &stencil, outline)) &&
                        add_to_atlas(draw, glyph, &stencil, &problem);
    kw_free(face->allocator, stencil.pixels);
    if (!placed) {
        kwi_draw_report(draw, &problem);
    }
    return placed && !glyph->is_blank ? glyph : NULL;
}
