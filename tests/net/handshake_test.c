// Who is let in, and what both sides are told.
#include "table.h"

#include "net/wire/packet.h"

#include <string.h>

static const weather lossy = {.latency = 0.05F, .jitter = 0.03F, .loss = 0.2F, .repeats = 0.1F};

static void check_refusal(peer_desc host, peer_desc guest, kw_error_code code, const char *cause) {
    table *t = table_create(lossy, 1);
    host.frames = 30;
    table_add(t, host);
    const peer *refused = table_add(t, guest);
    table_run(t, 3);
    assert_true(kwi_match_is_closed(refused->match));
    assert_error(&refused->info->news, code, cause);
    assert_error(&t->peers[0].info->news, code, cause);
    assert_int_equal(t->peers[0].info->state, KW_MATCH_WAITING);

    peer *welcome = table_add(t, host);
    table_finish(t);
    assert_int_equal(welcome->info->confirmed_frame, 30);
    assert_int_equal(kw_world_hash(welcome->world), kw_world_hash(t->peers[0].world));
    table_destroy(t);
}

static void another_game_is_refused_with_the_cause(void **state) {
    (void)state;
    const peer_desc host = {.game.players = 2, .identity.version = 3};
    peer_desc guest = host;
    guest.identity.name = "Boats\033[2J";
    check_refusal(host, guest, KW_ERROR_MISMATCH, "'Ships', and the guest's has the name 'Boats?");
    guest = host;
    guest.identity.version = 4;
    check_refusal(host, guest, KW_ERROR_MISMATCH, "version 3, and the guest has version 4");
    guest = host;
    guest.identity.rules = 1;
    check_refusal(host, guest, KW_ERROR_MISMATCH, "and the guest has rules 1");
    guest = host;
    guest.game.ship_radius = 7;
    check_refusal(host, guest, KW_ERROR_MISMATCH, "fingerprint");
    guest = host;
    guest.game.players = 3;
    check_refusal(host, guest, KW_ERROR_MISMATCH, "fingerprint");
}

static void another_protocol_is_named(void **state) {
    (void)state;
    const char hello[] = "\1KWNP\7 and whatever a later release says";
    const char refusal[] = "\2KWNP\7 and whatever a later release says";
    table *t = table_create((weather){.loss = 1}, 1);
    const peer *host = table_add(t, (peer_desc){.game.players = 2});
    const peer *guest = table_add(t, (peer_desc){.game.players = 2});
    network_inject(&t->net, 1, 0, hello, sizeof hello);
    network_inject(&t->net, 0, 1, refusal, sizeof refusal);
    table_run(t, 0.1);
    assert_error(&host->info->news, KW_ERROR_MISMATCH, "the guest has Kowaza's protocol 7");
    assert_error(&guest->info->news, KW_ERROR_MISMATCH, "the host has Kowaza's protocol 7");
    table_destroy(t);
}

static void a_password_keeps_strangers_out(void **state) {
    (void)state;
    const peer_desc host = {.game.players = 2, .options.password = "open sesame"};
    peer_desc guest = {.game.players = 2};
    check_refusal(host, guest, KW_ERROR_KEY, "password");
    guest.options = (kw_match_desc){.password = "open sesamE", .spectate = true};
    check_refusal(host, guest, KW_ERROR_KEY, "password");
}

static bool holds(const kw_buffer *bytes, const char *text) {
    for (size_t i = 0; i + strlen(text) <= bytes->size; i++) {
        if (memcmp(bytes->data + i, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

static void an_eavesdropper_neither_reads_the_password_nor_gets_in(void **state) {
    (void)state;
    const peer_desc desc = {.game.players = 3, .options.password = "open sesame"};
    kw_buffer tapped = {0};
    table *t = table_create((weather){0}, 1);
    t->net.tap = &tapped;
    const peer *host = table_add(t, desc);
    table_add(t, desc);
    table_run(t, 1);
    t->net.tap = NULL;
    assert_int_equal(host->info->seats[1].state, KW_SEAT_TAKEN);
    assert_true(holds(&tapped, "Ships"));
    assert_false(holds(&tapped, "sesame"));

    for (size_t at = 0; at < tapped.size;) {
        uint16_t size = 0;
        memcpy(&size, tapped.data + at, sizeof size);
        network_inject(&t->net, 5, 0, tapped.data + at + sizeof size, size);
        at += sizeof size + size;
    }
    table_run(t, 1);
    assert_news(host, "the password is wrong");
    assert_int_equal(host->info->seats[2].state, KW_SEAT_EMPTY);
    kw_buffer_free(&tapped);
    table_destroy(t);
}

static void a_full_match_says_so(void **state) {
    (void)state;
    peer_desc desc = {.game.players = 2};
    table *t = table_begin(lossy, 2, desc);
    for (int32_t i = 0; i < KW_MAX_SPECTATORS; i++) {
        table_add(t, desc);
    }
    table_run(t, 2);
    const peer *ninth = table_add(t, desc);
    table_run(t, 2);
    assert_int_equal(t->peers[0].info->spectators, KW_MAX_SPECTATORS);
    assert_error(&ninth->info->news, KW_ERROR_LIMIT, "the match is full");
    table_destroy(t);

    desc.options.no_spectators = true;
    t = table_begin(lossy, 2, desc);
    const peer *first = table_add(t, desc);
    table_run(t, 2);
    assert_error(&first->info->news, KW_ERROR_LIMIT, "the match is full");
    table_destroy(t);
}

static void a_seat_that_is_given_up_before_the_start_is_free_again(void **state) {
    (void)state;
    const peer_desc desc = {.game.players = 3, .frames = 60};
    table *t = table_create(lossy, 3);
    table_add(t, desc);
    peer *fickle = table_add(t, desc);
    table_run(t, 2);
    assert_int_equal(fickle->info->state, KW_MATCH_WAITING);
    kwi_match_leave(fickle->match);
    table_run(t, 2);
    assert_int_equal(t->peers[0].info->seats[1].state, KW_SEAT_EMPTY);
    table_add(t, desc);
    table_add(t, desc);
    table_finish(t);
    assert_int_equal(t->peers[3].info->confirmed_frame, 60);
    table_check_peer(t, &t->peers[3]);
    table_destroy(t);
}

static void nobody_waits_for_ever(void **state) {
    (void)state;
    table *t = table_create((weather){0}, 4);
    const peer *host = table_add(t, (peer_desc){.game.players = 3, .patience = 20});
    const peer *punctual = table_add(t, (peer_desc){.game.players = 3});
    const peer *unreachable = table_add(t, (peer_desc){.game.players = 3});
    t->net.nodes[2].is_cut = true;
    table_run(t, 10.1);
    assert_error(&unreachable->info->news, KW_ERROR_IO, "no answer from the host within 10");
    table_finish(t);
    assert_error(&host->info->news, KW_ERROR_IO, "1 of the players did not join within 20");
    assert_error(&punctual->info->news, KW_ERROR_IO, "the host left before the match began");
    table_destroy(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_game_is_refused_with_the_cause),
        cmocka_unit_test(another_protocol_is_named),
        cmocka_unit_test(a_password_keeps_strangers_out),
        cmocka_unit_test(an_eavesdropper_neither_reads_the_password_nor_gets_in),
        cmocka_unit_test(a_full_match_says_so),
        cmocka_unit_test(a_seat_that_is_given_up_before_the_start_is_free_again),
        cmocka_unit_test(nobody_waits_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
