#include "asset/image_file.h"

#include "base/bits.h"

#include <stdlib.h>

enum { PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20, PNG_DEPTH_AT = 24, PNG_COLORS_AT = 25 };
enum { PNG_SIGNATURE_SIZE = 8, PNG_TYPE_AT = 4, PNG_DATA_AT = 8, PNG_CHUNK_OVERHEAD = 12 };
enum { PNG_DEEP = 16, PNG_RGB = 2 };
enum { BMP_INFO_SIZE_AT = 14, BMP_WIDTH_AT = 18, BMP_HEADER_SIZE = 26, BMP_OS2_INFO_SIZE = 12 };

enum {
    JPEG_MARK = 0xFF,
    JPEG_FIRST_FRAME = 0xC0,
    JPEG_HUFFMAN_TABLE = 0xC4,
    JPEG_ARITHMETIC_TABLE = 0xCC,
    JPEG_LAST_FRAME = 0xCF,
    JPEG_FIRST_RESTART = 0xD0,
    JPEG_START = 0xD8,
    JPEG_END = 0xD9,
};

// Places in a frame header, counted from its length field.
enum { JPEG_HEIGHT_AT = 3, JPEG_WIDTH_AT = 5, JPEG_COMPONENTS_AT = 7, JPEG_CMYK_COMPONENTS = 4 };

static const struct {
    const char *name;
    size_t offset;
    const char *magic;
} other_formats[] = {
    {"GIF", 0, "GIF8"},       {"WebP", 8, "WEBP"}, {"TIFF", 0, "II*"},  {"AVIF", 4, "ftypavif"},
    {"HEIC", 4, "ftypheic"},  {"DDS", 0, "DDS "},  {"QOI", 0, "qoif"},  {"Photoshop", 0, "8BPS"},
    {"GIMP", 0, "gimp xcf "}, {"SVG", 0, "<svg"},  {"XML", 0, "<?xml"},
};

static bool has_magic(const uint8_t *bytes, size_t size, size_t offset, const char *magic) {
    const size_t length = strlen(magic);
    return size >= offset + length && memcmp(bytes + offset, magic, length) == 0;
}

static uint32_t big_u16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint32_t big_u32(const uint8_t *bytes) {
    return big_u16(bytes) << 16 | big_u16(bytes + 2);
}

static bool cut_short(const char *format, kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the %s file ends too early", format);
}

static bool check_size(int64_t width, int64_t height, kw_error *error) {
    if (width <= 0 || height <= 0) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the image has no pixels");
    }
    if (width > KW_IMAGE_MAX_SIDE || height > KW_IMAGE_MAX_SIDE) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "%lld x %lld pixels is over the limit of %d a side", (long long)width,
                            (long long)height, KW_IMAGE_MAX_SIDE);
    }
    return true;
}

static kw_color read_deep_key(const uint8_t *file, const uint8_t *values, size_t size) {
    const bool is_deep_rgb = file[PNG_DEPTH_AT] == PNG_DEEP && file[PNG_COLORS_AT] == PNG_RGB;
    if (is_deep_rgb && size == 3 * sizeof(uint16_t)) {
        return (kw_color){values[0], values[2], values[4], UINT8_MAX}; // the high bytes
    }
    return (kw_color){0};
}

static bool probe_png(const uint8_t *bytes, size_t size, kwi_image_facts *facts, kw_error *error) {
    size_t at = PNG_SIGNATURE_SIZE;
    while (size > PNG_COLORS_AT && size - at >= PNG_CHUNK_OVERHEAD) {
        const size_t data_size = big_u32(bytes + at);
        if (data_size > size - at - PNG_CHUNK_OVERHEAD) {
            break;
        }
        if (has_magic(bytes, size, at + PNG_TYPE_AT, "IEND")) {
            return check_size(big_u32(bytes + PNG_WIDTH_AT), big_u32(bytes + PNG_HEIGHT_AT), error);
        }
        if (has_magic(bytes, size, at + PNG_TYPE_AT, "tRNS")) {
            facts->deep_key = read_deep_key(bytes, bytes + at + PNG_DATA_AT, data_size);
        }
        at += PNG_CHUNK_OVERHEAD + data_size;
    }
    return cut_short("PNG", error);
}

static bool probe_bmp(const uint8_t *bytes, size_t size, kw_error *error) {
    if (size < BMP_HEADER_SIZE) {
        return cut_short("BMP", error);
    }
    const uint8_t *sides = bytes + BMP_WIDTH_AT;
    if (kwi_load_u32(bytes + BMP_INFO_SIZE_AT) == BMP_OS2_INFO_SIZE) {
        return check_size(kwi_load_u16(sides), kwi_load_u16(sides + sizeof(uint16_t)), error);
    }
    const int32_t height =
        (int32_t)kwi_load_u32(sides + sizeof(int32_t)); // negative: top row first
    return check_size((int32_t)kwi_load_u32(sides), llabs(height), error);
}

static bool check_jpeg_frame(const uint8_t *header, kw_error *error) {
    if (header[JPEG_COMPONENTS_AT] == JPEG_CMYK_COMPONENTS) {
        return kw_error_set(error, KW_ERROR_UNSUPPORTED, "this JPEG is CMYK; save it as RGB");
    }
    return check_size(big_u16(header + JPEG_WIDTH_AT), big_u16(header + JPEG_HEIGHT_AT), error);
}

static bool starts_segment(uint8_t marker) {
    const bool stands_alone = marker >= JPEG_FIRST_RESTART && marker <= JPEG_START;
    return marker >= JPEG_FIRST_FRAME && marker != JPEG_MARK && !stands_alone;
}

static bool starts_frame(uint8_t marker) {
    return marker <= JPEG_LAST_FRAME && marker != JPEG_HUFFMAN_TABLE &&
           marker != JPEG_ARITHMETIC_TABLE;
}

// Skips each segment whole, so that the end of an embedded thumbnail does not count as the end.
static bool probe_jpeg(const uint8_t *bytes, size_t size, kw_error *error) {
    for (size_t at = 1; at < size; at++) {
        const uint8_t marker = bytes[at];
        if (bytes[at - 1] != JPEG_MARK || !starts_segment(marker)) {
            continue;
        }
        if (marker == JPEG_END) {
            return true;
        }
        const uint8_t *segment = bytes + at + 1;
        const size_t left = size - at - 1;
        if (left < sizeof(uint16_t) || big_u16(segment) > left) {
            break;
        }
        if (starts_frame(marker) && left > JPEG_COMPONENTS_AT &&
            !check_jpeg_frame(segment, error)) {
            return false;
        }
        at += big_u16(segment) + 1;
    }
    return cut_short("JPEG", error);
}

bool kwi_image_probe(const uint8_t *bytes, size_t size, kwi_image_facts *facts, kw_error *error) {
    if (has_magic(bytes, size, 0, "\x89PNG")) {
        facts->format = KWI_IMAGE_PNG;
        return probe_png(bytes, size, facts, error);
    }
    if (has_magic(bytes, size, 0, "BM")) {
        facts->format = KWI_IMAGE_BMP;
        return probe_bmp(bytes, size, error);
    }
    if (has_magic(bytes, size, 0, "\xFF\xD8\xFF")) {
        facts->format = KWI_IMAGE_JPEG;
        return probe_jpeg(bytes, size, error);
    }
    for (size_t i = 0; i < KW_COUNT(other_formats); i++) {
        if (has_magic(bytes, size, other_formats[i].offset, other_formats[i].magic)) {
            return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "%s images are not supported; save it as PNG, BMP or JPEG",
                                other_formats[i].name);
        }
    }
    return kw_error_set(error, KW_ERROR_FORMAT, "%s",
                        size == 0 ? "the file is empty" : "not a PNG, BMP or JPEG image");
}
