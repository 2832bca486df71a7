// The cells of a tile layer: one block, or the chunks of an infinite map.
#include "import/tiled/tiled.h"

#include <string.h>

static kw_recti block_of(kwi_map_builder *builder, const json_t *node) {
    enum { FAR = KWI_MAP_MAX_COLUMN, REQUIRED = -1 };
    kw_recti block;
    block.x = (int32_t)kwi_map_integer(builder, node, "x", 0, -FAR, FAR);
    block.y = (int32_t)kwi_map_integer(builder, node, "y", 0, -FAR, FAR);
    block.w = (int32_t)kwi_map_integer(builder, node, "width", REQUIRED, 0, FAR);
    block.h = (int32_t)kwi_map_integer(builder, node, "height", REQUIRED, 0, FAR);
    return block;
}

// Replaces each global id with the cell that stands for it.
static void translate(kwi_tiled *tiled, uint32_t *cells, kw_recti block) {
    const size_t width = (size_t)block.w;
    uint32_t known_gid = 0;
    uint32_t known_cell = 0;
    for (size_t i = 0; i < width * (size_t)block.h; i++) {
        const uint32_t gid = cells[i];
        if ((gid & KWI_GID_MASK) == 0) {
            cells[i] = 0;
            continue;
        }
        if (gid != known_gid) {
            const kwi_map_tile *tile = kwi_tiled_tile(tiled, &tiled->gids, gid);
            if (!tile) {
                kwi_map_within(tiled->builder, "column %d, row %d", block.x + (int)(i % width),
                               block.y + (int)(i / width));
                return;
            }
            known_gid = gid;
            known_cell =
                ((uint32_t)(tile->index + 1) << KWI_CELL_FLAG_BITS) | (gid >> KWI_GID_FLAG_SHIFT);
        }
        cells[i] = known_cell;
    }
}

static void read_block(kwi_tiled *tiled, const json_t *layer, const json_t *node) {
    const kw_recti block = block_of(tiled->builder, node);
    uint32_t *cells = kwi_map_new_cells(tiled->builder, node, block);
    if (cells && kwi_tiled_decode(tiled, layer, node, cells, (size_t)block.w * (size_t)block.h)) {
        translate(tiled, cells, block);
        kwi_map_add_cells(tiled->builder, cells, block);
    }
}

// An empty layer of an infinite map has no chunks, and no data either.
static bool has_data(const json_t *node) {
    const json_t *data = json_object_get(node, "data");
    const char *text = json_string_value(data);
    return text ? text[strspn(text, " \t\r\n")] != '\0' : data != NULL;
}

void kwi_tiled_read_cells(kwi_tiled *tiled, const json_t *node) {
    kwi_map_builder *builder = tiled->builder;
    const json_t *chunks = kwi_map_array(builder, node, "chunks");
    if (!chunks && has_data(node)) {
        read_block(tiled, node, node);
    }
    for (size_t i = 0; i < json_array_size(chunks) && !builder->failed; i++) {
        read_block(tiled, node, json_array_get(chunks, i));
        kwi_map_within(builder, "chunk %zu", i + 1);
    }
}
