// Opens any bytes as a BulletML file. What opens must run, and repeat itself from a snapshot.
// Seed it with tests/bulletml/patterns.
#include <kowaza/bulletml.h>
#include <kowaza/snapshot.h>
#include <kowaza/utf8.h>
#include <kowaza/world.h>

#include <string.h>

enum { EMITTER, BULLET };
enum { FRAMES = 24, CHECK_PERIOD = 8, TASKS = 4, BULLETS = 64, SCRIPTS = 32 };

static void run(kw_world *world) {
    const kw_id emitter = kw_spawn(world, EMITTER, &(kw_spawn_desc){.pos = {100, 100}});
    kw_bulletml_start(world, kw_task_get(world, emitter), 0,
                      &(kw_bulletml_start_desc){.rank = 0.5});
    for (int32_t frame = 1; frame <= FRAMES && kw_bulletml_get_stats(world).stopped == 0; frame++) {
        kw_error error;
        if (frame % CHECK_PERIOD == 0) {
            KW_ASSERT(kw_world_step_checked(world, NULL, &error), error.message);
        } else {
            kw_world_step(world, NULL);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    kw_error error;
    const kw_world_desc desc = {
        .task_capacity = TASKS, .looks_capacity = TASKS, .bulletml_capacity = SCRIPTS};
    kw_world *world = kw_world_create(&desc, &error);
    KW_ASSERT(world, error.message);
    kw_define(world, EMITTER, &(kw_kind_desc){.name = "emitter"});
    kw_define(world, BULLET, &(kw_kind_desc){.swarm = true, .capacity = BULLETS});
    kw_define_bulletml(world, 0,
                       &(kw_bulletml_desc){.file = "fuzz.xml",
                                           .bytes = size > 0 ? (const void *)bytes : "",
                                           .size = size,
                                           .kind = BULLET});
    if (kw_world_start(world, 1, NULL, &error)) {
        run(world);
    } else {
        KW_ASSERT(strstr(error.message, "fuzz.xml:") && !strchr(error.message, '\n') &&
                      kw_utf8_is_valid(error.message, strlen(error.message)),
                  "an error must be one line of UTF-8 that names the file");
    }
    kw_world_destroy(world);
    return 0;
}
