#include "process.h"

#include <kowaza/file.h>

#include <stdio.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_COMMAND = 32768 }; // characters, which is Windows's own limit

static bool widen(const char *text, wchar_t *out, int capacity) {
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, out, capacity) > 0;
}

// Windows passes one line, which the program splits again. Backslashes are special there only
// before a double quote.
static void append_quoted(kw_buffer *line, const char *word) {
    size_t backslashes = 0;
    kw_buffer_u8(line, '"');
    for (;; word++) {
        for (size_t i = 0; (*word == '"' || *word == '\0') && i < backslashes; i++) {
            kw_buffer_u8(line, '\\');
        }
        if (*word == '\0') {
            break;
        }
        if (*word == '"') {
            kw_buffer_u8(line, '\\');
        }
        backslashes = *word == '\\' ? backslashes + 1 : 0;
        kw_buffer_u8(line, (uint8_t)*word);
    }
    kw_buffer_text(line, "\" ");
}

static bool join_words(const char *const *words, wchar_t out[LONGEST_COMMAND]) {
    kw_buffer line = {0};
    for (; *words; words++) {
        append_quoted(&line, *words);
    }
    const bool ok = !line.failed && widen((const char *)line.data, out, LONGEST_COMMAND);
    kw_buffer_free(&line);
    return ok;
}

static HANDLE open_log(const char *log) {
    wchar_t path[KW_PATH_SIZE];
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    if (!widen(log, path, KW_PATH_SIZE)) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                       &inherited, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
}

bool process_start(process *child, const char *const *words, const char *log, kw_error *error) {
    wchar_t line[LONGEST_COMMAND];
    HANDLE file = log ? open_log(log) : NULL;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = log ? file : GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = log ? file : GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION made = {0};
    const bool started =
        file != INVALID_HANDLE_VALUE && join_words(words, line) &&
        CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &made);
    const DWORD cause = GetLastError();
    if (log && file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
    if (started) {
        CloseHandle(made.hThread);
    }
    *child = (process){.handle = (intptr_t)made.hProcess, .is_running = started};
    return started ||
           kw_error_set(error, KW_ERROR_IO, "cannot run %s: Windows error %lu", words[0], cause);
}

static void collect(process *child, DWORD milliseconds) {
    HANDLE handle = (HANDLE)child->handle;
    if (child->is_running && WaitForSingleObject(handle, milliseconds) != WAIT_TIMEOUT) {
        DWORD status = 1;
        GetExitCodeProcess(handle, &status);
        CloseHandle(handle);
        *child = (process){.status = (int)status};
    }
}

bool process_poll(process *child) {
    collect(child, 0);
    return child->is_running;
}

void process_kill(process *child) {
    if (child->is_running) {
        TerminateProcess((HANDLE)child->handle, 1);
        collect(child, INFINITE);
    }
}

bool process_set_variable(const char *name, const char *value) {
    wchar_t wide_name[KW_PATH_SIZE];
    wchar_t wide_value[KW_PATH_SIZE];
    return widen(name, wide_name, KW_PATH_SIZE) && widen(value, wide_value, KW_PATH_SIZE) &&
           SetEnvironmentVariableW(wide_name, wide_value);
}

// A running program cannot be overwritten, but it can be renamed.
void process_release_file(const char *program) {
    char moved[KW_PATH_SIZE + sizeof ".old"];
    wchar_t from[KW_PATH_SIZE];
    wchar_t to[KW_PATH_SIZE];
    snprintf(moved, sizeof moved, "%s.old", program);
    if (widen(program, from, KW_PATH_SIZE) && widen(moved, to, KW_PATH_SIZE)) {
        MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING);
    }
}
