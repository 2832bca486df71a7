// The host's part: it passes inputs on, compares hashes, and says when rounds begin and end.
#include "net/match/state.h"

#include <string.h>

// No honest guest's inputs reach further past the final frame.
enum { MAX_INPUT_LEAD = KWI_MAX_WINDOW + KW_MAX_INPUT_DELAY };

static bool is_allowed(const kwi_match *match, const kwi_member *member, const kwi_sync *sync) {
    if (sync->players != match->players || sync->round > match->round) {
        return false;
    }
    const bool is_current = sync->round == match->round;
    const uint32_t final = kwi_round_final(match);
    for (int32_t player = 0; player < match->players; player++) {
        const kwi_input_run *run = &sync->runs[player];
        const bool is_own = player == member->player;
        const bool is_too_far = is_own
                                    ? run->first + run->count > final + MAX_INPUT_LEAD
                                    : sync->known[player] > match->simulation.inputs.known[player];
        if ((run->count > 0 && !is_own) || (is_current && is_too_far)) {
            return false;
        }
    }
    return !is_current || sync->guest.first_hash + sync->guest.hash_count <= final;
}

// A spectator is no reason to stop the players.
static void stop_out_of_step(kwi_match *match, kwi_member *member, uint32_t frame) {
    member->ending = (kwi_ending){KWI_ENDING_OUT_OF_STEP, frame, member->player};
    if (member->player != KW_SPECTATOR) {
        kwi_round_end_out_of_step(match, member->ending);
    }
}

// A hash that the host has yet to work out is not acknowledged, and so it comes again.
static void check_hashes(kwi_match *match, kwi_member *member, const kwi_guest_status *status) {
    const uint32_t end = status->first_hash + status->hash_count;
    uint32_t *checked = &member->link.hashes_checked;
    if (status->first_hash > *checked || member->ending.cause != KWI_NOT_ENDING ||
        match->ending.cause == KWI_ENDING_OUT_OF_STEP) {
        return;
    }
    for (; *checked < kwi_earlier(end, match->simulation.confirmed); ++*checked) {
        const uint32_t theirs = status->hashes[*checked - status->first_hash];
        if (theirs != kwi_simulation_hash(&match->simulation, *checked)) {
            stop_out_of_step(match, member, *checked + 1);
            return;
        }
    }
    if (match->info.state == KW_MATCH_OVER && end > *checked) {
        *checked = end; // the host has left, and will never work these out
    }
}

static void take_inputs(kwi_match *match, kwi_member *member, const kwi_sync *sync) {
    const int32_t player = member->player;
    const uint32_t known = match->simulation.inputs.known[player];
    if (match->ending.cause == KWI_NOT_ENDING) {
        kwi_round_take_inputs(match, player, &sync->runs[player]);
    }
    if (match->simulation.inputs.known[player] > known) {
        member->waited_for_since = match->now;
    }
}

static void say_goodbye(kwi_match *match, uint64_t peer) {
    kwi_packet_begin(match, KWI_PACKET_GOODBYE);
    kwi_packet_send(match, peer);
}

static void hear_sync(kwi_match *match, kwi_member *member, const kwi_sync *sync) {
    const kwi_guest_status *status = &sync->guest;
    const bool is_player = member->player != KW_SPECTATOR;
    const bool is_current = sync->round == match->round && match->round > 0;
    if (is_current && is_player) {
        take_inputs(match, member, sync);
    }
    if (is_current) {
        check_hashes(match, member, status);
    }
    if (!kwi_link_hear(match, &member->link, sync)) {
        return;
    }
    member->round = sync->round;
    member->chunks = status->next_round == match->round ? status->chunks : 0;
    if (is_player) {
        kw_seat *seat = &match->info.seats[member->player];
        seat->ping = kwi_link_ping(&member->link);
        seat->wants_restart = is_current && status->wants_restart;
    }
    if (status->leaving) {
        kwi_host_dismiss(match, member, KW_SEAT_LEFT);
        say_goodbye(match, member->link.peer);
    }
}

bool kwi_host_receive(kwi_match *match, uint64_t peer, const kwi_packet *packet) {
    kwi_member *member = kwi_host_find(match, peer);
    if (packet->type == KWI_PACKET_HELLO) {
        if (!member) {
            kwi_host_greet(match, peer, &packet->hello);
        }
        return true;
    }
    if (packet->type != KWI_PACKET_GUEST_SYNC) {
        return false;
    }
    if (!member) {
        say_goodbye(match, peer);
        return false;
    }
    if (!kwi_link_is_new(&member->link, &packet->sync) ||
        !is_allowed(match, member, &packet->sync)) {
        return false;
    }
    hear_sync(match, member, &packet->sync);
    return true;
}

static bool is_holding_up(const kwi_match *match, const kwi_member *member) {
    if (member->player == KW_SPECTATOR || match->info.state != KW_MATCH_PLAYING) {
        return false;
    }
    if (match->ending.cause == KWI_ENDING_RESTART) {
        return member->link.hashes_checked < match->ending.frame;
    }
    const uint32_t *known = match->simulation.inputs.known;
    return known[member->player] == kwi_round_final(match) &&
           known[member->player] < known[KWI_HOST];
}

// A player that talks but does not play would stop the match for ever, so it counts as silent too.
static void dismiss_the_silent(kwi_match *match) {
    const double earliest = match->now - match->desc.options.timeout;
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        kwi_member *member = &match->host.members[i];
        if (!member->is_present) {
            continue;
        }
        if (!is_holding_up(match, member)) {
            member->waited_for_since = match->now;
        }
        if (member->link.heard_at < earliest || member->waited_for_since < earliest) {
            kwi_host_dismiss(match, member, KW_SEAT_SILENT);
        }
    }
}

// The guests who have answered, and have been found in step up to `frame`.
static int32_t count_ready_players(const kwi_match *match, uint32_t frame) {
    int32_t count = 0;
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        const kwi_member *member = &match->host.members[i];
        count += member->is_present && member->player != KW_SPECTATOR && member->link.newest > 0 &&
                 member->link.hashes_checked >= frame;
    }
    return count;
}

static bool all_want_restart(const kwi_match *match) {
    for (int32_t player = 0; player < match->players; player++) {
        const kw_seat *seat = &match->info.seats[player];
        if (seat->state == KW_SEAT_TAKEN && !seat->wants_restart) {
            return false;
        }
    }
    return true;
}

static void begin_round(kwi_match *match) {
    const kwi_start *asked = &match->host.restart;
    match->start.round++;
    match->start.frames_before += match->ending.frame;
    match->start.seed = asked->seed;
    memcpy(match->start.data.data, asked->data.data, asked->data.size);
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        kwi_member *member = &match->host.members[i];
        kwi_link_begin_round(&member->link);
        member->chunks = 0;
        member->start_sent_at = match->now - 2 * KWI_RESEND_PERIOD;
        member->waited_for_since = match->now;
        member->ending = (kwi_ending){0};
    }
    for (int32_t player = 0; player < match->players; player++) {
        match->info.seats[player].wants_restart = false;
    }
    kwi_round_begin(match);
}

static void wait_for_players(kwi_match *match) {
    const int32_t missing = match->desc.options.players - 1 - count_ready_players(match, 0);
    if (missing == 0) {
        begin_round(match);
    } else if (match->desc.patience > 0 && match->now > match->desc.patience) {
        kw_error why;
        kw_error_set(&why, KW_ERROR_IO, "%d of the players did not join within %g seconds",
                     (int)missing, match->desc.patience);
        kwi_round_end_match(match, &why);
    }
}

// The old round ends on one frame for all, and the new one begins when all have confirmed that.
static void restart_if_agreed(kwi_match *match) {
    if (match->ending.cause == KWI_NOT_ENDING && all_want_restart(match)) {
        match->ending = (kwi_ending){.cause = KWI_ENDING_RESTART, .frame = kwi_round_final(match)};
    }
    const uint32_t end = match->ending.frame;
    if (match->ending.cause == KWI_ENDING_RESTART && match->simulation.confirmed == end &&
        count_ready_players(match, end) == count_ready_players(match, 0)) {
        begin_round(match);
    }
}

void kwi_host_decide(kwi_match *match) {
    dismiss_the_silent(match);
    if (match->info.state == KW_MATCH_WAITING) {
        wait_for_players(match);
    } else if (match->info.state == KW_MATCH_PLAYING) {
        restart_if_agreed(match);
    }
    match->info.ping = 0;
    for (int32_t player = 0; player < match->players; player++) {
        if (match->info.seats[player].ping > match->info.ping) {
            match->info.ping = match->info.seats[player].ping;
        }
    }
}

static void send_start(kwi_match *match, kwi_member *member) {
    const kwi_start *start = &match->start;
    const uint64_t missing = kwi_start_all_chunks(start) & ~member->chunks;
    for (uint32_t index = 0; index < KWI_NET_MAX_CHUNKS; index++) {
        if (missing >> index & 1) {
            kwi_start_chunk *chunk = &kwi_packet_begin(match, KWI_PACKET_START)->start;
            *chunk = (kwi_start_chunk){.round = start->round,
                                       .seed = start->seed,
                                       .frames_before = start->frames_before,
                                       .index = index,
                                       .size = kwi_start_chunk_size(start, index)};
            memcpy(chunk->bytes, start->data.data + index * KWI_NET_CHUNK_SIZE, chunk->size);
            kwi_packet_send(match, member->link.peer);
        }
    }
    member->start_sent_at = match->now;
}

static void send_sync(kwi_match *match, kwi_member *member) {
    kwi_host_status *status = &kwi_packet_begin(match, KWI_PACKET_HOST_SYNC)->sync.host;
    status->player = member->player;
    memcpy(status->seats, match->info.seats, sizeof status->seats);
    status->spectators = match->info.spectators;
    status->hashes_checked = member->link.hashes_checked;
    status->ending = member->ending.cause != KWI_NOT_ENDING ? member->ending : match->ending;
    const uint32_t own = member->player == KW_SPECTATOR ? 0 : 1U << member->player;
    kwi_link_send_sync(match, &member->link, ~own);
}

void kwi_host_send(kwi_match *match, bool stepped) {
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        kwi_member *member = &match->host.members[i];
        if (!member->is_present) {
            continue;
        }
        if (kwi_link_is_due(match, &member->link, member->player, stepped)) {
            send_sync(match, member);
        }
        if (member->round < match->round && member->link.newest > 0 &&
            match->now - member->start_sent_at >= KWI_RESEND_PERIOD) {
            send_start(match, member);
        }
    }
}
