// The image asset type: decoded pixels, with a colour key applied and a grid laid over them.
#include "asset/decode/image_file.h"
#include "asset/grid.h"

typedef struct image_options {
    kw_grid grid;
    kw_color color_key;
} image_options;

typedef struct image_data {
    kwi_bitmap bitmap;
    kw_grid grid;
    kwi_image_notes notes;
} image_data;

// Clears red, green and blue as well as alpha. Otherwise smooth scaling would bleed the key colour
// into the sprite's edges.
static void clear_color(const kwi_bitmap *image, kw_color key) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        const kw_color pixel = image->pixels[i];
        if (pixel.r == key.r && pixel.g == key.g && pixel.b == key.b) {
            image->pixels[i] = (kw_color){0};
        }
    }
}

static void free_image(void *data, const kw_allocator *allocator) {
    image_data *image = data;
    kw_free(allocator, image->bitmap.pixels);
    kw_arena_free(&image->notes.arena);
    kw_free(allocator, image);
}

// A file with frames of its own is cut into those, on any axis that the game said nothing of.
static bool cut_image(image_data *image, kw_grid grid, kw_error *error) {
    const kw_sheet_info *sheet = &image->notes.sheet;
    if (sheet->frame_count > 1 && grid.columns == 0 && grid.frame_width == 0) {
        grid.frame_width = sheet->frame_width;
    }
    if (sheet->frame_count > 1 && grid.rows == 0 && grid.frame_height == 0) {
        grid.frame_height = sheet->frame_height;
    }
    image->grid = grid;
    return kwi_grid_cut(&image->grid, image->bitmap.width, image->bitmap.height, error);
}

static void *load_image(const kw_asset_source *source, kw_error *error) {
    const image_options *options = source->options;
    image_data *image = KW_NEW(source->allocator, image_data, 1);
    if (!image) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    image->notes.arena.allocator = source->allocator;
    const kwi_image_file file = {source->bytes, source->size, source->allocator, &image->notes};
    if (!kwi_image_decode(&file, &image->bitmap, error) ||
        !cut_image(image, options->grid, error)) {
        free_image(image, source->allocator);
        return NULL;
    }
    const kw_color key = options->color_key;
    if (key.r || key.g || key.b || key.a) {
        clear_color(&image->bitmap, key);
    }
    return image;
}

static const kw_asset_type image_type = {
    .name = "image", .load = load_image, .free = free_image, .options_size = sizeof(image_options)};

// One column or row is the same grid as none given, so both loads must share one asset.
static kw_grid simplest_form(kw_grid grid) {
    if (grid.columns == 1 && grid.frame_width == 0) {
        grid.columns = 0;
    }
    if (grid.rows == 1 && grid.frame_height == 0) {
        grid.rows = 0;
    }
    return grid;
}

kw_image kw_image_load(kw_assets *assets, const char *name, const kw_image_desc *desc,
                       kw_error *error) {
    const kw_image_desc given = desc ? *desc : (kw_image_desc){0};
    const image_options options = {simplest_form(given.grid), given.color_key};
    const kw_asset_desc asset_desc = {.options = &options, .scope = given.scope};
    return (kw_image){kw_asset_load(assets, &image_type, name, &asset_desc, error)};
}

kw_pixels kw_image_pixels(const kw_assets *assets, kw_image image) {
    const image_data *data = kw_asset_data(assets, image.asset, &image_type);
    const kwi_bitmap bitmap = data ? data->bitmap : (kwi_bitmap){0};
    return (kw_pixels){bitmap.pixels, bitmap.width, bitmap.height, bitmap.width};
}

kw_grid kw_image_grid(const kw_assets *assets, kw_image image) {
    const image_data *data = kw_asset_data(assets, image.asset, &image_type);
    return data ? data->grid : (kw_grid){0};
}

kw_sheet_info kw_image_sheet_info(const kw_assets *assets, kw_image image) {
    const image_data *data = kw_asset_data(assets, image.asset, &image_type);
    return data ? data->notes.sheet : (kw_sheet_info){0};
}

kw_pixels kw_image_frame(const kw_assets *assets, kw_image image, int32_t frame) {
    const kw_pixels sheet = kw_image_pixels(assets, image);
    const kw_grid grid = kw_image_grid(assets, image);
    return kwi_grid_frame(&sheet, &grid, frame);
}
