#include "crowd.h"

#include <kowaza/random.h>

#include <stdlib.h>

enum {
    CLUMPS = 32,
    CLUSTERED_WIDENING = 8,
    LARGE_EVERY = 100,
    LARGE_FACTOR = 30,
    MOVING_EVERY = 10
};

// Square pixels for each body. These give about one pair for every two bodies.
static const float room_each = 209.44F;
static const float mixed_room_each = 1255;

void *crowd_allocate(void *block, size_t count, size_t size) {
    void *resized = realloc(block, count * size);
    KW_ASSERT(resized, "out of memory");
    return resized;
}

static kw_vec2 random_gaussian(kw_random *random, float deviation) {
    const float length = deviation * kw_sqrt(-2 * kw_log(1 - kw_random_float(random, 0, 1)));
    return kw_vec_scale(kw_random_direction(random), length);
}

static void gather_in_clumps(crowd *circles, kw_random *random) {
    // The mean density around a body of a Gaussian clump is count / (4 pi deviation^2).
    const float deviation = kw_sqrt(room_each * (float)circles->count / CLUMPS / (2 * KW_TAU));
    circles->side *= CLUSTERED_WIDENING;
    const float margin = 6 * deviation;
    const kw_rect inner = {margin, margin, circles->side - 2 * margin, circles->side - 2 * margin};
    kw_vec2 centers[CLUMPS];
    for (size_t i = 0; i < CLUMPS; i++) {
        centers[i] = kw_random_in_rect(random, inner);
    }
    for (uint32_t i = 0; i < circles->count; i++) {
        const kw_vec2 place = kw_vec_add(centers[i % CLUMPS], random_gaussian(random, deviation));
        circles->x[i] = place.x;
        circles->y[i] = place.y;
    }
}

crowd crowd_create(crowd_layout layout, uint32_t count) {
    const float room = layout == CROWD_MIXED ? mixed_room_each : room_each;
    crowd circles = {.count = count, .side = kw_sqrt(room * (float)count)};
    float **columns[] = {&circles.x, &circles.y, &circles.radius, &circles.vx, &circles.vy};
    for (size_t i = 0; i < KW_COUNT(columns); i++) {
        *columns[i] = crowd_allocate(NULL, count, sizeof(float));
    }
    kw_random random = {1};
    for (uint32_t i = 0; i < count; i++) {
        const bool is_large = layout == CROWD_MIXED && i % LARGE_EVERY == 0;
        const bool moves = layout != CROWD_STILL || i % MOVING_EVERY == 0;
        circles.x[i] = kw_random_float(&random, 0, circles.side);
        circles.y[i] = kw_random_float(&random, 0, circles.side);
        circles.radius[i] = kw_random_float(&random, 2, 6) * (is_large ? LARGE_FACTOR : 1);
        circles.vx[i] = moves ? kw_random_float(&random, -2, 2) : 0;
        circles.vy[i] = moves ? kw_random_float(&random, -2, 2) : 0;
    }
    if (layout == CROWD_CLUSTERED) {
        gather_in_clumps(&circles, &random);
    }
    return circles;
}

void crowd_destroy(crowd *circles) {
    free(circles->x);
    free(circles->y);
    free(circles->radius);
    free(circles->vx);
    free(circles->vy);
}

static void move_axis(float *places, float *speeds, uint32_t count, float side) {
    for (uint32_t i = 0; i < count; i++) {
        places[i] += speeds[i];
        speeds[i] = places[i] < 0 || places[i] > side ? -speeds[i] : speeds[i];
    }
}

void crowd_move(crowd *circles) {
    move_axis(circles->x, circles->vx, circles->count, circles->side);
    move_axis(circles->y, circles->vy, circles->count, circles->side);
}

uint64_t crowd_hash_pairs(kw_pair_list list) {
    uint64_t hash = 0;
    for (size_t i = 0; i < list.count; i++) {
        kw_random mixer = {(uint64_t)list.pairs[i].a << 32 | list.pairs[i].b};
        hash += kw_random_bits(&mixer);
    }
    return hash;
}
