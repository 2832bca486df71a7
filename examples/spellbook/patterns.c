// Classic patterns. docs/patterns.md quotes each of them, and a test keeps the two alike.
#include "spellbook.h"

KW_SCRIPT(aimed_fans, { int32_t ways; }) {
    KW_BEGIN(my);
    for (;;) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = task->pos,
                                .angle = kw_aim(world, task->pos, PLAYER),
                                .count = my->ways,
                                .spread = 1.6f,
                                .rows = 4,
                                .speed = 1,
                                .speed_step = 0.2f});
        KW_WAIT(my, 45);
    }
    KW_END(my);
}

KW_SCRIPT(spiral, {
    int32_t arms;
    float turn;
    int32_t color;
    float angle;
}) {
    KW_BEGIN(my);
    for (;; my->angle += my->turn) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = task->pos,
                                .angle = my->angle,
                                .count = my->arms,
                                .ring = true,
                                .speed = 1.4f,
                                .frame = my->color});
        KW_WAIT(my, 4);
    }
    KW_END(my);
}

KW_SCRIPT(lattice, { int32_t arms; }) {
    KW_BEGIN(my);
    KW_FORK(my, spiral, .arms = my->arms, .turn = -0.09f, .color = BLUE);
    KW_CALL(my, spiral, .arms = my->arms, .turn = 0.09f, .color = RED);
    KW_END(my);
}

KW_SCRIPT(flower, { float curl; }) {
    KW_BEGIN(my);
    for (;; my->curl = -my->curl) {
        kw_emit(world, NEEDLE,
                &(kw_emit_desc){.pos = task->pos,
                                .count = 14,
                                .ring = true,
                                .speed = 1.5f,
                                .steering = {.turn = my->curl},
                                .lifetime = 200});
        KW_WAIT(my, 4);
    }
    KW_END(my);
}

KW_SCRIPT(fountain, { float gravity; }) {
    KW_BEGIN(my);
    for (;;) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = task->pos,
                                .count = 2,
                                .angle = -KW_PI / 2,
                                .angle_jitter = 0.6f,
                                .speed = 2,
                                .speed_jitter = 0.4f,
                                .steering = {.accel = {0, my->gravity}},
                                .frame = GREEN});
        KW_WAIT(my, 1);
    }
    KW_END(my);
}

KW_SCRIPT(hounds, { float turn_rate; }) {
    KW_BEGIN(my);
    for (;;) {
        kw_emit(world, NEEDLE,
                &(kw_emit_desc){.pos = task->pos,
                                .count = 4,
                                .angle = -KW_PI / 2,
                                .spread = 3,
                                .speed = 2,
                                .steering = {.follow = kw_nearest(world, task->pos, PLAYER),
                                             .homing = my->turn_rate},
                                .lifetime = 180});
        KW_WAIT(my, 6);
    }
    KW_END(my);
}

static const kw_timeline_step bloom[] = {
    {.after = 20, .speed = KW_TO(0), .over = 30, .ease = KW_EASE_OUT},
    {.after = 50, .aim = PLAYER, .speed = KW_TO(2.5), .become = KW_KIND(NEEDLE)},
};

KW_SCRIPT(rings, {
    int32_t count;
    float speed;
    int32_t then;
    int32_t gap;
    int32_t round;
}) {
    KW_BEGIN(my);
    for (;; my->round++) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = task->pos,
                                .angle = 0.4f * my->round,
                                .count = my->count,
                                .ring = true,
                                .speed = my->speed,
                                .then = my->then,
                                .frame = my->round % 4});
        KW_WAIT(my, my->gap);
    }
    KW_END(my);
}

static const kw_timeline_step ricochet[] = {
    {.at_edge = true, .open_edges = KW_EDGE_BOTTOM, .bounce = true, .times = 2},
};

static const kw_timeline_step firework[] = {
    {.speed = KW_TO(0), .over = 60},
    {.after = 60,
     .emit = KW_KIND(NEEDLE),
     .emitted = {.count = 16, .ring = true, .speed = 0.9f, .lifetime = 50},
     .vanish = true},
};

static const kw_timeline_step undertow[] = {
    {.speed = KW_TO(-2), .over = 120},
    {.after = 60, .angle = KW_BY(0.9), .over = 60},
};

KW_SCRIPT(strafing_run, {
    float side;
    kw_script_id guns;
}) {
    KW_BEGIN(my);
    for (;; my->side = -my->side) {
        my->guns = KW_FORK(my, rings, .count = 12, .speed = 1, .gap = 8);
        KW_CALL(my, kw_move_to, .pos = {160 + my->side, 60}, .frames = 70, .ease = KW_EASE_IN_OUT);
        kw_script_cancel(world, my->guns);
        KW_WAIT(my, 30);
    }
    KW_END(my);
}

// Ends a pattern when its time is up, or when the player asks for the next.
static bool turns_page(kw_world *world, kw_task *boss, int32_t *frames_left) {
    const bool is_asked = kw_pressed(world, 0, KW_A) && *frames_left < PAGE_FRAMES;
    if ((*frames_left)-- > 0 && !is_asked) {
        return false;
    }
    kw_clear(world, kw_in_groups(BULLETS));
    kw_task_teleport(world, boss, kw_vec(160, 100));
    *frames_left = PAGE_FRAMES;
    return true;
}

#define SHOW(...) KW_CALL_UNTIL(my, turns_page(world, task, &my->frames_left), __VA_ARGS__)

KW_SCRIPT_BODY(spellbook) {
    KW_BEGIN(my);
    for (my->frames_left = PAGE_FRAMES;;) {
        SHOW(aimed_fans, .ways = 7);
        SHOW(spiral, .arms = 3, .turn = 0.21f, .color = YELLOW);
        SHOW(lattice, .arms = 5);
        SHOW(flower, .curl = 0.016f);
        SHOW(fountain, .gravity = 0.03f);
        SHOW(hounds, .turn_rate = 0.045f);
        SHOW(rings, .count = 28, .speed = 2.4f, .gap = 40, .then = BLOOM);
        SHOW(rings, .count = 40, .speed = 1.6f, .gap = 70, .then = RICOCHET);
        SHOW(rings, .count = 5, .speed = 2.8f, .gap = 30, .then = FIREWORK);
        SHOW(rings, .count = 24, .speed = 2.6f, .gap = 20, .then = UNDERTOW);
        SHOW(strafing_run, .side = 110);
    }
    KW_END(my);
}

void patterns_define(kw_world *world) {
    kw_define_timeline(world, BLOOM, bloom, KW_COUNT(bloom));
    kw_define_timeline(world, RICOCHET, ricochet, KW_COUNT(ricochet));
    kw_define_timeline(world, FIREWORK, firework, KW_COUNT(firework));
    kw_define_timeline(world, UNDERTOW, undertow, KW_COUNT(undertow));
    KW_DEFINE_SCRIPT(world, spiral);
    KW_DEFINE_SCRIPT(world, rings);
}
