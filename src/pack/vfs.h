// What the files of this folder share. The parts in the folders below do not use it.
#ifndef KOWAZA_PACK_VFS_H
#define KOWAZA_PACK_VFS_H

#include "pack/mount/mount.h"

// Finds out what `desc` holds, and opens it. NULL on failure, with the label in the message.
kwi_mount *kwi_mount_open(const kw_mount_desc *desc, const kw_allocator *allocator,
                          kw_error *error);

const kw_allocator *kwi_vfs_allocator(const kw_vfs *vfs);

// The latest mount, or NULL. The others follow through `below`.
kwi_mount *kwi_vfs_top(kw_vfs *vfs);

// Fills an empty catalog with what kw_vfs_list would visit. Free it even after a failure.
bool kwi_vfs_collect(kw_vfs *vfs, const char *folder, kwi_catalog *out, kw_error *error);

#endif
