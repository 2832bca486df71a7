// Chooses cell sizes from a sample of the bodies, so that nobody has to tune them.
#include "grid.h"

enum {
    FEW_BODIES = 16, // not worth sorting by size
    MAX_SAMPLE = 256,
    CLOSE_PAIRS = 6, // how many of the sample's closest pairs show its density
    SIZE_RANGE = 4,  // from a level's smallest body to its largest
};

// Lets in the bodies that are a little larger than any in the sample.
static const float headroom = 1.125F;
static const float bodies_per_cell = 1;

typedef struct sample {
    uint32_t count;
    float x[MAX_SAMPLE], y[MAX_SAMPLE];
    kw_vec2 size[MAX_SAMPLE];
} sample;

// The square root of the count makes comparing every pair of the sample a linear cost.
static void take_sample(const kwi_columns *bodies, uint32_t count, sample *taken) {
    taken->count = (uint32_t)kw_min(kw_sqrt((float)count / 2) + CLOSE_PAIRS, MAX_SAMPLE);
    uint32_t noise = 0;
    for (uint32_t i = 0; i < taken->count; i++) {
        // Even steps would keep hitting one column of a tile map.
        noise = noise * 1664525U + 1013904223U;
        const uint64_t place = ((uint64_t)i << 16) + (noise >> 16);
        const size_t body = (size_t)((place * count / taken->count) >> 16);
        taken->x[i] = bodies->x[body];
        taken->y[i] = bodies->y[body];
        taken->size[i] = kwi_columns_size(bodies, body);
    }
}

// Few bodies have one, and the compiler vectorises this test.
static bool has_earlier_within(const sample *taken, uint32_t body, float distance) {
    uint32_t any = 0;
    for (size_t i = 0; i < body; i++) {
        any |= (uint32_t)(fabsf(taken->x[body] - taken->x[i]) < distance) &
               (uint32_t)(fabsf(taken->y[body] - taken->y[i]) < distance);
    }
    return any != 0;
}

static void keep_closest(float closest[CLOSE_PAIRS], float distance) {
    size_t place = CLOSE_PAIRS - 1;
    for (; place > 0 && closest[place - 1] > distance; place--) {
        closest[place] = closest[place - 1];
    }
    closest[place] = distance;
}

// The side of a cell that holds `bodies_per_cell` where the bodies are crowded, or 0 if unknown.
// Smaller cells would only make queries cross more of them.
static float sparse_cell_side(const sample *taken, uint32_t count) {
    float closest[CLOSE_PAIRS];
    for (size_t i = 0; i < CLOSE_PAIRS; i++) {
        closest[i] = INFINITY;
    }
    for (uint32_t i = 0; i < taken->count; i++) {
        if (!has_earlier_within(taken, i, closest[CLOSE_PAIRS - 1])) {
            continue;
        }
        for (uint32_t j = 0; j < i; j++) {
            const float distance =
                kw_max(fabsf(taken->x[i] - taken->x[j]), fabsf(taken->y[i] - taken->y[j]));
            if (distance < closest[CLOSE_PAIRS - 1] && distance > 0) {
                keep_closest(closest, distance);
            }
        }
    }
    // A square of this side around a body holds the share CLOSE_PAIRS / pairs of all bodies.
    const float side = 2 * closest[CLOSE_PAIRS - 1];
    const float pairs = (float)(taken->count * (taken->count - 1)) / 2;
    const float held = (float)count * CLOSE_PAIRS / pairs;
    return kwi_is_finite(side) ? side * kw_sqrt(bodies_per_cell / held) : 0;
}

static kw_vec2 larger_of(kw_vec2 a, kw_vec2 b) {
    return kw_vec(kw_max(a.x, b.x), kw_max(a.y, b.y));
}

static kw_vec2 smallest_size(const sample *taken) {
    kw_vec2 smallest = {INFINITY, INFINITY};
    for (uint32_t i = 0; i < taken->count; i++) {
        if (taken->size[i].x + taken->size[i].y < smallest.x + smallest.y) {
            smallest = taken->size[i];
        }
    }
    return smallest;
}

// Width and height are planned apart, so long thin bodies get long thin cells.
kw_vec2 kwi_grid_plan_cell(const kwi_columns *bodies, uint32_t count, kw_vec2 largest) {
    if (count <= FEW_BODIES) {
        return largest;
    }
    sample taken;
    take_sample(bodies, count, &taken);
    const float side = sparse_cell_side(&taken, count);
    const kw_vec2 least = kw_vec(side, side);
    const kw_vec2 most = larger_of(kw_vec_scale(smallest_size(&taken), SIZE_RANGE), least);

    kw_vec2 cell = {0, 0};
    for (uint32_t i = 0; i < taken.count; i++) {
        if (taken.size[i].x <= most.x && taken.size[i].y <= most.y) {
            cell = larger_of(cell, taken.size[i]);
        }
    }
    cell = kw_vec(kw_min(cell.x * headroom, largest.x), kw_min(cell.y * headroom, largest.y));
    return larger_of(cell, least);
}

// Each keeps rows that are n apart at least a 5n-th of the table apart, so wide, tall and square
// fields all fill a table evenly. Numbers next to the large ones have few factors of two, which
// does the same for diagonal lines.
uint32_t kwi_grid_stride(uint32_t bits) {
    static const uint32_t strides[] = {
        25,    49,     69,     155,    283,    741,     1605,    2437,    6725,     12539,   24325,
        54843, 100005, 198501, 400549, 797883, 1602757, 3201989, 6408549, 12816645, 25641285};
    return strides[bits - KWI_MIN_TABLE_BITS];
}
