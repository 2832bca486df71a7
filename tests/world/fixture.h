// What the world's tests share: a world that checks for leaks, and logs of what its callbacks saw.
#ifndef KOWAZA_TESTS_WORLD_FIXTURE_H
#define KOWAZA_TESTS_WORLD_FIXTURE_H

#include "support/support.h"

#include <kowaza/collide.h>
#include <kowaza/snapshot.h>
#include <kowaza/world.h>

typedef struct logged_contact {
    kw_id task;
    kw_contact contact;
} logged_contact;

enum { LOG_CAPACITY = 1 << 16 };

// Both are emptied by each `step`, and by `make_world`.
extern logged_contact contacts[LOG_CAPACITY];
extern int32_t contact_count;
extern char events[LOG_CAPACITY];

// `desc` may be NULL.
kw_world *make_world(const kw_world_desc *desc);
void start_world(kw_world *world);
void close_world(kw_world *world);

void step(kw_world *world, int32_t frames);
kw_task *spawn_at(kw_world *world, int32_t kind, kw_vec2 pos, kw_vec2 vel);

// Appends a word and a space to `events`.
void log_event(const char *format, ...) KW_PRINTF(1, 2);

// A `hit` callback.
void log_contact(kw_world *world, kw_task *task, const kw_contact *contact);

// The position and velocity of a volley's bullet at `index` among those that are alive.
kw_vec2 bullet_pos(kw_world *world, kw_volley_id volley, int32_t index);
kw_vec2 bullet_vel(kw_world *world, kw_volley_id volley, int32_t index);

#define assert_vec(actual, expected_x, expected_y, tolerance)                                      \
    do {                                                                                           \
        assert_near((actual).x, expected_x, tolerance);                                            \
        assert_near((actual).y, expected_y, tolerance);                                            \
    } while (0)

#define assert_same_id(a, b) assert_true(kw_id_equals(a, b))

#endif
