#include "fake_disk.h"

#include "support/support.h"

#include <stdio.h>
#include <string.h>

static bool works(fake_disk *disk, kw_error *error) {
    disk->calls++;
    const bool is_dead = disk->stays_dead && disk->calls > disk->failing_call;
    return (disk->calls != disk->failing_call && !is_dead) ||
           kw_error_set(error, KW_ERROR_IO, "the disk failed");
}

static int index_of(const fake_names *names, const char *name) {
    for (int i = 0; i < FAKE_FILES; i++) {
        if (name[0] && strcmp(names->name[i], name) == 0) {
            return i;
        }
    }
    return -1;
}

static void apply(fake_names *names, const fake_change *change) {
    const int replaced = index_of(names, change->to);
    if (replaced >= 0) {
        names->name[replaced][0] = '\0';
    }
    memcpy(names->name[change->file], change->to, FAKE_NAME_SIZE);
}

static void give_name(fake_disk *disk, int file, const char *name) {
    assert_true(disk->unsynced_count < FAKE_CHANGES && strlen(name) < FAKE_NAME_SIZE);
    fake_change *change = &disk->unsynced[disk->unsynced_count++];
    change->file = file;
    snprintf(change->to, sizeof change->to, "%s", name);
    apply(&disk->names, change);
}

static bool exists(const fake_disk *disk, const char *path, kw_error *error) {
    return index_of(&disk->names, path) >= 0 ||
           kw_error_set(error, KW_ERROR_NOT_FOUND, "%s: no such file", path);
}

static bool is_free(const fake_disk *disk, const char *path, kw_error *error) {
    return index_of(&disk->names, path) < 0 ||
           kw_error_set(error, KW_ERROR_EXISTS, "%s: already exists", path);
}

static bool follow(void *context, char path[KW_PATH_SIZE], kw_error *error) {
    (void)path;
    return works(context, error);
}

static bool read_file(void *context, const char *path, uint64_t limit, kw_buffer *out,
                      kw_error *error) {
    (void)limit;
    if (!works(context, error) || !exists(context, path, error)) {
        return false;
    }
    const fake_file *file = fake_disk_find(context, path);
    kw_buffer_append(out, file->bytes, file->size);
    return !out->failed || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static bool make_folder(void *context, const char *path, kw_error *error) {
    (void)path;
    return works(context, error);
}

static bool create_file(void *context, const char *path, const char *model, kwi_file *file,
                        kw_error *error) {
    (void)model;
    fake_disk *disk = context;
    if (!works(disk, error) || !is_free(disk, path, error)) {
        return false;
    }
    assert_true(disk->file_count < FAKE_FILES);
    file->handle = disk->file_count++;
    disk->open_files++;
    give_name(disk, (int)file->handle, path);
    return true;
}

// A write that fails gets half way, as on a full disk.
static bool write_file(void *context, kwi_file file, const void *bytes, size_t size,
                       kw_error *error) {
    fake_disk *disk = context;
    fake_file *target = &disk->files[file.handle];
    const bool ok = works(disk, error);
    const size_t written = ok ? size : size / 2;
    assert_true(target->size + written <= FAKE_FILE_SIZE);
    memcpy(target->bytes + target->size, bytes, written);
    target->size += written;
    target->synced = false;
    return ok;
}

static bool sync_file(void *context, kwi_file file, kw_error *error) {
    fake_disk *disk = context;
    disk->files[file.handle].synced = works(disk, error);
    return disk->files[file.handle].synced;
}

static bool close_file(void *context, kwi_file file, kw_error *error) {
    (void)file;
    fake_disk *disk = context;
    disk->open_files--;
    return works(disk, error);
}

static bool rename_file(void *context, const char *from, const char *to, bool replace,
                        kw_error *error) {
    fake_disk *disk = context;
    if (disk->blocked_renames > 0) {
        disk->blocked_renames--;
        return kw_error_set(error, KW_ERROR_BUSY, "a scanner holds it");
    }
    if (!works(disk, error) || !exists(disk, from, error) ||
        !(replace || is_free(disk, to, error))) {
        return false;
    }
    give_name(disk, index_of(&disk->names, from), to);
    return true;
}

static bool remove_file(void *context, const char *path, kw_error *error) {
    fake_disk *disk = context;
    if (!works(disk, error) || !exists(disk, path, error)) {
        return false;
    }
    give_name(disk, index_of(&disk->names, path), "");
    return true;
}

static bool sync_folder(void *context, const char *path, kw_error *error) {
    (void)path;
    fake_disk *disk = context;
    if (!works(disk, error)) {
        return false;
    }
    disk->synced_names = disk->names;
    disk->unsynced_count = 0;
    return true;
}

static void tidy(void *context, const char *path) {
    (void)context;
    (void)path;
}

static void wait_for(void *context, double seconds) {
    fake_disk *disk = context;
    disk->waited += seconds;
}

kwi_disk fake_disk_table(fake_disk *disk) {
    return (kwi_disk){.context = disk,
                      .follow = follow,
                      .read = read_file,
                      .make_folder = make_folder,
                      .create = create_file,
                      .write = write_file,
                      .sync = sync_file,
                      .close = close_file,
                      .rename = rename_file,
                      .remove = remove_file,
                      .sync_folder = sync_folder,
                      .tidy = tidy,
                      .wait = wait_for};
}

static void lose_writes(fake_file *file, lost_writes writes) {
    if (writes == WRITES_DROPPED) {
        file->size = 0;
    } else if (writes == WRITES_ZEROED) {
        memset(file->bytes, 0, file->size);
    } else if (writes == WRITES_TORN) {
        file->size /= 2;
    }
}

void fake_disk_cut_power(fake_disk *disk, lost_writes writes, uint32_t kept_changes) {
    for (int i = 0; i < disk->file_count; i++) {
        lose_writes(&disk->files[i], disk->files[i].synced ? WRITES_KEPT : writes);
        disk->files[i].synced = true;
    }
    for (int i = 0; i < disk->unsynced_count; i++) {
        if (kept_changes >> i & 1) {
            apply(&disk->synced_names, &disk->unsynced[i]);
        }
    }
    disk->names = disk->synced_names;
    disk->unsynced_count = 0;
    disk->failing_call = 0;
    disk->stays_dead = false;
}

fake_file *fake_disk_find(fake_disk *disk, const char *name) {
    const int index = index_of(&disk->names, name);
    return index < 0 ? NULL : &disk->files[index];
}

int fake_disk_copies(const fake_disk *disk, const fake_file *model) {
    int copies = 0;
    for (int i = 0; i < disk->file_count; i++) {
        const fake_file *file = &disk->files[i];
        copies += disk->names.name[i][0] && file->size == model->size &&
                  memcmp(file->bytes, model->bytes, file->size) == 0;
    }
    return copies;
}

int fake_disk_count(const fake_disk *disk) {
    int count = 0;
    for (int i = 0; i < disk->file_count; i++) {
        count += disk->names.name[i][0] != '\0';
    }
    return count;
}
