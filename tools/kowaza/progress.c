#include "cli.h"

#include <kowaza/system.h>

#include <string.h>

static const double QUIET_SECONDS = 0.25;
static const double UPDATE_SECONDS = 0.1;

cli_progress cli_progress_start(const char *label) {
    return (cli_progress){.label = label,
                          .next_update = kw_time_now() + QUIET_SECONDS,
                          .enabled = kw_process_has_terminal()};
}

void cli_progress_update(cli_progress *progress, double fraction_done) {
    if (!progress->enabled || kw_time_now() < progress->next_update) {
        return;
    }
    fprintf(stderr, "\r%s %3.0f%%", progress->label, fraction_done * 100);
    progress->next_update = kw_time_now() + UPDATE_SECONDS;
    progress->shown = true;
}

void cli_progress_end(cli_progress *progress) {
    if (progress->shown) {
        fprintf(stderr, "\r%*s\r", (int)(strlen(progress->label) + strlen(" 100%")), "");
        progress->shown = false;
    }
}
