// Whether two programs may play together.
#ifndef KOWAZA_NET_MATCH_HANDSHAKE_H
#define KOWAZA_NET_MATCH_HANDSHAKE_H

#include "net/wire/packet.h"

#include <kowaza/key.h>

kwi_identity kwi_identity_of(const kw_world *world);

// The first difference, or KWI_NOT_REFUSED.
kwi_refusal_cause kwi_identity_compare(const kwi_identity *host, const kwi_identity *guest);

// Puts a refusal into words that suit both sides.
void kwi_refusal_describe(const kwi_refusal *refusal, const kwi_identity *guest, kw_error *words);

// A password never travels. Both sides stretch it into a key with the host's salt, and the guest
// signs the host's nonce with that key.

// Gives a password of any length a fixed size. NULL is the same as "".
bool kwi_password_digest(const char *password, kw_key *digest, kw_error *error);

// Slow on purpose, so that each guess at a password costs time.
bool kwi_password_stretch(const kw_key *digest, const kwi_token *salt, kw_key *key,
                          kw_error *error);

kwi_token kwi_token_sign(const kw_key *key, const void *bytes, size_t size);
kwi_token kwi_token_random(void);
bool kwi_token_equal(const kwi_token *a, const kwi_token *b); // in constant time

#endif
