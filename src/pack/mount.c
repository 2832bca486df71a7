// Finds out what kind of thing is being mounted.
#include "pack/mount.h"

#include <stdio.h>

kwi_mount *kwi_mount_open(const kw_mount_desc *desc, const kw_allocator *allocator,
                          kw_error *error) {
    if (!desc->path) {
        kw_error_set(error, KW_ERROR_NOT_FOUND, "no folder to mount");
        return NULL;
    }
    kwi_mount *mount = kwi_folder_mount(desc->path, allocator, error);
    if (mount) {
        snprintf(mount->label, sizeof mount->label, "%s", desc->path);
    }
    return mount;
}
