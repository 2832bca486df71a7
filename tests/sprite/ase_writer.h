// Writes small Aseprite files, chunk by chunk, as its specification lays them out.
#ifndef KOWAZA_TESTS_SPRITE_ASE_WRITER_H
#define KOWAZA_TESTS_SPRITE_ASE_WRITER_H

#include <kowaza/buffer.h>
#include <kowaza/clip.h>
#include <kowaza/picture.h>

enum { INDEXED = 8, GREY = 16, RGBA = 32 };
enum { COMPOSED_GROUPS = 2 };
enum { GROUP_LAYER = 1, TILEMAP_LAYER = 2 };
enum { HIDDEN = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { MULTIPLY = 1, HUE = 12, ADDITION = 16 };
enum { FLIP_X = 1 << 29, FLIP_Y = 1 << 28, FLIP_DIAGONAL = 1 << 27 };

typedef struct ase_file {
    int32_t width, height;
    int32_t depth; // 0 means RGBA
    uint32_t flags;
    uint8_t transparent_index;
    kw_buffer bytes;
    size_t frame_at, chunk_at;
} ase_file;

// The zero value of each is visible, opaque and normal.
typedef struct layer_desc {
    uint16_t flags, type, level, blend_mode;
    uint8_t transparency;
} layer_desc;

typedef struct cel_desc {
    uint16_t layer;
    int16_t x, y, z_index;
    uint8_t transparency;
    uint16_t width, height;
    const void *pixels;    // or one of the next two
    const uint32_t *tiles; // from tile set 0
    uint16_t linked_frame;
    bool raw;
} cel_desc;

// The first call also writes the header. The file is whole after each call.
void ase_frame(ase_file *file, uint16_t milliseconds);

void ase_layer(ase_file *file, const layer_desc *layer);
void ase_cel(ase_file *file, const cel_desc *cel);
void ase_palette(ase_file *file, const kw_color *colors, uint32_t count);
void ase_tileset(ase_file *file, const void *pixels, uint32_t count, uint16_t side);
void ase_tags(ase_file *file, const kw_clip *clips, uint16_t count);
void ase_slice(ase_file *file, const kw_slice *slice, bool has_pivot);
void ase_chunk(ase_file *file, uint16_t type, const void *bytes, size_t size);

#endif
