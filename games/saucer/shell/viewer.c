// The replay viewer: seek, pause, slow motion and fast forward.
#include "shell.h"

#include <stdio.h>

enum { SEEK_FRAMES = 5 * SECOND, HINT_FRAMES = 4 * SECOND };

#define SLOWEST 0.25f
#define FASTEST 8.f

bool watch_file(shell *s, const char *path, kw_error *error) {
    if (!kw_app_play_replay(s->app, path, error)) {
        return false;
    }
    show(s, &viewer_screen, 0);
    return true;
}

void watch_record(shell *s, const record *entry) {
    char path[KW_PATH_SIZE];
    kw_error error;
    if (replay_path(s, entry, path, &error) && watch_file(s, path, &error)) {
        return;
    }
    if (error.code == KW_ERROR_NOT_FOUND) {
        notify(s, say(s, (phrase){{"There is no replay to watch.", "リプレイがありません。"}}));
    } else {
        complain(s, &error);
    }
}

// While it is paused, a seek is one frame.
static void seek(shell *s, kw_playback playback, int32_t way) {
    const int64_t target = (int64_t)playback.frame + way * (playback.held ? 1 : SEEK_FRAMES);
    kw_error error;
    if (!kw_app_seek(s->app, target > 0 ? (uint32_t)target : 0, &error)) {
        complain(s, &error);
    }
}

static void update_viewer(shell *s) {
    const kw_playback playback = kw_app_get_playback(s->app);
    const int32_t way = nudge(s, KW_LEFT, KW_RIGHT);
    const int32_t gear = nudge(s, KW_DOWN, KW_UP);
    if (way != 0) {
        seek(s, playback, way);
    }
    if (gear != 0) {
        kw_app_set_speed(s->app,
                         kw_clamp(playback.speed * (gear > 0 ? 2 : 0.5f), SLOWEST, FASTEST));
    }
    if (pressed(s, CONFIRM)) {
        kw_app_hold(s->app, !playback.held);
    } else if (pressed(s, BACK)) {
        show(s, &title_screen, 0);
    }
}

static phrase status_of(kw_playback playback) {
    if (playback.out_of_step) {
        return (phrase){{"OUT OF STEP", "再生ずれ"}};
    }
    if (playback.finished) {
        return (phrase){{"END", "終了"}};
    }
    return playback.held ? (phrase){{"PAUSED", "停止中"}} : (phrase){{"REPLAY", "リプレイ"}};
}

static void draw_viewer(const shell *s, kw_draw *draw) {
    const kw_playback playback = kw_app_get_playback(s->app);
    const uint32_t now = playback.frame / SECOND;
    const uint32_t end = playback.last_frame / SECOND;
    const bool shows_hint = playback.held || playback.finished || s->age < HINT_FRAMES;
    const float y = SCREEN_HEIGHT - (shows_hint ? 30 : 12);
    char text[64];
    draw_hud(s, draw);
    kw_draw_rect(draw, (kw_rect){0, y - 4, SCREEN_WIDTH, 16}, kw_rgba(NIGHT, 220));
    snprintf(text, sizeof text, "%s x%g", say(s, status_of(playback)), playback.speed);
    draw_label(s, draw, text, (label){.pos = {8, y}, .color = YELLOW});
    draw_meter(draw, (kw_rect){116, y + 2, 432, 5}, playback.frame / kw_max(1, playback.last_frame),
               YELLOW);
    snprintf(text, sizeof text, "%u:%02u / %u:%02u", now / 60, now % 60, end / 60, end % 60);
    draw_label(s, draw, text, (label){{SCREEN_WIDTH - 8, y}, WHITE, KW_ALIGN_RIGHT, false, 0});
    if (shows_hint) {
        draw_hint(
            s, draw,
            (phrase){{"Left, Right: seek    Up, Down: speed    Confirm: pause    Escape: back",
                      "左右: 早送り・巻き戻し　　上下: 速さ　　決定: 停止　　Escape: もどる"}});
    }
}

const screen viewer_screen = {"viewer", true, update_viewer, draw_viewer};
