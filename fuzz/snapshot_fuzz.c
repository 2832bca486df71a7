// Restores any bytes into a test scene, with their checksum put right, and plays on from there.
// Seed it with the snapshots in tests/time/samples and tests/rules/samples. Those of rules 2 have
// scripts, timelines, values, walkers, crowds, zoom and clips.
#include "rules/scenes.h"
#include "time/reseal.h"
#include "time/scene.h"

enum { FRAMES = 3, MOST_SCENES = 64 };

static kw_world *samples[MOST_SCENES];
static size_t sample_count;

static void create_samples(void) {
    for (const sample_scene *scene; (scene = sample_scene_at(KW_NEWEST_RULES, sample_count));) {
        KW_ASSERT(sample_count < MOST_SCENES, "raise MOST_SCENES");
        kw_world *world = sample_scene_create(scene);
        KW_ASSERT(world && kw_world_start(world, 1, NULL, NULL), "a scene does not start");
        samples[sample_count++] = world;
    }
}

// The fingerprint follows the header, the rules unless it is format 1, and the game's version.
// 0 if the bytes end before it.
static uint64_t fingerprint_in(const uint8_t *data, size_t size) {
    if (size < KWI_SNAPSHOT_HEADER_SIZE) {
        return 0;
    }
    const bool has_rules = kwi_load_u32(data + KWI_SNAPSHOT_VERSION_AT) != KWI_FORMAT_1;
    const size_t at = KWI_SNAPSHOT_HEADER_SIZE + (has_rules ? 2 : 1) * sizeof(uint32_t);
    return size >= at + sizeof(uint64_t) ? kwi_load_u64(data + at) : 0;
}

// The sample scene whose fingerprint the bytes hold, or else the golden scene.
static kw_world *world_for(const uint8_t *data, size_t size) {
    static kw_world *golden;
    if (!golden) {
        golden = scene_create(SCENE_VERSION, NULL);
        create_samples();
    }
    const uint64_t fingerprint = fingerprint_in(data, size);
    for (size_t i = 0; i < sample_count; i++) {
        for (size_t rules = 0; rules < KW_NEWEST_RULES; rules++) {
            if (samples[i]->fingerprints[rules] == fingerprint) {
                return samples[i];
            }
        }
    }
    return golden;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    kw_world *world = world_for(data, size);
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
