// Moves a character through one step: along the ground while it stands, and else through the air.
#ifndef KOWAZA_COLLIDE_WALK_WALK_H
#define KOWAZA_COLLIDE_WALK_WALK_H

#include "collide/slide/slide.h"

// The slope of a mask is measured over this many columns on each side of a pixel.
enum { KWI_SLOPE_COLUMNS = 4 };

// What ground a walker can manage.
typedef struct kwi_gait {
    kwi_vec steepest; // the normal of the steepest floor that falls to the right
    double gradient;  // of that floor: its fall for each pixel across
    double step_up, snap_down;
    double pixel_riser; // the tallest step in a mask's slope that is not too steep
} kwi_gait;

// Takes the members of kw_kind_desc, with their defaults filled in.
kwi_gait kwi_gait_make(float max_slope, float step_up, float snap_down);

// What a walker stands on at the end of its step.
typedef struct kwi_ground {
    const kwi_solid *solid; // NULL in the air
    kwi_vec normal;
} kwi_ground;

// `motion->rides` says whether it stood on the step before. With `drops`, it leaves a one-way
// platform downwards. The legs that this adds have no length, and only mark where it was stopped.
kwi_ground kwi_walk(kwi_sweeper *sweeper, kwi_motion *motion, const kwi_gait *gait, bool drops);

#endif
