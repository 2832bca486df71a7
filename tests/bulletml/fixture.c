#include "fixture.h"

const char BUSY_PATTERN[] =
    "<bulletml>"
    "<action label='top1'><repeat><times>999</times><action>"
    "  <fire><direction type='sequence'>37</direction>"
    "    <bulletRef label='arrow'><param>5+$rand*20</param></bulletRef></fire>"
    "  <wait>2</wait></action></repeat></action>"
    "<action label='top2'><actionRef label='sway'><param>90</param></actionRef></action>"
    "<action label='sway'>"
    "  <changeDirection><direction type='absolute'>$1</direction><term>9</term></changeDirection>"
    "  <changeSpeed><speed>$rank+0.5</speed><term>20</term></changeSpeed><wait>30</wait>"
    "  <actionRef label='sway'><param>-$1</param></actionRef></action>"
    "<bullet label='arrow'><speed>4</speed><action>"
    "  <changeSpeed><speed>0</speed><term>$1</term></changeSpeed><wait>$1+10</wait>"
    "  <accel><vertical>6</vertical><horizontal>$rand-0.5</horizontal><term>15</term></accel>"
    "  <repeat><times>9</times><action>"
    "    <fire><speed type='sequence'>0.5</speed><bullet/></fire><wait>11</wait>"
    "  </action></repeat></action></bullet>"
    "</bulletml>";

static void keep_shot(kw_world *world, const kw_bulletml_shot *shot) {
    stage *scene = kw_world_user(world);
    if (scene->shot_count < KEPT_SHOTS) {
        scene->shots[scene->shot_count] = *shot;
        scene->shot_frames[scene->shot_count] = kw_frame(world);
    }
    scene->shot_count++;
}

static void start(kw_world *world) {
    const stage *scene = kw_world_user(world);
    const kw_id emitter = kw_spawn(world, EMITTER, &(kw_spawn_desc){.pos = {EMITTER_X, EMITTER_Y}});
    kw_bulletml_start(world, kw_task_get(world, emitter), 0,
                      &(kw_bulletml_start_desc){.rank = scene->rank});
}

static void define(kw_world *world, const stage_desc *desc) {
    kw_define(world, EMITTER, &(kw_kind_desc){.name = "emitter"});
    kw_define(world, SHIP, &(kw_kind_desc){.name = "ship", .group = SHIPS});
    for (int32_t kind = ORB; kind <= ARROW; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.name = kind == ORB ? "orb" : "arrow",
                                  .swarm = true,
                                  .capacity = desc->bullet_capacity,
                                  .group = BULLETS,
                                  .clock = BULLET_CLOCK});
    }
    static const kw_bulletml_label labels[] = {{"arrow", ARROW}, {"矢", ARROW}};
    kw_define_bulletml(world, 0,
                       &(kw_bulletml_desc){.file = "test.xml",
                                           .bytes = desc->text,
                                           .size = desc->size ? desc->size : strlen(desc->text),
                                           .kind = ORB,
                                           .labels = labels,
                                           .label_count = KW_COUNT(labels),
                                           .target = SHIPS,
                                           .scale = desc->scale,
                                           .fired = keep_shot});
}

bool stage_try_open(stage *scene, const stage_desc *desc, kw_error *error) {
    *scene = (stage){.rank = desc->rank};
    scene->world = kw_world_create(&(kw_world_desc){.start = start,
                                                    .user = scene,
                                                    .bulletml_capacity = desc->script_capacity,
                                                    .allocator = desc->allocator},
                                   error);
    if (!scene->world) {
        return false;
    }
    define(scene->world, desc);
    if (!kw_world_start(scene->world, desc->seed, NULL, error)) {
        stage_close(scene);
        return false;
    }
    return true;
}

void stage_open(stage *scene, const stage_desc *desc) {
    kw_error error;
    assert_ok(stage_try_open(scene, desc, &error), &error);
}

void stage_close(stage *scene) {
    kw_world_destroy(scene->world);
    scene->world = NULL;
}

void stage_step(stage *scene, int32_t frames) {
    for (int32_t frame = 0; frame < frames; frame++) {
        kw_world_step(scene->world, NULL);
    }
}

kw_task *stage_emitter(const stage *scene) {
    kw_selection emitters = kw_of_kind(EMITTER);
    return kw_next_task(scene->world, &emitters);
}
