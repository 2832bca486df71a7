// Packets that no honest peer sends, in the middle of a match that must not notice.
#include "table.h"

#include "net/match/state.h"

#include <string.h>

enum { FRAMES = 240, STRANGER = 9, FORGERY_SEEDS = 12 };

static table *begin_match(void) {
    table *t = table_begin((weather){0}, 1, (peer_desc){.game.players = 3, .frames = FRAMES});
    table_run(t, 2);
    return t;
}

static void finish_match(table *t) {
    table_finish(t);
    table_check_all(t, FRAMES);
    table_destroy(t);
}

// No time passes, so that nothing but this packet can arrive or change.
static void expect_dropped(table *t, int32_t from, int32_t to, const void *bytes, size_t size) {
    peer *receiver = &t->peers[to];
    const kw_buffer honest = t->net.nodes[to].inbox;
    const uint64_t dropped = receiver->info->packets_dropped;
    t->net.nodes[to].inbox = (kw_buffer){0};
    network_inject(&t->net, from, to, bytes, size);
    kwi_match_update(receiver->match, 0);
    assert_int_equal(receiver->info->packets_dropped, dropped + 1);
    kw_buffer_free(&t->net.nodes[to].inbox);
    t->net.nodes[to].inbox = honest;
}

static void expect_packet_dropped(table *t, int32_t from, int32_t to, const kwi_packet *packet) {
    uint8_t bytes[KW_MAX_PACKET_SIZE];
    expect_dropped(t, from, to, bytes, kwi_packet_write(packet, bytes));
}

// A sync that is sound but for what the test then changes.
static kwi_packet *sync_from(const table *t, int32_t node, int32_t guest) {
    static kwi_packet packet;
    const kwi_link *link = &t->peers[guest].match->guest.link;
    memset(&packet, 0, sizeof packet);
    packet.type = node == 0 ? KWI_PACKET_HOST_SYNC : KWI_PACKET_GUEST_SYNC;
    packet.sync.sequence = (node == 0 ? link->newest : link->sent) + 20;
    packet.sync.round = 1;
    packet.sync.players = 3;
    if (node == 0) {
        packet.sync.host.player = t->peers[guest].info->player;
        memcpy(packet.sync.host.seats, t->peers[0].info->seats, sizeof packet.sync.host.seats);
    }
    return &packet;
}

static kwi_packet *with_input(kwi_packet *packet, int32_t player, uint32_t frame) {
    packet->sync.runs[player].first = frame;
    packet->sync.runs[player].count = 1;
    packet->sync.runs[player].inputs[0].buttons = KW_SELECT;
    return packet;
}

static uint32_t known(const table *t, int32_t node, int32_t player) {
    return t->peers[node].match->simulation.inputs.known[player];
}

// Or else the other tests would prove nothing.
static void the_forged_syncs_are_sound_as_they_come(void **state) {
    (void)state;
    table *t = begin_match();
    uint8_t bytes[KW_MAX_PACKET_SIZE];
    for (int32_t from = 0; from < 2; from++) {
        const peer *receiver = &t->peers[1 - from];
        const uint64_t dropped = receiver->info->packets_dropped;
        const size_t size = kwi_packet_write(sync_from(t, from, 1), bytes);
        network_inject(&t->net, from, 1 - from, bytes, size);
        kwi_match_update(receiver->match, 0);
        assert_int_equal(receiver->info->packets_dropped, dropped);
        expect_dropped(t, from, 1 - from, bytes, size); // but not a second time
    }
    finish_match(t);
}

static void the_host_drops_what_a_guest_may_not_say(void **state) {
    (void)state;
    table *t = begin_match();
    const int32_t own = t->peers[1].info->player;
    const int32_t other = t->peers[2].info->player;
    expect_packet_dropped(t, 1, 0, with_input(sync_from(t, 1, 1), other, known(t, 0, other)));
    expect_packet_dropped(t, 1, 0, with_input(sync_from(t, 1, 1), 0, known(t, 0, 0)));
    expect_packet_dropped(t, 1, 0, with_input(sync_from(t, 1, 1), own, known(t, 0, own) + 200));
    expect_packet_dropped(t, 1, 0, with_input(sync_from(t, 1, 1), own, UINT32_MAX));
    expect_packet_dropped(t, STRANGER, 0, with_input(sync_from(t, 1, 1), own, known(t, 0, own)));
    expect_packet_dropped(t, 1, 0, sync_from(t, 0, 1));

    kwi_packet *packet = sync_from(t, 1, 1);
    packet->sync.sequence = UINT32_MAX;
    expect_packet_dropped(t, 1, 0, packet);
    sync_from(t, 1, 1)->sync.round = 2;
    expect_packet_dropped(t, 1, 0, packet);
    sync_from(t, 1, 1)->sync.players = 4;
    expect_packet_dropped(t, 1, 0, packet);
    sync_from(t, 1, 1)->sync.known[0] = 5000;
    expect_packet_dropped(t, 1, 0, packet);
    sync_from(t, 1, 1)->sync.guest.first_hash = 5000;
    expect_packet_dropped(t, 1, 0, packet);
    finish_match(t);
}

static void a_guest_drops_what_the_host_may_not_say(void **state) {
    (void)state;
    table *t = begin_match();
    const int32_t own = t->peers[1].info->player;
    expect_packet_dropped(t, 0, 1, with_input(sync_from(t, 0, 1), own, known(t, 1, own)));
    expect_packet_dropped(t, 0, 1, with_input(sync_from(t, 0, 1), 0, known(t, 1, 0) + 300));

    kwi_packet *packet = sync_from(t, 0, 1);
    packet->sync.known[own] = 5000;
    expect_packet_dropped(t, 0, 1, packet);
    sync_from(t, 0, 1)->sync.host.player = 0;
    expect_packet_dropped(t, 0, 1, packet);
    sync_from(t, 0, 1)->sync.host.hashes_checked = 5000;
    expect_packet_dropped(t, 0, 1, packet);
    sync_from(t, 0, 1)->sync.host.ending = (kwi_ending){KWI_ENDING_RESTART, 3, 0};
    expect_packet_dropped(t, 0, 1, packet);

    packet->type = KWI_PACKET_START;
    packet->start = (kwi_start_chunk){.round = 2, .size = KWI_NET_CHUNK_SIZE};
    expect_packet_dropped(t, 0, 1, packet); // sound, but not asked for
    kwi_match_ask_restart(t->peers[1].match, 0, NULL);
    packet->start = (kwi_start_chunk){.round = 2, .index = 2, .size = KWI_NET_CHUNK_SIZE};
    expect_packet_dropped(t, 0, 1, packet);
    packet->start = (kwi_start_chunk){.round = 2, .index = 63};
    expect_packet_dropped(t, 0, 1, packet);
    finish_match(t);
}

static void an_input_cannot_be_changed_once_it_is_given(void **state) {
    (void)state;
    table *t = begin_match();
    const int32_t own = t->peers[1].info->player;
    uint8_t bytes[KW_MAX_PACKET_SIZE];
    const kwi_packet *packet = with_input(sync_from(t, 1, 1), own, known(t, 0, own) - 1);
    network_inject(&t->net, 1, 0, bytes, kwi_packet_write(packet, bytes));
    finish_match(t);
}

static void only_a_whole_packet_is_read(void **state) {
    (void)state;
    static kwi_packet packet;
    kw_buffer tapped = {0};
    const peer_desc desc = {.game.players = 2, .frames = 40, .options.password = "x"};
    table *t = table_create((weather){0}, 1);
    t->net.tap = &tapped;
    table_add(t, desc);
    table_add(t, desc);
    table_add(t, (peer_desc){.game.players = 2});
    table_finish(t);
    uint32_t types = 0;
    for (size_t at = 0; at < tapped.size;) {
        uint16_t size = 0;
        memcpy(&size, tapped.data + at, sizeof size);
        const uint8_t *bytes = tapped.data + at + sizeof size;
        for (size_t length = 0; length <= size + 1U; length++) {
            assert_int_equal(kwi_packet_read(&packet, bytes, length), length == size);
        }
        types |= 1U << bytes[0];
        at += sizeof size + size;
    }
    assert_int_equal(types, 0xFE); // each of the seven
    kw_buffer_free(&tapped);
    table_destroy(t);
}

static size_t memory_after_flood(int32_t packets_in_a_frame) {
    table *t = begin_match();
    kw_random random = {9};
    for (int32_t frame = 0; frame < 60; frame++) {
        for (int32_t i = 0; i < packets_in_a_frame; i++) {
            uint8_t bytes[KW_MAX_PACKET_SIZE];
            const size_t size = (size_t)kw_random_int(&random, 2, KW_MAX_PACKET_SIZE);
            for (size_t k = 0; k < size; k++) {
                bytes[k] = (uint8_t)(kw_random_bits(&random) % (k < 20 ? 8 : 256));
            }
            network_inject(&t->net, i % 2 ? 1 : STRANGER, 0, bytes, size);
            network_inject(&t->net, 0, 1, bytes, size);
        }
        table_run(t, 1 / 60.0);
    }
    assert_true(t->peers[0].info->packets_dropped >= 59U * (uint32_t)packets_in_a_frame);
    const size_t memory = kw_tracker_get_stats(t->peers[0].tracker).peak_bytes +
                          kw_tracker_get_stats(t->peers[1].tracker).peak_bytes;
    finish_match(t);
    return memory;
}

static void a_flood_of_rubbish_takes_no_memory(void **state) {
    (void)state;
    assert_int_equal(memory_after_flood(40), memory_after_flood(0));
}

static void a_guest_that_talks_but_does_not_play_is_dismissed(void **state) {
    (void)state;
    table *t = begin_match();
    kwi_packet *packet = sync_from(t, 1, 1);
    t->net.nodes[1].is_cut = true;
    for (int32_t i = 0; i < 55; i++) {
        uint8_t bytes[KW_MAX_PACKET_SIZE];
        packet->sync.sequence++;
        network_inject(&t->net, 1, 0, bytes, kwi_packet_write(packet, bytes));
        table_run(t, 0.1);
    }
    assert_int_equal(t->peers[0].info->seats[t->peers[1].info->player].state, KW_SEAT_SILENT);
    table_finish(t);
    assert_int_equal(t->peers[2].info->confirmed_frame, FRAMES);
    table_destroy(t);
}

// A forgery that is well formed can spoil the match. But every peer must still come to an end, on a
// confirmed frame.
static void forged_packets_neither_crash_nor_hang_a_peer(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < FORGERY_SEEDS; seed++) {
        const peer_desc desc = {.game.players = 2 + (int32_t)(seed % 3), .options.timeout = 1};
        table *t = table_begin((weather){.latency = 0.02F, .jitter = 0.02F}, seed, desc);
        table_add(t, desc);
        t->net.weather.forgery = seed % 2 ? 0.2F : 0.02F;
        table_run(t, 0.5);
        for (int32_t i = 0; i < t->count; i++) {
            kwi_match_ask_restart(t->peers[i].match, seed, NULL);
        }
        table_run(t, 1);
        kwi_match_leave(t->peers[0].match);
        table_finish(t);
        for (int32_t i = 0; i < t->count; i++) {
            assert_int_equal(kw_frame(t->peers[i].world), t->peers[i].info->confirmed_frame);
        }
        table_destroy(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forged_syncs_are_sound_as_they_come),
        cmocka_unit_test(the_host_drops_what_a_guest_may_not_say),
        cmocka_unit_test(a_guest_drops_what_the_host_may_not_say),
        cmocka_unit_test(an_input_cannot_be_changed_once_it_is_given),
        cmocka_unit_test(only_a_whole_packet_is_read),
        cmocka_unit_test(a_flood_of_rubbish_takes_no_memory),
        cmocka_unit_test(a_guest_that_talks_but_does_not_play_is_dismissed),
        cmocka_unit_test(forged_packets_neither_crash_nor_hang_a_peer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
