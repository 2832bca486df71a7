// Breakout. The paddle, the blocks and the walls are groups, and the ball is a bouncing kind: the
// world reflects it off them, however fast it goes, and the game only hears what it hit.
// Left and Right move, and Z serves.
#include <kowaza/kowaza.h>

#include <stdio.h>

enum { PADDLE, BALL, BLOCK, WALL, CHIP };               // kinds
enum { PADDLES = 1, BALLS = 2, BLOCKS = 4, WALLS = 8 }; // groups
enum { WIDTH = 320, HEIGHT = 240, BORDER = 6, CEILING = 22, PADDLE_WIDTH = 44, PADDLE_Y = 224 };
enum { COLUMNS = 9, ROWS = 5, BLOCK_WIDTH = 28, BLOCK_HEIGHT = 12, LIVES = 3 };

#define PADDLE_SPEED 4.5f
#define LEAST_RISE 1.0f
#define MOST_LEAN kw_radians(60) // from straight up, off the very end of the paddle

KW_STATE(globals, { int32_t lives, broken; });

static bool has_won(const globals *game) {
    return game->broken == COLUMNS * ROWS;
}

static void start(kw_world *world) {
    static const uint32_t colors[ROWS] = {0xFF5070, 0xFFA040, 0xFFE850, 0x60E880, 0x58B8FF};
    *(globals *)kw_globals(world) = (globals){.lives = LIVES};
    kw_spawn(world, PADDLE, &(kw_spawn_desc){.pos = {WIDTH / 2.0f, PADDLE_Y}});
    // The walls are three squares around the field, mostly out of view.
    const kw_vec2 walls[] = {{BORDER - WIDTH / 2.0f, HEIGHT / 2.0f},
                             {WIDTH * 1.5f - BORDER, HEIGHT / 2.0f},
                             {WIDTH / 2.0f, CEILING - WIDTH / 2.0f}};
    for (size_t i = 0; i < KW_COUNT(walls); i++) {
        kw_spawn(world, WALL, &(kw_spawn_desc){.pos = walls[i]});
    }
    for (int32_t row = 0; row < ROWS; row++) {
        for (int32_t column = 0; column < COLUMNS; column++) {
            const kw_vec2 pos = {(WIDTH + (2 * column + 1 - COLUMNS) * BLOCK_WIDTH) / 2.0f,
                                 CEILING + (row + 3) * BLOCK_HEIGHT};
            kw_spawn(world, BLOCK, &(kw_spawn_desc){.pos = pos, .tint = kw_rgb(colors[row])});
        }
    }
}

// The ball gets faster as the blocks go.
static kw_vec2 launch(const globals *game, float lean) {
    return kw_polar(2.6f + 0.04f * game->broken, lean * MOST_LEAN - KW_PI / 2);
}

static void steer(kw_world *world, kw_task *paddle) {
    const float margin = BORDER + PADDLE_WIDTH / 2.0f;
    const float x = paddle->pos.x + PADDLE_SPEED * kw_direction(world, 0).x;
    paddle->pos.x = kw_clamp(x, margin, WIDTH - margin);
    if (!kw_pressed(world, 0, KW_A) || kw_count(world, kw_in_groups(BALLS)) > 0) {
        return;
    }
    const globals *game = kw_globals(world);
    if (game->lives == 0 || has_won(game)) {
        kw_clear(world, kw_everything());
        start(world);
        return;
    }
    const kw_vec2 vel = launch(game, kw_random_float(kw_rng(world), -0.5f, 0.5f));
    kw_spawn(world, BALL, &(kw_spawn_desc){.pos = {paddle->pos.x, PADDLE_Y - 8}, .vel = vel});
}

static void smash(kw_world *world, const kw_task *block) {
    kw_emit(world, CHIP,
            &(kw_emit_desc){.pos = block->pos,
                            .count = 16,
                            .ring = true,
                            .speed = 1,
                            .speed_jitter = 0.8f,
                            .pos_jitter = {10, 4},
                            .steering = {.accel = {0, 0.08f}},
                            .tint = block->tint});
    kw_kill(world, block->id);
    ((globals *)kw_globals(world))->broken++;
}

static void bounce(kw_world *world, kw_task *ball, const kw_contact *contact) {
    const globals *game = kw_globals(world);
    const kw_task *other = kw_task_get(world, contact->other);
    if (contact->group == PADDLES && ball->pos.y < PADDLE_Y) {
        const float lean = (contact->point.x - other->pos.x) / (PADDLE_WIDTH / 2.0f);
        ball->vel = launch(game, kw_clamp(lean, -1, 1));
    } else if (contact->group == BLOCKS) {
        smash(world, other);
    }
    if (kw_abs(ball->vel.y) < LEAST_RISE) { // off a corner it could go from side to side for ages
        ball->vel.y = ball->vel.y < 0 ? -LEAST_RISE : LEAST_RISE;
    }
    kw_play(world, contact->group == BLOCKS ? "coin.wav" : "blip.wav", NULL);
    if (has_won(game)) {
        kw_kill(world, ball->id);
        kw_signal(world, 0, game->lives);
    }
}

static void lose_ball(kw_world *world, kw_task *ball, kw_death reason) {
    (void)ball;
    if (reason == KW_DEATH_CULLED) {
        ((globals *)kw_globals(world))->lives--;
        kw_play(world, "boom.wav", NULL);
        kw_shake(world, 4, 15);
    }
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, PADDLE,
              &(kw_kind_desc){.name = "paddle",
                              .group = PADDLES,
                              .color = kw_rgb(0xD0E0FF),
                              .shape = kw_rectangle(PADDLE_WIDTH, 6),
                              .update = steer});
    kw_define(world, BALL,
              &(kw_kind_desc){.name = "ball",
                              .shape = kw_circle(3.5f),
                              .group = BALLS,
                              .motion = KW_MOTION_BOUNCING,
                              .solids = PADDLES | BLOCKS | WALLS,
                              .hits = PADDLES | BLOCKS | WALLS,
                              .cull_margin = 8,
                              .hit = bounce,
                              .die = lose_ball});
    kw_define(world, BLOCK,
              &(kw_kind_desc){.name = "block",
                              .sprite = "block.png",
                              .group = BLOCKS,
                              .shape = kw_rectangle(BLOCK_WIDTH, BLOCK_HEIGHT)});
    kw_define(world, WALL,
              &(kw_kind_desc){.name = "wall",
                              .shape = kw_rectangle(WIDTH, WIDTH),
                              .group = WALLS,
                              .color = kw_rgb(0x384070)});
    kw_define(world, CHIP,
              &(kw_kind_desc){.name = "chip",
                              .swarm = true,
                              .looks = true,
                              .lifetime = 45,
                              .fade_out = 25,
                              .shape = kw_rectangle(2, 2)});
}

// Follows the ball, and takes it on the side of the paddle that sends it towards a block.
static kw_input demo(const kw_world *world, int32_t player) {
    const kw_vec2 corner = {0, HEIGHT};
    kw_vec2 paddle, ball, block;
    if (!kw_locate(world, kw_nearest(world, corner, PADDLES), &paddle) ||
        !kw_locate(world, kw_nearest(world, corner, BALLS), &ball) ||
        !kw_locate(world, kw_nearest(world, paddle, BLOCKS), &block)) {
        return (kw_input){.buttons = kw_held(world, player, KW_A) ? 0 : KW_A};
    }
    const float lean = kw_atan2(block.x - ball.x, PADDLE_Y - block.y) / MOST_LEAN;
    const float target = ball.x - kw_clamp(lean, -0.7f, 0.7f) * PADDLE_WIDTH / 2;
    const float tilt = kw_clamp((target - paddle.x) / PADDLE_SPEED, -1, 1);
    return (kw_input){.axes = {(int16_t)(tilt * KW_AXIS_MAX)}};
}

static void report_win(kw_app *app, const kw_cue *cue) {
    printf("won on frame %u with %d lives\n", cue->frame, (int)cue->value);
    if (kw_app_get_info(app).headless) {
        kw_app_quit(app, 0);
    }
}

static void draw_panel(kw_app *app, kw_draw *draw) {
    const kw_world *world = kw_app_world(app);
    const globals *game = kw_globals_const(world);
    kw_draw_printf(draw, &(kw_text_desc){.pos = {10, 6}}, "SCORE %04d", game->broken * 10);
    for (int32_t life = 0; life < game->lives; life++) {
        kw_draw_circle(draw, kw_vec(WIDTH - 14 - 11 * life, 11), 3.5f, kw_rgb(0xFFFFFF));
    }
    if (kw_count(world, kw_in_groups(BALLS)) == 0) {
        const char *message = game->lives == 0 ? "GAME OVER\nPress Z" : "Press Z to serve";
        kw_draw_text(
            draw, has_won(game) ? "YOU WIN!\nPress Z" : message,
            &(kw_text_desc){.pos = {WIDTH / 2.0f, 140}, .scale = 2, .align = KW_ALIGN_CENTER});
    }
}

int main(int argc, char **argv) {
    const kw_app_desc game = {.title = "Breakout",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x141428),
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .signal = report_win,
                              .draw = draw_panel};
    return kw_run(&game, argc, argv);
}
