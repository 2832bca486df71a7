// A level as a PNG file, drawn by the calls that a game uses.
#ifndef KOWAZA_TOOL_MAP_PICTURE_H
#define KOWAZA_TOOL_MAP_PICTURE_H

#include <kowaza/asset.h>
#include <kowaza/map.h>

bool map_write_picture(kw_assets *assets, const kw_level *level, const char *path, kw_error *error);

#endif
