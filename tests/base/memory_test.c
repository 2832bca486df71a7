// The tracker, the arena, scopes and pools.
#include "support/support.h"

#include <kowaza/arena.h>
#include <kowaza/pool.h>
#include <kowaza/random.h>
#include <kowaza/scope.h>

#include <string.h>

static void keep_leak(void *context, const kw_leak *leak) {
    *(kw_leak *)context = *leak;
}

static void a_leak_is_reported_with_file_line_and_size(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    const kw_allocator *allocator = kw_tracker_allocator(tracker);
    void *freed = KW_ALLOC(allocator, 1000);
    const int line = __LINE__ + 1;
    const int32_t *leaked = KW_NEW(allocator, int32_t, 7);
    assert_non_null(leaked);
    kw_free(allocator, freed);
    kw_leak leak = {0};
    assert_int_equal(kw_tracker_report(tracker, keep_leak, &leak), 1);
    assert_string_equal(kw_path_name(leak.file), "memory_test.c");
    assert_int_equal(leak.line, line);
    assert_int_equal(leak.size, 7 * sizeof *leaked);
    assert_int_equal(kw_tracker_get_stats(tracker).peak_bytes, 1028);
    kw_tracker_destroy(tracker);
}

static void a_failed_resize_keeps_the_block_and_an_overflow_fails(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    const kw_allocator *allocator = kw_tracker_allocator(tracker);
    char *block = KW_NEW(allocator, char, 8);
    kw_tracker_fail_at(tracker, 1);
    assert_null(KW_RESIZE(allocator, block, char, 100));
    assert_int_equal(kw_tracker_get_stats(tracker).live_bytes, 8);
    assert_null(KW_NEW(allocator, uint64_t, SIZE_MAX / 4));
    assert_null(KW_NEW(NULL, uint64_t, SIZE_MAX / 4));
    kw_free(allocator, block);
    test_close_tracker(tracker);
}

static void an_arena_gives_aligned_blocks_that_stay_put(void **state) {
    (void)state;
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_arena arena = {.allocator = kw_tracker_allocator(tracker)};
    uint8_t *blocks[300];
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        blocks[i] = kw_arena_alloc(&arena, i * i + 1);
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        memset(blocks[i], (int)i, i * i + 1);
    }
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        assert_true(blocks[i][0] == (uint8_t)i && blocks[i][i * i] == (uint8_t)i);
    }
    assert_null(kw_arena_alloc(&arena, SIZE_MAX - 3));
    kw_arena_reset(&arena);
    assert_string_equal(kw_arena_copy(&arena, "kowaza", 4), "kowa");
    assert_int_equal(kw_tracker_get_stats(tracker).live_blocks, 1);
    kw_arena_free(&arena);
    test_close_tracker(tracker);
}

static kw_buffer released;

static void release_letter(void *letter) {
    kw_buffer_append(&released, letter, 1);
}

static void a_scope_releases_in_reverse_and_loses_nothing(void **state) {
    (void)state;
    char letters[] = "abc";
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_scope scope = {.allocator = kw_tracker_allocator(tracker)};
    assert_ptr_equal(kw_scope_add(&scope, &letters[0], release_letter), &letters[0]);
    *(char *)kw_scope_alloc(&scope, 1, release_letter) = 'x';
    kw_scope_add(&scope, &letters[1], release_letter);
    assert_null(kw_scope_add(&scope, NULL, release_letter));
    kw_tracker_fail_at(tracker, 1);
    assert_null(kw_scope_add(&scope, &letters[2], release_letter));
    kw_scope_close(&scope);
    kw_scope_close(&scope);
    assert_string_equal(released.data, "cbxa");
    kw_buffer_free(&released);
    test_close_tracker(tracker);
}

static void a_pool_agrees_with_a_list_of_every_handle_it_gave(void **state) {
    (void)state;
    enum { EVER = 3000 };
    static kw_handle handles[EVER];
    static int32_t *items[EVER]; // NULL once removed
    kw_random random = {1};
    kw_pool *pool = kw_pool_create(&(kw_pool_desc){.item_size = sizeof(int32_t)});
    for (int32_t added = 0; added < EVER; added++) {
        handles[added] = kw_pool_add(pool);
        items[added] = kw_pool_get(pool, handles[added]);
        assert_int_equal(*items[added], 0);
        *items[added] = added;
        const int32_t victim = kw_random_int(&random, 0, added);
        assert_int_equal(kw_pool_remove(pool, handles[victim]), items[victim] != NULL);
        items[victim] = NULL;
    }
    uint32_t alive = 0;
    for (int32_t i = 0; i < EVER; i++) {
        assert_ptr_equal(kw_pool_get(pool, handles[i]), items[i]);
        assert_true(!items[i] || *items[i] == i);
        alive += items[i] != NULL;
    }
    assert_int_equal(kw_pool_count(pool), alive);
    for (kw_handle at = kw_pool_next(pool, (kw_handle){0}); at.bits; at = kw_pool_next(pool, at)) {
        alive -= kw_pool_remove(pool, at);
    }
    assert_int_equal(alive, 0);
    assert_null(kw_pool_get(pool, (kw_handle){0}));
    kw_pool_destroy(pool);
}

static void a_full_pool_counts(void **state) {
    (void)state;
    kw_pool *pool = kw_pool_create(&(kw_pool_desc){.item_size = 1, .capacity = 1});
    assert_int_not_equal(kw_pool_add(pool).bits, 0);
    assert_int_equal(kw_pool_add(pool).bits, 0);
    assert_int_equal(kw_pool_refused(pool), 1);
    kw_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_leak_is_reported_with_file_line_and_size),
        cmocka_unit_test(a_failed_resize_keeps_the_block_and_an_overflow_fails),
        cmocka_unit_test(an_arena_gives_aligned_blocks_that_stay_put),
        cmocka_unit_test(a_scope_releases_in_reverse_and_loses_nothing),
        cmocka_unit_test(a_pool_agrees_with_a_list_of_every_handle_it_gave),
        cmocka_unit_test(a_full_pool_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
