#include "fixture.h"

#include <kowaza/random.h>

#include <stdio.h>

static kw_asset load(fixture *f, const char *name) {
    return kw_asset_load(f->assets, &text_type, name, NULL, &f->error);
}

static const char *text_of(const fixture *f, kw_asset asset) {
    return kw_asset_data(f->assets, asset, &text_type);
}

static void every_spelling_shares_one_copy(void **state) {
    fixture *f = *state;
    put_text("talk/a.txt", "hello");
    const kw_asset first = load(f, "talk/a.txt");
    const kw_asset second = load(f, ".\\Talk\\A.TXT");
    assert_true(first.bits != 0 && first.bits == second.bits);
    assert_string_equal(kw_asset_name(f->assets, second), "talk/a.txt");
    kw_asset_release(f->assets, first);
    assert_string_equal(text_of(f, second), "hello");
    kw_asset_release(f->assets, second);
    assert_null(text_of(f, second));
}

static void a_stale_handle_is_safe_and_stays_stale(void **state) {
    fixture *f = *state;
    put_text("a.txt", "");
    const kw_asset stale = load(f, "a.txt");
    const uint64_t version = kw_assets_version(f->assets);
    kw_asset_release(f->assets, stale);
    assert_true(kw_assets_version(f->assets) > version);

    const kw_asset fresh = load(f, "a.txt");
    kw_asset_release(f->assets, stale);
    kw_asset_release(f->assets, (kw_asset){0});
    assert_false(kw_asset_retain(f->assets, stale));
    assert_false(kw_asset_reload(f->assets, stale, &f->error));
    assert_error(&f->error, KW_ERROR_INVALID, "stale");
    assert_null(kw_asset_name(f->assets, stale));
    assert_int_equal(kw_asset_version(f->assets, stale), 0);
    assert_string_equal(text_of(f, fresh), "");
    kw_asset_release(f->assets, fresh);
}

static void types_and_options_are_kept_apart(void **state) {
    fixture *f = *state;
    put_text("a.txt", "hello");
    const kw_asset_type twin_type = text_type;
    kw_scope scope = {0};
    const int32_t zero = 0;
    const int32_t one = 1;
    const kw_asset_desc descs[] = {{NULL, &scope}, {&zero, &scope}, {&one, &scope}};
    kw_asset assets[KW_COUNT(descs)];
    for (size_t i = 0; i < KW_COUNT(descs); i++) {
        assets[i] = kw_asset_load(f->assets, &text_type, "a.txt", &descs[i], NULL);
    }
    const kw_asset twin = kw_asset_load(f->assets, &twin_type, "a.txt", &descs[0], NULL);
    assert_true(assets[0].bits == assets[1].bits && assets[0].bits != assets[2].bits);
    assert_null(text_of(f, twin));
    assert_string_equal(kw_asset_data(f->assets, twin, &twin_type), "hello");
    kw_scope_close(&scope);
}

static void a_scope_releases_only_its_own_holds(void **state) {
    fixture *f = *state;
    put_text("stage.txt", "stage");
    put_text("shared.txt", "shared");
    kw_scope stage = {0};
    const kw_asset_desc desc = {.scope = &stage};
    const kw_asset own = kw_asset_load(f->assets, &text_type, "stage.txt", &desc, NULL);
    kw_asset_load(f->assets, &text_type, "shared.txt", &desc, NULL);
    const kw_asset shared = load(f, "shared.txt");
    assert_string_equal(text_of(f, own), "stage");
    kw_scope_close(&stage);
    assert_null(text_of(f, own));
    assert_string_equal(text_of(f, shared), "shared");
    kw_asset_release(f->assets, shared);
}

static void what_is_still_held_is_reported_by_name(void **state) {
    fixture *f = *state;
    put_text("kept.txt", "kept");
    kw_scope late = {0};
    load(f, "kept.txt");
    kw_asset_load(f->assets, &text_type, "kept.txt", &(kw_asset_desc){.scope = &late}, NULL);
    assert_int_equal(kw_assets_destroy(f->assets), 1);
    f->assets = NULL;
    assert_int_equal(f->reports, 1);
    assert_string_equal(f->last_report.message, "kept.txt: this text was never released (2 holds)");
    kw_scope_close(&late);
}

static void failures_name_the_file_and_the_cause(void **state) {
    fixture *f = *state;
    put_text("art/player.txt", "!");
    assert_int_equal(load(f, "art/plyaer.txt").bits, 0);
    assert_error(&f->error, KW_ERROR_NOT_FOUND, "did you mean art/player.txt?");
    assert_int_equal(load(f, "something-else-entirely.ogg").bits, 0);
    assert_error(&f->error, KW_ERROR_NOT_FOUND, "something-else-entirely.ogg");
    assert_null(strstr(f->error.message, "did you mean"));
    assert_int_equal(load(f, "art/player.txt").bits, 0);
    assert_error(&f->error, KW_ERROR_DAMAGED, "art/player.txt: it shouts");
    assert_int_equal(load(f, "../outside.txt").bits, 0);
    assert_error(&f->error, KW_ERROR_INVALID, "outside.txt");
}

// A file that names another one of its type, or is empty.
static const kw_asset_type link_type;

static void *load_link(const kw_asset_source *source, kw_error *error) {
    kw_scope *holds = KW_NEW(source->allocator, kw_scope, 1);
    assert_non_null(holds);
    const kw_asset_desc desc = {.scope = holds};
    const char *target = (const char *)source->bytes;
    if (target[0] && !kw_asset_load(source->assets, &link_type, target, &desc, error).bits) {
        kw_free(source->allocator, holds);
        return NULL;
    }
    return holds;
}

static void free_link(void *data, const kw_allocator *allocator) {
    kw_scope_close(data);
    kw_free(allocator, data);
}

static const kw_asset_type link_type = {.name = "link", .load = load_link, .free = free_link};

static void an_asset_can_hold_others_but_not_itself(void **state) {
    fixture *f = *state;
    put_text("a", "b");
    put_text("b", "c");
    put_text("c", "a");
    assert_int_equal(kw_asset_load(f->assets, &link_type, "a", NULL, &f->error).bits, 0);
    assert_error(&f->error, KW_ERROR_INVALID, "a: b: c: a: depends on itself");

    put_text("c", "");
    kw_asset_release(f->assets, kw_asset_load(f->assets, &link_type, "a", NULL, NULL));
    assert_int_equal(kw_assets_next(f->assets, (kw_asset){0}).bits, 0);
    kw_asset_load(f->assets, &link_type, "a", NULL, NULL);
    assert_int_equal(kw_assets_destroy(f->assets), 3);
    f->assets = NULL;
}

static void random_loads_and_releases_match_plain_counters(void **state) {
    enum { FILES = 150, ROUNDS = 4000 };
    fixture *f = *state;
    char names[FILES][16];
    kw_asset handles[FILES] = {{0}};
    int holds[FILES] = {0};
    for (int i = 0; i < FILES; i++) {
        snprintf(names[i], sizeof names[i], "%d.txt", i);
        put_text(names[i], names[i]);
    }
    kw_random random = {1};
    for (int round = 0; round < ROUNDS; round++) {
        const int32_t i = kw_random_int(&random, 0, FILES - 1);
        if (kw_random_chance(&random, 0.5F)) {
            const kw_asset asset = load(f, names[i]);
            assert_int_equal(asset.bits == handles[i].bits, holds[i]++ > 0);
            handles[i] = asset;
        } else {
            kw_asset_release(f->assets, handles[i]);
            holds[i] -= holds[i] > 0;
        }
        const char *text = text_of(f, handles[i]);
        assert_string_equal(text ? text : "freed", holds[i] ? names[i] : "freed");
    }
    size_t held = 0;
    for (int i = 0; i < FILES; i++) {
        held += holds[i] > 0;
    }
    assert_int_equal(kw_assets_destroy(f->assets), held);
    f->assets = NULL;
}

static void each_allocation_may_fail(void **state) {
    fixture *f = *state;
    put_text("a.txt", "hello");
    const kw_allocator *allocator = kw_tracker_allocator(f->tracker);
    bool refused = true;
    for (uint64_t nth = 1; refused; nth++) {
        const uint64_t before = kw_tracker_get_stats(f->tracker).requests;
        kw_tracker_fail_at(f->tracker, nth);
        kw_scope scope = {.allocator = allocator};
        const kw_asset_desc desc = {.scope = &scope};
        kw_assets *assets =
            kw_assets_create(&(kw_assets_desc){.vfs = f->vfs, .allocator = allocator}, &f->error);
        if (!assets || !kw_asset_load(assets, &text_type, "a.txt", &desc, &f->error).bits) {
            assert_error(&f->error, KW_ERROR_MEMORY, "memory");
        }
        refused = kw_tracker_get_stats(f->tracker).requests - before >= nth;
        kw_scope_close(&scope);
        assert_int_equal(kw_assets_destroy(assets), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_spelling_shares_one_copy),
        FIXTURE_TEST(a_stale_handle_is_safe_and_stays_stale),
        FIXTURE_TEST(types_and_options_are_kept_apart),
        FIXTURE_TEST(a_scope_releases_only_its_own_holds),
        FIXTURE_TEST(what_is_still_held_is_reported_by_name),
        FIXTURE_TEST(failures_name_the_file_and_the_cause),
        FIXTURE_TEST(an_asset_can_hold_others_but_not_itself),
        FIXTURE_TEST(random_loads_and_releases_match_plain_counters),
        FIXTURE_TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
