// The order of steps that keeps a save safe.
//
// Both the save and its backup are only ever replaced by renaming a synced file over them. The
// backup is a copy, not the old save renamed, so there is no moment without a save.
#include "save/disk.h"

#include "pack/crypto/crypto.h"
#include "save/format.h"

#include <sodium.h>

#include <stdio.h>
#include <string.h>

enum { MOST_SET_ASIDE = 10000, SUFFIX_CAPACITY = 32 };

typedef struct save_job {
    const kwi_disk *disk;
    const kw_save_desc *desc;
    char path[KW_PATH_SIZE];
    char backup[KW_PATH_SIZE];
    char folder[KW_PATH_SIZE];
    kw_error error;
} save_job;

// What a file turned out to be. FAILED says nothing about the file: the system let us down.
typedef enum finding { VALID, MISSING, UNREADABLE, FAILED } finding;

static kwi_save_bytes bytes_of(const void *data, size_t size) {
    return (kwi_save_bytes){size > 0 ? data : (const void *)"", size};
}

static void report(const save_job *job, const kw_error *problem) {
    if (job->desc->report) {
        job->desc->report(job->desc->report_context, problem);
    } else {
        fprintf(stderr, "kowaza: %s\n", problem->message);
    }
}

static bool add_suffix(save_job *job, char out[KW_PATH_SIZE], const char *suffix) {
    return snprintf(out, KW_PATH_SIZE, "%s%s", job->path, suffix) < KW_PATH_SIZE ||
           kw_error_set(&job->error, KW_ERROR_LIMIT, "%s: the path is too long", job->path);
}

static bool locate(save_job *job) {
    if (!kw_save_path(job->desc, job->path, &job->error) ||
        !job->disk->follow(job->disk->context, job->path, &job->error)) {
        return false;
    }
    kw_path_parent(job->path, job->folder);
    return add_suffix(job, job->backup, ".bak");
}

static bool prepare_key(save_job *job) {
    return job->desc->key ? kwi_crypto_start(&job->error)
                          : kw_error_set(&job->error, KW_ERROR_KEY, "a save needs a key");
}

static bool finish(const save_job *job, bool ok, kw_error *error) {
    if (!ok && error) {
        *error = job->error;
    }
    return ok;
}

// After a failed call: waits and returns true if it is worth making again.
static bool should_retry(const save_job *job, int *waits) {
    const double seconds = kwi_busy_wait_time(&job->error, waits);
    if (seconds > 0) {
        job->disk->wait(job->disk->context, seconds);
    }
    return seconds > 0;
}

static bool rename_file(save_job *job, const char *from, const char *to, bool replace) {
    for (int waits = 0; !job->disk->rename(job->disk->context, from, to, replace, &job->error);) {
        if (!should_retry(job, &waits)) {
            return false;
        }
    }
    return true;
}

static bool read_file(save_job *job, const char *path, kw_buffer *file) {
    const kwi_disk *disk = job->disk;
    for (int waits = 0;
         !disk->read(disk->context, path, KWI_SAVE_MAX_FILE_SIZE, file, &job->error);) {
        if (!should_retry(job, &waits)) {
            return false;
        }
    }
    return true;
}

static bool sync_folder(save_job *job) {
    return job->disk->sync_folder(job->disk->context, job->folder, &job->error);
}

// --- Reading ---

static finding open_file(save_job *job, const char *path, kw_buffer *file, kw_buffer *payload) {
    if (read_file(job, path, file)) {
        if (kwi_save_decode(bytes_of(file->data, file->size), job->desc->key, payload,
                            &job->error)) {
            return VALID;
        }
    } else if (job->error.code == KW_ERROR_LIMIT) {
        kwi_save_damaged("it is larger than any save", &job->error);
    } else {
        return job->error.code == KW_ERROR_NOT_FOUND ? MISSING : FAILED;
    }
    kw_error_prefix(&job->error, "%s", path);
    return job->error.code == KW_ERROR_MEMORY ? FAILED : UNREADABLE;
}

static finding read_payload(save_job *job, const char *path, kw_buffer *payload) {
    kw_buffer file = {.allocator = job->desc->allocator};
    const finding found = open_file(job, path, &file, payload);
    kw_buffer_free(&file);
    return found;
}

// When the system fails the backup is left alone: it would pass off an old save as the newest.
static bool read_save(save_job *job, kw_buffer *out, bool *restored) {
    const finding save = read_payload(job, job->path, out);
    if (save == VALID || save == FAILED) {
        return save == VALID;
    }
    kw_error cause = job->error;
    if (save == MISSING) {
        kw_error_set(&cause, KW_ERROR_NOT_FOUND, "%s: there is no save", job->path);
    }
    const finding backup = read_payload(job, job->backup, out);
    if (backup == VALID) {
        kw_error notice;
        kw_error_set(&notice, cause.code, "%s; restored from the backup", cause.message);
        report(job, &notice);
        *restored = true;
    } else if (backup == MISSING || (backup == UNREADABLE && save == UNREADABLE)) {
        job->error = cause;
    }
    return backup == VALID;
}

bool kwi_save_read(const kwi_disk *disk, const kw_save_desc *desc, kw_buffer *out, bool *restored,
                   kw_error *error) {
    save_job job = {.disk = disk, .desc = desc};
    bool from_backup = false;
    const bool ok = locate(&job) && prepare_key(&job) && read_save(&job, out, &from_backup);
    if (restored) {
        *restored = from_backup;
    }
    return finish(&job, ok, error);
}

// --- Writing ---

// Moves an unreadable file to the first free name, and says so.
static bool set_aside(save_job *job, const char *path, const kw_error *cause) {
    for (int number = 1; number <= MOST_SET_ASIDE; number++) {
        char suffix[SUFFIX_CAPACITY];
        char aside[KW_PATH_SIZE];
        snprintf(suffix, sizeof suffix, ".unreadable-%d", number);
        if (add_suffix(job, aside, suffix) && rename_file(job, path, aside, false)) {
            kw_error notice;
            kw_error_set(&notice, cause->code, "%s; kept as %s", cause->message,
                         kw_path_name(aside));
            report(job, &notice);
            return sync_folder(job); // or the next rename could reach the disk first
        }
        if (job->error.code != KW_ERROR_EXISTS) {
            break;
        }
    }
    return false;
}

static bool fill_and_close(save_job *job, kwi_file file, const kw_buffer *bytes) {
    const kwi_disk *disk = job->disk;
    kw_error ignored;
    const bool written = disk->write(disk->context, file, bytes->data, bytes->size, &job->error) &&
                         disk->sync(disk->context, file, &job->error);
    return disk->close(disk->context, file, written ? &job->error : &ignored) && written;
}

static bool name_temporary(save_job *job, char out[KW_PATH_SIZE]) {
    uint8_t random[KWI_SAVE_TEMPORARY_DIGITS / 2];
    char suffix[SUFFIX_CAPACITY] = KWI_SAVE_TEMPORARY_MARK;
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(suffix + strlen(suffix), sizeof suffix - strlen(suffix), random, sizeof random);
    return add_suffix(job, out, suffix);
}

// `unreadable` is why the file now at `path` must be kept, or NULL.
static bool replace_file(save_job *job, const char *path, const kw_buffer *bytes,
                         const kw_error *unreadable) {
    const kwi_disk *disk = job->disk;
    char temporary[KW_PATH_SIZE];
    kwi_file file;
    if (!name_temporary(job, temporary) ||
        !disk->create(disk->context, temporary, job->path, &file, &job->error)) {
        return kw_error_prefix(&job->error, "%s cannot be written", path);
    }
    if (fill_and_close(job, file, bytes) && (!unreadable || set_aside(job, path, unreadable)) &&
        rename_file(job, temporary, path, true)) {
        return true;
    }
    kw_error ignored;
    disk->remove(disk->context, temporary, &ignored);
    return kw_error_prefix(&job->error, "%s cannot be written", path);
}

static finding examine(save_job *job, const char *path, kw_buffer *file) {
    kw_buffer payload = {.allocator = job->desc->allocator};
    const finding found = open_file(job, path, file, &payload);
    kw_buffer_free(&payload);
    return found;
}

static bool write_backup(save_job *job, const kw_buffer *old_save) {
    kw_buffer old_backup = {.allocator = job->desc->allocator};
    const finding found = examine(job, job->backup, &old_backup);
    kw_buffer_free(&old_backup);
    const kw_error cause = job->error;
    return found != FAILED &&
           replace_file(job, job->backup, old_save, found == UNREADABLE ? &cause : NULL);
}

static bool write_save(save_job *job, const kw_buffer *new_save) {
    const kwi_disk *disk = job->disk;
    kw_buffer old_save = {.allocator = job->desc->allocator};
    const finding found = examine(job, job->path, &old_save);
    const kw_error cause = job->error;
    bool ready = found != FAILED;
    if (found == MISSING) {
        ready = disk->make_folder(disk->context, job->folder, &job->error);
    } else if (found == VALID) {
        ready = write_backup(job, &old_save);
    }
    kw_buffer_free(&old_save);
    return ready && replace_file(job, job->path, new_save, found == UNREADABLE ? &cause : NULL) &&
           sync_folder(job);
}

static bool encode(save_job *job, kwi_save_bytes payload, kw_buffer *out) {
    return kwi_save_encode(payload, job->desc->key, job->desc->readable, out, &job->error) ||
           kw_error_prefix(&job->error, "%s", job->path);
}

bool kwi_save_write(const kwi_disk *disk, const kw_save_desc *desc, const void *payload,
                    size_t size, kw_error *error) {
    KW_ASSERT(payload || size == 0, "a save's payload is NULL");
    save_job job = {.disk = disk, .desc = desc};
    kw_buffer file = {.allocator = desc->allocator};
    const bool ok = locate(&job) && prepare_key(&job) &&
                    encode(&job, bytes_of(payload, size), &file) && write_save(&job, &file);
    kw_buffer_free(&file);
    if (ok) {
        disk->tidy(disk->context, job.path);
    }
    return finish(&job, ok, error);
}

// --- Removing ---

static bool remove_file(save_job *job, const char *path) {
    for (int waits = 0; !job->disk->remove(job->disk->context, path, &job->error);) {
        if (!should_retry(job, &waits)) {
            return job->error.code == KW_ERROR_NOT_FOUND;
        }
    }
    return sync_folder(job);
}

// The backup goes first, or a crash between the two would bring an older save back.
bool kwi_save_remove(const kwi_disk *disk, const kw_save_desc *desc, kw_error *error) {
    save_job job = {.disk = disk, .desc = desc};
    const bool ok = locate(&job) && remove_file(&job, job.backup) && remove_file(&job, job.path);
    return finish(&job, ok, error);
}

bool kw_save_write(const kw_save_desc *desc, const void *payload, size_t size, kw_error *error) {
    return kwi_save_write(&kwi_real_disk, desc, payload, size, error);
}

bool kw_save_read(const kw_save_desc *desc, kw_buffer *out, bool *restored, kw_error *error) {
    return kwi_save_read(&kwi_real_disk, desc, out, restored, error);
}

bool kw_save_remove(const kw_save_desc *desc, kw_error *error) {
    return kwi_save_remove(&kwi_real_disk, desc, error);
}
