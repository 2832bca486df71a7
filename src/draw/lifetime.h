// The two halves of making a context, between which a window can give it a graphics device.
#ifndef KOWAZA_DRAW_LIFETIME_H
#define KOWAZA_DRAW_LIFETIME_H

#include "draw/context/context.h"

// A context whose device draws in memory. NULL on failure.
kw_draw *kwi_draw_allocate(const kw_draw_desc *desc, kw_error *error);

// Makes the frame and begins it. On failure this destroys the context and returns NULL.
kw_draw *kwi_draw_start(kw_draw *draw, kw_error *error);

// Frees what the context keeps on the device, but for textures. It is made again when it is needed.
void kwi_draw_drop_device_data(kw_draw *draw);

#endif
