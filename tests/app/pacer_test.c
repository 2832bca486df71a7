// Pacing, on a pretend clock and pretend displays.
#include "devices.h"

#include <math.h>

typedef struct machine {
    double refresh_rate; // presenting waits for it; 0 is no vertical sync
    double step_cost, draw_cost, oversleep;
    double draw_period;
} machine;

typedef struct tally {
    int steps, draws;
    int most_steps_unseen;
    bool went_back; // a picture showed an earlier moment than the one before
} tally;

static tally play(machine on, double seconds) {
    fake_time time = {.now = 100.004, .oversleep = on.oversleep};
    kwi_pacer pacer;
    kwi_pacer_start(&pacer, fake_clock(&time));
    pacer.draw_period = on.draw_period;
    tally counted = {0};
    double shown = 0;
    for (int unseen = 0; time.now < 100 + seconds;) {
        if (kwi_pacer_wait(&pacer)) {
            time.now += on.step_cost;
            counted.steps++;
            unseen++;
            counted.most_steps_unseen = SDL_max(counted.most_steps_unseen, unseen);
            if (!kwi_pacer_should_draw(&pacer)) {
                continue;
            }
        }
        const double moment = counted.steps + (double)kwi_pacer_progress(&pacer);
        counted.went_back |= moment < shown;
        shown = moment;
        unseen = 0;
        counted.draws++;
        time.now += on.draw_cost;
        time.now = on.refresh_rate ? ceil(time.now * on.refresh_rate) / on.refresh_rate : time.now;
    }
    return counted;
}

static void play_has_one_speed_on_every_display(void **state) {
    (void)state;
    const double rates[] = {0, 30, 50, 59.94, 60, 75, 144, 240};
    for (size_t i = 0; i < KW_COUNT(rates); i++) {
        const tally counted = play((machine){.refresh_rate = rates[i],
                                             .step_cost = 0.001,
                                             .draw_cost = 0.002,
                                             .oversleep = 0.001},
                                   60);
        assert_near(counted.steps, 3600, 3);
        assert_near(counted.draws, rates[i] > 0 && rates[i] < 60 ? rates[i] * 60 : 3600, 3);
    }
}

static void interpolation_fills_a_fast_display(void **state) {
    (void)state;
    const double rates[] = {75, 120, 144, 240};
    for (size_t i = 0; i < KW_COUNT(rates); i++) {
        for (int vsync = 0; vsync < 2; vsync++) {
            const machine on = {.refresh_rate = vsync ? rates[i] : 0,
                                .step_cost = 0.0005,
                                .draw_cost = 0.001,
                                .draw_period = 1 / rates[i]};
            const tally counted = play(on, 10);
            assert_near(counted.steps, 600, 2);
            assert_near(counted.draws, rates[i] * 10, rates[i] / 10);
            assert_false(counted.went_back);
        }
    }
}

static void slow_drawing_costs_pictures_and_not_steps(void **state) {
    (void)state;
    const tally counted = play((machine){.step_cost = 0.001, .draw_cost = 0.05}, 10);
    assert_near(counted.steps, 600, 5);
    assert_near(counted.draws, (10 - 0.6) / 0.05, 3);
}

static void slow_stepping_still_shows_pictures(void **state) {
    (void)state;
    const tally counted = play((machine){.step_cost = 0.03, .draw_cost = 0.001}, 10);
    assert_in_range(counted.most_steps_unseen, 1, KWI_MAX_LATE_STEPS + 1);
    assert_true(counted.steps > 320);
}

static void a_stall_is_not_made_up_for(void **state) {
    (void)state;
    fake_time time = {.now = 0};
    kwi_pacer pacer;
    kwi_pacer_start(&pacer, fake_clock(&time));
    kwi_pacer_wait(&pacer);
    time.now = 5;
    for (int step = 0; step < 10; step++) {
        assert_true(kwi_pacer_wait(&pacer));
        assert_near(time.now, 5 + step / 60.0, 1e-9);
        assert_true(kwi_pacer_should_draw(&pacer));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_has_one_speed_on_every_display),
        cmocka_unit_test(interpolation_fills_a_fast_display),
        cmocka_unit_test(slow_drawing_costs_pictures_and_not_steps),
        cmocka_unit_test(slow_stepping_still_shows_pictures),
        cmocka_unit_test(a_stall_is_not_made_up_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
