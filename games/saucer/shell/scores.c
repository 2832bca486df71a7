// The table of hi-scores, and entering a name for a new one.
#include "shell.h"

#include <stdio.h>
#include <string.h>

enum { LEFT = MIDDLE - 230, WIDTH = 460, TOP = 50 };

static void update_scores(shell *s) {
    const int32_t count = s->profile.record_count;
    if (count > 0) {
        move_cursor(s, count);
    }
    if (count > 0 && pressed(s, CONFIRM)) {
        watch_record(s, &s->profile.records[s->cursor]);
    } else if (pressed(s, BACK | CONFIRM)) {
        show(s, &title_screen, 0);
    }
}

static void draw_record(const shell *s, kw_draw *draw, int32_t rank, float y) {
    const record *entry = &s->profile.records[rank];
    const bool exists = rank < s->profile.record_count;
    const uint32_t color = !exists ? SLATE : rank == 0 ? YELLOW : WHITE;
    char text[KW_SCORE_TEXT_SIZE];
    snprintf(text, sizeof text, "%d  %s", rank + 1, exists ? entry->name : "---");
    draw_label(s, draw, text, (label){.pos = {LEFT + 42, y}, .color = color, .large = true});
    draw_label(s, draw, score_text(s, text, entry->score),
               (label){{LEFT + 350, y}, color, KW_ALIGN_RIGHT, true, 0});
    if (exists) {
        const phrase reached = entry->cleared ? (phrase){{"ALL CLEAR", "全面クリア"}}
                                              : (phrase){{"STAGE %d", "第%d面"}};
        snprintf(text, sizeof text, say(s, reached), entry->stage);
        draw_label(s, draw, text, (label){.pos = {LEFT + 376, y + 4}, .color = GREEN});
    }
}

static void draw_scores(const shell *s, kw_draw *draw) {
    draw_title_scene(s, draw);
    kw_draw_fade(draw, kw_rgb(NIGHT), 0.5f);
    draw_panel(s, draw, (kw_rect){LEFT, TOP, WIDTH, MAX_RECORDS * ROW_HEIGHT + 48},
               (phrase){{"HI-SCORES", "ハイスコア"}});
    if (s->profile.record_count > 0) {
        draw_cursor(
            s, draw,
            (kw_rect){LEFT + 6, TOP + 40 + s->cursor * ROW_HEIGHT, WIDTH - 12, ROW_HEIGHT - 2});
    }
    for (int32_t rank = 0; rank < MAX_RECORDS; rank++) {
        draw_record(s, draw, rank, TOP + 42 + rank * ROW_HEIGHT);
    }
    draw_hint(s, draw,
              (phrase){{"Choose a score to watch its replay    Escape: back",
                        "記録を選ぶとリプレイを再生　　Escape: もどる"}});
}

static char next_letter(char letter, int32_t step) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-";
    const int32_t count = sizeof alphabet - 1;
    const char *found = memchr(alphabet, letter, count);
    return alphabet[((found ? found - alphabet : 0) + step + count) % count];
}

static void update_name(shell *s) {
    char *letter = &s->pending.name[s->cursor];
    *letter = next_letter(*letter, nudge(s, KW_DOWN, KW_UP));
    s->cursor = kw_round(kw_clamp(s->cursor + nudge(s, KW_LEFT, KW_RIGHT), 0, NAME_LENGTH - 1));
    if (pressed(s, ESCAPE) || (pressed(s, CONFIRM) && ++s->cursor == NAME_LENGTH)) {
        const int32_t rank = profile_rank(&s->profile, s->pending.score);
        keep_record(s, &s->pending);
        show(s, &scores_screen, rank);
    }
}

static void draw_name(const shell *s, kw_draw *draw) {
    char text[KW_SCORE_TEXT_SIZE];
    draw_title_scene(s, draw);
    kw_draw_fade(draw, kw_rgb(NIGHT), 0.5f);
    draw_panel(s, draw, (kw_rect){MIDDLE - 140, 90, 280, 160},
               (phrase){{"A NEW HI-SCORE", "ハイスコア達成"}});
    draw_label(s, draw, score_text(s, text, s->pending.score),
               (label){{MIDDLE, 134}, WHITE, KW_ALIGN_CENTER, true, 0});
    for (int32_t i = 0; i < NAME_LENGTH; i++) {
        const float x = MIDDLE + (i - 1) * 48;
        const kw_color color = kw_rgb(i == s->cursor ? GREEN : GREY);
        kw_draw_printf(
            draw,
            &(kw_text_desc){
                .pos = {x + 2, 174}, .color = color, .scale = 4, .align = KW_ALIGN_CENTER},
            "%.1s", &s->pending.name[i]);
        kw_draw_rect(draw, (kw_rect){x - 16, 216, 32, 3}, color);
    }
    draw_hint(s, draw,
              (phrase){{"Up, Down: change the letter    Left, Right: move    Confirm each letter",
                        "上下: 文字を変える　　左右: 移動　　一文字ずつ決定"}});
}

const screen scores_screen = {"scores", false, update_scores, draw_scores};
const screen name_screen = {"name", false, update_name, draw_name};
