// Scenes of contacts and queries.
#include "scenes.h"

enum { HILLS, ROOM, BEAM, RAY, HERO, FOE, SHOT };

// Lasers turn in mask terrain, and are pushed out by each contact's normal and depth.

static void turn(kw_world *world, kw_task *laser) {
    (void)world;
    laser->angle += 0.11F;
    laser->vel = kw_vec(0, 1.5F);
}

static void push_out(kw_world *world, kw_task *task, const kw_contact *contact) {
    note_contact(world, task, contact);
    task->pos = kw_vec_add(task->pos, kw_vec_scale(contact->normal, contact->depth * 0.1F));
}

static void define_laser(kw_world *world) {
    kw_kind_desc laser = {.shape_turns = true, .hits = SOLIDS, .update = turn, .hit = push_out};
    define_hills(world, HILLS);
    laser.shape = kw_capsule(kw_vec(0, 0), kw_vec(70, 0), 3);
    kw_define(world, BEAM, &laser);
    laser.shape = kw_segment(kw_vec(0, 0), kw_vec(70, 0));
    kw_define(world, RAY, &laser);
}

static void start_laser(kw_world *world) {
    kw_spawn(world, HILLS, NULL);
    kw_spawn(world, BEAM, &(kw_spawn_desc){.pos = {50, 50}, .angle = 0.5F});
    kw_spawn(world, RAY, &(kw_spawn_desc){.pos = {90, 60}, .angle = 2});
}

const sample_scene laser_scene = {"laser", 70, 30, define_laser, start_laser};

// Swept tasks and casts cross a mask and tiles at velocities far larger than the grids.

static void launch(kw_world *world, kw_task *hero) {
    const kw_vec2 direction = kw_random_direction(kw_rng(world));
    const kw_vec2 vel = kw_vec_scale(direction, hero->age % 2 ? 900 : 40000);
    kw_contact contact;
    kw_spawn(world, BEAM, &(kw_spawn_desc){.pos = hero->pos, .vel = vel});
    if (kw_cast(world, SOLIDS, kw_rectangle(3, 5), hero->pos, vel, &contact)) {
        note_contact(world, hero, &contact);
    }
}

static void define_huge_velocity(kw_world *world) {
    define_hills(world, HILLS);
    define_room(world, ROOM);
    kw_define(world, HERO, &(kw_kind_desc){.update = launch});
    kw_define(world, BEAM,
              &(kw_kind_desc){.shape = kw_circle(2),
                              .motion = KW_MOTION_SWEPT,
                              .hits = SOLIDS,
                              .hit = note_contact,
                              .lifetime = 2});
}

static void start_huge_velocity(kw_world *world) {
    kw_spawn(world, ROOM, NULL);
    kw_spawn(world, HILLS, &(kw_spawn_desc){.pos = {80, 100}});
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {160, 110}});
}

const sample_scene huge_velocity_scene = {"huge-velocity", 40, 20, define_huge_velocity,
                                          start_huge_velocity};

// A horde chases two heroes, who shoot back. Its members push each other apart.

static void chase(kw_world *world, kw_task *foe) {
    const float angle = kw_aim(world, foe->pos, HEROES);
    foe->vel = kw_vec(kw_cos(angle), kw_sin(angle));
}

static void foe_hit(kw_world *world, kw_task *foe, const kw_contact *contact) {
    push_out(world, foe, contact);
    if (contact->group == SHOTS) {
        kw_kill(world, contact->other);
        foe->hp -= 2;
    } else if (contact->group == HEROES && contact->began) {
        foe->hp--;
    }
    if (foe->hp <= 0) {
        kw_kill(world, foe->id);
    }
}

static void spawn_foe(kw_world *world) {
    const kw_vec2 pos = kw_random_in_rect(kw_rng(world), (kw_rect){40, 30, 240, 180});
    kw_spawn(world, FOE, &(kw_spawn_desc){.pos = pos});
}

static void foe_die(kw_world *world, kw_task *foe, kw_death reason) {
    note_number(world, (float)foe->id.low + (float)reason);
    spawn_foe(world);
}

static void fight(kw_world *world, kw_task *hero) {
    hero->vel = kw_vec_scale(kw_direction(world, 0), 2);
    kw_emit(world, SHOT,
            &(kw_emit_desc){.pos = hero->pos, .angle = kw_aim(world, hero->pos, FOES), .speed = 6});
    note_number(world, (float)kw_count(world, kw_in_area(FOES, kw_circle(40), hero->pos)));
    if (hero->age == 50) {
        kw_clock_pause(world, 1, 4);
    }
}

static void define_horde(kw_world *world) {
    kw_define(world, HERO,
              &(kw_kind_desc){.shape = kw_rectangle(12, 16),
                              .sensor = kw_circle(20),
                              .group = HEROES,
                              .hits = FOES,
                              .update = fight,
                              .hit = note_contact,
                              .priority = 1});
    kw_define(world, FOE,
              &(kw_kind_desc){.shape = kw_circle(6),
                              .group = FOES,
                              .hits = HEROES | FOES | SHOTS,
                              .hp = 7,
                              .clock = 1,
                              .update = chase,
                              .hit = foe_hit,
                              .die = foe_die});
    kw_define(world, SHOT, &(kw_kind_desc){.swarm = true, .shape = kw_circle(2), .group = SHOTS});
}

static void start_horde(kw_world *world) {
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {120, 120}});
    for (int32_t i = 0; i < 70; i++) {
        spawn_foe(world);
    }
    kw_spawn(world, HERO, &(kw_spawn_desc){.pos = {200, 120}});
}

const sample_scene horde_scene = {"horde", 120, 53, define_horde, start_horde};
