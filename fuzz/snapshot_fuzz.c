// Restores any bytes into the test scene, with their checksum put right, and plays on from there.
// Seed it with tests/time/samples/v1.snapshot.
#include "time/reseal.h"
#include "time/scene.h"

enum { FRAMES = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static kw_world *world;
    if (!world) {
        world = scene_create(SCENE_VERSION, NULL);
    }
    KW_ASSERT(kw_world_start(world, SCENE_SEED, NULL, NULL), "the scene does not start");
    const uint64_t before = kw_world_hash(world);
    kw_buffer bytes = {0};
    kw_buffer_append(&bytes, data, size);
    reseal_snapshot(bytes.data, bytes.size);
    if (kw_snapshot_restore(world, bytes.data, bytes.size, NULL)) {
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            KW_ASSERT(kw_world_step_checked(world, NULL, NULL),
                      "an accepted state is not repeatable");
        }
    } else {
        KW_ASSERT(kw_world_hash(world) == before, "a refused snapshot changed the world");
    }
    kw_buffer_free(&bytes);
    return 0;
}
