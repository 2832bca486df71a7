// The two halves of making a context, between which a window can give it a graphics device.
#ifndef KOWAZA_DRAW_LIFETIME_H
#define KOWAZA_DRAW_LIFETIME_H

#include "draw/context/context.h"

// A context with no device yet. NULL on failure.
kw_draw *kwi_draw_allocate(const kw_draw_desc *desc, kw_error *error);

// Makes the frame and begins it. On failure this destroys the context and returns NULL.
kw_draw *kwi_draw_start(kw_draw *draw, kw_error *error);

#endif
