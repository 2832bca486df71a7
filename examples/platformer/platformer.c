// A platformer: tile terrain, planks that can be jumped through from below, a sliding kind and a
// camera. Reach the flag. Left and Right run, and Z jumps: hold it to jump higher.
#include <kowaza/kowaza.h>

#include <stdio.h>

enum { LAND, FOX, COIN, SPIKES, FLAG };                             // kinds
enum { GROUND = 1, PLAYER = 2, COINS = 4, DANGERS = 8, GOAL = 16 }; // groups
enum { AIR, GRASS, EARTH, PLANK };                                  // tiles
enum { WIDTH = 320, HEIGHT = 240, TILE = 16, COLUMNS = 64, ROWS = 15 };
enum { GRACE = 6 }; // frames after running off a ledge in which a jump still works

#define RUN_SPEED 1.75f
#define JUMP_SPEED 5.2f
#define GRAVITY 0.25f

static const char level[ROWS][COLUMNS + 1] = {
    "................................................................",
    "................................................................",
    "................................................................",
    "...................................o.o....o.....................",
    "................................................................",
    "...............................o..................o.............",
    "..............................===######..====...................",
    "............o.o..................######.........................",
    "...........=====.............o...######.........====............",
    ".........................o..=====######.........................",
    ".......===.......................######..................o.o..F.",
    "..@..........o...................######......................###",
    "######.....######........^..###########...............##########",
    "#################...###################...............##########",
    "#################...###################...............##########",
};

KW_STATE(globals, { int32_t coins, falls, frames_in_air, has_won; });

static void start(kw_world *world) {
    static const int32_t kinds[UINT8_MAX + 1] = {
        ['@'] = FOX, ['o'] = COIN, ['^'] = SPIKES, ['F'] = FLAG};
    kw_spawn(world, LAND, NULL);
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < COLUMNS; column++) {
            const int32_t kind = kinds[(unsigned char)level[row][column]];
            if (kind != LAND) {
                // Each stands on the bottom of its cell.
                const float height = 2 * kw_kind_get(world, kind)->shape.as.rect.half.y;
                const kw_vec2 pos = {(column + 0.5f) * TILE, (row + 1) * TILE - height / 2};
                kw_spawn(world, kind, &(kw_spawn_desc){.pos = pos});
            }
        }
    }
}

static void start_over(kw_world *world, int32_t falls) {
    *(globals *)kw_globals(world) = (globals){.falls = falls};
    kw_clear(world, kw_everything());
    kw_set_camera(world, kw_vec(0, 0));
    start(world);
}

static void fall(kw_world *world) {
    kw_play(world, "boom.wav", NULL);
    kw_shake(world, 4, 15);
    start_over(world, ((globals *)kw_globals(world))->falls + 1);
}

static void run(kw_world *world, kw_task *fox) {
    globals *game = kw_globals(world);
    game->frames_in_air = fox->blocked & KW_BLOCKED_BELOW ? 0 : game->frames_in_air + 1;
    const float way = kw_held(world, 0, KW_RIGHT) - kw_held(world, 0, KW_LEFT);
    fox->vel.x = kw_approach(fox->vel.x, game->has_won ? 0 : way * RUN_SPEED, 0.3f);
    fox->pos.x = kw_clamp(fox->pos.x, TILE / 2.0f, (COLUMNS - 0.5f) * TILE);
    const bool cuts_jump_short = fox->vel.y < 0 && !kw_held(world, 0, KW_A);
    fox->vel.y += cuts_jump_short ? 3 * GRAVITY : GRAVITY;
    if (fox->pos.y > HEIGHT + TILE) {
        fall(world);
    } else if (kw_pressed(world, 0, KW_A) && game->has_won) {
        start_over(world, 0);
    } else if (kw_pressed(world, 0, KW_A) && game->frames_in_air < GRACE) {
        fox->vel.y = -JUMP_SPEED;
        game->frames_in_air = GRACE;
        kw_play(world, "jump.wav", NULL);
    }
}

static void touch(kw_world *world, kw_task *fox, const kw_contact *contact) {
    (void)fox;
    globals *game = kw_globals(world);
    if (contact->group == COINS) {
        kw_kill(world, contact->other);
        kw_play(world, "coin.wav", NULL);
        game->coins++;
    } else if (contact->group == DANGERS) {
        fall(world);
    } else if (!game->has_won) {
        game->has_won = true;
        kw_signal(world, 0, 0);
    }
}

// After the move: the pose, and the camera.
static void follow(kw_world *world, kw_task *fox) {
    enum { STANDING, RUNNING, JUMPING = 3 }; // frames of the sheet
    fox->frame = fox->blocked & KW_BLOCKED_BELOW ? STANDING : JUMPING;
    if (fox->vel.x != 0) {
        fox->flip = fox->vel.x < 0 ? KW_FLIP_X : KW_FLIP_NONE;
        fox->frame = fox->frame == JUMPING ? JUMPING : RUNNING + fox->age / 6 % 2;
    }
    const float left = kw_clamp(fox->pos.x - WIDTH / 2.0f, 0, COLUMNS * TILE - WIDTH);
    kw_set_camera(world, kw_vec(left, 0));
}

static uint8_t tile_at(int32_t column, int32_t row) {
    if (level[row][column] == '#') {
        return row > 0 && level[row - 1][column] == '#' ? EARTH : GRASS;
    }
    return level[row][column] == '=' ? PLANK : AIR;
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    static const uint8_t flags[KW_TILE_VALUES] = {
        [GRASS] = KW_TILE_SOLID, [EARTH] = KW_TILE_SOLID, [PLANK] = KW_TILE_ONE_WAY};
    uint8_t cells[ROWS * COLUMNS];
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        cells[i] = tile_at(i % COLUMNS, i / COLUMNS);
    }
    const kw_tiles tiles = {cells, COLUMNS, ROWS, {TILE, TILE}, flags};
    kw_define(world, LAND,
              &(kw_kind_desc){.name = "land",
                              .terrain = true,
                              .shape = kw_tiles_shape(&tiles),
                              .group = GROUND,
                              .sprite = "tiles.png",
                              .frame_width = TILE});
    kw_define(world, FOX,
              &(kw_kind_desc){.name = "fox",
                              .shape = kw_rectangle(10, 16),
                              .group = PLAYER,
                              .motion = KW_MOTION_SLIDING,
                              .solids = GROUND,
                              .hits = COINS | DANGERS | GOAL,
                              .update = run,
                              .hit = touch,
                              .late = follow,
                              .sprite = "fox.png",
                              .frame_width = 16,
                              .layer = 1});
    kw_define(world, COIN,
              &(kw_kind_desc){.name = "coin",
                              .shape = kw_rectangle(12, 16),
                              .group = COINS,
                              .sprite = "coin.png",
                              .frame_width = 12,
                              .animation = {.count = 4, .hold = 8}});
    kw_define(world, SPIKES,
              &(kw_kind_desc){.name = "spikes",
                              .shape = kw_rectangle(12, 6),
                              .group = DANGERS,
                              .sprite = "spikes.png"});
    kw_define(world, FLAG,
              &(kw_kind_desc){.name = "flag",
                              .shape = kw_rectangle(16, 32),
                              .group = GOAL,
                              .sprite = "flag.png",
                              .frame_width = 16,
                              .animation = {.count = 4, .hold = 8}});
}

// Runs right, and jumps at walls, spikes and edges.
static kw_input demo(const kw_world *world, int32_t player) {
    const kw_task *fox = kw_task_get_const(world, kw_nearest(world, kw_vec(0, 0), PLAYER));
    kw_contact ahead;
    const kw_vec2 down = {0, 2 * TILE};
    const bool is_safe =
        kw_cast(world, GROUND | DANGERS, kw_point(), fox->pos, down, &ahead) &&
        !kw_cast(world, DANGERS, kw_rectangle(10, 10), fox->pos, kw_vec(12, 8), &ahead);
    const bool must_jump = (fox->blocked & KW_BLOCKED_BELOW) && !kw_held(world, player, KW_A) &&
                           (!is_safe || (fox->blocked & KW_BLOCKED_RIGHT));
    return (kw_input){.buttons = KW_RIGHT | (must_jump || fox->vel.y < 0 ? KW_A : 0)};
}

static void report_win(kw_app *app, const kw_cue *cue) {
    const globals *game = kw_globals_const(kw_app_world(app));
    printf("won on frame %u with %d coins and %d falls\n", cue->frame, game->coins, game->falls);
    if (kw_app_get_info(app).headless) {
        kw_app_quit(app, 0);
    }
}

static void draw_sky(kw_app *app, kw_draw *draw) {
    const float left = kw_camera(kw_app_world(app)).x;
    kw_draw_gradient(draw, kw_draw_bounds(draw), kw_rgb(0x4898F0), kw_rgb(0xD8F4FF));
    kw_draw_backdrop(draw, "clouds.png",
                     &(kw_backdrop_desc){.scroll = {left / 8, -24}, .one_row = true});
    kw_draw_backdrop(
        draw, "hills.png",
        &(kw_backdrop_desc){.scroll = {left / 3, -110}, .one_row = true, .tint = kw_rgb(0x98D8C8)});
}

static void draw_panel(kw_app *app, kw_draw *draw) {
    const globals *game = kw_globals_const(kw_app_world(app));
    kw_draw_printf(draw, &(kw_text_desc){.pos = {8, 6}, .outline = 1}, "COINS %d   FALLS %d",
                   game->coins, game->falls);
    if (game->has_won) {
        kw_draw_text(
            draw, "YOU WIN!\nPress Z",
            &(kw_text_desc){
                .pos = {WIDTH / 2.0f, 60}, .scale = 2, .align = KW_ALIGN_CENTER, .outline = 1});
    }
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Platformer",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .signal = report_win,
                              .draw_under = draw_sky,
                              .draw = draw_panel};
    return kw_run(&game, argc, argv);
}
