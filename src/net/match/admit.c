// The host's door: who comes in, and who goes.
#include "net/match/state.h"

enum { REPORT_BURST = 20 };

bool kwi_host_open(kwi_match *match, const char *password, kw_error *error) {
    kwi_host *host = &match->host;
    match->info.state = KW_MATCH_WAITING;
    match->info.player = KWI_HOST;
    match->info.seats[KWI_HOST].state = KW_SEAT_TAKEN;
    host->has_password = password && password[0];
    if (!host->has_password) {
        return true;
    }
    kw_key digest;
    if (!kwi_password_digest(password, &digest, error) ||
        !kw_key_generate(&host->nonce_key, error)) {
        return false;
    }
    host->salt = kwi_token_random();
    return kwi_password_stretch(&digest, &host->salt, &host->password_key, error);
}

kwi_member *kwi_host_find(kwi_match *match, uint64_t peer) {
    for (int32_t i = 0; i < KWI_MAX_GUESTS; i++) {
        kwi_member *member = &match->host.members[i];
        if (member->is_present && member->link.peer == peer) {
            return member;
        }
    }
    return NULL;
}

// Strangers must not be able to flood the log: after a burst, they get one line a second.
static bool may_report(kwi_match *match) {
    double *paid_until = &match->host.reports_paid_until;
    if (*paid_until >= match->now + REPORT_BURST) {
        return false;
    }
    *paid_until = (*paid_until > match->now ? *paid_until : match->now) + 1;
    return true;
}

static void refuse(kwi_match *match, uint64_t peer, const kwi_hello *hello,
                   kwi_refusal_cause cause) {
    kwi_host *host = &match->host;
    const kwi_refusal refusal = {match->identity, cause};
    kwi_packet_begin(match, KWI_PACKET_REFUSAL)->refusal = refusal;
    kwi_packet_send(match, peer);
    const bool is_repeat = host->last_refusal == cause && host->last_refused_peer == peer;
    host->last_refusal = cause;
    host->last_refused_peer = peer;
    if (!is_repeat && may_report(match)) {
        kw_error news;
        kwi_refusal_describe(&refusal, &hello->game, &news);
        kw_error_prefix(&news, "refused a guest");
        kwi_match_report(match, &news);
    }
}

static kwi_token nonce_for(const kwi_match *match, uint64_t peer) {
    return kwi_token_sign(&match->host.nonce_key, &peer, sizeof peer);
}

static bool knows_password(const kwi_match *match, uint64_t peer, const kwi_hello *hello) {
    const kwi_token nonce = nonce_for(match, peer);
    const kwi_token proof = kwi_token_sign(&match->host.password_key, &nonce, sizeof nonce);
    return kwi_token_equal(&proof, &hello->proof);
}

static int32_t free_seat(const kwi_match *match) {
    for (int32_t player = 0; player < match->desc.options.players && match->round == 0; player++) {
        if (match->info.seats[player].state == KW_SEAT_EMPTY) {
            return player;
        }
    }
    return KW_SPECTATOR;
}

static void report_member(kwi_match *match, int32_t player, const char *spectator_news) {
    if (!may_report(match)) {
        return;
    }
    if (player == KW_SPECTATOR) {
        kw_error news;
        kw_error_set(&news, KW_OK, "%s", spectator_news);
        kwi_match_report(match, &news);
    } else {
        kwi_match_report_seat(match, player);
    }
}

static void admit(kwi_match *match, uint64_t peer, int32_t player) {
    kwi_member *member = match->host.members;
    while (member->is_present) {
        member++;
    }
    *member = (kwi_member){.is_present = true,
                           .player = player,
                           .link = {.peer = peer, .heard_at = match->now},
                           .waited_for_since = match->now};
    if (player == KW_SPECTATOR) {
        match->info.spectators++;
    } else {
        match->info.seats[player] = (kw_seat){.state = KW_SEAT_TAKEN};
    }
    report_member(match, player, "a spectator joined");
}

void kwi_host_greet(kwi_match *match, uint64_t peer, const kwi_hello *hello) {
    const kwi_refusal_cause difference = kwi_identity_compare(&match->identity, &hello->game);
    const int32_t player = hello->spectate ? KW_SPECTATOR : free_seat(match);
    const int32_t most_spectators = match->desc.options.no_spectators ? 0 : KW_MAX_SPECTATORS;
    if (difference != KWI_NOT_REFUSED) {
        refuse(match, peer, hello, difference);
    } else if (match->info.state == KW_MATCH_OVER) {
        refuse(match, peer, hello, KWI_REFUSED_OVER);
    } else if (match->host.has_password && !hello->has_proof) {
        kwi_packet_begin(match, KWI_PACKET_CHALLENGE)->challenge =
            (kwi_challenge){match->host.salt, nonce_for(match, peer)};
        kwi_packet_send(match, peer);
    } else if (match->host.has_password && !knows_password(match, peer, hello)) {
        refuse(match, peer, hello, KWI_REFUSED_PASSWORD);
    } else if (player == KW_SPECTATOR && match->info.spectators == most_spectators) {
        refuse(match, peer, hello, KWI_REFUSED_FULL);
    } else {
        admit(match, peer, player);
    }
}

// The player's inputs end with those that the host has now. No other peer can have more of them.
void kwi_host_dismiss(kwi_match *match, kwi_member *member, kw_seat_state why) {
    const int32_t player = member->player;
    member->is_present = false;
    if (player == KW_SPECTATOR) {
        match->info.spectators--;
    } else if (match->round == 0) {
        match->info.seats[player] = (kw_seat){.state = KW_SEAT_EMPTY};
    } else {
        match->info.seats[player] =
            (kw_seat){.state = why, .left_at = match->simulation.inputs.known[player]};
        kwi_match_report_seat(match, player); // once in a match, so it cannot flood
        return;
    }
    report_member(match, player, "a spectator left");
}
