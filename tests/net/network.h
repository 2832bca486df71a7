// A seeded stand-in for the internet, in memory. Node 0 is the host's.
#ifndef KOWAZA_TESTS_NET_NETWORK_H
#define KOWAZA_TESTS_NET_NETWORK_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/random.h>
#include <kowaza/transport.h>

enum { MAX_NODES = 14 };

typedef struct weather {
    float latency; // seconds, one way
    float jitter;  // up to this much longer, for each packet by itself, which reorders them
    float loss;
    float repeats; // the chance that a packet arrives twice
    float forgery; // the chance that one of its bytes is changed on the way
} weather;

typedef struct network network;

typedef struct endpoint {
    network *network;
    kw_buffer inbox;
    bool is_cut; // nothing leaves it or is sent to it
    int32_t closes;
    uint64_t packets_sent;
} endpoint;

// Zero is a perfect network. It must not move.
struct network {
    weather weather;
    kw_random random;
    double now;
    endpoint nodes[MAX_NODES];
    kw_buffer *tap; // gets a copy of each packet, after two bytes that give its size; may be NULL
};

kw_transport network_transport(network *net, int32_t index);

// Delivers at once, whatever the weather.
void network_inject(network *net, int32_t from, int32_t to, const void *bytes, size_t size);

void network_free(network *net);

#endif
