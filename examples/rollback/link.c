#include "link.h"

void link_send(net_link *link, uint64_t now, const packet *contents) {
    const bool is_full = link->count == (int32_t)KW_COUNT(link->in_flight);
    if (is_full || kw_random_chance(&link->random, link->loss / 100.0f)) {
        link->lost++;
        return;
    }
    const int32_t slot = link->count++;
    link->in_flight[slot].contents = *contents;
    link->in_flight[slot].sent = now;
    link->in_flight[slot].due = now + kw_random_int(&link->random, link->delay / 2, link->delay);
}

bool link_receive(net_link *link, uint64_t now, packet *contents) {
    for (int32_t slot = 0; slot < link->count; slot++) {
        if (link->in_flight[slot].due > now) {
            continue;
        }
        if (link->in_flight[slot].sent < link->newest_received) {
            link->reordered++;
        } else {
            link->newest_received = link->in_flight[slot].sent;
        }
        *contents = link->in_flight[slot].contents;
        link->in_flight[slot] = link->in_flight[--link->count];
        return true;
    }
    return false;
}
