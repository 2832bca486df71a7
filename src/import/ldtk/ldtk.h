// LDtk's projects. The editor stores the tiles that its rules produce, so no rule is run here.
#ifndef KOWAZA_IMPORT_LDTK_LDTK_H
#define KOWAZA_IMPORT_LDTK_LDTK_H

#include "import/builder/builder.h"

enum { KWI_LDTK_REQUIRED = -1 };

// Each index is a JSON object that serves as a hash table.
typedef struct kwi_ldtk {
    kwi_map_builder *builder;
    json_t *tilesets, *layer_definitions; // their nodes, by uid
    json_t *tiles;                        // the index of each tile that was made, by a label
    json_t *tile_notes;                   // the enum tags and custom data of tiles, by a label
    json_t *entities;                     // [level, id] of each entity, by its iid
    float point_grid;                     // pixels in a cell that a Point field counts by
    kw_vec2 point_offset;
} kwi_ldtk;

// ---- project.c

// Adds the levels of all the project's worlds.
void kwi_ldtk_read(kwi_map_builder *builder, const json_t *tree);

// The definition whose uid is the member `key` of `node`. NULL if that is null, or on failure.
const json_t *kwi_ldtk_definition(kwi_ldtk *ldtk, const json_t *index, const json_t *node,
                                  const char *key);

// ---- fields.c

kw_properties kwi_ldtk_fields(kwi_ldtk *ldtk, const json_t *node);

// ---- tiles.c

// Notes the enum tags and custom data of a tile set's tiles.
void kwi_ldtk_note_tiles(kwi_ldtk *ldtk, const json_t *tileset);

// The tile at `corner` in a tile set, and the tile for an IntGrid value. NULL after a failure.
const kwi_map_tile *kwi_ldtk_tile(kwi_ldtk *ldtk, const json_t *tileset, kw_vec2 corner);
const kwi_map_tile *kwi_ldtk_value(kwi_ldtk *ldtk, const json_t *definition, int32_t value,
                                   int32_t side);

// A level's background image. Its tile is NULL if there is none.
kwi_loose_tile kwi_ldtk_backdrop(kwi_map_builder *builder, const json_t *level);

// ---- layer.c

void kwi_ldtk_read_layer(kwi_ldtk *ldtk, const json_t *node);

#endif
