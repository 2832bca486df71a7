// Online play from a game's own menu. --host and --join do the same with no code.
//
// Call these from `update` or your own loop; kw_app_leave may be called from `signal` too. The
// game needs a world, and 2 to 4 `players`. During a match:
//   - The first player's controls play this machine's seat.
//   - The world steps at full speed whatever kw_app_hold and kw_app_set_speed say. While it is
//     held, this machine's player presses nothing.
//   - `signal` is called once for each signal, with the world on that signal's confirmed frame.
//   - kw_app_restart only asks. Once every player has, all start over as the host asked.
//   - Rewinding, seeking, restoring and playing a replay are refused.
#ifndef KOWAZA_ONLINE_H
#define KOWAZA_ONLINE_H

#include <kowaza/app.h>
#include <kowaza/match.h>

KW_BEGIN_DECLS

// Both return at once. They end a recording or a replay, and the world stands still until all the
// players are there, when it starts over. They fail during a match, and on a bad descriptor or
// address. What goes wrong later is told by kw_app_get_match.
KW_API bool kw_app_host(kw_app *app, const kw_match_desc *desc, kw_error *error);
KW_API bool kw_app_join(kw_app *app, const kw_match_desc *desc, kw_error *error);

// Leaves the match, if there is one. When the host leaves, it ends for all. After any match the
// world stays on its last confirmed frame, until it is restarted, restored or given a replay.
KW_API void kw_app_leave(kw_app *app);

// The match that is under way, or else the last one.
KW_API kw_match_info kw_app_get_match(const kw_app *app);

KW_END_DECLS

#endif
