// What the built-in font and font files share.
#include "draw/text/face.h"

#include "draw/text/builtin_font.h"

#include <kowaza/text.h>

kwi_face *kwi_face_open_builtin(const kw_allocator *allocator) {
    kwi_face *face = KW_NEW(allocator, kwi_face, 1);
    if (face) {
        *face = (kwi_face){.allocator = allocator,
                           .crisp = true,
                           .size = KW_BUILTIN_FONT_HEIGHT,
                           .ascent = KWI_BUILTIN_ASCENT + 1,
                           .line_height = KW_BUILTIN_FONT_HEIGHT,
                           .placed.allocator = allocator};
    }
    return face;
}

void kwi_face_close(kwi_face *face) {
    if (!face) {
        return;
    }
    kwi_face_close_file(face);
    kwi_memo_clear(&face->characters, face->allocator);
    kwi_memo_clear(&face->pairs, face->allocator);
    kwi_memo_clear(&face->clusters, face->allocator);
    kwi_memo_clear(&face->pictures, face->allocator);
    kw_buffer_free(&face->shaped);
    kw_buffer_free(&face->placed);
    kw_buffer_free(&face->file);
    kw_free(face->allocator, face);
}

kwi_glyph kwi_face_glyph(kwi_face *face, uint32_t character) {
    if (!face->font) {
        return (kwi_glyph){.index = kwi_builtin_has(character) ? character : 0,
                           .advance = KW_BUILTIN_FONT_WIDTH};
    }
    const kwi_memo *known = kwi_memo_find(&face->characters, character);
    if (known) {
        return (kwi_glyph){.index = (uint32_t)known->first, .advance = known->second};
    }
    const kwi_glyph glyph = kwi_face_find_in_file(face, character);
    kwi_memo_add(&face->characters, face->allocator,
                 (kwi_memo){character, (int32_t)glyph.index, glyph.advance});
    return glyph;
}
