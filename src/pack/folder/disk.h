// Folders of the real file system, seen by the rules for names. A `root` is a resolved path.
#ifndef KOWAZA_PACK_FOLDER_DISK_H
#define KOWAZA_PACK_FOLDER_DISK_H

#include "pack/mount/catalog.h"

#include <kowaza/file.h>

// Resolves the path of a folder.
bool kwi_disk_root(const char *path, char root[KW_PATH_SIZE], kw_error *error);

// Whether a resolved path is `root` or lies below it.
bool kwi_disk_is_inside(const char *path, const char *root);

// Describes `path`, and replaces it with its target if it is a link. A link that leads out of
// `root` is KW_ERROR_INVALID.
bool kwi_disk_follow(const char *root, char path[KW_PATH_SIZE], kw_path_info *info,
                     kw_error *error);

kw_vfs_info kwi_disk_describe(const char *path, const kw_path_info *info);

// Fills an empty catalog with what one folder holds, sorted, with each name on the disk as `path`.
// The temporary files of outputs and saves are left out.
// Here and below, what a pack could not hold fails when `strict`, and is left out otherwise.
bool kwi_disk_list(const char *path, bool strict, kwi_catalog *out, kw_error *error);

// Adds each file of `root` that is below `folder`, which is a key.
bool kwi_disk_walk(const char *root, const char *folder, bool strict, kwi_catalog *out,
                   kw_error *error);

#endif
