// Files, paths and folders.
#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

enum { NANOSECONDS = 1000000000, LARGEST_TRANSFER = 1 << 30 };

// Reports errno, after `path` if there is one.
static bool fail(const char *path, kw_error *error) {
    const int cause = errno;
    kw_error_code code = KW_ERROR_IO;
    if (cause == ENOENT || cause == ENOTDIR) {
        code = KW_ERROR_NOT_FOUND;
    } else if (cause == EEXIST) {
        code = KW_ERROR_EXISTS;
    }
    kw_error_set(error, code, "%s", strerror(cause));
    return path ? kw_error_prefix(error, "%s", path) : false;
}

// Files

bool kwi_file_open(const char *path, kwi_open_mode mode, kwi_file *file, kw_error *error) {
    static const int flags[] = {
        [KWI_OPEN_READ] = O_RDONLY,
        [KWI_OPEN_CREATE] = O_WRONLY | O_CREAT | O_EXCL,
        [KWI_OPEN_CREATE_SECRET] = O_WRONLY | O_CREAT | O_EXCL,
        [KWI_OPEN_TRUNCATE] = O_WRONLY | O_CREAT | O_TRUNC,
        [KWI_OPEN_APPEND] = O_WRONLY | O_APPEND,
    };
    const mode_t permissions = mode == KWI_OPEN_CREATE_SECRET ? 0600 : 0666;
    const int descriptor = open(path, flags[mode] | O_CLOEXEC, permissions);
    if (descriptor < 0) {
        return fail(path, error);
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISDIR(status.st_mode)) {
        close(descriptor);
        return kw_error_set(error, KW_ERROR_IO, "%s: is a folder", path);
    }
    file->handle = descriptor;
    return true;
}

bool kwi_file_close(kwi_file file, kw_error *error) {
    return close((int)file.handle) == 0 || fail(NULL, error);
}

kwi_file kwi_file_standard_input(void) {
    return (kwi_file){STDIN_FILENO};
}

kwi_file kwi_file_standard_output(void) {
    return (kwi_file){STDOUT_FILENO};
}

bool kwi_file_size(kwi_file file, uint64_t *size, kw_error *error) {
    struct stat status;
    if (fstat((int)file.handle, &status) != 0) {
        return fail(NULL, error);
    }
    *size = S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return true;
}

static size_t next_transfer(size_t remaining) {
    return remaining < LARGEST_TRANSFER ? remaining : LARGEST_TRANSFER;
}

// Whether a read or write that has just failed is worth making again. Another program may hand us a
// pipe that is set not to block, and then this waits until the pipe is ready for `event`.
static bool can_try_again(int descriptor, short event) {
    if (errno == EAGAIN || errno == EWOULDBLOCK) {
        return poll(&(struct pollfd){.fd = descriptor, .events = event}, 1, -1) >= 0 ||
               errno == EINTR;
    }
    return errno == EINTR;
}

// From the file's own position when `offset` is NULL.
static bool read_fully(kwi_file file, const uint64_t *offset, uint8_t *bytes, size_t size,
                       size_t *got, kw_error *error) {
    const int descriptor = (int)file.handle;
    *got = 0;
    while (*got < size) {
        const size_t wanted = next_transfer(size - *got);
        const ssize_t count = offset
                                  ? pread(descriptor, bytes + *got, wanted, (off_t)(*offset + *got))
                                  : read(descriptor, bytes + *got, wanted);
        if (count == 0) {
            break;
        }
        if (count > 0) {
            *got += (size_t)count;
        } else if (!can_try_again(descriptor, POLLIN)) {
            return fail(NULL, error);
        }
    }
    return true;
}

bool kwi_file_read(kwi_file file, void *bytes, size_t size, size_t *got, kw_error *error) {
    return read_fully(file, NULL, bytes, size, got, error);
}

bool kwi_file_read_at(kwi_file file, uint64_t offset, void *bytes, size_t size, size_t *got,
                      kw_error *error) {
    return read_fully(file, &offset, bytes, size, got, error);
}

bool kwi_file_write(kwi_file file, const void *bytes, size_t size, kw_error *error) {
    size_t done = 0;
    while (done < size) {
        const ssize_t count =
            write((int)file.handle, (const uint8_t *)bytes + done, next_transfer(size - done));
        if (count >= 0) {
            done += (size_t)count;
        } else if (!can_try_again((int)file.handle, POLLOUT)) {
            return fail(NULL, error);
        }
    }
    return true;
}

bool kwi_file_sync(kwi_file file, kw_error *error) {
#ifdef F_FULLFSYNC
    // On macOS fsync stops at the drive's cache.
    if (fcntl((int)file.handle, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync((int)file.handle) == 0 || fail(NULL, error);
}

void kwi_file_copy_permissions(kwi_file file, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        fchmod((int)file.handle, status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
}

// Paths and folders

// Dates that 64 bits of nanoseconds cannot hold, such as those after 2262, are clamped.
static int64_t nanoseconds_since_1970(struct timespec date) {
    const int64_t most = INT64_MAX / NANOSECONDS - 1;
    const int64_t seconds = date.tv_sec > most ? most : date.tv_sec;
    return (seconds < -most ? -most : seconds) * NANOSECONDS + date.tv_nsec;
}

bool kw_path_get_info(const char *path, kw_path_info *info, kw_error *error) {
    *info = (kw_path_info){.type = KW_PATH_MISSING};
    struct stat status;
    int result = lstat(path, &status);
    if (result == 0 && S_ISLNK(status.st_mode)) {
        info->is_link = true;
        result = stat(path, &status);
    }
    if (result != 0) {
        return errno == ENOENT || errno == ENOTDIR || fail(path, error);
    }
    if (S_ISREG(status.st_mode)) {
        info->type = KW_PATH_FILE;
        info->size = (uint64_t)status.st_size;
    } else {
        info->type = S_ISDIR(status.st_mode) ? KW_PATH_FOLDER : KW_PATH_OTHER;
    }
    info->modified = nanoseconds_since_1970(status.st_mtim);
    return true;
}

bool kw_path_remove(const char *path, kw_error *error) {
    return remove(path) == 0 || fail(path, error);
}

bool kwi_path_rename(const char *from, const char *to, bool replace, kw_error *error) {
    if (!replace) {
        // A link fails if the name is taken. A file system without links gets a look first.
        if (link(from, to) == 0) {
            return kw_path_remove(from, error);
        }
        struct stat status;
        if (lstat(to, &status) == 0) {
            return kw_error_set(error, KW_ERROR_EXISTS, "%s: already exists", to);
        }
    }
    return rename(from, to) == 0 || fail(to, error);
}

bool kw_path_resolve(const char *path, char out[KW_PATH_SIZE], kw_error *error) {
    char resolved[KW_PATH_SIZE];
    return realpath(path, resolved) ? kw_path_join("", resolved, out, error) : fail(path, error);
}

uint64_t kwi_path_identity(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    // Unlike the date of modification, the date of change cannot be set back.
    const uint64_t changed =
        (uint64_t)status.st_ctim.tv_sec * NANOSECONDS + (uint64_t)status.st_ctim.tv_nsec;
    return changed ^ ((uint64_t)status.st_ino << 32);
}

bool kwi_folder_make(const char *path, kw_error *error) {
    return mkdir(path, 0777) == 0 || fail(path, error);
}

bool kw_folder_list(const char *path, bool (*visit)(void *context, const char *name), void *context,
                    kw_error *error) {
    DIR *folder = opendir(path);
    if (!folder) {
        return fail(path, error);
    }
    bool ok = true;
    while (ok) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (!entry) {
            ok = errno == 0 || fail(path, error);
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            ok = visit(context, entry->d_name);
        }
    }
    closedir(folder);
    return ok;
}

bool kwi_folder_sync(const char *path, kw_error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(path, error);
    }
    // EINVAL comes from file systems that have nothing to sync for a folder.
    const bool ok = fsync(descriptor) == 0 || errno == EINVAL || fail(path, error);
    close(descriptor);
    return ok;
}

bool kwi_folder_of_user_data(char out[KW_PATH_SIZE], kw_error *error) {
#ifdef __APPLE__
    const char *below_home = "Library/Application Support";
#else
    const char *below_home = ".local/share";
#endif
    const char *chosen = getenv("XDG_DATA_HOME");
    if (chosen && chosen[0] == '/') {
        return kw_path_join("", chosen, out, error);
    }
    const char *home = getenv("HOME");
    if (!home || home[0] == '\0') {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "no folder for the user's data: set HOME or XDG_DATA_HOME");
    }
    return kw_path_join(home, below_home, out, error);
}
