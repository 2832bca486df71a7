// The pixels of a sheet, for the masks that the app's world makes of them.
#ifndef KOWAZA_DRAW_SHEET_PIXELS_H
#define KOWAZA_DRAW_SHEET_PIXELS_H

#include <kowaza/clip.h>
#include <kowaza/draw.h>

// One frame of what kw_sheet_define made under that name. False when there is no such sheet or
// frame.
bool kwi_sheet_pixels(const kw_draw *draw, const char *name, int32_t frame, kw_pixels *pixels);

// The clips and slices of the file behind such a sheet. False when there is no such sheet.
bool kwi_sheet_get_info(const kw_draw *draw, const char *name, kw_sheet_info *info);

#endif
