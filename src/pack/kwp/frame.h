// The header and trailer that frame a pack, and the search for them in a larger file.
#ifndef KOWAZA_PACK_KWP_FRAME_H
#define KOWAZA_PACK_KWP_FRAME_H

#include "pack/kwp/seal.h"
#include "pack/mount/mount.h"
#include "pack/mount/source.h"

#define KWI_PACK_MAGIC "\x89KWPACK\n"

typedef struct kwi_pack_frame {
    uint64_t start; // in the source
    uint64_t size;
    kwi_protection protection;
    uint8_t key_check[KWI_KEY_CHECK_SIZE];
    kwi_block root;
} kwi_pack_frame;

void kwi_header_write(const kwi_sealer *sealer, uint8_t header[KWI_HEADER_SIZE]);

// The trailer follows the root directly.
void kwi_trailer_write(const kwi_block *root, uint8_t trailer[KWI_TRAILER_SIZE]);

// KWI_MISSING when the source shows no sign of a pack.
kwi_lookup kwi_frame_find(const kwi_byte_source *source, kwi_pack_frame *frame, kw_error *error);

#endif
