// Pacing, on a pretend clock and pretend displays.
#include "app/frame_clock.h"
#include "devices.h"

#include <kowaza/random.h>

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

// A browser's display, whose frames come up to a millisecond early or late.
typedef struct browser {
    double rate, time;
    int frames;
    kw_random jitter;
} browser;

static double browser_time(void *context) {
    const browser *page = context;
    return page->time;
}

static void browser_wait(void *context) {
    browser *page = context;
    page->frames++;
    page->time = page->frames / page->rate + kw_random_int(&page->jitter, -10, 10) * 0.0001;
}

// Gives the steps of a minute, and counts those that did not come `usual_gap` frames after the
// last.
static int play_in_browser(double rate, int usual_gap, int *uneven) {
    browser page = {.rate = rate, .jitter = {1}};
    kwi_frame_clock clock = {.frame_time = browser_time, .wait = browser_wait, .context = &page};
    kwi_pacer pacer;
    kwi_pacer_start(&pacer, kwi_frame_clock_start(&clock));
    int steps = 0;
    int drawn_in = -1;
    for (*uneven = 0; page.time < 60; steps++) {
        const int before = page.frames;
        assert_true(kwi_pacer_wait(&pacer));
        *uneven += steps > 0 && page.frames - before != usual_gap;
        if (kwi_pacer_should_draw(&pacer)) {
            assert_int_not_equal(drawn_in, page.frames); // nobody would see the first of two
            drawn_in = page.frames;
        }
    }
    return steps;
}

static void a_browser_gets_even_steps_at_one_speed(void **state) {
    (void)state;
    int uneven = 0;
    const double rates[] = {20, 30, 50, 75, 144};
    for (size_t i = 0; i < KW_COUNT(rates); i++) {
        assert_near(play_in_browser(rates[i], 1, &uneven), 3600, 6);
    }
    assert_near(play_in_browser(60, 1, &uneven), 3600, 2);
    assert_int_equal(uneven, 0);
    assert_near(play_in_browser(120, 2, &uneven), 3600, 2);
    assert_int_equal(uneven, 0);
    // This display is 3.6 frames short in a minute, and only those are made up for.
    assert_near(play_in_browser(59.94, 1, &uneven), 3600, 2);
    assert_in_range(uneven, 1, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_has_one_speed_on_every_display),
        cmocka_unit_test(interpolation_fills_a_fast_display),
        cmocka_unit_test(slow_drawing_costs_pictures_and_not_steps),
        cmocka_unit_test(slow_stepping_still_shows_pictures),
        cmocka_unit_test(a_browser_gets_even_steps_at_one_speed),
        cmocka_unit_test(a_stall_is_not_made_up_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
