// Small games, each of which meets a behaviour that later rules changed, or that a faster engine
// could change by accident. samples/ holds a replay and a snapshot of each, as a release recorded
// them. So what a scene does must never change.
#ifndef KOWAZA_TESTS_RULES_SCENES_H
#define KOWAZA_TESTS_RULES_SCENES_H

#include <kowaza/collide.h>
#include <kowaza/world.h>

typedef struct sample_scene {
    const char *name; // of the game, and of its files
    uint32_t last_frame;
    uint32_t snapshot_frame;
    void (*define)(kw_world *world);
    void (*start)(kw_world *world);
} sample_scene;

extern const sample_scene scripts_scene, hit_stop_scene, sprite_masks_scene, full_pools_scene;
extern const sample_scene resting_scene, one_by_one_scene, pulled_scene, volleys_scene,
    shot_terrain_scene;
extern const sample_scene laser_scene, huge_velocity_scene, horde_scene;
extern const sample_scene ramps_scene, fast_solids_scene, platforms_scene, crowded_room_scene;

extern const sample_scene patterns_scene, walkers_scene, crowd_scene, camera_scene, clips_scene;

// The `index`th scene that can be played under these rules, or NULL after the last. Each test
// program has a list of its own: see samples.cmake.
const sample_scene *sample_scene_at(int32_t rules, size_t index);

// The scene's kinds are defined, and it has not started. NULL when out of memory.
kw_world *sample_scene_create(const sample_scene *scene);

// What the scenes share

enum { SOLIDS = 1, HEROES = 2, SHOTS = 4, FOES = 8 }; // groups

// The globals: a summary of all that the game was told, which brings that into the hash.
KW_STATE(sample_globals, {
    uint32_t digest;
    int32_t events;
});

void note_number(kw_world *world, float number);

void note_point(kw_world *world, kw_vec2 point);

// A `hit` callback that notes every member of its contact.
void note_contact(kw_world *world, kw_task *task, const kw_contact *contact);

// Terrain in the group SOLIDS: 160 by 120 pixels of hills, and a room of 20 by 15 tiles of 16
// pixels, with pillars, steps and one-way ledges.
void define_hills(kw_world *world, int32_t kind);
void define_room(kw_world *world, int32_t kind);

#endif
