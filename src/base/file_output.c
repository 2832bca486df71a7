// A file is written under a temporary name beside its own, and renamed once it is whole.
#include "base/os.h"

#include <stdio.h>
#include <string.h>

enum { NAME_ATTEMPTS = 1000 };

typedef enum destination { TO_STANDARD_OUTPUT, TO_DEVICE, TO_TEMPORARY_FILE } destination;

struct kw_output {
    kw_output_desc desc;
    destination destination;
    kwi_file file;
    kw_error failure;
    char path[KW_PATH_SIZE];
    char temporary[KW_PATH_SIZE];
};

#define TEMPORARY_START ".kowaza-"
#define TEMPORARY_END ".tmp"

static bool is_unfinished_output(const char *name) {
    if (strncmp(name, TEMPORARY_START, strlen(TEMPORARY_START)) != 0) {
        return false;
    }
    const char *numbers = name + strlen(TEMPORARY_START);
    return strcmp(numbers + strspn(numbers, "0123456789-"), TEMPORARY_END) == 0;
}

static bool is_unfinished_save(const char *name) {
    const char *suffix = strrchr(name, '.');
    const size_t mark_size = strlen(KWI_SAVE_TEMPORARY_MARK);
    return suffix && strncmp(suffix, KWI_SAVE_TEMPORARY_MARK, mark_size) == 0 &&
           strlen(suffix + mark_size) == KWI_SAVE_TEMPORARY_DIGITS &&
           strspn(suffix + mark_size, "0123456789abcdef") == KWI_SAVE_TEMPORARY_DIGITS;
}

bool kwi_name_is_temporary(const char *name) {
    return is_unfinished_output(name) || is_unfinished_save(name);
}

// The waits double from 2 ms, which gives the other program two seconds in all.
double kwi_busy_wait_time(const kw_error *cause, int *waits) {
    enum { MOST_WAITS = 10 };
    const double first_wait = 0.002;
    if (cause->code != KW_ERROR_BUSY || *waits == MOST_WAITS) {
        return 0;
    }
    return first_wait * (1 << (*waits)++);
}

static bool create_temporary(kw_output *output, kw_error *error) {
    const kwi_open_mode mode = output->desc.secret ? KWI_OPEN_CREATE_SECRET : KWI_OPEN_CREATE;
    kw_error cause = {.code = KW_ERROR_EXISTS};
    for (int attempt = 0; attempt < NAME_ATTEMPTS && cause.code == KW_ERROR_EXISTS; attempt++) {
        char name[sizeof TEMPORARY_START "4294967295-2147483647" TEMPORARY_END];
        snprintf(name, sizeof name, TEMPORARY_START "%u-%d" TEMPORARY_END,
                 (unsigned)kwi_process_id(), attempt);
        kw_path_parent(output->path, output->temporary);
        if (kw_path_join(output->temporary, name, output->temporary, &cause) &&
            kwi_file_open(output->temporary, mode, &output->file, &cause)) {
            return true;
        }
    }
    // The temporary name would mean nothing to the user: keep only the cause after it.
    const char *last_colon = strrchr(cause.message, ':');
    return kw_error_set(error, cause.code, "%s: cannot be written%s", output->path,
                        last_colon ? last_colon : "");
}

static bool open_path(kw_output *output, const char *path, kw_error *error) {
    kw_path_info info;
    if (!kw_path_get_info(path, &info, error) || !kw_path_join("", path, output->path, error)) {
        return false;
    }
    if (info.type == KW_PATH_FOLDER) {
        return kw_error_set(error, KW_ERROR_EXISTS, "%s: is a folder", path);
    }
    if (info.type == KW_PATH_OTHER) {
        output->destination = TO_DEVICE;
        return kwi_file_open(path, KWI_OPEN_TRUNCATE, &output->file, error);
    }
    if (output->desc.keep_existing && (info.type == KW_PATH_FILE || info.is_link)) {
        return kw_error_set(error, KW_ERROR_EXISTS, "%s: already exists", path);
    }
    // Replace what a link leads to, and not the link.
    if (info.is_link && info.type == KW_PATH_FILE && !kw_path_resolve(path, output->path, error)) {
        return false;
    }
    output->destination = TO_TEMPORARY_FILE;
    if (!create_temporary(output, error)) {
        return false;
    }
    if (!output->desc.secret) {
        kwi_file_copy_permissions(output->file, output->path);
    }
    return true;
}

kw_output *kw_output_open(const kw_output_desc *desc, kw_error *error) {
    kw_output *output = KW_NEW(desc->allocator, kw_output, 1);
    if (!output) {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    output->desc = *desc;
    if (!desc->path) {
        output->file = kwi_file_standard_output();
        snprintf(output->path, sizeof output->path, "standard output");
        fflush(stdout); // what was printed before comes first
    } else if (!open_path(output, desc->path, error)) {
        kw_free(desc->allocator, output);
        return NULL;
    }
    return output;
}

static bool report(const kw_output *output, kw_error *error) {
    if (output->failure.code == KW_OK) {
        return true;
    }
    return kw_error_set(error, output->failure.code, "%s: %s", output->path,
                        output->failure.message);
}

bool kw_output_write(kw_output *output, const void *bytes, size_t size, kw_error *error) {
    if (output->failure.code == KW_OK) {
        kwi_file_write(output->file, bytes, size, &output->failure);
    }
    return report(output, error);
}

static bool close_file(kw_output *output, kw_error *error) {
    const bool must_sync = output->destination == TO_TEMPORARY_FILE && output->desc.durable;
    if (must_sync && output->failure.code == KW_OK) {
        kwi_file_sync(output->file, &output->failure);
    }
    if (output->destination != TO_STANDARD_OUTPUT) {
        kwi_file_close(output->file, output->failure.code == KW_OK ? &output->failure : NULL);
    }
    return report(output, error);
}

static bool rename_when_free(const kw_output *output, kw_error *error) {
    kw_error cause;
    int waits = 0;
    while (!kwi_path_rename(output->temporary, output->path, !output->desc.keep_existing, &cause)) {
        const double seconds = kwi_busy_wait_time(&cause, &waits);
        if (seconds == 0) {
            return kw_error_set(error, cause.code, "%s", cause.message);
        }
        kw_time_sleep(seconds);
    }
    return true;
}

static bool take_name(const kw_output *output, kw_error *error) {
    if (!rename_when_free(output, error)) {
        return false;
    }
    char folder[KW_PATH_SIZE];
    kw_path_parent(output->path, folder);
    return !output->desc.durable || kwi_folder_sync(folder, error);
}

bool kw_output_commit(kw_output *output, kw_error *error) {
    bool ok = close_file(output, error);
    if (output->destination == TO_TEMPORARY_FILE) {
        ok = ok && take_name(output, error);
        if (!ok) {
            kw_path_remove(output->temporary, NULL);
        }
    }
    kw_free(output->desc.allocator, output);
    return ok;
}

void kw_output_discard(kw_output *output) {
    if (output) {
        kw_error_set(&output->failure, KW_ERROR_IO, "discarded");
        kw_output_commit(output, NULL);
    }
}

bool kw_file_write(const char *path, const void *bytes, size_t size, kw_error *error) {
    kw_output *output = kw_output_open(&(kw_output_desc){.path = path}, error);
    if (!output) {
        return false;
    }
    kw_output_write(output, bytes, size, NULL);
    return kw_output_commit(output, error);
}
