// A camera stores its picture as the sensor lay, and notes in EXIF data which way is up.
// Only that one tag is read, which spares games the LGPL of libexif.
#include "asset/byte_order.h"
#include "asset/decode/image_file.h"

enum { TIFF_DIRECTORY_OFFSET_AT = 4, TIFF_HEADER_SIZE = 8 };
enum { ENTRY_TYPE_AT = 2, ENTRY_VALUE_AT = 8, ENTRY_SIZE = 12 };
enum { TAG_ORIENTATION = 0x0112, TYPE_32_BITS = 4, UPRIGHT = 1 };

// How to make each orientation upright. The mirrors apply to the stored picture, before the swap.
typedef struct transform {
    bool mirror_x, mirror_y, swap_axes;
} transform;

static const transform transforms[] = {
    [2] = {.mirror_x = true},
    [3] = {.mirror_x = true, .mirror_y = true},
    [4] = {.mirror_y = true},
    [5] = {.swap_axes = true},
    [6] = {.mirror_y = true, .swap_axes = true},
    [7] = {.mirror_x = true, .mirror_y = true, .swap_axes = true},
    [8] = {.mirror_x = true, .swap_axes = true},
};

// The tag is in the first directory, which is a 16-bit count and then that many entries.
static uint64_t find_orientation(const uint8_t *exif, size_t size) {
    if (size < TIFF_HEADER_SIZE) {
        return UPRIGHT;
    }
    const kwi_byte_order order = exif[0] == 'M' ? KWI_BIG_ENDIAN : KWI_LITTLE_ENDIAN;
    uint64_t at = kwi_load_ordered(exif + TIFF_DIRECTORY_OFFSET_AT, sizeof(uint32_t), order);
    if (at + sizeof(uint16_t) > size) {
        return UPRIGHT;
    }
    const uint64_t count = kwi_load_ordered(exif + at, sizeof(uint16_t), order);
    at += sizeof(uint16_t);
    for (uint64_t i = 0; i < count && at + ENTRY_SIZE <= size; i++, at += ENTRY_SIZE) {
        const uint8_t *entry = exif + at;
        if (kwi_load_ordered(entry, sizeof(uint16_t), order) == TAG_ORIENTATION) {
            const uint64_t type = kwi_load_ordered(entry + ENTRY_TYPE_AT, sizeof(uint16_t), order);
            const size_t value_size = type == TYPE_32_BITS ? sizeof(uint32_t) : sizeof(uint16_t);
            return kwi_load_ordered(entry + ENTRY_VALUE_AT, value_size, order);
        }
    }
    return UPRIGHT;
}

bool kwi_exif_orient(const uint8_t *exif, size_t size, const kw_allocator *allocator,
                     kwi_bitmap *bitmap, kw_error *error) {
    const uint64_t orientation = find_orientation(exif, size);
    if (orientation <= UPRIGHT || orientation >= KW_COUNT(transforms)) {
        return true;
    }
    const transform how = transforms[orientation];
    const size_t width = (size_t)bitmap->width;
    const size_t height = (size_t)bitmap->height;
    kw_color *upright = KW_RESIZE(allocator, NULL, kw_color, width * height);
    if (!upright) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    for (size_t y = 0; y < height; y++) {
        const kw_color *row = bitmap->pixels + (how.mirror_y ? height - 1 - y : y) * width;
        for (size_t x = 0; x < width; x++) {
            const size_t to = how.swap_axes ? x * height + y : y * width + x;
            upright[to] = row[how.mirror_x ? width - 1 - x : x];
        }
    }
    kw_free(allocator, bitmap->pixels);
    bitmap->pixels = upright;
    if (how.swap_axes) {
        bitmap->width = (int32_t)height;
        bitmap->height = (int32_t)width;
    }
    return true;
}
