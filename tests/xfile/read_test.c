// What exporters and editors really write, and how its values are reached.
#include "documents.h"

#include <math.h>

static void assert_reads_alike(const char *plain, const void *variant, size_t size) {
    kw_x_document *expected = open_text(plain);
    kw_x_document *actual = open_bytes(variant, size);
    assert_same_documents(expected, actual);
    kw_x_destroy(expected);
    kw_x_destroy(actual);
}

static void paths_reach_every_value(void **state) {
    (void)state;
    kw_x_document *document = open_text(
        HEADER "template Leg { STRING to; WORD n; array SWORD hops[n]; }\n"
               "template Trip { BYTE rows; array Leg legs[2]; array DOUBLE grid[rows][2]; CHAR; }\n"
               "Trip { 2; \"a\";1;-7;, \"b\";2;8,9;; 0.1,0.2,0.3,0.4; -128; }");
    const kw_x_object *trip = first_object(document);
    assert_string_equal(kw_x_string(kw_x_get(trip, "legs[1].to")), "b");
    assert_int_equal(kw_x_integer(kw_x_get(trip, "legs[0].hops[0]")), -7);
    assert_int_equal(kw_x_integer(kw_x_at(kw_x_get(trip, "legs[1]"), "hops[1]")), 9);
    assert_true(kw_x_number(kw_x_get(trip, "grid[3]")) == 0.4);
    assert_int_equal(kw_x_integer(kw_x_get(trip, "_3")), -128);
    assert_int_equal(trip->size, 1 + 2 * sizeof(char *) + 4 + 6 + 32 + 1);
    static const char *const absent[] = {
        "row",    "Rows",     "rows.x", "rows[0]", "legs.to", "legs[2]",
        "legs[]", "legs[-1]", "legs[",  "legs[0",  ".",       "legs[18446744073709551616]"};
    for (size_t i = 0; i < KW_COUNT(absent); i++) {
        const kw_x_value value = kw_x_get(trip, absent[i]);
        assert_true(value.type == KW_X_NONE && !kw_x_string(value) && kw_x_number(value) == 0);
    }
    assert_int_equal(kw_x_get(NULL, "rows").type, KW_X_NONE);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void separators_comments_and_spellings_mean_nothing(void **state) {
    (void)state;
    static const char *const variants[] = {
        HEADER "Vector v{1,2,3}",
        HEADER "Vector v { 1 2 3 };",
        HEADER "vector v\n{ ;1;;;2,,3,; ,},",
        "xof 0302txt 0064VECTOR v{1.;+2.0;3.00E+00;}",
        HEADER "Vector v { .1e1; 20e-1; 3.0f; }",
        HEADER "# {\nVector v // }\n{ 1# 9;\n2// 9;\n3; } //",
        HEADER "/* Frame old {\n} */ Vector/**/v/*{*/{ 1/*9;*/;2; /*/ 9 */ 3; }",
        HEADER "Vector v/**/ { 1;2;3; } // /*",
        HEADER "Vector v#comment\n{ 1;2;3; }",
        HEADER "Vector\xE3\x80\x80v\xC2\xA0{1\x81\x40+2;3;}\x1A",
        HEADER "Vector \"v\" { 1;2;3; }}}\n",
        "\xEF\xBB\xBF\r\n// a licence\r\nxof 0303txt 0032\r// note\rVector v {\r1;2;3;\r}\r",
    };
    for (size_t i = 0; i < KW_COUNT(variants); i++) {
        assert_reads_alike(HEADER "Vector v { 1.0; 2.0; 3.0; }", variants[i], strlen(variants[i]));
    }
}

static void utf16_reads_as_utf8(void **state) {
    (void)state;
    static const uint16_t name[] = {0x8868, 0xD83D, 0xDE00};
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        kw_buffer file = {0};
        kw_buffer_u16(&file, 0xFEFF);
        for (const char *at = HEADER "Frame @ {}"; *at; at++) {
            if (*at == '@') {
                kw_buffer_append(&file, name, sizeof name);
            } else {
                kw_buffer_u16(&file, (uint8_t)*at);
            }
        }
        for (size_t i = 0; big_endian && i < file.size; i += 2) {
            const uint8_t low = file.data[i];
            file.data[i] = file.data[i + 1];
            file.data[i + 1] = low;
        }
        const char *plain = HEADER "Frame \xE8\xA1\xA8\xF0\x9F\x98\x80 {}";
        assert_reads_alike(plain, file.data, file.size);
        assert_reads_alike(plain, file.data + 2, file.size - 2);
        kw_buffer_free(&file);
    }
}

static void names_are_kept_as_exporters_wrote_them(void **state) {
    (void)state;
    static const char *const names[] = {
        "W-Ear_L",
        "a&b",
        "01",
        "1.5",
        "Cube.001",
        "Box(2)",
        "Box[1]",
        "<Default>",
        "Material#25",
        "Bip01 L Hand",
        "template",
        "a/b",
        "caf\xE9",
        "\xE5\xBA\x8A",                     // UTF-8 that ends in what could lead a Shift-JIS pair
        "\x83\x7B\x83\x66\x83\x42",         // Shift-JIS with a { in it
        "\x83\x7D\x83\x65\x83\x8A\x81\x5B", // with a } and a [
        "\x96\x7B",
    };
    for (size_t i = 0; i < 2 * KW_COUNT(names); i++) {
        const char *name = names[i / 2];
        const char *gap = i % 2 ? " " : "";
        kw_buffer text = {0};
        kw_buffer_printf(&text, HEADER "Frame %s%s{ {%s%s} }", name, gap, name, gap);
        kw_x_document *document = open_bytes(text.data, text.size);
        const kw_x_object *frame = first_object(document);
        assert_string_equal(frame->name, name);
        assert_ptr_equal(kw_x_resolve(document, frame->first_child), frame);
        assert_survives_conversion(document);
        kw_x_destroy(document);
        kw_buffer_free(&text);
    }
}

static void references_resolve_to_the_earliest_or_dangle(void **state) {
    (void)state;
    kw_x_document *document = open_text(
        HEADER "Frame a { Frame b { < 0e51b7c4-2f60-4a89-b1d3-7c94a0e6f218 > } } Frame b {}\n"
               "Animation { {b} {<0E51B7C4-2F60-4A89-B1D3-7C94A0E6F218>} {B} { } {later}\n"
               "{ a, <0E51B7C4-2F60-4A89-B1D3-7C94A0E6F218> } }\n"
               "Frame later {}");
    const kw_x_object *inner = first_object(document)->first_child;
    const kw_x_object *expected[] = {inner, inner, NULL, NULL, kw_x_find(document, "later"), inner};
    const kw_x_object *reference = kw_x_find_type(first_object(document), "animation")->first_child;
    for (size_t i = 0; i < KW_COUNT(expected); i++, reference = reference->next) {
        assert_true(reference->is_reference);
        assert_ptr_equal(kw_x_resolve(document, reference), expected[i]);
    }
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void strings_keep_their_bytes(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"a;b,{c}#d//e", "a;b,{c}#d//e"}, {"c:\\\\maps\\\\a.png", "c:\\maps\\a.png"},
        {"c:\\new\\", "c:\\new\\"},       {"\x95\\", "\x95\\"},
        {"\x95\\\\\\a", "\x95\\\\a"},     {"", ""},
    };
    for (size_t i = 0; i < KW_COUNT(pairs); i++) {
        kw_buffer text = {0};
        kw_buffer_printf(&text, HEADER "TextureFileName { \"%s\"; }", pairs[i][0]);
        kw_x_document *document = open_bytes(text.data, text.size);
        assert_string_equal(kw_x_string(kw_x_get(first_object(document), "filename")), pairs[i][1]);
        assert_survives_conversion(document);
        kw_x_destroy(document);
        kw_buffer_free(&text);
    }
}

static void faulty_exporters_numbers_are_read(void **state) {
    (void)state;
    kw_x_document *document =
        open_text(HEADER "FloatKeys { 6.000000; 1.#QNAN0,-1.#IND00,-1.#INF00,inf,-nan(ind),1e-60; }"
                         "FVFData { 2; 1; -1; }");
    const kw_x_object *keys = first_object(document);
    assert_true(isnan(kw_x_number(kw_x_get(keys, "values[0]"))));
    assert_true(isnan(kw_x_number(kw_x_get(keys, "values[1]"))));
    assert_true(kw_x_number(kw_x_get(keys, "values[2]")) == -INFINITY);
    assert_true(kw_x_number(kw_x_get(keys, "values[3]")) == INFINITY);
    assert_true(isnan(kw_x_number(kw_x_get(keys, "values[4]"))));
    assert_true(kw_x_number(kw_x_get(keys, "values[5]")) == 0);
    assert_int_equal(kw_x_integer(kw_x_get(keys->next, "data[0]")), UINT32_MAX);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void a_declaration_counts_from_its_position(void **state) {
    (void)state;
    kw_x_document *document = open_text(HEADER "Boolean { 70000; } Late { 1; }\n"
                                               "template Boolean { WORD on; }\n"
                                               "template Late { FLOAT at; indexColor c; }\n"
                                               "Boolean { 1; } Late { 1; 0;1;1;1;1;;; }");
    const kw_x_object *object = first_object(document);
    assert_int_equal(kw_x_integer(kw_x_get(object, "truefalse")), 70000);
    assert_null(object->next->type);
    assert_int_equal(kw_x_get(object->next->next, "on").type, KW_X_WORD);
    assert_true(kw_x_number(kw_x_get(object->next->next->next, "c.indexColor.alpha")) == 1);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void a_declaration_that_cannot_be_used_is_only_a_warning(void **state) {
    (void)state;
    kw_x_document *document = open_text(HEADER "template Blob { ULONGLONG size; } Frame {}");
    assert_non_null(strstr(kw_x_get_info(document)->warning, "ULONGLONG has no known encoding"));
    assert_string_equal(first_object(document)->type_name, "Frame");
    kw_x_destroy(document);
}

static void undeclared_types_keep_their_values(void **state) {
    (void)state;
    const char *text = HEADER "Lamp l { 7; 0.1, \"on\"; 3.141592653589793; Frame {} {l} }";
    kw_x_document *document = open_text(text);
    const kw_x_object *lamp = first_object(document);
    assert_true(!lamp->type && kw_x_get(lamp, "").count == 4);
    assert_int_equal(kw_x_integer(kw_x_get(lamp, "[0]")), 7);
    assert_true(kw_x_number(kw_x_get(lamp, "[1]")) == 0.1F);
    assert_string_equal(kw_x_string(kw_x_get(lamp, "[2]")), "on");
    assert_true(kw_x_number(kw_x_get(lamp, "[3]")) == 3.141592653589793);
    assert_true(lamp->first_child->type && lamp->first_child->next->is_reference);
    assert_non_null(strstr(kw_x_get_info(document)->warning, "line 2, column 1: Lamp has no"));
    assert_survives_conversion(document);
    kw_x_destroy(document);

    kw_error error;
    kw_x_open_desc desc = {.bytes = text, .size = strlen(text), .require_templates = true};
    assert_null(kw_x_open(&desc, &error));
    assert_error(&error, KW_ERROR_DAMAGED, "a template that is declared, found 'Lamp'");
    desc.templates = "template Lamp { WORD id; FLOAT glow; STRING mode; DOUBLE turn; [...] }";
    document = kw_x_open(&desc, &error);
    assert_ok(document, &error);
    assert_string_equal(kw_x_string(kw_x_get(first_object(document), "mode")), "on");
    kw_x_destroy(document);
}

static void untyped_integers_keep_their_sign(void **state) {
    (void)state;
    kw_x_document *document = open_text(HEADER "Dial { -1; 4294967295; -2147483648; -3; }");
    assert_survives_conversion(document);
    kw_buffer file = {0};
    assert_true(kw_x_write(document, &(kw_x_write_desc){.encoding = KW_X_BIN}, &file, NULL));
    kw_x_document *typed = kw_x_open(
        &(kw_x_open_desc){.bytes = file.data,
                          .size = file.size,
                          .templates = "template Dial { CHAR a; DWORD b; DWORD c; FLOAT d; }"},
        NULL);
    assert_non_null(typed);
    assert_true(kw_x_integer(kw_x_get(first_object(typed), "a")) == -1);
    assert_true(kw_x_integer(kw_x_get(first_object(typed), "c")) == 2147483648);
    assert_true(kw_x_number(kw_x_get(first_object(typed), "d")) == -3);
    kw_x_destroy(typed);
    kw_x_destroy(document);
    kw_buffer_free(&file);
}

static void untyped_reals_keep_their_precision(void **state) {
    (void)state;
    kw_x_document *document = open_text(HEADER "Dial { 0.300000010; 0.10000000000000000; inf; }");
    assert_true(kw_x_number(kw_x_get(first_object(document), "[0]")) == 0.30000001);
    assert_true(kw_x_number(kw_x_get(first_object(document), "[1]")) == 0.1);
    assert_true(kw_x_number(kw_x_get(first_object(document), "[2]")) == INFINITY);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void inf_and_nan_are_names_too(void **state) {
    (void)state;
    kw_x_document *document =
        open_text(HEADER "template Inf { WORD nan; array FLOAT inf[nan]; } U { Inf { 1; inf; } }");
    const kw_x_object *inner = first_object(document)->first_child;
    assert_true(kw_x_number(kw_x_get(inner, "inf[0]")) == INFINITY);
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void binary_lists_may_be_split_anywhere(void **state) {
    (void)state;
    kw_buffer file = {0};
    kw_buffer_text(&file, "xof 0303bin 0032");
    put_name(&file, "Mesh");
    put_token(&file, TOKEN_OPEN);
    put_token(&file, TOKEN_INTEGER);
    kw_buffer_u32(&file, 2);
    put_token(&file, TOKEN_SEMICOLON);
    put_floats(&file, (const float[]){1, 2}, 2);
    put_floats(&file, NULL, 0);
    put_integers(&file, (const uint32_t[]){3, (uint32_t)-4}, 2);
    put_floats(&file, (const float[]){5, 6}, 2);
    put_integers(&file, (const uint32_t[]){3, 2, 0, 1, 3, 1}, 6);
    put_token(&file, TOKEN_SEMICOLON);
    put_integers(&file, (const uint32_t[]){0, 1, 0}, 3);
    put_name(&file, "TextureFilename");
    put_token(&file, TOKEN_OPEN);
    put_token(&file, TOKEN_STRING);
    kw_buffer_u32(&file, 4);
    kw_buffer_append(&file, "a\\\\", 4); // with its NUL
    put_token(&file, TOKEN_CLOSE);
    put_token(&file, TOKEN_CLOSE);
    kw_buffer_append(&file, "\0\0\0\0", 5);
    assert_reads_alike(HEADER "Mesh { 2; 1;2;3;,-4;5;6;; 3; 2;0,1;, 3;1,0,1;, 0;;"
                              "TextureFilename { \"a\\\\\\\\\"; } }",
                       file.data, file.size);
    kw_buffer_free(&file);
}

static void an_empty_document_has_every_encoding(void **state) {
    (void)state;
    kw_x_document *document = open_text("xof 0303bin 0064");
    assert_null(first_object(document));
    assert_survives_conversion(document);
    kw_x_destroy(document);
}

static void every_standard_template_is_there_when_asked_for(void **state) {
    (void)state;
    // clang-format off
    static const char *const names[] = {
        "Header", "Vector", "Coords2d", "Matrix4x4", "ColorRGBA", "ColorRGB", "IndexedColor",
        "Boolean", "Boolean2d", "MaterialWrap", "TextureFilename", "Material", "MeshFace",
        "MeshFaceWraps", "MeshTextureCoords", "MeshMaterialList", "MeshNormals", "MeshVertexColors",
        "Mesh", "FrameTransformMatrix", "Frame", "FloatKeys", "TimedFloatKeys", "AnimationKey",
        "AnimationOptions", "Animation", "AnimationSet", "InlineData", "Url", "ProgressiveMesh",
        "Guid", "StringProperty", "PropertyBag", "ExternalVisual", "RightHanded", "XSkinMeshHeader",
        "VertexDuplicationIndices", "FaceAdjacency", "SkinWeights", "AnimTicksPerSecond",
        "CompressedAnimationSet", "FVFData", "VertexElement", "DeclData", "EffectFloats",
        "EffectString", "EffectDWord", "EffectParamFloats", "EffectParamString", "EffectParamDWord",
        "EffectInstance", "Patch", "PatchMesh", "PatchMesh9", "PMAttributeRange", "PMVSplitRecord",
        "PMInfo"};
    // clang-format on
    kw_x_document *document = open_text(HEADER "template Vector { WORD mine; }");
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        assert_string_equal(kw_x_find_template(document, names[i])->name, names[i]);
    }
    assert_null(kw_x_find_template(document, "Mes"));
    assert_null(kw_x_find_template(document, "Mesh {"));
    assert_int_equal(kw_x_find_template(document, "vector")->member_count, 1);
    // A standard template keeps the standard meaning of its members.
    assert_int_equal(kw_x_find_template(document, "mesh")->members[1]->record->member_count, 3);
    assert_int_equal(kw_x_get_info(document)->template_count, 1);
    kw_x_destroy(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_reach_every_value),
        cmocka_unit_test(separators_comments_and_spellings_mean_nothing),
        cmocka_unit_test(every_standard_template_is_there_when_asked_for),
        cmocka_unit_test(utf16_reads_as_utf8),
        cmocka_unit_test(names_are_kept_as_exporters_wrote_them),
        cmocka_unit_test(references_resolve_to_the_earliest_or_dangle),
        cmocka_unit_test(strings_keep_their_bytes),
        cmocka_unit_test(faulty_exporters_numbers_are_read),
        cmocka_unit_test(a_declaration_counts_from_its_position),
        cmocka_unit_test(a_declaration_that_cannot_be_used_is_only_a_warning),
        cmocka_unit_test(undeclared_types_keep_their_values),
        cmocka_unit_test(untyped_integers_keep_their_sign),
        cmocka_unit_test(untyped_reals_keep_their_precision),
        cmocka_unit_test(inf_and_nan_are_names_too),
        cmocka_unit_test(binary_lists_may_be_split_anywhere),
        cmocka_unit_test(an_empty_document_has_every_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
