// What drawing keeps of a map between frames: its images, its tiles' places in the atlas, and an
// index of the tiles that lie on no grid.
#include "draw/map/map.h"

enum { IDLE_FRAMES = 600 }; // after which a map's cache makes way for a new one

typedef struct kwi_held_image {
    kw_image image;
    uint32_t version;
    bool was_tried;
} kwi_held_image;

static void report_no_memory(kw_draw *draw) {
    kwi_draw_report(draw, &(kw_error){KW_ERROR_MEMORY, "out of memory for drawing a map"});
}

static void destroy_cache(kw_draw *draw, kwi_map_cache *cache) {
    for (int32_t i = 0; cache->images && draw->desc.assets && i < cache->image_count; i++) {
        kw_asset_release(draw->desc.assets, cache->images[i].image.asset);
    }
    for (int32_t i = 0; cache->indices && i < cache->layer_count; i++) {
        kw_broad_destroy(cache->indices[i]);
    }
    kw_buffer_free(&cache->found);
    kw_free(draw->desc.allocator, cache->images);
    kw_free(draw->desc.allocator, cache->slots);
    kw_free(draw->desc.allocator, cache->indices);
    kw_free(draw->desc.allocator, cache);
}

// Frees the caches that have been idle for at least that many frames.
static void drop_caches(kw_draw *draw, uint64_t idle_frames) {
    for (kwi_map_cache **link = &draw->maps; *link;) {
        kwi_map_cache *cache = *link;
        if (draw->frames_begun - cache->last_frame >= idle_frames) {
            *link = cache->next;
            destroy_cache(draw, cache);
        } else {
            link = &cache->next;
        }
    }
}

void kwi_map_caches_free(kw_draw *draw) {
    drop_caches(draw, 0);
}

static kwi_map_cache *add_cache(kw_draw *draw, const kwi_map_model *model) {
    const kw_allocator *allocator = draw->desc.allocator;
    drop_caches(draw, IDLE_FRAMES);
    kwi_map_cache *cache = KW_NEW(allocator, kwi_map_cache, 1);
    if (!cache) {
        return NULL;
    }
    *cache = (kwi_map_cache){.next = draw->maps,
                             .picture_key = model->picture_key,
                             .image_count = model->image_count,
                             .tile_count = model->tile_count,
                             .layer_count = model->layer_count,
                             .found = {.allocator = allocator}};
    cache->images = KW_NEW(allocator, kwi_held_image, (size_t)model->image_count);
    cache->slots = KW_NEW(allocator, kwi_slot, (size_t)model->tile_count);
    cache->indices = KW_NEW(allocator, kw_broad *, (size_t)model->layer_count);
    if (!cache->images || !cache->slots || !cache->indices) {
        destroy_cache(draw, cache);
        return NULL;
    }
    draw->maps = cache;
    return cache;
}

// After an image has been reloaded, all tiles go into the atlas anew.
static void follow_reloads(const kw_assets *assets, kwi_map_cache *cache) {
    if (!assets || kw_assets_version(assets) == cache->assets_version) {
        return;
    }
    cache->assets_version = kw_assets_version(assets);
    bool has_changed = false;
    for (int32_t i = 0; i < cache->image_count; i++) {
        kwi_held_image *held = &cache->images[i];
        const uint32_t version = kw_asset_version(assets, held->image.asset);
        has_changed |= version != held->version;
        held->version = version;
    }
    if (has_changed) {
        memset(cache->slots, 0, (size_t)cache->tile_count * sizeof *cache->slots);
    }
}

static bool is_cache_of(const kwi_map_cache *cache, const kwi_map_model *model) {
    return cache->picture_key == model->picture_key && cache->image_count == model->image_count &&
           cache->tile_count == model->tile_count && cache->layer_count == model->layer_count;
}

kwi_map_cache *kwi_map_cache_of(kw_draw *draw, const kwi_map_model *model) {
    kwi_map_cache *cache = draw->maps;
    while (cache && !is_cache_of(cache, model)) {
        cache = cache->next;
    }
    cache = cache ? cache : add_cache(draw, model);
    if (!cache) {
        report_no_memory(draw);
        return NULL;
    }
    cache->last_frame = draw->frames_begun;
    follow_reloads(draw->desc.assets, cache);
    return cache;
}

static kw_pixels image_pixels(kw_draw *draw, const kwi_map_image *image, kwi_held_image *held) {
    kw_assets *assets = draw->desc.assets;
    if (!held->was_tried) {
        held->was_tried = true;
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_NOT_FOUND, "%s: no assets to load it from", image->name);
        if (assets) {
            const kw_image_desc desc = {.color_key = image->key};
            held->image = kw_image_load(assets, image->name, &desc, &problem);
            held->version = kw_asset_version(assets, held->image.asset);
        }
        if (!held->image.asset.bits) {
            kwi_draw_report(draw, &problem);
        }
    }
    return assets ? kw_image_pixels(assets, held->image) : (kw_pixels){0};
}

static bool place_tile(const kwi_map_painter *painter, const kwi_map_tile *tile, kwi_slot *slot) {
    kw_draw *draw = painter->draw;
    const kwi_map_image *image = &painter->level->content->model->images[tile->image];
    const kw_pixels whole = image_pixels(draw, image, &painter->cache->images[tile->image]);
    if (!whole.data) {
        return false;
    }
    const kw_recti part = tile->source;
    kw_error problem = {KW_ERROR_MISMATCH, "the image is smaller than its map expects"};
    if (part.x + part.w <= whole.width && part.y + part.h <= whole.height) {
        const kw_pixels pixels = {whole.data + (size_t)part.y * (size_t)whole.stride + part.x,
                                  part.w, part.h, whole.stride};
        if (kwi_atlas_add(&draw->atlas, &draw->device, &pixels, slot, &problem)) {
            return true;
        }
    }
    kw_error_prefix(&problem, "%s", image->name);
    kwi_draw_report(draw, &problem);
    return false;
}

const kwi_cell *kwi_map_tile_cell(const kwi_map_painter *painter, const kwi_map_tile *tile) {
    kwi_slot *slot = &painter->cache->slots[tile->index];
    const bool is_placed =
        kwi_atlas_holds(&painter->draw->atlas, slot) || place_tile(painter, tile, slot);
    return is_placed ? &slot->cell : NULL;
}

static kw_broad *index_loose_tiles(const kw_allocator *allocator,
                                   const kwi_layer_content *content) {
    kw_broad *index = kw_broad_create(&(kw_broad_desc){.allocator = allocator}, NULL);
    kw_rect *bounds = KW_NEW(allocator, kw_rect, (size_t)content->loose_count);
    for (int32_t i = 0; bounds && i < content->loose_count; i++) {
        bounds[i] = kwi_map_placement_box(&content->loose[i].place);
    }
    const kw_bodies_desc bodies = {.count = (uint32_t)content->loose_count, .bounds = bounds};
    if (!index || !bounds || !kw_broad_build(index, &bodies, NULL)) {
        kw_broad_destroy(index);
        index = NULL;
    }
    kw_free(allocator, bounds);
    return index;
}

const uint32_t *kwi_map_loose_in(const kwi_map_painter *painter, const kwi_layer_content *content,
                                 kw_rect area, uint32_t *count) {
    kwi_map_cache *cache = painter->cache;
    kw_broad **index = &cache->indices[content->index];
    *index = *index ? *index : index_loose_tiles(painter->draw->desc.allocator, content);
    const uint32_t most = (uint32_t)content->loose_count;
    kw_buffer_clear(&cache->found);
    uint32_t *found = kw_buffer_extend(&cache->found, most * sizeof *found);
    if (!*index || !found) {
        report_no_memory(painter->draw);
        *count = 0;
        return NULL;
    }
    *count = kw_broad_query_rect(*index, area, KW_ALL_GROUPS, found, most);
    return found;
}
