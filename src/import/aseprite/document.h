// A file as it has been read. The names are those of Aseprite's ase-file-specs.md.
//
// A file is a header and then frames, each a list of chunks. The first frame's chunks describe the
// layers, tile sets, tags and slices. A cel is the picture of one layer in one frame. Cels stay
// compressed until they are drawn, so memory holds only one at a time.
#ifndef KOWAZA_IMPORT_ASEPRITE_DOCUMENT_H
#define KOWAZA_IMPORT_ASEPRITE_DOCUMENT_H

#include "import/aseprite/aseprite.h"
#include "import/aseprite/blend.h"
#include "import/aseprite/cursor.h"

#include <kowaza/buffer.h>

// Each is also the size of a pixel, in bytes.
typedef enum ase_color_mode { ASE_INDEXED = 1, ASE_GREY = 2, ASE_RGBA = 4 } ase_color_mode;

enum { ASE_PALETTE_SIZE = 256, ASE_NO_LAYER = -1 };

typedef struct ase_palette {
    kw_color colors[ASE_PALETTE_SIZE];
    uint32_t size;
} ase_palette;

typedef struct ase_tileset {
    uint32_t id;
    uint32_t tile_count;
    int32_t tile_width, tile_height;
    bool first_is_empty;
    const uint8_t *pixels; // tile after tile; NULL when they are in another file
} ase_tileset;

typedef struct ase_layer {
    int32_t level;  // how many groups it is in
    int32_t parent; // the index of the nearest of them, or ASE_NO_LAYER
    bool is_group, is_tilemap, is_background;
    bool is_shown; // it and all its groups are visible, and it is no reference
    ase_blend_mode blend_mode;
    uint8_t opacity;
    uint32_t tileset_id;
} ase_layer;

// The bits of a tile in a tilemap.
typedef struct ase_tile_format {
    uint32_t size; // bytes
    uint32_t id, flip_x, flip_y, flip_diagonal;
} ase_tile_format;

// What linked cels share.
typedef struct ase_image {
    int32_t width, height; // in pixels, or in tiles
    ase_cursor data;
    bool is_compressed;
    int32_t tileset; // an index, for a layer of tiles
    ase_tile_format tiles;
} ase_image;

typedef struct ase_cel {
    int32_t layer;
    int32_t x, y, z_index;
    uint8_t opacity;
    ase_image image;
} ase_cel;

typedef struct ase_frame {
    size_t first_cel, cel_count;
    const ase_palette *palette;
} ase_frame;

struct kwi_aseprite {
    kw_arena arena;
    int32_t width, height;
    ase_color_mode color_mode;
    uint8_t transparent_index;
    bool layers_have_opacity;
    bool groups_are_composed; // each is drawn by itself first, and has an opacity and a blend mode
    bool shows_background;
    kw_buffer layers, tilesets, cels; // of the types above
    ase_frame *frames;
    int32_t frame_count;
};

typedef struct ase_reader {
    kwi_aseprite *file;
    int32_t frame;
    ase_palette palette;
    bool palette_has_changed; // in this frame
    bool has_new_palette;     // the old sort of chunk is then only a copy
    uint64_t pixels_left;     // that inflating and drawing the file may still take
    kw_arena *sheet_arena;
    int32_t *durations;
    kw_buffer clips, slices;
    int32_t pivot_slice; // an index plus 1, or 0
    kw_error *error;
} ase_reader;

static inline int32_t ase_layer_count(const kwi_aseprite *file) {
    return (int32_t)(file->layers.size / sizeof(ase_layer));
}

static inline const ase_layer *ase_layer_at(const kwi_aseprite *file, int32_t index) {
    return (const ase_layer *)file->layers.data + index;
}

static inline const ase_tileset *ase_tileset_at(const kwi_aseprite *file, int32_t index) {
    return (const ase_tileset *)file->tilesets.data + index;
}

static inline const ase_cel *ase_cel_at(const kwi_aseprite *file, size_t index) {
    return (const ase_cel *)file->cels.data + index;
}

// read.c. The first three always return false.
bool kwi_ase_damaged(const char *cause, kw_error *error);
bool kwi_ase_over_limit(int32_t limit, const char *things, kw_error *error);
bool kwi_ase_out_of_memory(kw_error *error);
bool kwi_ase_spend(ase_reader *reader, uint64_t pixels); // false past the file's allowance

// Each reads the contents of one chunk. The caller checks that `in` did not run out.
bool kwi_ase_read_layer(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_tileset(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_cel(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_palette(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_old_palette(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_6_bit_palette(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_tags(ase_reader *reader, ase_cursor *in);
bool kwi_ase_read_slice(ase_reader *reader, ase_cursor *in);

// tags.c
bool kwi_ase_describe_sheet(ase_reader *reader, kw_sheet_info *sheet);

// cels.c. Call the first before allocating what the second is to fill.
bool kwi_ase_check_size(ase_cursor data, uint64_t inflated_size, kw_error *error);
bool kwi_ase_inflate(ase_cursor data, uint8_t *out, size_t size, kw_error *error);

#endif
