// A boss that runs the BulletML file assets/flower.xml, at a higher rank each time.
// The arrows move the ship, at which each ring's first petal is aimed.
#include <kowaza/kowaza.h>

enum { SHIP, BOSS, SEED, PETAL }; // kinds
enum { PLAYERS = 1 };             // groups
enum { FLOWER };                  // patterns
enum { WIDTH = 320, HEIGHT = 240, ROUNDS = 5 };

KW_STATE(boss_state, { int32_t round; });

static void fly(kw_world *world, kw_task *ship) {
    const kw_vec2 pos = kw_vec_add(ship->pos, kw_vec_scale(kw_direction(world, 0), 2));
    ship->pos = kw_rect_clamp(kw_camera(world), pos);
}

static void attack(kw_world *world, kw_task *boss) {
    boss_state *state = kw_task_state(boss);
    if (!kw_bulletml_is_running(world, boss)) {
        const double rank = (double)state->round / (ROUNDS - 1);
        kw_bulletml_start(world, boss, FLOWER, &(kw_bulletml_start_desc){.rank = rank});
        state->round = (state->round + 1) % ROUNDS;
    }
}

static void define(kw_app *app, kw_world *world) {
    kw_define(
        world, SHIP,
        &(kw_kind_desc){.name = "ship", .sprite = "ship.png", .group = PLAYERS, .update = fly});
    kw_define(world, BOSS,
              &(kw_kind_desc){.name = "boss",
                              .sprite = "glow.png",
                              .state_size = sizeof(boss_state),
                              .update = attack});
    kw_define(world, SEED,
              &(kw_kind_desc){
                  .name = "seed", .swarm = true, .shape = kw_circle(4), .color = kw_rgb(0xFFE080)});
    kw_define(
        world, PETAL,
        &(kw_kind_desc){
            .name = "petal", .swarm = true, .shape = kw_circle(2), .color = kw_rgb(0xFF7098)});

    static const kw_bulletml_label labels[] = {{"petal", PETAL}};
    kw_define_bulletml(world, FLOWER,
                       &(kw_bulletml_desc){.vfs = kw_app_vfs(app),
                                           .file = "flower.xml",
                                           .kind = SEED,
                                           .labels = labels,
                                           .label_count = KW_COUNT(labels),
                                           .target = PLAYERS});
}

static void start(kw_world *world) {
    kw_spawn(world, SHIP, &(kw_spawn_desc){.pos = {160, 215}});
    kw_spawn(world, BOSS, &(kw_spawn_desc){.pos = {160, 100}});
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "BulletML",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .define = define,
                              .start = start};
    return kw_run(&game, argc, argv);
}
