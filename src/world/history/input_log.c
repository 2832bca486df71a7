#include "world/history/input_log.h"

#include <string.h>

size_t kwi_input_log_count(const kwi_input_log *log) {
    return log->changes.size / sizeof(kwi_input_change);
}

const kwi_input_change *kwi_input_log_change(const kwi_input_log *log, size_t index) {
    return (const kwi_input_change *)log->changes.data + index;
}

size_t kwi_input_log_find(const kwi_input_log *log, uint32_t frame) {
    size_t low = 0;
    size_t high = kwi_input_log_count(log) - 1;
    while (low < high) {
        const size_t middle = (low + high + 1) / 2;
        if (kwi_input_log_change(log, middle)->frame <= frame) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

const kw_input *kwi_input_log_at(const kwi_input_log *log, uint32_t frame) {
    if (frame < log->first || frame >= log->end) {
        return NULL;
    }
    return kwi_input_log_change(log, kwi_input_log_find(log, frame))->inputs;
}

bool kwi_input_log_append(kwi_input_log *log, const kw_input inputs[KW_MAX_PLAYERS],
                          uint32_t frames) {
    const size_t count = kwi_input_log_count(log);
    kwi_input_change change = {.frame = log->end};
    memcpy(change.inputs, inputs, sizeof change.inputs);
    if (count == 0 ||
        memcmp(kwi_input_log_change(log, count - 1)->inputs, inputs, sizeof change.inputs) != 0) {
        log->changes.failed = false; // an earlier failure was reported when it happened
        kw_buffer_append(&log->changes, &change, sizeof change);
        if (log->changes.failed) {
            return false;
        }
    }
    log->end += frames;
    return true;
}

void kwi_input_log_cut(kwi_input_log *log, uint32_t frame) {
    if (frame < log->end) {
        const size_t kept = frame > log->first ? kwi_input_log_find(log, frame - 1) + 1 : 0;
        kw_buffer_truncate(&log->changes, kept * sizeof(kwi_input_change));
        log->end = frame > log->first ? frame : log->first;
    }
}

void kwi_input_log_advance(kwi_input_log *log, uint32_t frame) {
    const size_t dropped =
        frame < log->end ? kwi_input_log_find(log, frame) : kwi_input_log_count(log);
    if (dropped > 0) {
        const size_t kept_size = log->changes.size - dropped * sizeof(kwi_input_change);
        memmove(log->changes.data, kwi_input_log_change(log, dropped), kept_size);
        kw_buffer_truncate(&log->changes, kept_size);
    }
    log->first = frame;
}
