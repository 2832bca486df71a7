// Times the sliders' scene, and checks the world against the peer.
#include "sliders.h"

#include <stdio.h>
#include <stdlib.h>

enum { QUICK_COUNT = 128, CHECKED_FRAMES = 200, FRAMES_PER_ROUND = HOP_PERIOD, ROUNDS = 11 };

typedef struct contest {
    level ground;
    sliders_peer peer;
    kw_world *world;
    kw_id *ids;
} contest;

static void run_ours(void *context) {
    for (int32_t i = 0; i < FRAMES_PER_ROUND; i++) {
        kw_world_step(context, NULL);
    }
}

static void run_peer(void *context) {
    for (int32_t i = 0; i < FRAMES_PER_ROUND; i++) {
        sliders_peer_step(context);
    }
}

// One of the world's bodies, in the level's own space.
static body body_of_ours(const contest *both, int32_t index) {
    body it = sliders_world_body(both->world, both->ids[index]);
    it.pos.x -= both->peer.scene->moves ? level_scroll(both->peer.frame) : 0;
    return it;
}

static bool is_in_wall(const level *ground, kw_vec2 pos) {
    const int32_t column = kw_floor(pos.x / TILE);
    const int32_t row = kw_floor(pos.y / TILE);
    return column < 0 || column >= ground->columns || row < 0 || row >= LEVEL_ROWS ||
           ground->cells[row * ground->columns + column] != 0;
}

// A move across and then down passes a corner differently from one straight sweep, and a body then
// goes its own way for good. So each frame starts both sides from the world's state, and nearly
// every body must end it in the same place. The peer knows no round body to compare.
static bool check(contest *both, kw_error *error) {
    const float same_place = 0.02F;
    const double least_agreement = 0.99;
    sliders_peer *peer = &both->peer;
    int64_t agreed = 0;
    for (int32_t frame = 0; frame < CHECKED_FRAMES; frame++) {
        kw_world_step(both->world, NULL);
        if (peer->scene->body == BODY_BOX) {
            sliders_peer_step(peer);
        }
        for (int32_t i = 0; i < peer->count; i++) {
            const body ours = body_of_ours(both, i);
            if (is_in_wall(&both->ground, ours.pos)) {
                return kw_error_set(error, KW_ERROR_MISMATCH, "body %d is in a wall on frame %d",
                                    (int)i, (int)frame);
            }
            agreed += kw_vec_distance(ours.pos, peer->bodies[i].pos) < same_place;
            peer->bodies[i] = ours;
        }
    }
    const double agreement = (double)agreed / ((double)CHECKED_FRAMES * peer->count);
    return peer->scene->body != BODY_BOX || agreement >= least_agreement ||
           kw_error_set(error, KW_ERROR_MISMATCH, "only %.2f%% of moves agree", 100 * agreement);
}

static bool set_up(contest *both, const sliders_scene *scene, int32_t count, kw_error *error) {
    both->peer =
        (sliders_peer){scene, &both->ground, calloc((size_t)count, sizeof(body)), count, 0};
    both->ids = calloc((size_t)count, sizeof(kw_id));
    if (!level_create(&both->ground, count) || !both->peer.bodies || !both->ids) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    kw_random random = {2};
    for (int32_t i = 0; i < count; i++) {
        body *it = &both->peer.bodies[i];
        *it = level_place_body(&both->ground, &random);
        if (scene->motion == KW_MOTION_BOUNCING) {
            it->vel = kw_polar(2 * it->pace, kw_random_float(&random, 0, KW_TAU));
        }
    }
    both->world = sliders_world_create(&both->peer, both->ids, error);
    return both->world != NULL;
}

bool bench_sliders(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const sliders_scene *scene = parameters;
    const int32_t count = quick ? QUICK_COUNT : scene->count;
    contest both = {.world = NULL};
    const bool ok = set_up(&both, scene, count, error) && check(&both, error);
    if (ok) {
        const bool has_peer = scene->body == BODY_BOX;
        const bench_side sides[] = {{.run = run_ours, .context = both.world},
                                    {.run = run_peer, .context = &both.peer}};
        double medians[KW_COUNT(sides)] = {0};
        bench_measure(sides, has_peer ? 2 : 1, quick ? 1 : ROUNDS, medians);
        result->peer = has_peer ? "plain C" : NULL;
        result->ours_seconds = medians[0] / FRAMES_PER_ROUND;
        result->peer_seconds = medians[1] / FRAMES_PER_ROUND;
        snprintf(result->note, sizeof result->note, "%.0f ns a body",
                 1e9 * result->ours_seconds / count);
    }
    kw_world_destroy(both.world);
    level_destroy(&both.ground);
    free(both.peer.bodies);
    free(both.ids);
    return ok;
}
