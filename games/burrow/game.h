// Burrow's world. All of the game, with its title and its pause, happens in here, so all of it is
// recorded, rewound and played online.
#ifndef BURROW_GAME_H
#define BURROW_GAME_H

#include <kowaza/kowaza.h>

enum { GAME_VERSION = 1, WIDTH = 384, HEIGHT = 216, TILE = 16, PLAYERS = 2, LEVELS = 3 };
enum { JUMP = KW_A, PAUSE = KW_START };

// Kinds. Those from SOLID on are placed in Tiled, where their names are classes.
enum { DIRECTOR, RABBIT, GHOST, SEED, SPARK, SOLID, THORNS, LIFT, CARROT, MUSHROOM, LANTERN, HOME };
enum { BEETLE = HOME + 1, BEE, SPITTER };

// Groups.
enum { GROUND = 1, LIFTS = 2, HAZARDS = 4, ENEMIES = 8, SEEDS = 16, ITEMS = 32, RABBITS = 64 };

enum { PLAY_CLOCK, MENU_CLOCK };
enum { SIGNAL_CLEARED = 1 };

// The frames of things.png.
enum { FRAME_STAND, FRAME_RUN, FRAME_JUMP = 3, FRAME_HURT, FRAME_BEETLE, FRAME_BEE = 7 };
enum { FRAME_SPITTER = 9, FRAME_CARROT = 11, FRAME_MUSHROOM, FRAME_LANTERN = 14, FRAME_SEED = 16 };

// In pixels and frames. A full jump is three tiles high and four and a half long.
#define GRAVITY 0.26F
#define FALL_SPEED 5.5F
#define RUN_SPEED 1.9F
#define JUMP_SPEED 5.3F

// What is saved, and what a run starts with.
KW_STATE(progress, {
    int32_t cleared; // levels
    int32_t best_frames[LEVELS];
    int32_t best_carrots[LEVELS];
});

typedef enum game_mode { MODE_TITLE, MODE_PLAY, MODE_CLEARED, MODE_ENDING } game_mode;

KW_STATE(seat, {
    kw_id rabbit;
    int32_t joined;
    int32_t wait; // frames until a rabbit that is gone comes back
});

KW_STATE(game_state, {
    int32_t mode;        // a game_mode
    int32_t mode_frames; // since it began, pauses aside
    int32_t level;
    int32_t frames, carrots, carrots_in_level, falls; // in this level
    kw_vec2 checkpoint;
    seat seats[PLAYERS];
    progress records;
});

static inline bool stands(const kw_task *task) {
    return (task->blocked & KW_BLOCKED_BELOW) != 0;
}

static inline float facing(const kw_task *task) {
    return task->flip == KW_FLIP_X ? -1.0F : 1.0F;
}

static inline void fall(kw_task *task) {
    task->vel.y = kw_min(task->vel.y + GRAVITY, FALL_SPEED);
}

// director.c
void define_game(kw_app *app, kw_world *world);
void start_game(kw_world *world);
void clear_level(kw_world *world);

// progress.c. Having no save yet is no failure.
void note_result(progress *records, const game_state *game);
bool load_progress(progress *records, const kw_save_desc *save, kw_error *error);
bool store_progress(const progress *records, const kw_save_desc *save, kw_error *error);

// rabbit.c
void define_rabbit(kw_world *world);
kw_id spawn_rabbit(kw_world *world, int32_t player, kw_vec2 pos);

// things.c
void define_things(kw_world *world);
void define_with_sprite(kw_world *world, int32_t kind, kw_kind_desc desc);
void scatter_sparks(kw_world *world, kw_vec2 pos, uint32_t rgb);
void leave_ghost(kw_world *world, const kw_task *task, int32_t frame, kw_flip flip);

// pilot.c
kw_input pilot_play(const kw_world *world, int32_t player);

// hud.c
void draw_hud(kw_app *app, kw_draw *draw);

#endif
