// The bar above the field, the boss's gauge, and the banners between fights.
#include "shell.h"

#include <stdio.h>

enum { LINE_SIZE = 2 * KW_SCORE_TEXT_SIZE, BANNER_Y = 120, FADE_FRAMES = 30 };

static const phrase stage_names[STAGE_COUNT] = {
    {{"MOONLIT PASTURE", "月夜の牧場"}},
    {{"CRYSTAL CAVE", "水晶の洞窟"}},
    {{"CITY AT DAWN", "夜明けの街"}},
};

static const phrase stage_tips[STAGE_COUNT] = {
    {{"Hold %s over a cow to beam it up and raise your chain",
      "牛の上で %s を押し続けて吸い上げ、倍率を上げよう"}},
    {{"Rock is deadly, but %s shoots a way through", "岩に触れるとミス。%s で撃って道を掘ろう"}},
    {{"In a tight spot, %s turns every bullet into a star",
      "危ないときは %s で敵弾を星に変えよう"}},
};

static const phrase boss_names[STAGE_COUNT] = {
    {{"THE NIGHT WATCH", "飛行船 ヨマワリ"}},
    {{"OLD GEODE", "水晶ガニ オオツメ"}},
    {{"THE WARDEN", "監視者 ヒトツメ"}},
};

static void draw_caption(const shell *s, kw_draw *draw, float x, phrase caption) {
    draw_label(s, draw, say(s, caption), (label){.pos = {x, 2}, .color = GREY});
}

static void draw_icons(kw_draw *draw, const char *icon, kw_vec2 pos, float step, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        kw_draw_sprite(draw, icon, &(kw_sprite_desc){.pos = {pos.x + i * step, pos.y}});
    }
}

static void draw_bar(const shell *s, kw_draw *draw, const game_state *game) {
    const run_options *run = kw_start_data(kw_app_world(s->app));
    const bool is_best = kw_score_compare(game->score, run->hi_score) > 0;
    char number[KW_SCORE_TEXT_SIZE];
    char line[LINE_SIZE];
    kw_draw_gradient(draw, (kw_rect){0, 0, SCREEN_WIDTH, HUD_HEIGHT}, kw_rgb(0x25204E),
                     kw_rgb(NIGHT));
    kw_draw_rect(draw, (kw_rect){0, HUD_HEIGHT - 1, SCREEN_WIDTH, 1}, kw_rgb(0x7C44BD));

    draw_label(s, draw, score_text(s, number, game->score),
               (label){.pos = {8, 11}, .color = is_best ? YELLOW : WHITE, .large = true});
    draw_caption(s, draw, 8, (phrase){{"SCORE", "得点"}});

    draw_caption(s, draw, 204, (phrase){{"BEST", "最高得点"}});
    draw_label(s, draw, score_text(s, number, is_best ? game->score : run->hi_score),
               (label){.pos = {204, 18}, .color = WHITE});

    kw_score_format(game->chain, &(kw_score_format_desc){.style = KW_SCORE_SHORT}, number);
    snprintf(line, sizeof line, "x%s", number);
    draw_label(s, draw, line, (label){.pos = {310, 11}, .color = GREEN, .large = true});
    draw_caption(s, draw, 310, (phrase){{"CHAIN", "倍率"}});
    draw_meter(draw, (kw_rect){344, 5, 56, 4}, (float)game->chain_frames / CHAIN_FRAMES,
               game->chain_frames < 2 * SECOND ? RED : GREEN);

    draw_caption(s, draw, 416, (phrase){{"GRAZE", "かすり"}});
    snprintf(line, sizeof line, "%d", game->grazes);
    draw_label(s, draw, line, (label){.pos = {416, 18}, .color = WHITE});

    draw_caption(s, draw, 468, (phrase){{"BOMBS", "ボム"}});
    draw_icons(draw, "bomb-icon.png", kw_vec(474, 22), 15, game->bombs);
    draw_caption(s, draw, 528, (phrase){{"LIVES", "残機"}});
    draw_icons(draw, "saucer-icon.png", kw_vec(538, 22), 22, game->lives);
}

static void draw_boss_gauge(const shell *s, kw_draw *draw, const game_state *game) {
    const kw_world *world = kw_app_world(s->app);
    const kw_task *boss = kw_task_get_const(world, game->boss);
    if (!boss || game->boss_phase >= BOSS_PHASES) {
        return;
    }
    const bool is_attacking = game->phase_frames > 0;
    const float left = is_attacking ? (float)boss->hp / spec_of(world, boss->kind)->hp : 1;
    for (int32_t phase = 0; phase < BOSS_PHASES; phase++) {
        const kw_rect area = {130 + (BOSS_PHASES - 1 - phase) * 154, HUD_HEIGHT + 7, 150, 5};
        draw_meter(draw, area, phase == game->boss_phase ? left : phase > game->boss_phase, RED);
    }
    draw_label(s, draw, say(s, boss_names[boss->kind - AIRSHIP]),
               (label){{122, HUD_HEIGHT + 5}, WHITE, KW_ALIGN_RIGHT, false, 0});
    if (is_attacking) {
        char seconds[LINE_SIZE];
        snprintf(seconds, sizeof seconds, "%d", game->phase_frames / SECOND);
        draw_label(s, draw, seconds, (label){.pos = {598, HUD_HEIGHT + 5}, .color = YELLOW});
    }
}

// A band that opens, holds and closes over `frames`.
static void draw_banner(const shell *s, kw_draw *draw, const char *heading, const char *detail,
                        uint32_t color, int32_t frames) {
    const int32_t age = game_of(s)->mode_age;
    const float open = kw_smoothstep(kw_min(age, frames - age) / 14);
    const kw_rect band = {0, BANNER_Y - 28 * open, SCREEN_WIDTH, 56 * open};
    kw_draw_rect(draw, band, kw_rgba(NIGHT, 170));
    kw_draw_rect_outline(draw, (kw_rect){-2, band.y, band.w + 4, band.h}, 2, kw_rgba(color, 200));
    draw_label(s, draw, heading,
               (label){{MIDDLE, BANNER_Y - 19}, color, KW_ALIGN_CENTER, true, 1 - open});
    draw_label(s, draw, detail,
               (label){{MIDDLE, BANNER_Y + 7}, WHITE, KW_ALIGN_CENTER, false, 1 - open});
}

static void draw_opening(const shell *s, kw_draw *draw, const game_state *game) {
    static const uint32_t tip_actions[STAGE_COUNT] = {BEAM, SHOOT, BOMB};
    char heading[LINE_SIZE];
    char tip[LINE_SIZE];
    snprintf(heading, sizeof heading, say(s, (phrase){{"STAGE %d  %s", "第%d面  %s"}}),
             game->stage + 1, say(s, stage_names[game->stage]));
    snprintf(tip, sizeof tip, say(s, stage_tips[game->stage]),
             key_name(s, tip_actions[game->stage]));
    kw_draw_fade(draw, kw_rgb(NIGHT), 1 - kw_min(1, (float)game->mode_age / FADE_FRAMES));
    draw_banner(s, draw, heading, tip, GREEN, MODE_FRAMES);
}

static void draw_mode(const shell *s, kw_draw *draw, const game_state *game) {
    char number[KW_SCORE_TEXT_SIZE];
    char detail[LINE_SIZE];
    switch (game->mode) {
    case MODE_OPENING:
        draw_opening(s, draw, game);
        break;
    case MODE_WARNING:
        kw_draw_fade(draw, kw_rgb(RED), 0.07f - 0.07f * kw_cos(game->mode_age * KW_TAU / SECOND));
        draw_banner(s, draw, say(s, (phrase){{"W A R N I N G", "警　告"}}),
                    say(s, (phrase){{"Something big is coming", "巨大な敵が接近中"}}), RED,
                    3 * SECOND);
        break;
    case MODE_BOSS:
        draw_boss_gauge(s, draw, game);
        break;
    case MODE_STAGE_CLEAR:
        snprintf(detail, sizeof detail,
                 say(s, (phrase){{"%d aboard: bonus %s", "回収 %d　ボーナス %s"}}), game->catches,
                 score_text(s, number, game->stage_bonus));
        draw_banner(s, draw, say(s, (phrase){{"STAGE CLEAR", "ステージクリア"}}), detail, YELLOW,
                    MODE_FRAMES);
        break;
    case MODE_ALL_CLEAR:
        draw_banner(s, draw, say(s, (phrase){{"ALL CLEAR", "全面クリア"}}),
                    say(s, (phrase){{"The hold is full, and the cows will love their new planet.",
                                     "船倉は満杯。牛たちも新しい星を気に入るだろう。"}}),
                    YELLOW, 2 * MODE_FRAMES);
        break;
    case MODE_GAME_OVER:
        draw_banner(s, draw, say(s, (phrase){{"GAME OVER", "ゲームオーバー"}}),
                    say(s, (phrase){{"They will say it was a weather balloon.",
                                     "あれは気球だった、と発表された。"}}),
                    RED, MODE_FRAMES);
        break;
    default:
        break;
    }
}

void draw_hud(const shell *s, kw_draw *draw) {
    draw_mode(s, draw, game_of(s));
    draw_bar(s, draw, game_of(s));
}
