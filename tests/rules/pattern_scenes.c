// A scene of what release 1.1 brought to bullets and scripts.
#include "scenes.h"

enum { BOSS, HERO, ORB, NEEDLE, PUFF, ROOM };
enum { BLOOM = 1, RICOCHET };

static const kw_timeline_step bloom[] = {
    {.after = 4, .speed = KW_TO(-1), .over = 9, .ease = KW_EASE_IN_OUT_SINE},
    {.after = 12, .aim = HEROES, .angle = KW_BY(0.1), .speed = KW_TO(5), .over = 4},
    {.after = 2, .angle = KW_BY(0.3), .become = KW_KIND(NEEDLE)},
    {.after = 3, .steering = &(const kw_steering){.homing = 0.04F}, .follow = HEROES},
    {.at_edge = true,
     .emit = KW_KIND(NEEDLE),
     .emitted = {.count = 2, .angle = 3, .spread = 1, .speed = 6, .then = RICOCHET},
     .vanish = true},
};

static const kw_timeline_step ricochet[] = {
    {.at_edge = true, .open_edges = KW_EDGE_TOP, .bounce = true, .times = 2},
    {.after = 5, .angle = KW_TO(1), .over = 6, .ease = KW_EASE_OUT_BACK},
};

KW_SCRIPT(spiral, {
    float turn;
    uint32_t round;
}) {
    KW_BEGIN(my);
    for (;; my->round++) {
        kw_emit(world, ORB,
                &(kw_emit_desc){.pos = task->pos,
                                .count = 7,
                                .ring = true,
                                .angle = (float)my->round * my->turn,
                                .speed = 2,
                                .spin = 0.2F,
                                .then = BLOOM,
                                .value = my->round});
        KW_WAIT(my, 5);
    }
    KW_END(my);
}

KW_SCRIPT(spell, { float turn; }) {
    KW_BEGIN(my);
    KW_FORK(my, spiral, .turn = my->turn);
    KW_CALL(my, kw_move_to, .pos = {200, 60}, .frames = 50, .ease = KW_EASE_OUT);
    kw_convert_with(world, kw_of_kind(ORB), NEEDLE,
                    &(kw_convert_desc){.emit = &(kw_emit_desc){.angle = 1, .speed = 3},
                                       .relative = true,
                                       .keep_look = true,
                                       .keep_graze = true});
    KW_TWEEN(my, task->angle, .to = 3, .frames = 40, .ease = KW_EASE_IN_CUBIC);
    KW_END(my);
}

static void boss_update(kw_world *world, kw_task *boss) {
    KW_BEGIN(boss);
    KW_CALL_UNTIL(boss, boss->age == 80, spell, .turn = 0.3F);
    KW_CALL(boss, spell, .turn = -0.2F);
    KW_END(boss);
}

static void hero_hit(kw_world *world, kw_task *hero, const kw_contact *contact) {
    note_contact(world, hero, contact);
    note_number(world, (float)contact->value);
    if (!contact->sensor && contact->value % 2 == 0) {
        kw_kill(world, contact->other);
    }
}

static void define_patterns(kw_world *world) {
    kw_define(world, BOSS, &(kw_kind_desc){.update = boss_update});
    kw_define(world, HERO,
              &(kw_kind_desc){.shape = kw_circle(4),
                              .sensor = kw_circle(20),
                              .group = HEROES,
                              .hits = SHOTS,
                              .hit = hero_hit});
    for (int32_t kind = ORB; kind <= NEEDLE; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.swarm = true,
                                  .shape = kw_circle(2),
                                  .group = SHOTS,
                                  .solids = kind == ORB ? SOLIDS : 0,
                                  .has_values = true,
                                  .appear = 3,
                                  .cancel_effect = KW_KIND(PUFF)});
    }
    kw_define(world, PUFF, &(kw_kind_desc){.swarm = true, .looks = true, .lifetime = 30});
    define_room(world, ROOM);
    kw_define_timeline(world, BLOOM, bloom, KW_COUNT(bloom));
    kw_define_timeline(world, RICOCHET, ricochet, KW_COUNT(ricochet));
    KW_DEFINE_SCRIPT(world, spiral);
}

static void start_patterns(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {100, 110}});
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {60, 200}, .vel = {0.7F, -0.1F}});
}

const sample_scene patterns_scene = {"patterns", 180, 71, define_patterns, start_patterns};
