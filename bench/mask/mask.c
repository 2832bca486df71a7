// Mask against mask, beside the C code of pygame: wavy blobs at random offsets.
#include "bench.h"

#include <kowaza/mask.h>
#include <kowaza/random.h>

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { BLOBS = 16, TRIALS = 1 << 16, QUICK_TRIALS = 1 << 10, ROUNDS = 31, SEED = 1 };

// The layout of pygame's bitmask_t: upright strips of one word a row.
typedef struct peer_mask {
    int width, height;
    unsigned long words[];
} peer_mask;

typedef int (*peer_test)(const peer_mask *a, const peer_mask *b, int x, int y);

typedef struct trial {
    uint8_t first, second;
    int16_t x, y;
} trial;

typedef struct scene {
    kw_mask *ours[BLOBS];
    peer_mask *theirs[BLOBS];
    peer_test peer_overlaps;
    size_t count;
    trial trials[TRIALS];
    bool our_answers[TRIALS];
    bool their_answers[TRIALS];
} scene;

// The libraries stay loaded, since Python's cannot be unloaded safely.
static bool load_peer(scene *bench, kw_error *error) {
    const bool has_python =
        PYGAME_MASK[0] != '\0' && dlopen(PYTHON_LIBRARY, RTLD_LAZY | RTLD_GLOBAL);
    void *module = has_python ? dlopen(PYGAME_MASK, RTLD_LAZY) : NULL;
    void *symbol = module ? dlsym(module, "bitmask_overlap") : NULL;
    if (!symbol) {
        const char *cause = dlerror();
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "the peer needs python3-pygame and Python's shared library: %s",
                            cause ? cause : "install them, then configure again");
    }
    memcpy(&bench->peer_overlaps, &symbol, sizeof symbol);
    return true;
}

// A disc whose edge ripples around 0.36 of the side from its centre, so that half the tests hit.
static bool add_blob(scene *bench, int index, int32_t side, kw_random *random, kw_error *error) {
    const int word_bits = sizeof(unsigned long) * CHAR_BIT;
    const size_t words = (size_t)side * (size_t)((side + word_bits - 1) / word_bits);
    const size_t size = sizeof(peer_mask) + words * sizeof(unsigned long);
    kw_mask *ours = bench->ours[index] = kw_mask_create_blank(NULL, side, side, error);
    peer_mask *theirs = bench->theirs[index] = (peer_mask *)KW_NEW(NULL, uint8_t, size);
    if (!ours || !theirs) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    theirs->width = side;
    theirs->height = side;
    const float lobes = (float)kw_random_int(random, 3, 7);
    const float phase = kw_random_float(random, 0, KW_TAU);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const kw_vec2 place = kw_vec((x + 0.5F) / side - 0.5F, (y + 0.5F) / side - 0.5F);
            if (kw_vec_length(place) <
                0.36F + 0.09F * kw_sin(lobes * kw_vec_angle(place) + phase)) {
                kw_mask_set(ours, x, y, true);
                theirs->words[x / word_bits * side + y] |= 1UL << x % word_bits;
            }
        }
    }
    return true;
}

static bool set_up(scene *bench, int32_t side, kw_error *error) {
    kw_random random = {SEED};
    for (int i = 0; i < BLOBS; i++) {
        if (!add_blob(bench, i, side, &random, error)) {
            return false;
        }
    }
    for (trial *next = bench->trials; next < bench->trials + bench->count; next++) {
        next->first = (uint8_t)kw_random_int(&random, 0, BLOBS - 1);
        next->second = (uint8_t)kw_random_int(&random, 0, BLOBS - 1);
        next->x = (int16_t)kw_random_int(&random, 1 - side, side - 1);
        next->y = (int16_t)kw_random_int(&random, 1 - side, side - 1);
    }
    return load_peer(bench, error);
}

static void run_ours(void *context) {
    scene *bench = context;
    for (size_t i = 0; i < bench->count; i++) {
        const trial *next = &bench->trials[i];
        bench->our_answers[i] =
            kw_mask_overlaps(bench->ours[next->first], bench->ours[next->second], next->x, next->y);
    }
}

static void run_theirs(void *context) {
    scene *bench = context;
    for (size_t i = 0; i < bench->count; i++) {
        const trial *next = &bench->trials[i];
        bench->their_answers[i] = bench->peer_overlaps(
            bench->theirs[next->first], bench->theirs[next->second], next->x, next->y);
    }
}

static bool measure(scene *bench, bench_result *result, kw_error *error) {
    const bench_side sides[] = {{.run = run_ours, .context = bench},
                                {.run = run_theirs, .context = bench}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), ROUNDS, seconds);
    size_t hits = 0;
    for (size_t i = 0; i < bench->count; i++) {
        if (bench->our_answers[i] != bench->their_answers[i]) {
            return kw_error_set(error, KW_ERROR_MISMATCH, "pygame disagrees about test %zu", i);
        }
        hits += bench->our_answers[i];
    }
    const double count = (double)bench->count;
    result->peer = "pygame bitmask_overlap";
    result->ours_seconds = seconds[0];
    result->peer_seconds = seconds[1];
    snprintf(result->note, sizeof result->note, "%.1f and %.1f ns a test; %.0f%% hit",
             seconds[0] * 1e9 / count, seconds[1] * 1e9 / count, 100 * (double)hits / count);
    return true;
}

static bool run_case(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    scene *bench = KW_NEW(NULL, scene, 1);
    if (!bench) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    bench->count = quick ? QUICK_TRIALS : TRIALS;
    const bool done =
        set_up(bench, *(const int32_t *)parameters, error) && measure(bench, result, error);
    for (int i = 0; i < BLOBS; i++) {
        kw_mask_destroy(bench->ours[i]);
        kw_free(NULL, bench->theirs[i]);
    }
    kw_free(NULL, bench);
    return done;
}

const bench_case mask_cases[] = {
    {.name = "mask/32", .target = 5, .run = run_case, .parameters = &(const int32_t){32}},
    {.name = "mask/64", .target = 3, .run = run_case, .parameters = &(const int32_t){64}},
    {.name = "mask/256", .target = 3, .run = run_case, .parameters = &(const int32_t){256}},
    {0},
};
