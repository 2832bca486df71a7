// The version, and the macros that every other header needs.
#ifndef KOWAZA_API_H
#define KOWAZA_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KW_VERSION "1.1.0"

#if defined(KW_BUILDING_SHARED) && defined(_WIN32)
#define KW_API __declspec(dllexport)
#elif defined(KW_BUILDING_SHARED)
#define KW_API __attribute__((visibility("default")))
#else
#define KW_API
#endif

#ifdef __cplusplus
#define KW_BEGIN_DECLS extern "C" {
#define KW_END_DECLS }
#define KW_NORETURN [[noreturn]]
#else
#define KW_BEGIN_DECLS
#define KW_END_DECLS
#define KW_NORETURN _Noreturn
#endif

// Lets the compiler check a printf-style call. Positions count from 1.
#if defined(__MINGW32__) && !defined(__clang__)
#define KW_PRINTF(text, values) __attribute__((format(gnu_printf, text, values)))
#elif defined(__GNUC__)
#define KW_PRINTF(text, values) __attribute__((format(printf, text, values)))
#else
#define KW_PRINTF(text, values)
#endif

// The number of elements in an array (not a pointer).
#define KW_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
