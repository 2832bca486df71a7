#include "fixture.h"

static void spellings_share_one_form(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"./Art\\A.PNG", "art/a.png"},
        {"a//b/./c/", "a/b/c"},
        {"a/x/../b", "a/b"},
        {"..a/b../...", "..a/b../..."},
        {"12:30.txt", "12:30.txt"},
        {"\u304B\u3099.txt", "\u304C.txt"}, // が, decomposed and composed
        {"E\u0301COLE", "\u00E9cole"},
        {"ＡΣЖ", "ａσж"},
        {"\u1112\u1161\u11AB", "\uD55C"},
        {"a\u0301\u0323", "\u1EA1\u0301"}, // accents in either order
        {"a\u0323\u0301", "\u1EA1\u0301"},
    };
    for (size_t i = 0; i < KW_COUNT(pairs); i++) {
        char form[KW_NAME_SIZE];
        kw_error error;
        assert_ok(kw_name_canonical(pairs[i][0], form, &error), &error);
        assert_string_equal(form, pairs[i][1]);
    }
}

static kw_error refusal_of_name(const char *name) {
    char form[KW_NAME_SIZE];
    kw_error error = {0};
    assert_false(kw_name_canonical(name, form, &error));
    return error;
}

static void names_cannot_leave_the_root(void **state) {
    (void)state;
    static const char *const names[] = {"..",     "../a",     "a/../../b",     "a\\..\\..\\b",
                                        "/a",     "\\a",      "C:\\a",         "c:a",
                                        "./C:/a", "x/../C:a", "\\\\server\\a", "\u212A:/a"};
    for (size_t i = 0; i < KW_COUNT(names); i++) {
        assert_failed(refusal_of_name(names[i]), KW_ERROR_INVALID, "outside the root");
    }
}

static void unusable_names_say_why(void **state) {
    (void)state;
    assert_failed(refusal_of_name(""), KW_ERROR_INVALID, "empty");
    assert_failed(refusal_of_name("./"), KW_ERROR_INVALID, "empty");
    assert_failed(refusal_of_name("a\nb"), KW_ERROR_INVALID, "'a?b' holds a control character");
    assert_failed(refusal_of_name("\x83z"), KW_ERROR_INVALID, "'?z' is not UTF-8");
}

static void the_limit_is_on_the_canonical_form(void **state) {
    (void)state;
    char form[KW_NAME_SIZE];
    kw_buffer name = {0};
    for (int i = 0; i < (KW_NAME_SIZE - 1) / 3; i++) {
        kw_buffer_text(&name, "\u1112\u1161\u11AB");
    }
    assert_true(kw_name_canonical((const char *)name.data, form, NULL));
    assert_int_equal(strlen(form), KW_NAME_SIZE - 1);
    for (int i = 0; i < 10; i++) {
        kw_buffer_text(&name, "x");
        assert_failed(refusal_of_name((const char *)name.data), KW_ERROR_LIMIT, "longer");
    }
    kw_buffer_free(&name);
}

static void the_nearest_name_is_suggested(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_text("in/art/Fairy.png", "");
    put_text("in/art/ship.png", "");
    put_text("in/sound/shot.wav", "");
    static const char *const pairs[][2] = {{"art/fiary.png", "art/Fairy.png"},
                                           {"ship.png", "art/ship.png"},
                                           {"sound/shot.ogg", "sound/shot.wav"},
                                           {"sounds/shot.wav", "sound/shot.wav"}};
    kw_vfs *vfs = mount_path("in");
    char nearest[KW_NAME_SIZE];
    for (size_t i = 0; i < KW_COUNT(pairs); i++) {
        assert_true(kw_vfs_suggest(vfs, pairs[i][0], nearest));
        assert_string_equal(nearest, pairs[i][1]);
    }
    assert_false(kw_vfs_suggest(vfs, "art/boss.png", nearest));
    assert_false(kw_vfs_suggest(vfs, "../ship.png", nearest));
    kw_vfs_destroy(vfs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_share_one_form),
        cmocka_unit_test(names_cannot_leave_the_root),
        cmocka_unit_test(unusable_names_say_why),
        cmocka_unit_test(the_limit_is_on_the_canonical_form),
        cmocka_unit_test(the_nearest_name_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
