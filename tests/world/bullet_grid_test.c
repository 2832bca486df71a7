// Under rules 2 bullets look terrain up directly. Under rules 1 each goes through the broad phase
// and the general test of shapes. Both must end the same bullets, and tell of the same contacts.
#include "fixture.h"

enum { SHOT, GROUND, SHIP };
enum { SHOTS = 1, SOLIDS = 2 };
enum { COLUMNS = 21, ROWS = 15, FRAMES = 25, SEEDS = 288 };

KW_STATE(tally, { uint64_t contacts; });

typedef enum ground_sort { TILES, MASK, COMPOUND, GROUND_SORTS } ground_sort;

typedef struct setting {
    kw_shape bullet;
    ground_sort ground;
    bool swept, ground_listens, ground_moves, on_whole_pixels;
} setting;

static void count_contact(kw_world *world, kw_task *task, const kw_contact *contact) {
    tally *sum = kw_globals(world);
    sum->contacts += ((uint64_t)contact->other.low + 1) * (uint64_t)task->kind;
}

static void define_ground(kw_world *world, const setting *with, kw_random random) {
    static const uint8_t flags[KW_TILE_VALUES] = {[1] = KW_TILE_SOLID, [2] = KW_TILE_ONE_WAY};
    uint8_t cells[ROWS * COLUMNS];
    kw_mask *mask = kw_mask_create_blank(NULL, 500, 333, NULL);
    for (size_t i = 0; i < sizeof cells; i++) {
        cells[i] = kw_random_chance(&random, 0.2F) ? (uint8_t)kw_random_int(&random, 1, 3) : 0;
    }
    kw_compound_part rocks[30];
    for (size_t i = 0; i < KW_COUNT(rocks); i++) {
        rocks[i] = (kw_compound_part){kw_circle(kw_random_float(&random, 1, 25)), i % 7 == 0};
        rocks[i].shape.offset = kw_random_in_rect(&random, (kw_rect){0, 0, 500, 333});
        kw_mask_fill(mask, &rocks[i].shape, kw_vec(0, 0));
    }
    kw_compound *compound = kw_compound_create(NULL, rocks, KW_COUNT(rocks), NULL);
    const kw_tiles tiles = {
        cells, COLUMNS, ROWS, {24, 20}, kw_random_chance(&random, 0.5F) ? flags : NULL};
    const kw_shape shapes[] = {kw_tiles_shape(&tiles), kw_mask_shape(mask),
                               kw_compound_shape(compound)};
    kw_define(world, GROUND,
              &(kw_kind_desc){.terrain = with->ground != COMPOUND,
                              .shape = shapes[with->ground],
                              .group = SOLIDS,
                              .hits = SHOTS,
                              .hit = with->ground_listens ? count_contact : NULL});
    kw_mask_destroy(mask);
    kw_compound_destroy(compound);
}

static void fire(kw_world *world, const setting *with, kw_random *random) {
    kw_emit_desc desc = {.pos = kw_random_in_rect(random, kw_camera(world))};
    desc.vel = kw_random_in_rect(random, (kw_rect){-12, -12, 24, 24});
    if (with->on_whole_pixels) {
        desc.pos = kw_vec((float)kw_round(desc.pos.x), (float)kw_round(desc.pos.y));
        desc.vel = kw_vec((float)kw_round(desc.vel.x), (float)kw_round(desc.vel.y) + 13);
    }
    kw_emit(world, SHOT, &desc);
}

static kw_world *play(int32_t rules, const setting *with, kw_random random) {
    kw_world *world =
        kw_world_create(&(kw_world_desc){.rules = rules, .globals_size = sizeof(tally)}, NULL);
    kw_define(world, SHOT,
              &(kw_kind_desc){.swarm = true,
                              .shape = with->bullet,
                              .shape_turns = with->bullet.type == KW_SHAPE_CAPSULE,
                              .group = SHOTS,
                              .solids = SOLIDS,
                              .motion = with->swept ? KW_MOTION_SWEPT : KW_MOTION_FREE});
    define_ground(world, with, random);
    kw_define(world, SHIP,
              &(kw_kind_desc){.shape = kw_circle(50), .hits = SHOTS, .hit = count_contact});
    start_world(world);
    spawn_at(world, GROUND, kw_vec(40, 60), with->ground_moves ? kw_vec(2, -1) : kw_vec(0, 0));
    if (with->ground == COMPOUND) {
        const kw_shape pebble = kw_circle(9); // of the same kind, but too small to be looked up
        kw_task_set_shape(world, spawn_at(world, GROUND, kw_vec(600, 440), kw_vec(0, 0)), &pebble);
    }
    spawn_at(world, SHIP, kw_vec(300, 200), kw_vec(0, 0));
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < 12; i++) {
            fire(world, with, &random);
        }
        kw_world_step(world, NULL);
    }
    return world;
}

static uint64_t sum_of_survivors(kw_world *world) {
    uint64_t sum = 0;
    kw_selection all = kw_of_kind(SHOT);
    for (kw_bullets run; kw_next_bullets(world, &all, &run);) {
        sum = sum * 31 + run.first.low;
    }
    return sum;
}

static void looking_up_agrees_with_the_general_test(void **state) {
    (void)state;
    const kw_shape bullets[] = {kw_point(),          kw_circle(2),
                                kw_circle(17),       kw_rectangle(6, 4),
                                kw_rectangle(70, 3), kw_capsule(kw_vec(-6, 0), kw_vec(6, 0), 2)};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const uint32_t choice = seed / KW_COUNT(bullets);
        const uint32_t bits = choice / GROUND_SORTS;
        const setting with = {.bullet = bullets[seed % KW_COUNT(bullets)],
                              .ground = (ground_sort)(choice % GROUND_SORTS),
                              .swept = bits & 1,
                              .ground_listens = bits & 2,
                              .ground_moves = bits & 4,
                              .on_whole_pixels = bits & 8};
        kw_world *general = play(1, &with, (kw_random){seed});
        kw_world *direct = play(2, &with, (kw_random){seed});
        const tally *expected = kw_globals(general);
        const tally *told = kw_globals(direct);
        if (sum_of_survivors(general) != sum_of_survivors(direct) ||
            expected->contacts != told->contacts) {
            fail_msg("the two differ with seed %u", (unsigned)seed);
        }
        assert_true(told->contacts > 0);
        kw_world_destroy(general);
        kw_world_destroy(direct);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(looking_up_agrees_with_the_general_test)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
