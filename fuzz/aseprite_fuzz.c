// Reads any bytes as an Aseprite file, draws its frames, and plays its clips. Seed it from
// tests/sprite/samples, and from any real files.
#include "import/aseprite/aseprite.h"
#include "small_blocks.h"

#include <kowaza/utf8.h>

#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES = 8 };

static size_t largest_block = 1 << 18;

static const kw_allocator allocator = {resize_if_small, &largest_block};

static void check_error(const kw_error *error) {
    KW_ASSERT(error->code != KW_OK && !strchr(error->message, '\n') &&
                  kw_utf8_is_valid(error->message, strlen(error->message)),
              "an error must be one line of UTF-8");
}

static void play_clips(const kw_sheet_info *sheet) {
    for (int32_t i = 0; i < sheet->clip_count; i++) {
        const int32_t length = kw_clip_length(&sheet->clips[i]);
        const int32_t ages[] = {0, length / 2, length - 1, length, INT32_MAX};
        for (size_t j = 0; j < KW_COUNT(ages); j++) {
            const int32_t frame = kw_clip_frame(&sheet->clips[i], ages[j]);
            KW_ASSERT(frame >= 0 && frame < sheet->frame_count, "a clip has left its sheet");
            kw_sheet_pivot(sheet, frame);
        }
    }
}

static void draw_frames(const kwi_aseprite *file, const kw_sheet_info *sheet) {
    const size_t width = (size_t)sheet->frame_width;
    kw_color *pixels = KW_NEW(&allocator, kw_color, width * (size_t)sheet->frame_height);
    for (int32_t frame = 0; pixels && frame < sheet->frame_count && frame < MOST_FRAMES; frame++) {
        kw_error error = {0};
        if (!kwi_aseprite_draw(file, frame, pixels, width, &error)) {
            check_error(&error);
        }
    }
    kw_free(&allocator, pixels);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    kw_arena arena = {.allocator = &allocator};
    kw_sheet_info sheet;
    kw_error error = {0};
    kwi_aseprite *file = kwi_aseprite_read(bytes, size, &arena, &sheet, &error);
    if (file) {
        play_clips(&sheet);
        draw_frames(file, &sheet);
    } else {
        check_error(&error);
    }
    kwi_aseprite_destroy(file);
    kw_arena_free(&arena);
    return 0;
}
