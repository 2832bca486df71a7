// The inputs of a run, kept only where they change.
#ifndef KOWAZA_WORLD_HISTORY_INPUT_LOG_H
#define KOWAZA_WORLD_HISTORY_INPUT_LOG_H

#include <kowaza/buffer.h>
#include <kowaza/input.h>

typedef struct kwi_input_change {
    uint32_t frame; // the first that it holds for
    kw_input inputs[KW_MAX_PLAYERS];
} kwi_input_change;

// It covers the steps that leave the frames from `first` up to, but not including, `end`.
typedef struct kwi_input_log {
    kw_buffer changes;
    uint32_t first, end;
} kwi_input_log;

size_t kwi_input_log_count(const kwi_input_log *log);
const kwi_input_change *kwi_input_log_change(const kwi_input_log *log, size_t index);

// The index of the change that holds for `frame`, which the log must cover.
size_t kwi_input_log_find(const kwi_input_log *log, uint32_t frame);

// NULL outside the log.
const kw_input *kwi_input_log_at(const kwi_input_log *log, uint32_t frame);

// Covers `frames` more, all with these inputs. False when out of memory.
bool kwi_input_log_append(kwi_input_log *log, const kw_input inputs[KW_MAX_PLAYERS],
                          uint32_t frames);

// Forgets `frame` and all after it.
void kwi_input_log_cut(kwi_input_log *log, uint32_t frame);

// Forgets all before `frame`, which is at most `end`.
void kwi_input_log_advance(kwi_input_log *log, uint32_t frame);

#endif
