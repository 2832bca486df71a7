// Effects that need no shader, on every renderer.
#include "stage.h"

#include <kowaza/draw_world.h>
#include <kowaza/snapshot.h>
#include <kowaza/world.h>

enum { GREY = 0x808080, YELLOW = 0xFFFF00, CYAN = 0x00FFFF };

static void draw_flag(stage *s, kw_sprite_desc desc) {
    desc.pos = kw_vec(20, 20);
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_sprite(s->draw, "flag", &desc);
    stage_shoot(s);
}

static void swap_red(stage *s, int32_t palette, uint32_t rgb) {
    const kw_color from[] = {kw_rgb(WHITE), kw_rgb(RED)};
    const kw_color to[] = {kw_rgb(WHITE), kw_rgb(rgb)};
    assert_true(kw_palette_define(s->draw, palette, from, to, 2, NULL));
}

static void a_flash_moves_colours_towards_its_own(void **state) {
    stage *s = *state;
    draw_flag(s, (kw_sprite_desc){.effects.flash = kw_rgb(YELLOW)});
    assert_int_equal(stage_count(s, YELLOW), 64);
    draw_flag(s, (kw_sprite_desc){.effects.flash = kw_rgba(WHITE, 128)});
    assert_pixel(s, 17, 17, 0xFF8080);
    draw_flag(s, (kw_sprite_desc){.effects.flash = kw_rgb(WHITE), .fade = 0.5f});
    assert_int_equal(stage_count(s, GREY), 64);

    kw_draw_begin(s->draw, kw_rgb(BLUE));
    kw_draw_set_blend(s->draw, KW_BLEND_ADD);
    kw_draw_sprite(s->draw, "flag",
                   &(kw_sprite_desc){.pos = {9, 9}, .effects.flash = kw_rgb(GREEN)});
    kw_draw_rect(s->draw, (kw_rect){30, 30, 2, 2}, kw_rgb(RED)); // which must not flash
    stage_shoot(s);
    assert_int_equal(stage_count(s, CYAN), 64);
    assert_pixel(s, 30, 30, 0xFF00FF);
}

static void a_palette_swaps_the_colours_that_it_names(void **state) {
    stage *s = *state;
    const kw_sprite_desc swapped = {.effects.palette = 7};
    draw_flag(s, swapped);
    assert_error(&s->problem, KW_ERROR_NOT_FOUND, "no palette 7");
    assert_int_equal(stage_count(s, RED), 16);
    swap_red(s, 7, YELLOW);
    draw_flag(s, swapped);
    assert_int_equal(stage_count(s, YELLOW), 16);
    assert_int_equal(stage_count(s, GREEN), 16);
    swap_red(s, 7, CYAN);
    draw_flag(s, swapped);
    assert_int_equal(stage_count(s, CYAN), 16);

    kw_error error;
    const kw_color twice[] = {kw_rgb(RED), kw_rgb(RED)};
    const kw_color others[] = {kw_rgb(GREEN), kw_rgb(BLUE)};
    assert_false(kw_palette_define(s->draw, 7, twice, others, 2, &error));
    assert_error(&error, KW_ERROR_INVALID, "FF0000 into two others");
    assert_false(kw_palette_define(s->draw, 0, twice, others, 1, &error));
    assert_error(&error, KW_ERROR_LIMIT, "numbers are 1 to 1023");
}

static void an_outline_surrounds_a_sprite_and_does_not_move_it(void **state) {
    stage *s = *state;
    draw_flag(s, (kw_sprite_desc){.effects.outline = kw_rgb(YELLOW), .origin = {-0.5f, -0.5f}});
    assert_inked_box(s, 19, 19, 10, 10);
    assert_int_equal(stage_count(s, YELLOW), 4 * 8);
    assert_pixel(s, 20, 20, RED);
    // More colours than a sheet keeps variants for.
    for (uint32_t rgb = 0x404000; rgb < 0x404000 + 600; rgb++) {
        kw_draw_sprite(s->draw, "flag",
                       &(kw_sprite_desc){.pos = {60, 20}, .effects.outline = kw_rgb(rgb)});
    }
    stage_shoot(s);
    assert_pixel(s, 55, 20, 0x404000 + 599);
}

static void subtracting_darkens_and_screening_lightens(void **state) {
    stage *s = *state;
    kw_draw_begin(s->draw, kw_rgb(0x804020));
    kw_draw_set_blend(s->draw, KW_BLEND_SUBTRACT);
    kw_draw_rect(s->draw, (kw_rect){0, 0, 4, 4}, kw_rgb(0x303030));
    kw_draw_rect(s->draw, (kw_rect){4, 0, 4, 4}, kw_rgba(0x404040, 128));
    kw_draw_set_blend(s->draw, KW_BLEND_SCREEN);
    kw_draw_rect(s->draw, (kw_rect){8, 0, 4, 4}, kw_rgb(GREY));
    stage_shoot(s);
    assert_pixel(s, 1, 1, 0x501000);
    assert_pixel(s, 5, 1, 0x602000);
    assert_pixel(s, 9, 1, 0xC0A090);
}

static void a_mesh_stretches_its_picture_and_blends_its_colours(void **state) {
    stage *s = *state;
    const kw_vertex mirrored[] = {{.pos = {0, 0}, .uv = {1, 0}},
                                  {.pos = {32, 0}, .uv = {0, 0}},
                                  {.pos = {32, 16}, .uv = {0, 1}},
                                  {.pos = {0, 16}, .uv = {1, 1}}};
    const uint16_t indices[] = {0, 1, 2, 0, 2, 3, 0, 1, 4};
    const kw_vertex shaded[] = {{.pos = {40.5f, 0.5f}, .color = kw_rgb(RED)},
                                {.pos = {88.5f, 0.5f}, .color = kw_rgb(GREEN)},
                                {.pos = {40.5f, 48.5f}, .color = kw_rgb(BLUE)}};
    kw_draw_mesh(
        s->draw, "flag",
        &(kw_mesh_desc){
            .vertices = mirrored, .vertex_count = 4, .indices = indices, .index_count = 9});
    kw_draw_mesh(s->draw, NULL, &(kw_mesh_desc){.vertices = shaded, .vertex_count = 3});
    stage_shoot(s);
    assert_pixel(s, 2, 2, GREEN);
    assert_pixel(s, 30, 14, BLUE);
    assert_int_equal(stage_count(s, WHITE), 16 * 8);
    assert_pixel(s, 56, 16, 0x555555);
    assert_pixel(s, 64, 12, 0x408040);
    assert_error(&s->problem, KW_ERROR_INVALID, "index 4, and only 4 vertices");
    assert_int_equal(kw_draw_get_stats(s->draw).draw_calls, 1);
}

// How many whole pixels of white the shot adds up to. It then starts the next picture.
static double take_ink(stage *s) {
    stage_shoot(s);
    double sum = 0;
    for (int32_t i = 0; i < STAGE_WIDTH * STAGE_HEIGHT; i++) {
        sum += s->shot.data[i].r / 255.0;
    }
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_set_antialias(s->draw, true);
    return sum;
}

static void soft_shapes_cover_their_true_area(void **state) {
    stage *s = *state;
    const kw_color white = kw_rgb(WHITE);
    take_ink(s);
    kw_draw_rect(s->draw, (kw_rect){10.25f, 10, 20, 10.5f}, white);
    assert_near(take_ink(s), 210, 1.5);
    assert_pixel(s, 10, 15, 0xBFBFBF);
    assert_pixel(s, 30, 15, 0x404040);
    assert_pixel(s, 20, 20, GREY);
    kw_draw_circle(s->draw, kw_vec(40.3f, 30.6f), 20, white);
    assert_near(take_ink(s), KW_PI * 400, 12);
    kw_draw_circle_outline(s->draw, kw_vec(40.3f, 30.6f), 20, 3, white);
    assert_near(take_ink(s), KW_PI * (400 - 289), 4);
    kw_draw_line(s->draw, kw_vec(10, 10), kw_vec(70, 55), 0.4f, white);
    assert_near(take_ink(s), 30, 1.5);
    kw_draw_triangle(s->draw, kw_vec(10, 10), kw_vec(20, 50), kw_vec(70, 10), white);
    assert_near(take_ink(s), 1200, 4);
    kw_draw_scale(s->draw, kw_vec(4, 4)); // the soft edge stays one pixel wide
    kw_draw_rect_outline(s->draw, (kw_rect){2, 2, 10, 10}, 1, white);
    assert_near(take_ink(s), 40 * 40 - 32 * 32, 1.5);
    assert_inked_box(s, 8, 8, 40, 40);
}

static kw_world *start_world(void) {
    kw_world *world = kw_world_create(NULL, NULL);
    kw_define(world, 0, &(kw_kind_desc){.sprite = "flag"});
    kw_define(world, 1, &(kw_kind_desc){.sprite = "flag", .swarm = true});
    assert_true(kw_world_start(world, 1, NULL, NULL));
    return world;
}

static void show(stage *s, const kw_world *world) {
    kw_draw_begin(s->draw, kw_rgb(BLACK));
    kw_draw_world(s->draw, world, NULL);
    stage_shoot(s);
}

static kw_world *start_scene(bool has_effects) {
    kw_world *world = start_world();
    kw_task *task = kw_task_get(world, kw_spawn(world, 0, &(kw_spawn_desc){.pos = {20, 20}}));
    kw_emit(world, 1, &(kw_emit_desc){.pos = {40, 20}});
    kw_emit(world, 1, &(kw_emit_desc){.pos = {60, 20}, .effects.palette = has_effects ? 1 : 0});
    kw_world_step(world, NULL);
    if (has_effects) {
        kw_task_set_effects(world, task, (kw_effects){.outline = kw_rgb(GREY)});
        kw_task_flash(world, task, kw_rgb(CYAN), 2);
    }
    return world;
}

static void effects_survive_a_snapshot_and_are_no_part_of_play(void **state) {
    stage *s = *state;
    swap_red(s, 1, YELLOW);
    kw_world *plain = start_scene(false);
    kw_world *styled = start_scene(true);
    assert_int_equal(kw_world_hash(plain), kw_world_hash(styled));
    kw_buffer bytes = {0};
    kw_error error;
    assert_true(kw_snapshot_append(styled, &bytes));
    assert_ok(kw_snapshot_restore(plain, bytes.data, bytes.size, &error), &error);
    for (int frame = 0; frame < 3; frame++) {
        show(s, plain);
        assert_int_equal(stage_count(s, CYAN), frame < 2 ? 64 + 32 : 0);
        assert_int_equal(stage_count(s, GREY), frame < 2 ? 0 : 32);
        assert_int_equal(stage_count(s, YELLOW), 16);
        kw_world_step(plain, NULL);
    }
    kw_selection all = kw_everything();
    kw_task afterimage = *kw_next_task(plain, &all);
    afterimage.pos.y += 20;
    kw_draw_task(s->draw, plain, &afterimage);
    stage_shoot(s);
    assert_int_equal(stage_count(s, GREY), 2 * 32);
    kw_clear(plain, kw_everything());
    kw_world_step(plain, NULL);
    kw_spawn(plain, 0, &(kw_spawn_desc){.pos = {20, 20}}); // in the same slot
    show(s, plain);
    assert_inked_box(s, 16, 16, 8, 8);
    kw_buffer_free(&bytes);
    kw_world_destroy(plain);
    kw_world_destroy(styled);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_flash_moves_colours_towards_its_own),
        STAGE_TEST(a_palette_swaps_the_colours_that_it_names),
        STAGE_TEST(an_outline_surrounds_a_sprite_and_does_not_move_it),
        STAGE_TEST(subtracting_darkens_and_screening_lightens),
        STAGE_TEST(a_mesh_stretches_its_picture_and_blends_its_colours),
        STAGE_TEST(soft_shapes_cover_their_true_area),
        STAGE_TEST(effects_survive_a_snapshot_and_are_no_part_of_play),
    };
    return STAGE_RUN(tests);
}
