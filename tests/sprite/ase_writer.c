#include "ase_writer.h"

#include "support/support.h"

#include <zlib.h>

#include <limits.h>
#include <string.h>

enum { HEADER_SIZE = 128, FRAME_COUNT_AT = 6, CHUNK_COUNT_AT = 6, USUAL_MILLISECONDS = 100 };
enum { RAW_CEL, LINKED_CEL, COMPRESSED_CEL, TILEMAP_CEL };

static void put_zeros(kw_buffer *out, size_t count) {
    memset(kw_buffer_extend(out, count), 0, count);
}

static void put_string(kw_buffer *out, const char *text) {
    kw_buffer_u16(out, (uint16_t)strlen(text));
    kw_buffer_text(out, text);
}

static void put_compressed(kw_buffer *out, const void *bytes, size_t size) {
    uLongf packed_size = compressBound((uLong)size);
    const size_t start = out->size;
    assert_int_equal(compress(kw_buffer_extend(out, packed_size), &packed_size, bytes, (uLong)size),
                     Z_OK);
    kw_buffer_truncate(out, start + packed_size);
}

// Stores the distance from `at` to the end, at `at`.
static void store_size(const kw_buffer *out, size_t at, size_t less) {
    const uint32_t size = (uint32_t)(out->size - at - less);
    memcpy(out->data + at, &size, sizeof size);
}

static void add_one(const kw_buffer *out, size_t at) {
    uint16_t count;
    memcpy(&count, out->data + at, sizeof count);
    count++;
    memcpy(out->data + at, &count, sizeof count);
}

static size_t pixel_size(const ase_file *file) {
    return (size_t)file->depth / CHAR_BIT;
}

static void put_header(ase_file *file) {
    kw_buffer *out = &file->bytes;
    file->depth = file->depth ? file->depth : RGBA;
    const uint16_t fields[] = {0xA5E0, 0, (uint16_t)file->width, (uint16_t)file->height,
                               (uint16_t)file->depth};
    kw_buffer_u32(out, 0);
    kw_buffer_append(out, fields, sizeof fields);
    kw_buffer_u32(out, file->flags | 1); // layers have an opacity
    kw_buffer_u16(out, USUAL_MILLISECONDS);
    put_zeros(out, 2 * sizeof(uint32_t));
    kw_buffer_u8(out, file->transparent_index);
    put_zeros(out, HEADER_SIZE - out->size);
}

void ase_frame(ase_file *file, uint16_t milliseconds) {
    kw_buffer *out = &file->bytes;
    if (out->size == 0) {
        put_header(file);
    }
    file->frame_at = out->size;
    const uint16_t fields[] = {0, 0, 0xF1FA, 0, milliseconds, 0, 0, 0};
    kw_buffer_append(out, fields, sizeof fields);
    add_one(out, FRAME_COUNT_AT);
    store_size(out, file->frame_at, 0);
    store_size(out, 0, 0);
}

static kw_buffer *begin_chunk(ase_file *file, uint16_t type) {
    file->chunk_at = file->bytes.size;
    kw_buffer_u32(&file->bytes, 0);
    kw_buffer_u16(&file->bytes, type);
    return &file->bytes;
}

static void end_chunk(const ase_file *file) {
    add_one(&file->bytes, file->frame_at + CHUNK_COUNT_AT);
    store_size(&file->bytes, file->chunk_at, 0);
    store_size(&file->bytes, file->frame_at, 0);
    store_size(&file->bytes, 0, 0);
}

void ase_chunk(ase_file *file, uint16_t type, const void *bytes, size_t size) {
    kw_buffer_append(begin_chunk(file, type), bytes, size);
    end_chunk(file);
}

void ase_layer(ase_file *file, const layer_desc *layer) {
    kw_buffer *out = begin_chunk(file, 0x2004);
    const uint16_t fields[] = {layer->flags ^ HIDDEN, layer->type, layer->level, 0, 0,
                               layer->blend_mode};
    kw_buffer_append(out, fields, sizeof fields);
    kw_buffer_u32(out, UINT8_MAX - layer->transparency); // a byte, and three of padding
    put_string(out, "Layer");
    if (layer->type == TILEMAP_LAYER) {
        kw_buffer_u32(out, 0);
    }
    end_chunk(file);
}

static void put_tiles(kw_buffer *out, const cel_desc *cel) {
    const uint32_t masks[] = {FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL};
    kw_buffer_u16(out, sizeof *cel->tiles * CHAR_BIT);
    kw_buffer_append(out, masks, sizeof masks);
    put_zeros(out, 10);
    put_compressed(out, cel->tiles, sizeof *cel->tiles * cel->width * cel->height);
}

void ase_cel(ase_file *file, const cel_desc *cel) {
    kw_buffer *out = begin_chunk(file, 0x2005);
    uint16_t type = cel->tiles ? TILEMAP_CEL : LINKED_CEL;
    if (cel->pixels) {
        type = cel->raw ? RAW_CEL : COMPRESSED_CEL;
    }
    kw_buffer_u16(out, cel->layer);
    kw_buffer_i16(out, cel->x);
    kw_buffer_i16(out, cel->y);
    kw_buffer_u8(out, UINT8_MAX - cel->transparency);
    kw_buffer_u16(out, type);
    kw_buffer_i16(out, cel->z_index);
    put_zeros(out, 5);
    kw_buffer_u16(out, type == LINKED_CEL ? cel->linked_frame : cel->width);
    if (type != LINKED_CEL) {
        kw_buffer_u16(out, cel->height);
    }
    const size_t size = pixel_size(file) * cel->width * cel->height;
    if (type == TILEMAP_CEL) {
        put_tiles(out, cel);
    } else if (type == COMPRESSED_CEL) {
        put_compressed(out, cel->pixels, size);
    } else if (type == RAW_CEL) {
        kw_buffer_append(out, cel->pixels, size);
    }
    end_chunk(file);
}

void ase_palette(ase_file *file, const kw_color *colors, uint32_t count) {
    kw_buffer *out = begin_chunk(file, 0x2019);
    const uint32_t fields[] = {count, 0, count - 1, 0, 0};
    kw_buffer_append(out, fields, sizeof fields);
    for (uint32_t i = 0; i < count; i++) {
        kw_buffer_u16(out, 0);
        kw_buffer_append(out, &colors[i], sizeof colors[i]);
    }
    end_chunk(file);
}

void ase_tileset(ase_file *file, const void *pixels, uint32_t count, uint16_t side) {
    enum { INSIDE_WITH_EMPTY_FIRST_TILE = 6 };
    kw_buffer *out = begin_chunk(file, 0x2023);
    const uint32_t fields[] = {0, INSIDE_WITH_EMPTY_FIRST_TILE, count};
    kw_buffer_append(out, fields, sizeof fields);
    kw_buffer_u16(out, side);
    kw_buffer_u16(out, side);
    put_zeros(out, 16);
    put_string(out, "Tiles");
    const size_t length_at = out->size;
    kw_buffer_u32(out, 0);
    put_compressed(out, pixels, pixel_size(file) * count * side * side);
    store_size(out, length_at, sizeof(uint32_t));
    end_chunk(file);
}

void ase_tags(ase_file *file, const kw_clip *clips, uint16_t count) {
    kw_buffer *out = begin_chunk(file, 0x2018);
    kw_buffer_u16(out, count);
    put_zeros(out, 8);
    for (const kw_clip *clip = clips; clip < clips + count; clip++) {
        kw_buffer_u16(out, (uint16_t)clip->first);
        kw_buffer_u16(out, (uint16_t)(clip->first + clip->count - 1));
        kw_buffer_u8(out, (uint8_t)clip->direction);
        kw_buffer_u16(out, (uint16_t)clip->passes);
        put_zeros(out, 10);
        put_string(out, clip->name);
    }
    end_chunk(file);
}

void ase_slice(ase_file *file, const kw_slice *slice, bool has_pivot) {
    kw_buffer *out = begin_chunk(file, 0x2022);
    const uint32_t fields[] = {(uint32_t)slice->key_count, has_pivot ? 2 : 0, 0};
    kw_buffer_append(out, fields, sizeof fields);
    put_string(out, slice->name);
    for (const kw_slice_key *key = slice->keys; key < slice->keys + slice->key_count; key++) {
        kw_buffer_i32(out, key->frame);
        kw_buffer_append(out, &key->box, sizeof key->box);
        if (has_pivot) {
            kw_buffer_i32(out, (int32_t)key->pivot.x - key->box.x);
            kw_buffer_i32(out, (int32_t)key->pivot.y - key->box.y);
        }
    }
    end_chunk(file);
}
