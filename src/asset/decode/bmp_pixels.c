// The pixels of BMP files: plain rows, and run-length encoding.
#include "asset/decode/bmp.h"

#include "asset/byte_order.h"
#include "base/bits.h"

enum { ROW_ALIGNMENT = 4 };

// In run-length data, a count of 0 is followed by one of these, or else by a count of pixels that
// are stored as they are.
enum { END_OF_ROW, END_OF_PICTURE, JUMP };

static kw_color *row_of(const kwi_bmp *bmp, const kwi_bitmap *bitmap, int64_t stored_row) {
    const int64_t y = bmp->top_row_first ? stored_row : bmp->height - 1 - stored_row;
    return bitmap->pixels + y * bmp->width;
}

// A depth of 15 is stored in 16 bits.
static size_t bytes_for_pixels(const kwi_bmp *bmp, size_t count) {
    const size_t bits = bmp->depth > CHAR_BIT ? kwi_align_up(bmp->depth, CHAR_BIT) : bmp->depth;
    return (count * bits + CHAR_BIT - 1) / CHAR_BIT;
}

// The leftmost pixel of a byte is in its high bits.
static kw_color palette_pixel(const kwi_bmp *bmp, const uint8_t *bytes, size_t x) {
    const size_t bit = x * bmp->depth;
    const size_t shift = CHAR_BIT - bmp->depth - bit % CHAR_BIT;
    return bmp->palette[bytes[bit / CHAR_BIT] >> shift & ((1U << bmp->depth) - 1)];
}

// --- Plain rows ---

// One channel of a pixel. Of a field wider than 8 bits, only the top 8 are used.
typedef struct bit_field {
    uint32_t mask, shift;
    uint8_t levels[UINT8_MAX + 1]; // each value of the field, stretched to 8 bits
} bit_field;

static bit_field make_field(uint32_t mask, uint8_t level_if_absent) {
    bit_field field = {.mask = mask, .levels = {level_if_absent}};
    if (mask == 0) {
        return field;
    }
    const uint32_t width = kwi_highest_bit(mask) - kwi_lowest_bit(mask) + 1;
    field.shift = kwi_lowest_bit(mask) + (width > CHAR_BIT ? width - CHAR_BIT : 0);
    const uint32_t largest = mask >> field.shift;
    for (uint32_t value = 0; value <= largest; value++) {
        field.levels[value] = (uint8_t)(value * UINT8_MAX / largest);
    }
    return field;
}

static uint8_t level_of(const bit_field *field, uint32_t pixel) {
    return field->levels[(pixel & field->mask) >> field->shift];
}

static void decode_masked_rows(const kwi_bmp *bmp, size_t stride, const kwi_bitmap *bitmap) {
    const bit_field red = make_field(bmp->masks[0], 0);
    const bit_field green = make_field(bmp->masks[1], 0);
    const bit_field blue = make_field(bmp->masks[2], 0);
    const bit_field alpha = make_field(bmp->masks[3], UINT8_MAX);
    const size_t pixel_size = bytes_for_pixels(bmp, 1);
    for (int64_t y = 0; y < bmp->height; y++) {
        const uint8_t *bytes = bmp->data + (size_t)y * stride;
        kw_color *row = row_of(bmp, bitmap, y);
        for (int64_t x = 0; x < bmp->width; x++, bytes += pixel_size) {
            const uint32_t pixel = (uint32_t)kwi_load_ordered(bytes, pixel_size, KWI_LITTLE_ENDIAN);
            row[x] = (kw_color){level_of(&red, pixel), level_of(&green, pixel),
                                level_of(&blue, pixel), level_of(&alpha, pixel)};
        }
    }
}

static void decode_palette_rows(const kwi_bmp *bmp, size_t stride, const kwi_bitmap *bitmap) {
    for (int64_t y = 0; y < bmp->height; y++) {
        kw_color *row = row_of(bmp, bitmap, y);
        for (size_t x = 0; x < (size_t)bmp->width; x++) {
            row[x] = palette_pixel(bmp, bmp->data + (size_t)y * stride, x);
        }
    }
}

// A fourth byte that is 0 in every pixel is padding, since nobody saves an invisible picture.
static void make_opaque_if_all_clear(const kwi_bitmap *bitmap) {
    const size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    for (size_t i = 0; i < count; i++) {
        if (bitmap->pixels[i].a != 0) {
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        bitmap->pixels[i].a = UINT8_MAX;
    }
}

bool kwi_bmp_decode_rows(const kwi_image_file *file, const kwi_bmp *bmp, kwi_bitmap *bitmap,
                         kw_error *error) {
    const size_t row_size = bytes_for_pixels(bmp, (size_t)bmp->width);
    const size_t stride = kwi_align_up(row_size, ROW_ALIGNMENT);
    // Some tools leave out the padding of the last row.
    if (bmp->data_size < stride * (size_t)(bmp->height - 1) + row_size) {
        return kwi_image_cut_short("BMP", error);
    }
    if (!kwi_bitmap_allocate(file, bmp->width, bmp->height, bitmap, error)) {
        return false;
    }
    if (bmp->depth <= CHAR_BIT) {
        decode_palette_rows(bmp, stride, bitmap);
    } else {
        decode_masked_rows(bmp, stride, bitmap);
    }
    if (bmp->alpha_may_be_padding) {
        make_opaque_if_all_clear(bitmap);
    }
    return true;
}

// --- Run-length encoding ---

typedef struct run_reader {
    const kwi_bmp *bmp;
    const kwi_bitmap *bitmap; // NULL while the data is only being checked
    size_t position;
    int64_t x, y;
} run_reader;

// NULL when the data runs out.
static const uint8_t *take_bytes(run_reader *reader, size_t size) {
    if (size > reader->bmp->data_size - reader->position) {
        return NULL;
    }
    reader->position += size;
    return reader->bmp->data + reader->position - size;
}

// Draws `count` pixels, going round the first `period` that `bytes` holds. Some tools encode the
// padding of each row too, so pixels past the edge are dropped.
static void draw_run(run_reader *reader, const uint8_t *bytes, size_t count, size_t period) {
    const kwi_bmp *bmp = reader->bmp;
    for (size_t i = 0; reader->bitmap && i < count && reader->x + (int64_t)i < bmp->width; i++) {
        kw_color *pixel = row_of(bmp, reader->bitmap, reader->y) + reader->x + i;
        if (bmp->depth <= CHAR_BIT) {
            *pixel = palette_pixel(bmp, bytes, i % period);
        } else {
            const uint8_t *color = bytes + bytes_for_pixels(bmp, i % period);
            *pixel = (kw_color){color[2], color[1], color[0], UINT8_MAX};
        }
    }
    reader->x += (int64_t)count;
}

// Follows the code that comes after a count of 0. False when the data runs out.
static bool follow_escape(run_reader *reader, uint8_t code) {
    if (code == END_OF_ROW || code == END_OF_PICTURE) {
        reader->x = 0;
        reader->y = code == END_OF_ROW ? reader->y + 1 : reader->bmp->height;
        return true;
    }
    const size_t size = code == JUMP ? 2 : bytes_for_pixels(reader->bmp, code);
    const uint8_t *bytes = take_bytes(reader, kwi_align_up(size, sizeof(uint16_t)));
    if (bytes && code == JUMP) {
        reader->x += bytes[0];
        reader->y += bytes[1];
    } else if (bytes) {
        draw_run(reader, bytes, code, code);
    }
    return bytes != NULL;
}

// False when the data runs out. It may lack the end marks after its last pixel.
static bool read_runs(const kwi_bmp *bmp, const kwi_bitmap *bitmap) {
    const size_t period = bmp->depth < CHAR_BIT ? 2 : 1; // a run of 4 bits alternates two colours
    run_reader reader = {.bmp = bmp, .bitmap = bitmap};
    while (reader.y < bmp->height - 1 || (reader.y < bmp->height && reader.x < bmp->width)) {
        const uint8_t *count = take_bytes(&reader, 1);
        const size_t size = count && *count > 0 ? bytes_for_pixels(bmp, 1) : 1;
        const uint8_t *value = count ? take_bytes(&reader, size) : NULL;
        if (!value) {
            return false;
        }
        if (*count > 0) {
            draw_run(&reader, value, *count, period);
        } else if (!follow_escape(&reader, *value)) {
            return false;
        }
    }
    return true;
}

bool kwi_bmp_decode_runs(const kwi_image_file *file, const kwi_bmp *bmp, kwi_bitmap *bitmap,
                         kw_error *error) {
    if (!read_runs(bmp, NULL)) {
        return kwi_image_cut_short("BMP", error);
    }
    if (!kwi_bitmap_allocate(file, bmp->width, bmp->height, bitmap, error)) {
        return false;
    }
    // Pixels that the data jumps over take the palette's first colour.
    for (int64_t i = 0; i < bmp->width * bmp->height; i++) {
        bitmap->pixels[i] = bmp->palette[0];
    }
    return read_runs(bmp, bitmap);
}
