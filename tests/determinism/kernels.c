// Prints digests of what the vector kernels outside the golden scene compute: long products, and
// the broad phase at sizes that a small world never reaches. Every platform must print the same.
#include <kowaza/batch.h>
#include <kowaza/big.h>
#include <kowaza/broad.h>
#include <kowaza/random.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { BODIES = 3001, QUERIES = 50, FIELD = 1000, LARGE_EVERY = 97 };

static kw_error error;

static void require(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "kernels: %s\n", error.message);
        exit(1);
    }
}

// FNV-1a, which shares no code with what is being checked.
#define EMPTY_DIGEST UINT64_C(0xCBF29CE484222325)

static uint64_t absorb(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
    return digest;
}

// Powers square and multiply at every length on their way up.
static uint64_t digest_products(void) {
    kw_big *a = kw_big_create(NULL, &error);
    kw_big *b = kw_big_create(NULL, &error);
    kw_buffer text = {0};
    require(a && b);
    kw_big_set(a, 7);
    kw_big_set(b, -1234567);
    require(kw_big_power(a, a, 300007, &error) && kw_big_power(b, b, 20011, &error) &&
            kw_big_multiply(a, a, b, &error) && kw_big_format(a, 0, &text, &error));
    const uint64_t digest = absorb(EMPTY_DIGEST, text.data, text.size);
    kw_buffer_free(&text);
    kw_big_destroy(a);
    kw_big_destroy(b);
    return digest;
}

static float x[BODIES], y[BODIES], radius[BODIES];
static kw_rect rects[BODIES];
static uint32_t found[BODIES];

static void scatter_bodies(void) {
    kw_random random = {1};
    for (uint32_t i = 0; i < BODIES; i++) {
        x[i] = kw_random_float(&random, 0, FIELD);
        y[i] = kw_random_float(&random, 0, FIELD);
        radius[i] = kw_random_float(&random, 1, i % LARGE_EVERY == 0 ? 100 : 8);
        rects[i] = (kw_rect){x[i], y[i], 2 * radius[i], radius[i]};
    }
}

static uint64_t absorb_found(uint64_t digest, uint32_t count) {
    return absorb(digest, found, count * sizeof found[0]);
}

static uint64_t absorb_swarm(uint64_t digest, kw_broad *broad) {
    static kw_pair pairs[BODIES];
    // With the columns swapped, the circles are somewhere other than the bodies.
    kw_swarm_query query = {.x = y, .y = x, .count = BODIES, .radius = 3, .groups = KW_ALL_GROUPS};
    while (query.next < query.count) {
        const uint32_t count = kw_broad_query_swarm(broad, &query, pairs, BODIES);
        digest = absorb(digest, pairs, count * sizeof pairs[0]);
    }
    return digest;
}

static uint64_t digest_broad_phase(const kw_bodies_desc *bodies) {
    kw_broad *broad = kw_broad_create(NULL, &error);
    kw_pair_list list = {0};
    require(broad && kw_broad_build(broad, bodies, &error) &&
            kw_broad_find_pairs(broad, KW_ALL_GROUPS, KW_ALL_GROUPS, &list, &error));
    uint64_t digest = absorb(EMPTY_DIGEST, list.pairs, list.count * sizeof(kw_pair));
    for (uint32_t i = 0; i < QUERIES; i++) {
        const uint32_t count = kw_broad_query_rect(broad, rects[i], KW_ALL_GROUPS, found, BODIES);
        digest = absorb_found(digest, count);
    }
    digest = absorb_swarm(digest, broad);
    kw_broad_destroy(broad);
    return digest;
}

static uint64_t digest_batches(void) {
    const kw_shape probe = kw_circle(40);
    uint64_t digest = EMPTY_DIGEST;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const kw_vec2 pos = {y[i], x[i]};
        uint32_t count = kw_shape_query_circles(&probe, pos, x, y, radius, BODIES, found, BODIES);
        digest = absorb_found(digest, count);
        count = kw_shape_query_rects(&probe, pos, rects, BODIES, found, BODIES);
        digest = absorb_found(digest, count);
    }
    return digest;
}

int main(void) {
    const kw_bodies_desc circles = {.count = BODIES, .x = x, .y = y, .radius = radius};
    const kw_bodies_desc boxes = {.count = BODIES, .rects = rects};
    scatter_bodies();
    printf("products: %016" PRIx64 "\n", digest_products());
    printf("circles: %016" PRIx64 "\n", digest_broad_phase(&circles));
    printf("rectangles: %016" PRIx64 "\n", digest_broad_phase(&boxes));
    printf("batches: %016" PRIx64 "\n", digest_batches());
    return 0;
}
