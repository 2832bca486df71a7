// Cutting a sheet into frames.
#ifndef KOWAZA_ASSET_GRID_H
#define KOWAZA_ASSET_GRID_H

#include <kowaza/image.h>

// Fills in the counts and sizes that were left at 0. False when the grid does not fit the sheet.
bool kwi_grid_cut(kw_grid *grid, int32_t width, int32_t height, kw_error *error);

// A view of one frame of a cut grid. All zeros when there is no such frame.
kw_pixels kwi_grid_frame(const kw_pixels *sheet, const kw_grid *grid, int32_t frame);

#endif
