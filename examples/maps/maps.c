// Two levels that open in Tiled, seen from above. The maps hold the walls, the coins, the flags
// that the fox walks behind, and the ways out. The arrows move, and Z zooms in.
#include <kowaza/kowaza.h>

enum { SOLID, DOOR, COIN, FOX };         // kinds
enum { WALLS = 1, DOORS = 2, LOOT = 4 }; // groups
enum { WIDTH = 320, HEIGHT = 240 };

static void walk(kw_world *world, kw_task *fox) {
    const float speed = kw_property_float(kw_task_object(world, fox)->properties, "speed", 1);
    fox->vel = kw_vec_scale(kw_direction(world, 0), speed);
    if (fox->vel.x != 0) {
        fox->flip = fox->vel.x < 0 ? KW_FLIP_X : KW_FLIP_NONE;
    }
}

static void touch(kw_world *world, kw_task *fox, const kw_contact *contact) {
    (void)fox;
    if (contact->kind == COIN) {
        kw_kill(world, contact->other);
        kw_play(world, "coin.wav", NULL);
        kw_rumble(world, 0, 0.3F, 6);
    } else {
        const kw_map_object *door = kw_task_object(world, kw_task_get(world, contact->other));
        kw_level_enter(world, kw_level_find(world, kw_property_text(door->properties, "to", "")));
    }
}

static void follow(kw_world *world, kw_task *fox) {
    const float zoom = kw_held(world, 0, KW_A) ? 2 : 1;
    kw_set_camera_zoom(world, kw_approach(kw_camera_zoom(world), zoom, 0.05F));
    kw_camera_follow(world, fox->pos, &(kw_camera_desc){.dead_zone = {48, 32}, .lag = 0.85F});
}

// Each kind's name is a class in the maps. The coin has no sprite, so it shows as its tile.
static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, SOLID, &(kw_kind_desc){.name = "solid", .group = WALLS});
    kw_define(world, DOOR, &(kw_kind_desc){.name = "door", .group = DOORS});
    kw_define(world, COIN, &(kw_kind_desc){.name = "coin", .group = LOOT, .shape = kw_circle(5)});
    kw_define(world, FOX,
              &(kw_kind_desc){.name = "fox",
                              .shape = kw_shape_offset(kw_circle(4), kw_vec(0, 4)), // its feet
                              .motion = KW_MOTION_SLIDING,
                              .solids = WALLS,
                              .hits = DOORS | LOOT,
                              .update = walk,
                              .hit = touch,
                              .late = follow,
                              .sprite = "fox.png",
                              .frame_width = 16,
                              .y_sort = true});
}

static void start(kw_world *world) {
    kw_level_enter(world, 0);
}

static kw_input head_right(const kw_world *world, int32_t player) {
    (void)world;
    (void)player;
    return (kw_input){.buttons = KW_RIGHT};
}

int main(int argc, char **argv) {
    static const char *const maps[] = {"meadow.tmx", "yard.tmx"};
    const kw_app_desc desc = {.title = "Maps",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .maps = maps,
                              .map_count = KW_COUNT(maps),
                              .define = define,
                              .start = start,
                              .demo = head_right};
    return kw_run(&desc, argc, argv);
}
