// The folder that an archive is extracted into.
#ifndef KOWAZA_PACK_FOLDER_DESTINATION_H
#define KOWAZA_PACK_FOLDER_DESTINATION_H

#include <kowaza/file.h>

// Creates `folder` if need be, and gives its resolved path.
bool kwi_destination_create(const char *folder, char root[KW_PATH_SIZE], kw_error *error);

// Gives the path for the file `name`. It makes the folders on the way one by one, so that no link
// can lead out of the root.
bool kwi_destination_prepare(const char *root, const char *name, char path[KW_PATH_SIZE],
                             kw_error *error);

#endif
