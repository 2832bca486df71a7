// What the fuzzers of packs and ZIPs do with their input: mount it, and read it every way.
#ifndef KOWAZA_FUZZ_ARCHIVE_EXERCISE_H
#define KOWAZA_FUZZ_ARCHIVE_EXERCISE_H

#include <kowaza/vfs.h>

#include <string.h>

enum { READ_LIMIT = 1 << 20, PIECE_SIZE = 100 };

static void compare_piece(kw_stream *stream, const kw_buffer *whole) {
    uint8_t piece[PIECE_SIZE];
    size_t got = 0;
    kw_stream_seek(stream, whole->size / 2);
    KW_ASSERT(kw_stream_read(stream, piece, sizeof piece, &got, NULL) &&
                  memcmp(piece, whole->data + whole->size / 2, got) == 0,
              "a stream disagrees with a whole read");
}

static bool exercise_file(void *vfs, const char *name, const kw_vfs_info *info) {
    (void)info;
    KW_ASSERT(name[0] != '/' && strncmp(name, "../", strlen("../")) != 0 && !strstr(name, "/../") &&
                  !strchr(name, '\\'),
              "a listed name could lead out of the root");
    kw_error error;
    kw_buffer whole = {0};
    if (kw_vfs_read(vfs, name, &whole, &error)) {
        kw_stream *stream = kw_vfs_open(vfs, name, NULL);
        compare_piece(stream, &whole);
        kw_stream_close(stream);
    }
    kw_buffer_free(&whole);
    return true;
}

// The key is that of tests/pack/samples, which make a good corpus.
static void exercise_archive(const uint8_t *data, size_t size, const char *name_encoding) {
    kw_key key;
    for (size_t i = 0; i < KW_KEY_SIZE; i++) {
        key.bytes[i] = (uint8_t)i;
    }
    kw_error error;
    kw_vfs *vfs = kw_vfs_create(&(kw_vfs_desc){.read_limit = READ_LIMIT}, NULL);
    const kw_mount_desc desc = {
        .data = data, .size = size, .key = &key, .name_encoding = name_encoding};
    if (kw_vfs_mount(vfs, &desc, &error)) {
        char nearest[KW_NAME_SIZE];
        kw_vfs_list(vfs, NULL, exercise_file, vfs, &error);
        kw_vfs_suggest(vfs, "hello.text", nearest);
    }
    kw_vfs_destroy(vfs);
}

#endif
