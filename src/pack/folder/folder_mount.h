// A folder as a mount.
#ifndef KOWAZA_PACK_FOLDER_FOLDER_MOUNT_H
#define KOWAZA_PACK_FOLDER_FOLDER_MOUNT_H

#include "pack/mount/mount.h"

// NULL on failure.
kwi_mount *kwi_folder_mount(const char *path, const kw_allocator *allocator, kw_error *error);

#endif
