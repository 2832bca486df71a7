// Laying text out in lines, and drawing it.
#include "draw/text/font.h"
#include "draw/text/line_break.h"

#include <kowaza/utf8.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { TAB_SPACES = 4 };

// One character. Lengths are pixels of the first font, before the descriptor's scale.
typedef struct letter {
    uint32_t character;
    kwi_face *face; // NULL for a line feed
    float zoom;     // the built-in font is enlarged to stand in for a larger one
    float kerning;  // against the letter before it
    float advance;
} letter;

typedef struct layout {
    const kw_text_desc *desc;
    const letter *letters;
    size_t count;
    float scale;
    float ascent, line_height; // after scaling
} layout;

typedef struct line {
    size_t first, end; // without the spaces at which it was wrapped
    size_t next;       // where the next line starts; past `count` after the last
    float width;
} line;

// Control characters, zero-width ones, variation selectors and the byte order mark.
static bool is_invisible(uint32_t c) {
    return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F || (c >= 0x200B && c <= 0x200F) ||
           (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF) || c == 0xFEFF;
}

// Looks down the chain of fonts for the first that has the character.
static bool find_letter(const kw_draw *draw, kw_font font, uint32_t character, letter *found) {
    int32_t size = 0;
    for (kwi_face *face = NULL; face != draw->builtin_face;) {
        face = kwi_font_next_face(draw, &font);
        size = size ? size : face->size;
        const kwi_glyph *glyph = kwi_glyph_measure(face, character);
        if (glyph && glyph->is_provided) {
            const int32_t zoom = face->ttf || size < face->size ? 1 : size / face->size;
            *found = (letter){character, face, (float)zoom, 0, (float)(glyph->advance * zoom)};
            return true;
        }
    }
    return false;
}

static letter make_letter(const kw_draw *draw, kw_font font, uint32_t character) {
    letter made = {.character = character};
    if (character == '\n' || find_letter(draw, font, character, &made)) {
        return made;
    }
    const bool is_gap = kwi_is_space(character) || character == 0xA0;
    find_letter(draw, font, is_gap ? ' ' : KW_UTF8_REPLACEMENT, &made);
    made.advance *= character == '\t' ? TAB_SPACES : 1;
    return made;
}

static layout lay_out(kw_draw *draw, const char *text, const kw_text_desc *desc) {
    static const kw_text_desc plain = {0};
    desc = desc ? desc : &plain;
    text = text ? text : "";
    kw_buffer *letters = &draw->scratch;
    kw_buffer_clear(letters);
    letter previous = {0};
    for (const char *end = text + strlen(text); text < end;) {
        const uint32_t character = kw_utf8_next(&text, end);
        if (is_invisible(character)) {
            continue;
        }
        letter next = make_letter(draw, desc->font, character);
        if (next.face && next.face == previous.face) {
            next.kerning = (float)kwi_face_kerning(next.face, previous.character, next.character);
        }
        kw_buffer_append(letters, &next, sizeof next);
        previous = next;
    }
    kw_font font = desc->font;
    const kwi_face *face = kwi_font_next_face(draw, &font);
    const float scale = desc->scale > 0 ? desc->scale : 1;
    return (layout){.desc = desc,
                    .letters = (const letter *)(const void *)letters->data,
                    .count = letters->size / sizeof(letter),
                    .scale = scale,
                    .ascent = face->ascent * scale,
                    .line_height = face->line_height * scale};
}

static float step_to(const layout *text, size_t first, size_t index) {
    return index > first ? text->letters[index].kerning * text->scale : 0;
}

// Where the line after the one that starts at `first` begins, or else the line feed or the end.
static size_t find_line_end(const layout *text, size_t first) {
    const letter *letters = text->letters;
    size_t last_free = 0;
    size_t last_forced = 0;
    float width = 0;
    size_t i = first;
    for (; i < text->count && letters[i].character != '\n'; i++) {
        width += step_to(text, first, i) + letters[i].advance * text->scale;
        if (i == first || !(text->desc->wrap > 0)) {
            continue;
        }
        const kwi_break kind = kwi_break_between(letters[i - 1].character, letters[i].character);
        last_free = kind == KWI_BREAK_FREE ? i : last_free;
        last_forced = kind != KWI_BREAK_NEVER ? i : last_forced;
        // With nowhere to break yet, the line runs over until there is.
        if (width > text->desc->wrap && !kwi_is_space(letters[i].character) && last_forced) {
            return last_free ? last_free : last_forced;
        }
    }
    return i;
}

static line line_at(const layout *text, size_t first) {
    line found = {first, find_line_end(text, first), 0, 0};
    const bool is_wrapped = found.end < text->count && text->letters[found.end].character != '\n';
    found.next = is_wrapped ? found.end : found.end + 1;
    while (text->desc->wrap > 0 && found.end > first &&
           kwi_is_space(text->letters[found.end - 1].character)) {
        found.end--;
    }
    for (size_t i = first; i < found.end; i++) {
        found.width += step_to(text, first, i) + text->letters[i].advance * text->scale;
    }
    return found;
}

// Centring by whole pixels keeps a line as sharp as its position is.
static float line_left(const kw_text_desc *desc, float width) {
    if (desc->align == KW_ALIGN_CENTER) {
        return desc->pos.x - (float)kw_floor(width / 2);
    }
    return desc->align == KW_ALIGN_RIGHT ? desc->pos.x - width : desc->pos.x;
}

static void draw_letter(kw_draw *draw, const letter *l, kw_vec2 pen, float scale, int32_t outline,
                        kw_color ink) {
    const int32_t own_outline = (outline + (int32_t)l->zoom - 1) / (int32_t)l->zoom;
    const kwi_glyph *glyph = kwi_glyph_place(draw, l->face, l->character, own_outline);
    if (glyph) {
        const float zoom = scale * l->zoom;
        const kw_recti box = glyph->box;
        const kwi_quad quad = kwi_quad_of(
            (kw_rect){pen.x + box.x * zoom, pen.y + box.y * zoom, box.w * zoom, box.h * zoom});
        kwi_draw_quad(draw, &quad, &glyph->slot.cell, ink, true);
    }
}

static void draw_lines(kw_draw *draw, const layout *text, int32_t outline, kw_color color) {
    const kw_text_desc *desc = text->desc;
    const kw_color ink = kwi_draw_ink(draw, color, desc->fade);
    const size_t hidden = desc->hidden > 0 ? (size_t)desc->hidden : 0;
    const size_t shown = hidden < text->count ? text->count - hidden : 0;
    kw_vec2 pen = {0, desc->pos.y + text->ascent};
    for (size_t first = 0; first < shown;) {
        const line current = line_at(text, first);
        pen.x = line_left(desc, current.width);
        for (size_t i = first; i < current.end && i < shown; i++) {
            const letter *l = &text->letters[i];
            pen.x += step_to(text, first, i);
            if (l->face) {
                draw_letter(draw, l, pen, text->scale, outline, ink);
            }
            pen.x += l->advance * text->scale;
        }
        pen.y += text->line_height + desc->line_gap;
        first = current.next;
    }
}

void kw_draw_text(kw_draw *draw, const char *text, const kw_text_desc *desc) {
    const layout laid = lay_out(draw, text, desc);
    desc = laid.desc;
    // All the outlines go first, so that none covers the letter before it.
    if (desc->outline > 0) {
        const kw_color color =
            kwi_color_is_zero(desc->outline_color) ? kw_rgb(0) : desc->outline_color;
        draw_lines(draw, &laid,
                   desc->outline < KW_TEXT_MAX_OUTLINE ? desc->outline : KW_TEXT_MAX_OUTLINE,
                   color);
    }
    draw_lines(draw, &laid, 0, desc->color);
}

void kw_draw_printf(kw_draw *draw, const kw_text_desc *desc, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int size = vsnprintf(NULL, 0, format, values);
    va_end(values);
    kw_buffer_clear(&draw->printed);
    char *text = size > 0 ? kw_buffer_extend(&draw->printed, (size_t)size + 1) : NULL;
    if (text) {
        va_start(values, format);
        vsnprintf(text, (size_t)size + 1, format, values);
        va_end(values);
        kw_draw_text(draw, text, desc);
    }
}

kw_rect kw_text_measure(kw_draw *draw, const char *text, const kw_text_desc *desc) {
    const layout laid = lay_out(draw, text, desc);
    desc = laid.desc;
    float width = 0;
    float height = 0;
    for (size_t first = 0; laid.count > 0 && first <= laid.count;) {
        const line current = line_at(&laid, first);
        width = kw_max(width, current.width);
        height += laid.line_height + (first > 0 ? desc->line_gap : 0);
        first = current.next;
    }
    return (kw_rect){line_left(desc, width), desc->pos.y, width, height};
}
