// A move in open air or on a level floor takes a short way. It must end as it does in a twin world
// where every move is swept, because all is within the bounds of a solid that has no short way.
#include "fixture.h"

#include <stdlib.h>

enum { MOVER, GROUND, RAMPS, BLOCK, PLANK, FENCE }; // kinds
enum { SOLIDS = 1, MOVERS = 2 };                    // groups
enum { SIDE = 24, MOVER_COUNT = 12, MANY = 14, FRAMES = 120 };

typedef struct level {
    kw_world *world;
    kw_task *movers[MOVER_COUNT];
} level;

// How often, and with what sum of normals, it was told of a solid in this step.
KW_STATE(mover_state, {
    int32_t hits;
    kw_vec2 normals;
});

static void run_about(kw_world *world, kw_task *task) {
    kw_random *random = kw_rng(world);
    *(mover_state *)kw_task_state(task) = (mover_state){0, {0, 0}};
    task->vel.y = kw_min(task->vel.y + 0.3F, 8);
    if (kw_random_int(random, 0, 15) == 0) {
        task->vel.x = kw_random_float(random, -3, 3);
        task->flip = task->vel.x < 0 ? KW_FLIP_X : KW_FLIP_NONE;
    }
    if (kw_random_int(random, 0, 30) == 0) {
        task->vel.y = kw_random_float(random, -6, 0);
    }
}

static void count_hit(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)world;
    mover_state *state = kw_task_state(task);
    state->hits++;
    state->normals = kw_vec_add(state->normals, contact->normal);
}

static void swing(kw_world *world, kw_task *task) {
    (void)world;
    task->vel = kw_vec_scale(task->vel, task->age % 20 == 19 ? -1 : 1);
}

static kw_shape random_body(kw_random *random) {
    const float size = kw_random_int(random, 0, 1) ? 12 : kw_random_float(random, 3, 30);
    const kw_shape bodies[] = {
        kw_rectangle(size, size),
        kw_shape_offset(kw_rectangle(size / 2, size), kw_vec(2, -size / 2)), kw_circle(size / 2),
        kw_capsule(kw_vec(0, -size / 2), kw_vec(0, 0), size / 4), kw_box(size, size / 2, 1)};
    return bodies[kw_random_int(random, 0, KW_COUNT(bodies) - 1)];
}

// Returns the size of a tile.
static float define_ground(kw_world *world, kw_random *random, bool is_mask) {
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_SOLID, KW_TILE_ONE_WAY};
    uint8_t cells[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const bool is_border = i % SIDE == 0 || i % SIDE == SIDE - 1 || i / SIDE == SIDE - 1;
        const bool is_block = kw_random_int(random, 0, i / SIDE % 6 == 5 ? 1 : 30) == 0;
        cells[i] = is_border ? 1 : is_block ? (uint8_t)kw_random_int(random, 1, 2) : 0;
    }
    const float tile = kw_random_int(random, 0, 1) ? 16 : kw_random_float(random, 9, 20);
    const kw_tiles tiles = {
        cells, SIDE, SIDE, {tile, tile}, kw_random_int(random, 0, 3) ? flags : NULL};
    const kw_shape shape = kw_tiles_shape(&tiles);
    const int32_t pixels = kw_floor(SIDE * tile);
    kw_mask *mask = kw_mask_create_blank(NULL, pixels, pixels, NULL);
    kw_mask_fill(mask, &shape, kw_vec(0, 0));
    for (int32_t i = 0; i < 4 * SIDE; i++) {
        const kw_shape pebble = kw_circle(2);
        kw_mask_fill(
            mask, &pebble,
            kw_vec(kw_random_float(random, 0, SIDE * tile), (float)(i % 4 * 6 + 5) * tile));
    }
    kw_define(world, GROUND,
              &(kw_kind_desc){.shape = is_mask ? kw_mask_shape(mask) : shape,
                              .group = SOLIDS,
                              .update = swing});
    kw_mask_destroy(mask);
    return tile;
}

static void define_others(kw_world *world, kw_random *random, kw_motion motion) {
    const kw_compound_part part = {.shape = kw_shape_offset(kw_box(60, 8, 0.5F), kw_vec(99, 60))};
    kw_compound *ramps = kw_compound_create(NULL, &part, 1, NULL);
    kw_define(world, MOVER,
              &(kw_kind_desc){.shape = random_body(random),
                              .motion = motion,
                              .group = MOVERS,
                              .solids = SOLIDS,
                              .hits = SOLIDS,
                              .state_size = sizeof(mover_state),
                              .update = run_about,
                              .hit = count_hit});
    kw_define(world, RAMPS, &(kw_kind_desc){.shape = kw_compound_shape(ramps), .group = SOLIDS});
    kw_define(world, BLOCK,
              &(kw_kind_desc){.shape = kw_rectangle(40, 10), .group = SOLIDS, .update = swing});
    kw_define(world, PLANK,
              &(kw_kind_desc){
                  .shape = kw_rectangle(50, 4), .group = SOLIDS, .one_way = true, .update = swing});
    kw_define(world, FENCE,
              &(kw_kind_desc){.shape = kw_segment(kw_vec(-9000, 3000), kw_vec(3000, -9000)),
                              .group = SOLIDS});
    kw_compound_destroy(ramps);
}

// Standing, or going across, or going any way.
static kw_vec2 random_drift(kw_random *random) {
    const int32_t axes = kw_random_int(random, 0, 2);
    const float x = kw_random_float(random, -2, 2);
    const float y = kw_random_float(random, -2, 2);
    return kw_vec(axes > 0 ? x : 0, axes > 1 ? y : 0);
}

static level make_level(int32_t round, bool is_fenced) {
    static const int32_t platform_counts[] = {0, 4, MANY};
    kw_random random = {(uint64_t)round};
    level made = {.world = kw_world_create(&(kw_world_desc){.task_capacity = 40}, NULL)};
    kw_world *world = made.world;
    const float tile = define_ground(world, &random, round / 9 % 2);
    define_others(world, &random, (kw_motion)(KW_MOTION_BOUNCING + round % 3));
    start_world(world);
    spawn_at(world, GROUND, kw_vec(-3, 5), round / 18 % 2 ? random_drift(&random) : kw_vec(0, 0));
    if (round % 4 == 1) {
        spawn_at(world, GROUND, kw_vec(SIDE * tile / 2, 5), kw_vec(0, 0));
    }
    spawn_at(world, RAMPS, kw_vec(0, 0), kw_vec(0, 0));
    for (int32_t i = 0; i < platform_counts[round / 3 % 3]; i++) {
        const float x = kw_random_float(&random, 0, SIDE * tile);
        const float y = kw_random_float(&random, 2, 10) * tile;
        spawn_at(world, i % 2 ? BLOCK : PLANK, kw_vec(x, y), random_drift(&random));
    }
    for (int32_t i = 0; i < MOVER_COUNT; i++) {
        const float x = kw_random_float(&random, 3, SIDE - 3) * tile;
        made.movers[i] = spawn_at(world, MOVER, kw_vec(x, 0), kw_vec(1, 0));
    }
    if (is_fenced) {
        spawn_at(world, FENCE, kw_vec(0, 0), kw_vec(0, 0));
    }
    return made;
}

static void compare(const level *quick, const level *swept, int32_t index, bool walks) {
    const kw_task *task = quick->movers[index];
    kw_task *twin = swept->movers[index];
    assert_vec(task->pos, twin->pos.x, twin->pos.y, 1e-3);
    assert_vec(task->vel, twin->vel.x, twin->vel.y, 1e-6);
    assert_int_equal(task->blocked, twin->blocked);
    const mover_state *told = kw_task_state_const(task);
    const mover_state *twin_told = kw_task_state_const(twin);
    assert_int_equal(told->hits, twin_told->hits);
    assert_vec(told->normals, twin_told->normals.x, twin_told->normals.y, 1e-3);
    if (walks) {
        const kw_ground ground = kw_walker_ground(quick->world, task);
        const kw_ground twin_ground = kw_walker_ground(swept->world, twin);
        assert_same_id(ground.task, twin_ground.task);
        assert_vec(ground.normal, twin_ground.normal.x, twin_ground.normal.y, 1e-6);
    }
    if (task->pos.x != twin->pos.x || task->pos.y != twin->pos.y) {
        kw_task_teleport(swept->world, twin, task->pos);
    }
}

static void the_short_way_ends_where_the_sweeps_do(void **state) {
    (void)state;
    const char *wanted = getenv("KOWAZA_TRIALS"); // asks for a longer search
    const int32_t rounds = wanted ? (int32_t)strtol(wanted, NULL, 10) : 36;
    for (int32_t round = 0; round < rounds; round++) {
        const level quick = make_level(round, false);
        const level swept = make_level(round, true);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            kw_world_step(quick.world, NULL);
            kw_world_step(swept.world, NULL);
            for (int32_t i = 0; i < MOVER_COUNT; i++) {
                compare(&quick, &swept, i, KW_MOTION_BOUNCING + round % 3 == KW_MOTION_WALKING);
            }
        }
        kw_world_destroy(quick.world);
        kw_world_destroy(swept.world);
    }
}

// How far a box gets from (0, 0) in one step to the right.
static float probe(kw_world *world) {
    kw_task *box = spawn_at(world, MOVER, kw_vec(0, 0), kw_vec(90, 0));
    step(world, 1);
    const float x = box->pos.x;
    kw_kill(world, box->id);
    return x;
}

// Solids that stand still are not listed anew on each step.
static void every_change_to_a_still_wall_is_seen(void **state) {
    (void)state;
    kw_world *world = make_world(NULL);
    kw_define(world, MOVER,
              &(kw_kind_desc){
                  .shape = kw_rectangle(2, 2), .motion = KW_MOTION_SLIDING, .solids = SOLIDS});
    kw_define(world, GROUND,
              &(kw_kind_desc){.shape = kw_rectangle(10, 30), .group = SOLIDS, .shape_turns = true});
    start_world(world);
    kw_task *wall = spawn_at(world, GROUND, kw_vec(50, 0), kw_vec(0, 0));
    assert_near(probe(world), 44, 0.01);
    kw_task_teleport(world, wall, kw_vec(60, 0));
    assert_near(probe(world), 54, 0.01);
    const kw_shape wider = kw_rectangle(20, 30);
    kw_task_set_shape(world, wall, &wider);
    assert_near(probe(world), 49, 0.01);
    kw_task_set_shape(world, wall, NULL);
    assert_near(probe(world), 54, 0.01);
    wall->angle = KW_PI / 2;
    assert_near(probe(world), 44, 0.01);
    wall->angle = 0;
    assert_near(probe(world), 54, 0.01);
    wall->vel.x = -10;
    assert_near(probe(world), 44, 0.01);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_short_way_ends_where_the_sweeps_do),
        cmocka_unit_test(every_change_to_a_still_wall_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
