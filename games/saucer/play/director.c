// The course of a game: a run is stages, a stage is waves, and a wave is enemies.
#include "game.h"

enum { FIRST_LIVES = 3, FIRST_BOMBS = 3, MAX_LIVES = 5, POINTS_PER_CATCH = 1000 };

#define LANE_JITTER 18.f // pixels by which the seed may move a wave

KW_STATE(stage_state, { int32_t next_wave; });

static const char *const stage_music[STAGE_COUNT] = {"pasture.ogg", "cave.ogg", "city.ogg"};

void set_mode(game_state *game, game_mode mode) {
    game->mode = mode;
    game->mode_age = 0;
}

// A wave's state is its own row of the timeline, which it counts down.
static void run_wave(kw_world *world, kw_task *task) {
    wave_spec *wave = kw_task_state(task);
    KW_BEGIN(task);
    wave->y += kw_random_float(kw_rng(world), -LANE_JITTER, LANE_JITTER);
    for (; wave->count > 0; wave->count--) {
        enemy_spawn(world, wave->name, wave->y);
        wave->y += wave->y_step;
        KW_WAIT(task, wave->gap);
    }
    kw_kill(world, task->id);
    KW_END(task);
}

static void pay_stage_bonus(kw_world *world) {
    game_state *game = kw_globals(world);
    game->stage_bonus = kw_score_times(game->chain, (uint64_t)game->catches * POINTS_PER_CATCH);
    game->score = kw_score_add(game->score, game->stage_bonus);
    game->lives += game->lives < MAX_LIVES;
}

static void run_stage(kw_world *world, kw_task *task) {
    game_state *game = kw_globals(world);
    stage_state *state = kw_task_state(task);
    const wave_spec *waves = kw_table(world, WAVE_TABLE, NULL);
    if (game->mode >= MODE_ALL_CLEAR) {
        return;
    }
    KW_BEGIN(task);
    for (; !is_boss(waves[state->next_wave].name); state->next_wave++) {
        KW_UNTIL(task, task->age >= waves[state->next_wave].frame);
        kw_spawn(world, WAVE,
                 &(kw_spawn_desc){.parent = task->id, .state = &waves[state->next_wave]});
    }
    KW_UNTIL(task, task->age >= waves[state->next_wave].frame);
    set_mode(game, MODE_WARNING);
    kw_set_music(world, NULL);
    kw_play(world, "siren.wav", NULL);
    KW_WAIT(task, 3 * SECOND);

    set_mode(game, MODE_BOSS);
    kw_set_music(world, "boss.ogg");
    game->boss = kw_spawn(world, waves[state->next_wave].name,
                          &(kw_spawn_desc){.parent = task->id,
                                           .pos = {FIELD_WIDTH + 120, waves[state->next_wave].y}});
    KW_UNTIL(task, !kw_locate(world, game->boss, NULL));
    kw_set_music(world, NULL);
    KW_WAIT(task, 2 * SECOND);

    set_mode(game, MODE_STAGE_CLEAR);
    pay_stage_bonus(world);
    kw_play(world, "fanfare.wav", NULL);
    KW_WAIT(task, MODE_FRAMES);
    KW_END(task);
}

static void begin_stage(kw_world *world, int32_t stage) {
    game_state *game = kw_globals(world);
    const run_options *options = kw_start_data(world);
    const wave_spec *waves = kw_table(world, WAVE_TABLE, NULL);
    stage_state state = {0};
    while (waves[state.next_wave].stage != stage + 1 ||
           (options->bosses_only && !is_boss(waves[state.next_wave].name))) {
        state.next_wave++;
    }
    kw_kill(world, game->scene);
    kw_clear(world, kw_in_groups(BULLETS | SHOTS | LOOT));
    set_mode(game, MODE_OPENING);
    game->stage = stage;
    game->stages_begun++;
    game->stage_age = 0;
    game->catches = 0;
    game->boss_phase = 0;
    game->phase_frames = 0;
    game->distance = options->bosses_only ? waves[state.next_wave].frame : 0;
    game->scene = kw_spawn(world, STAGE, &(kw_spawn_desc){.state = &state});
    kw_task_get(world, game->scene)->age = game->distance; // its age is its place on the timeline
    kw_set_music(world, stage_music[stage]);
    if (stage == CAVE) {
        cave_dig(world);
    }
    ship_launch(world);
}

static void begin_run(kw_world *world) {
    game_state *game = kw_globals(world);
    const run_options *options = kw_start_data(world);
    *game = (game_state){.chain = kw_score_from(1),
                         .scene = game->scene,
                         .stages_begun = game->stages_begun,
                         .lives = FIRST_LIVES,
                         .bombs = FIRST_BOMBS};
    // Start data may come from a replay file, so it is not trusted as an index.
    begin_stage(world, (int32_t)((uint32_t)options->first_stage % STAGE_COUNT));
}

static bool is_stage_over(const kw_world *world) {
    const game_state *game = kw_globals_const(world);
    const run_options *options = kw_start_data(world);
    const kw_task *scene = kw_task_get_const(world, game->scene);
    const bool is_cut_short = options->stage_frames > 0 && game->stage_age >= options->stage_frames;
    return game->lives == 0 || kw_script_is_done(scene) || is_cut_short;
}

static void keep_time(game_state *game) {
    const bool is_dead_end = game->stage == CAVE && game->distance >= CAVE_LENGTH - FIELD_WIDTH;
    game->scroll = is_dead_end ? 0 : 1;
    game->distance += game->scroll;
    game->stage_age++;
    game->mode_age++;
    if (game->mode == MODE_OPENING && game->mode_age >= MODE_FRAMES) {
        set_mode(game, MODE_FLYING);
    }
    chain_decay(game);
}

// Plays run after run, for as long as the world is stepped.
static void direct(kw_world *world, kw_task *task) {
    game_state *game = kw_globals(world);
    keep_time(game);
    KW_BEGIN(task);
    for (;;) {
        KW_UNTIL(task, is_stage_over(world));
        if (game->lives > 0 && game->stage + 1 < STAGE_COUNT) {
            begin_stage(world, game->stage + 1);
        } else {
            set_mode(game, game->lives > 0 ? MODE_ALL_CLEAR : MODE_GAME_OVER);
            kw_set_music(world, game->lives > 0 ? "title.ogg" : NULL);
            KW_WAIT(task, game->lives > 0 ? 2 * MODE_FRAMES : MODE_FRAMES);
            kw_signal(world, RUN_ENDED, 0);
            KW_WAIT(task, 1);
            begin_run(world);
        }
        KW_WAIT(task, 1);
    }
    KW_END(task);
}

void game_start(kw_world *world) {
    kw_spawn(world, DIRECTOR, NULL);
    kw_spawn(world, SCENERY, NULL);
    begin_run(world);
}

void game_define(kw_world *world, const game_data *data) {
    kw_define_table(world, ENEMY_TABLE, data->enemies, sizeof data->enemies);
    kw_define_table(world, WAVE_TABLE, data->waves, data->wave_count * sizeof(wave_spec));
    kw_define(world, DIRECTOR, &(kw_kind_desc){.name = "director", .update = direct});
    kw_define(
        world, STAGE,
        &(kw_kind_desc){.name = "stage", .state_size = sizeof(stage_state), .update = run_stage});
    kw_define(world, WAVE,
              &(kw_kind_desc){.name = "wave", .state_size = sizeof(wave_spec), .update = run_wave});
    ship_define(world);
    loot_define(world);
    enemies_define(world);
    bosses_define(world);
    attacks_define(world);
    bullets_define(world);
    cave_define(world);
    effects_define(world);
    scenery_define(world);
}
