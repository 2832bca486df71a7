#include "draw/text/font.h"

#include "draw/text/system_font.h"

#include <limits.h>

enum { DEFAULT_SIZE = 16 };

typedef struct font_entry {
    kw_asset asset; // holds the face, which is replaced when its file changes
    kwi_face *face; // or else this does
    kw_font fallback;
} font_entry;

typedef struct face_options {
    uint64_t owner; // a face remembers places in one context's atlas, so contexts do not share it
    int32_t size;
    int32_t crisp;
} face_options;

static void *load_face(const kw_asset_source *source, kw_error *error) {
    const face_options *options = source->options;
    const kwi_face_desc desc = {.allocator = source->allocator,
                                .bytes = source->bytes,
                                .byte_count = source->size,
                                .size = options->size,
                                .crisp = options->crisp};
    return kwi_face_open(&desc, error);
}

static void free_face(void *face, const kw_allocator *allocator) {
    (void)allocator;
    kwi_face_close(face);
}

static const kw_asset_type face_type = {
    .name = "font", .load = load_face, .free = free_face, .options_size = sizeof(face_options)};

bool kwi_fonts_open(kw_draw *draw) {
    const kw_allocator *allocator = draw->desc.allocator;
    draw->fonts =
        kw_pool_create(&(kw_pool_desc){.item_size = sizeof(font_entry), .allocator = allocator});
    draw->builtin_face = kwi_face_open_builtin(allocator);
    return draw->fonts && draw->builtin_face;
}

void kwi_fonts_close(kw_draw *draw) {
    kw_handle handle = {0};
    while (draw->fonts && (handle = kw_pool_next(draw->fonts, handle)).bits) {
        kw_font_release(draw, (kw_font){handle.bits});
    }
    kw_pool_destroy(draw->fonts);
    kwi_face_close(draw->builtin_face);
}

static kwi_face *open_path(const kw_draw *draw, const char *path, int32_t index,
                           const face_options *options, kw_error *error) {
    kw_buffer file = {.allocator = draw->desc.allocator};
    kwi_face *face = NULL;
    if (kw_file_read(path, INT_MAX, &file, error)) {
        const kwi_face_desc desc = {.allocator = file.allocator,
                                    .bytes = file.data,
                                    .byte_count = file.size,
                                    .index = index,
                                    .size = options->size,
                                    .crisp = options->crisp};
        face = kwi_face_open(&desc, error);
        if (!face) {
            kw_error_prefix(error, "%s", path);
        }
    }
    kw_buffer_free(&file);
    return face;
}

static bool open_entry(const kw_draw *draw, const kw_font_desc *desc, font_entry *entry,
                       kw_error *error) {
    const face_options options = {(uintptr_t)draw, desc->size ? desc->size : DEFAULT_SIZE,
                                  desc->crisp};
    if (options.size < 1 || options.size > KW_FONT_MAX_SIZE) {
        return kw_error_set(error, KW_ERROR_INVALID, "a font size of %d: it must be 1 to %d",
                            options.size, KW_FONT_MAX_SIZE);
    }
    if (desc->name && !draw->desc.assets) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: no assets to load it from", desc->name);
    }
    if (desc->name) {
        entry->asset = kw_asset_load(draw->desc.assets, &face_type, desc->name,
                                     &(kw_asset_desc){.options = &options}, error);
        return entry->asset.bits != 0;
    }
    kwi_font_file found;
    if (desc->path) {
        entry->face = open_path(draw, desc->path, 0, &options, error);
    } else if (kwi_system_font_find(desc->system, &found, error)) {
        entry->face = open_path(draw, found.path, found.index, &options, error);
    }
    return entry->face != NULL;
}

kw_font kw_font_load(kw_draw *draw, const kw_font_desc *desc, kw_error *error) {
    // Only a font that is already there can be a fallback, so no chain is a loop.
    const bool has_fallback = kw_pool_get(draw->fonts, (kw_handle){desc->fallback.bits}) != NULL;
    const kw_handle handle = kw_pool_add(draw->fonts);
    font_entry *entry = kw_pool_get(draw->fonts, handle);
    if (!entry) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a font");
        return (kw_font){0};
    }
    if (!open_entry(draw, desc, entry, error)) {
        kw_pool_remove(draw->fonts, handle);
        return (kw_font){0};
    }
    entry->fallback = has_fallback ? desc->fallback : (kw_font){0};
    return (kw_font){handle.bits};
}

void kw_font_release(kw_draw *draw, kw_font font) {
    const font_entry *entry = kw_pool_get(draw->fonts, (kw_handle){font.bits});
    if (!entry) {
        return;
    }
    if (entry->asset.bits) {
        kw_asset_release(draw->desc.assets, entry->asset);
    }
    kwi_face_close(entry->face);
    kw_pool_remove(draw->fonts, (kw_handle){font.bits});
}

kwi_face *kwi_font_next_face(const kw_draw *draw, kw_font *font) {
    const font_entry *entry = kw_pool_get(draw->fonts, (kw_handle){font->bits});
    if (!entry) {
        return draw->builtin_face;
    }
    *font = entry->fallback;
    kwi_face *face =
        entry->face ? entry->face : kw_asset_data(draw->desc.assets, entry->asset, &face_type);
    return face ? face : draw->builtin_face;
}
