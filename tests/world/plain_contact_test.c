// Plain circles take a shorter way to their contacts. A sensor that senses nothing sends the same
// game the general way, and the two must agree on every contact, whatever the callbacks do.
#include "fixture.h"

#include <string.h>

enum { LISTENER, BLOCK, CRATE, SHOT, ENDING_SHOT };
enum { LISTENERS = 1, BLOCKS = 2, SHOTS = 4, NOBODY = 8 };
enum { TASKS = 1300, FRAMES = 12, PAUSED_FRAME = 5 };

static void meddle(kw_world *world, kw_task *task, const kw_contact *contact) {
    log_contact(world, task, contact);
    kw_task *other = kw_task_get(world, contact->other);
    const int32_t deed = kw_random_int(kw_rng(world), 0, 200);
    if (deed < 2) {
        kw_kill(world, deed == 0 ? task->id : contact->other);
    } else if (deed < 6) {
        task->hits ^= deed % 2 ? SHOTS : LISTENERS;
    } else if (deed < 9 && other) {
        other->group ^= BLOCKS;
    }
    task->pos = kw_vec_add(task->pos, kw_vec_scale(contact->normal, contact->depth / 4));
}

static kw_world *meddling_world(bool is_plain, int32_t crates) {
    kw_world *world = make_world(&(kw_world_desc){.task_capacity = TASKS});
    kw_kind_desc listener = {.shape = kw_circle(6),
                             .group = LISTENERS,
                             .hits = LISTENERS | BLOCKS | SHOTS,
                             .hit = meddle,
                             .cull_margin = KW_NO_CULL};
    if (!is_plain) {
        listener.sensor = kw_circle(1);
        listener.senses = NOBODY;
    }
    kw_define(world, LISTENER, &listener);
    listener.clock = 1;
    listener.group = BLOCKS;
    kw_define(world, BLOCK, &listener);
    listener.shape = kw_rectangle(10, 10);
    kw_define(world, CRATE, &listener);
    kw_kind_desc shot = {.swarm = true, .shape = kw_circle(3), .group = SHOTS, .has_values = true};
    kw_define(world, SHOT, &shot);
    shot.solids = BLOCKS;
    shot.appear = 2;
    kw_define(world, ENDING_SHOT, &shot);
    start_world(world);
    for (int32_t i = 0; i < TASKS; i++) {
        // Whole pixels put some centres on one spot.
        const kw_vec2 pos = {(float)kw_random_int(kw_rng(world), 0, 320) * 2,
                             (float)kw_random_int(kw_rng(world), 0, 240) * 2};
        spawn_at(world, i < crates ? CRATE : (i % 5 == 0 ? BLOCK : LISTENER), pos, kw_vec(0, 0));
    }
    return world;
}

static void play_frame(kw_world *world, int32_t frame) {
    for (int32_t i = 0; i < 20; i++) {
        const kw_emit_desc ring = {.pos = {(float)(30 * i), (float)(40 * frame)},
                                   .count = 4,
                                   .ring = true,
                                   .speed = 4,
                                   .value = (uint32_t)i};
        kw_emit(world, i % 2 ? SHOT : ENDING_SHOT, &ring);
    }
    if (frame == PAUSED_FRAME) {
        kw_clock_pause(world, 1, 2);
    }
    step(world, 1);
}

static void check_same_contact(const logged_contact *a, const logged_contact *b) {
    assert_same_id(a->task, b->task);
    assert_same_id(a->contact.other, b->contact.other);
    assert_int_equal(a->contact.kind, b->contact.kind);
    assert_int_equal(a->contact.group, b->contact.group);
    assert_memory_equal(&a->contact.point, &b->contact.point, sizeof(kw_vec2));
    assert_memory_equal(&a->contact.normal, &b->contact.normal, sizeof(kw_vec2));
    assert_near(a->contact.depth, b->contact.depth, 0);
    assert_near(a->contact.time, b->contact.time, 0);
    assert_int_equal(a->contact.began, b->contact.began);
    assert_int_equal(a->contact.sensor, b->contact.sensor);
    assert_int_equal(a->contact.value, b->contact.value);
}

static void both_ways_give_the_same_contacts(void **state) {
    (void)state;
    static logged_contact expected[LOG_CAPACITY];
    for (int32_t crates = 0; crates <= 40; crates += 20) {
        kw_world *general = meddling_world(false, crates);
        int32_t counts[FRAMES];
        logged_contact *next = expected;
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            play_frame(general, frame);
            counts[frame] = contact_count;
            assert_in_range(contact_count, TASKS / 10, LOG_CAPACITY / FRAMES);
            memcpy(next, contacts, (size_t)contact_count * sizeof *next);
            next += contact_count;
        }
        close_world(general);

        kw_world *plain = meddling_world(true, crates);
        next = expected;
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            play_frame(plain, frame);
            assert_int_equal(contact_count, counts[frame]);
            for (int32_t i = 0; i < contact_count; i++) {
                check_same_contact(&contacts[i], next++);
            }
        }
        close_world(plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(both_ways_give_the_same_contacts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
