// How a mask lies in memory.
//
// It is cut into upright strips, 64 pixels wide. Each is one array with a word a row, leftmost
// pixel lowest, so that two masks are compared by running down arrays with one shift throughout.
// Clear rows follow each strip, and let a kernel work in whole blocks with no last odd rows.
#ifndef KOWAZA_COLLIDE_MASK_H
#define KOWAZA_COLLIDE_MASK_H

#include <kowaza/mask.h>

enum { KWI_STRIP = 64, KWI_STRIP_PADDING = 64 };

struct kw_mask {
    int32_t width, height;
    int32_t strips;
    int32_t pitch; // words from one strip to the next
    bool (*overlaps)(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y); // the kernel
    const kw_allocator *allocator;
    uint64_t words[]; // bits beyond the width are 0
};

// `count` is 0 to 64.
static inline uint64_t kwi_low_bits(int32_t count) {
    return count >= KWI_STRIP ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline size_t kwi_mask_index(const kw_mask *mask, int32_t strip, int32_t y) {
    return (size_t)strip * (size_t)mask->pitch + (size_t)y;
}

// The bits of a strip that are within the width.
static inline uint64_t kwi_strip_bits(const kw_mask *mask, int32_t strip) {
    return kwi_low_bits(mask->width - strip * KWI_STRIP);
}

// The 64 pixels from (x, y) rightwards. Any place may be asked for.
static inline uint64_t kwi_mask_read(const kw_mask *mask, int64_t x, int64_t y) {
    if (y < 0 || y >= mask->height || x <= -KWI_STRIP || x >= mask->width) {
        return 0;
    }
    if (x < 0) {
        return mask->words[y] << -x;
    }
    const int32_t strip = (int32_t)x / KWI_STRIP;
    const int32_t shift = (int32_t)x % KWI_STRIP;
    const uint64_t *word = &mask->words[kwi_mask_index(mask, strip, (int32_t)y)];
    const bool spills = shift > 0 && strip + 1 < mask->strips;
    return *word >> shift | (spills ? word[mask->pitch] << (KWI_STRIP - shift) : 0);
}

bool kwi_mask_overlaps_plain(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y);
bool kwi_mask_overlaps_avx2(const kw_mask *a, const kw_mask *b, int32_t x, int32_t y);

#endif
