// The files of cases/: each is modelled on a fault that other readers have had.
#include "documents.h"

#include <stdio.h>

static const char *case_path(const char *name) {
    char relative[KW_PATH_SIZE];
    snprintf(relative, sizeof relative, "tests/xfile/cases/%s.x", name);
    return test_source_path(relative);
}

static const kw_x_object *search(const kw_x_object *object, const char *type_name) {
    for (; object; object = object->next) {
        const kw_x_object *found = strcmp(object->type_name, type_name) == 0
                                       ? object
                                       : search(object->first_child, type_name);
        if (found) {
            return found;
        }
    }
    return NULL;
}

// Opens a case, which the teardown closes, and finds its first object of a type.
static const kw_x_object *open_case(void **state, const char *name, const char *type_name) {
    *state = open_path(case_path(name));
    const kw_x_object *object = search(first_object(*state), type_name);
    assert_non_null(object);
    return object;
}

static int close_case(void **state) {
    kw_x_destroy(*state);
    return 0;
}

static void assert_identity(kw_x_value matrix) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    assert_int_equal(matrix.count, KW_COUNT(identity));
    assert_memory_equal(matrix.data, identity, sizeof identity);
}

static void counts_match_and_conversions_keep_them(void **state) {
    (void)state;
    assert_int_equal(check_expected_counts(test_source_path("tests/xfile/cases")), 10);
}

static void empty_arrays(void **state) {
    const kw_x_object *skin = open_case(state, "empty_arrays", "SkinWeights");
    assert_string_equal(kw_x_string(kw_x_get(skin, "transformNodeName")), "idle_bone");
    assert_true(kw_x_get(skin, "vertexIndices").is_array && kw_x_get(skin, "weights").is_array);
    assert_int_equal(kw_x_get(skin, "vertexIndices").count + kw_x_get(skin, "weights").count, 0);
    assert_identity(kw_x_get(skin, "matrixOffset.matrix"));
}

static void matrix_one_semicolon(void **state) {
    const kw_x_object *transform = open_case(state, "matrix_one_semicolon", "FrameTransformMatrix");
    assert_identity(kw_x_get(transform, "frameMatrix.matrix"));
}

static void custom_float_list(void **state) {
    const kw_x_value gust =
        kw_x_get(open_case(state, "custom_float_list_bin32", "WindHint"), "gust");
    const float expected[] = {0.5F, 1.5F, 2.5F};
    assert_int_equal(gust.count, 3);
    assert_memory_equal(gust.data, expected, sizeof expected);
}

static void second_material_reference(void **state) {
    const kw_x_object *list = open_case(state, "second_material_ref", "MeshMaterialList");
    const kw_x_object *material = kw_x_resolve(*state, list->first_child);
    const float green[] = {0, 1, 0};
    assert_string_equal(material->name, "moss");
    assert_memory_equal(kw_x_get(material, "faceColor").data, green, sizeof green);
}

static void double_semicolon(void **state) {
    const kw_x_object *list = open_case(state, "double_semicolon_index_list", "MeshMaterialList");
    const uint32_t zeros[] = {0, 0};
    assert_int_equal(kw_x_get(list, "faceIndexes").count, 2);
    assert_memory_equal(kw_x_get(list, "faceIndexes").data, zeros, sizeof zeros);
    assert_string_equal(list->first_child->type_name, "Material");
    assert_null(list->first_child->next);
}

static void tight_braces(void **state) {
    const kw_x_object *list = open_case(state, "named_objects_tight_braces", "MeshMaterialList");
    assert_string_equal(list->parent->name, "deck_0");
    assert_ptr_equal(kw_x_resolve(*state, list->first_child), first_object(*state));
    assert_string_equal(first_object(*state)->name, "plank");
}

static void unused_declarations(void **state) {
    const kw_x_object *frame = open_case(state, "unused_declarations", "Frame");
    assert_ptr_equal(first_object(*state), frame);
    assert_null(frame->next);
    assert_int_equal(kw_x_find_template(*state, "Boolean")->members[0]->type, KW_X_WORD);
}

static void shift_jis_texture(void **state) {
    const kw_x_object *texture = open_case(state, "shift_jis_texture", "TextureFilename");
    assert_string_equal(kw_x_string(kw_x_get(texture, "filename")), "\x95\x5C\x8E\x86.png");
}

static void missing_last_block(void **state) {
    (void)state;
    kw_error error;
    assert_null(kw_x_open(&(kw_x_open_desc){.path = case_path("missing_last_block")}, &error));
    assert_error(&error, KW_ERROR_TRUNCATED,
                 "missing_last_block.x: byte 218: the compressed data ends after 32768 of");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_and_conversions_keep_them),
        cmocka_unit_test_teardown(empty_arrays, close_case),
        cmocka_unit_test_teardown(matrix_one_semicolon, close_case),
        cmocka_unit_test_teardown(custom_float_list, close_case),
        cmocka_unit_test_teardown(second_material_reference, close_case),
        cmocka_unit_test_teardown(double_semicolon, close_case),
        cmocka_unit_test_teardown(tight_braces, close_case),
        cmocka_unit_test_teardown(unused_declarations, close_case),
        cmocka_unit_test_teardown(shift_jis_texture, close_case),
        cmocka_unit_test(missing_last_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
