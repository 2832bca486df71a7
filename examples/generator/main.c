// Writes the examples' assets into a folder, and prints where the tune's loop starts.
#include "generator.h"

#include <stdio.h>

bool write_sheet(const char *folder, const sheet *picture, kw_error *error) {
    const int32_t width = picture->width * picture->frames;
    kw_color *colors = KW_NEW(NULL, kw_color, width * picture->height);
    if (!colors) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    for (int32_t y = 0; y < picture->height; y++) {
        for (int32_t x = 0; x < width; x++) {
            colors[y * width + x] =
                picture->paint(picture->context, x / picture->width, x % picture->width, y);
        }
    }
    const kw_pixels pixels = {.data = colors, .width = width, .height = picture->height};
    char path[KW_PATH_SIZE];
    const bool ok = kw_path_join(folder, picture->name, path, error) &&
                    kw_pixels_write_png(&pixels, path, error);
    kw_free(NULL, colors);
    return ok;
}

int main(int argc, char **argv) {
    kw_process_use_utf8(&argc, &argv);
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: example-assets FOLDER\n");
        return 2;
    }
    const char *folder = argv[1];
    kw_error error;
    if (!kw_folder_create(folder, &error) || !write_drawn_art(folder, &error) ||
        !write_computed_art(folder, &error) || !write_sounds(folder, &error)) {
        fprintf(stderr, "example-assets: %s\n", error.message);
        return 1;
    }
    printf("%d\n", tune_loop_start());
    return 0;
}
