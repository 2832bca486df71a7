// The life of a builder: its failures, its memory, and the map that it ends as.
#include "import/builder/builder.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void kwi_map_begin(kwi_map_builder *builder, const kw_map_desc *desc) {
    const kw_buffer list = {.allocator = desc->allocator};
    *builder = (kwi_map_builder){.desc = desc,
                                 .file = desc->name,
                                 .arena = {.allocator = desc->allocator},
                                 .scratch = {.allocator = desc->allocator},
                                 .trees = json_array(),
                                 .image_number = json_object(),
                                 .images = list,
                                 .tiles = list,
                                 .levels = list,
                                 .layers = list,
                                 .objects = list,
                                 .runs = list,
                                 .loose = list,
                                 .contents = list};
    kwi_map_check_memory(builder, builder->trees && builder->image_number);
}

// Names come from the file, and a line break among them must not split the message.
static void make_one_line(char *message) {
    for (; *message; message++) {
        *message = (uint8_t)*message < ' ' ? ' ' : *message;
    }
}

static uint64_t hash_layer(const kwi_layer_content *content, uint64_t hash) {
    const int32_t numbers[] = {content->grid.width, content->grid.height, content->loose_count};
    hash = kwi_hash(numbers, sizeof numbers, hash);
    for (int32_t i = 0; i < content->loose_count; i++) {
        hash = kwi_hash(&content->loose[i].place, sizeof(kwi_placement), hash);
    }
    for (int32_t i = 0; i < content->run_count; i++) {
        const kwi_cell_run *run = &content->runs[i];
        const int32_t start[] = {run->column, run->row};
        hash = kwi_hash(start, sizeof start, hash);
        hash = kwi_hash(run->cells, (size_t)run->count * sizeof *run->cells, hash);
    }
    return hash;
}

static uint64_t hash_pictures(const kwi_map_model *model, kwi_layer_content *const *contents) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < model->image_count; i++) {
        const kwi_map_image *image = &model->images[i];
        hash = kwi_hash(image->name, strlen(image->name), hash);
        hash = kwi_hash(&image->key, sizeof image->key, hash);
    }
    for (int32_t i = 0; i < model->tile_count; i++) {
        const kwi_map_tile *tile = model->tiles[i];
        hash = kwi_hash(&tile->source, sizeof tile->source, hash + (uint32_t)tile->image);
        const float look[] = {tile->size.x,
                              tile->size.y,
                              tile->offset.x,
                              tile->offset.y,
                              (float)tile->keeps_aspect,
                              (float)tile->frame_count};
        hash = kwi_hash(look, sizeof look, hash);
    }
    for (int32_t i = 0; i < model->layer_count; i++) {
        hash = hash_layer(contents[i], hash);
    }
    return hash;
}

static void fill_model(kwi_map_builder *builder, kwi_map_model *model) {
    model->map.levels =
        kwi_map_take(builder, &builder->levels, sizeof(kw_level), &model->map.level_count);
    model->images =
        kwi_map_take(builder, &builder->images, sizeof(kwi_map_image), &model->image_count);
    model->tiles =
        kwi_map_take(builder, &builder->tiles, sizeof(kwi_map_tile *), &model->tile_count);
    kwi_layer_content **contents =
        kwi_map_take(builder, &builder->contents, sizeof(kwi_layer_content *), &model->layer_count);
    for (int32_t i = 0; i < model->layer_count; i++) {
        contents[i]->index = i;
        contents[i]->tiles = model->tiles;
    }
    for (int32_t i = 0; i < model->map.level_count; i++) {
        ((kwi_level_content *)model->map.levels[i].content)->model = model;
    }
    model->picture_key = hash_pictures(model, contents);
    model->arena = builder->arena;
}

kw_map *kwi_map_finish(kwi_map_builder *builder, kw_error *error) {
    kwi_map_model *model = kwi_map_new(builder, 1, sizeof *model);
    if (model) {
        fill_model(builder, model);
    }
    kw_buffer *const lists[] = {&builder->images, &builder->tiles,   &builder->levels,
                                &builder->layers, &builder->objects, &builder->runs,
                                &builder->loose,  &builder->contents};
    for (size_t i = 0; i < KW_COUNT(lists); i++) {
        kw_buffer_free(lists[i]);
    }
    json_decref(builder->trees);
    json_decref(builder->image_number);
    kw_arena_free(&builder->scratch);
    if (builder->failed || !model) {
        kw_arena_free(&builder->arena);
        make_one_line(builder->error.message);
        kw_error_set(error, builder->error.code, "%s", builder->error.message);
        return NULL;
    }
    return &model->map;
}

bool kwi_map_fail(kwi_map_builder *builder, const json_t *node, kw_error_code code,
                  const char *format, ...) {
    if (builder->failed) {
        return false;
    }
    char cause[KW_ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    builder->failed = true;
    kw_error_set(&builder->error, code, "%s", cause);
    const long long line = json_integer_value(json_object_get(node, KWI_LINE_KEY));
    return line > 0 ? kw_error_prefix(&builder->error, "line %lld", line) : false;
}

bool kwi_map_within(kwi_map_builder *builder, const char *format, ...) {
    if (!builder->failed) {
        return true;
    }
    char place[KW_ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(place, sizeof place, format, values);
    va_end(values);
    return kw_error_prefix(&builder->error, "%s", place);
}

bool kwi_map_check_memory(kwi_map_builder *builder, bool succeeded) {
    return succeeded ? !builder->failed
                     : kwi_map_fail(builder, NULL, KW_ERROR_MEMORY, "out of memory");
}

// Templates and tile sets let a small file ask for much, so all memory is counted.
static bool spend(kwi_map_builder *builder, size_t count, size_t size) {
    if (count > (KWI_MAP_MAX_MEMORY - builder->memory) / size) {
        return kwi_map_fail(builder, NULL, KW_ERROR_LIMIT, "the map needs more than 1 GiB");
    }
    builder->memory += count * size;
    return !builder->failed;
}

static void *allocate(kwi_map_builder *builder, kw_arena *arena, size_t count, size_t size) {
    void *block = spend(builder, count, size) ? kw_arena_alloc(arena, count * size) : NULL;
    kwi_map_check_memory(builder, block != NULL);
    return block ? memset(block, 0, count * size) : NULL;
}

void *kwi_map_new(kwi_map_builder *builder, size_t count, size_t size) {
    return allocate(builder, &builder->arena, count, size);
}

void *kwi_map_new_scratch(kwi_map_builder *builder, size_t count, size_t size) {
    return allocate(builder, &builder->scratch, count, size);
}

const char *kwi_map_keep(kwi_map_builder *builder, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = text[0] ? kwi_map_new(builder, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

void kwi_map_push(kwi_map_builder *builder, kw_buffer *list, const void *item, size_t size) {
    if (spend(builder, 1, size)) {
        kw_buffer_append(list, item, size);
        kwi_map_check_memory(builder, !list->failed);
    }
}

void *kwi_map_take(kwi_map_builder *builder, kw_buffer *list, size_t size, int32_t *count) {
    void *items = builder->failed ? NULL : kw_arena_copy(&builder->arena, list->data, list->size);
    *count = kwi_map_check_memory(builder, items != NULL) ? (int32_t)(list->size / size) : 0;
    kw_buffer_clear(list);
    return items;
}

kwi_map_tile *kwi_map_add_tile(kwi_map_builder *builder, int32_t id) {
    kwi_map_tile *tile = kwi_map_new(builder, 1, sizeof *tile);
    if (!tile) {
        return NULL;
    }
    *tile = (kwi_map_tile){.info = {.id = id, .class_name = ""},
                           .index = (int32_t)(builder->tiles.size / sizeof(kwi_map_tile *)),
                           .image = KWI_NO_IMAGE};
    kwi_map_push(builder, &builder->tiles, &tile, sizeof(kwi_map_tile *));
    return builder->failed ? NULL : tile;
}
