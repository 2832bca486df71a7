// A ZIP as a mount.
#ifndef KOWAZA_PACK_ZIP_ZIP_MOUNT_H
#define KOWAZA_PACK_ZIP_ZIP_MOUNT_H

#include "pack/mount/mount.h"
#include "pack/mount/source.h"

// On success the mount takes over `source`. NULL on failure, with KW_ERROR_FORMAT when libzip finds
// no ZIP there. `name_encoding` may be NULL.
kwi_mount *kwi_zip_mount(const kwi_byte_source *source, const char *name_encoding,
                         const kw_allocator *allocator, kw_error *error);

#endif
