// Swarms beside a plain array in doubles, under random emitting, killing, freezing and restoring.
#include "fixture.h"

#include <math.h>

enum { ORB, BULLETS = 1, CAPACITY = 700, FRAMES = 120, SEEDS = 6, MOST_EVER = FRAMES * 40 };

typedef struct model_bullet {
    kw_id id;
    double x, y, vx, vy;
    kw_steering steering;
    double time_scale;
    bool alive, frozen;
} model_bullet;

static model_bullet model[MOST_EVER];
static int32_t model_count;

static void model_move(model_bullet *bullet) {
    const kw_steering *rule = &bullet->steering;
    const double time = bullet->time_scale;
    const double keep = 1 - rule->drag * time;
    const double c = cos(rule->turn * time);
    const double s = sin(rule->turn * time);
    const double vx = keep * (c * bullet->vx - s * bullet->vy) +
                      time * (rule->accel.x + rule->attraction * (rule->target.x - bullet->x));
    const double vy = keep * (s * bullet->vx + c * bullet->vy) +
                      time * (rule->accel.y + rule->attraction * (rule->target.y - bullet->y));
    const double speed = hypot(vx, vy);
    const double wanted =
        fmin(speed + rule->thrust * time, rule->max_speed > 0 ? rule->max_speed : INFINITY);
    bullet->vx = vx * wanted / speed;
    bullet->vy = vy * wanted / speed;
    bullet->x += bullet->vx * time;
    bullet->y += bullet->vy * time;
}

static kw_steering random_steering(kw_random *random) {
    kw_steering steering = {0};
    if (kw_random_chance(random, 0.5F)) {
        steering.accel = kw_random_in_circle(random, 0.01F);
        steering.drag = kw_random_float(random, 0, 0.005F);
        steering.turn = kw_random_float(random, -0.1F, 0.1F);
        steering.attraction = kw_random_float(random, 0, 0.0001F);
        steering.target = kw_random_in_circle(random, 50);
        steering.thrust = kw_random_float(random, 0, 0.05F);
        steering.max_speed = 5;
    }
    return steering;
}

static void emit_random(kw_world *world, kw_random *random, bool vary_rate) {
    kw_emit_desc desc = {.ring = true, .speed = 3, .speed_jitter = 1};
    desc.count = kw_random_int(random, 1, 40);
    desc.steering = random_steering(random);
    const kw_volley_id volley = kw_emit(world, ORB, &desc);
    const float time_scale = vary_rate && kw_random_chance(random, 0.2F) ? 0.5F : 1;
    kw_selection selection = kw_in_volley(volley);
    for (kw_bullets run; kw_next_bullets(world, &selection, &run);) {
        kw_volley_get(world, volley)->time_scale = time_scale;
        for (int32_t i = 0; i < run.count; i++) {
            model[model_count++] =
                (model_bullet){kw_bullet_id(&run, i), run.x[i],   run.y[i], run.vx[i], run.vy[i],
                               desc.steering,         time_scale, true,     false};
        }
    }
}

static void kill_random(kw_world *world, kw_random *random) {
    for (int32_t i = 0; i < model_count / 40; i++) {
        model_bullet *victim = &model[kw_random_int(random, 0, model_count - 1)];
        kw_kill(world, victim->id);
        victim->alive = false;
    }
}

// With the library's own positions, so that rounding cannot put a bullet on the other side.
static void freeze_a_side(kw_world *world, bool frozen) {
    kw_freeze(world, kw_in_area(BULLETS, kw_rectangle(2000, 2000), kw_vec(1000, 0)), frozen);
    for (int32_t i = 0; i < model_count; i++) {
        kw_vec2 pos;
        if (kw_locate(world, model[i].id, &pos) && pos.x >= 0) {
            model[i].frozen = frozen;
        }
    }
}

static void check_against_model(kw_world *world) {
    int32_t alive = 0;
    for (int32_t i = 0; i < model_count; i++) {
        kw_bullets bullet;
        assert_int_equal(kw_bullet_get(world, model[i].id, &bullet), model[i].alive);
        if (model[i].alive) {
            assert_vec(kw_vec(bullet.x[0], bullet.y[0]), model[i].x, model[i].y, 0.02);
            alive++;
        }
    }
    assert_int_equal(kw_count(world, kw_everything()), alive);
    assert_int_equal(kw_kind_get_stats(world, ORB).alive, alive);
}

// Returns the hash of the last frame.
static uint64_t run_beside_model(uint64_t seed, bool restores) {
    kw_random random = {seed};
    kw_world *world = make_world(NULL);
    kw_define(
        world, ORB,
        &(kw_kind_desc){
            .swarm = true, .capacity = CAPACITY, .group = BULLETS, .cull_margin = KW_NO_CULL});
    start_world(world);
    model_count = 0;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        emit_random(world, &random, seed % 2 == 0);
        kill_random(world, &random);
        if (seed % 3 == 0 && frame % 20 == 10) {
            freeze_a_side(world, frame % 40 == 10);
        }
        if (restores) {
            assert_true(kw_world_step_checked(world, NULL, NULL));
        } else {
            kw_world_step(world, NULL);
        }
        for (int32_t i = 0; i < model_count; i++) {
            if (!model[i].frozen) {
                model_move(&model[i]);
            }
        }
        check_against_model(world);
    }
    const uint64_t hash = kw_world_hash(world);
    close_world(world);
    return hash;
}

static void swarms_match_the_model_on_every_path(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        test_use_simd(false);
        const uint64_t plain = run_beside_model(seed, false);
        test_set_environment("KOWAZA_SIMD", "avx2"); // where a wider path would be chosen
        assert_int_equal(run_beside_model(seed, false), plain);
        assert_int_equal(run_beside_model(seed, true), plain);
        test_use_simd(true);
        assert_int_equal(run_beside_model(seed, false), plain);
        assert_int_equal(run_beside_model(seed, true), plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swarms_match_the_model_on_every_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
