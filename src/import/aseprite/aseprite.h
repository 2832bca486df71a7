// Reads the files of Aseprite and LibreSprite, and flattens their frames as the editor exports
// them.
#ifndef KOWAZA_IMPORT_ASEPRITE_ASEPRITE_H
#define KOWAZA_IMPORT_ASEPRITE_ASEPRITE_H

#include <kowaza/arena.h>
#include <kowaza/clip.h>
#include <kowaza/error.h>
#include <kowaza/picture.h>

typedef struct kwi_aseprite kwi_aseprite;

// Checks the file and its limits, and fills `sheet` with data that lies in `arena`. `bytes` must
// outlive the result. NULL on failure.
KW_API kwi_aseprite *kwi_aseprite_read(const uint8_t *bytes, size_t size, kw_arena *arena,
                                       kw_sheet_info *sheet, kw_error *error);

// Draws a frame on clear pixels, whose rows are `stride` pixels apart.
KW_API bool kwi_aseprite_draw(const kwi_aseprite *file, int32_t frame, kw_color *pixels,
                              size_t stride, kw_error *error);

// NULL is ignored.
KW_API void kwi_aseprite_destroy(kwi_aseprite *file);

#endif
