// Errors and paths, between the form that Windows uses and ours.
#include "base/os_windows.h"

#include <errno.h>
#include <string.h>
#include <wchar.h>

bool kwi_win_to_utf8(char *out, int size, const wchar_t *wide) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, size, NULL, NULL) > 0;
}

bool kwi_win_is_missing(DWORD cause) {
    return cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND ||
           cause == ERROR_DIRECTORY || cause == ERROR_INVALID_DRIVE || cause == ERROR_BAD_NETPATH ||
           cause == ERROR_BAD_NET_NAME || cause == ERROR_DELETE_PENDING;
}

static void set_system_message(DWORD cause, kw_error *error) {
    wchar_t wide[KW_ERROR_MESSAGE_SIZE];
    char text[KW_ERROR_MESSAGE_SIZE];
    const DWORD flags =
        FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
    DWORD length = FormatMessageW(flags, NULL, cause, 0, wide, KW_COUNT(wide), NULL);
    while (length > 0 && wcschr(L". \r\n", wide[length - 1])) {
        wide[--length] = L'\0';
    }
    if (length > 0 && kwi_win_to_utf8(text, sizeof text, wide)) {
        kw_error_set(error, KW_ERROR_IO, "%s", text);
    } else {
        kw_error_set(error, KW_ERROR_IO, "Windows error %u", (unsigned)cause);
    }
}

bool kwi_win_fail(const char *path, kw_error *error) {
    const DWORD cause = GetLastError();
    if (kwi_win_is_missing(cause)) {
        kw_error_set(error, KW_ERROR_NOT_FOUND, "%s", strerror(ENOENT));
    } else if (cause == ERROR_FILE_EXISTS || cause == ERROR_ALREADY_EXISTS) {
        kw_error_set(error, KW_ERROR_EXISTS, "%s", strerror(EEXIST));
    } else if (cause == ERROR_SHARING_VIOLATION || cause == ERROR_LOCK_VIOLATION ||
               cause == ERROR_USER_MAPPED_FILE) {
        kw_error_set(error, KW_ERROR_BUSY, "is in use by another program");
    } else if (cause == ERROR_NO_UNICODE_TRANSLATION) {
        kw_error_set(error, KW_ERROR_INVALID, "the path is not UTF-8");
    } else if (cause == ERROR_INVALID_NAME) {
        kw_error_set(error, KW_ERROR_INVALID, "Windows does not allow this name");
    } else if (cause == ERROR_FILENAME_EXCED_RANGE || cause == ERROR_INSUFFICIENT_BUFFER) {
        kw_error_set(error, KW_ERROR_LIMIT, "the path is too long");
    } else {
        set_system_message(cause, error);
    }
    return path ? kw_error_prefix(error, "%s", path) : false;
}

bool kwi_win_fail_with(DWORD cause, const char *path, kw_error *error) {
    SetLastError(cause);
    return kwi_win_fail(path, error);
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define SHARE_PREFIX L"\\\\"
#define DEVICE_PREFIX L"\\\\.\\"

static void replace_prefix(wchar_t *text, const wchar_t *old, const wchar_t *fresh) {
    const wchar_t *rest = text + wcslen(old);
    wmemmove(text + wcslen(fresh), rest, wcslen(rest) + 1);
    wmemcpy(text, fresh, wcslen(fresh));
}

bool kwi_win_widen(kwi_wide_path *out, const char *path, kw_error *error) {
    enum { LONGEST_PLAIN = MAX_PATH - sizeof "FILENAME.EXT" }; // the limit for a new folder
    wchar_t given[KW_PATH_SIZE];
    if (path[0] == '\0') {
        return kwi_win_fail_with(ERROR_PATH_NOT_FOUND, path, error);
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, KW_PATH_SIZE)) {
        return kwi_win_fail(path, error);
    }
    const DWORD length = GetFullPathNameW(given, KW_PATH_SIZE, out->text, NULL);
    if (length == 0 || length >= KW_PATH_SIZE) {
        return length == 0 ? kwi_win_fail(path, error)
                           : kwi_win_fail_with(ERROR_FILENAME_EXCED_RANGE, path, error);
    }
    if (length <= LONGEST_PLAIN || starts_with(out->text, LONG_PREFIX) ||
        starts_with(out->text, DEVICE_PREFIX)) {
        return true;
    }
    if (starts_with(out->text, SHARE_PREFIX)) {
        replace_prefix(out->text, SHARE_PREFIX, LONG_SHARE_PREFIX);
    } else {
        replace_prefix(out->text, L"", LONG_PREFIX);
    }
    return true;
}

bool kwi_win_narrow(char out[KW_PATH_SIZE], wchar_t *wide) {
    if (starts_with(wide, LONG_SHARE_PREFIX)) {
        replace_prefix(wide, LONG_SHARE_PREFIX, SHARE_PREFIX);
    } else if (starts_with(wide, LONG_PREFIX)) {
        replace_prefix(wide, LONG_PREFIX, L"");
    }
    for (wchar_t *slash = wcschr(wide, L'\\'); slash; slash = wcschr(slash, L'\\')) {
        *slash = L'/';
    }
    return kwi_win_to_utf8(out, KW_PATH_SIZE, wide);
}

bool kwi_win_has_attribute(const kwi_wide_path *path, DWORD wanted) {
    const DWORD cause = GetLastError();
    const DWORD attributes = GetFileAttributesW(path->text);
    SetLastError(cause);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & wanted) != 0;
}

bool kwi_win_is_device(const kwi_wide_path *path) {
    return starts_with(path->text, DEVICE_PREFIX);
}
