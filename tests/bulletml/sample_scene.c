// The BulletML scene that tests/rules/samples holds recordings of. What it does must never change.
#include "../rules/scenes.h"

#include <kowaza/bulletml.h>

enum { BOSS, HERO, ORB, ARROW };
enum { PATTERN };

static const char text[] =
    "<bulletml>"
    "<action label='top1'><repeat><times>9 + $rank * 8</times><action>"
    "  <fire><direction type='sequence'>23 + $rand * 9</direction>"
    "    <bulletRef label='seed'><param>1 + $rand</param></bulletRef></fire>"
    "  <wait>7 - $rank * 3</wait>"
    "</action></repeat></action>"
    "<action label='top2'>"
    "  <changeDirection><direction type='absolute'>100</direction><term>1</term></changeDirection>"
    "  <changeSpeed><speed>0.7</speed><term>20</term></changeSpeed>"
    "  <repeat><times>12</times><action><fireRef label='shot'/><wait>9</wait></action></repeat>"
    "</action>"
    "<fire label='shot'><direction type='aim'>$rand * 10 - 5</direction><speed>3</speed>"
    "  <bullet label='arrow'/></fire>"
    "<bullet label='seed'><speed>$1</speed><action>"
    "  <changeSpeed><speed type='relative'>-2</speed><term>15</term></changeSpeed>"
    "  <wait>15</wait>"
    "  <changeDirection><direction type='aim'>0</direction><term>12</term></changeDirection>"
    "  <accel><horizontal type='sequence'>0.03</horizontal><vertical>1.5</vertical>"
    "    <term>18</term></accel>"
    "  <wait>20</wait>"
    "  <actionRef label='burst'><param>5</param></actionRef>"
    "  <vanish/>"
    "</action></bullet>"
    "<action label='burst'><repeat><times>$1</times><action>"
    "  <fire><direction type='sequence'>360 / $1</direction><speed type='sequence'>0.2</speed>"
    "    <bullet/></fire>"
    "</action></repeat></action>"
    "</bulletml>";

static void boss_update(kw_world *world, kw_task *boss) {
    KW_BEGIN(boss);
    kw_bulletml_start(world, boss, PATTERN, &(kw_bulletml_start_desc){.rank = 0.3});
    KW_UNTIL(boss, !kw_bulletml_is_running(world, boss));
    kw_bulletml_start(world, boss, PATTERN,
                      &(kw_bulletml_start_desc){.rank = 1, .turn = 0.5F, .stays = true});
    KW_END(boss);
}

static void hero_hit(kw_world *world, kw_task *hero, const kw_contact *contact) {
    note_contact(world, hero, contact);
    kw_kill(world, contact->other);
}

static void note_shot(kw_world *world, const kw_bulletml_shot *shot) {
    note_point(world, shot->pos);
    note_number(world, shot->direction);
    note_number(world, shot->speed);
}

static void define(kw_world *world) {
    kw_define(world, BOSS, &(kw_kind_desc){.update = boss_update});
    kw_define(
        world, HERO,
        &(kw_kind_desc){.shape = kw_circle(10), .group = HEROES, .hits = SHOTS, .hit = hero_hit});
    for (int32_t kind = ORB; kind <= ARROW; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.swarm = true, .shape = kw_circle(2), .group = SHOTS});
    }
    kw_define_bulletml(world, PATTERN,
                       &(kw_bulletml_desc){.file = "sample.xml",
                                           .bytes = text,
                                           .size = sizeof text - 1,
                                           .kind = ORB,
                                           .labels = &(kw_bulletml_label){"arrow", ARROW},
                                           .label_count = 1,
                                           .target = HEROES,
                                           .scale = 1.25F,
                                           .fired = note_shot});
}

static void start(kw_world *world) {
    kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {110, 70}});
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {80, 200}, .vel = {0.6F, -0.1F}});
}

const sample_scene *sample_scene_at(int32_t rules, size_t index) {
    static const sample_scene scene = {"bulletml", 200, 58, define, start};
    return rules > 1 && index == 0 ? &scene : NULL;
}
