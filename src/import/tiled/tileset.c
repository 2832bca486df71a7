// Tile sets. A tile is made when the map first uses it, and only then is its image needed.
#include "import/tiled/tiled.h"

enum { REQUIRED = -1, MAX_SIDE = KWI_MAP_MAX_TILE_SIDE };

static kwi_tileset *new_tileset(kwi_tiled *tiled, const char *file, const json_t *node) {
    kwi_tileset *set = kwi_map_new_scratch(tiled->builder, 1, sizeof *set);
    if (set) {
        *set = (kwi_tileset){.file = file, .node = node};
    }
    return set;
}

static kwi_tileset *external_tileset(kwi_tiled *tiled, const char *source) {
    kwi_map_builder *builder = tiled->builder;
    const char *name = kwi_map_resolve(builder, source);
    const json_t *index = json_object_get(tiled->tileset_index, name);
    if (index && !builder->failed) {
        return ((kwi_tileset **)tiled->external.data)[json_integer_value(index)];
    }
    kwi_tileset *set = new_tileset(tiled, name, kwi_tiled_load(builder, name, "tileset"));
    const json_int_t count = (json_int_t)(tiled->external.size / sizeof(kwi_tileset *));
    kwi_map_push(builder, &tiled->external, &set, sizeof(kwi_tileset *));
    const int status = json_object_set_new_nocheck(tiled->tileset_index, name, json_integer(count));
    kwi_map_check_memory(builder, status == 0);
    return set;
}

kwi_tileset_use kwi_tiled_use_tileset(kwi_tiled *tiled, const json_t *node) {
    kwi_map_builder *builder = tiled->builder;
    kwi_tileset_use use = {0};
    use.first_gid = (int32_t)kwi_map_integer(builder, node, "firstgid", 1, 1, KWI_GID_MASK);
    const char *source = kwi_map_text(builder, node, "source", "");
    // A name such as ":/automap-tiles.tsx" is built into the editor, and has no tiles here.
    use.set = source[0] && source[0] != ':' ? external_tileset(tiled, source)
                                            : new_tileset(tiled, builder->file, node);
    return use;
}

// Gives `tile` the whole of the image that `node` names. False if it names none.
static bool read_image(kwi_map_builder *builder, const json_t *node, kwi_map_tile *tile) {
    if (json_object_get(node, "embeddedimage")) {
        return kwi_map_fail(builder, node, KW_ERROR_UNSUPPORTED,
                            "an image inside the file is not supported; save it as a PNG");
    }
    kwi_map_image image = {kwi_map_resolve(builder, kwi_map_text(builder, node, "image", "")),
                           kwi_map_color(builder, node, "transparentcolor"), 0, 0};
    image.width = (int32_t)kwi_map_integer(builder, node, "imagewidth", 0, 0, MAX_SIDE);
    image.height = (int32_t)kwi_map_integer(builder, node, "imageheight", 0, 0, MAX_SIDE);
    if (!image.name[0]) {
        return false;
    }
    tile->image = kwi_map_add_image(builder, &image);
    tile->source = (kw_recti){0, 0, image.width, image.height};
    tile->size = kw_vec((float)image.width, (float)image.height);
    return !builder->failed;
}

const kwi_map_tile *kwi_tiled_picture(kwi_map_builder *builder, const json_t *node) {
    kwi_map_tile *tile = kwi_map_add_tile(builder, 0);
    return tile && read_image(builder, node, tile) ? tile : NULL;
}

static kw_vec2 read_anchor(const kwi_tiled *tiled, const json_t *node) {
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    const int32_t choice = kwi_map_choice(tiled->builder, node, "objectalignment", alignments);
    if (choice == 0) {
        return kw_vec(tiled->grid.orientation == KWI_ISOMETRIC ? 0.5F : 0, 1);
    }
    // The other alignments are listed as three rows of three.
    const int32_t column = (choice - 1) % 3;
    const int32_t row = (choice - 1) / 3;
    return kw_vec(column * 0.5F, row * 0.5F);
}

// As in Tiled, the image decides how many tiles there are, and not the counts in the file.
static void cut_sheet(kwi_map_builder *builder, kwi_tileset *set) {
    const json_t *node = set->node;
    const kw_recti image = set->model.source;
    kw_recti *tile = &set->model.source;
    tile->w = (int32_t)kwi_map_integer(builder, node, "tilewidth", REQUIRED, 1, MAX_SIDE);
    tile->h = (int32_t)kwi_map_integer(builder, node, "tileheight", REQUIRED, 1, MAX_SIDE);
    set->margin = (int32_t)kwi_map_integer(builder, node, "margin", 0, 0, MAX_SIDE);
    set->spacing = (int32_t)kwi_map_integer(builder, node, "spacing", 0, 0, MAX_SIDE);
    const int32_t columns = (image.w - set->margin + set->spacing) / (tile->w + set->spacing);
    const int32_t rows = (image.h - set->margin + set->spacing) / (tile->h + set->spacing);
    set->columns = columns;
    set->count = columns > 0 && rows > 0 ? columns * rows : 0;
    if (set->count > KWI_MAP_MAX_TILES) {
        kwi_map_fail(builder, node, KW_ERROR_LIMIT, "it has more than %d tiles", KWI_MAP_MAX_TILES);
    }
}

// Before Tiled 1.2, JSON held tiles and their properties in two objects, with the ids as keys.
static const json_t *list_old_tiles(kwi_map_builder *builder, const json_t *node) {
    json_t *list = kwi_map_own_tree(builder, json_array());
    json_t *tiles = kwi_map_own_tree(builder, json_object());
    json_object_update(tiles, json_object_get(node, "tiles"));
    json_t *properties = json_object_get(node, "tileproperties");
    const char *id = NULL;
    json_t *value = NULL;
    bool ok = true;
    json_object_foreach(properties, id, value) {
        if (!json_is_object(json_object_get(tiles, id))) {
            json_object_set_new(tiles, id, json_object());
        }
        ok &= json_object_set(json_object_get(tiles, id), "properties", value) == 0;
    }
    json_object_foreach(tiles, id, value) {
        if (json_is_object(value)) {
            ok &= json_object_set_new(value, "id", json_string(id)) == 0;
            ok &= json_array_append(list, value) == 0;
        }
    }
    return kwi_map_check_memory(builder, ok) ? list : NULL;
}

static int32_t id_of(kwi_map_builder *builder, const json_t *node, const char *key) {
    return (int32_t)kwi_map_integer(builder, node, key, REQUIRED, 0, KWI_MAP_MAX_TILES - 1);
}

static void index_tiles(kwi_map_builder *builder, kwi_tileset *set) {
    const json_t *tiles = json_object_get(set->node, "tiles");
    tiles = json_is_array(tiles) ? tiles : list_old_tiles(builder, set->node);
    const bool is_collection = set->model.image == KWI_NO_IMAGE;
    for (size_t i = 0; is_collection && i < json_array_size(tiles); i++) {
        const int32_t id = id_of(builder, json_array_get(tiles, i), "id");
        set->count = id >= set->count ? id + 1 : set->count;
    }
    set->entries = kwi_map_new_scratch(builder, (size_t)set->count, sizeof *set->entries);
    for (size_t i = 0; set->entries && i < json_array_size(tiles); i++) {
        const int32_t id = id_of(builder, json_array_get(tiles, i), "id");
        if (id < set->count) {
            set->entries[id].node = json_array_get(tiles, i);
        }
    }
}

static void open_tileset(kwi_tiled *tiled, kwi_tileset *set) {
    static const char *const sizes[] = {"tile", "grid", NULL};
    static const char *const fills[] = {"stretch", "preserve-aspect-fit", NULL};
    kwi_map_builder *builder = tiled->builder;
    set->is_open = true;
    set->model.image = KWI_NO_IMAGE;
    set->model.offset =
        kwi_map_vector(builder, json_object_get(set->node, "tileoffset"), "x", "y", 0);
    set->model.anchor = read_anchor(tiled, set->node);
    set->model.keeps_aspect = kwi_map_choice(builder, set->node, "fillmode", fills) == 1;
    set->fits_grid = kwi_map_choice(builder, set->node, "tilerendersize", sizes) == 1;
    if (read_image(builder, set->node, &set->model)) {
        cut_sheet(builder, set);
    }
    index_tiles(builder, set);
}

// A tile of an image collection may be only a part of its image.
static void cut_from_own_image(kwi_map_builder *builder, const json_t *node, kwi_map_tile *tile) {
    if (!read_image(builder, node, tile)) {
        kwi_map_fail(builder, node, KW_ERROR_DAMAGED, "it has no tile %d", (int)tile->info.id);
        return;
    }
    const kw_recti image = tile->source;
    kw_recti *part = &tile->source;
    part->x = (int32_t)kwi_map_integer(builder, node, "x", 0, 0, image.w - 1);
    part->y = (int32_t)kwi_map_integer(builder, node, "y", 0, 0, image.h - 1);
    const kw_recti rest = {0, 0, image.w - part->x, image.h - part->y};
    part->w = (int32_t)kwi_map_integer(builder, node, "width", rest.w, 1, MAX_SIDE);
    part->h = (int32_t)kwi_map_integer(builder, node, "height", rest.h, 1, MAX_SIDE);
    part->w = part->w < rest.w ? part->w : rest.w;
    part->h = part->h < rest.h ? part->h : rest.h;
}

// Makes a tile with only its picture, which is all that a frame of an animation needs.
static kwi_map_tile *make_picture(kwi_tiled *tiled, kwi_tileset *set, int32_t id) {
    kwi_map_builder *builder = tiled->builder;
    if (builder->failed || id >= set->count) {
        kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "it has no tile %d, as its ids end at %d",
                     (int)id, (int)set->count - 1);
        return NULL;
    }
    kwi_tileset_entry *entry = &set->entries[id];
    kwi_map_tile *tile = entry->tile ? NULL : kwi_map_add_tile(builder, id);
    if (!tile) {
        return entry->tile;
    }
    tile->offset = set->model.offset;
    tile->anchor = set->model.anchor;
    tile->keeps_aspect = set->model.keeps_aspect;
    if (set->model.image == KWI_NO_IMAGE) {
        cut_from_own_image(builder, entry->node, tile);
    } else {
        tile->image = set->model.image;
        tile->source = set->model.source;
        tile->source.x = set->margin + id % set->columns * (tile->source.w + set->spacing);
        tile->source.y = set->margin + id / set->columns * (tile->source.h + set->spacing);
    }
    tile->size = set->fits_grid ? kw_vec((float)tiled->grid.width, (float)tiled->grid.height)
                                : kw_vec((float)tile->source.w, (float)tile->source.h);
    entry->tile = tile;
    return builder->failed ? NULL : tile;
}

static void read_animation(kwi_tiled *tiled, kwi_tileset *set, const json_t *node,
                           kwi_map_tile *tile) {
    kwi_map_builder *builder = tiled->builder;
    const json_t *nodes = kwi_map_array(builder, node, "animation");
    const size_t count = json_array_size(nodes);
    kwi_map_frame *frames = count ? kwi_map_new(builder, count, sizeof *frames) : NULL;
    int64_t time = 0;
    for (size_t i = 0; frames && i < count; i++) {
        const json_t *frame = json_array_get(nodes, i);
        time += kwi_map_integer(builder, frame, "duration", 0, 0, INT32_MAX);
        frames[i] =
            (kwi_map_frame){make_picture(tiled, set, id_of(builder, frame, "tileid")), time};
    }
    tile->frames = frames;
    tile->frame_count = (int32_t)count;
}

static const kwi_map_tile *make_tile(kwi_tiled *tiled, kwi_tileset *set, int32_t id) {
    kwi_map_builder *builder = tiled->builder;
    if (!set->is_open) {
        open_tileset(tiled, set);
    }
    kwi_map_tile *tile = make_picture(tiled, set, id);
    if (tile) {
        const json_t *node = set->entries[id].node;
        set->entries[id].is_complete = true;
        tile->info.class_name = kwi_tiled_class(builder, node, "");
        tile->info.properties = kwi_tiled_properties(builder, node);
        read_animation(tiled, set, node, tile);
        kwi_tiled_read_shapes(tiled, json_object_get(node, "objectgroup"), tile);
        kwi_map_within(builder, "tile %d", (int)id);
    }
    return builder->failed ? NULL : tile;
}

// The last tile set that starts at or below a global id. NULL if there is none.
static const kwi_tileset_use *find_use(const kwi_gid_table *gids, int32_t gid) {
    size_t low = 0;
    size_t high = gids->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (gids->uses[middle].first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? &gids->uses[low - 1] : NULL;
}

const kwi_map_tile *kwi_tiled_tile(kwi_tiled *tiled, const kwi_gid_table *gids, uint32_t gid) {
    kwi_map_builder *builder = tiled->builder;
    const int32_t number = (int32_t)(gid & KWI_GID_MASK);
    const kwi_tileset_use *use = builder->failed ? NULL : find_use(gids, number);
    if (!use) {
        kwi_map_fail(builder, NULL, KW_ERROR_DAMAGED, "tile %d is in no tile set", (int)number);
        return NULL;
    }
    kwi_tileset *set = use->set;
    const int32_t id = number - use->first_gid;
    if (id < set->count && set->entries[id].is_complete) {
        return set->entries[id].tile;
    }
    const char *outer = builder->file;
    builder->file = set->file;
    const kwi_map_tile *tile = make_tile(tiled, set, id);
    builder->file = outer;
    const char *name = json_string_value(json_object_get(set->node, "name"));
    kwi_map_within(builder, "tile set '%s' in %s", name ? name : "", set->file);
    return tile;
}
