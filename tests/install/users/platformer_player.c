// Plays the game of docs/platformer.md, which the test saves as tutorial.c: over the hill, and
// across the gap.
#include <kowaza/kowaza.h>

#include <stdio.h>

static int run_with_player(const kw_app_desc *desc, int argc, char **argv);

#define kw_run run_with_player
#include "tutorial.c"
#undef kw_run

enum { LANDED_X = 96, JUMP_X = 470 };

static int frames_in_air;

static const kw_task *find_hero(const kw_world *world) {
    kw_selection heroes = kw_of_kind(HERO);
    return kw_next_task_const(world, &heroes);
}

static kw_input play(const kw_world *world, int32_t player) {
    (void)player;
    return (kw_input){.buttons = KW_RIGHT | (find_hero(world)->pos.x > JUMP_X ? KW_A : 0)};
}

static void watch(kw_app *app) {
    const kw_world *world = kw_app_world(app);
    const kw_task *hero = find_hero(world);
    const bool has_landed = hero->pos.x > LANDED_X;
    frames_in_air += has_landed && hero->pos.x < JUMP_X && !(hero->blocked & KW_BLOCKED_BELOW);
    if (kw_count(world, kw_of_kind(COIN)) == 0) {
        printf("both coins, and %d frames in the air before the jump\n", frames_in_air);
        kw_app_quit(app, 0);
    }
}

static int run_with_player(const kw_app_desc *desc, int argc, char **argv) {
    kw_app_desc game = *desc;
    game.demo = play;
    game.update = watch;
    return kw_run(&game, argc, argv);
}
