// The bytes may be anyone's. A read that fails gives zeros and marks the reader, so every value is
// within its range whatever came before, and the mark is looked at once, at the end.
#include "net/wire/coding.h"

#include <limits.h>
#include <string.h>

typedef struct reader {
    const uint8_t *next;
    size_t left;
    bool failed;
} reader;

static void get_bytes(reader *in, void *bytes, size_t size) {
    if (size > in->left) {
        in->failed = true;
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, in->next, size);
    in->next += size;
    in->left -= size;
}

static uint8_t get_byte(reader *in) {
    uint8_t byte = 0;
    get_bytes(in, &byte, sizeof byte);
    return byte;
}

static uint64_t get_u64(reader *in) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < sizeof number * CHAR_BIT; shift += KWI_NUMBER_BITS) {
        const uint8_t byte = get_byte(in);
        number |= (uint64_t)(byte % KWI_NUMBER_MORE) << shift;
        if (byte < KWI_NUMBER_MORE) {
            return number;
        }
    }
    in->failed = true;
    return 0;
}

static uint32_t get_up_to(reader *in, uint32_t most) {
    const uint64_t number = get_u64(in);
    in->failed |= number > most;
    return number > most ? 0 : (uint32_t)number;
}

static uint32_t get_u32(reader *in) {
    return get_up_to(in, UINT32_MAX);
}

static uint32_t get_frame(reader *in) {
    return get_up_to(in, KWI_NET_MAX_FRAME);
}

static bool get_bool(reader *in) {
    return get_up_to(in, 1) != 0;
}

static int32_t get_player(reader *in, int32_t players) {
    return (int32_t)get_up_to(in, (uint32_t)players) + KW_SPECTATOR;
}

// False for another protocol, whose remaining bytes mean nothing to this one and are skipped.
static bool get_identity(reader *in, kwi_identity *game) {
    char magic[sizeof KWI_NET_MAGIC - 1];
    get_bytes(in, magic, sizeof magic);
    in->failed |= memcmp(magic, KWI_NET_MAGIC, sizeof magic) != 0;
    game->protocol = get_u32(in);
    if (game->protocol != KWI_NET_PROTOCOL) {
        in->left = 0;
        return false;
    }
    const uint32_t name_size = get_up_to(in, KWI_NET_NAME_SIZE - 1);
    get_bytes(in, game->name, name_size);
    in->failed |= strlen(game->name) != name_size;
    game->version = get_u32(in);
    game->rules = get_u32(in);
    get_bytes(in, &game->fingerprint, sizeof game->fingerprint);
    return true;
}

static void get_hello(reader *in, kwi_hello *hello) {
    if (get_identity(in, &hello->game)) {
        hello->spectate = get_bool(in);
        hello->has_proof = get_bool(in);
        get_bytes(in, &hello->proof, sizeof hello->proof);
    }
}

static void get_refusal(reader *in, kwi_refusal *refusal) {
    refusal->cause = get_identity(in, &refusal->game)
                         ? (kwi_refusal_cause)get_up_to(in, KWI_REFUSED_OVER)
                         : KWI_REFUSED_PROTOCOL;
    in->failed |= refusal->cause == KWI_NOT_REFUSED;
}

static void get_start(reader *in, kwi_start_chunk *start) {
    start->round = get_u32(in);
    start->seed = get_u64(in);
    start->frames_before = get_u64(in);
    start->index = get_up_to(in, KWI_NET_MAX_CHUNKS - 1);
    start->size = get_up_to(in, KWI_NET_CHUNK_SIZE);
    get_bytes(in, start->bytes, start->size);
}

static void get_change(reader *in, kw_input *input) {
    uint16_t words[KWI_WORDS_IN_INPUT];
    memcpy(words, input, sizeof words);
    const uint8_t changed = get_byte(in);
    for (uint32_t i = 0; i < KWI_WORDS_IN_INPUT; i++) {
        if (changed >> i & 1) {
            get_bytes(in, &words[i], sizeof words[i]);
        }
    }
    memcpy(input, words, sizeof words);
}

static void get_run(reader *in, kwi_input_run *run) {
    run->count = get_up_to(in, KWI_NET_RUN_SIZE);
    run->first = run->count > 0 ? get_frame(in) : 0;
    kw_input input = {0};
    for (uint32_t i = 0; i < run->count;) {
        const uint32_t end = i + 1 + get_up_to(in, run->count - i - 1);
        get_change(in, &input);
        while (i < end) {
            run->inputs[i++] = input;
        }
    }
}

static void get_sync(reader *in, kwi_sync *sync) {
    sync->sequence = get_u32(in);
    get_bytes(in, &sync->time, sizeof sync->time);
    get_bytes(in, &sync->echo, sizeof sync->echo);
    sync->round = get_u32(in);
    sync->frame = get_frame(in);
    sync->players = (int32_t)get_up_to(in, KW_MAX_PLAYERS);
    for (int32_t player = 0; player < sync->players; player++) {
        sync->known[player] = get_frame(in);
        get_run(in, &sync->runs[player]);
    }
}

static void get_guest_status(reader *in, kwi_guest_status *status) {
    status->leaving = get_bool(in);
    status->wants_restart = get_bool(in);
    status->next_round = get_u32(in);
    status->chunks = get_u64(in);
    status->first_hash = get_frame(in);
    status->hash_count = get_up_to(in, KWI_NET_RUN_SIZE);
    get_bytes(in, status->hashes, status->hash_count * sizeof *status->hashes);
}

static void get_host_status(reader *in, kwi_host_status *status, int32_t players) {
    status->player = get_player(in, players);
    for (int32_t player = 0; player < players; player++) {
        kw_seat *seat = &status->seats[player];
        seat->state = (kw_seat_state)get_up_to(in, KW_SEAT_SILENT);
        seat->left_at = get_frame(in);
        seat->ping = (int32_t)get_up_to(in, KWI_NET_MAX_PING);
        seat->wants_restart = get_bool(in);
    }
    status->spectators = (int32_t)get_up_to(in, KW_MAX_SPECTATORS);
    status->hashes_checked = get_frame(in);
    status->ending.cause = (kwi_ending_cause)get_up_to(in, KWI_ENDING_OUT_OF_STEP);
    status->ending.frame = get_frame(in);
    status->ending.player = get_player(in, players);
}

bool kwi_packet_read(kwi_packet *packet, const uint8_t *bytes, size_t size) {
    if (size > KW_MAX_PACKET_SIZE) {
        return false;
    }
    reader in = {.next = bytes, .left = size};
    memset(packet, 0, sizeof *packet);
    packet->type = (kwi_packet_type)get_up_to(&in, KWI_PACKET_GOODBYE);
    switch (packet->type) {
    case KWI_PACKET_HELLO:
        get_hello(&in, &packet->hello);
        break;
    case KWI_PACKET_REFUSAL:
        get_refusal(&in, &packet->refusal);
        break;
    case KWI_PACKET_CHALLENGE:
        get_bytes(&in, &packet->challenge, sizeof packet->challenge);
        break;
    case KWI_PACKET_START:
        get_start(&in, &packet->start);
        break;
    case KWI_PACKET_GUEST_SYNC:
        get_sync(&in, &packet->sync);
        get_guest_status(&in, &packet->sync.guest);
        break;
    case KWI_PACKET_HOST_SYNC:
        get_sync(&in, &packet->sync);
        get_host_status(&in, &packet->sync.host, packet->sync.players);
        break;
    case KWI_PACKET_GOODBYE:
        break;
    default:
        return false;
    }
    return !in.failed && in.left == 0;
}
