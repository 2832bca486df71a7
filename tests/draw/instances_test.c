// What OpenGL draws from buffers of its own: swarms, and chunks of terrain.
#include "stage.h"

#include <kowaza/collide.h>
#include <kowaza/draw_world.h>
#include <kowaza/world.h>

static kw_world *start(const kw_kind_desc *kinds, size_t count) {
    static const kw_timeline_step back_away[] = {{.after = 1, .speed = KW_TO(-1)}};
    kw_error error;
    kw_world *world =
        kw_world_create(&(kw_world_desc){.width = STAGE_WIDTH, .height = STAGE_HEIGHT}, &error);
    for (size_t i = 0; i < count; i++) {
        kw_define(world, (int32_t)i, &kinds[i]);
    }
    kw_define_timeline(world, 1, back_away, KW_COUNT(back_away));
    assert_ok(kw_world_start(world, 1, NULL, &error), &error);
    return world;
}

static void show(stage *s, const kw_world *world, float lag) {
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_world(s->draw, world, &(kw_view_desc){.lag = lag});
    stage_shoot(s);
}

static void bullets_spin_appear_and_face_against_a_negative_speed(void **state) {
    stage *s = *state;
    const kw_kind_desc kinds[] = {
        {.swarm = true, .sprite = "flag", .faces_heading = true},
        {.swarm = true, .sprite = "flag", .appear = 4, .appear_scale = 3}};
    kw_world *world = start(kinds, KW_COUNT(kinds));
    kw_emit(world, 0, &(kw_emit_desc){.pos = {10, 10}, .spin = KW_PI / 4});
    kw_emit(world, 0, &(kw_emit_desc){.pos = {30, 10}, .angle = KW_PI}); // at rest
    kw_emit(world, 0, &(kw_emit_desc){.pos = {50, 10}, .speed = 1, .then = 1});
    kw_emit(world, 1, &(kw_emit_desc){.pos = {20, 40}});
    kw_world_step(world, NULL);
    kw_world_step(world, NULL);
    show(s, world, 0);
    assert_pixel(s, 12, 8, RED);
    assert_pixel(s, 32, 12, RED);
    assert_int_equal(stage_count(s, 0x800000), 64); // half faded, and twice the size
    kw_world_step(world, NULL);
    kw_world_step(world, NULL);
    show(s, world, 0);
    kw_bullets_const run;
    kw_selection backing = kw_of_kind(0);
    while (kw_next_bullets_const(world, &backing, &run) && !run.reversed) {
    }
    assert_true(run.reversed && run.vx[0] < 0);
    assert_pixel(s, (int32_t)run.x[0] - 2, 8, RED);
    assert_pixel(s, 17, 37, RED);
    assert_pixel(s, 15, 37, BLACK);
    kw_world_destroy(world);
}

// ---- The shader against the software renderer, which shares none of its code.

static bool one_in(kw_random *random, int32_t count) {
    return kw_random_int(random, 1, count) == 1;
}

static kw_kind_desc random_kind(kw_random *random) {
    static const int32_t times[] = {20, 70, 35};
    static const kw_clip clips[] = {
        {.name = "uneven", .first = 1, .count = 3, .milliseconds = times}};
    kw_kind_desc kind = {.swarm = true, .group = 1, .lifetime = 14, .color = kw_rgb(0xC0FF80)};
    kind.blend = (kw_blend)kw_random_int(random, 0, KW_BLEND_SCREEN);
    kind.fade_out = kw_random_int(random, 0, 8);
    kind.appear = one_in(random, 3) ? 5 : 0;
    if (one_in(random, 4)) {
        kind.shape = one_in(random, 2) ? kw_circle(3) : kw_rectangle(7, 3);
        kind.shape_turns = one_in(random, 2);
        return kind;
    }
    kind.sprite = "blocks.png";
    kind.frame_width = 5;
    kind.faces_heading = one_in(random, 2);
    if (one_in(random, 4)) {
        kind.clips = clips;
        kind.clip_count = 1;
        return kind;
    }
    kind.animation.first = kw_random_int(random, 0, 3);
    kind.animation.count = kw_random_int(random, 0, 4);
    kind.animation.hold = kw_random_int(random, 0, 3);
    kind.animation.repeat = (kw_repeat)kw_random_int(random, 0, KW_REPEAT_PING_PONG);
    return kind;
}

static kw_volley_id emit_at_random(kw_world *world, kw_random *random, int32_t kind) {
    kw_emit_desc desc = {
        .pos = {48, 32}, .pos_jitter = {50, 34}, .angle_jitter = KW_PI, .speed = 1.7f};
    desc.count = kw_random_int(random, 1, 5);
    desc.frame = kw_random_int(random, -7, 7);
    desc.then = one_in(random, 5);
    desc.scale = one_in(random, 4) ? 1.7f : 0;
    desc.spin = one_in(random, 4) ? -0.21f : 0;
    desc.tint = one_in(random, 4) ? kw_rgba(0x80C0FF, 200) : (kw_color){0};
    desc.effects.flash = one_in(random, 6) ? kw_rgba(0xFFFF00, 150) : (kw_color){0};
    desc.effects.outline = one_in(random, 6) ? kw_rgb(0xFF80FF) : (kw_color){0};
    desc.effects.palette = one_in(random, 6);
    return kw_emit(world, kind, &desc);
}

// It leaves dead rows, frozen bullets, and a volley that was changed since the last step.
static kw_world *random_world(kw_random *random) {
    kw_kind_desc kinds[2];
    kinds[0] = random_kind(random);
    kinds[1] = random_kind(random);
    kw_world *world = start(kinds, KW_COUNT(kinds));
    kw_volley_id last = {0};
    for (int step = 0; step < 20; step++) {
        emit_at_random(world, random, 0);
        last = emit_at_random(world, random, 1);
        kw_world_step(world, NULL);
    }
    kw_freeze(world, kw_in_area(1, kw_circle(20), kw_vec(70, 30)), true);
    kw_clear(world, kw_in_area(1, kw_circle(12), kw_vec(20, 30)));
    kw_volley *changed = kw_volley_get(world, last);
    if (changed) {
        changed->scale = 2.3f;
        changed->age = 7;
        changed->time_scale = 3;
    }
    return world;
}

static stage *open_with_art(stage_renderer renderer, bool smooth) {
    stage *s = stage_open(renderer, (kw_draw_desc){.smooth = smooth});
    write_blocks("blocks.png", 5, (const uint32_t[]){RED, GREEN, BLUE, WHITE, 0xFF8000}, 5);
    const kw_color from = kw_rgb(RED);
    const kw_color to = kw_rgb(0x00FFFF);
    assert_true(kw_palette_define(s->draw, 1, &from, &to, 1, NULL));
    return s;
}

static void show_moved(stage *s, const kw_world *world, int scene) {
    kw_draw_begin(s->draw, kw_rgb(0x604040));
    kw_draw_rotate(s->draw, scene % 4 == 3 ? 0.1f : 0);
    kw_draw_scale(s->draw, scene % 5 == 4 ? kw_vec(1.3f, 1.1f) : kw_vec(1, 1));
    kw_draw_world(s->draw, world, &(kw_view_desc){.lag = scene % 3 * 0.3f});
    stage_shoot(s);
}

static void swarms_match_the_software_renderer(void **state) {
    (void)state;
    // A pixel whose centre is right on an edge may go either way. That is rare, so the sum over all
    // scenes is held to far less than each one is.
    enum { SCENES = 24, TOLERANCE = 8, MOST_IN_ONE = 30, MOST_IN_ALL = 4 * SCENES };
    kw_random random = {16};
    for (int round = 0; round < 4; round++) {
        stage *reference = open_with_art(IN_MEMORY, round % 2);
        stage *gl = open_with_art(round < 2 ? OPENGL : OPENGL_ES, round % 2);
        int32_t sum = 0;
        for (int scene = 0; scene < SCENES; scene++) {
            kw_world *world = random_world(&random);
            show_moved(reference, world, scene);
            show_moved(gl, world, scene);
            const int32_t differences = stage_count_differences(reference, gl, TOLERANCE);
            assert_in_range(differences, 0, MOST_IN_ONE);
            sum += differences;
            assert_true(stage_count(gl, 0x604040) < STAGE_WIDTH * STAGE_HEIGHT - 300);
            assert_int_equal(kw_draw_get_stats(gl->draw).draw_calls, 2);
            assert_int_equal(kw_draw_get_stats(gl->draw).uploaded_quads, 0);
            kw_world_destroy(world);
        }
        assert_in_range(sum, 0, MOST_IN_ALL);
        assert_int_equal(gl->problem_count, 0);
        stage_close(gl);
        stage_close(reference);
    }
}

// So many that the table takes several rows of its texture.
static void thousands_of_different_volleys_take_one_draw_call(void **state) {
    (void)state;
    stage *s = stage_open(OPENGL_ES, (kw_draw_desc){0});
    kw_world *world = start(&(kw_kind_desc){.swarm = true, .shape = kw_rectangle(1, 1)}, 1);
    for (uint32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        const uint32_t row = i / STAGE_WIDTH;
        const kw_vec2 pos = {i % STAGE_WIDTH + 0.5f, row + 0.5f};
        kw_emit(world, 0, &(kw_emit_desc){.pos = pos, .tint = kw_rgb(i * 2711 + 1)});
    }
    show(s, world, 0);
    for (uint32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        assert_pixel(s, i % STAGE_WIDTH, i / STAGE_WIDTH, i * 2711 + 1);
    }
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 1);
    kw_world_destroy(world);
    stage_close(s);
}

static int32_t uploaded_by_showing(stage *s, const kw_world *world) {
    show(s, world, 0);
    return kw_draw_get_stats(s->draw).uploaded_quads;
}

static void terrain_uploads_only_the_chunks_that_changed(void **state) {
    (void)state;
    enum { SIDE = 64, CHUNK = 32 };
    static uint8_t cells[SIDE * SIDE];
    memset(cells, 1, sizeof cells);
    const kw_tiles tiles = {cells, SIDE, SIDE, {1, 1}, NULL};
    kw_mask *mask = kw_mask_create_blank(NULL, 512, 10, NULL);
    kw_mask_set_all(mask, true);
    const kw_kind_desc kinds[] = {
        {.terrain = true, .shape = kw_tiles_shape(&tiles), .color = kw_rgb(RED)},
        {.terrain = true, .shape = kw_mask_shape(mask), .color = kw_rgb(BLUE)}};
    kw_world *world = start(kinds, KW_COUNT(kinds));
    const kw_task *ground = kw_task_get(world, kw_spawn(world, 0, NULL));
    const kw_task *roof =
        kw_task_get(world, kw_spawn(world, 1, &(kw_spawn_desc){.pos = {-200, 0}}));
    stage *s = stage_open(OPENGL, (kw_draw_desc){0});
    assert_int_equal(uploaded_by_showing(s, world), SIDE * SIDE + 2 * 10);
    kw_set_camera(world, kw_vec(3, 0));
    assert_int_equal(uploaded_by_showing(s, world), 0);
    kw_terrain_carve(world, ground, kw_circle(0.2f), kw_vec(40.5f, 40.5f));
    assert_int_equal(uploaded_by_showing(s, world), CHUNK * CHUNK - 1);
    assert_pixel(s, 37, 40, BLACK);
    kw_terrain_carve(world, roof, kw_rectangle(2, 30), kw_vec(80, 5));
    assert_int_equal(uploaded_by_showing(s, world), 2 * 10);
    assert_pixel(s, 77, 5, BLACK);
    assert_true(kwi_draw_recover(s->draw, NULL));
    show(s, world, 0);
    assert_pixel(s, 70, 5, BLUE);
    assert_pixel(s, 36, 40, RED);
    stage_close(s);
    kw_world_destroy(world);
    kw_mask_destroy(mask);
}

int main(void) {
    const struct CMUnitTest everywhere[] = {
        STAGE_TEST(bullets_spin_appear_and_face_against_a_negative_speed),
    };
    const struct CMUnitTest on_opengl[] = {
        cmocka_unit_test(swarms_match_the_software_renderer),
        cmocka_unit_test(thousands_of_different_volleys_take_one_draw_call),
        cmocka_unit_test(terrain_uploads_only_the_chunks_that_changed),
    };
    return STAGE_RUN(everywhere) + cmocka_run_group_tests(on_opengl, NULL, NULL);
}
