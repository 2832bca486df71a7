// Aseprite files that are cut short, damaged, too new, or small and yet costly.
#include "ase_writer.h"
#include "asset/fixture.h"

#include <kowaza/image.h>

static const kw_color red = {255, 0, 0, 255};

static void assert_refused(fixture *f, ase_file *file, kw_error_code code, const char *text) {
    put_buffer("art.aseprite", &file->bytes);
    assert_false(kw_image_load(f->assets, "art.aseprite", NULL, &f->error).asset.bits);
    assert_error(&f->error, code, text);
}

static ase_file begin(int32_t side, layer_desc layer) {
    ase_file file = {.width = side, .height = side};
    ase_frame(&file, 0);
    ase_layer(&file, &layer);
    return file;
}

static ase_file two_frames(void) {
    ase_file file = begin(1, (layer_desc){0});
    ase_frame(&file, 0);
    ase_cel(&file, &(cel_desc){.width = 1, .height = 1, .pixels = &red});
    return file;
}

static void a_file_cut_anywhere_is_refused(void **state) {
    enum { SHORTEST_KNOWN = 6 };
    ase_file whole = two_frames();
    for (size_t size = SHORTEST_KNOWN; size < whole.bytes.size; size += 3) {
        ase_file cut = {0};
        kw_buffer_append(&cut.bytes, whole.bytes.data, size);
        assert_refused(*state, &cut, KW_ERROR_TRUNCATED, "ends too early");
    }
    kw_buffer_free(&whole.bytes);
}

static void damage_names_the_file_and_the_frame(void **state) {
    ase_file file = two_frames();
    file.bytes.data[file.bytes.size - 1] ^= 1; // in the checksum
    assert_refused(*state, &file, KW_ERROR_DAMAGED, "art.aseprite: frame 2: the Aseprite file is");
    file = begin(1, (layer_desc){0});
    ase_cel(&file, &(cel_desc){.layer = 1, .width = 1, .height = 1, .pixels = &red});
    assert_refused(*state, &file, KW_ERROR_DAMAGED, "a cel has no layer");
    file = begin(1, (layer_desc){.type = TILEMAP_LAYER});
    ase_cel(&file, &(cel_desc){.width = 1, .height = 1, .tiles = (uint32_t[]){1}});
    assert_refused(*state, &file, KW_ERROR_DAMAGED, "tile set is missing");
    file = begin(1, (layer_desc){0});
    ase_chunk(&file, 0x2018, "\1\0", 2);
    assert_refused(*state, &file, KW_ERROR_DAMAGED, "a tags chunk is too short");
}

static void what_is_too_new_matters_only_if_it_shows(void **state) {
    fixture *f = *state;
    ase_file file = begin(1, (layer_desc){.blend_mode = 40});
    assert_refused(f, &file, KW_ERROR_UNSUPPORTED, "layer 'Layer'");
    file = begin(1, (layer_desc){.flags = HIDDEN, .type = 9});
    ase_chunk(&file, 0x7777, "new", 3);
    put_buffer("art.aseprite", &file.bytes);
    const kw_image image = kw_image_load(f->assets, "art.aseprite", NULL, &f->error);
    assert_ok(image.asset.bits, &f->error);
    kw_asset_release(f->assets, image.asset);
}

static void a_small_file_cannot_ask_for_much(void **state) {
    enum { SIDE = 1024, MANY = 100 };
    ase_file file = begin(4 * SIDE, (layer_desc){0});
    ase_frame(&file, 0);
    assert_refused(*state, &file, KW_ERROR_LIMIT, "pixels a byte");
    file = begin(UINT16_MAX, (layer_desc){0});
    assert_refused(*state, &file, KW_ERROR_LIMIT, "a side");

    kw_color *blank = KW_NEW(NULL, kw_color, (size_t)SIDE * SIDE);
    file = begin(1, (layer_desc){0});
    ase_cel(&file, &(cel_desc){.width = SIDE, .height = SIDE, .pixels = blank});
    kw_free(NULL, blank);
    for (int32_t i = 0; i < MANY; i++) {
        ase_frame(&file, 0);
        ase_cel(&file, &(cel_desc){.linked_frame = 0});
    }
    assert_refused(*state, &file, KW_ERROR_LIMIT, "pixels to draw");

    file = begin(1, (layer_desc){0});
    for (int32_t i = 0; i < KW_CLIP_MAX_FRAMES; i++) {
        ase_frame(&file, 0);
    }
    assert_refused(*state, &file, KW_ERROR_LIMIT, "8192 frames");
    file = begin(1, (layer_desc){.level = MANY});
    assert_refused(*state, &file, KW_ERROR_LIMIT, "groups within each other");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_file_cut_anywhere_is_refused),
        FIXTURE_TEST(damage_names_the_file_and_the_frame),
        FIXTURE_TEST(what_is_too_new_matters_only_if_it_shows),
        FIXTURE_TEST(a_small_file_cannot_ask_for_much),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
