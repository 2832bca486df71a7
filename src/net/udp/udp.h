// The built-in transport: UDP over IPv4.
#ifndef KOWAZA_NET_UDP_UDP_H
#define KOWAZA_NET_UDP_UDP_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/transport.h>

enum { KWI_HOST_NAME_SIZE = 256 };

typedef struct kwi_address {
    char name[KWI_HOST_NAME_SIZE]; // empty for all of this machine's addresses
    uint16_t port;                 // 0 for any that is free
} kwi_address;

// Reads "[ADDRESS:]PORT" for a host, and "HOST:PORT" for a guest. It looks no name up.
bool kwi_address_parse(const char *text, bool is_host, kwi_address *address, kw_error *error);

// Listens there as a host, or begins to connect there as a guest. A host's port of 0 is replaced by
// the one that it got.
bool kwi_udp_open(kwi_address *address, bool is_host, const kw_allocator *allocator,
                  kw_transport *transport, kw_error *error);

#endif
