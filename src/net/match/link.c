// The traffic between two ends: its order, its ping, and the inputs that it carries.
#include "net/match/state.h"

#include <string.h>

#define SMOOTHING 0.1f // the weight of the newest sample

// The longest time between syncs, in seconds. A player also sends one after each step.
#define PLAYER_PERIOD 0.012
#define SPECTATOR_PERIOD 0.045

enum {
    MILLISECONDS = 1000,
    SEEN_BITS = 64,
    MAX_SEQUENCE_GAP = 1 << 16, // more syncs than a peer sends before it is given up
    MAX_BURST = 4,              // packets at a time, when the inputs do not fit in one
    NO_ECHO = 0,
};

kwi_packet *kwi_packet_begin(kwi_match *match, kwi_packet_type type) {
    memset(&match->outgoing, 0, sizeof match->outgoing);
    match->outgoing.type = type;
    return &match->outgoing;
}

bool kwi_packet_send(kwi_match *match, uint64_t peer) {
    uint8_t bytes[KW_MAX_PACKET_SIZE];
    const size_t size = kwi_packet_write(&match->outgoing, bytes);
    if (size > 0) {
        match->transport.send(match->transport.context, peer, bytes, size);
        match->info.bytes_sent += size;
    }
    return size > 0;
}

// It wraps around, as the times in a sync do.
static uint16_t to_milliseconds(double seconds) {
    return (uint16_t)(uint64_t)(seconds * MILLISECONDS);
}

bool kwi_link_is_new(const kwi_link *link, const kwi_sync *sync) {
    if (sync->sequence > link->newest) {
        return sync->sequence - link->newest <= MAX_SEQUENCE_GAP;
    }
    const uint32_t age = link->newest - sync->sequence;
    return sync->sequence > 0 && age < SEEN_BITS && (link->seen >> age & 1) == 0;
}

static void measure_ping(const kwi_match *match, kwi_link *link, const kwi_sync *sync) {
    const uint16_t milliseconds = (uint16_t)(to_milliseconds(match->now) - sync->echo);
    if (sync->echo != NO_ECHO && milliseconds < KWI_NET_MAX_PING) {
        const float ping = (float)milliseconds / MILLISECONDS;
        link->ping = link->ping == 0 ? ping : kw_lerp(link->ping, ping, SMOOTHING);
    }
}

// The sync left just after their step, and arrives just before ours.
static void measure_lead(const kwi_match *match, kwi_link *link, const kwi_sync *sync) {
    const float on_the_way = link->ping / 2 * KWI_MATCH_RATE;
    const int64_t difference = (int64_t)match->simulation.frame + 1 - sync->frame;
    const float lead = kw_clamp((float)difference - on_the_way, -KWI_MAX_WINDOW, KWI_MAX_WINDOW);
    link->lead = kw_lerp(link->lead, lead, SMOOTHING);
}

bool kwi_link_hear(kwi_match *match, kwi_link *link, const kwi_sync *sync) {
    if (sync->sequence < link->newest) {
        link->seen |= UINT64_C(1) << (link->newest - sync->sequence);
        return false;
    }
    const uint32_t gap = sync->sequence - link->newest;
    link->seen = (gap < SEEN_BITS ? link->seen << gap : 0) | 1;
    link->newest = sync->sequence;
    link->heard_at = match->now;
    link->their_time = sync->time;
    measure_ping(match, link, sync);
    if (sync->round == match->round && match->round > 0) {
        measure_lead(match, link, sync);
        for (int32_t player = 0; player < match->players; player++) {
            if (sync->known[player] > link->known[player]) {
                link->known[player] = sync->known[player];
            }
        }
    }
    return true;
}

void kwi_link_begin_round(kwi_link *link) {
    link->lead = 0;
    link->hashes_checked = 0;
    memset(link->known, 0, sizeof link->known);
}

int32_t kwi_link_ping(const kwi_link *link) {
    return (int32_t)(link->ping * MILLISECONDS);
}

bool kwi_link_is_due(const kwi_match *match, const kwi_link *link, int32_t guest, bool stepped) {
    const double waited = match->now - link->sent_at;
    return guest == KW_SPECTATOR ? waited >= SPECTATOR_PERIOD : stepped || waited >= PLAYER_PERIOD;
}

// Fills each run from its `first` on, with up to `most` inputs, none of them at or past `ends`.
static void fill_runs(kwi_match *match, const uint32_t ends[KW_MAX_PLAYERS], uint32_t most) {
    for (int32_t player = 0; player < match->players; player++) {
        kwi_input_run *run = &match->outgoing.sync.runs[player];
        run->count = run->first < ends[player] ? kwi_earlier(ends[player] - run->first, most) : 0;
        for (uint32_t i = 0; i < run->count; i++) {
            run->inputs[i] = kwi_simulation_input(&match->simulation, player, run->first + i);
        }
    }
}

// Sends as much of the runs as fits in a packet, and moves them on. True if more is left.
static bool send_runs(kwi_match *match, kwi_link *link, const uint32_t ends[KW_MAX_PLAYERS]) {
    kwi_sync *sync = &match->outgoing.sync;
    sync->sequence = ++link->sent;
    uint32_t most = KWI_NET_RUN_SIZE;
    fill_runs(match, ends, most);
    while (!kwi_packet_send(match, link->peer)) {
        KW_ASSERT(most > 1, "a sync with one input for each player always fits");
        most /= 2;
        fill_runs(match, ends, most);
    }
    bool has_more = false;
    for (int32_t player = 0; player < match->players; player++) {
        sync->runs[player].first += sync->runs[player].count;
        has_more |= sync->runs[player].first < ends[player];
    }
    return has_more;
}

void kwi_link_send_sync(kwi_match *match, kwi_link *link, uint32_t players) {
    kwi_sync *sync = &match->outgoing.sync;
    const uint16_t held = to_milliseconds(match->now - link->heard_at);
    sync->time = to_milliseconds(match->now);
    sync->echo = link->newest > 0 ? (uint16_t)(link->their_time + held) : NO_ECHO;
    sync->round = match->round;
    sync->frame = match->simulation.frame;
    sync->players = match->players;
    uint32_t ends[KW_MAX_PLAYERS] = {0};
    for (int32_t player = 0; player < match->players; player++) {
        sync->known[player] = match->simulation.inputs.known[player];
        sync->runs[player].first = link->known[player];
        if (players >> player & 1) {
            ends[player] = kwi_earlier(sync->known[player], link->known[player] + KWI_NET_RUN_SIZE);
        }
    }
    for (int32_t i = 0; i < MAX_BURST && send_runs(match, link, ends); i++) {
    }
    link->sent_at = match->now;
}
