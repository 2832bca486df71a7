// Packs that were edited on purpose, with every checksum that needs no key made right again.
#include "fixture.h"
#include "forge.h"

static span whole(const kw_buffer *pack) {
    return (span){pack->data, pack->size};
}

static kw_buffer honest_pack(void) {
    test_fresh_folder("in");
    put_text("in/AA/a", "again and again and again and again and again");
    put_text("in/b", "short");
    make_pack("in", "in.kwp", UNPROTECTED);
    return load("in.kwp");
}

static uint8_t *first_entry(const kw_buffer *pack) {
    return forge_target(whole(pack), forge_root(whole(pack)).at + ROOT_HEAD_SIZE).at;
}

// Also checks that no size in the pack was believed enough to allocate for it. Frees the pack.
static kw_error verdict_on_forged(kw_buffer *pack) {
    enum { MOST_MEMORY = 1 << 20 };
    forge_checksums(whole(pack));
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_vfs *vfs = kw_vfs_create(&(kw_vfs_desc){.allocator = kw_tracker_allocator(tracker)}, NULL);
    kw_error error = {0};
    if (kw_vfs_mount(vfs, &(kw_mount_desc){.data = pack->data, .size = pack->size}, &error) &&
        kw_pack_verify(vfs, NULL, NULL, &error)) {
        assert_holds_text(vfs, "b", "short");
    }
    kw_vfs_destroy(vfs);
    assert_in_range(kw_tracker_get_stats(tracker).peak_bytes, 1, MOST_MEMORY);
    assert_int_not_equal(error.code, KW_ERROR_MEMORY);
    test_close_tracker(tracker);
    kw_buffer_free(pack);
    return error;
}

static void any_value_in_any_byte_is_handled(void **state) {
    (void)state;
    static const uint8_t values[] = {0, 1, '/', 0x7F, 0xFF};
    kw_buffer honest = honest_pack();
    size_t refused = 0;
    for (size_t at = 0; at < honest.size; at++) {
        for (size_t i = 0; i < KW_COUNT(values); i++) {
            kw_buffer pack = {0};
            kw_buffer_append(&pack, honest.data, honest.size);
            pack.data[at] = values[i];
            refused += verdict_on_forged(&pack).code != KW_OK;
        }
    }
    assert_true(refused > honest.size);
    assert_int_equal(verdict_on_forged(&honest).code, KW_OK);
}

static void absurd_sizes_are_refused(void **state) {
    (void)state;
    kw_buffer pack = honest_pack();
    kwi_store_u64(forge_root(whole(&pack)).at, (uint64_t)1 << 40);
    assert_failed(verdict_on_forged(&pack), KW_ERROR_LIMIT, "claims 1099511627776 files");
    static const uint64_t sizes[] = {(uint64_t)1 << 30, (uint64_t)1 << 41, UINT64_MAX};
    for (size_t i = 0; i < KW_COUNT(sizes); i++) {
        pack = honest_pack();
        kwi_store_u64(first_entry(&pack) + ENTRY_SIZE_FIELD, sizes[i]);
        assert_failed(verdict_on_forged(&pack), KW_ERROR_DAMAGED, "index makes no sense");
    }
}

static void names_that_lead_out_are_refused(void **state) {
    (void)state;
    static const char names[][sizeof "AA/a"] = {"../a", "..\\a", "/A/a", "C:/a"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        kw_buffer pack = honest_pack();
        memcpy(first_entry(&pack) + ENTRY_HEAD_SIZE + sizeof "aa/a", names[i], sizeof names[i]);
        assert_failed(verdict_on_forged(&pack), KW_ERROR_DAMAGED, "index makes no sense");
    }
}

// Puts the `from`th chunk of `donor` in the place of the `to`th of `pack`.
static kw_error verdict_on_graft(const kw_buffer *pack, size_t to, const kw_buffer *donor,
                                 size_t from) {
    kw_buffer graft = {0};
    kw_buffer_append(&graft, pack->data, pack->size);
    memcpy(graft.data + HEADER_SIZE + to * CHUNK, donor->data + HEADER_SIZE + from * CHUNK, CHUNK);
    const kw_error error = verdict_on(graft.data, graft.size);
    kw_buffer_free(&graft);
    return error;
}

static void an_encrypted_chunk_fits_nowhere_else(void **state) {
    (void)state;
    kw_buffer chunk = make_noise(CHUNK);
    test_fresh_folder("in");
    put_bytes("in/b", chunk.data, CHUNK);
    kw_buffer_append(&chunk, chunk.data, CHUNK);
    put_bytes("in/a", chunk.data, chunk.size);
    make_pack("in", "old.kwp", ENCRYPTED);
    chunk.data[0] ^= 1;
    put_bytes("in/b", chunk.data, CHUNK);
    make_pack("in", "new.kwp", ENCRYPTED);

    // The old pack's three chunks are equal before they are sealed.
    kw_buffer old = load("old.kwp");
    kw_buffer new = load("new.kwp");
    assert_int_equal(verdict_on_graft(&new, 0, &old, 0).code, KW_OK);
    assert_failed(verdict_on_graft(&old, 1, &old, 0), KW_ERROR_DAMAGED, "a: damaged");
    assert_failed(verdict_on_graft(&old, 2, &old, 0), KW_ERROR_DAMAGED, "b: damaged");
    assert_failed(verdict_on_graft(&new, 2, &old, 2), KW_ERROR_DAMAGED, "b: damaged");
    kw_buffer_free(&chunk);
    kw_buffer_free(&old);
    kw_buffer_free(&new);
}

static void protection_cannot_be_lowered(void **state) {
    (void)state;
    enum { PROTECTION_FIELD = 12 };
    static const protection lower[] = {UNPROTECTED, DISGUISED};
    make_pack(test_fresh_folder("in"), "in.kwp", ENCRYPTED);
    kw_buffer pack = load("in.kwp");
    for (size_t i = 0; i < KW_COUNT(lower); i++) {
        pack.data[PROTECTION_FIELD] = (uint8_t)lower[i];
        forge_record(pack.data, HEADER_SIZE);
        assert_failed(verdict_on(pack.data, pack.size), KW_ERROR_DAMAGED, "damaged");
    }
    kw_buffer_free(&pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_value_in_any_byte_is_handled),
        cmocka_unit_test(absurd_sizes_are_refused),
        cmocka_unit_test(names_that_lead_out_are_refused),
        cmocka_unit_test(an_encrypted_chunk_fits_nowhere_else),
        cmocka_unit_test(protection_cannot_be_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
