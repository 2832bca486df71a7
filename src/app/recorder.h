// A replay on its way to a file. Each step is added to the file before it is made, so that the
// recording of a run that crashes plays into the same crash. At the end the file is replaced by the
// finished one.
#ifndef KOWAZA_APP_RECORDER_H
#define KOWAZA_APP_RECORDER_H

#include "base/os.h"

#include <kowaza/replay.h>

typedef struct kwi_recorder {
    kw_replay *replay; // NULL when idle
    kw_world *world;
    char path[KW_PATH_SIZE];
    kwi_file file;
    bool file_is_open;
    kw_buffer bytes;
    size_t room;      // bytes that may be added to the file before it is compacted
    kw_error failure; // why the recording stopped early, if its code is not KW_OK
} kwi_recorder;

bool kwi_recorder_start(kwi_recorder *recorder, kw_world *world, const char *path,
                        const kw_allocator *allocator, kw_error *error);

// These do nothing when it is idle. Note the inputs before each step, and the step after it.
void kwi_recorder_note_inputs(kwi_recorder *recorder, const kw_input *inputs);
void kwi_recorder_note_step(kwi_recorder *recorder);
bool kwi_recorder_finish(kwi_recorder *recorder, kw_error *error);

#endif
