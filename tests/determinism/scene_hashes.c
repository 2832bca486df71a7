// Prints the hash on which each sample scene ends under the newest rules. Until those rules are
// released they have no recordings, so scripts/determinism.sh compares this between platforms.
#include "../rules/scenes.h"

#include <kowaza/snapshot.h>

#include <stdio.h>

static bool print_hash(const sample_scene *scene) {
    kw_world *world = sample_scene_create(scene);
    const bool started = world && kw_world_start(world, 1, NULL, NULL);
    while (started && kw_frame(world) < scene->last_frame) {
        kw_world_step(world, NULL);
    }
    if (started) {
        printf("%s: %016llx\n", scene->name, (unsigned long long)kw_world_hash(world));
    }
    kw_world_destroy(world);
    return started;
}

int main(void) {
    bool ok = true;
    for (size_t i = 0; ok && sample_scene_at(KW_NEWEST_RULES, i); i++) {
        ok = print_hash(sample_scene_at(KW_NEWEST_RULES, i));
    }
    return !ok;
}
