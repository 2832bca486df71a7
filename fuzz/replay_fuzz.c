// Reads any bytes as a replay of the test scene, with their checksums put right, and plays a little
// of it. Seed it with tests/time/samples/*.kwr.
#include "time/reseal.h"
#include "time/scene.h"

enum { FRAMES = 4 };

static void check_round_trip(const kw_replay *replay) {
    kw_buffer written = {0};
    KW_ASSERT(kw_replay_write(replay, NULL, &written), "out of memory");
    kw_replay *again = kw_replay_read(written.data, written.size, NULL, NULL);
    KW_ASSERT(again &&
                  kw_replay_get_info(again).last_frame == kw_replay_get_info(replay).last_frame,
              "what was read cannot be written back");
    kw_replay_destroy(again);
    kw_buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static kw_world *world;
    if (!world) {
        world = scene_create(SCENE_VERSION, NULL);
    }
    kw_buffer bytes = {0};
    kw_buffer_append(&bytes, data, size);
    reseal_replay(bytes.data, bytes.size);
    kw_replay *replay = kw_replay_read(bytes.data, bytes.size, NULL, NULL);
    if (replay) {
        check_round_trip(replay);
    }
    if (replay && kw_replay_start(replay, world, NULL)) {
        kw_replay_seek(replay, world, kw_frame(world) + FRAMES, NULL);
        kw_replay_seek(replay, world, 0, NULL);
    }
    kw_replay_destroy(replay);
    kw_buffer_free(&bytes);
    return 0;
}
