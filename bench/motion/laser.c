// Turning lasers that reach into rocks, and learn where they first touch one.
#include "cases.h"

#include <kowaza/collide.h>

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720, TILE = 16, LENGTH = 600, MOST_LASERS = 200 };
enum { FRAMES_PER_ROUND = 200, ROUNDS = 11, QUICK_COUNT = 10 };
enum { ROCKS, LASER }; // kinds
enum { SOLID = 1 };    // groups

// So that every round is one whole turn.
#define TURN_SPEED (KW_TAU / FRAMES_PER_ROUND)

typedef struct laser {
    kw_vec2 pos;
    float angle;
    bool is_hit;
    kw_vec2 point;
} laser;

typedef struct laser_peer {
    uint8_t cells[WIDTH * HEIGHT]; // pixels or tiles; 1 for solid
    int32_t columns, rows;
    float cell_size, radius;
    laser lasers[MOST_LASERS];
    int32_t count;
} laser_peer;

KW_STATE(laser_state, {
    int32_t is_hit;
    kw_vec2 point;
});

// Goes along the laser's longer axis a cell at a time, and across its width at each. `u` is that
// axis and `v` the other; everything is in cells.
static inline bool walk_cells(const laser_peer *peer, kw_vec2 from, kw_vec2 direction,
                              bool is_steep, kw_vec2 *found) {
    const int32_t size_u = is_steep ? peer->rows : peer->columns;
    const int32_t size_v = is_steep ? peer->columns : peer->rows;
    const int32_t stride_u = is_steep ? peer->columns : 1;
    const int32_t stride_v = is_steep ? 1 : peer->columns;
    const float slope = direction.y / direction.x;
    const float reach = peer->radius / peer->cell_size / fabsf(direction.x) + fabsf(slope) / 2;
    const float end = from.x + direction.x * (LENGTH + peer->radius) / peer->cell_size;
    const int32_t step = direction.x > 0 ? 1 : -1;
    const int32_t stop = (int32_t)kw_clamp(end, 0, (float)size_u - 1) + step;
    for (int32_t u = (int32_t)from.x; u != stop; u += step) {
        const float middle = from.y + slope * ((float)u + 0.5F - from.x);
        const int32_t first = (int32_t)kw_max(middle - reach, 0);
        const int32_t past = (int32_t)kw_min(middle + reach + 1, (float)size_v);
        if (first >= past) {
            return false;
        }
        for (int32_t v = first; v < past; v++) {
            if (peer->cells[u * stride_u + v * stride_v]) {
                *found = is_steep ? kw_vec((float)v, (float)u) : kw_vec((float)u, (float)v);
                return true;
            }
        }
    }
    return false;
}

static void step_peer(laser_peer *peer) {
    for (laser *it = peer->lasers; it < peer->lasers + peer->count; it++) {
        it->angle = kw_angle_wrap(it->angle + TURN_SPEED);
        const kw_vec2 way = {cosf(it->angle), sinf(it->angle)};
        const kw_vec2 from = kw_vec_scale(it->pos, 1 / peer->cell_size);
        kw_vec2 cell = {0, 0};
        it->is_hit = fabsf(way.y) > fabsf(way.x) ? walk_cells(peer, kw_vec(from.y, from.x),
                                                              kw_vec(way.y, way.x), true, &cell)
                                                 : walk_cells(peer, from, way, false, &cell);
        it->point = kw_vec_scale(kw_vec(cell.x + 0.5F, cell.y + 0.5F), peer->cell_size);
    }
}

static void turn_laser(kw_world *world, kw_task *task) {
    (void)world;
    task->angle = kw_angle_wrap(task->angle + TURN_SPEED);
    ((laser_state *)kw_task_state(task))->is_hit = false;
}

static void hit_rock(kw_world *world, kw_task *task, const kw_contact *contact) {
    (void)world;
    *(laser_state *)kw_task_state(task) = (laser_state){true, contact->point};
}

static void run_ours(void *context) {
    for (int32_t i = 0; i < FRAMES_PER_ROUND; i++) {
        kw_world_step(context, NULL);
    }
}

static void run_peer(void *context) {
    for (int32_t i = 0; i < FRAMES_PER_ROUND; i++) {
        step_peer(context);
    }
}

// Round rocks cover a sixth of the view, and the lasers stand clear of them.
static void lay_out(laser_peer *peer, kw_mask *rocks) {
    const kw_shape clearing = kw_circle(2 * TILE);
    const kw_shape all_rocks = kw_mask_shape(rocks);
    kw_random random = {3};
    for (int64_t covered = 0; covered < WIDTH * HEIGHT / 6;) {
        const kw_shape rock = kw_circle(kw_random_float(&random, 15, 60));
        const float x = kw_random_float(&random, 0, WIDTH);
        covered += kw_mask_fill(rocks, &rock, kw_vec(x, kw_random_float(&random, 0, HEIGHT)));
    }
    const int32_t size = (int32_t)peer->cell_size;
    for (int32_t i = 0; i < peer->columns * peer->rows; i++) {
        peer->cells[i] = kw_mask_get(rocks, i % peer->columns * size + size / 2,
                                     i / peer->columns * size + size / 2);
    }
    for (laser *it = peer->lasers; it < peer->lasers + peer->count; it++) {
        do {
            it->pos.x = kw_random_float(&random, TILE, WIDTH - TILE);
            it->pos.y = kw_random_float(&random, TILE, HEIGHT - TILE);
        } while (kw_shape_overlaps(&clearing, it->pos, &all_rocks, kw_vec(0, 0)));
        it->angle = kw_random_float(&random, 0, KW_TAU);
    }
}

static bool start_world(kw_world *world, const laser_peer *like, const kw_mask *rocks, kw_id *ids,
                        kw_error *error) {
    const kw_tiles tiles = {.cells = like->cells,
                            .columns = like->columns,
                            .rows = like->rows,
                            .tile_size = {TILE, TILE}};
    const kw_vec2 from = {0, 0};
    const kw_vec2 to = {LENGTH, 0};
    kw_define(world, ROCKS,
              &(kw_kind_desc){.terrain = true,
                              .shape = like->cell_size > 1 ? kw_tiles_shape(&tiles)
                                                           : kw_mask_shape(rocks),
                              .group = SOLID});
    kw_define(world, LASER,
              &(kw_kind_desc){.shape = like->radius > 0 ? kw_capsule(from, to, like->radius)
                                                        : kw_segment(from, to),
                              .shape_turns = true,
                              .hits = SOLID,
                              .state_size = sizeof(laser_state),
                              .update = turn_laser,
                              .hit = hit_rock});
    if (!kw_world_start(world, 1, NULL, error)) {
        return false;
    }
    kw_spawn(world, ROCKS, NULL);
    for (int32_t i = 0; i < like->count; i++) {
        const laser *it = &like->lasers[i];
        ids[i] = kw_spawn(world, LASER, &(kw_spawn_desc){.pos = it->pos, .angle = it->angle});
    }
    return true;
}

// The peer's laser has no round tip, so a few that barely reach a rock differ.
static bool check(kw_world *world, laser_peer *peer, const kw_id *ids, kw_error *error) {
    const double least_agreement = 0.98;
    const float same_place = 2 * (peer->cell_size + peer->radius) + 4;
    int32_t agreed = 0;
    int32_t hits = 0;
    for (int32_t frame = 0; frame < FRAMES_PER_ROUND; frame++) {
        kw_world_step(world, NULL);
        step_peer(peer);
        for (int32_t i = 0; i < peer->count; i++) {
            const laser_state *ours = kw_task_state_const(kw_task_get_const(world, ids[i]));
            const laser *theirs = &peer->lasers[i];
            hits += theirs->is_hit;
            agreed += ours->is_hit == theirs->is_hit &&
                      (!theirs->is_hit || kw_vec_distance(ours->point, theirs->point) < same_place);
        }
    }
    const double agreement = (double)agreed / (FRAMES_PER_ROUND * peer->count);
    return (hits > 0 && agreement >= least_agreement) ||
           kw_error_set(error, KW_ERROR_MISMATCH, "only %.2f%% of lasers agree", 100 * agreement);
}

bool bench_laser(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const laser_scene *scene = parameters;
    laser_peer *peer = calloc(1, sizeof *peer);
    kw_mask *rocks = kw_mask_create_blank(NULL, WIDTH, HEIGHT, NULL);
    kw_world *world = kw_world_create(&(kw_world_desc){.width = WIDTH, .height = HEIGHT}, NULL);
    bool ok = peer && rocks && world;
    if (ok) {
        const int32_t cell_size = scene->ground == GROUND_TILES ? TILE : 1;
        peer->columns = WIDTH / cell_size;
        peer->rows = HEIGHT / cell_size;
        peer->cell_size = (float)cell_size;
        peer->radius = scene->radius;
        peer->count = quick ? QUICK_COUNT : scene->count;
        lay_out(peer, rocks);
        kw_id ids[MOST_LASERS];
        ok = start_world(world, peer, rocks, ids, error) && check(world, peer, ids, error);
    } else {
        kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    if (ok) {
        const bench_side sides[] = {{.run = run_ours, .context = world},
                                    {.run = run_peer, .context = peer}};
        double medians[KW_COUNT(sides)];
        bench_measure(sides, KW_COUNT(sides), quick ? 1 : ROUNDS, medians);
        result->peer = "plain C";
        result->ours_seconds = medians[0] / FRAMES_PER_ROUND;
        result->peer_seconds = medians[1] / FRAMES_PER_ROUND;
    }
    kw_world_destroy(world);
    kw_mask_destroy(rocks);
    free(peer);
    return ok;
}
