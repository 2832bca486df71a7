#include "fixture.h"

#include <kowaza/random.h>

const kw_key test_key = {{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                          16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31}};

void put_bytes(const char *path, const void *bytes, size_t size) {
    kw_error error;
    char folder[KW_PATH_SIZE];
    kw_path_parent(path, folder);
    assert_ok(kw_folder_create(folder, &error) && kw_file_write(path, bytes, size, &error), &error);
}

void put_text(const char *path, const char *text) {
    put_bytes(path, text, strlen(text));
}

kw_buffer load(const char *path) {
    kw_error error;
    kw_buffer bytes = {0};
    assert_ok(kw_file_read(path, 0, &bytes, &error), &error);
    return bytes;
}

bool exists(const char *path) {
    kw_path_info info;
    assert_true(kw_path_get_info(path, &info, NULL));
    return info.type != KW_PATH_MISSING;
}

kw_buffer make_noise(size_t size) {
    kw_random random = {size};
    kw_buffer bytes = {0};
    do {
        kw_buffer_u64(&bytes, kw_random_bits(&random));
    } while (bytes.size < size);
    kw_buffer_truncate(&bytes, size);
    return bytes;
}

kw_buffer make_prose(size_t size) {
    kw_buffer bytes = {0};
    unsigned line = 0;
    do {
        kw_buffer_printf(&bytes, "line %u of a long story\n", line++);
    } while (bytes.size < size);
    kw_buffer_truncate(&bytes, size);
    return bytes;
}

kw_pack_desc describe_pack(const char *folder, const char *output, protection level) {
    return (kw_pack_desc){.folder = folder,
                          .output = output,
                          .key = level == UNPROTECTED ? NULL : &test_key,
                          .disguise = level == DISGUISED};
}

void make_pack(const char *folder, const char *output, protection level) {
    kw_error error;
    const kw_pack_desc desc = describe_pack(folder, output, level);
    assert_ok(kw_pack_write(&desc, NULL, &error), &error);
}

void mount_more(kw_vfs *vfs, const char *path) {
    kw_error error;
    assert_ok(kw_vfs_mount(vfs, &(kw_mount_desc){.path = path, .key = &test_key}, &error), &error);
}

kw_vfs *mount_path(const char *path) {
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    mount_more(vfs, path);
    return vfs;
}

kw_error refusal_of(const kw_mount_desc *desc) {
    kw_error error = {0};
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    assert_false(kw_vfs_mount(vfs, desc, &error));
    assert_false(kw_vfs_mount(vfs, desc, NULL));
    assert_names(vfs, NULL, "");
    kw_vfs_destroy(vfs);
    return error;
}

kw_error verdict_on(const void *bytes, size_t size) {
    kw_error error = {0};
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    const kw_mount_desc desc = {.data = bytes, .size = size, .key = &test_key};
    const bool ok = kw_vfs_mount(vfs, &desc, &error) && kw_pack_verify(vfs, NULL, NULL, &error);
    assert_int_equal(ok, error.code == KW_OK);
    kw_vfs_destroy(vfs);
    return error;
}

static bool add_name(void *names, const char *name, const kw_vfs_info *info) {
    (void)info;
    kw_buffer_printf(names, "%s|", name);
    return true;
}

void assert_names(kw_vfs *vfs, const char *folder, const char *expected) {
    kw_error error;
    kw_buffer names = {0};
    kw_buffer_text(&names, "");
    assert_ok(kw_vfs_list(vfs, folder, add_name, &names, &error), &error);
    assert_string_equal((const char *)names.data, expected);
    kw_buffer_free(&names);
}

void assert_holds(kw_vfs *vfs, const char *name, const void *bytes, size_t size) {
    kw_error error;
    kw_buffer contents = {0};
    assert_ok(kw_vfs_read(vfs, name, &contents, &error), &error);
    assert_int_equal(contents.size, size);
    assert_true(memcmp(contents.data, bytes, size) == 0);
    kw_buffer_free(&contents);
}

void assert_holds_text(kw_vfs *vfs, const char *name, const char *text) {
    assert_holds(vfs, name, text, strlen(text));
}

kw_error failure_of(kw_vfs *vfs, const char *name) {
    kw_error error = {0};
    kw_buffer contents = {0};
    assert_false(kw_vfs_read(vfs, name, &contents, &error));
    assert_int_equal(contents.size, 0);
    kw_buffer_free(&contents);
    return error;
}

void assert_seeks(kw_vfs *vfs, const char *name, const kw_buffer *expected, int reads) {
    static uint8_t piece[3 * CHUNK];
    kw_error error;
    kw_random random = {1};
    kw_stream *stream = kw_vfs_open(vfs, name, &error);
    assert_ok(stream, &error);
    assert_int_equal(kw_stream_size(stream), expected->size);
    for (int i = 0; i < reads; i++) {
        const size_t offset = kw_random_bits(&random) % (expected->size + 1);
        const size_t wanted = kw_random_bits(&random) % (i % 2 == 0 ? sizeof piece : 100);
        const size_t rest = expected->size - offset;
        size_t got = 0;
        kw_stream_seek(stream, offset);
        assert_ok(kw_stream_read(stream, piece, wanted, &got, &error), &error);
        assert_int_equal(got, wanted < rest ? wanted : rest);
        assert_true(memcmp(piece, expected->data + offset, got) == 0);
        assert_int_equal(kw_stream_position(stream), offset + got);
    }
    kw_stream_close(stream);
}

bool contains(const kw_buffer *bytes, const void *part, size_t size) {
    for (size_t at = 0; at + size <= bytes->size; at++) {
        if (memcmp(bytes->data + at, part, size) == 0) {
            return true;
        }
    }
    return false;
}
