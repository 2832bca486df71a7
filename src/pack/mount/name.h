// The rules for names, which every kind of mount shares.
//
// A name has two forms. The clean one is for people: '/' between parts, no "." or "..", composed
// (NFC). The key is for look-ups: the clean one with its case folded.
#ifndef KOWAZA_PACK_MOUNT_NAME_H
#define KOWAZA_PACK_MOUNT_NAME_H

#include <kowaza/vfs.h>

// Both accept a name that comes to nothing, such as ".", and give "" for it: the root.
bool kwi_name_clean(const char *name, char out[KW_NAME_SIZE], kw_error *error);
bool kwi_name_key(const char *name, char out[KW_NAME_SIZE], kw_error *error);

// Whether a name read from a pack is fit to pass on: not empty, and clean already.
bool kwi_name_is_clean(const char *name);

// Whether it holds one of ASCII's control characters, which no name may.
bool kwi_name_has_control(const char *name);

// Whether `key` is somewhere below `folder`, which is a key too; "" is the root.
bool kwi_name_is_below(const char *key, const char *folder);

// Fails with the error for two names that have one key.
bool kwi_name_clash(const char *first, const char *second, kw_error *error);

#endif
