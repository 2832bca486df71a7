// A player's rabbit.
#include "game.h"

// A jump still works this many frames after leaving a ledge, or when pressed before landing.
enum { GRACE_FRAMES = 6 };
enum { SAFE_FRAMES = 90, RETURN_FRAMES = 60, MOST_FRAMES_OUT_OF_VIEW = 60 };
enum { BLINK_FRAMES = 4 };

#define GROUND_GRIP 0.2F // pixels a frame, each frame
#define AIR_GRIP 0.14F
#define HOP_SPEED 1.8F // what is left of a jump once the button is let go
#define STOMP_SPEED 4.2F
#define SPRING_SPEED 7.8F

KW_STATE(rabbit_state, {
    int32_t player;
    int32_t ground_grace, jump_grace; // frames left
    int32_t is_jumping;               // it rises by its own jump, which can be cut short
    int32_t frames_out_of_view;
});

kw_id spawn_rabbit(kw_world *world, int32_t player, kw_vec2 pos) {
    const uint32_t furs[PLAYERS] = {0xFFFFFF, 0xE0A870};
    const rabbit_state state = {.player = player};
    scatter_sparks(world, pos, furs[player]);
    return kw_spawn(world, RABBIT,
                    &(kw_spawn_desc){.pos = pos, .tint = kw_rgb(furs[player]), .state = &state});
}

static void hurt(kw_world *world, kw_task *rabbit) {
    game_state *game = kw_globals(world);
    const rabbit_state *state = kw_task_state(rabbit);
    game->falls++;
    game->seats[state->player].wait = RETURN_FRAMES;
    leave_ghost(world, rabbit, FRAME_HURT, rabbit->flip);
    kw_play(world, "hurt.wav", NULL);
    kw_shake(world, 3, 12);
    kw_rumble(world, state->player, 0.7F, 12);
    kw_kill(world, rabbit->id);
}

static void jump(kw_world *world, kw_task *rabbit, rabbit_state *state) {
    const int32_t player = state->player;
    state->ground_grace = stands(rabbit) ? GRACE_FRAMES : state->ground_grace - 1;
    state->jump_grace = kw_pressed(world, player, JUMP) ? GRACE_FRAMES : state->jump_grace - 1;
    if (state->jump_grace > 0 && state->ground_grace > 0) {
        state->jump_grace = state->ground_grace = 0;
        if (kw_held(world, player, KW_DOWN)) {
            kw_walker_drop(world, rabbit);
            return;
        }
        rabbit->vel.y = -JUMP_SPEED;
        state->is_jumping = true;
        kw_play(world, "jump.wav", NULL);
    }
    if (state->is_jumping && !kw_held(world, player, JUMP)) {
        rabbit->vel.y = kw_max(rabbit->vel.y, -HOP_SPEED);
    }
}

static void animate(kw_world *world, kw_task *rabbit, float steer) {
    if (steer != 0) {
        rabbit->flip = steer < 0 ? KW_FLIP_X : KW_FLIP_NONE;
    }
    kw_clip_play(world, rabbit, !stands(rabbit) ? "jump" : steer != 0 ? "run" : "stand");
    rabbit->fade = rabbit->age < SAFE_FRAMES && rabbit->age / BLINK_FRAMES % 2 ? 0.6F : 0;
}

// One that is left behind vanishes, and comes back beside its partner.
static void check_bounds(kw_world *world, kw_task *rabbit, rabbit_state *state) {
    const kw_rect level = kw_level_current(world)->bounds;
    const kw_rect view = kw_camera(world);
    const bool is_seen = rabbit->pos.x > view.x && rabbit->pos.y < view.y + view.h;
    state->frames_out_of_view = is_seen ? 0 : state->frames_out_of_view + 1;
    if (rabbit->pos.y > level.y + level.h + TILE) {
        hurt(world, rabbit);
    } else if (state->frames_out_of_view > MOST_FRAMES_OUT_OF_VIEW) {
        kw_kill(world, rabbit->id);
    }
}

static void update(kw_world *world, kw_task *rabbit) {
    rabbit_state *state = kw_task_state(rabbit);
    const float steer =
        (float)(kw_held(world, state->player, KW_RIGHT) - kw_held(world, state->player, KW_LEFT));
    rabbit->vel.x =
        kw_approach(rabbit->vel.x, steer * RUN_SPEED, stands(rabbit) ? GROUND_GRIP : AIR_GRIP);
    fall(rabbit);
    jump(world, rabbit, state);
    animate(world, rabbit, steer);
    check_bounds(world, rabbit, state);
}

static void launch(kw_task *rabbit, float speed) {
    rabbit_state *state = kw_task_state(rabbit);
    rabbit->vel.y = -speed;
    state->is_jumping = false;
    state->ground_grace = 0;
}

static void meet_item(kw_world *world, kw_task *rabbit, kw_task *item) {
    game_state *game = kw_globals(world);
    if (item->kind == CARROT) {
        game->carrots++;
        scatter_sparks(world, item->pos, 0xFFB040);
        kw_play(world, "carrot.wav", NULL);
        kw_kill(world, item->id);
    } else if (item->kind == MUSHROOM && rabbit->vel.y >= 0) {
        launch(rabbit, SPRING_SPEED);
        item->age = 0;
        kw_play(world, "spring.wav", NULL);
    } else if (item->kind == LANTERN && item->frame == 0) {
        item->frame = 1;
        game->checkpoint = item->pos;
        scatter_sparks(world, item->pos, 0xFFF0A0);
        kw_play(world, "lantern.wav", NULL);
    } else if (item->kind == HOME && stands(rabbit)) {
        scatter_sparks(world, rabbit->pos, 0xFFFFFF);
        clear_level(world);
    }
}

static void hit(kw_world *world, kw_task *rabbit, const kw_contact *contact) {
    const float least_height = 5; // above an enemy's middle, from which a rabbit stomps on it
    kw_task *other = kw_task_get(world, contact->other);
    if (contact->group == ITEMS) {
        meet_item(world, rabbit, other);
    } else if (contact->group == ENEMIES && !stands(rabbit) &&
               kw_task_previous_pos(rabbit).y < other->pos.y - least_height) {
        launch(rabbit, STOMP_SPEED);
        leave_ghost(world, other, kw_task_frame(world, other), KW_FLIP_Y);
        kw_play(world, "stomp.wav", NULL);
        kw_kill(world, other->id);
    } else if (contact->group == HAZARDS || rabbit->age >= SAFE_FRAMES) {
        hurt(world, rabbit);
    }
}

void define_rabbit(kw_world *world) {
    static const kw_clip clips[] = {{.name = "stand", .first = FRAME_STAND},
                                    {.name = "run", .first = FRAME_RUN, .count = 2, .hold = 6},
                                    {.name = "jump", .first = FRAME_JUMP}};
    define_with_sprite(world, RABBIT,
                       (kw_kind_desc){.name = "rabbit",
                                      .shape = kw_shape_offset(kw_rectangle(8, 12), kw_vec(0, 2)),
                                      .motion = KW_MOTION_WALKING,
                                      .solids = GROUND | LIFTS,
                                      .step_up = 4,
                                      .snap_down = 4,
                                      .group = RABBITS,
                                      .hits = HAZARDS | ENEMIES | SEEDS | ITEMS,
                                      .state_size = sizeof(rabbit_state),
                                      .update = update,
                                      .hit = hit,
                                      .clips = clips,
                                      .clip_count = KW_COUNT(clips),
                                      .layer = 2});
}
