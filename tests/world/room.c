#include "room.h"

enum { MOVER = ROOM_SOLIDS }; // the kinds before it are the solids
enum { SOLID = 1, MOVER_REACH = 8, SOLID_REACH = 30 };

static float number(kw_random *random, float low, float high, bool whole) {
    return whole ? (float)kw_random_int(random, (int32_t)low, (int32_t)high)
                 : kw_random_float(random, low, high);
}

kw_vec2 room_random_vec(kw_random *random, float reach, bool whole) {
    const float x = number(random, -reach, reach, whole);
    return kw_vec(x, number(random, -reach, reach, whole));
}

static kw_shape random_convex(kw_random *random, kw_shape_type type, float reach, bool whole) {
    kw_vec2 points[5];
    for (size_t i = 0; i < KW_COUNT(points); i++) {
        points[i] = room_random_vec(random, reach, whole);
    }
    const float width = 2 * number(random, 1, reach, whole);
    const float height = 2 * number(random, 1, reach, whole);
    switch (type) {
    case KW_SHAPE_RECT:
        return kw_rectangle(width, height);
    case KW_SHAPE_CIRCLE:
        return kw_circle(width / 2);
    case KW_SHAPE_SEGMENT:
        return kw_segment(points[0], points[1]);
    case KW_SHAPE_CAPSULE:
        return kw_capsule(points[0], points[1], height / 4);
    case KW_SHAPE_BOX:
        return kw_box(width, height, kw_random_float(random, 0, KW_TAU));
    case KW_SHAPE_POLYGON:
        return kw_polygon(points, KW_COUNT(points));
    default:
        return kw_point();
    }
}

static room_thing random_thing(kw_random *random, kw_shape_type type, float reach, bool whole) {
    room_thing thing = {.shape = random_convex(random, type, reach, whole)};
    thing.shape.type = type;
    thing.tile_size = number(random, 2, reach / 3, whole);
    thing.pos = room_random_vec(random, ROOM_HALF, whole);
    for (int32_t i = 0; i < ROOM_GRID * ROOM_GRID; i++) {
        thing.cells[i / ROOM_GRID][i % ROOM_GRID] = kw_random_int(random, 0, 2) > 0;
    }
    for (int32_t i = 0; i < ROOM_PATH_POINTS; i++) {
        thing.path[i] = room_random_vec(random, reach, whole);
    }
    return thing;
}

// A mask or tiles is centred on its position, so reflecting its cells reflects the shape.
static void define(kw_world *world, int32_t kind, const room_thing *thing, kw_kind_desc desc) {
    const float side = thing->tile_size;
    const kw_tiles tiles = {
        (const uint8_t *)thing->cells, ROOM_GRID, ROOM_GRID, {side, side}, NULL};
    kw_mask *mask = kw_mask_create_blank(NULL, ROOM_GRID, ROOM_GRID, NULL);
    for (int32_t i = 0; i < ROOM_GRID * ROOM_GRID; i++) {
        kw_mask_set(mask, i % ROOM_GRID, i / ROOM_GRID, tiles.cells[i]);
    }
    desc.shape = thing->shape;
    if (thing->shape.type == KW_SHAPE_MASK) {
        desc.shape = kw_mask_shape_centered(mask);
    } else if (thing->shape.type == KW_SHAPE_TILES) {
        const float half = side * ROOM_GRID / 2;
        desc.shape = kw_shape_offset(kw_tiles_shape(&tiles), kw_vec(-half, -half));
    } else if (thing->shape.type == KW_SHAPE_PATH) {
        desc.shape = kw_path(thing->path, ROOM_PATH_POINTS, side / 2);
    }
    kw_define(world, kind, &desc);
    kw_mask_destroy(mask);
}

room_world room_open(const room *plan) {
    const kw_world_desc small = {.task_capacity = 16, .looks_capacity = 1, .touch_capacity = 64};
    room_world made = {.world = kw_world_create(&small, NULL)};
    for (int32_t i = 0; i < ROOM_SOLIDS; i++) {
        define(made.world, i, &plan->solids[i], (kw_kind_desc){.group = SOLID});
    }
    define(made.world, MOVER, &plan->mover,
           (kw_kind_desc){.motion = plan->motion, .solids = SOLID});
    start_world(made.world);
    for (int32_t i = 0; i < ROOM_SOLIDS; i++) {
        made.solids[i] = spawn_at(made.world, i, plan->solids[i].pos, plan->solids[i].vel);
    }
    made.mover = spawn_at(made.world, MOVER, plan->mover.pos, plan->mover.vel);
    return made;
}

float room_depth(const room_world *in) {
    const kw_shape mover = kw_task_shape(in->world, in->mover);
    float depth = -1;
    for (int32_t i = 0; i < ROOM_SOLIDS; i++) {
        const kw_shape solid = kw_task_shape(in->world, in->solids[i]);
        kw_hit hit;
        if (kw_shape_contact(&mover, in->mover->pos, &solid, in->solids[i]->pos, &hit)) {
            depth = kw_max(depth, hit.depth);
        }
    }
    return depth;
}

room room_make(kw_random *random, kw_motion motion, kw_shape_type mover, bool whole) {
    room made = {.motion = motion, .mover = random_thing(random, mover, MOVER_REACH, whole)};
    for (int32_t i = 0; i < ROOM_SOLIDS; i++) {
        const int32_t type = kw_random_int(random, KW_SHAPE_RECT, KW_SHAPE_PATH);
        made.solids[i] = random_thing(random, (kw_shape_type)type, SOLID_REACH, whole);
    }
    const room_world trial = room_open(&made);
    while (room_depth(&trial) >= 0) {
        trial.mover->pos = room_random_vec(random, ROOM_HALF, whole);
    }
    made.mover.pos = trial.mover->pos;
    kw_world_destroy(trial.world);
    return made;
}

kw_vec2 reflect_vec(kw_vec2 v, symmetry how) {
    return how == MIRROR ? kw_vec(-v.x, v.y) : kw_vec(-v.y, v.x);
}

static void reflect_all(kw_vec2 *points, int32_t count, symmetry how) {
    for (int32_t i = 0; i < count; i++) {
        points[i] = reflect_vec(points[i], how);
    }
}

static kw_shape reflect_convex(kw_shape shape, symmetry how) {
    if (shape.type == KW_SHAPE_RECT && how == QUARTER_TURN) {
        shape.as.rect.half = kw_vec(shape.as.rect.half.y, shape.as.rect.half.x);
    } else if (shape.type == KW_SHAPE_SEGMENT || shape.type == KW_SHAPE_CAPSULE) {
        shape.as.segment.from = reflect_vec(shape.as.segment.from, how);
        shape.as.segment.to = reflect_vec(shape.as.segment.to, how);
    } else if (shape.type == KW_SHAPE_BOX) {
        shape.as.box.axis = reflect_vec(shape.as.box.axis, how);
    } else if (shape.type == KW_SHAPE_POLYGON) {
        reflect_all(shape.as.polygon.points, shape.as.polygon.count, how);
    }
    return shape;
}

static room_thing reflect_thing(const room_thing *original, symmetry how) {
    room_thing thing = *original;
    thing.shape = reflect_convex(thing.shape, how);
    thing.pos = reflect_vec(thing.pos, how);
    thing.vel = reflect_vec(thing.vel, how);
    reflect_all(thing.path, ROOM_PATH_POINTS, how);
    for (int32_t y = 0; y < ROOM_GRID; y++) {
        for (int32_t x = 0; x < ROOM_GRID; x++) {
            thing.cells[y][ROOM_GRID - 1 - x] =
                how == MIRROR ? original->cells[y][x] : original->cells[x][y];
        }
    }
    return thing;
}

room room_reflect(const room *original, symmetry how) {
    room made = {.motion = original->motion, .mover = reflect_thing(&original->mover, how)};
    for (int32_t i = 0; i < ROOM_SOLIDS; i++) {
        made.solids[i] = reflect_thing(&original->solids[i], how);
    }
    return made;
}
