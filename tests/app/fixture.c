#include "fixture.h"

#include <stdio.h>
#include <string.h>

kw_app *try_app(const kw_app_desc *desc, const char *flags, int *status) {
    static char words[256];
    static char *argv[16];
    int argc = 0;
    snprintf(words, sizeof words, "test %s", flags);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        argv[argc++] = word;
    }
    return kw_app_create(desc, argc, argv, status);
}

kw_app *open_app(const kw_app_desc *desc, const char *flags) {
    int status = 0;
    kw_app *app = try_app(desc, flags, &status);
    assert_non_null(app);
    return app;
}

void run_frames(kw_app *app, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_true(kw_app_frame(app));
    }
}

uint64_t app_hash(kw_app *app) {
    return kw_world_hash(kw_app_world(app));
}

uint32_t app_frame(kw_app *app) {
    return kw_frame(kw_app_world(app));
}

const scene_globals *app_globals(kw_app *app) {
    return kw_globals_const(kw_app_world(app));
}

uint32_t pixel_of(const char *png, int x, int y) {
    kw_error error;
    kw_vfs *vfs = kw_vfs_create(NULL, &error);
    assert_ok(kw_vfs_mount(vfs, &(kw_mount_desc){.path = "."}, &error), &error);
    kw_assets *assets = kw_assets_create(&(kw_assets_desc){.vfs = vfs}, &error);
    const kw_image image = kw_image_load(assets, png, NULL, &error);
    const kw_pixels pixels = kw_image_pixels(assets, image);
    assert_ok(pixels.data, &error);
    const kw_color color = pixels.data[y * (pixels.stride ? pixels.stride : pixels.width) + x];
    kw_asset_release(assets, image.asset);
    kw_assets_destroy(assets);
    kw_vfs_destroy(vfs);
    return (uint32_t)(color.r << 16 | color.g << 8 | color.b);
}
