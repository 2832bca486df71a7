#include "fixture.h"

#include <stdio.h>
#include <string.h>

logged_contact contacts[LOG_CAPACITY];
int32_t contact_count;
char events[LOG_CAPACITY];

static void empty_logs(void) {
    contact_count = 0;
    events[0] = '\0';
}

kw_world *make_world(const kw_world_desc *desc) {
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_world_desc tracked = desc ? *desc : (kw_world_desc){0};
    tracked.allocator = kw_tracker_allocator(tracker);
    tracked.user = tracker;
    kw_error error;
    kw_world *world = kw_world_create(&tracked, &error);
    assert_ok(world, &error);
    empty_logs();
    return world;
}

void start_world(kw_world *world) {
    kw_error error;
    assert_ok(kw_world_start(world, 1, NULL, &error), &error);
}

void close_world(kw_world *world) {
    kw_tracker *tracker = kw_world_user(world);
    kw_world_destroy(world);
    test_close_tracker(tracker);
}

void step(kw_world *world, int32_t frames) {
    empty_logs();
    for (int32_t i = 0; i < frames; i++) {
        kw_world_step(world, NULL);
    }
}

kw_task *spawn_at(kw_world *world, int32_t kind, kw_vec2 pos, kw_vec2 vel) {
    kw_task *task =
        kw_task_get(world, kw_spawn(world, kind, &(kw_spawn_desc){.pos = pos, .vel = vel}));
    assert_non_null(task);
    return task;
}

void log_event(const char *format, ...) {
    size_t used = strlen(events);
    va_list values;
    va_start(values, format);
    used += (size_t)vsnprintf(events + used, sizeof events - used, format, values);
    va_end(values);
    assert_true(used + 1 < sizeof events);
    events[used] = ' ';
    events[used + 1] = '\0';
}

void log_contact(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)world;
    assert_true(contact_count < LOG_CAPACITY);
    contacts[contact_count++] = (logged_contact){task->id, *contact};
}

// The run that holds the bullet, and its place in that run.
static kw_bullets find_run(kw_world *world, kw_volley_id volley, int32_t *index) {
    kw_selection selection = kw_in_volley(volley);
    kw_bullets run = {0};
    do {
        *index -= run.count;
        assert_true(kw_next_bullets(world, &selection, &run));
    } while (*index >= run.count);
    return run;
}

kw_vec2 bullet_pos(kw_world *world, kw_volley_id volley, int32_t index) {
    const kw_bullets run = find_run(world, volley, &index);
    return kw_vec(run.x[index], run.y[index]);
}

kw_vec2 bullet_vel(kw_world *world, kw_volley_id volley, int32_t index) {
    const kw_bullets run = find_run(world, volley, &index);
    return kw_vec(run.vx[index], run.vy[index]);
}
