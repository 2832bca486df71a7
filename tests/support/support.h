// What every test includes: cmocka, and a few helpers.
#ifndef KOWAZA_TESTS_SUPPORT_H
#define KOWAZA_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <kowaza/file.h>

// cmocka's assertions leave by longjmp, which the static analyser cannot see.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) KW_ASSERT(condition, "")
#define assert_non_null(pointer) KW_ASSERT((pointer) != NULL, "")
#endif

// Asserts that a call which fills `error` succeeded, and shows the message if not.
#define assert_ok(succeeded, error)                                                                \
    ((succeeded) ? (void)0 : test_fail_with((error)->message, __FILE__, __LINE__))

// Asserts an error's code, and that its message holds `text`.
#define assert_error(error, code, text) test_check_error(error, code, text, __FILE__, __LINE__)

// Unlike assert_float_equal, this fails on NaN.
#define assert_near(actual, expected, tolerance)                                                   \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)

// Asserts that `run` trips a KW_ASSERT whose message holds `text`. Skips the test on Windows.
#define assert_aborts(run, context, text) test_check_aborts(run, context, text, __FILE__, __LINE__)

_Noreturn void test_fail_with(const char *message, const char *file, int line);
void test_check_error(const kw_error *error, kw_error_code code, const char *text, const char *file,
                      int line);
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);
void test_check_aborts(void (*run)(void *context), void *context, const char *text,
                       const char *file, int line);

// Makes an empty folder of that name in the working folder, and returns the name.
const char *test_fresh_folder(const char *name);

// Removes a file, or a folder with all that it holds. Links are not followed.
void test_remove_tree(const char *path);

// The path of a file in the repository. Valid until the next call.
const char *test_source_path(const char *relative);

// Sets an environment variable; NULL removes it.
void test_set_environment(const char *name, const char *value);

// Turns vector kernels on or off, for objects that are created afterwards.
void test_use_simd(bool enabled);

// Asserts that nothing leaked, and destroys the tracker.
void test_close_tracker(kw_tracker *tracker);

#endif
