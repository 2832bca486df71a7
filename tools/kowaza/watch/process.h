// Running other programs, without a shell.
#ifndef KOWAZA_TOOL_WATCH_PROCESS_H
#define KOWAZA_TOOL_WATCH_PROCESS_H

#include <kowaza/error.h>

typedef struct process {
    intptr_t handle;
    bool is_running;
    int status; // once it has ended: its exit status, or 128 plus the signal that ended it
} process;

// `words` ends with NULL, and the first is looked for in PATH. Both of the program's streams go to
// the file `log`, or where ours do when that is NULL.
bool process_start(process *child, const char *const *words, const char *log, kw_error *error);

// Whether it is still running. It does not wait.
bool process_poll(process *child);

// Ends it at once, and waits for that.
void process_kill(process *child);

// For the programs that are started afterwards.
bool process_set_variable(const char *name, const char *value);

// Lets a linker replace a program that is running.
void process_release_file(const char *program);

#endif
