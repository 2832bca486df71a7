// Creating a broad phase, and taking in its bodies.
#include "base/cpu.h"
#include "base/large.h"
#include "state.h"

// Hands out the parts of one block, each on a cache line. Without a block it only measures.
typedef struct carver {
    uint8_t *block;
    uint64_t used;
} carver;

static void *carve(carver *from, uint64_t count, size_t size) {
    void *part = from->block ? from->block + from->used : NULL;
    from->used += (count * size + KWI_CACHE_LINE - 1) / KWI_CACHE_LINE * KWI_CACHE_LINE;
    return part;
}

static void carve_arrays(kw_broad *broad, uint32_t capacity, carver *from) {
    const size_t length = kwi_align_up(capacity + KWI_PADDING, KWI_CACHE_LINE / sizeof(float));
    // A level's table is under twice its count, or the smallest there is.
    const size_t table_length =
        2 * length + KWI_MAX_LEVELS * ((1 << KWI_MIN_TABLE_BITS) + KWI_TABLE_TAIL);
    broad->column_length = length;
    broad->body_floats = carve(from, 4 * length, sizeof(float));
    broad->sorted_floats = carve(from, 4 * length, sizeof(float));
    broad->rects = carve(from, length, sizeof(kw_rect));
    broad->groups = carve(from, length, sizeof(uint32_t));
    broad->grid.ids = carve(from, length, sizeof(uint32_t));
    broad->grid.tables = carve(from, table_length, sizeof(uint32_t));
    broad->candidates = carve(from, length, sizeof(uint32_t));
    broad->spare = carve(from, length, sizeof(uint32_t));
    broad->selections = carve(from, KWI_MAX_SELECTIONS, sizeof(kwi_selection));
    broad->blocks = carve(from, KWI_SHARED_BLOCKS, sizeof(kwi_sieve_block));
}

// Changes nothing on failure.
static bool reserve(kw_broad *broad, uint32_t capacity, kw_error *error) {
    kw_broad measured;
    carver measure = {NULL, KWI_CACHE_LINE};
    carve_arrays(&measured, capacity, &measure);
    // Zeroed, because kernels read the padding.
    uint8_t *block = measure.used == (size_t)measure.used
                         ? KWI_NEW_LARGE(broad->allocator, (size_t)measure.used)
                         : NULL;
    if (!block) {
        return kw_error_set(error, KW_ERROR_MEMORY, "broad phase: out of memory for %u bodies",
                            capacity);
    }
    kw_free(broad->allocator, broad->block);
    broad->block = block;
    broad->capacity = capacity;
    broad->default_groups = 0;
    carve_arrays(broad, capacity, &(carver){kwi_align_pointer(block, KWI_CACHE_LINE), 0});
    return true;
}

static bool check_limit(uint32_t count, uint32_t limit, kw_error *error) {
    return count <= limit ||
           kw_error_set(error, KW_ERROR_LIMIT, "broad phase: %u bodies are past its limit of %u",
                        count, limit);
}

kw_broad *kw_broad_create(const kw_broad_desc *desc, kw_error *error) {
    const kw_broad_desc options = desc ? *desc : (kw_broad_desc){0};
    if (!check_limit(options.capacity, KW_BROAD_MAX_BODIES, error)) {
        return NULL;
    }
    kw_broad *broad = KW_NEW(options.allocator, kw_broad, 1);
    if (!broad) {
        kw_error_set(error, KW_ERROR_MEMORY, "broad phase: out of memory");
        return NULL;
    }
    broad->allocator = options.allocator;
    broad->kernels = kwi_kernels_choose();
    broad->shortcuts = kwi_shortcuts_choose();
    broad->grows = options.capacity == 0;
    if (!reserve(broad, options.capacity, error)) {
        kw_broad_destroy(broad);
        return NULL;
    }
    return broad;
}

void kw_broad_destroy(kw_broad *broad) {
    if (broad) {
        kw_free(broad->allocator, broad->pairs);
        kw_free(broad->allocator, broad->block);
        kw_free(broad->allocator, broad);
    }
}

static bool make_room(kw_broad *broad, uint32_t count, kw_error *error) {
    if (!check_limit(count, broad->grows ? KW_BROAD_MAX_BODIES : broad->capacity, error)) {
        return false;
    }
    if (count <= broad->capacity) {
        return true;
    }
    const uint32_t grown = broad->capacity + broad->capacity / 2;
    return reserve(broad, count < grown && grown <= KW_BROAD_MAX_BODIES ? grown : count, error);
}

static kwi_body_type type_of(const kw_bodies_desc *bodies) {
    const int columns = (bodies->x != NULL) + (bodies->y != NULL) + (bodies->radius != NULL);
    const int lists = (bodies->rects != NULL) + (bodies->bounds != NULL);
    KW_ASSERT((columns == 3 && lists == 0) || (columns == 0 && lists == 1),
              "set exactly one of: x, y and radius; rects; bounds");
    if (bodies->radius) {
        return KWI_CIRCLES;
    }
    return bodies->rects ? KWI_RECTS : KWI_BOUNDS;
}

static void copy_groups(kw_broad *broad, const kw_bodies_desc *from) {
    const size_t count = from->count;
    if (from->groups) {
        memcpy(broad->groups, from->groups, count * sizeof *from->groups);
        broad->default_groups = 0;
        return;
    }
    for (size_t i = broad->default_groups; i < count; i++) {
        broad->groups[i] = 1;
    }
    broad->default_groups = from->count;
}

// Returns the greatest magnitude, which is infinite if some body may have to be left out.
static float copy_bodies(kw_broad *broad, const kw_bodies_desc *from) {
    if (from->radius) {
        return broad->kernels->copy_circles(&broad->bodies, from);
    }
    if (from->rects) {
        memcpy(broad->rects, from->rects, from->count * sizeof *from->rects);
    }
    const kw_rect *rects = from->rects ? from->rects : from->bounds;
    return broad->kernels->copy_rects(&broad->bodies, rects, from->count);
}

static kw_rect numbers_of(const kw_bodies_desc *bodies, uint32_t i) {
    if (bodies->radius) {
        return (kw_rect){bodies->x[i], bodies->y[i], bodies->radius[i], bodies->radius[i]};
    }
    const kw_rect *rects = bodies->rects ? bodies->rects : bodies->bounds;
    KW_ASSERT(rects, "the bodies have no arrays");
    return rects[i];
}

static bool leave_out_unusable(kw_broad *broad, const kw_bodies_desc *bodies, kw_error *error) {
    const float least_size = bodies->bounds ? 0 : FLT_TRUE_MIN;
    uint32_t invalid = 0;
    uint32_t first_invalid = 0;
    for (uint32_t i = 0; i < bodies->count; i++) {
        const kw_rect body = numbers_of(bodies, i);
        const bool is_finite = kwi_rect_is_finite(body);
        if (!is_finite && invalid++ == 0) {
            first_invalid = i;
        }
        if (!is_finite || body.w < least_size || body.h < least_size) {
            broad->groups[i] = 0;
            broad->default_groups = 0;
        }
    }
    return invalid == 0 ||
           kw_error_set(error, KW_ERROR_INVALID,
                        "broad phase: body %u has a NaN or infinite position or size "
                        "(%u such left out)",
                        first_invalid, invalid);
}

static void summarise_groups(kw_broad *broad) {
    uint32_t any = broad->groups[0];
    uint32_t common = any;
    for (size_t i = broad->default_groups; i < broad->count; i++) {
        any |= broad->groups[i];
        common &= broad->groups[i];
    }
    broad->any_groups = any;
    broad->common_groups = common;
}

bool kw_broad_build(kw_broad *broad, const kw_bodies_desc *bodies, kw_error *error) {
    broad->count = 0;
    broad->any_groups = 0;
    broad->common_groups = 0;
    broad->selection_count = 0;
    broad->blocks_taken = 0;
    broad->grid.is_built = false;
    if (bodies->count == 0) {
        return true;
    }
    broad->type = type_of(bodies);
    if (!make_room(broad, bodies->count, error)) {
        return false;
    }
    const bool circles = broad->type == KWI_CIRCLES;
    broad->count = bodies->count;
    broad->bodies = kwi_columns_over(broad->body_floats, broad->column_length, circles);
    broad->grid.sorted = kwi_columns_over(broad->sorted_floats, broad->column_length, circles);
    copy_groups(broad, bodies);
    broad->magnitude = copy_bodies(broad, bodies);
    const bool is_valid =
        kwi_is_finite(broad->magnitude) || leave_out_unusable(broad, bodies, error);
    summarise_groups(broad);
    return is_valid;
}
