// A mask's life, and reading and changing its pixels.
#include "collide/mask/mask.h"

#include "base/bits.h"
#include "collide/vector.h"

enum { MAX_NORMAL_RADIUS = 64, BYTE_BITS = 8 };

static kwi_mask_size size_for(int32_t side) {
    if (side <= KWI_STRIP) {
        return side <= KWI_THUMBNAIL ? KWI_MASK_TINY : KWI_MASK_SMALL;
    }
    return side <= KWI_THUMBNAIL * KWI_THUMBNAIL_CELL ? KWI_MASK_MEDIUM : KWI_MASK_LARGE;
}

static const kwi_mask_kernel *choose_kernels(void) {
#if KWI_HAS_AVX2
    if (kw_cpu_simd() == KW_SIMD_AVX2) {
        return kwi_mask_kernels_avx2;
    }
#endif
    return kwi_mask_kernels_plain;
}

kw_mask *kw_mask_create_blank(const kw_allocator *allocator, int32_t width, int32_t height,
                              kw_error *error) {
    if (width < 1 || height < 1) {
        kw_error_set(error, KW_ERROR_INVALID,
                     "a mask of %d x %d pixels: each side must be 1 or more", (int)width,
                     (int)height);
        return NULL;
    }
    if (width > KW_MASK_MAX_SIDE || height > KW_MASK_MAX_SIDE) {
        kw_error_set(error, KW_ERROR_LIMIT, "a mask of %d x %d pixels: no side may be over %d",
                     (int)width, (int)height, KW_MASK_MAX_SIDE);
        return NULL;
    }
    const int32_t strips = (width + KWI_STRIP - 1) / KWI_STRIP;
    const int32_t pitch = height + KWI_STRIP_PADDING;
    const size_t words = KWI_STRIP_PADDING + (size_t)strips * (size_t)pitch;
    const size_t size = KWI_CACHE_LINE + sizeof(kw_mask) + words * sizeof(uint64_t);
    uint8_t *block = KW_NEW(allocator, uint8_t, size);
    if (!block) {
        kw_error_set(error, KW_ERROR_MEMORY, "a mask of %d x %d pixels: out of memory", (int)width,
                     (int)height);
        return NULL;
    }
    kw_mask *mask = kwi_align_pointer(block, KWI_CACHE_LINE);
    mask->width = width;
    mask->height = height;
    mask->strips = strips;
    mask->pitch = pitch;
    mask->size = size_for(width > height ? width : height);
    mask->kernels = choose_kernels();
    mask->block = block;
    mask->allocator = allocator;
    return mask;
}

void kw_mask_destroy(kw_mask *mask) {
    if (mask) {
        kw_free(mask->allocator, mask->block);
    }
}

int32_t kw_mask_width(const kw_mask *mask) {
    return mask->width;
}

int32_t kw_mask_height(const kw_mask *mask) {
    return mask->height;
}

int64_t kw_mask_count(const kw_mask *mask) {
    int64_t count = 0;
    for (size_t i = 0; i < kwi_mask_index(mask, mask->strips, 0); i++) {
        count += kwi_count_bits(mask->words[i]);
    }
    return count;
}

static bool holds(const kw_mask *mask, int32_t x, int32_t y) {
    return x >= 0 && x < mask->width && y >= 0 && y < mask->height;
}

bool kw_mask_get(const kw_mask *mask, int32_t x, int32_t y) {
    return holds(mask, x, y) &&
           (mask->words[kwi_mask_index(mask, x / KWI_STRIP, y)] >> x % KWI_STRIP & 1) != 0;
}

void kw_mask_set(kw_mask *mask, int32_t x, int32_t y, bool solid) {
    if (holds(mask, x, y) && kw_mask_get(mask, x, y) != solid) {
        mask->words[kwi_mask_index(mask, x / KWI_STRIP, y)] ^= (uint64_t)1 << x % KWI_STRIP;
        kwi_mask_refresh(mask, y, y);
    }
}

void kw_mask_set_all(kw_mask *mask, bool solid) {
    for (int32_t strip = 0; strip < mask->strips; strip++) {
        const uint64_t bits = solid ? kwi_strip_bits(mask, strip) : 0;
        for (int32_t y = 0; y < mask->height; y++) {
            mask->words[kwi_mask_index(mask, strip, y)] = bits;
        }
    }
    kwi_mask_refresh(mask, 0, mask->height - 1);
}

// It goes against the direction of the scroll, so that each word is read before it is replaced.
void kw_mask_scroll(kw_mask *mask, int32_t dx, int32_t dy) {
    for (int32_t i = 0; i < mask->strips; i++) {
        const int32_t strip = dx > 0 ? mask->strips - 1 - i : i;
        const int64_t source_x = (int64_t)strip * KWI_STRIP - dx;
        for (int32_t j = 0; j < mask->height; j++) {
            const int32_t y = dy > 0 ? mask->height - 1 - j : j;
            mask->words[kwi_mask_index(mask, strip, y)] =
                kwi_mask_read(mask, source_x, (int64_t)y - dy) & kwi_strip_bits(mask, strip);
        }
    }
    kwi_mask_refresh(mask, 0, mask->height - 1);
}

// In halves of a pixel, so that a point on the side of a pixel is in neither of its neighbours.
static int32_t nearest_half(float coordinate) {
    const int32_t beyond = 2 * (KW_MASK_MAX_SIDE + 2 * MAX_NORMAL_RADIUS);
    return kwi_floor_between(2.0 * coordinate + 0.5, -beyond, beyond);
}

// Away from the centre of mass of the solid pixels in a disc.
kw_vec2 kw_mask_normal(const kw_mask *mask, kw_vec2 point, int32_t radius) {
    const int32_t reach = kwi_floor_between(radius, 1, MAX_NORMAL_RADIUS);
    const int32_t center_x = nearest_half(point.x);
    const int32_t center_y = nearest_half(point.y);
    kwi_vec away = {0, 0};
    for (int32_t y = center_y / 2 - reach - 1; y <= center_y / 2 + reach; y++) {
        for (int32_t x = center_x / 2 - reach - 1; x <= center_x / 2 + reach; x++) {
            const kwi_vec to_pixel = {x + (1 - center_x) / 2.0, y + (1 - center_y) / 2.0};
            if (kwi_vec_dot(to_pixel, to_pixel) <= reach * (reach + 1) && kw_mask_get(mask, x, y)) {
                away = kwi_vec_sub(away, to_pixel);
            }
        }
    }
    return kwi_vec_narrow(kwi_vec_unit(away));
}

uint32_t kw_mask_probe(const kw_mask *mask, kw_vec2 pos, const kw_vec2 *points, int32_t count) {
    KW_ASSERT(count <= KW_PROBE_MAX, "a probe takes at most 32 points");
    uint32_t found = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = kwi_floor_between((double)pos.x + points[i].x, -1, mask->width);
        const int32_t y = kwi_floor_between((double)pos.y + points[i].y, -1, mask->height);
        found |= (uint32_t)kw_mask_get(mask, x, y) << i;
    }
    return found;
}

static size_t row_size(const kw_mask *mask) {
    return ((size_t)mask->width + BYTE_BITS - 1) / BYTE_BITS;
}

size_t kw_mask_bytes_size(const kw_mask *mask) {
    return row_size(mask) * (size_t)mask->height;
}

void kw_mask_write_bytes(const kw_mask *mask, void *bytes) {
    const int32_t last = mask->strips - 1;
    const size_t tail = row_size(mask) - (size_t)last * sizeof(uint64_t);
    uint8_t *next = bytes;
    for (int32_t y = 0; y < mask->height; y++) {
        for (int32_t strip = 0; strip < last; strip++) {
            kwi_store_u64(next, mask->words[kwi_mask_index(mask, strip, y)]);
            next += sizeof(uint64_t);
        }
        memcpy(next, &mask->words[kwi_mask_index(mask, last, y)], tail);
        next += tail;
    }
}

void kw_mask_read_bytes(kw_mask *mask, const void *bytes) {
    const int32_t last = mask->strips - 1;
    const size_t tail = row_size(mask) - (size_t)last * sizeof(uint64_t);
    const uint8_t *next = bytes;
    for (int32_t y = 0; y < mask->height; y++) {
        for (int32_t strip = 0; strip < last; strip++) {
            mask->words[kwi_mask_index(mask, strip, y)] = kwi_load_u64(next);
            next += sizeof(uint64_t);
        }
        uint64_t word = 0;
        memcpy(&word, next, tail);
        mask->words[kwi_mask_index(mask, last, y)] = word & kwi_strip_bits(mask, last);
        next += tail;
    }
    kwi_mask_refresh(mask, 0, mask->height - 1);
}
