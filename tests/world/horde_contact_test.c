// Among many tasks that listen for each other, contacts are those of testing every pair, in order.
#include "fixture.h"

enum { BALL, CRATE, PILL, DEAF, KIND_COUNT };
enum { MOST_TASKS = 250 };

static kw_world *horde_world(void) {
    kw_world *world = make_world(&(kw_world_desc){.task_capacity = MOST_TASKS});
    const kw_kind_desc kinds[] = {
        [BALL] = {.shape = kw_circle(6), .group = 1, .hits = 7, .hit = log_contact},
        [CRATE] = {.shape = kw_rectangle(14, 8), .group = 2, .hits = 3, .hit = log_contact},
        [PILL] = {.shape = kw_shape_offset(kw_circle(20), kw_vec(5, 0)),
                  .hits = 1,
                  .hit = log_contact},
        [DEAF] = {.shape = kw_circle(2), .group = 4}};
    for (int32_t kind = 0; kind < KIND_COUNT; kind++) {
        kw_define(world, kind, &kinds[kind]);
    }
    start_world(world);
    return world;
}

static void check_contacts(const kw_world *world, kw_task *const *tasks) {
    const logged_contact *next = contacts;
    for (int32_t i = 0; i < MOST_TASKS * MOST_TASKS; i++) {
        const kw_task *task = tasks[i / MOST_TASKS];
        const kw_task *other = tasks[i % MOST_TASKS];
        const kw_shape shapes[] = {kw_task_shape(world, task), kw_task_shape(world, other)};
        kw_hit hit;
        if (task != other && (task->hits & other->group) &&
            kw_shape_contact(&shapes[0], task->pos, &shapes[1], other->pos, &hit)) {
            assert_same_id(next->task, task->id);
            assert_same_id(next->contact.other, other->id);
            assert_vec(next->contact.normal, hit.normal.x, hit.normal.y, 0);
            assert_vec(next->contact.point, hit.point.x, hit.point.y, 0);
            assert_near(next->contact.depth, hit.depth, 0);
            next++;
        }
    }
    assert_true(contact_count > 0);
    assert_int_equal(next - contacts, contact_count);
}

// The smallest field is a pile, with more pairs than can be listed at once.
static void contacts_are_those_of_every_pair(void **state) {
    (void)state;
    const float fields[] = {20, 150, 300, 1500};
    kw_random random = {1};
    for (size_t round = 0; round < 2 * KW_COUNT(fields); round++) {
        kw_world *world = horde_world();
        const float size = fields[round / 2];
        kw_task *tasks[MOST_TASKS];
        for (int32_t i = 0; i < MOST_TASKS; i++) {
            kw_vec2 pos = kw_random_in_rect(&random, (kw_rect){0, 0, size, size});
            if (round % 2) { // whole pixels make many exact touches and ties
                pos = kw_vec((float)kw_round(pos.x), (float)kw_round(pos.y));
            }
            tasks[i] = spawn_at(world, i % 2 ? BALL : i / 2 % KIND_COUNT, pos, kw_vec(1, 0));
        }
        step(world, 1);
        check_contacts(world, tasks);
        close_world(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(contacts_are_those_of_every_pair)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
