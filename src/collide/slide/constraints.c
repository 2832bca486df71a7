#include "collide/slide/constraints.h"

// Two surfaces that close at a narrow angle would shoot a mover out between them. Beyond this many
// times their own speed, it is crushed instead.
#define FASTEST_SQUEEZE 8.0

typedef struct solver {
    const kwi_constraints *constraints;
    double scale; // of the surfaces' speeds: 1, or 0 to count them as still
    kwi_vec wanted;
    double slack; // what rounding can take from a velocity
    kwi_vec best;
    double best_distance; // squared; infinite until something is allowed
} solver;

static void consider(solver *search, kwi_vec velocity) {
    for (int32_t i = 0; i < search->constraints->count; i++) {
        const kwi_constraint *constraint = &search->constraints->items[i];
        if (kwi_vec_dot(velocity, constraint->normal) <
            constraint->speed * search->scale - search->slack) {
            return;
        }
    }
    const kwi_vec change = kwi_vec_sub(velocity, search->wanted);
    if (kwi_vec_dot(change, change) < search->best_distance) {
        search->best = velocity;
        search->best_distance = kwi_vec_dot(change, change);
    }
}

// The velocity that keeps the mover against both surfaces.
static void consider_corner(solver *search, const kwi_constraint *a, const kwi_constraint *b) {
    const double sine = kwi_vec_cross(a->normal, b->normal);
    const double speed_a = a->speed * search->scale;
    const double speed_b = b->speed * search->scale;
    const kwi_vec scaled = {speed_a * b->normal.y - speed_b * a->normal.y,
                            speed_b * a->normal.x - speed_a * b->normal.x};
    const double fastest = FASTEST_SQUEEZE * (fabs(speed_a) + fabs(speed_b));
    if (sine != 0 && kwi_vec_length(scaled) <= fastest * fabs(sine)) {
        consider(search, kwi_vec_scale(scaled, 1 / sine));
    }
}

// The answer lies along one of the surfaces, or else in a corner between two.
bool kwi_constraints_solve(const kwi_constraints *constraints, kwi_vec wanted, bool as_still,
                           kwi_vec *velocity) {
    const kwi_constraint *items = constraints->items;
    solver search = {constraints, as_still ? 0 : 1, wanted, .best_distance = INFINITY};
    double size = fabs(wanted.x) + fabs(wanted.y);
    for (int32_t i = 0; i < constraints->count; i++) {
        size += fabs(items[i].speed);
    }
    const double rounding = 1e-12;
    search.slack = size * rounding;
    for (int32_t i = 0; i < constraints->count; i++) {
        consider(&search, kwi_constrain(wanted, items[i].normal, items[i].speed * search.scale));
    }
    const bool needs_corner = search.best_distance == INFINITY;
    for (int32_t i = 0; needs_corner && i < constraints->count; i++) {
        for (int32_t j = 0; j < i; j++) {
            consider_corner(&search, &items[i], &items[j]);
        }
    }
    *velocity = constraints->count > 0 ? search.best : wanted;
    return constraints->count == 0 || search.best_distance < INFINITY;
}
