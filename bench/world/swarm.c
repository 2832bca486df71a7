// The storm, beside an array of structs and beside the least that any step could do.
#include "cases.h"
#include "storm.h"

#include <kowaza/system.h>

#include <math.h>
#include <stdio.h>

// A timing covers enough frames to hold the occasional one on which dead rows are packed.
enum { FRAMES = 128, ROUNDS = 15, QUICK_ROUNDS = 1 };

typedef struct bullet {
    float x, y, vx, vy;
} bullet;

typedef struct array_storm {
    bullet *bullets;
    int32_t count, capacity;
    uint32_t frame;
    kw_random random;
    storm_globals totals;
} array_storm;

static void array_refill(array_storm *storm) {
    for (; storm->count < storm->capacity; storm->count++) {
        const kw_vec2 heading = kw_polar(1, kw_random_float(&storm->random, -KW_PI, KW_PI));
        const float speed =
            STORM_SPEED + kw_random_float(&storm->random, -STORM_SPEED_JITTER, STORM_SPEED_JITTER);
        storm->bullets[storm->count] =
            (bullet){STORM_SOURCE.x, STORM_SOURCE.y, heading.x * speed, heading.y * speed};
        storm->totals.emitted++;
    }
}

static void array_step(array_storm *storm) {
    const float reach = STORM_PLAYER_RADIUS + STORM_BULLET_RADIUS;
    const float middle = STORM_SIDE / 2.0F;
    const kw_vec2 player = storm_player_pos(storm->frame++);
    array_refill(storm);
    bullet *bullets = storm->bullets;
    int32_t count = storm->count;
    uint64_t hits = 0;
    for (int32_t i = 0; i < count;) {
        bullet *moved = &bullets[i];
        moved->x += moved->vx;
        moved->y += moved->vy;
        if (fabsf(moved->x - middle) >= middle || fabsf(moved->y - middle) >= middle) {
            *moved = bullets[--count];
            continue;
        }
        const float dx = moved->x - player.x;
        const float dy = moved->y - player.y;
        hits += dx * dx + dy * dy < reach * reach;
        i++;
    }
    storm->count = count;
    storm->totals.hits += hits;
}

static void run_array(void *storm) {
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        array_step(storm);
    }
}

static void run_world(void *world) {
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        kw_world_step(world, NULL);
    }
}

static void measure(kw_world *world, bench_side peer, bool quick, bench_result *result) {
    const bench_side sides[] = {{.run = run_world, .context = world}, peer};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), quick ? QUICK_ROUNDS : ROUNDS, seconds);
    result->ours_seconds = seconds[0] / FRAMES;
    result->peer_seconds = seconds[1] / FRAMES;
}

// What a storm of twice the size allocates more, for each bullet more.
static double bytes_per_bullet(int32_t count) {
    size_t bytes[2] = {0, 0};
    for (int32_t i = 0; i < 2; i++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_world *world =
            kw_world_create(&(kw_world_desc){.allocator = kw_tracker_allocator(tracker)}, NULL);
        kw_define(world, 0, &(kw_kind_desc){.swarm = true, .capacity = count * (i + 1)});
        kw_world_start(world, 0, NULL, NULL);
        bytes[i] = kw_tracker_get_stats(tracker).live_bytes;
        kw_world_destroy(world);
        kw_tracker_destroy(tracker);
    }
    return (double)(bytes[1] - bytes[0]) / count;
}

bool bench_swarm(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const int32_t count = world_case_count(parameters, quick);
    kw_world *world = storm_create(count, 1, NULL, error);
    array_storm peer = {
        .bullets = KW_NEW(NULL, bullet, (size_t)count), .capacity = count, .random = {STORM_SEED}};
    bool ok = world && (peer.bullets || kw_error_set(error, KW_ERROR_MEMORY, "out of memory"));
    if (ok) {
        while (peer.frame < STORM_WARM_FRAMES) {
            array_step(&peer);
        }
        measure(world, (bench_side){.run = run_array, .context = &peer}, quick, result);
        result->peer = "array of structs";
        snprintf(result->note, sizeof result->note, "%.1f bytes a bullet", bytes_per_bullet(count));
        const storm_globals *ours = kw_globals(world);
        ok = (ours->hits == peer.totals.hits && ours->emitted == peer.totals.emitted) ||
             kw_error_set(
                 error, KW_ERROR_MISMATCH, "%llu hits of %llu bullets, against %llu of %llu",
                 (unsigned long long)ours->hits, (unsigned long long)ours->emitted,
                 (unsigned long long)peer.totals.hits, (unsigned long long)peer.totals.emitted);
    }
    kw_world_destroy(world);
    kw_free(NULL, peer.bullets);
    return ok;
}

typedef struct floor_columns {
    float *x, *y, *vx, *vy;
    size_t count;
    bool has_avx2;
    int32_t frames;
} floor_columns;

// Other processors' compilers make a vector loop of this by themselves.
static void floor_add(float *restrict x, float *restrict y, const float *restrict vx,
                      const float *restrict vy, size_t count) {
    for (size_t i = 0; i < count; i++) {
        x[i] += vx[i];
        y[i] += vy[i];
    }
}

static void run_floor(void *context) {
    floor_columns *columns = context;
    for (int32_t frame = 0; frame < FRAMES; frame++, columns->frames++) {
#ifdef __x86_64__
        if (columns->has_avx2) {
            floor_add_avx2(columns->x, columns->y, columns->vx, columns->vy, columns->count);
            continue;
        }
#endif
        floor_add(columns->x, columns->y, columns->vx, columns->vy, columns->count);
    }
}

bool bench_swarm_floor(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    enum { CACHE_LINE = 64 };
    const size_t count = (size_t)world_case_count(parameters, quick);
    kw_world *world = storm_create((int32_t)count, 1, NULL, error);
    float *memory = KW_NEW(NULL, float, 4 * count + CACHE_LINE);
    if (world && !memory) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    bool ok = world && memory;
    if (ok) {
        float *x = memory + (CACHE_LINE - (uintptr_t)memory % CACHE_LINE) / sizeof *memory;
        floor_columns peer = {
            x, x + count, x + 2 * count, x + 3 * count, count, kw_cpu_simd() == KW_SIMD_AVX2, 0};
        for (size_t i = 0; i < count; i++) {
            peer.vx[i] = 1;
            peer.vy[i] = 2;
        }
        measure(world, (bench_side){.run = run_floor, .context = &peer}, quick, result);
        result->peer = "a vector loop that only adds";
        ok = (peer.x[0] == (float)peer.frames && peer.y[count - 1] == 2.0F * (float)peer.frames) ||
             kw_error_set(error, KW_ERROR_MISMATCH, "the floor's loop missed a bullet");
    }
    kw_world_destroy(world);
    kw_free(NULL, memory);
    return ok;
}
