#include "chipmunk_peer.h"

#include <chipmunk/chipmunk.h>

#include <stdlib.h>

typedef struct ball {
    float x, y, radius;
    float lead_x, lead_y;
} ball;

struct chipmunk_peer {
    chipmunk_settings settings;
    cpSpatialIndex *index;
    ball *balls;
    kw_pair *pairs;
    size_t pair_count, pair_capacity;
};

static cpBB bounds_of(void *object) {
    const ball *own = object;
    return cpBBNewForCircle(cpv(own->x, own->y), own->radius);
}

static cpVect lead_of(void *object) {
    const ball *own = object;
    return cpv(own->lead_x, own->lead_y);
}

static cpCollisionID test_pair(void *first, void *second, cpCollisionID id, void *context) {
    const ball *a = first < second ? first : second;
    const ball *b = first < second ? second : first;
    const double dx = (double)a->x - b->x;
    const double dy = (double)a->y - b->y;
    const double reach = (double)a->radius + b->radius;
    chipmunk_peer *peer = context;
    if (peer->pair_count == peer->pair_capacity) {
        peer->pair_capacity = 2 * peer->pair_capacity + 1;
        peer->pairs = crowd_allocate(peer->pairs, peer->pair_capacity, sizeof(kw_pair));
    }
    peer->pairs[peer->pair_count] =
        (kw_pair){(uint32_t)(a - peer->balls), (uint32_t)(b - peer->balls)};
    peer->pair_count += dx * dx + dy * dy < reach * reach;
    return id;
}

void chipmunk_load(chipmunk_peer *peer, const crowd *circles) {
    // The tree stretches a box by a tenth of the velocity that it is given.
    const float lead = 10 * peer->settings.frames_ahead;
    for (uint32_t i = 0; i < circles->count; i++) {
        peer->balls[i] = (ball){circles->x[i], circles->y[i], circles->radius[i],
                                circles->vx[i] * lead, circles->vy[i] * lead};
    }
}

chipmunk_peer *chipmunk_create(const crowd *circles, chipmunk_settings settings) {
    chipmunk_peer *peer = crowd_allocate(NULL, 1, sizeof *peer);
    *peer = (chipmunk_peer){.settings = settings};
    peer->balls = crowd_allocate(NULL, circles->count, sizeof(ball));
    chipmunk_load(peer, circles);
    const bool is_tree = settings.cell_size == 0;
    if (is_tree) {
        peer->index = cpBBTreeNew(bounds_of, NULL);
        cpBBTreeSetVelocityFunc(peer->index, lead_of);
    } else {
        const int cells = (int)(circles->count * settings.cells_per_body);
        peer->index = cpSpaceHashNew(settings.cell_size, cells, bounds_of, NULL);
    }
    for (uint32_t i = 0; i < circles->count; i++) {
        cpSpatialIndexInsert(peer->index, &peer->balls[i], i);
    }
    if (is_tree) {
        cpBBTreeOptimize(peer->index);
    }
    return peer;
}

void chipmunk_destroy(chipmunk_peer *peer) {
    cpSpatialIndexFree(peer->index);
    free(peer->balls);
    free(peer->pairs);
    free(peer);
}

kw_pair_list chipmunk_find_pairs(chipmunk_peer *peer) {
    peer->pair_count = 0;
    cpSpatialIndexReindexQuery(peer->index, test_pair, peer);
    return (kw_pair_list){peer->pairs, peer->pair_count};
}
