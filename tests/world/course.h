// A course for walkers: a line of ground from left to right, built from any sort of solid.
#ifndef KOWAZA_TESTS_WORLD_COURSE_H
#define KOWAZA_TESTS_WORLD_COURSE_H

#include "fixture.h"

enum { WALKER, GROUND, PLATFORM, LIFT }; // kinds; a platform is one-way, and a lift is not
enum { SOLIDS = 1 };
enum { COURSE_POINTS = 64, COURSE_DEPTH = 600, BODY_TYPES = 6, LIFT_WIDTH = 60, LIFT_HEIGHT = 8 };

#define GRAVITY 0.4F
#define DEGREES (KW_PI / 180)

typedef enum material { OF_TASKS, OF_COMPOUND, OF_MASK, MATERIALS } material;

// Two points with the same x make a kerb. Every y is from 0 to COURSE_DEPTH.
typedef struct course {
    kw_vec2 points[COURSE_POINTS];
    int32_t count;
} course;

// Adds a point that is so far on from the last one.
void course_extend(course *line, float across, float down);

// The y of the ground.
float course_height(const course *line, float x);

// A box, a circle, a capsule, two polygons or a point, at most 16 wide, with its lowest point at
// its position.
kw_shape walker_body(int32_t type);

// `walker` needs only its shape and its gait.
kw_world *course_world(const course *line, material made_of, kw_kind_desc walker);

// Spawns a walker, and lets it fall until it stands.
kw_task *land_walker(kw_world *world, kw_vec2 pos);

// One frame of a game's usual code.
void walk(kw_world *world, kw_task *walker, float speed);

static inline bool stands(const kw_task *walker) {
    return (walker->blocked & KW_BLOCKED_BELOW) != 0;
}

#endif
