#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

void test_fail_with(const char *message, const char *file, int line) {
    print_error("%s\n", message);
    _fail(file, line);
    abort();
}

void test_check_error(const kw_error *error, kw_error_code code, const char *text, const char *file,
                      int line) {
    if (error->code != code || !strstr(error->message, text)) {
        print_error("expected error %d with \"%s\", got %d: %s\n", (int)code, text,
                    (int)error->code, error->message);
        _fail(file, line);
    }
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(actual == expected || fabs(actual - expected) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
        _fail(file, line);
    }
}

#ifdef _WIN32
void test_check_aborts(void (*run)(void *context), void *context, const char *text,
                       const char *file, int line) {
    (void)run;
    (void)context;
    (void)text;
    _skip(file, line);
}

void test_set_environment(const char *name, const char *value) {
    _putenv_s(name, value ? value : "");
}
#else
void test_check_aborts(void (*run)(void *context), void *context, const char *text,
                       const char *file, int line) {
    static const char log_name[] = "abort.log";
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        if (freopen(log_name, "w", stderr)) {
            setvbuf(stderr, NULL, _IONBF, 0);
            run(context);
        }
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    kw_buffer log = {0};
    const bool said = kw_file_read(log_name, 0, &log, NULL) && strstr((char *)log.data, text);
    kw_buffer_free(&log);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT || !said) {
        print_error("expected an assertion that says \"%s\"\n", text);
        _fail(file, line);
    }
}

void test_set_environment(const char *name, const char *value) {
    if (value) {
        setenv(name, value, 1);
    } else {
        unsetenv(name);
    }
}
#endif

static bool remove_entry(void *folder, const char *name) {
    char path[KW_PATH_SIZE];
    assert_true(kw_path_join(folder, name, path, NULL));
    test_remove_tree(path);
    return true;
}

void test_remove_tree(const char *path) {
    kw_path_info info;
    if (kw_path_get_info(path, &info, NULL) && info.type == KW_PATH_FOLDER && !info.is_link) {
        kw_folder_list(path, remove_entry, (void *)path, NULL);
    }
    kw_path_remove(path, NULL);
}

const char *test_fresh_folder(const char *name) {
    kw_error error;
    test_remove_tree(name);
    assert_ok(kw_folder_create(name, &error), &error);
    return name;
}

const char *test_source_path(const char *relative) {
    static char path[KW_PATH_SIZE];
    const char *root = getenv("KOWAZA_SOURCE_DIR");
    if (!root) {
        test_fail_with("set KOWAZA_SOURCE_DIR, or run this through ctest", __FILE__, __LINE__);
    }
    assert_true(kw_path_join(root, relative, path, NULL));
    return path;
}

void test_use_simd(bool enabled) {
    test_set_environment("KOWAZA_SIMD", enabled ? NULL : "off");
}

void test_close_tracker(kw_tracker *tracker) {
    const size_t leaks = kw_tracker_report(tracker, NULL, NULL);
    kw_tracker_destroy(tracker);
    assert_int_equal(leaks, 0);
}
