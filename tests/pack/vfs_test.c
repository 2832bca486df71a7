// What a folder, each kind of pack and a ZIP must do alike.
#include "base/os.h"
#include "fixture.h"
#include "zip_writer.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const sources[] = {"in", "plain.kwp", "encrypted.kwp", "disguised.kwp",
                                      "in.zip"};
static const char all_names[] = "a-b.txt|a.png|a/b.txt|a/c/d.txt|empty|mixed|Zebra.TXT|\u304C.txt|";

// Chunks that compress, chunks that do not, and a short one.
static kw_buffer mixed;

static int make_sources(void **state) {
    (void)state;
    kw_buffer noise = make_noise(2 * CHUNK + 77);
    mixed = make_prose((size_t)2 * CHUNK);
    kw_buffer_append(&mixed, noise.data, noise.size);
    kw_buffer_free(&noise);
    const zip_entry files[] = {
        {.name = "a.png", .text = "picture"},
        {.name = "a-b.txt", .text = "dash"},
        {.name = "a/b.txt", .text = "nested"},
        {.name = "a/c/d.txt", .text = "deep"},
        {.name = "Zebra.TXT", .text = "stripes"},
        {.name = "\u304B\u3099.txt", .text = "decomposed"},
        {.name = "empty", .text = ""},
        {.name = "mixed", .text = (const char *)mixed.data, .size = mixed.size, .deflate = true},
    };
    test_fresh_folder("in");
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        char path[KW_PATH_SIZE];
        kw_path_join("in", files[i].name, path, NULL);
        put_bytes(path, files[i].text, files[i].size > 0 ? files[i].size : strlen(files[i].text));
    }
    for (protection level = 0; level < PROTECTIONS; level++) {
        make_pack("in", sources[1 + level], level);
    }
    kw_buffer zip = make_zip(files, KW_COUNT(files));
    put_bytes("in.zip", zip.data, zip.size);
    kw_buffer_free(&zip);
    return 0;
}

static int free_sources(void **state) {
    (void)state;
    kw_buffer_free(&mixed);
    return 0;
}

static void on_each_source(void (*check)(kw_vfs *vfs)) {
    for (size_t i = 0; i < KW_COUNT(sources); i++) {
        kw_vfs *vfs = mount_path(sources[i]);
        check(vfs);
        kw_vfs_destroy(vfs);
    }
}

static void check_names(kw_vfs *vfs) {
    assert_holds_text(vfs, "A.png", "picture");
    assert_holds_text(vfs, "zebra.txt", "stripes");
    assert_holds_text(vfs, "a\\b.txt", "nested");
    assert_holds_text(vfs, "./A/b.txt", "nested");
    assert_holds_text(vfs, "a/../a/c/D.txt", "deep");
    assert_holds_text(vfs, "\u304C.txt", "decomposed");
    assert_holds_text(vfs, "\u304B\u3099.txt", "decomposed");
    assert_holds_text(vfs, "empty", "");
    assert_failed(failure_of(vfs, "b.png"), KW_ERROR_NOT_FOUND, "b.png: not found in");
    assert_failed(failure_of(vfs, "a"), KW_ERROR_NOT_FOUND, "a: not found");
    assert_failed(failure_of(vfs, "a.png/x"), KW_ERROR_NOT_FOUND, "not found");
    assert_failed(failure_of(vfs, "a.png."), KW_ERROR_NOT_FOUND, "not found");
    assert_failed(failure_of(vfs, "../in/a.png"), KW_ERROR_INVALID, "outside");
}

static void names_resolve_alike(void **state) {
    (void)state;
    on_each_source(check_names);
}

static bool stop_at_once(void *visits, const char *name, const kw_vfs_info *info) {
    (void)name;
    (void)info;
    ++*(int *)visits;
    return false;
}

static void check_lists(kw_vfs *vfs) {
    assert_names(vfs, NULL, all_names);
    assert_names(vfs, ".", all_names);
    assert_names(vfs, "A/", "a/b.txt|a/c/d.txt|");
    assert_names(vfs, "a\\C", "a/c/d.txt|");
    assert_names(vfs, "a.png", "");
    assert_names(vfs, "nowhere", "");
    int visits = 0;
    assert_false(kw_vfs_list(vfs, NULL, stop_at_once, &visits, NULL));
    assert_int_equal(visits, 1);
}

static void lists_are_alike(void **state) {
    (void)state;
    on_each_source(check_lists);
}

static void check_streams(kw_vfs *vfs) {
    assert_holds(vfs, "mixed", mixed.data, mixed.size);
    assert_seeks(vfs, "mixed", &mixed, 100);
    kw_stream *stream = kw_vfs_open(vfs, "a.png", NULL);
    char byte = 0;
    size_t got = 1;
    kw_stream_seek(stream, UINT64_MAX);
    assert_true(kw_stream_read(stream, &byte, 1, &got, NULL));
    assert_int_equal(got, 0);
    kw_stream_close(stream);
}

static void streams_read_and_seek(void **state) {
    (void)state;
    on_each_source(check_streams);
}

static void reads_keep_to_their_limits(void **state) {
    (void)state;
    kw_vfs *vfs = kw_vfs_create(&(kw_vfs_desc){.read_limit = strlen("nested")}, NULL);
    mount_more(vfs, "plain.kwp");
    assert_failed(failure_of(vfs, "a.png"), KW_ERROR_LIMIT, "7 bytes are over the limit of 6");
    kw_buffer both = {0};
    assert_true(kw_vfs_read(vfs, "a/b.txt", &both, NULL) &&
                kw_vfs_read(vfs, "a-b.txt", &both, NULL));
    assert_string_equal((const char *)both.data, "nesteddash");
    kw_buffer_free(&both);

    char text[sizeof "picture"] = "";
    size_t size = 0;
    kw_error error;
    assert_false(kw_vfs_read_into(vfs, "a.png", text, sizeof text - 2, &size, &error));
    assert_error(&error, KW_ERROR_LIMIT, "a.png");
    assert_true(kw_vfs_read_into(vfs, "a.png", text, sizeof text - 1, &size, &error));
    assert_string_equal(text, "picture");
    assert_int_equal(size, strlen(text));
    kw_vfs_destroy(vfs);
}

static void check_override(kw_vfs *vfs) {
    kw_vfs_info before;
    kw_vfs_info after;
    assert_true(kw_vfs_get_info(vfs, "a/b.txt", &before, NULL));
    mount_more(vfs, "patch.kwp");
    assert_true(kw_vfs_get_info(vfs, "a/b.txt", &after, NULL));
    assert_int_not_equal(before.stamp, after.stamp);
    assert_holds_text(vfs, "a/b.txt", "patched");
    assert_holds_text(vfs, "a/c/d.txt", "deep");
    assert_names(vfs, "a", "A/B.txt|a/c/d.txt|A/new.txt|");
    mount_more(vfs, "in");
    assert_holds_text(vfs, "a/b.txt", "nested");
}

static void later_mounts_override(void **state) {
    (void)state;
    test_fresh_folder("patch");
    put_text("patch/A/B.txt", "patched");
    put_text("patch/A/new.txt", "added");
    make_pack("patch", "patch.kwp", UNPROTECTED);
    on_each_source(check_override);
}

static void archives_mount_from_memory(void **state) {
    (void)state;
    for (size_t i = 1; i < KW_COUNT(sources); i++) {
        kw_buffer bytes = load(sources[i]);
        kw_vfs *vfs = kw_vfs_create(NULL, NULL);
        const kw_mount_desc desc = {.data = bytes.data, .size = bytes.size, .key = &test_key};
        assert_true(kw_vfs_mount(vfs, &desc, NULL));
        check_streams(vfs);
        kw_vfs_destroy(vfs);
        kw_buffer_free(&bytes);
    }
}

static void a_required_key_admits_nothing_else(void **state) {
    (void)state;
    static const char *const impostors[] = {"in", "plain.kwp", "in.zip"};
    kw_mount_desc desc = {.key = &test_key, .require_key = true};
    for (size_t i = 0; i < KW_COUNT(impostors); i++) {
        desc.path = impostors[i];
        assert_failed(refusal_of(&desc), KW_ERROR_KEY, "not a pack that is protected");
    }
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    desc.path = "encrypted.kwp";
    assert_true(kw_vfs_mount(vfs, &desc, NULL));
    kw_vfs_destroy(vfs);
}

static void what_cannot_be_mounted_says_why(void **state) {
    (void)state;
    assert_failed(refusal_of(&(kw_mount_desc){.path = "absent"}), KW_ERROR_NOT_FOUND, "absent");
    assert_failed(refusal_of(&(kw_mount_desc){.path = "in/mixed"}), KW_ERROR_FORMAT,
                  "in/mixed: neither a pack nor a ZIP");
    assert_failed(refusal_of(&(kw_mount_desc){.path = "in/empty"}), KW_ERROR_FORMAT, "empty");
    assert_failed(refusal_of(&(kw_mount_desc){0}), KW_ERROR_INVALID, "exactly one");
    assert_failed(refusal_of(&(kw_mount_desc){.executable = true}), KW_ERROR_NOT_FOUND,
                  "no pack is appended");
}

// What a copy of this program does when it is run with an argument.
static int read_own_pack(void) {
    kw_vfs *vfs = kw_vfs_create(NULL, NULL);
    assert_true(kw_vfs_mount(vfs, &(kw_mount_desc){.executable = true, .key = &test_key}, NULL));
    assert_holds_text(vfs, "a.png", "picture");
    kw_vfs_destroy(vfs);
    return 0;
}

static void a_program_finds_its_pack_before_a_signature(void **state) {
    (void)state;
    char path[KW_PATH_SIZE];
    assert_true(kw_process_path(path, NULL));
    kw_buffer program = load(path);
    kw_buffer signature = make_noise(CHUNK);
    assert_true(kw_file_read("encrypted.kwp", 0, &program, NULL));
    kw_buffer_append(&program, signature.data, signature.size);
    put_bytes("game.exe", program.data, program.size);
#ifdef _WIN32
    assert_int_equal(system("game.exe own-pack"), 0);
#else
    assert_int_equal(system("chmod +x game.exe && ./game.exe own-pack"), 0);
#endif
    kw_buffer_free(&program);
    kw_buffer_free(&signature);
}

typedef struct reading {
    kw_vfs *vfs;
    kwi_thread thread;
    int right_answers;
} reading;

enum { THREADS = 4, READS = 20 };

static void read_repeatedly(void *context) {
    reading *self = context;
    kw_buffer bytes = {0};
    for (int i = 0; i < READS; i++) {
        kw_buffer_clear(&bytes);
        self->right_answers += kw_vfs_read(self->vfs, "MIXED", &bytes, NULL) &&
                               bytes.size == mixed.size &&
                               memcmp(bytes.data, mixed.data, mixed.size) == 0 &&
                               !kw_vfs_read(self->vfs, "a/c/missing", &bytes, NULL);
    }
    kw_buffer_free(&bytes);
}

static void check_threads(kw_vfs *vfs) {
    reading readers[THREADS] = {{0}};
    for (size_t i = 0; i < THREADS; i++) {
        readers[i].vfs = vfs;
        assert_true(kwi_thread_start(&readers[i].thread, read_repeatedly, &readers[i]));
    }
    mount_more(vfs, "in/a");
    for (size_t i = 0; i < THREADS; i++) {
        kwi_thread_join(&readers[i].thread);
        assert_int_equal(readers[i].right_answers, READS);
    }
}

static void threads_share_it(void **state) {
    (void)state;
    on_each_source(check_threads);
}

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1) {
        return read_own_pack();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_resolve_alike),
        cmocka_unit_test(lists_are_alike),
        cmocka_unit_test(streams_read_and_seek),
        cmocka_unit_test(reads_keep_to_their_limits),
        cmocka_unit_test(later_mounts_override),
        cmocka_unit_test(archives_mount_from_memory),
        cmocka_unit_test(a_required_key_admits_nothing_else),
        cmocka_unit_test(what_cannot_be_mounted_says_why),
        cmocka_unit_test(a_program_finds_its_pack_before_a_signature),
        cmocka_unit_test(threads_share_it),
    };
    return cmocka_run_group_tests(tests, make_sources, free_sources);
}
