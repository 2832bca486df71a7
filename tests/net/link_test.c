// Whole matches over simulated links, from perfect to dreadful.
#include "table.h"

#include <string.h>

static const weather dreadful = {.latency = 0.25F, .jitter = 0.06F, .loss = 0.2F, .repeats = 0.05F};
static const weather usual = {.latency = 0.04F, .jitter = 0.01F, .loss = 0.01F};

static void cut_for_two_seconds(table *t, int32_t node) {
    t->net.nodes[node].is_cut = true;
    table_run(t, 2);
    t->net.nodes[node].is_cut = false;
}

static void all_agree_with_a_local_run_in_any_weather(void **state) {
    (void)state;
    input_script *const scripts[] = {game_keys, game_stick, game_noise};
    uint64_t rollbacks = 0;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        kw_random random = {seed};
        weather conditions = dreadful;
        if (seed % 2 == 0) {
            conditions.latency = kw_random_float(&random, 0, dreadful.latency);
            conditions.loss = kw_random_float(&random, 0, dreadful.loss);
        }
        peer_desc desc = {.game.players = 2 + (int32_t)(seed % 3), .frames = 420};
        table *t = table_create(conditions, seed);
        for (int32_t i = 0; i < desc.game.players; i++) {
            desc.script = scripts[kw_random_int(&random, 0, 2)];
            desc.options.input_delay = kw_random_int(&random, -1, seed % 4 ? 4 : 30);
            desc.options.window = seed % 5 ? 0 : kw_random_int(&random, 8, 120);
            desc.clock_error = kw_random_float(&random, -0.02F, 0.02F);
            table_add(t, desc);
        }
        table_run(t, 4);
        cut_for_two_seconds(t, kw_random_int(&random, 0, t->count - 1));
        table_finish(t);
        table_check_all(t, 420);
        for (int32_t i = 1; i < t->count; i++) {
            assert_int_equal(t->peers[0].info->seats[i].left_at, 420);
            rollbacks += t->peers[i].info->rollbacks;
        }
        table_destroy(t);
    }
    assert_true(rollbacks > 500);
}

static void a_window_of_one_frame_still_plays(void **state) {
    (void)state;
    const peer_desc desc = {
        .game.players = 3, .frames = 60, .options = {.window = 1, .input_delay = -1}};
    table *t = table_begin(usual, 1, desc);
    table_finish(t);
    table_check_all(t, 60);
    table_destroy(t);
}

static void a_delay_that_covers_the_link_needs_no_rollback(void **state) {
    (void)state;
    table *t = table_begin(usual, 2, (peer_desc){.game.players = 2, .options.input_delay = 12});
    table_run(t, 10);
    assert_int_equal(t->peers[0].info->rollbacks + t->peers[1].info->rollbacks, 0);
    // Twice the latency and half the jitter, and up to a frame of waiting at each end.
    assert_in_range(t->peers[0].info->ping, 80, 130);
    assert_in_range(t->peers[1].info->ping, 80, 130);
    assert_int_equal(t->peers[0].info->seats[1].ping, t->peers[0].info->ping);
    table_destroy(t);
}

// Unlevelled, these clocks would drift a whole window apart every ten seconds.
static void clocks_that_differ_stay_level_without_a_stall(void **state) {
    (void)state;
    const double errors[][KW_MAX_PLAYERS] = {{0, 0.03, -0.03, 0.001}, {0.03, -0.02, 0, 0}};
    for (size_t row = 0; row < KW_COUNT(errors); row++) {
        table *t = table_create(usual, row);
        for (int32_t i = 0; i < KW_MAX_PLAYERS; i++) {
            table_add(t, (peer_desc){.game.players = 4, .clock_error = errors[row][i]});
        }
        table_run(t, 3);
        for (int32_t second = 0; second < 25; second++) {
            table_run(t, 1);
            for (int32_t i = 0; i < t->count; i++) {
                assert_near(kw_frame(t->peers[i].world), kw_frame(t->peers[0].world), 5);
                assert_int_equal(t->peers[i].info->stalls, 0);
            }
        }
        assert_near(kw_frame(t->peers[0].world), 28 * 60, 120);
        table_destroy(t);
    }
}

static void spectators_catch_up_from_the_inputs(void **state) {
    (void)state;
    peer_desc desc = {.game.players = 4, .frames = 2400, .script = game_stick};
    table *t = table_begin((weather){.latency = 0.1F, .jitter = 0.03F, .loss = 0.2F}, 3, desc);
    table_run(t, 20);
    peer *latecomer = table_add(t, desc);
    desc.options.spectate = true;
    peer *spectator = table_add(t, desc);
    table_run(t, 8);
    assert_news(latecomer, "as a spectator, since there is no seat left");
    assert_int_equal(spectator->info->player, KW_SPECTATOR);
    assert_int_equal(t->peers[1].info->spectators, 2);
    assert_near(kw_frame(spectator->world), kw_frame(t->peers[0].world), 60);
    assert_true(spectator->sounds.size < t->peers[0].sounds.size / 2); // it caught up in silence
    table_finish(t);
    table_check_all(t, 2400);
    assert_int_equal(spectator->info->frames_repeated, 0);
    table_destroy(t);
}

static void seats_that_the_host_does_not_wait_for_press_nothing(void **state) {
    (void)state;
    const peer_desc desc = {.game.players = 4, .frames = 200, .options.players = 2};
    table *t = table_create(usual, 4);
    table_add(t, desc);
    table_add(t, desc);
    table_finish(t);
    table_check_all(t, 200);
    assert_int_equal(t->peers[1].info->seats[2].state, KW_SEAT_EMPTY);
    table_destroy(t);
}

// With the headers of ENet, UDP and IPv4.
static double bytes_sent(const table *t, int32_t node) {
    return (double)(t->peers[node].info->bytes_sent + 44 * t->net.nodes[node].packets_sent);
}

// This prints the table of docs/online.md.
static void a_match_takes_a_few_kilobytes_a_second(void **state) {
    (void)state;
    const struct {
        int32_t players;
        input_script *script;
        const char *name;
        double most; // from the host
    } rows[] = {{2, game_keys, "keys", 6000},
                {2, game_stick, "stick", 9000},
                {4, game_keys, "keys", 25000},
                {4, game_stick, "stick", 45000}};
    for (size_t i = 0; i < KW_COUNT(rows); i++) {
        const peer_desc desc = {.game.players = rows[i].players, .script = rows[i].script};
        table *t = table_begin((weather){.latency = 0.05F}, 5, desc);
        table_run(t, 5);
        const double host_before = bytes_sent(t, 0);
        const double guest_before = bytes_sent(t, 1);
        table_run(t, 10);
        const double host = (bytes_sent(t, 0) - host_before) / 10;
        const double guest = (bytes_sent(t, 1) - guest_before) / 10;
        print_message("%d players, %s: a guest sends %.0f bytes a second, and the host %.0f\n",
                      rows[i].players, rows[i].name, guest, host);
        assert_true(host < rows[i].most && guest < 10000);
        table_destroy(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_agree_with_a_local_run_in_any_weather),
        cmocka_unit_test(a_window_of_one_frame_still_plays),
        cmocka_unit_test(a_delay_that_covers_the_link_needs_no_rollback),
        cmocka_unit_test(clocks_that_differ_stay_level_without_a_stall),
        cmocka_unit_test(spectators_catch_up_from_the_inputs),
        cmocka_unit_test(seats_that_the_host_does_not_wait_for_press_nothing),
        cmocka_unit_test(a_match_takes_a_few_kilobytes_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
