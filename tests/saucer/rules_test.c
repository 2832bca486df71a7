// The rules of play, each in a stage that is empty but for what the test puts there.
#include "support/support.h"

#include "play/game.h"

static kw_app *app;
static kw_world *world;
static game_state *game;

static void define(kw_app *defining, kw_world *defined) {
    static game_data data;
    kw_error error;
    assert_ok(data_load(&data, kw_app_vfs(defining), &error), &error);
    game_define(defined, &data);
}

static int open_app(void **state) {
    (void)state;
    char *arguments[] = {"rules", "--headless", "--assets",
                         (char *)test_source_path("games/saucer/assets")};
    int status = 0;
    app = kw_app_create(&(kw_app_desc){.height = FIELD_HEIGHT,
                                       .define = define,
                                       .start = game_start,
                                       .globals_size = sizeof(game_state),
                                       .start_size = sizeof(run_options)},
                        KW_COUNT(arguments), arguments, &status);
    return status;
}

static int close_app(void **state) {
    (void)state;
    return kw_app_destroy(app);
}

static void start(run_options options) {
    kw_app_restart(app, 1, &options);
    world = kw_app_world(app);
    game = kw_globals(world);
}

static void play(int32_t frames, uint32_t buttons) {
    for (int32_t i = 0; i < frames; i++) {
        kw_task_get(world, game->scene)->wait = game->mode <= MODE_FLYING ? 2 : 0; // no waves
        kw_world_step(world, &(kw_input){.buttons = buttons});
    }
}

static kw_task *ship(void) {
    return kw_task_get(world, game->ship);
}

static kw_vec2 by_ship(float x, float y) {
    return kw_vec_add(ship()->pos, kw_vec(x, y));
}

static int32_t count(kind k) {
    return kw_count(world, kw_of_kind(k));
}

static void catch_one(kind k, uint32_t buttons) {
    kw_task_teleport(world, ship(), kw_vec(300, 200));
    kw_spawn(world, k, &(kw_spawn_desc){.parent = game->scene, .pos = by_ship(10, 96)});
    play(SECOND, buttons);
}

static void only_the_beam_catches_and_each_catch_raises_the_chain(void **state) {
    (void)state;
    start((run_options){0});
    catch_one(COW, SHOOT);
    assert_int_equal(game->catches, 0);
    catch_one(COW, BEAM | SHOOT);
    assert_int_equal(count(SHOT), 0);
    assert_int_equal(kw_score_to_u64(game->score), 2 * 500);
    catch_one(TANK, BEAM);
    assert_int_equal(game->lives, 3);
    assert_int_equal(kw_score_to_u64(game->score), 2 * 500 + 3 * 500);
    catch_one(GOLDEN_COW, BEAM);
    assert_int_equal(kw_score_to_u64(game->chain), 7); // by way of 4 and 5
    play(CHAIN_FRAMES + SECOND, 0);
    assert_int_equal(kw_score_to_u64(game->chain), 3);
}

static void a_near_miss_grazes_once_and_a_hit_costs_a_life(void **state) {
    (void)state;
    start((run_options){0});
    game->chain = kw_score_from(10);
    kw_emit(world, ORB, &(kw_emit_desc){.pos = by_ship(-40, 10), .speed = 2});
    play(SECOND, 0);
    assert_int_equal(game->grazes, 1);
    assert_int_equal(kw_score_to_u64(game->score), 10 * 50);
    assert_int_equal(game->lives, 3);

    kw_emit(world, ORB, &(kw_emit_desc){.pos = by_ship(-40, 0), .speed = 2});
    play(2 * SECOND, 0);
    assert_int_equal(game->lives, 2);
    assert_int_equal(kw_score_to_u64(game->chain), 1);

    kw_emit(world, ORB, &(kw_emit_desc){.pos = ship()->pos});
    play(2, 0);
    assert_int_equal(game->lives, 2); // it is shielded
}

static void a_game_that_is_over_starts_again(void **state) {
    (void)state;
    start((run_options){0});
    game->lives = 1;
    kw_emit(world, ORB, &(kw_emit_desc){.pos = ship()->pos});
    play(SECOND, 0);
    assert_int_equal(game->mode, MODE_GAME_OVER);
    play(MODE_FRAMES, 0);
    assert_true(game->mode == MODE_OPENING && game->lives == 3 && count(SHIP) == 1);
}

static void a_bomb_turns_every_bullet_into_points(void **state) {
    (void)state;
    start((run_options){0});
    kw_emit(world, ORB,
            &(kw_emit_desc){.pos = {480, 160}, .count = 50, .ring = true, .radius = 140});
    play(1, BOMB);
    play(SECOND, 0);
    assert_true(count(ORB) == 0 && count(STAR) > 0 && game->bombs == 2);
    play(4 * SECOND, 0);
    assert_int_equal(kw_score_to_u64(game->score), 50 * 20);
}

static void rock_kills_unless_it_is_shot_away(void **state) {
    (void)state;
    const int32_t past_first_pillar = 1300;
    start((run_options){.first_stage = CAVE});
    play(past_first_pillar, 0);
    assert_int_equal(game->lives, 2);
    start((run_options){.first_stage = CAVE});
    play(past_first_pillar, SHOOT);
    assert_int_equal(game->lives, 3);
}

static void shoot_at(kw_vec2 pos, int32_t shots) {
    kw_emit(world, SHOT, &(kw_emit_desc){.pos = pos, .count = shots});
    kw_world_step(world, NULL);
    kw_clear(world, kw_of_kind(SHOT));
}

static void a_boss_is_hit_by_its_outline_and_loses_limbs_and_phases(void **state) {
    (void)state;
    start((run_options){.bosses_only = 1});
    while (game->phase_frames == 0) {
        kw_world_step(world, NULL);
    }
    kw_task *boss = kw_task_get(world, game->boss);
    const int32_t full = boss->hp;
    shoot_at(kw_vec_add(boss->pos, kw_vec(-78, 32)), 1); // a clear corner of its sprite
    assert_int_equal(kw_task_get(world, game->boss)->hp, full);
    shoot_at(kw_task_get(world, game->boss)->pos, 1);
    assert_int_equal(kw_task_get(world, game->boss)->hp, full - 1);

    kw_selection turrets = kw_of_kind(TURRET);
    const kw_task *turret = kw_next_task(world, &turrets);
    shoot_at(turret->pos, turret->hp);
    assert_int_equal(count(TURRET), 1);

    boss = kw_task_get(world, game->boss);
    boss->hp = 1;
    shoot_at(boss->pos, 1);
    kw_world_step(world, NULL);
    assert_int_equal(game->boss_phase, 1);
    assert_true(count(GOLDEN_COW) == 1 && kw_count(world, kw_in_groups(BULLETS)) == 0);
}

static void a_laser_warns_before_it_burns(void **state) {
    (void)state;
    start((run_options){0});
    const kw_task *source = kw_task_get(world, game->scene);
    fire_laser(world, source, kw_aim(world, source->pos, PLAYER), 0, SECOND);
    play(SECOND * 3 / 4, 0);
    assert_int_equal(game->lives, 3);
    play(SECOND / 2, 0);
    assert_int_equal(game->lives, 2);
}

static void the_tail_of_a_curved_laser_burns(void **state) {
    (void)state;
    start((run_options){0});
    fire_serpent(world, kw_vec(300, 100), 0, 0, PINK);
    play(30, 0);
    kw_task_teleport(world, ship(), kw_vec(330, 100));
    play(1, 0);
    assert_int_equal(game->lives, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_beam_catches_and_each_catch_raises_the_chain),
        cmocka_unit_test(a_near_miss_grazes_once_and_a_hit_costs_a_life),
        cmocka_unit_test(a_game_that_is_over_starts_again),
        cmocka_unit_test(a_bomb_turns_every_bullet_into_points),
        cmocka_unit_test(rock_kills_unless_it_is_shot_away),
        cmocka_unit_test(a_boss_is_hit_by_its_outline_and_loses_limbs_and_phases),
        cmocka_unit_test(a_laser_warns_before_it_burns),
        cmocka_unit_test(the_tail_of_a_curved_laser_burns),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}
