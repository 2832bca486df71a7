// A build without images has no sprite commands.
#include "cli.h"

const cli_command sprite_commands[] = {{0}};
