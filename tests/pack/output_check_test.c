// No output replaces a key or an input, and no unfinished output is taken for an asset.
#include "fixture.h"

#ifndef _WIN32
#include <unistd.h>
#endif

#define KEY_TEXT "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff\n"
#define OTHER_KEY_TEXT "ff112233445566778899aabbccddeeff00112233445566778899aabbccddeeff\n"

static kw_error verdict_for(const char *path, const char *input, const char *signature) {
    const char *const inputs[] = {NULL, "absent", input};
    const kw_output_check_desc desc = {
        .path = path, .inputs = inputs, .input_count = KW_COUNT(inputs), .signature = signature};
    kw_error error = {0};
    const bool ok = kw_output_check(&desc, &error);
    assert_int_equal(ok, error.code == KW_OK);
    return error;
}

static void keys_and_inputs_are_spared(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_text("in/key", KEY_TEXT);
    put_text("in/deep/notes", "text");
    put_text("inside", "beside the folder");
    assert_failed(verdict_for("in/key", NULL, NULL), KW_ERROR_EXISTS, "holds a key");
    assert_failed(verdict_for("in/deep/notes", "./in/deep/../deep/notes", NULL), KW_ERROR_EXISTS,
                  "is an input");
    assert_failed(verdict_for("in/deep/notes", "in", "PNG"), KW_ERROR_EXISTS, "is an input");
    assert_int_equal(verdict_for("in/deep/notes", "in", "te").code, KW_OK);
    assert_int_equal(verdict_for("in/new", "in", NULL).code, KW_OK);
    assert_int_equal(verdict_for("inside", "in", NULL).code, KW_OK);
    assert_int_equal(verdict_for(NULL, "in", NULL).code, KW_OK);
#ifndef _WIN32
    test_remove_tree("link");
    assert_int_equal(symlink("in/deep/notes", "link"), 0);
    assert_failed(verdict_for("link", "in/deep/notes", NULL), KW_ERROR_EXISTS, "is an input");
    assert_failed(verdict_for("in/deep/notes", "link", NULL), KW_ERROR_EXISTS, "is an input");
#endif
}

static void extracting_spares_a_key_and_goes_on(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_text("in/game.key", KEY_TEXT);
    put_text("in/later", "text");
    make_pack("in", "keys.kwp", UNPROTECTED);
    kw_vfs *vfs = mount_path("keys.kwp");
    kw_error error;
    assert_ok(kw_pack_extract(vfs, test_fresh_folder("out"), NULL, NULL, &error), &error);
    assert_ok(kw_pack_extract(vfs, "out", NULL, NULL, &error), &error); // the key is the same

    put_text("out/game.key", OTHER_KEY_TEXT);
    test_remove_tree("out/later");
    assert_false(kw_pack_extract(vfs, "out", NULL, NULL, &error));
    assert_error(&error, KW_ERROR_EXISTS, "game.key: holds a key");
    mount_more(vfs, "out");
    assert_holds_text(vfs, "game.key", OTHER_KEY_TEXT);
    assert_true(exists("out/later"));
    kw_vfs_destroy(vfs);
}

static void unfinished_outputs_are_not_assets(void **state) {
    (void)state;
    test_fresh_folder("in");
    put_text("in/.kowaza-notes.tmp", "the user's own");
    put_text("in/a.partial-1", "the user's own");
    put_text("in/deep/a.save.partial-0123456789abcdef", "half a save");
    kw_output *unfinished = kw_output_open(&(kw_output_desc){.path = "in/deep/b"}, NULL);
    make_pack("in", "clean.kwp", UNPROTECTED);
    static const char *const sources[] = {"in", "clean.kwp"};
    for (size_t i = 0; i < KW_COUNT(sources); i++) {
        kw_vfs *vfs = mount_path(sources[i]);
        assert_names(vfs, NULL, ".kowaza-notes.tmp|a.partial-1|");
        kw_vfs_destroy(vfs);
    }
    kw_output_discard(unfinished);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_inputs_are_spared),
        cmocka_unit_test(extracting_spares_a_key_and_goes_on),
        cmocka_unit_test(unfinished_outputs_are_not_assets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
