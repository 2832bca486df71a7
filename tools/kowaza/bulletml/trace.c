// kowaza bulletml trace: runs a pattern in a world, as a game would, and prints its shots.
#include "commands.h"

#include <kowaza/world.h>

enum { EMITTER, SHIP, BULLET }; // kinds
enum { PLAYER = 1 };            // groups
enum { PATTERN, SEED = 1 };
enum { USUAL_FRAMES = 600, MOST_FRAMES = 1000000, MOST_LINES = 20000 };

// Even if every line is a bullet with a script, there is room for the top actions too.
enum { CAPACITY = MOST_LINES + 1000 };

static void print_shot(kw_world *world, const kw_bulletml_shot *shot) {
    int32_t *lines = kw_world_user(world);
    if (*lines < MOST_LINES) {
        ++*lines;
        printf("%u %.4f %.4f %.4f %.4f\n", (unsigned)kw_frame(world), shot->pos.x, shot->pos.y,
               shot->direction, shot->speed);
    }
}

static bool run_pattern(const kw_bulletml_desc *pattern, double rank, int32_t frames,
                        kw_error *error) {
    int32_t lines = 0;
    kw_world *world =
        kw_world_create(&(kw_world_desc){.user = &lines, .bulletml_capacity = CAPACITY}, error);
    if (!world) {
        return false;
    }
    kw_define(world, EMITTER, &(kw_kind_desc){.name = "emitter"});
    kw_define(world, SHIP, &(kw_kind_desc){.name = "ship", .group = PLAYER});
    kw_define(
        world, BULLET,
        &(kw_kind_desc){
            .name = "bullet", .swarm = true, .capacity = CAPACITY, .cull_margin = KW_NO_CULL});
    kw_define_bulletml(world, PATTERN, pattern);
    bool ok = kw_world_start(world, SEED, NULL, error);
    if (ok) {
        kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {SHIP_X, SHIP_Y}});
        const kw_id emitter =
            kw_spawn(world, EMITTER, &(kw_spawn_desc){.pos = {EMITTER_X, EMITTER_Y}});
        kw_bulletml_start(world, kw_task_get(world, emitter), PATTERN,
                          &(kw_bulletml_start_desc){.rank = rank});
    }
    for (int32_t frame = 0; ok && frame < frames && lines < MOST_LINES; frame++) {
        kw_world_step(world, NULL);
        const kw_bulletml_stats stats = kw_bulletml_get_stats(world);
        ok = stats.stopped == 0 || kw_error_set(error, stats.first_stop.code, "%s, in frame %d",
                                                stats.first_stop.message, (int)frame);
    }
    kw_world_destroy(world);
    return ok;
}

cli_status bulletml_trace(const cli_args *args, kw_error *error) {
    int32_t frames = USUAL_FRAMES;
    double rank = 0;
    double fixed_rand = 0;
    if (!cli_integer(args, "--frames", 0, MOST_FRAMES, &frames, error) ||
        !bulletml_rank(args, &rank, error) ||
        !bulletml_number(args, "--rand", 1, &fixed_rand, error)) {
        return CLI_BAD_USAGE;
    }
    kw_bulletml_desc pattern = {.kind = BULLET,
                                .target = PLAYER,
                                .fired = print_shot,
                                .fixed_rand = cli_value(args, "--rand") ? &fixed_rand : NULL};
    kw_buffer bytes = {0};
    const bool ok = bulletml_read(args->operands[0], &bytes, &pattern, error) &&
                    run_pattern(&pattern, rank, frames, error);
    kw_buffer_free(&bytes);
    return ok ? CLI_OK : CLI_FAILED;
}
