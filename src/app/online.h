// An app's online match: what the other files of this module ask of it.
#ifndef KOWAZA_APP_ONLINE_H
#define KOWAZA_APP_ONLINE_H

#include "net/match/match.h"

#include <kowaza/app.h>
#include <kowaza/file.h>

typedef struct kwi_online {
    kwi_match *match; // the one under way, or else the last; NULL if there has been none
    bool has_world;   // until the match is over and the game has put the world somewhere else
    bool from_flags;  // so the program ends with it, and --frames counts its confirmed frames
    bool has_begun, has_failed;
    bool has_left; // by choice
    bool is_in_signal;
    double updated_at, stepped_at, news_at;
    int32_t port;
    char replay_folder[KW_PATH_SIZE];
    bool end_is_told;
    kw_error end; // as it was told
} kwi_online;

// online_open.c. For --host or --join.
bool kwi_online_open_from_flags(kw_app *app, kw_error *error);

// online.c
kwi_match_hooks kwi_online_hooks(kw_app *app);
bool kwi_online_is_active(const kw_app *app);
// Fails while the match has the world. `deed` is what cannot be done: "rewind".
bool kwi_online_allows(const kw_app *app, const char *deed, kw_error *error);
// Puts the world on its confirmed frame, if a match is under way, until the next update.
void kwi_online_go_back(kw_app *app);
// One frame of the match, if there is one. It steps the world only while it has it.
void kwi_online_update(kw_app *app);
// Leaves the match, and waits a short while for the others to hear of that.
void kwi_online_finish(kw_app *app);
// Whether the match that the flags asked for has failed, or never began.
bool kwi_online_has_failed_the_run(const kw_app *app);

// online_overlay.c
void kwi_online_describe(const kw_app *app, kw_buffer *text); // lines for the debug overlay
void kwi_online_draw_status(kw_app *app);

#endif
