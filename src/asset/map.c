// Loading a map from among the assets. Play depends on it, so unlike its images it is not reloaded.
#include "asset/assets.h"

#include <kowaza/image.h>
#include <kowaza/map.h>
#include <kowaza/vfs.h>

typedef struct map_source {
    kw_assets *assets;
    kw_scope *scope;
} map_source;

// Editors store a path that leaves the folder without a word, and then only their author has it.
static bool check_name(const char *name, kw_error *error) {
    char canonical[KW_NAME_SIZE];
    kw_error cause;
    return kw_name_canonical(name, canonical, &cause) ||
           kw_error_set(error, cause.code, "%s; all that a map uses must lie among the assets",
                        cause.message);
}

static bool read_file(void *context, const char *name, kw_buffer *out, kw_error *error) {
    kw_vfs *vfs = ((const map_source *)context)->assets->desc.vfs;
    kw_vfs_info info;
    if (!check_name(name, error) || !kwi_asset_find_file(vfs, name, &info, error)) {
        return false;
    }
    if (info.size > KW_MAP_MAX_FILE_SIZE) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%s: larger than 128 MiB", name);
    }
    return kw_vfs_read(vfs, name, out, error);
}

// The scope keeps the image, so drawing finds it decoded.
static bool measure_image(void *context, const char *name, kw_color key, int32_t *width,
                          int32_t *height, kw_error *error) {
    const map_source *source = context;
    if (!check_name(name, error)) {
        return false;
    }
    const kw_image_desc desc = {.color_key = key, .scope = source->scope};
    const kw_image image = kw_image_load(source->assets, name, &desc, error);
    const kw_pixels pixels = kw_image_pixels(source->assets, image);
    const kw_sheet_info sheet = kw_image_sheet_info(source->assets, image);
    *width = sheet.frame_count > 0 ? sheet.frame_width : pixels.width; // editors show frame 0
    *height = sheet.frame_count > 0 ? sheet.frame_height : pixels.height;
    return pixels.data != NULL;
}

static void destroy_map(void *map) {
    kw_map_destroy(map);
}

const kw_map *kw_map_load(kw_assets *assets, const char *name, kw_scope *scope, kw_error *error) {
    KW_ASSERT(name && scope, "kw_map_load needs a name, and a scope to own the map");
    map_source source = {assets, scope};
    const kw_map_desc desc = {.name = name,
                              .read = read_file,
                              .measure = measure_image,
                              .context = &source,
                              .allocator = assets->desc.allocator};
    kw_map *map = kw_map_read(&desc, error);
    if (map && !kw_scope_add(scope, map, destroy_map)) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    return map;
}
