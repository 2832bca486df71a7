// Each read and each allocation fails in turn. The failure must be reported as what it was, leak
// nothing, and leave things fit for another try.
#include "fixture.h"
#include "zip_writer.h"

static const char *const sources[] = {"plain.kwp", "encrypted.kwp", "disguised.kwp",
                                      "appended",  "in.zip",        "in"};
enum { ARCHIVES = KW_COUNT(sources) - 1 };

static kw_buffer story;

static int make_sources(void **state) {
    (void)state;
    story = make_prose(CHUNK + 1000);
    test_fresh_folder("in");
    put_text("in/ソ/a.txt", "short");
    put_bytes("in/story", story.data, story.size);
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack("in", sources[level], level);
    }
    kw_buffer appended = make_noise(CHUNK);
    assert_true(kw_file_read("plain.kwp", 0, &appended, NULL));
    kw_buffer_text(&appended, "signature");
    put_bytes("appended", appended.data, appended.size);
    kw_buffer_free(&appended);
    const zip_entry entries[] = {
        {.name = "\x83\x5C/a.txt", .text = "short"},
        {.name = "story", .text = (char *)story.data, .size = story.size, .deflate = true}};
    kw_buffer zip = make_zip(entries, KW_COUNT(entries));
    put_bytes("in.zip", zip.data, zip.size);
    kw_buffer_free(&zip);
    return 0;
}

static int free_sources(void **state) {
    (void)state;
    kw_buffer_free(&story);
    return 0;
}

static bool read_across_chunks(kw_vfs *vfs, kw_error *error) {
    uint8_t piece[20];
    const size_t offset = CHUNK - sizeof piece / 2;
    size_t got = 0;
    kw_stream *stream = kw_vfs_open(vfs, "story", error);
    if (!stream) {
        return false;
    }
    kw_stream_seek(stream, offset);
    const bool ok = kw_stream_read(stream, piece, sizeof piece, &got, error);
    assert_true(ok || kw_stream_read(stream, piece, sizeof piece, &got, NULL));
    assert_memory_equal(piece, story.data + offset, sizeof piece);
    kw_stream_close(stream);
    return ok;
}

static bool use(kw_vfs *vfs, const kw_allocator *allocator, kw_error *error) {
    kw_buffer text = {.allocator = allocator};
    const bool ok = kw_vfs_read(vfs, "ソ/a.txt", &text, error) && read_across_chunks(vfs, error) &&
                    kw_pack_extract(vfs, "out", NULL, NULL, error);
    assert_true(text.size == 0 || strcmp((const char *)text.data, "short") == 0);
    kw_buffer_free(&text);
    return ok;
}

// At most one thing fails, so a second try must work.
static bool mount_and_use(const kw_mount_desc *desc, const kw_allocator *allocator,
                          kw_error *error) {
    kw_vfs *vfs = kw_vfs_create(&(kw_vfs_desc){.allocator = allocator}, error);
    if (!vfs) {
        return false;
    }
    const bool is_mounted = kw_vfs_mount(vfs, desc, error);
    assert_true(is_mounted || kw_vfs_mount(vfs, desc, NULL));
    const bool is_used = use(vfs, allocator, error);
    assert_true(is_used || use(vfs, allocator, NULL));
    kw_vfs_destroy(vfs);
    return is_mounted && is_used;
}

typedef struct flaky {
    kw_buffer bytes;
    uint64_t reads;
    uint64_t fails_at;
} flaky;

static bool read_flakily(void *context, uint64_t offset, void *bytes, size_t size,
                         kw_error *error) {
    flaky *self = context;
    assert_true(offset + size <= self->bytes.size);
    if (++self->reads == self->fails_at) {
        memset(bytes, '!', size);
        return kw_error_set(error, KW_ERROR_IO, "a bad sector");
    }
    memcpy(bytes, self->bytes.data + offset, size);
    return true;
}

static void each_read_fails_in_turn(void **state) {
    (void)state;
    for (size_t i = 0; i < ARCHIVES; i++) {
        flaky disk = {.bytes = load(sources[i])};
        const kw_mount_desc desc = {
            .reader = {read_flakily, &disk}, .size = disk.bytes.size, .key = &test_key};
        assert_true(mount_and_use(&desc, NULL, NULL));
        const uint64_t reads = disk.reads;
        for (disk.fails_at = 1; disk.fails_at <= reads; disk.fails_at++) {
            kw_error error = {0};
            disk.reads = 0;
            assert_false(mount_and_use(&desc, NULL, &error));
            assert_error(&error, KW_ERROR_IO, "a bad sector");
        }
        kw_buffer_free(&disk.bytes);
    }
}

static void fail_each_allocation(bool (*attempt)(const void *, const kw_allocator *, kw_error *),
                                 const void *context) {
    bool was_refused = true;
    for (uint64_t nth = 1; was_refused; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        kw_error error = {0};
        const bool ok = attempt(context, kw_tracker_allocator(tracker), &error);
        was_refused = kw_tracker_get_stats(tracker).requests >= nth;
        assert_int_equal(ok, !was_refused);
        if (!ok) {
            assert_error(&error, KW_ERROR_MEMORY, "out of memory");
        }
        test_close_tracker(tracker);
    }
}

static bool attempt_reading(const void *path, const kw_allocator *allocator, kw_error *error) {
    return mount_and_use(&(kw_mount_desc){.path = path, .key = &test_key}, allocator, error);
}

static void each_allocation_fails_in_reading(void **state) {
    (void)state;
    for (size_t i = 0; i < KW_COUNT(sources); i++) {
        fail_each_allocation(attempt_reading, sources[i]);
    }
}

static bool attempt_packing(const void *threads, const kw_allocator *allocator, kw_error *error) {
    kw_pack_desc desc = describe_pack("in", "made/new.kwp", ENCRYPTED);
    desc.threads = *(const int32_t *)threads;
    desc.allocator = allocator;
    kw_vfs *made = mount_path(test_fresh_folder("made"));
    const bool ok = kw_pack_write(&desc, NULL, error);
    assert_names(made, NULL, ok ? "new.kwp|" : "");
    kw_vfs_destroy(made);
    return ok;
}

static void each_allocation_fails_in_packing(void **state) {
    (void)state;
    for (int32_t threads = 1; threads <= 2; threads++) {
        fail_each_allocation(attempt_packing, &threads);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_read_fails_in_turn),
        cmocka_unit_test(each_allocation_fails_in_reading),
        cmocka_unit_test(each_allocation_fails_in_packing),
    };
    return cmocka_run_group_tests(tests, make_sources, free_sources);
}
