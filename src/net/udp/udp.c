// ENet makes the connections and checks that each packet is whole and from its peer. A match
// repeats what matters by itself, so packets go unsequenced, and a lost one never holds up the
// next.
#include "net/udp/udp.h"

#include "net/udp/screen.h"

#include <enet/enet.h>
#include <string.h>

enum {
    MAX_PEERS = 64, // room for strangers, beside a match's guests
    MAX_PEERS_AT_ONE_ADDRESS = 16,
    MAX_WAITING_BYTES = 256 * KW_MAX_PACKET_SIZE, // for each peer
    MAX_EVENTS_FOR_A_PACKET = 256,
    HEADER_ROOM = 32,        // bytes, for ENet's own
    LONG_TIMEOUT = 120000,   // milliseconds; the match decides who is silent, well before ENet
    UNANSWERED_LIMIT = 5000, // milliseconds; a peer that the match sends nothing to is let go
    LOOPBACK_NETWORK = 127,
};

typedef struct peer_slot {
    uint64_t id; // never used twice; 0 while there is no connection
    enet_uint32 answered_at;
} peer_slot;

typedef struct udp {
    const kw_allocator *allocator;
    ENetHost *host;
    bool is_host;
    uint64_t connections; // so far
    peer_slot slots[MAX_PEERS];
} udp;

static peer_slot *slot_of(udp *self, const ENetPeer *peer) {
    return &self->slots[peer - self->host->peers];
}

static void let_go(udp *self, ENetPeer *peer) {
    slot_of(self, peer)->id = 0;
    enet_peer_disconnect_now(peer, 0);
}

static void welcome(udp *self, ENetPeer *peer) {
    if (peer->mtu < KW_MAX_PACKET_SIZE + HEADER_ROOM) {
        let_go(self, peer); // ENet would send it fragments, and keep each until it was acknowledged
        return;
    }
    const uint64_t index = (uint64_t)(peer - self->host->peers);
    *slot_of(self, peer) = (peer_slot){++self->connections * MAX_PEERS + index, enet_time_get()};
    enet_peer_timeout(peer, 0, LONG_TIMEOUT, LONG_TIMEOUT);
    // By default ENet drops packets on purpose whenever the ping rises.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
}

static void udp_send(void *context, uint64_t id, const void *bytes, size_t size) {
    udp *self = context;
    ENetPeer *peer = &self->host->peers[self->is_host ? id % MAX_PEERS : 0];
    peer_slot *slot = slot_of(self, peer);
    if (slot->id == 0 || (self->is_host && slot->id != id)) {
        return;
    }
    slot->answered_at = enet_time_get();
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

// Returns the size of the packet that the event brings, if any.
static size_t handle_event(udp *self, const ENetEvent *event, uint8_t bytes[KW_MAX_PACKET_SIZE]) {
    size_t size = 0;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        welcome(self, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
        slot_of(self, event->peer)->id = 0;
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (event->packet->dataLength > 0 && event->packet->dataLength <= KW_MAX_PACKET_SIZE) {
            size = event->packet->dataLength;
            memcpy(bytes, event->packet->data, size);
        }
        enet_packet_destroy(event->packet);
    }
    return size;
}

static size_t udp_receive(void *context, uint64_t *id, uint8_t bytes[KW_MAX_PACKET_SIZE]) {
    udp *self = context;
    for (int32_t i = 0; i < MAX_EVENTS_FOR_A_PACKET; i++) {
        ENetEvent event;
        const int result = enet_host_service(self->host, &event, 0);
        if (result == 0) {
            break;
        }
        // An oversized datagram is an error to ENet, and good ones may be waiting behind it.
        const size_t size = result > 0 ? handle_event(self, &event, bytes) : 0;
        if (size > 0) {
            *id = slot_of(self, event.peer)->id;
            return size;
        }
    }
    return 0;
}

static void udp_flush(void *context) {
    udp *self = context;
    enet_host_flush(self->host);
    for (size_t i = 0; i < self->host->peerCount; i++) {
        ENetPeer *peer = &self->host->peers[i];
        const peer_slot *slot = &self->slots[i];
        const bool is_unwanted = enet_time_get() - slot->answered_at > UNANSWERED_LIMIT;
        if (slot->id != 0 && is_unwanted) {
            let_go(self, peer);
        }
    }
}

// It sends no ENet disconnection, which would make the other side throw away the match's last words
// unread.
static void udp_close(void *context) {
    udp *self = context;
    enet_host_destroy(self->host);
    enet_deinitialize();
    kw_free(self->allocator, self);
}

static bool is_loopback(const ENetAddress *address) {
    uint8_t bytes[sizeof address->host];
    memcpy(bytes, &address->host, sizeof bytes);
    return bytes[0] == LOOPBACK_NETWORK;
}

// 1 tells ENet that the datagram has been dealt with.
static int ENET_CALLBACK screen(ENetHost *host, ENetEvent *event) {
    (void)event;
    return kwi_udp_is_acceptable(host->receivedData, host->receivedDataLength) ? 0 : 1;
}

static void set_limits(ENetHost *host, size_t peers_at_one_address) {
    host->intercept = screen;
    host->checksum = enet_crc32;
    host->maximumPacketSize = KW_MAX_PACKET_SIZE;
    host->maximumWaitingData = MAX_WAITING_BYTES;
    host->duplicatePeers = peers_at_one_address;
}

static bool listen_at(udp *self, const ENetAddress *place, kwi_address *address, kw_error *error) {
    self->host = enet_host_create(place, MAX_PEERS, 1, 0, 0);
    if (!self->host) {
        return kw_error_set(error, KW_ERROR_IO,
                            "cannot listen on %s%sport %d: it is in use, or not this machine's to "
                            "give",
                            address->name, address->name[0] ? ", " : "", address->port);
    }
    set_limits(self->host, MAX_PEERS_AT_ONE_ADDRESS);
    address->port = self->host->address.port;
    return true;
}

// A guest takes no connections, and one of a local host is not even reachable from outside.
static bool connect_to(udp *self, const ENetAddress *place, kw_error *error) {
    const ENetAddress local = {.host = place->host, .port = ENET_PORT_ANY};
    self->host = enet_host_create(is_loopback(place) ? &local : NULL, 1, 1, 0, 0);
    if (!self->host || !enet_host_connect(self->host, place, 1, 0)) {
        return kw_error_set(error, KW_ERROR_IO, "cannot open a UDP socket");
    }
    set_limits(self->host, 0);
    return true;
}

static bool open_socket(udp *self, kwi_address *address, kw_error *error) {
    ENetAddress place = {.host = ENET_HOST_ANY, .port = address->port};
    if (address->name[0] && enet_address_set_host_ip(&place, address->name) != 0 &&
        enet_address_set_host(&place, address->name) != 0) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "cannot find the address of '%s'",
                            address->name);
    }
    return self->is_host ? listen_at(self, &place, address, error)
                         : connect_to(self, &place, error);
}

bool kwi_udp_open(kwi_address *address, bool is_host, const kw_allocator *allocator,
                  kw_transport *transport, kw_error *error) {
    udp *self = KW_NEW(allocator, udp, 1);
    if (!self) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a socket");
    }
    if (enet_initialize() != 0) {
        kw_free(allocator, self);
        return kw_error_set(error, KW_ERROR_DEVICE, "the system's networking did not start");
    }
    self->allocator = allocator;
    self->is_host = is_host;
    if (!open_socket(self, address, error)) {
        udp_close(self);
        return false;
    }
    *transport = (kw_transport){.context = self,
                                .send = udp_send,
                                .receive = udp_receive,
                                .flush = udp_flush,
                                .close = udp_close};
    return true;
}
