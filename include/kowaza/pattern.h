// Named scripts: functions with parameters, whose variables survive a wait. They call and fork each
// other, and run on a task.
//
//     KW_SCRIPT(spiral, { int32_t arms; float turn; int32_t i; }) {   // gives world, task and my
//         KW_BEGIN(my);
//         for (my->i = 0; my->i < 60; my->i++) {
//             kw_emit(world, ORB,
//                     &(kw_emit_desc){.pos = task->pos, .count = my->arms, .ring = true,
//                                     .angle = my->i * my->turn, .speed = 2});
//             KW_WAIT(my, 4);
//         }
//         KW_END(my);
//     }
//
//     static void boss_update(kw_world *world, kw_task *boss) {
//         KW_BEGIN(boss);
//         KW_CALL(boss, kw_move_to, .pos = {320, 120}, .frames = 60, .ease = KW_EASE_OUT);
//         KW_FORK(boss, spiral, .arms = 3, .turn = -0.07F);
//         KW_CALL(boss, spiral, .arms = 5, .turn = 0.11F);
//         KW_END(boss);
//     }
//
// In these macros `self` is `my` in a named script, or the task in its own. They use the variable
// named `world`. They take compound literals, so they are for C and not for C++.
#ifndef KOWAZA_PATTERN_H
#define KOWAZA_PATTERN_H

#include <kowaza/ease.h>
#include <kowaza/script.h>

KW_BEGIN_DECLS

enum { KW_MAX_SCRIPT_SIZE = 256, KW_MAX_SCRIPT_DEPTH = 64, KW_MAX_SCRIPTS = 1024 };

// A forked script. Zero is null, and a stale id is safe.
typedef struct kw_script_id {
    uint32_t low, high;
} kw_script_id;

// Opens the function of a script. Its members are its parameters and its variables alike, and those
// that a call leaves out start as 0. They follow the rules of KW_STATE, take at most
// KW_MAX_SCRIPT_SIZE bytes, and cannot be named `wait` or `resume`. A `return` between KW_BEGIN and
// KW_END ends the script.
#define KW_SCRIPT(name, ...)                                                                       \
    KW_SCRIPT_VARIABLES_(name, __VA_ARGS__);                                                       \
    static kw_script_function name;                                                                \
    KW_SCRIPT_BODY(name)

// For a script that other files use: KW_DECLARE_SCRIPT goes in a header, and KW_SCRIPT_BODY opens
// its function.
#define KW_DECLARE_SCRIPT(name, ...)                                                               \
    KW_SCRIPT_VARIABLES_(name, __VA_ARGS__);                                                       \
    kw_script_function name
#define KW_SCRIPT_BODY(name) KW_SCRIPT_FUNCTION_(name)

// KW_CALL(self, script, .member = value, ...) runs a script to its end. Neither starting nor ending
// it costs a frame.
#define KW_CALL(self, ...) KW_CALL_UNTIL(self, false, __VA_ARGS__)

// The same, but cancels the script as soon as `condition` holds. That is tested now, and then once
// a step, before the script goes on.
#define KW_CALL_UNTIL(self, condition, ...)                                                        \
    KW_CALL_AT_(self, __COUNTER__ - kw_script_base_, condition, __VA_ARGS__, .wait = 0)

// KW_FORK(self, script, .member = value, ...) starts a script at once, to run beside its caller and
// end with it, and gives its kw_script_id. With any task as `self` it works anywhere, and the
// script ends with that task. The id is null when there is no room. The script needs
// KW_DEFINE_SCRIPT.
#define KW_FORK(self, ...) KW_FORK_(self, __VA_ARGS__, .wait = 0)

// Goes on in the step in which a forked script ends. `id` is read on each step, so it must be a
// variable that survives a wait.
#define KW_JOIN(self, id) KW_UNTIL(self, kw_script_join_(world, id))

// KW_TWEEN(self, variable, .to = value, .frames = count, .ease = curve) changes a float a little on
// each of that many steps, beginning with this one.
#define KW_TWEEN(self, variable, ...)                                                              \
    KW_TWEEN_AT_(self, __COUNTER__ - kw_script_base_, variable, __VA_ARGS__)

// Defines a script, so that it can be forked. Put it after the scripts in their own file: snapshots
// are then refused if a wait has been added to those scripts, or removed.
#define KW_DEFINE_SCRIPT(world, name)                                                              \
    kw_define_script_(world, KW_SCRIPT_OF_(name), __COUNTER__ - kw_script_first_counter_)

// Ends a forked script, with all that it has called and forked. One that is running goes on to its
// next wait. A null or stale id is ignored.
KW_API void kw_script_cancel(kw_world *world, kw_script_id id);

KW_API bool kw_script_is_running(const kw_world *world, kw_script_id id);

// What follows serves the macros above.

typedef void kw_script_function(kw_world *world, kw_task *task, void *variables);

typedef struct kw_script_ {
    const char *name;
    kw_script_function *function;
    size_t size; // of its own members
} kw_script_;

enum { kw_script_first_counter_ = __COUNTER__ };

#ifdef __GNUC__
#define KW_MAYBE_UNUSED_ __attribute__((unused))
#else
#define KW_MAYBE_UNUSED_
#endif

// These come first in every script's variables, under the names that they have in a task.
#define KW_SCRIPT_HEAD_                                                                            \
    int32_t wait;                                                                                  \
    uint16_t resume;                                                                               \
    uint16_t unused_;                                                                              \
    kw_script_link_ script_

#define KW_SCRIPT_VARIABLES_(name, ...)                                                            \
    KW_STATE(name##_members_, __VA_ARGS__);                                                        \
    typedef struct name##_variables_ {                                                             \
        KW_SCRIPT_HEAD_;                                                                           \
        KW_EXTENSION_ struct __VA_ARGS__;                                                          \
    } name##_variables_;                                                                           \
    static_assert(sizeof(name##_members_) <= KW_MAX_SCRIPT_SIZE,                                   \
                  "the members of " #name " take too much room")

#if defined(__GNUC__) && defined(__cplusplus)
#define KW_EXTENSION_ __extension__ // C++ has no structs without a name
#else
#define KW_EXTENSION_
#endif

#define KW_SCRIPT_FUNCTION_(name)                                                                  \
    static void name##_body_(kw_world *world, kw_task *task, name##_variables_ *my);               \
    void name(kw_world *world, kw_task *task, void *variables) {                                   \
        name##_body_(world, task, (name##_variables_ *)variables);                                 \
    }                                                                                              \
    static void name##_body_(KW_MAYBE_UNUSED_ kw_world *world, KW_MAYBE_UNUSED_ kw_task *task,     \
                             KW_MAYBE_UNUSED_ name##_variables_ *my)

#define KW_SCRIPT_OF_(name) (&(const kw_script_){#name, name, sizeof(name##_members_)})

#define KW_FORK_(self, name, ...)                                                                  \
    kw_script_fork_(world, &(self)->script_, KW_SCRIPT_OF_(name), &(name##_variables_){__VA_ARGS__})

// A call that finds no room waits a frame instead, so that a loop of calls cannot hang.
#define KW_PUSH_AT_(self, point, name, ...)                                                        \
    (self)->resume = (point);                                                                      \
    if (!kw_script_push_(world, &(self)->script_, KW_SCRIPT_OF_(name),                             \
                         &(name##_variables_){__VA_ARGS__})) {                                     \
        (self)->wait = 1;                                                                          \
        return;                                                                                    \
    case point:;                                                                                   \
    }

#define KW_CALL_AT_(self, point, condition, name, ...)                                             \
    do {                                                                                           \
        KW_CHECK_SELF_(self);                                                                      \
        KW_PUSH_AT_(self, point, name, __VA_ARGS__)                                                \
        if (!kw_script_go_on_(world, &(self)->script_, KW_SCRIPT_OF_(name), condition)) {          \
            return;                                                                                \
        }                                                                                          \
    } while (0)

#define KW_TWEEN_AT_(self, point, variable, ...)                                                   \
    do {                                                                                           \
        KW_CHECK_SELF_(self);                                                                      \
        KW_PUSH_AT_(self, point, kw_tweening, .from = (variable), __VA_ARGS__)                     \
        if (!kw_script_tween_(world, &(self)->script_, &(variable))) {                             \
            return;                                                                                \
        }                                                                                          \
    } while (0)

KW_API void kw_define_script_(kw_world *world, const kw_script_ *script, int32_t waits_before);
KW_API bool kw_script_push_(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                            const void *variables);
KW_API bool kw_script_go_on_(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                             bool cancel);
KW_API kw_script_id kw_script_fork_(kw_world *world, kw_script_link_ *caller,
                                    const kw_script_ *script, const void *variables);
KW_API bool kw_script_join_(kw_world *world, kw_script_id id);
KW_API bool kw_script_tween_(kw_world *world, kw_script_link_ *caller, float *variable);

// The script behind KW_TWEEN. It holds no pointer, so its caller copies `value` out on each step.
KW_SCRIPT_VARIABLES_(kw_tweening, {
    float to;
    int32_t frames;
    kw_ease ease;
    float from, value;
    int32_t done;
});
KW_API kw_script_function kw_tweening;

// The script that comes with the library. It moves its task to `pos` in that many frames, and can
// be forked with no KW_DEFINE_SCRIPT. The task's `vel` still moves it too.
KW_SCRIPT_VARIABLES_(kw_move_to, {
    kw_vec2 pos;
    int32_t frames;
    kw_ease ease;
    kw_vec2 from_;
    int32_t done_;
});
KW_API kw_script_function kw_move_to;

KW_END_DECLS

#endif
