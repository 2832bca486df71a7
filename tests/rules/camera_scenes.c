// The camera follows a runner and zooms. Its view decides where bullets bounce and are culled.
#include "scenes.h"

#include <kowaza/camera.h>

enum { RUNNER, ORB, DUST };
enum { BOUNCE = 1 };
enum { SHOT_PERIOD = 6, CUT_FRAME = 90, PLAIN_ZOOM_FRAME = 150 };

static void runner_update(kw_world *world, kw_task *runner) {
    runner->vel = kw_polar(5, (float)runner->age * 0.03F);
    if (runner->age % SHOT_PERIOD == 0) {
        kw_emit_desc ring = {.pos = runner->pos, .count = 5, .ring = true, .speed = 7};
        kw_emit(world, DUST, &ring);
        ring.then = BOUNCE;
        kw_emit(world, ORB, &ring);
    }
}

static void runner_late(kw_world *world, kw_task *runner) {
    const float swell = kw_sin((float)runner->age * 0.05F);
    kw_set_camera_zoom(world, runner->age < PLAIN_ZOOM_FRAME ? 1.5F + swell : 1);
    kw_camera_follow(world, runner->pos,
                     &(kw_camera_desc){.dead_zone = {40, 24},
                                       .lag = 0.8F,
                                       .bounds = {0, 0, 520, 400},
                                       .cut = runner->age == CUT_FRAME});
    const kw_rect view = kw_camera(world);
    note_point(world, kw_vec(view.x, view.y));
    note_point(world, kw_vec(view.w, view.h));
}

static void define_camera(kw_world *world) {
    kw_define(world, RUNNER, &(kw_kind_desc){.update = runner_update, .late = runner_late});
    kw_define(world, ORB, &(kw_kind_desc){.swarm = true, .capacity = 256});
    kw_define(world, DUST, &(kw_kind_desc){.swarm = true, .capacity = 256, .parallax = 0.25F});
    kw_define_timeline(
        world, BOUNCE,
        (kw_timeline_step[]){{.at_edge = true, .bounce = true}, {.at_edge = true, .wrap = true}},
        2);
}

static void start_camera(kw_world *world) {
    kw_spawn(world, RUNNER, &(kw_spawn_desc){.pos = {260, 40}});
}

const sample_scene camera_scene = {"camera", 170, 64, define_camera, start_camera};
