#include "app/recorder.h"

#include <string.h>

enum { STEPS_BETWEEN_WRITES = 30 };

static void close_file(kwi_recorder *recorder) {
    if (recorder->file_is_open) {
        kwi_file_close(recorder->file, NULL);
        recorder->file_is_open = false;
    }
}

// If this fails, the whole replay is still in memory, and finishing tries again and reports.
static void write_new_parts(kwi_recorder *recorder) {
    recorder->unwritten_steps = 0;
    kw_buffer_clear(&recorder->bytes);
    if (recorder->file_is_open &&
        !(kw_replay_flush(recorder->replay, &recorder->bytes) &&
          kwi_file_write(recorder->file, recorder->bytes.data, recorder->bytes.size, NULL))) {
        close_file(recorder);
    }
}

static bool open_file(kwi_recorder *recorder, const char *path, kw_error *error) {
    kw_path_info info;
    if (strlen(path) >= sizeof recorder->path) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%s: the path is too long", path);
    }
    if (!kw_path_get_info(path, &info, error)) {
        return false;
    }
    memcpy(recorder->path, path, strlen(path) + 1);
    if (info.type == KW_PATH_OTHER) {
        return true; // what goes down a pipe cannot be replaced, so it gets the finished file alone
    }
    recorder->file_is_open = kwi_file_open(path, KWI_OPEN_TRUNCATE, &recorder->file, error);
    return recorder->file_is_open;
}

bool kwi_recorder_start(kwi_recorder *recorder, kw_world *world, const char *path,
                        const kw_allocator *allocator, kw_error *error) {
    *recorder = (kwi_recorder){.world = world, .bytes = {.allocator = allocator}};
    kw_replay *replay = kw_replay_create(world, &(kw_replay_desc){.allocator = allocator}, error);
    if (!replay || !open_file(recorder, path, error)) {
        kw_replay_destroy(replay);
        return false;
    }
    recorder->replay = replay;
    write_new_parts(recorder);
    return true;
}

void kwi_recorder_note_step(kwi_recorder *recorder) {
    if (!recorder->replay || recorder->failure.code != KW_OK) {
        return;
    }
    const bool noted = kw_replay_record(recorder->replay, recorder->world, &recorder->failure);
    if (!noted || ++recorder->unwritten_steps >= STEPS_BETWEEN_WRITES) {
        write_new_parts(recorder);
    }
}

static bool write_whole(kwi_recorder *recorder, kw_error *error) {
    if (recorder->failure.code != KW_OK) {
        return kw_error_set(error, recorder->failure.code, "%s: the recording stopped early: %s",
                            recorder->path, recorder->failure.message);
    }
    kw_buffer_clear(&recorder->bytes);
    if (!kw_replay_write(recorder->replay, recorder->world, &recorder->bytes)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", recorder->path);
    }
    return kw_file_write(recorder->path, recorder->bytes.data, recorder->bytes.size, error);
}

bool kwi_recorder_finish(kwi_recorder *recorder, kw_error *error) {
    if (!recorder->replay) {
        return true;
    }
    close_file(recorder);
    const bool written = write_whole(recorder, error);
    kw_replay_destroy(recorder->replay);
    kw_buffer_free(&recorder->bytes);
    recorder->replay = NULL;
    return written;
}
