// The chunks of layers and tile sets.
#include "import/aseprite/document.h"

enum { MOST_LAYERS = 4096, MOST_LEVELS = 32, MOST_TILESETS = 4096 };
enum { IMAGE_LAYER, GROUP_LAYER, TILEMAP_LAYER };
enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { TILES_ELSEWHERE = 1, TILES_INSIDE = 2, FIRST_TILE_IS_EMPTY = 4 };
enum { LAYER_PADDING = 3, TILESET_PADDING = 14 };

// Layers come from the bottom up, and a group comes just before its members.
static int32_t find_parent(const kwi_aseprite *file, int32_t level) {
    int32_t index = ase_layer_count(file) - 1;
    while (index != ASE_NO_LAYER) {
        const ase_layer *layer = ase_layer_at(file, index);
        if (layer->is_group && layer->level < level) {
            break;
        }
        index = layer->parent;
    }
    return index;
}

static bool check_layer(const ase_reader *reader, int32_t type, const ase_layer *layer,
                        ase_cursor name) {
    if (ase_layer_count(reader->file) == MOST_LAYERS) {
        return kwi_ase_over_limit(MOST_LAYERS, "layers", reader->error);
    }
    if (layer->level > MOST_LEVELS) {
        return kwi_ase_over_limit(MOST_LEVELS, "groups within each other", reader->error);
    }
    if (layer->is_shown && (type > TILEMAP_LAYER || layer->blend_mode >= ASE_BLEND_MODE_COUNT)) {
        return kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                            "layer '%.*s' has a type or a blend mode from a newer Aseprite; hide "
                            "it, or merge it down",
                            (int)name.left, (const char *)name.at);
    }
    return true;
}

bool kwi_ase_read_layer(ase_reader *reader, ase_cursor *in) {
    kwi_aseprite *file = reader->file;
    const uint16_t flags = ase_word(in);
    const int32_t type = ase_word(in);
    ase_layer layer = {.level = ase_word(in),
                       .is_group = type == GROUP_LAYER,
                       .is_tilemap = type == TILEMAP_LAYER,
                       .is_background = type != GROUP_LAYER && (flags & BACKGROUND)};
    ase_take(in, 2 * sizeof(uint16_t)); // a size that is never used
    layer.blend_mode = (ase_blend_mode)ase_word(in);
    layer.opacity = ase_byte(in);
    ase_take(in, LAYER_PADDING);
    const ase_cursor name = ase_string(in);
    layer.tileset_id = layer.is_tilemap ? ase_dword(in) : 0;

    layer.parent = find_parent(file, layer.level);
    layer.is_shown = (flags & VISIBLE) && !(flags & REFERENCE) &&
                     (layer.parent == ASE_NO_LAYER || ase_layer_at(file, layer.parent)->is_shown);
    if (layer.is_background || (layer.is_group && !file->groups_are_composed)) {
        layer.blend_mode = ASE_BLEND_NORMAL;
    }
    if (layer.is_background || !file->layers_have_opacity) {
        layer.opacity = UINT8_MAX;
    }
    if (!check_layer(reader, type, &layer, name)) {
        return false;
    }
    file->shows_background |= layer.is_background && layer.is_shown;
    kw_buffer_append(&file->layers, &layer, sizeof layer);
    return !file->layers.failed || kwi_ase_out_of_memory(reader->error);
}

static bool inflate_tiles(ase_reader *reader, ase_cursor data, ase_tileset *tileset) {
    const uint64_t pixels =
        (uint64_t)tileset->tile_width * (uint64_t)tileset->tile_height * tileset->tile_count;
    if (!kwi_ase_spend(reader, pixels)) {
        return false;
    }
    const uint64_t size = pixels * reader->file->color_mode;
    if (!kwi_ase_check_size(data, size, reader->error)) {
        return false;
    }
    uint8_t *inflated = kw_arena_alloc(&reader->file->arena, (size_t)size);
    tileset->pixels = inflated;
    return inflated ? kwi_ase_inflate(data, inflated, (size_t)size, reader->error)
                    : kwi_ase_out_of_memory(reader->error);
}

bool kwi_ase_read_tileset(ase_reader *reader, ase_cursor *in) {
    kw_buffer *tilesets = &reader->file->tilesets;
    ase_tileset tileset = {.id = ase_dword(in)};
    const uint32_t flags = ase_dword(in);
    tileset.first_is_empty = flags & FIRST_TILE_IS_EMPTY;
    tileset.tile_count = ase_dword(in);
    tileset.tile_width = ase_word(in);
    tileset.tile_height = ase_word(in);
    ase_word(in); // the number that the editor shows for the first tile
    ase_take(in, TILESET_PADDING);
    ase_string(in); // its name
    if (flags & TILES_ELSEWHERE) {
        ase_take(in, 2 * sizeof(uint32_t));
    }
    if (tilesets->size / sizeof tileset == MOST_TILESETS) {
        return kwi_ase_over_limit(MOST_TILESETS, "tile sets", reader->error);
    }
    if (tileset.tile_width == 0 || tileset.tile_height == 0) {
        return kwi_ase_damaged("the tiles of a tile set have no pixels", reader->error);
    }
    if ((flags & TILES_INSIDE) && tileset.tile_count > 0 &&
        !inflate_tiles(reader, ase_take(in, ase_dword(in)), &tileset)) {
        return false;
    }
    kw_buffer_append(tilesets, &tileset, sizeof tileset);
    return !tilesets->failed || kwi_ase_out_of_memory(reader->error);
}
