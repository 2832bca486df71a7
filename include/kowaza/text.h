// Drawing UTF-8 text, in the built-in ASCII font or in outline, bitmap and colour fonts.
#ifndef KOWAZA_TEXT_H
#define KOWAZA_TEXT_H

#include <kowaza/draw.h>

KW_BEGIN_DECLS

// A font at one size. A null or stale handle is the built-in font, so a failed load still draws.
typedef struct kw_font {
    uint64_t bits;
} kw_font;

// The built-in font has ASCII, in cells of this many pixels.
enum { KW_BUILTIN_FONT_WIDTH = 6, KW_BUILTIN_FONT_HEIGHT = 10 };

typedef enum kw_system_font {
    KW_SYSTEM_FONT_JAPANESE,       // any installed font with kana, kanji and Latin letters
    KW_SYSTEM_FONT_JAPANESE_PIXEL, // Misaki, made for sizes 8, 16 and 24, or else as above
} kw_system_font;

enum { KW_FONT_MAX_SIZE = 512, KW_TEXT_MAX_OUTLINE = 16 };

typedef struct kw_font_desc {
    const char *name;      // a font among the assets, or else
    const char *path;      // a file of the real file system, or else
    kw_system_font system; // one that is installed on this machine
    int32_t size;          // pixels to the em; 0 means 16
    bool crisp;            // no grey edges, for pixel fonts
    kw_font fallback;      // for characters that this font lacks; the built-in font comes last
} kw_font_desc;

// The font lives until it is released or the context is destroyed. Null on failure.
KW_API kw_font kw_font_load(kw_draw *draw, const kw_font_desc *desc, kw_error *error);

// A null or stale handle is ignored.
KW_API void kw_font_release(kw_draw *draw, kw_font font);

typedef enum kw_align { KW_ALIGN_LEFT, KW_ALIGN_CENTER, KW_ALIGN_RIGHT } kw_align;

typedef struct kw_text_desc {
    kw_vec2 pos;    // the top of the first line, and the left, centre or right of each line
    kw_color color; // zero means white. Colour glyphs take only its alpha
    float scale;    // 0 means 1
    kw_align align;
    kw_font font;
    float wrap;             // the widest that a line may be, in pixels; 0 breaks only at '\n'
    float line_gap;         // extra pixels between lines
    int32_t outline;        // pixels of the font, before `scale`; up to KW_TEXT_MAX_OUTLINE
    kw_color outline_color; // zero means black
    float fade;             // from 0 (solid) to 1 (invisible)
    int32_t hidden;         // characters at the end to lay out but not draw, for typing effects
} kw_text_desc;

// Draws `text` as it is: it is never a format. Invalid UTF-8, and a character that no font has,
// draw a replacement mark. A NULL `text` draws nothing. Here and below, `desc` may be NULL.
KW_API void kw_draw_text(kw_draw *draw, const char *text, const kw_text_desc *desc);

// Draws what printf would print.
KW_API void kw_draw_printf(kw_draw *draw, const kw_text_desc *desc, const char *format, ...)
    KW_PRINTF(3, 4);

// The box that kw_draw_text would fill, without its outline. Empty text has no height.
KW_API kw_rect kw_text_measure(kw_draw *draw, const char *text, const kw_text_desc *desc);

KW_END_DECLS

#endif
