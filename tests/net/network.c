#include "network.h"

#include <string.h>

typedef struct letter {
    double due;
    int32_t from;
    size_t size;
    uint8_t bytes[KW_MAX_PACKET_SIZE];
} letter;

static void post(network *net, int32_t from, int32_t to, const void *bytes, size_t size,
                 double due) {
    KW_ASSERT(size > 0 && size <= KW_MAX_PACKET_SIZE, "a packet of a size that is not allowed");
    letter *posted = kw_buffer_extend(&net->nodes[to].inbox, sizeof(letter));
    KW_ASSERT(posted, "out of memory");
    posted->due = due;
    posted->from = from;
    posted->size = size;
    memcpy(posted->bytes, bytes, size);
    if (net->weather.forgery > 0 && kw_random_chance(&net->random, net->weather.forgery)) {
        const int32_t at = kw_random_int(&net->random, 0, (int32_t)size - 1);
        posted->bytes[at] ^= (uint8_t)(1 << kw_random_int(&net->random, 0, 7));
    }
}

void network_inject(network *net, int32_t from, int32_t to, const void *bytes, size_t size) {
    post(net, from, to, bytes, size, net->now);
}

static void send_packet(void *context, uint64_t peer, const void *bytes, size_t size) {
    endpoint *sender = context;
    network *net = sender->network;
    const int32_t from = (int32_t)(sender - net->nodes);
    const int32_t to = from == 0 ? (int32_t)peer : 0;
    KW_ASSERT(sender->closes == 0, "a transport was used after it was closed");
    sender->packets_sent++;
    if (net->tap) {
        kw_buffer_u16(net->tap, (uint16_t)size);
        kw_buffer_append(net->tap, bytes, size);
    }
    if (sender->is_cut || net->nodes[to].is_cut ||
        kw_random_chance(&net->random, net->weather.loss)) {
        return;
    }
    const int32_t copies = kw_random_chance(&net->random, net->weather.repeats) ? 2 : 1;
    for (int32_t i = 0; i < copies; i++) {
        const float jitter = kw_random_float(&net->random, 0, net->weather.jitter);
        post(net, from, to, bytes, size, net->now + net->weather.latency + jitter);
    }
}

static size_t receive_packet(void *context, uint64_t *peer, uint8_t bytes[KW_MAX_PACKET_SIZE]) {
    endpoint *receiver = context;
    letter *letters = (letter *)receiver->inbox.data;
    const size_t count = receiver->inbox.size / sizeof(letter);
    size_t first = 0;
    for (size_t i = 1; i < count; i++) {
        first = letters[i].due < letters[first].due ? i : first;
    }
    if (count == 0 || letters[first].due > receiver->network->now) {
        return 0;
    }
    const size_t size = letters[first].size;
    *peer = (uint64_t)letters[first].from;
    memcpy(bytes, letters[first].bytes, size);
    memmove(&letters[first], &letters[first + 1], (count - first - 1) * sizeof(letter));
    kw_buffer_truncate(&receiver->inbox, (count - 1) * sizeof(letter));
    return size;
}

static void close_node(void *context) {
    ((endpoint *)context)->closes++;
}

kw_transport network_transport(network *net, int32_t index) {
    endpoint *self = &net->nodes[index];
    self->network = net;
    self->closes = 0;
    kw_buffer_clear(&self->inbox);
    return (kw_transport){
        .context = self, .send = send_packet, .receive = receive_packet, .close = close_node};
}

void network_free(network *net) {
    for (int32_t i = 0; i < MAX_NODES; i++) {
        kw_buffer_free(&net->nodes[i].inbox);
    }
}
