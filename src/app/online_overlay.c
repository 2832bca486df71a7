// What the app shows of a match: figures in the debug overlay, and a line of status for a game that
// was sent online by a flag and so has no screen of its own for that.
#include "app/app.h"

#include <kowaza/draw.h>
#include <kowaza/online.h>
#include <kowaza/text.h>

#include <inttypes.h>

#define NEWS_SECONDS 4.0
#define NOTICEABLE_STALL 0.25 // seconds

enum { MARGIN = 3, PANEL_ALPHA = 190 };

static void describe_seat(kw_buffer *text, const kw_match_info *match, int32_t player) {
    const kw_seat *seat = &match->seats[player];
    if (seat->state == KW_SEAT_EMPTY) {
        return;
    }
    kw_buffer_printf(text, "\nP%" PRId32 "%s ", player + 1, player == match->player ? "*" : " ");
    if (seat->state != KW_SEAT_TAKEN) {
        kw_buffer_printf(text, "left at %" PRIu32, seat->left_at);
    } else if (player == 0) {
        kw_buffer_text(text, "host");
    } else {
        kw_buffer_printf(text, "%" PRId32 " ms", seat->ping);
    }
    kw_buffer_text(text, seat->wants_restart ? "  RESTART?" : "");
}

void kwi_online_describe(const kw_app *app, kw_buffer *text) {
    static const char *const states[] = {[KW_MATCH_CONNECTING] = "connecting",
                                         [KW_MATCH_WAITING] = "waiting",
                                         [KW_MATCH_PLAYING] = "playing",
                                         [KW_MATCH_OVER] = "over"};
    const kw_match_info match = kw_app_get_match(app);
    const uint32_t frame = kw_frame(app->world);
    kw_buffer_printf(text, "\nframe %" PRIu32 "  %" PRIu32 " guessed", frame,
                     frame - kwi_earlier(match.confirmed_frame, frame));
    kw_buffer_printf(text, "\nonline: %s  ping %" PRId32 " ms",
                     match.stalled ? "STALLED" : states[match.state], match.ping);
    kw_buffer_printf(text, "\n%" PRIu64 " rollbacks  %" PRIu64 " stalls", match.rollbacks,
                     match.stalls);
    kw_buffer_printf(text, "\n%" PRIu64 " repeated  %" PRIu64 " dropped", match.frames_repeated,
                     match.packets_dropped);
    for (int32_t player = 0; player < KW_MAX_PLAYERS; player++) {
        describe_seat(text, &match, player);
    }
    if (match.spectators > 0) {
        kw_buffer_printf(text, "\n%" PRId32 " watching", match.spectators);
    }
}

static void describe_status(const kw_app *app, kw_buffer *text) {
    const kwi_online *online = &app->online;
    const kw_match_info match = kw_app_get_match(app);
    if (match.state == KW_MATCH_CONNECTING) {
        kw_buffer_printf(text, "connecting to %s", app->options.join);
    } else if (match.state == KW_MATCH_WAITING && match.port > 0) {
        kw_buffer_printf(text, "waiting for players on port %" PRId32, match.port);
    } else if (match.state == KW_MATCH_WAITING) {
        kw_buffer_text(text, "waiting for players");
    } else if (match.state == KW_MATCH_OVER) {
        return;
    } else if (online->updated_at - online->stepped_at > NOTICEABLE_STALL) {
        kw_buffer_text(text, "waiting for the others");
    } else if (match.player != KW_SPECTATOR && match.seats[match.player].wants_restart) {
        kw_buffer_text(text, "asked the others to restart");
    } else if (online->updated_at - online->news_at < NEWS_SECONDS) {
        kw_buffer_text(text, match.news.message);
    }
}

void kwi_online_draw_status(kw_app *app) {
    if (!app->online.from_flags) {
        return;
    }
    kw_buffer text = {.allocator = app->allocator};
    describe_status(app, &text);
    if (text.size > 0) {
        const kw_rect box = kw_text_measure(app->draw, (const char *)text.data, NULL);
        const float top = app->desc.height - box.h - 2 * MARGIN;
        kw_draw_rect(app->draw, (kw_rect){0, top, app->desc.width, box.h + 2 * MARGIN},
                     kw_rgba(0, PANEL_ALPHA));
        kw_draw_text(app->draw, (const char *)text.data,
                     &(kw_text_desc){.pos = {MARGIN, top + MARGIN}});
    }
    kw_buffer_free(&text);
}
