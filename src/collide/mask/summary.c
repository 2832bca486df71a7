// Keeps a mask's summaries in step with its pixels.
#include "base/bits.h"
#include "collide/mask/mask.h"

// One bit for each cell, which is a byte of the word, that is not 0.
static uint32_t nonzero_bytes(uint64_t word) {
    uint32_t found = 0;
    for (int32_t i = 0; i < KWI_STRIP / KWI_THUMBNAIL_CELL; i++) {
        found |= (uint32_t)((uint8_t)(word >> i * KWI_THUMBNAIL_CELL) != 0) << i;
    }
    return found;
}

static void refresh_cells(kw_mask *mask, int32_t row) {
    uint32_t any_cells = 0;
    uint32_t full_cells = 0;
    for (int32_t strip = 0; strip < mask->strips; strip++) {
        const uint64_t *words = &mask->words[kwi_mask_index(mask, strip, row * KWI_THUMBNAIL_CELL)];
        uint64_t solid = 0;
        uint64_t clear = 0;
        for (int32_t i = 0; i < KWI_THUMBNAIL_CELL; i++) {
            solid |= words[i];
            clear |= ~words[i];
        }
        const int32_t first = strip * (KWI_STRIP / KWI_THUMBNAIL_CELL);
        any_cells |= nonzero_bytes(solid) << first;
        full_cells |= (nonzero_bytes(clear) ^ UINT8_MAX) << first;
    }
    mask->thumbnails[KWI_THUMBNAIL_ANY + row] = any_cells;
    mask->thumbnails[KWI_THUMBNAIL_FULL + row] = full_cells;
}

static void store_run(uint8_t *runs, int32_t y, uint64_t run) {
    runs[KWI_RUN_RIGHT + y] = run != 0 ? (uint8_t)(kwi_highest_bit(run) + 1) : 0;
    runs[KWI_RUN_LEFT + y] = run != 0 ? (uint8_t)(KWI_STRIP - kwi_lowest_bit(run)) : 0;
}

static uint64_t longest_run(uint64_t word) {
    uint64_t longest = 0;
    while (word != 0) {
        // Adding its lowest bit carries through the first run and clears it.
        const uint64_t run = word & ~(word + (word & (0 - word)));
        longest = kwi_count_bits(run) > kwi_count_bits(longest) ? run : longest;
        word ^= run;
    }
    return longest;
}

void kwi_mask_refresh(kw_mask *mask, int32_t top, int32_t bottom) {
    if (mask->size == KWI_MASK_LARGE) {
        return;
    }
    for (int32_t row = top / KWI_THUMBNAIL_CELL; row <= bottom / KWI_THUMBNAIL_CELL; row++) {
        refresh_cells(mask, row);
    }
    for (int32_t y = top; y <= bottom && mask->size <= KWI_MASK_SMALL; y++) {
        const uint64_t word = mask->words[kwi_mask_index(mask, 0, y)];
        store_run(mask->outer_runs, y, word);
        store_run(mask->inner_runs, y, longest_run(word));
        if (mask->size == KWI_MASK_TINY) {
            mask->thumbnails[KWI_THUMBNAIL_EXACT + y] = (uint32_t)word;
        }
    }
}
