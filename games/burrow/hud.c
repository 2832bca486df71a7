// The words over the world. Drawing only reads it.
#include "game.h"

enum { WHITE = 0xFFFFFF, GOLD = 0xFFE070, INK = 0x201830 };
enum { FRAMES_A_SECOND = 60, FADE_FRAMES = 20, BLINK_FRAMES = 30, MARGIN = 6 };

static kw_text_desc style(float x, float y, kw_align align, uint32_t rgb) {
    return (kw_text_desc){.pos = {x, y},
                          .align = align,
                          .color = kw_rgb(rgb),
                          .outline = 1,
                          .outline_color = kw_rgb(INK)};
}

static void draw_line(kw_draw *draw, float y, float scale, uint32_t rgb, const char *text) {
    kw_text_desc desc = style(WIDTH / 2.0F, y, KW_ALIGN_CENTER, rgb);
    desc.scale = scale;
    kw_draw_text(draw, text, &desc);
}

static void draw_result(kw_draw *draw, float y, const char *label, int32_t frames,
                        int32_t carrots) {
    const kw_text_desc desc = style(WIDTH / 2.0F, y, KW_ALIGN_CENTER, WHITE);
    kw_draw_printf(draw, &desc, "%-14s %5.1f s %3d carrots", label,
                   (double)frames / FRAMES_A_SECOND, (int)carrots);
}

static const char *title_of(const kw_world *world, int32_t number) {
    const kw_level *level = kw_level_get(world, number);
    return kw_property_text(level->properties, "title", level->name);
}

static void draw_title(kw_draw *draw, const kw_world *world, const game_state *game) {
    const progress *records = &game->records;
    const int32_t level = game->level;
    const bool has_next = level < records->cleared && level + 1 < LEVELS;
    const kw_text_desc choice = style(WIDTH / 2.0F, 84, KW_ALIGN_CENTER, GOLD);
    draw_line(draw, 24, 5, WHITE, "BURROW");
    kw_draw_printf(draw, &choice, "%c %s %c", level > 0 ? '<' : ' ', title_of(world, level),
                   has_next ? '>' : ' ');
    if (records->best_frames[level] > 0) {
        draw_result(draw, 98, "Your best", records->best_frames[level],
                    records->best_carrots[level]);
    }
    if (game->mode_frames / BLINK_FRAMES % 2 == 0) {
        draw_line(draw, 118, 1, WHITE, "Jump to begin");
    }
    draw_line(draw, HEIGHT - 26, 1, WHITE,
              "One: arrows and Space.  Two: WASD and G.  Or pads.\n"
              "Down and jump drops through a plank. Enter pauses.");
}

static void draw_status(kw_draw *draw, const kw_world *world, const game_state *game) {
    const int32_t title_frames = 2 * FRAMES_A_SECOND;
    const kw_text_desc left = style(TILE + MARGIN, MARGIN, KW_ALIGN_LEFT, WHITE);
    const kw_text_desc right = style(WIDTH - MARGIN, MARGIN, KW_ALIGN_RIGHT, WHITE);
    kw_draw_sprite(draw, "things.png",
                   &(kw_sprite_desc){.pos = {2 * MARGIN, 2 * MARGIN},
                                     .part = {FRAME_CARROT * TILE, 0, TILE, TILE}});
    kw_draw_printf(draw, &left, "%d/%d", (int)game->carrots, (int)game->carrots_in_level);
    kw_draw_printf(draw, &right, "%.1f", (double)game->frames / FRAMES_A_SECOND);
    if (kw_clock_is_paused(world, PLAY_CLOCK)) {
        kw_draw_fade(draw, kw_rgb(INK), 0.5F);
        draw_line(draw, 90, 2, WHITE, "Paused");
    } else if (game->frames < title_frames) {
        draw_line(draw, 40, 2, GOLD, title_of(world, game->level));
        kw_draw_fade(draw, kw_rgb(INK), kw_max(1 - (float)game->frames / FADE_FRAMES, 0));
    }
}

static void draw_ending(kw_draw *draw, const kw_world *world, const progress *records) {
    kw_draw_fade(draw, kw_rgb(INK), 0.7F);
    draw_line(draw, 40, 3, GOLD, "Home at last!");
    for (int32_t level = 0; level < LEVELS; level++) {
        draw_result(draw, (float)(96 + 14 * level), title_of(world, level),
                    records->best_frames[level], records->best_carrots[level]);
    }
    draw_line(draw, 160, 1, WHITE, "Those are your best. Jump to play again.");
}

void draw_hud(kw_app *app, kw_draw *draw) {
    const kw_world *world = kw_app_world(app);
    const game_state *game = kw_globals_const(world);
    if (game->mode == MODE_TITLE) {
        draw_title(draw, world, game);
    } else if (game->mode == MODE_PLAY) {
        draw_status(draw, world, game);
    } else if (game->mode == MODE_CLEARED) {
        draw_line(draw, 50, 3, GOLD, "Made it!");
        draw_result(draw, 90, title_of(world, game->level), game->frames, game->carrots);
    } else {
        draw_ending(draw, world, &game->records);
    }
}
