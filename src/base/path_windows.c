// Paths and folders.
#include "base/os_windows.h"

#include <string.h>

enum { NANOSECONDS_A_TICK = 100 };

// Opens a file or a folder only to ask about it, which is in no other program's way.
static HANDLE open_to_ask(const kwi_wide_path *path, DWORD flags) {
    return CreateFileW(path->text, FILE_READ_ATTRIBUTES, KWI_SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

// A symbolic link or a junction. Other reparse points, such as OneDrive's, are plain files.
static bool is_link(const kwi_wide_path *path) {
    if (!kwi_win_has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    HANDLE handle = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
    if (handle == INVALID_HANDLE_VALUE) {
        return false;
    }
    FILE_ATTRIBUTE_TAG_INFO tag;
    const bool ok = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag);
    CloseHandle(handle);
    return ok && IsReparseTagNameSurrogate(tag.ReparseTag);
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

// Dates that 64 bits of nanoseconds cannot hold, such as the 1601 of an unset one, are clamped.
static int64_t nanoseconds_since_1970(FILETIME date) {
    const int64_t seconds_from_1601_to_1970 = INT64_C(11644473600);
    const int64_t most = INT64_MAX / NANOSECONDS_A_TICK;
    const int64_t ticks = (int64_t)join_halves(date.dwHighDateTime, date.dwLowDateTime) -
                          seconds_from_1601_to_1970 * KWI_TICKS_A_SECOND;
    return max(-most, min(ticks, most)) * NANOSECONDS_A_TICK;
}

bool kw_path_get_info(const char *path, kw_path_info *info, kw_error *error) {
    *info = (kw_path_info){.type = KW_PATH_MISSING};
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, error)) {
        return path[0] == '\0';
    }
    // NUL, CON or a pipe. To open a pipe would use up its connection.
    if (kwi_win_is_device(&wide)) {
        info->type = KW_PATH_OTHER;
        return true;
    }
    info->is_link = is_link(&wide);
    HANDLE handle = open_to_ask(&wide, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD cause = GetLastError();
        return kwi_win_is_missing(cause) || cause == ERROR_INVALID_NAME ||
               kwi_win_fail(path, error);
    }
    BY_HANDLE_FILE_INFORMATION facts;
    const bool ok = GetFileInformationByHandle(handle, &facts) || kwi_win_fail(path, error);
    CloseHandle(handle);
    if (ok) {
        const bool is_folder = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
        info->type = is_folder ? KW_PATH_FOLDER : KW_PATH_FILE;
        info->size = is_folder ? 0 : join_halves(facts.nFileSizeHigh, facts.nFileSizeLow);
        info->modified = nanoseconds_since_1970(facts.ftLastWriteTime);
    }
    return ok;
}

bool kw_path_remove(const char *path, kw_error *error) {
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, error)) {
        return false;
    }
    const bool is_folder = kwi_win_has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
    return (is_folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text)) ||
           kwi_win_fail(path, error);
}

bool kwi_path_rename(const char *from, const char *to, bool replace, kw_error *error) {
    kwi_wide_path source;
    kwi_wide_path target;
    if (!kwi_win_widen(&source, from, error) || !kwi_win_widen(&target, to, error)) {
        return false;
    }
    const DWORD flags = MOVEFILE_WRITE_THROUGH | (replace ? MOVEFILE_REPLACE_EXISTING : 0);
    if (MoveFileExW(source.text, target.text, flags)) {
        return true;
    }
    const DWORD cause = GetLastError();
    if (cause == ERROR_ALREADY_EXISTS || cause == ERROR_FILE_EXISTS) {
        return kw_error_set(error, KW_ERROR_EXISTS, "%s: already exists", to);
    }
    // An open target is refused in the same words as one that can never be replaced.
    const bool is_held =
        cause == ERROR_ACCESS_DENIED && kwi_win_has_attribute(&target, MAXDWORD) &&
        !kwi_win_has_attribute(&target, FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY);
    return kwi_win_fail_with(is_held ? ERROR_SHARING_VIOLATION : cause, to, error);
}

bool kw_path_resolve(const char *path, char out[KW_PATH_SIZE], kw_error *error) {
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, error)) {
        return false;
    }
    HANDLE handle = open_to_ask(&wide, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return kwi_win_fail(path, error);
    }
    kwi_wide_path resolved;
    const DWORD length = GetFinalPathNameByHandleW(handle, resolved.text, KW_PATH_SIZE, 0);
    CloseHandle(handle);
    if (length >= KW_PATH_SIZE) {
        return kwi_win_fail_with(ERROR_FILENAME_EXCED_RANGE, path, error);
    }
    // Some RAM disks and shared folders cannot say. They have no links either.
    if (length == 0 && is_link(&wide)) {
        return kwi_win_fail_with(ERROR_CANT_RESOLVE_FILENAME, path, error);
    }
    return kwi_win_narrow(out, length > 0 ? resolved.text : wide.text) || kwi_win_fail(path, error);
}

uint64_t kwi_path_identity(const char *path) {
    kwi_wide_path wide;
    HANDLE handle = kwi_win_widen(&wide, path, NULL) ? open_to_ask(&wide, 0) : INVALID_HANDLE_VALUE;
    if (handle == INVALID_HANDLE_VALUE) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION facts;
    FILE_BASIC_INFO dates;
    const bool ok = GetFileInformationByHandle(handle, &facts) &&
                    GetFileInformationByHandleEx(handle, FileBasicInfo, &dates, sizeof dates);
    CloseHandle(handle);
    if (!ok) {
        return 0;
    }
    // The halves are swapped, so that what varies in the index misses what varies in the date.
    return (uint64_t)dates.ChangeTime.QuadPart ^
           join_halves(facts.nFileIndexLow, facts.nFileIndexHigh);
}

bool kwi_folder_make(const char *path, kw_error *error) {
    kwi_wide_path wide;
    return kwi_win_widen(&wide, path, error) &&
           (CreateDirectoryW(wide.text, NULL) || kwi_win_fail(path, error));
}

// Never inlined: listings nest hundreds deep, and each would keep these paths on a 1 MB stack.
static DECLSPEC_NOINLINE bool find_first(const char *path, HANDLE *search, WIN32_FIND_DATAW *entry,
                                         kw_error *error) {
    char pattern[KW_PATH_SIZE];
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, error)) {
        return false;
    }
    const bool is_folder = kwi_win_has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
    if (!kw_path_join(path, "*", pattern, error) || !kwi_win_widen(&wide, pattern, error)) {
        return false;
    }
    *search = FindFirstFileW(wide.text, entry);
    // The root of an empty drive has not even a ".".
    return *search != INVALID_HANDLE_VALUE ||
           (is_folder && GetLastError() == ERROR_FILE_NOT_FOUND) || kwi_win_fail(path, error);
}

bool kw_folder_list(const char *path, bool (*visit)(void *context, const char *name), void *context,
                    kw_error *error) {
    enum { MOST_BYTES_A_UNIT = 3 };
    HANDLE search = INVALID_HANDLE_VALUE;
    WIN32_FIND_DATAW entry;
    bool ok = find_first(path, &search, &entry, error);
    if (search == INVALID_HANDLE_VALUE) {
        return ok;
    }
    do {
        char name[MAX_PATH * MOST_BYTES_A_UNIT];
        ok = kwi_win_to_utf8(name, sizeof name, entry.cFileName) || kwi_win_fail(path, error);
        if (ok && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            ok = visit(context, name);
        }
    } while (ok && FindNextFileW(search, &entry));
    ok = ok && (GetLastError() == ERROR_NO_MORE_FILES || kwi_win_fail(path, error));
    FindClose(search);
    return ok;
}

// Windows documents no way to sync a folder. Each rename is written through instead.
bool kwi_folder_sync(const char *path, kw_error *error) {
    kwi_wide_path wide;
    return kwi_win_widen(&wide, path, error) &&
           (GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES || kwi_win_fail(path, error));
}

static bool get_absolute_path(const wchar_t *variable, char out[KW_PATH_SIZE]) {
    wchar_t value[KW_PATH_SIZE];
    const DWORD length = GetEnvironmentVariableW(variable, value, KW_PATH_SIZE);
    return length > 0 && length < KW_PATH_SIZE && kwi_win_narrow(out, value) &&
           (out[0] == '/' || out[1] == ':');
}

bool kwi_folder_of_user_data(char out[KW_PATH_SIZE], kw_error *error) {
    return get_absolute_path(L"XDG_DATA_HOME", out) || get_absolute_path(L"APPDATA", out) ||
           kw_error_set(error, KW_ERROR_NOT_FOUND,
                        "no folder for the user's data: set APPDATA or XDG_DATA_HOME");
}
