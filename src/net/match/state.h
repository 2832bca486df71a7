// The inside of a match, and what its files ask of each other.
#ifndef KOWAZA_NET_MATCH_STATE_H
#define KOWAZA_NET_MATCH_STATE_H

#include "net/match/handshake.h"
#include "net/match/match.h"

#define KWI_RESEND_PERIOD 0.1 // seconds between copies of a hello, or of start data

enum {
    KWI_HOST = 0, // its player
    KWI_MATCH_RATE = 60,
    KWI_MAX_WINDOW = 120,
    KWI_MAX_GUESTS = KW_MAX_PLAYERS - 1 + KW_MAX_SPECTATORS,
};

// What one end knows of the other. Times are on the match's clock.
typedef struct kwi_link {
    uint64_t peer;
    uint32_t sent;       // the sequence number of the last sync
    uint32_t newest;     // the highest that has arrived
    uint64_t seen;       // bit n says that `newest - n` has arrived
    double sent_at;      // when the last sync left
    double heard_at;     // when the newest arrived
    uint16_t their_time; // in that one
    float ping;          // seconds, smoothed

    // Of this round.
    float lead;                     // frames by which this end is ahead, smoothed
    uint32_t known[KW_MAX_PLAYERS]; // inputs that the other end has
    uint32_t hashes_checked;        // of the guest's, by the host
} kwi_link;

// How a round starts.
typedef struct kwi_start {
    uint32_t round;
    uint64_t seed;
    uint64_t frames_before;
    uint64_t chunks; // on a guest, a bit for each that has arrived
    kw_buffer data;
} kwi_start;

// A guest, as the host sees it.
typedef struct kwi_member {
    bool is_present;
    int32_t player;
    kwi_link link;
    uint32_t round;
    uint64_t chunks; // that it has of this round's start data
    double start_sent_at;
    double waited_for_since; // the last time that it was not holding the others up
    kwi_ending ending;       // for this one alone: a spectator that is out of step
} kwi_member;

typedef struct kwi_host {
    kwi_member members[KWI_MAX_GUESTS];
    kwi_start restart; // what the host asked for
    bool has_password;
    kwi_token salt;
    kw_key password_key;
    kw_key nonce_key; // makes each stranger's nonce, so that strangers take no memory
    uint64_t last_refused_peer;
    kwi_refusal_cause last_refusal;
    double reports_paid_until; // see may_report
} kwi_host;

typedef struct kwi_guest {
    kwi_link link;
    kw_key password_digest;
    kwi_hello hello;
    bool wants_restart;
    bool is_leaving; // has told the host so
    double leaving_since;
    bool is_closed;
} kwi_guest;

struct kwi_match {
    kwi_match_desc desc; // with defaults filled in, and without the options' pointers
    kw_transport transport;
    kwi_identity identity;
    int32_t players; // the game's
    double now;      // seconds since it was made
    kw_match_info info;

    uint32_t round;
    uint64_t frames_before; // in earlier rounds
    kwi_start start;        // on a guest, perhaps of a round that has yet to begin
    kwi_ending ending;
    kwi_simulation simulation;
    float spectator_lead; // frames, smoothed

    kwi_host host;
    kwi_guest guest;
    kwi_packet incoming, outgoing;
};

// match.c
void kwi_match_report(kwi_match *match, const kw_error *news);
void kwi_match_report_seat(kwi_match *match, int32_t player);

// link.c
kwi_packet *kwi_packet_begin(kwi_match *match, kwi_packet_type type);
bool kwi_packet_send(kwi_match *match, uint64_t peer); // the one begun; false if it does not fit
bool kwi_link_is_new(const kwi_link *link, const kwi_sync *sync);
// Notes a sync that has passed every check. True if it is the newest so far.
bool kwi_link_hear(kwi_match *match, kwi_link *link, const kwi_sync *sync);
void kwi_link_begin_round(kwi_link *link);
int32_t kwi_link_ping(const kwi_link *link); // milliseconds
bool kwi_link_is_due(const kwi_match *match, const kwi_link *link, int32_t guest, bool stepped);
// Completes and sends the sync that was begun, with the inputs of the players whose bits are set.
void kwi_link_send_sync(kwi_match *match, kwi_link *link, uint32_t players);

// round.c
uint32_t kwi_start_chunk_size(const kwi_start *start, uint32_t index);
uint64_t kwi_start_all_chunks(const kwi_start *start);
void kwi_round_begin(kwi_match *match);
void kwi_round_take_inputs(kwi_match *match, int32_t player, const kwi_input_run *run);
uint32_t kwi_round_final(const kwi_match *match); // no input before this frame can change
uint32_t kwi_round_limit(const kwi_match *match); // the frame at which this peer leaves
bool kwi_round_play(kwi_match *match);
void kwi_round_confirm_all(kwi_match *match);
// Ends the match here. A failure replaces an orderly end, and otherwise the first end stands.
void kwi_round_end_match(kwi_match *match, const kw_error *why);
void kwi_round_end_out_of_step(kwi_match *match, kwi_ending ending);

// admit.c
bool kwi_host_open(kwi_match *match, const char *password, kw_error *error);
kwi_member *kwi_host_find(kwi_match *match, uint64_t peer);
void kwi_host_greet(kwi_match *match, uint64_t peer, const kwi_hello *hello);
void kwi_host_dismiss(kwi_match *match, kwi_member *member, kw_seat_state why);

// host.c and guest.c. Receiving returns false for a packet that is dropped.
bool kwi_host_receive(kwi_match *match, uint64_t peer, const kwi_packet *packet);
void kwi_host_decide(kwi_match *match);
void kwi_host_send(kwi_match *match, bool stepped);
bool kwi_guest_receive(kwi_match *match, const kwi_packet *packet);
void kwi_guest_decide(kwi_match *match);
void kwi_guest_send(kwi_match *match, bool stepped);

#endif
