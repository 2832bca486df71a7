// map_compare A.png B.png prints how many pixels differ by more than rounding.
#include <kowaza/file.h>
#include <kowaza/image.h>
#include <kowaza/vfs.h>

#include <stdio.h>
#include <stdlib.h>

enum { TOLERANCE = 2 }; // levels, after premultiplying

static kw_pixels load(kw_vfs *vfs, kw_assets *assets, kw_scope *scope, const char *path) {
    char folder[KW_PATH_SIZE];
    kw_path_parent(path, folder);
    kw_error error;
    kw_image image = {{0}};
    if (kw_vfs_mount(vfs, &(kw_mount_desc){.path = folder}, &error)) {
        image = kw_image_load(assets, kw_path_name(path), &(kw_image_desc){.scope = scope}, &error);
    }
    if (!image.asset.bits) {
        fprintf(stderr, "%s\n", error.message);
    }
    return kw_image_pixels(assets, image);
}

static bool channels_differ(uint8_t a, uint8_t alpha_a, uint8_t b, uint8_t alpha_b) {
    const int half = UINT8_MAX / 2;
    return abs((a * alpha_a + half) / UINT8_MAX - (b * alpha_b + half) / UINT8_MAX) > TOLERANCE;
}

static long count_differences(kw_pixels first, kw_pixels second) {
    long count = 0;
    for (size_t i = 0; i < (size_t)first.width * (size_t)first.height; i++) {
        const kw_color a = first.data[i];
        const kw_color b = second.data[i];
        count += abs(a.a - b.a) > TOLERANCE || channels_differ(a.r, a.a, b.r, b.a) ||
                 channels_differ(a.g, a.a, b.g, b.a) || channels_differ(a.b, a.a, b.b, b.a);
    }
    return count;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: map_compare A.png B.png, whose names differ\n", stderr);
        return 2;
    }
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    kw_assets *assets = kw_assets_create(&(kw_assets_desc){.vfs = vfs}, NULL);
    kw_scope scope = {0};
    const kw_pixels first = load(vfs, assets, &scope, argv[1]);
    const kw_pixels second = load(vfs, assets, &scope, argv[2]);
    const bool ok = first.data && first.width == second.width && first.height == second.height;
    if (ok) {
        printf("%ld\n", count_differences(first, second));
    } else {
        fprintf(stderr, "%d by %d, against %d by %d\n", (int)first.width, (int)first.height,
                (int)second.width, (int)second.height);
    }
    kw_scope_close(&scope);
    kw_assets_destroy(assets);
    kw_vfs_destroy(vfs);
    return ok ? 0 : 1;
}
