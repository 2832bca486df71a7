// The title screen, and the scene that stands behind every menu.
#include "shell.h"

#include <stdio.h>

enum { START, SCORES, LAST_REPLAY, OPTIONS, QUIT, ITEM_COUNT };
enum { IDLE_FRAMES = 20 * SECOND, LIFT_FRAMES = 4 * SECOND };

static void begin_attract(shell *s) {
    const uint64_t seed = kw_app_next_seed(s->app);
    const run_options run = {.hi_score = s->profile.records[0].score,
                             .first_stage = (int32_t)(seed % STAGE_COUNT)};
    kw_app_set_demo(s->app, true);
    kw_app_restart(s->app, seed, &run);
    show(s, &attract_screen, 0);
}

static void choose(shell *s) {
    switch (s->cursor) {
    case START:
        begin_game(s);
        break;
    case SCORES:
        show(s, &scores_screen, 0);
        break;
    case LAST_REPLAY:
        watch_record(s, NULL);
        break;
    case OPTIONS:
        s->options_opener = &title_screen;
        show(s, &options_screen, 0);
        break;
    default:
        kw_app_quit(s->app, 0);
        break;
    }
}

static void update_title(shell *s) {
    if (kw_controls_any_pressed(kw_app_controls(s->app))) {
        s->age = 0;
    }
    move_cursor(s, ITEM_COUNT);
    if (pressed(s, CONFIRM)) {
        choose(s);
    } else if (pressed(s, BACK)) {
        s->cursor = QUIT;
    } else if (s->age > IDLE_FRAMES) {
        begin_attract(s);
    }
}

void draw_title_scene(const shell *s, kw_draw *draw) {
    const int32_t time = (int32_t)(kw_app_get_info(s->app).frames % INT32_MAX);
    const kw_vec2 saucer = {104 + 6 * kw_sin(time * 0.02f), 150 + 5 * kw_sin(time * 0.05f)};
    const float lift = (float)(time % LIFT_FRAMES) / LIFT_FRAMES;
    // The scenery is as tall as the field, so its sky is mirrored where the HUD would be.
    kw_draw_sprite(
        draw, "pasture-sky.png",
        &(kw_sprite_desc){.pos = {0, HUD_HEIGHT}, .origin = {-0.5f, -0.5f}, .flip = KW_FLIP_Y});
    kw_draw_push(draw);
    kw_draw_translate(draw, kw_vec(0, HUD_HEIGHT));
    scenery_draw(draw, PASTURE, time * 0.5f);
    kw_draw_pop(draw);

    kw_draw_set_blend(draw, KW_BLEND_ADD);
    kw_draw_sprite(draw, "beam.png",
                   &(kw_sprite_desc){
                       .pos = saucer, .origin = {0, -0.5f}, .frame = time / 4, .scale = {2, 1.4f}});
    kw_draw_set_blend(draw, KW_BLEND_ALPHA);
    kw_draw_sprite(
        draw, "cow-large.png",
        &(kw_sprite_desc){.pos = {saucer.x, kw_lerp(SCREEN_HEIGHT + 24, saucer.y, lift)},
                          .frame = 2 + time / 10 % 2,
                          .angle = 0.35f * kw_sin(time * 0.06f),
                          .scale = {kw_min(1, 2.4f - 2 * lift), kw_min(1, 2.4f - 2 * lift)}});
    kw_draw_sprite(draw, "saucer-large.png", &(kw_sprite_desc){.pos = saucer, .frame = time / 4});
}

static void draw_keys(const shell *s, kw_draw *draw) {
    static const struct {
        uint32_t action;
        phrase name;
    } keys[] = {{SHOOT, {{"shoot", "ショット"}}},
                {BEAM, {{"beam", "ビーム"}}},
                {BOMB, {{"bomb", "ボム"}}},
                {SLOW, {{"slow", "低速"}}}};
    char line[256] = "";
    int length = 0;
    for (size_t i = 0; i < KW_COUNT(keys); i++) {
        length += snprintf(line + length, sizeof line - length, "   %.32s: %s   ",
                           key_name(s, keys[i].action), say(s, keys[i].name));
    }
    draw_hint(s, draw, (phrase){{line, line}});
}

static void draw_title(const shell *s, kw_draw *draw) {
    static const phrase items[ITEM_COUNT] = {
        {{"START", "はじめる"}}, {{"HI-SCORES", "ハイスコア"}}, {{"LAST REPLAY", "前回のリプレイ"}},
        {{"OPTIONS", "設定"}},   {{"QUIT", "おわる"}},
    };
    draw_title_scene(s, draw);
    kw_draw_sprite(draw, "logo.png", &(kw_sprite_desc){.pos = {MIDDLE, 60}});
    draw_label(s, draw, say(s, (phrase){{"WE COME FOR THE COWS", "牛をいただきに参りました"}}),
               (label){{MIDDLE, 102}, GREEN, KW_ALIGN_CENTER, false, 0});
    kw_draw_rect(draw, (kw_rect){MIDDLE - 116, 168, 232, ITEM_COUNT * ROW_HEIGHT + 10},
                 kw_rgba(NIGHT, 170));
    draw_menu(s, draw, items, ITEM_COUNT, 176);
    draw_keys(s, draw);
}

const screen title_screen = {"title", false, update_title, draw_title};
