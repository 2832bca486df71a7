// What the parts of the world share. All in this folder is stepped by inputs alone, so it is what
// a replay plays. The menus, the HUD and the save are outside the world, in ../shell.
#ifndef SAUCER_GAME_H
#define SAUCER_GAME_H

#include <kowaza/kowaza.h>

enum { GAME_VERSION = 2 }; // raise it when a release changes play
enum { FIELD_WIDTH = 640, FIELD_HEIGHT = 328, GROUND_Y = 307 };
enum { STANDING_HEIGHT = 11 }; // from the ground to the centre of all that stands on it
enum { SECOND = 60 };          // frames
enum { PASTURE, CAVE, CITY, STAGE_COUNT };
enum { BOSS_PHASES = 3, CHAIN_FRAMES = 8 * SECOND, MODE_FRAMES = 4 * SECOND };
enum { PHASE_FRAMES = 40 * SECOND };
enum { SHOOT = KW_A, BOMB = KW_B, BEAM = KW_X, SLOW = KW_Y };

#define LEFTWARDS KW_PI

// clang-format off
typedef enum kind {
    // The data files name these. Those before COW have a row in the enemy table.
    DRONE, JET, COPTER, TANK, BAT, JELLY, MINE, GUNSHIP,
    TURRET, CLAW, POD,
    AIRSHIP, CRAB, WARDEN,
    COW, GOLDEN_COW, CRYSTAL, TAXI,

    DIRECTOR, STAGE, WAVE, SCENERY, ROCK,
    SHIP, HATCH, SHOT, SHOCKWAVE, COIN, STAR,
    ORB, NEEDLE, GLOBE, LASER, SERPENT,
    BLAST, SPARK, FLARE, POPUP,
} kind;
// clang-format on

enum { ENEMY_KINDS = COW, NAMED_KINDS = DIRECTOR };

enum group {
    PLAYER = 1 << 0,
    SHOTS = 1 << 1,
    ENEMIES = 1 << 2,
    BULLETS = 1 << 3,
    LASERS = 1 << 4,
    WALLS = 1 << 5,
    LOOT = 1 << 6,     // collected by touch
    CAPTIVES = 1 << 7, // collected by the beam
};

enum layer {
    LAYER_SCENERY,
    LAYER_BEAM,
    LAYER_ROCK,
    LAYER_ARMS,
    LAYER_ENEMIES,
    LAYER_LOOT,
    LAYER_EFFECTS,
    LAYER_SHIP,
    LAYER_LASERS,
    LAYER_BULLETS,
    LAYER_GLOW,
};

enum hue { PINK, ORANGE, PURPLE, BLUE }; // the frames of every bullet's sheet
enum table { ENEMY_TABLE, WAVE_TABLE };
enum signal { RUN_ENDED };

typedef enum game_mode {
    MODE_OPENING,
    MODE_FLYING,
    MODE_WARNING,
    MODE_BOSS,
    MODE_STAGE_CLEAR,
    MODE_ALL_CLEAR,
    MODE_GAME_OVER,
} game_mode;

KW_STATE(run_options, {
    kw_score hi_score;
    int32_t first_stage;
    int32_t bosses_only;  // 0 or 1
    int32_t stage_frames; // cuts each stage short; 0 does not
});

KW_STATE(game_state, {
    kw_score score;
    kw_score chain; // multiplies every award
    kw_score stage_bonus;
    kw_id ship;
    kw_id scene; // the stage's task: the parent of all that ends with it
    kw_id boss;
    int32_t mode, mode_age;
    int32_t stage, stage_age;
    int32_t stages_begun; // over all runs
    int32_t distance;     // pixels into the stage
    int32_t scroll;       // pixels a frame
    int32_t lives, bombs;
    int32_t chain_frames; // until the chain halves
    int32_t grazes;
    int32_t catches; // in this stage
    int32_t boss_phase;
    int32_t phase_frames; // until the boss gives up its attack; 0 between phases
});

// A row of enemies.x.
KW_STATE(enemy_spec, {
    kind name;
    int32_t hp; // of a boss, in each phase
    int32_t points;
    int32_t coins;
    float speed;
    int32_t reload; // frames between volleys
    int32_t bullets;
    float bullet_speed;
});

// A row of stages.x.
KW_STATE(wave_spec, {
    int32_t stage; // from 1
    int32_t frame;
    kind name;
    int32_t count;
    int32_t gap; // frames from one to the next
    float y;
    float y_step;
});

// Of enemies, limbs and bosses.
KW_STATE(enemy_state, {
    int32_t flash; // frames for which it still shows a hit
    int32_t round;
    float place; // its lane, or a limb's angle on its boss
});

// ---- data.c

enum { MAX_WAVES = 512 };

typedef struct game_data {
    enemy_spec enemies[ENEMY_KINDS];
    wave_spec waves[MAX_WAVES];
    size_t wave_count;
} game_data;

extern const char *const kind_names[NAMED_KINDS];

bool data_load(game_data *data, kw_vfs *vfs, kw_error *error);
const enemy_spec *spec_of(const kw_world *world, int32_t enemy_kind);

static inline bool is_boss(int32_t k) {
    return k >= AIRSHIP && k <= WARDEN;
}

// ---- director.c

void game_define(kw_world *world, const game_data *data);
void game_start(kw_world *world);
void set_mode(game_state *game, game_mode mode);

// ---- score.c

void award(kw_world *world, int32_t points);
void chain_extend(kw_world *world, kw_vec2 pos);
void chain_decay(game_state *game);

// ---- ship.c

KW_STATE(ship_state, {
    kw_field_id beam;
    int32_t shield;  // frames for which nothing hurts it
    int32_t absence; // frames until it comes back
    int32_t reload;
    int32_t beam_age; // 0 while the beam is off
});

#define SHIP_RADIUS 2.5f
#define SHIP_SPEED 3.2f
#define SHIP_SLOW_SPEED 1.6f
enum { BEAM_WIDTH = 84, BEAM_LENGTH = 150 };

void ship_define(kw_world *world);
void ship_launch(kw_world *world);
kw_vec2 ship_keep_in_field(kw_vec2 pos);
bool beam_holds(const kw_world *world, kw_vec2 pos);

// ---- loot.c

void loot_define(kw_world *world);
void drop_coins(kw_world *world, kw_vec2 pos, int32_t count);
void bullets_to_stars(kw_world *world, kw_selection bullets);
void rest_on_ground(kw_world *world, kw_task *task);

// ---- enemies.c

void enemies_define(kw_world *world);
bool is_crowded(const kw_world *world);
kw_kind_desc enemy_kind(kind k, const char *sprite, int32_t width, int32_t frames);
void enemy_spawn(kw_world *world, kind k, float y);
void enemy_damage(kw_world *world, kw_task *enemy, int32_t damage);

// ---- bullets.c

KW_STATE(laser_state, {
    float spin; // radians a frame, once it burns
    int32_t burn_frames;
});

void bullets_define(kw_world *world);
void fire(kw_world *world, kind k, const kw_emit_desc *desc);
void fire_aimed(kw_world *world, const kw_task *enemy, kind k, enum hue hue, float spread);
void fire_laser(kw_world *world, const kw_task *source, float angle, float spin, int32_t frames);
void fire_serpent(kw_world *world, kw_vec2 pos, float angle, float curl, enum hue hue);

// ---- boss.c and attacks.c

KW_DECLARE_SCRIPT(attack, { int32_t phase; });

kw_vec2 muzzle_of(const kw_task *enemy);
void bosses_define(kw_world *world);
void attacks_define(kw_world *world);

// ---- cave.c

enum { CAVE_LENGTH = 4096 };

void cave_define(kw_world *world);
void cave_dig(kw_world *world);
void cave_blast(kw_world *world, kw_vec2 pos, float radius);
bool is_ground(const kw_world *world, kw_vec2 pos);

// ---- effects.c and scenery.c

void effects_define(kw_world *world);
void explode(kw_world *world, kw_vec2 pos, float size);
void sparkle(kw_world *world, kw_vec2 pos, int32_t count, kw_color color);
void show_chain(kw_world *world, kw_vec2 pos);
void play_at(kw_world *world, const char *sound, kw_vec2 pos);

void scenery_define(kw_world *world);
void scenery_draw(kw_draw *draw, int32_t stage, float distance);

// ---- pilot.c

kw_input pilot_fly(const kw_world *world, int32_t player);

#endif
