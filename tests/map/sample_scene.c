// The scene with a level that tests/rules/samples holds recordings of. What it does must never
// change.
#include "../rules/scenes.h"

#include <kowaza/camera.h>
#include <kowaza/level.h>

enum { GROUND, HERO, COIN, DIRECTOR };
enum { RESTART_FRAME = 120, JUMP_PERIOD = 70 };

// The tiles are a block, a slope, a platform and a coin. The slope is also used flipped.
static const char text[] =
    "<map version='1.8' orientation='orthogonal' width='12' height='5' tilewidth='32'"
    "     tileheight='32'>"
    "<tileset firstgid='1' name='tiles' tilewidth='32' tileheight='32' tilecount='4' columns='4'>"
    "  <image source='tiles.png' width='128' height='32'/>"
    "  <tile id='0'><properties><property name='solid' type='bool' value='true'/></properties>"
    "  </tile>"
    "  <tile id='1'><objectgroup><object id='1' x='0' y='0'><polygon points='0,32 32,8 32,32'/>"
    "  </object></objectgroup></tile>"
    "  <tile id='2'><objectgroup><object id='1' type='one_way' x='0' y='24' width='32' height='4'/>"
    "  </objectgroup></tile>"
    "  <tile id='3' type='coin'/>"
    "</tileset>"
    "<layer id='1' name='ground' width='12' height='5'><data encoding='csv'>"
    "1,0,0,0,0,0,0,0,0,0,0,1,"
    "1,0,0,0,0,0,0,0,0,0,0,1,"
    "1,0,0,0,0,0,3,3,3,0,0,1,"
    "1,0,4,2,2147483650,0,4,0,0,0,0,1,"
    "1,1,1,1,1,1,1,1,1,1,1,1"
    "</data></layer>"
    "<objectgroup id='2' name='things'>"
    "  <object id='1' type='hero' x='48' y='100'>"
    "    <properties><property name='pace' type='float' value='2.3'/></properties><point/></object>"
    "  <object id='2' type='hero' x='270' y='60'>"
    "    <properties><property name='pace' type='float' "
    "value='-1.1'/></properties><point/></object>"
    "  <object id='3' type='coin' x='220' y='80'><point/></object>"
    "  <object id='4' type='solid' x='290' y='128' width='70' height='20' rotation='-20'/>"
    "  <object id='5' type='solid' x='160' y='122' width='36' height='20'><ellipse/></object>"
    "</objectgroup>"
    "</map>";

static bool read_text(void *context, const char *name, kw_buffer *out, kw_error *error) {
    (void)context;
    (void)name;
    kw_buffer_append(out, text, sizeof text - 1);
    return !out->failed || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

// It is kept until the program ends, since a map must outlive its worlds.
static const kw_map *the_map(void) {
    static const kw_map *map;
    if (!map) {
        kw_error error;
        map = kw_map_read(&(kw_map_desc){.name = "sample.tmx", .read = read_text}, &error);
        KW_ASSERT(map, error.message);
    }
    return map;
}

static void hero_update(kw_world *world, kw_task *hero) {
    const float gravity = 0.4F;
    const float jump_speed = 6;
    const float pace = kw_property_float(kw_task_object(world, hero)->properties, "pace", 0);
    hero->vel = kw_vec(pace, hero->vel.y + gravity);
    if ((hero->blocked & KW_BLOCKED_BELOW) && hero->age % JUMP_PERIOD == JUMP_PERIOD - 1) {
        hero->vel.y = -jump_speed;
    }
}

static void hero_hit(kw_world *world, kw_task *hero, const kw_contact *contact) {
    note_contact(world, hero, contact);
    if (contact->kind == COIN) {
        kw_kill(world, contact->other);
    }
}

static void direct(kw_world *world, kw_task *director) {
    kw_vec2 hero;
    if (kw_locate(world, kw_nearest(world, director->pos, HEROES), &hero)) {
        kw_camera_follow(world, hero, &(kw_camera_desc){.lag = 0.5F});
    }
    if (director->age == RESTART_FRAME) {
        kw_level_enter(world, 0);
    }
}

static void define(kw_world *world) {
    kw_define(world, GROUND, &(kw_kind_desc){.name = "solid", .group = SOLIDS});
    kw_define(world, HERO,
              &(kw_kind_desc){.name = "hero",
                              .shape = kw_rectangle(10, 14),
                              .motion = KW_MOTION_WALKING,
                              .step_up = 4,
                              .group = HEROES,
                              .solids = SOLIDS,
                              .hits = SOLIDS | FOES,
                              .update = hero_update,
                              .hit = hero_hit});
    kw_define(world, COIN, &(kw_kind_desc){.name = "coin", .shape = kw_circle(6), .group = FOES});
    kw_define(world, DIRECTOR, &(kw_kind_desc){.late = direct});
    kw_define_levels(world, the_map());
}

static void start(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
    kw_level_enter(world, 0);
}

const sample_scene *sample_scene_at(int32_t rules, size_t index) {
    static const sample_scene scene = {"level", 190, 45, define, start};
    return rules > 1 && index == 0 ? &scene : NULL;
}
