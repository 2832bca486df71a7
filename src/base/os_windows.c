// Only the wide calls are used, so the user's code page never matters.
#ifndef _WIN32_WINNT
#define _WIN32_WINNT 0x0601 // Windows 7
#endif
#define WIN32_LEAN_AND_MEAN

#include "base/os.h"

#include <kowaza/utf8.h>

#include <windows.h>

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LARGEST_TRANSFER = 1 << 24 }; // network drives refuse much more at once
enum { TICKS_A_SECOND = 10000000, NANOSECONDS_A_TICK = 100 };
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// Errors and names

static bool to_utf8(char *out, int size, const wchar_t *wide) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, size, NULL, NULL) > 0;
}

static bool is_missing(DWORD cause) {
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
    if (length > 0 && to_utf8(text, sizeof text, wide)) {
        kw_error_set(error, KW_ERROR_IO, "%s", text);
    } else {
        kw_error_set(error, KW_ERROR_IO, "Windows error %u", (unsigned)cause);
    }
}

// Reports the last error, after `path` if there is one. The common ones read as they do on POSIX.
static bool fail(const char *path, kw_error *error) {
    const DWORD cause = GetLastError();
    if (is_missing(cause)) {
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

static bool fail_with(DWORD cause, const char *path, kw_error *error) {
    SetLastError(cause);
    return fail(path, error);
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
    return wcsncmp(text, start, wcslen(start)) == 0;
}

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC\\"
#define SHARE_PREFIX L"\\\\"
#define DEVICE_PREFIX L"\\\\.\\"

typedef struct wide_path {
    wchar_t text[KW_COUNT(LONG_SHARE_PREFIX) + KW_PATH_SIZE];
} wide_path;

static void replace_prefix(wchar_t *text, const wchar_t *old, const wchar_t *fresh) {
    const wchar_t *rest = text + wcslen(old);
    wmemmove(text + wcslen(fresh), rest, wcslen(rest) + 1);
    wmemcpy(text, fresh, wcslen(fresh));
}

// Makes `path` absolute, and gives a long one the prefix that lifts the limit of MAX_PATH.
static bool widen(wide_path *out, const char *path, kw_error *error) {
    enum { LONGEST_PLAIN = MAX_PATH - sizeof "FILENAME.EXT" }; // the limit for a new folder
    wchar_t given[KW_PATH_SIZE];
    if (path[0] == '\0') {
        return fail_with(ERROR_PATH_NOT_FOUND, path, error);
    }
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, KW_PATH_SIZE)) {
        return fail(path, error);
    }
    const DWORD length = GetFullPathNameW(given, KW_PATH_SIZE, out->text, NULL);
    if (length == 0 || length >= KW_PATH_SIZE) {
        return length == 0 ? fail(path, error) : fail_with(ERROR_FILENAME_EXCED_RANGE, path, error);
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

// The way back: no prefix, and '/' as separator. Changes `wide`.
static bool narrow(char out[KW_PATH_SIZE], wchar_t *wide) {
    if (starts_with(wide, LONG_SHARE_PREFIX)) {
        replace_prefix(wide, LONG_SHARE_PREFIX, SHARE_PREFIX);
    } else if (starts_with(wide, LONG_PREFIX)) {
        replace_prefix(wide, LONG_PREFIX, L"");
    }
    for (wchar_t *slash = wcschr(wide, L'\\'); slash; slash = wcschr(slash, L'\\')) {
        *slash = L'/';
    }
    return to_utf8(out, KW_PATH_SIZE, wide);
}

// Whether the path exists and has any of these attributes. The last error is kept.
static bool has_attribute(const wide_path *path, DWORD wanted) {
    const DWORD cause = GetLastError();
    const DWORD attributes = GetFileAttributesW(path->text);
    SetLastError(cause);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & wanted) != 0;
}

// Opens a file or a folder only to ask about it, which is in no other program's way.
static HANDLE open_to_ask(const wide_path *path, DWORD flags) {
    return CreateFileW(path->text, FILE_READ_ATTRIBUTES, SHARE_ALL, NULL, OPEN_EXISTING,
                       FILE_FLAG_BACKUP_SEMANTICS | flags, NULL);
}

// Files

typedef struct private_access {
    SECURITY_DESCRIPTOR descriptor;
    union {
        ACL header;
        DWORD room[(sizeof(ACL) + sizeof(ACCESS_ALLOWED_ACE) + SECURITY_MAX_SID_SIZE) /
                   sizeof(DWORD)];
    } list;
} private_access;

// Allows this user everything, and inherits nothing from the folder.
static bool allow_only_this_user(private_access *out) {
    union {
        TOKEN_USER header;
        uint8_t room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    HANDLE token;
    DWORD size;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return false;
    }
    const bool is_known = GetTokenInformation(token, TokenUser, &user, sizeof user, &size);
    CloseHandle(token);
    ACL *list = &out->list.header;
    return is_known && InitializeAcl(list, sizeof out->list, ACL_REVISION) &&
           AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, user.header.User.Sid) &&
           InitializeSecurityDescriptor(&out->descriptor, SECURITY_DESCRIPTOR_REVISION) &&
           SetSecurityDescriptorDacl(&out->descriptor, TRUE, list, FALSE) &&
           SetSecurityDescriptorControl(&out->descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED);
}

bool kwi_file_open(const char *path, kwi_open_mode mode, kwi_file *file, kw_error *error) {
    static const struct {
        DWORD access, disposition, flags;
    } modes[] = {
        [KWI_OPEN_READ] = {GENERIC_READ, OPEN_EXISTING, 0},
        [KWI_OPEN_CREATE] = {GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT},
        [KWI_OPEN_CREATE_SECRET] = {GENERIC_WRITE, CREATE_NEW, FILE_FLAG_OPEN_REPARSE_POINT},
        [KWI_OPEN_TRUNCATE] = {GENERIC_WRITE, CREATE_ALWAYS, 0},
    };
    wide_path wide;
    if (!widen(&wide, path, error)) {
        return false;
    }
    private_access secret;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (mode == KWI_OPEN_CREATE_SECRET) {
        if (!allow_only_this_user(&secret)) {
            return fail(path, error);
        }
        security.lpSecurityDescriptor = &secret.descriptor;
    }
    HANDLE handle = CreateFileW(wide.text, modes[mode].access, SHARE_ALL, &security,
                                modes[mode].disposition, modes[mode].flags, NULL);
    if (handle != INVALID_HANDLE_VALUE) {
        file->handle = (intptr_t)handle;
        return true;
    }
    if (!has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY)) {
        return fail(path, error);
    }
    const bool is_new = modes[mode].disposition == CREATE_NEW;
    return kw_error_set(error, is_new ? KW_ERROR_EXISTS : KW_ERROR_IO, "%s: is a folder", path);
}

bool kwi_file_close(kwi_file file, kw_error *error) {
    return CloseHandle((HANDLE)file.handle) || fail(NULL, error);
}

kwi_file kwi_file_standard_input(void) {
    return (kwi_file){(intptr_t)GetStdHandle(STD_INPUT_HANDLE)};
}

kwi_file kwi_file_standard_output(void) {
    return (kwi_file){(intptr_t)GetStdHandle(STD_OUTPUT_HANDLE)};
}

bool kwi_file_size(kwi_file file, uint64_t *size, kw_error *error) {
    HANDLE handle = (HANDLE)file.handle;
    LARGE_INTEGER length = {.QuadPart = 0};
    if (GetFileType(handle) == FILE_TYPE_DISK && !GetFileSizeEx(handle, &length)) {
        return fail(NULL, error);
    }
    *size = (uint64_t)length.QuadPart;
    return true;
}

static DWORD next_transfer(size_t remaining) {
    return remaining < LARGEST_TRANSFER ? (DWORD)remaining : LARGEST_TRANSFER;
}

// From the file's own position when `offset` is NULL.
static bool read_fully(kwi_file file, const uint64_t *offset, uint8_t *bytes, size_t size,
                       size_t *got, kw_error *error) {
    DWORD count = 1;
    for (*got = 0; *got < size && count > 0; *got += count) {
        const uint64_t from = offset ? *offset + *got : 0;
        OVERLAPPED place = {0};
        place.Offset = (DWORD)from;
        place.OffsetHigh = (DWORD)(from >> 32);
        if (!ReadFile((HANDLE)file.handle, bytes + *got, next_transfer(size - *got), &count,
                      offset ? &place : NULL)) {
            const DWORD cause = GetLastError();
            return cause == ERROR_HANDLE_EOF || cause == ERROR_BROKEN_PIPE || fail(NULL, error);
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
    DWORD count;
    for (size_t done = 0; done < size; done += count) {
        if (!WriteFile((HANDLE)file.handle, (const uint8_t *)bytes + done,
                       next_transfer(size - done), &count, NULL)) {
            return fail(NULL, error);
        }
    }
    return true;
}

bool kwi_file_sync(kwi_file file, kw_error *error) {
    return FlushFileBuffers((HANDLE)file.handle) || fail(NULL, error);
}

void kwi_file_copy_permissions(kwi_file file, const char *path) {
    enum { DESCRIPTOR_WORDS = 1024 }; // room for about a hundred entries
    DWORD descriptor[DESCRIPTOR_WORDS];
    DWORD size;
    wide_path wide;
    if (!widen(&wide, path, NULL) || !GetFileSecurityW(wide.text, DACL_SECURITY_INFORMATION,
                                                       descriptor, sizeof descriptor, &size)) {
        return;
    }
    HANDLE handle = ReOpenFile((HANDLE)file.handle, READ_CONTROL | WRITE_DAC, SHARE_ALL, 0);
    if (handle != INVALID_HANDLE_VALUE) {
        SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, descriptor);
        CloseHandle(handle);
    }
}

// Paths and folders

// A symbolic link or a junction. Other reparse points, such as OneDrive's, are plain files.
static bool is_link(const wide_path *path) {
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) {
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
                          seconds_from_1601_to_1970 * TICKS_A_SECOND;
    return max(-most, min(ticks, most)) * NANOSECONDS_A_TICK;
}

bool kw_path_get_info(const char *path, kw_path_info *info, kw_error *error) {
    *info = (kw_path_info){.type = KW_PATH_MISSING};
    wide_path wide;
    if (!widen(&wide, path, error)) {
        return path[0] == '\0';
    }
    // NUL, CON or a pipe. To open a pipe would use up its connection.
    if (starts_with(wide.text, DEVICE_PREFIX)) {
        info->type = KW_PATH_OTHER;
        return true;
    }
    info->is_link = is_link(&wide);
    HANDLE handle = open_to_ask(&wide, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        const DWORD cause = GetLastError();
        return is_missing(cause) || cause == ERROR_INVALID_NAME || fail(path, error);
    }
    BY_HANDLE_FILE_INFORMATION facts;
    const bool ok = GetFileInformationByHandle(handle, &facts) || fail(path, error);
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
    wide_path wide;
    if (!widen(&wide, path, error)) {
        return false;
    }
    const bool is_folder = has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
    return (is_folder ? RemoveDirectoryW(wide.text) : DeleteFileW(wide.text)) || fail(path, error);
}

bool kwi_path_rename(const char *from, const char *to, bool replace, kw_error *error) {
    wide_path source;
    wide_path target;
    if (!widen(&source, from, error) || !widen(&target, to, error)) {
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
        cause == ERROR_ACCESS_DENIED && has_attribute(&target, MAXDWORD) &&
        !has_attribute(&target, FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY);
    return fail_with(is_held ? ERROR_SHARING_VIOLATION : cause, to, error);
}

bool kw_path_resolve(const char *path, char out[KW_PATH_SIZE], kw_error *error) {
    wide_path wide;
    if (!widen(&wide, path, error)) {
        return false;
    }
    HANDLE handle = open_to_ask(&wide, 0);
    if (handle == INVALID_HANDLE_VALUE) {
        return fail(path, error);
    }
    wide_path resolved;
    const DWORD length = GetFinalPathNameByHandleW(handle, resolved.text, KW_PATH_SIZE, 0);
    CloseHandle(handle);
    if (length >= KW_PATH_SIZE) {
        return fail_with(ERROR_FILENAME_EXCED_RANGE, path, error);
    }
    // Some RAM disks and shared folders cannot say. They have no links either.
    if (length == 0 && is_link(&wide)) {
        return fail_with(ERROR_CANT_RESOLVE_FILENAME, path, error);
    }
    return narrow(out, length > 0 ? resolved.text : wide.text) || fail(path, error);
}

uint64_t kwi_path_identity(const char *path) {
    wide_path wide;
    HANDLE handle = widen(&wide, path, NULL) ? open_to_ask(&wide, 0) : INVALID_HANDLE_VALUE;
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
    wide_path wide;
    return widen(&wide, path, error) && (CreateDirectoryW(wide.text, NULL) || fail(path, error));
}

// Never inlined: listings nest hundreds deep, and each would keep these paths on a 1 MB stack.
static DECLSPEC_NOINLINE bool find_first(const char *path, HANDLE *search, WIN32_FIND_DATAW *entry,
                                         kw_error *error) {
    char pattern[KW_PATH_SIZE];
    wide_path wide;
    if (!widen(&wide, path, error)) {
        return false;
    }
    const bool is_folder = has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY);
    if (!kw_path_join(pattern, path, "*", error) || !widen(&wide, pattern, error)) {
        return false;
    }
    *search = FindFirstFileW(wide.text, entry);
    // The root of an empty drive has not even a ".".
    return *search != INVALID_HANDLE_VALUE ||
           (is_folder && GetLastError() == ERROR_FILE_NOT_FOUND) || fail(path, error);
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
        ok = to_utf8(name, sizeof name, entry.cFileName) || fail(path, error);
        if (ok && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            ok = visit(context, name);
        }
    } while (ok && FindNextFileW(search, &entry));
    ok = ok && (GetLastError() == ERROR_NO_MORE_FILES || fail(path, error));
    FindClose(search);
    return ok;
}

// Windows documents no way to sync a folder. Each rename is written through instead.
bool kwi_folder_sync(const char *path, kw_error *error) {
    wide_path wide;
    return widen(&wide, path, error) &&
           (GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES || fail(path, error));
}

static bool get_absolute_path(const wchar_t *variable, char out[KW_PATH_SIZE]) {
    wchar_t value[KW_PATH_SIZE];
    const DWORD length = GetEnvironmentVariableW(variable, value, KW_PATH_SIZE);
    return length > 0 && length < KW_PATH_SIZE && narrow(out, value) &&
           (out[0] == '/' || out[1] == ':');
}

bool kwi_folder_of_user_data(char out[KW_PATH_SIZE], kw_error *error) {
    return get_absolute_path(L"XDG_DATA_HOME", out) || get_absolute_path(L"APPDATA", out) ||
           kw_error_set(error, KW_ERROR_NOT_FOUND,
                        "no folder for the user's data: set APPDATA or XDG_DATA_HOME");
}

// The process

bool kw_process_path(char out[KW_PATH_SIZE], kw_error *error) {
    wchar_t wide[KW_PATH_SIZE];
    const DWORD length = GetModuleFileNameW(NULL, wide, KW_PATH_SIZE);
    if (length == 0 || length >= KW_PATH_SIZE || !narrow(out, wide)) {
        return fail("the program's own path", error);
    }
    return kw_path_resolve(out, out, error);
}

uint32_t kwi_process_id(void) {
    return GetCurrentProcessId();
}

bool kw_process_has_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

static bool is_connected(FILE *stream) {
    return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) >= 0;
}

// A game is linked to have no console of its own. Started from one, it writes there.
static void borrow_console(void) {
    FILE *const streams[] = {stdout, stderr};
    const DWORD names[] = {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    if ((is_connected(stdout) && is_connected(stderr)) || !AttachConsole(ATTACH_PARENT_PROCESS)) {
        return;
    }
    for (size_t i = 0; i < KW_COUNT(streams); i++) {
        if (is_connected(streams[i]) || freopen("CONOUT$", "w", streams[i])) {
            SetStdHandle(names[i], (HANDLE)_get_osfhandle(_fileno(streams[i])));
        }
    }
}

// The console outlives this process, and the next program expects its own code page.
static UINT former_code_page;

static void restore_code_page(void) {
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

static void use_utf8_streams(void) {
    borrow_console();
    FILE *const streams[] = {stdin, stdout, stderr};
    for (size_t i = 0; i < KW_COUNT(streams); i++) {
        if (is_connected(streams[i])) {
            _setmode(_fileno(streams[i]), _O_BINARY);
        }
    }
    const UINT code_page = GetConsoleOutputCP();
    if (code_page != 0 && code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        former_code_page = code_page;
        atexit(restore_code_page);
    }
}

// Kept until the process ends. `fallback` when there is no memory.
static char *argument_as_utf8(const wchar_t *wide, char *fallback) {
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size > 0 ? malloc((size_t)size) : NULL;
    if (!text) {
        return fallback;
    }
    to_utf8(text, size, wide);
    return text;
}

// The place of `argument` among those that main was given, from `first` on; __argc if it has none.
static int find_original(const char *argument, int first) {
    while (first < __argc && strcmp(__argv[first], argument) != 0) {
        first++;
    }
    return first;
}

// A caller may have taken out arguments of its own, or made some up. Only those that came from the
// command line are replaced.
static void use_utf8_arguments(int count, char ***arguments) {
    int wide_count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    const bool is_paired = wide && __argv && wide_count == __argc;
    char **fresh = is_paired ? calloc((size_t)count + 1, sizeof *fresh) : NULL;
    int next = 0;
    for (int i = 0; fresh && i < count; i++) {
        fresh[i] = (*arguments)[i];
        const int original = find_original(fresh[i], next);
        if (original < __argc) {
            fresh[i] = argument_as_utf8(wide[original], fresh[i]);
            next = original + 1;
        }
    }
    if (fresh) {
        *arguments = fresh;
    }
    LocalFree(wide);
}

void kw_process_use_utf8(int *argc, char ***argv) {
    use_utf8_streams();
    use_utf8_arguments(*argc, argv);
}

int32_t kw_cpu_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    int32_t count = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    for (; allowed != 0; allowed &= allowed - 1) {
        count++;
    }
    return max(count, 1);
}

double kw_time_now(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (double)now.QuadPart / (double)frequency.QuadPart;
}

void kw_time_sleep(double seconds) {
    enum { HIGH_RESOLUTION = 2 }; // since Windows 10; other timers go by steps of up to 16 ms
    enum { MILLISECONDS_A_SECOND = 1000 };
    if (!(seconds > 0)) {
        return;
    }
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * TICKS_A_SECOND) - 1};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep((DWORD)(seconds * MILLISECONDS_A_SECOND) + 1);
    }
    if (timer) {
        CloseHandle(timer);
    }
}

// Windows keeps large pages for programs with a special privilege.
void kwi_memory_prefer_huge_pages(void *block, size_t size) {
    (void)block;
    (void)size;
}

// Text

// Windows gives these bytes a character each, though they mean nothing in Shift-JIS.
static bool is_unassigned(uint8_t byte) {
    return byte == 0x80 || byte == 0xA0 || byte >= 0xFD;
}

bool kw_utf8_from_shift_jis(kw_buffer *out, const char *text, size_t size) {
    enum { SHIFT_JIS = 932 };
    const size_t start = out->size;
    bool ok = true;
    for (size_t at = 0; ok && at < size;) {
        const uint8_t first = (uint8_t)text[at];
        const int length = IsDBCSLeadByteEx(SHIFT_JIS, first) ? 2 : 1;
        wchar_t character = 0;
        ok = !is_unassigned(first) && (size_t)length <= size - at &&
             MultiByteToWideChar(SHIFT_JIS, MB_ERR_INVALID_CHARS, text + at, length, &character, 1);
        kw_utf8_append(out, character);
        at += (size_t)length;
    }
    if (!ok || out->failed) {
        kw_buffer_truncate(out, start);
        return false;
    }
    return true;
}

// Threads

_Static_assert(sizeof(SRWLOCK) <= sizeof(kwi_mutex), "no room for a mutex");
_Static_assert(sizeof(CONDITION_VARIABLE) <= sizeof(kwi_condition), "no room for a condition");

void kwi_mutex_init(kwi_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void kwi_mutex_destroy(kwi_mutex *mutex) {
    (void)mutex;
}

void kwi_mutex_lock(kwi_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void kwi_mutex_unlock(kwi_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void kwi_condition_init(kwi_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void kwi_condition_destroy(kwi_condition *condition) {
    (void)condition;
}

void kwi_condition_wait(kwi_condition *condition, kwi_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void kwi_condition_wake_all(kwi_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall run_thread(void *argument) {
    const kwi_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool kwi_thread_start(kwi_thread *thread, void (*run)(void *context), void *context) {
    thread->run = run;
    thread->context = context;
    thread->storage[0] = _beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->storage[0] != 0;
}

void kwi_thread_join(kwi_thread *thread) {
    HANDLE handle = (HANDLE)(uintptr_t)thread->storage[0];
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}
