// Scenes of scripts, clocks, definitions and capacities.
#include "scenes.h"

enum { DIRECTOR, ACTOR, SPARK, SHOT };

// Scripts that are waiting when the snapshot is taken, with music and decoration.

static void act(kw_world *world, kw_task *actor) {
    note_number(world, (float)actor->wait);
    KW_BEGIN(actor);
    KW_WAIT(actor, 10 + actor->hp);
    kw_set_music(world, actor->hp % 2 ? "odd.ogg" : "even.ogg");
    kw_spawn(world, SPARK, &(kw_spawn_desc){.parent = actor->id, .vel = {1, 1}});
    actor->tint = kw_rgb(0xFF8000);
    actor->fade = 0.5F;
    KW_WAIT(actor, 25);
    actor->hidden = true;
    actor->scale = kw_vec(2, 3);
    KW_UNTIL(actor, kw_held(world, 0, KW_A));
    kw_kill(world, actor->id);
    KW_END(actor);
}

static void define_scripts(kw_world *world) {
    kw_define(world, ACTOR, &(kw_kind_desc){.name = "actor", .update = act, .clock = 1});
    kw_define(world, SPARK, &(kw_kind_desc){.name = "spark", .looks = true, .lifetime = 30});
    kw_define_table(world, 3, "table", 5);
}

static void start_scripts(kw_world *world) {
    for (int32_t i = 0; i < 4; i++) {
        kw_spawn(world, ACTOR, &(kw_spawn_desc){.hp = i * 7});
    }
    kw_clock_pause(world, 1, 3);
}

const sample_scene scripts_scene = {"scripts", 90, 25, define_scripts, start_scripts};

// Buttons go down and come up during hit-stop, and during a menu's pause.

static void note_buttons(kw_world *world, kw_task *task) {
    (void)task;
    note_number(world, kw_pressed(world, 0, KW_A));
    note_number(world, kw_released(world, 0, KW_A));
}

static void pause_often(kw_world *world, kw_task *director) {
    if (director->age % 9 == 0) {
        kw_clock_pause(world, 1, 6);
    }
    if (director->age == 70) {
        kw_clock_pause(world, 1, KW_FOREVER);
    } else if (director->age == 85) {
        kw_clock_resume(world, 1);
    }
}

static void define_hit_stop(kw_world *world) {
    kw_define(world, DIRECTOR, &(kw_kind_desc){.update = pause_often});
    kw_define(world, ACTOR,
              &(kw_kind_desc){.update = note_buttons, .late = note_buttons, .clock = 1});
}

static void start_hit_stop(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
    kw_spawn(world, ACTOR, NULL);
}

const sample_scene hit_stop_scene = {"hit-stop", 100, 41, define_hit_stop, start_hit_stop};

// Masks cut from a sheet whose second frame has a colour key, which rules 1 take for solid.

static void fire_at_sprites(kw_world *world, kw_task *director) {
    kw_emit(world, SHOT,
            &(kw_emit_desc){.pos = director->pos,
                            .speed = 3,
                            .count = 3,
                            .spread = 0.8F,
                            .angle_jitter = 0.1F,
                            .lifetime = 20});
}

static void define_sprite_masks(kw_world *world) {
    kw_define(world, DIRECTOR, &(kw_kind_desc){.update = fire_at_sprites});
    kw_define(world, ACTOR,
              &(kw_kind_desc){.sprite = "sheet",
                              .mask_from_sprite = true,
                              .frame_width = 12,
                              .frame_height = 12,
                              .animation = {.count = 2, .hold = 5},
                              .hits = SHOTS,
                              .hit = note_contact});
    kw_define(world, SPARK,
              &(kw_kind_desc){
                  .sprite = "sheet", .mask_from_sprite = true, .terrain = true, .group = SOLIDS});
    kw_define(
        world, SHOT,
        &(kw_kind_desc){.swarm = true, .shape = kw_circle(1), .group = SHOTS, .solids = SOLIDS});
}

static void start_sprite_masks(kw_world *world) {
    kw_spawn(world, DIRECTOR, &(kw_spawn_desc){.pos = {100, 100}});
    kw_spawn(world, ACTOR, &(kw_spawn_desc){.pos = {130, 100}});
    kw_spawn(world, SPARK, &(kw_spawn_desc){.pos = {122, 106}});
}

const sample_scene sprite_masks_scene = {"sprite-masks", 50, 20, define_sprite_masks,
                                         start_sprite_masks};

// Every pool runs out: tasks, decoration, bullets, volleys, fields and the contact cache.

static void overfill(kw_world *world, kw_task *director) {
    const int32_t count = director->age % 20 < 10 ? 1 : 9;
    for (int32_t i = 0; director->age < 15 && i < 12; i++) {
        const kw_vec2 pos = kw_random_in_rect(kw_rng(world), (kw_rect){0, 0, 150, 150});
        kw_spawn(world, ACTOR, &(kw_spawn_desc){.pos = pos});
    }
    kw_spawn(world, SPARK, NULL);
    kw_emit(world, SHOT,
            &(kw_emit_desc){
                .pos = {75, 75}, .count = count, .ring = true, .speed = 2, .speed_jitter = 1});
    kw_field_add(world, &(kw_field){.pos = {200, 80}, .groups = SHOTS, .strength = 500});
}

static void define_full_pools(kw_world *world) {
    kw_define(world, DIRECTOR, &(kw_kind_desc){.update = overfill});
    kw_define(world, ACTOR,
              &(kw_kind_desc){.shape = kw_circle(8),
                              .group = FOES,
                              .hits = FOES | SHOTS,
                              .hit = note_contact,
                              .lifetime = 20});
    kw_define(world, SPARK, &(kw_kind_desc){.looks = true});
    kw_define(world, SHOT,
              &(kw_kind_desc){.swarm = true,
                              .capacity = 30,
                              .volley_capacity = 6,
                              .lifetime = 9,
                              .shape = kw_circle(2),
                              .group = SHOTS});
}

static void start_director(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
}

const sample_scene full_pools_scene = {"full-pools", 45, 33, define_full_pools, start_director};
