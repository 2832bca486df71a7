// Plays the game of docs/platformer.md: over the hill, and across the gap. The test puts this
// before that game's source, which then calls run_with_player in place of kw_run.
#include <kowaza/kowaza.h>

#include <stdio.h>
#include <string.h>

enum { LANDED_X = 96, JUMP_X = 470 };

static int frames_in_air;

static kw_selection all_named(const kw_world *world, const char *name) {
    int32_t kind = 0;
    while (strcmp(kw_kind_get(world, kind)->name, name) != 0) {
        kind++;
    }
    return kw_of_kind(kind);
}

static const kw_task *find_hero(const kw_world *world) {
    kw_selection heroes = all_named(world, "hero");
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
    if (kw_count(world, all_named(world, "coin")) == 0) {
        printf("both coins, and %d frames in the air before the jump\n", frames_in_air);
        kw_app_quit(app, 0);
    }
}

int run_with_player(const kw_app_desc *desc, int argc, char **argv) {
    kw_app_desc game = *desc;
    game.demo = play;
    game.update = watch;
    return kw_run(&game, argc, argv);
}
