// A small world that runs one pattern, and keeps the shots that it fires.
#ifndef KOWAZA_TESTS_BULLETML_FIXTURE_H
#define KOWAZA_TESTS_BULLETML_FIXTURE_H

#include "support/support.h"

#include <kowaza/bulletml.h>
#include <kowaza/selection.h>
#include <kowaza/snapshot.h>
#include <kowaza/world.h>

#include <string.h>

// Pieces of BulletML
#define TOP(commands) "<action label='top'>" commands "</action>"
#define PATTERN(elements) "<bulletml>" elements "</bulletml>"
#define WAIT(frames) "<wait>" frames "</wait>"
#define REPEAT(times, commands)                                                                    \
    "<repeat><times>" times "</times><action>" commands "</action></repeat>"
#define FIRE(speed) "<fire><speed>" speed "</speed><bullet/></fire>"
#define FIRE_WITH(commands) "<fire><bullet><action>" commands "</action></bullet></fire>"

enum { EMITTER, SHIP, ORB, ARROW }; // kinds; bullets with the label "arrow" are arrows
enum { SHIPS = 1, BULLETS = 2 };    // groups
enum { BULLET_CLOCK = 1, KEPT_SHOTS = 64 };
enum { EMITTER_X = 320, EMITTER_Y = 100 };

typedef struct stage_desc {
    const char *text;
    size_t size; // 0 for text that ends with a NUL
    double rank;
    float scale;
    int32_t script_capacity, bullet_capacity;
    uint64_t seed;
    const kw_allocator *allocator;
} stage_desc;

typedef struct stage {
    kw_world *world;
    double rank;
    kw_bulletml_shot shots[KEPT_SHOTS]; // the first ones
    uint32_t shot_frames[KEPT_SHOTS];
    int32_t shot_count;
} stage;

// Starts a world whose emitter runs the text as pattern 0, under the name "test.xml".
// On failure there is nothing to close.
bool stage_try_open(stage *scene, const stage_desc *desc, kw_error *error);
void stage_open(stage *scene, const stage_desc *desc);
void stage_close(stage *scene);

void stage_step(stage *scene, int32_t frames);
kw_task *stage_emitter(const stage *scene);

// A pattern that keeps every sort of a script's state in use, and draws random numbers.
extern const char BUSY_PATTERN[];

#endif
