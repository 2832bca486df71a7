#include "net/wire/coding.h"

#include <string.h>

typedef struct writer {
    uint8_t *bytes;
    size_t size;
    bool is_full;
} writer;

static void put_bytes(writer *to, const void *bytes, size_t size) {
    if (size > KW_MAX_PACKET_SIZE - to->size) {
        to->is_full = true;
        return;
    }
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
}

static void put_byte(writer *to, uint8_t byte) {
    put_bytes(to, &byte, sizeof byte);
}

static void put_number(writer *to, uint64_t number) {
    for (; number >= KWI_NUMBER_MORE; number >>= KWI_NUMBER_BITS) {
        put_byte(to, (uint8_t)(number | KWI_NUMBER_MORE));
    }
    put_byte(to, (uint8_t)number);
}

static void put_player(writer *to, int32_t player) {
    put_number(to, (uint32_t)(player - KW_SPECTATOR));
}

static void put_identity(writer *to, const kwi_identity *game) {
    put_bytes(to, KWI_NET_MAGIC, strlen(KWI_NET_MAGIC));
    put_number(to, game->protocol);
    put_number(to, strlen(game->name));
    put_bytes(to, game->name, strlen(game->name));
    put_number(to, game->version);
    put_number(to, game->rules);
    put_bytes(to, &game->fingerprint, sizeof game->fingerprint);
}

static void put_hello(writer *to, const kwi_hello *hello) {
    put_identity(to, &hello->game);
    put_number(to, hello->spectate);
    put_number(to, hello->has_proof);
    put_bytes(to, &hello->proof, sizeof hello->proof);
}

static void put_start(writer *to, const kwi_start_chunk *start) {
    put_number(to, start->round);
    put_number(to, start->seed);
    put_number(to, start->frames_before);
    put_number(to, start->index);
    put_number(to, start->size);
    put_bytes(to, start->bytes, start->size);
}

static void put_input(writer *to, const kw_input *input, const kw_input *previous) {
    uint16_t words[KWI_WORDS_IN_INPUT];
    uint16_t old_words[KWI_WORDS_IN_INPUT];
    memcpy(words, input, sizeof words);
    memcpy(old_words, previous, sizeof old_words);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < KWI_WORDS_IN_INPUT; i++) {
        changed |= (uint32_t)(words[i] != old_words[i]) << i;
    }
    put_byte(to, (uint8_t)changed);
    for (uint32_t i = 0; i < KWI_WORDS_IN_INPUT; i++) {
        if (changed >> i & 1) {
            put_bytes(to, &words[i], sizeof words[i]);
        }
    }
}

static uint32_t frames_held(const kwi_input_run *run, uint32_t index) {
    uint32_t end = index + 1;
    while (end < run->count &&
           memcmp(&run->inputs[end], &run->inputs[index], sizeof(kw_input)) == 0) {
        end++;
    }
    return end - index;
}

static void put_run(writer *to, const kwi_input_run *run) {
    put_number(to, run->count);
    if (run->count > 0) {
        put_number(to, run->first);
    }
    kw_input previous = {0};
    for (uint32_t i = 0; i < run->count;) {
        const uint32_t held = frames_held(run, i);
        put_number(to, held - 1);
        put_input(to, &run->inputs[i], &previous);
        previous = run->inputs[i];
        i += held;
    }
}

static void put_sync(writer *to, const kwi_sync *sync) {
    put_number(to, sync->sequence);
    put_bytes(to, &sync->time, sizeof sync->time);
    put_bytes(to, &sync->echo, sizeof sync->echo);
    put_number(to, sync->round);
    put_number(to, sync->frame);
    put_number(to, (uint32_t)sync->players);
    for (int32_t player = 0; player < sync->players; player++) {
        put_number(to, sync->known[player]);
        put_run(to, &sync->runs[player]);
    }
}

static void put_guest_status(writer *to, const kwi_guest_status *status) {
    put_number(to, status->leaving);
    put_number(to, status->wants_restart);
    put_number(to, status->next_round);
    put_number(to, status->chunks);
    put_number(to, status->first_hash);
    put_number(to, status->hash_count);
    put_bytes(to, status->hashes, status->hash_count * sizeof *status->hashes);
}

static void put_host_status(writer *to, const kwi_host_status *status, int32_t players) {
    put_player(to, status->player);
    for (int32_t player = 0; player < players; player++) {
        const kw_seat *seat = &status->seats[player];
        put_number(to, seat->state);
        put_number(to, seat->left_at);
        put_number(to, (uint32_t)seat->ping);
        put_number(to, seat->wants_restart);
    }
    put_number(to, (uint32_t)status->spectators);
    put_number(to, status->hashes_checked);
    put_number(to, status->ending.cause);
    put_number(to, status->ending.frame);
    put_player(to, status->ending.player);
}

size_t kwi_packet_write(const kwi_packet *packet, uint8_t bytes[KW_MAX_PACKET_SIZE]) {
    writer to = {.bytes = bytes};
    put_number(&to, packet->type);
    switch (packet->type) {
    case KWI_PACKET_HELLO:
        put_hello(&to, &packet->hello);
        break;
    case KWI_PACKET_REFUSAL:
        put_identity(&to, &packet->refusal.game);
        put_number(&to, packet->refusal.cause);
        break;
    case KWI_PACKET_CHALLENGE:
        put_bytes(&to, &packet->challenge, sizeof packet->challenge);
        break;
    case KWI_PACKET_START:
        put_start(&to, &packet->start);
        break;
    case KWI_PACKET_GUEST_SYNC:
        put_sync(&to, &packet->sync);
        put_guest_status(&to, &packet->sync.guest);
        break;
    case KWI_PACKET_HOST_SYNC:
        put_sync(&to, &packet->sync);
        put_host_status(&to, &packet->sync.host, packet->sync.players);
        break;
    case KWI_PACKET_GOODBYE:
        break;
    }
    return to.is_full ? 0 : to.size;
}
