// Two apps in one program, through the public calls and a transport of the game's own.
#include "game.h"
#include "network.h"
#include "support/support.h"

#include <string.h>

typedef struct player {
    game options; // first, since the world takes `user` for one
    kw_app *app;
    int32_t signals;
    int64_t leave_from; // the first signal from that frame on ends the match; 0 for never
    uint32_t left_on;
} player;

static struct {
    network net;
    player host, guest;
} rig;

static void hear(kw_app *app, const kw_cue *cue) {
    player *self = kw_app_user(app);
    self->signals++;
    if (cue->code == GAME_STARTED) {
        return;
    }
    assert_int_equal(kw_frame(kw_app_world(app)), cue->value + 1);
    if (self->leave_from > 0 && cue->value >= self->leave_from) {
        self->leave_from = 0;
        self->left_on = kw_frame(kw_app_world(app));
        kw_app_leave(app);
        kw_app_restart(app, 9, NULL);
    }
}

static void open_player(player *self, int32_t players) {
    char *argv[] = {"test", "--headless", "--frames", "100000"};
    int status = 0;
    *self = (player){.options = {.players = players, .is_silent = true}};
    kw_app_desc desc = game_desc(&self->options);
    desc.signal = hear;
    desc.rewind = true;
    self->app = kw_app_create(&desc, KW_COUNT(argv), argv, &status);
    assert_non_null(self->app);
}

static void run(int32_t frames) {
    for (int32_t i = 0; i < frames; i++) {
        rig.net.now += 1 / 60.0;
        assert_true(kw_app_frame(rig.host.app));
        assert_true(kw_app_frame(rig.guest.app));
    }
}

// A match repeats some packets by the real clock, and frames with nothing to play take no time. So
// each try also waits, or a fast machine would use them all up before the first repeat was due.
#define SECONDS_A_TRY 0.001
#define RUN_UNTIL(condition)                                                                       \
    for (int32_t tries = 0; !(condition); tries++) {                                               \
        assert_true(tries < 20000);                                                                \
        kw_time_sleep(SECONDS_A_TRY);                                                              \
        run(1);                                                                                    \
    }

static kw_match_info match_of(const player *self) {
    return kw_app_get_match(self->app);
}

static kw_world *world_of(const player *self) {
    return kw_app_world(self->app);
}

static void begin_match(void) {
    const kw_transport host = network_transport(&rig.net, 0);
    const kw_transport guest = network_transport(&rig.net, 1);
    kw_error error;
    kw_match_desc desc = {.transport = &host, .seed = 42, .replay_folder = "kept"};
    assert_ok(kw_app_host(rig.host.app, &desc, &error), &error);
    desc.transport = &guest;
    desc.seed = 0;
    assert_ok(kw_app_join(rig.guest.app, &desc, &error), &error);
    assert_int_equal(match_of(&rig.host).state, KW_MATCH_WAITING);
    assert_int_equal(match_of(&rig.guest).state, KW_MATCH_CONNECTING);
    RUN_UNTIL(match_of(&rig.guest).confirmed_frame > 60);
    assert_int_equal(kw_seed(world_of(&rig.guest)), 42);
    assert_int_equal(match_of(&rig.guest).player, 1);
}

static void end_match(void) {
    kw_app_leave(rig.host.app);
    RUN_UNTIL(rig.net.nodes[0].closes == 1 && rig.net.nodes[1].closes == 1);
}

static int set_up(void **state) {
    (void)state;
    rig.net = (network){.weather = {.latency = 0.06F}};
    open_player(&rig.host, 2);
    open_player(&rig.guest, 2);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    const int status = kw_app_destroy(rig.host.app) + kw_app_destroy(rig.guest.app);
    network_free(&rig.net);
    return status;
}

static void a_match_is_played_left_and_played_again(void **state) {
    (void)state;
    assert_int_equal(match_of(&rig.host).state, KW_MATCH_NONE);
    for (int32_t round = 0; round < 2; round++) {
        rig.host.signals = rig.guest.signals = 0;
        begin_match();
        kw_app_hold(rig.guest.app, true);
        kw_app_set_speed(rig.host.app, 0);
        RUN_UNTIL(match_of(&rig.guest).confirmed_frame > 200);
        end_match();
        const kw_match_info info = match_of(&rig.guest);
        assert_error(&info.news, KW_OK, "the host left");
        assert_true(match_of(&rig.host).rollbacks > 0 && rig.host.signals > 5);
        assert_int_equal(rig.guest.signals, rig.host.signals);
        kw_app_hold(rig.guest.app, false);
        run(5); // the worlds stand still
        assert_int_equal(kw_frame(world_of(&rig.guest)), info.confirmed_frame);
        assert_int_equal(kw_world_hash(world_of(&rig.guest)), kw_world_hash(world_of(&rig.host)));

        kw_app_restart(rig.guest.app, 1, NULL);
        run(5);
        assert_int_equal(kw_frame(world_of(&rig.guest)), 5);
    }
}

static void time_travel_is_refused_during_a_match(void **state) {
    (void)state;
    kw_app *app = rig.guest.app;
    kw_error error;
    kw_buffer snapshot = {0};
    kw_snapshot_append(kw_app_world(app), &snapshot);
    assert_ok(kw_app_record(app, "local.kwr", &error), &error);
    begin_match();
    assert_false(kw_app_rewind(app, 5, &error));
    assert_error(&error, KW_ERROR_INVALID, "during an online match");
    assert_false(kw_app_seek(app, 5, &error));
    assert_error(&error, KW_ERROR_INVALID, "during an online match");
    assert_false(kw_app_restore(app, snapshot.data, snapshot.size, &error));
    assert_error(&error, KW_ERROR_INVALID, "during an online match");
    assert_false(kw_app_play_replay(app, "local.kwr", &error));
    assert_error(&error, KW_ERROR_INVALID, "during an online match");
    const kw_transport spare = network_transport(&rig.net, 2);
    assert_false(kw_app_join(app, &(kw_match_desc){.transport = &spare}, &error));
    assert_error(&error, KW_ERROR_BUSY, "under way");
    assert_int_equal(rig.net.nodes[2].closes, 1);
    end_match();
    assert_ok(kw_app_restore(app, snapshot.data, snapshot.size, &error), &error);
    kw_buffer_free(&snapshot);
}

static void a_recording_holds_confirmed_frames_only(void **state) {
    (void)state;
    kw_app *app = rig.guest.app;
    kw_error error;
    begin_match();
    assert_true(kw_frame(kw_app_world(app)) > match_of(&rig.guest).confirmed_frame);
    assert_ok(kw_app_record(app, "part.kwr", &error), &error);
    RUN_UNTIL(match_of(&rig.guest).confirmed_frame > 200);
    assert_ok(kw_app_stop_recording(app, &error), &error);
    const uint32_t last_frame = match_of(&rig.guest).confirmed_frame;
    run(20);
    end_match();
    assert_int_equal(kw_world_hash(world_of(&rig.guest)), kw_world_hash(world_of(&rig.host)));
    assert_ok(kw_app_play_replay(app, "part.kwr", &error), &error);
    RUN_UNTIL(kw_app_get_playback(app).finished);
    assert_false(kw_app_get_playback(app).out_of_step);
    assert_int_equal(kw_frame(kw_app_world(app)), last_frame);
}

static void a_restart_is_agreed(void **state) {
    (void)state;
    begin_match();
    kw_app_restart(rig.guest.app, 1, NULL);
    RUN_UNTIL(match_of(&rig.host).seats[1].wants_restart);
    assert_int_equal(kw_seed(world_of(&rig.guest)), 42);
    kw_app_restart(rig.host.app, 43, NULL);
    RUN_UNTIL(kw_seed(world_of(&rig.guest)) == 43 && match_of(&rig.guest).confirmed_frame > 30);
    end_match();
    assert_int_equal(kw_world_hash(world_of(&rig.guest)), kw_world_hash(world_of(&rig.host)));
}

static void a_signal_may_leave_and_start_a_local_game(void **state) {
    (void)state;
    rig.host.leave_from = rig.guest.leave_from = 100;
    begin_match();
    RUN_UNTIL(rig.net.nodes[0].closes == 1 && rig.net.nodes[1].closes == 1);
    assert_true(rig.host.left_on > 100);
    assert_int_equal(rig.guest.left_on, rig.host.left_on);
    assert_int_equal(match_of(&rig.guest).news.code, KW_OK);

    player alone;
    open_player(&alone, 2);
    kw_app_restart(alone.app, 9, NULL);
    while (kw_frame(world_of(&alone)) < kw_frame(world_of(&rig.guest))) {
        kw_app_frame(alone.app);
    }
    assert_int_equal(kw_world_hash(world_of(&alone)), kw_world_hash(world_of(&rig.guest)));
    kw_app_destroy(alone.app);
}

static void a_difference_leaves_replays_in_the_chosen_folder(void **state) {
    (void)state;
    test_fresh_folder("kept");
    rig.guest.options.stray_at = 150;
    begin_match();
    RUN_UNTIL(rig.net.nodes[0].closes == 1 && rig.net.nodes[1].closes == 1);
    const kw_match_info info = match_of(&rig.host);
    assert_error(&info.news, KW_ERROR_MISMATCH, "kept/desync-frame150-player1-1.kwr");
    kw_error error;
    assert_ok(kw_app_play_replay(rig.host.app, "kept/desync-frame150-player2-1.kwr", &error),
              &error);
    RUN_UNTIL(kw_app_get_playback(rig.host.app).finished);
    assert_true(kw_app_get_playback(rig.host.app).out_of_step);
}

static void bad_descriptors_change_nothing(void **state) {
    (void)state;
    const struct {
        kw_match_desc desc;
        const char *cause;
    } cases[] = {{{.address = "127.0.0.1:0", .input_delay = 31}, "input_delay"},
                 {{.address = "127.0.0.1:0", .window = 121}, "window"},
                 {{.address = "127.0.0.1:0", .timeout = -1}, "timeout"},
                 {{.address = "127.0.0.1:0", .players = 3}, "players must be from 2 to 2"},
                 {{.address = "127.0.0.1:port"}, "[ADDRESS:]PORT"}};
    kw_error error;
    run(7);
    for (size_t i = 0; i < KW_COUNT(cases); i++) {
        assert_false(kw_app_host(rig.host.app, &cases[i].desc, &error));
        assert_error(&error, KW_ERROR_INVALID, cases[i].cause);
    }
    assert_int_equal(kw_frame(world_of(&rig.host)), 7);
    player alone;
    open_player(&alone, 1);
    assert_false(kw_app_host(alone.app, &(kw_match_desc){.address = "127.0.0.1:0"}, &error));
    assert_error(&error, KW_ERROR_INVALID, "one player");
    kw_app_destroy(alone.app);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_match_is_played_left_and_played_again),
        TEST(time_travel_is_refused_during_a_match),
        TEST(a_recording_holds_confirmed_frames_only),
        TEST(a_restart_is_agreed),
        TEST(a_signal_may_leave_and_start_a_local_game),
        TEST(a_difference_leaves_replays_in_the_chosen_folder),
        TEST(bad_descriptors_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
