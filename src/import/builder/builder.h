// What the Tiled and LDtk importers share: reading values from a JSON tree, and putting a map's
// model together.
//
// The first failure sticks. After it, calls give harmless values and record nothing more, so a
// reader takes all the values that it needs and then looks at `failed` once.
#ifndef KOWAZA_IMPORT_BUILDER_BUILDER_H
#define KOWAZA_IMPORT_BUILDER_BUILDER_H

#include "import/model/model.h"

#include <jansson.h>

enum {
    KWI_MAP_MAX_MEMORY = 1 << 30,  // bytes in a map's model
    KWI_MAP_MAX_CELLS = 1 << 26,   // in all layers together
    KWI_MAP_MAX_COLUMN = 1 << 20,  // the farthest that a cell lies from (0, 0), along either axis
    KWI_MAP_MAX_PIXEL = 1 << 24,   // the same for a position, since floats hold no more
    KWI_MAP_MAX_TILE_SIDE = 16384, // pixels
    KWI_MAP_MAX_TILES = 1 << 20,   // in one tile set
    KWI_MAP_MAX_DEPTH = 32,        // of groups, and of properties
    KWI_MAP_MAX_PROPERTIES = 1024, // of one thing
};

// The member in which a tree that was made from XML keeps each element's line.
#define KWI_LINE_KEY "#line"

typedef struct kwi_map_builder {
    const kw_map_desc *desc;
    kw_error error;
    bool failed;
    const char *file; // the one whose tree is being read; names in it start from its folder
    kw_arena arena;   // becomes the model's
    kw_arena scratch; // freed when the reading ends
    size_t memory;    // taken from both so far
    int64_t cell_count;
    json_t *trees;        // an array that keeps every tree alive until the reading ends
    json_t *image_number; // the index of each image, by its colour key and name
    kw_buffer images, tiles, levels;
    kw_buffer layers, objects; // of the level that is being read
    kw_buffer runs, loose;     // of the layer that is being read
    kw_buffer contents;        // pointers to those of all layers so far
} kwi_map_builder;

// ---- builder.c

void kwi_map_begin(kwi_map_builder *builder, const kw_map_desc *desc);

// Frees the builder. Gives the map, or NULL after a failure.
kw_map *kwi_map_finish(kwi_map_builder *builder, kw_error *error);

// Records a failure, with the line of `node` if it has one. `node` may be NULL. Returns false.
bool kwi_map_fail(kwi_map_builder *builder, const json_t *node, kw_error_code code,
                  const char *format, ...) KW_PRINTF(4, 5);

// After a failure, puts a place before the message. Returns whether all is still well.
bool kwi_map_within(kwi_map_builder *builder, const char *format, ...) KW_PRINTF(2, 3);

// Fails for lack of memory unless `succeeded`. Returns whether all is still well.
bool kwi_map_check_memory(kwi_map_builder *builder, bool succeeded);

// Zeroed memory, in the model or only for the reading. NULL after a failure.
void *kwi_map_new(kwi_map_builder *builder, size_t count, size_t size);
void *kwi_map_new_scratch(kwi_map_builder *builder, size_t count, size_t size);

// The model's copy of a text. Empty after a failure.
const char *kwi_map_keep(kwi_map_builder *builder, const char *text);

// Appends an item to one of the builder's lists.
void kwi_map_push(kwi_map_builder *builder, kw_buffer *list, const void *item, size_t size);

// Moves a list into the model, and empties it. `count` is 0 after a failure.
void *kwi_map_take(kwi_map_builder *builder, kw_buffer *list, size_t size, int32_t *count);

// A tile with no image, class or properties yet. NULL after a failure.
kwi_map_tile *kwi_map_add_tile(kwi_map_builder *builder, int32_t id);

// ---- files.c

// The name among the assets of a path that the current file gives.
const char *kwi_map_resolve(kwi_map_builder *builder, const char *path);

// Reads a file into `bytes`, which the caller frees. Messages from here on name the file.
bool kwi_map_read_file(kwi_map_builder *builder, const char *name, kw_buffer *bytes);
bool kwi_map_is_json(const kw_buffer *bytes);

// The builder owns the trees that these give. NULL after a failure.
json_t *kwi_map_parse_json(kwi_map_builder *builder, const char *name, const kw_buffer *bytes);
json_t *kwi_map_own_tree(kwi_map_builder *builder, json_t *tree);

// Adds an image unless the map has it already, and corrects its size. Gives its index.
int32_t kwi_map_add_image(kwi_map_builder *builder, kwi_map_image *image);

// ---- values.c. A member that is missing or null gives the fallback. As XML has only text, a text
// may stand for a number or a truth value.

const char *kwi_map_text(kwi_map_builder *builder, const json_t *node, const char *key,
                         const char *fallback);
double kwi_map_number(kwi_map_builder *builder, const json_t *node, const char *key,
                      double fallback);
bool kwi_map_bool(kwi_map_builder *builder, const json_t *node, const char *key, bool fallback);

// A whole number from `low` to `high`. A fallback outside that range makes the member required.
int64_t kwi_map_integer(kwi_map_builder *builder, const json_t *node, const char *key,
                        int64_t fallback, int64_t low, int64_t high);

// A number within KWI_MAP_MAX_PIXEL of zero; two such members; and an array of two.
float kwi_map_float(kwi_map_builder *builder, const json_t *node, const char *key, float fallback);
kw_vec2 kwi_map_vector(kwi_map_builder *builder, const json_t *node, const char *x, const char *y,
                       float fallback);
kw_vec2 kwi_map_pair(kwi_map_builder *builder, const json_t *node, const char *key);

// #RRGGBB or #AARRGGBB, with or without the '#'. All zeros when it is missing or empty.
kw_color kwi_map_color(kwi_map_builder *builder, const json_t *node, const char *key);

// The index of a member's text among `words`, which end with NULL. 0 when it is missing or empty.
int32_t kwi_map_choice(kwi_map_builder *builder, const json_t *node, const char *key,
                       const char *const *words);

// NULL when it is missing, which Jansson takes for an empty array.
const json_t *kwi_map_array(kwi_map_builder *builder, const json_t *node, const char *key);

// Reads `length` bytes as a number, whatever the locale. False if they are not one.
bool kwi_map_parse_number(const char *text, size_t length, double *number);

// ---- properties.c

// Room for the properties of one thing, or for the elements of an array, each of them empty.
kw_property *kwi_map_new_properties(kwi_map_builder *builder, size_t count, bool is_array,
                                    kw_properties *list);

// Fills in a property from a JSON value whose type the file does not state.
void kwi_map_infer_property(kwi_map_builder *builder, const json_t *value, int32_t depth,
                            kw_property *property);

// The properties in `own`, and those in `inherited` that it does not override.
kw_properties kwi_map_inherit(kwi_map_builder *builder, kw_properties own, kw_properties inherited);

// ---- cells.c

// Room for a block of the current layer's cells, which are not cleared. NULL after a failure.
uint32_t *kwi_map_new_cells(kwi_map_builder *builder, const json_t *node, kw_recti block);

// Adds such a block to the current layer, once it is filled in.
void kwi_map_add_cells(kwi_map_builder *builder, const uint32_t *cells, kw_recti block);

// Moves the current layer's cells into `content`, whose grid is set.
void kwi_map_take_cells(kwi_map_builder *builder, kwi_layer_content *content);

// The smallest rectangle around both. An empty one adds nothing.
kw_recti kwi_map_join(kw_recti a, kw_recti b);

// ---- level.c

// A layer that is visible, opaque and in its usual place.
kw_map_layer kwi_map_plain_layer(void);

// Adds a layer with the cells and loose tiles that were pushed since the last one. It owns the last
// `layer->object_count` objects.
void kwi_map_add_layer(kwi_map_builder *builder, const kw_map_layer *layer,
                       const kwi_layer_content *content);

// Adds a level with the layers and objects that were pushed since the last one.
void kwi_map_add_level(kwi_map_builder *builder, const kw_level *level,
                       const kwi_level_content *content);

#endif
