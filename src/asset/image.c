// The image asset type: decoded pixels, with a colour key applied and a grid laid over them.
#include "asset/image_file.h"

typedef struct image_options {
    kw_grid grid;
    kw_color color_key;
} image_options;

typedef struct image_data {
    kw_color *pixels;
    int32_t width, height;
    kw_grid grid;
} image_data;

typedef struct axis {
    const char *frames_are; // "columns"
    const char *extent_is;  // "wide"
    int32_t extent;
    int32_t *count;
    int32_t *size;
} axis;

// Fills in whichever of the count and the size was left at 0.
static bool cut_axis(const axis *cut, const kw_grid *grid, kw_error *error) {
    if (*cut->count < 0 || *cut->size < 0 || grid->margin < 0 || grid->spacing < 0) {
        return kw_error_set(error, KW_ERROR_INVALID, "a grid cannot have negative numbers");
    }
    // Counting a gap after the last frame too makes every frame take the same room.
    const int64_t room = cut->extent - 2 * (int64_t)grid->margin + grid->spacing;
    int64_t count = *cut->count > 0 ? *cut->count : 1;
    if (*cut->size == 0) {
        if (room % count != 0 || room / count <= grid->spacing) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "it is %d pixels %s, which does not divide into %d %s", cut->extent,
                                cut->extent_is, (int)count, cut->frames_are);
        }
        *cut->size = (int32_t)(room / count - grid->spacing);
    }
    const int64_t most = room / ((int64_t)*cut->size + grid->spacing);
    if (most < count) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "it is %d pixels %s, too few for %d %s of %d pixels", cut->extent,
                            cut->extent_is, (int)count, cut->frames_are, *cut->size);
    }
    if (*cut->count == 0) {
        *cut->count = (int32_t)most;
    }
    return true;
}

static bool cut_grid(image_data *image, kw_error *error) {
    kw_grid *grid = &image->grid;
    const axis across = {"columns", "wide", image->width, &grid->columns, &grid->frame_width};
    const axis down = {"rows", "high", image->height, &grid->rows, &grid->frame_height};
    return cut_axis(&across, grid, error) && cut_axis(&down, grid, error);
}

// The colour goes too, or smooth scaling would bleed it into the sprite's edges.
static void clear_color(const image_data *image, kw_color key) {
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
    kw_free(allocator, image->pixels);
    kw_free(allocator, image);
}

static void *load_image(const kw_asset_source *source, kw_error *error) {
    const image_options *options = source->options;
    image_data *image = KW_NEW(source->allocator, image_data, 1);
    if (!image) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    image->grid = options->grid;
    image->pixels = kwi_image_decode(source, &image->width, &image->height, error);
    if (!image->pixels || !cut_grid(image, error)) {
        free_image(image, source->allocator);
        return NULL;
    }
    const kw_color key = options->color_key;
    if (key.r || key.g || key.b || key.a) {
        clear_color(image, key);
    }
    return image;
}

static const kw_asset_type image_type = {
    .name = "image", .load = load_image, .free = free_image, .options_size = sizeof(image_options)};

// A count of 1 says no more than none does, so both must name the same asset.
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
    return data ? (kw_pixels){data->pixels, data->width, data->height, data->width}
                : (kw_pixels){0};
}

kw_grid kw_image_grid(const kw_assets *assets, kw_image image) {
    const image_data *data = kw_asset_data(assets, image.asset, &image_type);
    return data ? data->grid : (kw_grid){0};
}

kw_pixels kw_image_frame(const kw_assets *assets, kw_image image, int32_t frame) {
    const image_data *data = kw_asset_data(assets, image.asset, &image_type);
    if (!data || frame < 0 || frame >= data->grid.columns * data->grid.rows) {
        return (kw_pixels){0};
    }
    const kw_grid *grid = &data->grid;
    const int64_t gap = grid->spacing;
    const int64_t x = grid->margin + frame % grid->columns * (grid->frame_width + gap);
    const int64_t y = grid->margin + frame / grid->columns * (grid->frame_height + gap);
    return (kw_pixels){data->pixels + y * data->width + x, grid->frame_width, grid->frame_height,
                       data->width};
}
