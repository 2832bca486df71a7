// Leaving, falling silent, going out of step and restarting.
#include "table.h"

#include <stdio.h>
#include <string.h>

static const weather bad = {.latency = 0.1F, .jitter = 0.05F, .loss = 0.2F, .repeats = 0.05F};

enum { SEEDS = 3 };

static void check_others_agree(table *t, const peer *gone, kw_seat_state state, const char *words) {
    const int32_t player = gone->info->player;
    const uint32_t left_at = t->peers[0].info->seats[player].left_at;
    char line[100];
    snprintf(line, sizeof line, "player %d %s at frame %u\n", player + 1, words, left_at);
    assert_true(left_at > 60);
    for (int32_t i = 0; i < t->count; i++) {
        if (&t->peers[i] != gone) {
            assert_int_equal(t->peers[i].info->seats[player].state, state);
            assert_int_equal(t->peers[i].info->seats[player].left_at, left_at);
            assert_news(&t->peers[i], line);
        }
    }
}

// The one who went holds a shorter history, but never a different one.
static void finish_without(table *t, const peer *gone) {
    table_finish(t);
    for (int32_t i = 0; i < t->count; i++) {
        assert_int_equal(t->peers[i].info->confirmed_frame == 500, &t->peers[i] != gone);
        table_check_peer(t, &t->peers[i]);
    }
}

static void all_agree_on_where_a_player_left(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_begin(bad, seed, (peer_desc){.game.players = 4, .frames = 500});
        table_run(t, 3);
        kwi_match_leave(t->peers[2].match);
        table_run(t, 1.5);
        check_others_agree(t, &t->peers[2], KW_SEAT_LEFT, "left");
        finish_without(t, &t->peers[2]);
        table_destroy(t);
    }
}

static void all_agree_on_where_a_player_fell_silent(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_begin(bad, seed, (peer_desc){.game.players = 4, .frames = 500});
        const peer *gone = &t->peers[2];
        table_run(t, 3);
        t->net.nodes[2].is_cut = true;
        table_run(t, 4.8);
        assert_int_equal(t->peers[0].info->seats[gone->info->player].state, KW_SEAT_TAKEN);
        assert_true(t->peers[1].info->stalled);
        table_run(t, 0.8);
        check_others_agree(t, gone, KW_SEAT_SILENT, "fell silent, and left");
        assert_error(&gone->info->news, KW_ERROR_IO, "the host fell silent");
        finish_without(t, gone);
        table_destroy(t);
    }
}

static void a_player_that_stood_still_for_too_long_is_told(void **state) {
    (void)state;
    const peer_desc desc = {.game.players = 2, .frames = 500, .options.timeout = 1};
    table *t = table_begin(bad, 1, desc);
    table_run(t, 2);
    t->peers[1].next_frame_at += 2;
    finish_without(t, &t->peers[1]);
    assert_error(&t->peers[1].info->news, KW_ERROR_IO, "the host heard nothing from here");
    table_destroy(t);
}

static void all_end_on_one_frame_when_the_host_leaves(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        table *t = table_begin(bad, seed, (peer_desc){.game.players = 3});
        table_add(t, (peer_desc){.game.players = 3});
        table_run(t, 3);
        kwi_match_leave(t->peers[0].match);
        table_finish(t);
        assert_true(t->peers[0].info->confirmed_frame > 100);
        table_check_all(t, t->peers[0].info->confirmed_frame);
        assert_error(&t->peers[3].info->news, KW_OK, "the host left at frame");
        table_destroy(t);
    }
}

// They cannot reach each other, so they end on one frame only if the host's last words got through.
static void guests_of_a_silent_host_keep_what_was_confirmed(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        weather conditions = bad;
        conditions.loss = seed % 2 ? bad.loss : 0;
        table *t = table_begin(conditions, seed, (peer_desc){.game.players = 4});
        table_run(t, 3);
        t->net.nodes[0].is_cut = true;
        table_run(t, 5.3);
        for (int32_t i = 1; i < t->count; i++) {
            const kw_match_info *info = t->peers[i].info;
            assert_error(&info->news, KW_ERROR_IO, "the host fell silent, and left at frame");
            assert_true(conditions.loss > 0 ||
                        info->confirmed_frame == t->peers[1].info->confirmed_frame);
            table_check_peer(t, &t->peers[i]);
        }
        table_destroy(t);
    }
}

// On a sound machine, the stray one's replay goes out of step on that very frame.
static void check_replay_of_stray(const peer *stray, uint32_t frame) {
    uint32_t named = 0;
    kw_error error;
    kw_buffer file = {0};
    assert_true(kw_replay_write(kwi_match_out_of_step(stray->match, &named), NULL, &file));
    assert_int_equal(named, frame);
    kw_replay *replay = kw_replay_read(file.data, file.size, NULL, &error);
    game options = {.players = stray->desc.game.players};
    kw_world *world = game_create(&options, (kw_world_desc){0});
    assert_ok(kw_replay_start(replay, world, &error), &error);
    while (kw_replay_step(replay, world, &error)) {
    }
    assert_int_equal(error.code, KW_ERROR_MISMATCH);
    assert_int_equal(kw_frame(world), frame);
    kw_world_destroy(world);
    kw_replay_destroy(replay);
    kw_buffer_free(&file);
}

static void a_difference_stops_all_and_is_named_even_on_the_last_frame(void **state) {
    (void)state;
    const int32_t frames[] = {1, 137, 300};
    for (size_t i = 0; i < 2 * KW_COUNT(frames); i++) {
        const int32_t frame = frames[i / 2];
        table *t = table_begin(bad, i, (peer_desc){.game.players = 2, .frames = 300});
        peer *stray = &t->peers[frame == 1 ? 1 : i % 2]; // the host has long been past frame 1
        stray->desc.game.stray_at = frame;
        table_finish(t);
        char words[100];
        snprintf(words, sizeof words, "at frame %d the hash of player 2 differs", frame);
        assert_error(&t->peers[0].info->news, KW_ERROR_MISMATCH, words);
        assert_error(&t->peers[1].info->news, KW_ERROR_MISMATCH, words);
        assert_true(t->peers[1].info->confirmed_frame < (uint32_t)frame + 60);
        check_replay_of_stray(stray, (uint32_t)frame);
        table_destroy(t);
    }
}

static void a_spectator_that_is_out_of_step_stops_alone(void **state) {
    (void)state;
    table *t = table_begin(bad, 1, (peer_desc){.game.players = 2, .frames = 300});
    const peer *stray = table_add(t, (peer_desc){.game = {.players = 2, .stray_at = 90}});
    table_finish(t);
    assert_error(&stray->info->news, KW_ERROR_MISMATCH, "at frame 90 the hash of this spectator");
    check_replay_of_stray(stray, 90);
    assert_int_equal(t->peers[1].info->confirmed_frame, 300);
    assert_int_equal(t->peers[0].info->news.code, KW_OK);
    table_destroy(t);
}

static void a_restart_waits_for_every_player(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const peer_desc desc = {.game.players = 3, .frames = 600};
        table *t = table_begin(bad, seed, desc);
        table_add(t, desc);
        t->seed = 1234;
        t->start.level[2400] = 0xEE;
        kwi_match_ask_restart(t->peers[0].match, t->seed, &t->start);
        kwi_match_ask_restart(t->peers[1].match, 5, NULL);
        table_run(t, 4);
        assert_int_equal(t->peers[0].rounds, 1);
        assert_true(t->peers[2].info->seats[t->peers[1].info->player].wants_restart);

        kwi_match_ask_restart(t->peers[2].match, 6, NULL);
        table_finish(t);
        const uint32_t first_round = t->peers[0].last_round_length;
        assert_in_range(first_round, 200, 400);
        for (int32_t i = 0; i < t->count; i++) {
            assert_int_equal(t->peers[i].rounds, 2);
            assert_true(i == 3 || t->peers[i].last_round_length == first_round);
        }
        table_check_all(t, 600 - first_round);
        table_destroy(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_agree_on_where_a_player_left),
        cmocka_unit_test(all_agree_on_where_a_player_fell_silent),
        cmocka_unit_test(a_player_that_stood_still_for_too_long_is_told),
        cmocka_unit_test(all_end_on_one_frame_when_the_host_leaves),
        cmocka_unit_test(guests_of_a_silent_host_keep_what_was_confirmed),
        cmocka_unit_test(a_difference_stops_all_and_is_named_even_on_the_last_frame),
        cmocka_unit_test(a_spectator_that_is_out_of_step_stops_alone),
        cmocka_unit_test(a_restart_waits_for_every_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
