// Contacts with masks and tiles: they describe the place where the shapes meet, and they end.
#include "fixture.h"

enum { GROUND, PROBE };
enum { SOLID = 1, WIDTH = 640, HEIGHT = 360, TILE = 8 };

static float surface_at(float x) {
    return 180 + 30 * kw_sin(x * 0.02F);
}

static kw_mask *make_hills(void) {
    kw_mask *hills = kw_mask_create_blank(NULL, WIDTH, HEIGHT, NULL);
    for (int32_t x = 0; x < WIDTH; x++) {
        for (int32_t y = kw_round(surface_at((float)x + 0.5F)); y < HEIGHT; y++) {
            kw_mask_set(hills, x, y, true);
        }
    }
    return hills;
}

static kw_world *probing_world(kw_shape ground, kw_shape probe) {
    kw_world *world = make_world(NULL);
    kw_define(world, GROUND, &(kw_kind_desc){.terrain = true, .shape = ground, .group = SOLID});
    kw_define(
        world, PROBE,
        &(kw_kind_desc){.shape = probe, .shape_turns = true, .hits = SOLID, .hit = log_contact});
    start_world(world);
    spawn_at(world, GROUND, kw_vec(0, 0), kw_vec(0, 0));
    return world;
}

static void a_laser_meets_a_mask_where_it_enters_it(void **state) {
    (void)state;
    kw_mask *hills = make_hills();
    kw_world *world =
        probing_world(kw_mask_shape(hills), kw_capsule(kw_vec(0, 0), kw_vec(600, 0), 2));
    kw_task *laser = spawn_at(world, PROBE, kw_vec(0, 0), kw_vec(0, 0));
    kw_random random = {1};
    for (int32_t round = 0; round < 200; round++) {
        laser->pos = kw_vec(kw_random_float(&random, 200, 440), 100);
        laser->angle = kw_random_float(&random, 1, KW_PI - 1);
        step(world, 1);
        assert_int_equal(contact_count, 1);
        const kw_contact *contact = &contacts[0].contact;
        const kw_vec2 from_source = kw_vec_sub(contact->point, laser->pos);
        assert_near(kw_vec_cross(from_source, kw_polar(1, laser->angle)), 0, 4);
        assert_near(contact->point.y, surface_at(contact->point.x), 2);
        const float slope =
            surface_at(contact->point.x + 0.5F) - surface_at(contact->point.x - 0.5F);
        assert_true(kw_vec_dot(contact->normal, kw_vec_normalize(kw_vec(slope, -1))) > 0.95F);
        assert_true(contact->depth > 0 && contact->depth < 16);
    }
    close_world(world);
    kw_mask_destroy(hills);
}

static void check_against_overlaps(kw_shape ground, kw_shape probe, kw_random *random) {
    kw_world *world = probing_world(ground, probe);
    kw_task *task = spawn_at(world, PROBE, kw_vec(0, 0), kw_vec(0, 0));
    int32_t met = 0;
    enum { ROUNDS = 500 };
    for (int32_t round = 0; round < ROUNDS; round++) {
        task->pos.x = (float)kw_random_int(random, -20, WIDTH + 20);
        task->pos.y = (float)kw_random_int(random, -20, HEIGHT + 20);
        task->angle = round % 4 == 0 ? 0 : kw_random_float(random, 0, KW_TAU);
        step(world, 1);
        const kw_shape shape = kw_task_shape(world, task);
        assert_int_equal(contact_count,
                         kw_shape_overlaps(&shape, task->pos, &ground, kw_vec(0, 0)));
        if (contact_count > 0) {
            assert_near(kw_vec_length(contacts[0].contact.normal), 1, 1e-4);
        }
        met += contact_count;
    }
    assert_true(met > 0 && met < ROUNDS);
    close_world(world);
}

static void there_is_a_contact_exactly_when_the_shapes_overlap(void **state) {
    (void)state;
    static uint8_t cells[(WIDTH / TILE) * (HEIGHT / TILE)];
    kw_mask *specks = kw_mask_create_blank(NULL, WIDTH, HEIGHT, NULL);
    kw_random random = {2};
    for (size_t i = 0; i < KW_COUNT(cells); i++) {
        cells[i] = kw_random_int(&random, 0, 30) == 0;
        const int32_t x = kw_random_int(&random, 0, WIDTH - 1);
        kw_mask_set(specks, x, kw_random_int(&random, 0, HEIGHT - 1), true);
    }
    const kw_tiles tiles = {cells, WIDTH / TILE, HEIGHT / TILE, {TILE, TILE}, NULL};
    const kw_vec2 bends[] = {{0, 0}, {70, 10}, {75, 20}};
    const kw_shape probes[] = {kw_point(),
                               kw_circle(4),
                               kw_segment(kw_vec(0, 0), kw_vec(90, 0)),
                               kw_capsule(kw_vec(0, 0), kw_vec(60, 0), 1),
                               kw_capsule(kw_vec(0, 0), kw_vec(170, 0), 20),
                               kw_rectangle(64, 2),
                               kw_rectangle(6, 8),
                               kw_path(bends, KW_COUNT(bends), 1)};
    for (size_t i = 0; i < KW_COUNT(probes); i++) {
        check_against_overlaps(kw_mask_shape(specks), probes[i], &random);
        check_against_overlaps(kw_tiles_shape(&tiles), probes[i], &random);
    }
    kw_mask_destroy(specks);
}

// The search for the shortest push gives up in time, and then still gives one that clears the grid.
static void a_huge_shape_in_a_rough_grid_still_gets_a_push_that_clears_it(void **state) {
    (void)state;
    enum { SIDE = 1024 };
    kw_mask *noise = kw_mask_create_blank(NULL, SIDE, SIDE, NULL);
    kw_random random = {3};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        kw_mask_set(noise, i % SIDE, i / SIDE, kw_random_int(&random, 0, 1));
    }
    const kw_shape ground = kw_mask_shape(noise);
    const kw_shape streak = kw_capsule(kw_vec(-1e5F, -7e4F), kw_vec(1e5F, 7e4F), 3);
    const kw_vec2 middle = {SIDE / 2.0F, SIDE / 2.0F};
    kw_hit hit;
    assert_true(kw_shape_contact(&streak, middle, &ground, kw_vec(0, 0), &hit));
    const kw_vec2 out = kw_vec_add(middle, kw_vec_scale(hit.normal, hit.depth + 0.1F));
    assert_false(kw_shape_overlaps(&streak, out, &ground, kw_vec(0, 0)));
    kw_mask_destroy(noise);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_laser_meets_a_mask_where_it_enters_it),
        cmocka_unit_test(there_is_a_contact_exactly_when_the_shapes_overlap),
        cmocka_unit_test(a_huge_shape_in_a_rough_grid_still_gets_a_push_that_clears_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
