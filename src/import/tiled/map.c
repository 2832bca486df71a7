// A Tiled map as a whole: its version, its grid, its tile sets and its size.
#include "import/tiled/tiled.h"

#include <stdlib.h>
#include <string.h>

enum { REQUIRED = -1, CHUNK = 16 };

// Tiled only ever adds to version 1, and asks readers to ignore what they do not know.
static void check_version(kwi_map_builder *builder, const json_t *tree) {
    enum { DECIMAL = 10 };
    const json_t *version = json_object_get(tree, "version");
    const char *text = json_string_value(version);
    if (text) {
        char *end = NULL;
        const long major = strtol(text, &end, DECIMAL);
        if (end == text || major < 0 || major > 1) {
            kwi_map_fail(builder, tree, KW_ERROR_VERSION,
                         "its format has version '%s', and only Tiled's version 1 is known", text);
        }
    } else if (json_number_value(version) >= 2) {
        kwi_map_fail(builder, tree, KW_ERROR_VERSION,
                     "its format has version %g, and only Tiled's version 1 is known",
                     json_number_value(version));
    }
}

// Old JSON files do not say what they are, so a member that only such a file has stands in.
static bool check_tree(kwi_map_builder *builder, const json_t *tree, const char *wanted) {
    const char *type = json_string_value(json_object_get(tree, "type"));
    if (!type && json_object_get(tree, "tilewidth")) {
        type = json_object_get(tree, "layers") ? "map" : "tileset";
    }
    if (!type) {
        kwi_map_fail(builder, NULL, KW_ERROR_FORMAT, "this JSON is not from Tiled or LDtk");
    } else if (strcmp(type, wanted) != 0) {
        kwi_map_fail(builder, NULL, KW_ERROR_FORMAT, "it is a %s, and not a %s", type, wanted);
    }
    check_version(builder, tree);
    return !builder->failed;
}

json_t *kwi_tiled_load(kwi_map_builder *builder, const char *name, const char *type) {
    kw_buffer bytes;
    json_t *tree = NULL;
    if (kwi_map_read_file(builder, name, &bytes)) {
        tree = kwi_map_is_json(&bytes) ? kwi_map_parse_json(builder, name, &bytes)
                                       : kwi_tiled_parse_xml(builder, name, &bytes);
    }
    kw_buffer_free(&bytes);
    if (tree && !check_tree(builder, tree, type)) {
        kwi_map_within(builder, "%s", name);
        return NULL;
    }
    return tree;
}

const char *kwi_tiled_class(kwi_map_builder *builder, const json_t *node, const char *fallback) {
    const char *name = kwi_map_text(builder, node, "type", "");
    name = name[0] ? name : kwi_map_text(builder, node, "class", "");
    return name[0] ? kwi_map_keep(builder, name) : fallback;
}

static kwi_map_grid read_grid(kwi_map_builder *builder, const json_t *tree, int32_t rows) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};
    enum { MOST = KWI_MAP_MAX_TILE_SIDE };
    kwi_map_grid grid = {.orientation = kwi_map_choice(builder, tree, "orientation", orientations)};
    const int32_t least = grid.orientation == KWI_ORTHOGONAL ? 1 : 2;
    grid.width = (int32_t)kwi_map_integer(builder, tree, "tilewidth", REQUIRED, least, MOST);
    grid.height = (int32_t)kwi_map_integer(builder, tree, "tileheight", REQUIRED, least, MOST);
    if (grid.orientation == KWI_ORTHOGONAL) {
        const int32_t order = kwi_map_choice(builder, tree, "renderorder", orders);
        grid.right_to_left = order % 2 == 1;
        grid.bottom_to_top = order / 2 == 1;
    } else if (grid.orientation == KWI_ISOMETRIC) {
        const int64_t half_width = (int64_t)rows * grid.width / 2;
        grid.origin_x = (float)half_width;
    } else {
        grid.staggers_columns = kwi_map_choice(builder, tree, "staggeraxis", axes) == 1;
        grid.staggers_even = kwi_map_choice(builder, tree, "staggerindex", indices) == 1;
    }
    if (grid.orientation == KWI_HEXAGONAL) {
        grid.side = (int32_t)kwi_map_integer(builder, tree, "hexsidelength", 0, 0, MOST);
    }
    return grid;
}

static int compare_uses(const void *left, const void *right) {
    return ((const kwi_tileset_use *)left)->first_gid - ((const kwi_tileset_use *)right)->first_gid;
}

static void read_tilesets(kwi_tiled *tiled, const json_t *tree) {
    kwi_map_builder *builder = tiled->builder;
    const json_t *nodes = kwi_map_array(builder, tree, "tilesets");
    const size_t count = json_array_size(nodes);
    kwi_tileset_use *uses = kwi_map_new_scratch(builder, count, sizeof *uses);
    for (size_t i = 0; i < count && !builder->failed; i++) {
        uses[i] = kwi_tiled_use_tileset(tiled, json_array_get(nodes, i));
        kwi_map_within(builder, "tile set %zu", i + 1);
    }
    if (!builder->failed) {
        qsort(uses, count, sizeof *uses, compare_uses);
        tiled->gids = (kwi_gid_table){uses, count};
    }
}

static int32_t round_down_to_chunk(int32_t cell) {
    return cell - (cell % CHUNK + CHUNK) % CHUNK;
}

// The grid of an infinite map is the whole chunks around its tiles.
static kw_recti chunks_around(const kw_map_layer *layers, size_t count) {
    kw_recti cells = {0};
    for (size_t i = 0; i < count; i++) {
        cells = kwi_map_join(cells, layers[i].content->extent);
    }
    if (cells.w == 0) {
        return (kw_recti){0, 0, 1, 1};
    }
    const int32_t left = round_down_to_chunk(cells.x);
    const int32_t top = round_down_to_chunk(cells.y);
    return (kw_recti){left, top, round_down_to_chunk(cells.x + cells.w - 1) + CHUNK - left,
                      round_down_to_chunk(cells.y + cells.h - 1) + CHUNK - top};
}

// Tiled's picture of a map grows on each side by the largest offset of a layer that way.
static kw_rect canvas_around(kw_rect bounds, const kw_map_layer *layers, size_t count) {
    kw_vec2 before = {0, 0};
    kw_vec2 after = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 offset = layers[i].offset;
        before = kw_vec(kw_max(before.x, -(float)kw_floor(offset.x)),
                        kw_max(before.y, -(float)kw_floor(offset.y)));
        after = kw_vec(kw_max(after.x, -(float)kw_floor(-offset.x)),
                       kw_max(after.y, -(float)kw_floor(-offset.y)));
    }
    return (kw_rect){bounds.x - before.x, bounds.y - before.y, bounds.w + before.x + after.x,
                     bounds.h + before.y + after.y};
}

// "levels/cave.tmx" is the level "cave".
static const char *level_name(kwi_map_builder *builder) {
    const char *start = builder->file + strlen(builder->file);
    while (start > builder->file && start[-1] != '/' && start[-1] != '\\') {
        start--;
    }
    const char *dot = strrchr(start, '.');
    const size_t length = dot ? (size_t)(dot - start) : strlen(start);
    const char *name = kw_arena_copy(&builder->arena, start, length);
    return kwi_map_check_memory(builder, name != NULL) ? name : "";
}

static void read_level(kwi_tiled *tiled, const json_t *tree) {
    kwi_map_builder *builder = tiled->builder;
    kw_recti cells = {0};
    cells.w = (int32_t)kwi_map_integer(builder, tree, "width", REQUIRED, 0, KWI_MAP_MAX_COLUMN);
    cells.h = (int32_t)kwi_map_integer(builder, tree, "height", REQUIRED, 0, KWI_MAP_MAX_COLUMN);
    tiled->grid = read_grid(builder, tree, cells.h);
    kw_level level = {.name = level_name(builder)};
    level.class_name = kwi_map_keep(builder, kwi_map_text(builder, tree, "class", ""));
    level.properties = kwi_tiled_properties(builder, tree);
    kwi_level_content content = {.is_infinite = kwi_map_bool(builder, tree, "infinite", false)};
    content.background = kwi_map_color(builder, tree, "backgroundcolor");
    content.parallax_origin =
        kwi_map_vector(builder, tree, "parallaxoriginx", "parallaxoriginy", 0);
    read_tilesets(tiled, tree);
    const kw_map_layer top = kwi_map_plain_layer();
    kwi_tiled_read_layers(tiled, tree, &top, 0);

    const kw_map_layer *layers = (const kw_map_layer *)builder->layers.data;
    const size_t count = builder->layers.size / sizeof *layers;
    level.bounds =
        kwi_map_grid_box(&tiled->grid, content.is_infinite ? chunks_around(layers, count) : cells);
    level.canvas = canvas_around(level.bounds, layers, count);
    kwi_map_add_level(builder, &level, &content);
}

void kwi_tiled_read(kwi_map_builder *builder, const json_t *tree) {
    kwi_tiled tiled = {.builder = builder,
                       .tileset_index = kwi_map_own_tree(builder, json_object()),
                       .templates = kwi_map_own_tree(builder, json_object()),
                       .external = {.allocator = builder->desc->allocator},
                       .decoded = {.allocator = builder->desc->allocator}};
    if (check_tree(builder, tree, "map")) {
        read_level(&tiled, tree);
    }
    kw_buffer_free(&tiled.external);
    kw_buffer_free(&tiled.decoded);
}
