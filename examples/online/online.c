// A game of tennis for two, with a menu that hosts and joins. Its play knows nothing of the
// network, and --host and --join would work without the menu.
//
// Start it twice. Press Z in one window and X in the other, and play with the arrows.
#include <kowaza/kowaza.h>

enum { WIDTH = 320, HEIGHT = 240, PLAYERS = 2, WINNING_SCORE = 5 };
enum { BAT, BALL };
enum { BATS = 1 }; // a group
enum { WON = 1 };  // a signal, whose value is the winner
enum { NOBODY = -1 };
enum { BAT_WIDTH = 6, BAT_HEIGHT = 40, BAT_INSET = 16, BAT_SPEED = 3, BALL_SPEED = 3 };

KW_STATE(bat_state, { int32_t player; });
KW_STATE(globals, { int32_t scores[PLAYERS]; });

// ---- Play

static void steer(kw_world *world, kw_task *bat) {
    const int32_t player = ((const bat_state *)kw_task_state(bat))->player;
    const float y = bat->pos.y + BAT_SPEED * kw_direction(world, player).y;
    bat->pos.y = kw_clamp(y, BAT_HEIGHT / 2.0F, HEIGHT - BAT_HEIGHT / 2.0F);
}

static void serve(kw_world *world, int32_t towards) {
    const float slant = kw_random_float(kw_rng(world), -BALL_SPEED / 2.0F, BALL_SPEED / 2.0F);
    kw_spawn(world, BALL,
             &(kw_spawn_desc){.pos = {WIDTH / 2.0F, HEIGHT / 2.0F},
                              .vel = {towards == 0 ? -BALL_SPEED : BALL_SPEED, slant}});
}

static void fly(kw_world *world, kw_task *ball) {
    if ((ball->pos.y < 0 && ball->vel.y < 0) || (ball->pos.y > HEIGHT && ball->vel.y > 0)) {
        ball->vel.y = -ball->vel.y;
    }
    if (ball->pos.x >= 0 && ball->pos.x <= WIDTH) {
        return;
    }
    const int32_t scorer = ball->pos.x < 0 ? 1 : 0;
    kw_kill(world, ball->id);
    if (++((globals *)kw_globals(world))->scores[scorer] < WINNING_SCORE) {
        serve(world, scorer);
    } else {
        kw_signal(world, WON, scorer);
    }
}

// The further from the bat's middle, the steeper it goes back.
static void bounce(kw_world *world, kw_task *ball, const kw_contact *contact) {
    const kw_vec2 bat = kw_task_get(world, contact->other)->pos;
    ball->vel = kw_vec(bat.x < WIDTH / 2.0F ? BALL_SPEED : -BALL_SPEED,
                       2 * BALL_SPEED * (ball->pos.y - bat.y) / BAT_HEIGHT);
}

static void define(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, BAT,
              &(kw_kind_desc){.name = "bat",
                              .shape = kw_rectangle(BAT_WIDTH, BAT_HEIGHT),
                              .color = kw_rgb(0x70C8FF),
                              .group = BATS,
                              .state_size = sizeof(bat_state),
                              .update = steer});
    kw_define(world, BALL,
              &(kw_kind_desc){.name = "ball",
                              .shape = kw_circle(4),
                              .color = kw_rgb(0xFFE060),
                              .hits = BATS,
                              .update = fly,
                              .hit = bounce});
}

static void start(kw_world *world) {
    for (int32_t player = 0; player < PLAYERS; player++) {
        const kw_vec2 pos = {player == 0 ? BAT_INSET : WIDTH - BAT_INSET, HEIGHT / 2.0F};
        kw_spawn(world, BAT, &(kw_spawn_desc){.pos = pos, .state = &(bat_state){player}});
    }
    serve(world, 0);
}

// It sweeps up and down, and hopes.
static kw_input demo(const kw_world *world, int32_t player) {
    const uint32_t frames_each_way = player == 0 ? 23 : 31;
    return (kw_input){.buttons = kw_frame(world) / frames_each_way % 2 ? KW_UP : KW_DOWN};
}

// ---- The menu

static const char *address = "127.0.0.1:7000"; // reachable from this machine alone
static kw_error problem;
static int32_t winner = NOBODY;

// A signal comes only once its frame is confirmed, so a win is never taken back.
static void hear(kw_app *app, const kw_cue *cue) {
    winner = (int32_t)cue->value;
    kw_app_leave(app);
}

static bool is_in_menu(const kw_match_info *match) {
    return match->state == KW_MATCH_NONE || match->state == KW_MATCH_OVER;
}

static void update(kw_app *app) {
    const kw_controls *controls = kw_app_controls(app);
    const kw_match_info match = kw_app_get_match(app);
    if (!is_in_menu(&match)) {
        if (kw_controls_pressed(controls, 0, KW_START)) {
            kw_app_leave(app);
        }
    } else if (kw_controls_pressed(controls, 0, KW_A | KW_B)) {
        const kw_match_desc desc = {.address = address, .seed = kw_app_next_seed(app)};
        problem = (kw_error){.code = KW_OK};
        winner = NOBODY;
        if (kw_controls_pressed(controls, 0, KW_A)) {
            kw_app_host(app, &desc, &problem);
        } else {
            kw_app_join(app, &desc, &problem);
        }
    }
}

static void draw_menu(kw_draw *draw, const kw_match_info *match) {
    kw_text_desc style = {.pos = {WIDTH / 2.0F, 60}, .align = KW_ALIGN_CENTER, .wrap = WIDTH - 60};
    kw_draw_printf(draw, &style, "Z hosts and X joins\n%s", address);
    style.pos.y = 160;
    if (problem.code != KW_OK) {
        kw_draw_text(draw, problem.message, &style);
    } else if (winner != NOBODY) {
        kw_draw_printf(draw, &style, "player %d wins", (int)winner + 1);
    } else {
        kw_draw_text(draw, match->news.message, &style);
    }
}

static void draw_screen(kw_app *app, kw_draw *draw) {
    const kw_match_info match = kw_app_get_match(app);
    const int32_t *scores = ((const globals *)kw_globals_const(kw_app_world(app)))->scores;
    const kw_text_desc top = {.pos = {WIDTH / 2.0F, 8}, .align = KW_ALIGN_CENTER};
    if (match.state == KW_MATCH_PLAYING) {
        kw_draw_printf(draw, &top, "%d : %d\nping %d ms", (int)scores[0], (int)scores[1],
                       (int)match.ping);
    } else if (is_in_menu(&match)) {
        draw_menu(draw, &match);
    } else {
        kw_draw_text(draw, "waiting for the other player\nEnter gives up", &top);
    }
}

int main(int argc, char **argv) {
    static const kw_flag_desc flags[] = {
        {"--address", "HOST:PORT", "where the menu hosts or joins", .text = &address}};
    const kw_app_desc desc = {.title = "Online",
                              .width = WIDTH,
                              .height = HEIGHT,
                              .background = kw_rgb(0x182030),
                              .players = PLAYERS,
                              .globals_size = sizeof(globals),
                              .define = define,
                              .start = start,
                              .demo = demo,
                              .signal = hear,
                              .update = update,
                              .draw = draw_screen,
                              .flags = flags,
                              .flag_count = KW_COUNT(flags)};
    return kw_run(&desc, argc, argv);
}
