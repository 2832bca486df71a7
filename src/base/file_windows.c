// Open files.
#include "base/os_windows.h"

enum { LARGEST_TRANSFER = 1 << 24 }; // network drives refuse much more at once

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
        [KWI_OPEN_APPEND] = {FILE_APPEND_DATA, OPEN_EXISTING, 0},
    };
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, error)) {
        return false;
    }
    private_access secret;
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    if (mode == KWI_OPEN_CREATE_SECRET) {
        if (!allow_only_this_user(&secret)) {
            return kwi_win_fail(path, error);
        }
        security.lpSecurityDescriptor = &secret.descriptor;
    }
    HANDLE handle = CreateFileW(wide.text, modes[mode].access, KWI_SHARE_ALL, &security,
                                modes[mode].disposition, modes[mode].flags, NULL);
    if (handle != INVALID_HANDLE_VALUE) {
        file->handle = (intptr_t)handle;
        return true;
    }
    if (!kwi_win_has_attribute(&wide, FILE_ATTRIBUTE_DIRECTORY)) {
        return kwi_win_fail(path, error);
    }
    const bool is_new = modes[mode].disposition == CREATE_NEW;
    return kw_error_set(error, is_new ? KW_ERROR_EXISTS : KW_ERROR_IO, "%s: is a folder", path);
}

bool kwi_file_close(kwi_file file, kw_error *error) {
    return CloseHandle((HANDLE)file.handle) || kwi_win_fail(NULL, error);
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
        return kwi_win_fail(NULL, error);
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
            return cause == ERROR_HANDLE_EOF || cause == ERROR_BROKEN_PIPE ||
                   kwi_win_fail(NULL, error);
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
            return kwi_win_fail(NULL, error);
        }
    }
    return true;
}

bool kwi_file_sync(kwi_file file, kw_error *error) {
    return FlushFileBuffers((HANDLE)file.handle) || kwi_win_fail(NULL, error);
}

void kwi_file_copy_permissions(kwi_file file, const char *path) {
    enum { DESCRIPTOR_WORDS = 1024 }; // room for about a hundred entries
    DWORD descriptor[DESCRIPTOR_WORDS];
    DWORD size;
    kwi_wide_path wide;
    if (!kwi_win_widen(&wide, path, NULL) ||
        !GetFileSecurityW(wide.text, DACL_SECURITY_INFORMATION, descriptor, sizeof descriptor,
                          &size)) {
        return;
    }
    HANDLE handle = ReOpenFile((HANDLE)file.handle, READ_CONTROL | WRITE_DAC, KWI_SHARE_ALL, 0);
    if (handle != INVALID_HANDLE_VALUE) {
        SetKernelObjectSecurity(handle, DACL_SECURITY_INFORMATION, descriptor);
        CloseHandle(handle);
    }
}
