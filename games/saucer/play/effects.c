// Decoration. These kinds are `.looks`: they are outside the hash, so changing them spoils no
// replay.
#include "game.h"

KW_STATE(popup_state, { kw_score chain; });

void play_at(kw_world *world, const char *sound, kw_vec2 pos) {
    kw_play(world, sound, &(kw_sound_cue){.pan = kw_clamp(pos.x / FIELD_WIDTH, 0, 1) - 0.5f});
}

void sparkle(kw_world *world, kw_vec2 pos, int32_t count, kw_color color) {
    const float speed = 2.5f + count * 0.06f;
    kw_emit(world, SPARK,
            &(kw_emit_desc){.pos = pos,
                            .count = count,
                            .angle_jitter = KW_PI,
                            .speed = speed,
                            .speed_jitter = speed * 0.7f,
                            .steering = {.accel = {0, 0.05f}, .drag = 0.05f},
                            .tint = color});
}

// A `size` of 1 suits a small enemy.
void explode(kw_world *world, kw_vec2 pos, float size) {
    const float scatter = 11 * (size - 1);
    kw_emit(world, BLAST,
            &(kw_emit_desc){.pos = pos,
                            .count = kw_round(3 * size - 2),
                            .scale = 0.75f + 0.25f * size,
                            .ring = true,
                            .speed = 0.5f * (size - 1),
                            .speed_jitter = 0.4f * (size - 1),
                            .pos_jitter = {scatter, scatter},
                            .vel = {-0.5f, 0}});
    kw_emit(world, FLARE,
            &(kw_emit_desc){.pos = pos, .scale = 1.6f * size, .tint = kw_rgb(0xFFB060)});
    sparkle(world, pos, kw_round(12 * size), kw_rgb(0xFFD75E));
    play_at(world, size > 1 ? "boom.wav" : "pop.wav", pos);
    if (size > 1) {
        kw_shake(world, size * 1.5f, kw_round(8 * size));
    }
}

void show_chain(kw_world *world, kw_vec2 pos) {
    const game_state *game = kw_globals(world);
    kw_clear(world, kw_of_kind(POPUP));
    kw_spawn(world, POPUP,
             &(kw_spawn_desc){.pos = {pos.x, pos.y - 52},
                              .vel = {0, -0.4f},
                              .state = &(popup_state){game->chain}});
}

static void draw_popup(const kw_world *world, const kw_task *popup, kw_draw *draw) {
    (void)world;
    const popup_state *state = kw_task_state_const(popup);
    char text[KW_SCORE_TEXT_SIZE];
    kw_score_format(state->chain, &(kw_score_format_desc){.style = KW_SCORE_SHORT}, text);
    kw_draw_printf(draw,
                   &(kw_text_desc){.pos = popup->pos,
                                   .color = kw_rgb(0x86F29A),
                                   .scale = 2,
                                   .align = KW_ALIGN_CENTER,
                                   .outline = 1,
                                   .fade = kw_smoothstep(popup->age / 20.f - 1.5f)},
                   "x%s", text);
}

static kw_kind_desc particle(const char *sprite, int32_t lifetime, kw_blend blend) {
    return (kw_kind_desc){.name = sprite,
                          .swarm = true,
                          .looks = true,
                          .capacity = 2048,
                          .lifetime = lifetime,
                          .sprite = sprite,
                          .blend = blend,
                          .fade_out = 12,
                          .layer = LAYER_EFFECTS};
}

void effects_define(kw_world *world) {
    kw_kind_desc blast = particle("blast.png", 30, KW_BLEND_ALPHA);
    blast.frame_width = 52;
    blast.animation = (kw_animation){.count = 10, .hold = 3, .repeat = KW_REPEAT_ONCE};
    kw_define(world, BLAST, &blast);

    kw_kind_desc spark = particle("spark.png", 24, KW_BLEND_ADD);
    spark.faces_heading = true;
    kw_define(world, SPARK, &spark);

    const kw_kind_desc flare = particle("flare.png", 14, KW_BLEND_ADD);
    kw_define(world, FLARE, &flare);

    kw_define(world, POPUP,
              &(kw_kind_desc){.name = "popup",
                              .looks = true,
                              .state_size = sizeof(popup_state),
                              .lifetime = 50,
                              .draw = draw_popup,
                              .layer = LAYER_EFFECTS});
}
