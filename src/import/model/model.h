// The private half of a map's plain data: what drawing and collision need. Both editors' files are
// read into this one model.
#ifndef KOWAZA_IMPORT_MODEL_MODEL_H
#define KOWAZA_IMPORT_MODEL_MODEL_H

#include <kowaza/arena.h>
#include <kowaza/map.h>

typedef struct kwi_map_image {
    const char *name; // among the assets
    kw_color key;
    int32_t width, height;
} kwi_map_image;

typedef struct kwi_map_frame {
    const struct kwi_map_tile *tile;
    int64_t end; // milliseconds from the start of the animation
} kwi_map_frame;

enum { KWI_NO_IMAGE = -1 };

// Only the tiles that a map uses are made.
typedef struct kwi_map_tile {
    kw_map_tile info;
    int32_t index; // among the map's tiles
    int32_t image; // among the map's images, or KWI_NO_IMAGE for an IntGrid value
    kw_recti source;
    kw_vec2 size;   // at which a tile layer shows it
    kw_vec2 offset; // by which its tile set shifts it
    kw_vec2 anchor; // the point that a tile object's position names, from (0, 0) to (1, 1)
    bool keeps_aspect;
    const kwi_map_frame *frames;
    int32_t frame_count;
    const kw_map_object *shapes; // for collision, in pixels from the tile's top left
    int32_t shape_count;
} kwi_map_tile;

// A cell is 0 when it is empty. Otherwise it holds these bits, and above them its tile's index + 1.
enum {
    KWI_CELL_TURN_120 = 1, // on a hexagonal map
    KWI_CELL_DIAGONAL = 2, // swaps x and y; on a hexagonal map, turns by 60 degrees instead
    KWI_CELL_FLIP_Y = 4,
    KWI_CELL_FLIP_X = 8,
    KWI_CELL_FLAG_BITS = 4,
};

// Cells that lie side by side. An infinite map takes memory only where it has tiles.
typedef struct kwi_cell_run {
    int32_t row, column, count;
    const uint32_t *cells;
} kwi_cell_run;

typedef enum kwi_orientation {
    KWI_ORTHOGONAL,
    KWI_ISOMETRIC,
    KWI_STAGGERED,
    KWI_HEXAGONAL,
} kwi_orientation;

typedef struct kwi_map_grid {
    kwi_orientation orientation;
    int32_t width, height; // of a cell, in pixels
    int32_t side;          // of a hexagon, along the staggered axis
    bool staggers_columns; // every other column is shifted down, and not every other row right
    bool staggers_even;
    bool right_to_left, bottom_to_top; // the order of drawing on an orthogonal map
    float origin_x;                    // of the top corner of cell (0, 0) on an isometric map
} kwi_map_grid;

// Where a picture lies: its top left corner, and the vectors along its top and left edges.
typedef struct kwi_placement {
    kw_vec2 origin, across, down;
} kwi_placement;

// A tile that lies anywhere: a tile object, one of LDtk's stacked tiles, or a layer's image.
typedef struct kwi_loose_tile {
    const kwi_map_tile *tile;
    kwi_placement place; // without the layer's offset
    float opacity;
    int32_t object; // among the layer's objects, or KWI_NO_OBJECT
} kwi_loose_tile;

enum { KWI_NO_OBJECT = -1 };

typedef struct kwi_layer_content {
    int32_t index; // among the layers of all the map's levels
    kwi_map_grid grid;
    const kwi_map_tile *const *tiles; // the map's
    const kwi_cell_run *runs;         // by row, and then by column
    int32_t run_count;
    kw_recti extent;             // the cells around all tiles
    float overhang;              // no tile reaches more pixels than this beyond its cell
    bool is_animated;            // some cell's tile is
    bool is_int_grid;            // the cells are values, and the loose tiles only picture them
    const kwi_loose_tile *loose; // in the order of drawing
    int32_t loose_count;
    bool is_image; // the one loose tile is an image layer's picture
    bool repeats_x, repeats_y;
    kw_blend blend;
} kwi_layer_content;

typedef struct kwi_level_content {
    const struct kwi_map_model *model;
    bool is_infinite;
    kw_vec2 parallax_origin;
    kw_color background;
    kwi_loose_tile backdrop;           // LDtk's background image; its tile is NULL if there is none
    const kw_map_object *const *by_id; // the level's objects, in ascending order
} kwi_level_content;

// A kw_map is the first member of one of these.
typedef struct kwi_map_model {
    kw_map map;
    kw_arena arena; // holds everything, this struct too
    const kwi_map_image *images;
    int32_t image_count;
    const kwi_map_tile *const *tiles;
    int32_t tile_count;
    int32_t layer_count;
    uint64_t picture_key; // a hash of all that drawing keeps between frames
} kwi_map_model;

static inline const kwi_map_model *kwi_map_model_of(const kw_map *map) {
    return (const kwi_map_model *)map;
}

static inline const kwi_map_tile *kwi_cell_tile(const kwi_layer_content *content, uint32_t cell) {
    return content->tiles[(cell >> KWI_CELL_FLAG_BITS) - 1];
}

static inline kw_vec2 kwi_placement_at(const kwi_placement *place, kw_vec2 unit) {
    return kw_vec_add(place->origin, kw_vec_add(kw_vec_scale(place->across, unit.x),
                                                kw_vec_scale(place->down, unit.y)));
}

// ---- lookup.c

// Whether `name` is the first `length` bytes of `other`, in any case of A to Z.
bool kwi_map_name_is(const char *name, const char *other, size_t length);
KW_API bool kwi_map_names_match(const char *name, const char *other);

// Fills `by_id` with pointers to the objects, in the order that kw_level_object searches.
KW_API void kwi_map_sort_by_id(const kw_map_object *objects, int32_t count,
                               const kw_map_object **by_id);

// A cell of a layer. `hint` is a run to try first, and receives the run that was nearest.
KW_API uint32_t kwi_map_cell(const kwi_layer_content *content, int32_t column, int32_t row,
                             int32_t *hint);

// ---- geometry.c

// Pixels from one column to the next, and from one row to the next. On an isometric map, the
// steps between two diagonals.
KW_API kw_vec2 kwi_map_pitch(const kwi_map_grid *grid);

// Whether this row or column of a staggered or hexagonal map is one of the shifted ones.
static inline bool kwi_map_is_shifted(const kwi_map_grid *grid, int32_t index) {
    return (index % 2 == 0) == grid->staggers_even;
}

// The box around one cell, and the box around a block of cells.
kw_rect kwi_map_cell_box(const kwi_map_grid *grid, int32_t column, int32_t row);
KW_API kw_rect kwi_map_grid_box(const kwi_map_grid *grid, kw_recti cells);

// Fits a tile into a box, flipped or turned by the bits of a cell.
KW_API kwi_placement kwi_map_place_tile(const kwi_map_grid *grid, const kwi_map_tile *tile,
                                        kw_rect box, uint32_t flags);

// Where the tile in a cell lies, without the layer's offset. The cell must not be empty.
KW_API kwi_placement kwi_map_place_cell(const kwi_layer_content *content, int32_t column,
                                        int32_t row, uint32_t cell);

// The box around at least one point, and the box around a picture.
KW_API kw_rect kwi_map_points_box(const kw_vec2 *points, int32_t count);
KW_API kw_rect kwi_map_placement_box(const kwi_placement *place);

#endif
