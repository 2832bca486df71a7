// What the library asks of the operating system. The files *_posix.c or *_windows.c give it.
// Names with the kwi_ prefix are private. They are exported only for Kowaza's other libraries.
#ifndef KOWAZA_BASE_OS_H
#define KOWAZA_BASE_OS_H

#include <kowaza/system.h>

// An open file. Errors from the calls that take one give the cause; the caller adds the path.
typedef struct kwi_file {
    intptr_t handle;
} kwi_file;

typedef enum kwi_open_mode {
    KWI_OPEN_READ,          // a folder is refused
    KWI_OPEN_CREATE,        // to write; KW_ERROR_EXISTS if the name is taken, even by a link
    KWI_OPEN_CREATE_SECRET, // likewise, and readable by this user alone
    KWI_OPEN_TRUNCATE,      // to write; created or emptied
    KWI_OPEN_APPEND,        // to write at the end of a file that exists
} kwi_open_mode;

KW_API bool kwi_file_open(const char *path, kwi_open_mode mode, kwi_file *file, kw_error *error);
KW_API bool kwi_file_close(kwi_file file, kw_error *error);
KW_API kwi_file kwi_file_standard_input(void);
KW_API kwi_file kwi_file_standard_output(void);

// 0 for a pipe or a device.
KW_API bool kwi_file_size(kwi_file file, uint64_t *size, kw_error *error);

// Both give fewer than `size` bytes only at the end of the file. Threads may share read_at.
KW_API bool kwi_file_read(kwi_file file, void *bytes, size_t size, size_t *got, kw_error *error);
KW_API bool kwi_file_read_at(kwi_file file, uint64_t offset, void *bytes, size_t size, size_t *got,
                             kw_error *error);
KW_API bool kwi_file_write(kwi_file file, const void *bytes, size_t size, kw_error *error);
KW_API bool kwi_file_sync(kwi_file file, kw_error *error);

// Gives `file` the permissions of `path`, if that exists. Best effort.
KW_API void kwi_file_copy_permissions(kwi_file file, const char *path);

// Atomic. KW_ERROR_BUSY when another program holds either file (Windows).
KW_API bool kwi_path_rename(const char *from, const char *to, bool replace, kw_error *error);

// On Windows a virus scanner or an indexer often holds a file for a moment. After a failed call,
// this gives the seconds to wait before making it again, or 0 to give up. `waits` starts at 0.
KW_API double kwi_busy_wait_time(const kw_error *cause, int *waits);

// A save's temporary file has the save's path, this mark, and random hexadecimal digits.
#define KWI_SAVE_TEMPORARY_MARK ".partial-"
enum { KWI_SAVE_TEMPORARY_DIGITS = 16 };

// Whether a file of this name is an output or a save that is not whole yet. A program that is
// killed leaves such a file behind.
KW_API bool kwi_name_is_temporary(const char *name);

// A number that changes when another file takes this name, even one of the same size and date.
// Best effort: 0 where the system cannot tell.
KW_API uint64_t kwi_path_identity(const char *path);

// One level only. KW_ERROR_EXISTS if the name is taken.
KW_API bool kwi_folder_make(const char *path, kw_error *error);

// Makes the names in a folder survive a power cut.
KW_API bool kwi_folder_sync(const char *path, kw_error *error);

// Where programs keep this user's data. It may not exist yet.
KW_API bool kwi_folder_of_user_data(char out[KW_PATH_SIZE], kw_error *error);

KW_API uint32_t kwi_process_id(void);

// An environment variable in UTF-8, which neither getenv nor SDL_getenv gives on Windows. False
// when it is not set, is empty, or is too long.
KW_API bool kwi_process_variable(const char *name, char out[KW_PATH_SIZE]);

// An older encoding of text, as each kind of system calls it.
typedef struct kwi_code_page {
    const char *name; // for iconv
    uint32_t number;  // for Windows
} kwi_code_page;

KW_API bool kwi_code_page_is_installed(const kwi_code_page *page);

// Appends a name or a path as UTF-8. False, with nothing appended, when it is not in that encoding.
KW_API bool kwi_code_page_decode(const kwi_code_page *page, const char *text, kw_buffer *out);

// Asks for huge pages under a large block that has not been touched yet. Best effort.
KW_API void kwi_memory_prefer_huge_pages(void *block, size_t size);

// Room for the system's own types, so that its headers stay out of this one.
enum { KWI_SYNC_WORDS = 8 };

typedef struct kwi_mutex {
    uint64_t storage[KWI_SYNC_WORDS];
} kwi_mutex;

typedef struct kwi_condition {
    uint64_t storage[KWI_SYNC_WORDS];
} kwi_condition;

// It must stay put from start to join.
typedef struct kwi_thread {
    void (*run)(void *context);
    void *context;
    uint64_t storage[2];
} kwi_thread;

KW_API void kwi_mutex_init(kwi_mutex *mutex);
KW_API void kwi_mutex_destroy(kwi_mutex *mutex);
KW_API void kwi_mutex_lock(kwi_mutex *mutex);
KW_API void kwi_mutex_unlock(kwi_mutex *mutex);

KW_API void kwi_condition_init(kwi_condition *condition);
KW_API void kwi_condition_destroy(kwi_condition *condition);
KW_API void kwi_condition_wait(kwi_condition *condition, kwi_mutex *mutex);
KW_API void kwi_condition_wake_all(kwi_condition *condition);

// False when the system has no thread to give: do the work on the calling one.
KW_API bool kwi_thread_start(kwi_thread *thread, void (*run)(void *context), void *context);
KW_API void kwi_thread_join(kwi_thread *thread);

#endif
