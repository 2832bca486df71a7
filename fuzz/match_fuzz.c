// Reads any bytes as a series of packets, and gives them to a host or a guest in a live match.
// Each is a byte that says where it goes, a byte that gives its size, and then the packet. Seed it
// with tests/net/samples/*.packets.
#include "net/peer.h"

enum { HOST, GUEST, STRANGER };

// Bits of the first byte.
enum {
    TO_GUEST = 1,
    FROM_STRANGER = 2,
    LET_TIME_PASS = 4,
    TAKE_ALL = 8,
    WAIT_LONG = 16,
    ASK_RESTART = 32
};

enum { MAX_PACKETS = 24 };

static void run(network *net, peer peers[2], int32_t frames, double seconds_each) {
    for (int32_t i = 0; i < frames; i++) {
        net->now += seconds_each;
        peer_update(&peers[HOST], net->now);
        peer_update(&peers[GUEST], net->now);
    }
}

static void deliver(network *net, peer peers[2], uint8_t where, const uint8_t *bytes, size_t size) {
    const int32_t to = where & TO_GUEST ? GUEST : HOST;
    const int32_t from = to == GUEST ? HOST : where & FROM_STRANGER ? STRANGER : GUEST;
    if (size > 0 && size <= KW_MAX_PACKET_SIZE) {
        network_inject(net, from, to, bytes, size);
    }
    if (where & ASK_RESTART) {
        kwi_match_ask_restart(peers[to].match, 1, NULL);
    }
    if (where & LET_TIME_PASS) {
        run(net, peers, 2, where & WAIT_LONG ? 0.25 : 0.02);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static network net;
    static peer peers[2];
    const peer_desc desc = {.game.players = 2, .options.timeout = 1};
    net = (network){0};
    peer_open(&peers[HOST], &net, HOST, &desc);
    peer_open(&peers[GUEST], &net, GUEST, &desc);
    for (int32_t i = 0; i < MAX_PACKETS && size >= 2; i++) {
        const bool takes_all = (data[0] & TAKE_ALL) || data[1] > size - 2;
        const size_t packet_size = takes_all ? size - 2 : data[1];
        deliver(&net, peers, data[0], data + 2, packet_size);
        data += 2 + packet_size;
        size -= 2 + packet_size;
    }
    run(&net, peers, 4, 0.11);
    kwi_match_leave(peers[GUEST].match);
    kwi_match_leave(peers[HOST].match);
    run(&net, peers, 2, 0.11);
    peer_close(&peers[HOST]);
    peer_close(&peers[GUEST]);
    network_free(&net);
    return 0;
}
