#include "fixture.h"

#include "base/os.h"

#include <stdio.h>

enum { POLLS = 100 };

void fixture_report(void *context, const kw_error *problem) {
    fixture *f = context;
    f->last_report = *problem;
    f->reports++;
}

int fixture_open(void **state) {
    fixture *f = KW_NEW(NULL, fixture, 1);
    assert_non_null(f);
    f->tracker = kw_tracker_create(NULL);
    const kw_allocator *allocator = kw_tracker_allocator(f->tracker);
    f->vfs = kw_vfs_create(&(kw_vfs_desc){.allocator = allocator}, NULL);
    const kw_mount_desc folder = {.path = test_fresh_folder("data")};
    assert_ok(kw_vfs_mount(f->vfs, &folder, &f->error), &f->error);
    const kw_assets_desc desc = {
        .vfs = f->vfs, .report = fixture_report, .report_context = f, .allocator = allocator};
    f->assets = kw_assets_create(&desc, NULL);
    *state = f;
    return 0;
}

int fixture_close(void **state) {
    fixture *f = *state;
    assert_int_equal(kw_assets_destroy(f->assets), 0);
    kw_vfs_destroy(f->vfs);
    test_close_tracker(f->tracker);
    kw_free(NULL, f);
    return 0;
}

// What an editor does on Windows, where an open file can be renamed but not replaced.
static void move_aside(const char *path) {
    static int32_t count;
    char aside[sizeof "aside--2147483648"];
    kw_error error;
    snprintf(aside, sizeof aside, "aside-%d", count++);
    assert_ok(kwi_path_rename(path, aside, true, &error) && kw_path_remove(aside, &error), &error);
}

void put_file(const char *name, const void *bytes, size_t size) {
    char path[KW_PATH_SIZE];
    char folder[KW_PATH_SIZE];
    kw_error error;
    assert_ok(kw_path_join("data", name, path, &error), &error);
    kw_path_parent(path, folder);
    assert_ok(kw_folder_create(folder, &error), &error);
    if (!kw_file_write(path, bytes, size, &error)) {
        assert_ok(error.code == KW_ERROR_BUSY, &error);
        move_aside(path);
        assert_ok(kw_file_write(path, bytes, size, &error), &error);
    }
}

void put_text(const char *name, const char *text) {
    put_file(name, text, strlen(text));
}

void put_buffer(const char *name, kw_buffer *file) {
    put_file(name, file->data, file->size);
    kw_buffer_free(file);
}

int32_t poll_for_a_while(kw_assets *assets) {
    int32_t reloaded = 0;
    for (int i = 0; i < POLLS; i++) {
        reloaded += kw_assets_poll(assets);
    }
    return reloaded;
}

static void *load_text(const kw_asset_source *source, kw_error *error) {
    if (source->bytes[0] == '!') {
        kw_error_set(error, KW_ERROR_DAMAGED, "it shouts");
        return NULL;
    }
    char *text = KW_ALLOC(source->allocator, source->size + 1);
    if (!text) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    return memcpy(text, source->bytes, source->size + 1);
}

static void free_text(void *data, const kw_allocator *allocator) {
    kw_free(allocator, data);
}

const kw_asset_type text_type = {
    .name = "text", .load = load_text, .free = free_text, .options_size = sizeof(int32_t)};
