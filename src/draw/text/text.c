// Breaking letters into lines, and drawing them.
#include "draw/text/glyph.h"
#include "draw/text/letters.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct layout {
    const kw_draw *draw;
    const kw_text_desc *desc;
    const kwi_letter *letters;
    size_t count;
    float scale;
    float ascent, line_height; // after scaling
} layout;

typedef struct line {
    size_t first, end; // without the spaces at which it was wrapped
    size_t next;       // where the next line starts; past `count` after the last
    bool is_hyphenated;
    float width;
} line;

// How one pass over the text is drawn: that of the outlines, or that of the letters themselves.
typedef struct brush {
    int32_t outline;
    kw_color ink;
    kw_color color_glyph_ink; // a glyph that has colours of its own takes only the text's alpha
} brush;

static layout lay_out(kw_draw *draw, const char *text, const kw_text_desc *desc) {
    static const kw_text_desc plain = {0};
    desc = desc ? desc : &plain;
    kw_buffer *letters = &draw->scratch;
    kw_buffer_clear(letters);
    kwi_letters_make(draw, desc->font, text ? text : "", letters);
    kw_font font = desc->font;
    const kwi_face *face = kwi_font_next_face(draw, &font);
    const float scale = desc->scale > 0 ? desc->scale : 1;
    return (layout){.draw = draw,
                    .desc = desc,
                    .letters = (const kwi_letter *)(const void *)letters->data,
                    .count = letters->size / sizeof(kwi_letter),
                    .scale = scale,
                    .ascent = face->ascent * scale,
                    .line_height = face->line_height * scale};
}

// The first letter of a line is not kerned against the last of the line before.
static float kerning_of(const layout *text, const kwi_letter *letter, bool is_first) {
    return is_first ? 0 : (float)letter->kerning * text->scale;
}

static float width_of(const layout *text, const kwi_letter *letter, bool is_first) {
    return kerning_of(text, letter, is_first) + (float)letter->glyph.advance * text->scale;
}

static kwi_letter hyphen_before(const layout *text, size_t index) {
    return kwi_letter_hyphen(text->draw, text->desc->font, &text->letters[index - 1]);
}

// How a line that is `width` wide so far could end before a letter.
static kwi_break break_before(const layout *text, size_t index, float width) {
    const kwi_letter *letter = &text->letters[index];
    if (letter->continues) {
        return KWI_BREAK_NEVER;
    }
    const kwi_break kind = kwi_break_between(letter[-1].character, letter->hint, letter->character);
    if (kind != KWI_BREAK_HYPHENATED) {
        return kind;
    }
    const kwi_letter hyphen = hyphen_before(text, index);
    return width + width_of(text, &hyphen, false) <= text->desc->wrap ? kind : KWI_BREAK_FORCED;
}

// The line that starts at `first`, but for its width and with any spaces at its end.
static line find_line(const layout *text, size_t first) {
    const kwi_letter *letters = text->letters;
    const float wrap = text->desc->wrap;
    line best = {.first = first};
    size_t last_forced = 0;
    float width = 0;
    size_t i = first;
    for (; i < text->count && letters[i].face; i++) {
        if (!(wrap > 0)) {
            continue;
        }
        const kwi_break kind = i > first ? break_before(text, i, width) : KWI_BREAK_NEVER;
        if (kind == KWI_BREAK_FREE || kind == KWI_BREAK_HYPHENATED) {
            best = (line){first, i, i, kind == KWI_BREAK_HYPHENATED, 0};
        }
        last_forced = kind != KWI_BREAK_NEVER ? i : last_forced;
        width += width_of(text, &letters[i], i == first);
        // With nowhere to break yet, the line runs over until there is.
        if (width > wrap && last_forced && !kwi_is_breaking_space(letters[i].character)) {
            return best.end ? best : (line){first, last_forced, last_forced, false, 0};
        }
    }
    return (line){first, i, i + 1, false, 0};
}

static line line_at(const layout *text, size_t first) {
    line found = find_line(text, first);
    while (text->desc->wrap > 0 && found.end > first &&
           kwi_is_breaking_space(text->letters[found.end - 1].character)) {
        found.end--;
    }
    for (size_t i = first; i < found.end; i++) {
        found.width += width_of(text, &text->letters[i], i == first);
    }
    if (found.is_hyphenated) {
        const kwi_letter hyphen = hyphen_before(text, found.end);
        found.width += width_of(text, &hyphen, false);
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

// Draws a letter, and moves the pen past it.
static void draw_letter(kw_draw *draw, const kwi_letter *letter, kw_vec2 *pen, float scale,
                        const brush *with) {
    const kwi_glyph *glyph = &letter->glyph;
    const int32_t outline = with->outline ? (with->outline + letter->zoom - 1) / letter->zoom : 0;
    const kwi_placed_glyph *placed =
        glyph->index ? kwi_glyph_place(draw, letter->face, glyph->index, outline) : NULL;
    if (placed) {
        const float zoom = scale * (float)letter->zoom;
        const kw_recti box = placed->box;
        const kwi_quad quad =
            kwi_quad_of((kw_rect){pen->x + (box.x + glyph->x) * zoom,
                                  pen->y + (box.y + glyph->y) * zoom, box.w * zoom, box.h * zoom});
        kwi_draw_quad(draw, &quad, &placed->slot.cell,
                      placed->has_color ? with->color_glyph_ink : with->ink, true);
    }
    pen->x += (float)glyph->advance * scale;
}

// How many letters are left once the hidden clusters are taken off the end.
static size_t count_shown(const layout *text) {
    size_t shown = text->count;
    for (int32_t hidden = text->desc->hidden; hidden > 0 && shown > 0;) {
        hidden -= !text->letters[--shown].continues;
    }
    return shown;
}

static void draw_lines(kw_draw *draw, const layout *text, int32_t outline, kw_color color) {
    const kw_text_desc *desc = text->desc;
    const kw_color white = kw_rgba(0xFFFFFF, kwi_color_is_zero(color) ? UINT8_MAX : color.a);
    const brush with = {outline, kwi_draw_ink(draw, color, desc->fade),
                        kwi_draw_ink(draw, white, desc->fade)};
    const size_t shown = count_shown(text);
    kw_vec2 pen = {0, desc->pos.y + text->ascent};
    for (size_t first = 0; first < shown;) {
        const line current = line_at(text, first);
        pen.x = line_left(desc, current.width);
        for (size_t i = first; i < current.end && i < shown; i++) {
            pen.x += kerning_of(text, &text->letters[i], i == first);
            draw_letter(draw, &text->letters[i], &pen, text->scale, &with);
        }
        if (current.is_hyphenated && current.end <= shown) {
            const kwi_letter hyphen = hyphen_before(text, current.end);
            pen.x += kerning_of(text, &hyphen, false);
            draw_letter(draw, &hyphen, &pen, text->scale, &with);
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
