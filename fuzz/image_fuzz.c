// Decodes any bytes as an image. Seed it from tests/asset/samples.
#include "asset/decode/image_file.h"

#include <kowaza/utf8.h>

#include <stdlib.h>
#include <string.h>

// Large pictures take long, and reach no more code than small ones.
enum { LARGEST_BLOCK = 1 << 20, UNWRITTEN = 0xA5 };

// Fills each block with a byte of the caller's choice, to show any pixel that is left unwritten.
static void *allocate_filled(void *fill, void *block, size_t size, const char *file, int line) {
    (void)file;
    (void)line;
    if (size == 0) {
        free(block);
        return NULL;
    }
    KW_ASSERT(!block, "the decoders never resize a block");
    block = size <= LARGEST_BLOCK ? malloc(size) : NULL;
    return block ? memset(block, *(const uint8_t *)fill, size) : NULL;
}

static bool decode(const uint8_t *bytes, size_t size, uint8_t fill, kwi_bitmap *bitmap) {
    const kw_allocator allocator = {allocate_filled, &fill};
    kw_error error = {0};
    kwi_image_notes notes = {0};
    const bool ok =
        kwi_image_decode(&(kwi_image_file){bytes, size, &allocator, &notes}, bitmap, &error);
    kw_arena_free(&notes.arena);
    if (ok) {
        return true;
    }
    KW_ASSERT(error.code != KW_OK && !strchr(error.message, '\n') &&
                  kw_utf8_is_valid(error.message, strlen(error.message)),
              "an error must be one line of UTF-8");
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    kwi_bitmap first = {0};
    kwi_bitmap second = {0};
    if (decode(bytes, size, 0, &first)) {
        const size_t pixels_size = (size_t)first.width * (size_t)first.height * sizeof(kw_color);
        KW_ASSERT(decode(bytes, size, UNWRITTEN, &second) &&
                      memcmp(first.pixels, second.pixels, pixels_size) == 0,
                  "a second decoding differs");
    }
    free(first.pixels);
    free(second.pixels);
    return 0;
}
