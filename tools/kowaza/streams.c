// The program that starts us may hand over a pipe that is set not to block. printf cannot wait for
// such a pipe, and would lose all output after the first 64 KiB. So the setting is turned off while
// we run, and put back afterwards because other programs share it.
#include "cli.h"

#ifdef _WIN32
void cli_make_output_wait(void) {
}
#else
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static int former_flags;

static void restore_flags(void) {
    fflush(stdout);
    fcntl(STDOUT_FILENO, F_SETFL, former_flags);
}

void cli_make_output_wait(void) {
    former_flags = fcntl(STDOUT_FILENO, F_GETFL);
    if (former_flags >= 0 && (former_flags & O_NONBLOCK) != 0) {
        fcntl(STDOUT_FILENO, F_SETFL, former_flags & ~O_NONBLOCK);
        atexit(restore_flags);
    }
}
#endif
