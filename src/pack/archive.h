// The mounts that live in one file. On success each takes over `source`; NULL on failure.
#ifndef KOWAZA_PACK_ARCHIVE_H
#define KOWAZA_PACK_ARCHIVE_H

#include "pack/frame.h"

kwi_mount *kwi_pack_mount(const kwi_source *source, const kwi_frame *frame, const kw_key *key,
                          const kw_allocator *allocator, kw_error *error);

// KW_ERROR_FORMAT when libzip finds no ZIP there.
kwi_mount *kwi_zip_mount(const kwi_source *source, const kw_allocator *allocator, kw_error *error);

#endif
