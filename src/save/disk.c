// The real disk.
#include "save/disk.h"

#include <string.h>
#include <time.h>

// A younger temporary file may belong to another copy of the game, which is saving right now.
enum { ABANDONED_AFTER_SECONDS = 3600, NANOSECONDS_A_SECOND = 1000000000 };

static bool follow(void *context, char path[KW_PATH_SIZE], kw_error *error) {
    (void)context;
    kw_path_info info;
    if (!kw_path_get_info(path, &info, error)) {
        return false;
    }
    if (info.type == KW_PATH_FOLDER || info.type == KW_PATH_OTHER) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s: is %s, and a save must be a file", path,
                            info.type == KW_PATH_FOLDER ? "a folder" : "a device or a pipe");
    }
    if (info.is_link && info.type == KW_PATH_MISSING) {
        return kw_error_set(error, KW_ERROR_IO, "%s: is a link to something that is missing", path);
    }
    char target[KW_PATH_SIZE];
    return !info.is_link ||
           (kw_path_resolve(path, target, error) && kw_path_join("", target, path, error));
}

static bool read_file(void *context, const char *path, uint64_t limit, kw_buffer *out,
                      kw_error *error) {
    (void)context;
    return kw_file_read(path, limit, out, error);
}

static bool make_folder(void *context, const char *path, kw_error *error) {
    (void)context;
    char folder[KW_PATH_SIZE];
    char parent[KW_PATH_SIZE];
    if (!kw_folder_create(path, error) || !kw_path_resolve(path, folder, error)) {
        return false;
    }
    // Any of them may be new. One that may not be opened is not ours, and is old.
    for (kw_path_parent(folder, parent); strlen(parent) < strlen(folder);
         kw_path_parent(folder, parent)) {
        kwi_folder_sync(parent, NULL);
        memcpy(folder, parent, sizeof folder);
    }
    return true;
}

static bool create_file(void *context, const char *path, const char *model, kwi_file *file,
                        kw_error *error) {
    (void)context;
    if (!kwi_file_open(path, KWI_OPEN_CREATE, file, error)) {
        return false;
    }
    kwi_file_copy_permissions(*file, model);
    return true;
}

static bool write_file(void *context, kwi_file file, const void *bytes, size_t size,
                       kw_error *error) {
    (void)context;
    return kwi_file_write(file, bytes, size, error);
}

static bool sync_file(void *context, kwi_file file, kw_error *error) {
    (void)context;
    return kwi_file_sync(file, error);
}

static bool close_file(void *context, kwi_file file, kw_error *error) {
    (void)context;
    return kwi_file_close(file, error);
}

static bool rename_file(void *context, const char *from, const char *to, bool replace,
                        kw_error *error) {
    (void)context;
    return kwi_path_rename(from, to, replace, error);
}

static bool remove_file(void *context, const char *path, kw_error *error) {
    (void)context;
    return kw_path_remove(path, error);
}

static bool sync_folder(void *context, const char *path, kw_error *error) {
    (void)context;
    return kwi_folder_sync(path, error);
}

typedef struct tidying {
    char folder[KW_PATH_SIZE];
    const char *save_name;
} tidying;

static bool is_temporary_of(const char *name, const char *save_name) {
    const size_t length = strlen(save_name);
    return kwi_name_is_temporary(name) && strncmp(name, save_name, length) == 0 &&
           strlen(name + length) == strlen(KWI_SAVE_TEMPORARY_MARK) + KWI_SAVE_TEMPORARY_DIGITS;
}

static bool remove_if_abandoned(void *context, const char *name) {
    const tidying *job = context;
    char path[KW_PATH_SIZE];
    kw_path_info info;
    if (is_temporary_of(name, job->save_name) && kw_path_join(job->folder, name, path, NULL) &&
        kw_path_get_info(path, &info, NULL) &&
        (int64_t)time(NULL) - info.modified / NANOSECONDS_A_SECOND > ABANDONED_AFTER_SECONDS) {
        kw_path_remove(path, NULL);
    }
    return true;
}

static void tidy(void *context, const char *path) {
    (void)context;
    tidying job = {.save_name = kw_path_name(path)};
    kw_path_parent(path, job.folder);
    kw_folder_list(job.folder, remove_if_abandoned, &job, NULL);
}

static void wait_for(void *context, double seconds) {
    (void)context;
    kw_time_sleep(seconds);
}

const kwi_disk kwi_real_disk = {.follow = follow,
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
