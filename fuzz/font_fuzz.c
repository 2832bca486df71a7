// Loads a font, and lays out and draws text in it. An input is a header, a text and a font file:
//
//     size, flags, wrap, length of the text    one byte each
//     the text
//     the font                                 when it does not load, the built-in font draws
//
// Seed it with the fonts of tests/draw/samples, each behind such a header and some text.
#include <kowaza/file.h>
#include <kowaza/text.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIZE, FLAGS, WRAP, TEXT_LENGTH, HEADER_BYTES };
enum { CRISP = 1, OUTLINED = 2, CENTERED = 4, TYPING = 8, HAS_FALLBACK = 16 };
enum { MAX_SIZE = 64, FRAME_SIDE = 64, HIDDEN_CHARACTERS = 3 };

static void ignore_problem(void *context, const kw_error *problem) {
    (void)context;
    (void)problem;
}

// One context serves all inputs, since making an atlas would take most of the time.
static kw_draw *begin_frame(void) {
    static kw_draw *draw;
    if (!draw) {
        const kw_draw_desc desc = {
            .width = FRAME_SIDE, .height = FRAME_SIDE, .report = ignore_problem};
        draw = kw_draw_create(&desc, NULL);
    }
    kw_draw_begin(draw, kw_rgb(0));
    return draw;
}

// A font is loaded by its path, so each input goes through a file in the working folder. The first
// of the two fonts has the second as its fallback.
static void load(kw_draw *draw, const uint8_t *header, const uint8_t *bytes, size_t size,
                 kw_font fonts[2]) {
    static const char path[] = "font_fuzz.input";
    FILE *file = fopen(path, "wb");
    KW_ASSERT(file && fwrite(bytes, 1, size, file) == size, "cannot write the font");
    fclose(file);
    kw_font_desc desc = {.path = path, .size = header[SIZE] % MAX_SIZE};
    fonts[1] = header[FLAGS] & HAS_FALLBACK ? kw_font_load(draw, &desc, NULL) : (kw_font){0};
    desc.fallback = fonts[1];
    desc.crisp = header[FLAGS] & CRISP;
    fonts[0] = kw_font_load(draw, &desc, NULL);
    remove(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEADER_BYTES || size - HEADER_BYTES < data[TEXT_LENGTH]) {
        return 0;
    }
    char text[UINT8_MAX + 1] = {0};
    memcpy(text, data + HEADER_BYTES, data[TEXT_LENGTH]);
    const size_t font_start = HEADER_BYTES + data[TEXT_LENGTH];

    kw_draw *draw = begin_frame();
    kw_font fonts[2];
    load(draw, data, data + font_start, size - font_start, fonts);
    const kw_text_desc desc = {.font = fonts[0],
                               .wrap = data[WRAP],
                               .outline = data[FLAGS] & OUTLINED ? 1 : 0,
                               .align = data[FLAGS] & CENTERED ? KW_ALIGN_CENTER : KW_ALIGN_LEFT,
                               .hidden = data[FLAGS] & TYPING ? HIDDEN_CHARACTERS : 0};
    const kw_rect first = kw_text_measure(draw, text, &desc);
    kw_draw_text(draw, text, &desc);
    kw_draw_flush(draw);
    const kw_rect again = kw_text_measure(draw, text, &desc);
    KW_ASSERT(isfinite(first.w) && isfinite(first.h), "a text has no finite size");
    KW_ASSERT(first.w == again.w && first.h == again.h, "what a face remembers changed a layout");
    kw_font_release(draw, fonts[0]);
    kw_font_release(draw, fonts[1]);
    return 0;
}
