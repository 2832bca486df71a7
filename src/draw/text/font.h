// Font handles: a face from the assets, a path or the system, and its chain of fallbacks.
#ifndef KOWAZA_DRAW_FONT_H
#define KOWAZA_DRAW_FONT_H

#include "draw/context/context.h"
#include "draw/text/face.h"

#include <kowaza/text.h>

// False when out of memory.
bool kwi_fonts_open(kw_draw *draw);
void kwi_fonts_close(kw_draw *draw);

// The face of `*font`, which then becomes its fallback. A chain ends with the built-in face.
kwi_face *kwi_font_next_face(const kw_draw *draw, kw_font *font);

#endif
