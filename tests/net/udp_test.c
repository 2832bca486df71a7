// The built-in transport, on the loopback address, against a peer that uses ENet as it pleases.
#include "support/support.h"

#include "net/udp/udp.h"

#include <kowaza/system.h>

#include <enet/enet.h>
#include <string.h>

enum { MAX_TURNS = 20000, SMALL = 5 };

static void addresses_are_read_as_people_type_them(void **state) {
    (void)state;
    kwi_address address;
    kw_error error;
    assert_ok(kwi_address_parse(" some.name : 07000\r\n", false, &address, &error), &error);
    assert_string_equal(address.name, "some.name");
    assert_int_equal(address.port, 7000);
    const char *const everywhere[] = {"65535", ":65535"};
    for (size_t i = 0; i < KW_COUNT(everywhere); i++) {
        assert_ok(kwi_address_parse(everywhere[i], true, &address, &error), &error);
        assert_string_equal(address.name, "");
        assert_int_equal(address.port, 65535);
    }
    const char *const bad[] = {"",        "7000",     "name",
                               "name:",   "name:0",   "name:65536",
                               "name:-1", "name:7 0", "name:99999999999999999999999",
                               ":7000"};
    for (size_t i = 0; i < KW_COUNT(bad); i++) {
        assert_false(kwi_address_parse(bad[i], false, &address, &error));
        assert_error(&error, KW_ERROR_INVALID, "is not HOST:PORT");
    }
    assert_false(kwi_address_parse("[::1]:7000", false, &address, &error));
    assert_error(&error, KW_ERROR_UNSUPPORTED, "IPv6");
}

typedef struct rig {
    kw_transport host;
    ENetHost *guest;
    ENetPeer *peer;
    size_t last_size;
    bool has_unwanted; // one came that is of none of the sizes that the tests expect
} rig;

static void turn(rig *r) {
    ENetEvent event;
    uint8_t bytes[KW_MAX_PACKET_SIZE];
    uint64_t id = 0;
    while (enet_host_service(r->guest, &event, 1) > 0) {
        enet_packet_destroy(event.packet);
    }
    for (size_t size; (size = r->host.receive(r->host.context, &id, bytes)) > 0;) {
        r->has_unwanted |= size != KW_MAX_PACKET_SIZE && size != SMALL;
        r->last_size = size;
    }
    r->host.flush(r->host.context);
}

static void send_bytes(rig *r, size_t size, enet_uint32 flags) {
    static const uint8_t zeros[8 * KW_MAX_PACKET_SIZE];
    assert_int_equal(enet_peer_send(r->peer, 0, enet_packet_create(zeros, size, flags)), 0);
    enet_host_flush(r->guest);
}

static void expect_packet(rig *r, size_t size) {
    for (int32_t i = 0; i < MAX_TURNS && r->last_size != size; i++) {
        send_bytes(r, size, ENET_PACKET_FLAG_UNSEQUENCED);
        turn(r);
    }
    assert_int_equal(r->last_size, size);
}

static void open_rig(rig *r) {
    kw_error error;
    kwi_address address = {.name = "127.0.0.1"};
    *r = (rig){0};
    assert_ok(kwi_udp_open(&address, true, NULL, &r->host, &error), &error);
    ENetAddress place = {0};
    assert_int_equal(enet_address_set_host_ip(&place, "127.0.0.1"), 0);
    r->guest = enet_host_create(&place, 1, 1, 0, 0);
    assert_non_null(r->guest);
    r->guest->checksum = enet_crc32;
    place.port = address.port;
    r->peer = enet_host_connect(r->guest, &place, 1, 0);
    for (int32_t i = 0; i < MAX_TURNS && r->peer->state != ENET_PEER_STATE_CONNECTED; i++) {
        turn(r);
    }
    expect_packet(r, KW_MAX_PACKET_SIZE);
}

static void close_rig(rig *r) {
    enet_host_destroy(r->guest);
    r->host.close(r->host.context);
}

static void oversized_packets_and_stray_datagrams_are_skipped(void **state) {
    (void)state;
    static uint8_t rubbish[9000];
    rig r;
    open_rig(&r);
    const size_t sizes[] = {1, 3, 50, sizeof rubbish};
    for (size_t i = 0; i < KW_COUNT(sizes); i++) {
        const ENetBuffer datagram = {.data = rubbish, .dataLength = sizes[i]};
        assert_true(enet_socket_send(r.guest->socket, &r.peer->address, &datagram, 1) > 0);
    }
    send_bytes(&r, 0, ENET_PACKET_FLAG_UNSEQUENCED);
    send_bytes(&r, KW_MAX_PACKET_SIZE + 1, ENET_PACKET_FLAG_UNSEQUENCED);
    send_bytes(&r, 8 * KW_MAX_PACKET_SIZE, ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    expect_packet(&r, SMALL);
    assert_false(r.has_unwanted);
    close_rig(&r);
}

// ENet would keep such packets for as long as their sender held back an earlier one.
static void sequenced_packets_never_reach_enet(void **state) {
    (void)state;
    rig r;
    open_rig(&r);
    send_bytes(&r, 100, 0);
    send_bytes(&r, 100, ENET_PACKET_FLAG_RELIABLE);
    expect_packet(&r, SMALL);
    assert_false(r.has_unwanted);
    close_rig(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_are_read_as_people_type_them),
        cmocka_unit_test(oversized_packets_and_stray_datagrams_are_skipped),
        cmocka_unit_test(sequenced_packets_never_reach_enet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
