// saucer_pictures FOLDER: paints every image of the game into that folder.
#include "paint.h"

#include <stdio.h>
#include <stdlib.h>

static bool write_sheet(const sheet *s, const char *folder, kw_error *error) {
    const int32_t stride = s->width * s->frames;
    kw_color *pixels = calloc((size_t)stride * s->height, sizeof *pixels);
    if (!pixels) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", s->name);
    }
    for (int32_t frame = 0; frame < s->frames; frame++) {
        s->paint(&(canvas){.pixels = pixels + frame * s->width,
                           .width = s->width,
                           .height = s->height,
                           .stride = stride,
                           .zoom = s->zoom > 0 ? s->zoom : 1,
                           .frame = frame,
                           .turn = KW_TAU * frame / s->frames});
    }
    char path[KW_PATH_SIZE];
    const bool written =
        kw_path_join(folder, s->name, path, error) &&
        kw_pixels_write_png(&(kw_pixels){pixels, stride, s->height, 0}, path, error);
    free(pixels);
    return written;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: saucer_pictures FOLDER\n", stderr);
        return 2;
    }
    const sheet *const lists[] = {actor_sheets, boss_sheets, effect_sheets, backdrop_sheets};
    for (size_t i = 0; i < KW_COUNT(lists); i++) {
        for (const sheet *s = lists[i]; s->name; s++) {
            kw_error error;
            if (!write_sheet(s, argv[1], &error)) {
                fprintf(stderr, "saucer_pictures: %s\n", error.message);
                return 1;
            }
        }
    }
    return 0;
}
