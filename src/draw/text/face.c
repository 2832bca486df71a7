// Measuring and rendering single characters, through SDL2_ttf or from the built-in font.
#include "draw/text/face.h"

#include <kowaza/text.h>

#include <SDL_ttf.h>
#include <limits.h>

enum { MAX_GLYPH_SIDE = 8 * KW_FONT_MAX_SIZE, FIRST_CJK = 0x2E80 };

kwi_face *kwi_face_open_builtin(const kw_allocator *allocator) {
    kwi_face *face = KW_NEW(allocator, kwi_face, 1);
    if (face) {
        *face = (kwi_face){.allocator = allocator,
                           .crisp = true,
                           .size = KW_BUILTIN_FONT_HEIGHT,
                           .ascent = KWI_BUILTIN_ASCENT + 1,
                           .line_height = KW_BUILTIN_FONT_HEIGHT};
    }
    return face;
}

static bool open_ttf(kwi_face *face, kw_error *error) {
    // SDL2_ttf counts its users, so each face can be one.
    if (TTF_Init() != 0) {
        return kw_error_set(error, KW_ERROR_DEVICE, "cannot start SDL2_ttf: %s", TTF_GetError());
    }
    SDL_RWops *stream = SDL_RWFromConstMem(face->file.data, (int)face->file.size);
    face->ttf = stream ? TTF_OpenFontRW(stream, 1, face->size) : NULL;
    if (!face->ttf) {
        TTF_Quit();
        return kw_error_set(error, KW_ERROR_FORMAT,
                            "not a TrueType or OpenType font, or a damaged one");
    }
    TTF_SetFontHinting(face->ttf, face->crisp ? TTF_HINTING_MONO : TTF_HINTING_LIGHT);
    face->ascent = TTF_FontAscent(face->ttf);
    face->line_height = SDL_max(TTF_FontLineSkip(face->ttf), TTF_FontHeight(face->ttf));
    return true;
}

kwi_face *kwi_face_open(const kw_allocator *allocator, const void *bytes, size_t byte_count,
                        int32_t size, bool crisp, kw_error *error) {
    if (byte_count == 0) {
        kw_error_set(error, KW_ERROR_FORMAT, "an empty file is not a font");
        return NULL;
    }
    if (byte_count > INT_MAX) {
        kw_error_set(error, KW_ERROR_LIMIT, "a font must be under 2 GiB");
        return NULL;
    }
    kwi_face *face = KW_NEW(allocator, kwi_face, 1);
    if (face) {
        *face = (kwi_face){.allocator = allocator, .crisp = crisp, .size = size};
        face->file.allocator = allocator;
        kw_buffer_append(&face->file, bytes, byte_count);
    }
    if (!face || face->file.failed) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    } else if (open_ttf(face, error)) {
        return face;
    }
    kwi_face_close(face);
    return NULL;
}

void kwi_face_close(kwi_face *face) {
    if (!face) {
        return;
    }
    if (face->ttf) {
        TTF_CloseFont(face->ttf);
        TTF_Quit();
    }
    kw_buffer_free(&face->file);
    kw_free(face->allocator, face->glyphs);
    kw_free(face->allocator, face);
}

bool kwi_face_measure(const kwi_face *face, uint32_t character, int32_t *advance) {
    if (!face->ttf) {
        *advance = KW_BUILTIN_FONT_WIDTH;
        return kwi_builtin_has(character);
    }
    int measured = 0;
    const bool found = TTF_GlyphIsProvided32(face->ttf, character) &&
                       !TTF_GlyphMetrics32(face->ttf, character, NULL, NULL, NULL, NULL, &measured);
    *advance = measured;
    return found;
}

int32_t kwi_face_kerning(const kwi_face *face, uint32_t before, uint32_t after) {
    // Kana and kanji are set on a grid. Asking would load both outlines again, on every frame.
    const bool may_kern = face->ttf && before < FIRST_CJK && after < FIRST_CJK;
    return may_kern ? TTF_GetFontKerningSizeGlyphs32(face->ttf, before, after) : 0;
}

static bool render_builtin(const kwi_face *face, uint32_t character, kwi_stencil *stencil) {
    stencil->box = (kw_recti){0, -KWI_BUILTIN_ASCENT, KWI_BUILTIN_COLUMNS, KWI_BUILTIN_ROWS};
    stencil->pixels = KW_NEW(face->allocator, kw_color, KWI_BUILTIN_COLUMNS * KWI_BUILTIN_ROWS);
    for (int32_t y = 0; stencil->pixels && y < KWI_BUILTIN_ROWS; y++) {
        for (int32_t x = 0; x < KWI_BUILTIN_COLUMNS; x++) {
            const uint8_t alpha = kwi_builtin_pixel(character, x, y) ? UINT8_MAX : 0;
            stencil->pixels[y * KWI_BUILTIN_COLUMNS + x] = kw_rgba(0xFFFFFF, alpha);
        }
    }
    return stencil->pixels != NULL;
}

// Both kinds of surface have a byte for each pixel: 0 or 1 when solid, 0 to 255 when shaded.
static bool copy_surface(const kwi_face *face, const SDL_Surface *surface, kwi_stencil *stencil) {
    kw_color *out = KW_NEW(face->allocator, kw_color, (size_t)surface->w * surface->h);
    stencil->pixels = out;
    for (int y = 0; out && y < surface->h; y++) {
        const uint8_t *row = (const uint8_t *)surface->pixels + (size_t)y * surface->pitch;
        for (int x = 0; x < surface->w; x++) {
            *out++ = kw_rgba(0xFFFFFF, face->crisp && row[x] ? UINT8_MAX : row[x]);
        }
    }
    return stencil->pixels != NULL;
}

bool kwi_face_render(const kwi_face *face, uint32_t character, kwi_stencil *stencil) {
    *stencil = (kwi_stencil){0};
    if (!face->ttf) {
        return render_builtin(face, character, stencil);
    }
    int left = 0;
    int right = 0;
    int bottom = 0;
    int top = 0;
    if (TTF_GlyphMetrics32(face->ttf, character, &left, &right, &bottom, &top, NULL) != 0 ||
        right - left > MAX_GLYPH_SIDE || top - bottom > MAX_GLYPH_SIDE) {
        return true;
    }
    const SDL_Color white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const SDL_Color black = {0, 0, 0, UINT8_MAX};
    SDL_Surface *surface = face->crisp
                               ? TTF_RenderGlyph32_Solid(face->ttf, character, white)
                               : TTF_RenderGlyph32_Shaded(face->ttf, character, white, black);
    if (!surface) {
        return true;
    }
    // The surface starts at the pen and the top of the line, unless the glyph reaches beyond them.
    stencil->box =
        (kw_recti){SDL_min(left, 0), -SDL_max(top, face->ascent), surface->w, surface->h};
    const bool copied = copy_surface(face, surface, stencil);
    SDL_FreeSurface(surface);
    return copied;
}
