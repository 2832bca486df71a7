// How an online match is set up, and how it is going. <kowaza/online.h> has the calls.
#ifndef KOWAZA_MATCH_H
#define KOWAZA_MATCH_H

#include <kowaza/error.h>
#include <kowaza/input.h>
#include <kowaza/transport.h>

KW_BEGIN_DECLS

enum { KW_MAX_INPUT_DELAY = 30, KW_MAX_SPECTATORS = 8, KW_SPECTATOR = -1 };

// It is copied, with all that it points at.
typedef struct kw_match_desc {
    const char *address;           // to host, "[ADDRESS:]PORT"; to join, "HOST:PORT"
    const kw_transport *transport; // in place of `address`; it is closed even if the call fails
    const char *password;          // NULL or "" for none

    int32_t input_delay; // frames by which this player's input is held back; 0 means 2, -1 none
    int32_t window;      // most frames that may rest on guesses, up to 120; 0 means 30
    float timeout;       // seconds of silence after which a peer is gone, up to 60; 0 means 5
    const char *replay_folder; // for the replay of a match that goes out of step; NULL means "."

    // For the host.
    uint64_t seed;
    const void *start_data; // may be NULL
    int32_t players;        // to wait for, with the host; 0 means all of the game's
    bool no_spectators;

    // For a guest, who also becomes a spectator if there is no seat left.
    bool spectate;
} kw_match_desc;

typedef enum kw_match_state {
    KW_MATCH_NONE,       // none has been hosted or joined
    KW_MATCH_CONNECTING, // the host has not let this guest in yet
    KW_MATCH_WAITING,    // for the other players
    KW_MATCH_PLAYING,
    KW_MATCH_OVER,
} kw_match_state;

// The input of a seat that is not taken is all zeros.
typedef enum kw_seat_state {
    KW_SEAT_EMPTY,
    KW_SEAT_TAKEN,
    KW_SEAT_LEFT,
    KW_SEAT_SILENT, // its player was not heard from for `timeout` seconds
} kw_seat_state;

typedef struct kw_seat {
    kw_seat_state state;
    uint32_t left_at;   // the first frame without the player's input
    int32_t ping;       // milliseconds to the host and back
    bool wants_restart; // see kw_app_restart
} kw_seat;

typedef struct kw_match_info {
    kw_match_state state;
    int32_t player; // this machine's: 0 for the host, or KW_SPECTATOR
    kw_seat seats[KW_MAX_PLAYERS];
    int32_t spectators;
    int32_t port; // that the host listens on; 0 for a guest, and with the game's own transport
    int32_t ping; // milliseconds to the host and back; for the host, to its furthest player

    uint32_t confirmed_frame; // no step before this one will be taken back
    bool stalled;             // the world stands still, until more input arrives
    uint64_t stalls;          // frames in which it did
    uint64_t rollbacks;       // times that a guess was wrong
    uint64_t frames_repeated; // steps that were made again

    uint64_t bytes_sent, bytes_received; // without the transport's own headers
    uint64_t packets_dropped;            // as malformed, repeated or against the rules

    // The latest event, as a line to show: who joined, left or was refused. Once the match is over
    // it says why, and its code is not KW_OK if that was a failure.
    kw_error news;
} kw_match_info;

KW_END_DECLS

#endif
