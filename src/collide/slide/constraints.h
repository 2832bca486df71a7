// The surfaces that a mover touches at one place, and the velocities that they leave it.
#ifndef KOWAZA_COLLIDE_SLIDE_CONSTRAINTS_H
#define KOWAZA_COLLIDE_SLIDE_CONSTRAINTS_H

#include "collide/slide/sweep.h"

enum { KWI_MAX_CONSTRAINTS = 24 };

// A velocity v is allowed when normal . v >= speed.
typedef struct kwi_constraint {
    kwi_vec normal;
    double speed;           // at which the surface advances
    const kwi_solid *solid; // NULL once it has stopped pushing
} kwi_constraint;

typedef struct kwi_constraints {
    int32_t count;
    kwi_constraint items[KWI_MAX_CONSTRAINTS];
} kwi_constraints;

static inline void kwi_constraints_add(kwi_constraints *constraints, kwi_constraint constraint) {
    if (constraints->count < KWI_MAX_CONSTRAINTS) {
        constraints->items[constraints->count++] = constraint;
    }
}

// The velocity nearest to `wanted` that one surface allows.
static inline kwi_vec kwi_constrain(kwi_vec wanted, kwi_vec normal, double speed) {
    return kwi_vec_along(wanted, normal, kwi_most(speed - kwi_vec_dot(wanted, normal), 0));
}

// Finds the allowed velocity that is nearest to `wanted`, whatever the order of the constraints.
// False if there is none, which means a crush. With `as_still`, no surface counts as advancing.
bool kwi_constraints_solve(const kwi_constraints *constraints, kwi_vec wanted, bool as_still,
                           kwi_vec *velocity);

#endif
