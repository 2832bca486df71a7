// Files and packs over 4 GiB. Really packing one needs 4 GiB of disk, and KOWAZA_TEST_LARGE=1.
#include "fixture.h"
#include "forge.h"

#include <stdio.h>
#include <stdlib.h>

static const uint64_t far_offset = ((uint64_t)1 << 32) + CHUNK;
static const char ending[] = "the end";

static void assert_ending(kw_vfs *vfs) {
    kw_error error;
    kw_vfs_info info;
    assert_ok(kw_vfs_get_info(vfs, "big", &info, &error), &error);
    assert_int_equal(info.size, far_offset + sizeof ending);
    kw_stream *stream = kw_vfs_open(vfs, "big", NULL);
    char text[2 * sizeof ending];
    size_t got = 0;
    kw_stream_seek(stream, far_offset - 1);
    assert_ok(kw_stream_read(stream, text, sizeof text, &got, &error), &error);
    assert_int_equal(got, 1 + sizeof ending);
    assert_int_equal(text[0], 0);
    assert_string_equal(text + 1, ending);
    kw_stream_close(stream);
    assert_failed(failure_of(vfs, "big"), KW_ERROR_LIMIT, "open a stream");
}

// Writes `head`, a hole, and `tail` at `far_offset`.
static void put_sparse(const char *path, const kw_buffer *head, const void *tail, size_t size) {
#ifdef _WIN32
    skip(); // files there are not sparse by default
#endif
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(!head || fwrite(head->data, 1, head->size, file) == head->size);
    assert_int_equal(fseeko(file, (off_t)far_offset, SEEK_SET), 0);
    assert_int_equal(fwrite(tail, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void in_a_folder(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_sparse("in/big", NULL, ending, sizeof ending);
    kw_vfs *vfs = mount_path("in");
    assert_ending(vfs);
    kw_vfs_destroy(vfs);
    test_remove_tree("in");
}

static void append_reference(kw_buffer *out, uint64_t offset, size_t size, uint64_t check) {
    kw_buffer_u64(out, offset);
    kw_buffer_u32(out, (uint32_t)size);
    kw_buffer_u64(out, check);
}

// The index of a stored file whose chunks of zeros lie in the hole.
static kw_buffer make_page(void) {
    static const uint8_t zeros[CHUNK] = {0};
    const uint64_t hash_of_zeros = forge_hash(zeros, sizeof zeros);
    kw_buffer page = {0};
    kw_buffer_u64(&page, 0);
    kw_buffer_u8(&page, KW_VFS_STORED);
    kw_buffer_u64(&page, far_offset + sizeof ending);
    kw_buffer_append(&page, "big\0", sizeof "big\0");
    for (uint64_t offset = 0; offset < far_offset; offset += CHUNK) {
        append_reference(&page, offset > 0 ? offset : CHUNK, CHUNK, hash_of_zeros);
    }
    append_reference(&page, far_offset, sizeof ending,
                     forge_hash((const uint8_t *)ending, sizeof ending));
    return page;
}

// The last chunk, the page, the root and the trailer.
static kw_buffer make_tail(void) {
    kw_buffer page = make_page();
    kw_buffer tail = {0};
    kw_buffer_append(&tail, ending, sizeof ending);
    kw_buffer_append(&tail, page.data, page.size);
    const size_t root_start = tail.size;
    kw_buffer_u64(&tail, 1);
    kw_buffer_u32(&tail, 1);
    append_reference(&tail, far_offset + sizeof ending, page.size,
                     forge_hash(page.data, page.size));
    kw_buffer_u32(&tail, 1);
    kw_buffer_append(&tail, "big", sizeof "big");
    const size_t root_size = tail.size - root_start;
    uint8_t trailer[TRAILER_SIZE] = "\x89KWPEND\n";
    kwi_store_u64(trailer + MAGIC_SIZE, far_offset + tail.size + TRAILER_SIZE);
    kwi_store_u32(trailer + TRAILER_ROOT_SIZE, (uint32_t)root_size);
    kwi_store_u64(trailer + TRAILER_ROOT_CHECK, forge_hash(tail.data + root_start, root_size));
    forge_record(trailer, TRAILER_SIZE);
    kw_buffer_append(&tail, trailer, sizeof trailer);
    kw_buffer_free(&page);
    return tail;
}

static void in_a_pack_made_by_hand(void **state) {
    (void)state;
    make_pack(test_fresh_folder("in"), "big.kwp", UNPROTECTED);
    kw_buffer header = load("big.kwp");
    kw_buffer tail = make_tail();
    kw_buffer_truncate(&header, HEADER_SIZE);
    put_sparse("big.kwp", &header, tail.data, tail.size);
    kw_vfs *vfs = mount_path("big.kwp");
    assert_ending(vfs);
    kw_vfs_destroy(vfs);
    kw_buffer_free(&header);
    kw_buffer_free(&tail);
    test_remove_tree("big.kwp");
}

static void really_packed(void **state) {
    (void)state;
    if (!getenv("KOWAZA_TEST_LARGE")) {
        skip();
    }
    test_fresh_folder("in");
    put_sparse("in/big", NULL, ending, sizeof ending);
    put_text("in/later", "past 4 GiB");
    kw_error error;
    const kw_pack_desc desc = {.folder = "in", .output = "big.kwp", .store = true};
    assert_ok(kw_pack_write(&desc, NULL, &error), &error);
    test_remove_tree("in");
    kw_vfs *vfs = mount_path("big.kwp");
    assert_ending(vfs);
    assert_holds_text(vfs, "later", "past 4 GiB");
    assert_ok(kw_pack_verify(vfs, NULL, NULL, &error), &error);
    kw_vfs_destroy(vfs);
    test_remove_tree("big.kwp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_folder),
        cmocka_unit_test(in_a_pack_made_by_hand),
        cmocka_unit_test(really_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
