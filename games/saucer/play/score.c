// Scoring. Every award is multiplied by the chain, and only the tractor beam raises the chain.
#include "game.h"

enum { GROWTH_PERCENT = 120 };

void award(kw_world *world, int32_t points) {
    game_state *game = kw_globals(world);
    if (game->mode != MODE_GAME_OVER) {
        game->score = kw_score_add(game->score, kw_score_times(game->chain, (uint64_t)points));
    }
}

void chain_extend(kw_world *world, kw_vec2 pos) {
    game_state *game = kw_globals(world);
    game->chain = kw_score_add(kw_score_scale(game->chain, GROWTH_PERCENT, 100), kw_score_from(1));
    game->chain_frames = CHAIN_FRAMES;
    show_chain(world, pos);
}

// The chain keeps between stages and during a boss, when there is little to catch.
void chain_decay(game_state *game) {
    if (game->mode != MODE_FLYING || game->chain_frames == 0 || --game->chain_frames > 0) {
        return;
    }
    game->chain = kw_score_scale(game->chain, 1, 2);
    if (kw_score_to_u64(game->chain) > 1) {
        game->chain_frames = CHAIN_FRAMES;
    }
}
