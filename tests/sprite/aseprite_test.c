// The pixels, tags and slices that come out of Aseprite files. real_test.sh has the editor's own.
#include "ase_writer.h"
#include "asset/fixture.h"

#include <kowaza/image.h>

#define RED                                                                                        \
    { 255, 0, 0, 255 }
#define GREEN                                                                                      \
    { 0, 255, 0, 255 }
#define BLUE                                                                                       \
    { 0, 0, 255, 255 }
#define CLEAR                                                                                      \
    { 0, 0, 0, 0 }

static const kw_color red = RED;
static const kw_color green = GREEN;
static const kw_color blue = BLUE;

static void put_dot(ase_file *file, cel_desc cel, const void *pixel) {
    cel.width = cel.height = 1;
    cel.pixels = pixel;
    ase_cel(file, &cel);
}

static kw_image load(fixture *f, ase_file *file) {
    put_buffer("art.aseprite", &file->bytes);
    const kw_image image = kw_image_load(f->assets, "art.aseprite", NULL, &f->error);
    assert_ok(image.asset.bits, &f->error);
    return image;
}

static void assert_sheet(fixture *f, ase_file *file, const kw_color *expected, size_t count) {
    const kw_image image = load(f, file);
    const kw_pixels pixels = kw_image_pixels(f->assets, image);
    assert_int_equal(pixels.width * pixels.height, count);
    assert_memory_equal(pixels.data, expected, count * sizeof *expected);
    kw_asset_release(f->assets, image.asset);
}

#define ASSERT_SHEET(f, file, ...)                                                                 \
    assert_sheet(f, file, (kw_color[]){__VA_ARGS__}, KW_COUNT(((kw_color[]){__VA_ARGS__})))

static void only_shown_layers_are_drawn(void **state) {
    ase_file file = {.width = 4, .height = 1};
    ase_frame(&file, 0);
    const layer_desc layers[] = {{.flags = REFERENCE},
                                 {.flags = HIDDEN, .type = GROUP_LAYER},
                                 {.type = GROUP_LAYER, .level = 1},
                                 {.level = 2},
                                 {.flags = HIDDEN},
                                 {0}};
    for (size_t i = 0; i < KW_COUNT(layers); i++) {
        ase_layer(&file, &layers[i]);
    }
    put_dot(&file, (cel_desc){.layer = 0, .x = 0}, &red);
    put_dot(&file, (cel_desc){.layer = 3, .x = 1}, &red);
    put_dot(&file, (cel_desc){.layer = 4, .x = 2}, &red);
    put_dot(&file, (cel_desc){.layer = 5, .x = 3, .raw = true}, &green);
    ASSERT_SHEET(*state, &file, CLEAR, CLEAR, CLEAR, GREEN);
}

static void cels_are_linked_and_clipped_to_their_frame(void **state) {
    ase_file file = {.width = 2, .height = 1};
    const kw_color row[] = {RED, GREEN, BLUE};
    ase_frame(&file, 0);
    ase_layer(&file, &(layer_desc){0});
    ase_cel(&file, &(cel_desc){.x = 1, .width = 3, .height = 1, .pixels = row});
    ase_frame(&file, 0);
    ase_frame(&file, 0);
    ase_cel(&file, &(cel_desc){.x = -2, .linked_frame = 0});
    ASSERT_SHEET(*state, &file, CLEAR, RED, CLEAR, CLEAR, BLUE, CLEAR);
}

static void a_z_index_moves_a_cel_but_not_under_the_background(void **state) {
    ase_file file = {.width = 1, .height = 1};
    for (int16_t z_index = 0; z_index >= -2; z_index--) {
        ase_frame(&file, 0);
        for (uint16_t i = 0; i < 3 && z_index == 0; i++) {
            ase_layer(&file, &(layer_desc){.flags = i == 0 ? BACKGROUND : 0});
        }
        put_dot(&file, (cel_desc){.layer = 0}, &red);
        put_dot(&file, (cel_desc){.layer = 2, .z_index = z_index}, &blue);
        if (z_index > -2) {
            put_dot(&file, (cel_desc){.layer = 1}, &green);
        }
    }
    ASSERT_SHEET(*state, &file, BLUE, GREEN, BLUE);
}

// Two opaque layers in a half-clear group, over red.
static ase_file grouped(uint32_t flags) {
    ase_file file = {.width = 1, .height = 1, .flags = flags};
    ase_frame(&file, 0);
    ase_layer(&file, &(layer_desc){0});
    ase_layer(&file, &(layer_desc){.type = GROUP_LAYER, .transparency = 127});
    ase_layer(&file, &(layer_desc){.level = 1});
    ase_layer(&file, &(layer_desc){.level = 1, .blend_mode = ADDITION});
    put_dot(&file, (cel_desc){.layer = 0}, &red);
    put_dot(&file, (cel_desc){.layer = 2}, &green);
    put_dot(&file, (cel_desc){.layer = 3}, &blue);
    return file;
}

static void a_group_has_an_opacity_only_when_the_file_says_so(void **state) {
    ase_file flat = grouped(0);
    ASSERT_SHEET(*state, &flat, {0, 255, 255, 255});
    ase_file composed = grouped(COMPOSED_GROUPS);
    ASSERT_SHEET(*state, &composed, {127, 128, 128, 255});
}

static void grey_pictures_blend(void **state) {
    ase_file file = {.width = 2, .height = 1, .depth = GREY};
    ase_frame(&file, 0);
    ase_layer(&file, &(layer_desc){0});
    ase_layer(&file, &(layer_desc){.blend_mode = MULTIPLY});
    ase_layer(&file, &(layer_desc){.blend_mode = HUE});
    ase_cel(&file, &(cel_desc){.width = 2, .height = 1, .pixels = (uint8_t[]){200, 255, 9, 255}});
    put_dot(&file, (cel_desc){.layer = 1}, (uint8_t[]){51, 255});
    put_dot(&file, (cel_desc){.layer = 2, .x = 1}, (uint8_t[]){70, 255});
    ASSERT_SHEET(*state, &file, {40, 40, 40, 255}, {70, 70, 70, 255});
}

// The last pixel is outside the palette, and the second frame changes the palette.
static ase_file indexed(uint16_t layer_flags) {
    ase_file file = {.width = 3, .height = 1, .depth = INDEXED, .transparent_index = 1};
    ase_frame(&file, 0);
    ase_palette(&file, (kw_color[]){RED, GREEN}, 2);
    ase_layer(&file, &(layer_desc){.flags = layer_flags});
    ase_cel(&file, &(cel_desc){.width = 3, .height = 1, .pixels = (uint8_t[]){0, 1, 9}});
    ase_frame(&file, 0);
    ase_palette(&file, (kw_color[]){BLUE, GREEN}, 2);
    ase_cel(&file, &(cel_desc){.linked_frame = 0});
    return file;
}

static void the_transparent_index_is_a_colour_in_a_background(void **state) {
    ase_file clear = indexed(0);
    ASSERT_SHEET(*state, &clear, RED, CLEAR, CLEAR, BLUE, CLEAR, CLEAR);
    ase_file opaque = indexed(BACKGROUND);
    ASSERT_SHEET(*state, &opaque, RED, GREEN, GREEN, BLUE, GREEN, GREEN);
}

static void an_old_palette_of_6_bits_is_widened(void **state) {
    ase_file file = {.width = 1, .height = 1, .depth = INDEXED};
    const uint8_t one_packet_from_entry_2[] = {1, 0, 2, 1, 63, 0, 21};
    ase_frame(&file, 0);
    ase_chunk(&file, 0x000B, one_packet_from_entry_2, sizeof one_packet_from_entry_2);
    ase_layer(&file, &(layer_desc){0});
    put_dot(&file, (cel_desc){0}, (uint8_t[]){2});
    ASSERT_SHEET(*state, &file, {255, 0, 85, 255});
}

static void tiles_flip_three_ways(void **state) {
    ase_file file = {.width = 10, .height = 2};
    const kw_color tiles[] = {CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN, BLUE, CLEAR};
    const uint32_t map[] = {1 | FLIP_X, 1 | FLIP_Y, 1 | FLIP_DIAGONAL, 0, 7};
    ase_frame(&file, 0);
    ase_tileset(&file, tiles, 2, 2);
    ase_layer(&file, &(layer_desc){.type = TILEMAP_LAYER});
    ase_cel(&file, &(cel_desc){.width = KW_COUNT(map), .height = 1, .tiles = map});
    ASSERT_SHEET(*state, &file, GREEN, RED, BLUE, CLEAR, RED, BLUE, CLEAR, CLEAR, CLEAR, CLEAR, //
                 CLEAR, BLUE, RED, GREEN, GREEN, CLEAR, CLEAR, CLEAR, CLEAR, CLEAR);
}

static void frames_wrap_to_rows_when_one_is_too_long(void **state) {
    fixture *f = *state;
    ase_file file = {.width = KW_IMAGE_MAX_SIDE / 2, .height = 1};
    ase_frame(&file, 0);
    ase_layer(&file, &(layer_desc){0});
    ase_frame(&file, 0);
    ase_frame(&file, 0);
    put_dot(&file, (cel_desc){0}, &blue);
    const kw_image image = load(f, &file);
    assert_int_equal(kw_image_grid(f->assets, image).rows, 2);
    assert_memory_equal(kw_image_frame(f->assets, image, 2).data, &blue, sizeof blue);
    kw_asset_release(f->assets, image.asset);
}

static void tags_and_slices_describe_the_sheet(void **state) {
    fixture *f = *state;
    ase_file file = {.width = 8, .height = 6};
    const kw_clip tags[] = {{"歩く", .first = 1, .count = 9, .direction = KW_CLIP_PING_PONG},
                            {"hit", .count = 1, .passes = 3}};
    const kw_slice_key sword[] = {{.frame = 1, .box = {5, 0, 3, 2}}, {.frame = 2}};
    const kw_slice_key body = {.box = {2, 1, 4, 5}, .pivot = {3, 6}};
    ase_frame(&file, 0);
    ase_tags(&file, tags, KW_COUNT(tags));
    ase_slice(&file, &(kw_slice){"sword", sword, KW_COUNT(sword)}, false);
    ase_slice(&file, &(kw_slice){"body", &body, 1}, true);
    ase_frame(&file, 50);
    ase_frame(&file, 200);
    const kw_image image = load(f, &file);
    const kw_sheet_info sheet = kw_image_sheet_info(f->assets, image);

    assert_int_equal(sheet.clip_count, 3);
    assert_string_equal(sheet.clips[0].name, "歩く");
    assert_int_equal(sheet.clips[0].count, 2);
    assert_int_equal(sheet.clips[0].direction, KW_CLIP_PING_PONG);
    assert_int_equal(kw_clip_length(&sheet.clips[0]), 3 + 12);
    assert_int_equal(kw_clip_length(&sheet.clips[1]), 3 * 6); // by the header's duration
    assert_string_equal(sheet.clips[2].name, "all");
    assert_int_equal(sheet.clips[2].count, 3);
    assert_null(kw_slice_at(&sheet.slices[0], 0));
    assert_near(kw_slice_at(&sheet.slices[0], 1)->pivot.x, 6.5, 0);
    assert_null(kw_slice_at(&sheet.slices[0], 2));
    assert_near(kw_sheet_pivot(&sheet, 2).x, -1, 0);
    assert_near(kw_sheet_pivot(&sheet, 2).y, 3, 0);
    kw_asset_release(f->assets, image.asset);
}

static void a_saved_file_is_reloaded(void **state) {
    fixture *f = *state;
    ase_file before = grouped(0);
    ase_file after = indexed(0);
    const kw_image image = load(f, &before);
    put_buffer("art.aseprite", &after.bytes);
    assert_int_equal(poll_for_a_while(f->assets), 1);
    assert_int_equal(kw_image_sheet_info(f->assets, image).frame_count, 2);
    assert_memory_equal(kw_image_frame(f->assets, image, 1).data, &blue, sizeof blue);
    kw_asset_release(f->assets, image.asset);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(only_shown_layers_are_drawn),
        FIXTURE_TEST(cels_are_linked_and_clipped_to_their_frame),
        FIXTURE_TEST(a_z_index_moves_a_cel_but_not_under_the_background),
        FIXTURE_TEST(a_group_has_an_opacity_only_when_the_file_says_so),
        FIXTURE_TEST(grey_pictures_blend),
        FIXTURE_TEST(the_transparent_index_is_a_colour_in_a_background),
        FIXTURE_TEST(an_old_palette_of_6_bits_is_widened),
        FIXTURE_TEST(tiles_flip_three_ways),
        FIXTURE_TEST(frames_wrap_to_rows_when_one_is_too_long),
        FIXTURE_TEST(tags_and_slices_describe_the_sheet),
        FIXTURE_TEST(a_saved_file_is_reloaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
