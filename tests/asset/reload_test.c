#include "fixture.h"

#include <stdio.h>

static kw_asset put_and_load(fixture *f, const char *name, const char *text) {
    put_text(name, text);
    const kw_asset asset = kw_asset_load(f->assets, &text_type, name, NULL, &f->error);
    assert_ok(asset.bits, &f->error);
    return asset;
}

static void check(const fixture *f, kw_asset asset, const char *text, uint32_t version) {
    assert_string_equal(kw_asset_data(f->assets, asset, &text_type), text);
    assert_int_equal(kw_asset_version(f->assets, asset), version);
}

static void a_reload_keeps_the_handle(void **state) {
    fixture *f = *state;
    const kw_asset asset = put_and_load(f, "a.txt", "old");
    const uint64_t version = kw_assets_version(f->assets);
    put_text("a.txt", "!broken");
    assert_false(kw_asset_reload(f->assets, asset, &f->error));
    check(f, asset, "old", 1);
    assert_int_equal(kw_assets_version(f->assets), version);

    put_text("a.txt", "new");
    assert_ok(kw_asset_reload(f->assets, asset, &f->error), &f->error);
    check(f, asset, "new", 2);
    assert_true(kw_assets_version(f->assets) > version);
    assert_int_equal(poll_for_a_while(f->assets), 0);
    kw_asset_release(f->assets, asset);
}

static void polling_finds_each_changed_file_among_many(void **state) {
    enum { FILES = 50, EVERY = 7 };
    fixture *f = *state;
    kw_asset assets[FILES];
    for (int i = 0; i < FILES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d.txt", i);
        assets[i] = put_and_load(f, name, "old");
    }
    assert_int_equal(poll_for_a_while(f->assets), 0);
    for (int i = 0; i < FILES; i += EVERY) {
        put_text(kw_asset_name(f->assets, assets[i]), "new");
    }
    assert_int_equal(poll_for_a_while(f->assets), (FILES + EVERY - 1) / EVERY);
    for (int i = 0; i < FILES; i++) {
        check(f, assets[i], i % EVERY ? "old" : "new", i % EVERY ? 1 : 2);
        kw_asset_release(f->assets, assets[i]);
    }
    assert_int_equal(poll_for_a_while(f->assets), 0);
}

static void a_broken_or_deleted_file_is_reported_once(void **state) {
    fixture *f = *state;
    const kw_asset asset = put_and_load(f, "a.txt", "old");
    put_text("a.txt", "!broken");
    assert_int_equal(poll_for_a_while(f->assets), 0);
    assert_int_equal(f->reports, 1);
    assert_error(&f->last_report, KW_ERROR_DAMAGED, "keeping the old text: a.txt: it shouts");

    assert_true(kw_path_remove("data/a.txt", NULL));
    assert_int_equal(poll_for_a_while(f->assets), 0);
    assert_int_equal(f->reports, 2);
    assert_error(&f->last_report, KW_ERROR_NOT_FOUND, "a.txt");
    check(f, asset, "old", 1);

    put_text("a.txt", "mended");
    assert_int_equal(poll_for_a_while(f->assets), 1);
    check(f, asset, "mended", 2);
    kw_asset_release(f->assets, asset);
}

static void a_file_is_left_alone_while_it_is_being_written(void **state) {
    fixture *f = *state;
    const kw_asset asset = put_and_load(f, "a.txt", "old");
    const char *whole = "a line that grows";
    for (size_t size = 0; size <= strlen(whole); size++) {
        put_file("a.txt", whole, size);
        assert_int_equal(kw_assets_poll(f->assets), 0);
    }
    assert_int_equal(kw_assets_poll(f->assets), 1);
    check(f, asset, whole, 2);

    put_text("a.txt", "changed, then released");
    kw_assets_poll(f->assets);
    kw_asset_release(f->assets, asset);
    assert_int_equal(kw_assets_poll(f->assets), 0);
}

static void a_later_mount_replaces_what_is_loaded(void **state) {
    fixture *f = *state;
    const kw_asset asset = put_and_load(f, "a.txt", "old");
    put_text("patch/a.txt", "patched");
    assert_true(kw_vfs_mount(f->vfs, &(kw_mount_desc){.path = "data/patch"}, NULL));
    assert_int_equal(poll_for_a_while(f->assets), 1);
    check(f, asset, "patched", 2);
    kw_asset_release(f->assets, asset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_reload_keeps_the_handle),
        FIXTURE_TEST(polling_finds_each_changed_file_among_many),
        FIXTURE_TEST(a_broken_or_deleted_file_is_reported_once),
        FIXTURE_TEST(a_file_is_left_alone_while_it_is_being_written),
        FIXTURE_TEST(a_later_mount_replaces_what_is_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
