// A build without drawing has no map commands.
#include "cli.h"

const cli_command map_commands[] = {{0}};
