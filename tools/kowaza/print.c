// Printing text that came from a user or a file. A control character in it could make a terminal
// clear its screen, or worse. Messages in a kw_error are safe already.
#include "cli.h"

#include <kowaza/file.h>
#include <kowaza/utf8.h>

#include <stdarg.h>

void cli_print_name(FILE *out, const char *name) {
    char shown[KW_PATH_SIZE];
    snprintf(shown, sizeof shown, "%s", name);
    fputs(kw_utf8_make_printable(shown), out);
}

void cli_warn(const char *format, ...) {
    char line[KW_PATH_SIZE + KW_ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    fprintf(stderr, "kowaza: warning: %s\n", kw_utf8_make_printable(line));
}
