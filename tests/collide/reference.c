#include "reference.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PARTS = 100, MASK_SIDE = 10, MAX_TEXT_CELLS = 1024 };

// Some points, and all that is within `radius` of their convex hull.
typedef struct part {
    int count;
    double x[KW_POLYGON_MAX], y[KW_POLYGON_MAX];
    double radius;
} part;

typedef struct model {
    double x, y; // the origin
    int count;
    part parts[MAX_PARTS];
} model;

static part *add_part(model *into, double radius) {
    part *added = &into->parts[into->count++];
    added->count = 0;
    added->radius = radius;
    return added;
}

static void add_point(const model *within, part *into, double x, double y) {
    into->x[into->count] = within->x + x;
    into->y[into->count++] = within->y + y;
}

static void add_line(model *into, kw_vec2 from, kw_vec2 to, double radius) {
    part *line = add_part(into, radius);
    add_point(into, line, from.x, from.y);
    add_point(into, line, to.x, to.y);
}

static void add_box(model *into, double x, double y, kw_vec2 half, kw_vec2 axis) {
    const double signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    part *box = add_part(into, 0);
    for (int i = 0; i < 4; i++) {
        const double across = signs[i][0] * half.x;
        const double down = signs[i][1] * half.y;
        add_point(into, box, x + across * axis.x - down * axis.y,
                  y + across * axis.y + down * axis.x);
    }
}

static void add_grid(model *into, const kw_shape *shape) {
    const bool is_mask = shape->type == KW_SHAPE_MASK;
    const kw_vec2 size = is_mask ? kw_vec(1, 1) : shape->as.tiles->tile_size;
    const int side = is_mask ? MASK_SIDE : SAMPLE_CELLS;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            if (is_mask ? kw_mask_get(shape->as.mask, x, y)
                        : shape->as.tiles->cells[y * side + x]) {
                add_box(into, (x + 0.5) * size.x, (y + 0.5) * size.y, kw_vec_scale(size, 0.5F),
                        kw_vec(1, 0));
            }
        }
    }
}

static void build_model(model *made, const kw_shape *shape, double x, double y) {
    const kw_vec2 zero = {0, 0};
    made->x = x + shape->offset.x;
    made->y = y + shape->offset.y;
    made->count = 0;
    if (shape->type == KW_SHAPE_POINT || shape->type == KW_SHAPE_CIRCLE) {
        add_line(made, zero, zero, shape->as.circle.radius);
    } else if (shape->type == KW_SHAPE_SEGMENT) {
        add_line(made, shape->as.segment.from, shape->as.segment.to, 0);
    } else if (shape->type == KW_SHAPE_CAPSULE) {
        add_line(made, shape->as.capsule.from, shape->as.capsule.to, shape->as.capsule.radius);
    } else if (shape->type == KW_SHAPE_RECT) {
        add_box(made, 0, 0, shape->as.rect.half, kw_vec(1, 0));
    } else if (shape->type == KW_SHAPE_BOX) {
        add_box(made, 0, 0, shape->as.box.half, shape->as.box.axis);
    } else if (shape->type == KW_SHAPE_POLYGON) {
        part *polygon = add_part(made, 0);
        for (int i = 0; i < shape->as.polygon.count; i++) {
            add_point(made, polygon, shape->as.polygon.points[i].x, shape->as.polygon.points[i].y);
        }
    } else if (shape->type == KW_SHAPE_PATH) {
        for (int i = 1; i < shape->as.path.count; i++) {
            add_line(made, shape->as.path.points[i - 1], shape->as.path.points[i],
                     shape->as.path.radius);
        }
    } else {
        add_grid(made, shape);
    }
}

// The space between the shadows of two hulls on a line; negative if the shadows overlap.
static double gap_along(const part *a, const part *b, double x, double y) {
    const part *parts[2] = {a, b};
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    if (x == 0 && y == 0) {
        return -INFINITY;
    }
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < parts[side]->count; i++) {
            const double place = parts[side]->x[i] * x + parts[side]->y[i] * y;
            low[side] = place < low[side] ? place : low[side];
            high[side] = place > high[side] ? place : high[side];
        }
    }
    return fmax(low[0] - high[1], low[1] - high[0]) / sqrt(x * x + y * y);
}

// The best separating line is across an edge, or joins a corner of each.
static double part_gap(const part *a, const part *b) {
    const part *parts[2] = {a, b};
    double gap = gap_along(a, b, 1, 0);
    for (int side = 0; side < 2; side++) {
        const part *p = parts[side];
        for (int i = 0; i < p->count; i++) {
            const int j = (i + 1) % p->count;
            gap = fmax(gap, gap_along(a, b, p->y[j] - p->y[i], p->x[i] - p->x[j]));
        }
    }
    for (int i = 0; i < a->count; i++) {
        for (int j = 0; j < b->count; j++) {
            gap = fmax(gap, gap_along(a, b, a->x[i] - b->x[j], a->y[i] - b->y[j]));
        }
    }
    return gap - a->radius - b->radius;
}

static double model_gap(const model *a, const model *b) {
    double gap = INFINITY;
    for (const part *p = a->parts; p < a->parts + a->count; p++) {
        for (const part *q = b->parts; q < b->parts + b->count; q++) {
            const double reach = gap + p->radius + q->radius;
            if (gap_along(p, q, 1, 0) < reach && gap_along(p, q, 0, 1) < reach) {
                gap = fmin(gap, part_gap(p, q));
            }
        }
    }
    return gap;
}

double reference_gap(const sample *a, double dx, double dy, const sample *b) {
    static model first;
    static model second;
    build_model(&first, &a->shape, a->pos.x + dx, a->pos.y + dy);
    build_model(&second, &b->shape, b->pos.x, b->pos.y);
    return model_gap(&first, &second);
}

double reference_point_gap(kw_vec2 point, const sample *b) {
    return reference_gap(&(sample){.shape = kw_point(), .pos = point}, 0, 0, b);
}

bool is_thin(const kw_shape *shape) {
    return shape->type == KW_SHAPE_POINT || shape->type == KW_SHAPE_SEGMENT;
}

kw_mask *random_mask(kw_random *random, int32_t width, int32_t height, float density) {
    kw_mask *mask = kw_mask_create_blank(NULL, width, height, NULL);
    assert_non_null(mask);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            kw_mask_set(mask, x, y, kw_random_chance(random, density));
        }
    }
    return mask;
}

static float number(kw_random *random, float low, float high, bool whole) {
    const float value = kw_random_float(random, low, high);
    return whole ? roundf(value) : value;
}

static kw_vec2 place(kw_random *random, float reach, bool whole) {
    const float x = number(random, -reach, reach, whole);
    return kw_vec(x, number(random, -reach, reach, whole));
}

static kw_shape random_polygon(kw_random *random, bool whole) {
    kw_shape shape;
    do {
        kw_vec2 points[KW_POLYGON_MAX];
        for (int i = 0; i < KW_POLYGON_MAX; i++) {
            points[i] = place(random, 6, whole);
        }
        shape = kw_polygon(points, kw_random_int(random, 3, KW_POLYGON_MAX));
    } while (shape.as.polygon.count < 3);
    return shape;
}

static kw_shape random_compound(sample *made, kw_random *random, kw_shape_type type, bool whole) {
    const float density = kw_random_float(random, 0.1F, 1);
    if (type == KW_SHAPE_MASK) {
        const int32_t width = kw_random_int(random, 1, MASK_SIDE);
        made->mask = random_mask(random, width, kw_random_int(random, 1, MASK_SIDE), density);
        return kw_mask_shape(made->mask);
    }
    if (type == KW_SHAPE_TILES) {
        for (size_t i = 0; i < KW_COUNT(made->cells); i++) {
            made->cells[i] = kw_random_chance(random, density);
        }
        made->tiles =
            (kw_tiles){.cells = made->cells, .columns = SAMPLE_CELLS, .rows = SAMPLE_CELLS};
        made->tiles.tile_size.x = number(random, 1, 3, whole);
        made->tiles.tile_size.y = number(random, 1, 3, whole);
        return kw_shape_offset(kw_tiles_shape(&made->tiles), kw_vec(-6, -6));
    }
    for (size_t i = 0; i < KW_COUNT(made->path); i++) {
        made->path[i] = place(random, 8, whole);
    }
    return kw_path(made->path, SAMPLE_PATH_POINTS, number(random, 1, 2, whole));
}

static kw_shape random_shape(sample *made, kw_random *random, kw_shape_type type, bool whole) {
    const float width = number(random, 1, 12, whole);
    const float height = number(random, 1, 12, whole);
    const float radius = number(random, 1, 5, whole);
    const kw_vec2 from = place(random, 6, whole);
    const kw_vec2 to = place(random, 6, whole);
    switch (type) {
    case KW_SHAPE_POINT:
        return kw_point();
    case KW_SHAPE_RECT:
        return kw_rectangle(width, height);
    case KW_SHAPE_CIRCLE:
        return kw_circle(radius);
    case KW_SHAPE_SEGMENT:
        return kw_segment(from, to);
    case KW_SHAPE_CAPSULE:
        return kw_capsule(from, to, radius);
    case KW_SHAPE_BOX:
        return kw_box(width, height, whole ? 0 : kw_random_float(random, -4, 4));
    case KW_SHAPE_POLYGON:
        return random_polygon(random, whole);
    default:
        return random_compound(made, random, type, whole);
    }
}

void sample_make(sample *made, kw_random *random, kw_shape_type type, bool whole) {
    made->mask = NULL;
    const kw_shape shape = random_shape(made, random, type, whole);
    made->shape = kw_shape_offset(shape, place(random, 2, whole));
    made->pos = kw_vec_add(kw_vec(100, -50), place(random, 6, whole));
}

void sample_free(sample *made) {
    kw_mask_destroy(made->mask);
}

static char current_pair[64];

void check_pair(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        char message[256];
        snprintf(message, sizeof message, "%s: %s", current_pair, text);
        test_fail_with(message, file, line);
    }
}

void for_all_pairs(int rounds, bool whole, void (*check)(sample *a, sample *b, kw_random *random)) {
    for (int round = 0; round < rounds; round++) {
        test_use_simd(round % 2 == 0);
        for (int first = KW_SHAPE_POINT; first <= KW_SHAPE_PATH; first++) {
            for (int second = KW_SHAPE_POINT; second <= KW_SHAPE_PATH; second++) {
                snprintf(current_pair, sizeof current_pair, "round %d of types %d and %d", round,
                         first, second);
                kw_random random = {(uint64_t)round << 16 | (uint64_t)(first << 8 | second)};
                sample a;
                sample b;
                sample_make(&a, &random, (kw_shape_type)first, whole);
                sample_make(&b, &random, (kw_shape_type)second, whole);
                check(&a, &b, &random);
                sample_free(&a);
                sample_free(&b);
            }
        }
    }
}

kw_shape tiles_from_text(const char *const *rows, int32_t count, float width, float height) {
    static const uint8_t flags[KW_TILE_VALUES] = {['#'] = KW_TILE_SOLID, ['-'] = KW_TILE_ONE_WAY};
    static uint8_t cells[MAX_TEXT_CELLS];
    static kw_tiles tiles;
    const size_t columns = strlen(rows[0]);
    assert_true(columns * (size_t)count <= sizeof cells);
    for (int32_t y = 0; y < count; y++) {
        memcpy(cells + (size_t)y * columns, rows[y], columns);
    }
    tiles = (kw_tiles){cells, (int32_t)columns, count, {width, height}, flags};
    return kw_tiles_shape(&tiles);
}
