// Tasks that push each other apart by `pushed_by`.
#include "fixture.h"

#include <math.h>

enum { WALKER, BOULDER, BOXER, WALL };
enum { WALKERS = 1, BOULDERS = 2, WALLS = 4 };
enum { RADIUS = 5, BOULDER_CLOCK = 1 };

static const kw_vec2 STILL = {0, 0};
static const float ROUNDING = 0.002F;

// A boulder pushes walkers, and nothing pushes it.
static kw_world *push_world(void) {
    kw_world *world = make_world(NULL);
    kw_define(world, WALKER,
              &(kw_kind_desc){
                  .shape = kw_circle(RADIUS), .group = WALKERS, .pushed_by = WALKERS | BOULDERS});
    kw_define(
        world, BOULDER,
        &(kw_kind_desc){.shape = kw_circle(RADIUS), .group = BOULDERS, .clock = BOULDER_CLOCK});
    kw_define(world, BOXER,
              &(kw_kind_desc){.shape = kw_rectangle(2 * RADIUS, 2 * RADIUS),
                              .group = WALKERS,
                              .pushed_by = WALKERS,
                              .motion = KW_MOTION_SLIDING,
                              .solids = WALLS});
    kw_define(world, WALL, &(kw_kind_desc){.shape = kw_rectangle(10, 400), .group = WALLS});
    start_world(world);
    return world;
}

static void two_share_their_overlap(void **state) {
    (void)state;
    kw_world *world = push_world();
    const kw_task *left = spawn_at(world, WALKER, kw_vec(0, 0), STILL);
    const kw_task *right = spawn_at(world, WALKER, kw_vec(6, 0), STILL);
    step(world, 1);
    assert_vec(left->pos, -2, 0, ROUNDING);
    assert_vec(right->pos, 8, 0, ROUNDING);
    assert_vec(left->vel, 0, 0, 0);
    close_world(world);
}

static void a_push_can_go_one_way_even_from_a_paused_task(void **state) {
    (void)state;
    kw_world *world = push_world();
    const kw_task *walker = spawn_at(world, WALKER, kw_vec(0, 0), STILL);
    const kw_task *boulder = spawn_at(world, BOULDER, kw_vec(0, 6), kw_vec(9, 9));
    kw_clock_pause(world, BOULDER_CLOCK, KW_FOREVER);
    step(world, 1);
    assert_vec(walker->pos, 0, -4, ROUNDING);
    assert_vec(boulder->pos, 0, 6, 0);
    close_world(world);
}

static void the_one_behind_gives_way(void **state) {
    (void)state;
    kw_world *world = push_world();
    const kw_task *behind = spawn_at(world, WALKER, kw_vec(0, 0), kw_vec(2, 0));
    const kw_task *front = spawn_at(world, WALKER, kw_vec(10, 0), kw_vec(1, 0));
    step(world, 10);
    assert_vec(front->pos, 20, 0, ROUNDING);
    assert_vec(behind->pos, 10, 0, ROUNDING);
    close_world(world);
}

static void a_push_does_not_go_through_a_solid(void **state) {
    (void)state;
    kw_world *world = push_world();
    spawn_at(world, WALL, kw_vec(-10, 0), STILL);
    const kw_task *boxer = spawn_at(world, BOXER, kw_vec(0.5F, 0), STILL);
    spawn_at(world, WALKER, kw_vec(2, 0), STILL);
    step(world, 8);
    assert_vec(boxer->pos, 0, 0, 0.01F);
    close_world(world);
}

static void a_pile_on_one_spot_spreads_out(void **state) {
    (void)state;
    enum { PILE = 200 };
    kw_world *world = push_world();
    const kw_task *tasks[PILE];
    for (int32_t i = 0; i < PILE; i++) {
        tasks[i] = spawn_at(world, WALKER, kw_vec(50, 50), STILL);
    }
    spawn_at(world, WALKER, kw_vec(NAN, INFINITY), STILL);
    step(world, 300);
    for (int32_t i = 0; i < PILE; i++) {
        for (int32_t other = 0; other < i; other++) {
            assert_true(kw_vec_distance(tasks[i]->pos, tasks[other]->pos) > 1.8F * RADIUS);
        }
    }
    close_world(world);
}

typedef struct disc {
    kw_vec2 pos, vel;
    float radius;
    bool is_boulder;
} disc;

// The rule of docs/world.md, for one pair.
static kw_vec2 push_on(const disc *self, const disc *other) {
    const kw_vec2 apart =
        kw_vec_sub(kw_vec_add(self->pos, self->vel), kw_vec_add(other->pos, other->vel));
    const float overlap = self->radius + other->radius - kw_vec_length(apart);
    if (overlap <= 0 || self->is_boulder) {
        return STILL;
    }
    const kw_vec2 normal = kw_vec_normalize(apart);
    const float lead = kw_vec_dot(kw_vec_add(self->vel, other->vel), normal);
    const float area = other->radius * other->radius;
    const float share = area / (area + self->radius * self->radius);
    return kw_vec_scale(normal, other->is_boulder ? overlap
                                                  : kw_clamp((overlap - lead) * share, 0, overlap));
}

static void check_random_crowd(kw_random *random, int32_t count, float spread, bool mixed) {
    enum { MOST = 700 };
    disc discs[MOST];
    const kw_task *tasks[MOST];
    kw_world *world = push_world();
    const float size = kw_sqrt((float)count) * spread;
    for (int32_t i = 0; i < count; i++) {
        // Every third is in a second cluster, far from the first.
        const kw_rect area = {i % 3 == 0 ? 3000 : -size / 2, -size / 2, size, size};
        discs[i] = (disc){kw_random_in_rect(random, area), kw_random_in_circle(random, 2), RADIUS,
                          mixed && i % 7 == 0};
        kw_task *task =
            spawn_at(world, discs[i].is_boulder ? BOULDER : WALKER, discs[i].pos, discs[i].vel);
        if (mixed) {
            discs[i].radius = i % 50 == 1 ? 70 : kw_random_float(random, 1, 12);
            const kw_shape shape = kw_circle(discs[i].radius);
            kw_task_set_shape(world, task, &shape);
        }
        tasks[i] = task;
    }
    step(world, 1);
    for (int32_t i = 0; i < count; i++) {
        kw_vec2 push = STILL;
        for (int32_t other = 0; other < count; other++) {
            push = kw_vec_add(push, other == i ? STILL : push_on(&discs[i], &discs[other]));
        }
        const float most = discs[i].radius + kw_vec_length(discs[i].vel);
        push = kw_vec_scale(push, kw_min(most / kw_vec_length(push), 1));
        const kw_vec2 expected = kw_vec_add(kw_vec_add(discs[i].pos, discs[i].vel), push);
        assert_vec(tasks[i]->pos, expected.x, expected.y, 0.02F);
    }
    close_world(world);
}

static void pushes_are_those_of_every_pair(void **state) {
    (void)state;
    const int32_t counts[] = {1, 2, 5, 9, 17, 63, 64, 65, 300, 700};
    kw_random random = {1};
    for (size_t i = 0; i < KW_COUNT(counts); i++) {
        for (int32_t variant = 0; variant < 4; variant++) {
            check_random_crowd(&random, counts[i], variant / 2 ? 40 : 9, variant % 2);
        }
    }
}

static void a_restored_crowd_goes_on_the_same(void **state) {
    (void)state;
    kw_world *world = push_world();
    for (int32_t i = 0; i < 300; i++) {
        const kw_vec2 pos = kw_random_in_circle(kw_rng(world), 80);
        spawn_at(world, i % 9 ? WALKER : BOULDER, pos, kw_vec_scale(pos, -0.01F));
    }
    kw_buffer snapshot = {0};
    step(world, 5);
    assert_true(kw_snapshot_append(world, &snapshot));
    step(world, 20);
    kw_world *other = push_world();
    assert_true(kw_snapshot_restore(other, snapshot.data, snapshot.size, NULL));
    step(other, 20);
    assert_true(kw_world_hash(other) == kw_world_hash(world));
    kw_buffer_free(&snapshot);
    close_world(other);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_share_their_overlap),
        cmocka_unit_test(a_push_can_go_one_way_even_from_a_paused_task),
        cmocka_unit_test(the_one_behind_gives_way),
        cmocka_unit_test(a_push_does_not_go_through_a_solid),
        cmocka_unit_test(a_pile_on_one_spot_spreads_out),
        cmocka_unit_test(pushes_are_those_of_every_pair),
        cmocka_unit_test(a_restored_crowd_goes_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
