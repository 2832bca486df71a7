// A pack as a mount.
#ifndef KOWAZA_PACK_KWP_PACK_MOUNT_H
#define KOWAZA_PACK_KWP_PACK_MOUNT_H

#include "pack/kwp/frame.h"

// On success the mount takes over `source`. NULL on failure.
kwi_mount *kwi_pack_mount(const kwi_byte_source *source, const kwi_pack_frame *frame,
                          const kw_key *key, const kw_allocator *allocator, kw_error *error);

#endif
