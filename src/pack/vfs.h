// What the files of this folder share. The parts in the folders below do not use it.
#ifndef KOWAZA_PACK_VFS_H
#define KOWAZA_PACK_VFS_H

#include "pack/mount/mount.h"

// Finds out what `desc` holds, and opens it. NULL on failure, with the label in the message.
kwi_mount *kwi_mount_open(const kw_mount_desc *desc, const kw_allocator *allocator,
                          kw_error *error);

const kw_allocator *kwi_vfs_allocator(const kw_vfs *vfs);

#endif
