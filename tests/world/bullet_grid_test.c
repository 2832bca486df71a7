// Under rules 2 bullets look terrain up directly. Under rules 1 each goes through the broad phase
// and the general test of shapes. Both must end the same bullets, and tell of the same contacts.
#include "fixture.h"

enum { SHOT, GROUND, SHIP };
enum { SHOTS = 1, SOLIDS = 2 };
enum { COLUMNS = 21, ROWS = 15, FRAMES = 25, SEEDS = 192 };

KW_STATE(tally, { uint64_t contacts; });

typedef struct setting {
    kw_shape bullet;
    bool on_mask, swept, ground_listens, ground_moves, on_whole_pixels;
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
    for (int32_t i = 0; i < 30; i++) {
        const kw_shape rock = kw_circle(kw_random_float(&random, 1, 25));
        kw_mask_fill(mask, &rock, kw_random_in_rect(&random, (kw_rect){0, 0, 500, 333}));
    }
    const kw_tiles tiles = {
        cells, COLUMNS, ROWS, {24, 20}, kw_random_chance(&random, 0.5F) ? flags : NULL};
    kw_define(world, GROUND,
              &(kw_kind_desc){.terrain = true,
                              .shape = with->on_mask ? kw_mask_shape(mask) : kw_tiles_shape(&tiles),
                              .group = SOLIDS,
                              .hits = SHOTS,
                              .hit = with->ground_listens ? count_contact : NULL});
    kw_mask_destroy(mask);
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
        const uint32_t bits = seed / KW_COUNT(bullets);
        const setting with = {
            bullets[seed % KW_COUNT(bullets)], bits & 1, bits & 2, bits & 4, bits & 8, bits & 16};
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
