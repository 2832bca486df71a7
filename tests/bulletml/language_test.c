// What libbulletml cannot judge: formulas that it lacks or gets wrong, and runaway scripts.
#include "fixture.h"

#include <stdio.h>

static void formulas_follow_arithmetic(void **state) {
    (void)state;
    static const struct {
        const char *formula;
        double value;
    } cases[] = {{"-(-3)", 3},       {"7%4", 3},         {"+3", 3},    {"1e2", 100},
                 {"25E-1", 2.5},     {".5+5.", 5.5},     {"2*-3", -6}, {"8/4/2", 1},
                 {"8-4-2", 2},       {"1+2*$rank", 1.5}, {"$3", 1},    {"\n 1 +\t2\r\n", 3},
                 {"9%(8*$rank)", 1}, {"-$rank*(2-6)", 1}};
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, PATTERN(TOP(FIRE("%s"))), cases[i].formula);
        stage scene;
        stage_open(&scene, &(stage_desc){.text = text, .rank = 0.25});
        stage_step(&scene, 1);
        assert_int_equal(scene.shot_count, 1);
        assert_near(scene.shots[0].speed, cases[i].value, 1e-6);
        stage_close(&scene);
    }
}

static void an_action_that_waits_may_refer_to_itself_for_ever(void **state) {
    (void)state;
    stage scene;
    stage_open(&scene, &(stage_desc){.text = PATTERN(TOP(
                                         FIRE("$1") WAIT("1") "<actionRef label='top'>"
                                                              "<param>$1+1</param></actionRef>"))});
    stage_step(&scene, 5000);
    assert_int_equal(scene.shot_count, 5000);
    assert_near(scene.shots[40].speed, 41, 0);
    stage_close(&scene);
}

static void expect_stop(const char *text, int32_t frames, const char *message) {
    stage scene;
    stage_open(&scene, &(stage_desc){.text = text});
    stage_step(&scene, frames);
    const kw_bulletml_stats stats = kw_bulletml_get_stats(scene.world);
    assert_true(stats.stopped > 0);
    assert_error(&stats.first_stop, KW_ERROR_LIMIT, message);
    assert_false(kw_bulletml_is_running(scene.world, stage_emitter(&scene)));
    stage_close(&scene);
}

// $rank is 0 in these, which cannot be known when the file is read.
static void a_runaway_script_is_stopped_with_its_line(void **state) {
    (void)state;
    expect_stop(PATTERN("\n" TOP(REPEAT("999999999", WAIT("$rank")))), 1,
                "test.xml:2: this ran more than 1,000,000 operations and never waited");
    expect_stop(PATTERN("\n\n" TOP(WAIT("$rank") "<actionRef label='top'/>")), 1,
                "test.xml:3: this ran more than 1,000,000");
    expect_stop(PATTERN(TOP("\n" FIRE("1/$rank"))), 1, "test.xml:2: a formula divided by zero");
    expect_stop(PATTERN(TOP(REPEAT("500", FIRE_WITH(REPEAT("100000", WAIT("$rank")))))), 2,
                "test.xml:1: all scripts together ran more than 10,000,000");
}

static void bullets_that_multiply_stop_at_the_capacity(void **state) {
    (void)state;
    const char *text =
        PATTERN(TOP("<fireRef label='f'/>") "<fire label='f'><bullet><action>"
                                            "<fireRef label='f'/><fireRef label='f'/>"
                                            "</action></bullet></fire>");
    stage scene;
    stage_open(&scene, &(stage_desc){.text = text, .bullet_capacity = 1000});
    stage_step(&scene, 30);
    assert_int_equal(kw_count(scene.world, kw_of_kind(ORB)), 1000);
    assert_true(kw_kind_get_stats(scene.world, ORB).refused > 0);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_follow_arithmetic),
        cmocka_unit_test(an_action_that_waits_may_refer_to_itself_for_ever),
        cmocka_unit_test(a_runaway_script_is_stopped_with_its_line),
        cmocka_unit_test(bullets_that_multiply_stop_at_the_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
