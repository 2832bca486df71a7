// Maps from Tiled (.tmx, .tmj) and LDtk (.ldtk), as plain data that is only ever read.
//
// A game usually plays maps through <kowaza/level.h>, and needs only the objects and properties
// from here. Positions are pixels as the editor shows them, whatever the map's orientation, and
// angles are radians, clockwise. No text is NULL. Names and classes match in any case of A to Z.
#ifndef KOWAZA_MAP_H
#define KOWAZA_MAP_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/maths.h>
#include <kowaza/picture.h>
#include <kowaza/scope.h>

KW_BEGIN_DECLS

typedef struct kw_assets kw_assets;

// ---- Properties: Tiled's custom properties, and LDtk's fields.

typedef enum kw_property_type {
    KW_PROPERTY_NULL,   // a field or a reference that was left empty
    KW_PROPERTY_BOOL,   // in `number`, as 0 or 1
    KW_PROPERTY_INT,    // in `number`
    KW_PROPERTY_FLOAT,  // in `number`
    KW_PROPERTY_TEXT,   // in `text`
    KW_PROPERTY_FILE,   // in `text`, as a name among the assets
    KW_PROPERTY_ENUM,   // in `text`, or in `number` if Tiled stores this enum as a number
    KW_PROPERTY_COLOR,  // in `color`
    KW_PROPERTY_POINT,  // in `point`: the middle of the cell that LDtk points at
    KW_PROPERTY_OBJECT, // the object's id is in `number`, and its level's number in `level`
    KW_PROPERTY_CLASS,  // in `members`
    KW_PROPERTY_ARRAY,  // in `members`, whose names are empty
} kw_property_type;

typedef struct kw_properties {
    const struct kw_property *items;
    int32_t count;
} kw_properties;

typedef struct kw_property {
    const char *name;
    kw_property_type type;
    const char *type_name; // of an enum or a class
    double number;
    const char *text;
    kw_color color;
    kw_vec2 point;
    int32_t level;
    kw_properties members;
} kw_property;

// NULL when there is none. Dots lead into classes and arrays: "loot.gold", "path.0".
KW_API const kw_property *kw_property_find(kw_properties properties, const char *name);

// Each gives `fallback` when the property is missing or empty, or has no such value.
KW_API bool kw_property_bool(kw_properties properties, const char *name, bool fallback);
KW_API int32_t kw_property_int(kw_properties properties, const char *name, int32_t fallback);
KW_API float kw_property_float(kw_properties properties, const char *name, float fallback);
KW_API const char *kw_property_text(kw_properties properties, const char *name,
                                    const char *fallback);

// ---- Objects: Tiled's objects, and LDtk's entities.

typedef enum kw_map_object_type {
    KW_OBJECT_RECT,
    KW_OBJECT_POINT,
    KW_OBJECT_ELLIPSE,
    KW_OBJECT_CAPSULE,
    KW_OBJECT_POLYGON,
    KW_OBJECT_POLYLINE,
    KW_OBJECT_TILE,
    KW_OBJECT_TEXT,
} kw_map_object_type;

typedef struct kw_map_object {
    int32_t id; // above 0, and unique in its level
    kw_map_object_type type;
    const char *name;
    const char *class_name; // its own, or else its template's or its tile's
    kw_vec2 pos;            // its centre
    kw_vec2 size;           // before it is turned
    float angle;
    kw_flip flip;
    bool visible;
    const kw_vec2 *points; // its outline in the level, or the course of a polyline
    int32_t point_count;
    const char *text;         // of a text object
    kw_properties properties; // with those of its template and its tile
} kw_map_object;

// ---- Layers, levels and maps.

typedef struct kw_map_tile {
    int32_t id; // within its tile set, or an IntGrid value
    const char *class_name;
    kw_properties properties;
} kw_map_tile;

// A group is not a layer here. Its layers take on its offset, look and properties.
typedef struct kw_map_layer {
    const char *name;
    const char *class_name;
    const char *group; // the name of the innermost group that it is in
    bool visible;
    float opacity;
    kw_color tint;
    kw_vec2 offset;   // already part of its objects' positions
    kw_vec2 parallax; // 1 moves with the level, and 0 stands still on the screen
    kw_properties properties;
    const kw_map_object *objects;
    int32_t object_count;
    const struct kwi_layer_content *content; // private
} kw_map_layer;

typedef struct kw_level {
    const char *name; // LDtk's identifier, or a Tiled file's name without folder and extension
    const char *class_name;
    kw_rect bounds;    // around its grid
    kw_vec2 world_pos; // where LDtk places it among the other levels
    kw_properties properties;
    const kw_map_object *objects; // of all layers, lowest first
    int32_t object_count;
    const kw_map_layer *layers; // lowest first
    int32_t layer_count;
    kw_rect canvas;                          // what the editor exports as a picture of it
    const struct kwi_level_content *content; // private
} kw_level;

// A Tiled map has one level. An LDtk project has those of all its worlds.
typedef struct kw_map {
    const kw_level *levels;
    int32_t level_count;
} kw_map;

// Loads a map from among the assets, with all the files and images that it uses. `scope` owns it.
// NULL on failure, with a message that names the file and the place.
KW_API const kw_map *kw_map_load(kw_assets *assets, const char *name, kw_scope *scope,
                                 kw_error *error);

// The first level with that name, or NULL.
KW_API const kw_level *kw_map_find_level(const kw_map *map, const char *name);

// The object with that id, or NULL. Use it to follow a reference: kw_property_int gives the id.
KW_API const kw_map_object *kw_level_object(const kw_level *level, int32_t id);

// The first object with that name, or else the first of that class. NULL when there is none.
KW_API const kw_map_object *kw_level_find_object(const kw_level *level, const char *name);

// The tile or IntGrid value in a cell of a layer. NULL where there is none.
KW_API const kw_map_tile *kw_map_tile_at(const kw_map_layer *layer, int32_t column, int32_t row);

// ---- Reading, for a program that has no kw_assets. It needs kowaza::data.

enum { KW_MAP_MAX_FILE_SIZE = 128 << 20 }; // bytes in a map, or in a file that it refers to

typedef struct kw_map_desc {
    const char *name; // of the map's file. The files that it refers to are named from its folder
    // Appends a whole file to `out`, as kw_vfs_read does. `error` is never NULL here.
    bool (*read)(void *context, const char *name, kw_buffer *out, kw_error *error);
    // Gives the size of an image that the map shows. With NULL, the size that the map states is
    // trusted. Pixels of the colour `key` are to be clear, unless it is all zeros.
    bool (*measure)(void *context, const char *name, kw_color key, int32_t *width, int32_t *height,
                    kw_error *error);
    void *context;
    const kw_allocator *allocator;
} kw_map_desc;

// Reads a map with its tile sets, templates and levels. The format is told by the contents.
// NULL on failure, with a message that names the file and the place.
KW_API kw_map *kw_map_read(const kw_map_desc *desc, kw_error *error);

// Frees a map from kw_map_read. NULL is ignored.
KW_API void kw_map_destroy(kw_map *map);

KW_END_DECLS

#endif
