// The process, text and threads.
#include "base/os.h"

#include <errno.h>
#include <iconv.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum { NANOSECONDS = 1000000000 };

// The process

bool kw_process_path(char out[KW_PATH_SIZE], kw_error *error) {
#ifdef __APPLE__
    char link[KW_PATH_SIZE] = "";
    uint32_t size = sizeof link;
    _NSGetExecutablePath(link, &size);
#else
    const char *link = "/proc/self/exe";
#endif
    return kw_path_resolve(link, out, error);
}

uint32_t kwi_process_id(void) {
    return (uint32_t)getpid();
}

bool kwi_process_variable(const char *name, char out[KW_PATH_SIZE]) {
    const char *value = getenv(name);
    return value && value[0] && snprintf(out, KW_PATH_SIZE, "%s", value) < KW_PATH_SIZE;
}

bool kw_process_has_terminal(void) {
    return isatty(STDERR_FILENO) == 1;
}

void kw_process_use_utf8(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
}

int32_t kw_cpu_count(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int32_t)count : 1;
}

double kw_time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

void kw_time_sleep(double seconds) {
    if (seconds > 0) {
        struct timespec rest = {.tv_sec = (time_t)seconds};
        rest.tv_nsec = (long)((seconds - (double)rest.tv_sec) * NANOSECONDS);
        while (nanosleep(&rest, &rest) != 0 && errno == EINTR) {
        }
    }
}

void kwi_memory_prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t to_first_page = (page - (uintptr_t)block % page) % page;
    if (size > to_first_page + page) {
        const size_t whole_pages = (size - to_first_page) / page * page;
        madvise((uint8_t *)block + to_first_page, whole_pages, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)size;
#endif
}

// Text

bool kwi_code_page_is_installed(const kwi_code_page *page) {
    iconv_t converter = iconv_open("UTF-8", page->name);
    return (intptr_t)converter != -1 && iconv_close(converter) == 0;
}

bool kwi_code_page_decode(const kwi_code_page *page, const char *text, kw_buffer *out) {
    enum { MOST_GROWTH = 3 }; // one byte may become a character that takes three
    iconv_t converter = iconv_open("UTF-8", page->name);
    if ((intptr_t)converter == -1) {
        return false;
    }
    const size_t start = out->size;
    size_t size = strlen(text);
    size_t room = size * MOST_GROWTH;
    char *target = kw_buffer_extend(out, room);
    char *source = (char *)text; // iconv only reads it
    // The second call gives a last letter that was held back in case an accent followed.
    const bool ok = target && iconv(converter, &source, &size, &target, &room) != (size_t)-1 &&
                    iconv(converter, NULL, NULL, &target, &room) != (size_t)-1;
    iconv_close(converter);
    kw_buffer_truncate(out, ok ? out->size - room : start);
    return ok;
}

// Threads

_Static_assert(sizeof(pthread_mutex_t) <= sizeof(kwi_mutex), "no room for a mutex");
_Static_assert(sizeof(pthread_cond_t) <= sizeof(kwi_condition), "no room for a condition");
_Static_assert(sizeof(pthread_t) <= sizeof(uint64_t[2]), "no room for a thread");

void kwi_mutex_init(kwi_mutex *mutex) {
    pthread_mutex_init((pthread_mutex_t *)mutex, NULL);
}

void kwi_mutex_destroy(kwi_mutex *mutex) {
    pthread_mutex_destroy((pthread_mutex_t *)mutex);
}

void kwi_mutex_lock(kwi_mutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void kwi_mutex_unlock(kwi_mutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void kwi_condition_init(kwi_condition *condition) {
    pthread_cond_init((pthread_cond_t *)condition, NULL);
}

void kwi_condition_destroy(kwi_condition *condition) {
    pthread_cond_destroy((pthread_cond_t *)condition);
}

void kwi_condition_wait(kwi_condition *condition, kwi_mutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void kwi_condition_wake_all(kwi_condition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

static void *run_thread(void *argument) {
    const kwi_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool kwi_thread_start(kwi_thread *thread, void (*run)(void *context), void *context) {
    thread->run = run;
    thread->context = context;
    pthread_t started;
    if (pthread_create(&started, NULL, run_thread, thread) != 0) {
        return false;
    }
    memcpy(thread->storage, &started, sizeof started);
    return true;
}

void kwi_thread_join(kwi_thread *thread) {
    pthread_t started;
    memcpy(&started, thread->storage, sizeof started);
    pthread_join(started, NULL);
}
