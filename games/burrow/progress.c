// The records that a player has set, and the save that keeps them.
#include "game.h"

#include <string.h>

void note_result(progress *records, const game_state *game) {
    const int32_t level = game->level;
    if (records->best_frames[level] == 0 || game->frames < records->best_frames[level]) {
        records->best_frames[level] = game->frames;
    }
    if (game->carrots > records->best_carrots[level]) {
        records->best_carrots[level] = game->carrots;
    }
    records->cleared = level < records->cleared ? records->cleared : level + 1;
}

bool load_progress(progress *records, const kw_save_desc *save, kw_error *error) {
    kw_buffer bytes = {0};
    bool ok = kw_save_read(save, &bytes, NULL, error);
    if (ok && bytes.size != sizeof *records) {
        ok = kw_error_set(error, KW_ERROR_VERSION, "the save is from another version");
    } else if (ok) {
        memcpy(records, bytes.data, bytes.size);
    }
    kw_buffer_free(&bytes);
    return ok || error->code == KW_ERROR_NOT_FOUND;
}

bool store_progress(const progress *records, const kw_save_desc *save, kw_error *error) {
    return kw_save_write(save, records, sizeof *records, error);
}
