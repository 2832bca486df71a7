// The packets of a match, as structs and as bytes. docs/formats/match.md defines the bytes.
// Reading checks the form alone; whether the sender may say such a thing is for the match to judge.
#ifndef KOWAZA_NET_WIRE_PACKET_H
#define KOWAZA_NET_WIRE_PACKET_H

#include <kowaza/match.h>

#define KWI_NET_MAGIC "KWNP"

enum {
    KWI_NET_PROTOCOL = 1,
    KWI_NET_NAME_SIZE = 64, // with its NUL
    KWI_NET_TOKEN_SIZE = 16,
    KWI_NET_RUN_SIZE = 256, // most inputs of one player, or hashes, in a packet
    KWI_NET_CHUNK_SIZE = 1024,
    KWI_NET_MAX_CHUNKS = 64,
    KWI_NET_MAX_FRAME = 1 << 25, // above any real one, and too low for a sum of two to overflow
    KWI_NET_MAX_PING = 10000,    // milliseconds
};

typedef enum kwi_packet_type {
    KWI_PACKET_HELLO = 1,  // a guest asks to come in
    KWI_PACKET_REFUSAL,    // the host says why not
    KWI_PACKET_CHALLENGE,  // the host asks for proof of the password
    KWI_PACKET_START,      // the host gives the seed, and a chunk of the start data
    KWI_PACKET_GUEST_SYNC, // on every frame
    KWI_PACKET_HOST_SYNC,  // on every frame
    KWI_PACKET_GOODBYE,    // the host does not know the sender of a sync, or no longer does
} kwi_packet_type;

// What two programs must share to play together. Of another protocol, only that is known.
typedef struct kwi_identity {
    uint32_t protocol;
    char name[KWI_NET_NAME_SIZE];
    uint32_t version;
    uint32_t rules;
    uint64_t fingerprint;
} kwi_identity;

typedef struct kwi_token {
    uint8_t bytes[KWI_NET_TOKEN_SIZE];
} kwi_token;

typedef struct kwi_hello {
    kwi_identity game;
    bool spectate;
    bool has_proof;
    kwi_token proof;
} kwi_hello;

typedef enum kwi_refusal_cause {
    KWI_NOT_REFUSED,
    KWI_REFUSED_PROTOCOL,
    KWI_REFUSED_NAME,
    KWI_REFUSED_VERSION,
    KWI_REFUSED_RULES,
    KWI_REFUSED_FINGERPRINT,
    KWI_REFUSED_PASSWORD,
    KWI_REFUSED_FULL,
    KWI_REFUSED_OVER,
} kwi_refusal_cause;

typedef struct kwi_refusal {
    kwi_identity game; // the host's
    kwi_refusal_cause cause;
} kwi_refusal;

typedef struct kwi_challenge {
    kwi_token salt, nonce;
} kwi_challenge;

typedef struct kwi_start_chunk {
    uint32_t round; // counts the starts of the world, from 1
    uint64_t seed;
    uint64_t frames_before; // in earlier rounds
    uint32_t index;
    uint32_t size;
    uint8_t bytes[KWI_NET_CHUNK_SIZE];
} kwi_start_chunk;

typedef struct kwi_input_run {
    uint32_t first, count;
    kw_input inputs[KWI_NET_RUN_SIZE];
} kwi_input_run;

typedef enum kwi_ending_cause {
    KWI_NOT_ENDING,
    KWI_ENDING_RESTART,
    KWI_ENDING_HOST_LEFT,
    KWI_ENDING_OUT_OF_STEP,
} kwi_ending_cause;

// The host's word on where a round stops.
typedef struct kwi_ending {
    kwi_ending_cause cause;
    uint32_t frame;
    int32_t player; // whose hash differed from the host's
} kwi_ending;

typedef struct kwi_guest_status {
    bool leaving, wants_restart;
    uint32_t next_round; // whose start data is on its way
    uint64_t chunks;     // a bit for each chunk of it that has arrived
    // Hash number n is that of the state which n + 1 steps lead to.
    uint32_t first_hash, hash_count;
    uint32_t hashes[KWI_NET_RUN_SIZE];
} kwi_guest_status;

typedef struct kwi_host_status {
    int32_t player; // the receiver's
    kw_seat seats[KW_MAX_PLAYERS];
    int32_t spectators;
    uint32_t hashes_checked; // of the receiver's
    kwi_ending ending;
} kwi_host_status;

// It repeats all that the other side has not acknowledged, so a lost one needs no asking for.
typedef struct kwi_sync {
    uint32_t sequence; // from 1
    uint16_t time;     // the sender's clock, in milliseconds
    uint16_t echo;     // the receiver's latest `time`, plus how long the sender has held it
    uint32_t round;    // 0 before the first
    uint32_t frame;
    int32_t players;
    uint32_t known[KW_MAX_PLAYERS]; // how many inputs the sender has of each player
    kwi_input_run runs[KW_MAX_PLAYERS];
    union {
        kwi_guest_status guest;
        kwi_host_status host;
    };
} kwi_sync;

typedef struct kwi_packet {
    kwi_packet_type type;
    union {
        kwi_hello hello;
        kwi_refusal refusal;
        kwi_challenge challenge;
        kwi_start_chunk start;
        kwi_sync sync;
    };
} kwi_packet;

// Returns the size, or 0 when it does not fit.
size_t kwi_packet_write(const kwi_packet *packet, uint8_t bytes[KW_MAX_PACKET_SIZE]);

// False for anything but one whole packet.
bool kwi_packet_read(kwi_packet *packet, const uint8_t *bytes, size_t size);

#endif
