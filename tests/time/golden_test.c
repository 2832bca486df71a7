// Play under each set of rules is unchanged. `make determinism` runs this with each compiler and on
// each platform, so this program needs nothing but the library.
#include "golden.h"
#include "scene.h"

#include <kowaza/snapshot.h>

#include <stdio.h>

// Prints the hash, and says whether it is the committed one.
static bool plays_as_committed(int32_t rules) {
    kw_error error = {KW_ERROR_MEMORY, "out of memory"};
    kw_world *world = scene_create_under(rules, SCENE_VERSION, NULL);
    if (!world || !kw_world_start(world, SCENE_SEED, &(scene_start){.difficulty = 2}, &error)) {
        printf("rules %d: %s\n", (int)rules, error.message);
        kw_world_destroy(world);
        return false;
    }
    scene_play_to(world, SCENE_LAST_FRAME);
    const unsigned long long hash = kw_world_hash(world);
    kw_world_destroy(world);
    if (hash != golden_hashes[rules]) {
        printf("Play under rules %d has changed. If no release has played by them, put this in "
               "tests/time/golden.h:\n#define GOLDEN_HASH_OF_RULES_%d UINT64_C(0x%016llX)\n",
               (int)rules, (int)rules, hash);
        return false;
    }
    printf("rules %d: %016llx\n", (int)rules, hash);
    return true;
}

int main(void) {
    bool ok = true;
    for (int32_t rules = 1; rules <= KW_NEWEST_RULES; rules++) {
        ok = plays_as_committed(rules) && ok;
    }
    return !ok;
}
