// State structs, and scripts that read from top to bottom.
//
//     KW_STATE(fairy_state, { int32_t round; });
//
//     static void fairy_update(kw_world *world, kw_task *task) {
//         fairy_state *state = kw_task_state(task);   // what is above KW_BEGIN runs on every step
//         KW_BEGIN(task);
//         for (state->round = 0; state->round < 5; state->round++) {
//             fire(world, task);
//             KW_WAIT(task, 30);
//         }
//         KW_END(task);
//     }
//
// A script resumes by a stored number, so that a task can be copied. Hence local variables do not
// survive a wait (keep them in the state), and a wait cannot be inside a `switch` of the game's.
// pattern.h has scripts with names and parameters, which call each other and run side by side.
#ifndef KOWAZA_SCRIPT_H
#define KOWAZA_SCRIPT_H

#include <kowaza/task.h>

#include <assert.h>

KW_BEGIN_DECLS

#ifdef _MSC_VER
#define KW_PACKED_STRUCT_(name, ...)                                                               \
    __pragma(pack(push, 1)) struct name __VA_ARGS__ __pragma(pack(pop))
#else
#define KW_PACKED_STRUCT_(name, ...) struct __attribute__((packed)) name __VA_ARGS__
#endif

// Declares a struct for a task's state, the globals or the start data. Padding, which would put
// garbage in the hash, is a compile error. Use fixed-width members, and no pointers.
#define KW_STATE(name, ...)                                                                        \
    typedef struct name __VA_ARGS__ name;                                                          \
    KW_PACKED_STRUCT_(name##_packed_, __VA_ARGS__);                                                \
    static_assert(sizeof(name) == sizeof(struct name##_packed_),                                   \
                  #name " has padding: put wide members first, and fill the gap at the end")

// Opens a script. A task runs one such script at a time, and a second one gets a message.
#define KW_BEGIN(task)                                                                             \
    enum { kw_script_base_ = __COUNTER__, kw_script_is_on_task_ = KW_IS_TASK_(task) };             \
    /* Two scripts count one wait down in turn, so its last two frames show both. */               \
    if ((task)->wait <= 2 && (task)->script_.line != (uint16_t)__LINE__) {                         \
        kw_script_enter_(&(task)->script_, (task)->resume, __FILE__, __LINE__);                    \
    }                                                                                              \
    if ((task)->wait > 0 && --(task)->wait > 0) {                                                  \
        return;                                                                                    \
    }                                                                                              \
    switch ((task)->resume) {                                                                      \
    case 0:

// Goes on `frames` steps of the task's clock later. With less than 1 it does not stop.
#define KW_WAIT(task, frames) KW_WAIT_AT_(task, frames, __COUNTER__ - kw_script_base_)

// Goes on as soon as `condition` holds. It is tested now, and then once a step.
#define KW_UNTIL(task, condition)                                                                  \
    while (!(condition)) {                                                                         \
        KW_WAIT(task, 1);                                                                          \
    }                                                                                              \
    (void)0

// Closes a script. A task that gets here stays alive, and what is below runs on every step.
#define KW_END(task) KW_END_AT_(task, __COUNTER__ - kw_script_base_)

// Whether the script has reached KW_END.
KW_API bool kw_script_is_done(const kw_task *task);

// Starts the script afresh at the next update. Within the script itself, return straight after.
KW_API void kw_script_restart(kw_task *task);

// What follows serves the macros above.
enum { KW_SCRIPT_POINTS_ = 254, KW_SCRIPT_DONE_ = 255 };
KW_API void kw_script_enter_(kw_script_link_ *link, uint16_t resume, const char *file, int line);
KW_API void kw_script_lost_(const kw_script_link_ *link, uint16_t resume, const char *file,
                            int line);

#ifdef __cplusplus
#define KW_IS_TASK_(self) 1
#else
#define KW_IS_TASK_(self) _Generic((self), kw_task * : 1, default : 0)
#endif

// A named script has both `my` and `task`, and a wait on the wrong one would quietly end it.
#define KW_CHECK_SELF_(task)                                                                       \
    static_assert(KW_IS_TASK_(task) == kw_script_is_on_task_,                                      \
                  "this needs the same first argument as KW_BEGIN: `my` in a KW_SCRIPT")

#define KW_WAIT_AT_(task, frames, point)                                                           \
    do {                                                                                           \
        KW_CHECK_SELF_(task);                                                                      \
        (task)->wait = (frames);                                                                   \
        if ((task)->wait > 0) {                                                                    \
            (task)->resume = (point);                                                              \
            return;                                                                                \
        case point:;                                                                               \
        }                                                                                          \
    } while (0)

#define KW_END_AT_(task, end)                                                                      \
    (task)->resume = KW_SCRIPT_DONE_;                                                              \
    break;                                                                                         \
    case KW_SCRIPT_DONE_:                                                                          \
        break;                                                                                     \
    default:                                                                                       \
        kw_script_lost_(&(task)->script_, (task)->resume, __FILE__, __LINE__);                     \
        (task)->resume = KW_SCRIPT_DONE_;                                                          \
        return;                                                                                    \
        }                                                                                          \
        static_assert((end) <= KW_SCRIPT_POINTS_, "too many waits in one script")

KW_END_DECLS

#endif
