// Every pair of shape types, against the slow model.
#include "reference.h"

#include <math.h>

#ifndef ROUNDS // define it for a longer search
#define ROUNDS 200
#endif

#define ROUNDING 1e-3 // pixels
#define EXACT 1e-9

static int found; // so that a test can show that it met both answers

static bool overlaps(const sample *a, const sample *b) {
    return kw_shape_overlaps(&a->shape, a->pos, &b->shape, b->pos);
}

static bool is_round(const kw_shape *shape) {
    return shape->type == KW_SHAPE_CIRCLE || shape->type == KW_SHAPE_CAPSULE ||
           shape->type == KW_SHAPE_PATH;
}

static bool expect_overlap(const sample *a, const sample *b) {
    if (is_thin(&a->shape) && is_thin(&b->shape)) {
        return reference_gap(a, 0, 0, b) < EXACT;
    }
    const double gap = reference_gap(a, 0, 0, b);
    if (fabs(gap) > EXACT || is_round(&a->shape) || is_round(&b->shape)) {
        return gap < -EXACT;
    }
    // On an edge, a thin shape counts as a little to the right, and much less lower.
    const double nudge = (int)is_thin(&a->shape) - (int)is_thin(&b->shape);
    return reference_gap(a, nudge * 1e-4, nudge * 1e-7, b) < -EXACT;
}

static void check_overlap(sample *a, sample *b, kw_random *random) {
    (void)random;
    const bool expected = expect_overlap(a, b);
    assert_pair(overlaps(a, b) == expected);
    assert_pair(overlaps(b, a) == expected);
    assert_pair(!expected || kw_rect_touches(kw_shape_bounds(&a->shape, a->pos),
                                             kw_shape_bounds(&b->shape, b->pos)));
    found += expected;
}

static void check_contact(sample *a, sample *b, kw_random *random) {
    (void)random;
    kw_hit hit;
    const bool touched = kw_shape_contact(&a->shape, a->pos, &b->shape, b->pos, &hit);
    assert_pair(touched == overlaps(a, b));
    if (!touched) {
        return;
    }
    found++;
    assert_pair(fabs(kw_vec_length(hit.normal) - 1.0) < 1e-6);
    assert_pair(hit.depth >= 0 && hit.time == 0);
    const kw_vec2 push = kw_vec_scale(hit.normal, hit.depth);
    assert_pair(fabs(reference_gap(a, push.x, push.y, b)) < ROUNDING);
    assert_pair(fabs(reference_point_gap(hit.point, b)) < ROUNDING ||
                (b->shape.type == KW_SHAPE_PATH && reference_point_gap(hit.point, b) < 0));
    if (a->shape.type < KW_SHAPE_MASK && b->shape.type < KW_SHAPE_MASK) {
        assert_pair(fabs(hit.depth + reference_gap(a, 0, 0, b)) < ROUNDING);
        return;
    }
    // It is not pushed further than it must be: all the way there, it is still in contact.
    for (int i = 0; i < 4; i++) {
        assert_pair(reference_gap(a, push.x * i / 4, push.y * i / 4, b) < ROUNDING);
    }
}

// Walks in steps that are too short to jump over anything.
static void check_clear_until(const sample *a, const sample *b, kw_vec2 delta, double end) {
    const double least_step = 0.05;
    for (double time = 0; time < end;) {
        const double gap = reference_gap(a, delta.x * time, delta.y * time, b);
        assert_pair(gap > -ROUNDING);
        time += fmax(gap, least_step) / kw_vec_length(delta);
    }
}

static void check_cast_by(sample *a, sample *b, kw_vec2 delta) {
    kw_hit hit;
    if (overlaps(a, b) || kw_vec_length(delta) == 0) {
        return;
    }
    if (!kw_shape_cast(&a->shape, a->pos, delta, &b->shape, b->pos, &hit)) {
        check_clear_until(a, b, delta, 1);
        return;
    }
    found++;
    check_clear_until(a, b, delta, hit.time);
    assert_pair(hit.time >= 0 && hit.time <= 1 && hit.depth == 0);
    assert_pair(fabs(kw_vec_length(hit.normal) - 1.0) < 1e-6);
    assert_pair(kw_vec_dot(hit.normal, delta) < 0);
    a->pos = kw_vec_add(a->pos, kw_vec_scale(delta, hit.time));
    assert_pair(fabs(reference_gap(a, 0, 0, b)) < ROUNDING);
    assert_pair(fabs(reference_point_gap(hit.point, b)) < ROUNDING);
    // Between two masks the point is only good to a pixel.
    const bool masks = a->shape.type == KW_SHAPE_MASK && b->shape.type == KW_SHAPE_MASK;
    assert_pair(reference_point_gap(hit.point, a) < (masks ? 0.5 : 0) + ROUNDING);
}

static void check_cast(sample *a, sample *b, kw_random *random) {
    const kw_vec2 back = kw_random_in_circle(random, 30);
    a->pos = kw_vec_add(a->pos, back);
    check_cast_by(a, b, kw_vec_scale(back, -kw_random_float(random, 0.3F, 2)));
}

// Along axes and diagonals from whole places, so that corners and seams are met exactly.
static void check_whole_cast(sample *a, sample *b, kw_random *random) {
    const float x = (float)kw_random_int(random, -1, 1);
    const kw_vec2 direction = kw_vec(x, (float)kw_random_int(random, -1, 1));
    a->pos = kw_vec_sub(a->pos, kw_vec_scale(direction, (float)kw_random_int(random, 0, 16)));
    check_cast_by(a, b, kw_vec_scale(direction, 32));
}

static void check_cast_from_inside(sample *a, sample *b, kw_random *random) {
    (void)random;
    kw_hit contact;
    kw_hit hit;
    if (!kw_shape_contact(&a->shape, a->pos, &b->shape, b->pos, &contact) || contact.depth < 0.1F) {
        return;
    }
    found++;
    const bool simple = a->shape.type < KW_SHAPE_MASK && b->shape.type < KW_SHAPE_MASK;
    const kw_vec2 inwards = kw_vec_scale(contact.normal, -3);
    if (kw_shape_cast(&a->shape, a->pos, inwards, &b->shape, b->pos, &hit) && hit.depth > 0.1F) {
        assert_pair(hit.time == 0 && fabsf(hit.depth - contact.depth) < ROUNDING);
    } else {
        // Only where the way out is as short on the other side.
        const kw_vec2 through = kw_vec_scale(contact.normal, -contact.depth);
        assert_pair(!simple || reference_gap(a, through.x, through.y, b) > -ROUNDING);
    }
    assert_pair(!simple ||
                !kw_shape_cast(&a->shape, a->pos, contact.normal, &b->shape, b->pos, NULL));
}

static void check_move(sample *a, sample *b, kw_random *random) {
    a->pos = kw_vec_add(a->pos, kw_random_in_circle(random, 20));
    if (overlaps(a, b)) {
        return;
    }
    for (int i = 0; i < 6; i++) {
        const kw_vec2 delta =
            kw_vec_add(kw_vec_sub(b->pos, a->pos), kw_random_in_circle(random, 8));
        const kw_move move = kw_shape_move(&a->shape, a->pos, delta, &b->shape, b->pos);
        assert_pair(kw_vec_distance(move.pos, a->pos) < kw_vec_length(delta) + ROUNDING);
        a->pos = move.pos;
        assert_pair(!overlaps(a, b));
        found += move.floor;
    }
}

static void run(bool whole, void (*check)(sample *a, sample *b, kw_random *random)) {
    found = 0;
    for_all_pairs(ROUNDS, whole, check);
    assert_true(found > ROUNDS * 10);
}

static void overlaps_agree(void **state) {
    (void)state;
    run(false, check_overlap);
}

static void exact_touches_agree(void **state) {
    (void)state;
    run(true, check_overlap);
}

static void contacts_part_the_shapes(void **state) {
    (void)state;
    run(false, check_contact);
    run(true, check_contact);
}

static void casts_stop_at_the_first_touch(void **state) {
    (void)state;
    run(false, check_cast);
}

static void casts_do_not_slip_through_corners(void **state) {
    (void)state;
    run(true, check_whole_cast);
}

static void casts_from_inside_hit_only_inwards(void **state) {
    (void)state;
    run(false, check_cast_from_inside);
}

static void moves_end_outside(void **state) {
    (void)state;
    run(false, check_move);
}

static uint64_t digest;

static void fold(const void *bytes, size_t size) {
    const uint64_t fnv_prime = 0x100000001B3U;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * fnv_prime;
    }
}

static void fold_answers(sample *a, sample *b, kw_random *random) {
    const kw_vec2 delta = kw_random_in_circle(random, 20);
    const kw_vec2 from = kw_vec_sub(a->pos, delta);
    kw_hit hits[2] = {{.time = -1}, {.time = -1}};
    kw_shape_contact(&a->shape, a->pos, &b->shape, b->pos, &hits[0]);
    kw_shape_cast(&a->shape, from, delta, &b->shape, b->pos, &hits[1]);
    const kw_move move = kw_shape_move(&a->shape, from, delta, &b->shape, b->pos);
    const kw_shape turned = kw_shape_transform(&a->shape, delta.x, KW_FLIP_X);
    const kw_rect bounds = kw_shape_bounds(&turned, from);
    fold(hits, sizeof hits);
    fold(&move.pos, sizeof move.pos);
    fold(&bounds, sizeof bounds);
}

// Replays depend on every bit. If this changes, so does the play of games that were recorded.
static void answers_are_the_same_everywhere(void **state) {
    (void)state;
    for_all_pairs(40, false, fold_answers);
    for_all_pairs(40, true, fold_answers);
    assert_int_equal(digest, 0x811685FD8648C8A6U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_agree),
        cmocka_unit_test(exact_touches_agree),
        cmocka_unit_test(contacts_part_the_shapes),
        cmocka_unit_test(casts_stop_at_the_first_touch),
        cmocka_unit_test(casts_do_not_slip_through_corners),
        cmocka_unit_test(casts_from_inside_hit_only_inwards),
        cmocka_unit_test(moves_end_outside),
        cmocka_unit_test(answers_are_the_same_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
