// The short way out of tiles agrees with the general one.
#include "support/support.h"

#include "collide/shape/local.h"

#include <kowaza/random.h>
#include <kowaza/tiles.h>

enum { SIDE = 12, TRIES = 20000 };

static void circles_and_rectangles_take_the_same_push(void **state) {
    (void)state;
    kw_random random = {1};
    uint8_t cells[SIDE * SIDE];
    for (size_t i = 0; i < KW_COUNT(cells); i++) {
        cells[i] = kw_random_chance(&random, 0.3F);
    }
    const kw_tiles tiles = {cells, SIDE, SIDE, {16, 12}, NULL};
    const kw_shape terrain = kw_tiles_shape(&tiles);
    int32_t taken = 0;
    for (int32_t i = 0; i < TRIES; i++) {
        const kw_vec2 size = kw_random_in_rect(&random, (kw_rect){1, 1, 14, 14});
        const kw_shape shape = i % 2 ? kw_circle(size.x) : kw_rectangle(size.x, size.y);
        const kw_vec2 pos = kw_random_in_rect(&random, (kw_rect){-10, -10, 220, 170});
        kwi_placed_pair pair;
        assert_true(kwi_place_pair(&pair, &shape, pos, &terrain, kw_vec(3, 5)));
        kwi_exact_hit quick;
        kwi_exact_hit general;
        if (kwi_push_out_of_tiles(&pair.a.hull, &pair.b, &quick)) {
            assert_true(kwi_placed_overlap(&pair.a, &pair.b));
            assert_true(kwi_placed_push_out(&pair.a, &pair.b, &general));
            assert_near(quick.depth, general.depth, 1e-6);
            assert_near(kwi_vec_length(kwi_vec_sub(quick.normal, general.normal)), 0, 1e-6);
            assert_near(kwi_vec_length(kwi_vec_sub(quick.point, general.point)), 0, 1e-6);
            taken++;
        }
    }
    assert_true(taken > TRIES / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(circles_and_rectangles_take_the_same_push)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
