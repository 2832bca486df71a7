// Tells an image's format by its first bytes.
#include "asset/decode/image_file.h"

#include <string.h>

// The first match counts. A format with no decoder is only there to be named.
static const struct {
    const char *name;
    size_t offset;
    const char *magic;
    bool (*decode)(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error);
} formats[] = {
    {"Aseprite", 4, "\xE0\xA5", kwi_aseprite_decode}, // after its size, which may read as "BM"
    {"Xcode's iPhone PNG (CgBI)", 12, "CgBI", NULL},
    {"PNG", 0, "\x89PNG", kwi_png_decode},
    {"BMP", 0, "BM", kwi_bmp_decode},
    {"JPEG", 0, "\xFF\xD8\xFF", kwi_jpeg_decode},
    {"GIF", 0, "GIF8", NULL},
    {"WebP", 8, "WEBP", NULL},
    {"TIFF", 0, "II*", NULL},
    {"JPEG 2000", 4, "jP  ", NULL},
    {"JPEG XL", 4, "JXL ", NULL},
    {"JPEG XL", 0, "\xFF\x0A", NULL},
    {"AVIF", 4, "ftypavif", NULL},
    {"HEIC", 4, "ftypheic", NULL},
    {"DDS", 0, "DDS ", NULL},
    {"QOI", 0, "qoif", NULL},
    {"Photoshop", 0, "8BPS", NULL},
    {"GIMP", 0, "gimp xcf ", NULL},
    {"SVG", 0, "<svg", NULL},
    {"XML", 0, "<?xml", NULL},
};

static bool has_magic(const kwi_image_file *file, size_t offset, const char *magic) {
    const size_t length = strlen(magic);
    return file->size >= offset + length && memcmp(file->bytes + offset, magic, length) == 0;
}

// Aseprite's two bytes can also be part of a BMP file's size, or of the length of a JPEG's first
// segment. The mark of its first frame settles it.
static bool has_first_frame(const kwi_image_file *file) {
    enum { FRAME_MARK_AT = 132 };
    return file->size < FRAME_MARK_AT + sizeof(uint16_t) ||
           has_magic(file, FRAME_MARK_AT, "\xFA\xF1");
}

bool kwi_image_decode(const kwi_image_file *file, kwi_bitmap *bitmap, kw_error *error) {
    for (size_t i = 0; i < KW_COUNT(formats); i++) {
        if (!has_magic(file, formats[i].offset, formats[i].magic)) {
            continue;
        }
        if (formats[i].decode == kwi_aseprite_decode && !has_first_frame(file)) {
            continue;
        }
        if (!formats[i].decode) {
            return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                                "%s images are not supported; save it as PNG, BMP or JPEG",
                                formats[i].name);
        }
        return formats[i].decode(file, bitmap, error);
    }
    return kw_error_set(error, KW_ERROR_FORMAT, "%s",
                        file->size == 0 ? "the file is empty"
                                        : "not a PNG, BMP or JPEG image, nor an Aseprite file");
}
