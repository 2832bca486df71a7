// A crowd of two sizes chases a hero through a room. They push each other apart, and the hero
// pushes them aside.
#include "scenes.h"

enum { ROOM, HERO, BAT, OGRE };
enum { BATS = 50, OGRES = 12 };

static void chase(kw_world *world, kw_task *foe) {
    foe->vel = kw_polar(foe->kind == BAT ? 1.5F : 1, kw_aim(world, foe->pos, HEROES));
}

static void circle_round(kw_world *world, kw_task *hero) {
    (void)world;
    hero->vel = kw_polar(2, (float)hero->age * 0.04F);
}

static void define_crowd(kw_world *world) {
    define_room(world, ROOM);
    kw_define(world, HERO,
              &(kw_kind_desc){.shape = kw_circle(9),
                              .group = HEROES,
                              .hits = FOES,
                              .update = circle_round,
                              .hit = note_contact});
    kw_define(
        world, BAT,
        &(kw_kind_desc){
            .shape = kw_circle(4), .group = FOES, .pushed_by = FOES | HEROES, .update = chase});
    kw_define(world, OGRE,
              &(kw_kind_desc){.shape = kw_rectangle(12, 14),
                              .group = FOES,
                              .pushed_by = FOES,
                              .motion = KW_MOTION_SLIDING,
                              .solids = SOLIDS,
                              .update = chase});
}

static void start_crowd(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {160, 70}});
    for (int32_t i = 0; i < BATS; i++) {
        const kw_vec2 pos = kw_random_in_rect(kw_rng(world), kw_camera(world));
        kw_spawn(world, BAT, &(kw_spawn_desc){.pos = pos});
    }
    for (int32_t i = 0; i < OGRES; i++) {
        kw_spawn(world, OGRE, &(kw_spawn_desc){.pos = {280, 150}}); // all on one spot
    }
}

const sample_scene crowd_scene = {"crowd", 150, 60, define_crowd, start_crowd};
