// A guest's part. The host is a stranger too, so all that it says is checked.
#include "net/match/state.h"

#include <inttypes.h>
#include <string.h>

#define GOODBYE_WAIT 1.0 // seconds; the host may have gone before its answer got through

enum { CONNECT_TIMEOUTS = 2 }; // a host may still be starting, so it gets longer to answer at first

static void close_with(kwi_match *match, const kw_error *why) {
    kwi_round_confirm_all(match);
    if (match->info.state != KW_MATCH_OVER) {
        kwi_round_end_match(match, why);
    }
    match->guest.is_closed = true;
}

static void hear_refusal(kwi_match *match, const kwi_refusal *refusal) {
    kw_error why;
    kwi_refusal_describe(refusal, &match->identity, &why);
    kw_error_prefix(&why, "the host refused");
    close_with(match, &why);
}

static void answer_challenge(kwi_match *match, const kwi_challenge *challenge) {
    kwi_guest *guest = &match->guest;
    kw_key key;
    kw_error error;
    if (!kwi_password_stretch(&guest->password_digest, &challenge->salt, &key, &error)) {
        close_with(match, &error);
        return;
    }
    guest->hello.proof = kwi_token_sign(&key, &challenge->nonce, sizeof challenge->nonce);
    guest->hello.has_proof = true;
}

// A player's world is never started over against their will.
static bool expects_start(const kwi_match *match) {
    const bool agrees = match->info.player == KW_SPECTATOR || match->guest.wants_restart;
    return match->info.state == KW_MATCH_WAITING ||
           (match->info.state == KW_MATCH_PLAYING && agrees);
}

static bool hear_start(kwi_match *match, const kwi_start_chunk *chunk) {
    kwi_start *start = &match->start;
    const uint64_t bit = UINT64_C(1) << chunk->index;
    if (!expects_start(match) || chunk->round <= match->round || chunk->round < start->round ||
        (kwi_start_all_chunks(start) & bit) == 0 ||
        chunk->size != kwi_start_chunk_size(start, chunk->index)) {
        return false;
    }
    if (chunk->round > start->round) {
        start->round = chunk->round;
        start->seed = chunk->seed;
        start->frames_before = chunk->frames_before;
        start->chunks = 0;
    }
    memcpy(start->data.data + chunk->index * KWI_NET_CHUNK_SIZE, chunk->bytes, chunk->size);
    start->chunks |= bit;
    if (start->chunks == kwi_start_all_chunks(start)) {
        kwi_link_begin_round(&match->guest.link);
        match->guest.wants_restart = false;
        kwi_round_begin(match);
    }
    return true;
}

static bool is_allowed(const kwi_match *match, const kwi_sync *sync) {
    const kwi_host_status *status = &sync->host;
    const bool is_first = match->info.state == KW_MATCH_CONNECTING;
    const bool may_be_seat = status->player != KWI_HOST &&
                             (status->player == KW_SPECTATOR || !match->guest.hello.spectate);
    if (sync->players != match->players ||
        !(is_first ? may_be_seat : status->player == match->info.player)) {
        return false;
    }
    if (sync->round != match->round) {
        return true; // only its seats are read
    }
    const uint32_t *known = match->simulation.inputs.known;
    for (int32_t player = 0; player < match->players; player++) {
        const kwi_input_run *run = &sync->runs[player];
        const bool is_wrong = player == status->player
                                  ? run->count > 0 || sync->known[player] > known[player]
                                  : run->first + run->count > known[player] + KWI_NET_RUN_SIZE;
        if (is_wrong) {
            return false;
        }
    }
    const kwi_ending_cause cause = status->ending.cause;
    const bool is_orderly = cause == KWI_ENDING_RESTART || cause == KWI_ENDING_HOST_LEFT;
    return status->hashes_checked <= match->simulation.confirmed &&
           !(is_orderly && status->ending.frame < match->simulation.confirmed);
}

static void take_seat(kwi_match *match, const kwi_host_status *status) {
    kw_error news;
    match->info.state = KW_MATCH_WAITING;
    match->info.player = status->player;
    memcpy(match->info.seats, status->seats, sizeof status->seats);
    if (status->player != KW_SPECTATOR) {
        kw_error_set(&news, KW_OK, "joined as player %" PRId32, status->player + 1);
    } else {
        kw_error_set(&news, KW_OK, "joined as a spectator%s",
                     match->guest.hello.spectate ? "" : ", since there is no seat left");
    }
    kwi_match_report(match, &news);
}

static void hear_seats(kwi_match *match, const kwi_host_status *status) {
    for (int32_t player = 0; player < match->players; player++) {
        kw_seat *seat = &match->info.seats[player];
        const bool has_changed = seat->state != status->seats[player].state;
        *seat = status->seats[player];
        if (has_changed) {
            kwi_match_report_seat(match, player);
        }
    }
    match->info.spectators = status->spectators;
    match->info.ping = kwi_link_ping(&match->guest.link);
}

static void hear_ending(kwi_match *match, kwi_ending ending) {
    if (match->ending.cause == KWI_ENDING_OUT_OF_STEP || ending.cause == KWI_NOT_ENDING) {
        return;
    }
    if (match->round == 0) {
        kw_error why;
        kw_error_set(&why, KW_ERROR_IO, "the host left before the match began");
        kwi_round_end_match(match, &why);
    } else if (ending.cause == KWI_ENDING_OUT_OF_STEP) {
        kwi_round_end_out_of_step(match, ending);
    } else {
        match->ending = ending;
    }
}

static void hear_sync(kwi_match *match, const kwi_sync *sync) {
    kwi_link *link = &match->guest.link;
    if (match->info.state == KW_MATCH_CONNECTING) {
        take_seat(match, &sync->host);
    }
    const bool is_current = sync->round == match->round;
    for (int32_t player = 0; player < match->players && is_current && match->round > 0; player++) {
        kwi_round_take_inputs(match, player, &sync->runs[player]);
    }
    if (!kwi_link_hear(match, link, sync)) {
        return;
    }
    hear_seats(match, &sync->host);
    if (is_current) {
        link->hashes_checked = sync->host.hashes_checked;
        hear_ending(match, sync->host.ending);
    } else if (sync->round > match->round) {
        link->hashes_checked = match->simulation.confirmed; // the host has no more use for them
    }
}

static void hear_goodbye(kwi_match *match) {
    kw_error why;
    kw_error_set(&why, KW_ERROR_IO, "the host heard nothing from here for too long, and went on");
    close_with(match, &why);
}

bool kwi_guest_receive(kwi_match *match, const kwi_packet *packet) {
    const bool is_connecting = match->info.state == KW_MATCH_CONNECTING;
    if (match->guest.is_closed) {
        return false;
    }
    if (packet->type == KWI_PACKET_REFUSAL && is_connecting) {
        hear_refusal(match, &packet->refusal);
    } else if (packet->type == KWI_PACKET_CHALLENGE && is_connecting &&
               !match->guest.hello.has_proof) {
        answer_challenge(match, &packet->challenge);
    } else if (packet->type == KWI_PACKET_START) {
        return hear_start(match, &packet->start);
    } else if (packet->type == KWI_PACKET_HOST_SYNC &&
               kwi_link_is_new(&match->guest.link, &packet->sync) &&
               is_allowed(match, &packet->sync)) {
        hear_sync(match, &packet->sync);
    } else if (packet->type == KWI_PACKET_GOODBYE && !is_connecting) {
        hear_goodbye(match);
    } else {
        return false;
    }
    return true;
}

static void watch_for_silence(kwi_match *match) {
    const bool is_connecting = match->info.state == KW_MATCH_CONNECTING;
    const float timeout = match->desc.options.timeout * (is_connecting ? CONNECT_TIMEOUTS : 1);
    if (match->now - match->guest.link.heard_at <= timeout) {
        return;
    }
    kw_error why;
    kwi_round_confirm_all(match);
    if (is_connecting) {
        kw_error_set(&why, KW_ERROR_IO, "no answer from the host within %g seconds", timeout);
    } else {
        kw_error_set(&why, KW_ERROR_IO, "the host fell silent, and left at frame %" PRIu32,
                     match->simulation.confirmed);
    }
    close_with(match, &why);
}

// A guest goes only once its last hashes have been compared, so that no difference is missed.
static void take_leave(kwi_match *match) {
    kwi_guest *guest = &match->guest;
    const bool has_verdict = guest->link.hashes_checked >= match->simulation.confirmed ||
                             match->ending.cause == KWI_ENDING_OUT_OF_STEP;
    if (has_verdict && !guest->is_leaving) {
        guest->is_leaving = true;
        guest->leaving_since = match->now;
    }
    const bool was_never_in = guest->link.newest == 0;
    guest->is_closed |=
        was_never_in || (guest->is_leaving && match->now - guest->leaving_since > GOODBYE_WAIT);
}

void kwi_guest_decide(kwi_match *match) {
    if (!match->guest.is_closed) {
        watch_for_silence(match);
    }
    if (match->info.state == KW_MATCH_OVER) {
        take_leave(match);
    }
}

static void send_sync(kwi_match *match) {
    kwi_guest *guest = &match->guest;
    kwi_guest_status *status = &kwi_packet_begin(match, KWI_PACKET_GUEST_SYNC)->sync.guest;
    status->leaving = guest->is_leaving;
    status->wants_restart = guest->wants_restart;
    if (match->start.round > match->round) {
        status->next_round = match->start.round;
        status->chunks = match->start.chunks;
    }
    status->first_hash = guest->link.hashes_checked;
    status->hash_count =
        kwi_earlier(match->simulation.confirmed - status->first_hash, KWI_NET_RUN_SIZE);
    for (uint32_t i = 0; i < status->hash_count; i++) {
        status->hashes[i] = kwi_simulation_hash(&match->simulation, status->first_hash + i);
    }
    const int32_t player = match->info.player;
    kwi_link_send_sync(match, &guest->link, player == KW_SPECTATOR ? 0 : 1U << player);
}

void kwi_guest_send(kwi_match *match, bool stepped) {
    kwi_link *link = &match->guest.link;
    if (match->guest.is_closed) {
        return;
    }
    if (match->info.state != KW_MATCH_CONNECTING) {
        if (kwi_link_is_due(match, link, match->info.player, stepped)) {
            send_sync(match);
        }
    } else if (match->now - link->sent_at >= KWI_RESEND_PERIOD) {
        kwi_packet_begin(match, KWI_PACKET_HELLO)->hello = match->guest.hello;
        kwi_packet_send(match, link->peer);
        link->sent_at = match->now;
    }
}
