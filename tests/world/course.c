#include "course.h"

void course_extend(course *line, float across, float down) {
    assert_true(line->count < COURSE_POINTS);
    line->points[line->count] = kw_vec_add(line->points[line->count - 1], kw_vec(across, down));
    line->count++;
}

float course_height(const course *line, float x) {
    int32_t i = 1;
    while (i + 1 < line->count && line->points[i].x <= x) {
        i++;
    }
    const kw_vec2 from = line->points[i - 1];
    const kw_vec2 to = line->points[i];
    return kw_lerp(from.y, to.y, (x - from.x) / (to.x - from.x));
}

kw_shape walker_body(int32_t type) {
    const kw_vec2 bevelled[] = {{-3, 0}, {3, 0}, {6, -4}, {6, -16}, {-6, -16}, {-6, -4}};
    const kw_vec2 diamond[] = {{0, 0}, {6, -9}, {0, -18}, {-6, -9}};
    const kw_shape bodies[BODY_TYPES] = {kw_shape_offset(kw_rectangle(12, 16), kw_vec(0, -8)),
                                         kw_shape_offset(kw_circle(8), kw_vec(0, -8)),
                                         kw_capsule(kw_vec(0, -4), kw_vec(0, -16), 4),
                                         kw_polygon(bevelled, KW_COUNT(bevelled)),
                                         kw_polygon(diamond, KW_COUNT(diamond)),
                                         kw_point()};
    return bodies[type];
}

static int32_t cut_into_parts(const course *line, kw_compound_part *parts) {
    int32_t count = 0;
    for (int32_t i = 1; i < line->count; i++) {
        const kw_vec2 from = line->points[i - 1];
        const kw_vec2 to = line->points[i];
        const kw_vec2 corners[] = {from, to, {to.x, COURSE_DEPTH}, {from.x, COURSE_DEPTH}};
        if (to.x > from.x) {
            parts[count++] = (kw_compound_part){.shape = kw_polygon(corners, KW_COUNT(corners))};
        }
    }
    return count;
}

static kw_mask *paint(const course *line) {
    // A slope of 45 degrees runs through the pixels' middles, where rounding would make it ragged.
    const float off_the_tie = 0.001F;
    const int32_t width = kw_floor(line->points[line->count - 1].x);
    kw_mask *mask = kw_mask_create_blank(NULL, width, COURSE_DEPTH, NULL);
    for (int32_t x = 0; x < width; x++) {
        const int32_t top = kw_round(course_height(line, (float)x + 0.5F) + off_the_tie);
        for (int32_t y = top; y < COURSE_DEPTH; y++) {
            kw_mask_set(mask, x, y, true);
        }
    }
    return mask;
}

kw_world *course_world(const course *line, material made_of, kw_kind_desc walker) {
    kw_compound_part parts[COURSE_POINTS];
    const int32_t count = cut_into_parts(line, parts);
    kw_compound *compound = kw_compound_create(NULL, parts, count, NULL);
    kw_mask *mask = made_of == OF_MASK ? paint(line) : NULL;
    const kw_shape grounds[MATERIALS] = {kw_point(), kw_compound_shape(compound),
                                         kw_mask_shape(mask)};
    const kw_shape lift = kw_rectangle(LIFT_WIDTH, LIFT_HEIGHT);
    kw_world *world = make_world(&(kw_world_desc){.task_capacity = 2 * COURSE_POINTS});
    walker.motion = KW_MOTION_WALKING;
    walker.solids = SOLIDS;
    kw_define(world, WALKER, &walker);
    kw_define(
        world, GROUND,
        &(kw_kind_desc){.shape = grounds[made_of], .group = SOLIDS, .terrain = made_of == OF_MASK});
    kw_define(world, PLATFORM, &(kw_kind_desc){.shape = lift, .group = SOLIDS, .one_way = true});
    kw_define(world, LIFT, &(kw_kind_desc){.shape = lift, .group = SOLIDS});
    start_world(world);
    for (int32_t i = 0; i < (made_of == OF_TASKS ? count : 1); i++) {
        kw_task *ground = spawn_at(world, GROUND, kw_vec(0, 0), kw_vec(0, 0));
        kw_task_set_shape(world, ground, made_of == OF_TASKS ? &parts[i].shape : NULL);
    }
    kw_mask_destroy(mask);
    kw_compound_destroy(compound);
    return world;
}

kw_task *land_walker(kw_world *world, kw_vec2 pos) {
    kw_task *walker = spawn_at(world, WALKER, pos, kw_vec(0, 0));
    for (int32_t frame = 0; !stands(walker); frame++) {
        assert_true(frame < 200);
        walk(world, walker, 0);
    }
    return walker;
}

void walk(kw_world *world, kw_task *walker, float speed) {
    walker->vel = kw_vec(speed, walker->vel.y + GRAVITY);
    step(world, 1);
}
