#ifndef KOWAZA_WORLD_HISTORY_TAKE_OVER_H
#define KOWAZA_WORLD_HISTORY_TAKE_OVER_H

#include <kowaza/replay.h>

// kw_replay_start for a started world whose code and definitions may have been edited since. It
// takes the replay's rules and seed, and its start data unless that is of another size. A replay
// that starts from a snapshot still needs the snapshot to fit; if it does not, nothing changes.
KW_API bool kwi_replay_start_unchecked(const kw_replay *replay, kw_world *world,
                                       bool *took_start_data, kw_error *error);

#endif
