#include "net/udp/screen.h"

#include <enet/enet.h>
#include <string.h>

static uint16_t load_big_endian(const uint8_t *bytes) {
    uint16_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return ENET_NET_TO_HOST_16(value);
}

// With its checksum.
static size_t header_size(const uint8_t *datagram) {
    const bool has_time = (load_big_endian(datagram) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
    return (has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime)) +
           sizeof(enet_uint32);
}

// With its data. 0 for one that is refused.
static size_t command_size(const uint8_t *command, size_t room) {
    const enet_uint8 type = command[0] & ENET_PROTOCOL_COMMAND_MASK;
    switch (type) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
    case ENET_PROTOCOL_COMMAND_CONNECT:
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return enet_protocol_command_size(type);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        if (room < sizeof(ENetProtocolSendUnsequenced)) {
            return 0;
        }
        return sizeof(ENetProtocolSendUnsequenced) +
               load_big_endian(command + offsetof(ENetProtocolSendUnsequenced, dataLength));
    default:
        return 0;
    }
}

bool kwi_udp_is_acceptable(const uint8_t *datagram, size_t size) {
    if (size < sizeof(ENetProtocolHeader)) {
        return false;
    }
    size_t at = header_size(datagram);
    while (at < size) {
        const size_t taken = command_size(datagram + at, size - at);
        if (taken == 0) {
            return false;
        }
        at += taken;
    }
    return at == size;
}
