// What stands in for udp.c in a build without ENet.
#include "net/udp/udp.h"

#ifdef __EMSCRIPTEN__
#define WHY_NOT "on the web, where there is no UDP; a game can bring a kw_transport of its own"
#else
#define WHY_NOT                                                                                    \
    "since online play was left out of this build; add PARTS online to kowaza_ship_game, or "      \
    "build Kowaza with KOWAZA_ENET"
#endif

bool kwi_udp_open(kwi_address *address, bool is_host, const kw_allocator *allocator,
                  kw_transport *transport, kw_error *error) {
    (void)address;
    (void)allocator;
    (void)transport;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "%s cannot work " WHY_NOT,
                        is_host ? "hosting" : "joining");
}
