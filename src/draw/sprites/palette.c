// Palette swaps: tables that say which colour takes the place of which.
#include "draw/sprites/variant.h"

#include <stdlib.h>

typedef struct color_swap {
    uint32_t from; // 0xRRGGBB
    kw_color to;
} color_swap;

struct kwi_palette {
    uint64_t version;
    int32_t count;
    color_swap swaps[]; // in order of `from`
};

static uint32_t rgb_of(kw_color color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static int compare_swaps(const void *left, const void *right) {
    const color_swap *a = left;
    const color_swap *b = right;
    return (a->from > b->from) - (a->from < b->from);
}

static kwi_palette **all_palettes(const kw_draw *draw) {
    return (kwi_palette **)(void *)draw->palettes.data;
}

static int32_t palette_count(const kw_draw *draw) {
    return (int32_t)(draw->palettes.size / sizeof(void *));
}

static bool check_swaps(const kwi_palette *palette, int32_t number, kw_error *error) {
    for (int32_t i = 1; i < palette->count; i++) {
        const color_swap *swap = &palette->swaps[i];
        if (swap->from == swap[-1].from && memcmp(&swap->to, &swap[-1].to, sizeof swap->to) != 0) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "palette %d turns the colour %06X into two others", number,
                                (unsigned)swap->from);
        }
    }
    return true;
}

bool kw_palette_define(kw_draw *draw, int32_t palette, const kw_color *from, const kw_color *to,
                       int32_t count, kw_error *error) {
    if (palette < 1 || palette >= KW_MAX_PALETTES || count < 0 || count > KW_MAX_PALETTE_COLORS) {
        return kw_error_set(error, KW_ERROR_LIMIT,
                            "palette %d of %d colours: numbers are 1 to %d, with up to %d colours",
                            palette, count, KW_MAX_PALETTES - 1, KW_MAX_PALETTE_COLORS);
    }
    while (palette_count(draw) <= palette && !draw->palettes.failed) {
        kw_buffer_pointer(&draw->palettes, NULL);
    }
    const size_t size = sizeof(kwi_palette) + (size_t)count * sizeof(color_swap);
    kwi_palette *made = draw->palettes.failed ? NULL : KW_ALLOC(draw->desc.allocator, size);
    if (!made) {
        draw->palettes.failed = false; // it keeps its contents
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for palette %d", palette);
    }
    kwi_palette **place = &all_palettes(draw)[palette];
    made->version = kwi_palette_version(*place) + 1;
    made->count = count;
    for (int32_t i = 0; i < count; i++) {
        made->swaps[i] = (color_swap){rgb_of(from[i]), to[i]};
    }
    qsort(made->swaps, (size_t)count, sizeof(color_swap), compare_swaps);
    if (!check_swaps(made, palette, error)) {
        kw_free(draw->desc.allocator, made);
        return false;
    }
    kw_free(draw->desc.allocator, *place);
    *place = made;
    draw->sheet_changes++;
    return true;
}

const kwi_palette *kwi_palette_get(kw_draw *draw, int32_t number) {
    const bool is_listed = number > 0 && number < palette_count(draw);
    const kwi_palette *palette = is_listed ? all_palettes(draw)[number] : NULL;
    if (!palette && number != 0) {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_NOT_FOUND, "kw_palette_define made no palette %d", number);
        kwi_draw_report(draw, &problem);
    }
    return palette;
}

uint64_t kwi_palette_version(const kwi_palette *palette) {
    return palette ? palette->version : 0;
}

kw_color kwi_palette_apply(const kwi_palette *palette, kw_color color) {
    const color_swap key = {.from = rgb_of(color)};
    const color_swap *swap =
        bsearch(&key, palette->swaps, (size_t)palette->count, sizeof key, compare_swaps);
    if (!swap) {
        return color;
    }
    return (kw_color){swap->to.r, swap->to.g, swap->to.b, kwi_multiply_bytes(swap->to.a, color.a)};
}

void kwi_palettes_free(kw_draw *draw) {
    for (int32_t i = 0; i < palette_count(draw); i++) {
        kw_free(draw->desc.allocator, all_palettes(draw)[i]);
    }
    kw_buffer_free(&draw->palettes);
}
