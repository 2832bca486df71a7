// The processor's time to hand a frame of turned bullets to OpenGL, beside one SDL_RenderCopyExF
// for each.
//
// With no graphics card, Mesa would draw inside those calls. So both sides are timed with its
// driver that takes a frame and draws nothing, and their pictures are compared in another run.
// Mesa chooses its driver once, so each of the two runs is a process of its own.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUICK_COUNT = 2000, COLOR_TOLERANCE = 8 };

typedef struct workload {
    int32_t count;
    size_t rounds;
    void (*draw)(void *scene);
} workload;

// What a child process hands back.
typedef struct outcome {
    bench_result result;
    kw_error error;
} outcome;

// Corners that differ in their last bit move a few pixels, so one in a hundred may differ.
static bool compare_pictures(draw_scene *scene, const workload *work, outcome *out) {
    draw_scene_begin_ours(scene);
    work->draw(scene);
    draw_scene_begin_peer(scene);
    draw_scene_with_peer(scene);
    kw_pixels picture;
    if (!draw_scene_read(scene, &picture, &out->error)) {
        return false;
    }
    int32_t inked = 0;
    int32_t different = 0;
    for (int32_t i = 0; i < picture.width * picture.height; i++) {
        const kw_color ours = picture.data[i];
        const kw_color theirs = scene->peer_picture[i];
        inked += theirs.b > 0;
        different += abs(ours.r - theirs.r) + abs(ours.g - theirs.g) + abs(ours.b - theirs.b) >
                     COLOR_TOLERANCE;
    }
    const kw_draw_stats stats = kw_draw_get_stats(kw_app_draw(scene->app));
    snprintf(out->result.note, sizeof out->result.note, "%d sprites, %d draw call", stats.sprites,
             stats.draw_calls);
    return (inked > work->count && different < inked / 100) ||
           kw_error_set(&out->error, KW_ERROR_MISMATCH, "%d of %d drawn pixels differ", different,
                        inked);
}

static bool measure(draw_scene *scene, const workload *work, outcome *out) {
    const bench_side sides[] = {{work->draw, draw_scene_begin_ours, scene},
                                {draw_scene_with_peer, draw_scene_begin_peer, scene}};
    double medians[KW_COUNT(sides)];
    bench_measure(sides, KW_COUNT(sides), work->rounds, medians);
    out->result.ours_seconds = medians[0];
    out->result.peer_seconds = medians[1];
    return true;
}

static bool run_in_child(const workload *work, bool is_timed, outcome *out) {
    const pid_t child = fork();
    if (child == 0) {
        setenv("GALLIUM_NOOP", is_timed ? "1" : "0", 1);
        draw_scene scene;
        const bool ok = draw_scene_open(&scene, work->count, &out->error) &&
                        (is_timed ? measure : compare_pictures)(&scene, work, out);
        draw_scene_close(&scene);
        _exit(ok ? 0 : 1);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool run(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    workload work = *(const workload *)parameters;
    if (quick) {
        work.count = QUICK_COUNT;
        work.rounds = 1;
    }
    outcome *out =
        mmap(NULL, sizeof *out, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (out == MAP_FAILED) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    kw_error_set(&out->error, KW_ERROR_IO, "a child process failed");
    const bool ok = run_in_child(&work, false, out) && run_in_child(&work, true, out);
    *result = out->result;
    result->peer = "SDL_RenderCopyExF";
    *error = out->error;
    munmap(out, sizeof *out);
    return ok;
}

static const workload swarm = {100000, 41, draw_scene_as_swarm};
static const workload million = {1000000, 11, draw_scene_as_swarm};
static const workload calls = {100000, 41, draw_scene_as_sprites};

const bench_case draw_cases[] = {
    {.name = "draw/100k", .target = 15, .run = run, .parameters = &swarm},
    {.name = "draw/1m", .target = 12, .run = run, .parameters = &million},
    {.name = "draw/100k-calls", .target = 3, .run = run, .parameters = &calls},
    {0},
};
