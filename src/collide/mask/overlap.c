// Mask against mask at a whole offset, in plain C.
#include "base/bits.h"
#include "collide/mask/mask.h"

// The rows and strips of `a` that lie under `b`; the ends are one past the last.
typedef struct window {
    int32_t top, bottom;
    int32_t first_strip, end_strip;
} window;

static window find_window(const kw_mask *a, const kw_mask *b, int64_t x, int64_t y) {
    const int64_t right = x + b->width < a->width ? x + b->width : a->width;
    const int64_t bottom = y + b->height < a->height ? y + b->height : a->height;
    if (right <= 0 || bottom <= 0 || x >= a->width || y >= a->height) {
        return (window){0};
    }
    return (window){y > 0 ? (int32_t)y : 0, (int32_t)bottom, x > 0 ? (int32_t)x / KWI_STRIP : 0,
                    ((int32_t)right + KWI_STRIP - 1) / KWI_STRIP};
}

static uint64_t shared_bits(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y, int32_t strip,
                            int32_t row) {
    return a->words[kwi_mask_index(a, strip, row)] &
           kwi_mask_read(b, strip * KWI_STRIP - x, row - y);
}

bool kw_mask_first_hit(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y, int32_t *hit_x,
                       int32_t *hit_y) {
    const window under = find_window(a, b, x, y);
    for (int32_t row = under.top; row < under.bottom; row++) {
        for (int32_t strip = under.first_strip; strip < under.end_strip; strip++) {
            const uint64_t bits = shared_bits(a, b, x, y, strip, row);
            if (bits != 0) {
                *hit_x = strip * KWI_STRIP + (int32_t)kwi_lowest_bit(bits);
                *hit_y = row;
                return true;
            }
        }
    }
    return false;
}

int64_t kw_mask_overlap_area(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    const window under = find_window(a, b, x, y);
    int64_t area = 0;
    for (int32_t strip = under.first_strip; strip < under.end_strip; strip++) {
        for (int32_t row = under.top; row < under.bottom; row++) {
            area += kwi_count_bits(shared_bits(a, b, x, y, strip, row));
        }
    }
    return area;
}

static inline bool rows_meet(const uint64_t *a, const uint64_t *b, int32_t shift, int32_t rows) {
    uint64_t shared = 0;
    for (int32_t i = 0; i < rows; i++) {
        shared |= a[i] & b[i] << shift;
    }
    return shared != 0;
}

static inline bool rows_meet_across(const uint64_t *a, const uint64_t *a_next, const uint64_t *b,
                                    int32_t shift, int32_t rows) {
    uint64_t shared = 0;
    for (int32_t i = 0; i < rows; i++) {
        shared |= (a[i] & b[i] << shift) | (a_next[i] & b[i] >> 1 >> (KWI_STRIP - 1 - shift));
    }
    return shared != 0;
}

static inline bool thumbnails_meet(const uint32_t *a, const uint32_t *b, int32_t shift) {
    const int32_t of_b = shift > 0 ? shift : 0;
    const int32_t of_a = of_b - shift;
    uint32_t shared = 0;
    for (int32_t i = 0; i < KWI_THUMBNAIL; i++) {
        shared |= a[i] << of_a & b[i] << of_b;
    }
    return shared != 0;
}

static inline bool thumbnails_come_near(const uint32_t *a, const uint32_t *b, int32_t shift) {
    uint32_t shared = 0;
    for (int32_t i = 0; i < KWI_THUMBNAIL; i++) {
        const uint32_t moved = (b[i] | b[i - 1]) << shift;
        shared |= a[i] & (moved | moved << 1);
    }
    return shared != 0;
}

static inline bool runs_meet(const uint8_t *a, const uint8_t *b, int32_t shift, int32_t down) {
    const uint8_t past_left = (uint8_t)(KWI_STRIP + shift);
    const uint8_t past_right = (uint8_t)(KWI_STRIP - shift);
    uint8_t shared = 0;
    for (ptrdiff_t i = 0; i < KWI_STRIP; i++) {
        const uint8_t into_left = (uint8_t)(a[KWI_RUN_RIGHT + i] + b[KWI_RUN_LEFT + i - down]);
        const uint8_t into_right = (uint8_t)(a[KWI_RUN_LEFT + i] + b[KWI_RUN_RIGHT + i - down]);
        shared |= (into_left > past_left) & (into_right > past_right);
    }
    return shared != 0;
}

#include "collide/mask/kernel.h"

const kwi_mask_kernel kwi_mask_kernels_plain[KWI_MASK_SIZES] = {
    tiny_masks_meet, small_masks_meet, medium_masks_meet, large_masks_meet};

bool kw_mask_overlaps(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y) {
    return a->kernels[a->size > b->size ? a->size : b->size](a, b, x, y);
}
