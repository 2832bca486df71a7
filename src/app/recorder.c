#include "app/recorder.h"

#include <kowaza/pack.h>

#include <string.h>

// A step that is written by itself takes about 20 bytes, ten times as much as in a finished file.
// So the file is compacted whenever it has doubled, and has grown by at least this much.
enum { LEAST_ROOM = 128 << 10 };

static void close_file(kwi_recorder *recorder) {
    if (recorder->file_is_open) {
        kwi_file_close(recorder->file, NULL);
        recorder->file_is_open = false;
    }
}

// Replaces the file with all that `replay` holds. `replay` must not have been flushed yet.
static bool begin_file(kwi_recorder *recorder, kw_replay *replay, kw_error *error) {
    kw_buffer *bytes = &recorder->bytes;
    kw_buffer_clear(bytes);
    if (!kw_replay_flush(replay, bytes)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", recorder->path);
    }
    recorder->room = bytes->size > LEAST_ROOM ? bytes->size : LEAST_ROOM;
    return kw_file_write(recorder->path, bytes->data, bytes->size, error);
}

static void open_to_append(kwi_recorder *recorder) {
    recorder->file_is_open = kwi_file_open(recorder->path, KWI_OPEN_APPEND, &recorder->file, NULL);
}

// A replay gives each part of its file only once, so the recording goes on in a fresh copy. If
// anything fails, the old file and the old replay carry on.
static void compact(kwi_recorder *recorder) {
    kw_buffer *bytes = &recorder->bytes;
    const kw_replay_desc desc = {.allocator = bytes->allocator};
    kw_buffer_clear(bytes);
    kw_replay *copy = kw_replay_write(recorder->replay, NULL, bytes)
                          ? kw_replay_read(bytes->data, bytes->size, &desc, NULL)
                          : NULL;
    recorder->room = LEAST_ROOM;
    close_file(recorder); // Windows does not replace a file that is open
    if (copy && begin_file(recorder, copy, NULL)) {
        kw_replay_destroy(recorder->replay);
        recorder->replay = copy;
    } else {
        kw_replay_destroy(copy);
    }
    open_to_append(recorder);
}

// If this fails, the whole replay is still in memory, and finishing tries again and reports.
static void append_new_steps(kwi_recorder *recorder) {
    kw_buffer *bytes = &recorder->bytes;
    kw_buffer_clear(bytes);
    if (recorder->file_is_open &&
        !(kw_replay_flush(recorder->replay, bytes) &&
          kwi_file_write(recorder->file, bytes->data, bytes->size, NULL))) {
        close_file(recorder);
    }
    recorder->room -= bytes->size < recorder->room ? bytes->size : recorder->room;
}

static bool open_file(kwi_recorder *recorder, kw_replay *replay, const char *path,
                      kw_error *error) {
    kw_path_info info;
    if (strlen(path) >= sizeof recorder->path) {
        return kw_error_set(error, KW_ERROR_LIMIT, "%s: the path is too long", path);
    }
    if (!kw_path_get_info(path, &info, error) ||
        !kw_output_check(&(kw_output_check_desc){.path = path}, error)) {
        return false;
    }
    memcpy(recorder->path, path, strlen(path) + 1);
    if (info.type == KW_PATH_OTHER) {
        return true; // what goes down a pipe cannot be replaced, so it gets the finished file alone
    }
    if (!begin_file(recorder, replay, error)) {
        return false;
    }
    open_to_append(recorder);
    return true;
}

bool kwi_recorder_start(kwi_recorder *recorder, kw_world *world, const char *path,
                        const kw_allocator *allocator, kw_error *error) {
    *recorder = (kwi_recorder){.world = world, .bytes = {.allocator = allocator}};
    kw_replay *replay = kw_replay_create(world, &(kw_replay_desc){.allocator = allocator}, error);
    if (!replay || !open_file(recorder, replay, path, error)) {
        kw_replay_destroy(replay);
        kw_buffer_free(&recorder->bytes);
        return false;
    }
    recorder->replay = replay;
    return true;
}

void kwi_recorder_note_inputs(kwi_recorder *recorder, const kw_input *inputs) {
    // A failure here comes again when the step is noted, and is reported then.
    if (recorder->replay && recorder->failure.code == KW_OK &&
        kw_replay_expect(recorder->replay, recorder->world, inputs, NULL)) {
        append_new_steps(recorder);
    }
}

void kwi_recorder_note_step(kwi_recorder *recorder) {
    if (!recorder->replay || recorder->failure.code != KW_OK) {
        return;
    }
    kw_replay_record(recorder->replay, recorder->world, &recorder->failure);
    if (recorder->file_is_open && recorder->room == 0) {
        compact(recorder);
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
