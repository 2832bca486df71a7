// Part of kernels_template.h: passes over all bodies, which the compiler vectorises.
// They compare floats by their bits, as compilers will not reorder a maximum of floats.

static const uint32_t infinity_bits = 0x7F800000U;

KWI_INLINE uint32_t higher(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

// Below infinity_bits for a finite number.
KWI_INLINE uint32_t magnitude_bits(float value) {
    return kwi_load_u32(&value) & 0x7FFFFFFFU;
}

// Below infinity_bits for a finite number above 0.
KWI_INLINE uint32_t size_bits(float value) {
    const uint32_t bits = kwi_load_u32(&value);
    return higher(bits, bits - 1);
}

KWI_INLINE float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float copy_circles(const kwi_columns *to, const kw_bodies_desc *from) {
    const size_t count = from->count;
    memcpy(to->x, from->x, count * sizeof(float));
    memcpy(to->y, from->y, count * sizeof(float));
    memcpy(to->radius, from->radius, count * sizeof(float));
    uint32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t place = higher(magnitude_bits(to->x[i]), magnitude_bits(to->y[i]));
        worst = higher(worst, higher(place, size_bits(to->radius[i])));
    }
    return worst < infinity_bits ? float_of(worst) : INFINITY;
}

static float copy_rects(const kwi_columns *to, const kw_rect *from, uint32_t count) {
    const kwi_columns out = *to;
    uint32_t worst = 0;
    for (size_t i = 0; i < count; i++) {
        const kw_rect rect = from[i];
        out.x[i] = rect.x;
        out.y[i] = rect.y;
        out.right[i] = rect.x + rect.w;
        out.bottom[i] = rect.y + rect.h;
        const uint32_t place = higher(magnitude_bits(rect.x), magnitude_bits(rect.y));
        worst = higher(worst, higher(place, higher(size_bits(rect.w), size_bits(rect.h))));
    }
    return worst < infinity_bits ? float_of(worst) : INFINITY;
}

static kw_vec2 largest_size(const kwi_columns *bodies, uint32_t count) {
    const kwi_columns in = *bodies;
    uint32_t width = 0;
    uint32_t height = 0;
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 size = kwi_columns_size(&in, i);
        width = higher(width, magnitude_bits(size.x));
        height = higher(height, magnitude_bits(size.y));
    }
    return kw_vec(float_of(width), float_of(height));
}

static uint32_t mark_oversize(const kwi_columns *bodies, uint32_t count, kw_vec2 cell,
                              uint32_t *marks) {
    const kwi_columns in = *bodies;
    uint32_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 size = kwi_columns_size(&in, i);
        const uint32_t is_oversize = (size.x > cell.x) | (size.y > cell.y);
        marks[i] = 0 - is_oversize;
        marked += is_oversize;
    }
    return marked;
}

// kwi_grid_cell, near the origin.
KWI_INLINE uint32_t nearest_integer(float scaled) {
    const float unit_spacing = 0x1.8p23F; // floats on both sides of this are 1 apart
    const float shifted = scaled + unit_spacing;
    return kwi_load_u32(&shifted) - kwi_load_u32(&unit_spacing);
}

static void make_keys(const kwi_level *level, const kwi_columns *bodies, uint32_t count,
                      uint32_t *keys) {
    const kwi_level own = *level;
    const float *x = bodies->x;
    const float *y = bodies->y;
    if (own.floats_suffice) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t column = nearest_integer(x[i] * (float)own.scale_x);
            const uint32_t row = nearest_integer(y[i] * (float)own.scale_y);
            keys[i] = kwi_level_key(&own, column, row);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const int64_t column = kwi_grid_cell(x[i] * own.scale_x);
        const int64_t row = kwi_grid_cell(y[i] * own.scale_y);
        keys[i] = kwi_level_key(&own, column, row);
    }
}
