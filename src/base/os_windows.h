// What the files for Windows share. Only wide calls are used, so the code page never matters.
#ifndef KOWAZA_BASE_OS_WINDOWS_H
#define KOWAZA_BASE_OS_WINDOWS_H

#include "base/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { KWI_TICKS_A_SECOND = 10000000 };
enum { KWI_SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct kwi_wide_path {
    wchar_t text[sizeof "//?/UNC/" + KW_PATH_SIZE]; // with room for the longest prefix
} kwi_wide_path;

// Reports the last error, after `path` if there is one. The common ones read as they do on POSIX.
bool kwi_win_fail(const char *path, kw_error *error);
bool kwi_win_fail_with(DWORD cause, const char *path, kw_error *error);
bool kwi_win_is_missing(DWORD cause);

bool kwi_win_to_utf8(char *out, int size, const wchar_t *wide);

// Makes `path` absolute, and gives a long one the prefix that lifts the limit of MAX_PATH.
bool kwi_win_widen(kwi_wide_path *out, const char *path, kw_error *error);

// The way back: no prefix, and '/' as separator. Changes `wide`.
bool kwi_win_narrow(char out[KW_PATH_SIZE], wchar_t *wide);

// Whether the path exists and has any of these attributes. The last error is kept.
bool kwi_win_has_attribute(const kwi_wide_path *path, DWORD wanted);

// NUL, CON, a pipe or the like.
bool kwi_win_is_device(const kwi_wide_path *path);

#endif
