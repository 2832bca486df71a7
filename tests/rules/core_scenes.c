// The list of the scenes that need nothing but kowaza::core.
#include "scenes.h"

static const sample_scene *const scenes_of_release_1[] = {
    &scripts_scene,      &hit_stop_scene,    &sprite_masks_scene,  &full_pools_scene,
    &resting_scene,      &one_by_one_scene,  &pulled_scene,        &volleys_scene,
    &shot_terrain_scene, &laser_scene,       &huge_velocity_scene, &horde_scene,
    &ramps_scene,        &fast_solids_scene, &platforms_scene,     &crowded_room_scene};

// These use calls that came with rules 2.
static const sample_scene *const later_scenes[] = {&patterns_scene, &walkers_scene, &crowd_scene,
                                                   &camera_scene, &clips_scene};

const sample_scene *sample_scene_at(int32_t rules, size_t index) {
    if (index < KW_COUNT(scenes_of_release_1)) {
        return scenes_of_release_1[index];
    }
    const size_t later = index - KW_COUNT(scenes_of_release_1);
    return rules > 1 && later < KW_COUNT(later_scenes) ? later_scenes[later] : NULL;
}
