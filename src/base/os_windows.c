// The process, text and threads.
#include "base/os_windows.h"

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The process

bool kw_process_path(char out[KW_PATH_SIZE], kw_error *error) {
    wchar_t wide[KW_PATH_SIZE];
    const DWORD length = GetModuleFileNameW(NULL, wide, KW_PATH_SIZE);
    if (length == 0 || length >= KW_PATH_SIZE || !kwi_win_narrow(out, wide)) {
        return kwi_win_fail("the program's own path", error);
    }
    return kw_path_resolve(out, out, error);
}

uint32_t kwi_process_id(void) {
    return GetCurrentProcessId();
}

bool kwi_process_variable(const char *name, char out[KW_PATH_SIZE]) {
    wchar_t wide_name[KW_PATH_SIZE];
    wchar_t value[KW_PATH_SIZE];
    if (MultiByteToWideChar(CP_UTF8, 0, name, -1, wide_name, KW_PATH_SIZE) == 0) {
        return false;
    }
    const DWORD length = GetEnvironmentVariableW(wide_name, value, KW_PATH_SIZE);
    return length > 0 && length < KW_PATH_SIZE && kwi_win_to_utf8(out, KW_PATH_SIZE, value);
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
    kwi_win_to_utf8(text, size, wide);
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
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(seconds * KWI_TICKS_A_SECOND) - 1};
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

bool kwi_code_page_is_installed(const kwi_code_page *page) {
    return IsValidCodePage(page->number);
}

bool kwi_code_page_decode(const kwi_code_page *page, const char *text, kw_buffer *out) {
    wchar_t wide[KW_PATH_SIZE];
    char narrow[KW_PATH_SIZE];
    if (!MultiByteToWideChar(page->number, MB_ERR_INVALID_CHARS, text, -1, wide, KW_PATH_SIZE) ||
        !kwi_win_to_utf8(narrow, sizeof narrow, wide)) {
        return false;
    }
    kw_buffer_text(out, narrow);
    return !out->failed;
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
