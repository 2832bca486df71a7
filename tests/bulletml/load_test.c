// Reading files: those that people really save, those that are wrong, and those past a limit.
#include "fixture.h"

#include <kowaza/vfs.h>

static void expect_refusal(const char *text, kw_error_code code, const char *message) {
    stage scene;
    kw_error error;
    assert_false(stage_try_open(&scene, &(stage_desc){.text = text}, &error));
    assert_error(&error, code, message);
}

static void malformed_xml_is_refused_with_its_line(void **state) {
    (void)state;
    expect_refusal("", KW_ERROR_FORMAT, "test.xml:1: it is empty");
    expect_refusal("hello", KW_ERROR_FORMAT, "test.xml:1: malformed XML");
    expect_refusal("\n\n<map/>", KW_ERROR_FORMAT, "test.xml:3: it is not BulletML");
    expect_refusal("<bulletml>\r\n<action>\r\n</bulletml>", KW_ERROR_DAMAGED,
                   "test.xml:3: malformed XML: mismatched tag");
    expect_refusal("\r\r<bulletml>\r<action>", KW_ERROR_DAMAGED, "test.xml:4: malformed XML");
    expect_refusal("<!DOCTYPE bulletml SYSTEM 'bulletml.dtd'>" PATTERN(TOP(WAIT("1&n;"))),
                   KW_ERROR_INVALID, "the entity &n; is not defined");
    expect_refusal("<!DOCTYPE bulletml [<!ENTITY more SYSTEM 'more.xml'>]>" PATTERN(TOP("&more;")),
                   KW_ERROR_DAMAGED, "external entity");
}

static void mistakes_are_named_with_their_line(void **state) {
    (void)state;
    static const struct {
        const char *commands, *message;
    } cases[] = {
        {"<actionRef label='gone'/>", "no <action> has the label 'gone'"},
        {"<fireRef label='top'/>", "no <fire> has the label 'top'"},
        {"<actionRef/>", "<actionRef> lacks its label"},
        {"<actionRef label='top'/>", "endless recursion: 'top' refers to itself and never waits"},
        {"<Wait>1</Wait>", "BulletML has no element <Wait>"},
        {"<bullet/>", "<bullet> cannot be inside <action>"},
        {"<fire/>", "<fire> lacks its <bullet>"},
        {"<fire><bullet/><bullet/></fire>", "<fire> can hold only one <bullet>"},
        {"<fire><bullet lable='a'/></fire>", "<bullet> has no attribute 'lable'"},
        {"<fire><speed type='aim'>1</speed><bullet/></fire>", "the type of <speed> is 'aim'"},
        {"wait 3", "<action> cannot hold text"},
        {"<wait/>", "the formula in <wait> is missing"},
        {WAIT("1,5"), "the formula in <wait> has ',' where it needs an operator"},
        {WAIT("(1"), "the formula in <wait> ends where it needs an operator or ')'"},
        {WAIT("$speed"), "the formula in <wait> has a variable other than"},
        {WAIT("1/0"), "the formula in <wait> divides by zero"},
    };
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        kw_buffer text = {0};
        kw_buffer message = {0};
        kw_buffer_printf(&text, PATTERN("\n" TOP("\n%s\n")), cases[i].commands);
        kw_buffer_printf(&message, "test.xml:3: %s", cases[i].message);
        expect_refusal((const char *)text.data, KW_ERROR_INVALID, (const char *)message.data);
        kw_buffer_free(&text);
        kw_buffer_free(&message);
    }
    expect_refusal(PATTERN("<action label='main'/>"), KW_ERROR_INVALID, "nothing would run");
    expect_refusal(PATTERN(TOP("\n" REPEAT("9999", REPEAT("9999", FIRE("1") WAIT("0"))))),
                   KW_ERROR_LIMIT, "test.xml:2: this runs more than 1,000,000 operations");
}

// A file of `before`, then `count` of `open`, then `middle`, `count` of `close`, and `after`.
typedef struct grown_file {
    const char *before, *open, *middle, *close, *after;
    int32_t allowed, too_many;
    const char *message;
} grown_file;

// The first # becomes `number`, and each later one the next number.
static void append_numbered(kw_buffer *text, const char *piece, int32_t number) {
    for (; *piece; piece++) {
        if (*piece == '#') {
            kw_buffer_printf(text, "%d", (int)number++);
        } else {
            kw_buffer_u8(text, (uint8_t)*piece);
        }
    }
}

static void grow(const grown_file *file, int32_t count, kw_buffer *text) {
    kw_buffer_clear(text);
    kw_buffer_printf(text, "<bulletml>%s", file->before);
    for (int32_t i = 0; i < count; i++) {
        append_numbered(text, file->open, i);
    }
    append_numbered(text, file->middle, count);
    for (int32_t i = 0; i < count; i++) {
        kw_buffer_text(text, file->close);
    }
    kw_buffer_printf(text, "%s</bulletml>", file->after);
}

static void each_limit_is_where_the_manual_says(void **state) {
    (void)state;
    static const grown_file files[] = {
        {"<action label='top'>", "<action>", "", "</action>", "</action>", 62, 63, "64 deep"},
        {"<action label='top'><wait>", "(", "1", ")", "</wait></action>", 64, 65, "64 deep"},
        {"<action label='top'><wait>", "1+", "1", "", "</wait></action>", 2047, 2048, "4,096"},
        {"<action label='top'>", "<vanish/>", "", "", "</action>", 99998, 99999, "100,000"},
        {"", "<action label='top#'/>", "", "", "", 64, 65, "more than 64 top actions"},
        {"<action label='top", "x", "'/>", "", "", 125, 126, "longer than 128 bytes"},
        {TOP(""), "        ", "", "", "", 524000, 524288, "at most 4 MiB"},
        {"<action label='top'><actionRef label='a0'/></action>",
         "<action label='a#'><actionRef label='a#'/></action>", "<action label='a#'/>", "", "", 63,
         64, "nested more than 64"},
    };
    kw_buffer text = {0};
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        stage scene;
        grow(&files[i], files[i].allowed, &text);
        stage_open(&scene, &(stage_desc){.text = (const char *)text.data});
        stage_close(&scene);
        grow(&files[i], files[i].too_many, &text);
        expect_refusal((const char *)text.data, KW_ERROR_LIMIT, files[i].message);
    }
    kw_buffer_free(&text);
}

#define LABELLED(label) PATTERN(TOP("<fire><bullet label='" label "'/></fire>"))

static void expect_one_arrow(const void *bytes, size_t size) {
    stage scene;
    stage_open(&scene, &(stage_desc){.text = bytes, .size = size});
    stage_step(&scene, 1);
    assert_int_equal(kw_count(scene.world, kw_of_kind(ARROW)), 1);
    stage_close(&scene);
}

static void files_open_as_editors_save_them(void **state) {
    (void)state;
    static const char *const files[] = {
        "\xEF\xBB\xBF<?xml version='1.0'?>" LABELLED("矢"),
        "\xEF\xBB\xBF\r\n<?xml version='1.0'?>" LABELLED("矢"),
        "\r\n  <?xml version='1.0' encoding='Shift_JIS'?>" LABELLED("矢"),
        "<?xml version='1.0' encoding='Shift_JIS'?>" LABELLED("\x96\xEE"),
        LABELLED("\x96\xEE"),
        "<?xml version='1.0' encoding='windows-1252'?><!-- caf\xE9 -->" LABELLED("arrow"),
        ("<b:bulletml xmlns:b='urn:b'>　<b:action label='top'>"
         "<b:fire><b:bullet label='arrow'/></b:fire></b:action></b:bulletml>"),
    };
    for (size_t i = 0; i < KW_COUNT(files); i++) {
        expect_one_arrow(files[i], 0);
    }
    for (int32_t is_big_endian = 0; is_big_endian <= 1; is_big_endian++) {
        kw_buffer utf16 = {0};
        kw_buffer_u16(&utf16, is_big_endian ? 0xFFFE : 0xFEFF);
        for (const char *at = "<?xml version='1.0' encoding='UTF-8'?>" LABELLED("arrow"); *at;
             at++) {
            kw_buffer_u16(&utf16, (uint16_t)(is_big_endian ? *at << 8 : *at));
        }
        expect_one_arrow(utf16.data, utf16.size);
        kw_buffer_free(&utf16);
    }
}

static bool define_from(kw_vfs *vfs, const char *file, int32_t kind, kw_error *error) {
    kw_world *world = kw_world_create(&(kw_world_desc){0}, error);
    kw_define(world, EMITTER, &(kw_kind_desc){.name = "emitter"});
    kw_define(world, ORB, &(kw_kind_desc){.swarm = true});
    kw_define_bulletml(world, 0, &(kw_bulletml_desc){.vfs = vfs, .file = file, .kind = kind});
    const bool started = kw_world_start(world, 1, NULL, error);
    kw_world_destroy(world);
    return started;
}

static void a_file_comes_from_the_assets(void **state) {
    (void)state;
    kw_error error;
    kw_vfs *vfs = kw_vfs_create(&(kw_vfs_desc){0}, &error);
    const kw_mount_desc patterns = {.path = test_source_path("tests/bulletml/patterns")};
    assert_ok(kw_vfs_mount(vfs, &patterns, &error), &error);
    assert_ok(define_from(vfs, "turn.xml", ORB, &error), &error);
    assert_false(define_from(vfs, "gone.xml", ORB, &error));
    assert_error(&error, KW_ERROR_NOT_FOUND, "gone.xml");
    assert_false(define_from(vfs, "turn.xml", EMITTER, &error));
    assert_error(&error, KW_ERROR_INVALID, "can only fire a swarm");
    assert_false(define_from(vfs, "turn.xml", ARROW, &error));
    assert_error(&error, KW_ERROR_INVALID, "kind 3 is not defined");
    kw_vfs_destroy(vfs);
}

static void running_out_of_memory_anywhere_is_an_error(void **state) {
    (void)state;
    bool opened = false;
    for (uint64_t nth = 1; !opened; nth++) {
        kw_tracker *tracker = kw_tracker_create(NULL);
        kw_tracker_fail_at(tracker, nth);
        stage scene;
        kw_error error;
        opened = stage_try_open(
            &scene, &(stage_desc){.text = BUSY_PATTERN, .allocator = kw_tracker_allocator(tracker)},
            &error);
        if (opened) {
            assert_true(kw_tracker_get_stats(tracker).requests < nth);
            stage_close(&scene);
        } else {
            assert_error(&error, KW_ERROR_MEMORY, "memory");
        }
        test_close_tracker(tracker);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_xml_is_refused_with_its_line),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(each_limit_is_where_the_manual_says),
        cmocka_unit_test(files_open_as_editors_save_them),
        cmocka_unit_test(a_file_comes_from_the_assets),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
