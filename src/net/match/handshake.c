#include "net/match/handshake.h"

#include <kowaza/snapshot.h>
#include <kowaza/world.h>

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

// Argon2id's costs: a pause that a player does not notice.
enum { STRETCH_PASSES = 2, STRETCH_MEMORY = 8 << 20 };

_Static_assert(sizeof(kwi_token) == crypto_pwhash_SALTBYTES, "a token serves as a salt");

kwi_identity kwi_identity_of(const kw_world *world) {
    const kw_world_desc *desc = kw_world_get_desc(world);
    kwi_identity identity = {.protocol = KWI_NET_PROTOCOL,
                             .version = desc->version,
                             .rules = (uint32_t)kw_world_rules(world),
                             .fingerprint = kw_world_fingerprint(world)};
    // A long name is cut short here, but all of it is in the fingerprint.
    snprintf(identity.name, sizeof identity.name, "%s", desc->name ? desc->name : "");
    return identity;
}

kwi_refusal_cause kwi_identity_compare(const kwi_identity *host, const kwi_identity *guest) {
    if (host->protocol != guest->protocol) {
        return KWI_REFUSED_PROTOCOL;
    }
    if (strcmp(host->name, guest->name) != 0) {
        return KWI_REFUSED_NAME;
    }
    if (host->version != guest->version) {
        return KWI_REFUSED_VERSION;
    }
    if (host->rules != guest->rules) {
        return KWI_REFUSED_RULES;
    }
    return host->fingerprint != guest->fingerprint ? KWI_REFUSED_FINGERPRINT : KWI_NOT_REFUSED;
}

static void describe_numbers(kw_error *words, const char *what, uint32_t host, uint32_t guest) {
    kw_error_set(words, KW_ERROR_MISMATCH,
                 "the host has %s %" PRIu32 ", and the guest has %s %" PRIu32, what, host, what,
                 guest);
}

void kwi_refusal_describe(const kwi_refusal *refusal, const kwi_identity *guest, kw_error *words) {
    const kwi_identity *host = &refusal->game;
    switch (refusal->cause) {
    case KWI_REFUSED_PROTOCOL:
        describe_numbers(words, "Kowaza's protocol", host->protocol, guest->protocol);
        break;
    case KWI_REFUSED_NAME:
        kw_error_set(words, KW_ERROR_MISMATCH,
                     "the host's game has the name '%s', and the guest's has the name '%s'",
                     host->name, guest->name);
        break;
    case KWI_REFUSED_VERSION:
        describe_numbers(words, "version", host->version, guest->version);
        break;
    case KWI_REFUSED_RULES:
        describe_numbers(words, "rules", host->rules, guest->rules);
        break;
    case KWI_REFUSED_FINGERPRINT:
        kw_error_set(words, KW_ERROR_MISMATCH,
                     "the games' definitions differ: the host's fingerprint is %016" PRIx64
                     ", and the guest's is %016" PRIx64,
                     host->fingerprint, guest->fingerprint);
        break;
    case KWI_REFUSED_PASSWORD:
        kw_error_set(words, KW_ERROR_KEY, "the password is wrong or missing");
        break;
    case KWI_REFUSED_FULL:
        kw_error_set(words, KW_ERROR_LIMIT, "the match is full");
        break;
    default:
        kw_error_set(words, KW_ERROR_NOT_FOUND, "the match is over");
        break;
    }
}

bool kwi_password_digest(const char *password, kw_key *digest, kw_error *error) {
    if (sodium_init() < 0) {
        return kw_error_set(error, KW_ERROR_DEVICE, "libsodium did not start");
    }
    const char *text = password ? password : "";
    crypto_generichash(digest->bytes, sizeof digest->bytes, (const uint8_t *)text, strlen(text),
                       NULL, 0);
    return true;
}

bool kwi_password_stretch(const kw_key *digest, const kwi_token *salt, kw_key *key,
                          kw_error *error) {
    const int status = crypto_pwhash(key->bytes, sizeof key->bytes, (const char *)digest->bytes,
                                     sizeof digest->bytes, salt->bytes, STRETCH_PASSES,
                                     STRETCH_MEMORY, crypto_pwhash_ALG_ARGON2ID13);
    return status == 0 || kw_error_set(error, KW_ERROR_MEMORY, "out of memory for a password");
}

kwi_token kwi_token_sign(const kw_key *key, const void *bytes, size_t size) {
    kwi_token token;
    crypto_generichash(token.bytes, sizeof token.bytes, bytes, size, key->bytes, sizeof key->bytes);
    return token;
}

kwi_token kwi_token_random(void) {
    kwi_token token;
    randombytes_buf(token.bytes, sizeof token.bytes);
    return token;
}

bool kwi_token_equal(const kwi_token *a, const kwi_token *b) {
    return sodium_memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}
