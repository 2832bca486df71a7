// Turning quads into pixels in memory.
#ifndef KOWAZA_DRAW_SOFTWARE_RASTER_H
#define KOWAZA_DRAW_SOFTWARE_RASTER_H

#include "draw/backend/queue.h"

// Draws a run of the queue's own instances.
void kwi_raster_run(const kwi_queue *queue, const kwi_draw_run *run);

#endif
