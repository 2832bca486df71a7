// Among few solids, a move in open air or on a level floor takes a short way. It must end as it
// does among many, where every move is swept.
#include "fixture.h"

enum { MOVER, GROUND, RAMPS, FAR_AWAY };
enum { SOLIDS = 1, SIDE = 24, MOVERS = 30, MANY = 13, FRAMES = 200 };

static void run_about(kw_world *world, kw_task *task) {
    kw_random *random = kw_rng(world);
    task->vel.y = kw_min(task->vel.y + 0.3F, 8);
    if (kw_random_int(random, 0, 15) == 0) {
        task->vel.x = kw_random_float(random, -3, 3);
    }
    if (kw_random_int(random, 0, 30) == 0) {
        task->vel.y = kw_random_float(random, -6, 0);
    }
}

static kw_world *make_level(int32_t round, int32_t extra_solids, kw_task **movers) {
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    kw_random random = {(uint64_t)round};
    uint8_t cells[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const bool is_border = i % SIDE == 0 || i % SIDE == SIDE - 1 || i / SIDE == SIDE - 1;
        const bool is_block = kw_random_int(&random, 0, i / SIDE % 6 == 5 ? 1 : 30) == 0;
        cells[i] = is_border ? 1 : is_block ? (uint8_t)kw_random_int(&random, 1, 2) : 0;
    }
    const float tile = round % 4 < 2 ? 16 : kw_random_float(&random, 9, 20);
    const float size = round % 4 < 2 ? 12 : kw_random_float(&random, 3, 30);
    const kw_tiles tiles = {cells, SIDE, SIDE, {tile, tile}, round % 5 ? flags : NULL};
    const kw_compound_part part = {.shape = kw_shape_offset(kw_box(60, 8, 0.5F), kw_vec(99, 99))};
    kw_compound *ramps = kw_compound_create(NULL, &part, 1, NULL);
    kw_world *world = kw_world_create(&(kw_world_desc){.task_capacity = 64}, NULL);
    kw_define(world, MOVER,
              &(kw_kind_desc){.shape = round % 2 ? kw_circle(size / 2) : kw_rectangle(size, size),
                              .motion = (kw_motion)(KW_MOTION_BOUNCING + round % 3),
                              .solids = SOLIDS,
                              .update = run_about});
    kw_define(world, GROUND, &(kw_kind_desc){.shape = kw_tiles_shape(&tiles), .group = SOLIDS});
    kw_define(world, RAMPS, &(kw_kind_desc){.shape = kw_compound_shape(ramps), .group = SOLIDS});
    kw_define(world, FAR_AWAY, &(kw_kind_desc){.shape = kw_circle(1), .group = SOLIDS});
    kw_compound_destroy(ramps);
    start_world(world);
    spawn_at(world, GROUND, kw_vec(-3, 5), kw_vec(0, 0));
    spawn_at(world, RAMPS, kw_vec(0, 0), kw_vec(0, 0));
    for (int32_t i = 0; i < MOVERS; i++) {
        const float x = kw_random_float(&random, 3, SIDE - 3) * tile;
        movers[i] = spawn_at(world, MOVER, kw_vec(x, 0), kw_vec(1, 0));
    }
    for (int32_t i = 0; i < extra_solids; i++) {
        spawn_at(world, FAR_AWAY, kw_vec(-9999, -9999), kw_vec(0, 0));
    }
    return world;
}

static void the_short_way_ends_where_the_sweeps_do(void **state) {
    (void)state;
    for (int32_t round = 0; round < 24; round++) {
        kw_task *quick[MOVERS];
        kw_task *swept[MOVERS];
        kw_world *few = make_level(round, 0, quick);
        kw_world *many = make_level(round, MANY, swept);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            kw_world_step(few, NULL);
            kw_world_step(many, NULL);
            for (int32_t i = 0; i < MOVERS; i++) {
                assert_vec(quick[i]->pos, swept[i]->pos.x, swept[i]->pos.y, 1e-3);
                assert_vec(quick[i]->vel, swept[i]->vel.x, swept[i]->vel.y, 1e-6);
                assert_int_equal(quick[i]->blocked, swept[i]->blocked);
                kw_task_teleport(many, swept[i], quick[i]->pos);
            }
        }
        kw_world_destroy(few);
        kw_world_destroy(many);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_short_way_ends_where_the_sweeps_do)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
