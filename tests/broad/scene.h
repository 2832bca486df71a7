// Seeded scenes of bodies, and slow answers about them to compare the broad phase with.
#ifndef KOWAZA_TESTS_BROAD_SCENE_H
#define KOWAZA_TESTS_BROAD_SCENE_H

#include "support/support.h"

#include <kowaza/broad.h>
#include <kowaza/random.h>

enum { SCENE_MAX = 2000 };

typedef enum scene_type { CIRCLES, RECTS, BOUNDS, SCENE_TYPES } scene_type;

typedef enum scene_layout {
    UNIFORM,
    MIXED_SIZES,
    CLUMPS,
    LATTICE, // whole numbers, so that many bodies only touch, coincide or have no size
    THIN,
    FAR_AWAY, // where floats are further apart than bodies are wide
    EVERY_SCALE,
    SPOILT, // with NaNs, infinities and negative sizes
    SCENE_LAYOUTS,
} scene_layout;

typedef struct scene {
    scene_type type;
    scene_layout layout;
    uint32_t count;
    float x[SCENE_MAX], y[SCENE_MAX], radius[SCENE_MAX];
    kw_rect rects[SCENE_MAX];
    uint32_t groups[SCENE_MAX];
    kw_random random;
    kw_broad *plain, *vector; // both built from these bodies
} scene;

// Calls `check` for every type and layout, at sizes on both sides of each change of method.
void for_each_scene(void (*check)(scene *bodies));

// A place and a size like those of the scene's bodies.
kw_rect scene_random_rect(scene *bodies);

// Masks that name most, some, very few and none of the bodies.
uint32_t scene_random_groups(scene *bodies);

// Whether a body is in `groups`, and sound enough to be found.
bool scene_has(const scene *bodies, uint32_t body, uint32_t groups);

// A radius of 0 is a point.
bool scene_overlaps_circle(const scene *bodies, uint32_t body, kw_vec2 center, float radius);

bool rect_is_finite(kw_rect rect);
bool rect_overlaps_circle(kw_rect rect, kw_vec2 center, float radius);

#endif
