#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __linux__
extern char **environ;
#endif

enum { SIGNAL_STATUS = 128 }; // as shells report it

static int redirect(posix_spawn_file_actions_t *actions, const char *log) {
    const int cause = posix_spawn_file_actions_addopen(
        actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    return cause != 0 ? cause
                      : posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, STDERR_FILENO);
}

bool process_start(process *child, const char *const *words, const char *log, kw_error *error) {
    posix_spawn_file_actions_t actions;
    pid_t id = 0;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause == 0) {
        cause = log ? redirect(&actions, log) : 0;
        if (cause == 0) {
            cause = posix_spawnp(&id, words[0], &actions, NULL, (char *const *)words, environ);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    *child = (process){.handle = id, .is_running = cause == 0};
    return cause == 0 ||
           kw_error_set(error, KW_ERROR_IO, "cannot run %s: %s", words[0], strerror(cause));
}

static void collect(process *child, int options) {
    int status = 0;
    const pid_t ended = waitpid((pid_t)child->handle, &status, options);
    if (ended > 0 || (ended < 0 && errno != EINTR)) {
        child->is_running = false;
        child->status =
            WIFSIGNALED(status) ? SIGNAL_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
    }
}

bool process_poll(process *child) {
    if (child->is_running) {
        collect(child, WNOHANG);
    }
    return child->is_running;
}

void process_kill(process *child) {
    while (child->is_running) {
        kill((pid_t)child->handle, SIGKILL);
        collect(child, 0);
    }
}

bool process_set_variable(const char *name, const char *value) {
    return setenv(name, value, 1) == 0;
}

// Linkers here remove the old file first, and the running program keeps its own.
void process_release_file(const char *program) {
    (void)program;
}
