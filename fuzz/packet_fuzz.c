// Reads any bytes as a packet of a match, and as a datagram on its way to ENet. It needs no seeds.
#include "net/udp/screen.h"
#include "net/wire/packet.h"

#include <string.h>

static void check_round_trip(const uint8_t *bytes, size_t size) {
    static kwi_packet packet;
    uint8_t once[KW_MAX_PACKET_SIZE];
    uint8_t twice[KW_MAX_PACKET_SIZE];
    if (!kwi_packet_read(&packet, bytes, size)) {
        return;
    }
    const bool has_identity = packet.type == KWI_PACKET_HELLO || packet.type == KWI_PACKET_REFUSAL;
    if (has_identity && packet.hello.game.protocol != KWI_NET_PROTOCOL) {
        return; // all but its number was skipped
    }
    const size_t written = kwi_packet_write(&packet, once);
    KW_ASSERT(written > 0 && written <= size, "what was read cannot be written back");
    KW_ASSERT(kwi_packet_read(&packet, once, written) &&
                  kwi_packet_write(&packet, twice) == written && memcmp(once, twice, written) == 0,
              "what was written back reads differently");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kwi_udp_is_acceptable(data, size);
    check_round_trip(data, size);
    return 0;
}
