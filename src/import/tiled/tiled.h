// Tiled's maps, tile sets and templates. An XML file is first turned into the tree that its JSON
// twin would have, so that one reader serves both formats and they can refer to each other.
#ifndef KOWAZA_IMPORT_TILED_TILED_H
#define KOWAZA_IMPORT_TILED_TILED_H

#include "import/builder/builder.h"

// A global tile id has the bits of a cell at its top.
enum { KWI_GID_FLAG_SHIFT = 28, KWI_GID_MASK = (1 << KWI_GID_FLAG_SHIFT) - 1 };

// What a tile set knows about one of its ids.
typedef struct kwi_tileset_entry {
    const json_t *node; // NULL for a tile that the file says nothing about
    kwi_map_tile *tile; // NULL until the map uses it
    bool is_complete;   // a tile that is only a frame of an animation has just its picture
} kwi_tileset_entry;

typedef struct kwi_tileset {
    const char *file; // that holds it
    const json_t *node;
    bool is_open; // the rest is filled in when the map first uses one of its tiles
    int32_t columns, count;
    kwi_map_tile model; // what its tiles have in common
    int32_t margin, spacing;
    bool fits_grid;
    kwi_tileset_entry *entries;
} kwi_tileset;

typedef struct kwi_tileset_use {
    int32_t first_gid;
    kwi_tileset *set;
} kwi_tileset_use;

// The tile sets by which a map or a template numbers its tiles, in ascending order.
typedef struct kwi_gid_table {
    kwi_tileset_use *uses;
    size_t count;
} kwi_gid_table;

typedef struct kwi_tiled {
    kwi_map_builder *builder;
    kwi_map_grid grid;
    kwi_gid_table gids;
    json_t *tileset_index; // each external tile set's index in `external`, by its name
    kw_buffer external;    // pointers to tile sets
    json_t *templates;     // the tree of each template, by its name
    int32_t last_id;       // given to an object of a map so old that it has no ids
    kw_buffer decoded;     // room for a layer's bytes
} kwi_tiled;

// ---- map.c

// Adds the map in `tree` as the builder's one level.
void kwi_tiled_read(kwi_map_builder *builder, const json_t *tree);

// Reads and checks a file of either format, whose `type` is "tileset" or "template".
json_t *kwi_tiled_load(kwi_map_builder *builder, const char *name, const char *type);

// The class of an object or a tile. Tiled 1.9 alone stored it under another key.
const char *kwi_tiled_class(kwi_map_builder *builder, const json_t *node, const char *fallback);

// ---- xml.c

json_t *kwi_tiled_parse_xml(kwi_map_builder *builder, const char *name, const kw_buffer *bytes);

// ---- properties.c

kw_properties kwi_tiled_properties(kwi_map_builder *builder, const json_t *node);

// ---- tileset.c

// Reads an entry of a map's tile sets, or a template's tile set.
kwi_tileset_use kwi_tiled_use_tileset(kwi_tiled *tiled, const json_t *node);

// The tile with a global id other than 0, whose flags are ignored. NULL after a failure.
const kwi_map_tile *kwi_tiled_tile(kwi_tiled *tiled, const kwi_gid_table *gids, uint32_t gid);

// Makes a tile of the whole image that `node` names. NULL if it names none, or after a failure.
const kwi_map_tile *kwi_tiled_picture(kwi_map_builder *builder, const json_t *node);

// ---- decode.c

// Decodes the `count` global ids of `node`, which is `layer` itself or one of its chunks.
bool kwi_tiled_decode(kwi_tiled *tiled, const json_t *layer, const json_t *node, uint32_t *gids,
                      size_t count);

// ---- outline.c

// Sets the type, position, size, angle and points of an object. `tile` may be NULL. Gives the
// object's own axes, whose origin is the point that it turns about, without the layer's `offset`.
kwi_placement kwi_tiled_outline(kwi_map_builder *builder, const kwi_map_grid *grid,
                                const json_t *node, const kwi_map_tile *tile, kw_vec2 offset,
                                kw_map_object *object);

// ---- object.c, tile_layer.c and layer.c

void kwi_tiled_read_objects(kwi_tiled *tiled, const json_t *node, kw_map_layer *layer);
void kwi_tiled_read_shapes(kwi_tiled *tiled, const json_t *node, kwi_map_tile *tile);
void kwi_tiled_read_cells(kwi_tiled *tiled, const json_t *node);

// Adds the layers of a map or a group, which pass on what `parent` holds.
void kwi_tiled_read_layers(kwi_tiled *tiled, const json_t *node, const kw_map_layer *parent,
                           int32_t depth);

#endif
