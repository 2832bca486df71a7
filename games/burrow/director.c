// The course of a game: the title, the levels, who is playing, and the camera.
#include "game.h"

enum { CLEARED_FRAMES = 180, LEAST_ENDING_FRAMES = 120 };

// The camera keeps the rabbit that leads within this many pixels of the middle of the view.
static const kw_vec2 LEADER_REACH = {WIDTH / 2.0F - 72, HEIGHT / 2.0F - 56};

static void set_mode(game_state *game, game_mode mode) {
    game->mode = mode;
    game->mode_frames = 0;
}

static void enter_level(kw_world *world, int32_t number, game_mode mode) {
    game_state *game = kw_globals(world);
    const kw_level *level = kw_level_get(world, number);
    const kw_map_object *start = kw_level_find_object(level, "start");
    kw_level_enter(world, number);
    kw_clear(world, kw_in_groups(RABBITS | SEEDS));
    kw_set_music(world, kw_property_text(level->properties, "music", NULL));
    set_mode(game, mode);
    game->level = number;
    game->frames = game->carrots = game->falls = 0;
    game->checkpoint = start ? start->pos : kw_vec(2 * TILE, 0);
    for (int32_t player = 0; player < PLAYERS; player++) {
        game->seats[player].wait = 0;
        game->seats[player].joined &= mode != MODE_TITLE;
    }
}

void clear_level(kw_world *world) {
    game_state *game = kw_globals(world);
    note_result(&game->records, game);
    set_mode(game, MODE_CLEARED);
    kw_clear(world, kw_in_groups(RABBITS | SEEDS));
    kw_set_music(world, NULL);
    kw_play(world, "home.wav", NULL);
    kw_signal(world, SIGNAL_CLEARED, game->level);
}

static bool anyone_pressed(const kw_world *world, uint32_t buttons) {
    return kw_pressed(world, 0, buttons) || kw_pressed(world, 1, buttons);
}

static void let_players_join(kw_world *world, game_state *game) {
    for (int32_t player = 0; player < PLAYERS; player++) {
        game->seats[player].joined |= kw_pressed(world, player, JUMP);
    }
}

static void run_title(kw_world *world, game_state *game) {
    const int32_t choice =
        game->level + anyone_pressed(world, KW_RIGHT) - anyone_pressed(world, KW_LEFT);
    if (anyone_pressed(world, JUMP)) {
        let_players_join(world, game);
        enter_level(world, game->level, MODE_PLAY);
    } else if (choice != game->level && choice >= 0 && choice < LEVELS &&
               choice <= game->records.cleared) {
        enter_level(world, choice, MODE_TITLE);
    }
}

// A rabbit comes back beside its partner once that stands on firm ground, or else at the lantern.
static void bring_back(kw_world *world, game_state *game, int32_t player) {
    const kw_task *partner = kw_task_get(world, game->seats[!player].rabbit);
    kw_vec2 pos = game->checkpoint;
    if (partner && partner->age > 0) {
        const kw_task *floor = kw_task_get(world, kw_walker_ground(world, partner).task);
        if (!floor || floor->kind != SOLID) {
            return;
        }
        pos = partner->pos;
    }
    game->seats[player].rabbit = spawn_rabbit(world, player, pos);
}

static void run_level(kw_world *world, game_state *game) {
    if (game->frames++ == 0) {
        game->carrots_in_level = kw_count(world, kw_of_kind(CARROT));
    }
    let_players_join(world, game);
    for (int32_t player = 0; player < PLAYERS; player++) {
        seat *it = &game->seats[player];
        if (it->joined && !kw_task_get(world, it->rabbit) && it->wait-- <= 0) {
            bring_back(world, game, player);
        }
    }
}

// Returns whether the game is paused.
static bool check_pause(kw_world *world, const game_state *game) {
    const bool was_paused = kw_clock_is_paused(world, PLAY_CLOCK);
    if (game->mode != MODE_PLAY || !anyone_pressed(world, PAUSE)) {
        return was_paused;
    }
    if (was_paused) {
        kw_clock_resume(world, PLAY_CLOCK);
    } else {
        kw_clock_pause(world, PLAY_CLOCK, KW_FOREVER);
    }
    return true;
}

static void direct(kw_world *world, kw_task *director) {
    (void)director;
    game_state *game = kw_globals(world);
    if (check_pause(world, game)) {
        return;
    }
    game->mode_frames++;
    if (game->mode == MODE_TITLE) {
        run_title(world, game);
    } else if (game->mode == MODE_PLAY) {
        run_level(world, game);
    } else if (game->mode == MODE_ENDING) {
        if (game->mode_frames > LEAST_ENDING_FRAMES && anyone_pressed(world, JUMP)) {
            enter_level(world, 0, MODE_TITLE);
        }
    } else if (game->mode_frames > CLEARED_FRAMES && game->level + 1 < LEVELS) {
        enter_level(world, game->level + 1, MODE_PLAY);
    } else if (game->mode_frames > CLEARED_FRAMES) {
        set_mode(game, MODE_ENDING);
    }
}

// Between two rabbits, but never so far back that the one ahead leaves the view.
static kw_vec2 between(kw_vec2 a, kw_vec2 b) {
    const kw_vec2 leader = a.x > b.x ? a : b;
    const kw_vec2 middle = kw_vec_lerp(a, b, 0.5F);
    return kw_vec(kw_max(middle.x, leader.x - LEADER_REACH.x),
                  kw_clamp(middle.y, leader.y - LEADER_REACH.y, leader.y + LEADER_REACH.y));
}

static void aim_camera(kw_world *world, kw_task *director) {
    (void)director;
    const game_state *game = kw_globals(world);
    const kw_task *first = kw_task_get(world, game->seats[0].rabbit);
    const kw_task *second = kw_task_get(world, game->seats[1].rabbit);
    const kw_camera_desc camera = {.dead_zone = {24, 48}, .lag = 0.88F};
    if (first || second) {
        const kw_vec2 target =
            between((first ? first : second)->pos, (second ? second : first)->pos);
        kw_camera_follow(world, target, &camera);
    } else if (game->level == kw_level_number(world) && game->frames <= 1) {
        kw_camera_follow(world, game->checkpoint, &camera);
    }
}

void define_game(kw_app *app, kw_world *world) {
    (void)app;
    kw_define(world, DIRECTOR,
              &(kw_kind_desc){
                  .name = "director", .clock = MENU_CLOCK, .update = direct, .late = aim_camera});
    define_rabbit(world);
    define_things(world);
}

void start_game(kw_world *world) {
    game_state *game = kw_globals(world);
    game->records = *(const progress *)kw_start_data(world);
    const int32_t cleared = game->records.cleared;
    kw_spawn(world, DIRECTOR, NULL);
    enter_level(world, cleared > 0 && cleared < LEVELS ? cleared : 0, MODE_TITLE);
}
